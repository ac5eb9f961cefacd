//! Passes that several targets share. Each takes a valid module to a valid one that computes the same.

mod entry;

pub use entry::{Entry, isolate_entry_point};
