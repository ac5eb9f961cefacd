//! What the program is run on, to learn which of its code matters: for its layout, and for a profile-guided build.
//!
//! All of it is the project's own. The benchmark's `tube` is left out, so that one input shows the gain on code
//! that was not trained on.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::process::output;
use crate::{Result, bench, dist, root};

/// The suffixes of GLSL.
pub const STAGES: &[&str] = &["comp", "frag", "geom", "rchit", "rgen", "rmiss", "tesc", "tese", "vert"];

const FOLDERS: [&str; 4] = ["examples", "playground/examples", "xtask/bench/kernels", "xtask/workload"];
const GENERATED: [&str; 8] = ["effect", "errors", "kernels", "matrix", "network", "post", "rays", "uber"];

pub struct Workload {
    /// Commands may write here, and beside their sources.
    pub folder: tempfile::TempDir,
    files: Vec<PathBuf>,
}

impl Workload {
    /// The shaders of the repository, and the benchmark's inputs in some `sizes`.
    pub fn new(sizes: &[&str]) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        bench::run(&["--inputs".into(), folder.path().to_string_lossy().into()])?;
        let mut folders = Vec::new();
        for name in FOLDERS {
            dist::copy(&root().join(name), &folder.path().join(name))?;
            folders.push(folder.path().join(name));
        }
        folders.extend(sizes.iter().flat_map(|size| GENERATED.map(|name| folder.path().join(size).join(name))));
        let entries = folders.iter().flat_map(|folder| walkdir::WalkDir::new(folder).sort_by_file_name());
        let files = entries.map(|entry| Ok(entry?.into_path())).collect::<Result<_>>()?;
        Ok(Self { folder, files })
    }

    /// Adds the module of each fragment and compute shader that compiles, as words and as text.
    pub fn add_modules(&mut self, program: &Path) -> Result {
        for source in Vec::from_iter(self.files(&["comp", "frag"]).map(Path::to_owned)) {
            let [words, text] = ["spv", "spvasm"].map(|suffix| source.with_extension(suffix));
            let mut compile = Command::new(program);
            compile.args(["--target-env", "vulkan1.2", "--auto-map", "-o"]).args([&words, &source]);
            if compile.output()?.status.success() {
                output(Command::new(program).args(["dis", "-o"]).args([&text, &words]))?;
                self.files.extend([words, text]);
            }
        }
        Ok(())
    }

    pub fn files(&self, suffixes: &[&str]) -> impl Iterator<Item = &Path> {
        let is_wanted = |file: &&Path| suffixes.iter().any(|&suffix| file.extension() == Some(suffix.as_ref()));
        self.files.iter().map(PathBuf::as_path).filter(is_wanted)
    }
}
