//! What a front end tells an editor about the names in a source.
//!
//! The tree is no index of them: constants are folded away, and scopes are gone. So the preprocessor and the checkers
//! report each name as they resolve it, to the [`Recorder`] of the [`Sources`]. Nothing is kept between checks. An
//! editor puts one [`Question`] to each, and the checker answers when it comes to the place, while its scopes are open.
//!
//! A hook in a front end is `if sources.is_recording()` around a call of a cold function.

use std::fmt::{Display, Write};
use std::ops::Range;
use std::sync::Arc;

use crate::{Name, Pos, Sources};

/// The sort of thing that a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sort {
    Macro,
    MacroParameter,
    Function,
    Variable,
    Constant,
    Parameter,
    Member,
    Type,
    Label,
    Keyword,
}

/// What tells apart the things of one name and sort, within one check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Identity {
    /// The first declaration, which a built-in thing lacks.
    Place(Pos),
    /// An index into some table of the front end's.
    Index(usize),
}

impl Identity {
    pub const BUILT_IN: Self = Self::Place(Pos::NONE);
}

/// One thing that has a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Entity {
    pub sort: Sort,
    pub name: Name,
    pub identity: Identity,
}

impl Sort {
    pub fn named(self, name: Name, identity: Identity) -> Entity {
        Entity { sort: self, name, identity }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Use,
    /// A prototype.
    Declaration,
    Definition,
    /// An `#undef`.
    Removal,
}

/// A name in the source, and what it stands for there.
#[derive(Clone, Copy, Debug)]
pub struct Mention {
    /// Where it is [written](Sources::written). If `##` made the name, its first piece is there.
    pub at: Pos,
    pub entity: Entity,
    pub role: Role,
}

/// An entity in words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Description {
    pub sort: Sort,
    pub name: String,
    /// How it would be declared. For what can be called, the parameters are in the last parentheses.
    pub code: String,
    /// What the code does not show, such as an offset.
    pub facts: Vec<String>,
}

impl Description {
    pub fn new(sort: Sort, name: &str, code: String) -> Self {
        Self { sort, name: name.into(), code, facts: Vec::new() }
    }

    /// One whose code is these words, less the empty ones, and then its name.
    pub fn declared(sort: Sort, words: &[&str], name: &str) -> Self {
        let words: Vec<_> = words.iter().copied().chain([name]).filter(|word| !word.is_empty()).collect();
        Self::new(sort, name, words.join(" "))
    }

    /// A function's.
    pub fn callable(result: &str, name: &str, parameters: impl Iterator<Item = String>) -> Self {
        let parameters: Vec<_> = parameters.collect();
        Self::declared(Sort::Function, &[result], name).followed_by(&format!("({})", parameters.join(", ")))
    }

    #[must_use]
    pub fn followed_by(mut self, code: &str) -> Self {
        self.code.push_str(code);
        self
    }

    #[must_use]
    pub fn with_facts(mut self, facts: impl IntoIterator<Item = String>) -> Self {
        self.facts.extend(facts);
        self
    }

    /// Adds the value of a constant. `constructor` stands before several components.
    #[must_use]
    pub fn with_value(mut self, constructor: &str, components: &[impl Display]) -> Self {
        const MOST: usize = 16;
        let mut shown: Vec<_> = components.iter().take(MOST).map(ToString::to_string).collect();
        shown.extend((components.len() > MOST).then(|| "...".to_owned()));
        _ = match &shown[..] {
            [] => Ok(()),
            [only] => write!(self.code, " = {only}"),
            _ => write!(self.code, " = {constructor}({})", shown.join(", ")),
        };
        self
    }

    /// The swizzles worth offering for a vector: from each set of letters, every one alone and every prefix.
    pub fn swizzles(sets: &[&str], size: usize, ty: impl Fn(usize) -> String) -> Vec<Self> {
        let sets = sets.iter().filter_map(|set| set.get(..size));
        let names = sets.flat_map(|set| set.matches(|_| true).chain((2..=size).map(|length| &set[..length])));
        names.map(|name| Self::declared(Sort::Member, &[&ty(name.len())], name)).collect()
    }
}

/// What an editor wants to know of a name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Topic {
    /// What it stands for.
    Meaning,
    /// The names that could be there instead.
    Names,
    /// The same, after a dot.
    Members,
    /// The same, in `layout(...)`.
    LayoutKeys,
    /// The overloads that this function has there.
    Signatures(String),
}

/// What a check is for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question {
    /// The diagnostics, just as a build has them, and the inactive text.
    Problems,
    /// The mentions. From here on the check presses on after any error, and its diagnostics are of no use.
    Mentions,
    /// The name that starts at an offset of a file. For all topics but its meaning, it must be new to the source.
    About { topic: Topic, path: Arc<str>, offset: usize },
}

/// What one check has found.
#[derive(Clone, Debug)]
pub struct Recorder {
    question: Question,
    /// The place in question, in each reading of its file.
    asked: Vec<Pos>,
    /// Where the question is what could be written, only those of macros and of the place itself.
    pub mentions: Vec<Mention>,
    /// Each reaches from the directive before inactive text to the `#` after it, or to the end of a file.
    pub inactive: Vec<Range<Pos>>,
    /// There is none if the check never came to the place.
    pub answer: Option<Vec<Description>>,
}

impl Recorder {
    pub fn new(question: Question) -> Self {
        Self { question, asked: Vec::new(), mentions: Vec::new(), inactive: Vec::new(), answer: None }
    }

    pub(crate) fn note_file(&mut self, file: &crate::File) {
        if let Question::About { path, offset, .. } = &self.question
            && *path == file.path
            && *offset < file.text.len()
        {
            self.asked.push(file.start.advanced(*offset));
        }
    }
}

impl Sources {
    /// Sources without files, for a check that is to answer a question.
    pub fn asking(question: Question) -> Self {
        let mut sources = Self::default();
        sources.is_recording = question != Question::Problems;
        sources.recorder = Some(Box::new(Recorder::new(question)));
        sources
    }

    /// Whether names are to be reported. The check then goes on after errors that would otherwise end it.
    #[inline(always)]
    pub fn is_recording(&self) -> bool {
        self.is_recording
    }

    /// Records a name, and tells whether its meaning is the question.
    pub fn mention(&mut self, at: Pos, entity: Entity, role: Role) -> bool {
        let at = self.written(at);
        let Some(recorder) = self.recorder.as_mut().filter(|_| at != Pos::NONE && entity.name != Name::EMPTY) else {
            return false;
        };
        let is_asked = recorder.asked.contains(&at);
        let topic = if let Question::About { topic, .. } = &recorder.question { Some(topic) } else { None };
        if is_asked || entity.sort == Sort::Macro || matches!(topic, None | Some(Topic::Meaning)) {
            recorder.mentions.push(Mention { at, entity, role });
        }
        is_asked && topic == Some(&Topic::Meaning)
    }

    /// What is asked about the token at a position, unless that has been answered.
    pub fn topic_at(&self, at: Pos) -> Option<Topic> {
        let recorder = self.recorder.as_ref().filter(|recorder| recorder.answer.is_none())?;
        let Question::About { topic, .. } = &recorder.question else { return None };
        recorder.asked.contains(&self.written(at)).then(|| topic.clone())
    }

    /// Answers the question. A later answer takes the place of an earlier one.
    pub fn answer(&mut self, descriptions: impl IntoIterator<Item = Description>) {
        if let Some(recorder) = &mut self.recorder {
            recorder.answer = Some(descriptions.into_iter().collect());
        }
    }
}
