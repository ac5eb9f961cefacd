//! Looks through the making and taking apart of vectors, matrices, arrays and structures.

use smallvec::{SmallVec, smallvec};
use spirant_spirv::Op;

use super::Simpler;
use spirant_ir::{Flags, Id, LONGEST_PATH, Module, Operand, Operands};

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

fn literals(operands: &[Operand]) -> impl Iterator<Item = u32> {
    operands.iter().map(|operand| operand.word())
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
        let (value, index) = (self.value, *self.path.first()?);
        let operands = Some(module.operands(value)).filter(|_| is_transparent(module, value))?;
        let (next, consumed) = match module[value].op {
            Op::CompositeConstruct if module.is_vector(module[value].ty) => return self.enter_parts(module, operands),
            Op::VectorShuffle => {
                self.path[0] = operands.get(2 + index as usize)?.word();
                return self.enter_parts(module, &operands[..2]).or_else(|| {
                    self.path[0] = index;
                    None
                });
            }
            Op::CompositeConstruct | Op::ConstantComposite => (operands.get(index as usize)?.id()?, 1),
            Op::CompositeExtract if self.path.len() + operands.len() <= LONGEST_PATH => {
                self.path.insert_many(0, literals(&operands[1..]));
                (operands[0].id()?, 0)
            }
            Op::CompositeInsert => {
                match literals(&operands[2..]).zip(&self.path).all(|(inserted, &wanted)| inserted == wanted) {
                    false => (operands[1].id()?, 0),
                    true if operands.len() - 2 <= self.path.len() => (operands[0].id()?, operands.len() - 2),
                    true => return None,
                }
            }
            _ => return None,
        };
        self.value = next;
        self.path.drain(..consumed);
        Some(())
    }

    /// Finds a component among scalars and vectors that are laid end to end.
    fn enter_parts(&mut self, module: &Module, parts: &[Operand]) -> Option<()> {
        let mut index = self.path[0];
        for part in parts.iter().filter_map(|part| part.id()) {
            let (is_vector, ty) = (module.is_vector(module[part].ty), module[part].ty);
            let width = if is_vector { module.word(ty, 1) } else { module.scalar(ty).map(|_| 1)? };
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
        match (&self.path[..], module.operands(self.value)) {
            (&[index], _) => Some((self.value, index)),
            ([], &[whole, index])
                if module[self.value].op == Op::CompositeExtract && is_transparent(module, self.value) =>
            {
                Some((whole.id()?, index.word()))
            }
            _ => None,
        }
    }
}

pub(super) fn extract(module: &mut Module, id: Id) -> Option<Simpler> {
    let source = Source::trace(module, module.arg(id, 0), literals(&module.operands(id)[1..]).collect());
    Some(match source.at_hand(module, module[id].ty) {
        Some(value) => Simpler::Value(value),
        None => {
            let indices = source.path.iter().map(|&index| index.into());
            Simpler::Inst(Op::CompositeExtract, [source.value.into()].into_iter().chain(indices).collect())
        }
    })
}

/// Rebuilds a construction, insertion or shuffle from the sources of its elements.
pub(super) fn assemble(module: &mut Module, id: Id) -> Option<Simpler> {
    let (op, ty) = (module[id].op, module[id].ty);
    let count = module.element_count(ty)?;
    let is_itemized = op == Op::CompositeConstruct && module.operands(id).len() == count as usize;
    if count == 0 || count > MOST_ELEMENTS && !is_itemized {
        return None;
    }
    let trace = |index: u32| match is_itemized {
        true => Source { value: module.arg(id, index as usize), path: Path::new() },
        false => Source::trace(module, id, smallvec![index]),
    };
    let sources: SmallVec<[Source; 4]> = (0..count).map(trace).collect();
    if sources.iter().any(|source| source.value == id) {
        return None;
    }
    let at_hand = |(index, source): (u32, &Source)| source.at_hand(module, module.element_type(ty, index));
    let values: Option<SmallVec<[Id; 4]>> = (0..).zip(&sources).map(at_hand).collect();
    if let Some(constant) = values.as_ref().and_then(|values| constant(module, ty, values)) {
        return Some(Simpler::Value(constant));
    }
    let construct = |values: SmallVec<[Id; 4]>| {
        Simpler::Inst(Op::CompositeConstruct, values.into_iter().map(Operand::Id).collect())
    };
    gather(module, ty, &sources).or(values.map(construct)).or_else(|| skip_overwritten(module, id))
}

fn constant(module: &mut Module, ty: Id, values: &[Id]) -> Option<Id> {
    if values.iter().all(|&value| module.is_undef(value)) {
        return Some(module.undef(ty));
    }
    let is_known = |&value: &Id| module.is_constant(value) || module.is_undef(value);
    if module[ty].flags.contains(Flags::HOLDS_POINTER) || !values.iter().all(is_known) {
        return None;
    }
    let defined = |&value: &Id| if module.is_undef(value) { module.zero(module[value].ty) } else { value }.into();
    let constants: Operands = values.iter().map(defined).collect();
    Some(module.intern(Op::ConstantComposite, ty, &constants))
}

/// The one composite that has all these elements in order, or the shuffle of two vectors that have them.
fn gather(module: &Module, ty: Id, sources: &[Source]) -> Option<Simpler> {
    let (mut wholes, mut picks) = (SmallVec::<[Id; 2]>::new(), Operands::new());
    let mut is_in_order = true;
    for (position, source) in (0..).zip(sources) {
        if module.is_undef(source.value) {
            picks.push(0.into());
            continue;
        }
        let (whole, index) = source.as_element(module)?;
        if !wholes.contains(&whole) {
            wholes.push(Some(whole).filter(|_| wholes.len() < 2)?);
        }
        is_in_order &= index == position && whole == wholes[0];
        let skipped = if whole == wholes[0] { 0 } else { module.element_count(module[wholes[0]].ty)? };
        picks.push(index.checked_add(skipped)?.into());
    }
    let (first, last) = (*wholes.first()?, *wholes.last()?);
    if is_in_order && module[first].ty == ty {
        return Some(Simpler::Value(first));
    }
    picks.insert_many(0, [first.into(), last.into()]);
    [ty, module[first].ty, module[last].ty]
        .iter()
        .all(|&ty| module.is_vector(ty))
        .then_some(Simpler::Inst(Op::VectorShuffle, picks))
}

/// An insertion hides one just before it at the same place.
fn skip_overwritten(module: &Module, id: Id) -> Option<Simpler> {
    let base = module.arg(id, 1);
    let is_insertion = |id: Id| module[id].op == Op::CompositeInsert;
    (is_insertion(id) && is_insertion(base) && module.operands(id)[2..] == module.operands(base)[2..]).then(|| {
        let mut operands = Operands::from(module.operands(id));
        operands[1] = module.operands(base)[1];
        Simpler::Inst(Op::CompositeInsert, operands)
    })
}

/// A dynamic index that turns out to be constant.
pub(super) fn dynamic(module: &Module, id: Id) -> Option<Simpler> {
    let (vector, index) = (module.arg(id, 0), module.index(module.args(id).next_back()?)?);
    (index < module.element_count(module[vector].ty)?).then(|| match module[id].op {
        Op::VectorExtractDynamic => Simpler::Inst(Op::CompositeExtract, smallvec![vector.into(), index.into()]),
        _ => Simpler::Inst(Op::CompositeInsert, smallvec![module.arg(id, 1).into(), vector.into(), index.into()]),
    })
}

/// Joins an access chain to the one that it continues.
pub(super) fn access_chain(module: &Module, id: Id) -> Option<Simpler> {
    let (base, indices) = (module.arg(id, 0), &module.operands(id)[1..]);
    if indices.is_empty() {
        return Some(Simpler::Value(base));
    }
    let keeps_decorations = module[id].flags.contains(module[base].flags & (Flags::NON_UNIFORM | Flags::DECORATED));
    let is_short = module.operands(base).len() + indices.len() <= LONGEST_PATH;
    (module[base].is_access_chain() && is_short && keeps_decorations).then(|| {
        let op = if module[base].op == module[id].op { module[id].op } else { Op::AccessChain };
        Simpler::Inst(op, module.operands(base).iter().chain(indices).copied().collect())
    })
}
