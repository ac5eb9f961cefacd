//! Statements, and the ways in which control leaves them.

use smallvec::SmallVec;
use spirant_source::Name;
use spirant_tree::{Jump, NodeId, NodeKind};

use super::scope::SlotId;
use super::{Checker, Expr};
use crate::Kind;
use crate::problems::*;
use crate::report::Span;
use crate::types::Type;

#[derive(Clone, Copy, Default)]
pub struct Statement {
    pub(super) node: Option<NodeId>,
    pub(super) exit: Exit,
    /// The variable, if this is the declaration of one.
    pub(super) declared: Option<Declared>,
}

#[derive(Clone, Copy)]
pub struct Declared {
    /// It has none if there are several.
    pub slot: Option<SlotId>,
    pub value: Option<Expr>,
    pub name: Name,
    pub span: Span,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Exit {
    /// It may reach its end.
    #[default]
    FallsThrough,
    /// It may `break` or `continue`.
    MayJump,
    /// It surely returns.
    Returns,
}

/// The innermost statement that `break` would leave.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Enclosing {
    #[default]
    Nothing,
    Loop,
    Switch {
        is_in_loop: bool,
    },
}

/// Statements in a row.
#[derive(Default)]
pub struct Sequence {
    pub(super) nodes: SmallVec<[NodeId; 8]>,
    pub(super) exit: Exit,
    declared: Option<Declared>,
}

impl Sequence {
    pub fn push(&mut self, statement: Statement) {
        self.nodes.extend(statement.node);
        if self.exit == Exit::FallsThrough {
            self.exit = statement.exit;
        }
        self.declared = self.declared.map(|first| Declared { slot: None, ..first }).or(statement.declared);
    }
}

impl Checker {
    pub(super) fn statement(&mut self, kind: NodeKind, exit: Exit, span: Span) -> Statement {
        Statement { node: Some(self.tree.add_statement(kind, self.pos(span))), exit, declared: None }
    }

    pub fn block(&mut self, sequence: Sequence, span: Span) -> Statement {
        let statements = self.tree.add_list(&sequence.nodes);
        self.statement(NodeKind::Block { statements, scope: true }, sequence.exit, span)
    }

    /// The statement that the declarators of one declaration make.
    pub fn declarations(&mut self, sequence: Sequence, span: Span) -> Statement {
        let declared = sequence.declared;
        if sequence.nodes.len() < 2 {
            return Statement { node: sequence.nodes.first().copied(), exit: Exit::FallsThrough, declared };
        }
        let statements = self.tree.add_list(&sequence.nodes);
        Statement { declared, ..self.statement(NodeKind::Block { statements, scope: false }, Exit::FallsThrough, span) }
    }

    pub fn expression_statement(&mut self, value: Option<Expr>) -> Statement {
        let node = value.and_then(|value| self.complete(value)).map(|value| value.node);
        Statement { node: node.filter(|&node| !self.tree[node].is_folded()), ..Statement::default() }
    }

    pub fn branch(&mut self, statement: Statement) -> Statement {
        if let Some(declared) = statement.declared {
            self.report(declared.span, UnscopedVariable { name: declared.name });
        }
        Statement { declared: None, ..statement }
    }

    pub fn condition(&mut self, condition: Expr) -> Option<Expr> {
        self.coerce(condition, Type::BOOL)
    }

    pub fn if_statement(
        &mut self,
        condition: Option<Expr>,
        accept: Statement,
        reject: Statement,
        span: Span,
    ) -> Statement {
        let exit = match (accept.exit, reject.exit) {
            (Exit::MayJump, _) | (_, Exit::MayJump) => Exit::MayJump,
            (Exit::Returns, Exit::Returns) => Exit::Returns,
            _ => Exit::FallsThrough,
        };
        let Some(Expr { node: condition, .. }) = condition else { return Statement { exit, ..Statement::default() } };
        if let Some(known) = self.tree.scalar_constant(condition) {
            return if known.as_bool() { accept } else { reject };
        }
        self.statement(
            NodeKind::If { condition, accept: accept.node, reject: reject.node, control: Default::default() },
            exit,
            span,
        )
    }

    /// `value` is `None` for a bare `return`.
    pub fn return_statement(&mut self, value: Option<Option<Expr>>, span: Span) -> Statement {
        let is_main = self.frame.function.is_some() && self.frame.function == self.main;
        self.forbid(is_main && self.kind == Kind::Vertex, span, ReturnInVertex);
        let value = match (self.frame.result, value) {
            (Some(Type::Void), Some(Some(value))) => self.refuse(value.span, ValueFromVoid),
            (Some(ty), Some(Some(value))) => self.coerce(value, ty),
            (Some(ty), None) if ty != Type::Void => self.refuse(span, NoReturnValue { ty }),
            _ => None,
        };
        self.statement(NodeKind::Jump(Jump::Return, value.map(|value| value.node)), Exit::Returns, span)
    }

    pub fn jump(&mut self, jump: Jump, span: Span) -> Statement {
        match (jump, self.frame.enclosing) {
            (Jump::Discard, _) if self.kind != Kind::Fragment => self.report(span, StrayDiscard),
            (Jump::Break, Enclosing::Nothing) => self.report(span, StrayBreak),
            (Jump::Continue, Enclosing::Switch { is_in_loop: true }) => self.report(span, ContinueInSwitch),
            (Jump::Continue, Enclosing::Nothing | Enclosing::Switch { .. }) => self.report(span, StrayContinue),
            _ => {}
        }
        self.statement(
            NodeKind::Jump(jump, None),
            if jump == Jump::Discard { Exit::Returns } else { Exit::MayJump },
            span,
        )
    }
}
