//! Validating, and its options.

use spirant::spirv::{self, Module, ValidateOptions, ValidationLimits};

use super::environments::Context;
use super::results::{Complaint, Failure, Status, answer};
use crate::foreign::{row, slice};

/// `spv_const_binary_t`.
#[repr(C)]
struct Words {
    start: *const u32,
    count: usize,
}

/// `spv_validator_limit`.
const LIMITS: [fn(&mut ValidationLimits) -> &mut u32; 9] = [
    |limits| &mut limits.struct_members,
    |limits| &mut limits.struct_depth,
    |limits| &mut limits.local_variables,
    |limits| &mut limits.global_variables,
    |limits| &mut limits.switch_branches,
    |limits| &mut limits.function_arguments,
    |limits| &mut limits.control_flow_depth,
    |limits| &mut limits.access_chain_indexes,
    |limits| &mut limits.id_bound,
];

#[unsafe(no_mangle)]
extern "C" fn spvValidatorOptionsCreate() -> Box<ValidateOptions> {
    Box::default()
}

#[unsafe(no_mangle)]
extern "C" fn spvValidatorOptionsDestroy(_: Option<Box<ValidateOptions>>) {}

crate::foreign::setters! {
    ValidateOptions;
    spvValidatorOptionsSetUniversalLimit(to, limit: u32, most: u32) => *row(&LIMITS, limit)?(&mut to.limits) = most;
    spvValidatorOptionsSetRelaxStoreStruct(to, on: bool) => to.relax_struct_store = on;
    spvValidatorOptionsSetRelaxLogicalPointer(to, on: bool) => to.relax_logical_pointer = on;
    spvValidatorOptionsSetBeforeHlslLegalization(to, on: bool) => to.before_hlsl_legalization = on;
    spvValidatorOptionsSetRelaxBlockLayout(to, on: bool) => to.relax_block_layout = on;
    spvValidatorOptionsSetUniformBufferStandardLayout(to, on: bool) => to.uniform_buffer_standard_layout = on;
    spvValidatorOptionsSetScalarBlockLayout(to, on: bool) => to.scalar_block_layout = on;
    spvValidatorOptionsSetWorkgroupScalarBlockLayout(to, on: bool) => to.workgroup_scalar_block_layout = on;
    spvValidatorOptionsSetSkipBlockLayout(to, on: bool) => to.skip_block_layout = on;
    spvValidatorOptionsSetAllowLocalSizeId(to, on: bool) => to.allow_local_size_id = on;
    spvValidatorOptionsSetAllowOffsetTextureOperand(to, on: bool) => to.allow_offset_texture_operand = on;
    spvValidatorOptionsSetAllowVulkan32BitBitwise(to, on: bool) => to.allow_any_width_bitwise = on;

    // Messages always name ids, and descriptors have no size here.
    spvValidatorOptionsSetFriendlyNames(_to, _on: bool) => ();
    spvValidatorOptionsSetBufferDescriptorLayout(_to, _size: u32, _alignment: u32) => ();
    spvValidatorOptionsSetImageDescriptorLayout(_to, _size: u32, _alignment: u32) => ();
    spvValidatorOptionsSetSamplerDescriptorLayout(_to, _size: u32, _alignment: u32) => ();
    spvValidatorOptionsSetTensorDescriptorLayout(_to, _size: u32, _alignment: u32) => ();
}

#[unsafe(no_mangle)]
unsafe extern "C" fn spvValidateWithOptions(
    context: Option<&Context>,
    options: Option<&ValidateOptions>,
    words: Option<&Words>,
    complaint: Complaint<'_>,
) -> Status {
    answer(complaint, || {
        let mut options = options.cloned().unwrap_or_default();
        options.environment = Some(*context.ok_or_else(|| Failure::null("context"))?);
        let &Words { start, count } = words.ok_or_else(|| Failure::null("module"))?;
        spirv::validate(&Module::from_words(unsafe { slice(start, count) })?, &options)?;
        Ok(Status::SUCCESS)
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn spvValidate(context: Option<&Context>, words: Option<&Words>, complaint: Complaint<'_>) -> Status {
    unsafe { spvValidateWithOptions(context, None, words, complaint) }
}

#[unsafe(no_mangle)]
pub(super) unsafe extern "C" fn spvValidateBinary(
    context: Option<&Context>,
    start: *const u32,
    count: usize,
    complaint: Complaint<'_>,
) -> Status {
    unsafe { spvValidate(context, Some(&Words { start, count }), complaint) }
}
