//! Reports a name that means nothing, with the one that may have been meant.

use spirant_source::{Name, did_you_mean, respellings};

use super::Checker;
use super::scope::Symbol;
use crate::builtin::{intrinsics, library, variables};
use crate::problems::*;
use crate::report::Span;
use crate::types::Type;

impl Checker {
    #[cold]
    pub(super) fn unknown_name<T>(&mut self, name: Name, span: Span) -> Option<T> {
        let word = self.names[name].to_owned();
        let is_value = |symbol| !matches!(symbol, Symbol::Block | Symbol::Failed);
        self.misspelt(span, UnknownName { name }, &word, |this| this.nearest(&word, is_value, Self::is_built_in))
    }

    #[cold]
    pub(super) fn unknown_type<T>(&mut self, name: Name, span: Span) -> Option<T> {
        let word = self.names[name].to_owned();
        let is_type = |symbol| matches!(symbol, Symbol::Type(_));
        self.misspelt(span, UnknownType { name }, &word, |this| this.nearest(&word, is_type, Self::is_built_in_type))
    }

    fn is_built_in(&self, word: &str) -> bool {
        variables::named(word, self.kind).is_some()
            || intrinsics::named(word).iter().any(|row| self.is_known(row.availability))
            || library::named(word).is_some_and(|(availability, _)| self.is_known(availability))
            || self.is_built_in_type(word)
    }

    fn is_built_in_type(&self, word: &str) -> bool {
        Type::named(word, self.kind.is_effect()).is_some()
    }

    fn nearest(&self, word: &str, fits: fn(Symbol) -> bool, is_built_in: fn(&Self, &str) -> bool) -> Option<String> {
        let declared = self.scopes.visible().filter(|&(_, symbol)| fits(symbol)).map(|(name, _)| &self.names[name]);
        let near = respellings(word, |near| is_built_in(self, near));
        did_you_mean(word, declared.chain(near.iter().map(String::as_str)))
    }
}
