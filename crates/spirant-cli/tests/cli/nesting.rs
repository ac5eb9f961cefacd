//! The deepest nesting that is allowed fits the program's stack, which on Windows is the program's to ask for.

use crate::Folder;

/// The name of a file, its text, and what to make of it. The code goes in at the `@`.
const SHELLS: [[&str; 3]; 3] = [
    ["a.comp", "#version 450\nlayout(binding = 0) buffer B { float x; };\nvoid main() { @ }", "--to glsl"],
    ["a.rts", "half4 main(float2 at) { float x = at.x; @ return half4(x); }", "-O"],
    ["a.cl", "kernel void k(global float* p) { float x = *p; @ *p = x; }", "-O"],
];

/// An opening, a core and a closing, and the statement that they stand in.
const NESTS: [[&str; 4]; 2] = [["sin(", "x", ")", "x = @;"], ["if (x > 0) { x -= 1; ", "", "}", "@"]];

#[test]
fn any_depth_compiles_or_is_refused() {
    for [name, shell, flags] in SHELLS {
        for [opening, core, closing, statement] in NESTS {
            let statuses = [20, 120, 250, 5000].map(|depth| {
                let nest = [opening.repeat(depth), core.into(), closing.repeat(depth)].concat();
                let folder = Folder::with(&[(name, &shell.replace('@', &statement.replace('@', &nest)))]);
                folder.run(&format!("{name} {flags} -o out"), "").get_output().status.code()
            });
            assert!(matches!(statuses, [Some(0), Some(0 | 1), Some(0 | 1), Some(1)]), "{name}: {opening} {statuses:?}");
        }
    }
}
