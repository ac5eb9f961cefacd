//! `switch` statements.

use hashbrown::HashSet;
use spirant_tree::{NodeId, NodeKind};

use super::statement::Exit;
use super::{Checker, Expr, Sequence, Statement};
use crate::problems::*;
use crate::report::Span;
use crate::types::Type;

/// One that is being read.
pub struct Switch {
    selector: Option<Expr>,
    nodes: Vec<NodeId>,
    values: HashSet<i64>,
    has_default: bool,
    may_break: bool,
    last_exit: Exit,
    /// With a constant selector, how the statements end from the case that is taken.
    taken: Option<Exit>,
}

impl Checker {
    pub fn begin_switch(&mut self, selector: Option<Expr>) -> Switch {
        let selector = selector.and_then(|selector| self.coerce(selector, Type::INT));
        Switch {
            selector,
            nodes: Vec::new(),
            values: HashSet::new(),
            has_default: false,
            may_break: false,
            last_exit: Exit::FallsThrough,
            taken: None,
        }
    }

    pub fn case(&mut self, switch: &mut Switch, value: Option<Expr>) -> Option<()> {
        let value = self.coerce(value?, Type::INT)?;
        let number = self.constant_integer(value).or_else(|| self.refuse(value.span, VaryingCase))?;
        switch.nodes.push(self.tree.add_statement(NodeKind::Case(Some(value.node)), self.pos(value.span)));
        if switch.selector.and_then(|selector| self.constant_integer(selector)) == Some(number) {
            switch.taken = Some(Exit::FallsThrough);
        }
        self.forbid(!switch.values.insert(number), value.span, RepeatedCase { value: number })
    }

    pub fn default_case(&mut self, switch: &mut Switch, span: Span) {
        switch.has_default = true;
        if switch.selector.is_some_and(|selector| self.tree[selector.node].is_folded()) {
            switch.taken.get_or_insert(Exit::FallsThrough);
        }
        switch.nodes.push(self.tree.add_statement(NodeKind::Case(None), self.pos(span)));
    }

    pub fn case_body(&mut self, switch: &mut Switch, body: Sequence, span: Span) {
        switch.last_exit = body.exit;
        if switch.taken == Some(Exit::FallsThrough) {
            switch.taken = Some(body.exit);
        }
        switch.may_break |= body.exit == Exit::MayJump;
        if !body.nodes.is_empty() {
            switch.nodes.extend(self.block(body, span).node);
        }
    }

    pub fn end_switch(&mut self, switch: Switch, span: Span) -> Statement {
        let always_returns = switch.has_default && !switch.may_break && switch.last_exit == Exit::Returns;
        let exit =
            if always_returns || switch.taken == Some(Exit::Returns) { Exit::Returns } else { Exit::FallsThrough };
        let Some(selector) = switch.selector else { return Statement { exit, ..Statement::default() } };
        let statements = self.tree.add_list(&switch.nodes);
        let body = self.tree.add_statement(NodeKind::Block { statements, scope: true }, self.pos(span));
        self.statement(NodeKind::Switch { selector: selector.node, body, control: Default::default() }, exit, span)
    }
}
