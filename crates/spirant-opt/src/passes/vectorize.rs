//! Joins like operations on scalars into one on a vector, where their results are made into a vector anyway.
//!
//! This is Larsen and Amarasinghe's packing, from each `OpCompositeConstruct` back through its operands. A pack reads
//! constructions and its lanes become extractions, so `Simplify` and `RemoveDeadCode` must follow to cancel those.

use hashbrown::HashMap;
use smallvec::SmallVec;
use spirant_ir::view::{CompositeConstruct, CompositeExtract, Glsl};
use spirant_ir::{Draft, Flags, Function, Id, Module, Operand, Table};
use spirant_spirv::{Op, Std450};

use crate::context::Context;

type Lanes = SmallVec<[Id; 4]>;

/// The instructions that take the place of the last lane of a pack, or that end the block with a label.
type Added = HashMap<Id, Vec<Id>>;

/// Instructions that treat each component of their operands alone, as runs of opcodes.
const COMPONENTWISE: [(Op, Op); 7] = [
    (Op::ConvertFToU, Op::FConvert),
    (Op::Bitcast, Op::Bitcast),
    (Op::SNegate, Op::FMod),
    (Op::IsNan, Op::IsInf),
    (Op::LogicalEqual, Op::FUnordGreaterThanEqual),
    (Op::ShiftRightLogical, Op::Not),
    (Op::BitReverse, Op::BitCount),
];

const COMPONENTWISE_FUNCTIONS: [(Std450, Std450); 3] =
    [(Std450::Round, Std450::InverseSqrt), (Std450::FMin, Std450::Fma), (Std450::NMin, Std450::NClamp)];

/// What is known of an instruction in a block.
#[derive(Clone, Copy, Default)]
struct Facts {
    /// One more than the position of its block.
    block: u32,
    /// Its place in the body from 1. Phis have 0.
    place: u32,
    /// The place of the first instruction of that body that uses it.
    first_use: Option<u32>,
    /// How often it is used other than in a pack or a vector.
    scalar_uses: u32,
    /// The first lane of its pack, and its own number in that.
    lane: Option<(Id, u32)>,
}

pub fn vectorize(module: &mut Module, context: &mut Context) -> bool {
    let mut facts = Table::new(module);
    let mut added = Added::new();
    context.progress.edit_functions(module, |module, function| {
        let mut packer = Packer { module, facts: &mut facts };
        let packs = packer.packs(function);
        packs.iter().for_each(|pack| packer.join(pack, function, &mut added));
        if !packs.is_empty() {
            place(function, &facts, &mut added);
        }
        !packs.is_empty()
    })
}

struct Packer<'a> {
    module: &'a mut Module,
    facts: &'a mut Table<Facts>,
}

impl Packer<'_> {
    /// The packs that make the code shorter.
    fn packs(&mut self, function: &Function) -> Vec<Lanes> {
        let mut pending: Vec<Lanes> = function.body().filter_map(|id| self.components(id)).collect();
        if pending.is_empty() {
            return pending;
        }
        self.survey(function);
        let mut packs = Vec::new();
        // The fourth lane of a color often goes its own way. Whole vectors have the first pick.
        let mut colors = Vec::new();
        while let Some(lanes) = pending.pop().or_else(|| colors.pop()) {
            if self.can_pack(&lanes) {
                (0..).zip(&lanes).for_each(|(number, &lane)| self.facts[lane].lane = Some((lanes[0], number)));
                pending.extend(self.operands(&lanes));
                packs.push(lanes);
            } else if lanes.len() == 4 {
                colors.push(lanes[..3].into());
            }
        }
        for id in function.insts() {
            if self.facts[id].lane.is_none() && self.module[id].op != Op::CompositeConstruct {
                self.count_uses(id);
            }
        }
        // Operands go first, so that a pack knows which of them it has to gather.
        packs.reverse();
        packs.retain(|pack| self.pays(pack) || self.unpack(pack));
        packs
    }

    /// The scalars that an instruction makes a vector of.
    fn components(&self, id: Id) -> Option<Lanes> {
        let CompositeConstruct { parts } = self.module.get(id)?;
        (self.module.is_vector(self.module[id].ty) && (2..=4).contains(&parts.len())).then(|| parts.iter().collect())
    }

    fn survey(&mut self, function: &Function) {
        for (number, block) in (1..).zip(&function.blocks) {
            block.phis.iter().for_each(|&phi| self.facts[phi] = Facts { block: number, ..Facts::default() });
            for (place, &id) in (1..).zip(&block.body) {
                self.facts[id] = Facts { block: number, place, ..Facts::default() };
                for used in self.module.args(id) {
                    let facts = &mut self.facts[used];
                    facts.first_use = facts.first_use.or((facts.block == number).then_some(place));
                }
            }
        }
    }

    fn count_uses(&mut self, id: Id) {
        self.module.args(id).for_each(|used| self.facts[used].scalar_uses += 1);
    }

    /// The operands of an instruction that would become vectors, if it works on vectors as it does on scalars.
    fn values(&self, id: Id) -> Option<Lanes> {
        let module = &*self.module;
        let op = module[id].op;
        let values: Lanes = match module.get(id) {
            Some(Glsl { function, arguments }) => {
                let is_known = COMPONENTWISE_FUNCTIONS.iter().any(|run| (run.0.0..=run.1.0).contains(&function.0));
                is_known.then(|| arguments.iter().collect())?
            }
            None if op == Op::Phi => module.incoming(id).map(|(value, _)| value).collect(),
            None if COMPONENTWISE.iter().any(|run| (run.0.0..=run.1.0).contains(&op.0)) => module.args(id).collect(),
            None => return None,
        };
        let is_scalar = |&id: &Id| module.is_plain(module[id].ty) && module.scalar(module[id].ty).is_some();
        (is_scalar(&id) && values.iter().all(is_scalar)).then_some(values)
    }

    /// For each operand, its value in each lane.
    fn operands(&self, pack: &[Id]) -> Vec<Lanes> {
        let rows: SmallVec<[Lanes; 4]> = pack.iter().filter_map(|&lane| self.values(lane)).collect();
        (0..rows[0].len()).map(|operand| rows.iter().map(|row| row[operand]).collect()).collect()
    }

    /// Whether some instructions are alike, and can all wait for the last of them.
    fn can_pack(&self, lanes: &[Id]) -> bool {
        let module = &*self.module;
        let first = lanes[0];
        let last_place = lanes.iter().map(|&lane| self.facts[lane].place).max();
        let is_like = |a: Operand, b: Operand| match (a.id(), b.id()) {
            // Only labels and imports have no type.
            (Some(a), Some(b)) if module[a].ty.is_some() => module[a].ty == module[b].ty,
            _ => a == b,
        };
        let fits = |(number, &lane): (usize, &Id)| {
            let Facts { block, first_use, lane: pack, .. } = self.facts[lane];
            let (operands, wanted) = (module.operands(lane), module.operands(first));
            (module[lane].op, module[lane].ty, module[lane].flags)
                == (module[first].op, module[first].ty, module[first].flags)
                && !module[lane].flags.intersects(Flags::DECORATED | Flags::NON_UNIFORM)
                && (block != 0 && block == self.facts[first].block)
                && (pack.is_none() && !lanes[..number].contains(&lane))
                && (first_use.is_none() || first_use > last_place)
                && operands.len() == wanted.len()
                && operands.iter().zip(wanted).all(|(&a, &b)| is_like(a, b))
        };
        lanes.iter().enumerate().all(fits) && self.values(first).is_some()
    }

    /// The vector or the pack that a scalar is a component of, and its number there.
    fn source(&self, id: Id) -> Option<(Id, u32)> {
        let extracted =
            || self.module.get(id).and_then(|it: CompositeExtract<'_>| Some((it.composite, it.indices.get(0)?)));
        self.facts[id].lane.or_else(extracted)
    }

    /// Whether a pack saves more instructions than it takes to gather its operands and to extract its lanes.
    fn pays(&self, pack: &[Id]) -> bool {
        let is_needed = |id: Id| self.facts[id].scalar_uses > 0;
        // What uses it needs no construction.
        let mut saved = pack.len() + 1;
        let mut spent = 1 + pack.iter().filter(|&&lane| is_needed(lane)).count();
        for lanes in self.operands(pack) {
            let whole = self.source(lanes[0]).map(|source| source.0);
            let is_whole =
                (0..).zip(&lanes).all(|(number, &id)| whole.is_some() && self.source(id) == whole.zip(Some(number)));
            spent += usize::from(!is_whole && !lanes.iter().all(|&id| self.module.is_constant(id)));
            saved += lanes.iter().filter(|&&id| is_whole && !is_needed(id)).count();
        }
        saved > spent
    }

    /// Leaves its lanes as they are, and so gives `false`.
    fn unpack(&mut self, pack: &[Id]) -> bool {
        for &lane in pack {
            self.facts[lane].lane = None;
            self.count_uses(lane);
        }
        false
    }

    /// Makes the instructions of a pack.
    fn join(&mut self, pack: &[Id], function: &mut Function, added: &mut Added) {
        let operands = self.operands(pack);
        let module = &mut *self.module;
        let first = pack[0];
        let ty = module.vector_type(module[first].ty, pack.len() as u32);
        let gather = |lanes: &Lanes| {
            let ty = module.vector_type(module[lanes[0]].ty, lanes.len() as u32);
            module.create(ty, Draft::construct(lanes.iter().copied()))
        };
        let mut vectors: Vec<Id> = operands.iter().map(gather).collect();
        let is_splat = |operand: usize| operands[operand].iter().all(|&id| id == operands[operand][0]);
        let draft = match module[first].op {
            Op::Phi => {
                let labels: Vec<Id> = module.incoming(first).map(|(_, from)| from).collect();
                labels.iter().zip(&vectors).for_each(|(&from, &vector)| added.entry(from).or_default().push(vector));
                Draft::phi(vectors.drain(..).zip(labels))
            }
            Op::FMul if let Some(scalar) = (0..2).rfind(|&operand| is_splat(operand)) => {
                Draft::binary(Op::VectorTimesScalar, vectors[1 - scalar], operands[scalar][0])
            }
            op => {
                let head = &module.operands(first)[..module.operands(first).len() - vectors.len()];
                Draft::new(op, head.iter().copied()).with(vectors.iter().copied())
            }
        };
        let whole = module.derive(first, ty, draft);
        module[whole].flags = module[first].flags;
        let last = pack.iter().copied().max_by_key(|&lane| self.facts[lane].place).unwrap_or(first);
        if module[first].op == Op::Phi {
            function.blocks[self.facts[first].block as usize - 1].phis.push(whole);
        } else {
            vectors.push(whole);
        }
        for (number, &lane) in (0..).zip(pack) {
            module.rewrite(lane, Draft::extract(whole, [number]));
            module[lane].flags.remove(Flags::PRECISE);
        }
        added.insert(last, [&vectors, pack].concat());
    }
}

/// Puts the instructions of each pack where its last lane was. Those of phis start the body.
fn place(function: &mut Function, facts: &Table<Facts>, added: &mut Added) {
    let mut take = |id| added.remove(&id).unwrap_or_default();
    for block in &mut function.blocks {
        let mut body = Vec::with_capacity(block.body.len());
        block.phis.iter().for_each(|&phi| body.extend(take(phi)));
        block.phis.retain(|&phi| facts[phi].lane.is_none());
        for &id in &block.body {
            if facts[id].lane.is_some() { body.extend(take(id)) } else { body.push(id) }
        }
        body.extend(take(block.label));
        block.body = body;
    }
}
