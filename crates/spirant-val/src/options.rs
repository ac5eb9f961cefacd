//! What the caller may choose: the environment, the device features that relax its rules, and limits.

#![deny(missing_docs, reason = "users see these items")]

use spirant_spirv::{Api, Limit, TargetEnv, Version};

/// Which rules a module must follow. By default they are those of SPIR-V alone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Whose rules apply besides those of SPIR-V itself. OpenCL's are not known, and are refused.
    pub environment: Option<TargetEnv>,
    /// `VK_KHR_relaxed_block_layout`, which Vulkan 1.1 and later always have.
    pub relax_block_layout: bool,
    /// `uniformBufferStandardLayout`: uniform buffers may be laid out as storage buffers are.
    pub uniform_buffer_standard_layout: bool,
    /// `scalarBlockLayout`.
    pub scalar_block_layout: bool,
    /// `workgroupMemoryExplicitLayoutScalarBlockLayout`.
    pub workgroup_scalar_block_layout: bool,
    /// Leaves offsets and strides unchecked.
    pub skip_block_layout: bool,
    /// Lets variables hold pointers, and functions return them, under logical addressing.
    pub relax_logical_pointer: bool,
    /// Lets `OpStore` store one structure type to another that has the same layout.
    pub relax_struct_store: bool,
    /// `maintenance4`, which Vulkan 1.3 and later always have: the `LocalSizeId` execution mode.
    pub allow_local_size_id: bool,
    /// `maintenance8`: the `Offset` image operand outside gathers.
    pub allow_offset_texture_operand: bool,
    /// `maintenance9`: bit-field instructions on integers of any width.
    pub allow_any_width_bitwise: bool,
    /// Allows what HLSL front ends write before legalization. Implies `relax_logical_pointer`.
    pub before_hlsl_legalization: bool,
    /// What replaces SPIR-V's universal limits.
    pub limits: Limits,
}

impl Options {
    pub(crate) fn target(&self) -> TargetEnv {
        self.environment.unwrap_or(TargetEnv::new(Api::Universal, Version::LATEST))
    }

    /// The `x` of Vulkan 1.x.
    pub(crate) fn vulkan_minor(&self) -> Option<u8> {
        if let Api::Vulkan(_, minor) = self.target().api { Some(minor) } else { None }
    }

    pub(crate) fn is_for_opengl(&self) -> bool {
        matches!(self.target().api, Api::OpenGl(..))
    }

    pub(crate) fn relaxes_pointers(&self) -> bool {
        self.relax_logical_pointer || self.before_hlsl_legalization
    }
}

/// The most of each thing that a module may have. The defaults are SPIR-V's universal limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Members of one structure.
    pub struct_members: u32,
    /// Levels of structures within structures.
    pub struct_depth: u32,
    /// Variables in one function.
    pub local_variables: u32,
    /// Variables outside functions.
    pub global_variables: u32,
    /// Cases of one `OpSwitch`.
    pub switch_branches: u32,
    /// Parameters of one function.
    pub function_arguments: u32,
    /// Levels of selections and loops.
    pub control_flow_depth: u32,
    /// Indexes of one access chain.
    pub access_chain_indexes: u32,
    /// The bound in the header.
    pub id_bound: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            struct_members: Limit::MEMBERS.most,
            struct_depth: Limit::STRUCT_NESTING.most,
            local_variables: Limit::LOCALS.most,
            global_variables: Limit::GLOBALS.most,
            switch_branches: Limit::CASES.most,
            function_arguments: Limit::PARAMETERS.most,
            control_flow_depth: Limit::NESTING.most,
            access_chain_indexes: Limit::INDEXES.most,
            id_bound: Limit::IDS.most,
        }
    }
}
