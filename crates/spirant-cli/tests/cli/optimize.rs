//! `opt`, `-O`, and the `spirv-opt` personality.

use crate::Folder;

const SHADER: &str = "#version 450
layout(constant_id = 3) const int count = 2;
layout(binding = 5) uniform Unused { int number; } unused;
layout(location = 0) out int result;
int twice(int x) { return x + x; }
void main() { result = twice(count); }
";

/// A folder that holds `a.frag`, and the unoptimized `a.spv`.
fn folder() -> Folder {
    let folder = Folder::with(&[("a.frag", SHADER)]);
    folder.run("a.frag -o a.spv", "").success();
    folder
}

/// Runs a command that writes `b.spv`, whose text must have all of `present` and none of `absent`.
#[track_caller]
pub fn check(folder: &Folder, command: &str, present: &[&str], absent: &[&str]) {
    folder.run(&format!("{command} -o b.spv"), "").success();
    let text = String::from_utf8(folder.run("dis b.spv", "").success().get_output().stdout.clone()).unwrap();
    assert!(present.iter().all(|part| text.contains(part)) && !absent.iter().any(|part| text.contains(part)), "{text}");
}

#[test]
fn every_interface_optimizes() {
    let folder = folder();
    let commands =
        ["-O a.frag", "-Os a.frag", "glslang -V -Os a.frag", "opt a.spv", "opt --size a.spv", "spirv-opt -O a.spv"];
    for command in commands {
        check(&folder, command, &["OpIAdd %int %count %count"], &["OpFunctionCall", "Binding"]);
    }
    check(&folder, "spirv-opt a.spv", &["OpFunctionCall"], &[]);
}

#[test]
fn bindings_stay_on_request() {
    let folder = folder();
    check(&folder, "opt --keep bindings a.spv", &["Binding 5"], &[]);
    check(&folder, "spirv-opt -Os --preserve-bindings a.spv", &["Binding 5"], &[]);
}

#[test]
fn constants_can_be_set_and_frozen() {
    let folder = folder();
    check(&folder, "opt --set 3=21 --freeze --strip a.spv", &["OpConstant %int 42"], &["SpecId", "OpName"]);
    check(
        &folder,
        "spirv-opt --set-spec-const-default-value 3:21 --freeze-spec-const -O a.spv",
        &["%int_42"],
        &["SpecId"],
    );
    let message = "error: a.spv: `1.5` is not a value of the type of specialization constant 3\n";
    folder.run("opt --set 3=1.5 a.spv -o c.spv", "").code(1).stderr(message);
}

#[test]
fn what_cannot_be_done_is_refused_and_nothing_is_written() {
    let folder = folder();
    let unknown = "error: line 0: Unknown flag '--loop-melting'. Use --help for a list of valid flags\n";
    folder.run("spirv-opt --loop-melting a.spv -o c.spv", "").code(1).stderr(unknown);
    folder.run("spirv-opt -O a.spv", "").code(1).stderr("error: -o required\n");

    folder.run("spirv-as -o bad.spv", "OpCapability Shader\n").success();
    let verdict = folder.run("spirv-val bad.spv", "").code(1).get_output().stderr.clone();
    folder.run("spirv-opt -O bad.spv -o c.spv", "").code(1).stderr(verdict);
    assert!(!folder.path("c.spv").exists());
}
