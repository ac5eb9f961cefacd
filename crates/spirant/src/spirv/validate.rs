//! Validation of modules from any producer.

use spirant_spirv::read::Module;
pub use spirant_val::{Error as ValidationError, Limits as ValidationLimits, Options as ValidateOptions};

use super::{Api, OptimizeOptions};
use crate::Target;

/// Checks a module against the rules of SPIR-V and of an environment, and returns the first rule that it breaks.
///
/// ```
/// use spirant::spirv::{self, Module, TargetEnv, ValidateOptions};
///
/// let text = r#"
///     OpCapability Shader
///     OpMemoryModel Logical GLSL450
///     OpEntryPoint Fragment %main "main"
///     OpExecutionMode %main OriginLowerLeft
///     %void = OpTypeVoid
///     %type = OpTypeFunction %void
///     %main = OpFunction %void None %type
///     %start = OpLabel
///     OpReturn
///     OpFunctionEnd
/// "#;
/// let words = spirv::assemble(text.as_bytes(), Default::default())?;
/// let module = Module::from_words(&words)?;
/// spirv::validate(&module, &ValidateOptions::default())?;
///
/// let mut vulkan = ValidateOptions::default();
/// vulkan.environment = TargetEnv::parse("vulkan1.3");
/// let error = spirv::validate(&module, &vulkan).unwrap_err();
/// assert_eq!(error.rule.as_deref(), Some("VUID-StandaloneSpirv-OriginLowerLeft-04653"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn validate(module: &Module<'_>, options: &ValidateOptions) -> Result<(), ValidationError> {
    spirant_val::validate(module, options)
}

/// Checks a module for a device of the target that has every optional feature.
pub fn validate_for(module: &Module<'_>, target: Target) -> Result<(), ValidationError> {
    let mut options = super::device_features();
    options.environment = Some(target.environment());
    validate(module, &options)
}

/// Validates a module and reads it, with one parse for both.
pub(super) fn read_checked(
    module: &Module<'_>,
    options: &ValidateOptions,
) -> Result<spirant_ir::Module, ValidationError> {
    let mut reader = spirant_ir::Reader::new(module);
    spirant_val::validate_while_reading(module, options, &mut |parsed| reader.take(parsed))?;
    Ok(reader.finish()?)
}

impl OptimizeOptions {
    /// Leaves out the rules that cannot be checked, which are OpenCL's, and if `is_lenient` all that no pass relies on.
    pub fn settle_validation(&mut self, is_lenient: bool) {
        let is_opencl = |api| matches!(api, Api::OpenCl(..) | Api::OpenClEmbedded(..));
        self.validation.environment.take_if(|target| is_lenient || is_opencl(target.api));
        self.validation.skip_block_layout |= is_lenient;
        self.validation.before_hlsl_legalization |= is_lenient;
    }
}
