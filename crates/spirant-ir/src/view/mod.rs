//! Instructions with their operands by name.
//!
//! Each *form* is a struct for the opcodes that share a list of operands. [`Module::get`] asks for one form, and
//! [`Module::view`] gives a [`View`] to match on. Both decode on the spot and allocate nothing.
//!
//! ```
//! use spirant_ir::view::{Load, Store, View};
//! use spirant_ir::{Id, Module};
//!
//! fn accessed(module: &Module, id: Id) -> Option<Id> {
//!     match module.view(id) {
//!         View::Load(Load { pointer, .. }) | View::Store(Store { pointer, .. }) => Some(pointer),
//!         _ => None,
//!     }
//! }
//! ```

mod debug;
mod fields;
mod forms;
mod lists;
mod masks;

pub use debug::{DebugInlinedAt, DebugLine, DebugScope, Description};
pub use forms::*;
pub use lists::{Cases, Embedded, Ids, Incoming, Literals, Text};
pub use masks::{CopyOperands, ImageArguments, MemoryOperands};

use crate::{Id, Module};

/// The operands of some opcodes, by name.
pub trait Form<'m>: Sized {
    /// `None` unless the instruction has this form.
    fn read(module: &'m Module, id: Id) -> Option<Self>;
}

impl Module {
    /// An instruction's operands, if it has the form `F`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn get<'m, F: Form<'m>>(&'m self, id: Id) -> Option<F> {
        F::read(self, id)
    }
}

/// Makes a struct of each row, and a variant of [`View`]. The fields are read in order, each as its type says.
macro_rules! define_forms {
    ($($(#[$doc:meta])* $name:ident $(<$m:lifetime>)? [$($op:ident)+] { $($field:ident: $ty:ty),+ $(,)? })*) => {
        $(
            $(#[$doc])*
            #[doc = ""]
            #[doc = concat!("The operands of" $(, " `Op", stringify!($op), "`")+, ".")]
            #[derive(Clone, Copy, Debug)]
            pub struct $name $(<$m>)? {
                $(pub $field: $ty),+
            }

            impl<'m> Form<'m> for $name $(<$m>)? {
                #[cfg_attr(not(debug_assertions), inline(always))]
                fn read(module: &'m Module, id: Id) -> Option<Self> {
                    if !matches!(module[id].op, $(Op::$op)|+) {
                        return None;
                    }
                    let mut reader = Reader::new(module, id);
                    let form = Self { $($field: Field::read(&mut reader)?),+ };
                    reader.finish();
                    Some(form)
                }
            }
        )*

        /// An instruction in the first form that it has.
        #[derive(Clone, Copy, Debug)]
        pub enum View<'m> {
            $($name($name $(<$m>)?),)*
            /// It has no operands, is a type, is removed, or has an opcode for which there is no form yet.
            Other,
        }

        impl Module {
            pub fn view(&self, id: Id) -> View<'_> {
                match self[id].op {
                    $($(Op::$op)|+ if let Some(form) = self.get(id) => View::$name(form),)*
                    _ => View::Other,
                }
            }
        }

        #[cfg(test)]
        pub(super) const OPCODES: &[Op] = &[$($(Op::$op),+),*];
    };
}
use define_forms;

#[cfg(test)]
mod tests {
    use spirant_spirv::grammar::{Category, OperandSpec, Quantifier};
    use spirant_spirv::{OperandKind, Version};

    use super::*;
    use crate::{Draft, Operand};

    fn example(kind: OperandKind, id: Id) -> Vec<Operand> {
        match kind {
            OperandKind::IdResult | OperandKind::IdResultType => vec![],
            OperandKind::PairIdRefIdRef => vec![id.into(), id.into()],
            OperandKind::PairLiteralIntegerIdRef => vec![0.into(), id.into()],
            _ if kind.category() == Category::Id => vec![id.into()],
            _ => vec![0.into()],
        }
    }

    /// In a debug build the reader also asserts that ids and literals are where it expects them, and none is left.
    #[test]
    fn each_form_has_the_operands_that_the_grammar_gives_its_opcodes() {
        let mut module = Module::new(Version::V1_3);
        let import = module.declare(Draft::import("GLSL.std.450"));
        for &op in forms::OPCODES {
            for has_optional in [false, true] {
                let is_present = |spec: &&OperandSpec| has_optional || spec.quantifier == Quantifier::One;
                let operands = op.operands().iter().filter(is_present).flat_map(|spec| example(spec.kind, import));
                let id = module.create(Id::NONE, Draft::new(op, operands));
                assert!(!matches!(module.view(id), View::Other), "Op{op:?}");
            }
        }
    }
}
