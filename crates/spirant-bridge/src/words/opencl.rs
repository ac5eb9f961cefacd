//! The options of OpenCL C that are about the language or the device, by the names that clspv has for them.

use spirant::opencl::{NarrowStorage, Options, PodPlacement, Standard};
use spirant::spirv::Version;

use super::Result;

/// Options that steer LLVM, or permit what is never needed here. Others that start with `hack-` are such too.
const WITHOUT_EFFECT: &str = "O O0 O1 O2 O3 Os Oz g inline-entry-points no-inline-single no-dra no-smsv vec3-to-vec4 \
    no-vec3-to-vec4 rewrite-packed-structs decorate-nonuniform scalar-block-layout relaxed-ubo-layout untyped-pointers \
    keep-unused-arguments cl-finite-math-only cl-no-signed-zeros cl-no-signed-zeroes cl-no-subgroup-ifp cl-opt-disable \
    cl-strict-aliasing cl-mad-enable enable-link-options";

const PROGRAM_VARIABLES: &str = "__opencl_c_program_scope_global_variables";

const ARM_DOT_PRODUCTS: [&str; 4] = [
    "cl_arm_integer_dot_product_int8",
    "cl_arm_integer_dot_product_accumulate_int8",
    "cl_arm_integer_dot_product_accumulate_int16",
    "cl_arm_integer_dot_product_accumulate_saturate_int8",
];

/// What is said to whoever asks for that language.
pub const NO_CPP: &str = "C++ for OpenCL is not supported";

/// Whether a name is such as `CLC++2021`.
pub fn is_cpp_standard(name: &str) -> bool {
    name.to_ascii_uppercase().starts_with("CLC++")
}

/// Such as `CL1.2`.
pub fn standard(name: &str) -> Result<Standard> {
    if is_cpp_standard(name) {
        return Err(NO_CPP.into());
    }
    Standard::parse(name).ok_or_else(|| format!("`{name}` is not one of CL1.0, CL1.1, CL1.2, CL2.0 and CL3.0"))
}

/// Takes `NAME` or `NAME=VALUE`, with or without dashes.
pub fn apply(options: &mut Options, option: &str) -> Result<()> {
    let (name, given) = split_value(option.trim_start_matches('-'));
    let unknown = || format!("`{option}` is not an option of OpenCL C, or has a bad value");
    set(options, name, given, &mut std::iter::empty()).ok_or_else(unknown)
}

/// `NAME` or `NAME=VALUE`, in its parts.
pub fn split_value(option: &str) -> (&str, Option<&str>) {
    option.split_once('=').map_or((option, None), |(name, value)| (name, Some(value)))
}

/// Sets one option, whose value is `given` or else the next of the `rest`. `None` if either is bad.
pub fn set(
    options: &mut Options,
    name: &str,
    given: Option<&str>,
    rest: &mut impl Iterator<Item = String>,
) -> Option<()> {
    if let Some(switch) = switch(options, name) {
        *switch = choice(given.unwrap_or("1"), &["0", "false"], &["1", "true"])?;
        if *switch && name == "cl-fast-relaxed-math" {
            options.defines.push(definition("__FAST_RELAXED_MATH__"));
        }
        return Some(());
    }
    let mut value = || given.map(str::to_owned).or_else(|| rest.next());
    match name {
        "cl-std" => options.standard = Standard::parse(&value()?)?,
        "enable-feature-macros" => {
            options.defines.extend(list(&value()?).map(definition));
            options.has_program_variables = options.defines.iter().any(|(name, _)| name == PROGRAM_VARIABLES);
        }
        "cl-arm-integer-dot-product" => options.defines.extend(ARM_DOT_PRODUCTS.map(definition)),
        "use-native-builtins" => options.native_functions.extend(list(&value()?).map(String::from)),
        "rounding-mode-rte" => options.nearest_rounding = widths(&value()?)?,
        "denorm-preserve" => options.denormals_preserved = widths(&value()?)?,
        "denorm-flush-to-zero" => options.denormals_flushed = widths(&value()?)?,
        "spv-version" => options.spirv = Some(Version::parse(&value()?)?),
        "arch" => options.has_wide_addresses = choice(&value()?, &["spir", "spirv32"], &["spir64", "spirv64"])?,
        "max-pushconstant-size" => options.max_push_constant_size = value()?.parse().ok()?,
        "max-ubo-size" => options.max_uniform_buffer_size = value()?.parse().ok()?,
        "printf-buffer-size" => options.printf_buffer_size = value()?.parse().ok()?,
        "no-8bit-storage" => forbid(&mut options.storage_8bit, &value()?)?,
        "no-16bit-storage" => forbid(&mut options.storage_16bit, &value()?)?,
        "pod-ubo" => options.pod_placement = Some(PodPlacement::UniformBuffer),
        "pod-pushconstant" => options.pod_placement = Some(PodPlacement::PushConstants),
        "cl-arm-non-uniform-work-group-size" => options.non_uniform_ranges = Some(true),
        "uniform-workgroup-size" | "cl-uniform-work-group-size" => options.non_uniform_ranges = Some(false),
        _ if name.starts_with("hack-") || WITHOUT_EFFECT.split(' ').any(|known| known == name) => {}
        _ => return None,
    }
    Some(())
}

fn switch<'a>(options: &'a mut Options, name: &str) -> Option<&'a mut bool> {
    Some(match name {
        "w" => &mut options.hides_warnings,
        "Werror" => &mut options.warnings_are_errors,
        "long-vector" => &mut options.has_long_vectors,
        "int8" => &mut options.has_int8,
        "fp16" => &mut options.has_half,
        "fp64" => &mut options.has_double,
        "images" => &mut options.has_images,
        "hack-image1d-buffer-bgra" => &mut options.swaps_bgra_buffers,
        "hack-mul-extended" => &mut options.avoids_extended_products,
        "hack-undef" => &mut options.zeroes_undefined_values,
        "module-constants-in-storage-buffer" => &mut options.constants_in_storage_buffer,
        "cl-denorms-are-zero" => &mut options.prefers_flushing,
        "cl-fp32-correctly-rounded-divide-sqrt" => &mut options.rounds_division,
        "work-dim" => &mut options.has_work_dim,
        "enable-printf" => &mut options.has_printf,
        "global-offset" => &mut options.has_global_offset,
        "global-offset-push-constant" => &mut options.pushes_global_offset,
        "cluster-pod-kernel-args" => &mut options.clusters_pods,
        "constant-args-ubo" => &mut options.constants_in_uniform_buffers,
        "std430-ubo-layout" => &mut options.has_std430_uniforms,
        "distinct-kernel-descriptor-sets" => &mut options.has_distinct_descriptor_sets,
        "physical-storage-buffers" => &mut options.has_physical_buffers,
        "cl-kernel-arg-info" => &mut options.has_argument_info,
        "cl-single-precision-constant" => &mut options.has_single_precision_constants,
        "cl-native-math" => &mut options.has_native_math,
        "cl-unsafe-math-optimizations" | "cl-fast-relaxed-math" => &mut options.has_relaxed_arithmetic,
        _ => return None,
    })
}

fn forbid(storage: &mut NarrowStorage, places: &str) -> Option<()> {
    for place in places.split(',') {
        match place {
            "ssbo" => storage.storage_buffers = false,
            "ubo" => storage.uniform_buffers = false,
            "pushconstant" => {}
            _ => return None,
        }
    }
    Some(())
}

/// Whether a word is among those that mean yes, if it is in either list.
pub fn choice(word: &str, no: &[&str], yes: &[&str]) -> Option<bool> {
    (no.contains(&word) || yes.contains(&word)).then(|| yes.contains(&word))
}

/// The name and the replacement in `NAME` or `NAME=TEXT`.
pub fn definition(text: &str) -> (String, String) {
    let (name, replacement) = text.split_once('=').unwrap_or((text, "1"));
    (name.into(), replacement.into())
}

fn list(text: &str) -> impl Iterator<Item = &str> {
    text.split(',').filter(|name| !name.is_empty())
}

fn widths(text: &str) -> Option<Vec<u32>> {
    list(text).map(|width| width.parse().ok().filter(|width| [16, 32, 64].contains(width))).collect()
}
