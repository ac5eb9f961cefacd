//! Vulkan's rule that no local variable has an explicit layout.

use spirant_opt::{Goal, Pass, Step};
use spirant_spirv::TargetEnv;
use spirant_spirv::read::Module;
use spirant_spirv::text::assemble;

use crate::harness;

const RETURNS_A_BLOCK: &str = r#"; Version: 1.5
    OpCapability Shader
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "main"
    OpExecutionMode %main LocalSize 1 1 1
    OpMemberDecorate %Block 0 Offset 0
    %void = OpTypeVoid
    %bool = OpTypeBool
    %int = OpTypeInt 32 1
    %Block = OpTypeStruct %int
    %action = OpTypeFunction %void
    %maker = OpTypeFunction %Block
    %choice = OpSpecConstantTrue %bool
    %null = OpConstantNull %Block
    %make = OpFunction %Block None %maker
    %start = OpLabel
    OpSelectionMerge %late None
    OpBranchConditional %choice %early %late
    %early = OpLabel
    OpReturnValue %null
    %late = OpLabel
    OpReturnValue %null
    OpFunctionEnd
    %main = OpFunction %void None %action
    %entry = OpLabel
    %block = OpFunctionCall %Block %make
    OpReturn
    OpFunctionEnd"#;

#[test]
fn inlining_makes_no_variable_for_a_result_with_a_layout() {
    let mut module = harness::load(&assemble(RETURNS_A_BLOCK.as_bytes(), Default::default()).unwrap());
    let words = harness::run(&mut module, &[Step::Pass(Pass::Inline(Goal::Speed))], Default::default());
    let mut options = spirant_val::Options::default();
    options.environment = TargetEnv::parse("vulkan1.2");
    assert_eq!(spirant_val::validate(&Module::from_words(&words).unwrap(), &options), Ok(()));
}
