//! Puts the indentation, spacing and blank lines of a shader in order, as `spirant fmt` does.
//!
//! ```
//! use spirant::format::{Indent, Options, format};
//!
//! let mut options = Options::default();
//! options.indent = Indent::Tab;
//! assert_eq!(format("if(a){\nb=-c;\n}", &options), "if (a) {\n\tb = -c;\n}\n");
//! ```

pub use spirant_fmt::{Indent, Language, NotText, Options, format, format_file};

impl From<crate::Language> for Language {
    fn from(language: crate::Language) -> Self {
        match language {
            crate::Language::Glsl => Self::Glsl,
            #[cfg(feature = "sksl")]
            crate::Language::Sksl(_) => Self::Sksl,
            #[cfg(feature = "opencl")]
            crate::Language::OpenCl => Self::OpenCl,
        }
    }
}
