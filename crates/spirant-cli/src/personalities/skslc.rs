//! `skslc`, the compiler of Skia.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use lexopt::Arg::{Long, Short, Value};
use spirant::sksl::{self, Kind};
use spirant::spirv::translation::Language;
use spirant::spirv::{self, DisassembleOptions};
use spirant::{Module, Options, Source};
use spirant_build::Role;

use crate::files;

const HELP: &str = "\
Usage: skslc INPUT OUTPUT [--settings | --nosettings]

INPUT ends in .sksl .frag .vert .compute .rts .privrts .rtcf .rtb .mvert or .mfrag.
OUTPUT ends in .spirv for a module, in .asm.frag .asm.vert or .asm.comp for its assembly,
or in .glsl .hlsl .metal or .wgsl for its translation.

Options:
  --settings    Obey the comment /*#pragma settings ...*/. This is the default.
  --nosettings  Ignore it.
  -h, --help    Print this help.
";

/// Why a run failed, as its exit status.
#[derive(Clone, Copy)]
enum Status {
    Compile = 1,
    Input,
    Output,
    Configuration,
}

/// What is written.
#[derive(Clone, Copy)]
enum Form {
    Words,
    Assembly,
    Translation(Language),
}

/// By the end of the output's name.
const FORMS: [(&str, Form); 8] = [
    (".spirv", Form::Words),
    (".asm.frag", Form::Assembly),
    (".asm.vert", Form::Assembly),
    (".asm.comp", Form::Assembly),
    (".glsl", Form::Translation(Language::Glsl(450))),
    (".hlsl", Form::Translation(Language::Hlsl(51))),
    (".metal", Form::Translation(Language::AnyMsl)),
    (".wgsl", Form::Translation(Language::Wgsl)),
];

type Result<T> = std::result::Result<T, (Status, String)>;

pub fn run(arguments: lexopt::Parser) -> ExitCode {
    let Err((status, message)) = compile(arguments) else { return ExitCode::SUCCESS };
    let line = format!("{}\n", message.trim_end());
    // The original reports on standard output, which may be the very thing that has failed.
    if files::write("-".as_ref(), Role::DropIn, line.as_bytes()).is_err() {
        files::log(line);
    }
    ExitCode::from(status as u8)
}

fn compile(mut arguments: lexopt::Parser) -> Result<()> {
    let mut paths = Vec::<PathBuf>::new();
    let mut obeys_comment = true;
    let misuse = |error: lexopt::Error| (Status::Input, format!("{error}\n\n{HELP}"));
    while let Some(argument) = arguments.next().map_err(misuse)? {
        match argument {
            Long("settings") => obeys_comment = true,
            Long("nosettings") => obeys_comment = false,
            Short('h') | Long("help") => return write("-".as_ref(), HELP.as_bytes()),
            Value(path) => paths.push(path.into()),
            _ => return Err(misuse(argument.unexpected())),
        }
    }
    let [input, output] = &paths[..] else { return Err((Status::Input, HELP.to_owned())) };
    let kind = input.extension().and_then(|extension| Kind::of_extension(extension.to_str()?));
    let kind = kind
        .ok_or_else(|| (Status::Input, format!("'{}' is not named like an SkSL program\n\n{HELP}", input.display())))?;
    let form = form(output)?;
    let bytes =
        files::read(input).map_err(|error| (Status::Input, format!("error reading '{}': {error}", input.display())))?;
    let source = Source::sksl(kind, &input.to_string_lossy(), bytes);

    let mut options = Options::default();
    if obeys_comment {
        options.sksl = options.sksl.with_comment(&source.text).map_err(|error| (Status::Input, error.to_string()))?;
    }
    let module = sksl::compile_classic(kind, &source, &options);
    match module.and_then(|module| {
        module.map_or(Ok(Vec::new()), |module| {
            encoded(&module, form).map_err(|error| format!("error: {error}\n1 error\n"))
        })
    }) {
        Ok(bytes) => write(output, &bytes),
        Err(log) => {
            write(output, format!("### Compilation failed:\n\n{log}").as_bytes())?;
            Err((Status::Compile, log))
        }
    }
}

fn form(output: &Path) -> Result<Form> {
    let name = output.to_string_lossy();
    FORMS.iter().find(|(suffix, _)| name.ends_with(suffix)).map(|row| row.1).ok_or_else(|| {
        let extension = output.extension().unwrap_or_default().display();
        let known = FORMS.map(|row| row.0).join(" ");
        (Status::Configuration, format!("'.{extension}' output is not supported; use one of {known}"))
    })
}

fn encoded(module: &Module<'_>, form: Form) -> std::result::Result<Vec<u8>, Box<dyn Error>> {
    let mut options = DisassembleOptions::default();
    options.no_header = true;
    Ok(match form {
        Form::Words => module.bytes().to_vec(),
        Form::Assembly => spirv::disassemble_to_bytes(module, options)?,
        Form::Translation(language) => spirv::translate(module, &language.into())?.text.into(),
    })
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let written = files::write(path, Role::DropIn, bytes);
    written.map_err(|error| (Status::Output, format!("error writing '{}': {}", path.display(), error.reason)))
}
