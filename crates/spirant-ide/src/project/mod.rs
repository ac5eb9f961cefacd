//! The files that an editor has open, and the project around them.

mod files;
mod includers;
mod unit;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use hashbrown::HashMap;
use spirant::{Error, Language, Source, SourceKind};
use spirant_build::{Job, Project};

pub(crate) use self::files::Files;
use self::includers::Includes;
pub(crate) use self::unit::Unit;
pub use self::unit::is_header;

const MANIFEST: &str = "spirant.toml";

/// How many variants of one shader are looked at.
pub(crate) const MOST_VARIANTS: usize = 64;

/// A `spirant.toml`.
#[derive(Clone, Copy, Debug)]
pub struct Manifest<'a> {
    /// Where it is.
    pub path: &'a Path,
    /// What it says.
    pub text: &'a str,
}

/// Makes the project of a manifest, or that of the files which have none.
pub type Configure = dyn Fn(Option<Manifest<'_>>) -> Result<Project, Error>;

/// The open files. Their text takes the place of what is on the disk.
pub struct Workspace {
    pub(crate) files: Files,
    roots: Vec<PathBuf>,
    configure: Box<Configure>,
    /// What the editor takes a file for, where its name would say otherwise or nothing.
    languages: HashMap<Arc<str>, SourceKind>,
    /// By the path of the manifest. This and the next two follow from a search of the disk.
    settings: HashMap<Option<Arc<str>>, Setting>,
    includers: HashMap<Arc<str>, Vec<Unit>>,
    loners: HashMap<Arc<str>, Unit>,
    /// What the last search for includers has read, as one question may be about thousands of headers.
    includes: Option<Includes>,
}

#[derive(Clone)]
struct Setting {
    text: Option<Arc<str>>,
    project: Arc<Project>,
    /// What is wrong with the manifest, which then counts for nothing.
    fault: Option<Error>,
}

impl Workspace {
    /// Without a manifest, the shaders that include a header are looked for under that one of the `roots` which has it.
    pub fn new(roots: Vec<PathBuf>, configure: Box<Configure>) -> Self {
        Self {
            files: Files::default(),
            roots,
            configure,
            languages: HashMap::new(),
            settings: HashMap::new(),
            includers: HashMap::new(),
            loners: HashMap::new(),
            includes: None,
        }
    }

    /// Opens a file, and gives the path that it goes by. `language` is the editor's name for that: `sksl` and `opencl`
    /// count, and any other leaves it to the file's name.
    pub fn open(&mut self, path: &Path, text: Arc<str>, language: &str) -> Arc<str> {
        let path = files::tidy(path);
        let kind = unit::kind_in_language(&path, language);
        self.languages.remove(&path);
        self.languages.extend(kind.map(|kind| (path.clone(), kind)));
        self.files.set(&path, text);
        self.refresh();
        path
    }

    /// Gives an open file another text.
    pub fn change(&mut self, path: &Arc<str>, text: Arc<str>) {
        self.files.set(path, text);
        self.includes = None;
    }

    /// Has the file on the disk count again.
    pub fn close(&mut self, path: &str) {
        self.files.remove(path);
        self.languages.remove(path);
        self.refresh();
    }

    /// Forgets which shaders there are and what they include, after a change on the disk.
    pub fn refresh(&mut self) {
        self.settings.clear();
        self.includers.clear();
        self.loners.clear();
        self.includes = None;
    }

    /// The text of any file.
    pub fn text(&self, path: &str) -> Option<Arc<str>> {
        Some(self.files.read(path.as_ref())?.text)
    }

    /// The language in which a file is checked.
    pub fn language(&mut self, path: &Arc<str>) -> Language {
        let first = self.units(path).into_iter().next();
        first.map_or(Language::Glsl, |unit| Source::decoded(unit.kind, path, "".into()).language)
    }

    /// The ways in which a file is compiled, in the order in which to try them. It has at least one.
    pub(crate) fn units(&mut self, path: &Arc<str>) -> Vec<Unit> {
        let own = self.own_units(path);
        if !own.is_empty() {
            return own;
        }
        let mut units = self.includers_of(path);
        units.push(self.loner(path));
        units
    }

    /// The same, with the shaders that include it even if it is one itself.
    pub(crate) fn all_units(&mut self, path: &Arc<str>) -> Vec<Unit> {
        let mut units = self.own_units(path);
        units.extend(self.includers_of(path));
        if units.is_empty() { vec![self.loner(path)] } else { units }
    }

    pub(crate) fn manifest_fault(&mut self, path: &str) -> Option<Error> {
        self.setting(path).fault
    }

    /// The variants of a file that is a shader by the manifest, by the editor or by its name.
    fn own_units(&mut self, path: &Arc<str>) -> Vec<Unit> {
        let project = self.setting(path).project;
        let name = Path::new(&**path).file_name();
        let jobs = project.jobs.chunk_by(|first, second| first.source == second.source);
        let is_this = |jobs: &&[Job]| jobs[0].source.file_name() == name && self.files.name(&jobs[0].source) == *path;
        let mut jobs: Vec<_> = jobs.filter(is_this).flatten().take(MOST_VARIANTS).cloned().collect();
        if jobs.is_empty() && !self.lacks_kernels(path) {
            jobs.push(Job::new(&**path, name.unwrap_or_default().to_string_lossy()));
        }
        let stated = self.languages.get(path).copied().filter(|_| !is_header(Path::new(&**path)));
        jobs.into_iter().filter_map(|job| Unit::of_job(&project, job, path.clone(), stated)).collect()
    }

    /// Such a file is meant to be included, though it is named like a program.
    fn lacks_kernels(&self, path: &str) -> bool {
        SourceKind::of_name(path.as_ref()) == Some(SourceKind::OPENCL)
            && self.text(path).is_some_and(|text| !text.contains("kernel") && !text.contains("KERNEL"))
    }

    fn includers_of(&mut self, path: &Arc<str>) -> Vec<Unit> {
        let project = self.setting(path).project;
        let search = || {
            let includes = Includes::around(self.includes.take(), &self.files, &project, &self.roots, path);
            self.includes.insert(includes).includers(path)
        };
        self.includers.entry(path.clone()).or_insert_with(search).clone()
    }

    fn loner(&mut self, path: &Arc<str>) -> Unit {
        let project = self.setting(path).project;
        let guess = || Unit::alone(&self.files, &project, path, self.languages.get(path).copied());
        self.loners.entry(path.clone()).or_insert_with(guess).clone()
    }

    /// That of the nearest manifest in or above the folder of a file.
    fn setting(&mut self, path: &str) -> Setting {
        let absolute = PathBuf::from(&*files::tidy(&std::path::absolute(path).unwrap_or_else(|_| path.into())));
        let mut candidates = absolute.ancestors().skip(1).map(|folder| files::spelt_like(&folder.join(MANIFEST), path));
        let (path, text) =
            candidates.find_map(|path| self.files.read(&path)).map(|file| (file.path, file.text)).unzip();
        if let Some(known) = self.settings.get(&path).filter(|known| known.text == text) {
            return known.clone();
        }
        let manifest = path.as_deref().zip(text.as_deref()).map(|(path, text)| Manifest { path: path.as_ref(), text });
        let (project, fault) = match (self.configure)(manifest) {
            Ok(project) => (project, None),
            Err(fault) => ((self.configure)(None).unwrap_or_default(), Some(fault)),
        };
        self.includers.clear();
        self.loners.clear();
        let setting = Setting { text, project: Arc::new(project), fault };
        self.settings.insert(path, setting.clone());
        setting
    }
}
