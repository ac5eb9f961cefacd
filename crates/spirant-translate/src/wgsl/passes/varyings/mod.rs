//! Inputs are parameters of the entry point, and outputs are members of what it returns. Each is a scalar or a vector.
//!
//! Such a *slot* is a variable of its own here. Code uses it directly where it can. Otherwise the varying gets a *home*
//! in an ordinary variable, which the entry point fills at its start or empties at its ends.

mod copies;
mod slots;

use smallvec::SmallVec;
use spirant_ir::view::AccessChain;
use spirant_ir::{Draft, Id, Module, Table};
use spirant_spirv::StorageClass;

use super::built_ins::Row;
use crate::Result;
use crate::interface::{Mention, Qualifiers, Varying, varyings_with_mentions};
use crate::legalize::Entry;

#[derive(Clone, Copy)]
pub enum Attachment {
    /// A location, and which input of the blend it is.
    Location(u32, u32),
    BuiltIn(&'static Row),
}

pub struct Slot {
    pub variable: Id,
    pub is_input: bool,
    pub attachment: Attachment,
    pub qualifiers: Qualifiers,
    pub name: String,
    /// Code uses a copy of it, which wants the name.
    pub is_copied: bool,
}

#[derive(Default)]
pub struct Interface {
    pub slots: Vec<Slot>,
    /// Stands for the struct of outputs, if there are any.
    pub output: Option<Id>,
    /// Whether other functions than the entry point use an output.
    pub shares_output: bool,
    /// A uniform for the built-ins that only the host knows.
    pub draw_parameters: Option<Id>,
}

/// What WGSL has for a varying.
#[derive(Clone, Copy, PartialEq)]
enum Carrier {
    /// It is never used, or WebGPU has no use for it.
    Nothing,
    /// A built-in that always has this value.
    Fixed(f64),
    /// This component of this variable, which has the draw parameters.
    Supplied(Id, u32),
    /// A slot of its own, with its own type.
    Whole(Id),
    /// A slot of its own, with another type.
    Converted(Id),
    /// Some components of a slot.
    Part(Id),
}

struct Leaf {
    varying: Varying,
    /// What the text calls it.
    name: String,
    carrier: Carrier,
    /// Where code finds it, if its variable is taken apart.
    home: Option<Id>,
}

impl Leaf {
    fn slot(&self) -> Option<Id> {
        match self.carrier {
            Carrier::Whole(slot) | Carrier::Converted(slot) | Carrier::Part(slot) => Some(slot),
            _ => None,
        }
    }
}

/// How code uses a variable.
#[derive(Clone, Copy, Default)]
struct Usage {
    /// Where its leaves start and end.
    first: usize,
    end: usize,
    /// Some use is not within one leaf.
    stays_whole: bool,
    is_shared: bool,
}

pub fn flatten(module: &mut Module, entry: &Entry) -> Result<Interface> {
    let mut interface = Interface::default();
    let (varyings, mut mentions) = varyings_with_mentions(module, entry)?;
    let mut leaves = slots::assign(module, entry, varyings, &mut interface)?;
    let usages = survey(module, entry, &leaves, &mut mentions);
    for leaf in &mut leaves {
        let usage = usages[leaf.varying.variable];
        leaf.home = find_home(module, leaf, usage);
        interface.shares_output |= usage.is_shared && leaf.home.is_some() && leaf.home == leaf.slot();
    }
    for &Mention { user, variable, .. } in &mentions {
        redirect(module, user, variable, &leaves[usages[variable].first..usages[variable].end]);
    }
    if mentions.iter().any(|mention| module[mention.user].is_removed()) {
        module.edit_functions(|module, function| {
            function.sweep(module);
            true
        });
    }
    leaves.retain(|leaf| leaf.varying.is_used && (leaf.home.is_none() || leaf.home != leaf.slot()));
    for variable in leaves.iter().filter_map(Leaf::slot) {
        if let Ok(position) = interface.slots.binary_search_by_key(&variable, |slot| slot.variable) {
            interface.slots[position].is_copied = true;
        }
    }
    copies::add(module, entry, &leaves);
    interface.output = interface.slots.iter().any(|slot| !slot.is_input).then(|| module.reserve());
    Ok(interface)
}

fn find_home(module: &mut Module, leaf: &Leaf, usage: Usage) -> Option<Id> {
    let Varying { variable, ty, is_input, is_used, .. } = leaf.varying;
    if usage.stays_whole {
        let pointer = module.pointer_type(StorageClass::Private, module.held_type(variable)?);
        module.define(variable, pointer, Draft::variable(StorageClass::Private, None));
        return None;
    }
    let home = match leaf.carrier {
        // Only the entry point sees its parameters.
        Carrier::Whole(slot) if !(is_input && usage.is_shared) => return Some(slot),
        _ if !is_used => return None,
        _ if usage.is_shared => module.global_variable(StorageClass::Private, ty, None),
        _ => module.local_variable(ty),
    };
    module.name(home, &leaf.name);
    Some(home)
}

/// How each variable is used. The mentions of those without leaves are dropped.
fn survey(module: &Module, entry: &Entry, leaves: &[Leaf], mentions: &mut Vec<Mention>) -> Table<Usage> {
    let mut usages = Table::<Usage>::new(module);
    let mut first = 0;
    for own in leaves.chunk_by(|one, other| one.varying.variable == other.varying.variable) {
        usages[own[0].varying.variable] = Usage { first, end: first + own.len(), ..Usage::default() };
        first += own.len();
    }
    mentions.retain(|mention| usages[mention.variable].end > 0);
    for &Mention { function, user, variable } in &*mentions {
        let usage = &mut usages[variable];
        usage.stays_whole |= leaf_reached(module, user, &leaves[usage.first..usage.end]).is_none();
        usage.is_shared |= function != entry.function;
    }
    usages
}

/// The one leaf of a variable that a user of the variable stays within. They are in the order of their paths.
fn leaf_reached<'a>(module: &Module, user: Id, leaves: &'a [Leaf]) -> Option<&'a Leaf> {
    let indices = module.get::<AccessChain<'_>>(user).into_iter().flat_map(|chain| chain.indices.iter());
    let path: SmallVec<[u32; 4]> = indices.map_while(|index| module.index(index)).collect();
    let leaf = leaves[..leaves.partition_point(|leaf| leaf.varying.path <= path)].last()?;
    (path.starts_with(&leaf.varying.path) && !leaf.varying.is_arrayed).then_some(leaf)
}

fn redirect(module: &mut Module, user: Id, variable: Id, leaves: &[Leaf]) {
    let leaf = leaf_reached(module, user, leaves).and_then(|leaf| Some((leaf.home?, leaf.varying.path.len())));
    let (home, depth) = leaf.unwrap_or((variable, 0));
    let Some(AccessChain { op, indices, .. }) = module.get(user) else {
        return module.replace_arg(user, variable, home);
    };
    if indices.len() == depth {
        return module.replace(user, home);
    }
    let draft = Draft::access_chain(op, home, indices.iter().skip(depth));
    let class = module.storage_class(home).expect("a variable is a pointer");
    let ty = module.pointer_type(class, module.held_type(user).unwrap_or_default());
    module.define(user, ty, draft);
}
