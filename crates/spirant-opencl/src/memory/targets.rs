//! Finds the objects that a tag may name, by following it back to the constants that it comes from.

use hashbrown::{HashMap, HashSet};
use smallvec::SmallVec;
use spirant_opt::ir::{Id, Module};
use spirant_spirv::Op;

use super::{Access, Action, Memory, Storage, Tag, placeholder};
use crate::types::Space;

pub type Tags = SmallVec<[Tag; 4]>;

#[derive(Default)]
pub struct Targets {
    /// What is passed to each parameter and stored to each variable.
    feeds: HashMap<Id, Vec<Id>>,
    /// The tags that each kernel stores in memory.
    stored: HashMap<u32, Vec<Id>>,
    /// The answer for each tag that is no constant, or `None` if it could be anything.
    origins: HashMap<Id, Option<Tags>>,
}

impl Targets {
    pub fn new(module: &Module, memory: &Memory) -> Self {
        let mut targets = Self::default();
        let parameters: HashMap<Id, &[Id]> = module.functions.iter().map(|it| (it.id, &it.parameters[..])).collect();
        for id in module.functions.iter().flat_map(|function| function.body()) {
            let mut feed = |to, value| targets.feeds.entry(to).or_default().push(value);
            match (module[id].op, placeholder(module, id).map(|access| memory.accesses[access])) {
                (Op::Store, _) => feed(module.arg(id, 0), module.arg(id, 1)),
                (Op::FunctionCall, _) => {
                    parameters[&module.arg(id, 0)]
                        .iter()
                        .zip(module.args(id).skip(1))
                        .for_each(|(&to, value)| feed(to, value));
                }
                (_, Some(Access { action: Action::StoreTag, kernel, .. })) => {
                    targets.stored.entry(kernel).or_default().push(module.arg(id, 3));
                }
                _ => {}
            }
        }
        targets
    }

    /// The objects that an access through `tag` may reach. The answer is kept, as replacing placeholders blurs the trail.
    pub fn of(&mut self, module: &Module, memory: &Memory, tag: Id, access: &Access) -> Tags {
        let origins = match module.index(tag) {
            Some(tag) => Some(Tags::from_elem(tag, 1)),
            None if let Some(known) = self.origins.get(&tag) => known.clone(),
            None => {
                let origins = self.trace(module, memory, tag);
                self.origins.entry(tag).or_insert(origins).clone()
            }
        };
        let all = 1..=memory.objects.len() as Tag;
        let is_own = |tag: &Tag| memory.object(*tag).kernel.is_none_or(|kernel| kernel == access.kernel);
        let mut tags = origins.unwrap_or_else(|| all.clone().filter(is_own).collect());
        tags.retain(|tag| all.contains(tag) && suits(memory, *tag, access));
        tags
    }

    fn trace(&self, module: &Module, memory: &Memory, tag: Id) -> Option<Tags> {
        let (mut tags, mut seen, mut pending) = (Tags::new(), HashSet::new(), vec![tag]);
        while let Some(id) = pending.pop() {
            if !seen.insert(id) {
                continue;
            }
            match module[id].op {
                Op::Constant | Op::ConstantNull => tags.extend(module.index(id)),
                Op::Undef => {}
                Op::Phi => pending.extend(module.incoming(id).map(|(value, _)| value)),
                Op::Select => pending.extend(module.args(id).skip(1)),
                Op::Load => pending.push(module.arg(id, 0)),
                Op::Variable | Op::FunctionParameter => pending.extend(self.feeds.get(&id).into_iter().flatten()),
                _ => {
                    let access =
                        Some(memory.accesses[placeholder(module, id)?]).filter(|it| it.action == Action::LoadTag)?;
                    pending.extend(self.stored.get(&access.kernel).into_iter().flatten());
                }
            }
        }
        tags.sort_unstable();
        tags.dedup();
        Some(tags)
    }
}

fn suits(memory: &Memory, tag: Tag, access: &Access) -> bool {
    let object = memory.object(tag);
    match (&object.storage, access.action) {
        (Storage::Image(..) | Storage::Sampler(_), action) => matches!(action, Action::Image(_)),
        (_, Action::Image(_)) => false,
        (Storage::Table(_) | Storage::Uniform(_) | Storage::PushConstants, Action::Store | Action::Atomic(..)) => false,
        _ => access.space == object.space || access.space == Space::Generic,
    }
}
