//! What each variable of the tree has become.

use spirant_source::IndexVec;
use spirant_spirv::build::Id;
use spirant_tree::{NodeId, VariableId};

use super::uses::Use;

pub(crate) struct Variables {
    ids: IndexVec<VariableId, Id>,
    /// In the order of their declarations in the module.
    globals: Vec<(VariableId, Id)>,
    /// Those of the function being lowered.
    locals: Vec<VariableId>,
    /// Worked out when a declaration first asks.
    pub(super) uses: Option<IndexVec<VariableId, Use>>,
    /// What each global of a library is initialized with. Worked out when a declaration first asks.
    pub(super) initializers: Option<IndexVec<VariableId, Option<NodeId>>>,
}

impl Variables {
    pub fn new(count: usize) -> Self {
        Self { ids: IndexVec::filled(count), globals: Vec::new(), locals: Vec::new(), uses: None, initializers: None }
    }

    /// The pointer to a variable, the value of one that has no memory, or the type of a view of a heap; none until it
    /// is first used.
    #[inline(always)]
    pub fn id(&self, variable: VariableId) -> Id {
        self.ids[variable]
    }

    #[inline]
    pub fn bind(&mut self, variable: VariableId, id: Id) {
        self.ids[variable] = id;
    }

    pub fn globals(&self) -> &[(VariableId, Id)] {
        &self.globals
    }

    pub(super) fn add_global(&mut self, variable: VariableId, pointer: Id) {
        self.globals.push((variable, pointer));
    }

    pub(super) fn add_local(&mut self, variable: VariableId) {
        self.locals.push(variable);
    }

    /// A function may be written again for other types of arguments, with new variables.
    pub fn forget_locals(&mut self) {
        self.locals.drain(..).for_each(|local| self.ids[local] = Id::NONE);
    }
}
