//! Shares the jobs out among threads, and puts what they report in the order of the jobs.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};
use std::thread;

use spirant::{Compiler, Diagnostic, Error, Severity, Source, SourceKind, Target};

use crate::inputs::{Inputs, Stamp, stamp};
use crate::{Job, Project};

/// What a program's first thread usually has, which is enough for the deepest nesting that is allowed.
const STACK_BYTES: usize = 8 << 20;

/// What a build has to say. It is the same on any number of threads.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// One that several jobs share is here once, with a note that names them.
    pub diagnostics: Vec<Diagnostic>,
    stamps: Vec<(PathBuf, Stamp)>,
}

impl From<Vec<Diagnostic>> for Report {
    /// The report of a build that read no file.
    fn from(diagnostics: Vec<Diagnostic>) -> Self {
        Self { diagnostics, stamps: Vec::new() }
    }
}

impl Report {
    /// Whether anything has failed.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
    }

    /// The shaders and headers that were read.
    pub fn inputs(&self) -> impl Iterator<Item = &Path> {
        self.stamps.iter().filter(|(_, stamp)| stamp.is_some()).map(|(path, _)| path.as_path())
    }

    /// Whether a file that was read or looked for has changed since.
    pub fn is_stale(&self) -> bool {
        self.stamps.iter().any(|(path, then)| stamp(path) != *then)
    }
}

impl Project {
    /// Compiles each job and gives its module to `finish`, on any thread. Returns what became of those that succeeded.
    /// `progress` hears how many jobs have been started.
    pub fn compile<T: Send + Sync>(
        &self,
        finish: impl Fn(&Job, Vec<u32>) -> Result<T, Error> + Sync,
        progress: impl Fn(usize) + Sync,
    ) -> (Vec<T>, Report) {
        let (inputs, next) = (Inputs::new(&self.search_path), AtomicUsize::new(0));
        let outcomes: Vec<_> = self.jobs.iter().map(|_| OnceLock::new()).collect();
        let work = || loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(job) = self.jobs.get(index) else { return };
            progress(index + 1);
            let outcome = self.module(job, &inputs).and_then(|(words, warnings)| Ok((finish(job, words)?, warnings)));
            _ = outcomes[index].set(outcome);
        };
        // Counting the cores reads several files, which takes as long as a small shader does.
        let cores = || if self.jobs.len() > 1 { thread::available_parallelism().ok() } else { None };
        let threads = self.threads.or_else(cores).map_or(1, usize::from);
        thread::scope(|scope| {
            for _ in 1..threads.min(self.jobs.len()) {
                // If the system refuses a thread, the others do its share.
                _ = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
            }
            work();
        });

        let (mut products, mut said) = (Vec::new(), Vec::new());
        for (job, outcome) in self.jobs.iter().zip(outcomes.into_iter().filter_map(OnceLock::into_inner)) {
            let diagnostics = outcome.map_or_else(
                |error| error.diagnostics,
                |(product, warnings)| {
                    products.push(product);
                    warnings
                },
            );
            said.extend(diagnostics.into_iter().map(|diagnostic| (job, diagnostic)));
        }
        (products, Report { diagnostics: [self.faults(), &merged(said)].concat(), stamps: inputs.stamps() })
    }

    fn module(&self, job: &Job, inputs: &Arc<Inputs>) -> Result<(Vec<u32>, Vec<Diagnostic>), Error> {
        let missing = || Error::in_file(&job.source, "there is no such file that can be read");
        let file = inputs.read(job.source.clone()).ok_or_else(missing)?;
        let kind = job.kind.map_or_else(|| SourceKind::of_path(&job.source), Ok)?;
        let source = Source::decoded(kind, &file.path, file.text);
        if self.target == Target::NONE {
            return Err(Diagnostic::error("there is no SPIR-V for the target `none`").into());
        }
        let mut options = self.options(job);
        options.glsl.includer = Some(inputs.clone());
        let mut compiled = Compiler::new(options).compile(&source)?;
        Ok((compiled.modules.pop().map(|module| module.words).unwrap_or_default(), compiled.warnings))
    }
}

/// Variants and the users of a header often have the same to say.
fn merged(said: Vec<(&Job, Diagnostic)>) -> Vec<Diagnostic> {
    let (mut places, mut groups) = (HashMap::new(), Vec::<(Diagnostic, Vec<&Job>)>::new());
    for (job, diagnostic) in said {
        let place = *places.entry(diagnostic.to_string()).or_insert_with(|| {
            groups.push((diagnostic, Vec::new()));
            groups.len() - 1
        });
        groups[place].1.push(job);
    }
    let noted = groups.into_iter().map(|(mut diagnostic, jobs)| {
        if jobs.len() > 1 || !jobs[0].defines.is_empty() || diagnostic.location.is_none() {
            let mut names: Vec<_> = jobs.iter().map(|job| job.name.as_str()).collect();
            names.dedup();
            diagnostic.notes.push(format!("while building {}", names.join(", ")));
        }
        diagnostic
    });
    noted.collect()
}
