//! Enables all that a device offers to shaders, and tells which SPIR-V capabilities that gives.

use std::ffi::CStr;

use ash::{ext, khr, vk};
use spirant_spirv::read::Module;
use spirant_spirv::{Capability as C, Op};

use crate::job::{Result, unsupported};

/// Device extensions without a structure of features, and the SPIR-V extension that each allows.
#[rustfmt::skip]
const VENDOR_EXTENSIONS: &[(&CStr, &str)] = &[
    (c"VK_AMD_gcn_shader", "SPV_AMD_gcn_shader"),
    (c"VK_AMD_shader_ballot", "SPV_AMD_shader_ballot"),
    (c"VK_AMD_shader_explicit_vertex_parameter", "SPV_AMD_shader_explicit_vertex_parameter"),
    (c"VK_AMD_shader_trinary_minmax", "SPV_AMD_shader_trinary_minmax"),
];

/// Device extensions that give a capability by themselves.
#[rustfmt::skip]
const CAPABILITY_EXTENSIONS: &[(&CStr, C)] = &[
    (ext::post_depth_coverage::NAME, C::SampleMaskPostDepthCoverage),
    (ext::shader_subgroup_ballot::NAME, C::SubgroupBallotKHR),
    (ext::shader_subgroup_vote::NAME, C::SubgroupVoteKHR),
];

/// What every device with Vulkan 1.3 has.
#[rustfmt::skip]
const ALWAYS: &[C] = &[
    C::Matrix, C::Shader, C::InputAttachment, C::Sampled1D, C::Image1D, C::SampledBuffer, C::ImageBuffer, C::ImageQuery,
    C::DerivativeControl, C::StorageImageExtendedFormats, C::StorageImageReadWithoutFormat,
    C::StorageImageWriteWithoutFormat, C::DeviceGroup, C::MultiView, C::GroupNonUniform, C::ShaderNonUniform,
    C::VulkanMemoryModel, C::VulkanMemoryModelDeviceScope, C::PhysicalStorageBufferAddresses,
    C::DemoteToHelperInvocation, C::DotProduct, C::DotProductInputAll, C::DotProductInput4x8Bit,
    C::DotProductInput4x8BitPacked,
];

pub struct Features {
    capabilities: Vec<C>,
    missing_extensions: Vec<&'static str>,
}

impl Features {
    /// Fails unless the device has all that a module declares.
    pub fn check(&self, words: &[u32]) -> Result<()> {
        for instruction in Module::from_words(words)?.instructions() {
            match instruction.op() {
                Op::Capability if !self.capabilities.contains(&C(instruction.word(1))) => {
                    return unsupported(format!("the capability {}", C(instruction.word(1)).name()));
                }
                op @ (Op::Extension | Op::ExtInstImport) => {
                    let name = instruction.string(if op == Op::Extension { 1 } else { 2 });
                    if self.missing_extensions.contains(&&*name) {
                        return unsupported(format!("the extension {name}"));
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }
}

/// Declares the structures of features, each with its extension, and the capabilities that their fields give.
macro_rules! features {
    ($($name:ident: $ty:ident $(in $extension:path)? { $($field:ident => $($capability:ident)+),* })*) => {
        #[derive(Default)]
        struct Structures {
            $($name: vk::$ty<'static>,)*
        }

        impl Structures {
            /// Links the structures that the device knows, and adds their extensions to `enabled`.
            fn chain(
                &mut self,
                has: impl Fn(&CStr) -> bool,
                enabled: &mut Vec<&CStr>,
            ) -> vk::PhysicalDeviceFeatures2<'_> {
                let mut chain = vk::PhysicalDeviceFeatures2::default();
                $(
                    let extension: &[&CStr] = &[$($extension)?];
                    if extension.iter().all(|&name| has(name)) {
                        enabled.extend(extension);
                        chain = chain.push_next(&mut self.$name);
                    }
                )*
                chain
            }

            fn capabilities(&self) -> Vec<(vk::Bool32, &'static [C])> {
                vec![$($((self.$name.$field, &[$(C::$capability),+]),)*)*]
            }
        }
    };
}

features! {
    v11: PhysicalDeviceVulkan11Features {
        storage_buffer16_bit_access => StorageBuffer16BitAccess,
        uniform_and_storage_buffer16_bit_access => UniformAndStorageBuffer16BitAccess,
        storage_push_constant16 => StoragePushConstant16,
        storage_input_output16 => StorageInputOutput16,
        variable_pointers_storage_buffer => VariablePointersStorageBuffer,
        variable_pointers => VariablePointers
    }
    v12: PhysicalDeviceVulkan12Features {
        storage_buffer8_bit_access => StorageBuffer8BitAccess,
        uniform_and_storage_buffer8_bit_access => UniformAndStorageBuffer8BitAccess,
        storage_push_constant8 => StoragePushConstant8,
        shader_buffer_int64_atomics => Int64Atomics,
        shader_float16 => Float16,
        shader_int8 => Int8,
        shader_output_layer => ShaderLayer,
        shader_output_viewport_index => ShaderViewportIndex,
        runtime_descriptor_array => RuntimeDescriptorArray,
        shader_input_attachment_array_dynamic_indexing => InputAttachmentArrayDynamicIndexing,
        shader_uniform_texel_buffer_array_dynamic_indexing => UniformTexelBufferArrayDynamicIndexing,
        shader_storage_texel_buffer_array_dynamic_indexing => StorageTexelBufferArrayDynamicIndexing,
        shader_uniform_buffer_array_non_uniform_indexing => UniformBufferArrayNonUniformIndexing,
        shader_sampled_image_array_non_uniform_indexing => SampledImageArrayNonUniformIndexing,
        shader_storage_buffer_array_non_uniform_indexing => StorageBufferArrayNonUniformIndexing,
        shader_storage_image_array_non_uniform_indexing => StorageImageArrayNonUniformIndexing,
        shader_input_attachment_array_non_uniform_indexing => InputAttachmentArrayNonUniformIndexing,
        shader_uniform_texel_buffer_array_non_uniform_indexing => UniformTexelBufferArrayNonUniformIndexing,
        shader_storage_texel_buffer_array_non_uniform_indexing => StorageTexelBufferArrayNonUniformIndexing
    }
    v13: PhysicalDeviceVulkan13Features {}
    robustness: PhysicalDeviceRobustness2FeaturesEXT in ext::robustness2::NAME {}
    reconvergence: PhysicalDeviceShaderMaximalReconvergenceFeaturesKHR in khr::shader_maximal_reconvergence::NAME {}
    atomic_float: PhysicalDeviceShaderAtomicFloatFeaturesEXT in ext::shader_atomic_float::NAME {
        shader_buffer_float32_atomic_add => AtomicFloat32AddEXT,
        shader_buffer_float64_atomic_add => AtomicFloat64AddEXT
    }
    atomic_float2: PhysicalDeviceShaderAtomicFloat2FeaturesEXT in ext::shader_atomic_float2::NAME {
        shader_buffer_float16_atomic_add => AtomicFloat16AddEXT,
        shader_buffer_float16_atomic_min_max => AtomicFloat16MinMaxEXT,
        shader_buffer_float32_atomic_min_max => AtomicFloat32MinMaxEXT,
        shader_buffer_float64_atomic_min_max => AtomicFloat64MinMaxEXT
    }
    image64: PhysicalDeviceShaderImageAtomicInt64FeaturesEXT in ext::shader_image_atomic_int64::NAME {
        shader_image_int64_atomics => Int64ImageEXT
    }
    interlock: PhysicalDeviceFragmentShaderInterlockFeaturesEXT in ext::fragment_shader_interlock::NAME {
        fragment_shader_pixel_interlock => FragmentShaderPixelInterlockEXT,
        fragment_shader_sample_interlock => FragmentShaderSampleInterlockEXT
    }
    shared: PhysicalDeviceWorkgroupMemoryExplicitLayoutFeaturesKHR in khr::workgroup_memory_explicit_layout::NAME {
        workgroup_memory_explicit_layout => WorkgroupMemoryExplicitLayoutKHR,
        workgroup_memory_explicit_layout8_bit_access => WorkgroupMemoryExplicitLayout8BitAccessKHR,
        workgroup_memory_explicit_layout16_bit_access => WorkgroupMemoryExplicitLayout16BitAccessKHR
    }
    derivatives: PhysicalDeviceComputeShaderDerivativesFeaturesNV in COMPUTE_DERIVATIVES {
        compute_derivative_group_quads => ComputeDerivativeGroupQuadsKHR,
        compute_derivative_group_linear => ComputeDerivativeGroupLinearKHR
    }
    rotate: PhysicalDeviceShaderSubgroupRotateFeaturesKHR in khr::shader_subgroup_rotate::NAME {
        shader_subgroup_rotate => GroupNonUniformRotateKHR
    }
    quads: PhysicalDeviceShaderQuadControlFeaturesKHR in khr::shader_quad_control::NAME {
        shader_quad_control => QuadControlKHR
    }
    assume: PhysicalDeviceShaderExpectAssumeFeaturesKHR in khr::shader_expect_assume::NAME {
        shader_expect_assume => ExpectAssumeKHR
    }
    float_controls: PhysicalDeviceShaderFloatControls2FeaturesKHR in khr::shader_float_controls2::NAME {
        shader_float_controls2 => FloatControls2
    }
}

/// It shares its structure with the vendor's extension that it replaced.
const COMPUTE_DERIVATIVES: &CStr = c"VK_KHR_compute_shader_derivatives";

#[rustfmt::skip]
fn core_capabilities(core: &vk::PhysicalDeviceFeatures) -> [(vk::Bool32, &'static [C]); 16] {
    [
        (core.geometry_shader, &[C::Geometry]),
        (core.tessellation_shader, &[C::Tessellation]),
        (core.multi_viewport, &[C::MultiViewport]),
        (core.shader_float64, &[C::Float64]),
        (core.shader_int64, &[C::Int64]),
        (core.shader_int16, &[C::Int16]),
        (core.shader_image_gather_extended, &[C::ImageGatherExtended]),
        (core.shader_storage_image_multisample, &[C::StorageImageMultisample, C::ImageMSArray]),
        (core.shader_uniform_buffer_array_dynamic_indexing, &[C::UniformBufferArrayDynamicIndexing]),
        (core.shader_storage_buffer_array_dynamic_indexing, &[C::StorageBufferArrayDynamicIndexing]),
        (core.shader_clip_distance, &[C::ClipDistance]),
        (core.shader_cull_distance, &[C::CullDistance]),
        (core.image_cube_array, &[C::ImageCubeArray, C::SampledCubeArray]),
        (core.sample_rate_shading, &[C::SampleRateShading, C::InterpolationFunction]),
        (core.shader_resource_residency, &[C::SparseResidency]),
        (core.shader_resource_min_lod, &[C::MinLod]),
    ]
}

#[rustfmt::skip]
fn property_capabilities(instance: &ash::Instance, physical: vk::PhysicalDevice) -> [(vk::Bool32, &'static [C]); 11] {
    use vk::SubgroupFeatureFlags as S;
    let mut v11 = vk::PhysicalDeviceVulkan11Properties::default();
    let mut v12 = vk::PhysicalDeviceVulkan12Properties::default();
    let mut chain = vk::PhysicalDeviceProperties2::default().push_next(&mut v11).push_next(&mut v12);
    unsafe { instance.get_physical_device_properties2(physical, &mut chain) };
    let subgroup = |flag| v11.subgroup_supported_operations.contains(flag).into();
    [
        (subgroup(S::VOTE), &[C::GroupNonUniformVote]),
        (subgroup(S::ARITHMETIC), &[C::GroupNonUniformArithmetic]),
        (subgroup(S::BALLOT), &[C::GroupNonUniformBallot]),
        (subgroup(S::SHUFFLE), &[C::GroupNonUniformShuffle]),
        (subgroup(S::SHUFFLE_RELATIVE), &[C::GroupNonUniformShuffleRelative]),
        (subgroup(S::CLUSTERED), &[C::GroupNonUniformClustered]),
        (subgroup(S::QUAD), &[C::GroupNonUniformQuad]),
        (v12.shader_denorm_preserve_float32, &[C::DenormPreserve]),
        (v12.shader_denorm_flush_to_zero_float32, &[C::DenormFlushToZero]),
        (v12.shader_rounding_mode_rte_float32, &[C::RoundingModeRTE]),
        (v12.shader_signed_zero_inf_nan_preserve_float32, &[C::SignedZeroInfNanPreserve]),
    ]
}

/// Creates a device with every feature that it has of those above, robust access among them.
pub fn create_device(
    instance: &ash::Instance,
    physical: vk::PhysicalDevice,
    family: u32,
) -> Result<(ash::Device, Features)> {
    let offered = unsafe { instance.enumerate_device_extension_properties(physical) }?;
    let has = |name: &CStr| offered.iter().any(|extension| extension.extension_name_as_c_str() == Ok(name));
    let plain = VENDOR_EXTENSIONS.iter().map(|row| row.0).chain(CAPABILITY_EXTENSIONS.iter().map(|row| row.0));
    let mut enabled: Vec<&CStr> = plain.filter(|name| has(name)).collect();

    let mut structures = Structures::default();
    let mut chain = structures.chain(has, &mut enabled);
    unsafe { instance.get_physical_device_features2(physical, &mut chain) };
    let core = chain.features;
    let names: Vec<_> = enabled.iter().map(|name| name.as_ptr()).collect();
    let queues = [vk::DeviceQueueCreateInfo::default().queue_family_index(family).queue_priorities(&[1.0])];
    let info = vk::DeviceCreateInfo::default().queue_create_infos(&queues).enabled_extension_names(&names);
    let device = unsafe { instance.create_device(physical, &info.push_next(&mut chain), None) }?;

    let rows = structures.capabilities().into_iter().chain(core_capabilities(&core));
    let rows = rows.chain(property_capabilities(instance, physical)).filter(|row| row.0 == vk::TRUE);
    let mut capabilities: Vec<C> = rows.flat_map(|row| row.1).chain(ALWAYS).copied().collect();
    capabilities.extend(CAPABILITY_EXTENSIONS.iter().filter(|row| has(row.0)).map(|row| row.1));
    let missing_extensions = VENDOR_EXTENSIONS.iter().filter(|row| !has(row.0)).map(|row| row.1).collect();
    Ok((device, Features { capabilities, missing_extensions }))
}
