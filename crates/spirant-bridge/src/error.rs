//! Errors and warnings, for a host to read.

use std::fmt;

use serde::{Serialize, Serializer};
use spirant::{Diagnostic, Format};

/// What every job returns.
pub type Result<T> = std::result::Result<T, Error>;

/// One error or warning. It serializes as `--message-format json` prints it, with `rendered` as one more key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message(pub Diagnostic);

impl Message {
    /// As the program shows it, with the lines of source.
    pub fn rendered(&self) -> String {
        self.0.render(Format::Human { color: false })
    }

    pub(crate) fn all(diagnostics: Vec<Diagnostic>) -> Vec<Self> {
        diagnostics.into_iter().map(Self).collect()
    }
}

impl Serialize for Message {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Whole<'a> {
            #[serde(flatten)]
            diagnostic: &'a Diagnostic,
            rendered: String,
        }
        Whole { diagnostic: &self.0, rendered: self.rendered() }.serialize(serializer)
    }
}

/// What is to blame for an [`Error`]. Hosts have different kinds of exception for these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// The call is wrong, whatever the input holds.
    Options,
    /// The shader or the module is.
    Input,
}

/// Why a job failed. It displays as the program shows its messages.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Error {
    /// What is to blame.
    pub cause: Cause,
    /// At least one error, among any warnings.
    pub messages: Vec<Message>,
}

impl Error {
    /// An error in the call.
    pub fn in_options(reason: impl fmt::Display) -> Self {
        Self { cause: Cause::Options, messages: vec![Message(Diagnostic::error(reason.to_string()))] }
    }

    pub(crate) fn in_input(name: &str, reason: impl fmt::Display) -> Self {
        spirant::Error::in_file(name, reason).into()
    }
}

impl From<Vec<Diagnostic>> for Error {
    fn from(diagnostics: Vec<Diagnostic>) -> Self {
        Self { cause: Cause::Input, messages: Message::all(diagnostics) }
    }
}

impl From<spirant::Error> for Error {
    fn from(error: spirant::Error) -> Self {
        error.diagnostics.into()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&Vec::from_iter(self.messages.iter().map(Message::rendered)).join("\n\n"))
    }
}

impl std::error::Error for Error {}
