//! What to write.

/// A language of host programs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// A module for each shader, with `repr(C)` structs.
    #[default]
    Rust,
    /// A header for C11 and C++11.
    C,
    /// Classes that are views of an `ArrayBuffer`.
    TypeScript,
}

impl Language {
    /// Each with its name on the command line.
    pub const NAMED: &[(&str, Self)] = &[("rust", Self::Rust), ("c", Self::C), ("ts", Self::TypeScript)];

    /// The one that has this name on the command line.
    pub fn parse(name: &str) -> Option<Self> {
        Self::NAMED.iter().find(|(known, _)| *known == name).map(|&(_, language)| language)
    }

    /// What a build calls the file.
    pub fn file_name(self) -> &'static str {
        match self {
            Self::Rust => "bindings.rs",
            Self::C => "bindings.h",
            Self::TypeScript => "bindings.ts",
        }
    }
}

/// The choices of [`generate`](crate::generate). A [`Language`] converts into them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// What to write in.
    pub language: Language,
    /// The paths of the macros that Rust's structs derive, besides `Clone`, `Copy` and `Debug`.
    pub derives: Vec<String>,
}

impl From<Language> for Options {
    fn from(language: Language) -> Self {
        Self { language, derives: Vec::new() }
    }
}

impl Options {
    /// Adds to the [`derives`](Self::derives). `bytemuck` stands for `bytemuck::Pod` and `bytemuck::Zeroable`.
    #[must_use]
    pub fn derive(mut self, path: &str) -> Self {
        let paths: &[&str] = if path == "bytemuck" { &["bytemuck::Pod", "bytemuck::Zeroable"] } else { &[path] };
        self.derives.extend(paths.iter().map(|&path| path.into()));
        self
    }
}
