//! Gives each loop the form of a `for`, a `while` or a `do`, and each `if` a first arm that is not empty.

use spirant_ir::view::{Binary, Load, Store, Unary};
use spirant_ir::{Draft, Id, Module};
use spirant_spirv::Op;

use super::{Block, Dialect, Facts, Form, Loop, Statement, leaves};

struct Shaper<'a> {
    module: &'a mut Module,
    dialect: &'a Dialect,
    facts: &'a mut Facts,
}

pub(super) fn shape(module: &mut Module, body: &mut Block, dialect: &Dialect, facts: &mut Facts) {
    Shaper { module, dialect, facts }.block(body);
}

/// Whether a block has a `break` that leaves what holds the block.
pub(super) fn has_break(block: &mut Block) -> bool {
    block.iter_mut().any(|statement| match statement {
        Statement::Break => true,
        Statement::If { .. } => statement.blocks_mut().any(has_break),
        _ => false,
    })
}

/// Whether a block has a `continue` of the loop that holds the block.
pub fn has_continue(block: &mut Block) -> bool {
    block.iter_mut().any(|statement| match statement {
        Statement::Continue => true,
        Statement::Loop(_) => false,
        _ => statement.blocks_mut().any(has_continue),
    })
}

impl Shaper<'_> {
    fn block(&mut self, block: &mut Block) {
        let mut flags = Vec::new();
        for (position, statement) in block.iter_mut().enumerate() {
            statement.blocks_mut().for_each(|inner| self.block(inner));
            match statement {
                Statement::If { condition, accept, reject } if accept.is_empty() && !reject.is_empty() => {
                    std::mem::swap(accept, reject);
                    *condition = self.negate(*condition);
                }
                Statement::Loop(repeated) => flags.extend(self.repeat(repeated).map(|store| (position, store))),
                _ => {}
            }
        }
        let is_empty_if =
            |statement: &Statement| matches!(statement, Statement::If { accept, .. } if accept.is_empty());
        if flags.is_empty() && !block.iter().any(is_empty_if) {
            return;
        }
        let mut flags = flags.into_iter().peekable();
        for (position, statement) in std::mem::take(block).into_iter().enumerate() {
            block.extend(flags.next_if(|&(before, _)| before == position).map(|(_, store)| store));
            match statement {
                Statement::If { condition, .. } if is_empty_if(&statement) => self.keep_effects(condition, block),
                _ => block.push(statement),
            }
        }
    }

    /// Keeps what has effects within a value that is no longer wanted. An inline value has one such part at most.
    fn keep_effects(&mut self, value: Id, into: &mut Block) {
        if !self.facts.marks[value].is_inline {
            return;
        }
        if super::memory::has_effects(self.module, self.facts, value, self.module.purity(value)) {
            self.facts.marks[value].is_inline = false;
            return into.push(Statement::Do(value));
        }
        let operands: Vec<Id> = self.module.args(value).collect();
        operands.into_iter().for_each(|operand| self.keep_effects(operand, into));
    }

    /// Returns a statement that must come before the loop, if there is one.
    fn repeat(&mut self, repeated: &mut Loop) -> Option<Statement> {
        if let Some(&first) = repeated.body.first().and_then(exit_condition).as_ref()
            && repeated.step.iter().all(|statement| self.is_step(statement))
            && repeated.step.len() <= self.dialect.most_steps
        {
            repeated.body.remove(0);
            repeated.condition = Some(self.negate(first));
            // An optimizer joins the step to the body where no `continue` parts them.
            if repeated.step.is_empty() && repeated.merge.is_some() && !has_continue(&mut repeated.body) {
                repeated.step.extend(repeated.body.pop_if(|last| self.counts(last, first)));
            }
            return None;
        }
        if let [only] = &repeated.step[..]
            && let Some(exit) = exit_condition(only).filter(|_| self.dialect.has_do_while)
        {
            repeated.step.clear();
            repeated.condition = Some(self.negate(exit));
            repeated.tests_last = true;
            return None;
        }
        if repeated.step.len() <= self.dialect.most_steps
            && repeated.step.iter().all(|statement| self.is_step(statement))
        {
            return None;
        }
        let mut step = std::mem::take(&mut repeated.step);
        if has_continue(&mut repeated.body) {
            return Some(self.step_before_later_rounds(repeated, step));
        }
        if !leaves(&repeated.body) {
            repeated.body.append(&mut step);
        }
        self.repeat(repeated)
    }

    /// Whether a statement moves by a constant a variable that `test` compares.
    fn counts(&self, statement: &Statement, test: Id) -> bool {
        let module = &*self.module;
        let read =
            |value: Id| module.get::<Load>(value).filter(|_| self.facts.marks[value].is_inline).map(|it| it.pointer);
        let operands = |value: Id| module.get::<Binary>(value).filter(|_| self.facts.marks[value].is_inline);
        let &Statement::Do(id) = statement else { return false };
        let Some(Store { pointer, value, .. }) = module.get(id).filter(|_| self.is_step(statement)) else {
            return false;
        };
        let test = module.get::<Unary>(test).map_or(test, |negation| negation.operand);
        operands(value).is_some_and(|step| read(step.left) == Some(pointer) && module.is_constant(step.right))
            && operands(test).is_some_and(|test| read(test.left) == Some(pointer))
    }

    fn is_step(&self, statement: &Statement) -> bool {
        let &Statement::Do(id) = statement else { return false };
        matches!(self.module[id].op, Op::Store | Op::FunctionCall)
            && (self.dialect.form)(self.module, id) != Form::Statements
    }

    /// Puts the step at the start of the body, for all rounds but the first.
    fn step_before_later_rounds(&mut self, repeated: &mut Loop, step: Block) -> Statement {
        let boolean = self.module.bool_type();
        let flag = self.module.local_variable(boolean);
        self.module.name(flag, "repeats");
        let [clear, set] = [false, true].map(|value| {
            let value = self.module.bool(value);
            Statement::Do(self.module.create(Id::NONE, Draft::store(flag, value)))
        });
        let condition = self.inline(boolean, Draft::load(flag));
        repeated.body.splice(..0, [Statement::If { condition, accept: step, reject: Block::new() }, set]);
        clear
    }

    fn inline(&mut self, ty: Id, draft: Draft) -> Id {
        let id = self.module.create(ty, draft);
        self.facts.marks[id].is_inline = true;
        id
    }

    fn negate(&mut self, condition: Id) -> Id {
        let ty = self.module[condition].ty;
        if self.facts.marks[condition].is_inline {
            if let Some(Unary { op: Op::LogicalNot, operand }) = self.module.get(condition) {
                return operand;
            }
            if let Some(Binary { op, left, right }) = self.module.get(condition)
                && let Some(opposite) = opposite(op)
            {
                return self.inline(ty, Draft::binary(opposite, left, right));
            }
        }
        self.inline(ty, Draft::unary(Op::LogicalNot, condition))
    }
}

/// The condition of `if (condition) break;`.
fn exit_condition(statement: &Statement) -> Option<Id> {
    match statement {
        Statement::If { condition, accept, reject }
            if matches!((&accept[..], &reject[..]), ([Statement::Break], [])) =>
        {
            Some(*condition)
        }
        _ => None,
    }
}

/// The comparison that holds exactly where `op` does not. Those that order floats have none, because of NaNs.
fn opposite(op: Op) -> Option<Op> {
    const PAIRS: [[Op; 2]; 7] = [
        [Op::IEqual, Op::INotEqual],
        [Op::LogicalEqual, Op::LogicalNotEqual],
        [Op::FOrdEqual, Op::FUnordNotEqual],
        [Op::SLessThan, Op::SGreaterThanEqual],
        [Op::ULessThan, Op::UGreaterThanEqual],
        [Op::SGreaterThan, Op::SLessThanEqual],
        [Op::UGreaterThan, Op::ULessThanEqual],
    ];
    PAIRS.iter().find(|pair| pair.contains(&op)).map(|&[one, other]| if op == one { other } else { one })
}
