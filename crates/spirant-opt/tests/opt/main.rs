//! Tests of the IR and the passes.

mod cases;
mod control_flow;
mod growth;
mod harness;
mod kernels;
mod layouts;
mod variants;
