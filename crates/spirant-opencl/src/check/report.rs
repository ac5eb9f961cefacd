//! How the checker fails, and what it takes a misspelt name to mean.

use spirant_lint::{Level, Lint};
use spirant_source::{Diagnostic, Extent, Field, Message, Name, Names, Pos, Severity, Voice};
use spirant_source::{did_you_mean, respellings, respelt_swizzle};

use super::Checker;
use super::scope::Symbol;
use crate::problems::*;
use crate::types::Type;
use crate::{library, limits};

impl Checker<'_> {
    #[cold]
    pub fn fail<T>(&self, at: impl Into<Extent>, problem: MeaningProblem) -> Result<T> {
        Err(Fault::new(problem.describe(at.into(), self), false))
    }

    /// Warns, unless there has been an error: what follows one may be its consequence.
    #[cold]
    pub fn warn(&mut self, at: Pos, problem: MeaningProblem) -> &mut Diagnostic {
        let warning = problem.describe(at.into(), self);
        let sink = &mut self.session.sink;
        if sink.errors() == 0 { sink.add(warning) } else { sink.discard(warning) }
    }

    /// This warning is given unasked, but heeds the level of its kind.
    #[cold]
    pub fn warn_of_unused(&mut self, at: Pos, name: Name) {
        match self.session.options.lints.level(Lint::UnusedVariable) {
            Some(Level::Allow) => {}
            Some(Level::Deny) => self.warn(at, UnusedVariable { name }).severity = Severity::Error,
            _ => _ = self.warn(at, UnusedVariable { name }),
        }
    }

    /// A name that stands where a value or a function should. It may be a type that starts a declaration.
    #[cold]
    pub fn undeclared<T>(&self, name: Name, at: Pos, is_called: bool) -> Result<T> {
        self.misspelt(at, Undeclared { name: name.into() }, name, |word| match is_called {
            true => {
                let declared = self.visible(|symbol| matches!(symbol, Symbol::Function(_)));
                did_you_mean(word, declared.chain(library::names().map(|name| name as &str)))
            }
            false => self.nearest_word(word, |symbol| !matches!(symbol, Symbol::Function(_))),
        })
    }

    #[cold]
    pub fn unknown_type<T>(&self, name: Name, at: Pos) -> Result<T> {
        let is_type = |symbol| matches!(symbol, Symbol::Type(_));
        self.misspelt(at, UnknownType { name }, name, |word| self.nearest_word(word, is_type))
    }

    #[cold]
    pub fn no_member<T>(&self, ty: Type, name: Name, at: Pos) -> Result<T> {
        self.misspelt(at, NoMember { ty, name }, name, |word| match ty {
            Type::Record(id) => {
                let members = self.tree.types.records[id].members.keys();
                did_you_mean(word, members.map(|&member| &self.session.names[member]))
            }
            Type::Number(_, lanes @ 2..) => respelt_swizzle(word, &["xyzw", "rgba"], lanes.into())
                .or_else(|| did_you_mean(word, ["lo", "hi", "even", "odd"])),
            _ => None,
        })
    }

    fn misspelt<T>(
        &self,
        at: Pos,
        problem: MeaningProblem,
        name: Name,
        search: impl FnOnce(&str) -> Option<String>,
    ) -> Result<T> {
        // An error that follows from another is never shown, so the limit on errors does not bound the searches.
        let searches = self.searches.get() + u32::from(!self.doubtful.contains(&name));
        let is_wanted = self.searches.replace(searches) < searches && searches <= 2 * limits::ERRORS;
        let mut diagnostic = problem.describe(at.into(), self);
        diagnostic.suggest(is_wanted.then(|| search(&self.session.names[name])).flatten());
        Err(Fault::new(diagnostic, false))
    }

    /// Among the built-in types, and the declared names that fit.
    fn nearest_word(&self, word: &str, fits: fn(Symbol) -> bool) -> Option<String> {
        let near = respellings(word, |near| self.builtin_type(near).is_some());
        did_you_mean(word, self.visible(fits).chain(near.iter().map(String::as_str)))
    }

    fn visible(&self, fits: fn(Symbol) -> bool) -> impl Iterator<Item = &str> {
        self.unit.scopes.visible().filter(move |&(_, symbol)| fits(symbol)).map(|(name, _)| &self.session.names[name])
    }
}

impl AsRef<Names> for Checker<'_> {
    fn as_ref(&self) -> &Names {
        &self.session.names
    }
}

impl Field<Checker<'_>> for Type {
    fn spell(&self, text: &mut String, _: Voice, checker: &Checker<'_>) {
        text.push_str(&checker.tree.types.spell(*self, &checker.session.names));
    }
}
