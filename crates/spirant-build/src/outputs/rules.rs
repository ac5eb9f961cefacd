//! What Make and Ninja need to know of a build: what it was made from, and by the dates of its outputs that it is done.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use crate::write::canonical;
use crate::{Destination, Output, Project, Report, WriteError, make_rule};

/// A date before that of any input. Some tools take a date of zero for a missing file.
const LONG_AGO: Duration = Duration::from_secs(24 * 60 * 60);

impl Destination {
    /// The rule that lists the manifest, the files that were read and the folders that were searched. An empty rule
    /// follows for each of those, so that Make does not stop when one has gone.
    pub fn rules(&self, project: &Project, report: &Report) -> String {
        let Some(target) = self.target(project) else { return String::new() };
        let inputs = project.manifest.as_deref().into_iter().chain(report.inputs()).chain(self.folders(project));
        let inputs: Vec<_> = inputs.map(Path::to_string_lossy).collect();
        let empty_rules: String = inputs.iter().map(|input| make_rule(input, None::<&str>)).collect();
        make_rule(&target.to_string_lossy(), &inputs) + &empty_rules
    }

    /// One command makes all outputs, and build systems hang its rule on the first. A new shader in a folder may come
    /// before that one, without the build system's knowing, so the output that the last rule was for has precedence.
    fn target(&self, project: &Project) -> Option<PathBuf> {
        let outputs = || project.jobs.iter().map(|job| self.path(job));
        let last = self.depfile.as_ref().filter(|path| !project.folders().is_empty() && path.is_file());
        let last = last.and_then(|path| fs::read_to_string(path).ok()).unwrap_or_default();
        let was_target = |path: &PathBuf| last.starts_with(make_rule(&path.to_string_lossy(), None::<&str>).trim_end());
        outputs().find(was_target).or_else(|| outputs().next())
    }

    /// The folders whose dates tell of a new shader. Those that are there for what builds write are left out, since
    /// they change all the time.
    fn folders<'a>(&self, project: &'a Project) -> impl Iterator<Item = &'a Path> {
        let searched = || project.folders().iter().map(PathBuf::as_path);
        let written = [Some(self.folder.as_path()), self.depfile.as_deref().and_then(Path::parent)];
        let written: Vec<_> = written.into_iter().flatten().map(canonical).collect();
        let has_shaders = |folder: &Path| project.jobs.iter().any(|job| job.source.starts_with(folder));
        let is_for_outputs = |folder: &&Path| written.contains(&canonical(folder)) && !has_shaders(folder);
        let left_out: Vec<_> = searched().filter(is_for_outputs).collect();
        searched().filter(move |folder| !left_out.iter().any(|top| folder.starts_with(top)))
    }

    /// Writes the rules, and dates the outputs so that the build is run again if and only if it has failed. Otherwise
    /// one that stayed the same would be older than its inputs for ever, and one that was written would hide the
    /// failure of another.
    pub(super) fn conclude(&self, project: &Project, report: &Report, depfile: &Output) -> Result<(), WriteError> {
        // If the target was not made, all is as it was before the build, which was out of date.
        let is_made = |target: &PathBuf| report.outputs().any(|output| output == target);
        let Some(target) = self.target(project).filter(is_made) else { return Ok(()) };
        depfile.update(self.rules(project, report).as_bytes())?;
        if report.has_errors() {
            return set_date(&target, SystemTime::UNIX_EPOCH + LONG_AGO);
        }
        // The folders are asked only now, as the build may have written to them.
        let others = project.manifest.as_deref().into_iter().chain(self.folders(project)).filter_map(date);
        let Some(newest) = report.input_times().chain(others).max() else { return Ok(()) };
        let mut outdated = report.outputs().filter(|output| date(output).is_some_and(|date| date < newest));
        outdated.try_for_each(|output| set_date(output, newest))
    }
}

fn date(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

fn set_date(path: &Path, date: SystemTime) -> Result<(), WriteError> {
    if !path.is_file() {
        return Ok(());
    }
    // Elsewhere the owner may date a file that is read-only.
    let file = File::options().read(true).write(cfg!(windows)).open(path);
    file.and_then(|file| file.set_modified(date)).map_err(|reason| WriteError::new(path, reason))
}
