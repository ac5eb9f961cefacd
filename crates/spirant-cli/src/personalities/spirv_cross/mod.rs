//! `spirv-cross`.

mod arguments;
mod flags;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use spirant::spirv::translation::{Edit, Language};
use spirant::spirv::{self, Module, TranslateError, TranslateOptions};
use spirant::{Diagnostic, Format};

use super::spirv_tools::{self as tools, Failure, Result};
use crate::files;

struct Request {
    input: Option<PathBuf>,
    output: PathBuf,
    options: TranslateOptions,
    reflects: bool,
    iterations: u32,
    /// What to print instead of doing anything.
    answer: Option<String>,
}

impl Default for Request {
    fn default() -> Self {
        let options = spirant_cross::default_options(Language::AnyGlsl);
        Self { input: None, output: "-".into(), options, reflects: false, iterations: 1, answer: None }
    }
}

pub fn run(mut arguments: lexopt::Parser) -> ExitCode {
    let words: Vec<OsString> = arguments.raw_args().into_iter().flatten().collect();
    tools::finish(flags::parse(words).and_then(serve))
}

fn serve(mut request: Request) -> Result {
    if let Some(answer) = &request.answer {
        return tools::print(answer);
    }
    let path = request.input.take().ok_or_else(|| Failure::new(1, "there is no input file; try --help"))?;
    let bytes = tools::read_module(&path, files::read)?;
    let failure = |error| {
        let mut diagnostic = Diagnostic::of_translation(&error, &files::name(&path));
        // Our codes mean nothing to the users of this command.
        diagnostic.code = None;
        Failure { status: 1, message: diagnostic.render(Format::Human { color: false }) }
    };
    let module = Module::from_bytes(&bytes).map_err(|error| failure(error.into()))?;
    request.choose_entry_point();
    let mut text = String::new();
    for _ in 0..request.iterations {
        text = request.text(&module).map_err(failure)?;
    }
    tools::write(&request.output, text.as_bytes())
}

impl Request {
    fn text(&self, module: &Module<'_>) -> std::result::Result<String, TranslateError> {
        if self.reflects {
            spirant_cross::reflect(module, &self.options)
        } else {
            Ok(spirv::translate(module, &self.options)?.text)
        }
    }

    /// `--entry` gives the name that an entry point has after `--rename-entry-point`.
    fn choose_entry_point(&mut self) {
        for edit in self.options.edits.iter().rev() {
            if let Edit::RenameEntryPoint { old, new, stage } = edit
                && self.options.entry_point.is_some()
                && self.options.allows(new, *stage)
            {
                self.options.entry_point = Some(old.clone());
                self.options.stage = Some(*stage);
            }
        }
    }
}
