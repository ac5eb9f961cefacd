//! The input of a compilation.

use std::path::Path;
use std::sync::Arc;

use spirant_glsl::{Stage, Stages};

use crate::{Diagnostic, Error};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    Glsl,
    #[cfg(feature = "sksl")]
    Sksl(crate::sksl::Kind),
}

/// The text of a shader, or of one of several units that are linked into a shader.
#[derive(Clone, Debug)]
pub struct Source {
    pub language: Language,
    pub stage: Stage,
    /// What messages call it. Included files are looked for beside it.
    pub path: Arc<str>,
    pub text: Arc<str>,
}

impl Source {
    /// GLSL. Takes UTF-8, or UTF-16 with a byte-order mark. Other bytes do no harm in comments.
    pub fn new(stage: Stage, path: &str, text: impl AsRef<[u8]>) -> Self {
        Self { language: Language::Glsl, stage, path: path.into(), text: spirant_source::decode(text.as_ref()) }
    }

    /// A shader whose `path` tells its language and stage. It is GLSL if both languages have the extension.
    pub fn named(path: &str, text: impl AsRef<[u8]>) -> Option<Self> {
        #[cfg(feature = "sksl")]
        if let Some(kind) = crate::sksl::kind_of_path(path.as_ref()) {
            return Some(Self::sksl(kind, path, text));
        }
        Some(Self::new(stage_of_path(path.as_ref())?, path, text))
    }

    /// Reads a file whose name tells its language and stage.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let bytes = std::fs::read(path).map_err(|error| Diagnostic::error(format!("{}: {error}", path.display())))?;
        Ok(Self::named(&path.to_string_lossy(), bytes).ok_or_else(|| unknown_stage(path))?)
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
