//! Gives a function one return, outside all its constructs.
//!
//! The body goes into a switch with a single case, from which each return breaks. A branch can leave only the
//! innermost loop or switch, so a return within one sets a flag, which is tested where that construct ends.

use spirant_spirv::{Op, SelectionControl};

use crate::analysis::{Cfg, Structure};
use crate::ir::{Block, Function, Id, Module, Table};
use crate::passes::normalize;

pub(super) fn is_return(module: &Module, block: &Block) -> bool {
    matches!(module[block.end].op, Op::Return | Op::ReturnValue)
}

fn returns<'a>(module: &'a Module, function: &'a Function) -> impl Iterator<Item = usize> + 'a {
    (0..function.blocks.len()).filter(|&position| is_return(module, &function.blocks[position]))
}

/// Whether a function has a body in which at most one block returns, at the top level.
pub(super) fn is_single(module: &Module, function: &Function, structure: &Structure) -> bool {
    let is_last = |(count, position): (usize, usize)| count == 0 && structure[position].construct.is_none();
    !function.blocks.is_empty() && returns(module, function).enumerate().all(is_last)
}

/// The construct that a return from a block leaves first. Leaving a loop also leaves the switches within it.
fn first_exit(structure: &Structure, block: usize) -> Option<usize> {
    structure[block].innermost_loop.or(structure[block].breakable)
}

/// The loops and switches that returns must leave, each once.
fn exited_constructs(module: &Module, function: &Function, structure: &Structure) -> Vec<usize> {
    let (mut is_exited, mut exited) = (vec![false; function.blocks.len()], Vec::new());
    for mut block in returns(module, function) {
        while let Some(header) = first_exit(structure, block).filter(|&header| !is_exited[header]) {
            is_exited[header] = true;
            exited.push(header);
            block = header;
        }
    }
    exited
}

/// A use of a value outside the loop or switch that defines it. A new way out may bypass the definition.
struct Escape {
    value: Id,
    defined_in: usize,
    user: Id,
    operand: usize,
    /// The block that must have the value: for a phi, the predecessor.
    used_in: usize,
}

fn escapes(module: &Module, function: &Function, structure: &Structure, defined_in: &mut Table<u32>) -> Vec<Escape> {
    for (position, block) in (0..).zip(&function.blocks) {
        block.insts().for_each(|id| defined_in[id] = position);
    }
    let mut escapes = Vec::new();
    for (position, block) in function.blocks.iter().enumerate() {
        for user in block.insts() {
            for operand in 0..module.operands(user).len() {
                let value = module.arg(user, operand);
                let defined_in = defined_in[value] as usize;
                let Some(header) = structure[defined_in].breakable else { continue };
                let used_in =
                    if module[user].op == Op::Phi { module.position(module.arg(user, operand + 1)) } else { position };
                if used_in >= module.position(module.arg(function.blocks[header].merge, 0)) {
                    escapes.push(Escape { value, defined_in, user, operand, used_in });
                }
            }
        }
    }
    escapes
}

pub(super) fn can_unify(
    module: &Module,
    function: &Function,
    structure: &Structure,
    defined_in: &mut Table<u32>,
) -> bool {
    let result = module[function.id].ty;
    if function.blocks.is_empty() || module[result].op != Op::TypeVoid && !module.is_plain(result) {
        return false;
    }
    let exited = exited_constructs(module, function, structure);
    let has_room_for_test = |&header: &usize| {
        let merge = module.position(module.arg(function.blocks[header].merge, 0));
        module[function.blocks[merge].merge].op != Op::LoopMerge && !structure[merge].in_continue
    };
    exited.is_empty()
        || exited.iter().all(has_room_for_test)
            && escapes(module, function, structure, defined_in)
                .iter()
                .all(|escape| module.is_plain(module[escape.value].ty))
}

pub(super) fn unify(
    module: &mut Module,
    function: &mut Function,
    defined_in: &mut Table<u32>,
    last_piece: &mut Table<Id>,
) {
    let structure = Structure::new(module, function);
    if is_single(module, function, &structure) {
        return;
    }
    let exited = exited_constructs(module, function, &structure);
    let (cfg, returning): (_, Vec<usize>) = (Cfg::new(module, function), returns(module, function).collect());
    if !exited.is_empty() {
        let escapes = escapes(module, function, &structure, defined_in);
        pass_through_variables(module, function, escapes);
    }
    let frame = Frame::new(module, function);
    let target = |module: &Module, function: &Function, block| {
        first_exit(&structure, block).map(|header| module.arg(function.blocks[header].merge, 0))
    };
    let returns: Vec<_> = returning.into_iter().map(|block| (block, target(module, function, block))).collect();
    let tests: Vec<_> = exited
        .into_iter()
        .map(|header| (module.arg(function.blocks[header].merge, 0), target(module, function, header)))
        .collect();
    for (position, target) in returns {
        frame.redirect_return(module, &mut function.blocks[position], target);
    }
    for (merge, outer) in tests {
        let (position, outer) = (module.position(merge), outer.unwrap_or(frame.exit.label));
        let block = &mut function.blocks[position];
        if cfg.predecessors[position].is_empty() {
            block.jump(module, outer);
        } else {
            let rest = frame.test_flag(module, block, outer);
            last_piece[merge] = rest.label;
            function.blocks.push(rest);
        }
    }
    function.rename_predecessors(module, last_piece);
    frame.wrap(module, function);
    normalize(module, function);
}

/// Promotion will later put in the phis that these values need.
fn pass_through_variables(module: &mut Module, function: &mut Function, mut escapes: Vec<Escape>) {
    escapes.sort_by_key(|escape| escape.value);
    let mut loads = vec![Vec::new(); function.blocks.len()];
    for uses in escapes.chunk_by(|first, second| first.value == second.value) {
        let (value, ty) = (uses[0].value, module[uses[0].value].ty);
        let variable = module.local_variable(ty);
        function.variables.push(variable);
        function.blocks[uses[0].defined_in].body.push(module.create(
            Op::Store,
            Id::NONE,
            &[variable.into(), value.into()],
        ));
        for escape in uses {
            let load = module.derive(value, Op::Load, ty, &[variable.into()]);
            module.operands_mut(escape.user)[escape.operand] = load.into();
            loads[escape.used_in].push(load);
        }
    }
    function.blocks.iter_mut().zip(loads).for_each(|(block, loads)| _ = block.body.splice(..0, loads));
}

/// What goes around the body.
struct Frame {
    /// The variables for the result, if there is one, and for whether the function has returned.
    result: Id,
    flag: Id,
    exit: Block,
}

impl Frame {
    fn new(module: &mut Module, function: &mut Function) -> Self {
        let (ty, boolean) = (module[function.id].ty, module.bool_type());
        let mut exit = Block::new(module.label(), module.create(Op::Return, Id::NONE, &[]));
        let (mut result, flag) = (Id::NONE, module.local_variable(boolean));
        function.variables.push(flag);
        if module[ty].op != Op::TypeVoid {
            result = module.local_variable(ty);
            module.share_precision(function.id, result);
            function.variables.push(result);
            exit.body.push(module.derive(result, Op::Load, ty, &[result.into()]));
            module.rewrite(exit.end, Op::ReturnValue, &[exit.body[0].into()]);
        }
        Self { result, flag, exit }
    }

    /// Has a return go to the end of the construct `within`, or else to the exit.
    fn redirect_return(&self, module: &mut Module, block: &mut Block, within: Option<Id>) {
        let flag = within.map(|_| (self.flag, module.bool(true)));
        let result = self.result.is_some().then(|| (self.result, module.arg(block.end, 0)));
        for (variable, value) in result.into_iter().chain(flag) {
            block.body.push(module.derive(block.end, Op::Store, Id::NONE, &[variable.into(), value.into()]));
        }
        block.jump(module, within.unwrap_or(self.exit.label));
    }

    /// Has a merge block go to `outer` if the function has returned, and returns the block that has the rest of it.
    fn test_flag(&self, module: &mut Module, block: &mut Block, outer: Id) -> Block {
        let (rest, boolean) = (block.split(module, 0), module.bool_type());
        let has_returned = module.create(Op::Load, boolean, &[self.flag.into()]);
        block.body.push(has_returned);
        module.rewrite(block.end, Op::BranchConditional, &[has_returned.into(), outer.into(), rest.label.into()]);
        block.merge = selection_merge(module, rest.label);
        rest
    }

    fn wrap(self, module: &mut Module, function: &mut Function) {
        let (body, no, zero) = (function.blocks[0].label, module.bool(false), module.uint(0));
        let mut entry = Block::new(module.label(), module.branch(body));
        entry.body.push(module.create(Op::Store, Id::NONE, &[self.flag.into(), no.into()]));
        if module.is_structured() {
            entry.merge = selection_merge(module, self.exit.label);
            module.rewrite(entry.end, Op::Switch, &[zero.into(), body.into()]);
        }
        function.blocks.insert(0, entry);
        function.blocks.push(self.exit);
    }
}

fn selection_merge(module: &mut Module, label: Id) -> Id {
    module.create(Op::SelectionMerge, Id::NONE, &[label.into(), SelectionControl::None.0.into()])
}
