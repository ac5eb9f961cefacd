//! One walk down the dominator tree that folds constants, applies identities and drops repeated work.
//!
//! Operands are simplified before their users, so each instruction is visited once. No rule adds an instruction.

mod algebra;
mod composite;
mod memory;
mod numbering;

use spirant_spirv::Op;

use self::memory::Memory;
use self::numbering::Numbering;
use super::fold::fold;
use crate::analysis::{Cfg, Dominators};
use spirant_ir::{Flags, Function, Id, Module, Operands, Purity, Table};

/// How many times in a row one instruction may be rewritten.
const MOST_REWRITES: usize = 4;

/// What a rule makes of an instruction.
enum Simpler {
    Value(Id),
    Inst(Op, Operands),
}

pub fn simplify(module: &mut Module) -> bool {
    let (mut memory, mut defined_in) = (Memory::new(module), Table::new(module));
    let mut dominators = Dominators::default();
    module.edit_functions(|module, function| {
        let cfg = Cfg::new(module, function);
        dominators.compute(&cfg);
        for (position, block) in (0..).zip(&function.blocks) {
            block.phis.iter().chain(&block.body).for_each(|&id| defined_in[id] = position);
        }
        let mut simplifier = Simplifier {
            module,
            function,
            cfg: &cfg,
            dominators: &dominators,
            defined_in: &defined_in,
            memory: &mut memory,
            numbering: Numbering::new(function.size()),
            exits: vec![Exit::Any; function.blocks.len()],
            changed: false,
        };
        let mut previous = None;
        for &block in dominators.order() {
            simplifier.block(block, previous.replace(block));
        }
        let changed = simplifier.changed | memory.take_changed();
        if changed {
            function.sweep(module);
        }
        changed
    })
}

/// The constant that an instruction makes or extracts from other constants.
pub(super) fn constant_composite(module: &mut Module, id: Id) -> Option<Id> {
    let simpler = match module[id].op {
        _ if !module.is_plain(module[id].ty) => None,
        Op::CompositeExtract => composite::extract(module, id),
        Op::CompositeInsert | Op::VectorShuffle => composite::assemble(module, id),
        _ => None,
    };
    let Some(Simpler::Value(value)) = simpler else { return None };
    module.is_constant(value).then_some(value)
}

/// Where a block can go, given the constants found so far.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Exit {
    Any,
    Only(Id),
    /// The block itself never runs.
    None,
}

struct Simplifier<'a> {
    module: &'a mut Module,
    function: &'a Function,
    cfg: &'a Cfg,
    dominators: &'a Dominators,
    /// Globals and parameters count as being in the entry block.
    defined_in: &'a Table<u32>,
    memory: &'a mut Memory,
    numbering: Numbering,
    exits: Vec<Exit>,
    changed: bool,
}

impl Simplifier<'_> {
    fn block(&mut self, position: usize, previous: Option<usize>) {
        let block = &self.function.blocks[position];
        self.memory.enter_block(previous.is_some() && self.cfg.only_predecessor(position) == previous);
        self.numbering.forget_local();
        for &phi in &block.phis {
            self.module.resolve_operands(phi);
            let value = self.phi_value(position, phi);
            let value =
                value.or_else(|| self.numbering.find(self.module, self.dominators, position, phi, Purity::Local));
            if let Some(value) = value.filter(|&value| !self.module.loses_non_uniform(phi, value)) {
                self.replace(phi, value);
            }
        }
        block.body.iter().for_each(|&id| self.inst(position, id));
        self.module.resolve_operands(block.end);
        self.branch(block.end);
        let is_entered_from = |&from: &usize| {
            self.dominators.is_reachable(from)
                && !self.dominators.dominates(position, from)
                && self.goes(from, block.label)
        };
        let runs = position == 0 || self.cfg.predecessors[position].iter().any(is_entered_from);
        self.exits[position] =
            if runs { self.module.sure_target(block.end).map_or(Exit::Any, Exit::Only) } else { Exit::None };
    }

    fn goes(&self, from: usize, label: Id) -> bool {
        self.exits[from] == Exit::Any || self.exits[from] == Exit::Only(label)
    }

    fn replace(&mut self, id: Id, value: Id) {
        let was_copy = self.module[id].op == Op::CopyObject;
        self.module.replace(id, value);
        self.changed |= !was_copy || self.module[id].is_removed();
    }

    /// The one value that a phi can have, if there is one.
    fn phi_value(&self, position: usize, phi: Id) -> Option<Id> {
        let (module, label) = (&*self.module, self.function.blocks[position].label);
        let matters = |&(value, from): &(Id, Id)| {
            let from = module.position(from);
            value != phi && self.dominators.is_reachable(from) && self.goes(from, label)
        };
        let mut values = module.incoming(phi).filter(matters).map(|(value, _)| value);
        let first = values.clone().find(|&value| !module.is_undef(value));
        let first = first.or_else(|| module.args(phi).find(|&value| module.is_undef(value)))?;
        let stands_for = |value: Id| value == first || module.is_undef(value) && module.is_never_poison(first);
        let source = self.defined_in[first] as usize;
        (values.all(stands_for) && source != position && self.dominators.dominates(source, position)).then_some(first)
    }

    fn inst(&mut self, position: usize, id: Id) {
        self.module.resolve_operands(id);
        let purity = self.module.purity(id);
        match self.module[id].op {
            Op::Load | Op::Store if purity > Purity::Pure && !self.module.is_volatile_access(id) => {
                if let Some(value) = self.memory.access(self.module, id) {
                    self.replace(id, value);
                }
                return;
            }
            _ if purity == Purity::Effects && self.module.debug_op(id).is_none() => {
                self.memory.forget();
                return self.numbering.forget_local();
            }
            _ if purity > Purity::Local => return,
            _ => {}
        }
        for _ in 0..MOST_REWRITES {
            match self.apply_rules(id) {
                Some(Simpler::Value(value)) if self.module[value].ty == self.module[id].ty => {
                    return self.replace(id, value);
                }
                Some(Simpler::Inst(op, operands))
                    if op != self.module[id].op || *operands != *self.module.operands(id) =>
                {
                    self.module.rewrite(id, op, &operands);
                    self.changed = true;
                }
                _ => break,
            }
        }
        if let Some(value) = self.numbering.find(self.module, self.dominators, position, id, purity) {
            self.replace(id, value);
        }
    }

    fn apply_rules(&mut self, id: Id) -> Option<Simpler> {
        let module = &mut *self.module;
        match module[id].op {
            _ if module[id].flags.contains(Flags::DECORATED) => None,
            Op::CopyObject => Some(Simpler::Value(module.arg(id, 0))),
            Op::AccessChain | Op::InBoundsAccessChain => composite::access_chain(module, id),
            _ if !module.is_plain(module[id].ty) => None,
            Op::CompositeExtract => composite::extract(module, id),
            Op::CompositeConstruct | Op::CompositeInsert | Op::VectorShuffle => composite::assemble(module, id),
            Op::VectorExtractDynamic | Op::VectorInsertDynamic => composite::dynamic(module, id),
            _ => fold(module, id).map(Simpler::Value).or_else(|| algebra::simplify(module, id)),
        }
    }

    /// Branches on `c` the other way round, rather than on `!c`.
    fn branch(&mut self, end: Id) {
        let condition = self.module.arg(end, 0);
        if self.module[end].op == Op::BranchConditional && self.module[condition].op == Op::LogicalNot {
            let positive = self.module.arg(condition, 0);
            let operands = self.module.operands_mut(end);
            operands[0] = positive.into();
            operands[1..].chunks_mut(2).for_each(<[_]>::reverse);
            self.changed = true;
        }
    }
}
