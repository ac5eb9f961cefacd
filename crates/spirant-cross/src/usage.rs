//! What the code of the chosen entry point refers to.

use std::ops::Range;

use hashbrown::{HashMap, HashSet};
use spirant_spirv::read::{Instruction, ReadError};
use spirant_spirv::{BuiltIn, Decoration, ExecutionModel, Op, StorageClass};

use crate::{Category, Length, Resource, Shader, Target};

/// No device has so many locations, and an invalid module may put a structure in itself.
const MOST_PARTS: usize = 1024;

/// Some global variables.
#[derive(Clone, Debug, Default)]
pub struct VariableSet(HashSet<u32>);

impl VariableSet {
    /// Whether a variable is among them.
    pub fn contains(&self, id: u32) -> bool {
        self.0.contains(&id)
    }
}

/// A member of a buffer that is accessed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BufferRange {
    pub member: u32,
    pub offset: u32,
    /// The bytes from there to the next member, or to the end of the last.
    pub size: u64,
}

/// An instruction's mention of a global variable or, in a call, of a function.
#[derive(Clone, Copy)]
struct Mention<'m> {
    id: u32,
    by: Instruction<'m>,
}

impl<'m> Mention<'m> {
    /// There are none where all of the variable is meant.
    fn indices(self) -> &'m [u32] {
        let is_chain = matches!(self.by.op(), Op::AccessChain | Op::InBoundsAccessChain);
        if is_chain { self.by.words_from(4) } else { &[] }
    }
}

impl Shader {
    /// The variables that are used, and the outputs that a later stage may need even if they are never written.
    pub fn active_variables(&self) -> Result<VariableSet, ReadError> {
        let is_last = self.entry_point().is_some_and(|entry| entry.stage == ExecutionModel::Fragment);
        let outputs = self.variables().filter(|one| one.class == StorageClass::Output);
        let outputs = outputs.filter(|one| (one.has_initializer || !is_last) && self.is_in_interface(one.id, true));
        let used = self.mentions()?.into_iter().map(|mention| mention.id);
        Ok(VariableSet(used.chain(outputs.map(|one| one.id)).chain(self.added.iter().copied()).collect()))
    }

    /// The built-in inputs and outputs that are used.
    pub fn active_built_ins(&self) -> Result<HashSet<(BuiltIn, StorageClass)>, ReadError> {
        let built_in = self.variables().map(|variable| (variable.id, (self.built_ins(&variable), variable)));
        let built_in: HashMap<_, _> = built_in.filter(|(_, (meanings, _))| !meanings.is_empty()).collect();
        let mut active = HashSet::new();
        let initialized = built_in.values().filter(|(_, one)| one.has_initializer).map(|(_, one)| (one.id, &[][..]));
        for (id, indices) in self.mentions()?.into_iter().map(|one| (one.id, one.indices())).chain(initialized) {
            let Some((meanings, variable)) = built_in.get(&id) else { continue };
            let chosen = indices.get(variable.ty.lengths.len()).map(|&index| self.bits(index) as u32);
            let meant = meanings.iter().filter(|(member, _)| member.is_none() || chosen.is_none() || *member == chosen);
            active.extend(meant.map(|&(_, built_in)| (built_in, variable.class)));
        }
        Ok(active)
    }

    /// The members of a block that access chains lead into, in the order of their first uses.
    pub fn active_ranges(&self, id: u32) -> Result<Vec<BufferRange>, ReadError> {
        let Some(ty) = self.variable(id).map(|variable| variable.ty) else { return Ok(Vec::new()) };
        let range = |member: u32| {
            let offset = self.member_offset(ty.element, member)?;
            let gap = self.member_offset(ty.element, member.checked_add(1)?).and_then(|next| next.checked_sub(offset));
            let size = gap.map(u64::from).or_else(|| self.member_size(ty.element, member))?;
            Some(BufferRange { member, offset, size })
        };
        let mentions = self.mentions()?.into_iter().filter(|mention| mention.id == id);
        let members = mentions.filter_map(|mention| Some(self.bits(*mention.indices().get(ty.lengths.len())?) as u32));
        let mut seen = HashSet::new();
        Ok(members.filter(|&member| seen.insert(member)).filter_map(range).collect())
    }

    /// Whether an active input, or output, takes a location.
    pub fn is_location_active(&self, category: Category, location: u32) -> Result<bool, ReadError> {
        let resources = self.resources(Some(&self.active_variables()?));
        let mut variables = resources.iter().filter(|resource| resource.category == category);
        Ok(variables.any(|one| self.locations(one).iter().any(|taken| taken.contains(&location))))
    }

    /// A member without a location follows the one before.
    fn locations(&self, resource: &Resource) -> Vec<Range<u32>> {
        let Some(ty) = self.ty(resource.pointer) else { return Vec::new() };
        let members = (0..).zip(&ty.members).map(|(member, &id)| (Target(ty.element, Some(member)), id));
        let is_block = !ty.members.is_empty() && ty.lengths.is_empty();
        let parts = if is_block { members.collect() } else { vec![(resource.id.into(), resource.pointer)] };
        let mut next = self.decoration(resource.id, Decoration::Location).unwrap_or(0);
        let take = |(target, ty): (Target, u32)| {
            let first = self.decoration(target, Decoration::Location).unwrap_or(next);
            next = first.saturating_add(self.count_locations(ty));
            first..next
        };
        parts.into_iter().map(take).collect()
    }

    fn count_locations(&self, ty: u32) -> u32 {
        let mut pending = vec![(ty, 1u32)];
        let mut count = 0u32;
        for _ in 0..MOST_PARTS {
            let Some((id, copies)) = pending.pop() else { break };
            let Some(ty) = self.ty(id) else { continue };
            let lengths = ty.lengths.iter().map(|&length| match length {
                Length::Literal(length) => length,
                Length::Specialized(id) => self.evaluate(id).unwrap_or(1),
            });
            let copies = lengths.fold(copies, u32::saturating_mul);
            pending.extend(ty.members.iter().map(|&member| (member, copies)));
            count = count.saturating_add(if ty.members.is_empty() { copies.saturating_mul(ty.columns) } else { 0 });
        }
        count
    }

    /// Those of global variables, with each function taken at its first call.
    fn mentions(&self) -> Result<Vec<Mention<'_>>, ReadError> {
        let mut functions = self.mentions_by_function()?;
        let mut pending = self.entry_point().and_then(|entry| functions.remove(&entry.function)).unwrap_or_default();
        pending.reverse();
        let mut found = Vec::new();
        while let Some(mention) = pending.pop() {
            match functions.remove(&mention.id) {
                Some(inner) => pending.extend(inner.into_iter().rev()),
                None => found.push(mention),
            }
        }
        Ok(found)
    }

    fn mentions_by_function(&self) -> Result<HashMap<u32, Vec<Mention<'_>>>, ReadError> {
        let mut is_variable = self.index.module.id_map::<bool>();
        let mut functions = Vec::<(u32, Vec<_>)>::new();
        let mut parser = self.index.module.parser();
        while let Some(parsed) = parser.next_instruction()? {
            let by = parsed.instruction;
            match (by.op(), functions.last_mut()) {
                (Op::Function, _) => functions.push((parsed.result, Vec::new())),
                (Op::Variable, None) => is_variable[parsed.result] = true,
                (op, Some((_, mentions))) => {
                    let callee = (op == Op::FunctionCall).then(|| by.word(3));
                    let ids = parsed.used_ids().filter(|&id| is_variable[id]).chain(callee);
                    mentions.extend(ids.map(|id| Mention { id, by }));
                }
                _ => {}
            }
        }
        Ok(functions.into_iter().collect())
    }
}
