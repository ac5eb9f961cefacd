//! Makes the outputs of one program after another, and writes them all at the end.

use std::path::{Path, PathBuf};

use spirant::spirv::{OptimizeOptions, Pass, Step};
use spirant::{Compiler, Diagnostic, Error};
use spirant_build::{WriteError, make_rule, reflection_json, signed, translation_suffixes};

use super::{Inputs, Outputs};
use crate::commands::translate::{self, Translated};
use crate::files::{self, Batch};

pub struct Run<'a> {
    inputs: &'a Inputs,
    outputs: &'a Outputs,
    compiler: Compiler,
    batch: Batch,
    rules: String,
}

impl<'a> Run<'a> {
    pub fn new(inputs: &'a Inputs, outputs: &'a Outputs) -> Self {
        let compiler = Compiler::new(outputs.added_to(inputs.options()));
        Self { inputs, outputs, compiler, batch: Batch::default(), rules: String::new() }
    }

    /// Makes the outputs of one program, and returns its warnings. `paths` need not be UTF-8.
    pub fn program(&mut self, paths: &[PathBuf], contents: Vec<Vec<u8>>) -> Result<Vec<Diagnostic>, Error> {
        if self.outputs.translates() && paths.iter().zip(&contents).any(|(path, data)| translate::is_module(path, data))
        {
            return self.modules(paths, contents).map(|()| Vec::new());
        }
        let sources = self.inputs.sources(paths, &contents)?;
        if self.outputs.preprocess {
            let path = self.outputs.output.as_deref().unwrap_or("-".as_ref());
            self.batch.add(path, self.compiler.preprocess(&sources[0])?);
            return Ok(Vec::new());
        }
        let compiled = self.compiler.link(&sources)?;
        self.check_stages(compiled.modules.len())?;
        let read = sources.iter().map(|source| &source.path).chain(&compiled.included_files);
        let read: Vec<&str> = read.map(|path| &**path).collect();
        for stage in compiled.modules {
            let first = sources.iter().position(|source| source.stage == stage.stage).unwrap_or_default();
            self.add(&paths[first], stage.into(), &read)?;
        }
        Ok(compiled.warnings)
    }

    fn modules(&mut self, paths: &[PathBuf], contents: Vec<Vec<u8>>) -> Result<(), Error> {
        self.check_stages(paths.len())?;
        let mut wanted = Vec::new();
        self.outputs.translating.add_to(&mut wanted);
        for options in &mut wanted {
            options.entry_point.clone_from(&self.outputs.entry_point);
            options.stage = self.inputs.stage.map(|kind| kind.stage().execution_model());
        }
        let mut optimize = OptimizeOptions::default();
        let strip = self.outputs.strip.then_some(Step::Pass(Pass::StripDebug));
        optimize.steps = strip.into_iter().chain(self.outputs.optimization.goal().map(Step::Optimize)).collect();
        let optimize = Some(&optimize).filter(|options| !options.steps.is_empty());

        let names: Vec<_> = paths.iter().map(|path| files::name(path)).collect();
        let read: Vec<&str> = names.iter().map(|name| &**name).collect();
        for (path, stage) in paths.iter().zip(translate::modules(paths, contents, optimize, &wanted)?) {
            let is_suffixed = path.extension().is_some_and(|suffix| suffix.eq_ignore_ascii_case("spv"));
            self.add(&if is_suffixed { path.with_extension("") } else { path.clone() }, stage, &read)?;
        }
        Ok(())
    }

    fn check_stages(&self, count: usize) -> Result<(), Error> {
        if self.outputs.output.is_some() && count > 1 {
            return Err(Diagnostic::error("`--output` names one file, but there are several stages").into());
        }
        Ok(())
    }

    /// Adds the outputs of a stage, which by default are named after `stem`.
    fn add(
        &mut self,
        stem: &Path,
        Translated { module, translations }: Translated,
        read: &[&str],
    ) -> Result<(), Error> {
        let outputs = self.outputs;
        if outputs.output.is_some() && translations.len() > 1 {
            let mut error = Diagnostic::error("`--output` names one file, but there are several entry points");
            let names: Vec<_> = translations.iter().map(|one| format!("`{}`", one.module_entry_point)).collect();
            error.notes.push(format!("choose one of {} with `--entry-point`", names.join(", ")));
            return Err(error.into());
        }
        if let Some(path) = &outputs.reflect {
            self.batch.add(path, reflection_json(&module, &translations).map_err(|error| Error::in_file(stem, error))?);
        }
        let path = |suffix: &str| outputs.output.clone().unwrap_or_else(|| stem.with_added_extension(suffix));
        if translations.is_empty() {
            self.add_file(path("spv"), module.bytes(), read);
        }
        for (translation, suffix) in translations.iter().zip(translation_suffixes(&translations)) {
            let path = path(&suffix);
            let text = signed(&translation.text, &path);
            self.add_file(path, text, read);
        }
        Ok(())
    }

    fn add_file(&mut self, path: PathBuf, bytes: impl Into<Vec<u8>>, read: &[&str]) {
        if self.outputs.depfile.is_some() {
            self.rules.push_str(&make_rule(&path.to_string_lossy(), read));
        }
        self.batch.add(path, bytes);
    }

    /// Writes what was made, with the rules if that is all. Returns what went wrong.
    pub fn write(mut self, is_complete: bool) -> Vec<WriteError> {
        if let Some(path) = self.outputs.depfile.as_ref().filter(|_| is_complete) {
            self.batch.add(path, self.rules);
        }
        self.batch.write(self.outputs.role())
    }
}
