//! Gives a function one return, outside all its constructs.
//!
//! Where [`else_arms`] cannot do that, the body goes into a switch with a single case, from which each return breaks.
//! A branch can leave only the innermost loop or switch, so a return also sets a flag, which is tested where such a
//! construct ends.

use spirant_ir::flow::{Cfg, Constructs};
use spirant_ir::view::Return;
use spirant_ir::{Block, Build, Builder, Draft, Function, Id, MOST_PHI_VALUES, Module, Table, Use};
use spirant_spirv::Op;

use super::else_arms;

pub(super) fn is_return(module: &Module, block: &Block) -> bool {
    matches!(module[block.end].op, Op::Return | Op::ReturnValue)
}

fn returns<'a>(module: &'a Module, function: &'a Function) -> impl Iterator<Item = usize> + 'a {
    (0..function.blocks.len()).filter(|&position| is_return(module, &function.blocks[position]))
}

/// Whether a function has a body in which at most one block returns, at the top level.
pub(super) fn is_single(module: &Module, function: &Function, constructs: &Constructs) -> bool {
    let is_last = |(count, position): (usize, usize)| count == 0 && constructs.around(position).header.is_none();
    !function.blocks.is_empty() && returns(module, function).enumerate().all(is_last)
}

/// A loop or a switch.
#[derive(Clone, Copy)]
struct Exited {
    header: usize,
    merge: usize,
}

/// The construct that a return from a block leaves first. Leaving a loop also leaves the switches within it.
fn first_exit(constructs: &Constructs, block: usize) -> Option<Exited> {
    let around = constructs.around(block);
    let header = around.innermost_loop.or(around.innermost_switch)?;
    Some(Exited { header, merge: constructs.header(header).merge()? })
}

/// The loops and switches that returns must leave, each once.
fn exited_constructs(module: &Module, function: &Function, constructs: &Constructs) -> Vec<Exited> {
    let mut is_exited = vec![false; function.blocks.len()];
    let mut exited = Vec::new();
    for mut block in returns(module, function) {
        while let Some(construct) = first_exit(constructs, block).filter(|it| !is_exited[it.header]) {
            is_exited[construct.header] = true;
            exited.push(construct);
            block = construct.header;
        }
    }
    exited
}

/// A use of a value outside the loop or switch that defines it. A new way out may bypass the definition.
struct Escape {
    used: Use,
    defined_in: usize,
    /// The block that must have the value: for a phi, the predecessor.
    used_in: usize,
}

fn escapes(module: &Module, function: &Function, constructs: &Constructs, defined_in: &mut Table<u32>) -> Vec<Escape> {
    for (position, block) in (0..).zip(&function.blocks) {
        block.insts().for_each(|id| defined_in[id] = position);
    }
    let mut escapes = Vec::new();
    for (position, block) in function.blocks.iter().enumerate() {
        for used in block.insts().flat_map(|user| module.uses(user)) {
            let defined_in = defined_in[used.value] as usize;
            let Some(header) = constructs.around(defined_in).breakable() else { continue };
            let used_in = module.source_label(used).map_or(position, |label| module.position(label));
            if Some(used_in) >= constructs.header(header).merge() {
                escapes.push(Escape { used, defined_in, used_in });
            }
        }
    }
    escapes
}

pub(super) fn can_unify(
    module: &Module,
    function: &Function,
    constructs: &Constructs,
    defined_in: &mut Table<u32>,
) -> bool {
    let result = module[function.id].ty;
    if function.blocks.is_empty() || !module.is_void(result) && !module.fits_variable(result) {
        return false;
    }
    let exited = exited_constructs(module, function, constructs);
    let has_room_for_test = |&Exited { merge, .. }: &Exited| {
        constructs.header(merge).continue_target().is_none() && !constructs.around(merge).in_continue
    };
    // Each new way out of a construct adds a value to every phi at its end.
    let phis = exited.iter().map(|construct| function.blocks[construct.merge].phis.len()).max().unwrap_or(0);
    let new_edges = returns(module, function).count() + exited.len();
    let phis_fit =
        phis == 0 || function.blocks.len() <= MOST_PHI_VALUES && phis.saturating_mul(new_edges) <= 4 * function.size();
    let fits_variable = |escape: &Escape| module.fits_variable(module[escape.used.value].ty);
    exited.is_empty()
        || phis_fit
            && exited.iter().all(has_room_for_test)
            && escapes(module, function, constructs, defined_in).iter().all(fits_variable)
}

pub(super) fn unify(
    module: &mut Module,
    function: &mut Function,
    defined_in: &mut Table<u32>,
    last_piece: &mut Table<Id>,
) {
    let constructs = function.constructs(module);
    if is_single(module, function, &constructs) {
        return;
    }
    let cfg = Cfg::new(module, function);
    let returning: Vec<usize> = returns(module, function).collect();
    let mut frame = Frame::new(Builder::new(module, function));
    let Builder { module, function, .. } = &mut frame.builder;
    if let Some(ends) = else_arms::extend(module, function, &cfg, &constructs, &returning, frame.exit) {
        returning.iter().for_each(|&position| frame.leave(position, ends[position], None));
    } else {
        let exited = exited_constructs(module, function, &constructs);
        if !exited.is_empty() {
            let escapes = escapes(module, function, &constructs, defined_in);
            pass_through_variables(&mut frame.builder, escapes);
        }
        let yes = frame.builder.module.bool(true);
        for block in returning {
            frame.leave(block, frame.way_out(&constructs, block), Some(yes));
        }
        for Exited { header, merge } in exited {
            frame.pass_on(&cfg, merge, frame.way_out(&constructs, header), last_piece);
        }
        frame.builder.function.rename_predecessors(frame.builder.module, last_piece);
        frame.wrap();
    }
    frame.finish();
}

/// Promotion will later put in the phis that these values need.
fn pass_through_variables(builder: &mut Builder<'_>, mut escapes: Vec<Escape>) {
    escapes.sort_by_key(|escape| escape.used.value);
    let mut loads = vec![Vec::new(); builder.function.blocks.len()];
    for uses in escapes.chunk_by(|first, second| first.used.value == second.used.value) {
        let value = uses[0].used.value;
        let ty = builder.module[value].ty;
        let variable = builder.variable(ty);
        builder.enter(uses[0].defined_in);
        builder.store(variable, value);
        for escape in uses {
            let load = builder.module.derive(value, ty, Draft::load(variable));
            builder.module.redirect(escape.used, load);
            loads[escape.used_in].push(load);
        }
    }
    builder.function.blocks.iter_mut().zip(loads).for_each(|(block, loads)| _ = block.body.splice(..0, loads));
}

/// What goes around the body.
struct Frame<'a> {
    builder: Builder<'a>,
    /// The variables for the result, if there is one, and for whether the function has returned.
    result: Option<Id>,
    flag: Id,
    /// The label of the one block that will return.
    exit: Id,
}

impl<'a> Frame<'a> {
    fn new(mut builder: Builder<'a>) -> Self {
        let boolean = builder.module.bool_type();
        let flag = builder.variable(boolean);
        let ty = builder.module[builder.function.id].ty;
        let result = (!builder.module.is_void(ty)).then(|| builder.variable(ty));
        if let Some(result) = result {
            builder.module.share_precision(builder.function.id, result);
        }
        Self { result, flag, exit: builder.module.label(), builder }
    }

    /// The label to which a return from a block goes first.
    fn way_out(&self, constructs: &Constructs, block: usize) -> Id {
        first_exit(constructs, block).map_or(self.exit, |construct| self.builder.function.blocks[construct.merge].label)
    }

    /// Has a block store any `flag` and its result and go to `target`, in place of returning.
    fn leave(&mut self, position: usize, target: Id, flag: Option<Id>) {
        let builder = &mut self.builder;
        builder.enter(position);
        let end = builder.block().end;
        builder.cursor.origin = end;
        if let Some(flag) = flag {
            builder.store(self.flag, flag);
        }
        if let (Some(result), Some(Return { value: Some(value) })) = (self.result, builder.module.get(end)) {
            builder.store(result, value);
        }
        builder.branch(target);
        builder.cursor.origin = Id::NONE;
    }

    /// Has a merge block go on to the label `outer`, if the function has returned.
    fn pass_on(&mut self, cfg: &Cfg, merge: usize, outer: Id, last_piece: &mut Table<Id>) {
        let builder = &mut self.builder;
        let block = &mut builder.function.blocks[merge];
        if cfg.predecessors[merge].is_empty() {
            return block.jump(builder.module, outer);
        }
        let rest = block.split(builder.module, 0);
        last_piece[block.label] = rest.label;
        builder.enter(merge);
        let has_returned = builder.load(self.flag);
        builder.head_selection(rest.label);
        builder.branch_if(has_returned, outer, rest.label);
        builder.function.blocks.push(rest);
    }

    /// Puts the switch around the body.
    fn wrap(&mut self) {
        let builder = &mut self.builder;
        let body = builder.function.blocks[0].label;
        let no = builder.module.bool(false);
        let zero = builder.module.uint(0);
        let entry = builder.module.label();
        builder.begin(entry);
        builder.store(self.flag, no);
        builder.head_selection(self.exit);
        builder.terminate(Draft::switch(zero, body, 32, []));
        builder.function.blocks.rotate_right(1);
    }

    fn finish(mut self) {
        self.builder.begin(self.exit);
        self.builder.cursor.origin = self.result.unwrap_or_default();
        let value = self.result.map(|result| self.builder.load(result));
        self.builder.leave(value);
        self.builder.function.normalize(self.builder.module);
    }
}
