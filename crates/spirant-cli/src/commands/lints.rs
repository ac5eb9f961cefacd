//! The flags and the table of the manifest that choose warnings.

use spirant::{Level, Lint, Lints};
use spirant_bridge::words::{lint, lints};

/// The one that a name stands for, or none for `all`.
type Choice = Option<Lint>;

#[derive(Clone, clap::Args)]
pub struct Levels {
    /// Do not warn of this kind of likely bug, such as unused-variable, or of `all`
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = lint)]
    allow: Vec<Choice>,
    /// Warn of this kind, or of `all`, as `check` does unless told otherwise
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = lint)]
    warn: Vec<Choice>,
    /// Make this kind an error, or `all`
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = lint)]
    deny: Vec<Choice>,
}

impl Levels {
    pub fn lints(&self) -> Lints {
        let flags = [(&self.allow, Level::Allow), (&self.warn, Level::Warn), (&self.deny, Level::Deny)];
        lints(flags.into_iter().flat_map(|(choices, level)| choices.iter().map(move |&choice| (choice, level))))
    }
}
