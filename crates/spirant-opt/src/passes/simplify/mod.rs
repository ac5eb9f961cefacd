//! One walk down the dominator tree that folds constants, applies identities and drops repeated work.
//!
//! Operands are simplified before their users, so each instruction is visited once. No rule adds an instruction.

mod algebra;
mod composite;
mod memory;
mod numbering;

use spirant_ir::flow::{Cfg, Dominators};
use spirant_ir::view::{BranchConditional, CopyObject, Unary, View};
use spirant_ir::{Draft, Flags, Function, Id, Module, Purity, Table};
use spirant_spirv::Op;

use self::memory::Memory;
use self::numbering::Numbering;
use crate::context::Context;
use crate::fold::fold;

/// How many times in a row one instruction may be rewritten.
const MOST_REWRITES: usize = 4;

/// What a rule makes of an instruction.
enum Simpler {
    Value(Id),
    Inst(Draft),
}

pub fn simplify(module: &mut Module, context: &mut Context) -> bool {
    let mut memory = Memory::new(module);
    let mut defined_in = Table::new(module);
    let mut dominators = Dominators::default();
    context.progress.edit_functions(module, |module, function| {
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
        let module = &*self.module;
        let label = self.function.blocks[position].label;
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
            Op::Load | Op::Store
                if purity > Purity::Pure
                    && let Some(pointer) = self.module.plainly_accessed(id) =>
            {
                if let Some(value) = self.memory.access(self.module, id, pointer) {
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
                Some(Simpler::Inst(draft)) if !self.module.is_same(id, &draft) => {
                    self.module.rewrite(id, draft);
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
        if module[id].flags.contains(Flags::DECORATED) {
            return None;
        }
        let ty = module[id].ty;
        match module.view(id) {
            View::CopyObject(CopyObject { value }) => Some(Simpler::Value(value)),
            View::AccessChain(chain) => composite::access_chain(module, id, chain),
            _ if !module.is_plain(ty) => None,
            View::CompositeExtract(_) => composite::extract(module, id),
            View::CompositeConstruct(_) | View::CompositeInsert(_) | View::VectorShuffle(_) => {
                composite::assemble(module, id)
            }
            View::VectorExtractDynamic(extraction) => composite::extract_dynamic(module, extraction),
            View::VectorInsertDynamic(insertion) => composite::insert_dynamic(module, insertion),
            View::Unary(unary) => folded(module, id).or_else(|| algebra::unary(module, ty, unary)),
            View::Binary(binary) => folded(module, id).or_else(|| algebra::binary(module, id, binary)),
            View::Select(select) => folded(module, id).or_else(|| algebra::select(module, ty, select)),
            View::Glsl(_) => folded(module, id),
            _ => None,
        }
    }

    /// Branches on `c` the other way round, rather than on `!c`.
    fn branch(&mut self, end: Id) {
        if let Some(BranchConditional { condition, if_true, if_false, weights }) = self.module.get(end)
            && let Some(Unary { op: Op::LogicalNot, operand }) = self.module.get(condition)
        {
            self.module.rewrite(end, Draft::branch_if(operand, if_false, if_true).with(weights.iter().rev()));
            self.changed = true;
        }
    }
}

fn folded(module: &mut Module, id: Id) -> Option<Simpler> {
    fold(module, id).map(Simpler::Value)
}
