//! The decorations of results: precision, uniformity and contraction.

use spirant_spirv::build::Id;
use spirant_spirv::{Capability, Decoration, Version};
use spirant_tree::{Features, Flags, Precision, Qualifier};

use crate::lowerer::Lowerer;

impl Lowerer<'_> {
    /// Decorates a result with its precision.
    #[inline(always)]
    pub fn relax(&mut self, id: Id, precision: Precision) -> Id {
        if is_relaxed(precision) {
            self.module.decorate(id, Decoration::RelaxedPrecision, &[]);
        }
        id
    }

    /// Decorates a result as non-uniform if `flags` say that it is.
    #[inline(always)]
    pub fn mark_non_uniform(&mut self, id: Id, flags: Flags) -> Id {
        if flags.contains(Flags::NON_UNIFORM) {
            self.decorate_non_uniform(id);
        }
        id
    }

    #[cold]
    fn decorate_non_uniform(&mut self, id: Id) {
        self.require_descriptor_indexing(Capability::ShaderNonUniform);
        // With descriptor heaps, every access counts as non-uniform.
        if self.has_feature(Features::DESCRIPTOR_HEAP) {
            self.require(Capability::DescriptorHeapEXT, "SPV_EXT_descriptor_heap");
        } else {
            self.module.decorate(id, Decoration::NonUniform, &[]);
        }
    }

    pub fn require_descriptor_indexing(&mut self, capability: Capability) {
        self.require_before(Version::V1_5, capability, "SPV_EXT_descriptor_indexing");
    }

    /// Decorates a result with its precision and uniformity.
    #[inline(always)]
    pub fn mark(&mut self, id: Id, qualifier: Qualifier) -> Id {
        self.relax(id, qualifier.precision);
        self.mark_non_uniform(id, qualifier.flags)
    }

    /// As [`mark`](Self::mark), for an operation that may be `precise`.
    #[inline(always)]
    pub fn mark_operation(&mut self, id: Id, qualifier: Qualifier) -> Id {
        if qualifier.has(Flags::PRECISE) {
            self.module.decorate(id, Decoration::NoContraction, &[]);
        }
        self.mark(id, qualifier)
    }
}

#[inline]
pub(crate) fn is_relaxed(precision: Precision) -> bool {
    matches!(precision, Precision::Low | Precision::Medium)
}
