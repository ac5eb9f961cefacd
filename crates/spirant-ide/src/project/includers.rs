//! Finds the shaders that may include a file.
//!
//! It goes by the `#include` lines alone, whatever `#if` is around them, since to preprocess every variant of every
//! shader would take as long as a build. A check then shows whether the file is really read.

use std::collections::VecDeque;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hashbrown::{HashMap, HashSet};
use spirant::SourceKind;
use spirant_build::{Job, Project};

use super::{Files, MOST_VARIANTS, Unit, files};
use crate::text::Include;

/// A root may be a home folder, so its search ends after this many entries, of which the shallowest come first.
const MOST_ENTRIES: usize = 20_000;

/// Folders that hold what a build has made or fetched.
const FOREIGN_FOLDERS: [&str; 2] = ["target", "node_modules"];

pub fn find(files: &Files, project: &Arc<Project>, roots: &[PathBuf], header: &Arc<str>) -> Vec<Unit> {
    let mut loose: Vec<_> = files.open_paths().map(|path| PathBuf::from(&**path)).collect();
    if project.jobs.is_empty() {
        loose.extend(shaders_under(&root_of(roots, header)));
    }
    let loose = loose.into_iter().map(|path| Job::new(&path, path.file_name().unwrap_or_default().to_string_lossy()));
    let loose: Vec<_> = loose.collect();
    let listed = project.jobs.chunk_by(|first, second| first.source == second.source);
    let mut shaders: Vec<_> = listed.map(|variants| (files.name(&variants[0].source), variants)).collect();
    let mut seen: HashSet<_> = shaders.iter().map(|(path, _)| path.clone()).collect();
    let others = loose.chunks(1).map(|job| (files.name(&job[0].source), job));
    shaders.extend(others.filter(|(path, _)| seen.insert(path.clone())));

    let reaching = reaching(files, &project.search_path, seen, header);
    let includers = shaders.into_iter().filter(|(path, _)| path != header && reaching.contains(path));
    let units = includers.flat_map(|(path, variants)| {
        let jobs = variants.iter().take(MOST_VARIANTS);
        jobs.filter_map(move |job| Unit::of_job(project, job.clone(), path.clone(), None))
    });
    units.collect()
}

/// The files from which `#include` lines lead to the header, among the shaders and all that those include.
fn reaching(
    files: &Files,
    search_path: &[PathBuf],
    mut seen: HashSet<Arc<str>>,
    header: &Arc<str>,
) -> HashSet<Arc<str>> {
    let finder = files.finder(search_path);
    let mut included_by = HashMap::<Arc<str>, Vec<Arc<str>>>::new();
    let mut pending: Vec<_> = seen.iter().cloned().collect();
    while let Some(path) = pending.pop() {
        let Some(file) = files.read(Path::new(&*path)) else { continue };
        for include in file.text.lines().filter_map(Include::parse) {
            let Some(found) = finder.find(&path, include.header, include.is_system) else { continue };
            pending.extend(seen.insert(found.path.clone()).then(|| found.path.clone()));
            included_by.entry(found.path).or_default().push(path.clone());
        }
    }
    let mut reaching = HashSet::new();
    pending.push(header.clone());
    while let Some(path) = pending.pop() {
        pending.extend(included_by.remove(&path).unwrap_or_default());
        reaching.insert(path);
    }
    reaching
}

fn root_of(roots: &[PathBuf], header: &str) -> PathBuf {
    let absolute = PathBuf::from(&*files::tidy(&std::path::absolute(header).unwrap_or_default()));
    let root = roots.iter().map(PathBuf::as_path).find(|root| absolute.starts_with(root));
    Path::new(".").join(files::spelt_like(root.or(absolute.parent()).unwrap_or(&absolute), header))
}

fn shaders_under(root: &Path) -> Vec<PathBuf> {
    let mut shaders = Vec::new();
    let mut pending = VecDeque::from([root.to_owned()]);
    let mut allowance = MOST_ENTRIES;
    while let Some(folder) = pending.pop_front().filter(|_| allowance > 0) {
        let mut entries: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().take(allowance).collect();
        allowance -= entries.len();
        entries.sort_by_cached_key(fs::DirEntry::file_name);
        for entry in entries {
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.starts_with('.') || FOREIGN_FOLDERS.contains(&&*name) {
                continue;
            } else if entry.file_type().is_ok_and(|ty| ty.is_dir()) {
                pending.push_back(entry.path());
            } else if SourceKind::of_name(name.as_ref()).is_some() {
                shaders.push(entry.path());
            }
        }
    }
    shaders
}
