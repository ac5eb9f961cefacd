//! What the host binds, and in which registers.

mod live;
mod registers;

pub use registers::assign_registers;
use spirant_ir::view::Variable;
use spirant_ir::{Id, ImageUsage, Module, Table, Type};
use spirant_spirv::{Capability, Decoration, Dim, Op, StorageClass};

use super::facts::{has_qualifier, mentioned};
use super::{Conventions, Options, RegisterKind};
use crate::legalize::{ImageUses, Split};
use crate::{Descriptor, Origin, Place, Refusal, ResourceKind, Result};

/// The count of an array whose length the host chooses.
pub const UNBOUNDED: u32 = u32::MAX;

/// One declaration that the host supplies.
#[derive(Clone)]
pub struct Binding {
    pub declared: Declared,
    pub origin: Origin,
    pub kind: ResourceKind,
    /// None for a uniform outside blocks.
    pub register: Option<RegisterKind>,
    /// How many registers it takes, if it is an array.
    pub count: Option<u32>,
    /// The module gives it a binding.
    pub is_bound: bool,
    pub is_used: bool,
    /// The compilers will keep it.
    pub is_live: bool,
    pub place: Option<Place>,
}

#[derive(Clone)]
pub enum Declared {
    Variable(Id),
    /// A `cbuffer`, with the variable and the offset of each member.
    Block {
        name: String,
        members: Vec<(Id, u32)>,
    },
}

impl Binding {
    /// A constant buffer that the translation adds.
    pub fn added(name: &str, members: Vec<(Id, u32)>, place: Option<Place>) -> Self {
        Self {
            declared: Declared::Block { name: name.into(), members },
            origin: Origin::Named,
            kind: ResourceKind::UniformBuffer,
            register: Some(RegisterKind::ConstantBuffer),
            count: None,
            is_bound: false,
            is_used: true,
            is_live: true,
            place,
        }
    }

    /// Its descriptor, if the module gives it a binding.
    fn descriptor(&self) -> Option<Descriptor> {
        match self.origin {
            Origin::Descriptor(descriptor) | Origin::SamplerOf(descriptor) if self.is_bound => Some(descriptor),
            _ => None,
        }
    }

    /// Its variable, or that of its first member.
    pub fn variable(&self) -> Id {
        match &self.declared {
            Declared::Variable(variable) => *variable,
            Declared::Block { members, .. } => members.first().map_or(Id::NONE, |member| member.0),
        }
    }
}

/// Lists the resources of a module whose samplers have been split.
pub fn gather(module: &mut Module, splits: &[Split], uses: &ImageUses, own: &Options) -> Result<Vec<Binding>> {
    let is_used = mentioned(module);
    if own.conventions == Conventions::SpirvCross {
        name_nameless(module);
    }
    let mut is_split_off = Table::<bool>::new(module);
    for &Split { image, sampler } in splits {
        is_split_off[sampler] = true;
        let lead = if own.conventions == Conventions::SpirvCross { "_" } else { "" };
        let name = module.stated_name(image);
        module.name(sampler, &if name.is_empty() { name } else { format!("{lead}{name}_sampler") });
    }
    let mut bindings = Vec::new();
    for variable in module.variables() {
        let stated = Descriptor::of(module, variable);
        let descriptor = stated.unwrap_or_default();
        let is_bound = stated.is_some();
        let origin =
            if is_split_off[variable] { Origin::SamplerOf(descriptor) } else { Origin::Descriptor(descriptor) };
        let Some((kind, register)) = classify(module, variable, origin, uses, own) else { continue };
        if kind == ResourceKind::ComparisonSampler && uses.of(module, variable).samples {
            return Err(Refusal::new(variable, "sampler that is used both with and without comparing"));
        }
        let origin = match kind {
            ResourceKind::PushConstants => Origin::PushConstants,
            ResourceKind::Uniform => Origin::Named,
            _ => origin,
        };
        let count = register.and_then(|_| register_count(module, module.held_type(variable)?));
        let declared = Declared::Variable(variable);
        let is_used = is_used[variable];
        bindings.push(Binding {
            declared,
            origin,
            kind,
            register,
            count,
            is_bound,
            is_used,
            is_live: is_used,
            place: None,
        });
        if register == Some(RegisterKind::UnorderedAccess) && is_coherent(module, variable) {
            module.decorate(variable, Decoration::Coherent);
        }
    }
    bindings.sort_by_key(Binding::descriptor);
    if own.conventions == Conventions::SpirvCross && may_overlap(&bindings) {
        let is_live = live::consequential(module);
        bindings.iter_mut().for_each(|binding| binding.is_live = is_live[binding.variable()]);
    }
    Ok(bindings)
}

fn may_overlap(bindings: &[Binding]) -> bool {
    let mut taken = hashbrown::HashSet::new();
    bindings.iter().filter(|binding| binding.is_used).any(|binding| {
        binding.count.is_some() || !taken.insert((binding.register, binding.descriptor().map(|it| it.binding)))
    })
}

/// SPIRV-Cross calls a resource without a name by its id, and its hosts may look for that.
fn name_nameless(module: &mut Module) {
    for (variable, number) in module.source_numbers.clone() {
        let is_resource = module[variable].op == Op::Variable && Descriptor::of(module, variable).is_some()
            || module.storage_class(variable) == Some(StorageClass::PushConstant);
        if is_resource && module.stated_name(variable).is_empty() {
            module.name(variable, &format!("_{number}"));
        }
    }
}

fn classify(
    module: &Module,
    variable: Id,
    origin: Origin,
    uses: &ImageUses,
    own: &Options,
) -> Option<(ResourceKind, Option<RegisterKind>)> {
    use {RegisterKind as Register, ResourceKind as Kind, StorageClass as Class};
    let Variable { class, .. } = module.get(variable)?;
    let ty = module.innermost_held(variable);
    let view = |is_read_only| if is_read_only { Register::ShaderResource } else { Register::UnorderedAccess };
    let (kind, register) = match (class, module.ty(ty)) {
        (Class::PushConstant, _) => (Kind::PushConstants, Register::ConstantBuffer),
        (Class::Uniform, _) if !module.has_decoration(ty, Decoration::BufferBlock) => {
            (Kind::UniformBuffer, Register::ConstantBuffer)
        }
        (Class::Uniform | Class::StorageBuffer, _) => {
            let is_forced = own.storage_buffers_as_uavs || own.forced_uavs.contains(&origin);
            (Kind::StorageBuffer, view(!is_forced && is_read_only(module, variable, ty)))
        }
        (Class::UniformConstant, Type::Sampler) if uses.of(module, variable).compares => {
            (Kind::ComparisonSampler, Register::Sampler)
        }
        (Class::UniformConstant, Type::Sampler) => (Kind::Sampler, Register::Sampler),
        (Class::UniformConstant, Type::Image(image)) => match image.usage {
            _ if image.dim == Dim::SubpassData => (Kind::InputAttachment, Register::ShaderResource),
            ImageUsage::Storage if own.read_only_images_as_srvs && is_read_only(module, variable, ty) => {
                (Kind::Texture, Register::ShaderResource)
            }
            ImageUsage::Storage => (Kind::StorageTexture, Register::UnorderedAccess),
            _ if uses.of(module, variable).compares => (Kind::DepthTexture, Register::ShaderResource),
            _ => (Kind::Texture, Register::ShaderResource),
        },
        (Class::UniformConstant, Type::AccelerationStructure) => {
            (Kind::AccelerationStructure, Register::ShaderResource)
        }
        (Class::UniformConstant, _) => return Some((Kind::Uniform, None)),
        _ => return None,
    };
    Some((kind, Some(register)))
}

fn is_read_only(module: &Module, variable: Id, ty: Id) -> bool {
    let marked = module.member_attributes(ty).filter(|it| it.1 == Decoration::NonWritable.into());
    let marked: hashbrown::HashSet<u32> = marked.map(|(member, _)| member).collect();
    module.has_decoration(variable, Decoration::NonWritable)
        || module[ty].op == Op::TypeStruct && module.element_count(ty) == Some(marked.len() as u32)
}

/// Under Vulkan's memory model each access says so for itself, which HLSL cannot.
fn is_coherent(module: &Module, variable: Id) -> bool {
    module.has_capability(Capability::VulkanMemoryModel)
        || [Decoration::Coherent, Decoration::Volatile].into_iter().any(|it| has_qualifier(module, variable, it))
}

fn register_count(module: &Module, mut ty: Id) -> Option<u32> {
    let mut count = None;
    while let Type::Array { element, .. } | Type::RuntimeArray { element } = module.ty(ty) {
        let length = super::facts::default_length(module, ty).unwrap_or(UNBOUNDED);
        count = Some(count.unwrap_or(1u32).saturating_mul(length));
        ty = element;
    }
    count
}
