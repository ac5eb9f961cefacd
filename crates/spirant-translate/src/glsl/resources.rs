//! How each resource is declared.

use spirant_ir::{Id, ImageUsage, Module, Table, Type};
use spirant_spirv::{Decoration, Dim, StorageClass};

use super::layout::Packing;
use super::stage_variables::is_block;
use super::tables::features::{SCALAR_LAYOUT, UNIFORM_BLOCKS};
use super::{Conventions, Options, Target, UniformBlocks, places};
use crate::legalize::Joined;
use crate::{Descriptor, Origin, Place, ResourceKind, Result};

pub struct Declared {
    pub variable: Id,
    pub origin: Origin,
    pub kind: ResourceKind,
    pub place: Option<Place>,
    /// What it should be called, if the module does not say.
    pub name: Option<String>,
}

/// What kind of block a variable is declared as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockKind {
    Uniform,
    Storage,
    PushConstants,
    ShaderRecord,
    Shared,
}

impl BlockKind {
    /// None for what is not declared as a block that has a layout.
    pub fn of(module: &Module, variable: Id, target: Target, options: &Options) -> Option<Self> {
        let ty = Some(module.innermost_held(variable)).filter(|&ty| is_block(module, ty))?;
        let has_blocks =
            target.has(&UNIFORM_BLOCKS) && (target.is_vulkan || options.uniform_blocks != UniformBlocks::Structs);
        match module.storage_class(variable)? {
            StorageClass::Uniform if module.has_decoration(ty, Decoration::BufferBlock) => Some(Self::Storage),
            StorageClass::Uniform if has_blocks => Some(Self::Uniform),
            StorageClass::PushConstant if options.push_constants_as_block && has_blocks => Some(Self::Uniform),
            StorageClass::PushConstant if target.is_vulkan => Some(Self::PushConstants),
            StorageClass::StorageBuffer => Some(Self::Storage),
            StorageClass::ShaderRecordBufferKHR => Some(Self::ShaderRecord),
            StorageClass::Workgroup => Some(Self::Shared),
            _ => None,
        }
    }

    /// The best comes first.
    pub fn packings(self, target: Target) -> &'static [Packing] {
        match (self, target.has(&SCALAR_LAYOUT)) {
            (Self::Uniform, false) => &[Packing::Std140],
            (Self::Uniform, true) => &[Packing::Std140, Packing::Std430, Packing::Scalar],
            (_, false) => &[Packing::Std430, Packing::Std140],
            (_, true) => &[Packing::Std430, Packing::Std140, Packing::Scalar],
        }
    }
}

pub fn origin(module: &Module, variable: Id) -> Origin {
    match Descriptor::of(module, variable) {
        _ if module.storage_class(variable) == Some(StorageClass::PushConstant) => Origin::PushConstants,
        Some(descriptor) => Origin::Descriptor(descriptor),
        None => Origin::Named,
    }
}

/// Whether the options have something else stand for a variable.
pub fn is_remapped(module: &Module, variable: Id, options: &Options) -> bool {
    let stored = options.local_storage_inputs.iter().chain(&options.local_storage_outputs).map(|row| &row.1);
    options.remapped_variables.iter().map(|row| &row.0).chain(stored).any(|name| *name == module.stated_name(variable))
}

/// All that the host binds or sets, in the order of the module, with their places.
pub fn list(
    module: &Module,
    joined: &[Joined],
    target: Target,
    shared: &crate::Options,
    options: &Options,
) -> Result<Vec<Declared>> {
    let mut pairs = Table::<Option<&Joined>>::new(module);
    joined.iter().for_each(|pair| pairs[pair.variable] = Some(pair));
    let variables = module.variables().into_iter().filter(|&id| !is_remapped(module, id, options));
    let declare = |variable: Id| {
        let kind = kind(module, variable, target, options)?;
        let origin = pairs[variable].map_or_else(|| origin(module, variable), joined_origin);
        let name = pairs[variable].map(|pair| joined_name(pair, options));
        Some(Declared { variable, origin, kind, place: None, name })
    };
    let mut resources: Vec<Declared> = variables.filter_map(declare).collect();
    places::assign(module, &mut resources, target, shared, options)?;
    Ok(resources)
}

fn kind(module: &Module, variable: Id, target: Target, options: &Options) -> Option<ResourceKind> {
    use {ResourceKind as Kind, StorageClass as Class};
    Some(match (BlockKind::of(module, variable, target, options), module.storage_class(variable)?) {
        (Some(BlockKind::Uniform), _) => Kind::UniformBuffer,
        (Some(BlockKind::Storage), _) => Kind::StorageBuffer,
        (Some(BlockKind::PushConstants), _) => Kind::PushConstants,
        (_, Class::AtomicCounter) => Kind::AtomicCounter,
        (_, Class::Uniform | Class::PushConstant) => Kind::Uniform,
        (_, Class::UniformConstant) => match module.ty(module.innermost_held(variable)) {
            Type::Image(image) if image.dim == Dim::SubpassData && target.is_vulkan => Kind::InputAttachment,
            Type::Image(image) if image.dim == Dim::SubpassData => Kind::SampledTexture,
            Type::Image(image) if image.usage == ImageUsage::Storage => Kind::StorageTexture,
            Type::Image(_) if target.is_vulkan => Kind::Texture,
            Type::Image(_) | Type::SampledImage { .. } => Kind::SampledTexture,
            Type::Sampler => Kind::Sampler,
            Type::AccelerationStructure => Kind::AccelerationStructure,
            _ => Kind::Uniform,
        },
        _ => return None,
    })
}

pub fn joined_origin(pair: &Joined) -> Origin {
    Origin::Joined { image: pair.image.descriptor, sampler: pair.sampler.as_ref().map(|sampler| sampler.descriptor) }
}

fn joined_name(pair: &Joined, options: &Options) -> String {
    if let Some((_, chosen)) = options.joined_names.iter().rfind(|(origin, _)| *origin == joined_origin(pair)) {
        return chosen.clone();
    }
    if options.conventions == Conventions::SpirvCross {
        let sampler = pair.sampler.as_ref().map_or("SPIRV_Cross_DummySampler", |sampler| &sampler.name);
        return ["SPIRV_Cross_Combined", &pair.image.name, sampler].concat();
    }
    let halves = [&pair.image].into_iter().chain(&pair.sampler);
    let names = halves.map(|half| if half.name.is_empty() { name_after(half.descriptor) } else { half.name.clone() });
    names.collect::<Vec<_>>().join("_")
}

/// A name for what has none, on which all stages agree.
pub fn name_after(Descriptor { set, binding }: Descriptor) -> String {
    format!("set{set}_binding{binding}")
}
