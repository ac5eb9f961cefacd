//! Declarations.

mod aggregates;
mod arrays;
mod block;
mod block_layout;
mod function;
mod generics;
mod heaps;
mod initializer;
mod parameters;
mod requalify;
mod spirv;
mod storage;
mod types;
mod variable;

pub use aggregates::Aggregates;
pub use arrays::Sizes;
pub use block::Block;
pub use function::{Overloads, Prototype};
pub use generics::{GenericWord, TypeArguments};
pub use initializer::Initializer;
use spirant_source::{Name, Pos};
pub use spirv::SpirvSettings;
pub use types::FullType;

use super::Checker;
use super::problems::*;
use crate::Ext;

/// A declared name with the dimensions that follow it.
#[derive(Clone, Debug)]
pub struct Declarator {
    pub at: Pos,
    pub name: Name,
    pub sizes: Sizes,
}

impl Checker {
    #[inline]
    pub fn has_built_in_prefix(&self, name: Name) -> bool {
        self.context.names.starts_with(name, b"gl_")
    }

    /// Reports a name that the language keeps for itself.
    #[inline(always)]
    pub fn check_not_reserved(&mut self, at: Pos, name: Name) {
        let has_prefix = self.has_built_in_prefix(name);
        let has_underscores = self.context.names.has_double_underscore(name);
        if has_prefix || has_underscores {
            self.report_reserved(at, name, has_prefix, has_underscores);
        }
    }

    #[cold]
    fn report_reserved(&mut self, at: Pos, name: Name, has_prefix: bool, has_underscores: bool) {
        // Shaders that spell out their own SPIR-V declare the names of extensions that we do not know.
        if self.context.enabled(Ext::EXT_spirv_intrinsics) {
            return;
        }
        if has_prefix {
            self.report(at, ReservedPrefix { name });
        }
        if has_underscores {
            let is_error = self.context.is_es() && self.context.version < 300;
            self.report(at, if is_error { UnderscoresForbidden { name } } else { UnderscoresReserved { name } });
        }
    }
}
