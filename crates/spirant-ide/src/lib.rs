//! Questions about a place in a shader: what is wrong, what a name means, where it is used, and what may be written.
//!
//! | Folder | Its one job |
//! |---|---|
//! | `project/` | Which shaders a file is a part of, with which options, and what its text is |
//! | `questions/` | A file for each kind of question |
//! | `text/` | What only the text tells: brackets, directives and comments |
//!
//! Each question runs the compiler's front end anew, with a [recorder](spirant_source::recorder), and nothing that a
//! check finds is kept. Places are offsets in bytes. This crate knows no protocol, and never writes a file.

#![deny(missing_docs)]

mod check;
mod project;
mod questions;
mod text;

use std::ops::Range;
use std::sync::Arc;

pub use project::{Configure, Manifest, Workspace, is_header};
pub use questions::{Completions, Effort, Fix, Hover, Item, Problem, Refusal, Report, Signature, Signatures, Trigger};
pub use spirant_source::recorder::{Description, Sort};

/// Some bytes of a file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    /// As [`Workspace::open`] got it, or as an `#include` led to it.
    pub path: Arc<str>,
    /// Offsets in [`Workspace::text`].
    pub bytes: Range<usize>,
}

impl Ord for Place {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        (&self.path, self.bytes.start, self.bytes.end).cmp(&(&other.path, other.bytes.start, other.bytes.end))
    }
}

impl PartialOrd for Place {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}
