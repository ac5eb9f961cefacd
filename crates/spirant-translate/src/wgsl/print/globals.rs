//! Variables outside functions.

use std::fmt::Write;

use spirant_ir::view::Variable;
use spirant_ir::{Id, Section, Type};
use spirant_spirv::{Decoration, ExecutionModel, Op, StorageClass};

use super::Printer;
use super::constants::is_override;
use crate::print::Precedence;
use crate::wgsl::resources::{self, Source, Space};
use crate::wgsl::texture::{Class, Texture};
use crate::{Place, Resource, ResourceKind, Result};

impl Printer<'_> {
    /// Resources and overrides come before all else, since hosts look for them by name.
    pub(super) fn name_globals(&mut self) {
        let module = self.module;
        self.names.name_global_after(self.entry.function, &self.entry.name);
        for &id in module.section(Section::Globals) {
            let is_own = module
                .get(id)
                .is_some_and(|Variable { class, .. }| matches!(class, StorageClass::Private | StorageClass::Workgroup));
            if is_own || is_override(module[id].op) || self.lowered.sources[id].is_some() {
                self.names.name_global_after(id, &self.wanted_name(id));
            }
        }
        for function in self.program.functions.iter().filter(|function| function.id != self.entry.function) {
            self.names.name_global(module, function.id);
        }
    }

    /// A block that has no name of its own is named after its type.
    fn wanted_name(&self, id: Id) -> String {
        let stated = |id| self.module.name_of(id).map(|name| name.to_string()).filter(|name| !name.is_empty());
        let of_type = || {
            let name = stated(self.module.held_type(id)?)?;
            let capitals = name.bytes().take_while(u8::is_ascii_uppercase).count();
            Some(name[..capitals].to_ascii_lowercase() + &name[capitals..])
        };
        let of_number = || self.module.spec_id(id).map(|number| format!("constant_{number}"));
        stated(id).or_else(of_type).or_else(of_number).unwrap_or_default()
    }

    pub(super) fn variables(&mut self, shared: &crate::Options) -> Result<Vec<Resource>> {
        let mut variables = std::mem::take(&mut self.needs.variables);
        variables.sort_unstable();
        let (bound, own): (Vec<Id>, _) = variables.into_iter().partition(|&id| self.lowered.sources[id].is_some());
        let sources: Vec<Source> = bound.iter().filter_map(|&id| self.lowered.sources[id]).collect();
        let origins: Vec<_> = sources.iter().map(|source| source.origin).collect();
        let mut placed: Vec<_> = resources::places(&origins, shared).into_iter().zip(bound).zip(sources).collect();
        placed.sort_by_key(|&(key, _)| key);
        let declare = |((place, variable), source)| self.resource(variable, source, place);
        let resources = placed.into_iter().map(declare).collect::<Result<_>>()?;
        self.text.blank_line();
        self.check_workgroup_blocks(&own)?;
        own.into_iter().try_for_each(|variable| self.own_variable(variable))?;
        Ok(resources)
    }

    fn resource(&mut self, variable: Id, Source { origin, space }: Source, place: Place) -> Result<Resource> {
        self.at = variable;
        let is_vertex = self.entry.stage == ExecutionModel::Vertex;
        let is_written = self.lowered.writes.is_written(variable);
        let (keyword, kind) = match space {
            Space::Handle => ("var ", self.kind_of_handle(variable)),
            Space::Uniform | Space::PushConstants if is_written => return Err(self.refusal("writes to uniforms")),
            Space::PushConstants if self.options.immediates => ("var<immediate> ", ResourceKind::PushConstants),
            Space::Uniform | Space::PushConstants => ("var<uniform> ", ResourceKind::UniformBuffer),
            Space::Storage { .. } if is_vertex && is_written => {
                return Err(self.refusal("writes to memory in vertex shaders"));
            }
            Space::Storage { is_read_only } if is_vertex || is_read_only && !is_written => {
                ("var<storage> ", ResourceKind::StorageBuffer)
            }
            Space::Storage { .. } => ("var<storage, read_write> ", ResourceKind::StorageBuffer),
        };
        let place = Some(place).filter(|_| kind != ResourceKind::PushConstants);
        self.check_arrays(self.module.held_type(variable).unwrap_or_default(), kind)?;
        self.text.line();
        if let Some(Place { group, binding }) = place {
            _ = write!(self.text, "@group({group}) @binding({binding}) ");
        }
        self.typed_name(keyword, variable)?;
        self.push(";");
        Ok(Resource { name: self.names.get(variable).into(), origin, kind, place })
    }

    fn check_arrays(&self, ty: Id, kind: ResourceKind) -> Result<()> {
        // Tint takes no array of 65536 elements there, and each has 16 bytes at least.
        let rows = self.lowered.layouts.extent(ty).map_or(self.module.element_count(ty), |it| Some(it.size / 16));
        match (self.module.ty(ty), kind) {
            (_, ResourceKind::UniformBuffer) if rows > Some(u16::MAX.into()) => {
                Err(self.refusal("uniform buffers so large"))
            }
            (Type::Array { .. }, ResourceKind::PushConstants) => Err(self.refusal("arrays in immediate data")),
            (Type::RuntimeArray { .. }, ResourceKind::UniformBuffer) => {
                Err(self.refusal("uniform buffers without a fixed size"))
            }
            (Type::Struct { members }, ResourceKind::UniformBuffer) => {
                members.iter().next_back().map_or(Ok(()), |last| self.check_arrays(last, kind))
            }
            (Type::Struct { members }, ResourceKind::PushConstants) => {
                members.iter().try_for_each(|it| self.check_arrays(it, kind))
            }
            _ => Ok(()),
        }
    }

    fn kind_of_handle(&self, variable: Id) -> ResourceKind {
        match Texture::of(self.module, &self.lowered.images, variable).map(|texture| texture.class) {
            Some(Class::Sampled) => ResourceKind::Texture,
            Some(Class::Depth) => ResourceKind::DepthTexture,
            Some(Class::Storage { .. }) => ResourceKind::StorageTexture,
            None if self.lowered.images.of(self.module, variable).compares => ResourceKind::ComparisonSampler,
            None => ResourceKind::Sampler,
        }
    }

    /// Blocks in workgroup memory all start at one address.
    fn check_workgroup_blocks(&mut self, variables: &[Id]) -> Result<()> {
        let module = self.module;
        let is_block = |&&id: &&Id| {
            module.storage_class(id) == Some(StorageClass::Workgroup)
                && module.held_type(id).is_some_and(|ty| module.has_decoration(ty, Decoration::Block))
        };
        let Some(&second) = variables.iter().filter(is_block).nth(1) else { return Ok(()) };
        self.at = second;
        Err(self.refusal("blocks that share workgroup memory"))
    }

    fn own_variable(&mut self, variable: Id) -> Result<()> {
        let Some(Variable { class, initializer }) = self.module.get(variable) else { return Ok(()) };
        let is_array = |ty: Id| matches!(self.module[ty].op, Op::TypeArray | Op::TypeRuntimeArray);
        self.at = variable;
        let keyword = match class {
            StorageClass::Private => "var<private> ",
            StorageClass::Workgroup if self.entry.stage == ExecutionModel::GLCompute => "var<workgroup> ",
            StorageClass::Workgroup => return Err(self.refusal("workgroup memory outside compute shaders")),
            StorageClass::Input | StorageClass::Output if self.is_slot(variable) => return Ok(()),
            StorageClass::UniformConstant => return Err(self.refusal("uniforms outside blocks")),
            _ if self.module.held_type(variable).is_some_and(is_array) => return Err(self.refusal("such arrays")),
            _ => return Err(self.refusal(format!("variables in {class:?} storage"))),
        };
        self.text.line();
        self.typed_name(keyword, variable)?;
        // Workgroup memory always starts at zero, which is all that the module can ask for.
        if let Some(value) = initializer.filter(|_| class == StorageClass::Private) {
            self.push(" = ");
            self.value(value, Precedence::Any)?;
        }
        self.push(";");
        Ok(())
    }

    fn is_slot(&self, variable: Id) -> bool {
        self.lowered.interface.slots.binary_search_by_key(&variable, |slot| slot.variable).is_ok()
    }

    pub(super) fn typed_name(&mut self, keyword: &str, variable: Id) -> Result<()> {
        self.push(keyword);
        self.name(variable);
        self.push(": ");
        self.type_of(variable)
    }
}
