//! The values that options have, here and in `spirant.toml`.

use std::collections::BTreeMap;

use serde::Deserialize;
use spirant::glsl::Surface;
use spirant::spirv::Goal;
use spirant::{DebugLevel, Level, Lints};

use crate::words;

/// What a macro stands for. A fraction is given as text, since not every host keeps the point of `1.0`.
#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "expected a string, an integer or a boolean")]
pub enum Replacement {
    /// As it is.
    Text(String),
    /// In decimal.
    Number(i64),
    /// `1` or `0`.
    Switch(bool),
}

impl Replacement {
    /// What the preprocessor reads.
    pub fn text(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Number(number) => number.to_string(),
            Self::Switch(on) => u8::from(*on).to_string(),
        }
    }

    /// As the value of a constant, which may be `true` or `false`.
    pub(crate) fn literal(&self) -> String {
        if let Self::Switch(on) = self { on.to_string() } else { self.text() }
    }
}

/// What to optimize for.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Optimization {
    /// As `-O`.
    Speed,
    /// As `-Os`.
    Size,
}

impl Optimization {
    /// The optimizer's name for it.
    pub fn goal(self) -> Goal {
        match self {
            Self::Speed => Goal::Speed,
            Self::Size => Goal::Size,
        }
    }
}

/// What becomes of a likely bug.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// Nothing.
    Allow,
    /// A warning.
    Warn,
    /// An error.
    Deny,
}

impl Verdict {
    /// From a table whose keys are codes, or `all`.
    pub fn lints(table: &BTreeMap<String, Self>) -> words::Result<Lints> {
        let levels = table.iter().map(|(code, verdict)| Ok((words::lint(code)?, verdict.level())));
        Ok(words::lints(levels.collect::<words::Result<Vec<_>>>()?))
    }

    fn level(self) -> Level {
        match self {
            Self::Allow => Level::Allow,
            Self::Warn => Level::Warn,
            Self::Deny => Level::Deny,
        }
    }
}

/// Whether GLSL was written for OpenGL or WebGL.
#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "expected a boolean, \"screen\" or \"texture\"")]
pub enum FromOpengl {
    /// If so, it draws on the screen.
    Switch(bool),
    /// It was, and draws on `screen` or `texture`.
    Surface(String),
}

impl FromOpengl {
    /// What it draws on, if it is from OpenGL.
    pub fn surface(&self) -> words::Result<Option<Surface>> {
        match self {
            Self::Switch(on) => Ok(on.then(Surface::default)),
            Self::Surface(name) => words::surface(name).map(Some),
        }
    }
}

/// How much debug information to add.
#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "expected a boolean, \"lines\" or \"symbols\"")]
pub enum DebugInformation {
    /// All or none.
    Switch(bool),
    /// `lines` or `symbols`.
    Level(String),
}

impl DebugInformation {
    pub(crate) fn level(&self) -> words::Result<Option<DebugLevel>> {
        match self {
            Self::Switch(on) => Ok(on.then_some(DebugLevel::SymbolsAndText)),
            Self::Level(name) if name == "symbols" => Ok(Some(DebugLevel::SymbolsAndText)),
            Self::Level(name) if name == "lines" => Ok(Some(DebugLevel::Lines)),
            Self::Level(name) => Err(format!("`{name}` is neither lines nor symbols")),
        }
    }
}

/// What the optimizer may be told to keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Kept {
    /// Buffers, images, samplers and push constants
    Bindings,
    /// All that entry points list
    Interface,
    /// Specialization constants
    SpecConstants,
}

/// A feature of a device, which relaxes a rule of the validator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Feature {
    /// Vectors need only be aligned to their components; always there from Vulkan 1.1
    RelaxedBlockLayout,
    /// Uniform buffers may be laid out as storage buffers are
    UniformBufferStandardLayout,
    /// Everything in a buffer need only be aligned to its components
    ScalarBlockLayout,
    /// The same, for Workgroup blocks
    WorkgroupScalarBlockLayout,
    /// The LocalSizeId execution mode; always there from Vulkan 1.3
    Maintenance4,
    /// The Offset image operand outside gathers
    Maintenance8,
    /// Bit-field instructions on integers of any width
    Maintenance9,
}
