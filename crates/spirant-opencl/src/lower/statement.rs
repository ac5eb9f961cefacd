//! Statements, each as the construct that SPIR-V has for it.

use spirant_ir::{Build, Draft, Id};
use spirant_numeric::Arithmetic;
use spirant_spirv::Op;

use super::Lowerer;
use crate::code::{Cycle, Flow};
use crate::problems::Result;
use crate::tree::{Case, ExprId, Loop, Statement, StatementKind, Switch};
use crate::types::Scalar;

/// How many tests of a chain of `else if` are nested in each other. The chain then goes on beside them.
const RUNGS: usize = 32;

impl Lowerer<'_> {
    pub(super) fn statement(&mut self, statement: &Statement) -> Result<()> {
        self.code.check_limits(self.at)?;
        match &statement.kind {
            StatementKind::Expression(expression) => self.effect(*expression)?,
            StatementKind::Declare(variable) => _ = self.declare(*variable)?,
            StatementKind::Block(items) => items.iter().try_for_each(|item| self.statement(item))?,
            StatementKind::If(arms, otherwise) => {
                self.ladder(arms, otherwise.as_deref(), |this, test, _| this.scalar(test), Self::statement)?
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

    /// Runs the first arm whose test holds.
    pub(super) fn ladder(
        &mut self,
        arms: &[(ExprId, Statement)],
        otherwise: Option<&Statement>,
        test: impl Fn(&mut Self, ExprId, &Statement) -> Result<Id>,
        run: impl Fn(&mut Self, &Statement) -> Result<()>,
    ) -> Result<()> {
        let (mut merges, mut goes_on) = (Vec::new(), None);
        for (index, group) in (1..).zip(arms.chunks(RUNGS)) {
            let is_last = index * RUNGS >= arms.len();
            let is_reached = goes_on.map(|flag| self.code.load(flag));
            if !is_last {
                let no = self.code.module.bool(false);
                let flag = *goes_on.insert(self.code.variable(self.code.bool));
                self.code.store(flag, no);
            }
            if let Some(is_reached) = is_reached {
                let merge = *merges.push_mut(self.code.module.label());
                self.code.head_selection(merge);
                self.code.exit_unless(is_reached, merge);
            }
            for (condition, arm) in group {
                let (holds, [accept, reject, merge]) = (test(self, *condition, arm)?, self.code.labels());
                self.code.head_selection(merge);
                self.code.branch_if(holds, accept, reject);
                self.code.begin(accept);
                run(self, arm)?;
                self.code.branch(*merges.push_mut(merge));
                self.code.begin(reject);
            }
            match (goes_on.filter(|_| !is_last), otherwise) {
                (Some(flag), _) => {
                    let yes = self.code.module.bool(true);
                    self.code.store(flag, yes);
                }
                (None, Some(otherwise)) => run(self, otherwise)?,
                (None, None) => {}
            }
            merges.drain(..).rev().for_each(|merge| self.code.begin(merge));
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
        self.repeat(it.control, body, |this| this.loop_end(it))
    }

    /// The step of a loop, or the test of one that tests last.
    pub(super) fn loop_end(&mut self, it: &Loop) -> Result<Option<Id>> {
        it.step.map_or(Ok(()), |step| self.effect(step))?;
        it.condition.filter(|_| !it.tests_first).map(|test| self.scalar(test)).transpose()
    }

    /// The value that a switch goes by. One within the range of a case becomes the first of that range.
    pub(super) fn selector(&mut self, it: &Switch) -> Result<Id> {
        let given = self.scalar(it.selector)?;
        let mut selector = given;
        for &(case, _) in &it.cases {
            let Case::Range(first, last) = case else { continue };
            let [first, width] = [first, last.apply(Arithmetic::Subtract, first)].map(|it| self.code.constant(it));
            let distance = self.code.integer(Op::ISub, given, first);
            let is_within = self.code.emit(Op::ULessThanEqual, self.code.bool, &[distance, width]);
            selector = self.code.select(is_within, first, selector);
        }
        Ok(selector)
    }

    fn switch(&mut self, it: &Switch) -> Result<()> {
        let (selector, merge) = (self.selector(it)?, self.code.module.label());
        let items = if let StatementKind::Block(items) = &it.body.kind { &items[..] } else { &[] };
        let is_case = |item: &Statement| matches!(item.kind, StatementKind::Label(None));
        // Cases in a row share a block.
        let runs = || items.chunk_by(|a, b| is_case(a) || !is_case(b));
        let labels: Vec<Id> = runs().map(|_| self.code.module.label()).collect();
        let targets =
            runs().zip(&labels).flat_map(|(run, &label)| run.iter().filter(|item| is_case(item)).map(move |_| label));
        let cases = it.cases.iter().map(|case| case.0).zip(targets);
        let default = cases.clone().find(|(case, _)| matches!(case, Case::Default)).map_or(merge, |(_, label)| label);
        let cases = cases.filter_map(|(case, label)| Some((case.first()?.encoding(), label)));
        let width = self.code.module.scalar(self.code.module[selector].ty).map_or(32, Scalar::bits);
        self.code.head_selection(merge);
        self.code.terminate(Draft::switch(selector, default, width, cases));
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
