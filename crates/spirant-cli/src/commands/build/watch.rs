//! `spirant build --watch`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use spirant_build::{Form, Report};

use super::{Arguments, Plan};
use crate::files;

const INTERVAL: Duration = Duration::from_millis(200);

/// How many files a line names before it only counts them.
const MOST_NAMED: usize = 8;

pub fn run(arguments: &Arguments) -> ! {
    let mut plan = arguments.plan();
    let mut made = Made::default();
    loop {
        let report = arguments.follow(&plan);
        let removed = plan.as_ref().map(|plan| made.update(plan, &report)).unwrap_or_default();
        let outputs: Vec<_> = plan.iter().flat_map(Plan::outputs).filter(|path| path.exists()).collect();
        files::log(summary(&report, &removed));
        // Planning again notices a new shader and a changed manifest alike.
        plan = loop {
            std::thread::sleep(INTERVAL);
            let next = arguments.plan();
            if next != plan || report.is_stale() || !outputs.iter().all(|path| path.exists()) {
                break next;
            }
        };
    }
}

impl Plan {
    fn outputs(&self) -> BTreeSet<PathBuf> {
        let Self { project, destination } = self;
        let modules = project.jobs.iter().map(|job| destination.path(job));
        let reflections = project.jobs.iter().filter_map(|job| destination.reflection_path(job));
        let bindings = project.bindings.iter().map(|options| destination.bindings_path(options.language));
        modules.chain(reflections).chain(bindings).chain(destination.depfile.clone()).collect()
    }
}

/// The files that this run has made for single jobs: for each, the name of its job and what it was left like.
#[derive(Default)]
struct Made(BTreeMap<PathBuf, (String, Stamp)>);

type Stamp = (SystemTime, u64);

/// A link has none, since it is not what a build makes.
fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = path.symlink_metadata().ok().filter(fs::Metadata::is_file)?;
    Some((metadata.modified().ok()?, metadata.len()))
}

impl Made {
    /// Takes note of a build, and removes the files whose shader has gone. Returns those.
    fn update(&mut self, Plan { project, destination }: &Plan, report: &Report) -> Vec<PathBuf> {
        let outputs: BTreeSet<_> = report.outputs().collect();
        for job in &project.jobs {
            let module = (destination.form == Form::Modules).then(|| destination.path(job));
            let paths = module.into_iter().chain(destination.reflection_path(job));
            for path in paths.filter(|path| outputs.contains(path.as_path())) {
                self.0.extend(stamp(&path).map(|stamp| (path, (job.name.clone(), stamp))));
            }
        }
        let living: BTreeSet<_> = project.jobs.iter().filter(|job| job.source.exists()).map(|job| &job.name).collect();
        let orphans = self.0.extract_if(.., |_, (name, _)| !living.contains(name));
        // A file that someone has changed since is theirs.
        let untouched = orphans.filter(|(path, (_, then))| stamp(path) == Some(*then)).map(|(path, _)| path);
        untouched.filter(|path| fs::remove_file(path).is_ok()).collect()
    }
}

/// A line like `built: wrote spirv/a.frag.spv; removed spirv/b.frag.spv; watching for changes`.
fn summary(report: &Report, removed: &[PathBuf]) -> String {
    let changes = [
        ("wrote", report.changed_outputs().collect()),
        ("removed", Vec::from_iter(removed.iter().map(PathBuf::as_path))),
    ];
    let mut clauses = Vec::new();
    for (verb, paths) in changes.iter().filter(|(_, paths)| !paths.is_empty()) {
        let names: Vec<_> = paths.iter().take(MOST_NAMED).map(|path| path.to_string_lossy()).collect();
        let rest =
            if paths.len() > MOST_NAMED { format!(" and {} more", paths.len() - MOST_NAMED) } else { String::new() };
        clauses.push(format!("{verb} {}{rest}", names.join(", ")));
    }
    let clauses = if clauses.is_empty() { "no output has changed".into() } else { clauses.join("; ") };
    format!("{}: {clauses}; watching for changes\n", if report.has_errors() { "failed" } else { "built" })
}
