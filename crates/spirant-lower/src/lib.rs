//! Turns a typed tree into a SPIR-V module, in one walk and without another IR.
//!
//! The tree has settled every rule of its language, so nothing here knows which language that was. The code is
//! deliberately naive, and is instruction for instruction what drivers have long been tested on: variables live in
//! memory, arguments are copied, and nothing is folded that the tree has not folded.

mod constant;
mod debug;
mod expression;
mod function;
mod intrinsic;
mod lowerer;
mod mark;
mod module;
mod operands;
mod options;
mod origin;
mod place;
mod problem;
mod progress;
mod statement;
mod types;
mod variable;

pub use debug::{DebugLevel, DebugOptions};
pub use options::{Client, Options};
pub use origin::find_origin;
#[doc(hidden)]
pub use problem::EXAMPLES;
use spirant_source::{Diagnostic, Names};
use spirant_spirv::read::Module;
use spirant_tree::{Shader, Tree};

/// The module for a shader that is linked and free of errors.
///
/// It fails only where SPIR-V cannot express the shader, as when an instruction would be too long to encode.
pub fn lower(
    tree: &Tree,
    shader: &Shader,
    names: &Names,
    options: &Options,
) -> Result<Module<'static>, Box<Diagnostic>> {
    let options = Options { debug: options.debug.filter(|_| !options.strip_names), ..*options };
    let mut lowerer = lowerer::Lowerer::new(tree, shader, names, &options);
    lowerer.write_module();
    lowerer.finish()
}
