//! `naga-timer FILE` prints the seconds that naga takes, warm, to turn a fragment or compute shader into SPIR-V.

use std::time::{Duration, Instant};

use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{ShaderStage, back::spv, front::glsl};

const LEAST_TIME: Duration = Duration::from_millis(10);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("usage: naga-timer FILE")?;
    let text = std::fs::read_to_string(&path)?;
    let stage = if path.ends_with(".comp") { ShaderStage::Compute } else { ShaderStage::Fragment };
    let mut frontend = glsl::Frontend::default();
    let mut validator = Validator::new(ValidationFlags::all(), Capabilities::all());
    let mut compile = || -> Result<Vec<u32>, Box<dyn std::error::Error>> {
        let module = frontend.parse(&stage.into(), &text)?;
        Ok(spv::write_vec(&module, &validator.validate(&module)?, &spv::Options::default(), None)?)
    };
    compile()?;
    let (start, mut calls) = (Instant::now(), 0);
    while calls == 0 || start.elapsed() < LEAST_TIME {
        std::hint::black_box(compile()?);
        calls += 1;
    }
    println!("{}", (start.elapsed() / calls).as_secs_f64());
    Ok(())
}
