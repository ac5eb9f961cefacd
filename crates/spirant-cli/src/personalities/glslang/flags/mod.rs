//! glslang's flags, one row each, in a table for each topic.

mod output;
mod reports;
mod resources;
mod source;
mod target;

use super::arguments::Arguments;
use super::{Invocation, Stop};
use crate::personalities::table::{self, flags};

type Outcome = Result<(), Stop>;

/// Its value is what the usage shows after the names.
pub type Flag = table::Flag<&'static str, fn(&mut Invocation, &mut Arguments) -> Outcome>;

/// In the order of the usage.
pub fn all() -> impl Iterator<Item = &'static Flag> {
    let tables = [
        target::TARGET,
        output::OUTPUT,
        output::MODULE,
        resources::RESOURCES,
        reports::REFLECTION,
        source::SOURCE,
        reports::MESSAGES,
        reports::ANSWERS,
        UNLISTED,
    ];
    tables.into_iter().flatten()
}

flags! {
    pub static UNLISTED = |to, from| {
        // In glslang too, these change nothing that can be seen when the source is GLSL.
        "--no-storage-format --nsf" => to.no_storage_format = true;
        "-t --hlsl-enable-16bit-types --hlsl-dx9-compatible --hlsl-dx-position-w" => ();
        "--hlsl-iomap --hlsl-iomapper --hlsl-iomapping -f" => Err(no_hlsl())?;
        "--flatten-uniform-arrays --flatten-uniform-array --fua" => Err(no_flattening())?;
        "-m --dump-builtin-symbols" => Err(unsupported(from))?;
    }
}

pub fn no_hlsl() -> Stop {
    Stop::Error("HLSL is not supported: compile it with DXC or Slang".into())
}

fn no_flattening() -> Stop {
    Stop::Error("uniform array flattening only valid when compiling HLSL source.".into())
}

fn unsupported(arguments: &Arguments) -> Stop {
    Stop::Error(format!("{}: Spirant does not support this option", arguments.flag))
}
