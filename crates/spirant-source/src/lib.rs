//! What every front end shares: source text, positions in it, interned names and diagnostics as values.
//!
//! Nothing here touches the file system, the environment or a global.

mod compatibility;
mod diagnostic;
mod encoding;
mod index;
pub mod limits;
mod lines;
mod names;
mod position;
pub mod recorder;
mod sources;

pub use compatibility::Compatibility;
pub use diagnostic::{
    AfterError, Code, Diagnostic, Examples, Excess, Extent, Field, Label, Message, Policy, Reach, Severity, Sink,
    Suggestion, Template, Text, Voice, Warnings, did_you_mean, lexemes, respellings, respelt_swizzle,
};
pub use encoding::{decode, normalize};
pub use index::{Index, IndexVec};
pub use names::{Name, Names};
pub use position::Pos;
pub use sources::{Expansion, ExpansionId, File, FileId, Place, SourceName, Sources, Span};
