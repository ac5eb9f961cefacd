//! From a request to a job of the bridge. Each sends its modules, and returns the JSON of its value.

use spirant_bridge::{self as bridge, CompileOptions, Error, Input, Result, options_from_json};

use crate::host;
use crate::replies::{self, json};

pub fn run(request: &[Vec<u8>]) -> Result<String> {
    let [job, options, inputs @ ..] = request else { return Err(Error::in_options("the request is cut short")) };
    let inputs = inputs
        .as_chunks()
        .0
        .iter()
        .map(|[name, bytes]| str::from_utf8(name).map(|name| Input::new(name, bytes)).map_err(Error::in_options));
    let inputs = inputs.collect::<Result<Vec<_>>>()?;
    let reading = || -> Result<_> {
        let options: CompileOptions = options_from_json(options)?;
        Ok((Some(options.includer(host::read_file)), options))
    };
    match (job.as_slice(), inputs.as_slice()) {
        (b"compile", inputs) => {
            let (includer, options) = reading()?;
            replies::compiled(&bridge::compile(inputs, &options, includer)?)
        }
        (b"check", inputs) => {
            let (includer, options) = reading()?;
            Ok(json(&bridge::check(inputs, &options, includer)?.warnings))
        }
        (b"translate", &[input]) => replies::translated(&bridge::translate(input, &options_from_json(options)?)?),
        (b"reflect", &[input]) => bridge::reflect(input),
        #[cfg(feature = "full")]
        (b"reflect_pipeline", inputs) => bridge::reflect_pipeline(inputs),
        #[cfg(feature = "full")]
        (b"preprocess", &[input]) => {
            let (includer, options) = reading()?;
            Ok(json(&bridge::preprocess(input, &options, includer)?))
        }
        #[cfg(feature = "full")]
        (b"optimize", &[input]) => Ok(replies::module(&bridge::optimize(input, &options_from_json(options)?)?)),
        #[cfg(feature = "full")]
        (b"validate", &[input]) => Ok(json(&bridge::validate(input, &options_from_json(options)?)?)),
        #[cfg(feature = "full")]
        (b"assemble", &[input]) => Ok(replies::module(&bridge::assemble(input, &options_from_json(options)?)?)),
        #[cfg(feature = "full")]
        (b"disassemble", &[input]) => Ok(json(&bridge::disassemble(input, &options_from_json(options)?)?)),
        _ => Err(Error::in_options(format_args!("this build cannot {}", job.escape_ascii()))),
    }
}
