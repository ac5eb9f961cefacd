//! SPIR-V names a value once for each component that a vector takes from it. The languages name it once, in a splat
//! or a swizzle, and so need no temporary for it.

use smallvec::{SmallVec, smallvec};
use spirant_ir::view::{CompositeConstruct, CompositeExtract, VectorShuffle};
use spirant_ir::{Build, Draft, Id, Module, Operand};
use spirant_spirv::Op;

use crate::legalize::{Code, rewrite_each};

/// Some consecutive components of a vector being made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    pub value: Id,
    /// Those of `value` that it takes. Empty if it is the whole of that, in order.
    pub components: SmallVec<[u8; 4]>,
}

pub type Runs = SmallVec<[Run; 4]>;

/// What an `OpVectorShuffle`, or an `OpCompositeConstruct` of a vector, is made of.
///
/// Each run counts as one use of its value, so a printer writes each once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Vector {
    /// One scalar for all components.
    Splat(Id),
    /// Components of one vector.
    Swizzle(Run),
    /// The arguments of a constructor.
    Parts(Runs),
}

impl Vector {
    #[inline]
    pub fn of(module: &Module, id: Id) -> Option<Self> {
        makes_vector(module, id).then(|| Self::made_by(module, id)).flatten()
    }

    /// Its scalar, if it is a [`Splat`](Self::Splat).
    #[inline]
    pub fn splat(module: &Module, id: Id) -> Option<Id> {
        makes_vector(module, id).then(|| splat(module, id))?
    }

    fn made_by(module: &Module, id: Id) -> Option<Self> {
        if let Some(scalar) = splat(module, id) {
            return Some(Self::Splat(scalar));
        }
        let mut runs = Runs::new();
        match module.get(id) {
            Some(shuffle) => add_shuffled(module, shuffle, &mut runs),
            None => module.args(id).for_each(|value| runs.push(Run { value, components: SmallVec::new() })),
        }
        if runs.len() > 1 { Some(Self::Parts(runs)) } else { runs.pop().map(Self::Swizzle) }
    }

    pub fn into_runs(self) -> Runs {
        match self {
            Self::Splat(value) => smallvec![Run { value, components: SmallVec::new() }],
            Self::Swizzle(run) => smallvec![run],
            Self::Parts(runs) => runs,
        }
    }
}

#[inline]
fn makes_vector(module: &Module, id: Id) -> bool {
    matches!(module[id].op, Op::VectorShuffle | Op::CompositeConstruct) && module.is_vector(module[id].ty)
}

/// The scalar that is every operand of an instruction that makes a vector.
#[inline]
fn splat(module: &Module, id: Id) -> Option<Id> {
    let first = module.args(id).next()?;
    (module.args(id).all(|part| part == first) && !module.is_vector(module[first].ty)).then_some(first)
}

/// Gives `visit` each operand of an instruction as often as a printer writes it.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn for_each_operand(module: &Module, id: Id, mut visit: impl FnMut(Id)) {
    let mut operands = module.operands(id);
    match module[id].op {
        Op::VectorShuffle if module.is_vector(module[id].ty) => return for_each_run(module, id, &mut visit),
        Op::CompositeConstruct if Vector::splat(module, id).is_some() => operands = &operands[..1],
        _ => {}
    }
    for operand in operands {
        if let Operand::Id(operand) = *operand {
            visit(operand);
        }
    }
}

/// Gives `visit` the value of each run of a shuffle.
#[cfg_attr(not(debug_assertions), inline(always))]
fn for_each_run(module: &Module, id: Id, visit: &mut impl FnMut(Id)) {
    let Some(shuffle) = module.get(id) else { return };
    let mut latest = Id::NONE;
    for (value, _) in sources(module, shuffle) {
        if std::mem::replace(&mut latest, value) != value {
            visit(value);
        }
    }
}

/// The vector that each component of a shuffle comes from, and its index there.
#[inline]
fn sources(
    module: &Module,
    VectorShuffle { first, second, components }: VectorShuffle<'_>,
) -> impl Iterator<Item = (Id, u32)> {
    const UNDEFINED: u32 = u32::MAX;
    let length = module.component_count(module[first].ty);
    let mut latest = first;
    components.iter().map(move |index| {
        let source = match index {
            UNDEFINED => (latest, 0),
            _ if index < length => (first, index),
            _ => (second, index - length),
        };
        latest = source.0;
        source
    })
}

fn add_shuffled(module: &Module, shuffle: VectorShuffle<'_>, runs: &mut Runs) {
    for (value, index) in sources(module, shuffle) {
        match runs.last_mut() {
            Some(run) if run.value == value => run.components.push(index as u8),
            _ => runs.push(Run { value, components: SmallVec::from_elem(index as u8, 1) }),
        }
    }
    for run in runs {
        if is_whole(module, run.value, run.components.iter().map(|&index| index.into())) {
            run.components.clear();
        }
    }
}

fn is_whole(module: &Module, vector: Id, components: impl Iterator<Item = u32>) -> bool {
    components.eq(0..module.component_count(module[vector].ty))
}

/// The vector that a value is a component of, and its index.
#[inline]
fn origin(module: &Module, value: Id) -> Option<(Id, u32)> {
    let CompositeExtract { composite, indices } = module.get(value)?;
    Some((composite, indices.get(0)?)).filter(|_| module.is_vector(module[composite].ty))
}

fn are_neighbours(module: &Module, one: Id, next: Id) -> bool {
    origin(module, one).zip(origin(module, next)).is_some_and(|(one, next)| one.0 == next.0)
}

/// Makes `vec4(v.x, v.y, v.z, w)` into `vec4(v, w)`.
pub(super) fn gather(module: &mut Module) {
    if !module.has_any(|op| op == Op::CompositeExtract) {
        return;
    }
    let is_scattered = |module: &Module, id: Id| {
        module.get(id).filter(|_| module.is_vector(module[id].ty)).is_some_and(|CompositeConstruct { parts }| {
            parts.iter().zip(parts.iter().skip(1)).any(|(one, next)| one != next && are_neighbours(module, one, next))
        })
    };
    rewrite_each(module, is_scattered, |code, id| {
        let parts: SmallVec<[Id; 4]> = code.module.args(id).collect();
        let groups: SmallVec<[&[Id]; 4]> =
            parts.chunk_by(|&one, &next| are_neighbours(code.module, one, next)).collect();
        let gathered: SmallVec<[Id; 4]> = groups.into_iter().map(|group| swizzle(code, group)).collect();
        match gathered[..] {
            [whole] => whole,
            _ => code.add(code.type_of(id), Draft::construct(gathered)),
        }
    });
}

fn swizzle(code: &mut Code<'_>, components: &[Id]) -> Id {
    let Some((vector, _)) = origin(code.module, components[0]).filter(|_| components.len() > 1) else {
        return components[0];
    };
    let indices: SmallVec<[u32; 4]> = components.iter().filter_map(|&id| Some(origin(code.module, id)?.1)).collect();
    if is_whole(code.module, vector, indices.iter().copied()) {
        return vector;
    }
    let component = code.type_of(components[0]);
    let ty = code.module.vector_type(component, indices.len() as u32);
    code.add(ty, Draft::shuffle(vector, vector, indices))
}
