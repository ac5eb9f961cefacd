//! The input of a compilation.

use std::path::Path;
use std::sync::Arc;

use spirant_glsl::{Stage, Stages};

use crate::{Diagnostic, Error};

/// The text of a shader, or of one of several units that are linked into a shader.
#[derive(Clone, Debug)]
pub struct Source {
    pub stage: Stage,
    /// What messages call it. Included files are looked for beside it.
    pub path: Arc<str>,
    pub text: Arc<str>,
}

impl Source {
    /// Takes UTF-8, or UTF-16 with a byte-order mark. Other bytes do no harm in comments.
    pub fn new(stage: Stage, path: &str, text: impl AsRef<[u8]>) -> Self {
        Self { stage, path: path.into(), text: spirant_source::decode(text.as_ref()) }
    }

    /// Reads a file whose name tells its stage.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let bytes = std::fs::read(path).map_err(|error| Diagnostic::error(format!("{}: {error}", path.display())))?;
        let stage = stage_of_path(path).ok_or_else(|| unknown_stage(path))?;
        Ok(Self::new(stage, &path.to_string_lossy(), bytes))
    }
}

/// The stage that a suffix such as `frag` stands for.
pub fn stage_of_suffix(suffix: &str) -> Option<Stage> {
    Stages::all().names().find(|names| names.suffix == suffix).map(|names| names.stage)
}

/// The stage of a file that is named like `sky.frag` or `sky.frag.glsl`, in any case.
pub fn stage_of_path(path: &Path) -> Option<Stage> {
    let name = path.file_name()?.to_string_lossy().to_ascii_lowercase();
    stage_of_suffix(name.strip_suffix(".glsl").unwrap_or(&name).rsplit_once('.')?.1)
}

fn unknown_stage(path: &Path) -> Diagnostic {
    let suffixes: Vec<_> = Stages::all().names().map(|names| names.suffix).collect();
    let mut diagnostic = Diagnostic::error(format!("{}: its name does not tell the shader stage", path.display()));
    diagnostic.notes.push(format!("give the stage, or end the name with one of .{}", suffixes.join(" .")));
    diagnostic
}
