//! Reads glslang's command line, which follows no common convention.

use std::ffi::OsString;
use std::iter::Peekable;
use std::vec;

use super::flags::{self, Flag};
use super::{Invocation, Stop};

/// The flag that is being read, and all that follows it.
pub struct Arguments {
    /// The flag as it was written.
    pub flag: String,
    /// What follows the letter of a short flag in the same word.
    pub attached: String,
    rest: Peekable<vec::IntoIter<OsString>>,
}

impl Arguments {
    pub fn path(&mut self, missing: &str) -> Result<OsString, Stop> {
        self.rest.next().ok_or_else(|| self.refusal(missing))
    }

    pub fn word(&mut self, missing: &str) -> Result<String, Stop> {
        Ok(self.path(missing)?.to_string_lossy().into_owned())
    }

    /// The next word, if `read` makes sense of it.
    pub fn optional<T>(&mut self, read: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let value = read(self.rest.peek()?.to_str()?)?;
        self.rest.next();
        Some(value)
    }

    /// The value of a flag such as `-Dname`, which its long form takes as the next word.
    pub fn attached_or_word(&mut self, what: &str, missing: &str) -> Result<String, Stop> {
        match self.attached.as_str() {
            _ if self.flag.starts_with("--") => self.word(missing),
            "" => Err(Stop::Complaint(format!("{what} must immediately follow option (no spaces)"))),
            attached => Ok(attached.to_owned()),
        }
    }

    pub fn refusal(&self, message: &str) -> Stop {
        match self.flag.strip_prefix("--") {
            Some(name) => Stop::Error(format!("{}: {message}", name.to_lowercase())),
            None => Stop::Error(message.to_owned()),
        }
    }
}

pub fn parse(words: Vec<OsString>) -> Result<Invocation, Stop> {
    let mut invocation = Invocation::new();
    let mut arguments = Arguments { flag: String::new(), attached: String::new(), rest: words.into_iter().peekable() };
    while let Some(word) = arguments.rest.next() {
        if !word.as_encoded_bytes().starts_with(b"-") {
            invocation.add_file(word.into());
            continue;
        }
        let word = word.to_string_lossy().into_owned();
        let flag = find(&word).ok_or_else(|| Stop::Error(format!("{word}: unrecognized command-line option")))?;
        arguments.attached = word.get(2..).filter(|_| !word.starts_with("--")).unwrap_or_default().to_owned();
        arguments.flag = word;
        (flag.apply)(&mut invocation, &mut arguments)?;
    }
    Ok(invocation)
}

/// Long flags are matched in any case. A short flag that takes no value ignores what follows its letter.
fn find(word: &str) -> Option<&'static Flag> {
    let named = |wanted: &str| flags::all().find(|flag| flag.names().any(|name| name == wanted));
    if word.starts_with("--") { named(&word.to_lowercase()) } else { named(word).or_else(|| named(word.get(..2)?)) }
}
