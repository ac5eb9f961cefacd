//! Writes modules and translations, as files of their own or as source code.

mod bindings;
mod code;
mod destination;
#[cfg(feature = "reflection")]
mod json;
mod reflection;
mod rules;
mod suffixes;

use std::collections::HashSet;
use std::fs;
use std::path::{Component, PathBuf};

use code::Declaration;
pub use code::word_list;
pub use destination::{Destination, Form};
#[cfg(feature = "reflection")]
pub use reflection::pipeline_json;
pub use reflection::reflection_json;
use spirant::spirv::translation::Translation;
use spirant::{CompiledStage, Diagnostic, Error, FileIncluder};
pub use suffixes::translation_suffixes;

use crate::inputs::Inputs;
use crate::{Job, Ledger, Output, Project, Report, Role, WriteError, signed, threads};

/// A file that is to be written, and its contents.
type Pending = (PathBuf, Vec<u8>);

/// What a job adds to the outputs.
#[derive(Default)]
struct Share {
    files: Vec<Pending>,
    /// Its part of the file that holds all modules.
    declarations: Vec<Declaration>,
    /// Without their text, for the places that they chose.
    translations: Vec<Translation>,
}

impl Project {
    /// Compiles all jobs, and writes the outputs of those that succeed. A file that holds all modules is written only
    /// if all do, and nothing is if a [`Ledger`] refuses an output. `progress` hears how many jobs have been started.
    pub fn build(&self, to: &Destination, progress: impl Fn(usize) + Sync) -> Report {
        let clashes = to.clashes(&self.jobs);
        if !clashes.is_empty() {
            return clashes.into();
        }
        let threads = threads::count(self.threads, self.jobs.len());
        let inputs = Inputs::new(&self.search_path);
        let (shares, mut report) = self.compile_on(threads, &inputs, |job, stage| to.share(job, stage), progress);
        let bindings = self.bindings_files(threads, &inputs, &shares, to, &mut report);
        let mut files = to.gather(shares, &mut report);
        files.extend(bindings);
        let stored = self.approve(inputs.ledger(), &files, to).and_then(|outputs| {
            store(threads, &files, &outputs, &mut report);
            outputs.get(files.len()).map_or(Ok(()), |depfile| to.conclude(self, &report, depfile))
        });
        report.diagnostics.extend(stored.err().map(Diagnostic::from));
        report
    }

    /// An output for each of `files`, and then one for the dependency file if there is to be one.
    fn approve(&self, mut ledger: Ledger, files: &[Pending], to: &Destination) -> Result<Vec<Output>, WriteError> {
        if let Some(path) = &self.manifest
            && let Some(identity) = path.metadata().ok().and_then(|metadata| FileIncluder::identity(path, &metadata))
        {
            ledger.record(path, identity);
        }
        // Where `new/..` leads is known only once `new` is there.
        let folders = [Some(to.folder.as_path()), to.depfile.as_deref().and_then(|path| path.parent())];
        for folder in folders.into_iter().flatten() {
            if folder.components().any(|part| part == Component::ParentDir) {
                fs::create_dir_all(folder).map_err(|reason| WriteError::new(folder, reason))?;
            }
        }
        let role = if self.translations.is_empty() { Role::Product } else { Role::Translation };
        ledger.approve(files.iter().map(|(path, _)| path.as_path()).chain(to.depfile.as_deref()), role)
    }
}

impl Destination {
    fn share(&self, job: &Job, CompiledStage { module, translations, .. }: CompiledStage) -> Result<Share, Error> {
        let mut share = Share::default();
        match self.form.language() {
            Some(language) => share.declarations.push(language.words(&job.name, module.words())),
            None => share.files.push((self.path(job), module.bytes().into())),
        }
        for (translation, suffix) in translations.iter().zip(translation_suffixes(&translations)) {
            let name = format!("{}.{suffix}", job.name);
            match self.form.language() {
                Some(language) => share.declarations.push(language.text(&name, &translation.text)),
                None => {
                    let path = self.folder.join(name);
                    let text = signed(&translation.text, &path);
                    share.files.push((path, text.into()));
                }
            }
        }
        if let Some(path) = self.reflection_path(job) {
            share.files.push((path, reflection_json(&module, &translations).map_err(Diagnostic::error)?.into()));
        }
        share.translations = translations;
        share.translations.iter_mut().for_each(|translation| translation.text = String::new());
        Ok(share)
    }

    fn gather(&self, shares: Vec<Share>, report: &mut Report) -> Vec<Pending> {
        let declarations = || shares.iter().flat_map(|share| &share.declarations);
        // The names of translations are known only now, since those of kernels are among them.
        let mut identifiers = HashSet::new();
        for Declaration { identifier, .. } in declarations().filter(|one| !identifiers.insert(&one.identifier)) {
            report.diagnostics.push(Diagnostic::error(format!("two outputs would both be called `{identifier}`")));
        }
        let language = self.form.language().filter(|_| !shares.is_empty() && !report.has_errors());
        let code = language.map(|language| {
            let mut text = language.opening();
            text.extend(declarations().map(|declaration| declaration.code.as_str()));
            (self.folder.join(language.file_name()), text.into())
        });
        shares.into_iter().flat_map(|share| share.files).chain(code).collect()
    }
}

/// Writes each file that would not stay the same, whatever becomes of the others.
fn store(threads: usize, files: &[Pending], outputs: &[Output], report: &mut Report) {
    let outcomes = threads::map(threads, files.len(), |index| outputs[index].update(&files[index].1));
    for ((path, _), outcome) in files.iter().zip(outcomes) {
        match outcome {
            Ok(is_changed) => report.outputs.push((path.clone(), is_changed)),
            Err(error) => report.diagnostics.push(error.into()),
        }
    }
}
