//! A fast shader compiler and SPIR-V toolset.

pub mod spirv;
