//! The table of macros, addressed by name.

use std::ops::Range;

use spirant_source::{IndexVec, Name, Pos};

use crate::{Dialect, Host, Predefined, Token};

spirant_source::index! {
    pub(crate) struct MacroId
}

#[derive(Debug)]
pub(crate) struct Macro {
    pub at: Pos,
    /// Its part of [`Macros::parameters`], if it is function-like.
    pub parameters: Option<Range<usize>>,
    /// Its last parameter takes all further arguments.
    pub is_variadic: bool,
    /// Its part of [`Macros::bodies`].
    pub body: Range<usize>,
    /// Its part of [`Macros::uses`].
    pub uses: Range<usize>,
    /// Its replacement is being read, so its name stands for itself.
    pub is_expanding: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Meaning {
    /// The host has not been asked yet.
    #[default]
    Unseen,
    None,
    Macro(MacroId),
    Number(i32),
    Line,
    File,
    Pragma,
}

#[derive(Debug, Default)]
pub(crate) struct Macros {
    meanings: IndexVec<Name, Meaning>,
    pub definitions: IndexVec<MacroId, Macro>,
    pub parameters: Vec<Name>,
    pub bodies: Vec<Token>,
    /// The number of each parameter in the bodies, which gives the size of a replacement before it is built.
    pub uses: Vec<usize>,
}

impl Macros {
    /// What an identifier stands for.
    #[inline]
    pub(crate) fn meaning(&mut self, identifier: Token, host: &impl Host) -> Meaning {
        match self.meanings.get(identifier.name()) {
            None | Some(Meaning::Unseen) => self.ask(identifier.name(), host),
            Some(&meaning) => meaning,
        }
    }

    pub(crate) fn is_defined(&mut self, identifier: Token, host: &impl Host) -> bool {
        matches!(self.meaning(identifier, host), Meaning::Macro(_))
    }

    /// What `defined` and `#ifdef` say, for which the standard's own macros count too (C11 6.10.8).
    pub(crate) fn counts_as_defined(&mut self, identifier: Token, dialect: &Dialect, host: &impl Host) -> bool {
        match self.meaning(identifier, host) {
            Meaning::Unseen | Meaning::None => false,
            Meaning::Macro(_) => true,
            Meaning::Number(_) | Meaning::Line | Meaning::File | Meaning::Pragma => {
                !dialect.compatibility.hides_standard_macros()
            }
        }
    }

    #[inline(never)]
    fn ask(&mut self, name: Name, host: &impl Host) -> Meaning {
        let meaning = match host.predefined(name) {
            None => Meaning::None,
            Some(Predefined::Number(number)) => Meaning::Number(number),
            Some(Predefined::Line) => Meaning::Line,
            Some(Predefined::File) => Meaning::File,
            Some(Predefined::Pragma) => Meaning::Pragma,
            Some(Predefined::Macro(number)) => {
                self.bodies.push(Token::computed(number, Pos::NONE));
                let body = self.bodies.len() - 1..self.bodies.len();
                Meaning::Macro(self.definitions.push(Macro {
                    at: Pos::NONE,
                    parameters: None,
                    is_variadic: false,
                    body,
                    uses: 0..0,
                    is_expanding: false,
                }))
            }
        };
        self.set(name, meaning);
        meaning
    }

    pub(crate) fn set(&mut self, name: Name, meaning: Meaning) {
        *self.meanings.entry(name) = meaning;
    }

    /// How two definitions differ, in the classic words (C11 6.10.3).
    pub(crate) fn differences(&self, old: MacroId, new: MacroId) -> impl Iterator<Item = &'static str> + use<> {
        let [old, new] = [old, new].map(|id| &self.definitions[id]);
        let head = match [old, new].map(|it| it.parameters.clone().map(|range| &self.parameters[range])) {
            [Some(_), None] | [None, Some(_)] => Some("function-like versus object-like"),
            [Some(old), Some(new)] if old.len() != new.len() => Some("different number of arguments"),
            [old, new] => (old != new).then_some("different argument names"),
        };
        let body = |it: &Macro| {
            let essence = |token: &Token| (token.kind, token.suffix, token.value, token.flags & !Token::COMPUTED);
            self.bodies[it.body.clone()].iter().map(essence)
        };
        let is_comparable = old.parameters.as_ref().map(Range::len) == new.parameters.as_ref().map(Range::len);
        head.into_iter().chain((is_comparable && body(old).ne(body(new))).then_some("different substitutions"))
    }
}
