//! Bindings, sets and locations for the declarations that state none.

mod bindings;
mod locations;
mod opengl;
mod slots;

use spirant_source::Name;
use spirant_tree::{Layout, Stage, Tree, VariableId};

pub(super) use bindings::kind_of;
pub(super) use locations::{is_built_in, is_patch, is_per_vertex, stated_locations, vertex_type};

use super::{Linker, Unit};

/// How bindings, sets and locations are assigned.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mapping {
    /// Number the inputs, outputs and loose uniforms that have no location.
    pub auto_locations: bool,
    /// Number the resources that are used and have no binding.
    pub auto_bindings: bool,
    /// Under glslang's compatibility, which numbers each stage on its own, number them together, as its resolver does.
    /// Otherwise they always are.
    pub across_stages: bool,
    /// Count bindings apart for each [`ResourceKind`], as OpenGL does.
    pub bindings_per_kind: bool,
    /// Of two that apply, one for a set wins, and then the later.
    pub shifts: Vec<BindingShift>,
    /// The descriptor set of resources that state none, for one stage or for all. The last that applies wins.
    pub default_sets: Vec<(Option<Stage>, u32)>,
    /// The first automatic location of a loose uniform.
    pub uniform_base: u32,
    /// Locations of loose uniforms, by name, that replace the automatic ones.
    pub uniform_locations: Vec<(String, u32)>,
}

/// A number that is added to the bindings of one kind of resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BindingShift {
    /// The resources that it applies to.
    pub kind: ResourceKind,
    /// `None` for every stage.
    pub stage: Option<Stage>,
    /// `None` for every set.
    pub set: Option<u32>,
    /// What is added.
    pub base: u32,
}

impl BindingShift {
    /// One for every stage and set.
    pub fn new(kind: ResourceKind, base: u32) -> Self {
        Self { kind, stage: None, set: None, base }
    }

    /// The same for only one stage, or one set, where that is given.
    #[must_use]
    pub fn only(self, stage: Option<Stage>, set: Option<u32>) -> Self {
        Self { stage, set, ..self }
    }
}

/// The kinds of resource whose bindings can be shifted apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ResourceKind {
    /// A sampler without a texture.
    Sampler,
    /// A texture without a sampler, or a subpass input.
    Texture,
    /// A texture with a sampler, such as `sampler2D`.
    CombinedSampler,
    /// A storage image, such as `image2D`.
    Image,
    /// A `uniform` block.
    UniformBuffer,
    /// A `buffer` block.
    StorageBuffer,
    /// What rays are traced through.
    AccelerationStructure,
    /// A tensor of `GL_ARM_tensors`.
    Tensor,
    /// HLSL's unordered access views, of which GLSL has none.
    UnorderedAccess,
}

impl Mapping {
    fn default_set(&self, stage: Stage) -> Option<u32> {
        self.default_sets.iter().rfind(|(only, _)| only.is_none_or(|only| only == stage)).map(|&(_, set)| set)
    }

    fn shifts_of(&self, stage: Stage) -> impl DoubleEndedIterator<Item = &BindingShift> {
        self.shifts.iter().filter(move |shift| shift.stage.is_none_or(|only| only == stage))
    }

    fn shift(&self, stage: Stage, kind: ResourceKind, set: u32) -> u32 {
        let of_set = |set| self.shifts_of(stage).rfind(|shift| shift.kind == kind && shift.set == set);
        of_set(Some(set)).or_else(|| of_set(None)).map_or(0, |shift| shift.base)
    }
}

/// The ways to choose numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Numbering {
    /// glslang's own: each stage alone, and locations without regard to those that are stated.
    EachStage,
    /// That of glslang's GLSL resolver: by name across the stages, with the lowest locations that are free.
    Resolver,
    /// By name across the stages, with locations in the order of the declarations. Unused resources are bound too.
    Program,
}

impl Linker<'_> {
    fn numbering(&self) -> Numbering {
        match (self.options.compatibility.numbers_stages_apart(), self.options.mapping.across_stages) {
            (true, false) => Numbering::EachStage,
            (true, true) => Numbering::Resolver,
            (false, _) => Numbering::Program,
        }
    }

    pub(super) fn map_interfaces(&mut self, stages: &[Unit]) {
        if self.numbering() == Numbering::EachStage {
            stages.chunks(1).for_each(|stage| self.map_together(stage));
        } else {
            self.map_together(stages);
        }
    }

    fn map_together(&mut self, stages: &[Unit]) {
        let mapping = self.options.mapping;
        let is_moved =
            |stage| mapping.shifts_of(stage).any(|shift| shift.base != 0) || mapping.default_set(stage).is_some();
        if !(mapping.auto_locations || mapping.auto_bindings || stages.iter().any(|unit| is_moved(unit.shader.stage))) {
            return;
        }
        let mut uniforms = self.uniforms_in_order(stages);
        if self.is_from_opengl {
            self.order_for_opengl(&mut uniforms);
        }
        if mapping.auto_locations {
            self.place_varyings(stages);
            self.place_uniforms(&uniforms);
        }
        self.bind(&uniforms);
    }

    pub(super) fn edit_layout(&mut self, variable: VariableId, edit: impl FnOnce(&mut Layout)) {
        self.tree[variable].qualifier.layout = self.tree.edited_layout(self.tree[variable].qualifier.layout, edit);
    }
}

/// The name by which other shaders and the application know a variable: for a block, that of its type.
pub(super) fn interface_name(tree: &Tree, variable: VariableId) -> Name {
    let block = tree.struct_of(tree[variable].ty).filter(|&id| tree[id].is_block);
    block.map_or(tree[variable].name, |block| tree[block].name)
}
