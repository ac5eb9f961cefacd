//! Switches, and ways round what a target's `switch` lacks.

use spirant_ir::view::Switch;
use spirant_ir::{Draft, Id};
use spirant_spirv::Op;

use super::structure::{DEEPEST, Exits, Structurer};
use super::{Block, Case, Loop, Statement, leaves};
use crate::{Refusal, Result};

/// The flags that stand for jumps which cannot pass the switch being built.
#[derive(Default)]
pub(super) struct OpenSwitch {
    breaks: Option<Id>,
    continues: Option<Id>,
}

impl Structurer<'_> {
    /// Appends the `break` or the `continue` of the innermost loop.
    pub fn leave_loop(&mut self, jump: Statement, into: &mut Block) {
        let is_break = matches!(jump, Statement::Break);
        let passes = !is_break && self.dialect.continues_in_switch && self.dialect.has_switch;
        let Some(open) = self.switch.as_mut().filter(|_| !passes) else { return into.push(jump) };
        let (slot, name) = if is_break { (&mut open.breaks, "breaks") } else { (&mut open.continues, "continues") };
        let flag = *slot.get_or_insert_with(|| {
            let boolean = self.module.bool_type();
            let flag = self.module.local_variable(boolean);
            self.module.name(flag, name);
            flag
        });
        self.set_flag(flag, true, into);
        into.push(Statement::Break);
    }

    fn set_flag(&mut self, flag: Id, value: bool, into: &mut Block) {
        let value = self.module.bool(value);
        self.emit(Id::NONE, Draft::store(flag, value), into);
    }

    pub fn switch(&mut self, header: usize, merge: usize, exits: Exits, into: &mut Block) -> Result<()> {
        let outer = self.switch.replace(OpenSwitch::default());
        let (selector, mut cases) = self.cases(header, merge, exits, into)?;
        let OpenSwitch { breaks, continues } = std::mem::replace(&mut self.switch, outer).unwrap_or_default();
        let jumps = [(breaks, Statement::Break), (continues, Statement::Continue)];
        for flag in jumps.iter().filter_map(|&(flag, _)| flag) {
            self.set_flag(flag, false, into);
        }
        if !self.dialect.has_fall_through || !self.dialect.has_switch {
            cases = self.join_chains(selector, cases)?;
        }
        self.choose(selector, cases, into)?;
        for (flag, jump) in jumps.into_iter().filter_map(|(flag, jump)| Some((flag?, jump))) {
            let boolean = self.module.bool_type();
            let condition = self.emit(boolean, Draft::load(flag), into);
            let mut accept = Block::new();
            self.leave_loop(jump, &mut accept);
            into.push(Statement::If { condition, accept, reject: Block::new() });
        }
        Ok(())
    }

    /// The selector, and the cases with each just before the one that it falls through to.
    fn cases(&mut self, header: usize, merge: usize, exits: Exits, before: &mut Block) -> Result<(Id, Vec<Case>)> {
        let end = self.function.blocks[header].end;
        let Switch { selector, default, cases } = self.module.get(end).expect("the block ends in a switch");
        let labels = cases.iter().map(|(value, label)| (label, Some(value))).chain([(default, None)]);
        let mut labels: Vec<_> = labels.map(|(label, value)| (self.module.position(label), value)).collect();
        labels.sort_by_key(|&(target, _)| target);
        let groups: Vec<_> = labels.chunk_by(|one, other| one.0 == other.0).collect();

        let mut cases: Vec<Case> = Vec::new();
        for (number, group) in groups.iter().enumerate() {
            let target = group[0].0;
            // In structured order, the blocks of a case come just before those of the one that it falls through to.
            let next = groups.get(number + 1).map(|group| group[0].0).filter(|&next| next != merge);
            let is_within = |&from: &usize| from >= target && Some(from) < next;
            let next =
                next.filter(|&next| !exits.is_loop_exit(next) && self.cfg.predecessors[next].iter().any(is_within));
            let mut case = Case {
                values: group.iter().filter_map(|&(_, value)| value).collect(),
                is_default: group.iter().any(|(_, value)| value.is_none()),
                body: Block::new(),
                falls_through: next.is_some(),
            };
            let inner = Exits { end: next.or(Some(merge)), switch_merge: Some(merge), ..exits };
            if cases.last().is_some_and(|previous| previous.falls_through) {
                // The header's values would overwrite those of the case that falls through, so they come first.
                self.store_phis(header, target, before);
                self.sequence(target, false, inner, &mut case.body)?;
            } else {
                case.body = self.arm(header, target, inner)?;
            }
            if !case.falls_through && !leaves(&case.body) {
                case.body.push(Statement::Break);
            }
            cases.push(case);
        }
        Ok((selector, cases))
    }

    /// Makes one case of each run that falls through. Within it, a second switch says how many parts to skip.
    fn join_chains(&mut self, selector: Id, cases: Vec<Case>) -> Result<Vec<Case>> {
        let mut joined = Vec::new();
        let mut chain = Vec::new();
        for case in cases {
            let is_last = !case.falls_through;
            chain.push(case);
            match chain.len() {
                1 if is_last => joined.append(&mut chain),
                _ if is_last => joined.push(self.join_chain(selector, std::mem::take(&mut chain))?),
                _ => {}
            }
        }
        Ok(joined)
    }

    fn join_chain(&mut self, selector: Id, mut chain: Vec<Case>) -> Result<Case> {
        let [int, boolean] = [self.module.int_type(32, true), self.module.bool_type()];
        let entry = self.module.local_variable(int);
        self.module.name(entry, "first_case");
        let mut whole = Case { is_default: chain.iter().any(|case| case.is_default), ..Case::default() };
        let mut entries = Vec::new();
        for (case, number) in chain.iter_mut().zip(0..) {
            whole.values.extend(&case.values);
            let mut body = Block::new();
            let number = self.module.constant_bits(int, number);
            self.emit(Id::NONE, Draft::store(entry, number), &mut body);
            body.push(Statement::Break);
            let is_default = case.is_default || !whole.is_default && !case.falls_through;
            entries.push(Case { values: std::mem::take(&mut case.values), is_default, body, falls_through: false });
        }
        self.choose(selector, entries, &mut whole.body)?;
        for (mut case, number) in chain.into_iter().zip(0..) {
            if !case.falls_through {
                whole.body.append(&mut case.body);
                break;
            }
            let first = self.emit(int, Draft::load(entry), &mut whole.body);
            let number = self.module.constant_bits(int, number);
            let condition = self.emit(boolean, Draft::binary(Op::SLessThanEqual, first, number), &mut whole.body);
            whole.body.push(Statement::If { condition, accept: case.body, reject: Block::new() });
        }
        Ok(whole)
    }

    /// Appends a switch, or where there is none, a chain of `if`s.
    fn choose(&mut self, selector: Id, mut cases: Vec<Case>, into: &mut Block) -> Result<()> {
        if self.dialect.has_switch {
            into.push(Statement::Switch { selector, cases });
            return Ok(());
        }
        if cases.len() > DEEPEST {
            return Err(Refusal::new(selector, format!("`switch`, and this one has over {DEEPEST} cases")));
        }
        cases.iter_mut().for_each(|case| _ = case.body.pop_if(|last| matches!(last, Statement::Break)));
        let is_left_early = cases.iter_mut().any(|case| super::loops::has_break(&mut case.body));
        cases.sort_by_key(|case| case.is_default);
        let mut chain = cases.pop().map(|default| default.body).unwrap_or_default();
        for Case { values, body, .. } in cases.into_iter().rev() {
            let reject = std::mem::take(&mut chain);
            let condition = self.is_among(selector, &values, &mut chain);
            chain.push(Statement::If { condition, accept: body, reject });
        }
        if is_left_early {
            chain.push(Statement::Break);
            into.push(Statement::Loop(Box::new(Loop { body: chain, ..Loop::default() })));
        } else {
            into.append(&mut chain);
        }
        Ok(())
    }

    fn is_among(&mut self, selector: Id, values: &[u64], into: &mut Block) -> Id {
        let boolean = self.module.bool_type();
        let mut any = None;
        for &value in values {
            let value = self.module.constant_bits(self.module[selector].ty, value);
            let is_equal = self.emit(boolean, Draft::binary(Op::IEqual, selector, value), into);
            any =
                Some(any.map_or(is_equal, |any| self.emit(boolean, Draft::binary(Op::LogicalOr, any, is_equal), into)));
        }
        any.unwrap_or_else(|| self.module.bool(false))
    }
}
