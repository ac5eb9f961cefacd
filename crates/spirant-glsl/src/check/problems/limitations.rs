//! Problems with loops and indices that the resource limits rule out.

spirant_source::catalogue! {
    error LOOP_START: "'limitations' : inductive-loop init-declaration requires the form \"type-specifier loop-index = constant-expression\" ", "under these resource limits, a loop must declare one index with a constant value";
    error LOOP_INDEX_TYPE: "'limitations' : inductive loop requires a scalar 'int' or 'float' loop index ", "under these resource limits, a loop's index must be an `int` or a `float`";
    error LOOP_CONDITION: "'limitations' : inductive-loop condition requires the form \"loop-index <comparison-op> constant-expression\" ", "under these resource limits, a loop must compare its index with a constant";
    error LOOP_STEP: "'limitations' : inductive-loop termination requires the form \"loop-index++, loop-index--, loop-index += constant-expression, or loop-index -= constant-expression\" ", "under these resource limits, a loop must step its index by a constant";
    error LOOP_INDEX_WRITTEN: "'limitations' : inductive loop index modified ", "under these resource limits, a loop's body cannot change its index";
    error GENERAL_INDEX: "'limitations' : Non-constant-index-expression ", "under these resource limits, this index must be made of constants and loop indices";
}
