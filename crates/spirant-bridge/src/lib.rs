//! The layer under Spirant's packages for JavaScript, Python and C: options as plain data, one function for each job,
//! and messages that serialize. A Rust program uses the crate `spirant` instead.
//!
//! ```
//! use spirant_bridge::{CompileOptions, Input, compile, options_from_json};
//!
//! let options: CompileOptions = options_from_json(br#"{ "defines": { "RED": 1 }, "optimize": "speed" }"#)?;
//! let text = b"#version 450\n#include \"tint.glsl\"\nvoid main() { tint = RED; }";
//! let includer = options.includer(|path| (path == "tint.glsl").then(|| b"layout(location = 0) out int tint;".into()));
//!
//! let compiled = compile(&[Input::new("red.frag", text)], &options, Some(includer))?;
//! assert_eq!(compiled.spirv()[..4], [3, 2, 0x23, 7]);
//! # Ok::<(), spirant_bridge::Error>(())
//! ```
//!
//! Keys are those of `spirant.toml` and of the command line, with `_` for `-`, and so are the values and the defaults.
//! An unknown key is an error. Nothing here touches the file system, a thread or a clock.

#![deny(missing_docs)]

mod compiling;
mod error;
mod include;
mod modules;
mod options;
pub mod words;

pub use compiling::{Compiled, check, compile, preprocess};
pub use error::{Cause, Error, Message, Result};
pub use modules::{assemble, disassemble, optimize, reflect, reflect_pipeline, translate, validate};
pub use options::{
    AssembleOptions, CompileOptions, DebugInformation, DisassembleOptions, Feature, FromOpengl, Kept, Optimization,
    OptimizeOptions, Replacement, TranslateOptions, ValidateOptions, Verdict, options_from_json,
};
pub use spirant;

/// A shader, a module or its assembly, in memory.
#[derive(Clone, Copy, Debug)]
pub struct Input<'a> {
    /// What messages call it. It may tell a shader's language and stage, and included files are looked for beside it.
    pub name: &'a str,
    /// Text may have any encoding that [`spirant::decode`] takes, and a module any alignment.
    pub bytes: &'a [u8],
    /// It is one of the user's own files, so that a [`spirant::FileIncluder`] lets it include any other.
    pub is_trusted: bool,
}

impl<'a> Input<'a> {
    /// One that is not trusted.
    pub fn new(name: &'a str, bytes: &'a [u8]) -> Self {
        Self { name, bytes, is_trusted: false }
    }
}
