//! Which warnings are wanted.

#![deny(missing_docs, reason = "users see these items")]

/// A kind of likely bug.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lint {
    /// A variable is read, and nothing can have set it.
    ReadBeforeSet,
    /// A function with a result can reach its end.
    MissingReturn,
    /// A statement computes a value and drops it.
    NoEffect,
    /// A division such as `1/2` loses its fraction, and is then used as a floating-point number.
    IntegerDivision,
    /// Nothing writes an output of the stage.
    UnwrittenOutput,
    /// Nothing names a local variable after its declaration.
    UnusedVariable,
    /// A stage uses resources of different kinds on one binding.
    SharedBinding,
}

const CODES: [(Lint, &str); 7] = [
    (Lint::ReadBeforeSet, "lint-read-before-set"),
    (Lint::MissingReturn, "lint-missing-return"),
    (Lint::NoEffect, "lint-no-effect"),
    (Lint::IntegerDivision, "lint-integer-division"),
    (Lint::UnwrittenOutput, "lint-unwritten-output"),
    (Lint::UnusedVariable, "lint-unused-variable"),
    (Lint::SharedBinding, "lint-shared-binding"),
];

impl Lint {
    /// Each of them.
    pub fn all() -> impl Iterator<Item = Self> {
        CODES.into_iter().map(|(lint, _)| lint)
    }

    /// The code of its messages, such as `lint-no-effect`.
    pub fn code(self) -> &'static str {
        CODES[self as usize].1
    }

    /// The one with this code, from which `lint-` may be left out.
    pub fn parse(code: &str) -> Option<Self> {
        Self::all().find(|lint| matches!(lint.code().strip_suffix(code), Some("" | "lint-")))
    }
}

/// What a [`Lint`] leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Level {
    /// Nothing.
    Allow,
    /// A warning.
    Warn,
    /// An error.
    Deny,
}

/// A [`Level`] for each [`Lint`]. By default none has one, and nothing is looked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lints([Option<Level>; CODES.len()]);

impl Lints {
    /// One level for all.
    pub fn all(level: Level) -> Self {
        Self([Some(level); _])
    }

    /// Gives one a level.
    pub fn set(&mut self, lint: Lint, level: Level) -> &mut Self {
        self.0[lint as usize] = Some(level);
        self
    }

    /// The level of one, if it has been given any.
    pub fn level(&self, lint: Lint) -> Option<Level> {
        self.0[lint as usize]
    }

    /// These levels, and those of `defaults` where these have none.
    #[must_use]
    pub fn or(self, defaults: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index].or(defaults.0[index])))
    }

    /// Whether there is anything to look for.
    pub fn are_wanted(&self) -> bool {
        Lint::all().any(|lint| self.wants(lint))
    }

    pub(crate) fn wants(&self, lint: Lint) -> bool {
        matches!(self.level(lint), Some(Level::Warn | Level::Deny))
    }
}

#[test]
fn the_codes_are_those_of_the_messages() {
    assert!(Lint::all().map(Lint::code).eq(crate::EXAMPLES.iter().map(|message| message.code.to_string())));
}
