//! The benchmark's client of the Rust library: `time FEATURE FILE...` prints the seconds that one warm call takes.

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

use spirant::bindings::{self, Interface};
use spirant::glsl::Recovery;
use spirant::spirv::{self, Goal, Module};
use spirant::{Compiler, DebugLevel, Options, Program, Source, SourceKind, Target, VulkanVersion, format};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const LEAST_TIME: Duration = Duration::from_millis(10);

fn main() -> Result {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [feature, first, ..] = &arguments[..] else { return Err("usage: time FEATURE FILE...".into()) };
    match feature.as_str() {
        "as" | "dis" | "val" | "opt" | "reflect" | "bindings" => time_tool(feature, &std::fs::read(first)?),
        "link-modules" => time_linker(&arguments[1..]),
        "fmt" => time_formatter(first),
        _ if let Some(language) = feature.strip_prefix("to-") => time_translator(language, &std::fs::read(first)?),
        _ => time_compiler(feature, &arguments[1..]),
    }
}

fn time_tool(feature: &str, bytes: &[u8]) -> Result {
    let words: Vec<_> = bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
    let module = || Module::from_words(&words);
    match feature {
        "as" => time(|| Ok(spirv::assemble(bytes, Default::default())?)),
        "dis" => time(|| Ok(spirv::disassemble(&module()?, Default::default())?)),
        "val" => {
            let mut options = spirv::ValidateOptions::default();
            options.environment = spirv::TargetEnv::parse("vulkan1.2");
            time(|| Ok(spirv::validate(&module()?, &options)?))
        }
        "opt" => time(|| Ok(spirv::optimize(&module()?, &Goal::Speed.into())?)),
        "bindings" => time(|| Ok(bindings::generate(&[Interface::new("in", &module()?, &[])?], &Default::default()))),
        _ => time(|| Ok(spirv::reflect(&module()?)?)),
    }
}

fn time_linker(paths: &[String]) -> Result {
    let files = paths.iter().map(std::fs::read).collect::<std::io::Result<Vec<_>>>()?;
    let modules = files.iter().map(|bytes| Module::from_bytes(bytes)).collect::<std::result::Result<Vec<_>, _>>()?;
    let mut options = spirv::LinkOptions::default();
    options.makes_library = true;
    time(|| Ok(spirv::link(&modules, options)?))
}

fn time_formatter(path: &str) -> Result {
    let text = std::fs::read_to_string(path)?;
    let mut options = format::Options::default();
    options.language = SourceKind::of_path(path.as_ref())?.language().into();
    time(|| Ok(format::format(&text, &options)))
}

fn time_translator(language: &str, bytes: &[u8]) -> Result {
    let options = spirv::translation::Language::parse(language).ok_or("there is no such language")?.into();
    time(|| Ok(spirv::translate(&Module::from_bytes(bytes)?, &options)?))
}

fn time_compiler(feature: &str, paths: &[String]) -> Result {
    let sources = paths.iter().map(Source::read).collect::<std::result::Result<Vec<_>, _>>()?;
    let mut options = Options::default();
    options.target(if feature == "sksl-check" { Target::NONE } else { Target::vulkan(VulkanVersion::V1_2) });
    match feature {
        "errors" => options.glsl.recovery = Recovery::Cascade,
        "-g" => options.module.debug = Some(DebugLevel::Lines),
        "-gVS" => options.module.debug = Some(DebugLevel::SymbolsAndText),
        "-O" => options.module.optimize = Some(Goal::Speed.into()),
        _ => {}
    }
    let compiler = Compiler::new(options.clone());
    let linked = || {
        let mut program = Program::new(&options);
        program.add(&sources[0]).and_then(|()| program.link(None)).map(|()| program)
    };
    match feature {
        "errors" => time(|| Ok(compiler.compile(&sources[0]).err().ok_or("the shader has no errors")?.to_string())),
        "-E" => time(|| Ok(compiler.preprocess(&sources[0])?)),
        "-i" => time(|| Ok(linked()?.dump_last_unit())),
        "-q" => time(|| Ok(linked()?.reflection(Default::default()))),
        "link" => time(|| Ok(compiler.link(&sources)?)),
        _ => time(|| Ok(sources.iter().try_for_each(|source| compiler.compile(source).map(drop))?)),
    }
}

fn time<T>(call: impl Fn() -> Result<T>) -> Result {
    call()?;
    let (start, mut calls) = (Instant::now(), 0);
    while calls == 0 || start.elapsed() < LEAST_TIME {
        black_box(call()?);
        calls += 1;
    }
    println!("{}", (start.elapsed() / calls).as_secs_f64());
    Ok(())
}
