//! glslc's flags, one row each, in a table for each topic.

mod module;
mod output;
mod source;

use spirant::glsl::Limit;
use spirant::shaderc;

use self::Value::{Attached, AttachedOrNext, Words};
use super::arguments::Arguments;
use super::{Invocation, Result};
use crate::personalities::table::{self, flags};

pub type Flag = table::Flag<Value, fn(&mut Invocation, &mut Arguments) -> Result>;

/// Where the value of a flag is, and what the usage calls it.
#[derive(Clone, Copy)]
pub enum Value {
    Attached(&'static str),
    AttachedOrNext(&'static str),
    /// The flag takes the words that it needs.
    Words(&'static str),
}

/// In the order of the usage.
pub fn all() -> impl Iterator<Item = &'static Flag> {
    [output::OUTPUT, source::SOURCE, module::MODULE, GENERAL, module::UNLISTED].into_iter().flatten()
}

flags! {
    pub static GENERAL = |to, from| {
        /// read more arguments from a file
        "--response-file=", Attached("<file>") => from.read_response_file()?;
        /// print the default resource limits
        "--show-limits" => to.answer = Some(default_limits());
        /// print the version
        "--version" => to.answer = Some(version());
        /// print this text
        "-h --help" => to.answer = Some(usage());
    }
}

fn default_limits() -> String {
    shaderc::default_resources().to_string().split_inclusive('\n').take(Limit::NUMBERS).collect()
}

/// Build systems read the first line, so it keeps shaderc's form.
fn version() -> String {
    format!("shaderc v{} (Spirant {})\n\nTarget: SPIR-V 1.0\n", shaderc::RELEASE, env!("CARGO_PKG_VERSION"))
}

fn usage() -> String {
    let mut text = String::from(
        "Usage: glslc [option]... file...

Compiles GLSL to SPIR-V. This is Spirant, with glslc's command line.

A shader's stage comes from -fshader-stage, from #pragma shader_stage, or from the end of its name. A .spvasm file is
assembled. The file - is standard input.

Options:
",
    );
    let show = |value: &Value| match value {
        Attached(what) => what.to_string(),
        AttachedOrNext(what) => format!(" <{what}>"),
        Words(what) => format!(" {what}"),
    };
    text.extend(all().filter_map(|flag| flag.usage(show)));
    text
}
