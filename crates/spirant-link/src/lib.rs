//! Joins SPIR-V modules into one, and gives each import the export of its name (SPIR-V 1.6, 2.13).
//!
//! 1. `join` reads all the modules into one [`spirant_ir::Module`], and settles what a module can state only once.
//! 2. Declarations that say the same are merged, so that equal types have equal ids.
//! 3. `symbols` has the uses of each import take its export.
//! 4. Entry points list the variables that they have come to reach.
//!
//! The modules must be valid. The result may not be, as where two declare different inputs at one location.

mod error;
mod join;
mod symbols;

use spirant_ir::{Function, Section};
use spirant_spirv::{Capability, read};
use spirant_transform::duplicates::{Merged, merge_duplicates};
use spirant_transform::interface::complete_interfaces;

pub use self::error::Error;

/// What the linker allows, and what it leaves for a later link.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Exports stay exports.
    pub makes_library: bool,
    /// An import without an export stays an import.
    pub allows_unresolved: bool,
    /// A pointer that an imported function takes may point to another type than the export's does. Calls cast it.
    pub allows_pointer_mismatch: bool,
    /// Modules may have different versions of SPIR-V. The result has the highest.
    pub allows_mixed_versions: bool,
}

pub fn link(modules: &[read::Module<'_>], options: Options) -> Result<Vec<u32>, Error> {
    let mut module = join::join(modules, options)?;
    merge_duplicates(&mut module, Merged::ExternalVariables);
    let has_linkage = symbols::resolve(&mut module, options)?;
    // Only a module with this capability may lack an entry point.
    if !has_linkage && !module.section(Section::EntryPoints).is_empty() {
        module.retain_capabilities(|capability| capability != Capability::Linkage);
    }
    // Declarations of functions precede their definitions (SPIR-V 1.6, 2.4).
    module.functions.sort_by_key(|function: &Function| !function.blocks.is_empty());
    complete_interfaces(&mut module);
    module.sort_globals();
    module.write().map_err(Error::OverLimit)
}
