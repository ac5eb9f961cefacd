//! WGSL refuses a loop that cannot end, and Tint warns of a statement that cannot be reached.

use spirant_ir::{Id, Module};
use spirant_spirv::Op;

use super::Behavior;
use crate::regions::{Block, Program, Statement};
use crate::wgsl::passes::Interface;

struct Settler<'a> {
    module: &'a mut Module,
    /// What the function returns where the module says nothing.
    result: Option<Id>,
    is_in_loop: bool,
}

/// The entry point also gets the variable for its outputs, and returns that.
pub fn settle_exits(program: &mut Program, interface: &Interface) {
    let entry_point = program.functions.last().map(|function| function.id);
    for function in &mut program.functions {
        let module = &mut program.module;
        let ty = module[function.id].ty;
        let result = if Some(function.id) == entry_point {
            interface.output
        } else {
            (!module.is_void(ty)).then(|| module.undef(ty))
        };
        let behavior = Settler { module, result, is_in_loop: false }.block(&mut function.body);
        if behavior.contains(Behavior::NEXT) && result.is_some() {
            function.body.push(Statement::Return(result));
        }
    }
    if let Some((entry_point, name)) = program.functions.last_mut().zip(interface.output)
        && !interface.shares_output
    {
        entry_point.body.insert(0, Statement::Declare { name, value: None });
    }
}

impl Settler<'_> {
    fn block(&mut self, block: &mut Block) -> Behavior {
        let mut behavior = Behavior::NEXT;
        for position in 0..block.len() {
            // An invocation goes on after `discard`, so a loop that counted on its end would never stop.
            if let Statement::Do(id) = block[position]
                && self.is_in_loop
                && matches!(self.module[id].op, Op::Kill | Op::TerminateInvocation)
            {
                block.truncate(position + 1);
                block.push(Statement::Return(self.result));
                return (behavior - Behavior::NEXT) | Behavior::RETURN;
            }
            behavior = (behavior - Behavior::NEXT) | self.statement(&mut block[position]);
            if !behavior.contains(Behavior::NEXT) {
                block.truncate(position + 1);
                break;
            }
        }
        behavior
    }

    fn statement(&mut self, statement: &mut Statement) -> Behavior {
        match statement {
            Statement::Break => Behavior::BREAK,
            Statement::Continue => Behavior::CONTINUE,
            Statement::Return(value) => {
                *value = value.or(self.result);
                Behavior::RETURN
            }
            Statement::If { accept, reject, .. } => self.block(accept) | self.block(reject),
            Statement::Switch { cases, .. } => {
                let mut behavior = Behavior::empty();
                for case in cases.iter_mut() {
                    behavior |= self.block(&mut case.body);
                    case.body.pop_if(|last| matches!(last, Statement::Break));
                }
                cases.sort_by_key(|case| case.is_default);
                behavior.of_switch()
            }
            Statement::Loop(repeated) => {
                let was_in_loop = std::mem::replace(&mut self.is_in_loop, true);
                let behavior = self.block(&mut repeated.body);
                self.is_in_loop = was_in_loop;
                if !behavior.intersects(Behavior::NEXT | Behavior::CONTINUE) {
                    repeated.step.clear();
                }
                if repeated.condition.is_none() && (repeated.step.is_empty() || !behavior.contains(Behavior::BREAK)) {
                    repeated.condition = Some(self.module.bool(true));
                }
                behavior.of_loop()
            }
            _ => Behavior::NEXT,
        }
    }
}
