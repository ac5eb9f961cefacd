//! Between words and the IR.

mod groups;
mod read;
mod run_time;
mod write;

pub use read::Reader;
