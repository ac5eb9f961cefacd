//! Adds instructions, blocks and functions, for passes and front ends alike.

use smallvec::SmallVec;
use spirant_spirv::{FunctionControl, Op};

use crate::{Block, Draft, Flags, Function, Id, Module, Type};

/// Where new instructions go, and what they inherit.
#[derive(Default)]
pub struct Cursor {
    /// They do part of the work of this instruction, if it is set, and so have its place and precision.
    pub origin: Id,
    /// Whether floating-point arithmetic must be done as it is written.
    pub is_precise: bool,
    /// The position of the block to whose body they are added. After a terminator there is none.
    block: Option<usize>,
    /// The merge block of each construct that has been headed and has not ended.
    merges: Vec<Id>,
}

impl Cursor {
    /// How many constructs are open.
    pub fn depth(&self) -> usize {
        self.merges.len()
    }
}

/// All that building touches.
pub struct Site<'a> {
    pub module: &'a mut Module,
    pub function: &'a mut Function,
    pub cursor: &'a mut Cursor,
}

/// A function that waits while another is written.
pub struct Suspended {
    function: Function,
    block: Option<usize>,
}

/// Builds in a module and a function that are borrowed, as those of a pass are.
pub struct Builder<'a> {
    pub module: &'a mut Module,
    pub function: &'a mut Function,
    pub cursor: Cursor,
}

impl<'a> Builder<'a> {
    /// It is in no block yet.
    #[inline]
    pub fn new(module: &'a mut Module, function: &'a mut Function) -> Self {
        Self { module, function, cursor: Cursor::default() }
    }
}

impl Build for Builder<'_> {
    #[inline]
    fn site(&mut self) -> Site<'_> {
        Site { module: self.module, function: self.function, cursor: &mut self.cursor }
    }
}

/// Writes code at a [`Cursor`]. A pass uses a [`Builder`]; a front end that owns its module implements this itself.
///
/// After adding blocks or branches, [normalize](Function::normalize) the function.
pub trait Build {
    fn site(&mut self) -> Site<'_>;

    // Instructions.

    /// Adds an instruction that exists already, and is in no block.
    #[inline]
    fn keep(&mut self, id: Id) {
        self.block().body.push(id);
    }

    /// Adds a new instruction. `ty` is [`Id::NONE`] if there is no result type.
    #[inline]
    fn add(&mut self, ty: Id, draft: Draft) -> Id {
        let Site { module, cursor, .. } = self.site();
        let id = module.derive(cursor.origin, ty, draft);
        if cursor.is_precise && matches!(module[id].op, Op::FAdd | Op::FSub | Op::FMul | Op::FDiv) {
            module[id].flags |= Flags::PRECISE;
        }
        self.keep(id);
        id
    }

    /// Adds a new instruction whose operands are all ids.
    fn emit(&mut self, op: Op, ty: Id, ids: &[Id]) -> Id {
        self.add(ty, Draft::new(op, ids.iter().copied()))
    }

    /// A pointer to a new local variable that holds a `ty`.
    fn variable(&mut self, ty: Id) -> Id {
        let Site { module, function, .. } = self.site();
        *function.variables.push_mut(module.local_variable(ty))
    }

    fn load(&mut self, pointer: Id) -> Id {
        let ty = self.site().module.held_type(pointer).expect("only a typed pointer says what is loaded");
        self.add(ty, Draft::load(pointer))
    }

    fn store(&mut self, pointer: Id, value: Id) {
        self.add(Id::NONE, Draft::store(pointer, value));
    }

    fn select(&mut self, condition: Id, if_true: Id, if_false: Id) -> Id {
        let ty = self.site().module[if_true].ty;
        self.add(ty, Draft::select(condition, if_true, if_false))
    }

    /// The vector of some scalars, or the scalar itself if there is one.
    fn compose(&mut self, scalars: &[Id]) -> Id {
        if let [only] = scalars {
            return *only;
        }
        let module = self.site().module;
        let ty = module.vector_type(module[scalars[0]].ty, scalars.len() as u32);
        self.add(ty, Draft::construct(scalars.iter().copied()))
    }

    /// The components of a vector. Any other value is its own, and an instruction without one has none.
    fn decompose(&mut self, value: Id) -> SmallVec<[Id; 4]> {
        let module = self.site().module;
        let ty = module[value].ty;
        let Type::Vector { component, count } = module.ty(ty) else {
            return SmallVec::from_elem(value, usize::from(ty.is_some()));
        };
        (0..count).map(|index| self.add(component, Draft::extract(value, [index]))).collect()
    }

    /// Adds a phi to the block. Each value comes with the label of the block that it comes from.
    fn phi(&mut self, ty: Id, incoming: &[(Id, Id)]) -> Id {
        let Site { module, cursor, .. } = self.site();
        let phi = module.derive(cursor.origin, ty, Draft::phi(incoming.iter().copied()));
        *self.block().phis.push_mut(phi)
    }

    // Blocks.

    /// The block being written. What follows a terminator goes in one that nothing reaches.
    #[inline]
    fn block(&mut self) -> &mut Block {
        let Site { module, function, cursor } = self.site();
        let position = *cursor.block.get_or_insert_with(|| function.add_block(module.label()));
        &mut function.blocks[position]
    }

    /// Goes to the end of the body of a block that exists.
    #[inline]
    fn enter(&mut self, position: usize) {
        self.site().cursor.block = Some(position);
    }

    /// Enters a block and moves its body to `body`, for the caller to [keep](Self::keep) or replace each instruction.
    #[inline]
    fn reopen(&mut self, position: usize, body: &mut Vec<Id>) {
        self.enter(position);
        body.clear();
        body.append(&mut self.block().body);
    }

    fn labels<const N: usize>(&mut self) -> [Id; N] {
        std::array::from_fn(|_| self.site().module.label())
    }

    /// Starts a block. The one being written falls through to it.
    fn begin(&mut self, label: Id) {
        if self.site().cursor.block.is_some() {
            self.branch(label);
        }
        let Site { function, cursor, .. } = self.site();
        cursor.merges.pop_if(|merge| *merge == label);
        cursor.block = Some(function.add_block(label));
    }

    /// Makes the block the header of a selection or a switch that ends at `merge`.
    fn head_selection(&mut self, merge: Id) {
        let Site { module, cursor, .. } = self.site();
        cursor.merges.push(merge);
        self.block().merge = module.create(Id::NONE, Draft::selection_merge(merge));
    }

    /// Makes the block the header of a loop that ends at `merge`.
    fn head_loop(&mut self, merge: Id, continue_target: Id) {
        let Site { module, cursor, .. } = self.site();
        cursor.merges.push(merge);
        self.block().merge = module.create(Id::NONE, Draft::loop_merge(merge, continue_target));
    }

    /// Ends the block, in place of any terminator that it had.
    fn terminate(&mut self, draft: Draft) {
        let Site { module, cursor, .. } = self.site();
        self.block().end = module.derive(cursor.origin, Id::NONE, draft);
        self.site().cursor.block = None;
    }

    fn branch(&mut self, target: Id) {
        self.terminate(Draft::branch(target));
    }

    fn branch_if(&mut self, condition: Id, if_true: Id, if_false: Id) {
        self.terminate(Draft::branch_if(condition, if_true, if_false));
    }

    /// Returns, with a value or without.
    fn leave(&mut self, value: Option<Id>) {
        self.terminate(Draft::leave(value));
    }

    // Functions.

    /// Starts a function and its first block. `id` comes from [`Module::reserve`], so that calls can come first.
    fn begin_function(&mut self, id: Id, result: Id, parameters: &[Id], control: FunctionControl) -> Suspended {
        let Site { module, function, cursor } = self.site();
        let signature = module.function_type(result, parameters);
        module.define(id, result, Draft::function(control, signature));
        let parameters = parameters.iter().map(|&ty| module.create(ty, Draft::bare(Op::FunctionParameter)));
        let mut new = Function { id, parameters: parameters.collect(), ..Function::default() };
        let block = cursor.block.replace(new.add_block(module.label()));
        Suspended { function: std::mem::replace(function, new), block }
    }

    /// Adds the function to the module, and goes back to `outer`. If it gets this far, it returns nothing definite.
    fn end_function(&mut self, outer: Suspended) {
        let Site { module, function, .. } = self.site();
        let result = module[function.id].ty;
        let value = (!module.is_void(result)).then(|| module.undef(result));
        self.leave(value);
        let Site { module, function, cursor } = self.site();
        module.functions.push(std::mem::replace(function, outer.function));
        cursor.block = outer.block;
    }
}
