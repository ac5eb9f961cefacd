//! The size of the npm package, and its speed in Node beside `@webgpu/glslang`.

use std::path::Path;

use super::build::{BINARIES, Binary};
use super::sources;
use crate::process::{command, output};
use crate::{Result, bench};

const BROTLI: &str = "zlib.brotliCompressSync(fs.readFileSync(process.argv[1])).length";
const MOST_SMALL_BYTES: usize = 1_000_000;
/// Chromium makes no instance of a larger module at once, as the package must after a trap.
const MOST_BYTES: u64 = 8 << 20;
const LEAST_RATIO: f64 = 5.0;

/// The benchmark's inputs that the peer takes: it has no includes, and is too slow on the large network.
const INPUTS: [&str; 5] = [
    "small/uber/uber.frag",
    "small/matrix/matrix.comp",
    "small/network/network.frag",
    "large/uber/uber.frag",
    "large/matrix/matrix.comp",
];
/// How many processes each time is the median of.
const MODES: [(&str, usize); 2] = [("cold", 11), ("warm", 1)];
const COMPILERS: [&str; 2] = ["spirant", "@webgpu/glslang"];

pub fn weigh() -> Result {
    for Binary { file, features, .. } in BINARIES {
        let path = sources().join("dist").join(file);
        let compressed = output(command(&sources(), "node --print").arg(BROTLI).arg(&path))?;
        let compressed: usize = compressed.trim().parse()?;
        let bytes = path.metadata()?.len();
        println!("{file}: {bytes} bytes, {compressed} with Brotli");
        if bytes > MOST_BYTES || features.is_empty() && compressed > MOST_SMALL_BYTES {
            return Err(format!("{file} is too large").into());
        }
    }
    Ok(())
}

pub fn time() -> Result {
    let scratch = tempfile::tempdir()?;
    bench::run(&["--inputs".into(), scratch.path().to_string_lossy().into()])?;
    println!("| Input | Start | Spirant, ms | Peer, ms | Ratio |\n|---|---|--:|--:|--:|");
    let mut is_met = true;
    for input in INPUTS {
        for (mode, runs) in MODES {
            let [ours, peers] = race(&scratch.path().join(input), mode, runs)?;
            println!("| {input} | {mode} | {ours:.3} | {peers:.3} | {:.2} |", peers / ours);
            is_met &= peers / ours >= LEAST_RATIO;
        }
    }
    if is_met { Ok(()) } else { Err(format!("a ratio is below {LEAST_RATIO}").into()) }
}

/// The median milliseconds of each compiler. They take turns, so that a busy moment slows both.
fn race(file: &Path, mode: &str, runs: usize) -> Result<[f64; 2]> {
    let mut times = [Vec::<f64>::new(), Vec::new()];
    for _ in 0..runs {
        for (compiler, times) in COMPILERS.iter().zip(&mut times) {
            let mut node = command(&sources(), "node scripts/time.mjs");
            times.push(output(node.args([compiler, mode]).arg(file))?.trim().parse()?);
        }
    }
    Ok(times.map(|mut times| *times.select_nth_unstable_by(runs / 2, f64::total_cmp).1))
}
