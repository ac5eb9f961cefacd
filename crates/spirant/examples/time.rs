//! `time check|compile FILE...` prints the best mean time, in seconds, that the library takes for one of the shaders.

use std::error::Error;
use std::time::{Duration, Instant};

use spirant::{Compiler, Options, Source, Target};

const ROUNDS: usize = 200;

fn main() -> Result<(), Box<dyn Error>> {
    let (mut arguments, mut options) = (std::env::args().skip(1), Options::default());
    match arguments.next().as_deref() {
        Some("check") => _ = options.target(Target::NONE),
        Some("compile") => {}
        _ => return Err("usage: time check|compile FILE...".into()),
    }
    let sources: Vec<_> = arguments.map(Source::read).collect::<Result<_, _>>()?;
    let (compiler, mut best) = (Compiler::new(options), Duration::MAX);
    for _ in 0..ROUNDS {
        let start = Instant::now();
        sources.iter().try_for_each(|source| compiler.compile(source).map(drop))?;
        best = best.min(start.elapsed());
    }
    println!("{}", best.as_secs_f64() / sources.len() as f64);
    Ok(())
}
