//! The inputs and outputs of a stage, as a flat list of what has a location or is built in.
//!
//! Locations are counted as in Vulkan's "Location and Component Assignment".

use smallvec::SmallVec;
use spirant_ir::view::{AccessChain, Variable};
use spirant_ir::{Attribute, Flags, Id, Module, Table, Type};
use spirant_spirv::{BuiltIn, Decoration, ExecutionModel, StorageClass};

use crate::legalize::Entry;
use crate::{Refusal, Result};

/// No device has a tenth of these.
const MOST_VARYINGS: usize = 4096;

/// A scalar or a vector that has a location, or the whole of a built-in.
#[derive(Clone, Debug, Default)]
pub struct Varying {
    pub variable: Id,
    pub is_input: bool,
    /// The variable is an array, with an element for each vertex or primitive. [`path`](Self::path) starts within that.
    pub is_arrayed: bool,
    /// The indices that lead to it from the variable.
    pub path: SmallVec<[u32; 4]>,
    pub ty: Id,
    /// The names and indices along the path, joined by `_`. It may be empty, and need not be an identifier.
    pub name: String,
    pub location: Option<u32>,
    pub component: u32,
    /// Which input of the blend it is.
    pub index: u32,
    pub built_in: Option<BuiltIn>,
    pub qualifiers: Qualifiers,
    /// Whether code names its variable, and if that is a structure, its member or the whole.
    pub is_used: bool,
}

bitflags::bitflags! {
    /// The decorations without parameters that a varying has, or inherits from what holds it.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Qualifiers: u16 {
        const FLAT = 1;
        const NO_PERSPECTIVE = 1 << 1;
        const CENTROID = 1 << 2;
        const SAMPLE = 1 << 3;
        const PATCH = 1 << 4;
        const INVARIANT = 1 << 5;
        const RELAXED = 1 << 6;
        const PER_VERTEX = 1 << 7;
        const PER_PRIMITIVE = 1 << 8;
        const PER_VIEW = 1 << 9;
        const PER_TASK = 1 << 10;
    }
}

const QUALIFIERS: [(Decoration, Qualifiers); 11] = [
    (Decoration::Flat, Qualifiers::FLAT),
    (Decoration::NoPerspective, Qualifiers::NO_PERSPECTIVE),
    (Decoration::Centroid, Qualifiers::CENTROID),
    (Decoration::Sample, Qualifiers::SAMPLE),
    (Decoration::Patch, Qualifiers::PATCH),
    (Decoration::Invariant, Qualifiers::INVARIANT),
    (Decoration::RelaxedPrecision, Qualifiers::RELAXED),
    (Decoration::PerVertexKHR, Qualifiers::PER_VERTEX),
    (Decoration::PerPrimitiveEXT, Qualifiers::PER_PRIMITIVE),
    (Decoration::PerViewNV, Qualifiers::PER_VIEW),
    (Decoration::PerTaskNV, Qualifiers::PER_TASK),
];

/// Every input and output of an entry point, in the order of the module's variables.
pub fn varyings(module: &Module, entry: &Entry) -> Result<Vec<Varying>> {
    varyings_with_mentions(module, entry).map(|(varyings, _)| varyings)
}

/// An operand that names an input or an output.
#[derive(Clone, Copy)]
pub struct Mention {
    pub function: Id,
    pub user: Id,
    pub variable: Id,
}

/// The same, and where the bodies of the functions name their variables, in order.
pub fn varyings_with_mentions(module: &Module, entry: &Entry) -> Result<(Vec<Varying>, Vec<Mention>)> {
    let mut lister = Lister { module, varyings: Vec::new(), next_location: None };
    let mut is_listed = Table::<bool>::new(module);
    let is_varying = |&id: &Id| matches!(module.storage_class(id), Some(StorageClass::Input | StorageClass::Output));
    module.args(entry.declaration).filter(is_varying).for_each(|variable| is_listed[variable] = true);
    for &variable in module.section(spirant_ir::Section::Globals).iter().filter(|&&id| is_listed[id]) {
        if let Some(Variable { class, .. }) = module.get(variable) {
            lister.variable(variable, class == StorageClass::Input, entry.stage)?;
        }
    }
    let mentions = if lister.varyings.is_empty() { Vec::new() } else { mentions(module, &is_listed) };
    mark_used(module, &mut lister.varyings, &mentions);
    Ok((lister.varyings, mentions))
}

fn mentions(module: &Module, is_listed: &Table<bool>) -> Vec<Mention> {
    let mut mentions = Vec::new();
    for function in &module.functions {
        for user in function.body() {
            for variable in module.possible_pointers(user).filter(|&variable| is_listed[variable]) {
                mentions.push(Mention { function: function.id, user, variable });
            }
        }
    }
    mentions
}

struct Lister<'m> {
    module: &'m Module,
    varyings: Vec<Varying>,
    next_location: Option<u32>,
}

impl Lister<'_> {
    fn variable(&mut self, variable: Id, is_input: bool, stage: ExecutionModel) -> Result<()> {
        let module = self.module;
        let name = module.name_of(variable).map(|name| name.to_string()).unwrap_or_default();
        let ty = module.held_type(variable).unwrap_or_default();
        let mut whole = Varying { variable, is_input, ty, name, ..Varying::default() };
        whole.qualifiers.set(Qualifiers::RELAXED, module[variable].flags.contains(Flags::RELAXED));
        self.next_location = None;
        module.attributes(variable).for_each(|attribute| self.apply(&mut whole, attribute));
        if let Type::Array { element, .. } = module.ty(ty)
            && is_arrayed(module, &whole, element, stage)
        {
            whole.is_arrayed = true;
            whole.ty = element;
        }
        self.list(whole)
    }

    fn apply(&mut self, varying: &mut Varying, attribute: Attribute) {
        match attribute {
            Attribute::Location(location) => self.next_location = Some(location),
            Attribute::Component(component) => varying.component = component.min(3),
            Attribute::Index(index) => varying.index = index,
            Attribute::BuiltIn(built_in) => varying.built_in = Some(built_in),
            _ => varying.qualifiers.extend(QUALIFIERS.iter().filter(|row| attribute == row.0.into()).map(|row| row.1)),
        }
    }

    fn list(&mut self, whole: Varying) -> Result<()> {
        let module = self.module;
        if self.varyings.len() >= MOST_VARYINGS {
            return Err(Refusal::new(whole.variable, format!("stages with over {MOST_VARYINGS} inputs and outputs")));
        }
        match module.ty(whole.ty) {
            _ if whole.built_in.is_some() => self.varyings.push(whole),
            Type::Struct { .. } => self.members(&whole)?,
            Type::Array { element, .. } | Type::Matrix { column: element, .. } => {
                let count = module.element_count(whole.ty).filter(|&count| count as usize <= MOST_VARYINGS);
                let count = count.ok_or_else(|| Refusal::new(whole.variable, "inputs or outputs of this length"))?;
                for index in 0..count {
                    let listed = self.varyings.len();
                    self.list(whole.part(index, element, itoa::Buffer::new().format(index)))?;
                    // Elements that are empty structures would never reach the limit.
                    if self.varyings.len() == listed {
                        break;
                    }
                }
            }
            _ => {
                let location = self.next_location;
                self.next_location = location.map(|location| location.saturating_add(locations_of(module, whole.ty)));
                self.varyings.push(Varying { location, ..whole });
            }
        }
        Ok(())
    }

    fn members(&mut self, whole: &Varying) -> Result<()> {
        let mut attributes: Vec<(u32, Attribute)> = self.module.member_attributes(whole.ty).collect();
        attributes.sort_by_key(|&(index, _)| index);
        let mut attributes = attributes.into_iter().peekable();
        for (index, member) in (0..).zip(self.module.members(whole.ty).unwrap_or_default()) {
            let name = member.name.map_or_else(|| format!("m{index}"), |name| name.to_string());
            let mut part = whole.part(index, member.ty, &name);
            while let Some((_, attribute)) = attributes.next_if(|&(owner, _)| owner == index) {
                self.apply(&mut part, attribute);
            }
            self.list(part)?;
        }
        Ok(())
    }
}

impl Varying {
    fn part(&self, index: u32, ty: Id, name: &str) -> Self {
        let name = if self.name.is_empty() { name.into() } else { [&self.name, name].join("_") };
        let mut part = Self { ty, name, path: self.path.clone(), ..*self };
        part.path.push(index);
        part
    }
}

/// How many locations a scalar or a vector takes.
pub fn locations_of(module: &Module, ty: Id) -> u32 {
    let is_wide =
        matches!(module.ty(module.component_type(ty)), Type::Int { width: 64, .. } | Type::Float { width: 64, .. });
    if is_wide && module.component_count(ty) > 2 { 2 } else { 1 }
}

/// Whether the outermost dimension of a variable is that of vertices or primitives.
fn is_arrayed(module: &Module, whole: &Varying, element: Id, stage: ExecutionModel) -> bool {
    let is_per_patch = whole.qualifiers.intersects(Qualifiers::PATCH | Qualifiers::PER_TASK)
        || matches!(
            whole.built_in,
            Some(BuiltIn::TessLevelInner | BuiltIn::TessLevelOuter | BuiltIn::PrimitiveIndicesNV)
        )
        || module.member_attributes(element).any(|(_, attribute)| attribute == Decoration::Patch.into());
    match stage {
        ExecutionModel::TessellationControl => !is_per_patch,
        ExecutionModel::TessellationEvaluation | ExecutionModel::Geometry => whole.is_input && !is_per_patch,
        ExecutionModel::MeshEXT | ExecutionModel::MeshNV => !whole.is_input && !is_per_patch,
        ExecutionModel::Fragment => whole.qualifiers.contains(Qualifiers::PER_VERTEX),
        _ => false,
    }
}

/// A bit for each of the first members of a structure. The last bit stands for all the others too.
type Members = u64;

fn member_bit(index: u32) -> Members {
    1 << index.min(Members::BITS - 1)
}

fn mark_used(module: &Module, varyings: &mut [Varying], mentions: &[Mention]) {
    // For each variable, which index of an access chain is that of a member, if any is.
    let mut member_position = Table::<Option<usize>>::new(module);
    let mut used = Table::<Members>::new(module);
    for varying in &*varyings {
        let held = module.held_type(varying.variable).unwrap_or_default();
        let element = if varying.is_arrayed { module.element_type(held, 0).unwrap_or_default() } else { held };
        let is_structure = matches!(module.ty(element), Type::Struct { .. });
        member_position[varying.variable] = is_structure.then_some(varying.is_arrayed.into());
        if matches!(module.get(varying.variable), Some(Variable { initializer: Some(_), .. })) {
            used[varying.variable] = Members::MAX;
        }
    }
    for &Mention { user, variable, .. } in mentions {
        let chosen = module.get(user).zip(member_position[variable]);
        let member = chosen.and_then(|(AccessChain { indices, .. }, position)| module.index(indices.get(position)?));
        used[variable] |= member.map_or(Members::MAX, member_bit);
    }
    for varying in varyings {
        let member = member_position[varying.variable].and(varying.path.first());
        varying.is_used = used[varying.variable] & member.map_or(Members::MAX, |&index| member_bit(index)) != 0;
    }
}
