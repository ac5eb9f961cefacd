//! `spirant as`.

use std::path::{Path, PathBuf};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use spirant::spirv::{self, AssembleError, AssembleOptions, TargetEnv};

use super::{Result, in_file, write};
use crate::files;

/// Turn SPIR-V assembly into a module
#[derive(clap::Args)]
#[command(after_help = "Examples:
  spirant as blur.spvasm                     writes blur.spv
  spirant as --target-env vulkan1.2 - -o -   reads and writes the standard streams")]
pub struct Arguments {
    /// The assembly, or - for standard input
    input: PathBuf,
    /// Where to write the module, or - for standard output [default: INPUT with the extension .spv]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Use the SPIR-V version of this environment [default: that of a "; Version:" comment, or the latest]
    #[arg(long, value_name = "NAME", value_parser = environments())]
    target_env: Option<TargetEnv>,
    /// Make %12 id 12; other names fill the gaps
    #[arg(long)]
    preserve_numeric_ids: bool,
}

fn environments() -> impl TypedValueParser<Value = TargetEnv> {
    PossibleValuesParser::new(TargetEnv::names()).try_map(|name| TargetEnv::parse(&name).ok_or("unknown environment"))
}

pub fn run(arguments: Arguments) -> Result {
    let Arguments { input, output, target_env, preserve_numeric_ids } = arguments;
    let beside_input = || Some(input.with_extension("spv")).filter(|path| *path != input && !files::is_stream(&input));
    let output = output.or_else(beside_input).ok_or("say where the module goes, with -o")?;
    let text = files::read(&input).map_err(in_file(&input))?;
    let options = AssembleOptions { version: target_env.map(|environment| environment.version), preserve_numeric_ids };
    let words = spirv::assemble(&text, options).map_err(|error| describe(&error, &input, &text))?;
    write(&output, bytemuck::cast_slice(&words))
}

/// The message, its place, and the line with the fault underlined.
fn describe(error: &AssembleError, path: &Path, text: &[u8]) -> String {
    let AssembleError { line, column, span, message } = error;
    let first_line = |bytes: &[u8]| String::from_utf8_lossy(bytes).lines().next().unwrap_or_default().to_owned();
    let before = String::from_utf8_lossy(&text[span.start + 1 - column..span.start]);
    let fault = before.len()..before.len() + first_line(&text[span.clone()]).len();
    let source = format!("{before}{}", first_line(&text[span.start..]));
    let snippet = Snippet::source(source).line_start(*line).path(path.to_string_lossy());
    let report =
        Level::ERROR.no_name().primary_title(message).element(snippet.annotation(AnnotationKind::Primary.span(fault)));
    Renderer::plain().render(&[report])
}
