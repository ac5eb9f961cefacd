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
        let is_built_in = |word: &str| {
            variables::named(word, self.kind).is_some()
                || intrinsics::named(word).iter().any(|row| self.is_known(row.availability))
                || library::named(word).is_some_and(|(availability, _)| self.is_known(availability))
                || Type::named(word, self.kind.is_effect()).is_some()
        };
        let word = self.names[name].to_owned();
        let meant = self.nearest(&word, |symbol| !matches!(symbol, Symbol::Block | Symbol::Failed), is_built_in);
        self.misspelt(span, UnknownName { name }, &word, meant)
    }

    #[cold]
    pub(super) fn unknown_type<T>(&mut self, name: Name, span: Span) -> Option<T> {
        let is_built_in = |word: &str| Type::named(word, self.kind.is_effect()).is_some();
        let word = self.names[name].to_owned();
        let meant = self.nearest(&word, |symbol| matches!(symbol, Symbol::Type(_)), is_built_in);
        self.misspelt(span, UnknownType { name }, &word, meant)
    }

    fn nearest(&self, word: &str, fits: fn(Symbol) -> bool, is_built_in: impl Fn(&str) -> bool) -> Option<String> {
        let declared = self.scopes.visible().filter(|&(_, symbol)| fits(symbol)).map(|(name, _)| &self.names[name]);
        let near = respellings(word);
        did_you_mean(word, declared.chain(near.iter().map(String::as_str).filter(|near| is_built_in(near))))
    }
}
