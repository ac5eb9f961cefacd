//! Decides which values are printed where they are used.
//!
//! Statements are numbered in the order of the text. A value that is inline is computed at the number of the statement
//! that holds it, which is right if nothing between the two numbers writes what it reads. Users come after what they
//! use, so one walk from the end decides all.

use spirant_ir::view::{AccessChain, CompositeExtract, CopyObject, Load};
use spirant_ir::{Id, Module, Purity, Table};
use spirant_spirv::{Op, StorageClass};

use super::memory::{self, Memory, Reads, has_effects};
use super::{Block, Dialect, Facts, Form, Statement, vectors};
use crate::{Refusal, Result};

/// A deeper expression gets a name for its lower part, for readers and for the stacks of compilers.
const DEEPEST_EXPRESSION: u16 = 40;
/// What cannot have a name may go this much deeper.
const DEEPEST_NAMELESS: u16 = 200;

/// The uses of a value that are still there.
#[derive(Clone, Copy, Default)]
struct Demand {
    /// How often its text would stand in the output if it were inline.
    copies: u32,
    /// The last number at which one of them may run.
    last: u32,
    /// The run of statements, without branches, that the first one is in.
    run: u32,
    depth: u16,
    /// One is an operand of `&&`, `||` or `?:` that may be skipped.
    may_be_skipped: bool,
}

#[derive(Clone, Copy)]
struct Entry {
    id: Id,
    /// False for the operand of a statement, such as a condition.
    is_instruction: bool,
    run: u32,
    /// The innermost loop around it.
    within: Option<u32>,
}

#[derive(Clone, Copy)]
struct LoopSpan {
    first: u32,
    last: u32,
    outer: Option<u32>,
}

/// Memory that one function after another uses.
#[derive(Default)]
pub(super) struct Scratch {
    demands: Table<Demand>,
    entries: Vec<Entry>,
    loops: Vec<LoopSpan>,
    runs: u32,
    /// For [`Next::own`], and the variables that it has a number for.
    own: Table<u32>,
    written: Vec<Id>,
}

impl Scratch {
    pub fn new(module: &Module) -> Self {
        Self {
            demands: Table::new(module),
            own: Table::new(module),
            entries: Vec::with_capacity(module.bound()),
            ..Self::default()
        }
    }

    fn number(&mut self, block: &mut Block, within: Option<u32>) {
        self.runs += 1;
        for statement in block {
            let (id, is_instruction) = match *statement {
                Statement::Do(id) => (id, true),
                Statement::If { condition: id, .. } | Statement::Switch { selector: id, .. } => (id, false),
                Statement::Return(value) => (value.unwrap_or_default(), false),
                _ => (Id::NONE, false),
            };
            self.entries.push(Entry { id, is_instruction, run: self.runs, within });
            if !is_instruction {
                self.number_parts(statement, within);
            }
        }
    }

    fn number_parts(&mut self, statement: &mut Statement, outer: Option<u32>) {
        let this = matches!(statement, Statement::Loop(_)).then_some(self.loops.len());
        self.loops.extend(this.map(|_| LoopSpan { first: self.entries.len() as u32, last: 0, outer }));
        statement.blocks_mut().for_each(|block| self.number(block, this.map(|this| this as u32).or(outer)));
        if let Some(this) = this {
            self.loops[this].last = self.entries.len() as u32;
        }
        self.runs += 1;
    }

    /// A use within a loop that its value is outside of may run after all of that loop.
    fn reach(&self, defined: u32, last: u32) -> u32 {
        let around =
            std::iter::successors(self.entries[last as usize].within, |&inner| self.loops[inner as usize].outer);
        let spans = around.map(|number| self.loops[number as usize]);
        spans.take_while(|span| span.first > defined).last().map_or(last, |span| span.last)
    }
}

/// The nearest later number at which each kind of thing happens, as the walk from the end has found them.
struct Next {
    /// A write to each variable, plus one; 0 if there is none.
    own: Table<u32>,
    shared: u32,
    unknown: u32,
    not_local: u32,
    any: u32,
    /// A read of what a call or an atomic could change.
    read: u32,
}

const NEVER: u32 = u32::MAX;

impl Next {
    fn note_write(&mut self, memory: Memory, at: u32) {
        match memory {
            Memory::Local(variable) | Memory::Private(variable) => self.own[variable] = at + 1,
            Memory::Shared => self.shared = at,
            Memory::Unknown => self.unknown = at,
        }
        self.any = at;
        if !matches!(memory, Memory::Local(_)) {
            self.not_local = at;
        }
    }

    fn write_to(&self, reads: Reads) -> u32 {
        let own = |variable| self.own[variable].wrapping_sub(1);
        match reads {
            Reads::Nothing => NEVER,
            Reads::One(Memory::Local(variable)) => own(variable),
            Reads::One(Memory::Private(variable)) => own(variable).min(self.unknown),
            Reads::One(Memory::Shared) => self.shared.min(self.unknown),
            Reads::One(Memory::Unknown) => self.not_local,
            Reads::Anything => self.any,
        }
    }
}

/// What an instruction does besides giving a value.
#[derive(Clone, Copy)]
struct Traits {
    purity: Purity,
    reads: Reads,
    has_effects: bool,
}

struct Inliner<'a> {
    module: &'a Module,
    dialect: &'a Dialect,
    facts: &'a mut Facts,
    scratch: &'a mut Scratch,
    next: Next,
}

pub(super) fn decide(
    module: &Module,
    function: Id,
    body: &mut Block,
    dialect: &Dialect,
    facts: &mut Facts,
    scratch: &mut Scratch,
) -> Result<()> {
    scratch.number(body, None);
    let own = std::mem::take(&mut scratch.own);
    let next = Next { own, shared: NEVER, unknown: NEVER, not_local: NEVER, any: NEVER, read: NEVER };
    let mut inliner = Inliner { module, dialect, facts, scratch, next };
    for at in (0..inliner.scratch.entries.len()).rev() {
        inliner.visit(at as u32)?;
    }
    let Inliner { next, .. } = inliner;
    facts.marks[function].is_quiet = next.not_local == NEVER;
    scratch.own = next.own;
    for variable in scratch.written.drain(..) {
        scratch.own[variable] = 0;
    }
    scratch.entries.clear();
    scratch.loops.clear();
    settle(body, facts, scratch);
    Ok(())
}

impl Inliner<'_> {
    fn visit(&mut self, at: u32) -> Result<()> {
        let (module, Entry { id, is_instruction, run, .. }) = (self.module, self.scratch.entries[at as usize]);
        let here = Demand { copies: 1, last: at, run, depth: 0, may_be_skipped: false };
        if !is_instruction {
            self.demand(id, here);
            return Ok(());
        }
        let demand = self.scratch.demands[id];
        let purity = module.purity(id);
        let has_effects = has_effects(module, self.facts, id, purity);
        if demand.copies == 0 && !has_effects {
            return Ok(());
        }
        let form =
            if module[id].ty.is_some() { self.dialect.form_of(module, id) } else { (self.dialect.form)(module, id) };
        let reads = memory::reads(module, self.facts, id, purity);
        let is_inline = match form {
            Form::Nameless if demand.depth > DEEPEST_NAMELESS => {
                return Err(Refusal::new(id, format!("access through over {DEEPEST_NAMELESS} steps")));
            }
            Form::Statements => false,
            _ if demand.copies == 0 => false,
            _ => {
                form == Form::Nameless
                    || self.facts.marks[id].is_guarded
                    || self.can_move(id, here, demand, Traits { purity, reads, has_effects })
            }
        };
        let marks = &mut self.facts.marks[id];
        marks.is_inline = is_inline;
        marks.is_named = !is_inline;

        let mut passed = if is_inline { Demand { depth: demand.depth + 1, ..demand } } else { here };
        if matches!(form, Form::Repeating | Form::Statements) {
            passed.copies = passed.copies.saturating_mul(2);
        }
        let skips = matches!(module[id].op, Op::Select | Op::LogicalAnd | Op::LogicalOr);
        vectors::for_each_operand(module, id, |operand| {
            self.demand(operand, passed);
            passed.may_be_skipped |= skips;
        });
        self.note_accesses(id, at, reads, has_effects);
        Ok(())
    }

    fn note_accesses(&mut self, id: Id, at: u32, reads: Reads, has_effects: bool) {
        if has_effects {
            memory::writes(self.module, id, |memory| {
                if let Memory::Local(variable) | Memory::Private(variable) = memory {
                    self.scratch.written.push(variable);
                }
                self.next.note_write(memory, at);
            });
        } else if !matches!(reads, Reads::Nothing | Reads::One(Memory::Local(_))) {
            self.next.read = at;
        }
    }

    #[inline]
    fn demand(&mut self, id: Id, new: Demand) {
        let demand = &mut self.scratch.demands[id];
        demand.copies = demand.copies.saturating_add(new.copies);
        demand.last = demand.last.max(new.last);
        demand.run = new.run;
        demand.depth = demand.depth.max(new.depth);
        demand.may_be_skipped |= new.may_be_skipped;
    }

    fn can_move(&self, id: Id, here: Demand, demand: Demand, Traits { purity, reads, has_effects }: Traits) -> bool {
        let is_near = demand.copies == 1 && demand.run == here.run && demand.depth < DEEPEST_EXPRESSION;
        if !is_near && (has_effects || !self.is_cheap(id, purity) || demand.depth >= DEEPEST_NAMELESS / 2) {
            return false;
        }
        // What is skipped must have no effect, and must not need the other invocations.
        if demand.may_be_skipped && purity > Purity::Pure && (has_effects || self.module[id].op != Op::Load) {
            return false;
        }
        // No language fixes the order of all operands, so an effect shares its statement with no read that it may change.
        if has_effects {
            let writes_local = |operand| self.module.storage_class(operand) == Some(StorageClass::Function);
            let is_alone = demand.last == here.last + 1;
            return self.next.any >= demand.last
                && (is_alone && demand.depth == 0 && self.stores_to_variable(demand.last)
                    || self.next.read >= demand.last && !self.module.args(id).any(writes_local));
        }
        let write = self.next.write_to(reads);
        write == NEVER || write >= self.scratch.reach(here.last, demand.last)
    }

    /// Whether the statement with this number reads nothing but the one value that it is given.
    fn stores_to_variable(&self, at: u32) -> bool {
        let Entry { id, is_instruction, .. } = self.scratch.entries[at as usize];
        let store = self.module.get::<spirant_ir::view::Store>(id);
        !is_instruction || store.is_some_and(|store| self.module[store.pointer].op == Op::Variable)
    }

    /// Whether writing it out at each use costs no more than a name: it is a short path into a variable or a value.
    fn is_cheap(&self, id: Id, purity: Purity) -> bool {
        let module = self.module;
        if module.get::<CompositeExtract>(id).is_some() || module.get::<CopyObject>(id).is_some() {
            return true;
        }
        let Some(Load { pointer, .. }) = module.get(id) else { return false };
        // Other invocations may change shared memory between two reads.
        let is_steady = purity == Purity::Pure || memory::memory_of(module, pointer) != Memory::Shared;
        let is_simple = |index: Id| {
            module.is_constant(index)
                || module.get::<Load>(index).is_some_and(|load| module[load.pointer].op == Op::Variable)
        };
        is_steady
            && module
                .get::<AccessChain>(pointer)
                .is_none_or(|chain| !module[chain.base].is_access_chain() && chain.indices.iter().all(is_simple))
    }
}

/// Drops the statements of what is inline or unused, and gives a name to each value that is left.
fn settle(block: &mut Block, facts: &Facts, scratch: &Scratch) {
    let mut kept = 0;
    for position in 0..block.len() {
        match &mut block[position] {
            &mut Statement::Do(id) if !facts.marks[id].is_named => continue,
            &mut Statement::Do(id) if scratch.demands[id].copies > 0 => block[position] = Statement::Assign(id),
            Statement::Do(_) => {}
            other => other.blocks_mut().for_each(|inner| settle(inner, facts, scratch)),
        }
        block.swap(kept, position);
        kept += 1;
    }
    block.truncate(kept);
}
