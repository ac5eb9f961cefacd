//! The input of a compilation.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use spirant_glsl::{Stage, Stages};

use crate::{Diagnostic, Error, decode};

/// What a [`Source`] is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// GLSL or ESSL, as its `#version` says.
    Glsl,
    /// One of Skia's kinds of program.
    #[cfg(feature = "sksl")]
    Sksl(crate::sksl::Kind),
    /// OpenCL C.
    #[cfg(feature = "opencl")]
    OpenCl,
}

impl fmt::Display for Language {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Glsl => "GLSL",
            #[cfg(feature = "sksl")]
            Self::Sksl(_) => "SkSL",
            #[cfg(feature = "opencl")]
            Self::OpenCl => "OpenCL C",
        })
    }
}

/// What the name of a file tells about it. A [`Stage`] converts into GLSL of that stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SourceKind {
    language: Language,
    stage: Stage,
}

impl From<Stage> for SourceKind {
    fn from(stage: Stage) -> Self {
        Self { language: Language::Glsl, stage }
    }
}

impl SourceKind {
    /// A program in OpenCL C.
    #[cfg(feature = "opencl")]
    pub const OPENCL: Self = Self { language: Language::OpenCl, stage: Stage::Compute };

    /// The kind of a file that is named like `sky.frag`, `sky.frag.glsl`, `ripple.rts` or `blur.cl`, in any case.
    /// A suffix that GLSL shares with SkSL is GLSL's.
    pub fn of_path(path: &Path) -> Result<Self, Error> {
        let name = PathBuf::from(path.file_name().unwrap_or_default().to_ascii_lowercase());
        #[cfg(feature = "opencl")]
        if name.extension().is_some_and(|suffix| suffix == "cl") {
            return Ok(Self::OPENCL);
        }
        #[cfg(feature = "sksl")]
        if let Some(kind) = crate::sksl::kind_of_path(&name) {
            return Ok(kind.into());
        }
        stage_of_path(&name).map(Self::from).ok_or_else(|| {
            let mut error = Diagnostic::error(format!("{}: the name does not tell the shader's stage", path.display()));
            error.notes.push("use a name like sky.frag or sky.frag.glsl, or give the stage".into());
            error.into()
        })
    }

    /// The kind of the files whose names end in a suffix such as `frag`, `rts` or `cl`.
    pub fn of_suffix(suffix: &str) -> Option<Self> {
        Self::of_path(format!("name.{suffix}").as_ref()).ok()
    }
}

#[cfg(feature = "sksl")]
impl From<crate::sksl::Kind> for SourceKind {
    fn from(kind: crate::sksl::Kind) -> Self {
        Self { language: Language::Sksl(kind), stage: kind.stage() }
    }
}

/// The text of a shader, or of one of several units that are linked into a shader.
#[derive(Clone, Debug)]
pub struct Source {
    /// It chooses the front end.
    pub language: Language,
    /// For OpenCL C it is [`Stage::Compute`].
    pub stage: Stage,
    /// What messages call it. Included files are looked for beside it.
    pub path: Arc<str>,
    /// As [`decode`] gives it.
    pub text: Arc<str>,
}

impl Source {
    /// A shader in memory, in any encoding that [`decode`] takes. If `kind` is a [`Stage`], it is GLSL.
    pub fn new(kind: impl Into<SourceKind>, path: &str, text: impl AsRef<[u8]>) -> Self {
        let SourceKind { language, stage } = kind.into();
        Self { language, stage, path: path.into(), text: decode(text.as_ref()) }
    }

    /// A shader in memory, if `path` [tells its kind](SourceKind::of_path).
    pub fn named(path: &str, text: impl AsRef<[u8]>) -> Option<Self> {
        Some(Self::new(SourceKind::of_path(path.as_ref()).ok()?, path, text))
    }

    /// Reads a file whose name [tells its kind](SourceKind::of_path).
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let bytes = std::fs::read(path).map_err(|error| Error::in_file(path, error))?;
        Ok(Self::new(SourceKind::of_path(path)?, &path.to_string_lossy(), bytes))
    }

    /// An error that says what does not go with its language.
    pub(crate) fn refusal(&self, predicate: &str) -> Error {
        Error::in_file(&*self.path, format_args!("{} {predicate}", self.language))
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
