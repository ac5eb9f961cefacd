//! The instructions that say where code comes from. Each holds to the end of its block, so it is written before the
//! first instruction that it applies to in every block, and not at all if it applies to none.

use super::{Builder, Id};
use crate::Op;

#[derive(Clone, Copy)]
pub enum Mark {
    Scope,
    Line,
}

#[derive(Default)]
pub(super) struct Marks {
    /// By [`Mark`], the operands that are in force, and those that the current block has seen.
    wanted: [Vec<u32>; 2],
    written: [Vec<u32>; 2],
    /// The result type of marks that are extended instructions; without one, a mark is an `OpLine`.
    void: Option<Id>,
    /// Whether `wanted` and `written` may differ.
    pub due: bool,
}

impl Marks {
    #[inline]
    pub fn start_block(&mut self) {
        self.written.iter_mut().for_each(Vec::clear);
        self.due = self.wanted.iter().any(|operands| !operands.is_empty());
    }
}

impl Builder {
    /// Puts an `OpLine` in force.
    pub fn set_line(&mut self, file: Id, line: u32) {
        self.set_mark(Mark::Line, None, &[file.0, line, 0]);
    }

    /// Puts an `OpExtInst` in force: `operands` start with its set and its number.
    pub fn set_extended_mark(&mut self, mark: Mark, operands: &[u32]) {
        let void = self.void_type();
        self.set_mark(mark, Some(void), operands);
    }

    fn set_mark(&mut self, mark: Mark, void: Option<Id>, operands: &[u32]) {
        let marks = &mut self.body.marks;
        operands.clone_into(&mut marks.wanted[mark as usize]);
        (marks.void, marks.due) = (void, true);
    }

    /// Writes the marks that the block lacks. Instructions do so themselves, except branches and `OpPhi`.
    #[inline]
    pub fn mark_code(&mut self) {
        if self.body.marks.due {
            self.write_marks();
        }
    }

    #[cold]
    fn write_marks(&mut self) {
        let mut marks = std::mem::take(&mut self.body.marks);
        for (wanted, written) in
            marks.wanted.iter().zip(&mut marks.written).filter(|(wanted, written)| wanted != written)
        {
            match marks.void {
                Some(void) => _ = self.emit(Op::ExtInst, void, wanted),
                None => self.emit_void(Op::Line, wanted),
            }
            written.clone_from(wanted);
        }
        self.body.marks = Marks { due: false, ..marks };
    }
}
