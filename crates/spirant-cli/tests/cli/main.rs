//! Runs the program as its users do.

mod spirv_tools;
