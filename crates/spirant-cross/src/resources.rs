//! The variables through which an entry point meets its host, in SPIRV-Cross's categories and under its names.

use hashbrown::HashSet;
use spirant_spirv::decode::ImageUsage;
use spirant_spirv::{BuiltIn, Decoration, Dim, ExecutionModel, Op, SourceLanguage, StorageClass};

use crate::{BaseType, Shader, Target, Type, VariableSet};

/// What a resource is. The numbers are those of `spvc_resource_type`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    UniformBuffer = 1,
    StorageBuffer,
    Input,
    Output,
    SubpassInput,
    StorageImage,
    SampledImage,
    AtomicCounter,
    PushConstants,
    SeparateImage,
    SeparateSampler,
    AccelerationStructure,
    ShaderRecord = 14,
    PlainUniform,
}

/// A global variable.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Resource {
    pub id: u32,
    pub category: Category,
    /// The type of the variable, which is a pointer.
    pub pointer: u32,
    /// What lies under that and its arrays.
    pub element: u32,
    /// That of the block for most blocks, and else that of the variable.
    pub name: String,
}

/// An input or output that is built in, or such a member of one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BuiltInResource {
    pub built_in: BuiltIn,
    /// Its type, for one vertex where tessellation has an array of them.
    pub value_type: u32,
    pub resource: Resource,
}

/// A global variable, with its type.
pub(crate) struct Variable {
    pub id: u32,
    pub class: StorageClass,
    pub pointer: u32,
    pub ty: Type,
    pub has_initializer: bool,
}

impl Shader {
    /// Those of the chosen entry point that are not built in, in the order of the module.
    pub fn resources(&self, among: Option<&VariableSet>) -> Vec<Resource> {
        let names_instances = self.names_buffers_by_instance();
        let plain = self.interface(among).filter(|variable| self.built_ins(variable).is_empty());
        plain.filter_map(|variable| self.resource(&variable, names_instances)).collect()
    }

    /// The rest.
    pub fn built_in_resources(&self, among: Option<&VariableSet>) -> Vec<BuiltInResource> {
        let of_variable = |variable: Variable| {
            let built_ins = self.built_ins(&variable);
            let resource = built_ins.first().and_then(|_| self.resource(&variable, false));
            built_ins.into_iter().filter_map(move |(member, built_in)| {
                let value_type = match member {
                    Some(member) => variable.ty.members[member as usize],
                    None => self.type_for_one_vertex(&variable)?,
                };
                Some(BuiltInResource { built_in, value_type, resource: resource.clone()? })
            })
        };
        self.interface(among).flat_map(of_variable).collect()
    }

    /// What a host calls the block that a variable holds.
    pub fn block_name(&self, id: u32) -> Option<String> {
        let variable = self.variable(id)?;
        let is_buffer = self.category(&variable) == Some(Category::StorageBuffer);
        Some(self.name_of_block(&variable, is_buffer && self.names_buffers_by_instance()))
    }

    /// The decorations of a variable, with those that all the members of its block have, in the order of their numbers.
    pub fn block_decorations(&self, id: u32) -> Option<Vec<Decoration>> {
        let ty = self.variable(id)?.ty;
        let mut kinds: Vec<_> = self.decoration_kinds(id).chain(self.decoration_kinds(ty.element)).collect();
        kinds.sort_by_key(|kind| kind.0);
        kinds.dedup();
        kinds.retain(|&kind| kind.entry().is_some() && self.block_has(id, &ty, kind));
        Some(kinds)
    }

    /// Whether a variable of this type has a decoration, or all the members of its block do.
    pub(crate) fn block_has(&self, id: u32, ty: &Type, decoration: Decoration) -> bool {
        let mut members = (0..ty.members.len() as u32).map(|member| Target(ty.element, Some(member)));
        self.has(id, decoration) || members.len() > 0 && members.all(|member| self.has(member, decoration))
    }

    /// What a global variable is.
    pub fn category_of(&self, id: u32) -> Option<Category> {
        self.category(&self.variable(id)?)
    }

    /// Whether a variable holds images that are declared to have depths.
    pub fn is_depth_image(&self, id: u32) -> bool {
        self.variable(id).and_then(|variable| variable.ty.image).is_some_and(|image| image.is_depth == Some(true))
    }

    /// The variable of the chosen entry point's push constants.
    pub fn push_constants(&self) -> Option<u32> {
        let is_block = |&id: &u32| self.definition(id).is_some_and(|one| one.word(3) == StorageClass::PushConstant.0);
        let ids = self.index.globals.iter().copied().filter(is_block);
        ids.filter(|&id| self.variable(id).is_some()).find(|&id| self.is_in_interface(id, false))
    }

    pub(crate) fn variable(&self, id: u32) -> Option<Variable> {
        let definition = self.definition(id).filter(|definition| definition.op() == Op::Variable)?;
        let pointer = definition.word(1);
        let class = StorageClass(definition.word(3));
        Some(Variable { id, class, pointer, ty: self.ty(pointer)?, has_initializer: definition.word(4) != 0 })
    }

    pub(crate) fn variables(&self) -> impl Iterator<Item = Variable> {
        self.index.variables.iter().chain(&self.added).filter_map(|&id| self.variable(id))
    }

    /// What a variable means, or each of its members.
    pub(crate) fn built_ins(&self, variable: &Variable) -> Vec<(Option<u32>, BuiltIn)> {
        let Type { element, ref members, .. } = variable.ty;
        let has_any = !members.is_empty() && self.decoration_kinds(element).any(|kind| kind == Decoration::BuiltIn);
        let members = (0..if has_any { members.len() as u32 } else { 0 }).map(|member| Target(element, Some(member)));
        let meaning = |target: Target| Some((target.1, BuiltIn(self.decoration(target, Decoration::BuiltIn)?)));
        [variable.id.into()].into_iter().chain(members).filter_map(meaning).collect()
    }

    fn interface(&self, among: Option<&VariableSet>) -> impl Iterator<Item = Variable> {
        self.variables().filter(move |&Variable { id, class, .. }| {
            let is_input_or_output = matches!(class, StorageClass::Input | StorageClass::Output);
            among.is_none_or(|set| set.contains(id)) && self.is_in_interface(id, is_input_or_output)
        })
    }

    fn resource(&self, variable: &Variable, names_instances: bool) -> Option<Resource> {
        let category = self.category(variable)?;
        let name = match category {
            Category::StorageBuffer | Category::ShaderRecord => self.name_of_block(variable, names_instances),
            Category::PushConstants => self.name(variable.id).into(),
            _ if self.has(variable.ty.element, Decoration::Block) => self.name_of_block(variable, false),
            _ => self.name(variable.id).into(),
        };
        Some(Resource { id: variable.id, category, pointer: variable.pointer, element: variable.ty.element, name })
    }

    pub(crate) fn category(&self, Variable { class, ty, .. }: &Variable) -> Option<Category> {
        Some(match *class {
            StorageClass::Input => Category::Input,
            StorageClass::Output => Category::Output,
            StorageClass::Uniform if self.has(ty.element, Decoration::Block) => Category::UniformBuffer,
            StorageClass::Uniform if self.has(ty.element, Decoration::BufferBlock) => Category::StorageBuffer,
            StorageClass::StorageBuffer => Category::StorageBuffer,
            StorageClass::PushConstant => Category::PushConstants,
            StorageClass::ShaderRecordBufferKHR => Category::ShaderRecord,
            StorageClass::AtomicCounter => Category::AtomicCounter,
            StorageClass::UniformConstant => match (ty.base, ty.image) {
                (_, Some(image)) if image.dim == Dim::SubpassData => Category::SubpassInput,
                (BaseType::Image, Some(image)) if image.usage == ImageUsage::Storage => Category::StorageImage,
                (BaseType::Image, _) => Category::SeparateImage,
                (BaseType::SampledImage, _) => Category::SampledImage,
                (BaseType::Sampler, _) => Category::SeparateSampler,
                (BaseType::AccelerationStructure, _) => Category::AccelerationStructure,
                _ => Category::PlainUniform,
            },
            _ => return None,
        })
    }

    fn name_of_block(&self, Variable { id, ty, .. }: &Variable, by_instance: bool) -> String {
        let block = if by_instance { "".into() } else { self.name(ty.element) };
        match (block.is_empty(), self.name(*id)) {
            (false, _) => block.into(),
            (true, instance) if !instance.is_empty() => instance.into(),
            (true, _) if by_instance => format!("_{id}"),
            (true, _) => format!("_{}_{id}", ty.element),
        }
    }

    /// In HLSL many buffers have one type, and the host knows each by the name of its variable. Without word of the
    /// source, buffers that share a type are taken for that.
    fn names_buffers_by_instance(&self) -> bool {
        match self.index.heading(Op::Source).last().map(|source| SourceLanguage(source.word(1))) {
            Some(SourceLanguage::HLSL) => true,
            Some(SourceLanguage::GLSL | SourceLanguage::ESSL) => false,
            _ => {
                let mut seen = HashSet::new();
                let mut buffers = self.variables().filter(|one| self.category(one) == Some(Category::StorageBuffer));
                buffers.any(|buffer| !seen.insert(buffer.ty.element))
            }
        }
    }

    fn type_for_one_vertex(&self, variable: &Variable) -> Option<u32> {
        let held = self.inner_type(variable.pointer)?;
        let is_per_vertex = match self.entry_point()?.stage {
            ExecutionModel::TessellationControl => true,
            ExecutionModel::TessellationEvaluation => variable.class == StorageClass::Input,
            _ => false,
        };
        let is_arrayed = is_per_vertex && !self.has(variable.id, Decoration::Patch);
        Some(self.inner_type(held).filter(|_| is_arrayed).unwrap_or(held))
    }
}
