//! Writes modules, as files of their own or as source code.

mod code;
mod destination;
mod identifier;
mod reflection;
mod rules;
mod suffixes;

use std::fs;
use std::path::{Component, PathBuf};

pub use code::word_list;
pub use destination::{Destination, Form};
pub use reflection::reflection_json;
use spirant::{Diagnostic, Error, FileIncluder};
pub use suffixes::translation_suffixes;

use crate::inputs::Inputs;
use crate::{Job, Ledger, Output, Project, Report, Role, WriteError, threads};

/// A file that is to be written, and its contents.
type Pending = (PathBuf, Vec<u8>);

/// What a job adds to the outputs.
#[derive(Default)]
struct Share {
    files: Vec<Pending>,
    /// Its part of the file that holds all modules.
    declaration: String,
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
        let (shares, mut report) = self.compile_on(threads, &inputs, |job, words| to.share(job, &words), progress);
        let files = to.gather(shares, &report);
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
        ledger.approve(files.iter().map(|(path, _)| path.as_path()).chain(to.depfile.as_deref()), Role::Product)
    }
}

impl Destination {
    fn share(&self, job: &Job, words: &[u32]) -> Result<Share, Error> {
        let mut share = Share::default();
        match self.form.language() {
            Some(language) => share.declaration = language.declaration(&job.name, words),
            None => share.files.push((self.path(job), bytemuck::cast_slice(words).into())),
        }
        if let Some(path) = self.reflection_path(job) {
            let json = reflection_json(&spirant::Module::from_words(words).unwrap(), &[]).map_err(Diagnostic::error)?;
            share.files.push((path, json.into()));
        }
        Ok(share)
    }

    fn gather(&self, shares: Vec<Share>, report: &Report) -> Vec<Pending> {
        let language = self.form.language().filter(|_| !shares.is_empty() && !report.has_errors());
        let code = language.map(|language| {
            let mut text = language.opening();
            text.extend(shares.iter().map(|share| share.declaration.as_str()));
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
