//! Loops, and the form that appendix A of GLSL ES 1.00 asks of them.

use spirant_tree::{BinaryOp, Loop, NodeId, NodeKind, UnaryOp, Value, VariableId};

use super::scope::{Home, Role};
use super::statement::Exit;
use super::{Checker, Expr, Sequence, Statement};
use crate::limits;
use crate::problems::*;
use crate::report::Span;

pub struct LoopHeader {
    pub first: Statement,
    pub condition: Option<Expr>,
    pub step: Option<Expr>,
    pub tests_first: bool,
    pub span: Span,
}

/// How a loop departs from the form, in Skia's words.
type Departure = &'static str;

impl Checker {
    pub fn repeat(&mut self, header: LoopHeader, body: Statement) -> Statement {
        let step = self.expression_statement(header.step).node;
        let id = self.tree.loops.push(Loop {
            condition: header.condition.map(|condition| condition.node),
            step,
            body: body.node,
            tests_first: header.tests_first,
            control: Default::default(),
        });
        // Like Skia, take it that the body is entered.
        let exit = if body.exit == Exit::Returns { Exit::Returns } else { Exit::FallsThrough };
        let mut sequence = Sequence::default();
        sequence.push(header.first);
        sequence.push(self.statement(NodeKind::Loop(id), exit, header.span));
        self.block(sequence, header.span)
    }

    /// A `while` or `do` loop.
    pub fn open_loop(&mut self, condition: Option<Expr>, tests_first: bool, body: Statement, span: Span) -> Statement {
        self.forbid(self.rules.is_es2, span, Es3Loop { kind: if tests_first { "while" } else { "do-while" } });
        let condition = condition.and_then(|condition| self.condition(condition));
        self.repeat(LoopHeader { first: Statement::default(), condition, step: None, tests_first, span }, body)
    }

    /// Under the ES2 rules, checks the header of a `for` loop and marks its index.
    pub fn counted_loop(&mut self, header: &LoopHeader, is_sound: bool) {
        if !self.rules.is_es2 {
            return;
        }
        match self.rounds(header) {
            _ if !is_sound => {}
            Ok(rounds) if rounds < limits::SIZE.into() => {}
            Ok(_) => self.report(header.span, LongLoop { most: limits::SIZE }),
            Err(departure) => self.report(header.span, LoopForm { departure }),
        }
        if let Some(index) = header.first.declared.and_then(|declared| declared.slot) {
            self.slots[index].role = Role::LoopIndex;
        }
    }

    fn known(&self, node: NodeId, otherwise: Departure) -> Result<f64, Departure> {
        self.tree.scalar_constant(node).map(Value::as_f64).ok_or(otherwise)
    }

    fn rounds(&mut self, header: &LoopHeader) -> Result<f64, Departure> {
        let absent = if header.first.node.is_some() { "invalid init declaration" } else { "missing init declaration" };
        let declared = header.first.declared.ok_or(absent)?;
        let slot = self.slots[declared.slot.ok_or("invalid init declaration")?];
        let is_number =
            slot.ty.numeric().is_some_and(|ty| ty.is_scalar() && (ty.base.is_float() || ty.base.is_integer()));
        let (Home::Own(index), true) = (slot.home, is_number) else { return Err("invalid type for loop index") };
        let value = declared.value.ok_or("missing loop index initializer")?;
        let start = self.known(value.node, "loop index initializer must be a constant expression")?;

        let condition = header.condition.ok_or("missing condition")?;
        let NodeKind::Binary(op, left, right) = self.tree[condition.node].kind else { return Err("invalid condition") };
        if self.tree[left].variable() != Some(index) {
            return Err("expected loop index on left hand side of condition");
        }
        let end = self.known(right, "loop index must be compared with a constant expression")?;
        let step = self.step(header.step.ok_or("missing loop expression")?, index)?;

        let distance = (end - start) / step;
        let (is_entered, rounds) = match op {
            BinaryOp::Less => (start < end, (step > 0.0).then_some(distance.ceil())),
            BinaryOp::Greater => (start > end, (step < 0.0).then_some(distance.ceil())),
            BinaryOp::LessOrEqual => (start <= end, (step > 0.0).then_some(distance.floor() + 1.0)),
            BinaryOp::GreaterOrEqual => (start >= end, (step < 0.0).then_some(distance.floor() + 1.0)),
            BinaryOp::Equal => (start == end, Some(1.0)),
            BinaryOp::NotEqual => {
                let (rounds, is_float) = (distance.ceil(), self.tree[left].ty == spirant_tree::Type::FLOAT);
                let last = start + rounds * step;
                if is_float {
                    // Rounding errors may carry the index past its end, and the loop must stop even so.
                    let op = if start < end { BinaryOp::Less } else { BinaryOp::Greater };
                    self.tree[condition.node].kind = NodeKind::Binary(op, left, right);
                }
                let arrives = if is_float { last as f32 == end as f32 } else { last == end };
                (start != end, (distance > 0.0 && arrives).then_some(rounds))
            }
            _ => return Err("invalid relational operator"),
        };
        Ok(if is_entered { rounds.unwrap_or(f64::INFINITY) } else { 0.0 })
    }

    /// What the step of a loop adds to its index.
    fn step(&self, step: Expr, index: VariableId) -> Result<f64, Departure> {
        const OPERATOR: Departure = "invalid operator in loop expression";
        let kind = self.tree[step.node].kind;
        let (NodeKind::Unary(_, target) | NodeKind::Assign(_, target, _) | NodeKind::Binary(_, target, _)) = kind
        else {
            return Err("invalid loop expression");
        };
        if self.tree[target].variable() != Some(index) {
            return Err("expected loop index in loop expression");
        }
        match kind {
            NodeKind::Unary(UnaryOp::PreIncrement | UnaryOp::PostIncrement, _) => Ok(1.0),
            NodeKind::Unary(UnaryOp::PreDecrement | UnaryOp::PostDecrement, _) => Ok(-1.0),
            NodeKind::Assign(op, _, amount) => {
                match (op, self.known(amount, "loop index must be modified by a constant expression")?) {
                    (Some(BinaryOp::Add | BinaryOp::Subtract), 0.0) => Err("invalid loop expression"),
                    (Some(BinaryOp::Add), amount) => Ok(amount),
                    (Some(BinaryOp::Subtract), amount) => Ok(-amount),
                    _ => Err(OPERATOR),
                }
            }
            _ => Err(OPERATOR),
        }
    }
}
