//! Finds the entry points, resources and constants through which a module meets its host.

use super::index::{Index, Users, constant_bits};
use super::types::{Types, members};
use super::{Access, Binding, DescriptorKind, Element, EntryPoint, Extent, PushConstants, SpecConstant, Variable};
use crate::decode::Type;
use crate::read::{Instruction, NumberType, string_len};
use crate::text::write_number;
use crate::{Decoration, Dim, ExecutionMode, ExecutionModel, Op, StorageClass};

/// A global variable.
pub struct Global {
    pub id: u32,
    pub class: StorageClass,
    /// The type of what it holds.
    pub ty: u32,
}

impl Global {
    #[inline]
    fn new(index: &Index<'_>, variable: Instruction<'_>) -> Option<Self> {
        let ty = match variable.op() {
            Op::Variable if let Type::Pointer { pointee, .. } = index.ty(variable.word(1)) => pointee?,
            Op::UntypedVariableKHR => variable.word(4),
            _ => return None,
        };
        Some(Self { id: variable.word(2), class: StorageClass(variable.word(3)), ty })
    }

    fn all(index: &Index<'_>) -> impl Iterator<Item = Self> {
        index.globals.iter().filter_map(|&global| Self::new(index, global))
    }

    /// Those that an `OpEntryPoint` lists.
    pub fn listed_by(index: &Index<'_>, entry: Instruction<'_>) -> impl Iterator<Item = Self> {
        let interface = entry.words_from(3 + string_len(entry.words_from(3)).unwrap_or(0));
        interface.iter().filter_map(|&id| Self::new(index, index.definition(id)?))
    }
}

pub fn entry_point(index: &Index<'_>, types: &mut Types<'_, '_>, entry: Instruction<'_>) -> EntryPoint {
    let mut variables = |class| {
        let globals = Global::listed_by(index, entry);
        let describe = |Global { id, ty, .. }| Variable {
            name: index.name(id),
            ty: types.describe(ty),
            slot: index.slot(id.into()),
        };
        let mut variables: Vec<Variable> = globals.filter(|global| global.class == class).map(describe).collect();
        variables
            .sort_by_key(|Variable { slot, .. }| (slot.location.is_none(), slot.location, slot.component, slot.index));
        variables
    };
    EntryPoint {
        name: entry.string(3).into_owned(),
        stage: ExecutionModel(entry.word(1)),
        workgroup_size: workgroup_size(index, entry),
        inputs: variables(StorageClass::Input),
        outputs: variables(StorageClass::Output),
    }
}

/// A constant that is decorated as the size overrides the execution modes.
fn workgroup_size(index: &Index<'_>, entry: Instruction<'_>) -> Option<[Extent; 3]> {
    use ExecutionModel as M;
    if !matches!(M(entry.word(1)), M::GLCompute | M::Kernel | M::TaskNV | M::MeshNV | M::TaskEXT | M::MeshEXT) {
        return None;
    }
    let by_ids = |instruction: Instruction<'_>| [3, 4, 5].map(|word| index.extent(instruction.word(word)));
    let constant = index.workgroup_size.and_then(|id| index.definition(id));
    let constant =
        constant.filter(|constant| matches!(constant.op(), Op::ConstantComposite | Op::SpecConstantComposite));
    constant.map(by_ids).or_else(|| {
        let mode = *index.local_sizes.get(&entry.word(2))?;
        let literal = |word| Extent { value: Some(mode.word(word).into()), specialized: false, spec_id: None };
        Some(if mode.word(2) == ExecutionMode::LocalSizeId.0 { by_ids(mode) } else { [3, 4, 5].map(literal) })
    })
}

pub fn bindings(index: &Index<'_>, types: &mut Types<'_, '_>, users: &Users) -> Vec<Binding> {
    let mut bindings = Vec::new();
    for Global { id, class, ty } in Global::all(index) {
        let Some(binding) = index.decoration(id, Decoration::Binding) else { continue };
        let (element, ty) = (types.peel(ty).1, types.describe(ty));
        let kind = match class {
            StorageClass::StorageBuffer => DescriptorKind::StorageBuffer,
            StorageClass::Uniform if index.has(element, Decoration::BufferBlock) => DescriptorKind::StorageBuffer,
            StorageClass::Uniform => DescriptorKind::UniformBuffer,
            _ => handle_kind(ty.element),
        };
        bindings.push(Binding {
            set: index.decoration(id, Decoration::DescriptorSet).unwrap_or(0),
            binding,
            name: index.name(id),
            kind,
            count: ty.dimensions.iter().try_fold(1u64, |count, dimension| count.checked_mul(dimension.length.value?)),
            access: access(index, kind, id, element),
            input_attachment_index: index.decoration(id, Decoration::InputAttachmentIndex),
            ty,
            used_by: users.get(&id).cloned().unwrap_or_default(),
        });
    }
    bindings.sort_by_key(|binding| (binding.set, binding.binding));
    bindings
}

fn handle_kind(element: Element) -> DescriptorKind {
    match element {
        Element::Image { dim: Dim::SubpassData, .. } => DescriptorKind::InputAttachment,
        Element::Image { dim: Dim::Buffer, storage: true, .. } => DescriptorKind::StorageTexelBuffer,
        Element::Image { dim: Dim::Buffer, .. } => DescriptorKind::UniformTexelBuffer,
        Element::Image { with_sampler: true, .. } => DescriptorKind::CombinedImageSampler,
        Element::Image { storage: true, .. } => DescriptorKind::StorageImage,
        Element::Image { .. } => DescriptorKind::SampledImage,
        Element::Sampler => DescriptorKind::Sampler,
        Element::AccelerationStructure => DescriptorKind::AccelerationStructure,
        Element::Tensor => DescriptorKind::Tensor,
        _ => DescriptorKind::Other,
    }
}

/// A buffer is closed to reading or writing if its variable says so, or all its members do.
fn access(index: &Index<'_>, kind: DescriptorKind, variable: u32, element: u32) -> Access {
    use DescriptorKind as K;
    let block = index.definition(element).filter(|block| block.op() == Op::TypeStruct && block.word(2) != 0);
    let is = |decoration| {
        index.has(variable, decoration)
            || block.is_some_and(|block| members(block).all(|(member, _)| index.has(member, decoration)))
    };
    let is_storage = matches!(kind, K::StorageBuffer | K::StorageImage | K::StorageTexelBuffer | K::Tensor | K::Other);
    match (!is(Decoration::NonReadable), is_storage && !is(Decoration::NonWritable)) {
        (true, true) => Access::ReadWrite,
        (true, false) => Access::Read,
        (false, true) => Access::Write,
        (false, false) => Access::None,
    }
}

pub fn push_constants(index: &Index<'_>, types: &mut Types<'_, '_>, users: &Users) -> Vec<PushConstants> {
    let describe = |Global { id, ty, .. }| {
        let members = index.definition(ty).into_iter().flat_map(members);
        let offset = members.filter_map(|(member, _)| index.decoration(member, Decoration::Offset)).min().unwrap_or(0);
        PushConstants {
            name: index.name(id),
            offset,
            size: types.struct_size(ty).map(|end| end.saturating_sub(offset.into())),
            ty: types.describe(ty),
            used_by: users.get(&id).cloned().unwrap_or_default(),
        }
    };
    Global::all(index).filter(|global| global.class == StorageClass::PushConstant).map(describe).collect()
}

pub fn shader_records(index: &Index<'_>, types: &mut Types<'_, '_>) -> Vec<super::Type> {
    let records = Global::all(index).filter(|global| global.class == StorageClass::ShaderRecordBufferKHR);
    records.map(|record| types.describe(record.ty)).collect()
}

pub fn spec_constants(index: &Index<'_>, types: &mut Types<'_, '_>) -> Vec<SpecConstant> {
    let describe = |&constant: &Instruction<'_>| {
        let (ty, result) = (constant.word(1), constant.word(2));
        let (default, default_bits) = match constant.op() {
            Op::SpecConstantTrue => ("true".into(), 1),
            Op::SpecConstantFalse => ("false".into(), 0),
            Op::SpecConstant => {
                let mut text = Vec::new();
                write_number(&mut text, NumberType::declared_by(index.definition(ty)?)?, constant.words_from(3));
                (String::from_utf8(text).ok()?, constant_bits(constant))
            }
            _ => return None,
        };
        let id = index.decoration(result, Decoration::SpecId)?;
        Some(SpecConstant { id, name: index.name(result), ty: types.describe(ty), default, default_bits })
    };
    let mut constants: Vec<SpecConstant> = index.globals.iter().filter_map(describe).collect();
    constants.sort_by_key(|constant| constant.id);
    constants
}
