//! `naga-timer FILE` prints the seconds that naga takes, warm, to turn a fragment or compute shader into SPIR-V, or a
//! module into WGSL.

use std::time::{Duration, Instant};

use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{ShaderStage, back, front};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const LEAST_TIME: Duration = Duration::from_millis(10);

fn main() -> Result {
    let path = std::env::args().nth(1).ok_or("usage: naga-timer FILE")?;
    let bytes = std::fs::read(&path)?;
    let mut validator = Validator::new(ValidationFlags::all(), Capabilities::all());
    if path.ends_with(".spv") {
        return time(|| {
            let module = front::spv::parse_u8_slice(&bytes, &front::spv::Options::default())?;
            Ok(back::wgsl::write_string(&module, &validator.validate(&module)?, back::wgsl::WriterFlags::empty())?)
        });
    }
    let text = String::from_utf8(bytes)?;
    let stage = if path.ends_with(".comp") { ShaderStage::Compute } else { ShaderStage::Fragment };
    let mut frontend = front::glsl::Frontend::default();
    time(|| {
        let module = frontend.parse(&stage.into(), &text)?;
        Ok(back::spv::write_vec(&module, &validator.validate(&module)?, &back::spv::Options::default(), None)?)
    })
}

fn time<T>(mut call: impl FnMut() -> Result<T>) -> Result {
    call()?;
    let (start, mut calls) = (Instant::now(), 0);
    while calls == 0 || start.elapsed() < LEAST_TIME {
        std::hint::black_box(call()?);
        calls += 1;
    }
    println!("{}", (start.elapsed() / calls).as_secs_f64());
    Ok(())
}
