//! The questions, each a method of [`Workspace`].

mod completion;
mod directives;
mod family;
mod fixes;
mod meaning;
mod outline;
mod probe;
mod problems;
mod rename;
mod signature;
mod unread;

use std::sync::Arc;

use spirant_source::recorder::Question;

pub use self::completion::{Completions, Trigger};
pub use self::fixes::Fix;
pub use self::meaning::Hover;
pub use self::outline::Item;
pub use self::problems::{Effort, Problem, Report};
pub use self::rename::Refusal;
pub use self::signature::{Signature, Signatures};
use crate::check::Check;
use crate::project::{Files, MOST_VARIANTS};
use crate::text::word_at;
use crate::{Place, Workspace};

/// A name in a file.
struct Word {
    place: Place,
    text: String,
}

impl Workspace {
    fn word(&self, path: &Arc<str>, offset: usize) -> Option<Word> {
        let text = self.text(path)?;
        let bytes = word_at(&text, offset)?;
        Some(Word { text: text[bytes.clone()].into(), place: Place { path: path.clone(), bytes } })
    }

    /// The checks of those units that really read a file. Each is run when it is asked for.
    fn checks(&mut self, path: &Arc<str>, files: Files, question: Question) -> impl Iterator<Item = Check> + use<> {
        let units = self.units(path);
        let last = units.len() - 1;
        let path = path.clone();
        let tried = units.into_iter().enumerate().filter(move |&(index, _)| index < MOST_VARIANTS || index == last);
        let checks = tried.filter_map(move |(_, unit)| unit.check(&files, question.clone()));
        checks.filter(move |check| check.reads(&path))
    }
}
