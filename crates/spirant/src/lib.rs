//! A fast shader compiler and SPIR-V toolset.
//!
//! ```
//! use spirant::{Compiler, Options, Source, Stage, Target, VulkanVersion};
//!
//! let mut options = Options::default();
//! options.target(Target::vulkan(VulkanVersion::V1_2)).define("TINT", "vec4(1, 0, 0, 1)");
//! let compiler = Compiler::new(options);
//!
//! let text = "#version 460
//!     layout(location = 0) out vec4 color;
//!     void main() { color = TINT; }";
//! let compiled = compiler.compile(&Source::new(Stage::Fragment, "red.frag", text))?;
//! assert_eq!(compiled.words()[0], 0x0723_0203);
//!
//! // Errors are values. The library never prints, exits or panics.
//! let misspelt = text.replace("color =", "colour =");
//! let error = compiler.compile(&Source::new(Stage::Fragment, "red.frag", misspelt)).unwrap_err();
//! assert_eq!(error.diagnostics[0].location.as_ref().unwrap().line, 3);
//! eprintln!("{}", error.diagnostics[0].render(spirant::Format::Human { color: false }));
//! # Ok::<(), spirant::Error>(())
//! ```
//!
//! A [`Compiler`] takes GLSL, SkSL and OpenCL C alike; the last two are the features `sksl` and `opencl`, which are on
//! by default. Each language has a module for its own options. [`spirv`] works on finished modules.
//! [`Options::translations`] asks for WGSL, GLSL, HLSL or MSL as well: the features `to-wgsl`, `to-glsl`, `to-hlsl`
//! and `to-msl`, which are on too.
//!
//! Options and enums may grow, so start from `default()` and set fields, and give each `match` a last arm.

#![deny(missing_docs, clippy::exhaustive_enums, clippy::exhaustive_structs)]

pub mod bindings;
mod compiler;
mod diagnostic;
pub mod format;
pub mod glsl;
mod include;
#[doc(hidden)]
pub mod inspect;
mod module;
#[cfg(feature = "opencl")]
pub mod opencl;
mod options;
mod program;
pub mod shaderc;
#[cfg(feature = "sksl")]
pub mod sksl;
mod source;
pub mod spirv;
mod translating;

pub use compiler::{Compiled, CompiledStage, Compiler};
pub use diagnostic::{Diagnostic, Error, Format, Label, Location, Severity, Suggestion};
pub use include::FileIncluder;
pub use options::{LinkOptions, ModuleOptions, Options, Provenance};
pub use program::{Failed, Program};
pub use source::{Language, Source, SourceKind};
pub use spirant_glsl::{Api, SpirvVersion, Stage, Target, VulkanVersion};
pub use spirant_lint::{Level, Lint, Lints};
pub use spirant_lower::DebugLevel;
pub use spirant_pp::{IncludeRequest, Included, Includer};
pub use spirant_source::decode;
pub use spirv::Module;

/// Has `cargo test` try the samples of the manual.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
#[doc = include_str!("../../../docs/translating.md")]
#[doc = include_str!("../../../docs/reflection.md")]
#[doc = include_str!("../../../docs/warnings.md")]
struct Manual;
