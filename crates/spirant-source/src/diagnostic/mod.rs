//! Problems as values: how a message is declared, what it is about, and where it is collected.

mod extent;
mod message;
mod near;
mod problems;
mod sink;

pub use extent::{Extent, Reach, lexemes};
pub use message::{Code, Examples, Field, Message, Template, Text, Voice};
pub use near::{did_you_mean, respellings, respelt_swizzle};
pub use problems::Excess;
pub use sink::{AfterError, Policy, Sink, Warnings};

use crate::Pos;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// A bare line of the classic log.
    Note,
    Warning,
    Error,
}

/// A second place that helps to explain a [`Diagnostic`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub at: Extent,
    pub text: String,
}

/// An edit that is likely to mend the problem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suggestion {
    pub replaced: Extent,
    pub replacement: String,
}

/// One problem with the input, in our words and in those of the tool that we stand in for.
///
/// Only our own wording shows the labels, notes and suggestions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub code: Code,
    pub severity: Severity,
    /// Where the original tool reports it, which is often at a later token, or nowhere.
    pub at: Pos,
    /// What our own wording is about.
    pub focus: Extent,
    /// Our wording. It is empty where the entry only continues the classic wording of the one before.
    pub message: String,
    /// The wording of the original tool, without its severity and place.
    pub classic: String,
    pub labels: Vec<Label>,
    pub notes: Vec<String>,
    pub suggestions: Vec<Suggestion>,
}

impl Diagnostic {
    /// Adds advice or background.
    pub fn note(&mut self, text: impl Into<String>) -> &mut Self {
        self.notes.push(text.into());
        self
    }

    /// Points at a second place, unless the compiler made that up.
    pub fn label(&mut self, at: impl Into<Extent>, text: impl Into<String>) -> &mut Self {
        let at = at.into();
        if at.at != Pos::NONE {
            self.labels.push(Label { at, text: text.into() });
        }
        self
    }

    /// Makes our own wording point at a better place than the original tool's.
    pub fn point_at(&mut self, focus: impl Into<Extent>) -> &mut Self {
        let focus = focus.into();
        if focus.at != Pos::NONE {
            self.focus = focus;
        }
        self
    }

    /// Makes our own wording cover more than the token that it points at.
    pub fn cover(&mut self, reach: Reach) -> &mut Self {
        self.focus.reach = reach;
        self
    }

    /// Offers what [`did_you_mean`] has found, if anything, in place of the token that our wording points at.
    pub fn suggest(&mut self, replacement: Option<String>) -> &mut Self {
        self.suggest_at(self.focus.at, replacement)
    }

    /// The same, in place of other text.
    pub fn suggest_at(&mut self, replaced: impl Into<Extent>, replacement: Option<String>) -> &mut Self {
        self.suggestions.extend(replacement.map(|replacement| Suggestion { replaced: replaced.into(), replacement }));
        self
    }

    /// The same problem as a mere warning, if the version or the options tolerate it.
    pub fn tolerated_if(self, is_tolerated: bool) -> Self {
        if is_tolerated { Self { severity: Severity::Warning, ..self } } else { self }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}
