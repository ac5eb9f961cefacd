//! The `length` and `length64` methods (GLSL 4.60, 4.1.9.1).

use spirant_source::{Name, Pos};
use spirant_tree::*;

use crate::check::Checker;
use crate::check::problems::*;
use crate::dialect::families::PACK_420;
use crate::{Ext, Profiles};

impl Checker {
    /// The type of `base.field()`, if the field is a method and not a member.
    #[inline]
    pub fn method_type(&self, base: NodeId, field: Name) -> Option<Scalar> {
        match self.context.names.bytes(field) {
            _ if matches!(self.tree[base].ty, Type::Struct(_) | Type::Reference(_)) => None,
            b"length" => Some(Scalar::I32),
            b"length64" => Some(Scalar::I64),
            _ => None,
        }
    }

    /// Whether `base` has the method. If not, says so.
    pub fn check_has_length(&mut self, at: Pos, base: NodeId, method: Name, result: Scalar) -> bool {
        match self.tree[base].ty {
            Type::Array(_) => {
                self.context.need_array_objects(at, ".length");
            }
            Type::Vector(..) | Type::Matrix(..) => {
                let feature = ".length() on vectors and matrices";
                self.context.forbid_es(at, feature);
                self.context.need_desktop(at, 420, PACK_420, feature);
            }
            ty if self.tree.element(ty).is_some() => {}
            _ => {
                self.report(at, NoLength { method, ty: self.spell_node(base) });
                return false;
            }
        }
        if result == Scalar::I64 {
            self.context.need_extension(at, Ext::EXT_shader_64bit_indexing, "length64");
        }
        true
    }

    /// `base.length` without its parentheses.
    #[cold]
    pub fn incomplete_method(&mut self, at: Pos, method: Name) -> NodeId {
        self.report(at, MethodNotCalled { method });
        self.tree.add_scalar(Value::int(1), at)
    }

    /// `base.length(arguments)`.
    pub fn length(&mut self, at: Pos, base: NodeId, method: Name, result: Scalar, arguments: &[NodeId]) -> NodeId {
        let length = match self.tree[base].ty {
            _ if !arguments.is_empty() => {
                self.report(at, MethodWithArguments { method });
                Some(1)
            }
            Type::Array(id) => match self.tree[id].length {
                Size::UNSIZED => self.unsized_length(at, base, method),
                Size { node: Some(node), .. } => return self.specialized_length(at, node, result),
                Size { value, .. } => Some(value),
            },
            Type::Vector(_, size) | Type::Matrix(_, size, _) => Some(size.into()),
            _ => None,
        };
        match length {
            Some(length) => self.tree.add_scalar(Value::integer(result, length.into()), at),
            None => {
                self.tree.add(NodeKind::Unary(UnaryOp::Length, base), Type::Scalar(result), Qualifier::TEMPORARY, at)
            }
        }
    }

    /// A length is signed, whatever the constant that states it is (GLSL 4.60, 4.1.9.1).
    fn specialized_length(&mut self, at: Pos, stated: NodeId, result: Scalar) -> NodeId {
        let ty = Type::Scalar(result);
        if self.tree[stated].ty == ty {
            return stated;
        }
        let mut qualifier = Qualifier::TEMPORARY;
        qualifier.make_specialization();
        self.tree.add(NodeKind::Unary(UnaryOp::Length, stated), ty, qualifier, at)
    }

    /// The constant that `node` is the signed form of. It serves in place of `node` where the sign does not matter.
    pub fn stated_length(&self, node: NodeId) -> Option<NodeId> {
        match self.tree[node].kind {
            NodeKind::Unary(UnaryOp::Length, stated) if self.tree[stated].ty.is_scalar() => Some(stated),
            _ => None,
        }
    }

    /// The length of an unsized array, or none if it has one at run time.
    fn unsized_length(&mut self, at: Pos, base: NodeId, method: Name) -> Option<u32> {
        let Node { ty, qualifier, kind, .. } = self.tree[base];
        if let NodeKind::Variable(variable) = kind
            && self.is_sized_by_layout(ty, qualifier)
        {
            let is_built_in = self.context.names[self.tree[variable].name].starts_with("gl_");
            return self.layout_array_size(qualifier).filter(|_| is_built_in).or_else(|| {
                self.report(at, LengthBeforeLayout { method });
                Some(1)
            });
        }
        if qualifier.built_in == Some(BuiltIn::SampleMask) {
            let feature = "the array size of gl_SampleMask and gl_SampleMaskIn is ceil(gl_MaxSamples/32)";
            self.context.require_profile(at, Profiles::ES, feature);
            return Some(self.sample_mask_length());
        }
        let through_reference = kind.access_base().is_some_and(|block| self.tree[block].ty.is_reference());
        if self.ends_its_block(base) && qualifier.storage == Storage::Buffer && !through_reference {
            return None;
        }
        self.report(at, LengthOfUnsized { method });
        Some(1)
    }
}
