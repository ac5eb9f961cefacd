//! What can be written at a place.

use std::ops::Range;
use std::sync::Arc;

use hashbrown::HashSet;
use spirant_source::recorder::{Description, Topic};

use super::probe::Probe;
use crate::Workspace;
use crate::text::{Include, line_at, word_start};

/// What can be written at a place. The editor narrows it down by what has been typed.
#[derive(Clone, Debug)]
pub enum Completions {
    /// Each name once, the nearest first.
    Words(Vec<Description>),
    /// For an `#include`.
    Paths {
        /// What has been typed of the last name in the path.
        typed: Range<usize>,
        /// Those of folders end in a slash.
        names: Vec<String>,
    },
}

/// What made the editor ask.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    /// A letter, or the user's request.
    Word,
    /// A character such as `/` or `>`, which in most places is only an operator.
    Mark,
}

impl Workspace {
    /// Completes what ends at an offset.
    pub fn completions(&mut self, path: &Arc<str>, offset: usize, trigger: Trigger) -> Completions {
        let text = self.text(path).unwrap_or_default();
        let offset = text.floor_char_boundary(offset);
        if let Some(include) = Include::parse(&text[line_at(&text, offset).start..offset]).filter(|it| !it.is_closed) {
            return self.paths(path, &include, offset);
        }
        let mut words = self.words(path, &text[..word_start(&text, offset)], trigger).unwrap_or_default();
        let mut seen = HashSet::new();
        words.retain(|word| seen.insert(word.name.clone()));
        Completions::Words(words)
    }

    fn words(&mut self, path: &Arc<str>, before: &str, trigger: Trigger) -> Option<Vec<Description>> {
        let probe = Probe::new(before);
        let (tokens, last) = probe.tokens()?;
        let hash = tokens.directive_of(last);
        if let Some(hash) = hash.filter(|&hash| tokens.word(hash + 1) != "define" || last <= hash + 2) {
            return (trigger == Trigger::Word || last == hash + 1).then(|| self.in_directive(path, &tokens, hash));
        }
        if tokens.follows_dot(last) {
            return hash.is_none().then(|| self.ask(path, &tokens, last, Topic::Members).answer);
        }
        let topic = if tokens.is_layout_key(last) { Topic::LayoutKeys } else { Topic::Names };
        let findings = (trigger == Trigger::Word).then(|| self.ask(path, &tokens, last, topic))?;
        (!findings.is_declaration).then(|| [findings.answer, findings.macros].concat())
    }
}
