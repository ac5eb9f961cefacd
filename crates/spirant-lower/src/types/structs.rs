//! Structs and blocks, with the names, decorations and offsets of their members.

use spirant_spirv::build::Id;
use spirant_spirv::{Decoration, Op, Version};
use spirant_tree::{
    BuiltIn, Features, Flags, LayoutFlags, MatrixOrder, Member, ModeFlags, Packing, Qualifier, Stage, Storage, Struct,
    StructId, Type, round_up,
};

use super::Setting;
use crate::lowerer::Lowerer;
use crate::mark::is_relaxed;
use crate::operands::Ids;
use crate::problem::Problem;
use crate::variable::Target;

/// What makes two uses of one struct into two types.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct StructKey {
    of: StructId,
    packing: Option<Packing>,
    matrix: Option<MatrixOrder>,
    invariant: bool,
    referent: Option<StructId>,
}

/// What a member takes over from the variable or member that holds it.
const INHERITED: Flags = Flags::MEMORY
    .union(Flags::INTERPOLATION.difference(Flags::SMOOTH))
    .union(Flags::INVARIANT)
    .union(Flags::CENTROID)
    .union(Flags::PATCH)
    .union(Flags::SAMPLE)
    .union(Flags::PER_PRIMITIVE)
    .union(Flags::PER_VIEW)
    .union(Flags::PER_TASK);

const VEC4_BYTES: u32 = 16;

impl<'a> Lowerer<'a> {
    pub(super) fn struct_type(&mut self, of: StructId, setting: Setting) -> Id {
        let invariant = setting.qualifier.has(Flags::INVARIANT);
        let key =
            StructKey { of, packing: setting.packing, matrix: setting.matrix, invariant, referent: setting.referent };
        if let Some(&id) = self.types.structs.get(&key) {
            return id;
        }
        let id = self.nested(|this| this.declare_struct(&this.tree[of], setting));
        let id = id.unwrap_or_else(|| self.module.void_type());
        self.types.structs.insert(key, id);
        id
    }

    fn declare_struct(&mut self, of: &'a Struct, setting: Setting) -> Id {
        let members: Vec<(&Member, Setting)> = of
            .members
            .iter()
            .enumerate()
            .filter(|(_, member)| self.is_present(member))
            .map(|(index, member)| (member, self.member_setting(member, setting, index + 1 == of.members.len())))
            .collect();
        let types: Ids = members.iter().map(|&(member, inner)| self.type_in(member.ty, inner)).collect();
        let id = self.module.declare(Op::TypeStruct, Id::NONE, &types);
        self.note_struct(id, of);
        self.name(id, &self.names[of.name]);
        if of.is_block {
            self.decorate_block(id, setting.qualifier);
        }

        let mut end = 0;
        for (&(member, inner), index) in members.iter().zip(0..) {
            self.member_name(id, index, &self.names[member.name]);
            let block_storage = of.is_block.then_some(setting.qualifier.storage);
            self.decorate_member(Target::Member(id, index), inner.qualifier, block_storage);
            end = self.place_member(id, index, member.ty, inner, end);
        }
        id
    }

    pub fn member_setting(&self, member: &Member, outer: Setting, is_last: bool) -> Setting {
        Setting {
            qualifier: Qualifier {
                flags: member.qualifier.flags | outer.qualifier.flags & INHERITED,
                ..member.qualifier
            },
            matrix: self.tree[member.qualifier.layout].matrix.or(outer.matrix),
            ends_buffer: is_last && outer.qualifier.storage == Storage::Buffer,
            ..outer
        }
    }

    /// Whether a member is part of the type. Those of an extension that the shader does not ask for are not.
    pub fn is_present(&self, member: &Member) -> bool {
        let is_mesh = self.shader.stage == Stage::Mesh;
        let needs = match member.qualifier.built_in {
            Some(BuiltIn::SecondaryPositionNv | BuiltIn::SecondaryViewportMaskNv) => Features::STEREO_VIEW_NV,
            Some(BuiltIn::PrimitiveShadingRate) if is_mesh => Features::SHADING_RATE,
            Some(BuiltIn::ViewportMaskNv) if !is_mesh => Features::VIEWPORT_ARRAY_NV,
            Some(BuiltIn::PositionPerViewNv | BuiltIn::ViewportMaskPerViewNv) if !is_mesh => {
                Features::PER_VIEW_ATTRIBUTES_NV
            }
            _ => Features::empty(),
        };
        !member.hidden && self.options.features.contains(needs)
    }

    /// The number that a member has in the module, where absent members do not count.
    pub fn member_number(&self, of: &Struct, index: u32) -> u32 {
        if of.members[index as usize].qualifier.built_in.is_none() {
            return index;
        }
        of.members[..index as usize].iter().filter(|member| self.is_present(member)).count() as u32
    }

    /// Whether buffers have a storage class of their own, and are not marked as a kind of uniform block.
    pub fn has_buffer_class(&self) -> bool {
        self.since(Version::V1_3) || self.has_mode(ModeFlags::STORAGE_BUFFER_CLASS | ModeFlags::PHYSICAL_ADDRESSES)
    }

    fn decorate_block(&mut self, id: Id, qualifier: Qualifier) {
        let layout = &self.tree[qualifier.layout];
        let is_old_buffer = qualifier.storage == Storage::Buffer && !self.has_buffer_class();
        let decorations = [
            (!is_old_buffer, Decoration::Block),
            (is_old_buffer, Decoration::BufferBlock),
            (layout.packing == Some(Packing::Shared), Decoration::GLSLShared),
            (layout.packing == Some(Packing::Packed), Decoration::GLSLPacked),
            (layout.has(LayoutFlags::HIT_OBJECT_RECORD_NV), Decoration::HitObjectShaderRecordBufferNV),
            (layout.has(LayoutFlags::HIT_OBJECT_RECORD_EXT), Decoration::HitObjectShaderRecordBufferEXT),
        ];
        self.decorate_where(Target::Id(id), decorations);
        self.decorate_number(Target::Id(id), Decoration::BankNV, layout.bank);
    }

    fn decorate_member(&mut self, member: Target, qualifier: Qualifier, block: Option<Storage>) {
        let layout = &self.tree[qualifier.layout];
        self.decorate_where(
            member,
            [
                (is_relaxed(qualifier.precision), Decoration::RelaxedPrecision),
                (qualifier.has(Flags::INVARIANT), Decoration::Invariant),
            ],
        );
        match block {
            Some(Storage::In | Storage::Out) => self.decorate_varying(member, qualifier.flags),
            Some(Storage::Buffer) => self.decorate_memory(member, qualifier.flags),
            _ => {}
        }
        self.decorate_number(member, Decoration::Location, layout.location);
        self.decorate_number(member, Decoration::Component, layout.component);
        self.decorate_number(member, Decoration::MemberOffsetNV, layout.member_offset);
        if let Some(built_in) = qualifier.built_in {
            self.decorate_built_in(member, built_in);
        }
        self.decorate_extras(member, qualifier);
    }

    /// Says how a member that is a matrix, or an array of them, is laid out. Returns its stride.
    pub(super) fn decorate_matrix(&mut self, member: Target, ty: Type, setting: Setting) -> Option<u32> {
        let matrix = Some(self.tree.innermost(ty)).filter(|ty| ty.is_matrix())?;
        if setting.matrix.is_some() {
            let order = if setting.is_row_major() { Decoration::RowMajor } else { Decoration::ColMajor };
            self.decorate(member, order, &[]);
        }
        let stride = self.tree.extent(matrix, setting.packing?, setting.is_row_major()).stride;
        self.decorate(member, Decoration::MatrixStride, &[stride]);
        Some(stride)
    }

    /// Says where a member is, given the end of the one before. Returns its own end.
    fn place_member(&mut self, id: Id, index: u32, ty: Type, setting: Setting, previous_end: u32) -> u32 {
        let (tree, member) = (self.tree, Target::Member(id, index));
        let layout = &tree[setting.qualifier.layout];
        let stride = self.decorate_matrix(member, ty, setting);
        let Some(packing) = setting.packing else {
            let captured_at = layout.xfb_offset.filter(|_| self.has_mode(ModeFlags::TRANSFORM_FEEDBACK));
            self.decorate_number(member, Decoration::Offset, captured_at);
            return previous_end;
        };

        let extent = tree.extent(ty, packing, setting.is_row_major());
        let align = match ty {
            Type::Vector(scalar, _) if self.options.hlsl_offsets && scalar.bytes() <= 4 => scalar.bytes(),
            _ => extent.align,
        };

        let mut offset = round_up(layout.offset.unwrap_or(previous_end), align);
        if packing != Packing::Scalar
            && ty.is_vector()
            && (offset % VEC4_BYTES).saturating_add(extent.size) > VEC4_BYTES
        {
            offset = round_up(offset, VEC4_BYTES);
        }

        if offset == u32::MAX || extent.stride == u32::MAX {
            self.fail(Problem::TooFar);
        }
        self.decorate(member, Decoration::Offset, &[offset]);

        self.types.spacing.insert((id, index), offset | stride.unwrap_or(0));
        offset.saturating_add(extent.size)
    }
}
