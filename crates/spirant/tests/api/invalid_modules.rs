//! The optimizer and the translators read a module while it is validated, and so meet what the validator then refuses.

use spirant::spirv::translation::Language;
use spirant::spirv::{self, Goal, Module, OptimizeError, TranslateError};

/// Modes, annotations and declarations, of which one is wrong in a way that only a late rule finds.
const FAULTS: [[&str; 3]; 4] = [
    ["OpExecutionMode %main LocalSizeId %one %one %one", "", ""],
    ["OpExecutionModeId %main LocalSize 1 1 1", "", ""],
    ["", "OpMemberDecorate %group 30 Offset 0 %group = OpDecorationGroup OpGroupMemberDecorate %group %uint 0", ""],
    ["", "", "%pair = OpTypeStruct %void %pairs = OpTypeVector %pair 1000 %made = OpConstantComposite %pairs %one"],
];

#[test]
fn the_error_is_that_of_the_validator() {
    for [modes, annotations, declarations] in FAULTS {
        let text = format!(
            "OpCapability Shader OpMemoryModel Logical GLSL450 OpEntryPoint GLCompute %main \"main\" {modes}
            {annotations}
            %void = OpTypeVoid %action = OpTypeFunction %void %uint = OpTypeInt 32 0 %one = OpConstant %uint 1
            {declarations}
            %main = OpFunction %void None %action %start = OpLabel OpReturn OpFunctionEnd"
        );
        let module = Module::from_vec(spirv::assemble(text.as_bytes(), Default::default()).unwrap()).unwrap();
        let options = Goal::Speed.into();
        let optimized = spirv::optimize(&module, &options);
        let error = spirv::validate(&module, &options.validation).unwrap_err();
        assert_eq!(optimized, Err(OptimizeError::Invalid(error.clone())));
        assert_eq!(spirv::translate(&module, &Language::Wgsl.into()).unwrap_err(), TranslateError::Invalid(error));
    }
}
