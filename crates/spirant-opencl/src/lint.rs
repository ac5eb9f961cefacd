//! Tells the linter what each statement and expression does.

use spirant_lint::{Code, Exit, Linter, Plan, Signature};
use spirant_numeric::Arithmetic;
use spirant_source::{Diagnostic, Index, Name, Pos};

use crate::host::Session;
use crate::tree::*;
use crate::types::{Space, Type};

#[derive(Clone, Copy)]
enum Part<'a> {
    Function(&'a Function),
    Statement(&'a Statement),
    /// An expression whose value is dropped.
    Dropped(ExprId),
    Value(ExprId),
}

struct Program<'a>(&'a Tree);

/// The likely bugs in a program without errors.
pub fn lint(tree: &Tree, session: &Session) -> Vec<Diagnostic> {
    let Some(mut linter) = Linter::new(session.options.lints, &session.names, &session.sources) else {
        return Vec::new();
    };
    let functions = tree.functions.iter().map(|(_, function)| function);
    let own = functions.filter(|function| function.body.is_some() && !function.is_library && !function.has_jumps);
    let bodies = own.map(|function| {
        let &Function { name, at, result, .. } = function;
        (Signature { name, at: at.into(), end: Pos::NONE, has_result: result != Type::Void }, Part::Function(function))
    });
    linter.follow(&Program(tree), bodies);
    for (_, &Expr { kind, ty, at }) in tree.expressions.iter() {
        _ = match kind {
            ExprKind::Constant(value) if value.scalar().is_float() => linter.check_float_constant(at, value.as_f64()),
            ExprKind::Convert(operand) if ty.ty.scalar().is_float() && is_reciprocal(tree, operand) => {
                linter.check_reciprocal(tree[operand].at)
            }
            _ => None,
        };
    }
    linter.finish()
}

fn is_reciprocal(tree: &Tree, id: ExprId) -> bool {
    let ExprKind::Arithmetic(Arithmetic::Divide, dividend, _) = tree[id].kind else { return false };
    tree.type_of(id).is_integer() && matches!(tree[dividend].kind, ExprKind::Constant(value) if value.as_u64() == 1)
}

impl<'a> Code for Program<'a> {
    type Node = Part<'a>;

    fn expand(&self, part: Part<'a>, plan: &mut Plan<Part<'a>>) {
        match part {
            Part::Function(function) => {
                function.parameters.iter().for_each(|parameter| plan.write(parameter.index()));
                plan.nodes(function.body.as_ref().map(Part::Statement));
            }
            Part::Statement(statement) => self.statement(statement, plan),
            Part::Dropped(id) => self.dropped(id, plan),
            Part::Value(id) => self.value(id, plan),
        }
    }

    fn variable(&self, number: usize) -> (Name, Pos) {
        let Variable { name, at, .. } = self.0.variables[VariableId::new(number)];
        (name, at)
    }
}

impl<'a> Program<'a> {
    fn known(&self, condition: ExprId) -> Option<bool> {
        if let ExprKind::Constant(value) = self.0[condition].kind { Some(value.as_bool()) } else { None }
    }

    fn statement(&self, statement: &'a Statement, plan: &mut Plan<Part<'a>>) {
        match &statement.kind {
            &StatementKind::Expression(id) => self.dropped(id, plan),
            &StatementKind::Declare(variable) => self.initialize(variable, plan),
            StatementKind::Block(statements) => plan.nodes(statements.iter().map(Part::Statement)),
            StatementKind::If(arms, last) => {
                let arms = arms.iter().map(|(test, body)| (Part::Value(*test), self.known(*test), body));
                let arms = arms.map(|(test, known, body)| (test, known, Some(Part::Statement(body))));
                plan.choice(arms, last.as_deref().map(Part::Statement));
            }
            StatementKind::Loop(Loop { condition, tests_first, step, body, .. }) => {
                let test = condition.map(|condition| (Part::Value(condition), self.known(condition)));
                plan.repeat(test, *tests_first, [Some(Part::Statement(body)), step.map(Part::Dropped)]);
            }
            StatementKind::Switch(it) => {
                plan.switch(Part::Value(it.selector), Part::Statement(&it.body), it.default_label().is_some());
            }
            StatementKind::Label(None) => plan.label(),
            StatementKind::Label(Some(_)) | StatementKind::Goto(_) => {}
            StatementKind::Break => plan.jump(Exit::Break),
            StatementKind::Continue => plan.jump(Exit::Continue),
            StatementKind::Return(value) => {
                plan.nodes(value.map(Part::Value));
                plan.jump(Exit::Function);
            }
        }
    }

    fn initialize(&self, variable: VariableId, plan: &mut Plan<Part<'a>>) {
        if let Some(values) = &self.0.variables[variable].initializer {
            plan.nodes(values.iter().map(|&(_, value)| Part::Value(value)));
            plan.write(variable.index());
        }
    }

    /// `a;` and `(void)a;` are how a variable is marked as used, and `(void)` how a value is dropped on purpose.
    fn dropped(&self, id: ExprId, plan: &mut Plan<Part<'a>>) {
        let Expr { kind, ty, at } = self.0[id];
        match kind {
            ExprKind::Variable(_) => {}
            ExprKind::Convert(operand) if matches!(self.0[operand].kind, ExprKind::Variable(_)) => {}
            _ if ty.ty == Type::Void => self.value(id, plan),
            _ => plan.dropped(Part::Value(id), at),
        }
    }

    fn value(&self, id: ExprId, plan: &mut Plan<Part<'a>>) {
        use ExprKind::*;
        let tree = self.0;
        if tree[id].ty.is_volatile || !is_pure(tree, id) {
            plan.effect();
        }
        match tree[id].kind {
            Constant(_) | Constants(_) | Current => {}
            Variable(variable) if self.starts_unset(variable) => plan.read(variable.index(), tree[id].at),
            Variable(_) => {}
            Literal(variable) => self.initialize(variable, plan),
            // Whatever has the address may write through it.
            Address(place) => self.store(place, plan),
            Assign(place, value) => {
                plan.node(Part::Value(value));
                self.store(place, plan);
            }
            Update { place, value, .. } => {
                plan.nodes([place, value].map(Part::Value));
                if let Variable(variable) = tree[self.whole(place)].kind {
                    plan.write(variable.index());
                }
            }
            Dereference(only)
            | Member(only, _)
            | Swizzle(only, _)
            | Convert(only)
            | Reinterpret(only)
            | Negate(only)
            | Complement(only) => plan.node(Part::Value(only)),
            Arithmetic(_, left, right) | Compare(_, left, right) | Offset(left, right) | Distance(left, right) => {
                plan.nodes([left, right].map(Part::Value));
            }
            Conditional(test, accept, reject) => {
                plan.choice(
                    [(Part::Value(test), self.known(test), Some(Part::Value(accept)))],
                    Some(Part::Value(reject)),
                );
            }
            Select(test, accept, reject) => plan.nodes([test, accept, reject].map(Part::Value)),
            Statements(block) => plan.node(Part::Statement(&tree.blocks[block as usize])),
            Vector(list) | Sequence(list) | Call(_, list) | CallLanes(_, list) | Primitive(_, list) => {
                plan.nodes(tree.list(list).iter().copied().map(Part::Value));
            }
        }
    }

    fn starts_unset(&self, variable: VariableId) -> bool {
        let Variable { name, ty, is_static, .. } = self.0.variables[variable];
        !is_static && ty.space != Some(Space::Local) && name != Name::EMPTY
    }

    /// The object that a place is a part of.
    fn whole(&self, mut place: ExprId) -> ExprId {
        while let ExprKind::Member(base, _) | ExprKind::Swizzle(base, _) = self.0[place].kind {
            place = base;
        }
        place
    }

    fn store(&self, place: ExprId, plan: &mut Plan<Part<'a>>) {
        let whole = self.whole(place);
        match self.0[whole].kind {
            ExprKind::Variable(variable) => plan.write(variable.index()),
            _ => plan.node(Part::Value(whole)),
        }
    }
}

/// Whether a node is sure to do nothing but give a value.
fn is_pure(tree: &Tree, id: ExprId) -> bool {
    match tree[id].kind {
        ExprKind::Call(function, _) | ExprKind::CallLanes(function, _) => tree.functions[function].is_pure,
        ExprKind::Primitive(primitive, _) => matches!(primitive, Primitive::Extended(_)),
        kind => !matches!(kind, ExprKind::Assign(..) | ExprKind::Update { .. } | ExprKind::Statements(_)),
    }
}
