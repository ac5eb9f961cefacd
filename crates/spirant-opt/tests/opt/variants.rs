//! Modules in which specialization decides which entry points, capabilities and calls exist.

use spirant_opt::{Goal, Step};
use spirant_spirv::text::assemble;

use crate::harness;

const VARIANTS: &str = r#"OpCapability Shader
    OpCapability SpecConditionalINTEL
    OpConditionalCapabilityINTEL %has_doubles Float64
    OpExtension "SPV_INTEL_function_variants"
    OpMemoryModel Logical GLSL450
    OpConditionalEntryPointINTEL %is_entry GLCompute %main "main"
    %bool = OpTypeBool
    %void = OpTypeVoid
    %action = OpTypeFunction %void
    %has_doubles = OpSpecConstantTrue %bool
    %is_entry = OpSpecConstantFalse %bool
    %helper = OpFunction %void None %action
    %start = OpLabel
    OpReturn
    OpFunctionEnd
    %main = OpFunction %void None %action
    %entry = OpLabel
    %call = OpFunctionCall %void %helper
    OpReturn
    OpFunctionEnd"#;

#[test]
fn conditions_and_calls_stay() {
    let mut module = harness::load(&assemble(VARIANTS.as_bytes(), Default::default()).unwrap());
    let text = harness::disassemble(&harness::run(&mut module, &[Step::Optimize(Goal::Speed)], Default::default()));
    for kept in ["OpSpecConstantTrue", "OpSpecConstantFalse", "OpFunctionCall"] {
        assert!(text.contains(kept), "{kept} is gone from\n{text}");
    }
}
