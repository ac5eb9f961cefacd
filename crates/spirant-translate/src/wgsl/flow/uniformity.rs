//! A barrier must be under conditions that WGSL can prove to be the same for a whole workgroup (WGSL, "Uniformity").
//!
//! Its proof gives up at any variable that can be written outside the function. But all invocations that read one
//! address of shared memory get one value, and a private variable is as uniform as what is stored in it. Such a
//! condition goes through `workgroupUniformLoad`, which WGSL trusts. One that depends on the invocation is refused.
//!
//! Values, variables and points of control are the nodes of one graph, which takes no account of the order of stores.
//! Most of its edges are operands, and those are followed only from the conditions that matter.

use spirant_ir::view::{Call, Store, Variable};
use spirant_ir::{Draft, Id, Module, Section, Table};
use spirant_spirv::{Op, StorageClass};

use super::Behavior;
use super::graph::Graph;
use crate::regions::{Block, Program, Statement};
use crate::wgsl::builtins::{Builtin, Kind};
use crate::wgsl::passes::{Attachment, Lowered};
use crate::wgsl::resources::Space;
use crate::{Refusal, Result};

/// The two nodes of a function, besides its parameters.
#[derive(Clone, Copy, Default)]
struct Summary {
    /// Its first point of control.
    start: Id,
    /// All that a call depends on besides its arguments.
    reads: Id,
    number: usize,
}

struct Survey<'a> {
    program: &'a mut Program,
    summaries: Table<Summary>,
    function: Summary,
    /// From each node to those that it depends on, besides its operands and its point of control.
    causes: Graph,
    /// The point of control of each instruction that has a statement.
    points: Table<Id>,
    /// From each point of control to those that decide whether it is reached.
    controls: Graph,
    /// For each global, the `reads` of the latest function that has named it.
    last_reader: Table<Id>,
    barriers: Vec<Id>,
    /// The copies that stand for the conditions of statements, and for the control within those.
    conditions: Vec<Id>,
}

pub fn prove_uniformity(program: &mut Program, lowered: &Lowered) -> Result<()> {
    let mut survey = Survey {
        summaries: Table::new(&program.module),
        causes: Graph::new(&program.module),
        points: Table::new(&program.module),
        controls: Graph::new(&program.module),
        last_reader: Table::default(),
        program,
        function: Summary::default(),
        barriers: Vec::new(),
        conditions: Vec::new(),
    };
    (0..survey.program.functions.len()).for_each(|number| survey.function(number));
    let is_required = survey.controls.reach(&survey.program.module, std::mem::take(&mut survey.barriers), |_| true);
    survey.conditions.retain(|&condition| is_required[condition]);
    if survey.conditions.is_empty() {
        return Ok(());
    }
    let (flows, mut divergent) = survey.flows_into_conditions();
    let Survey { program: Program { module, .. }, conditions, .. } = survey;
    let varies = |attachment| !matches!(attachment, Attachment::BuiltIn(row) if row.is_uniform);
    divergent.extend(lowered.interface.slots.iter().filter(|slot| varies(slot.attachment)).map(|slot| slot.variable));
    let is_divergent = flows.reach(module, divergent, |_| true);
    let mut tested = conditions.iter().filter_map(|&condition| module.args(condition).next());
    if let Some(value) = tested.find(|&value| is_divergent[value]) {
        return Err(Refusal::new(value, "barriers under a condition that depends on the invocation"));
    }
    let mutable = module.section(Section::Globals).iter().copied().filter(|&id| is_mutable(module, lowered, id));
    let is_unproven = flows.reach(module, mutable.collect(), |node| !is_required[node]);
    for condition in conditions {
        let value = module.args(condition).next().unwrap_or_default();
        if is_unproven[value] {
            module.rewrite(condition, Builtin::Agree.draft(&[value]));
        }
    }
    Ok(())
}

fn is_mutable(module: &Module, lowered: &Lowered, id: Id) -> bool {
    match lowered.sources[id].map(|source| source.space) {
        Some(Space::Storage { is_read_only }) => !is_read_only || lowered.writes.is_written(id),
        Some(Space::Handle) => lowered.images.of(module, id).writes,
        Some(_) => false,
        None => module.get(id).is_some_and(|Variable { class, .. }| class != StorageClass::Input),
    }
}

/// Whether an instruction gives each invocation a value of its own, whatever its operands are.
fn diverges(module: &Module, id: Id) -> bool {
    match Builtin::of(module, id) {
        None | Some(Builtin::AtomicLoad | Builtin::AtomicStore) => false,
        Some(builtin) => matches!(builtin.kind(), Kind::Atomic | Kind::Subgroup),
    }
}

impl Survey<'_> {
    /// Edges from all that the conditions depend on to what depends on it, and the nodes among those that diverge.
    fn flows_into_conditions(&self) -> (Graph, Vec<Id>) {
        let module = &self.program.module;
        let mut flows = Graph::new(module);
        let mut divergent = Vec::new();
        let mut is_seen = Table::<bool>::new(module);
        let mut pending = self.conditions.clone();
        while let Some(node) = pending.pop() {
            if std::mem::replace(&mut is_seen[node], true) {
                continue;
            }
            let mut follow = |cause: Id| flows.link(*pending.push_mut(cause), node);
            if self.program.is_inline(node) || self.points[node].is_some() {
                module.args(node).chain([self.points[node]]).for_each(&mut follow);
                divergent.extend(diverges(module, node).then_some(node));
            }
            self.causes.successors(node).for_each(follow);
        }
        (flows, divergent)
    }

    /// Those that it calls have been surveyed.
    fn function(&mut self, number: usize) {
        let module = &mut self.program.module;
        self.function = Summary { start: module.reserve(), reads: module.reserve(), number };
        self.summaries[self.program.functions[number].id] = self.function;
        let mut body = std::mem::take(&mut self.program.functions[number].body);
        self.block(&mut body, self.function.start);
        self.program.functions[number].body = body;
    }

    fn control(&mut self, from: Id, to: Id) {
        self.causes.link(to, from);
        self.controls.link(to, from);
    }

    fn join(&mut self, points: &[Id]) -> Id {
        let joined = self.program.module.reserve();
        points.iter().for_each(|&point| self.control(point, joined));
        joined
    }

    /// The point of control after a test.
    fn branch(&mut self, condition: &mut Id, at: Id) -> Id {
        self.operand(*condition, at);
        let ty = self.program.module[*condition].ty;
        let copy = self.program.add_inline(ty, Draft::unary(Op::CopyObject, *condition));
        *condition = copy;
        self.control(at, copy);
        *self.conditions.push_mut(copy)
    }

    /// Returns the point of control at its end.
    fn block(&mut self, block: &mut Block, mut at: Id) -> (Id, Behavior) {
        let mut behavior = Behavior::NEXT;
        for statement in block {
            let (end, own) = self.statement(statement, at);
            // The invocations meet again after a statement that has no other way out.
            at = if own == Behavior::NEXT { at } else { end };
            behavior = (behavior - Behavior::NEXT) | own;
        }
        (at, behavior)
    }

    fn statement(&mut self, statement: &mut Statement, at: Id) -> (Id, Behavior) {
        match statement {
            Statement::Do(id) | Statement::Let(id) | Statement::Assign(id) => self.instruction(*id, at),
            Statement::Declare { name, value: Some(value) } => {
                self.operand(*value, at);
                self.causes.link(*name, *value);
                self.causes.link(*name, at);
            }
            Statement::Declare { .. } => {}
            Statement::Break => return (at, Behavior::BREAK),
            Statement::Continue => return (at, Behavior::CONTINUE),
            Statement::Return(value) => {
                value.iter().for_each(|&value| self.operand(value, at));
                return (at, Behavior::RETURN);
            }
            Statement::If { condition: value, .. } | Statement::Switch { selector: value, .. } => {
                let within = self.branch(value, at);
                let arms: Vec<_> = statement.blocks_mut().map(|arm| self.block(arm, within)).collect();
                let behavior = arms.iter().map(|arm| arm.1).collect::<Behavior>();
                let is_switch = matches!(statement, Statement::Switch { .. });
                let ends: Vec<Id> = arms.iter().map(|arm| arm.0).collect();
                return (self.join(&ends), if is_switch { behavior.of_switch() } else { behavior });
            }
            Statement::Loop(repeated) => {
                repeated.start.iter_mut().for_each(|start| _ = self.statement(start, at));
                let head = self.join(&[at]);
                let within = repeated.condition.as_mut().map_or(head, |condition| self.branch(condition, head));
                let (end, behavior) = self.block(&mut repeated.body, within);
                self.block(&mut repeated.step, end);
                self.control(end, head);
                return (head, behavior.of_loop());
            }
        }
        (at, Behavior::NEXT)
    }

    /// Takes an instruction that has a statement.
    fn instruction(&mut self, id: Id, at: Id) {
        let module = &self.program.module;
        self.points[id] = at;
        match module.get(id) {
            Some(Store { pointer, .. }) if is_own(module, pointer) => self.causes.link(module.root(pointer), id),
            _ if Builtin::of(module, id).is_some_and(|builtin| builtin.kind() == Kind::Barrier) => {
                self.barriers.push(at)
            }
            _ => {}
        }
        if self.has_calls() {
            self.look_within(id, at);
        }
    }

    #[inline]
    fn has_calls(&self) -> bool {
        self.program.functions.len() > 1
    }

    /// Takes the operand of a statement or of an instruction.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn operand(&mut self, value: Id, at: Id) {
        if !self.has_calls() {
            return;
        }
        if self.program.is_inline(value) {
            return self.look_within(value, at);
        }
        if self.program.module.get(value).is_some_and(|Variable { class, .. }| class != StorageClass::Function)
            && std::mem::replace(&mut self.last_reader[value], self.function.reads) != self.function.reads
        {
            self.causes.link(self.function.reads, value);
        }
    }

    /// Finds the calls in an expression, and what it adds to all that calls of this function depend on.
    fn look_within(&mut self, id: Id, at: Id) {
        if diverges(&self.program.module, id) {
            self.causes.link(self.function.reads, id);
        }
        self.call(id, at);
        for position in 0..self.program.module.operands(id).len() {
            if let Some(operand) = self.program.module.operands(id)[position].id() {
                self.operand(operand, at);
            }
        }
    }

    /// Does nothing unless it is one.
    #[inline]
    fn call(&mut self, id: Id, at: Id) {
        let module = &self.program.module;
        let Some(Call { function, arguments }) = module.get(id) else { return };
        let callee = self.summaries[function];
        for (argument, &parameter) in arguments.iter().zip(&self.program.functions[callee.number].parameters) {
            self.causes.link(parameter, argument);
            if is_own(module, argument) {
                self.causes.link(argument, id);
            }
        }
        self.control(at, callee.start);
        self.causes.link(self.function.reads, callee.reads);
        [callee.reads, at].into_iter().for_each(|cause| self.causes.link(id, cause));
    }
}

/// Whether a value points to memory that no other invocation sees.
fn is_own(module: &Module, pointer: Id) -> bool {
    matches!(module.storage_class(pointer), Some(StorageClass::Function | StorageClass::Private))
}
