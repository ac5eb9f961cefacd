//! `spirant FILE...` and `spirant check`.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::ColorChoice;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use spirant::spirv::{Goal, Version};
use spirant::{
    Compiled, Compiler, Diagnostic, Error, FileIncluder, Format, Options, Source, Stage, Stages, Target, opencl,
};

use crate::{files, outputs};

/// Report the errors in shaders, and write nothing
#[derive(clap::Args)]
#[command(after_help = "Examples:
  spirant check shaders/*.frag
  spirant check --link mesh.vert lit.frag          also check that the stages agree
  spirant check --target-env none old.frag         by the rules of plain GLSL, in any version
  spirant check --message-format json lit.frag     for an editor")]
pub struct Inputs {
    /// The shaders, named like sky.frag, sky.frag.glsl or ripple.rts, or - for standard input
    #[arg(required = true, value_name = "FILE", group = "Inputs")]
    files: Vec<PathBuf>,
    /// The stage of the shaders, if their names do not tell it
    #[arg(short = 'S', long, value_parser = stage_parser())]
    stage: Option<Stage>,
    /// What the shaders are for; `none` is plain GLSL, which can only be checked
    #[arg(long, value_name = "ENV", default_value = "vulkan1.0", value_parser = target_parser())]
    target_env: Target,
    /// Define a macro, as 1 unless TEXT is given
    #[arg(short = 'D', long = "define", value_name = "NAME[=TEXT]")]
    definitions: Vec<String>,
    /// Look for included files in this folder too
    #[arg(short = 'I', long = "include", value_name = "FOLDER")]
    search_path: Vec<PathBuf>,
    /// Take the files as one program: join the units of each stage, and check the stages against each other
    #[arg(short, long)]
    link: bool,
    /// Assign the bindings and locations that the source leaves out
    #[arg(long)]
    auto_map: bool,
    #[command(flatten)]
    messages: Messages,
}

#[derive(clap::Args)]
pub struct Messages {
    /// How to show errors and warnings
    #[arg(long, value_name = "FORMAT", default_value = "human")]
    message_format: MessageFormat,
    /// When to use color
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,
}

#[derive(clap::Args)]
pub struct Outputs {
    /// Where to write the module, or - for standard output [default: FILE.spv]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write a rule for Make or Ninja that lists the files that were read
    #[arg(long, value_name = "FILE")]
    depfile: Option<PathBuf>,
    /// The name of the entry point in the module [default: main]
    #[arg(short, long, value_name = "NAME")]
    entry_point: Option<String>,
    /// Optimize for speed
    #[arg(short = 'O')]
    optimize: bool,
    /// Written -Os: optimize for size instead
    #[arg(short = 's', requires = "optimize")]
    for_size: bool,
    /// Leave names out of the module
    #[arg(long)]
    strip: bool,
    /// Add debug information: the source with its lines, or scopes, types and variables as well
    #[arg(short = 'g', long, value_name = "WHAT", require_equals = true, num_args = 0..=1)]
    #[arg(default_missing_value = "symbols", conflicts_with = "strip")]
    debug: Option<Debug>,
    /// Pass each module through the validator before writing it
    #[arg(long)]
    validate: bool,
    /// Print the preprocessed source, and do not compile it
    #[arg(short = 'E', long, conflicts_with_all = ["link", "depfile"])]
    preprocess: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Debug {
    Lines,
    Symbols,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum MessageFormat {
    /// With the source marked
    Human,
    /// One line each
    Short,
    /// One JSON object on each line, on standard output
    Json,
}

fn stage_parser() -> impl TypedValueParser<Value = Stage> {
    PossibleValuesParser::new(Stages::all().names().map(|names| names.suffix))
        .try_map(|suffix| spirant::stage_of_suffix(&suffix).ok_or("unknown stage"))
}

pub fn target_parser() -> impl TypedValueParser<Value = Target> {
    PossibleValuesParser::new(Target::named().map(|(name, _)| name))
        .try_map(|name| Target::named().into_iter().find(|row| row.0 == name).map(|row| row.1).ok_or("unknown target"))
}

pub fn check(inputs: &Inputs) -> ExitCode {
    let compiler = Compiler::new(inputs.options());
    inputs.for_each_program(|sources| Ok(inputs.build(&compiler, sources)?.warnings))
}

pub fn compile(inputs: &Inputs, outputs: &Outputs) -> ExitCode {
    let mut options = inputs.options();
    options.glsl.entry_point.clone_from(&outputs.entry_point);
    options.module.strip_names = outputs.strip;
    options.module.validate |= outputs.validate;
    let goal = if outputs.for_size { Goal::Size } else { Goal::Speed };
    options.module.optimize = outputs.optimize.then(|| goal.into());
    options.module.debug = outputs.debug.map(|debug| match debug {
        Debug::Lines => spirant::DebugLevel::Lines,
        Debug::Symbols => spirant::DebugLevel::SymbolsAndText,
    });
    let compiler = Compiler::new(options);
    if let Some(conflict) = conflict(inputs, outputs) {
        inputs.messages.show(&[Diagnostic::error(conflict)]);
        return ExitCode::from(2);
    }
    let mut rules = String::new();
    let status = inputs.for_each_program(|sources| {
        if outputs.preprocess {
            let text = compiler.preprocess(&sources[0])?;
            return write(outputs.output.as_deref().unwrap_or("-".as_ref()), text.as_bytes()).map(|()| Vec::new());
        }
        let compiled = inputs.build(&compiler, sources)?;
        outputs.write_modules(&compiled, sources, &mut rules)?;
        Ok(compiled.warnings)
    });
    match outputs.depfile.as_ref().filter(|_| status == ExitCode::SUCCESS).map(|path| write(path, rules.as_bytes())) {
        Some(Err(error)) => {
            inputs.messages.show(&error.diagnostics);
            ExitCode::FAILURE
        }
        _ => status,
    }
}

fn conflict(inputs: &Inputs, outputs: &Outputs) -> Option<&'static str> {
    if inputs.target_env == Target::NONE && !outputs.preprocess {
        Some("there is no SPIR-V for `--target-env none`; use `spirant check`")
    } else if (outputs.preprocess
        || outputs.debug.is_some()
        || outputs.entry_point.is_some()
        || outputs.strip
        || inputs.link)
        && inputs.files.iter().any(|path| is_opencl(&path.to_string_lossy()))
    {
        Some("OpenCL C takes none of `-E`, `-g`, `--entry-point`, `--strip` and `--link`")
    } else if outputs.output.is_some() && inputs.files.len() > 1 && !inputs.link {
        Some("`--output` names one file, but there are several shaders")
    } else if outputs.output.is_none() && !outputs.preprocess && inputs.files.iter().any(|path| files::is_stream(path))
    {
        Some("a shader from standard input needs `--output`")
    } else {
        None
    }
}

impl Outputs {
    fn write_modules(&self, compiled: &Compiled, sources: &[Source], rules: &mut String) -> Result<(), Error> {
        if self.output.is_some() && compiled.modules.len() > 1 {
            return Err(Diagnostic::error("`--output` names one file, but there are several stages").into());
        }
        for module in &compiled.modules {
            let first = sources.iter().find(|source| source.stage == module.stage).unwrap_or(&sources[0]);
            let path = self.output.clone().unwrap_or_else(|| format!("{}.spv", first.path).into());
            if sources.iter().any(|source| Path::new(&*source.path) == path) {
                return Err(Diagnostic::error(format!("{}: the output would replace a shader", path.display())).into());
            }
            write(&path, bytemuck::cast_slice(&module.words))?;
            let read = sources.iter().map(|source| &source.path).chain(&compiled.included_files);
            rules.push_str(&outputs::make_rule(&path.to_string_lossy(), read.map(|path| &**path)));
        }
        Ok(())
    }
}

fn is_opencl(path: &str) -> bool {
    path.ends_with(".cl")
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    files::write(path, bytes).map_err(file_error(path))
}

fn file_error(path: &Path) -> impl Fn(io::Error) -> Error {
    move |error| Diagnostic::error(super::in_file(path)(error)).into()
}

impl Inputs {
    fn options(&self) -> Options {
        let mut options = Options::default();
        options.target(self.target_env).search_path(&self.search_path);
        for (name, replacement) in self.defines() {
            options.define(name, replacement);
        }
        options.link.validate_io = self.link;
        (options.link.mapping.auto_bindings, options.link.mapping.auto_locations) = (self.auto_map, self.auto_map);
        options
    }

    fn build(&self, compiler: &Compiler, sources: &[Source]) -> Result<Compiled, Error> {
        let source = match sources {
            [source] if is_opencl(&source.path) => source,
            _ => return compiler.link(sources),
        };
        let mut options = opencl::Options::default();
        options.spirv = Version::new(1, self.target_env.spirv.minor());
        options.defines = self.defines().map(|(name, text)| (name.into(), text.into())).collect();
        let includer = FileIncluder { search_path: self.search_path.clone() };
        opencl::compile(&source.path, &*source.text, &options, Some(&includer))
    }

    fn defines(&self) -> impl Iterator<Item = (&str, &str)> {
        self.definitions.iter().map(|definition| definition.split_once('=').unwrap_or((definition, "1")))
    }

    /// Runs `work` on each program, whatever became of the ones before, and shows what it reports.
    fn for_each_program(&self, mut work: impl FnMut(&[Source]) -> Result<Vec<Diagnostic>, Error>) -> ExitCode {
        let mut status = ExitCode::SUCCESS;
        for paths in self.files.chunks(if self.link { self.files.len() } else { 1 }) {
            let sources: Result<Vec<_>, _> = paths.iter().map(|path| self.read(path)).collect();
            let diagnostics = sources.and_then(|sources| work(&sources)).unwrap_or_else(|error| {
                status = ExitCode::FAILURE;
                error.diagnostics
            });
            self.messages.show(&diagnostics);
        }
        status
    }

    fn read(&self, path: &Path) -> Result<Source, Error> {
        let bytes = files::read(path).map_err(file_error(path))?;
        let name = if files::is_stream(path) { "<stdin>".into() } else { path.to_string_lossy() };
        let source = self
            .stage
            .or(is_opencl(&name).then_some(Stage::Compute))
            .map_or_else(|| Source::named(&name, &bytes), |stage| Some(Source::new(stage, &name, &bytes)));
        source.ok_or_else(|| {
            let mut diagnostic = Diagnostic::error(format!("{name}: the name does not tell the shader's stage"));
            diagnostic.notes.push("give it with `--stage`, or use a name like sky.frag or sky.frag.glsl".into());
            diagnostic.into()
        })
    }
}

impl Messages {
    pub fn show(&self, diagnostics: &[Diagnostic]) {
        for diagnostic in diagnostics {
            _ = match self.message_format {
                MessageFormat::Json => writeln!(io::stdout(), "{}", diagnostic.render(Format::Json)),
                MessageFormat::Short => io::stderr().write_all((diagnostic.render(Format::Short) + "\n").as_bytes()),
                MessageFormat::Human => {
                    let color = super::uses_color(self.color, io::stderr().is_terminal());
                    io::stderr().write_all((diagnostic.render(Format::Human { color }) + "\n\n").as_bytes())
                }
            };
        }
    }
}
