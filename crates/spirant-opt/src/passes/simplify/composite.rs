//! Looks through the making and taking apart of vectors, matrices, arrays and structures.

use smallvec::{SmallVec, smallvec};
use spirant_ir::view::{
    AccessChain, CompositeConstruct, CompositeExtract, CompositeInsert, ConstantComposite, VectorExtractDynamic,
    VectorInsertDynamic, VectorShuffle, View,
};
use spirant_ir::{Draft, Flags, Id, LONGEST_PATH, Module};
use spirant_spirv::Op;

use super::Simpler;

/// How many instructions back an element is sought.
const FARTHEST: usize = 64;
/// The most elements that a composite may have to be rebuilt from them.
const MOST_ELEMENTS: u32 = 16;

type Path = SmallVec<[u32; 4]>;

/// Where an element comes from: a value, and the indices within that. Without indices it is the value itself.
#[derive(Clone, PartialEq, Eq)]
struct Source {
    value: Id,
    path: Path,
}

fn is_transparent(module: &Module, id: Id) -> bool {
    let is_marked = module[id].flags.intersects(Flags::NON_UNIFORM | Flags::DECORATED) && !module.is_constant(id);
    !is_marked && module.is_plain(module[id].ty)
}

impl Source {
    /// Follows an element back as far as it goes, or up to a value that is the element itself.
    fn trace(module: &Module, value: Id, path: Path) -> Self {
        let mut source = Self { value, path };
        (0..FARTHEST).find(|_| source.step(module).is_none());
        source
    }

    fn step(&mut self, module: &Module) -> Option<()> {
        let index = *self.path.first().filter(|_| is_transparent(module, self.value))?;
        let (next, consumed) = match module.view(self.value) {
            View::CompositeConstruct(CompositeConstruct { parts }) if module.is_vector(module[self.value].ty) => {
                return self.enter_parts(module, parts.iter(), index);
            }
            View::VectorShuffle(VectorShuffle { first, second, components }) => {
                return self.enter_parts(module, [first, second], components.get(index as usize)?);
            }
            View::CompositeConstruct(CompositeConstruct { parts })
            | View::ConstantComposite(ConstantComposite { parts }) => (parts.get(index as usize)?, 1),
            View::CompositeExtract(CompositeExtract { composite, indices })
                if self.path.len() + indices.len() < LONGEST_PATH =>
            {
                self.path.insert_many(0, indices.iter());
                (composite, 0)
            }
            View::CompositeInsert(CompositeInsert { object, composite, indices }) => {
                match indices.iter().zip(&self.path).all(|(inserted, &wanted)| inserted == wanted) {
                    false => (composite, 0),
                    true if indices.len() <= self.path.len() => (object, indices.len()),
                    true => return None,
                }
            }
            _ => return None,
        };
        self.value = next;
        self.path.drain(..consumed);
        Some(())
    }

    /// Goes to a component among scalars and vectors that are laid end to end.
    fn enter_parts(&mut self, module: &Module, parts: impl IntoIterator<Item = Id>, mut index: u32) -> Option<()> {
        for part in parts {
            let ty = module[part].ty;
            let is_vector = module.is_vector(ty);
            let width = if is_vector { module.component_count(ty) } else { module.scalar(ty).map(|_| 1)? };
            if index < width {
                *self = Self { value: part, path: if is_vector { smallvec![index] } else { Path::new() } };
                return Some(());
            }
            index -= width;
        }
        None
    }

    /// The element as a value of type `ty`, if it takes no instruction to get it.
    fn at_hand(&self, module: &mut Module, ty: Id) -> Option<Id> {
        match module[self.value].op {
            _ if self.path.is_empty() => Some(self.value),
            Op::Undef => Some(module.undef(ty)),
            Op::ConstantNull => Some(module.zero(ty)),
            _ => None,
        }
    }

    /// The composite from which the element is extracted with one index, and that index.
    fn as_element(&self, module: &Module) -> Option<(Id, u32)> {
        match self.path[..] {
            [index] => Some((self.value, index)),
            [] => {
                let CompositeExtract { composite, indices } = module.get(self.value)?;
                let is_direct = indices.len() == 1 && is_transparent(module, self.value);
                is_direct.then_some((composite, indices.get(0)?))
            }
            _ => None,
        }
    }
}

pub(super) fn extract(module: &mut Module, id: Id) -> Option<Simpler> {
    let CompositeExtract { composite, indices } = module.get(id)?;
    let source = Source::trace(module, composite, indices.iter().collect());
    Some(match source.at_hand(module, module[id].ty) {
        Some(value) => Simpler::Value(value),
        None => Simpler::Inst(Draft::extract(source.value, source.path.iter().copied())),
    })
}

/// Rebuilds a construction, insertion or shuffle from the sources of its elements.
pub(super) fn assemble(module: &mut Module, id: Id) -> Option<Simpler> {
    let ty = module[id].ty;
    let count = module.element_count(ty)?;
    let items = module.get(id).map(|CompositeConstruct { parts }| parts).filter(|parts| parts.len() == count as usize);
    if count == 0 || count > MOST_ELEMENTS && items.is_none() {
        return None;
    }
    let trace = |index: u32| match items.and_then(|items| items.get(index as usize)) {
        Some(value) => Source { value, path: Path::new() },
        None => Source::trace(module, id, smallvec![index]),
    };
    let sources: SmallVec<[Source; 4]> = (0..count).map(trace).collect();
    if sources.iter().any(|source| source.value == id) {
        return None;
    }
    let at_hand = |(index, source): (u32, &Source)| source.at_hand(module, module.element_type(ty, index)?);
    let values: Option<SmallVec<[Id; 4]>> = (0..).zip(&sources).map(at_hand).collect();
    if let Some(constant) = values.as_ref().and_then(|values| constant(module, ty, values)) {
        return Some(Simpler::Value(constant));
    }
    let construct = || Some(Simpler::Inst(Draft::construct(values?)));
    gather(module, ty, &sources).or_else(construct).or_else(|| skip_overwritten(module, id))
}

fn constant(module: &mut Module, ty: Id, values: &[Id]) -> Option<Id> {
    if values.iter().all(|&value| module.is_undef(value)) {
        return Some(module.undef(ty));
    }
    let is_known = |&value: &Id| module.is_constant(value) || module.is_undef(value);
    if module[ty].flags.contains(Flags::HOLDS_POINTER) || !values.iter().all(is_known) {
        return None;
    }
    let defined = |&value: &Id| if module.is_undef(value) { module.zero(module[value].ty) } else { value };
    let constants: SmallVec<[Id; 8]> = values.iter().map(defined).collect();
    Some(module.constant_composite(ty, constants))
}

/// The one composite that has all these elements in order, or the shuffle of two vectors that have them.
fn gather(module: &Module, ty: Id, sources: &[Source]) -> Option<Simpler> {
    let mut wholes = SmallVec::<[Id; 2]>::new();
    let mut picks = Path::new();
    let mut is_in_order = true;
    for (position, source) in (0..).zip(sources) {
        if module.is_undef(source.value) {
            picks.push(0);
            continue;
        }
        let (whole, index) = source.as_element(module)?;
        if !wholes.contains(&whole) {
            wholes.push(Some(whole).filter(|_| wholes.len() < 2)?);
        }
        is_in_order &= index == position && whole == wholes[0];
        let skipped = if whole == wholes[0] { 0 } else { module.element_count(module[wholes[0]].ty)? };
        picks.push(index.checked_add(skipped)?);
    }
    let (first, last) = (*wholes.first()?, *wholes.last()?);
    if is_in_order && module[first].ty == ty {
        return Some(Simpler::Value(first));
    }
    let are_vectors = [ty, module[first].ty, module[last].ty].iter().all(|&ty| module.is_vector(ty));
    are_vectors.then(|| Simpler::Inst(Draft::shuffle(first, last, picks)))
}

/// An insertion hides one just before it at the same place.
fn skip_overwritten(module: &Module, id: Id) -> Option<Simpler> {
    let CompositeInsert { object, composite, indices } = module.get(id)?;
    let before: CompositeInsert<'_> = module.get(composite)?;
    (before.indices == indices).then(|| Simpler::Inst(Draft::insert(object, before.composite, indices.iter())))
}

/// A dynamic index into a vector, if it turns out to be a constant within bounds.
fn known_index(module: &Module, vector: Id, index: Id) -> Option<u32> {
    module.index(index).filter(|&index| Some(index) < module.element_count(module[vector].ty))
}

pub(super) fn extract_dynamic(module: &Module, extraction: VectorExtractDynamic) -> Option<Simpler> {
    let VectorExtractDynamic { vector, index } = extraction;
    Some(Simpler::Inst(Draft::extract(vector, [known_index(module, vector, index)?])))
}

pub(super) fn insert_dynamic(module: &Module, insertion: VectorInsertDynamic) -> Option<Simpler> {
    let VectorInsertDynamic { vector, component, index } = insertion;
    Some(Simpler::Inst(Draft::insert(component, vector, [known_index(module, vector, index)?])))
}

/// Joins an access chain to the one that it continues.
pub(super) fn access_chain(module: &Module, id: Id, chain: AccessChain<'_>) -> Option<Simpler> {
    if chain.indices.is_empty() {
        return Some(Simpler::Value(chain.base));
    }
    let before: AccessChain<'_> = module.get(chain.base)?;
    let decorations = module[chain.base].flags & (Flags::NON_UNIFORM | Flags::DECORATED);
    let is_short = before.indices.len() + chain.indices.len() < LONGEST_PATH;
    (is_short && module[id].flags.contains(decorations)).then(|| {
        let op = if before.op == chain.op { chain.op } else { Op::AccessChain };
        Simpler::Inst(Draft::access_chain(op, before.base, before.indices.iter().chain(chain.indices.iter())))
    })
}
