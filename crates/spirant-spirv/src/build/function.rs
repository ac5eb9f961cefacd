//! Functions, their blocks and the instructions in them.
//!
//! A block is written in one go, from [`Builder::begin_block`] to its terminator. What is emitted between a terminator
//! and the next block can never run, and is left out together with the blocks that nothing reaches.

use std::ops::Range;

use super::marks::Marks;
use super::words::Words;
use super::{Builder, Definition, Home, Id, Limit, NO_OPERANDS, Section, UNDEFINED, Word};
use crate::{FunctionControl, LoopControl, Op, SelectionControl, StorageClass, words};

/// The code of the module, which ends with the blocks of the function being written.
#[derive(Default)]
pub(super) struct Body {
    pub words: Words,
    /// Where those blocks start in `words`.
    pub start: u32,
    pub variables: Words,
    /// What was added to the first block after that had ended. It follows the variables.
    prologue: Words,
    pub blocks: Vec<Block>,
    pub successors: Vec<Id>,
    /// The first id that may belong to this function.
    pub first_id: Id,
    pub marks: Marks,
    variable_count: usize,
    open: bool,
}

#[derive(Clone, Default)]
pub(super) struct Block {
    pub label: Id,
    pub words: Range<u32>,
    pub successors: Range<u32>,
    pub merge: Option<Id>,
    pub continuing: Option<Id>,
}

impl Builder {
    /// Starts a function under a reserved id. Its parameters come next, then its blocks.
    pub fn begin_function(&mut self, id: Id, control: FunctionControl, ty: Id) {
        let result = self.operand_id(ty, 0);
        self.definitions[id] = Definition { op: Op::Function, ty: result, ..UNDEFINED };
        self.append(Section::Functions, Op::Function, &words![result, id, control.0, ty]);
        self.body.first_id = self.bound();
    }

    pub fn parameter(&mut self, ty: Id) -> Id {
        let id = self.add_definition(Definition { op: Op::FunctionParameter, ty, ..UNDEFINED });
        self.append(Section::Functions, Op::FunctionParameter, &words![ty, id]);
        id
    }

    /// A variable of the function. It goes to the start of the first block.
    pub fn local(&mut self, pointee: Id, initializer: Option<Id>) -> Id {
        let ty = self.pointer_type(StorageClass::Function, pointee);
        let id = self.add_definition(Definition { op: Op::Variable, ty, ..UNDEFINED });
        self.body.variables.push(Op::Variable, words![ty, id, StorageClass::Function.0], initializer.as_slice());
        self.body.variable_count += 1;
        id
    }

    /// Starts the block of a reserved label. A block that is still open falls through to it.
    pub fn begin_block(&mut self, label: Id) {
        self.branch(label);
        let offset = self.body.blocks.len() as u32;
        self.definitions[label] = Definition { op: Op::Label, offset, ..UNDEFINED };
        let start = self.body.words.end();
        if offset > 0 {
            self.body.words.push(Op::Label, [label.0], NO_OPERANDS);
        }
        self.body.blocks.push(Block { label, words: start..start, ..Block::default() });
        self.body.open = true;
        self.body.marks.start_block();
    }

    /// The label of the block that was started last.
    pub fn current_block(&self) -> Id {
        self.body.blocks.last().map_or(Id::NONE, |block| block.label)
    }

    /// Whether an instruction of the function being written is in the block that was started last.
    pub fn is_in_current_block(&self, id: Id) -> bool {
        self.body.blocks.last().is_some_and(|block| self.definitions[id].offset > block.words.start)
    }

    /// Whether the current block still lacks its terminator.
    pub fn is_open(&self) -> bool {
        self.body.open
    }

    /// Appends an instruction that has a result.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn emit(&mut self, op: Op, ty: Id, operands: &[impl Word]) -> Id {
        let id = self.next_result(op, ty);
        self.body.words.push(op, words![ty, id], operands);
        id
    }

    /// As [`emit`](Self::emit), for an instruction on globals that belongs in the first block of its function.
    pub fn emit_in_first_block(&mut self, op: Op, ty: Id, operands: &[impl Word]) -> Id {
        if self.body.blocks.len() == 1 {
            return self.emit(op, ty, operands);
        }
        let id = self.add_definition(Definition { op, ty, ..UNDEFINED });
        self.body.prologue.push(op, words![ty, id], operands);
        id
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn access_chain(&mut self, ty: Id, base: Id, indices: &[Id]) -> Id {
        let id = self.next_result(Op::AccessChain, ty);
        self.body.words.push(Op::AccessChain, words![ty, id, base], indices);
        id
    }

    /// An instruction of an extended set.
    pub fn extended(&mut self, ty: Id, set: Id, instruction: u32, operands: &[impl Word]) -> Id {
        let id = self.next_result(Op::ExtInst, ty);
        self.body.words.push(Op::ExtInst, words![ty, id, set, instruction], operands);
        id
    }

    #[inline(always)]
    fn next_result(&mut self, op: Op, ty: Id) -> Id {
        if op != Op::Phi {
            self.mark_code();
        }
        self.add_definition(Definition { op, home: Home::Body, count: 0, ty, offset: self.body.words.end() + 3 })
    }

    /// Appends an instruction that has no result.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn emit_void(&mut self, op: Op, operands: &[impl Word]) {
        self.mark_code();
        self.body.words.push(op, [], operands);
    }

    /// Ends the block with an instruction that has no successor.
    pub fn terminate(&mut self, op: Op, operands: &[Id]) {
        self.mark_code();
        self.close(op, operands, []);
    }

    pub fn branch(&mut self, target: Id) {
        self.close(Op::Branch, &[target], [target]);
    }

    pub fn branch_if(&mut self, condition: Id, accept: Id, reject: Id) {
        self.close(Op::BranchConditional, &[condition, accept, reject], [accept, reject]);
    }

    /// `cases` holds the literal and then the label of each case. A literal is as wide as the selector.
    pub fn switch(&mut self, selector: Id, default: Id, cases: &[u32]) {
        let literal_words = self.operand(self.type_of(selector), 0).div_ceil(32) as usize;
        let labels = cases.iter().skip(literal_words).step_by(literal_words + 1).map(|&label| Id(label));
        self.count(Limit::CASES, cases.len() / (literal_words + 1));
        self.close(Op::Switch, &[&words![selector, default], cases].concat(), [default].into_iter().chain(labels));
    }

    pub fn selection_merge(&mut self, merge: Id, control: SelectionControl) {
        self.emit_void(Op::SelectionMerge, &words![merge, control.0]);
        if let Some(block) = self.open_block() {
            block.merge = Some(merge);
        }
    }

    pub fn loop_merge(&mut self, merge: Id, continuing: Id, control: LoopControl, parameters: &[u32]) {
        self.mark_code();
        self.body.words.push(Op::LoopMerge, words![merge, continuing, control.0], parameters);
        if let Some(block) = self.open_block() {
            (block.merge, block.continuing) = (Some(merge), Some(continuing));
        }
    }

    fn open_block(&mut self) -> Option<&mut Block> {
        self.body.blocks.last_mut().filter(|_| self.body.open)
    }

    #[inline(always)]
    fn close(&mut self, op: Op, operands: &[impl Word], successors: impl IntoIterator<Item = Id>) {
        let body = &mut self.body;
        if let Some(block) = body.blocks.last_mut().filter(|_| body.open) {
            body.words.push(op, [], operands);
            block.words.end = body.words.end();
            block.successors.start = body.successors.len() as u32;
            body.successors.extend(successors);
            block.successors.end = body.successors.len() as u32;
            body.open = false;
        }
    }

    /// Ends the function, whose last block must have its terminator. One without blocks is a declaration.
    pub fn end_function(&mut self) {
        self.order_blocks();
        let Body { words, variables, prologue, start, blocks, .. } = &mut self.body;
        let head = &mut self.sections[Section::Functions as usize];
        // The first label comes between the parameters and the variables.
        blocks.first().into_iter().for_each(|entry| head.push(Op::Label, [entry.label.0], NO_OPERANDS));
        words.insert(*start as usize, [&head.words[..], &variables.words, &prologue.words].into_iter());
        head.words.clear();
        variables.words.clear();
        prologue.words.clear();
        words.push(Op::FunctionEnd, [], NO_OPERANDS);
        *start = words.end();
        let variables = std::mem::take(&mut self.body.variable_count);
        self.count(Limit::LOCALS, variables);
        self.body.blocks.clear();
        self.body.successors.clear();
        self.body.first_id = self.bound();
    }
}
