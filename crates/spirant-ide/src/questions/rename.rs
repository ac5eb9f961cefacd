//! Renaming. It is tried on copies of the files first, and refused unless every name still means what it did.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use spirant::Language;
use spirant_source::recorder::{Question, Role, Topic};

use super::family::{Family, Shape};
use super::probe::Probe;
use super::{Word, unread};
use crate::text::is_name;
use crate::{Place, Workspace};

/// Why a name cannot be changed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// The compiler has resolved no name at the place.
    NoName,
    /// The language gives the name its meaning, or no file declares it.
    BuiltIn,
    /// The manifest or the command line has it.
    Configured,
    /// `##` makes it from pieces somewhere.
    Pasted(Place),
    /// The new text is no identifier, or is a keyword.
    Malformed,
    /// In this shader or variant, the new name would change what some name means, or be an error.
    Conflict(String),
}

impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoName => write!(formatter, "there is no declared name here"),
            Self::BuiltIn => write!(formatter, "this name is built in, or is not declared in any file"),
            Self::Configured => {
                write!(formatter, "this name is also in the macros of the manifest or the command line")
            }
            Self::Pasted(place) => write!(formatter, "`##` makes this name from pieces in {}", place.path),
            Self::Malformed => write!(formatter, "the new name is reserved, or is not an identifier"),
            Self::Conflict(job) => write!(formatter, "the new name is reserved, or clashes with another in {job}"),
        }
    }
}

impl std::error::Error for Refusal {}

fn is_fixed(name: &str) -> bool {
    name == "main" || name.starts_with("gl_") || name.starts_with("sk_")
}

impl Workspace {
    /// The name at an offset, if it can be changed.
    pub fn renamable(&mut self, path: &Arc<str>, offset: usize) -> Result<Range<usize>, Refusal> {
        let word = self.word(path, offset).ok_or(Refusal::NoName)?;
        self.own_family(&word).map(|_| word.place.bytes)
    }

    /// The places, in order, at which to write `new` so that the name at an offset becomes that.
    pub fn rename(&mut self, path: &Arc<str>, offset: usize, new: &str) -> Result<Vec<Place>, Refusal> {
        let word = self.word(path, offset).ok_or(Refusal::NoName)?;
        let family = self.own_family(&word)?;
        if !is_name(new) || self.is_keyword(path, new) {
            return Err(Refusal::Malformed);
        }
        let mut places = family.places.clone();
        places.extend(unread::places(&family, &word.text));
        let mut clash = self.clash(&family, &places, new);
        // What seemed to be the name may be a piece that a macro pastes.
        if clash.is_some() && places.len() > family.places.len() {
            places.retain(|place| family.places.contains(place) || !is_argument(&family, place));
            clash = self.clash(&family, &places, new);
        }
        clash.map_or_else(|| Ok(places.into_iter().collect()), |job| Err(Refusal::Conflict(job)))
    }

    fn own_family(&mut self, word: &Word) -> Result<Family, Refusal> {
        let family = self.family(word);
        let is_declared =
            family.members().any(|it| it.place.is_some() && matches!(it.role, Role::Definition | Role::Declaration));
        let is_pasted =
            |place: &&Place| family.texts.get(&place.path).is_some_and(|text| text[place.bytes.clone()] != word.text);
        if family.members().next().is_none() {
            Err(Refusal::NoName)
        } else if is_fixed(&word.text) || !is_declared {
            Err(Refusal::BuiltIn)
        } else if family.members().any(|member| member.place.is_none()) {
            Err(Refusal::Configured)
        } else if let Some(place) = family.places.iter().find(is_pasted) {
            Err(Refusal::Pasted(place.clone()))
        } else {
            Ok(family)
        }
    }

    /// The front end of OpenCL C lets a declaration hide a keyword or a built-in type, which other compilers do not.
    fn is_keyword(&mut self, path: &Arc<str>, word: &str) -> bool {
        let probe = Probe::new("");
        let Some((tokens, first)) = probe.tokens().filter(|_| self.language(path) == Language::OpenCl) else {
            return false;
        };
        self.ask(path, &tokens, first, Topic::Names).answer.iter().any(|offer| offer.code == word)
    }

    /// The first job that the edits would change.
    fn clash(&self, family: &Family, places: &BTreeSet<Place>, new: &str) -> Option<String> {
        let mut files = self.files.clone();
        let places: Vec<_> = places.iter().collect();
        for in_file in places.chunk_by(|first, second| first.path == second.path) {
            let path = &in_file[0].path;
            files.set(path, replaced(&family.texts[path], in_file, new).into());
        }
        let changed = family.readings.iter().find(|reading| {
            let after = reading.unit.check(&files, Question::Mentions);
            is_fixed(new) || after.is_none_or(|check| Shape::of(&check) != reading.shape)
        });
        changed.map(|reading| reading.unit.job.name.clone())
    }
}

/// Whether a word is all of an argument.
fn is_argument(family: &Family, place: &Place) -> bool {
    let text = &family.texts[&place.path];
    text[..place.bytes.start].trim_end().ends_with(['(', ','])
        && text[place.bytes.end..].trim_start().starts_with([')', ','])
}

fn replaced(text: &str, places: &[&Place], new: &str) -> String {
    let mut edited = String::with_capacity(text.len());
    let mut end = 0;
    for place in places {
        edited.extend([&text[end..place.bytes.start], new]);
        end = place.bytes.end;
    }
    edited + &text[end..]
}
