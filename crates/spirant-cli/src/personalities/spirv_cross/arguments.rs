//! The values of flags.

use std::ffi::OsString;
use std::path::PathBuf;

use spirant::spirv::reflection::ExecutionModel;
use spirant::spirv::translation::Edit;
use spirant_cross::STAGES;

use super::{Failure, Result};

/// The words that follow a flag.
pub struct Arguments {
    pub flag: String,
    pub rest: std::vec::IntoIter<OsString>,
}

impl Arguments {
    pub fn path(&mut self) -> Result<PathBuf> {
        let word = self.rest.next().ok_or_else(|| Failure::new(1, format_args!("{} lacks a value", self.flag)))?;
        Ok(word.into())
    }

    pub fn text(&mut self) -> Result<String> {
        Ok(self.path()?.to_string_lossy().into_owned())
    }

    pub fn parsed<T>(&mut self, what: &str, parse: impl FnOnce(&str) -> Option<T>) -> Result<T> {
        let text = self.text()?;
        parse(&text).ok_or_else(|| Failure::new(1, format_args!("{} takes {what}, but got `{text}`", self.flag)))
    }

    pub fn number(&mut self) -> Result<u32> {
        self.parsed("a number", |text| text.parse().ok())
    }

    pub fn stage(&mut self) -> Result<ExecutionModel> {
        self.parsed("a stage such as frag", |text| STAGES.iter().find(|row| row.0 == text).map(|row| row.1))
    }

    /// Takes the next word only if it is this one.
    pub fn skip(&mut self, word: &str) {
        if self.rest.as_slice().first().is_some_and(|next| next == word) {
            self.rest.next();
        }
    }

    pub fn entry_point_renaming(&mut self) -> Result<Edit> {
        Ok(Edit::RenameEntryPoint { old: self.text()?, new: self.text()?, stage: self.stage()? })
    }

    pub fn renaming(&mut self) -> Result<Edit> {
        let edit = self.parsed("`in` or `out`", |text| match text {
            "in" => Some(Edit::RenameInput as fn(u32, String) -> Edit),
            "out" => Some(Edit::RenameOutput),
            _ => None,
        })?;
        Ok(edit(self.number()?, self.text()?))
    }
}
