//! The inputs and outputs of a stage.
//!
//! They stay variables, which are `static` in the text. A function of our own is the entry point: it fills them from
//! structs that have the semantics, calls that of the module, and copies the outputs back.

mod built_ins;
mod table;
mod varyings;

use spirant_ir::{Attribute, Id, Module, Table, Type};
use spirant_spirv::{BuiltIn, Decoration, ExecutionModel, Op, StorageClass};

use super::Options;
use super::bindings::Binding;
use super::facts::has_qualifier;
use super::passes::Blocks;
use crate::Result;
use crate::names::{Namer, Taken};

/// A struct that the entry point takes or gives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Group {
    Input,
    /// One for each vertex of a primitive or a patch.
    VertexInput,
    PatchInput,
    /// In a hull or mesh shader, one for each vertex.
    Output,
    PatchOutput,
    PrimitiveOutput,
}

impl Group {
    pub const ALL: [Self; 6] =
        [Self::Input, Self::VertexInput, Self::PatchInput, Self::Output, Self::PatchOutput, Self::PrimitiveOutput];

    pub fn is_input(self) -> bool {
        matches!(self, Self::Input | Self::VertexInput | Self::PatchInput)
    }

    /// Whether its variables have an element for each vertex or primitive.
    pub fn is_arrayed(self, stage: ExecutionModel) -> bool {
        match self {
            Self::VertexInput | Self::PrimitiveOutput => true,
            Self::Output => matches!(stage, ExecutionModel::TessellationControl | ExecutionModel::MeshEXT),
            _ => false,
        }
    }

    fn of(module: &Module, stage: ExecutionModel, variable: Id) -> Option<Self> {
        use {BuiltIn as B, ExecutionModel as Stage};
        let built_in = module.built_in(variable);
        let is_of_patch = has_qualifier(module, variable, Decoration::Patch)
            || matches!(built_in, Some(B::TessLevelOuter | B::TessLevelInner));
        let is_of_vertex =
            matches!(built_in, None | Some(B::Position | B::PointSize | B::ClipDistance | B::CullDistance));
        let takes_vertices =
            matches!(stage, Stage::TessellationControl | Stage::TessellationEvaluation | Stage::Geometry);
        let is_of_primitive = !is_of_vertex || has_qualifier(module, variable, Decoration::PerPrimitiveEXT);
        Some(match module.storage_class(variable)? {
            StorageClass::Input if is_of_patch => Self::PatchInput,
            StorageClass::Input if takes_vertices && is_of_vertex => Self::VertexInput,
            StorageClass::Input => Self::Input,
            StorageClass::Output if is_of_patch => Self::PatchOutput,
            StorageClass::Output if stage == Stage::MeshEXT && is_of_primitive => Self::PrimitiveOutput,
            StorageClass::Output => Self::Output,
            _ => return None,
        })
    }
}

/// A member of such a struct.
pub struct Slot {
    pub modifiers: String,
    pub ty: Id,
    pub name: String,
    pub semantic: String,
}

/// One copy between a variable and a struct.
pub struct Link {
    pub variable: Id,
    /// What follows the name of the variable, such as `[1]`.
    pub part: String,
    /// The other side, as a template in which `{$}` is the struct.
    pub value: String,
}

#[derive(Default)]
pub struct Signature {
    pub slots: Vec<Slot>,
    pub links: Vec<Link>,
    taken: Taken,
}

impl Signature {
    /// Adds a member, and returns a template for it.
    fn add(&mut self, namer: &Namer, slot: Slot) -> String {
        let name = namer.member(&slot.name, self.slots.len(), &mut self.taken);
        let template = ["{$}.", &name].concat();
        self.slots.push(Slot { name, ..slot });
        template
    }

    pub fn is_linked(&self, slot: &Slot) -> bool {
        self.links.iter().any(|link| link.value.split('.').nth(1) == Some(&slot.name))
    }

    fn link(&mut self, variable: Id, part: impl Into<String>, value: String) {
        self.links.push(Link { variable, part: part.into(), value });
    }
}

#[derive(Default)]
pub struct Interface {
    signatures: [Signature; Group::ALL.len()],
    pub render_targets: u32,
    /// Variables that are written as a call wherever they are read.
    pub calls: Vec<(Id, &'static str)>,
    /// The indices of the primitives of a mesh.
    pub indices: Id,
    /// Which control point a hull shader computes.
    pub control_point: Id,
    /// In a mesh shader, a template for the index of the invocation within its group.
    pub group_index: String,
}

impl std::ops::Index<Group> for Interface {
    type Output = Signature;

    fn index(&self, group: Group) -> &Signature {
        &self.signatures[group as usize]
    }
}

/// A variable of the interface.
#[derive(Clone, Copy)]
struct Port {
    variable: Id,
    group: Group,
    /// What it holds for one vertex or primitive.
    ty: Id,
}

impl Port {
    fn new(module: &Module, stage: ExecutionModel, variable: Id) -> Option<Self> {
        let group = Group::of(module, stage, variable)?;
        let held = module.held_type(variable)?;
        let ty = match module.ty(held) {
            Type::Array { element, .. } if group.is_arrayed(stage) => element,
            _ => held,
        };
        Some(Self { variable, group, ty })
    }
}

struct Planner<'a> {
    module: &'a mut Module,
    stage: ExecutionModel,
    /// How many invocations a workgroup has, if they are in one row.
    row_length: Option<u32>,
    /// It is a fragment shader that runs once for each sample.
    is_per_sample: bool,
    own: &'a Options,
    namer: Namer,
    is_used: &'a Table<bool>,
    bindings: &'a mut Vec<Binding>,
    interface: Interface,
}

/// Splits the blocks whose members each need a semantic.
pub fn split_blocks(module: &mut Module, stage: ExecutionModel, blocks: &mut Blocks) {
    for variable in module.variables() {
        let Some(Port { ty, .. }) = Port::new(module, stage, variable) else { continue };
        let is_placed = |(_, attribute)| matches!(attribute, Attribute::Location(_) | Attribute::BuiltIn(_));
        let is_block = module.has_decoration(ty, Decoration::Block) && stage != ExecutionModel::MeshEXT;
        if module[ty].op == Op::TypeStruct && (is_block || module.member_attributes(ty).any(is_placed)) {
            blocks.split_varying(module, variable, ty);
        }
    }
}

/// It adds to `bindings` the constant buffers that some built-ins come from.
pub fn plan(
    module: &mut Module,
    stage: ExecutionModel,
    workgroup_size: [Id; 3],
    is_used: &Table<bool>,
    own: &Options,
    bindings: &mut Vec<Binding>,
) -> Result<Interface> {
    let ports = module.variables().into_iter().filter_map(|variable| Port::new(module, stage, variable));
    let (built_ins, varyings): (Vec<_>, Vec<_>) = ports.partition(|port| module.built_in(port.variable).is_some());
    let is_of_sample = |variable: Id| {
        matches!(module.built_in(variable), Some(BuiltIn::SampleId | BuiltIn::SamplePosition))
            || module.has_decoration(variable, Decoration::Sample)
    };
    let is_per_sample =
        stage == ExecutionModel::Fragment && module.variables().into_iter().any(|it| is_used[it] && is_of_sample(it));
    let namer = Namer::for_c(module, super::words::is_keyword);
    let [length, height, depth] = workgroup_size.map(|size| module.index(size));
    let row_length = length.filter(|_| height == Some(1) && depth == Some(1));
    let mut planner = Planner {
        module,
        stage,
        row_length,
        is_per_sample,
        own,
        namer,
        is_used,
        bindings,
        interface: Interface::default(),
    };
    // Direct3D matches stages by the order of their members too, so what only one of them has must come last.
    for group in Group::ALL {
        planner.add_varyings(varyings.iter().copied().filter(|port| port.group == group).collect())?;
    }
    planner.add_built_ins(built_ins)?;
    Ok(planner.interface)
}

impl Planner<'_> {
    fn add(&mut self, group: Group, slot: Slot) -> String {
        self.interface.signatures[group as usize].add(&self.namer, slot)
    }

    /// What the decorations of a variable put before a member of this type.
    fn modifiers(&self, port: Port, ty: Id) -> String {
        let module = &*self.module;
        let part = module.innermost(ty);
        let is_precise = module.is_float(ty) && module.has_decoration(port.variable, Decoration::Invariant);
        let precise = if is_precise { "precise " } else { "" };
        let order = if module[part].op == Op::TypeMatrix { "row_major " } else { "" };
        [precise, &modifiers(module.attributes(port.variable)), order].concat()
    }

    fn link(&mut self, port: Port, part: impl Into<String>, value: String) {
        self.interface.signatures[port.group as usize].link(port.variable, part, value);
    }
}

/// How HLSL spells a decoration of an input or an output.
fn modifier(attribute: Attribute) -> Option<&'static str> {
    Some(match attribute.decoration() {
        Decoration::Flat | Decoration::PerVertexKHR => "nointerpolation ",
        Decoration::NoPerspective => "noperspective ",
        Decoration::Centroid => "centroid ",
        Decoration::Sample => "sample ",
        _ => return None,
    })
}

/// All of those, each once. What is not interpolated can say nothing of how.
pub fn modifiers(attributes: impl Iterator<Item = Attribute>) -> String {
    let mut words: Vec<_> = attributes.filter_map(modifier).collect();
    words.sort_unstable();
    words.dedup();
    if words.contains(&"nointerpolation ") {
        words.retain(|&word| word == "nointerpolation ");
    }
    words.concat()
}
