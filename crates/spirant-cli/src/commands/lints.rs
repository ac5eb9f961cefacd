//! The flags and the table of the manifest that choose warnings.

use spirant::{Level, Lint, Lints};

use super::Result;

/// The one that a name stands for, or none for `all`.
type Choice = Option<Lint>;

#[derive(Clone, clap::Args)]
pub struct Levels {
    /// Do not warn of this kind of likely bug, such as unused-variable, or of `all`
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = choice)]
    allow: Vec<Choice>,
    /// Warn of this kind, or of `all`, as `check` does unless told otherwise
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = choice)]
    warn: Vec<Choice>,
    /// Make this kind an error, or `all`
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = choice)]
    deny: Vec<Choice>,
}

impl Levels {
    pub fn lints(&self) -> Lints {
        let flags = [(&self.allow, Level::Allow), (&self.warn, Level::Warn), (&self.deny, Level::Deny)];
        lints(flags.into_iter().flat_map(|(choices, level)| choices.iter().map(move |&choice| (choice, level))))
    }
}

/// A code counts before `all`, and otherwise the later level.
pub fn lints(levels: impl IntoIterator<Item = (Choice, Level)>) -> Lints {
    let mut named = Lints::default();
    let mut others = Lints::default();
    for (choice, level) in levels {
        match choice {
            Some(lint) => _ = named.set(lint, level),
            None => others = Lints::all(level),
        }
    }
    named.or(others)
}

pub fn choice(code: &str) -> Result<Choice> {
    let unknown = || {
        let codes: Vec<_> = Lint::all().map(Lint::code).collect();
        format!("`{code}` is not `all`, nor one of {}", codes.join(", "))
    };
    if code == "all" { Ok(None) } else { Lint::parse(code).map(Some).ok_or_else(unknown) }
}
