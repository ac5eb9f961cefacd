//! Gives a function one return, outside all its constructs.
//!
//! Where [`else_arms`] cannot do that, the body goes into a switch with a single case, from which each return breaks.
//! A branch can leave only the innermost loop or switch, so a return also sets a flag, which is tested where such a
//! construct ends.

use spirant_spirv::{Op, SelectionControl};

use super::else_arms;
use crate::analysis::{Cfg, Structure};
use crate::passes::normalize;
use spirant_ir::{Block, Function, Id, MOST_PHI_VALUES, Module, Table};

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
                if used_in >= module.position(merge_of(module, function, header)) {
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
    if function.blocks.is_empty() || module[result].op != Op::TypeVoid && !module.fits_variable(result) {
        return false;
    }
    let exited = exited_constructs(module, function, structure);
    let has_room_for_test = |&header: &usize| {
        let merge = module.position(merge_of(module, function, header));
        module[function.blocks[merge].merge].op != Op::LoopMerge && !structure[merge].in_continue
    };
    // Each new way out of a construct adds a value to every phi at its end.
    let phis_at_end = |&header: &usize| function.blocks[module.position(merge_of(module, function, header))].phis.len();
    let (phis, new_edges) =
        (exited.iter().map(phis_at_end).max().unwrap_or(0), returns(module, function).count() + exited.len());
    let phis_fit =
        phis == 0 || function.blocks.len() <= MOST_PHI_VALUES && phis.saturating_mul(new_edges) <= 4 * function.size();
    exited.is_empty()
        || phis_fit
            && exited.iter().all(has_room_for_test)
            && escapes(module, function, structure, defined_in)
                .iter()
                .all(|escape| module.fits_variable(module[escape.value].ty))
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
    let (cfg, returning): (_, Vec<usize>) = (Cfg::new(module, function), returns(module, function).collect());
    let frame = Frame::new(module, function);
    if let Some(ends) = else_arms::extend(module, function, &cfg, &structure, &returning, frame.exit.label) {
        returning.iter().for_each(|&position| frame.leave(module, &mut function.blocks[position], ends[position]));
    } else {
        let exited = exited_constructs(module, function, &structure);
        if !exited.is_empty() {
            let escapes = escapes(module, function, &structure, defined_in);
            pass_through_variables(module, function, escapes);
        }
        let target =
            |block| first_exit(&structure, block).map_or(frame.exit.label, |header| merge_of(module, function, header));
        let returns: Vec<_> = returning.into_iter().map(|block| (block, target(block))).collect();
        let tests: Vec<_> =
            exited.into_iter().map(|header| (merge_of(module, function, header), target(header))).collect();
        frame.break_out(module, function, &returns);
        frame.pass_on(module, function, &cfg, &tests, last_piece);
        frame.wrap(module, function);
    }
    function.blocks.push(frame.exit);
    normalize(module, function);
}

fn merge_of(module: &Module, function: &Function, header: usize) -> Id {
    module.arg(function.blocks[header].merge, 0)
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

    /// Has a block store its result and go to `target`, in place of returning.
    fn leave(&self, module: &mut Module, block: &mut Block, target: Id) {
        if self.result.is_some() {
            let value = module.arg(block.end, 0);
            block.body.push(module.derive(block.end, Op::Store, Id::NONE, &[self.result.into(), value.into()]));
        }
        block.jump(module, target);
    }

    /// Has each returning block go to the merge block that comes with it.
    fn break_out(&self, module: &mut Module, function: &mut Function, returns: &[(usize, Id)]) {
        let yes = module.bool(true);
        for &(position, target) in returns {
            let block = &mut function.blocks[position];
            block.body.push(module.derive(block.end, Op::Store, Id::NONE, &[self.flag.into(), yes.into()]));
            self.leave(module, block, target);
        }
    }

    /// Has each merge block go on to the outer one that comes with it, if the function has returned.
    fn pass_on(
        &self,
        module: &mut Module,
        function: &mut Function,
        cfg: &Cfg,
        tests: &[(Id, Id)],
        last_piece: &mut Table<Id>,
    ) {
        let boolean = module.bool_type();
        for &(merge, outer) in tests {
            let block = &mut function.blocks[module.position(merge)];
            if cfg.predecessors[module.position(merge)].is_empty() {
                block.jump(module, outer);
                continue;
            }
            let (rest, has_returned) = (block.split(module, 0), module.create(Op::Load, boolean, &[self.flag.into()]));
            block.body.push(has_returned);
            block.merge = selection_merge(module, rest.label);
            module.rewrite(block.end, Op::BranchConditional, &[has_returned.into(), outer.into(), rest.label.into()]);
            last_piece[merge] = rest.label;
            function.blocks.push(rest);
        }
        function.rename_predecessors(module, last_piece);
    }

    fn wrap(&self, module: &mut Module, function: &mut Function) {
        let (body, no, zero) = (function.blocks[0].label, module.bool(false), module.uint(0));
        let mut entry = Block::new(module.label(), module.create(Op::Switch, Id::NONE, &[zero.into(), body.into()]));
        entry.body.push(module.create(Op::Store, Id::NONE, &[self.flag.into(), no.into()]));
        entry.merge = selection_merge(module, self.exit.label);
        function.blocks.insert(0, entry);
    }
}

fn selection_merge(module: &mut Module, label: Id) -> Id {
    module.create(Op::SelectionMerge, Id::NONE, &[label.into(), SelectionControl::None.0.into()])
}
