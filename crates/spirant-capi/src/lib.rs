//! Spirant behind the C interfaces of shaderc, glslang and SPIRV-Tools, and one of its own. The headers in `include`
//! describe each function.
//!
//! A handle arrives as an `Option` of a reference or of a `Box`, which has the layout of a pointer that may be null.
//! An enumeration arrives as an integer, since C lets it hold any value.
//!
//! # Safety
//!
//! Every function relies on what C callers promise: a handle is null or live, and is not changed while another thread
//! uses it; a string is null or ends in a zero; a pointer that comes with a length is null or has that many elements.

#![allow(unsafe_code, reason = "C hands over raw pointers")]

#[cfg(test)]
mod endurance;
mod foreign;
mod glslang;
mod loans;
mod own;
mod shaderc;
mod spirv_tools;
