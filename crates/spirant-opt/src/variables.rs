//! How variables are used.

use std::ops::Index;

use spirant_ir::view::{AccessChain, Description, Store};
use spirant_ir::{Function, Id, Module, Table};
use spirant_spirv::Op;

#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    /// It is volatile, or a pointer into it goes to something other than a load, a store or a short access chain.
    pub escapes: bool,
    /// It has access chains.
    pub is_indexed: bool,
    /// Some index is not known to be in bounds; and some such index is the first of its chain.
    pub has_unknown_index: bool,
    pub has_unknown_first_index: bool,
    /// A `DebugDeclare` describes it.
    pub is_described: bool,
    pub has_partial_store: bool,
    /// Loads and stores of the whole.
    pub loads: u32,
    pub stores: u32,
}

pub struct Variables {
    usage: Table<Usage>,
}

impl Variables {
    pub fn new(module: &Module) -> Self {
        Self { usage: Table::new(module) }
    }

    /// Takes in the uses that a function makes of its own variables, afresh, and of global ones.
    pub fn scan(&mut self, module: &Module, function: &Function) {
        function.variables.iter().for_each(|&variable| self.usage[variable] = Usage::default());
        function.variables.iter().copied().chain(function.insts()).for_each(|user| {
            for pointer in module.args(user) {
                if module[pointer].op == Op::Variable || module[pointer].is_access_chain() {
                    self.record(module, user, pointer);
                }
            }
        });
    }

    fn record(&mut self, module: &Module, user: Id, pointer: Id) {
        let root = module.root(pointer);
        let usage = &mut self.usage[root];
        let is_whole = root == pointer;
        if module.plainly_accessed(user) == Some(pointer) {
            match module.get(user) {
                Some(Store { value, .. }) if value == pointer => usage.escapes = true,
                Some(_) if is_whole => usage.stores += 1,
                Some(_) => usage.has_partial_store = true,
                None => usage.loads += u32::from(is_whole),
            }
        } else if let Some(chain) = module.get::<AccessChain>(user) {
            let known = known_indices(module, chain);
            usage.escapes |= !module.is_short_chain(user);
            usage.is_indexed = true;
            usage.has_unknown_index |= known == 0 || known < chain.indices.len();
            usage.has_unknown_first_index |= is_whole && known == 0;
        } else if is_whole && let Some(Description { is_declaration: true, is_partial: false, .. }) = module.get(user) {
            usage.is_described = true;
        } else {
            usage.escapes = true;
        }
    }
}

/// How many of an access chain's indices, from the first on, are constants within bounds.
fn known_indices(module: &Module, chain: AccessChain<'_>) -> usize {
    let Some(mut ty) = module.held_type(chain.base) else { return 0 };
    let step = |index: Id| {
        let index = module.index(index).filter(|&index| Some(index) < module.element_count(ty))?;
        ty = module.element_type(ty, index)?;
        Some(())
    };
    chain.indices.iter().map_while(step).count()
}

impl Index<Id> for Variables {
    type Output = Usage;

    #[inline]
    fn index(&self, variable: Id) -> &Usage {
        &self.usage[variable]
    }
}
