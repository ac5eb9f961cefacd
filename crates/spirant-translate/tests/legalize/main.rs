//! The shared passes, each alone.

mod expansions;
mod harness;
mod interface;
mod pointers;
