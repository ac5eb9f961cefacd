//! Which operations on specialization constants give specialization constants (GLSL 4.60, 5.12).

use spirant_tree::*;

use crate::Ext;
use crate::check::Checker;

impl Checker {
    /// Whether the operands are all constant, and some only once the module is specialized.
    #[inline(always)]
    pub fn are_specialized(&self, operands: &[NodeId]) -> bool {
        let mut qualifiers = operands.iter().map(|&operand| self.tree[operand].qualifier);
        qualifiers.clone().all(Qualifier::is_constant) && qualifiers.any(Qualifier::is_specialization)
    }

    /// Marks an operator's result with what it takes from its operands: specialization and non-uniformity.
    #[inline(always)]
    pub(super) fn inherit_from_operands(&mut self, node: NodeId, operands: &[NodeId]) {
        let flags = operands.iter().fold(Flags::empty(), |flags, &operand| flags | self.tree[operand].qualifier.flags);
        self.tree[node].qualifier.flags |= flags & Flags::NON_UNIFORM;
        if flags.contains(Flags::SPECIALIZATION)
            && self.are_specialized(operands)
            && operands.iter().all(|&operand| self.is_specializable(self.tree[operand].ty))
        {
            self.tree[node].qualifier.make_specialization();
        }
    }

    /// SPIR-V specializes no floating-point arithmetic, and compares no aggregates.
    fn is_specializable(&self, ty: Type) -> bool {
        !ty.is_array() && self.tree.component(ty).is_some_and(|scalar| !scalar.is_float())
    }

    /// Whether a constructor of type `ty` keeps specialization constants as such.
    pub(super) fn constructor_specializes(&self, ty: Type, arguments: &[NodeId]) -> bool {
        let mut components = arguments.iter().filter_map(|&argument| self.tree.component(self.tree[argument].ty));
        match ty {
            Type::Scalar(scalar) | Type::Vector(scalar, _) if !scalar.is_float() => !components.any(Scalar::is_float),
            Type::Vector(Scalar::F32, _) => !components.any(Scalar::is_integer),
            _ if self.tree.is_cooperative_matrix(ty) => self.context.enabled(Ext::EXT_spec_constant_composites),
            _ => matches!(ty, Type::Generic(_)),
        }
    }
}
