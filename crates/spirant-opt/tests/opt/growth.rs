//! Inputs that would explode, nest too deeply or overflow the stack if nothing stopped them.

use spirant_opt::{Goal, Pass, Step};
use spirant_spirv::{Limit, read};

use crate::harness;

/// How many words the optimized module has.
fn optimized_size(case: &str) -> usize {
    let mut module = harness::load(&harness::assemble(case));
    Step::Optimize(Goal::Speed).run(&mut module, Default::default(), &mut |_, _| {}).unwrap();
    harness::run(&mut module, &[], Default::default()).len()
}

/// `text` for each number below `count`, with that in place of `#` and the next one in place of `$`.
fn repeat(count: usize, text: &str) -> String {
    (0..count).map(|n| text.replace('#', &n.to_string()).replace('$', &(n + 1).to_string()) + "\n").collect()
}

/// Each function has `body`, in which `#` is its number and `CALL` calls the one before.
fn call_chain(length: usize, body: &str) -> String {
    let function = |index: usize| {
        let call = if index == 0 { "OpCopyObject %int".into() } else { format!("OpFunctionCall %int %f{}", index - 1) };
        let text = format!(
            "%f# = OpFunction %int None %int_of_int\n%x# = OpFunctionParameter %int\n%l# = OpLabel\n{body}\nOpFunctionEnd\n"
        );
        text.replace('#', &index.to_string()).replace("CALL", &call)
    };
    let (functions, last): (String, _) = ((0..length).map(function).collect(), length - 1);
    format!("{functions}main:\n%x = OpLoad %int %in\n%y = OpFunctionCall %int %f{last} %x\nOpStore %out %y\nOpReturn")
}

#[test]
fn inlining_stops_before_it_doubles_forty_times() {
    let body = "%a# = CALL %x#\n%b# = CALL %a#\n%c# = OpIMul %int %a# %b#\nOpReturnValue %c#";
    assert!(optimized_size(&call_chain(40, body)) < 400_000);
}

#[test]
fn a_deep_chain_of_calls_needs_no_stack() {
    assert!(optimized_size(&call_chain(5000, "%a# = CALL %x#\nOpReturnValue %a#")) < 300);
}

#[test]
fn inlining_keeps_within_the_limit_on_nesting() {
    let body = "%c# = OpSLessThan %bool %x# %int_3
        OpSelectionMerge %end# None
        OpBranchConditional %c# %then# %end#
        %then# = OpLabel
        %a# = OpIAdd %int %x# %x#
        %b# = CALL %a#
        OpStore %out %b#
        OpBranch %end#
        %end# = OpLabel
        OpReturnValue %x#";
    assert!(optimized_size(&call_chain(1100, body)) < 100_000);
}

#[test]
fn unrolling_stops_before_nested_loops_multiply() {
    let open = "OpBranch %head#
        %head# = OpLabel
        %i# = OpPhi %int %int_0 BEFORE %next# %latch#
        %c# = OpSLessThan %bool %i# %limit
        OpLoopMerge %end# %latch# Unroll
        OpBranchConditional %c# %body# %end#
        %body# = OpLabel\n";
    let close =
        "OpBranch %latch#\n%latch# = OpLabel\n%next# = OpIAdd %int %i# %int_1\nOpBranch %head#\n%end# = OpLabel\n";
    let nest = |inner: String, (depth, before): (&str, &str)| {
        format!("{}{inner}{}", open.replace('#', depth).replace("BEFORE", before), close.replace('#', depth))
    };
    let loops = [("2", "%body1"), ("1", "%body0"), ("0", "%entry")].into_iter().fold("OpStore %out %i2\n".into(), nest);
    assert!(optimized_size(&format!("%limit = OpConstant %int 500\nmain:\n{loops}OpReturn")) < 400_000);
}

#[test]
fn a_long_instruction_counts_as_many_when_inlined() {
    let function = format!(
        "%length = OpConstant %int 10000\n%wide = OpTypeArray %int %length\n%local_wide = OpTypePointer Function %wide
        %f = OpFunction %int None %int_of_int\n%x = OpFunctionParameter %int\n%l = OpLabel
        %v = OpVariable %local_wide Function\n%all = OpCompositeConstruct %wide{}\nOpStore %v %all
        %p = OpAccessChain %local_int %v %x\n%y = OpLoad %int %p\nOpReturnValue %y\nOpFunctionEnd",
        " %x".repeat(10_000)
    );
    let calls = repeat(1000, "%y$ = OpFunctionCall %int %f %y#");
    assert!(
        optimized_size(&format!("{function}\nmain:\n%y0 = OpLoad %int %in\n{calls}OpStore %out %y1000\nOpReturn"))
            < 50_000
    );
}

#[test]
fn joined_paths_keep_within_the_limit_on_indexes() {
    let types = repeat(300, "%a$ = OpTypeArray %a# %int_1\n%p$ = OpTypePointer Function %a$");
    let inwards = |text| repeat(300, text).lines().rev().map(|line| format!("{line}\n")).collect::<String>();
    let (chains, extracts) =
        (inwards("%c# = OpAccessChain %p# %c$ %int_0"), inwards("%e# = OpCompositeExtract %a# %e$ 0"));
    let case = format!(
        "%a0 = OpTypeVector %int 2\n%p0 = OpTypePointer Function %a0\n{types}main:\n%c300 = OpVariable %p300 Function
        %i = OpLoad %int %in\n{chains}%c = OpAccessChain %local_int %c0 %i\nOpStore %c %i\n%e300 = OpLoad %a300 %c300
        {extracts}%e = OpCompositeExtract %int %e0 0\nOpStore %out %e\nOpReturn"
    );
    assert!(optimized_size(&case) < 20_000);
}

#[test]
fn a_switch_does_not_get_a_huge_phi_for_each_case() {
    let (variables, cases) = (repeat(1500, "%v# = OpVariable %local_int Function %int_0"), repeat(1500, "# %case#"));
    let case = format!(
        "{variables}%x = OpLoad %int %in\nOpSelectionMerge %end None\nOpSwitch %x %end {}\n{}%end = OpLabel\n%s0 = OpLoad %int %in
        {}OpStore %out %s1500\nOpReturn",
        cases.replace('\n', " "),
        repeat(1500, "%case# = OpLabel\nOpStore %v# %x\nOpBranch %end"),
        repeat(1500, "%y# = OpLoad %int %v#\n%s$ = OpIMul %int %s# %y#"),
    );
    assert!(optimized_size(&case) < 1_200_000);
}

#[test]
fn no_phi_has_more_values_than_it_can_hold() {
    let case = format!(
        "%v = OpVariable %local_int Function %int_0\n%x = OpLoad %int %in\n%c = OpIEqual %bool %x %int_1
        OpSelectionMerge %end None\nOpSwitch %x %b0\n{}%b33000 = OpLabel\nOpStore %v %x\nOpBranch %end
        %end = OpLabel\n%y = OpLoad %int %v\nOpStore %out %y\nOpReturn",
        repeat(33_000, "%b# = OpLabel\nOpBranchConditional %c %end %b$")
    );
    let words =
        harness::run(&mut harness::load(&harness::assemble(&case)), &[Step::Pass(Pass::Promote)], Default::default());
    assert!(!harness::disassemble(&words).contains("OpPhi"));
}

#[test]
fn a_billion_components_are_not_folded() {
    let case = "OpCapability LongVectorEXT\nOpExtension \"SPV_EXT_long_vector\"
        %long = OpTypeVector %int 1000000000\n%null = OpConstantNull %long
        main:\n%sum = OpIAdd %long %null %null\n%x = OpCompositeExtract %int %sum 5\nOpStore %out %x\nOpReturn";
    assert!(optimized_size(case) < 300);
}

#[test]
fn groups_have_a_limit() {
    let strings = format!("OpDecorate %group UserSemantic \"{}\"", "n".repeat(200_000));
    let case =
        format!("{strings}\n%group = OpDecorationGroup\nOpGroupDecorate %group{}\nmain:\nOpReturn", " %in".repeat(200));
    let error = spirant_ir::Module::read(&read::Module::from_words(&harness::assemble(&case)).unwrap()).err();
    assert_eq!(error, Some(Limit::GROUPED_DECORATIONS.into()));
}
