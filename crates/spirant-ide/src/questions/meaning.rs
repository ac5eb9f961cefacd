//! What a name stands for, and where that is defined.

use std::ops::Range;
use std::sync::Arc;

use spirant_source::recorder::{Description, Question, Role, Topic};

use super::Word;
use crate::check::{Check, Occurrence};
use crate::text::{Include, comment_above, line_at};
use crate::{Place, Workspace};

/// What a name stands for.
#[derive(Clone, Debug)]
pub struct Hover {
    /// The name.
    pub bytes: Range<usize>,
    /// There are several for a built-in function whose overload is not known.
    pub descriptions: Vec<Description>,
    /// The comment at its definition.
    pub comment: Option<String>,
}

impl Workspace {
    /// Describes the name at an offset.
    pub fn hover(&mut self, path: &Arc<str>, offset: usize) -> Option<Hover> {
        let word = self.word(path, offset)?;
        let mut check = self.check_reading(&word)?;
        let descriptions = check.0.recorder.answer.take().filter(|descriptions| !descriptions.is_empty())?;
        let comment = declarations(&check, &word).into_iter().find_map(|declaration| {
            let place = declaration.place?;
            comment_above(&self.text(&place.path)?, place.bytes.start)
        });
        Some(Hover { bytes: word.place.bytes, descriptions, comment })
    }

    /// Where the name at an offset is defined, or the file that an `#include` there names. A name in the definition of
    /// a macro may stand for something else in each call.
    pub fn definitions(&mut self, path: &Arc<str>, offset: usize) -> Vec<Place> {
        if let Some(header) = self.included_file(path, offset) {
            return vec![Place { path: header, bytes: 0..0 }];
        }
        let Some(word) = self.word(path, offset) else { return Vec::new() };
        let mut found = self.check_reading(&word).map_or_else(Vec::new, |check| declarations(&check, &word));
        if found.iter().any(|occurrence| occurrence.role == Role::Definition) {
            found.retain(|occurrence| occurrence.role == Role::Definition);
        }
        let mut places: Vec<_> = found.into_iter().filter_map(|occurrence| occurrence.place).collect();
        places.sort();
        places.dedup();
        places
    }

    fn included_file(&mut self, path: &Arc<str>, offset: usize) -> Option<Arc<str>> {
        let text = self.text(path)?;
        let include = Include::parse(&text[line_at(&text, offset)])?;
        let project = self.units(path).into_iter().next()?.project;
        Some(self.files.finder(&project.search_path).find(path, include.header, include.is_system)?.path)
    }

    /// The check of the first variant in which a word is not inactive, or else of the first of all.
    fn check_reading(&mut self, Word { place, .. }: &Word) -> Option<Check> {
        let offset = place.bytes.start;
        let question = Question::About { topic: Topic::Meaning, path: place.path.clone(), offset };
        let is_read = |check: &Check| {
            check.0.recorder.answer.is_some() || !check.inactive(&place.path).iter().any(|it| it.contains(&offset))
        };
        let mut checks = self.checks(&place.path, self.files.clone(), question);
        let first = checks.next()?;
        Some(if is_read(&first) { first } else { checks.find(is_read).unwrap_or(first) })
    }
}

/// The declarations of what a word stands for. Where the compiler has not read it, those of all that has its name.
fn declarations(check: &Check, word: &Word) -> Vec<Occurrence> {
    let mut named: Vec<_> = check.occurrences(&word.text).collect();
    let here = named.iter().filter(|occurrence| occurrence.place.as_ref() == Some(&word.place));
    let meant: hashbrown::HashSet<_> = here.map(|occurrence| occurrence.entity).collect();
    named.retain(|occurrence| {
        matches!(occurrence.role, Role::Definition | Role::Declaration)
            && (meant.is_empty() || meant.contains(&occurrence.entity))
    });
    named
}
