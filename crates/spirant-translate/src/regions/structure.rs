//! Follows the constructs of a function (SPIR-V 1.6, 2.11), and gives each instruction a statement.
//!
//! A phi becomes a variable, which each edge stores to. The phi itself is then a load, so phis that swap stay right.

use spirant_ir::flow::Cfg;
use spirant_ir::view::{Branch, BranchConditional, LoopMerge, Return, View};
use spirant_ir::{Draft, Function, Id, Module, Table};
use spirant_spirv::Op;

use super::choices::{LONGEST_ARM, read_temporary};
use super::switches::OpenSwitch;
use super::{Block, Dialect, Facts, Loop, Statement, is_nameless, leaves, vectors};
use crate::{Refusal, Result};

/// How deeply statements may nest. Each `else if` counts as a level.
pub(super) const DEEPEST: usize = 512;

/// The blocks that mean something where a branch names them.
#[derive(Clone, Copy, Default)]
pub(super) struct Exits {
    /// The one that comes after the statements being built.
    pub end: Option<usize>,
    pub loop_merge: Option<usize>,
    pub continue_target: Option<usize>,
    /// Within that loop.
    pub switch_merge: Option<usize>,
}

/// The load that stands for the phi of a loop from its merge block on.
#[derive(Clone, Copy, Default)]
pub(super) struct Reread {
    load: Id,
    merge: usize,
}

pub(super) struct Structurer<'a> {
    pub module: &'a mut Module,
    pub function: &'a Function,
    pub dialect: &'a Dialect,
    pub facts: &'a mut Facts,
    pub cfg: Cfg,
    /// For each block, the variables of its phis.
    phi_variables: Vec<Vec<Id>>,
    /// The innermost switch within the innermost loop.
    pub switch: Option<OpenSwitch>,
    depth: usize,
}

pub(super) fn build(
    module: &mut Module,
    function: &mut Function,
    dialect: &Dialect,
    facts: &mut Facts,
) -> Result<Block> {
    let variables =
        function.blocks.iter().map(|block| block.phis.iter().map(|&phi| variable_for(module, phi)).collect());
    let phi_variables: Vec<Vec<Id>> = variables.collect::<Result<_>>()?;
    read_again_after_loops(module, function, &phi_variables, &mut facts.after_loop);
    // Only a choice between two arms asks for these.
    let chooses_by_variable = function.blocks.iter().any(|block| starts_with_temporary(module, block));
    if chooses_by_variable || phi_variables.iter().any(|variables| !variables.is_empty()) {
        // What an arm computes is used only there, or by a phi.
        let longest = if chooses_by_variable { usize::MAX } else { LONGEST_ARM };
        count_uses(module, function, longest, &mut facts.uses);
    }
    let cfg = Cfg::new(module, function);
    let mut structurer = Structurer { module, function, dialect, facts, cfg, phi_variables, switch: None, depth: 0 };
    let mut body = Block::new();
    structurer.sequence(0, false, Exits::default(), &mut body)?;

    for (block, variables) in function.blocks.iter().zip(structurer.phi_variables) {
        for (&phi, variable) in block.phis.iter().zip(variables).filter(|&(&phi, _)| !facts.marks[phi].is_guard) {
            module.rewrite(phi, Draft::load(variable));
        }
    }
    let result = module[function.id].ty;
    if module.is_void(result) {
        body.pop_if(|last| matches!(last, Statement::Return(_)));
    } else if !leaves(&body) {
        body.push(Statement::Return(Some(module.undef(result))));
    }
    Ok(body)
}

/// Whether a block starts by reading what [an `if` may have chosen](Structurer::recover_choice).
fn starts_with_temporary(module: &Module, block: &spirant_ir::Block) -> bool {
    block.body.first().is_some_and(|&first| read_temporary(module, first).is_some())
}

/// Passes over the bodies that have more than `longest` instructions.
fn count_uses(module: &Module, function: &Function, longest: usize, uses: &mut Table<u32>) {
    let bodies = || function.blocks.iter().map(|block| &block.body).filter(|body| body.len() <= longest).flatten();
    let others = function.blocks.iter().flat_map(|block| block.phis.iter().chain([&block.end]));
    let mut count = |&id: &Id| vectors::for_each_operand(module, id, |operand| uses[operand] += 1);
    bodies().for_each(&mut count);
    others.for_each(count);
    // What only an unused component names is not used either.
    bodies().filter(|&&id| module[id].op == Op::CompositeExtract).for_each(|&id| {
        if uses[id] == 0 {
            module.args(id).for_each(|operand| uses[operand] -= 1);
        }
    });
}

/// A loop's variable still holds its phi after the loop. Reading it anew there spares a copy in each round.
fn read_again_after_loops(
    module: &mut Module,
    function: &mut Function,
    variables: &[Vec<Id>],
    later: &mut Table<Reread>,
) {
    let mut rereads = Vec::new();
    for (block, variables) in function.blocks.iter().zip(variables) {
        let Some(LoopMerge { merge, .. }) = module.get(block.merge) else { continue };
        for (&phi, &variable) in block.phis.iter().zip(variables) {
            let load = module.derive(phi, module[phi].ty, Draft::load(variable));
            later[phi] = *rereads.push_mut(Reread { load, merge: module.position(merge) });
        }
    }
    if rereads.is_empty() {
        return;
    }
    let mut uses = Vec::new();
    for (position, block) in function.blocks.iter().enumerate() {
        uses.extend(block.insts().flat_map(|id| module.uses(id)).filter(|used| later[used.value].load.is_some()));
        for used in uses.drain(..) {
            let Reread { load, merge } = later[used.value];
            if module.source_label(used).map_or(position, |label| module.position(label)) >= merge {
                module.redirect(used, load);
            }
        }
    }
    for group in rereads.chunk_by(|one, next| one.merge == next.merge) {
        function.blocks[group[0].merge].body.splice(..0, group.iter().map(|reread| reread.load));
    }
}

fn variable_for(module: &mut Module, phi: Id) -> Result<Id> {
    if is_nameless(module, module[phi].ty) {
        return Err(Refusal::new(phi, "choice between pointers or resources at run time"));
    }
    let variable = module.local_variable(module[phi].ty);
    module.share_precision(phi, variable);
    if let Some(name) = module.name_of(phi) {
        module.name(variable, &name.to_string());
    }
    Ok(variable)
}

impl Structurer<'_> {
    /// Appends the blocks from `first` on, up to an exit. If `is_in_loop`, `first` is the header of the loop whose body
    /// this is.
    pub fn sequence(&mut self, first: usize, mut is_in_loop: bool, exits: Exits, into: &mut Block) -> Result<()> {
        self.depth += 1;
        if self.depth > DEEPEST {
            return Err(Refusal::new(self.function.blocks[first].end, format!("nesting past {DEEPEST} levels")));
        }
        let mut next = Some(first);
        while let Some(position) = next {
            next = match self.module.get::<LoopMerge>(self.function.blocks[position].merge) {
                Some(LoopMerge { merge, continue_target, .. }) if !std::mem::take(&mut is_in_loop) => {
                    let [merge, continue_target] = [merge, continue_target].map(|label| self.module.position(label));
                    self.repeat(position, merge, continue_target, into)?;
                    self.after_construct(merge, exits, into)
                }
                _ => self.block(position, exits, into)?,
            };
        }
        self.depth -= 1;
        Ok(())
    }

    /// Appends one block, and the construct that it heads. Returns the block that comes next.
    fn block(&mut self, position: usize, exits: Exits, into: &mut Block) -> Result<Option<usize>> {
        let block = &self.function.blocks[position];
        match (&block.phis[..], block.body.first()) {
            (&[phi], _) if self.cfg.predecessors[position].len() == 2 => {
                self.recover_choice(phi, Some(self.phi_variables[position][0]), into);
            }
            ([], Some(&first)) => self.recover_choice(first, None, into),
            _ => {}
        }
        into.reserve(block.size());
        into.extend(block.phis.iter().chain(&block.body).map(|&id| Statement::Do(id)));
        let is_selection = self.module[block.merge].op == Op::SelectionMerge;
        let merge = self.module.merge_target(block).filter(|_| is_selection).map(|label| self.module.position(label));
        match (self.module.view(block.end), merge) {
            (View::Branch(Branch { target }), _) => {
                return Ok(self.edge(position, self.module.position(target), exits, into));
            }
            // Both ways are one, which must be written only once.
            (View::BranchConditional(BranchConditional { if_true, if_false, .. }), _) if if_true == if_false => {
                let target = self.module.position(if_true);
                let Some(merge) = merge else { return Ok(self.edge(position, target, exits, into)) };
                into.append(&mut self.arm(position, target, Exits { end: Some(merge), ..exits })?);
            }
            (View::BranchConditional(BranchConditional { condition, if_true, if_false, .. }), _) => {
                let targets = [if_true, if_false].map(|label| self.module.position(label));
                let Some(merge) = merge else {
                    return self.conditional_exit(position, condition, targets, exits, into);
                };
                let accept = self.arm(position, targets[0], Exits { end: Some(merge), ..exits })?;
                let reject = self.arm(position, targets[1], Exits { end: Some(merge), ..exits })?;
                into.push(Statement::If { condition, accept, reject });
            }
            (View::Switch(_), Some(merge)) => self.switch(position, merge, exits, into)?,
            (View::Return(Return { value }), _) => into.push(Statement::Return(value)),
            _ if self.module[block.end].op == Op::Unreachable => {}
            _ => into.push(Statement::Do(block.end)),
        }
        Ok(merge.and_then(|merge| self.after_construct(merge, exits, into)))
    }

    /// The statements along one edge, up to an exit.
    pub fn arm(&mut self, from: usize, to: usize, exits: Exits) -> Result<Block> {
        let mut block = Block::new();
        if let Some(first) = self.edge(from, to, exits, &mut block) {
            self.sequence(first, false, exits, &mut block)?;
        }
        Ok(block)
    }

    /// A branch on a condition that heads no selection. One way at least is an exit.
    fn conditional_exit(
        &mut self,
        from: usize,
        condition: Id,
        targets: [usize; 2],
        exits: Exits,
        into: &mut Block,
    ) -> Result<Option<usize>> {
        let is_jump = |target| Some(target) != exits.end && exits.names(target);
        // What follows `if (c) break;` need not be nested.
        let onward = [0, 1].into_iter().find(|&way| is_jump(targets[1 - way]) && !is_jump(targets[way]));
        let mut arms = [Block::new(), Block::new()];
        for way in [0, 1].into_iter().filter(|&way| Some(way) != onward) {
            arms[way] = self.arm(from, targets[way], exits)?;
        }
        let [accept, reject] = arms;
        into.push(Statement::If { condition, accept, reject });
        Ok(onward.and_then(|way| self.edge(from, targets[way], exits, into)))
    }

    /// Takes one edge. Returns its target, unless that is an exit.
    fn edge(&mut self, from: usize, to: usize, exits: Exits, into: &mut Block) -> Option<usize> {
        self.store_phis(from, to, into);
        self.go_to(to, exits, into)
    }

    pub fn store_phis(&mut self, from: usize, to: usize, into: &mut Block) {
        let Ok(edge) = self.cfg.predecessors[to].binary_search(&from) else { return };
        for (&phi, &variable) in self.function.blocks[to].phis.iter().zip(&self.phi_variables[to]) {
            let value = self.module.incoming(phi).nth(edge).map_or(Id::NONE, |(value, _)| value);
            if value != phi && !self.module.is_undef(value) {
                into.push(Statement::Do(self.module.derive(phi, Id::NONE, Draft::store(variable, value))));
            }
        }
    }

    fn go_to(&mut self, to: usize, exits: Exits, into: &mut Block) -> Option<usize> {
        match Some(to) {
            target if target == exits.end => {}
            target if target == exits.switch_merge => into.push(Statement::Break),
            target if target == exits.loop_merge => self.leave_loop(Statement::Break, into),
            target if target == exits.continue_target => self.leave_loop(Statement::Continue, into),
            target => return target,
        }
        None
    }

    /// Where a construct's merge block is reached by nothing, nothing follows.
    fn after_construct(&mut self, merge: usize, exits: Exits, into: &mut Block) -> Option<usize> {
        if self.cfg.predecessors[merge].is_empty() { None } else { self.go_to(merge, exits, into) }
    }

    /// A loop whose step is all of its continue construct. `loops` gives it its shape.
    fn repeat(&mut self, header: usize, merge: usize, continue_target: usize, into: &mut Block) -> Result<()> {
        let outer_switch = self.switch.take();
        let mut repeated = Loop { merge: self.function.blocks[header].merge, ..Loop::default() };
        let exits = Exits { loop_merge: Some(merge), ..Exits::default() };
        let in_body = Exits { end: Some(continue_target), continue_target: Some(continue_target), ..exits };
        self.sequence(header, true, in_body, &mut repeated.body)?;
        if continue_target != header && !self.cfg.predecessors[continue_target].is_empty() {
            self.sequence(continue_target, false, Exits { end: Some(header), ..exits }, &mut repeated.step)?;
        }
        self.switch = outer_switch;
        into.push(Statement::Loop(Box::new(repeated)));
        Ok(())
    }

    /// A new instruction in a statement of its own.
    pub fn emit(&mut self, ty: Id, draft: Draft, into: &mut Block) -> Id {
        let id = self.module.create(ty, draft);
        into.push(Statement::Do(id));
        id
    }
}

impl Exits {
    pub fn is_loop_exit(self, block: usize) -> bool {
        [self.loop_merge, self.continue_target].contains(&Some(block))
    }

    fn names(self, block: usize) -> bool {
        [self.end, self.loop_merge, self.continue_target, self.switch_merge].contains(&Some(block))
    }
}
