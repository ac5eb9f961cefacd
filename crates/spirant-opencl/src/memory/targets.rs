//! Finds the objects that a tag may name, by following it back to the constants that it comes from.

use hashbrown::{HashMap, HashSet};
use smallvec::SmallVec;
use spirant_ir::view::{Call, Load, Phi, Select, Store, View};
use spirant_ir::{Id, Module};
use spirant_spirv::Op;

use super::{Access, Action, DEVICE_MEMORY, Memory, Object, Placeholder, Storage, Tag};
use crate::Options;
use crate::types::Space;

/// They are in order.
pub type Tags = SmallVec<[Tag; 4]>;

/// How many stores to one place are followed from each load.
const MOST_STORES: usize = 32;

/// Where a tag comes from.
#[derive(Clone, Default)]
struct Trail {
    tags: Tags,
    /// It comes out of memory or out of an integer, and so may be any that has gone there.
    is_recovered: bool,
    /// It comes out of a cast.
    is_forged: bool,
    /// The optimizer has made it in a way that cannot be followed.
    is_lost: bool,
}

#[derive(Default)]
pub struct Targets {
    /// What is passed to each parameter and stored to each variable.
    feeds: HashMap<Id, Vec<Id>>,
    /// The tags that are stored at each known place in an object.
    cells: HashMap<(Tag, u32), SmallVec<[Id; 2]>>,
    /// The kernels that store tags at other places too, or too many at one.
    untracked: HashSet<u32>,
    /// The objects whose tags each kernel puts in memory or in integers.
    escaped: HashMap<u32, Tags>,
    /// The same for program-scope objects, which one kernel may leave for another.
    escaped_for_all: Tags,
    /// These are kept, as replacing placeholders blurs them.
    trails: HashMap<Id, Trail>,
}

fn ordered(mut tags: Tags) -> Tags {
    tags.sort_unstable();
    tags.dedup();
    tags
}

impl Targets {
    pub fn new(module: &Module, memory: &Memory) -> Self {
        let (mut targets, mut escaping) = (Self::default(), HashMap::<u32, Vec<Id>>::new());
        let parameters: HashMap<Id, &[Id]> = module.functions.iter().map(|it| (it.id, &it.parameters[..])).collect();
        for id in module.functions.iter().flat_map(|function| function.body()) {
            let mut feed = |to, value| targets.feeds.entry(to).or_default().push(value);
            if let Some(Store { pointer, value, .. }) = module.get(id) {
                feed(pointer, value);
            } else if let Some(Call { function, arguments }) = module.get(id) {
                parameters[&function].iter().zip(arguments.iter()).for_each(|(&to, value)| feed(to, value));
            } else if let Some(placeholder) = module.get::<Placeholder>(id) {
                let Access { action, kernel, .. } = memory.accesses[placeholder.access];
                match (action, placeholder.value()) {
                    (Action::Address, _) => escaping.entry(kernel).or_default().push(placeholder.tag),
                    (Action::StoreTag, Some(stored)) => {
                        escaping.entry(kernel).or_default().push(stored);
                        match cell(module, placeholder).map(|cell| targets.cells.entry(cell).or_default()) {
                            Some(stores) if stores.len() < MOST_STORES => stores.push(stored),
                            _ => _ = targets.untracked.insert(kernel),
                        }
                    }
                    _ => {}
                }
            }
        }
        let mut for_all: Tags = memory.addresses.pointees.iter().copied().chain([DEVICE_MEMORY]).collect();
        for (kernel, ids) in escaping {
            let trail = targets.trace(module, memory, ids);
            let tags = if trail.is_lost { all_of(memory, kernel) } else { trail.tags };
            for_all.extend(tags.iter().copied().filter(|&tag| memory.object(tag).kernel.is_none()));
            targets.escaped.insert(kernel, tags);
        }
        Self { escaped_for_all: ordered(for_all), ..targets }
    }

    /// The objects that a placeholder may reach.
    pub fn of(&mut self, module: &Module, memory: &Memory, id: Id) -> Tags {
        let Some(placeholder) = module.get::<Placeholder>(id) else { return Tags::new() };
        let access = &memory.accesses[placeholder.access];
        let tag = if matches!(access.action, Action::Locate { .. }) { id } else { placeholder.tag };
        let mut tags = self.named_by(module, memory, tag, access.kernel);
        tags.retain(|tag| memory.object(*tag).suits(access, &memory.options));
        tags
    }

    pub fn named_by(&mut self, module: &Module, memory: &Memory, tag: Id, kernel: u32) -> Tags {
        let Trail { mut tags, is_recovered, is_lost, .. } = self.trail(module, memory, tag);
        if is_lost {
            return all_of(memory, kernel);
        }
        if is_recovered {
            tags.extend(self.escaped.get(&kernel).into_iter().flatten().chain(&self.escaped_for_all).copied());
        }
        ordered(tags)
    }

    pub fn is_forged(&mut self, module: &Module, memory: &Memory, tag: Id) -> bool {
        self.trail(module, memory, tag).is_forged
    }

    fn trail(&mut self, module: &Module, memory: &Memory, tag: Id) -> Trail {
        if let Some(tag) = known_tag(module, memory, tag) {
            return Trail { tags: Tags::from_elem(tag, 1), ..Trail::default() };
        }
        if !self.trails.contains_key(&tag) {
            self.trails.insert(tag, self.trace(module, memory, vec![tag]));
        }
        self.trails[&tag].clone()
    }

    fn trace(&self, module: &Module, memory: &Memory, mut pending: Vec<Id>) -> Trail {
        let (mut trail, mut seen) = (Trail::default(), HashSet::new());
        while let Some(id) = pending.pop() {
            if !seen.insert(id) {
                continue;
            }
            if let Some(known) = self.trails.get(&id) {
                trail.tags.extend_from_slice(&known.tags);
                trail.is_recovered |= known.is_recovered;
                trail.is_forged |= known.is_forged;
                trail.is_lost |= known.is_lost;
                continue;
            }
            match module.view(id) {
                _ if module.is_undef(id) => {}
                _ if module.is_constant(id) => trail.tags.extend(known_tag(module, memory, id)),
                _ if matches!(module[id].op, Op::Variable | Op::FunctionParameter) => {
                    pending.extend(self.feeds.get(&id).into_iter().flatten());
                }
                View::Phi(Phi { incoming }) => pending.extend(incoming.iter().map(|(value, _)| value)),
                View::Select(Select { if_true, if_false, .. }) => pending.extend([if_true, if_false]),
                View::Load(Load { pointer, .. }) => pending.push(pointer),
                _ => match module.get(id).map(|it: Placeholder<'_>| (it, memory.accesses[it.access])) {
                    Some((placeholder, Access { action: Action::LoadTag, kernel, .. })) => {
                        match cell(module, placeholder).filter(|_| !self.untracked.contains(&kernel)) {
                            Some(cell) => pending.extend(self.cells.get(&cell).into_iter().flatten()),
                            None => trail.is_recovered = true,
                        }
                    }
                    Some((_, Access { action: Action::Locate { is_cast }, .. })) => {
                        trail.is_recovered = true;
                        trail.is_forged |= is_cast;
                    }
                    _ => trail.is_lost = true,
                },
            }
        }
        Trail { tags: ordered(trail.tags), ..trail }
    }
}

/// The object and the offset of a placeholder, if they are constants.
fn cell(module: &Module, placeholder: Placeholder<'_>) -> Option<(Tag, u32)> {
    module.index(placeholder.tag).zip(module.index(placeholder.offset()?))
}

fn known_tag(module: &Module, memory: &Memory, id: Id) -> Option<Tag> {
    module.index(id).filter(|&tag| (tag as usize) < memory.objects.len())
}

fn all_of(memory: &Memory, kernel: u32) -> Tags {
    (0..).zip(&memory.objects).filter(|(_, it)| it.kernel.is_none_or(|own| own == kernel)).map(|(tag, _)| tag).collect()
}

impl Object {
    pub(super) fn suits(&self, access: &Access, options: &Options) -> bool {
        let writes = matches!(access.action, Action::Store | Action::StoreTag | Action::Atomic(..));
        match (&self.storage, access.action) {
            (Storage::Image(..) | Storage::Sampler(_), action) => matches!(action, Action::Image(_)),
            (_, Action::Image(_)) => false,
            (Storage::Table(_) | Storage::Uploaded(_) | Storage::Uniform(_) | Storage::PushConstants, _) if writes => {
                false
            }
            (Storage::Physical, Action::LoadTag | Action::StoreTag) => false,
            (Storage::Physical, _) => {
                options.has_physical_buffers && !matches!(access.space, Space::Private | Space::Local)
            }
            _ => access.space == self.space || access.space == Space::Generic,
        }
    }
}
