//! Building the value of a constructor whose arguments have been counted (GLSL 4.60, 5.4).

use spirant_source::{Pos, limits};
use spirant_tree::*;

use crate::Ext;
use crate::check::Checker;
use crate::check::problems::*;

const UVEC2: Type = Type::Vector(Scalar::U32, 2);
const UINT64: Type = Type::Scalar(Scalar::U64);

impl Checker {
    /// Converts the arguments and makes a value of them; none if one does not convert.
    pub fn assemble(&mut self, at: Pos, ty: Type, qualifier: Qualifier, arguments: &mut [NodeId]) -> Option<NodeId> {
        match (ty, &*arguments) {
            (Type::Array(_) | Type::Struct(_), _) => self.convert_constituents(at, ty, qualifier, arguments)?,
            (Type::Texture(_), &[texture, sampler]) => self.mark_depth_texture(texture, sampler),
            (_, &[only]) => return self.construct_from_one(ty, qualifier, only),
            _ => {
                for argument in &mut *arguments {
                    *argument = self.with_components_of(ty, *argument)?;
                }
            }
        }
        if self.tree.scalar_count(ty).saturating_add(self.tree.value_count() as u64) > limits::CONSTANT_SCALARS {
            self.report(at, TooManyConstants { most: limits::CONSTANT_SCALARS });
            self.context.sink.stopped = true;
            return None;
        }
        let node = self.add_construct(at, ty, qualifier, arguments);
        if arguments.len() > 1 && !self.tree[node].is_folded() {
            if self.are_specialized(arguments) && self.context.enabled(Ext::EXT_spec_constant_composites) {
                self.tree[node].qualifier.make_specialization();
            }
            if !matches!(ty, Type::Generic(_)) {
                self.share_precision(node, arguments);
            }
        }
        Some(node)
    }

    fn add_construct(&mut self, at: Pos, ty: Type, qualifier: Qualifier, arguments: &[NodeId]) -> NodeId {
        if let Some(values) = self.tree.fold_constructor(ty, arguments) {
            // In a large table, most nodes are such arguments, and of no more use.
            arguments.iter().rev().for_each(|&argument| self.tree.nodes.release(argument));
            return self.tree.add_constant(values, ty, at);
        }
        let list = self.tree.add_list(arguments);
        let qualifier = if qualifier.is_fixed_constant() { Qualifier::TEMPORARY } else { qualifier };
        self.tree.add(NodeKind::Construct(list), ty, qualifier, at)
    }

    /// A texture that is paired with a shadow sampler holds depths.
    fn mark_depth_texture(&mut self, texture: NodeId, sampler: NodeId) {
        let is_shadow = self.tree.texture_of(self.tree[sampler].ty).is_some_and(Texture::is_shadow);
        if let Type::Texture(texture) = &mut self.tree[texture].ty {
            texture.flags.set(TextureFlags::SHADOW, is_shadow || texture.is_shadow());
        }
    }

    /// Elements and members convert only implicitly.
    #[inline(never)]
    fn convert_constituents(&mut self, at: Pos, ty: Type, of_whole: Qualifier, arguments: &mut [NodeId]) -> Option<()> {
        let at = if let [only] = arguments { self.tree[*only].at } else { at };
        for (index, argument) in arguments.iter_mut().enumerate() {
            let (wanted, qualifier) = match ty {
                Type::Struct(id) => self.tree[id].members.get(index).map(|member| (member.ty, member.qualifier))?,
                _ => (self.tree.element(ty)?, of_whole),
            };
            let converted =
                self.is_operand_type(self.tree[*argument].ty).then(|| self.coerce(*argument, wanted)).flatten();
            let Some(converted) = converted else {
                self.report_argument(
                    at,
                    *argument,
                    WrongConstituent {
                        position: index + 1,
                        found: self.spell_node(*argument),
                        wanted: Spelt::Qualified(wanted, qualifier),
                    },
                );
                return None;
            };
            *argument = converted;
        }
        Some(())
    }

    #[inline(never)]
    fn construct_from_one(&mut self, ty: Type, qualifier: Qualifier, argument: NodeId) -> Option<NodeId> {
        let Node { ty: from, at, .. } = self.tree[argument];
        if self.reinterprets(at, from, ty) {
            let conversion = NodeKind::Unary(UnaryOp::Convert, argument);
            return Some(
                self.fold_address(argument, ty).unwrap_or_else(|| self.tree.add(conversion, ty, qualifier, at)),
            );
        }
        let scalar = self.tree.component(ty)?;
        if let (Type::Generic(_), Type::Generic(_)) = (ty, from)
            && self.tree.scalar_count(ty) == self.tree.scalar_count(from)
        {
            return Some(match self.tree.component(from) == Some(scalar) {
                true if self.tree.is_cooperative_matrix(ty) && self.tree.same_type(ty, from) => argument,
                true => self.add_construct(at, ty, qualifier, &[argument]),
                false if self.tree[argument].is_folded() => self.convert(argument, scalar)?,
                false => self.tree.add(NodeKind::Unary(UnaryOp::Convert, argument), ty, qualifier, at),
            });
        }
        let converted = self.with_components_of(ty, argument)?;
        if self.tree[converted].ty == ty && converted != argument {
            return Some(converted);
        }
        Some(self.add_construct(at, ty, qualifier, &[converted]))
    }

    /// A constant reference is held as its 64-bit address.
    pub(super) fn fold_address(&mut self, node: NodeId, to: Type) -> Option<NodeId> {
        let address = match *self.tree.constant(node)? {
            [low, high] => low.as_u64() | high.as_u64() << 32,
            [whole] => whole.as_u64(),
            _ => return None,
        };
        let values = match to {
            UVEC2 => self.tree.add_values([address, address >> 32].map(|half| Value::uint(half as u32))),
            UINT64 | Type::Reference(_) => self.tree.add_values([Value::integer(Scalar::U64, address)]),
            _ => return None,
        };
        Some(self.tree.add_constant(values, to, self.tree[node].at))
    }

    /// Whether a constructor turns an address or a handle into another type, checking for the extension if so.
    fn reinterprets(&mut self, at: Pos, from: Type, to: Type) -> bool {
        const STRUCTURE: Type = Type::Opaque(Opaque::AccelerationStructure);
        const RAYS: &[Ext] = &[Ext::EXT_ray_tracing, Ext::EXT_ray_query];
        let (extensions, feature): (&[Ext], _) = match (from, to) {
            (Type::Reference(_) | UINT64, Type::Reference(_)) | (Type::Reference(_), UINT64) => return true,
            (Type::Reference(_), UVEC2) => (&[Ext::EXT_buffer_reference_uvec2], "reference conversion to uvec2"),
            (UVEC2, Type::Reference(_)) => (&[Ext::EXT_buffer_reference_uvec2], "uvec2 conversion to reference"),
            (UINT64, STRUCTURE) => (RAYS, "uint64_t conversion to acclerationStructureEXT"),
            (UVEC2, STRUCTURE) => (RAYS, "uvec2 conversion to accelerationStructureEXT"),
            (Type::Texture(_), UVEC2) => (&[Ext::ARB_bindless_texture], "sampler conversion to uvec2"),
            (Type::Vector(..), Type::Texture(_)) => {
                (&[Ext::ARB_bindless_texture], "ivec2/uvec2 convert to texture handle")
            }
            _ => return false,
        };
        self.context.require_extensions(at, extensions, feature);
        true
    }

    /// Gives an argument the component type of the scalar, vector or matrix `ty`.
    #[inline(always)]
    fn with_components_of(&mut self, ty: Type, argument: NodeId) -> Option<NodeId> {
        let is_alike = ty.scalar().is_some() && self.tree[argument].ty.scalar() == ty.scalar();
        let converted = if is_alike { argument } else { self.convert_components(ty, argument)? };
        self.raise_to_operand_precision(converted);
        Some(converted)
    }

    #[inline(never)]
    fn convert_components(&mut self, ty: Type, mut argument: NodeId) -> Option<NodeId> {
        let Node { ty: from, at, .. } = self.tree[argument];
        let to = self.tree.component(ty)?;
        let Some(scalar) = self.tree.component(from).filter(|_| !self.tree.is_cooperative_matrix(from)) else {
            self.report_argument(
                at,
                argument,
                CannotConvert { found: self.spell_node(argument), wanted: Spelt::Basic(ty) },
            );
            return None;
        };
        if scalar == to {
            return Some(argument);
        }
        // No matrix has integer or boolean components, so one loses its shape before it is converted.
        if from.is_matrix() && !to.is_float() {
            let size = self.tree.scalar_count(ty).min(self.tree.scalar_count(from)).min(4);
            argument = self.add_construct(at, Type::vector(scalar, size as u8), Qualifier::TEMPORARY, &[argument]);
        }
        if self.context.is_storage_only(to) && !matches!(ty, Type::Generic(_)) {
            if from.with_scalar(to) == ty && resizes(scalar, to) && !self.tree[argument].qualifier.is_constant() {
                return Some(self.tree.add(NodeKind::Unary(UnaryOp::Resize, argument), ty, Qualifier::TEMPORARY, at));
            }
            argument = self.widen_for_storage(ty, to, argument)?;
        }
        let converted = self.convert(argument, to);
        if converted.is_none() {
            self.report_argument(
                at,
                argument,
                CannotConvert { found: self.spell_node(argument), wanted: Spelt::Basic(ty) },
            );
        }
        converted
    }

    /// The storage extensions make a narrow value only by resizing one of the same shape.
    fn widen_for_storage(&mut self, ty: Type, narrow: Scalar, mut argument: NodeId) -> Option<NodeId> {
        let Node { ty: from, at, .. } = self.tree[argument];
        let scalar = widened(narrow);
        let wide = ty.with_scalar(scalar);
        if from == wide {
            return Some(argument);
        }
        if let Some(own) = from.scalar().filter(|&own| self.context.is_storage_only(own)) {
            argument = self.convert(argument, widened(own))?;
        }
        let converted = self.convert(argument, scalar)?;
        Some(if self.tree[converted].ty == wide {
            converted
        } else {
            self.add_construct(at, wide, Qualifier::TEMPORARY, &[converted])
        })
    }
}

fn widened(narrow: Scalar) -> Scalar {
    if narrow.is_float() { Scalar::F32 } else { Scalar::integer(32, narrow.is_signed()) }
}

/// Whether [`UnaryOp::Resize`] gives the right value. Ordinary conversion already covers a 32-bit one of the same kind.
fn resizes(from: Scalar, to: Scalar) -> bool {
    let truncates = from.is_integer() && to.is_integer() && from.bits() > to.bits();
    let keeps_kind = from != Scalar::Bool && widened(from) == widened(to) && from.bits() != to.bits();
    from != widened(to) && (truncates || keeps_kind)
}
