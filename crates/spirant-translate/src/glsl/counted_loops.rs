//! WebGL 1 takes only `for (int i = a; i < b; i += c)`, with constants, and a body that leaves `i` alone (ESSL 1.00,
//! appendix A.4). Any other loop becomes one of those that never ends by itself.

use spirant_ir::view::{Binary, Load, Store};
use spirant_ir::{Draft, Id, Module, Table};
use spirant_numeric::{Scalar, Value};
use spirant_spirv::Op;

use super::Survey;
use crate::regions::{Block, Loop, Program, Statement, has_continue, leaves};

struct Counter<'a> {
    program: &'a mut Program,
    survey: &'a Survey,
    stores: Table<u32>,
    is_index: Table<bool>,
}

/// Returns the variables that are the indices of loops, which alone may index most arrays.
pub fn count(program: &mut Program, survey: &Survey) -> Table<bool> {
    let mut functions = std::mem::take(&mut program.functions);
    let mut counter = Counter { program, survey, stores: Table::default(), is_index: Table::default() };
    for function in &mut functions {
        counter.count_stores(&mut function.body);
        counter.block(&mut function.body);
    }
    counter.program.functions = functions;
    counter.is_index
}

impl Counter<'_> {
    fn count_stores(&mut self, block: &mut Block) {
        for statement in block {
            if let Statement::Do(id) = *statement
                && let Some(Store { pointer, .. }) = self.program.module.get(id)
            {
                self.stores[pointer] += 1;
            }
            statement.blocks_mut().for_each(|inner| self.count_stores(inner));
        }
    }

    fn block(&mut self, block: &mut Block) {
        for mut statement in std::mem::take(block) {
            statement.blocks_mut().for_each(|inner| self.block(inner));
            if let Statement::Loop(repeated) = &mut statement {
                match self.index_of(repeated) {
                    Some(index) => self.is_index[index] = true,
                    None => block.extend(self.make_endless(repeated)),
                }
            }
            block.push(statement);
        }
    }

    /// The index of a loop that has the form already.
    fn index_of(&mut self, repeated: &Loop) -> Option<Id> {
        let (Some(Statement::Declare { name, value: Some(first) }), &[Statement::Do(step)]) =
            (&repeated.start, &repeated.step[..])
        else {
            return None;
        };
        let module = &self.program.module;
        let Store { pointer, value, .. } = module.get(step)?;
        let next = self.with_constant(value, *name)?;
        let test = self.with_constant(repeated.condition?, *name)?;
        let is_counted = pointer == *name
            && is_fixed(module, *first)
            && matches!(next.op, Op::IAdd | Op::ISub | Op::FAdd | Op::FSub)
            && self.stores[*name] == 1
            && !self.survey.access[*name].is_passed;
        // Numbers that stay small and positive compare alike with either sign.
        let is_small = |id: Id| module.index(id).is_some_and(|number| number < 1 << 30);
        let climbs = next.op == Op::IAdd && [*first, next.right, test.right].into_iter().all(is_small);
        let op = match test.op {
            Op::ULessThan if climbs => Op::SLessThan,
            Op::ULessThanEqual if climbs => Op::SLessThanEqual,
            Op::SLessThan | Op::SLessThanEqual | Op::SGreaterThan | Op::SGreaterThanEqual => test.op,
            Op::FOrdLessThan | Op::FOrdLessThanEqual | Op::FOrdGreaterThan | Op::FOrdGreaterThanEqual => test.op,
            Op::IEqual | Op::INotEqual | Op::FOrdEqual | Op::FUnordNotEqual => test.op,
            _ => return None,
        };
        let condition = repeated.condition.filter(|_| is_counted)?;
        self.program.module.rewrite(condition, Draft::binary(op, test.left, test.right));
        Some(*name)
    }

    /// The parts of `variable op constant`.
    fn with_constant(&self, value: Id, variable: Id) -> Option<Binary> {
        let module = &self.program.module;
        let binary: Binary = module.get(value).filter(|_| self.program.is_inline(value))?;
        let Load { pointer, .. } = module.get(binary.left).filter(|_| self.program.is_inline(binary.left))?;
        (pointer == variable && is_fixed(module, binary.right)).then_some(binary)
    }

    /// Returns the statement that must come before the loop. A float that counts rounds cannot overflow.
    fn make_endless(&mut self, repeated: &mut Loop) -> Option<Statement> {
        let module = &mut self.program.module;
        let float = module.float_type(32);
        let [zero, one] = [0.0, 1.0].map(|number| module.constant(float, Value::float(Scalar::F32, number)));
        let rounds = module.local_variable(float);
        module.name(rounds, "rounds");
        let so_far = self.program.add_inline(float, Draft::load(rounds));

        let mut head = Block::new();
        let mut step = std::mem::take(&mut repeated.step);
        if !step.is_empty() && has_continue(&mut repeated.body) {
            let condition = self.test(Draft::binary(Op::FOrdGreaterThan, so_far, zero));
            head.push(Statement::If { condition, accept: step, reject: Block::new() });
        } else if !leaves(&repeated.body) {
            repeated.body.append(&mut step);
        }
        if let Some(goes_on) = repeated.condition {
            let condition = self.test(Draft::unary(Op::LogicalNot, goes_on));
            head.push(Statement::If { condition, accept: vec![Statement::Break], reject: Block::new() });
        }
        repeated.body.splice(..0, head);

        repeated.condition = Some(self.test(Draft::binary(Op::FOrdGreaterThanEqual, so_far, zero)));
        let next = self.program.add_inline(float, Draft::binary(Op::FAdd, so_far, one));
        repeated.step.push(Statement::Do(self.program.module.create(Id::NONE, Draft::store(rounds, next))));
        repeated.start.replace(Statement::Declare { name: rounds, value: Some(zero) })
    }

    fn test(&mut self, draft: Draft) -> Id {
        let boolean = self.program.module.bool_type();
        self.program.add_inline(boolean, draft)
    }
}

fn is_fixed(module: &Module, value: Id) -> bool {
    module.number(value).is_some() || module[value].op == Op::SpecConstant
}
