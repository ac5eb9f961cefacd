//! `spirant.h`: a shell over `spirant-bridge`, with one function for each of its jobs.

mod outcome;
mod reader;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::ffi::c_char;

use spirant_bridge::{self as bridge, CompileOptions, Error, Result, options_from_json};

use self::outcome::Outcome;
use self::reader::Reader;
use crate::foreign::{Text, slice};

/// `spirant_input`.
#[repr(C)]
struct Input {
    name: Text,
    bytes: Text,
    size: usize,
}

/// Lends a job its inputs as the bridge takes them.
unsafe fn with_all(
    inputs: *const Input,
    count: usize,
    job: impl FnOnce(&[bridge::Input<'_>]) -> Result<Outcome>,
) -> Box<Outcome> {
    let inputs = unsafe { slice(inputs, count) };
    let names: Vec<Cow<'_, str>> =
        inputs.iter().map(|input| unsafe { input.name.read() }.unwrap_or_default()).collect();
    let bytes = inputs.iter().map(|input| unsafe { input.bytes.counted(input.size) });
    let inputs = Vec::from_iter(names.iter().zip(bytes).map(|(name, bytes)| bridge::Input::new(name, bytes)));
    Outcome::of(|| if inputs.is_empty() { Err(Error::in_options("there is no input")) } else { job(&inputs) })
}

unsafe fn with_one(input: *const Input, job: impl FnOnce(bridge::Input<'_>) -> Result<Outcome>) -> Box<Outcome> {
    unsafe { with_all(input, 1, |inputs| job(inputs[0])) }
}

#[unsafe(no_mangle)]
extern "C" fn spirant_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

macro_rules! program_jobs {
    ($($name:ident => $job:path,)*) => {$(
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name(
            shaders: *const Input,
            count: usize,
            options: Text,
            reader: Option<&Reader>,
        ) -> Box<Outcome> {
            unsafe {
                with_all(shaders, count, |shaders| {
                    let options: CompileOptions = options_from_json(options.bytes().unwrap_or_default())?;
                    Outcome::compiled($job(shaders, &options, reader.map(|reader| reader.includer(&options)))?)
                })
            }
        }
    )*};
}

program_jobs! {
    spirant_compile => bridge::compile,
    spirant_check => bridge::check,
}

#[unsafe(no_mangle)]
unsafe extern "C" fn spirant_preprocess(shader: *const Input, options: Text, reader: Option<&Reader>) -> Box<Outcome> {
    unsafe {
        with_one(shader, |shader| {
            let options: CompileOptions = options_from_json(options.bytes().unwrap_or_default())?;
            bridge::preprocess(shader, &options, reader.map(|reader| reader.includer(&options))).map(Outcome::text)
        })
    }
}

macro_rules! module_jobs {
    ($($name:ident => $job:path, $outcome:expr;)*) => {$(
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name(input: *const Input, options: Text) -> Box<Outcome> {
            unsafe {
                with_one(input, |input| {
                    let options = options_from_json(options.bytes().unwrap_or_default())?;
                    $job(input, &options).and_then($outcome)
                })
            }
        }
    )*};
}

module_jobs! {
    spirant_translate => bridge::translate, Outcome::translations;
    spirant_optimize => bridge::optimize, |words| Ok(Outcome::module(words));
    spirant_assemble => bridge::assemble, |words| Ok(Outcome::module(words));
    spirant_disassemble => bridge::disassemble, |text| Ok(Outcome::text(text));
    spirant_validate => bridge::validate, |()| Ok(Outcome::default());
}

#[unsafe(no_mangle)]
unsafe extern "C" fn spirant_reflect(module: *const Input) -> Box<Outcome> {
    unsafe { with_one(module, |module| bridge::reflect(module).map(Outcome::text)) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn spirant_reflect_pipeline(modules: *const Input, count: usize) -> Box<Outcome> {
    unsafe { with_all(modules, count, |modules| bridge::reflect_pipeline(modules).map(Outcome::text)) }
}
