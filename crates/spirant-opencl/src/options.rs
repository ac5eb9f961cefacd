//! What the caller decides.

#![deny(missing_docs, reason = "users see these items")]

use spirant_lint::Lints;
use spirant_numeric::Scalar;
use spirant_spirv::Version;

/// A version of OpenCL C, as `__OPENCL_C_VERSION__` gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Standard {
    /// OpenCL C 1.0.
    V1_0 = 100,
    /// OpenCL C 1.1.
    V1_1 = 110,
    /// OpenCL C 1.2.
    V1_2 = 120,
    /// OpenCL C 2.0.
    V2_0 = 200,
    /// OpenCL C 3.0.
    V3_0 = 300,
}

impl Standard {
    const NAMES: [(&str, Self); 5] = {
        use Standard::*;
        [("CL1.0", V1_0), ("CL1.1", V1_1), ("CL1.2", V1_2), ("CL2.0", V2_0), ("CL3.0", V3_0)]
    };

    /// The version with a name such as `CL1.2`.
    pub fn parse(name: &str) -> Option<Self> {
        Self::NAMES.into_iter().find(|row| row.0 == name).map(|row| row.1)
    }

    pub(crate) fn name(self) -> &'static str {
        Self::NAMES.into_iter().find(|row| row.1 == self).map_or("", |row| row.0)
    }
}

/// Where a kernel's by-value arguments go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PodPlacement {
    /// Among the push constants.
    PushConstants,
    /// In a uniform buffer.
    UniformBuffer,
    /// In a storage buffer.
    StorageBuffer,
}

/// Where the device can keep numbers of 8 or of 16 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NarrowStorage {
    /// Whether it can in storage buffers.
    pub storage_buffers: bool,
    /// Whether it can in uniform buffers.
    pub uniform_buffers: bool,
}

/// How to compile OpenCL C. The defaults are clspv's, except that long vectors are allowed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The version of the language.
    pub standard: Standard,
    /// The version of SPIR-V to write. Without one it is that of the target, or 1.0 where there is no target.
    pub spirv: Option<Version>,
    /// Macros, each with its replacement.
    pub defines: Vec<(String, String)>,
    /// Whether warnings are left out.
    pub hides_warnings: bool,
    /// Whether a warning fails the compilation.
    pub warnings_are_errors: bool,
    /// The likely bugs to look for. The two options above do not apply to them.
    pub lints: Lints,
    /// Whether `size_t` and pointers have 64 bits.
    pub has_wide_addresses: bool,
    /// Whether buffers are passed as device addresses among the by-value arguments. It implies wide addresses.
    pub has_physical_buffers: bool,
    /// Whether the device has 8-bit integers. Without them bytes are kept in words.
    pub has_int8: bool,
    /// Whether `half` values may be used. `vload_half` and its kin always may.
    pub has_half: bool,
    /// Whether `double` may be used.
    pub has_double: bool,
    /// Whether types of 8 and 16 components may be named.
    pub has_long_vectors: bool,
    /// The widths of the floating-point types that the device is told to round to nearest.
    pub nearest_rounding: Vec<u32>,
    /// The widths whose denormals the device can be told to keep. It is told so.
    pub denormals_preserved: Vec<u32>,
    /// The widths whose denormals it can be told to flush to zero. It is told so where they are not kept.
    pub denormals_flushed: Vec<u32>,
    /// Whether to flush the denormals of a `float` where the device could also keep them.
    pub prefers_flushing: bool,
    /// Whether the quotients and square roots of `float`s are correctly rounded, and so not the device's own.
    pub rounds_division: bool,
    /// Whether the device has images.
    pub has_images: bool,
    /// Whether the host binds an `image1d_buffer_t` of `CL_BGRA` as if it were of `CL_RGBA`, which a read must undo.
    pub swaps_bgra_buffers: bool,
    /// Whether a value that the program leaves undefined is zero, for drivers that mishandle `OpUndef`.
    pub zeroes_undefined_values: bool,
    /// Whether `mul_hi` is done without `OpUMulExtended` and `OpSMulExtended`, for drivers that mishandle those.
    pub avoids_extended_products: bool,
    /// Whether the host provides the buffer of program-scope variables. Only OpenCL C 3.0 lets it refuse.
    pub has_program_variables: bool,
    /// Whether the host uploads the constants that are indexed at run time, which are otherwise part of the module.
    pub constants_in_storage_buffer: bool,
    /// Whether `printf` may be called.
    pub has_printf: bool,
    /// The bytes in the buffer that the host binds for `printf`.
    pub printf_buffer_size: u32,
    /// Where the device can keep bytes.
    pub storage_8bit: NarrowStorage,
    /// Where the device can keep numbers of 16 bits.
    pub storage_16bit: NarrowStorage,
    /// Whether a floating-point literal without a suffix is a `float`.
    pub has_single_precision_constants: bool,
    /// Whether the driver may contract and reorder floating-point arithmetic.
    pub has_relaxed_arithmetic: bool,
    /// Whether math functions are the device's own, whatever their accuracy.
    pub has_native_math: bool,
    /// The same for single functions.
    pub native_functions: Vec<String>,
    /// `None` takes the first placement that suits each kernel.
    pub pod_placement: Option<PodPlacement>,
    /// Whether a kernel's by-value arguments share one block.
    pub clusters_pods: bool,
    /// The bytes of push constants that the device has.
    pub max_push_constant_size: u32,
    /// Whether a `constant` argument is a uniform buffer.
    pub constants_in_uniform_buffers: bool,
    /// The bytes that such a buffer may have.
    pub max_uniform_buffer_size: u32,
    /// Whether a uniform buffer may hold an array whose stride is not a multiple of 16.
    pub has_std430_uniforms: bool,
    /// Whether each kernel has a descriptor set of its own.
    pub has_distinct_descriptor_sets: bool,
    /// Whether a range may have an offset, which the host gives as specialization constants.
    pub has_global_offset: bool,
    /// The same, as push constants.
    pub pushes_global_offset: bool,
    /// Whether the host gives the number of dimensions. Otherwise it is 3.
    pub has_work_dim: bool,
    /// Whether a range may end in smaller work-groups. `None` leaves it to the standard.
    pub non_uniform_ranges: Option<bool>,
    /// Whether reflection has the type and qualifiers of each argument.
    pub has_argument_info: bool,
}

impl Default for Options {
    fn default() -> Self {
        let everywhere = NarrowStorage { storage_buffers: true, uniform_buffers: true };
        Self {
            standard: Standard::V1_2,
            spirv: None,
            defines: Vec::new(),
            hides_warnings: false,
            warnings_are_errors: false,
            lints: Lints::default(),
            has_wide_addresses: false,
            has_physical_buffers: false,
            has_int8: true,
            has_half: true,
            has_double: true,
            has_long_vectors: true,
            nearest_rounding: Vec::new(),
            denormals_preserved: Vec::new(),
            denormals_flushed: Vec::new(),
            prefers_flushing: false,
            rounds_division: false,
            has_images: true,
            swaps_bgra_buffers: false,
            zeroes_undefined_values: false,
            avoids_extended_products: false,
            has_program_variables: true,
            constants_in_storage_buffer: false,
            has_printf: false,
            printf_buffer_size: 1 << 20,
            storage_8bit: everywhere,
            storage_16bit: everywhere,
            has_single_precision_constants: false,
            has_relaxed_arithmetic: false,
            has_native_math: false,
            native_functions: Vec::new(),
            pod_placement: None,
            clusters_pods: true,
            max_push_constant_size: 128,
            constants_in_uniform_buffers: false,
            max_uniform_buffer_size: 1 << 16,
            has_std430_uniforms: false,
            has_distinct_descriptor_sets: false,
            has_global_offset: false,
            pushes_global_offset: false,
            has_work_dim: true,
            non_uniform_ranges: None,
            has_argument_info: false,
        }
    }
}

impl Options {
    pub(crate) fn spirv_version(&self) -> Version {
        self.spirv.unwrap_or(Version::V1_0)
    }

    pub(crate) fn has_subgroups(&self) -> bool {
        self.spirv_version() >= Version::V1_3
    }

    /// The type of `size_t`, and of the offset in a pointer.
    pub(crate) fn address(&self) -> Scalar {
        if self.has_wide_addresses || self.has_physical_buffers { Scalar::U64 } else { Scalar::U32 }
    }

    pub(crate) fn has_non_uniform_ranges(&self) -> bool {
        self.non_uniform_ranges.unwrap_or(self.standard >= Standard::V2_0)
    }
}
