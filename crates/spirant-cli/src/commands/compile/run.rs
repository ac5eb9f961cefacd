//! Makes the outputs of one program after another, and writes them all at the end.

use std::path::{Path, PathBuf};

use spirant::spirv::translation::Translation;
use spirant::{Diagnostic, Error, Module};
use spirant_build::{WriteError, make_rule, reflection_json, signed, translation_suffixes};

use super::{Inputs, Maker, NO_MODULES, Outputs, first_file};
use crate::commands::translate;
use crate::files::{self, Batch};

pub struct Run<'a> {
    inputs: &'a Inputs,
    outputs: &'a Outputs,
    maker: Maker,
    batch: Batch,
    rules: String,
}

impl<'a> Run<'a> {
    pub fn new(inputs: &'a Inputs, outputs: &'a Outputs, maker: Maker) -> Self {
        Self { inputs, outputs, maker, batch: Batch::default(), rules: String::new() }
    }

    /// Makes the outputs of one program, and returns its warnings. `paths` need not be UTF-8.
    pub fn program(&mut self, paths: &[PathBuf], mut contents: Vec<Vec<u8>>) -> Result<Vec<Diagnostic>, Error> {
        let is_module = |(path, bytes): (&PathBuf, &Vec<u8>)| translate::is_module(path, bytes);
        if self.outputs.translates() && paths.iter().zip(&contents).any(is_module) {
            let [path] = paths else { return Err(Diagnostic::error(NO_MODULES).into()) };
            return self.module(path, contents.swap_remove(0)).map(|()| Vec::new());
        }
        let sources = self.inputs.sources(paths, &contents)?;
        if self.outputs.preprocess {
            let path = self.outputs.output.as_deref().unwrap_or("-".as_ref());
            self.batch.add(path, self.maker.compiler.preprocess(&sources[0])?);
            return Ok(Vec::new());
        }
        let compiled = self.maker.compiler.link(&sources)?;
        if self.outputs.output.is_some() && compiled.modules.len() > 1 {
            return Err(Diagnostic::error("`--output` names one file, but there are several stages").into());
        }
        let read = sources.iter().map(|source| &source.path).chain(&compiled.included_files);
        let read: Vec<&str> = read.map(|path| &**path).collect();
        for stage in compiled.modules {
            self.add(first_file(paths, &sources, stage.stage), &stage.module, &stage.translations, &read)?;
        }
        Ok(compiled.warnings)
    }

    fn module(&mut self, path: &Path, bytes: Vec<u8>) -> Result<(), Error> {
        let name = files::name(path);
        let bytes = files::module_bytes(bytes);
        let (module, translations) = self.maker.module(&name, &bytes)?;
        let is_suffixed = path.extension().is_some_and(|suffix| suffix.eq_ignore_ascii_case("spv"));
        self.add(&if is_suffixed { path.with_extension("") } else { path.into() }, &module, &translations, &[&name])
    }

    /// Adds the outputs of a stage, which by default are named after `stem`.
    fn add(
        &mut self,
        stem: &Path,
        module: &Module<'_>,
        translations: &[Translation],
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
            self.batch.add(path, reflection_json(module, translations).map_err(|error| Error::in_file(stem, error))?);
        }
        let path = |suffix: &str| outputs.output.clone().unwrap_or_else(|| stem.with_added_extension(suffix));
        if translations.is_empty() {
            self.add_file(path("spv"), module.bytes(), read);
        }
        for (translation, suffix) in translations.iter().zip(translation_suffixes(translations)) {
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
