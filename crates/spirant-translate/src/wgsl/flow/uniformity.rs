//! A barrier must be under conditions that WGSL can prove to be the same for a whole workgroup (WGSL, "Uniformity").
//!
//! Its proof gives up at any variable that can be written outside the function. But all invocations that read one
//! address of shared memory get one value, and a private variable is as uniform as what is stored in it. Such a
//! condition goes through `workgroupUniformLoad`, which WGSL trusts. One that depends on the invocation is refused.
//!
//! Values, variables and points of control are the nodes of one graph, which takes no account of the order of stores.

use smallvec::SmallVec;
use spirant_ir::view::Variable;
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
    /// From each node to those that depend on it.
    flows: Graph,
    /// From each point of control to those that decide whether it is reached.
    controls: Graph,
    /// For each global, the `reads` of the latest function that has named it.
    last_reader: Table<Id>,
    barriers: Vec<Id>,
    /// The copies that stand for the conditions of statements, and for the control within those.
    conditions: Vec<Id>,
    divergent: Vec<Id>,
}

pub fn prove_uniformity(program: &mut Program, lowered: &Lowered) -> Result<()> {
    let mut survey = Survey {
        summaries: Table::new(&program.module),
        flows: Graph::new(&program.module),
        controls: Graph::new(&program.module),
        last_reader: Table::default(),
        program,
        function: Summary::default(),
        barriers: Vec::new(),
        conditions: Vec::new(),
        divergent: Vec::new(),
    };
    (0..survey.program.functions.len()).for_each(|number| survey.function(number));
    let Survey { program, flows, controls, barriers, mut conditions, mut divergent, .. } = survey;
    let module = &mut program.module;
    let varies = |attachment| !matches!(attachment, Attachment::BuiltIn(row) if row.is_uniform);
    divergent.extend(lowered.interface.slots.iter().filter(|slot| varies(slot.attachment)).map(|slot| slot.variable));

    let is_required = controls.reach(module, barriers, |_| true);
    conditions.retain(|&condition| is_required[condition]);
    if conditions.is_empty() {
        return Ok(());
    }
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

impl Survey<'_> {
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
        self.flows.link(from, to);
        self.controls.link(to, from);
    }

    fn join(&mut self, points: &[Id]) -> Id {
        let joined = self.program.module.reserve();
        points.iter().for_each(|&point| self.control(point, joined));
        joined
    }

    /// The point of control after a test.
    fn branch(&mut self, condition: &mut Id, at: Id) -> Id {
        self.operand(*condition, *condition, at);
        let ty = self.program.module[*condition].ty;
        let copy = self.program.add_inline(ty, Draft::unary(Op::CopyObject, *condition));
        self.flows.link(std::mem::replace(condition, copy), copy);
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
            Statement::Do(id) | Statement::Let(id) | Statement::Assign(id) => {
                self.flows.link(at, *id);
                self.instruction(*id, *id, at);
            }
            Statement::Declare { name, value: Some(value) } => {
                self.operand(*value, *name, at);
                self.flows.link(at, *name);
            }
            Statement::Declare { .. } => {}
            Statement::Break => return (at, Behavior::BREAK),
            Statement::Continue => return (at, Behavior::CONTINUE),
            Statement::Return(value) => {
                value.iter().for_each(|&value| self.operand(value, value, at));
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

    /// Has `user` depend on all that is named within a value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn operand(&mut self, value: Id, user: Id, at: Id) {
        if self.program.is_inline(value) {
            return self.instruction(value, user, at);
        }
        let module = &self.program.module;
        if module.is_constant(value) {
            return;
        }
        self.flows.link(value, user);
        if module.get(value).is_some_and(|Variable { class, .. }| class != StorageClass::Function)
            && std::mem::replace(&mut self.last_reader[value], self.function.reads) != self.function.reads
        {
            self.flows.link(value, self.function.reads);
        }
    }

    fn instruction(&mut self, id: Id, user: Id, at: Id) {
        let module = &self.program.module;
        let first = || module.args(id).next().unwrap_or_default();
        match (module[id].op, Builtin::of(module, id)) {
            (Op::FunctionCall, _) => {
                self.flows.link(id, user);
                let arguments: SmallVec<[Id; 8]> = module.args(id).skip(1).collect();
                return self.call(id, first(), &arguments, at);
            }
            (Op::Store, _) if is_own(module, first()) => self.flows.link(id, module.root(first())),
            (_, Some(Builtin::AtomicLoad | Builtin::AtomicStore)) => {}
            (_, Some(builtin)) if builtin.kind() == Kind::Barrier => self.barriers.push(at),
            (_, Some(builtin)) if matches!(builtin.kind(), Kind::Atomic | Kind::Subgroup) => {
                self.divergent.extend([user, self.function.reads]);
            }
            _ => {}
        }
        for position in 0..module.operands(id).len() {
            if let Some(operand) = self.program.module.operands(id)[position].id() {
                self.operand(operand, user, at);
            }
        }
    }

    fn call(&mut self, id: Id, function: Id, arguments: &[Id], at: Id) {
        let callee = self.summaries[function];
        self.control(at, callee.start);
        self.flows.link(callee.reads, self.function.reads);
        [callee.reads, at].into_iter().for_each(|cause| self.flows.link(cause, id));
        for (position, &argument) in arguments.iter().enumerate() {
            let passed = self.program.module.reserve();
            self.operand(argument, passed, at);
            self.flows.link(passed, self.program.functions[callee.number].parameters[position]);
            self.flows.link(passed, id);
            if is_own(&self.program.module, argument) {
                self.flows.link(id, argument);
            }
        }
    }
}

/// Whether a value points to memory that no other invocation sees.
fn is_own(module: &Module, pointer: Id) -> bool {
    matches!(module.storage_class(pointer), Some(StorageClass::Function | StorageClass::Private))
}
