//! Functions with `goto`, or with case labels inside other statements.
//!
//! A jump sets a variable to the number of its label. From then on, each statement that does not hold that label is
//! passed over, until the label clears the variable. The statements between a label and the jumps back to it are put
//! in a loop. No code is copied and the source's structure is kept, so invocations still meet at their barriers.

use std::ops::Range;

use hashbrown::HashMap;
use smallvec::smallvec;
use spirant_ir::{Build, Id};
use spirant_source::Name;
use spirant_spirv::{LoopControl, Op};

use super::Lowerer;
use crate::code::{Cycle, Flow};
use crate::problems::Result;
use crate::tree::{ExprId, Label, Loop, Statement, StatementKind, Switch};

const RUNNING: Label = 0;
const BREAKING: Label = Label::MAX;
const CONTINUING: Label = Label::MAX - 1;

struct Jumps {
    /// The variable that holds the label being sought.
    target: Id,
    labels: HashMap<Name, Label>,
}

fn visit(statement: &Statement, visitor: &mut dyn FnMut(&Statement)) {
    visitor(statement);
    match &statement.kind {
        StatementKind::Block(items) => items.iter().for_each(|item| visit(item, visitor)),
        StatementKind::If(arms, otherwise) => {
            arms.iter().map(|arm| &arm.1).chain(otherwise.as_deref()).for_each(|arm| visit(arm, visitor))
        }
        StatementKind::Loop(Loop { body, .. }) | StatementKind::Switch(Switch { body, .. }) => visit(body, visitor),
        _ => {}
    }
}

impl Jumps {
    /// Cuts a block into runs that no jump leaves backwards. Each comes with the labels that it may go back to.
    fn runs(&self, items: &[Statement]) -> Vec<(Range<usize>, Range<Label>)> {
        let holders: Vec<usize> = (0..items.len()).filter(|&index| !items[index].labels.is_empty()).collect();
        let mut runs: Vec<(Range<usize>, Range<Label>)> = Vec::new();
        for (index, item) in items.iter().enumerate() {
            let mut first = index + 1;
            visit(item, &mut |statement| {
                let StatementKind::Goto(name) = statement.kind else { return };
                let label = self.labels[&name];
                let holder = holders.get(holders.partition_point(|&holder| items[holder].labels.end <= label));
                first = holder
                    .filter(|&&holder| items[holder].labels.contains(&label))
                    .map_or(first, |&holder| first.min(holder));
            });
            let (mut start, is_loop) = (index, first <= index);
            while start > first
                && let Some(run) = runs.pop()
            {
                start = run.0.start;
            }
            let held = &holders[holders.partition_point(|&it| it < start)..holders.partition_point(|&it| it <= index)];
            let labels = held
                .first()
                .zip(held.last())
                .filter(|_| is_loop)
                .map(|(&a, &b)| items[a].labels.start..items[b].labels.end);
            runs.push((start..index + 1, labels.unwrap_or_default()));
        }
        runs
    }
}

impl Lowerer<'_> {
    pub(super) fn with_jumps(&mut self, body: &Statement) -> Result<()> {
        let mut jumps = Jumps { target: self.code.variable(self.code.uint), labels: HashMap::new() };
        visit(body, &mut |statement| {
            if let StatementKind::Label(Some(name)) = statement.kind {
                jumps.labels.insert(name, statement.labels.start);
            }
        });
        self.seek(&jumps, RUNNING);
        self.enter(&jumps, body)
    }

    fn seek(&mut self, jumps: &Jumps, label: Label) {
        let label = self.code.word(label);
        self.code.store(jumps.target, label);
    }

    fn seeks(&mut self, jumps: &Jumps, labels: &Range<Label>) -> Id {
        let target = self.code.load(jumps.target);
        let index = self.code.with(Op::IAdd, target, labels.start.wrapping_neg());
        self.code.test(Op::ULessThan, index, labels.len() as u32)
    }

    fn runs_normally(&mut self, jumps: &Jumps) -> Id {
        self.seeks(jumps, &(RUNNING..RUNNING + 1))
    }

    /// Ends a `break` or a `continue`.
    fn arrive(&mut self, jumps: &Jumps, label: Label) {
        let (target, running) = (self.code.load(jumps.target), self.code.word(RUNNING));
        let has_arrived = self.code.test(Op::IEqual, target, label);
        let next = self.code.select(has_arrived, running, target);
        self.code.store(jumps.target, next);
    }

    fn guarded(&mut self, jumps: &Jumps, statement: &Statement) -> Result<()> {
        let reasons = [self.runs_normally(jumps), self.seeks(jumps, &statement.labels)];
        let test = self.code.emit(Op::LogicalOr, self.code.bool, &reasons);
        self.when(test, |this| this.enter(jumps, statement))
    }

    /// A test that is evaluated unless a label is being sought. Then it holds if that is among `labels`.
    fn steered(&mut self, jumps: &Jumps, test: ExprId, labels: &Range<Label>) -> Result<Id> {
        let is_running = self.runs_normally(jumps);
        Ok(self.choose(
            is_running,
            |this, holds| if holds { this.value(test) } else { Ok(smallvec![this.seeks(jumps, labels)]) },
        )?[0])
    }

    /// A statement that is reached normally, or in search of a label within it.
    fn enter(&mut self, jumps: &Jumps, statement: &Statement) -> Result<()> {
        self.code.check_limits(self.at)?;
        match &statement.kind {
            StatementKind::Label(_) => self.seek(jumps, RUNNING),
            StatementKind::Goto(name) => self.seek(jumps, jumps.labels[name]),
            StatementKind::Break => self.seek(jumps, BREAKING),
            StatementKind::Continue => self.seek(jumps, CONTINUING),
            StatementKind::Block(items) => {
                for (run, labels) in jumps.runs(items) {
                    let body = |this: &mut Self| items[run].iter().try_for_each(|item| this.guarded(jumps, item));
                    if labels.is_empty() {
                        body(self)
                    } else {
                        self.repeat(
                            LoopControl::None,
                            |this, _| body(this),
                            |this| Ok(Some(this.seeks(jumps, &labels))),
                        )
                    }?;
                }
            }
            StatementKind::If(arms, otherwise) => self.ladder(
                arms,
                otherwise.as_deref(),
                |this, test, arm| this.steered(jumps, test, &arm.labels),
                |this, arm| this.enter(jumps, arm),
            )?,
            StatementKind::Loop(it) => self.enter_loop(jumps, it)?,
            StatementKind::Switch(it) => self.enter_switch(jumps, it)?,
            _ => self.statement(statement)?,
        }
        Ok(())
    }

    fn enter_loop(&mut self, jumps: &Jumps, it: &Loop) -> Result<()> {
        let body = |this: &mut Self, cycle: Cycle| {
            if let Some(test) = it.condition.filter(|_| it.tests_first) {
                let test = this.steered(jumps, test, &it.body.labels)?;
                this.code.exit_unless(test, cycle.exit);
            }
            this.enter(jumps, &it.body)?;
            this.arrive(jumps, CONTINUING);
            let stays = this.runs_normally(jumps);
            this.code.exit_unless(stays, cycle.exit);
            Ok(())
        };
        self.repeat(it.control, body, |this| this.loop_end(it))?;
        self.arrive(jumps, BREAKING);
        Ok(())
    }

    fn enter_switch(&mut self, jumps: &Jumps, it: &Switch) -> Result<()> {
        let is_running = self.runs_normally(jumps);
        self.when(is_running, |this| {
            let selector = this.selector(it)?;
            let mut target = this.code.word(it.default_label().unwrap_or(BREAKING));
            for (value, label) in it.cases.iter().filter_map(|case| Some((case.0.first()?, case.1))) {
                let (value, label) = (this.code.constant(value), this.code.word(label));
                let matches = this.code.emit(Op::IEqual, this.code.bool, &[selector, value]);
                target = this.code.select(matches, label, target);
            }
            this.code.store(jumps.target, target);
            Ok(())
        })?;
        self.guarded(jumps, &it.body)?;
        self.arrive(jumps, BREAKING);
        Ok(())
    }
}
