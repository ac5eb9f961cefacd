//! Inputs that would explode, nest too deeply or overflow the stack if nothing stopped them.

use spirant_opt::{Goal, Step};

use crate::harness;

/// How many words the optimized module has.
fn optimized_size(case: &str) -> usize {
    let mut module = harness::load(&harness::assemble(case));
    Step::Optimize(Goal::Speed).run(&mut module, Default::default(), &mut |_, _| {}).unwrap();
    harness::run(&mut module, &[], Default::default()).len()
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
