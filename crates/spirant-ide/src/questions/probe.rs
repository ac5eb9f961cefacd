//! Asks the compiler what could stand at a place.
//!
//! The file is cut off there, and ends in a name that no shader has. So it does not matter how unfinished the rest of
//! the statement is, and the check ends early.

use std::ops::Range;
use std::sync::Arc;

use spirant_source::recorder::{Description, Question, Role, Sort, Topic};

use crate::Workspace;
use crate::check::Check;
use crate::text::Tokens;

const MARKER: &str = "spirantCursor0";

/// The text up to a place, and then the marker.
pub struct Probe(String);

/// What the checker has answered, and the macros that are defined at the place.
#[derive(Default)]
pub struct Findings {
    pub answer: Vec<Description>,
    pub macros: Vec<Description>,
    /// The place is that of a name which is being declared.
    pub is_declaration: bool,
}

impl Probe {
    pub fn new(before: &str) -> Self {
        Self([before, MARKER].concat())
    }

    /// Its last tokens and the index of the last, unless the place is in a comment, a string or a number.
    pub fn tokens(&self) -> Option<(Tokens<'_>, usize)> {
        let tokens = Tokens::of_tail(&self.0);
        let last = tokens.len().checked_sub(1)?;
        (tokens.word(last) == MARKER).then_some((tokens, last))
    }
}

impl Workspace {
    /// Asks about the token with this index in a [`Probe`] of a file, as if nothing came after it.
    pub(super) fn ask(&mut self, path: &Arc<str>, tokens: &Tokens<'_>, index: usize, topic: Topic) -> Findings {
        let Some(text) = self.text(path) else { return Findings::default() };
        // The checker does not see a directive, but sees the same names just before it.
        let index = tokens.directive_of(index).unwrap_or(index);
        let offset = tokens.bytes(index).start;
        // The call of a macro must be complete.
        let parentheses = ")".repeat(tokens.ancestors(index).filter(|&it| tokens.word(it) == "(").count());
        let mut cut = format!("{}{MARKER}{parentheses};\n", &text[..offset]);
        let question = Question::About { topic, path: path.clone(), offset };
        let mut check = self.check_with(path, &cut, &question);
        if check.as_ref().is_some_and(|check| check.inactive(path).iter().any(|it| it.contains(&offset))) {
            Tokens::new(&text[..offset]).open_conditionals.iter().for_each(|head| blank(&mut cut, head));
            check = self.check_with(path, &cut, &question);
        }
        check.map_or_else(Findings::default, findings)
    }

    fn check_with(&mut self, path: &Arc<str>, text: &str, question: &Question) -> Option<Check> {
        let mut files = self.files.clone();
        files.set(path, text.into());
        self.checks(path, files, question.clone()).next()
    }
}

/// Takes out a condition and the branches before the last, which makes that one active.
fn blank(text: &mut String, head: &Range<usize>) {
    text.replace_range(head.clone(), &" ".repeat(head.len()));
}

fn findings(mut check: Check) -> Findings {
    let mut answer = check.0.recorder.answer.take().unwrap_or_default();
    answer.retain(|description| description.name != MARKER);
    // An unknown name is declared too, to keep its uses quiet, but is not mentioned as a definition.
    let is_declaration = check.occurrences(MARKER).any(|occurrence| occurrence.role == Role::Definition);
    let mut macros = std::collections::BTreeMap::new();
    for mention in check.mentions().iter().filter(|mention| mention.entity.sort == Sort::Macro) {
        match mention.role {
            Role::Definition => _ = macros.insert(check.name(mention.entity), mention.at),
            Role::Removal => _ = macros.remove(check.name(mention.entity)),
            Role::Use | Role::Declaration => {}
        }
    }
    let describe = |(name, at)| {
        let line = check.0.sources.text_from(at).lines().next().unwrap_or_default();
        Description::new(Sort::Macro, name, format!("#define {}", line.trim_end_matches(['\\', ' ', '\t'])))
    };
    Findings { answer, macros: macros.into_iter().map(describe).collect(), is_declaration }
}
