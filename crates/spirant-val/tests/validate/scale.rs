//! Depth and claimed sizes in the input become neither stack depth, nor memory, nor exponential time.

use crate::case::{Case, verdict};

fn check(title: &str, globals: &str, body: &str, expected: &str) {
    let case = Case::all_in(format!("== {title}\n{globals}--\n{body}-> {expected}").leak()).next().unwrap();
    assert_eq!(verdict(&case.words(), &case.options), expected);
}

fn lines(count: usize, line: impl Fn(usize, usize) -> String) -> String {
    (0..count).map(|n| line(n, n + 1) + "\n").collect()
}

#[test]
fn a_long_chain_of_blocks() {
    let body = lines(20_000, |n, _| {
        format!(
            "OpSelectionMerge %m{n} None | OpBranchConditional %true %t{n} %m{n}\n\
            %t{n} = OpLabel | OpBranch %m{n} | %m{n} = OpLabel"
        )
    });
    check("chain", "", &body, "ok");
}

#[test]
fn nesting_has_a_limit() {
    let nested = |depth: usize| {
        let down = lines(depth, |n, _| {
            format!("OpSelectionMerge %m{n} None | OpBranchConditional %true %t{n} %m{n} | %t{n} = OpLabel")
        });
        down + &lines(depth, |_, n| format!("OpBranch %m{0} | %m{0} = OpLabel", depth - n))
    };
    check("deep", "", &nested(1023), "ok");
    check("deeper", "", &nested(1024), "control flow nests over 1023 deep");
}

#[test]
fn a_type_that_doubles_at_each_level() {
    let types = lines(200, |inner, n| {
        format!(
            "%s{n} = OpTypeStruct %s{inner} %s{inner}\n\
            OpMemberDecorate %s{n} 0 Offset 0 | OpMemberDecorate %s{n} 1 Offset 0"
        )
    });
    let globals = format!(
        "%s0 = OpTypeStruct\n{types}OpDecorate %s200 Block\n\
        %p = OpTypePointer PushConstant %s200 | %v = OpVariable %p PushConstant\n"
    );
    check("doubling: vulkan1.2", &globals, "", "ok");
}

#[test]
fn deep_arrays_with_a_huge_length() {
    let types = lines(20_000, |inner, n| format!("%a{n} = OpTypeArray %a{inner} %most"));
    let globals = format!(
        "%most = OpConstant %uint 4294967295 | %a0 = OpTypeArray %float %most\n{types}\
        %p = OpTypePointer Output %a20000 | %v = OpVariable %p Output | OpDecorate %v Location 4294967295\n"
    );
    check("arrays: vulkan1.2 Vertex %v", &globals, "", "ok");
}

#[test]
fn the_bound_is_only_a_claim() {
    let mut case = Case::all_in("== empty\n-> ok").next().unwrap();
    let mut words = case.words();
    words[3] = u32::MAX;
    assert_eq!(verdict(&words, &case.options), "the id bound is 4294967295, over the limit of 4194303");
    case.options.limits.id_bound = u32::MAX;
    assert_eq!(verdict(&words, &case.options), "ok");
}

#[test]
fn types_that_double_match_logically() {
    let types = lines(60, |inner, n| {
        format!("%s{n} = OpTypeStruct %s{inner} %s{inner} | %t{n} = OpTypeStruct %t{inner} %t{inner}")
    });
    let globals =
        |leaf| format!("%s0 = OpTypeStruct %int | %t0 = OpTypeStruct {leaf}\n{types}%s = OpConstantNull %s60\n");
    check("alike", &globals("%int"), "%t = OpCopyLogical %t60 %s\n", "ok");
    check("unlike", &globals("%uint"), "%t = OpCopyLogical %t60 %s\n", "%t60 does not logically match %s60");
}

#[test]
fn going_over_one_type_again_and_again_has_a_limit() {
    let members = " %int".repeat(16_000);
    let globals = format!(
        "%s = OpTypeStruct{members} | %t = OpTypeStruct{members} | %null = OpConstantNull %s\n\
        %p = OpTypePointer Private %t | %v = OpVariable %p Private\n"
    );
    let expected =
        "the module needs more than 33554432 visits to shared functions, types and modes, which is the limit";
    check("stores: relax-stores %v", &globals, &"OpStore %v %null\n".repeat(300), expected);
}

#[test]
fn groups_have_a_limit() {
    let kinds = "Flat Centroid Invariant Restrict Volatile Coherent NonWritable NonReadable Block RowMajor".split(' ');
    let group: String = kinds.map(|kind| format!("OpDecorate %g {kind}\n")).collect();
    let uses = format!("OpGroupDecorate %g{}\n", " %f".repeat(60_000)).repeat(2);
    let expected = "the module needs more than 1048576 decorations applied through groups, which is the limit";
    check("groups", &format!("{group}%g = OpDecorationGroup\n{uses}"), "", expected);
}
