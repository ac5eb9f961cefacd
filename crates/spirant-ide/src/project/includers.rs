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

/// The `#include` lines of some shaders, and of all that those include.
pub struct Includes {
    project: Arc<Project>,
    /// Where the shaders were looked for, if the project lists none.
    root: Option<PathBuf>,
    /// Each with its place in the order in which to try them, and its variants.
    shaders: HashMap<Arc<str>, (usize, Vec<Job>)>,
    included_by: HashMap<Arc<str>, Vec<Arc<str>>>,
}

impl Includes {
    /// Those that may lead to a header. The `last` ones serve again if they are of the same shaders.
    pub fn around(last: Option<Self>, files: &Files, project: &Arc<Project>, roots: &[PathBuf], header: &str) -> Self {
        let root = project.jobs.is_empty().then(|| root_of(roots, header));
        last.filter(|last| Arc::ptr_eq(&last.project, project) && last.root == root).unwrap_or_else(|| {
            let shaders = shaders(files, project, root.as_deref());
            let included_by = included_by(files, &project.search_path, shaders.keys().cloned().collect());
            Self { project: project.clone(), root, shaders, included_by }
        })
    }

    /// The shaders from which `#include` lines lead to the header.
    pub fn includers(&self, header: &Arc<str>) -> Vec<Unit> {
        let mut seen = HashSet::<_>::from([header]);
        let mut pending = vec![header];
        let mut found = Vec::new();
        while let Some(path) = pending.pop() {
            for includer in self.included_by.get(path).into_iter().flatten().filter(|&it| seen.insert(it)) {
                pending.push(includer);
                found.extend(self.shaders.get_key_value(includer));
            }
        }
        found.sort_unstable_by_key(|(_, (rank, _))| rank);
        let units = found.into_iter().flat_map(|(path, (_, variants))| {
            variants.iter().filter_map(|job| Unit::of_job(&self.project, job.clone(), path.clone(), None))
        });
        units.collect()
    }
}

/// Those of the project, then those that are open, then those under `root`.
fn shaders(files: &Files, project: &Project, root: Option<&Path>) -> HashMap<Arc<str>, (usize, Vec<Job>)> {
    let listed = project.jobs.chunk_by(|first, second| first.source == second.source);
    let listed = listed.map(|variants| Vec::from_iter(variants.iter().take(MOST_VARIANTS).cloned()));
    let loose = files.open_paths().map(|path| PathBuf::from(&**path)).chain(root.into_iter().flat_map(shaders_under));
    let loose = loose.map(|path| vec![Job::new(&path, path.file_name().unwrap_or_default().to_string_lossy())]);
    let mut shaders = HashMap::<_, (_, Vec<Job>)>::new();
    for (rank, variants) in listed.enumerate() {
        shaders.entry(files.name(&variants[0].source)).or_insert((rank, Vec::new())).1.extend(variants);
    }
    for (rank, variants) in (project.jobs.len()..).zip(loose) {
        shaders.entry(files.name(&variants[0].source)).or_insert((rank, variants));
    }
    shaders
}

/// For each file that the `#include` lines lead to from those `seen`, the files that have such a line.
fn included_by(
    files: &Files,
    search_path: &[PathBuf],
    mut seen: HashSet<Arc<str>>,
) -> HashMap<Arc<str>, Vec<Arc<str>>> {
    let finder = files.finder(search_path);
    let mut included_by = HashMap::<_, Vec<_>>::new();
    let mut pending: Vec<_> = seen.iter().cloned().collect();
    while let Some(path) = pending.pop() {
        let Some(file) = files.read(Path::new(&*path)) else { continue };
        for include in file.text.lines().filter_map(Include::parse) {
            let Some(found) = finder.find(&path, include.header, include.is_system) else { continue };
            pending.extend(seen.insert(found.path.clone()).then(|| found.path.clone()));
            included_by.entry(found.path).or_default().push(path.clone());
        }
    }
    included_by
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
