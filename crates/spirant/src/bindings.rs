//! Types and constants through which a host program in Rust, C or TypeScript feeds its shaders.
//!
//! ```
//! use spirant::bindings::{self, Interface, Language};
//! use spirant::{Compiler, Source, Stage};
//!
//! let text = "#version 450
//!     layout(binding = 3) uniform Scene { vec3 sun; float time; } scene;
//!     void main() {}";
//! let stage = Compiler::default().compile(&Source::new(Stage::Fragment, "sky.frag", text))?.modules.remove(0);
//! let interface = Interface::new("sky.frag", &stage.module, &stage.translations)?;
//!
//! let code = bindings::generate(&[interface], &Language::Rust.into());
//! assert!(code.contains("pub sun: [f32; 3],"));
//! assert!(code.contains("pub const SCENE_BINDING: u32 = 3;"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use spirant_bindings::{Error, Interface, Language, Options, generate};
#[doc(hidden)]
pub use spirant_bindings::{SIGNATURE, identifier};
