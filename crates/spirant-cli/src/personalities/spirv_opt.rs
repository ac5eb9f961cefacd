//! `spirv-opt`. The flags that ask for passes are the library's.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use lexopt::Arg::{Long, Short, Value};
use lexopt::ValueExt;
use spirant::spirv::{self, DisassembleOptions, Module, OptimizeError, OptimizeOptions};

use super::spirv_tools::{self as tools, Failure, Result};
use super::spirv_val;
use crate::files;

const HELP: &str = "\
Usage: spirv-opt [options] [FILE] -o OUTPUT

Optimizes a module. Without FILE, or with -, it reads standard input. Passes run in the order of their flags.

Options:
  -O, -Os            Optimize for speed, or for size.
  -Oconfig=FILE      Take more flags from FILE, in which a line that starts with # is a comment.
  -o OUTPUT          Where to write the module; - is standard output.
  --target-env NAME  Validate the input for an environment, such as vulkan1.3.
  --max-id-bound=N   Take a module with more ids than SPIR-V's limit.
  --skip-validation  Check only the rules of SPIR-V that the passes rely on.
  --print-all        Print the module to standard error before each step, and after the last.
  --time-report      Print the time of each step to standard error.
  --version          Print the version.
  -h, --help         Print this help.

The switches of spirv-val that relax a rule are taken too, and so are these:
";

/// The flags whose argument may be the next word.
const TAKE_NEXT_WORD: [&str; 2] = ["set-spec-const-default-value", "convert-to-sampled-image"];

struct Invocation {
    options: OptimizeOptions,
    inputs: Vec<PathBuf>,
    output: Option<PathBuf>,
    is_lenient: bool,
    prints_all: bool,
    reports_times: bool,
    /// What to do in place of optimizing.
    answer: Option<fn() -> Result>,
}

pub fn run(arguments: lexopt::Parser) -> ExitCode {
    let mut invocation = Invocation {
        options: OptimizeOptions::empty(),
        inputs: Vec::new(),
        output: None,
        is_lenient: false,
        prints_all: false,
        reports_times: false,
        answer: None,
    };
    tools::finish(invocation.read(arguments, Invocation::read_configuration).and_then(|()| invocation.run()))
}

impl Invocation {
    fn read(&mut self, mut arguments: lexopt::Parser, configure: fn(&mut Self, &Path) -> Result) -> Result {
        while let Some(argument) = arguments.next()? {
            let validation = &mut self.options.validation;
            match argument {
                Short('o') => self.output = Some(arguments.value()?.into()),
                Short(letter) if letter != 'h' => {
                    let flag = format!("-{letter}{}", arguments.optional_value().unwrap_or_default().string()?);
                    match flag.strip_prefix("-Oconfig=") {
                        Some(path) => configure(self, path.as_ref())?,
                        None => self.add_flag(&flag)?,
                    }
                }
                Short(_) | Long("help") => self.answer = Some(print_help),
                Long("version") => self.answer = Some(tools::print_version),
                Long("target-env") => validation.environment = Some(tools::target_env(arguments.value()?)?),
                Long("max-id-bound") => validation.limits.id_bound = id_bound(arguments.value()?)?,
                Long("skip-validation") => self.is_lenient = true,
                Long("print-all") => self.prints_all = true,
                Long("time-report") => self.reports_times = true,
                Long(name) if let Some(switch) = spirv_val::switch(validation, name) => *switch = true,
                Long(name) => {
                    let flag = format!("--{name}=");
                    let value = if TAKE_NEXT_WORD.contains(&name) {
                        Some(arguments.value()?)
                    } else {
                        arguments.optional_value()
                    };
                    self.add_flag(&(flag + &value.unwrap_or_default().string()?))?;
                }
                Value(path) => self.inputs.push(path.into()),
            }
        }
        Ok(())
    }

    fn add_flag(&mut self, flag: &str) -> Result {
        self.options.add_flag(flag).map_err(|error| Failure::new(1, format_args!("line 0: {error}")))
    }

    fn read_configuration(&mut self, path: &Path) -> Result {
        let bytes = tools::read(path, files::read)?;
        let text = spirant::decode(&bytes);
        let lines = text.lines().filter(|line| !line.starts_with('#'));
        let refuse = |_: &mut Self, _: &Path| Err(Failure::new(1, "-Oconfig= may not be used inside its own file"));
        self.read(lexopt::Parser::from_args(lines.flat_map(str::split_whitespace)), refuse)
    }

    fn run(mut self) -> Result {
        if let Some(answer) = self.answer {
            return answer();
        }
        self.options.settle_validation(self.is_lenient);

        let output = self.output.as_ref().ok_or_else(|| Failure::new(1, "-o required"))?;
        let input = tools::input(&self.inputs, "More than one input file specified")?;
        let bytes = tools::read_module(input, files::read_to_replace)?;
        let words = self.optimize(&bytes).map_err(|error| match error {
            OptimizeError::Invalid(error) => spirv_val::failure("line ", &error),
            other => Failure::new(1, format_args!("line 0: {other}")),
        })?;
        tools::write(output, bytemuck::cast_slice(&words))
    }

    fn optimize(&self, bytes: &[u8]) -> std::result::Result<Vec<u32>, OptimizeError> {
        let mut module = Module::from_bytes(bytes)?;
        if !self.prints_all && !self.reports_times {
            return spirv::optimize(&module, &self.options);
        }
        let mut options = self.options.clone();
        options.steps.clear();
        module = Module::from_vec(spirv::optimize(&module, &options)?)?;
        for step in &self.options.steps {
            self.print(&format!("before pass {step}"), &module)?;
            options.steps = vec![step.clone()];
            let start = Instant::now();
            module = Module::from_vec(spirv::optimize(&module, &options)?)?;
            if self.reports_times {
                files::log(format!("{:>40} {:10.6} s\n", step.to_string(), start.elapsed().as_secs_f64()));
            }
        }
        self.print("after last pass", &module)?;
        Ok(module.words().to_vec())
    }

    fn print(&self, moment: &str, module: &Module<'_>) -> std::result::Result<(), OptimizeError> {
        if self.prints_all {
            files::log(format!("; IR {moment}\n{}\n", spirv::disassemble(module, DisassembleOptions::default())?));
        }
        Ok(())
    }
}

fn print_help() -> Result {
    tools::print(&OptimizeOptions::flags().fold(HELP.to_owned(), |help, flag| format!("{help}  {flag}\n")))
}

fn id_bound(text: OsString) -> Result<u32> {
    let bound = text.parse().ok().filter(|&bound| bound >= spirv::Limit::IDS.most);
    bound.ok_or_else(|| Failure::new(1, "The max id bound must be at least 0x3FFFFF"))
}
