//! What a host can choose for each job. Every key may be left out.

mod compile;
mod modules;
mod values;

pub use compile::CompileOptions;
pub use modules::{AssembleOptions, DisassembleOptions, OptimizeOptions, TranslateOptions, ValidateOptions};
use serde::de::DeserializeOwned;
pub use values::{DebugInformation, Feature, FromOpengl, Kept, Optimization, Replacement, Verdict};

use crate::{Error, Result};

/// Reads the options of any job from a JSON object. No text at all gives the defaults.
pub fn options_from_json<Options: DeserializeOwned + Default>(json: &[u8]) -> Result<Options> {
    if json.is_empty() {
        return Ok(Options::default());
    }
    serde_json::from_slice(json).map_err(|error| {
        // Most hosts made the JSON themselves, so their users could not find a place in it.
        let place = format!(" at line {} column {}", error.line(), error.column());
        let text = error.to_string();
        Error::in_options(if error.is_data() { text.trim_end_matches(&place) } else { &text })
    })
}
