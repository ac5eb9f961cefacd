//! Compiles the jobs, and puts what they report in their order.

use std::collections::HashMap;
use std::sync::Arc;

use spirant::{CompiledStage, Compiler, Diagnostic, Error, Source, SourceKind};

use crate::inputs::Inputs;
use crate::{Job, Project, Report, programs_by_name, threads};

impl Project {
    /// Compiles each job and gives its module to `finish`, on any thread. Returns what became of those that succeeded.
    /// `progress` hears how many jobs have been started.
    pub fn compile<T: Send + Sync>(
        &self,
        finish: impl Fn(&Job, Vec<u32>) -> Result<T, Error> + Sync,
        progress: impl Fn(usize) + Sync,
    ) -> (Vec<T>, Report) {
        self.compile_stages(|job, stage| finish(job, stage.module.into_words()), progress)
    }

    /// The same, for a `finish` that wants the [translations](Self::translations) too.
    pub fn compile_stages<T: Send + Sync>(
        &self,
        finish: impl Fn(&Job, CompiledStage) -> Result<T, Error> + Sync,
        progress: impl Fn(usize) + Sync,
    ) -> (Vec<T>, Report) {
        let threads = threads::count(self.threads, self.jobs.len());
        self.compile_on(threads, &Inputs::new(&self.search_path), finish, progress)
    }

    pub(crate) fn compile_on<T: Send + Sync>(
        &self,
        threads: usize,
        inputs: &Arc<Inputs>,
        finish: impl Fn(&Job, CompiledStage) -> Result<T, Error> + Sync,
        progress: impl Fn(usize) + Sync,
    ) -> (Vec<T>, Report) {
        let programs = self.programs();
        let outcomes = threads::map(threads, self.jobs.len(), |index| {
            progress(index + 1);
            let job = &self.jobs[index];
            let program = programs.get(&index).map_or(std::slice::from_ref(&index), |program| program);
            self.module(job, program, inputs).and_then(|(stage, warnings)| Ok((finish(job, stage)?, warnings)))
        });
        let mut products = Vec::new();
        let mut said = Vec::new();
        for (job, outcome) in self.jobs.iter().zip(outcomes) {
            let diagnostics = match outcome {
                Ok((product, warnings)) => {
                    products.push(product);
                    warnings
                }
                Err(error) => error.diagnostics,
            };
            said.extend(diagnostics.into_iter().map(|diagnostic| (job, diagnostic)));
        }
        let diagnostics = [self.faults(), &merged(said)].concat();
        (products, Report { stamps: inputs.stamps(), ..diagnostics.into() })
    }

    /// For each job that is linked with others, all of those.
    fn programs(&self) -> HashMap<usize, Vec<usize>> {
        let jobs = self.jobs.iter().filter(|_| self.from_opengl.is_some());
        let programs = programs_by_name(jobs.map(|job| (job.source.as_path(), (&job.defines, job.kind.is_none()))));
        programs.iter().flat_map(|jobs| jobs.iter().map(|&job| (job, jobs.clone()))).collect()
    }

    /// Compiles `job` as one of the jobs of a `program`.
    fn module(
        &self,
        job: &Job,
        program: &[usize],
        inputs: &Arc<Inputs>,
    ) -> Result<(CompiledStage, Vec<Diagnostic>), Error> {
        let sources = program.iter().map(|&index| read(&self.jobs[index], inputs)).collect::<Result<Vec<_>, _>>()?;
        let own = program.iter().position(|&index| std::ptr::eq(&self.jobs[index], job)).unwrap_or_default();
        let mut options = self.options(job);
        options.glsl.includer = Some(inputs.clone());
        let compiled = Compiler::new(options).link(&sources)?;
        let stage = compiled.modules.into_iter().find(|made| sources.len() == 1 || made.stage == sources[own].stage);
        Ok((stage.ok_or_else(|| Diagnostic::error("there is no SPIR-V for the target `none`"))?, compiled.warnings))
    }
}

fn read(job: &Job, inputs: &Inputs) -> Result<Source, Error> {
    let missing = || Error::in_file(&job.source, "there is no such file that can be read");
    let file = inputs.read(job.source.clone()).ok_or_else(missing)?;
    let kind = job.kind.map_or_else(|| SourceKind::of_path(&job.source), Ok)?;
    let mut source = Source::decoded(kind, &file.path, file.text);
    source.is_trusted = true;
    Ok(source)
}

/// Variants and the users of a header often have the same to say.
fn merged(said: Vec<(&Job, Diagnostic)>) -> Vec<Diagnostic> {
    let mut places = HashMap::new();
    let mut groups = Vec::<(Diagnostic, Vec<&Job>)>::new();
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
