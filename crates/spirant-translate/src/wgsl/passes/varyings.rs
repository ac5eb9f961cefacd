//! Inputs are parameters of the entry point, and outputs are members of what it returns. Each is a scalar or a vector.
//!
//! Such a *slot* is a variable of its own here. Code uses it directly where it can. Otherwise the varying gets a *home*
//! in an ordinary variable, which the entry point fills at its start or empties at its ends.

use hashbrown::HashMap;
use spirant_ir::view::AccessChain;
use spirant_ir::{Attribute, Build, Builder, Draft, Id, Module, Table};
use spirant_spirv::{BuiltIn, ExecutionMode, Op, StorageClass};

use super::built_ins::Row;
use crate::interface::{Qualifiers, Varying, varyings};
use crate::legalize::{Code, Entry, before_returns, part_of};
use crate::{Refusal, Result};

/// WGSL, "Built-in Inputs and Outputs".
const MOST_CLIP_DISTANCES: u32 = 8;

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
}

/// A varying, and what becomes of it.
struct Leaf {
    varying: Varying,
    /// None if WGSL has no need of it.
    slot: Option<Id>,
    /// It is all of its slot, with the same type.
    is_whole_slot: bool,
    /// Where code finds it, if its variable is taken apart.
    home: Option<Id>,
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
    let mut leaves = assign_slots(module, entry, &mut interface)?;
    let (usages, users) = survey(module, entry, &leaves);
    let mut locals = Vec::new();
    for leaf in &mut leaves {
        let usage = usages[leaf.varying.variable];
        let class = if usage.is_shared { StorageClass::Private } else { StorageClass::Function };
        if usage.stays_whole {
            let ty = module.held_type(leaf.varying.variable).unwrap_or_default();
            let pointer = module.pointer_type(StorageClass::Private, ty);
            module.define(leaf.varying.variable, pointer, Draft::variable(StorageClass::Private, None));
        } else if leaf.is_whole_slot && !(leaf.varying.is_input && usage.is_shared) {
            leaf.home = leaf.slot;
            interface.shares_output |= usage.is_shared;
        } else if leaf.varying.is_used {
            let pointer = module.pointer_type(class, leaf.varying.ty);
            let home = module.create(pointer, Draft::variable(class, None));
            module.name(home, &name_of(&leaf.varying, entry));
            if usage.is_shared {
                module.append(spirant_ir::Section::Globals, home)
            } else {
                locals.push(home)
            }
            leaf.home = Some(home);
        }
    }
    for (user, variable) in users {
        redirect(module, user, variable, &leaves[usages[variable].first..usages[variable].end]);
    }
    leaves.retain(|leaf| leaf.home != leaf.slot || usages[leaf.varying.variable].stays_whole);
    leaves.retain(|leaf| leaf.varying.is_used);
    for variable in leaves.iter().filter_map(|leaf| leaf.slot) {
        if let Ok(position) = interface.slots.binary_search_by_key(&variable, |slot| slot.variable) {
            interface.slots[position].is_copied = true;
        }
    }
    copy_inputs(module, entry, &leaves, locals);
    before_returns(module, entry, |code| {
        leaves.iter().filter(|it| !it.varying.is_input).for_each(|it| it.copy_out(code))
    });
    interface.output = interface.slots.iter().any(|slot| !slot.is_input).then(|| module.reserve());
    Ok(interface)
}

fn name_of(varying: &Varying, entry: &Entry) -> String {
    match varying.built_in {
        Some(built_in) if let Some(row) = Row::find(built_in, entry.stage, varying.is_input) => row.name.into(),
        Some(BuiltIn::PointSize) => "point_size".into(),
        Some(BuiltIn::PointCoord) => "point_coord".into(),
        _ if varying.name.is_empty() => format!("location_{}", varying.location.unwrap_or(0)),
        _ => varying.name.clone(),
    }
}

/// Built-ins that have one value in WebGPU, which has one device and draws each point as one pixel.
fn fixed_value(built_in: BuiltIn) -> Option<f64> {
    [(BuiltIn::PointSize, 1.0), (BuiltIn::PointCoord, 0.5), (BuiltIn::DeviceIndex, 0.0)]
        .iter()
        .find_map(|&(known, value)| (known == built_in).then_some(value))
}

fn assign_slots(module: &mut Module, entry: &Entry, interface: &mut Interface) -> Result<Vec<Leaf>> {
    let mut all = varyings(module, entry)?;
    for is_input in [true, false] {
        let taken = all.iter().filter(|it| it.is_input == is_input).filter_map(|it| it.location).max();
        let unplaced =
            all.iter_mut().filter(|it| it.is_input == is_input && it.location.is_none() && it.built_in.is_none());
        unplaced
            .zip(taken.map_or(0, |last| last.saturating_add(1))..u32::MAX)
            .for_each(|(it, free)| it.location = Some(free));
    }
    let key = |it: &Varying| (it.is_input, it.location, it.index);
    let mut sharers = HashMap::<_, u32>::new();
    // One that starts within its location needs all of that too.
    all.iter()
        .filter(|it| it.built_in.is_none())
        .for_each(|it| *sharers.entry(key(it)).or_default() += 1 + it.component);

    let mut slots = HashMap::new();
    let mut leaves = Vec::new();
    for varying in all {
        let is_shared = varying.built_in.is_none() && sharers[&key(&varying)] > 1;
        let slot = attach(module, entry, &varying, is_shared)?.map(|(attachment, ty)| {
            let name = name_of(&varying, entry);
            let built_in = varying.built_in.map(|_| name.clone());
            let add = || interface.add(module, &varying, attachment, ty, name);
            (*slots.entry((key(&varying), built_in)).or_insert_with(add), ty)
        });
        let is_whole_slot = !is_shared && slot.is_some_and(|(_, ty)| ty == varying.ty);
        leaves.push(Leaf { varying, slot: slot.map(|(slot, _)| slot), is_whole_slot, home: None });
    }
    // A vertex shader must give a position, whether or not the module does.
    if let Some(row) = Row::find(BuiltIn::Position, entry.stage, false)
        && !slots.keys().any(|(_, built_in)| built_in.as_deref() == Some(row.name))
    {
        let ty = row.ty(module);
        interface.add(module, &Varying::default(), Attachment::BuiltIn(row), ty, row.name.into());
    }
    Ok(leaves)
}

/// Where a varying goes, and the type that it has there.
fn attach(module: &mut Module, entry: &Entry, varying: &Varying, is_shared: bool) -> Result<Option<(Attachment, Id)>> {
    let refuse = |lacked: &str| Err(Refusal::new(varying.variable, lacked));
    let component = module.component_type(varying.ty);
    // The next stage may read an output that this one never writes.
    let is_expected =
        !varying.is_input && varying.built_in.is_none() && module.scalar(component).is_some_and(|it| it.bits() <= 32);
    if !varying.is_used && !is_expected {
        return Ok(None);
    }
    let Some(built_in) = varying.built_in else {
        if varying.qualifiers.intersects(Qualifiers::PER_VERTEX | Qualifiers::PER_PRIMITIVE | Qualifiers::PER_VIEW) {
            return refuse("inputs for each vertex, primitive or view");
        }
        let ty = if is_shared { module.vector_type(component, 4) } else { varying.ty };
        return Ok(Some((Attachment::Location(varying.location.unwrap_or(0), varying.index), ty)));
    };
    let Some(row) = Row::find(built_in, entry.stage, varying.is_input) else {
        let direction = if varying.is_input { "input" } else { "output" };
        return fixed_value(built_in)
            .map_or_else(|| refuse(&format!("built-in {direction} {built_in:?}")), |_| Ok(None));
    };
    let ty = match built_in {
        BuiltIn::FragCoord if entry.has_mode(module, ExecutionMode::PixelCenterInteger) => {
            return refuse("pixel centers at whole numbers");
        }
        BuiltIn::ClipDistance if module.element_count(varying.ty).is_none_or(|count| count > MOST_CLIP_DISTANCES) => {
            return refuse("more than 8 clip distances");
        }
        BuiltIn::ClipDistance => varying.ty,
        _ => row.ty(module),
    };
    Ok(Some((Attachment::BuiltIn(row), ty)))
}

impl Interface {
    fn add(&mut self, module: &mut Module, varying: &Varying, attachment: Attachment, ty: Id, name: String) -> Id {
        let Varying { is_input, qualifiers, .. } = *varying;
        let variable =
            module.global_variable(if is_input { StorageClass::Input } else { StorageClass::Output }, ty, None);
        module[variable].place = module[varying.variable].place;
        if let Attachment::BuiltIn(row) = attachment {
            module.decorate(variable, Attribute::BuiltIn(row.built_in));
        }
        self.slots.push(Slot { variable, is_input, attachment, qualifiers, name, is_copied: false });
        variable
    }
}

/// How each variable is used, and each instruction that names one.
fn survey(module: &Module, entry: &Entry, leaves: &[Leaf]) -> (Table<Usage>, Vec<(Id, Id)>) {
    let mut usages = Table::<Usage>::new(module);
    let mut first = 0;
    for own in leaves.chunk_by(|one, other| one.varying.variable == other.varying.variable) {
        usages[own[0].varying.variable] = Usage { first, end: first + own.len(), ..Usage::default() };
        first += own.len();
    }
    let mut users = Vec::new();
    for function in &module.functions {
        for user in function.body() {
            for variable in module.args(user).filter(|&operand| module[operand].op == Op::Variable) {
                let Usage { first, end, .. } = usages[variable];
                if end > 0 {
                    usages[variable].stays_whole |= leaf_reached(module, user, &leaves[first..end]).is_none();
                    usages[variable].is_shared |= function.id != entry.function;
                    users.push((user, variable));
                }
            }
        }
    }
    (usages, users)
}

/// The one leaf of a variable that a user of the variable stays within. They are in the order of their paths.
fn leaf_reached<'a>(module: &Module, user: Id, leaves: &'a [Leaf]) -> Option<&'a Leaf> {
    let indices = module.get::<AccessChain<'_>>(user).into_iter().flat_map(|chain| chain.indices.iter());
    let path: smallvec::SmallVec<[u32; 4]> = indices.map_while(|index| module.index(index)).collect();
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

fn copy_inputs(module: &mut Module, entry: &Entry, leaves: &[Leaf], mut locals: Vec<Id>) {
    module.edit_functions(|module, function| {
        function.sweep(module);
        if function.id == entry.function {
            function.variables.append(&mut locals);
            let mut code = Code(Builder::new(module, function));
            let mut body = Vec::new();
            code.reopen(0, &mut body);
            leaves.iter().filter(|leaf| leaf.varying.is_input).for_each(|leaf| leaf.copy_in(&mut code));
            body.into_iter().for_each(|id| code.keep(id));
        }
        true
    });
}

impl Leaf {
    fn pointer(&self, code: &mut Code<'_>) -> Id {
        self.home.unwrap_or_else(|| code.part_pointer(self.varying.variable, &self.varying.path))
    }

    fn copy_in(&self, code: &mut Code<'_>) {
        let Varying { ty, component, built_in, .. } = self.varying;
        let value = match self.slot.map(|slot| code.load(slot)) {
            None if code.module[code.module.component_type(ty)].op == Op::TypeInt => code.module.zero(ty),
            None => code.number(ty, built_in.and_then(fixed_value).unwrap_or(0.0)),
            Some(whole) if self.is_whole_slot => whole,
            Some(mask) if built_in == Some(BuiltIn::SampleMask) => {
                let word = code.module.element_type(ty, 0).unwrap_or_default();
                let rest = std::iter::repeat_n(
                    code.module.zero(word),
                    code.module.element_count(ty).unwrap_or(1) as usize - 1,
                );
                let first = code.cast(word, mask);
                code.add(ty, Draft::construct([first].into_iter().chain(rest)))
            }
            Some(whole) if built_in.is_some() => code.cast(ty, whole),
            Some(whole) => {
                let indices = component..component + code.module.component_count(ty);
                let components: Vec<Id> = indices.map(|index| code.part(whole, index.min(3))).collect();
                let value = code.compose(&components);
                code.cast(ty, value)
            }
        };
        let pointer = self.pointer(code);
        code.store(pointer, value);
    }

    fn copy_out(&self, code: &mut Code<'_>) {
        let Some(slot) = self.slot else { return };
        let ty = code.module.held_type(slot).unwrap_or_default();
        let pointer = self.pointer(code);
        let mut value = code.load(pointer);
        if self.varying.built_in == Some(BuiltIn::SampleMask) {
            value = part_of(code, value, 0);
        }
        if self.is_whole_slot || self.varying.built_in.is_some() {
            let value = code.cast(ty, value);
            return code.store(slot, value);
        }
        for (index, component) in (self.varying.component..4).zip(code.decompose(value)) {
            let pointer = code.part_pointer(slot, &[index]);
            let component = code.cast(code.module.component_type(ty), component);
            code.store(pointer, component);
        }
    }
}
