//! Times OpenCL C beside `clang`, which does only the first part of clspv's work.

use std::path::Path;

use super::Compiler;
use crate::{Result, root};

const SMALL: &str = "kernel void scale(global float *data, float factor) { data[get_global_id(0)] *= factor; }\n";

pub fn run(spirant: &str, folder: &Path) -> Result {
    let flow = std::fs::read_to_string(root().join("crates/spirant-opencl/tests/execute/flow.cl"))?;
    let commands = [
        ("spirant", spirant, "clspv 0.cl -o 0.spv"),
        ("clang", "clang", "-x cl -O2 -c -emit-llvm -target spir 0.cl -o 0.bc"),
    ];
    println!("\n| OpenCL C | Lines | Compiler | Process, ms | Warm, ms | Lines per second | Peak memory, MiB |");
    println!("|---|--:|---|--:|--:|--:|--:|");
    for (input, text) in [("one line", SMALL), ("control flow", &flow)] {
        std::fs::write(folder.join("0.cl"), text)?;
        for (name, program, flags) in commands {
            let one = [program].into_iter().chain(flags.split(' ')).map(String::from).collect();
            let lines = text.lines().count();
            println!(
                "| {input} | {lines} | {name} | {} |",
                Compiler { name, one, many: None }.measure(folder, &[], lines)
            );
        }
    }
    Ok(())
}
