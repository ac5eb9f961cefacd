use spirant_spirv::diff::Comparand;
use spirant_spirv::read::Module;

use crate::{CONTROL_FLOW, RESOURCES, words};

/// Makes replacements in a module and checks the report.
#[track_caller]
fn check(source: &str, replacements: &[(&str, &str)], expected: &str) {
    let changed = replacements.iter().fold(source.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    });
    let words = [words(source), words(&changed)];
    let [first, second] = words.each_ref().map(|words| Module::from_words(words).unwrap());
    let differences = Comparand::new(&first).unwrap().differences(&mut Comparand::new(&second).unwrap());
    assert_eq!(differences.iter().map(ToString::to_string).collect::<String>(), expected);
}

const TWINS: &str = "%f = OpTypeFloat 32 %p = OpTypePointer Private %f
    %a = OpVariable %p Private %b = OpVariable %p Private
    %main = OpFunction %f None %f %entry = OpLabel OpCopyMemory %a %b OpCopyMemory %b %a OpReturn OpFunctionEnd";

#[test]
fn numbering_order_and_unused_declarations_do_not_count() {
    let gain = "OpDecorate %gain SpecId 1\n";
    let first = format!("{gain}OpName %uv");
    let unused = "%unused = OpConstant %uint 9\n%three =";
    check(RESOURCES, &[(gain, ""), ("OpName %uv", &first), ("%color %uv", "%uv %color"), ("%three =", unused)], "");
    let helper = &RESOURCES[RESOURCES.find("%helper =").unwrap()..RESOURCES.find("%simulate =").unwrap()];
    check(&format!("{RESOURCES};end"), &[(helper, ""), (";end", helper)], "");
    check(TWINS, &[("%a %b", "%B %a"), ("%b %a", "%a %b"), ("%B", "%b")], "");
}

#[test]
fn the_version_counts() {
    check(CONTROL_FLOW, &[("1.3", "1.4")], "in the header:\n- 0x00000004  SPIR-V 1.3\n+ 0x00000004  SPIR-V 1.4\n");
}

#[test]
fn code_shows_its_first_difference() {
    let expected = "in function %main:
- 0x00000270  %19 = OpIAdd %int %18 %int_1
+ 0x00000270  %19 = OpISub %int %18 %int_1
";
    check(CONTROL_FLOW, &[("OpIAdd", "OpISub")], expected);
}

#[test]
fn a_decoration_shows_without_all_that_depends_on_it() {
    let expected = "in the declarations:
- 0x000001bc  OpDecorate %uv Location 2
+ 0x000001bc  OpDecorate %uv Location 3
";
    check(RESOURCES, &[("Location 2", "Location 3")], expected);
}

#[test]
fn variables_that_look_alike_are_told_apart() {
    let expected = "in function %5:\n- 0x00000078  OpCopyMemory %4 %3\n+ 0x00000078  OpCopyMemory %3 %4\n";
    check(TWINS, &[("%b %a", "%a %b")], expected);
}

#[test]
fn a_missing_function_shows() {
    let extra = "OpFunctionEnd %extra = OpFunction %f Pure %f OpFunctionEnd OpName %extra \"extra\"";
    check(
        TWINS,
        &[("OpFunctionEnd", extra)],
        "in function %extra:\n+ 0x0000008c  %extra = OpFunction %float Pure %float\n",
    );
}
