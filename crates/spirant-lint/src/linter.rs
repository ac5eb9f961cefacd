//! Collects what the rules find.

use spirant_source::{Diagnostic, Extent, Message, Names, Severity, Sources, limits};

use crate::problems::Finding;
use crate::{Level, Lints};

/// Looks through one program. Its rules are methods, each in the file of its kind.
pub struct Linter<'a> {
    pub(crate) lints: Lints,
    pub(crate) names: &'a Names,
    pub(crate) sources: &'a Sources,
    found: Vec<Diagnostic>,
    /// Warnings and errors are limited apart, so that many warnings hide no error.
    counts: [u32; 2],
}

impl<'a> Linter<'a> {
    /// There is none if nothing is to be looked for.
    pub fn new(lints: Lints, names: &'a Names, sources: &'a Sources) -> Option<Self> {
        lints.are_wanted().then(|| Self { lints, names, sources, found: Vec::new(), counts: [0; 2] })
    }

    /// Gives the diagnostic back for notes and labels, if it is to be shown.
    #[cold]
    pub(crate) fn report(&mut self, at: impl Into<Extent>, finding: Finding) -> Option<&mut Diagnostic> {
        let is_denied = self.lints.level(finding.lint()) == Some(Level::Deny);
        let count = &mut self.counts[usize::from(is_denied)];
        if !self.lints.wants(finding.lint()) || *count == limits::ERRORS {
            return None;
        }
        *count += 1;
        let severity = if is_denied { Severity::Error } else { Severity::Warning };
        Some(self.found.push_mut(Diagnostic { severity, ..finding.describe(at.into(), self.names) }))
    }

    /// What has been found, in the order of each file.
    pub fn finish(mut self) -> Vec<Diagnostic> {
        self.found.sort_by_key(|found| self.sources.anchor(found.at));
        self.found
    }
}
