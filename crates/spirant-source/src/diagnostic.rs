//! Problems as values.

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
    pub at: Pos,
    pub text: String,
}

/// One problem with the input, in our words and in those of the tool that we stand in for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub at: Pos,
    /// Where our own wording points. The original tool often reports at a later token.
    pub focus: Pos,
    /// Our wording. It is empty where the entry only continues the classic wording of the one before.
    pub message: String,
    /// The wording of the original tool, without its severity and place.
    pub classic: String,
    pub labels: Vec<Label>,
    pub notes: Vec<String>,
}

impl Diagnostic {
    /// Adds advice or background, which only our own wording shows.
    pub fn note(&mut self, text: impl Into<String>) -> &mut Self {
        self.notes.push(text.into());
        self
    }

    /// Points at a second place, which only our own wording shows.
    pub fn label(&mut self, at: Pos, text: impl Into<String>) -> &mut Self {
        self.labels.push(Label { at, text: text.into() });
        self
    }

    /// Makes our own wording point at a better place than the original tool's.
    pub fn point_at(&mut self, at: Pos) -> &mut Self {
        if at != Pos::NONE {
            self.focus = at;
        }
        self
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}
