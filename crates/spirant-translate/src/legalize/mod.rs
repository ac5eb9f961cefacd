//! Passes that several targets share. Each takes a valid module to a valid one that computes the same.

mod bytes;
mod entry;
mod parts;

pub use bytes::{Address, Buffer, ByteAccess, access_by_bytes};
pub use entry::{Entry, isolate_entry_point};
pub use parts::part_of;
