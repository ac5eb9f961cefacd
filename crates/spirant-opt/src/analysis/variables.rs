//! How variables are used.

use std::ops::Index;

use spirant_spirv::{Op, ShaderDebugInfo};

use spirant_ir::{Function, Id, Module, Table};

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
            for (index, operand) in module.operands(user).iter().enumerate() {
                let Some(pointer) = operand.id() else { continue };
                if module[pointer].op == Op::Variable || module[pointer].is_access_chain() {
                    self.record(module, user, index, pointer);
                }
            }
        });
    }

    fn record(&mut self, module: &Module, user: Id, index: usize, pointer: Id) {
        let root = module.root(pointer);
        let (usage, is_whole) = (&mut self.usage[root], root == pointer);
        match (module[user].op, index) {
            (Op::Load | Op::Store, 0) if module.is_volatile_access(user) => usage.escapes = true,
            (Op::Load, 0) => usage.loads += u32::from(is_whole),
            (Op::Store, 0) if is_whole => usage.stores += 1,
            (Op::Store, 0) => usage.has_partial_store = true,
            (Op::AccessChain | Op::InBoundsAccessChain, 0) => {
                usage.escapes |= !module.is_short_chain(user);
                let known = known_indices(module, user);
                usage.is_indexed = true;
                usage.has_unknown_index |= known == 0 || known + 1 < module.operands(user).len();
                usage.has_unknown_first_index |= is_whole && known == 0;
            }
            _ if is_whole && describes_whole(module, user) => usage.is_described = true,
            _ => usage.escapes = true,
        }
    }
}

/// Whether this is a `DebugDeclare` without indexes.
fn describes_whole(module: &Module, id: Id) -> bool {
    module.debug_op(id) == Some(ShaderDebugInfo::DebugDeclare) && module.operands(id).len() <= 5
}

/// How many of an access chain's indices, from the first on, are constants within bounds.
fn known_indices(module: &Module, chain: Id) -> usize {
    let mut ty = module.pointee(module[module.arg(chain, 0)].ty);
    let step = |index: Id| {
        let index = module.index(index).filter(|&index| Some(index) < module.element_count(ty))?;
        ty = module.element_type(ty, index);
        Some(())
    };
    module.args(chain).skip(1).map_while(step).count()
}

impl Index<Id> for Variables {
    type Output = Usage;

    #[inline]
    fn index(&self, variable: Id) -> &Usage {
        &self.usage[variable]
    }
}
