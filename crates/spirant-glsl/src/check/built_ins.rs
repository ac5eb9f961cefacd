//! Where the rules meet built-in variables, and the arrays that a stage's layout gives their size.

use spirant_source::{Name, Pos};
use spirant_tree::*;

use super::{Checker, FullType, Sizes, Symbol};

impl Checker {
    /// Binds `name` at `Scopes::BUILT_IN` if it is a built-in variable or constant, or a member of a built-in block.
    pub fn declare_built_in(&mut self, _name: Name) {}

    /// Called for each use of a name that is bound at `Scopes::BUILT_IN`, or whose qualifier has a `built_in`.
    pub fn use_built_in(&mut self, _at: Pos, _name: Name, _symbol: Symbol) {}

    /// Called for `base.member` where the member's qualifier has a `built_in`.
    pub fn use_built_in_member(&mut self, _at: Pos, _base: NodeId, _block: StructId, _index: u32) {}

    /// Called for a constant index into an unsized array that has a `built_in` or is per view.
    pub fn check_built_in_index(&mut self, _at: Pos, _base: NodeId, _index: i64) {}

    /// Called when an array whose name starts with `gl_` is redeclared with a size.
    pub fn check_built_in_array_size(&mut self, _at: Pos, _name: Name, _size: u32) {}

    /// Called for each declared variable whose name starts with `gl_`. Returns the variable, now bound globally, if
    /// this redeclares a built-in. The caller then compares types and handles a new array size.
    pub fn redeclare_built_in(&mut self, _at: Pos, _name: Name, _declared: &FullType) -> Option<VariableId> {
        None
    }

    /// Called for `layout(...) name;` and `invariant name;` before the general rules. True if it was dealt with.
    pub fn requalify_built_in(&mut self, _at: Pos, _name: Name, _qualifier: Qualifier) -> bool {
        false
    }

    /// Called for a block whose name starts with `gl_`, once its members have passed the general checks.
    pub fn redeclare_built_in_block(&mut self, _at: Pos, _block: Struct, _instance: Option<Name>, _sizes: &Sizes) {}

    /// Whether this is an input or output array whose size comes from the stage's layout.
    pub fn is_sized_by_layout(&self, _ty: Type, _qualifier: Qualifier) -> bool {
        false
    }

    /// The size that the stage's layout gives such an array, if it is known yet.
    pub fn layout_array_size(&self, _qualifier: Qualifier) -> Option<u32> {
        None
    }

    /// Called when a global array or array of blocks has been declared or redeclared.
    pub fn size_io_array(&mut self, _at: Pos, _variable: VariableId) {}

    /// Called when the input primitive or a vertex or primitive count has been declared.
    pub fn check_io_arrays(&mut self, _at: Pos) {}

    /// Called when `local_size_*` or `local_size_*_id` has been declared.
    pub fn update_work_group_size(&mut self) {}

    /// Called at the end of the unit.
    pub fn finish_built_ins(&mut self, _at: Pos) {}
}
