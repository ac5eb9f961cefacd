//! Takes inputs and outputs apart into the scalars and vectors at each location: "Location and Component Assignment".

use super::quoted;
use crate::decode::Type as Declared;
use crate::read::Instruction;
use crate::reflect::index::{Index, Target};
use crate::reflect::interface::Global;
use crate::reflect::types::{Types, members};
use crate::reflect::{Element, ScalarKind, Type};
use crate::{Decoration, ExecutionModel as Model, Limit, StorageClass};

/// What a step of the walk counts for in the size of the reflection, besides its name. A long array so ends at the limit.
const STEP_BYTES: usize = 1024;

/// How often an input or output has a value of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rate {
    Vertex,
    Patch,
    Primitive,
}

/// What the parts of a variable or a member inherit from it.
#[derive(Clone, Copy)]
pub struct Traits {
    pub component: u32,
    /// Which source of blending it is.
    pub index: u32,
    pub rate: Rate,
    /// The code refers to its variable.
    pub is_used: bool,
    /// It is an input of a geometry shader that is also its output.
    pub passes_through: bool,
    /// It is in an array of unknown length, of which only the first element is listed.
    pub is_incomplete: bool,
}

/// A scalar, a vector, or a column of a matrix.
pub struct Leaf {
    pub location: u32,
    pub scalar: ScalarKind,
    pub bits: u32,
    pub rows: u32,
    /// The way to it from its variable, such as `lights[1].color`.
    pub name: String,
    /// The type of the innermost variable or member that holds it.
    pub declared: Type,
    /// How much of `name` is the name of that.
    declared_name_len: usize,
    pub traits: Traits,
}

impl Leaf {
    /// In a stripped module, a name has only subscripts.
    pub fn is_named(&self) -> bool {
        !self.name.is_empty() && !self.name.starts_with('[')
    }

    pub fn declaration(&self) -> String {
        quoted(&self.declared, &self.name[..self.declared_name_len])
    }
}

/// The inputs and outputs of an entry point that have locations.
pub struct Interface {
    pub inputs: Vec<Leaf>,
    pub outputs: Vec<Leaf>,
}

impl Interface {
    pub fn of(
        index: &Index<'_>,
        types: &mut Types<'_, '_>,
        entry: Instruction<'_>,
        is_used: impl Fn(u32) -> bool,
    ) -> Self {
        let mut leaves = |class| {
            let mut walk = Walk { index, types, next: None, depth: 0, leaves: Vec::new() };
            for global in Global::listed_by(index, entry).filter(|global| global.class == class) {
                walk.variable(&global, Model(entry.word(1)), is_used(global.id));
            }
            walk.leaves.sort_by_key(|leaf| (leaf.location, leaf.traits.index, leaf.traits.component));
            walk.leaves
        };
        Self { inputs: leaves(StorageClass::Input), outputs: leaves(StorageClass::Output) }
    }
}

struct Walk<'w, 'i, 'a> {
    index: &'w Index<'w>,
    types: &'w mut Types<'i, 'a>,
    /// The location of the next leaf. What is built in has none.
    next: Option<u32>,
    depth: usize,
    leaves: Vec<Leaf>,
}

impl Walk<'_, '_, '_> {
    fn variable(&mut self, global: &Global, stage: Model, is_used: bool) {
        let ty = match self.index.ty(global.ty) {
            Declared::Array { element, .. } | Declared::RuntimeArray { element } if self.is_arrayed(global, stage) => {
                element
            }
            _ => global.ty,
        };
        let traits =
            Traits { component: 0, index: 0, rate: Rate::Vertex, is_used, passes_through: false, is_incomplete: false };
        self.next = None;
        self.declaration(global.id.into(), ty, self.index.name(global.id), traits);
    }

    /// Whether the outermost array has an element for each vertex or primitive: "Interface Matching".
    fn is_arrayed(&self, global: &Global, stage: Model) -> bool {
        // A block may state that on its members.
        let first_member = Target(self.types.peel(global.ty).1, Some(0));
        let is = |decoration| self.index.has(global.id, decoration) || self.index.has(first_member, decoration);
        match (stage, global.class) {
            (Model::TessellationControl, _) | (Model::TessellationEvaluation, StorageClass::Input) => {
                !is(Decoration::Patch)
            }
            (Model::Geometry, StorageClass::Input) | (Model::MeshEXT | Model::MeshNV, StorageClass::Output) => true,
            (Model::Fragment, StorageClass::Input) => is(Decoration::PerVertexKHR),
            _ => false,
        }
    }

    /// A variable, or a member of one.
    fn declaration(&mut self, target: Target, ty: u32, name: String, mut traits: Traits) {
        let index = self.index;
        let slot = index.slot(target);
        if slot.built_in.is_some() || Limit::STRUCT_NESTING.admit(self.depth).is_err() {
            return;
        }
        self.next = slot.location.or(self.next);
        traits.component = slot.component.unwrap_or(0);
        traits.index = slot.index.unwrap_or(traits.index);
        traits.passes_through |= index.has(target, Decoration::PassthroughNV);
        let rates = [(Decoration::Patch, Rate::Patch), (Decoration::PerPrimitiveEXT, Rate::Primitive)];
        let stated = rates.into_iter().find(|&(decoration, _)| index.has(target, decoration));
        traits.rate = stated.map_or(traits.rate, |(_, rate)| rate);

        let (dimensions, element) = self.types.peel(ty);
        traits.is_incomplete |= dimensions.iter().any(|dimension| dimension.length.value.is_none());
        let lengths = Vec::from_iter(dimensions.iter().map(|dimension| dimension.length.value.unwrap_or(1)));
        for position in 0..lengths.iter().fold(1u64, |count, &length| count.saturating_mul(length)) {
            let path = name.clone() + &subscripts(&lengths, position);
            if !index.grow(STEP_BYTES + path.len()) {
                return;
            }
            match index.ty(element) {
                Declared::Struct { .. } => self.structure(element, &path, traits),
                _ => self.columns(ty, &path, name.len(), traits),
            }
        }
    }

    fn structure(&mut self, id: u32, path: &str, traits: Traits) {
        let index = self.index;
        self.depth += 1;
        for (member, ty) in index.definition(id).into_iter().flat_map(members) {
            if !index.grow(path.len()) {
                break;
            }
            let name = index.name(member);
            let separator = if path.is_empty() || name.is_empty() { "" } else { "." };
            self.declaration(member, ty, format!("{path}{separator}{name}"), traits);
        }
        self.depth -= 1;
    }

    fn columns(&mut self, ty: u32, path: &str, declared_name_len: usize, traits: Traits) {
        let declared = self.types.describe(ty);
        let (scalar, bits, rows, columns) = match declared.element {
            Element::Numeric { scalar, bits, rows, columns } => (scalar, bits, rows, columns),
            // A buffer reference is passed as its address.
            Element::Pointer { .. } => (ScalarKind::Uint, 64, 1, 1),
            _ => return,
        };
        for column in 0..columns {
            let Some(location) = self.next.filter(|_| self.index.grow(STEP_BYTES + path.len())) else { return };
            let name = if columns > 1 { format!("{path}[{column}]") } else { path.into() };
            let declared = declared.clone();
            self.leaves.push(Leaf { location, scalar, bits, rows, name, declared, declared_name_len, traits });
            self.next = location.checked_add(if bits == 64 && rows > 2 { 2 } else { 1 });
        }
    }
}

/// Such as `[1][0]`, for an element of arrays that has this position among them all.
fn subscripts(lengths: &[u64], mut position: u64) -> String {
    let mut indices = Vec::new();
    for &length in lengths.iter().rev() {
        indices.push(position % length);
        position /= length;
    }
    indices.iter().rev().map(|index| format!("[{index}]")).collect()
}
