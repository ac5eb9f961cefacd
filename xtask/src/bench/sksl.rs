//! Times SkSL: checking runtime effects beside Skia, a whole `skslc` process beside one for GLSL, and a large input.
//!
//! Skia is timed if `python3`, or the program that `PYTHON` names, has `skia-python`.

use std::fs;
use std::path::Path;
use std::process::Command;

use super::{best_time, inputs};
use crate::{Result, root};

pub fn run(spirant: &str, folder: &Path, lines: usize) -> Result {
    let examples = root().join("examples/effects");
    let mut effects: Vec<_> = fs::read_dir(&examples)?.flatten().map(|entry| entry.path()).collect();
    effects.retain(|path| path.extension().is_some_and(|extension| extension == "rts"));
    fs::copy(examples.join("clouds.rts"), folder.join("clouds.rts"))?;
    fs::write(folder.join("small.frag"), inputs::SMALL)?;
    fs::write(folder.join("large.sksl"), large(lines / 8))?;
    let seconds = |arguments: &str| {
        let command: Vec<_> = [spirant].into_iter().chain(arguments.split_whitespace()).map(String::from).collect();
        best_time(&command, folder).map(|time| time.as_secs_f64())
    };
    let warm = |mut timer: Command| {
        let output = timer.args(&effects).output().ok()?;
        String::from_utf8_lossy(&output.stdout).trim().parse::<f64>().ok()
    };
    let rows = [
        ("Check an example effect, warm", warm(our_timer("check"))),
        ("Compile it to SPIR-V, warm", warm(our_timer("compile"))),
        ("Skia's `MakeForShader` on it, warm", warm(skia_timer())),
        ("`spirant skslc` on a small effect, process", seconds("skslc clouds.rts out.spirv")),
        ("`spirant glslang` on a small shader, process", seconds("glslang -V small.frag -o out.spv")),
        (&format!("`spirant skslc` on {lines} lines, process"), seconds("skslc large.sksl out.spirv")),
    ];
    println!("\n| SkSL | µs |\n|---|--:|");
    for (name, time) in rows {
        println!("| {name} | {} |", time.map_or("missing, or fails".into(), |time| format!("{:.1}", time * 1e6)));
    }
    Ok(())
}

fn our_timer(mode: &str) -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["run", "--release", "--package", "spirant", "--example", "time", mode]).current_dir(root());
    cargo
}

fn skia_timer() -> Command {
    let mut python = Command::new(std::env::var_os("PYTHON").unwrap_or("python3".into()));
    python.arg(root().join("xtask/skia_peer.py")).arg("time");
    python
}

/// A fragment program that calls `count` functions, for eight lines each.
fn large(count: usize) -> String {
    let function = |index| {
        format!(
            "half4 shade{index}(half4 base, float2 p) {{
    float2 q = fract(p * {index}.5) - 0.5;
    half edge = half(smoothstep(0.2, 0.4, length(q)));
    for (int i = 0; i < 3; i++) base[i] = mix(base[i], tint[i], edge);
    if (base.a < 0.5) base = base.bgr1;
    return saturate(base * tint);
}}"
        )
    };
    let calls = inputs::repeat(count, |index| format!("    sum += shade{index}(sum, p);"));
    let functions = inputs::repeat(count, function);
    format!(
        "uniform half4 tint;\n{functions}half4 main(float2 p) {{\n    half4 sum = tint;\n{calls}    return sum;\n}}\n"
    )
}
