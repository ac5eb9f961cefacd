//! How each variable is written, which decides how it is declared.

use spirant_ir::view::{Store, Variable};
use spirant_ir::{Id, Module, Table};
use spirant_spirv::Op;

use super::constants::Phases;
use crate::wgsl::builtins::{Builtin, Kind};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Written {
    #[default]
    Never,
    /// All of it, in one place, with what is no constant expression.
    Once,
    Otherwise,
}

pub struct Writes(Table<Written>);

impl Writes {
    pub fn new(module: &Module, phases: &Phases) -> Self {
        let mut table = Table::new(module);
        module.code().for_each(|id| {
            let writes = |builtin: Builtin| builtin.kind() == Kind::Atomic;
            if let Some(Store { pointer, value, .. }) = module.get(id) {
                let is_first = table[pointer] == Written::Never && module[pointer].op == Op::Variable;
                let is_once = is_first && !phases.is_early(module, value);
                table[module.root(pointer)] = if is_once { Written::Once } else { Written::Otherwise };
            } else if module[id].op == Op::FunctionCall {
                let variables = module.args(id).filter(|&argument| module[argument].op == Op::Variable);
                variables.for_each(|variable| table[variable] = Written::Otherwise);
            } else if Builtin::of(module, id).is_some_and(writes) {
                table[module.root(module.args(id).next().unwrap_or_default())] = Written::Otherwise;
            }
        });
        Self(table)
    }

    pub fn is_written(&self, variable: Id) -> bool {
        self.0[variable] != Written::Never
    }

    /// Whether a local can be a `let`. An array that is one would be copied wherever its index varies.
    pub fn is_fixed(&self, module: &Module, variable: Id) -> bool {
        self.0[variable] == Written::Once
            && matches!(module.get(variable), Some(Variable { initializer: None, .. }))
            && module.held_type(variable).is_some_and(|ty| module[ty].op != Op::TypeArray)
    }
}
