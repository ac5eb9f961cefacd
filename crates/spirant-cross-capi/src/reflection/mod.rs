//! The functions that look at a module, or change what it says of itself.

pub mod constants;
pub mod decorations;
pub mod entry_points;
pub mod resources;
pub mod types;

pub use types::TypeHandle;
