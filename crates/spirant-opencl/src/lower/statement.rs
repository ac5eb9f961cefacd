//! Statements, each as the construct that SPIR-V has for it.

use spirant_opt::ir::{Id, Operand};
use spirant_spirv::Op;

use super::Lowerer;
use crate::code::{Cycle, Flow, Lanes, operands};
use crate::problems::Result;
use crate::tree::{Loop, Statement, StatementKind, Switch};

impl Lowerer<'_> {
    pub(super) fn statement(&mut self, statement: &Statement) -> Result<()> {
        match &statement.kind {
            StatementKind::Expression(expression) => self.effect(*expression)?,
            StatementKind::Declare(variable) => _ = self.declare(*variable)?,
            StatementKind::Block(items) => items.iter().try_for_each(|item| self.statement(item))?,
            StatementKind::If(test, accept, reject) => {
                let test = self.scalar(*test)?;
                self.choose(test, |this, holds| {
                    let arm = if holds { Some(accept) } else { reject.as_ref() };
                    arm.map_or(Ok(()), |arm| this.statement(arm)).map(|()| Lanes::new())
                })?;
            }
            StatementKind::Loop(it) => self.structured_loop(it)?,
            StatementKind::Switch(it) => self.switch(it)?,
            StatementKind::Break => self.code.branch(self.frame.breaks.last().copied().unwrap_or_default()),
            StatementKind::Continue => self.code.branch(self.frame.continues.last().copied().unwrap_or_default()),
            StatementKind::Return(value) => self.return_value(*value)?,
            StatementKind::Label(_) | StatementKind::Goto(_) => {}
        }
        Ok(())
    }

    fn structured_loop(&mut self, it: &Loop) -> Result<()> {
        let body = |this: &mut Self, cycle: Cycle| {
            if let Some(test) = it.condition.filter(|_| it.tests_first) {
                let test = this.scalar(test)?;
                this.code.exit_unless(test, cycle.exit);
            }
            this.frame.breaks.push(cycle.exit);
            this.frame.continues.push(cycle.continuing);
            this.statement(&it.body)?;
            this.frame.breaks.pop();
            this.frame.continues.pop();
            Ok(())
        };
        self.repeat(body, |this| this.loop_end(it))
    }

    /// The step of a loop, or the test of one that tests last.
    pub(super) fn loop_end(&mut self, it: &Loop) -> Result<Option<Id>> {
        it.step.map_or(Ok(()), |step| self.effect(step))?;
        it.condition.filter(|_| !it.tests_first).map(|test| self.scalar(test)).transpose()
    }

    fn switch(&mut self, it: &Switch) -> Result<()> {
        let (selector, merge) = (self.scalar(it.selector)?, self.code.module.label());
        let items = if let StatementKind::Block(items) = &it.body.kind { &items[..] } else { &[] };
        let is_case = |item: &Statement| matches!(item.kind, StatementKind::Label(None));
        // Cases in a row share a block.
        let runs = || items.chunk_by(|a, b| is_case(a) || !is_case(b));
        let labels: Vec<Id> = runs().map(|_| self.code.module.label()).collect();
        let targets =
            runs().zip(&labels).flat_map(|(run, &label)| run.iter().filter(|item| is_case(item)).map(move |_| label));
        let mut words = operands(&[selector, merge]);
        for (&(value, _), label) in it.cases.iter().zip(targets) {
            match value {
                Some(value) => words
                    .extend(Operand::number(value.encoding(), value.scalar().bits()).into_iter().chain([label.into()])),
                None => words[1] = label.into(),
            }
        }
        self.code.head(merge);
        self.code.terminate(Op::Switch, &words);
        self.frame.breaks.push(merge);
        let outer = std::mem::replace(&mut self.frame.may_skip_declarations, true);
        for (run, &label) in runs().zip(&labels) {
            self.code.begin(label);
            run.iter().try_for_each(|item| self.statement(item))?;
        }
        self.frame.may_skip_declarations = outer;
        self.frame.breaks.pop();
        self.code.begin(merge);
        Ok(())
    }
}
