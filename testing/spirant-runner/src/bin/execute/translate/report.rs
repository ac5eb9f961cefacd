//! Has the program under test translate a module, and reads where it says that the resources went.

use std::fs;

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::tally::{Outcome, Step, failure};
use crate::tools::{Tools, bytes};

#[derive(Clone, Deserialize, Serialize)]
pub struct Translation {
    #[serde(default)]
    pub text: String,
    pub entry_point: String,
    #[serde(skip_serializing)]
    pub resources: Vec<Resource>,
}

#[derive(Clone, Deserialize)]
pub struct Resource {
    pub name: String,
    pub origin: Origin,
    pub kind: String,
    pub place: Option<Slot>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Origin {
    Descriptor(Descriptor),
    SamplerOf(Descriptor),
    Element {
        array: Descriptor,
        index: u32,
    },
    SamplerOfElement {
        array: Descriptor,
        index: u32,
    },
    Joined {
        image: Descriptor,
        sampler: Option<Descriptor>,
    },
    PushConstants,
    /// What the translation has added.
    #[serde(other)]
    Other,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Descriptor {
    pub set: u32,
    pub binding: u32,
}

/// Where the target's API binds a resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct Slot {
    pub group: u32,
    pub binding: u32,
}

pub fn translate(tools: &Tools, words: &[u32], language: &str, flags: &[&str]) -> Step<Translation> {
    fs::write(tools.scratch().join("in.spv"), bytes(words)).map_err(failure("cannot be written"))?;
    let arguments = ["in.spv", "--to", language, "-o", "out.txt", "--reflect", "out.json"];
    match tools.call(tools.spirant().current_dir(tools.scratch()).args(arguments).args(flags)) {
        Ok(_) => read(tools).map_err(failure("has no report")),
        Err(error) if is_refusal(&error.to_string()) => Err(Outcome::LeftOut.because("cannot express it", error)),
        Err(error) => Err(failure("is not translated")(error)),
    }
}

/// A refusal names what the language lacks.
fn is_refusal(message: &str) -> bool {
    message.contains(" has no ") && !message.contains("panicked")
}

fn read(tools: &Tools) -> Result<Translation> {
    #[derive(Deserialize)]
    struct Report {
        translations: [Translation; 1],
    }
    let Report { translations: [translation] } = serde_json::from_slice(&fs::read(tools.scratch().join("out.json"))?)?;
    Ok(Translation { text: fs::read_to_string(tools.scratch().join("out.txt"))?, ..translation })
}
