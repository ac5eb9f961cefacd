//! Calls of built-in functions.

use spirant_spirv::build::Id;
use spirant_tree::NodeId;

use crate::lowerer::Lowerer;
use crate::problem::Problem;

impl Lowerer<'_> {
    /// The result of a call, or 0 if it has none.
    pub fn intrinsic(&mut self, _call: NodeId) -> Id {
        self.fail(Problem::Inexpressible("this built-in function"))
    }
}
