//! The capabilities and extensions of instructions. The grammar gives them, except where it leaves a choice.

use spirant_spirv::{Capability, Op, Version};
use spirant_tree::Features;

use crate::lowerer::Lowerer;

impl Lowerer<'_> {
    #[inline]
    pub(super) fn require_instruction(&mut self, op: Op) {
        let capability = match (op, op.entry().map_or(&[][..], |entry| entry.capabilities())) {
            (_, []) | (_, [Capability::Shader | Capability::Matrix | Capability::Geometry, ..]) => return,
            (Op::BeginInvocationInterlockEXT | Op::EndInvocationInterlockEXT, _) => return,
            (Op::ReportIntersectionKHR | Op::EmitMeshTasksEXT | Op::SetMeshOutputsEXT, _) => return,
            (_, [Capability::Kernel, .., last]) => *last,
            (_, [first, ..]) => *first,
        };
        self.require_capability(capability);
        if capability == Capability::RayTracingSpheresGeometryNV && op.name().starts_with("RayQuery") {
            self.require_capability(Capability::RayTracingLinearSweptSpheresGeometryNV);
        }
    }

    /// Declares a capability, with its extension unless the module's version has it in its core.
    pub(super) fn require_capability(&mut self, capability: Capability) {
        if self.module.has_capability(capability) {
            return;
        }
        self.module.capability(capability);
        let extension = match capability {
            Capability::GroupNonUniformPartitionedNV => Some("SPV_NV_shader_subgroup_partitioned"),
            Capability::SplitBarrierEXT => Some("SPV_EXT_split_barrier"),
            Capability::VulkanMemoryModel | Capability::VulkanMemoryModelDeviceScope if self.since(Version::V1_5) => {
                None
            }
            Capability::RayTracingKHR if self.has_feature(Features::RAY_TRACING_NV) => None,
            _ => capability.entry().and_then(|entry| entry.extensions().next()),
        };
        if let Some(extension) = extension {
            self.module.extension(extension);
        }
    }
}
