//! How passes go over the code of a module. Most find nothing in most modules, so that is what must cost least.

use spirant_ir::{Build, Builder, Flags, Id, Module, Table};
use spirant_spirv::Op;

use super::Code;
use crate::Result;

/// Gives each instruction that `is_wanted` to `rewrite`, which adds code at its place. Says whether there was any.
///
/// `rewrite` returns what stands for the instruction: itself, another value, or [`Id::NONE`] to drop it. It does not
/// see the instructions that it adds. It may add functions, but no blocks to the current one.
#[inline]
pub fn rewrite_each(
    module: &mut Module,
    is_wanted: impl Fn(&Module, Id) -> bool,
    mut rewrite: impl FnMut(&mut Code<'_>, Id) -> Id,
) -> bool {
    let find = |module: &Module, ids: &[Id]| ids.iter().position(|&id| is_wanted(module, id));
    let mut walk = Walk { find: &find, rewrite: &mut rewrite, rest: Vec::new(), has_removed: false };
    walk.module(module)
}

/// The same, for a pass that can refuse.
pub fn try_rewrite_each(
    module: &mut Module,
    is_wanted: impl Fn(&Module, Id) -> bool,
    mut rewrite: impl FnMut(&mut Code<'_>, Id) -> Result<Id>,
) -> Result<bool> {
    let mut refusal = None;
    let has_changed = rewrite_each(module, is_wanted, |code, id| {
        if refusal.is_some() {
            return id;
        }
        rewrite(code, id).map_err(|first| refusal = Some(first)).unwrap_or(id)
    });
    refusal.map_or(Ok(has_changed), Err)
}

/// [`rewrite_each`] for the instructions with some opcodes. A module that has none is not walked.
pub fn rewrite_ops(
    module: &mut Module,
    is_wanted: impl Fn(Op) -> bool,
    rewrite: impl FnMut(&mut Code<'_>, Id) -> Id,
) -> bool {
    module.has_any(&is_wanted) && rewrite_each(module, |module, id| is_wanted(module[id].op), rewrite)
}

/// The same, for a pass that can refuse.
pub fn try_rewrite_ops(
    module: &mut Module,
    is_wanted: impl Fn(Op) -> bool,
    rewrite: impl FnMut(&mut Code<'_>, Id) -> Result<Id>,
) -> Result<bool> {
    Ok(module.has_any(&is_wanted) && try_rewrite_each(module, |module, id| is_wanted(module[id].op), rewrite)?)
}

/// How many operands of the instructions in functions name each id.
pub fn count_uses(module: &Module) -> Table<u32> {
    let mut uses = Table::new(module);
    let users = module.instructions();
    users.for_each(|user| module.args(user).for_each(|operand| uses[operand] += 1));
    uses
}

/// Only the search is compiled for each pass.
struct Walk<'a> {
    /// The position of the first instruction that is wanted.
    find: &'a dyn Fn(&Module, &[Id]) -> Option<usize>,
    rewrite: &'a mut dyn FnMut(&mut Code<'_>, Id) -> Id,
    /// The body of the current block, from the first instruction that is wanted.
    rest: Vec<Id>,
    /// Whether operands in the current function may name what is gone.
    has_removed: bool,
}

impl Walk<'_> {
    fn module(&mut self, module: &mut Module) -> bool {
        module.edit_functions(|module, function| {
            let mut code = Code(Builder::new(module, function));
            let mut has_changed = false;
            for position in 0..code.function.blocks.len() {
                has_changed |= self.block(&mut code, position);
            }
            if std::mem::take(&mut self.has_removed) {
                function.sweep(module);
            }
            has_changed
        })
    }

    #[inline]
    fn block(&mut self, code: &mut Code<'_>, position: usize) -> bool {
        let Builder { module, function, .. } = &mut code.0;
        let body = &mut function.blocks[position].body;
        let Some(first) = self.next(module, body) else { return false };
        let mut rest = std::mem::take(&mut self.rest);
        rest.clear();
        rest.extend(body.drain(first..));
        code.enter(position);
        let mut left = &rest[..];
        while let Some((&id, after)) = left.split_first() {
            self.instruction(code, id);
            let passed;
            (passed, left) = after.split_at(self.next(code.module, after).unwrap_or(after.len()));
            code.block().body.extend_from_slice(passed);
        }
        self.rest = rest;
        true
    }

    /// A pass must see the operands that stand for those which it has replaced.
    #[inline]
    fn next(&self, module: &mut Module, ids: &[Id]) -> Option<usize> {
        if !self.has_removed {
            return (self.find)(module, ids);
        }
        ids.iter().position(|&id| {
            module.resolve_operands(id);
            (self.find)(module, &[id]).is_some()
        })
    }

    fn instruction(&mut self, code: &mut Code<'_>, id: Id) {
        code.cursor.origin = id;
        code.cursor.is_precise = code.module[id].flags.contains(Flags::PRECISE);
        let length = code.block().body.len();
        let removals = code.module.removals();
        let value = (self.rewrite)(code, id);
        self.has_removed |= code.module.removals() != removals;
        if code.block().body[length..].last() == Some(&value) {
            // It becomes the last instruction that was added, and so keeps its name.
            code.block().body.pop();
            code.0.module.rewrite(id, code.0.module.draft_of(value));
            code.module.replace(value, id);
        } else if !value.is_some() {
            code.module.remove(id);
        } else if value != id {
            code.module.replace(id, value);
        }
        if code.module[id].is_removed() {
            // Nothing names one that is simply dropped.
            self.has_removed |= value.is_some();
        } else {
            code.keep(id);
        }
        // A pass may have kept an earlier `value` for use in later code.
        for added in length..code.block().body.len() {
            let added = code.block().body[added];
            code.module.resolve_operands(added);
        }
    }
}
