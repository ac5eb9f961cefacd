//! Gives each resource its index: in Metal's table of buffers, of textures or of samplers, or in an argument buffer.
//!
//! Unless the user chooses, the resources in use are numbered in the module's order, as hosts of SPIRV-Cross expect.

use hashbrown::HashMap;
use spirant_ir::view::{SpecConstant, Variable};
use spirant_ir::{Attribute, Draft, Id, Module, Section, Table, Type};
use spirant_spirv::{Dim, Op, StorageClass};

use super::Options;
use crate::legalize::Split;
use crate::{Descriptor, Origin, Refusal, Result};

/// Later sets stay out of argument buffers.
const ARGUMENT_BUFFERS: u32 = 8;

/// One of Metal's tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Bank {
    Buffer,
    Texture,
    Sampler,
}

impl Bank {
    pub fn attribute(self) -> &'static str {
        ["buffer", "texture", "sampler"][self as usize]
    }

    fn capacity(self) -> u32 {
        [31, 128, 16][self as usize]
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// A variable of the module.
    Own,
    /// The sampler of this variable.
    SamplerOf(Id),
    /// The memory of this image, for its atomics.
    TexelsOf(Id),
    /// The sizes of buffers.
    Sizes,
    /// It has the descriptor, and so the index, of this variable.
    AliasOf(Id),
}

#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub variable: Id,
    pub role: Role,
    pub origin: Origin,
    pub bank: Bank,
    /// The set whose argument buffer it is in.
    pub set: Option<u32>,
    pub index: u32,
    /// None unless it is an array.
    pub length: Option<u32>,
}

impl Slot {
    pub fn is_block(&self) -> bool {
        matches!(self.role, Role::Own | Role::AliasOf(_))
    }

    pub fn descriptor(&self) -> Option<Descriptor> {
        if let Origin::Descriptor(descriptor) = self.origin { Some(descriptor) } else { None }
    }

    fn count(&self) -> u32 {
        self.length.unwrap_or(1)
    }

    /// The slots in one argument buffer share their numbers, whatever they hold.
    fn space(&self) -> Space {
        self.set.map_or(Space::Bank(self.bank), Space::Set)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Space {
    Bank(Bank),
    Set(u32),
}

/// The variables that passes have added beside those of images.
pub(super) struct Companions {
    pub samplers: Table<Id>,
    pub texels: Table<Id>,
}

impl Companions {
    pub fn new(splits: &[Split]) -> Self {
        let mut samplers = Table::default();
        splits.iter().for_each(|split| samplers[split.image] = split.sampler);
        Self { samplers, texels: Table::default() }
    }
}

#[derive(Default)]
pub(super) struct Slots {
    pub list: Vec<Slot>,
    /// Each set that is an argument buffer, with the index of that.
    pub sets: Vec<(u32, u32)>,
    /// Input attachments that are read from the framebuffer.
    pub attachments: Vec<Id>,
    positions: Table<Option<usize>>,
    /// The next automatic index.
    next: HashMap<Space, u32>,
}

impl Slots {
    /// `used` is sorted.
    pub fn assign(
        module: &Module,
        used: &[Id],
        companions: &Companions,
        shared: &crate::Options,
        options: &Options,
    ) -> Result<Self> {
        let mut slots = Self::default();
        let mut is_added = Table::<bool>::new(module);
        let mut owners = HashMap::new();
        for &variable in module.section(Section::Globals) {
            let [sampler, texels] = [&companions.samplers, &companions.texels].map(|table| table[variable]);
            [sampler, texels].into_iter().for_each(|companion| is_added[companion] = true);
            let Some(mut slot) = describe(module, variable, options).filter(|_| !is_added[variable]) else { continue };
            if used.binary_search(&variable).is_err() && !(options.keeps_unused_arguments && slot.set.is_some()) {
                continue;
            }
            let (element, length) = elements(module, &slot, options)?;
            let dim = module.image(element).map(|image| image.dim);
            if dim == Some(Dim::SubpassData) && options.framebuffer_fetch {
                slots.attachments.push(variable);
                continue;
            }
            slot.length = length;
            if module[element].op == Op::TypeStruct && length.is_none() && is_bound(module, variable) {
                let owner = *owners.entry(slot.origin).or_insert(variable);
                slot.role = if owner == variable { Role::Own } else { Role::AliasOf(owner) };
            }
            slots.push(slot);
            if sampler.is_some() && dim != Some(Dim::Buffer) {
                let origin = Origin::SamplerOf(slot.descriptor().unwrap_or_default());
                slots.push(Slot {
                    variable: sampler,
                    role: Role::SamplerOf(variable),
                    origin,
                    bank: Bank::Sampler,
                    ..slot
                });
            }
            if texels.is_some() {
                slots.push(Slot { variable: texels, role: Role::TexelsOf(variable), bank: Bank::Buffer, ..slot });
            }
        }
        slots.number(module, shared, options);
        Ok(slots)
    }

    pub fn of(&self, variable: Id) -> Option<&Slot> {
        self.positions[variable].map(|position| &self.list[position])
    }

    /// The variable that has the sizes of the buffers in a set, or of those in none. It is made when first asked for.
    pub fn sizes(&mut self, module: &mut Module, set: Option<u32>, options: &Options) -> Id {
        if let Some(known) = self.list.iter().rfind(|slot| slot.role == Role::Sizes && slot.set == set) {
            return known.variable;
        }
        if set.is_some() {
            // Hosts of SPIRV-Cross bind this one whenever any is needed.
            self.sizes(module, None, options);
        }
        let uint = module.int_type(32, false);
        let table = table_of(module, uint);
        let variable = module.global_variable(StorageClass::Uniform, table, None);
        let mut slot = Slot {
            variable,
            role: Role::Sizes,
            origin: Origin::Named,
            bank: Bank::Buffer,
            set,
            index: 0,
            length: None,
        };
        slot.index = if set.is_some() { self.take(&slot, &self.taken(|_| true)) } else { options.sizes_buffer };
        self.push(slot);
        variable
    }

    fn push(&mut self, slot: Slot) {
        self.positions[slot.variable] = Some(self.list.len());
        self.list.push(slot);
    }

    fn number(&mut self, module: &Module, shared: &crate::Options, options: &Options) {
        let mut sets: Vec<u32> = self.list.iter().filter_map(|slot| slot.set).collect();
        sets.sort_unstable();
        sets.dedup();
        for set in sets {
            let index = options.set_indices.iter().rfind(|pair| pair.0 == set).map_or(set, |pair| pair.1);
            self.sets.push((set, index));
            let next = self.next.entry(Space::Bank(Bank::Buffer)).or_default();
            *next = index.saturating_add(1).max(*next);
        }
        let chosen: Vec<_> = self.list.iter().map(|slot| chosen_index(module, slot, shared, options)).collect();
        self.list.iter_mut().zip(&chosen).for_each(|(slot, index)| slot.index = index.unwrap_or(0));
        let taken = self.taken(|position| chosen[position].is_some());
        for (position, chosen) in chosen.into_iter().enumerate() {
            let slot = self.list[position];
            self.list[position].index = match (slot.role, chosen) {
                (Role::AliasOf(owner), _) => self.of(owner).map_or(0, |owner| owner.index),
                (_, Some(index)) => index,
                (_, None) => self.take(&slot, &taken),
            };
        }
    }

    /// The first index and the count of some slots, and of the argument buffers, in order.
    fn taken(&self, is_numbered: impl Fn(usize) -> bool) -> Vec<(Space, u32, u32, Id)> {
        let slots =
            (0..).zip(&self.list).filter(|&(at, slot)| is_numbered(at) && !matches!(slot.role, Role::AliasOf(_)));
        let sets = self.sets.iter().map(|&(_, index)| (Space::Bank(Bank::Buffer), index, 1, Id::NONE));
        let mut taken: Vec<_> =
            slots.map(|(_, it)| (it.space(), it.index, it.count(), it.variable)).chain(sets).collect();
        taken.sort_unstable();
        taken
    }

    /// The next automatic index at which a slot overlaps none that is taken.
    fn take(&mut self, slot: &Slot, taken: &[(Space, u32, u32, Id)]) -> u32 {
        let next = self.next.entry(slot.space()).or_default();
        for &(_, start, count, _) in taken.iter().filter(|range| range.0 == slot.space()) {
            if start < next.saturating_add(slot.count()) {
                *next = start.saturating_add(count).max(*next);
            }
        }
        std::mem::replace(next, next.saturating_add(slot.count()))
    }

    /// Refuses what Metal would: an index that is past the end of its table, or that two resources have.
    pub fn check(&self) -> Result<()> {
        let mut last: Option<(Space, u32)> = None;
        for (space, start, count, variable) in self.taken(|_| true) {
            let attribute = if let Space::Bank(bank) = space { bank.attribute() } else { "id" };
            let end = start.saturating_add(count);
            if last.replace((space, end)).is_some_and(|last| last.0 == space && start < last.1) {
                return Err(Refusal::new(variable, format!("room for two resources at `{attribute}({start})`")));
            }
            if let Space::Bank(bank) = space
                && end > bank.capacity()
            {
                let lacked = format!("`{attribute}({})`: the last is {}", end - 1, bank.capacity() - 1);
                return Err(Refusal::new(variable, lacked));
            }
        }
        Ok(())
    }
}

/// The type of a buffer that is only an array. The printer declares it as a pointer.
pub(super) fn table_of(module: &mut Module, element: Id) -> Id {
    module.add(Section::Globals, Id::NONE, Draft::new(Op::TypeRuntimeArray, [element]))
}

fn is_bound(module: &Module, variable: Id) -> bool {
    module.attributes(variable).any(|attribute| matches!(attribute, Attribute::Binding(_)))
}

/// The slot of a variable that is a resource, but for its index and its length.
fn describe(module: &Module, variable: Id, options: &Options) -> Option<Slot> {
    use StorageClass as Class;
    let class = module.get::<Variable>(variable)?.class;
    let descriptor = Descriptor::of(module, variable).unwrap_or_default();
    let origin = match class {
        Class::PushConstant => Origin::PushConstants,
        Class::UniformConstant if crate::legalize::table_in(module, variable).is_some() => return None,
        Class::Uniform | Class::StorageBuffer | Class::UniformConstant => Origin::Descriptor(descriptor),
        _ => return None,
    };
    let bank = match module[module.innermost(module.held_type(variable)?)].op {
        Op::TypeImage => Bank::Texture,
        Op::TypeSampler => Bank::Sampler,
        _ => Bank::Buffer,
    };
    let is_argument = options.argument_buffers && class != Class::PushConstant;
    let set = Some(descriptor.set)
        .filter(|set| is_argument && *set < ARGUMENT_BUFFERS && !options.discrete_sets.contains(set));
    Some(Slot { variable, role: Role::Own, origin, bank, set, index: 0, length: None })
}

/// The type of one resource of a variable, and how many there are if it is an array of them.
fn elements(module: &Module, slot: &Slot, options: &Options) -> Result<(Id, Option<u32>)> {
    let ty = module.held_type(slot.variable).unwrap_or_default();
    let is_loose = module.storage_class(slot.variable) == Some(StorageClass::UniformConstant)
        && module.is_plain(module.innermost(ty));
    let (element, length) = match module.ty(ty) {
        Type::Array { element, length } if !is_loose => {
            let default = module.get::<SpecConstant>(length).map(|constant| constant.default.as_u64() as u32);
            (element, module.index(length).or(default))
        }
        Type::RuntimeArray { element } => (
            element,
            binding_of(slot.origin, options).map(|it| it.count).filter(|&count| count > 0).or(options.array_length),
        ),
        _ => return Ok((ty, None)),
    };
    match length.filter(|&length| length > 0) {
        _ if module.innermost(element) != element => Err(Refusal::new(slot.variable, "arrays of arrays of resources")),
        None => Err(Refusal::new(slot.variable, "arrays of resources without a length: set `array-length`")),
        length => Ok((element, length)),
    }
}

fn binding_of(origin: Origin, options: &Options) -> Option<&super::Binding> {
    let descriptor = match origin {
        Origin::Descriptor(descriptor) | Origin::SamplerOf(descriptor) => Some(descriptor),
        _ => None,
    };
    options.bindings.iter().rfind(|binding| binding.descriptor == descriptor)
}

fn chosen_index(module: &Module, slot: &Slot, shared: &crate::Options, options: &Options) -> Option<u32> {
    let (owner, place) = match slot.role {
        Role::TexelsOf(image) => (image, None),
        Role::SamplerOf(image) => (image, shared.place_of(slot.origin)),
        _ => (slot.variable, shared.place_of(slot.origin)),
    };
    let bound = binding_of(slot.origin, options).map(|it| [it.buffer, it.texture, it.sampler][slot.bank as usize]);
    let decorated =
        module.attributes(owner).find_map(|it| if let Attribute::Binding(it) = it { Some(it) } else { None });
    place.map(|place| place.binding).or(bound).or(decorated.filter(|_| options.bindings_as_indices))
}
