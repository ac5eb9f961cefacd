//! Formats GLSL, SkSL and OpenCL C.
//!
//! Only blanks and blank lines change. The formatter reads tokens before preprocessing and has no grammar, so any text
//! will do, and where it cannot tell what a token is it keeps the author's spacing.
//!
//! ```
//! use spirant_fmt::{Options, format};
//!
//! let text = "void main(){\ncolor=vec4(-x*2.0,1);\n}";
//! assert_eq!(format(text, &Options::default()), "void main() {\n    color = vec4(-x * 2.0, 1);\n}\n");
//! ```

#![deny(missing_docs, clippy::exhaustive_enums, clippy::exhaustive_structs)]

mod encoding;
mod lines;
mod macros;
mod nesting;
mod print;
mod roles;
mod spacing;
mod tokens;

pub use encoding::{NotText, format_file};

/// How text is formatted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// It decides what a token is.
    pub language: Language,
    /// One level of indentation.
    pub indent: Indent,
}

/// What a text is written in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// GLSL or ESSL.
    #[default]
    Glsl,
    /// SkSL or AGSL.
    Sksl,
    /// OpenCL C.
    OpenCl,
}

/// One level of indentation. The default is four spaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Indent {
    /// So many spaces.
    Spaces(u8),
    /// A tab. Alignment after the indentation is still made of spaces.
    Tab,
}

impl Default for Indent {
    fn default() -> Self {
        Self::Spaces(4)
    }
}

/// The text with its indentation, spacing and blank lines put in order. Formatting that again changes nothing.
pub fn format(text: &str, options: &Options) -> String {
    let (mark, text) = text.split_at(text.strip_prefix('\u{feff}').map_or(0, |rest| text.len() - rest.len()));
    let tokens = tokens::read(text, options.language);
    let formatted = print::print(mark.into(), &tokens, options);
    // Without the blanks before it, a stray character would become the byte-order mark.
    if mark.is_empty() && formatted.starts_with('\u{feff}') { format!("\n{formatted}") } else { formatted }
}
