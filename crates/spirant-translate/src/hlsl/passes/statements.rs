//! What the compilers ask of loops and switches, beyond what regions know.

use spirant_ir::view::{Call, LoopMerge};
use spirant_ir::{Draft, Id, Table};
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
    loop_depth: usize,
}

pub fn mend_statements(program: &mut Program, own: &Options) -> Result<()> {
    let mut functions = std::mem::take(&mut program.functions);
    let differentiates = Table::new(&program.module);
    let is_fxc = !own.is_dxc();
    let minds_derivatives = is_fxc && program.module.has_any(differentiates_itself);
    let mut mender = Mender { program, is_fxc, minds_derivatives, differentiates, result: Id::NONE, loop_depth: 0 };
    for function in &mut functions {
        mender.result = mender.program.module[function.id].ty;
        mender.differentiates[function.id] = mender.block(&mut function.body)?.contains(Traits::DIFFERENTIATES);
    }
    program.functions = functions;
    Ok(())
}

fn differentiates_itself(op: Op) -> bool {
    matches!(op, Op::ImageSampleImplicitLod | Op::ImageSampleDrefImplicitLod | Op::ImageQueryLod)
        || matches!(op, Op::ImageSampleProjImplicitLod | Op::ImageSampleProjDrefImplicitLod)
        || op.class() == Class::Derivative
}

impl Mender<'_> {
    fn block(&mut self, block: &mut Block) -> Result<Traits> {
        // An invocation runs on after `discard`, where a loop may count on its end.
        let module = &mut self.program.module;
        if let Some(&Statement::Do(last)) = block.last()
            && matches!(module[last].op, Op::Kill | Op::TerminateInvocation)
            && self.loop_depth > 0
        {
            block.push(Statement::Return((!module.is_void(self.result)).then(|| module.undef(self.result))));
        }
        block.iter_mut().try_fold(Traits::empty(), |traits, statement| Ok(traits | self.statement(statement)?))
    }

    fn statement(&mut self, statement: &mut Statement) -> Result<Traits> {
        let is_loop = usize::from(matches!(statement, Statement::Loop(_)));
        self.loop_depth += is_loop;
        let inner = statement.blocks_mut().try_fold(Traits::empty(), |traits, it| Ok(traits | self.block(it)?))?;
        self.loop_depth -= is_loop;
        Ok(match statement {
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
        let traits = inner | self.operand(repeated.condition);
        let start = repeated.start.as_mut().map_or(Ok(Traits::empty()), |start| self.statement(start))?;
        let module = &mut self.program.module;
        let always_repeats = repeated.condition.is_none_or(|it| module.number(it).is_some_and(|it| it.as_bool()));
        if always_repeats && !traits.intersects(Traits::BREAKS | Traits::RETURNS) {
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
