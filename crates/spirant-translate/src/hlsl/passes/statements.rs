//! What the compilers ask of loops and switches, beyond what regions know.

use spirant_ir::view::{Call, LoopMerge};
use spirant_ir::{Draft, Id, Module, Table};
use spirant_spirv::{Class, LoopControl, Op};

use crate::hlsl::Options;
use crate::regions::{Block, Loop, Program, Statement};
use crate::{Refusal, Result};

bitflags::bitflags! {
    /// What some statements may do.
    #[derive(Clone, Copy, Default)]
    struct Traits: u8 {
        const DIFFERENTIATES = 1;
        /// They leave the loop or switch around them.
        const BREAKS = 1 << 1;
        const RETURNS = 1 << 2;
        /// They end the invocation by `discard`, with no `return` after that.
        const DISCARDS = 1 << 3;
    }
}

struct Mender<'a> {
    program: &'a mut Program,
    is_fxc: bool,
    /// It is for FXC, and something in it takes derivatives.
    minds_derivatives: bool,
    /// Which functions take derivatives.
    differentiates: Table<bool>,
    result: Id,
}

pub fn mend_statements(program: &mut Program, own: &Options) -> Result<()> {
    let mut functions = std::mem::take(&mut program.functions);
    let differentiates = Table::new(&program.module);
    let is_fxc = !own.is_dxc();
    let minds_derivatives = is_fxc && program.module.has_any(differentiates_itself);
    let mut mender = Mender { program, is_fxc, minds_derivatives, differentiates, result: Id::NONE };
    for function in &mut functions {
        mender.result = mender.program.module[function.id].ty;
        mender.differentiates[function.id] = mender.block(&mut function.body)?.contains(Traits::DIFFERENTIATES);
    }
    program.functions = functions;
    Ok(())
}

fn is_termination(op: Op) -> bool {
    matches!(op, Op::Kill | Op::TerminateInvocation)
}

fn differentiates_itself(op: Op) -> bool {
    matches!(op, Op::ImageSampleImplicitLod | Op::ImageSampleDrefImplicitLod | Op::ImageQueryLod)
        || matches!(op, Op::ImageSampleProjImplicitLod | Op::ImageSampleProjDrefImplicitLod)
        || op.class() == Class::Derivative
}

fn return_after_discards(module: &Module, block: &mut Block, value: Option<Id>) {
    for inner in block.iter_mut().flat_map(Statement::blocks_mut) {
        return_after_discards(module, inner, value);
    }
    if let Some(position) =
        block.iter().position(|it| matches!(*it, Statement::Do(id) if is_termination(module[id].op)))
    {
        block.truncate(position + 1);
        block.push(Statement::Return(value));
    }
}

impl Mender<'_> {
    fn block(&mut self, block: &mut Block) -> Result<Traits> {
        block.iter_mut().try_fold(Traits::empty(), |traits, statement| Ok(traits | self.statement(statement)?))
    }

    fn statement(&mut self, statement: &mut Statement) -> Result<Traits> {
        let inner = statement.blocks_mut().try_fold(Traits::empty(), |traits, it| Ok(traits | self.block(it)?))?;
        Ok(match statement {
            Statement::Do(id) if is_termination(self.program.module[*id].op) => Traits::DISCARDS,
            Statement::Do(id) | Statement::Let(id) | Statement::Assign(id) => self.instruction(*id),
            Statement::Declare { value, .. } => self.operand(*value),
            Statement::If { condition, .. } => inner | self.operand(Some(*condition)),
            Statement::Loop(repeated) => self.repeat(repeated, inner)?,
            Statement::Switch { selector, .. } => {
                let traits = (inner - Traits::BREAKS) | self.operand(Some(*selector));
                if self.is_fxc {
                    self.switch(statement);
                }
                traits
            }
            Statement::Break => Traits::BREAKS,
            Statement::Continue => Traits::empty(),
            Statement::Return(value) => Traits::RETURNS | self.operand(*value),
        })
    }

    fn operand(&self, value: Option<Id>) -> Traits {
        let inline = value.filter(|&value| self.minds_derivatives && self.program.is_inline(value));
        inline.map_or(Traits::empty(), |value| self.instruction(value))
    }

    fn instruction(&self, id: Id) -> Traits {
        if !self.minds_derivatives {
            return Traits::empty();
        }
        let module = &self.program.module;
        let calls_such = module.get(id).is_some_and(|Call { function, .. }| self.differentiates[function]);
        let differentiates = calls_such || differentiates_itself(module[id].op);
        let own = if differentiates { Traits::DIFFERENTIATES } else { Traits::empty() };
        module.args(id).fold(own, |traits, operand| traits | self.operand(Some(operand)))
    }

    fn repeat(&mut self, repeated: &mut Loop, inner: Traits) -> Result<Traits> {
        let mut traits = inner | self.operand(repeated.condition);
        let start = repeated.start.as_mut().map_or(Ok(Traits::empty()), |start| self.statement(start))?;
        let module = &mut self.program.module;
        let always_repeats = repeated.condition.is_none_or(|it| module.number(it).is_some_and(|it| it.as_bool()));
        let has_no_exit = always_repeats && !traits.intersects(Traits::BREAKS | Traits::RETURNS);
        // An invocation runs on after `discard`, where a loop may count on its end. FXC fails on some loops that
        // return there, so it is given only those that must.
        if traits.contains(Traits::DISCARDS) && (has_no_exit || !self.is_fxc) {
            let value = (!module.is_void(self.result)).then(|| module.undef(self.result));
            return_after_discards(module, &mut repeated.body, value);
            traits = (traits - Traits::DISCARDS) | Traits::RETURNS;
        } else if has_no_exit {
            return Err(Refusal::new(repeated.merge, "loops that never end"));
        }
        // Otherwise FXC tries to unroll it, and refuses it if that fails.
        if let Some(LoopMerge { merge, continue_target, .. }) = module.get(repeated.merge)
            && traits.contains(Traits::DIFFERENTIATES)
        {
            let draft = Draft::new(Op::LoopMerge, [merge, continue_target]).with([LoopControl::DontUnroll.0]);
            module.rewrite(repeated.merge, draft);
        }
        Ok((traits - Traits::BREAKS) | start)
    }

    fn switch(&mut self, statement: &mut Statement) {
        let Statement::Switch { selector, cases } = statement else { return };
        // One that has only one body, as the optimizer makes for an early return, is plainer as a loop that runs once.
        if let [only] = &mut cases[..]
            && self.program.module.is_constant(*selector)
        {
            let mut body = std::mem::take(&mut only.body);
            body.pop_if(|last| matches!(last, Statement::Break));
            let condition = Some(self.program.module.bool(false));
            *statement = Statement::Loop(Box::new(Loop { condition, tests_last: true, body, ..Loop::default() }));
            return;
        }
        // FXC wants each case to end in a jump, even where that cannot be reached.
        for case in cases {
            if !matches!(case.body.last(), Some(Statement::Break | Statement::Return(_))) {
                case.body.push(Statement::Break);
            }
        }
    }
}
