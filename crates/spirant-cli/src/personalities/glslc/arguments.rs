//! Reads glslc's command line, and its response files.

use std::collections::VecDeque;
use std::ffi::OsString;

use super::flags::{self, Flag, Value};
use super::response::Quoting;
use super::{File, Invocation, Result};

/// Response files may name each other, and so themselves.
const MOST_RESPONSE_FILES: usize = 1000;

/// The flag that is being read, and all that follows it.
pub struct Arguments {
    /// The flag as it was written.
    pub flag: String,
    /// Its value, from the same word or the next.
    pub value: OsString,
    rest: VecDeque<OsString>,
    response_files: usize,
}

impl Arguments {
    pub fn text(&self) -> String {
        self.value.to_string_lossy().into_owned()
    }

    pub fn word(&mut self) -> Option<String> {
        Some(self.rest.pop_front()?.to_string_lossy().into_owned())
    }

    /// The next word, if `read` makes sense of it.
    pub fn optional<T>(&mut self, read: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let value = read(self.rest.front()?.to_str()?)?;
        self.rest.pop_front();
        Some(value)
    }

    /// Whether a name and a number come next.
    pub fn has_numbered_register(&self) -> bool {
        let word = |index: usize| self.rest.get(index).and_then(|word| word.to_str()).unwrap_or("-");
        !word(0).starts_with('-') && word(1).parse::<u32>().is_ok()
    }

    /// Makes the words of the file that the value names the next ones.
    pub fn read_response_file(&mut self) -> Result {
        self.response_files += 1;
        if self.response_files > MOST_RESPONSE_FILES {
            return Err(format!("more than {MOST_RESPONSE_FILES} response files, at '{}'", self.text()));
        }
        let text = spirant::decode(&super::read(self.value.as_ref())?).replace("\r\n", "\n");
        let words = Quoting::NATIVE.split(&text);
        words.into_iter().rev().for_each(|word| self.rest.push_front(word.into()));
        Ok(())
    }

    /// What `read` makes of the value.
    pub fn choice<T>(&self, read: impl FnOnce(&str) -> Option<T>) -> Result<T> {
        read(&self.text()).ok_or_else(|| format!("invalid value '{}' in '{}'", self.text(), self.flag))
    }
}

pub fn parse(words: Vec<OsString>) -> Result<Invocation> {
    let mut invocation = Invocation::default();
    let mut arguments =
        Arguments { flag: String::new(), value: OsString::new(), rest: words.into(), response_files: 0 };
    while let Some(word) = arguments.rest.pop_front().filter(|_| invocation.answer.is_none()) {
        if word == "-" || !word.as_encoded_bytes().starts_with(b"-") {
            let is_hlsl = invocation.is_hlsl.unwrap_or(word.as_encoded_bytes().ends_with(b".hlsl"));
            invocation.files.push(File { path: word.into(), stage: invocation.stage, is_hlsl });
            continue;
        }
        let word = word.to_string_lossy().into_owned();
        let (flag, attached) = find(&word).ok_or_else(|| match word.starts_with("--") {
            true => format!("unsupported option: '{word}'"),
            false => format!("unknown argument: '{word}'"),
        })?;
        arguments.value = match flag.value {
            Some(Value::AttachedOrNext(what)) if attached.is_empty() => {
                arguments.rest.pop_front().ok_or_else(|| missing(&word, what))?
            }
            _ => attached.into(),
        };
        arguments.flag = word;
        (flag.apply)(&mut invocation, &mut arguments)?;
    }
    Ok(invocation)
}

fn missing(flag: &str, what: &str) -> String {
    match flag {
        "-MF" | "-MT" => format!("missing dependency info {what} after '{flag}'"),
        "-flimit-file" => format!("argument to '{flag}' is missing"),
        _ => format!("argument to '{flag}' is missing (expected 1 value)"),
    }
}

/// The flag that a word starts with, and the rest of the word.
fn find(word: &str) -> Option<(&'static Flag, &str)> {
    flags::all().find_map(|flag| {
        let takes =
            |rest: &&str| rest.is_empty() || matches!(flag.value, Some(Value::Attached(_) | Value::AttachedOrNext(_)));
        Some((flag, flag.names().find_map(|name| word.strip_prefix(name).filter(takes))?))
    })
}
