//! Conversions between component types: which are implicit, and the nodes that carry them out (GLSL 4.60, 4.1.10 and
//! 5.4.1).

use spirant_tree::Scalar::*;
use spirant_tree::*;

use crate::Ext;
use crate::check::Checker;
use crate::dialect::families::GPU_SHADER5;

/// With any of these, every conversion that loses no range is implicit.
pub const EXPLICIT_TYPES: &[Ext] = &[
    Ext::EXT_shader_explicit_arithmetic_types,
    Ext::EXT_shader_explicit_arithmetic_types_int8,
    Ext::EXT_shader_explicit_arithmetic_types_int16,
    Ext::EXT_shader_explicit_arithmetic_types_int32,
    Ext::EXT_shader_explicit_arithmetic_types_int64,
    Ext::EXT_shader_explicit_arithmetic_types_float16,
    Ext::EXT_shader_explicit_arithmetic_types_float32,
    Ext::EXT_shader_explicit_arithmetic_types_float64,
];

/// The implicit conversions of `GL_EXT_shader_explicit_arithmetic_types`.
fn widens(from: Scalar, to: Scalar) -> bool {
    match (from.is_integer(), to) {
        (true, F16) => from.bits() <= 16,
        (true, F32) => from.bits() <= 32,
        (true, F64) => true,
        (true, _) => to.is_integer() && from < to,
        (false, _) => matches!((from, to), (F16, F32 | F64) | (F32, F64)),
    }
}

/// The implicit conversions from the floating-point encodings that have no arithmetic.
fn widens_storage_float(from: Scalar, to: Scalar) -> bool {
    match from {
        BFloat16 => matches!(to, F32 | F64),
        E2M1 => matches!(to, F16 | F32 | F64 | BFloat16 | E5M2 | E4M3),
        E5M2 | E4M3 | E3M2 | E2M3 | MxInt8 => matches!(to, F16 | F32 | F64 | BFloat16),
        _ => false,
    }
}

impl Checker {
    /// Whether a value with components of type `from` converts implicitly to one with components of type `to`.
    pub fn promotes(&self, from: Scalar, to: Scalar) -> bool {
        let context = &self.context;
        if from == to {
            return true;
        }
        if context.version == 110 || context.is_es() && context.version < 310 {
            return false;
        }
        if from.is_storage_float() {
            return widens_storage_float(from, to);
        }
        if !widens(from, to) {
            return false;
        }
        if context.any_enabled(EXPLICIT_TYPES) && ((from, to) != (I32, U32) || context.version >= 400) {
            return true;
        }
        if context.is_es() {
            return matches!((from, to), (I32, U32) | (I32 | U32, F32))
                && context.enabled(Ext::EXT_shader_implicit_conversions);
        }
        let source_allowed = match from {
            _ if to.bits() >= 32 && context.enabled(Ext::NV_gpu_shader5) => true,
            I8 | U8 => false,
            I16 | U16 => context.enabled(Ext::AMD_gpu_shader_int16),
            F16 => context.enabled(Ext::AMD_gpu_shader_half_float),
            _ => true,
        };
        source_allowed
            && match (from, to) {
                (_, F64) => context.version >= 400 || context.enabled(Ext::ARB_gpu_shader_fp64),
                (I32, U32) => context.version >= 400 || context.any_enabled(GPU_SHADER5),
                (U8 | U16, I32 | I64) | (U32, I64) => false,
                _ => true,
            }
    }

    /// The component type that both operands of an operator convert to.
    fn common_scalar(&self, left: Scalar, right: Scalar) -> Option<Scalar> {
        if self.context.is_es() && !self.context.enabled(Ext::EXT_shader_implicit_conversions) {
            return None;
        }
        // The order of `Scalar` is the order of rank, with an unsigned type above the signed one of its width.
        let (low, high) = (left.min(right), left.max(right));
        self.promotes(low, high).then_some(high)
    }

    /// Gives two operands one component type.
    #[inline]
    pub fn unify(&mut self, left: NodeId, right: NodeId) -> Option<(NodeId, NodeId)> {
        let (left_type, right_type) = (self.tree[left].ty, self.tree[right].ty);
        match (left_type.scalar(), right_type.scalar()) {
            (Some(ours), Some(theirs)) if ours == theirs => Some((left, right)),
            _ => self.unify_unlike(left, right),
        }
    }

    #[inline(never)]
    fn unify_unlike(&mut self, left: NodeId, right: NodeId) -> Option<(NodeId, NodeId)> {
        let types = [self.tree[left].ty, self.tree[right].ty];
        let is_handle = |ty| ty == Type::Function || self.tree.is_opaque(ty) && self.tree.texture_of(ty).is_none();
        if types.iter().any(|&ty| !self.is_operand_type(ty) || is_handle(ty)) {
            return None;
        }
        if self.tree.same_type(types[0], types[1]) || types.iter().any(|&ty| self.tree.is_cooperative_matrix(ty)) {
            return Some((left, right));
        }
        let [left_scalar, right_scalar] = types.map(|ty| self.tree.component(ty).filter(|_| !ty.is_array()));
        if left_scalar? == right_scalar? {
            return Some((left, right));
        }
        let common = self.common_scalar(left_scalar?, right_scalar?)?;
        if types.iter().any(|&ty| self.is_cooperative(ty) && self.tree.component(ty) != Some(common)) {
            return None;
        }
        Some((self.convert(left, common)?, self.convert(right, common)?))
    }

    /// Whether an operator can take values of this type at all.
    pub fn is_operand_type(&self, ty: Type) -> bool {
        match self.tree.innermost(ty) {
            Type::Void | Type::String | Type::Opaque(Opaque::AtomicCounter | Opaque::AccelerationStructure) => false,
            Type::Texture(_) => self.context.enabled(Ext::ARB_bindless_texture),
            _ => true,
        }
    }

    /// Cooperative matrices and vectors never convert implicitly.
    fn is_cooperative(&self, ty: Type) -> bool {
        self.tree.generic_kind(ty).is_some_and(|kind| kind.is_matrix() || kind == GenericKind::CooperativeVector)
    }

    /// Gives `node` the component type of `target`, if an implicit conversion does that. Shapes are not compared.
    #[inline(always)]
    pub fn convert_implicitly(&mut self, node: NodeId, target: Type) -> Option<NodeId> {
        let ty = self.tree[node].ty;
        if self.tree.same_type(ty, target) { Some(node) } else { self.promote(node, ty, target) }
    }

    fn promote(&mut self, node: NodeId, ty: Type, target: Type) -> Option<NodeId> {
        if ty.is_array() || target.is_array() || self.is_cooperative(ty) {
            return None;
        }
        let (from, to) = (self.tree.component(ty)?, self.tree.component(target)?);
        self.promotes(from, to).then(|| self.convert(node, to))?
    }

    /// Converts `node` implicitly to exactly the type `target`.
    #[inline]
    pub fn coerce(&mut self, node: NodeId, target: Type) -> Option<NodeId> {
        let ty = self.tree[node].ty;
        if self.tree.same_type(ty, target) {
            return Some(node);
        }
        self.promote(node, ty, target).filter(|&node| self.tree.same_type(self.tree[node].ty, target))
    }

    /// Gives `node` another component type as a constructor would, folding a constant.
    #[inline]
    pub fn convert(&mut self, node: NodeId, to: Scalar) -> Option<NodeId> {
        let from = self.tree.component(self.tree[node].ty)?;
        if from == to { Some(node) } else { self.add_conversion(node, from, to) }
    }

    fn add_conversion(&mut self, node: NodeId, from: Scalar, to: Scalar) -> Option<NodeId> {
        let Node { ty, qualifier, at, kind } = self.tree[node];
        let ty = self.tree.with_component(ty, to);
        if let Some(stated) = self.stated_length(node) {
            return self.convert(stated, to);
        }
        // The storage extensions have no constants of their types, so those are converted at run time.
        if let NodeKind::Constant { values, origin } = kind
            && !self.context.is_storage_only(to)
        {
            // By the specification `double d = 0.1;` has a float's digits, but shaders rely on its having all.
            let keeps_digits = from.is_float() && to == F64 && origin != Origin::Computed;
            let convert =
                |value: Value| if keeps_digits { Value::float(to, value.as_f64()) } else { value.convert(to) };
            let values = self.tree.map_values(values, convert);
            return Some(self.tree.add_constant(values, ty, at));
        }
        let same_family = from.is_float() == to.is_float() && from != Bool && to != Bool;
        let lacks_arithmetic = !same_family && (self.context.is_storage_only(from) || self.context.is_storage_only(to));
        if lacks_arithmetic || from == Bool && to.is_storage_float() || to == Bool && from.is_storage_float() {
            return None;
        }
        let mut result = Qualifier::TEMPORARY;
        if qualifier.is_specialization() && from.is_float() == to.is_float() {
            result.make_specialization();
        }
        Some(self.tree.add(NodeKind::Unary(UnaryOp::Convert, node), ty, result, at))
    }
}
