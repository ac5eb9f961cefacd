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
    /// The name leaves open whether it is a runtime effect, which the signature of its `main` then tells.
    may_be_effect: bool,
}

impl From<Stage> for SourceKind {
    fn from(stage: Stage) -> Self {
        Self { language: Language::Glsl, stage, may_be_effect: false }
    }
}

impl SourceKind {
    /// A program in OpenCL C.
    #[cfg(feature = "opencl")]
    pub const OPENCL: Self = Self { language: Language::OpenCl, stage: Stage::Compute, may_be_effect: false };

    /// The kind of a file that is named like `sky.frag`, `sky.frag.glsl`, `ripple.rts` or `blur.cl`, in any case.
    /// A suffix that GLSL shares with SkSL is GLSL's. A plain `.sksl` or `.agsl` is a runtime effect if its `main` has
    /// the signature of one.
    pub fn of_path(path: &Path) -> Result<Self, Error> {
        Self::of_name(path).ok_or_else(|| {
            let mut error = Diagnostic::error(format!("{}: the name does not tell the shader's stage", path.display()));
            error.notes.push("use a name like sky.frag or sky.frag.glsl, or give the stage".into());
            error.into()
        })
    }

    /// The same, where it is no error if the name does not tell.
    pub fn of_name(path: &Path) -> Option<Self> {
        let name = PathBuf::from(path.file_name()?.to_ascii_lowercase());
        #[cfg(feature = "opencl")]
        if name.extension().is_some_and(|suffix| suffix == "cl") {
            return Some(Self::OPENCL);
        }
        #[cfg(feature = "sksl")]
        if let Some(kind) = crate::sksl::kind_of_path(&name) {
            return Some(kind);
        }
        stage_of_path(&name).map(Self::from)
    }

    /// The kind of the files whose names end in a suffix such as `frag`, `rts` or `cl`.
    pub fn of_suffix(suffix: &str) -> Option<Self> {
        Self::of_name(format!("name.{suffix}").as_ref())
    }

    /// The language that the name tells.
    pub fn language(self) -> Language {
        self.language
    }

    /// The stage that the name tells.
    pub fn stage(self) -> Stage {
        self.stage
    }

    /// A runtime effect if its `main` is that of one, and else of the given kind.
    #[cfg(feature = "sksl")]
    pub(crate) fn effect_or(kind: crate::sksl::Kind) -> Self {
        Self { may_be_effect: true, ..kind.into() }
    }

    /// Settles what the name has left open.
    #[cfg_attr(not(feature = "sksl"), expect(unused_variables))]
    fn for_text(self, text: &str) -> Self {
        #[cfg(feature = "sksl")]
        if self.may_be_effect {
            return crate::sksl::Kind::of_effect(text).map_or(self, Self::from);
        }
        self
    }
}

#[cfg(feature = "sksl")]
impl From<crate::sksl::Kind> for SourceKind {
    fn from(kind: crate::sksl::Kind) -> Self {
        Self { language: Language::Sksl(kind), stage: kind.stage(), may_be_effect: false }
    }
}

/// The text of a shader, or of one of several units that are linked into a shader.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Source {
    /// It chooses the front end.
    pub language: Language,
    /// It chooses the stage of GLSL. That of the other languages follows from their kind.
    pub stage: Stage,
    /// What messages call it. Included files are looked for beside it.
    pub path: Arc<str>,
    /// As [`decode`] gives it.
    pub text: Arc<str>,
    /// It may include any file, and not only those under the search path. [`Source::read`] sets this.
    pub is_trusted: bool,
    /// It needs no entry point to be inspected.
    #[doc(hidden)]
    pub is_header: bool,
}

impl Source {
    /// A shader in memory, in any encoding that [`decode`] takes. If `kind` is a [`Stage`], it is GLSL.
    pub fn new(kind: impl Into<SourceKind>, path: &str, text: impl AsRef<[u8]>) -> Self {
        Self::decoded(kind, path, decode(text.as_ref()))
    }

    /// The same for text that [`decode`] has already given, which is shared and not copied.
    pub fn decoded(kind: impl Into<SourceKind>, path: &str, text: Arc<str>) -> Self {
        let SourceKind { language, stage, .. } = kind.into().for_text(&text);
        Self { language, stage, path: path.into(), text, is_trusted: false, is_header: false }
    }

    /// A shader in memory, if `path` [tells its kind](SourceKind::of_path).
    pub fn named(path: &str, text: impl AsRef<[u8]>) -> Option<Self> {
        Some(Self::new(SourceKind::of_name(path.as_ref())?, path, text))
    }

    /// Reads a file whose name [tells its kind](SourceKind::of_path).
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let bytes = std::fs::read(path).map_err(|error| Error::in_file(path, error))?;
        Ok(Self { is_trusted: true, ..Self::new(SourceKind::of_path(path)?, &path.to_string_lossy(), bytes) })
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
