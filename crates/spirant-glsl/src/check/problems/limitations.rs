//! Problems with loops and indices that the resource limits rule out.

use super::Speller;

spirant_source::messages! {
    pub enum LimitationProblem in "glsl" with Speller<'_>;

    error LoopStart
        classic "'limitations' : inductive-loop init-declaration requires the form \"type-specifier loop-index = \
            constant-expression\" "
        ours "under these resource limits, a loop must declare one index with a constant value"
        example "nonInductiveForLoops=0 | { for (;;) {} }";
    error LoopIndexType
        classic "'limitations' : inductive loop requires a scalar 'int' or 'float' loop index "
        ours "under these resource limits, a loop's index must be an `int` or a `float`"
        example "nonInductiveForLoops=0 | { for (bool b = true;;) {} }";
    error LoopCondition
        classic "'limitations' : inductive-loop condition requires the form \"loop-index <comparison-op> \
            constant-expression\" "
        ours "under these resource limits, a loop must compare its index with a constant"
        example "nonInductiveForLoops=0 | { for (int i = 0;;) {} }";
    error LoopStep
        classic "'limitations' : inductive-loop termination requires the form \"loop-index++, loop-index--, \
            loop-index += constant-expression, or loop-index -= constant-expression\" "
        ours "under these resource limits, a loop must step its index by a constant"
        example "nonInductiveForLoops=0 | { for (int i = 1; i < 8; i *= 2) {} }";
    error LoopIndexWritten
        classic "'limitations' : inductive loop index modified "
        ours "under these resource limits, a loop's body cannot change its index"
        example "nonInductiveForLoops=0 | { for (int i = 0; i < 8; i++) { i = 1; } }";
    error GeneralIndex
        covers Clause
        classic "'limitations' : Non-constant-index-expression "
        ours "under these resource limits, this index must be made of constants and loop indices"
        example "generalVariableIndexing=0 | { int a[2]; int i; a[i]; }";
}
