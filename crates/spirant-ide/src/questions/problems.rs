//! What is wrong with a file, in the variants that it is compiled in.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use spirant::{Diagnostic, Location, Severity};
use spirant_source::recorder::Question;

use super::fixes::{self, Fix};
use crate::check::Check;
use crate::project::{MOST_VARIANTS, Unit};
use crate::text::line_at;
use crate::{Place, Workspace};

/// How long a check may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// Only the front end runs, on as many variants as take no longer than a keystroke.
    Typing,
    /// More variants are checked, and code is made for them.
    Saved,
}

impl Effort {
    /// How many bytes of source it may read. The first variant is checked in any case.
    fn budget(self) -> usize {
        match self {
            Self::Typing => 256 << 10,
            Self::Saved => 8 << 20,
        }
    }
}

/// A diagnostic, as the file that it is shown in has it.
#[derive(Clone, Debug)]
pub struct Problem {
    /// For one in an included file, the `#include` that led there.
    pub bytes: Range<usize>,
    /// Whether it is an error.
    pub severity: Severity,
    /// The name of its kind.
    pub code: Option<String>,
    /// With a line for each note.
    pub message: String,
    /// Other places that have a bearing on it.
    pub related: Vec<(Place, String)>,
    /// Each is one way to mend it.
    pub fixes: Vec<Fix>,
}

/// What the checks of a file have found.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// Those in the file and in what it includes.
    pub diagnostics: Vec<Diagnostic>,
    /// The lines that none of the checked variants reads.
    pub inactive: Vec<Range<usize>>,
    /// The files that were read. A change in one calls for a new report.
    pub read: BTreeSet<Arc<str>>,
}

impl Report {
    /// Whether a build would fail.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
    }
}

impl Workspace {
    /// Checks a shader, or a header as a part of the shaders that include it, or else on its own.
    pub fn report(&mut self, path: &Arc<str>, effort: Effort) -> Report {
        let mut report = Report::default();
        let mut found = Vec::new();
        let mut checked = 0;
        let mut spent = 0;
        for (index, unit) in self.units(path).iter().enumerate() {
            // A header is checked on its own only as a last resort.
            let is_wanted = if unit.is_header { checked == 0 } else { index < MOST_VARIANTS };
            if !is_wanted {
                continue;
            }
            let Some(check) = unit.check(&self.files, Question::Problems) else { continue };
            report.read.extend(check.files().map(|file| file.path.clone()));
            if !check.reads(path) {
                continue;
            }
            let inactive = check.inactive(path);
            report.inactive = if checked == 0 { inactive } else { common(&report.inactive, &inactive) };
            let cost: usize = check.files().map(|file| file.text.len()).sum();
            for diagnostic in self.diagnostics(unit, check, effort, path) {
                merge(&mut found, diagnostic, &unit.job.name);
            }
            checked += 1;
            spent += cost;
            if spent + cost > effort.budget() {
                break;
            }
        }
        report.diagnostics.extend(self.manifest_fault(path).into_iter().flat_map(|fault| fault.diagnostics));
        report.diagnostics.extend(found.into_iter().map(|(mut diagnostic, mut jobs)| {
            let is_partial = jobs.len() < checked;
            jobs.dedup();
            diagnostic.notes.extend(is_partial.then(|| format!("while building {}", jobs.join(", "))));
            diagnostic
        }));
        report
    }

    /// Those of one unit that concern a file.
    fn diagnostics(&self, unit: &Unit, check: Check, effort: Effort, path: &Arc<str>) -> Vec<Diagnostic> {
        let makes_code = effort == Effort::Saved && check.errors() == 0 && !unit.is_header;
        let failure = makes_code.then(|| unit.compile(&self.files)?.err()).flatten();
        let mut diagnostics = failure.map_or(check.0.diagnostics, |error| error.diagnostics);
        diagnostics.retain(|diagnostic| unit.path == *path || location_in(diagnostic, path).is_some());
        // It is the user who took a header for a shader, not its author.
        diagnostics.retain(|diagnostic| !(unit.is_header && diagnostic.code.as_deref() == Some(ONCE_IN_SHADER)));
        diagnostics
    }

    /// A diagnostic of a [`Report`] on a file, for an editor to show in that file.
    pub fn problem(&self, path: &Arc<str>, diagnostic: &Diagnostic) -> Problem {
        let text = self.text(path).unwrap_or_default();
        let elsewhere = diagnostic.location.as_ref().filter(|location| location.path != *path);
        let message =
            elsewhere.map_or_else(|| diagnostic.message.clone(), |at| format!("{at}: {}", diagnostic.message));
        let labels = diagnostic.labels.iter().chain(&diagnostic.expansions).map(|label| (&label.location, &label.text));
        let related = elsewhere.map(|location| (location, &diagnostic.message)).into_iter().chain(labels);
        let first_line = 0..text[line_at(&text, 0)].trim_end().len();
        Problem {
            bytes: location_in(diagnostic, path).map_or(first_line, |location| location.bytes.clone()),
            severity: diagnostic.severity,
            code: diagnostic.code.clone(),
            message: [&[message], &diagnostic.notes[..]].concat().join("\n"),
            related: related.map(|(location, text)| (place_of(location), text.clone())).filter(is_real).collect(),
            fixes: fixes::of(diagnostic, path, &text),
        }
    }
}

const ONCE_IN_SHADER: &str = "glsl-once-in-shader";

pub(super) fn place_of(location: &Location) -> Place {
    Place { path: location.path.clone(), bytes: location.bytes.clone() }
}

fn is_real((place, _): &(Place, String)) -> bool {
    !place.path.starts_with('<')
}

/// Its own place, an `#include` that led to it, or the definition of a macro that it came from.
fn location_in<'a>(diagnostic: &'a Diagnostic, path: &str) -> Option<&'a Location> {
    let definitions = diagnostic.expansions.iter().map(|label| &label.location);
    let mut locations = diagnostic.location.iter().chain(&diagnostic.included_from).chain(definitions);
    locations.find(|location| &*location.path == path)
}

/// Variants often have the same to say.
fn merge(found: &mut Vec<(Diagnostic, Vec<String>)>, diagnostic: Diagnostic, job: &str) {
    let bytes = |diagnostic: &Diagnostic| diagnostic.location.as_ref().map(place_of);
    match found.iter_mut().find(|(known, _)| known.message == diagnostic.message && bytes(known) == bytes(&diagnostic))
    {
        Some((_, jobs)) => jobs.push(job.into()),
        None => found.push((diagnostic, vec![job.into()])),
    }
}

/// What two sorted lists of ranges both cover.
fn common(first: &[Range<usize>], second: &[Range<usize>]) -> Vec<Range<usize>> {
    let overlaps = first.iter().flat_map(|one| {
        let later = &second[second.partition_point(|other| other.end <= one.start)..];
        let meeting = later.iter().take_while(|other| other.start < one.end);
        meeting.map(|other| one.start.max(other.start)..one.end.min(other.end))
    });
    overlaps.collect()
}
