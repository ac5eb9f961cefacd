//! The `skslc` personality, and SkSL under the program's own name.

use crate::Folder;

const GOOD: &str = "/*#pragma settings ForceHighPrecision*/ half4 main() { return half4(1); }\n";
const BAD: &str = "void main() {\n\tint x = 1.5;\n}\n";

fn text(folder: &Folder, name: &str) -> String {
    String::from_utf8(folder.read(name)).unwrap()
}

#[test]
fn the_output_is_a_module_or_its_assembly() {
    let folder = Folder::with(&[("a.sksl", GOOD)]);
    folder.run("skslc a.sksl a.spirv", "").success().stdout("");
    folder.run("spirv-val --target-env vulkan1.0 a.spirv", "").success();
    for (flag, is_relaxed) in [("--settings", false), ("--nosettings", true)] {
        folder.run(&format!("skslc a.sksl a.asm.frag {flag}"), "").success();
        let assembly = text(&folder, "a.asm.frag");
        assert!(assembly.starts_with("               OpCapability Shader\n"));
        assert_eq!(assembly.contains("RelaxedPrecision"), is_relaxed);
    }
}

#[test]
fn errors_are_printed_and_written_as_skia_does() {
    let folder = Folder::with(&[("a.sksl", BAD)]);
    let log = "error: 2: expected 'int', but found 'float'\n    int x = 1.5;\n            ^^^\n1 error\n";
    folder.run("skslc a.sksl a.spirv", "").code(1).stdout(log);
    assert_eq!(text(&folder, "a.spirv"), format!("### Compilation failed:\n\n{log}"));
}

#[test]
fn other_outputs_and_unknown_settings_are_refused() {
    let folder = Folder::with(&[("a.sksl", GOOD), ("b.sksl", "/*#pragma settings Fast*/")]);
    let refusal = "'.skrp' output is not supported; use one of .spirv .asm.frag .asm.vert .asm.comp .glsl .hlsl \
        .metal .wgsl\n";
    folder.run("skslc a.sksl a.skrp", "").code(4).stdout(refusal);
    folder.run("skslc b.sksl b.spirv", "").code(2).stdout("`Fast` in `#pragma settings` is not a setting\n");
    assert_eq!(folder.names(), ["a.sksl", "b.sksl"]);
}

#[test]
fn the_extension_picks_the_language() {
    let folder = Folder::with(&[("a.rts", "vec4 main(vec2 p) { return p.xy01; }"), ("b.sksl", BAD)]);
    folder.run("-O a.rts", "").success();
    folder.run("spirv-val --target-env vulkan1.0 a.rts.spv", "").success();
    folder
        .run("--message-format short b.sksl", "")
        .code(1)
        .stderr("b.sksl:2:10: error: expected `int`, found `float`\n");
}
