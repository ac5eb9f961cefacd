//! Spirant behind the C interface of SPIRV-Cross. The header in `include` describes each function.
//!
//! All that a function hands out belongs to a context, and lives until that is released or destroyed.
//!
//! # Safety
//!
//! Every function relies on what C callers promise: a handle is null or live; a context and its handles are used by one
//! thread at a time; a string is null or ends in a zero; a pointer that comes with a count is null or has that many
//! elements. The types in [`foreign`] stand for those promises, and only C makes their values.

#![allow(unsafe_code, reason = "C hands over raw pointers")]

mod compiler;
mod context;
mod foreign;
mod languages;
mod options;
mod reflection;
#[cfg(test)]
mod tests;
