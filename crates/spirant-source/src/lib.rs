//! What every front end shares: source text, positions in it, interned names and diagnostics as values.
//!
//! Nothing here touches the file system, the environment or a global.

mod diagnostic;
mod index;
pub mod limits;
mod names;
mod position;

pub use diagnostic::{Diagnostic, Label, Severity};
pub use index::{Index, IndexVec};
pub use names::{Name, Names};
pub use position::Pos;
