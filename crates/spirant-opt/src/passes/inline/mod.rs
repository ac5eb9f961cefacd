//! Copies functions into their callers.
//!
//! Copying goes from the top down, so each instruction of the result is made once, however deep the calls go.

mod else_arms;
mod plan;
mod returns;
mod scopes;

use spirant_ir::view::{Call, Description, Return};
use spirant_ir::{Block, Draft, Function, Id, Module, Table};
use spirant_spirv::{Op, ShaderDebugInfo};

use self::scopes::InlinedScopes;
use crate::context::Context;
use crate::{Goal, handles};

pub fn inline(module: &mut Module, _: &mut Context, goal: Goal) -> bool {
    carry_out(module, plan::decide(module, plan::Wish::Best(goal)))
}

/// Inlines these functions and no others, where that can be done. Those that nothing calls are dropped.
pub fn inline_functions(module: &mut Module, is_wanted: &Table<bool>) {
    carry_out(module, plan::decide(module, plan::Wish::Only(is_wanted)));
}

/// Gives each function one return, outside all its constructs. The error is a function that keeps several.
pub fn merge_returns(module: &mut Module) -> Result<(), Id> {
    let mut defined_in = Table::new(module);
    let mut last_piece = Table::new(module);
    let mut outcome = Ok(());
    module.edit_functions(|module, function| {
        let constructs = function.constructs(module);
        if returns::can_unify(module, function, &constructs, &mut defined_in) {
            returns::unify(module, function, &mut defined_in, &mut last_piece);
        } else if function.blocks.iter().filter(|block| returns::is_return(module, block)).count() > 1 {
            outcome = Err(function.id);
        }
        true
    });
    outcome
}

fn carry_out(module: &mut Module, fates: Vec<plan::Fate>) -> bool {
    let mut callees = Vec::new();
    let mut callee_of = Table::new(module);
    let mut defined_in = Table::new(module);
    let mut last_piece = Table::new(module);
    for (mut function, fate) in std::mem::take(&mut module.functions).into_iter().zip(fates) {
        match fate {
            plan::Fate::Kept => module.functions.push(function),
            plan::Fate::Unused => {}
            plan::Fate::Inlined => {
                function.blocks.iter_mut().for_each(|block| block.body.retain(|&id| !is_definition(module, id)));
                returns::unify(module, &mut function, &mut defined_in, &mut last_piece);
                callee_of[function.id] = Some(callees.len() as u32);
                callees.push(function);
            }
        }
    }
    let copies = Table::new(module);
    let mut inliner = Inliner { callees: &callees, callee_of, copies, last_piece, pending: Vec::new() };
    module.edit_functions(|module, function| inliner.expand(module, function))
}

struct Inliner<'a> {
    callees: &'a [Function],
    callee_of: Table<Option<u32>>,
    copies: Table<Id>,
    /// For a block that was split at calls, the label of the piece that has its terminator.
    last_piece: Table<Id>,
    /// Blocks that may hold calls.
    pending: Vec<Block>,
}

impl<'a> Inliner<'a> {
    fn callee(&self, module: &Module, id: Id) -> Option<&'a Function> {
        let Call { function, .. } = module.get(id)?;
        self.callees.get(self.callee_of[function]? as usize)
    }

    fn expand(&mut self, module: &mut Module, function: &mut Function) -> bool {
        if !function.body().any(|id| self.callee(module, id).is_some()) {
            return false;
        }
        self.define_before_calls(module, &mut function.blocks[0].body);
        let entry = function.blocks[0].label;
        self.pending.append(&mut function.blocks);
        while let Some(mut block) = self.pending.pop() {
            self.expand_block(module, function, &mut block);
            function.blocks.push(block);
        }
        let position = function.blocks.iter().position(|block| block.label == entry).unwrap_or(0);
        function.blocks.swap(0, position);
        function.rename_predecessors(module, &self.last_piece);
        function.sweep(module);
        drop_stray_debug_info(module, function);
        function.normalize(module);
        handles::keep_near_uses(module, function);
        true
    }

    /// A `DebugFunctionDefinition` must stay in the first block, which will end at the first call. That of `main`
    /// follows the initializers of globals.
    fn define_before_calls(&self, module: &Module, body: &mut [Id]) {
        if let Some(call) = body.iter().position(|&id| self.callee(module, id).is_some())
            && let Some(distance) = body[call..].iter().position(|&id| is_definition(module, id))
        {
            body[call..=call + distance].rotate_right(1);
        }
    }

    /// Takes the calls from last to first, so that no instruction moves twice.
    fn expand_block(&mut self, module: &mut Module, function: &mut Function, block: &mut Block) {
        for at in (0..block.body.len()).rev() {
            let call = block.body[at];
            let Some(callee) = self.callee(module, call) else { continue };
            let mut rest = block.split(module, at + 1);
            block.body.pop();
            if !self.last_piece[block.label].is_some() {
                self.last_piece[block.label] = rest.label;
            }
            // A loop's back edge still goes to the first piece, so that stays its header, but not its continue target.
            if module[rest.merge].op == Op::LoopMerge {
                block.merge = std::mem::take(&mut rest.merge);
                module.replace_arg(block.merge, block.label, rest.label);
            }
            let entry = self.instantiate(module, function, call, callee, rest.label);
            module.rewrite(block.end, Draft::branch(entry));
            function.blocks.push(rest);
        }
    }

    /// Copies a callee so that it ends by going to `after`, and returns the label at which it starts.
    fn instantiate(
        &mut self,
        module: &mut Module,
        caller: &mut Function,
        call: Id,
        callee: &Function,
        after: Id,
    ) -> Id {
        let arguments = module.get(call).into_iter().flat_map(|Call { arguments, .. }| arguments.iter());
        for (&parameter, argument) in callee.parameters.iter().zip(arguments) {
            self.copies[parameter] = argument;
        }
        let mut initializers = Vec::new();
        for &variable in &callee.variables {
            let copy = module.duplicate(variable);
            self.copies[variable] = copy;
            caller.variables.push(copy);
            // The call may be in a loop, and each round must start from the initial value.
            if let Some(value) = module.take_initializer(copy) {
                initializers.push(module.derive(copy, Id::NONE, Draft::store(copy, value)));
            }
        }
        let mut blocks = module.duplicate_blocks(&callee.blocks, &mut self.copies);
        blocks[0].body.splice(..0, initializers);
        if let Some(mut scopes) = InlinedScopes::new(module, call) {
            blocks.iter().flat_map(Block::insts).for_each(|id| scopes.relocate(module, id));
        }
        if let Some(block) = blocks.iter_mut().find(|block| returns::is_return(module, block)) {
            if let Some(Return { value: Some(value) }) = module.get(block.end) {
                module.replace(call, value);
                block.body.extend((!module[call].is_removed()).then_some(call));
            }
            block.jump(module, after);
        }
        let entry = blocks[0].label;
        self.pending.extend(blocks);
        entry
    }
}

fn is_definition(module: &Module, id: Id) -> bool {
    module.debug_op(id) == Some(ShaderDebugInfo::DebugFunctionDefinition)
}

/// A `DebugDeclare` of a parameter cannot describe just any argument.
fn drop_stray_debug_info(module: &Module, function: &mut Function) {
    for block in &mut function.blocks {
        block.body.retain(|&id| match module.get(id) {
            Some(Description { is_declaration: true, subject, .. }) => {
                matches!(module[subject].op, Op::Variable | Op::FunctionParameter)
            }
            _ => true,
        });
    }
}
