//! OpenCL kernels, whose control flow need not be structured.

use spirant_opt::{Goal, Step};
use spirant_spirv::text::assemble;

use crate::harness;

/// `functions` come before the kernel, whose parameters are `%out` and `%x`.
fn optimize(decorations: &str, functions: &str, body: &str) -> String {
    let text = format!(
        r#"OpCapability Addresses
        OpCapability Kernel
        OpMemoryModel Physical32 OpenCL
        OpEntryPoint Kernel %main "main"
        {decorations}
        %void = OpTypeVoid
        %bool = OpTypeBool
        %uint = OpTypeInt 32 0
        %true = OpConstantTrue %bool
        %one = OpConstant %uint 1
        %two = OpConstant %uint 2
        %local = OpTypePointer Function %uint
        %global = OpTypePointer CrossWorkgroup %uint
        %kernel = OpTypeFunction %void %global %uint
        %helper = OpTypeFunction %void %local
        {functions}
        %main = OpFunction %void None %kernel
        %out = OpFunctionParameter %global
        %x = OpFunctionParameter %uint
        %entry = OpLabel
        {body}
        OpFunctionEnd"#
    );
    let mut module = harness::load(&assemble(text.as_bytes(), Default::default()).unwrap());
    harness::disassemble(&harness::run(&mut module, &[Step::Optimize(Goal::Speed)], Default::default()))
}

#[test]
fn a_loop_with_two_entries_runs_even_if_the_first_is_not_taken() {
    for targets in ["%true %second %first", "%true %first %second"] {
        let body = format!(
            "%c = OpULessThan %bool %x %two
            %d = OpULessThan %bool %x %one
            OpBranchConditional {targets}
            %first = OpLabel
            OpBranchConditional %c %end %second
            %second = OpLabel
            OpBranchConditional %d %end %first
            %end = OpLabel
            %result = OpPhi %uint %one %first %two %second
            OpStore %out %result
            OpReturn"
        );
        assert!(optimize("", "", &body).contains("OpPhi"));
    }
}

#[test]
fn an_argument_that_is_passed_by_value_is_not_overwritten() {
    let function = "%f = OpFunction %void None %helper
        %p = OpFunctionParameter %local
        %start = OpLabel
        OpStore %p %two
        OpReturn
        OpFunctionEnd";
    let body = "%v = OpVariable %local Function %one
        %call = OpFunctionCall %void %f %v
        %y = OpLoad %uint %v
        OpStore %out %y
        OpReturn";
    assert!(!optimize("", function, body).contains("OpFunctionCall"));
    assert!(optimize("OpDecorate %p FuncParamAttr ByVal", function, body).contains("OpFunctionCall"));
}
