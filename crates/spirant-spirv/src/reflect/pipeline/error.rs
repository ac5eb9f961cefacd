//! Why some modules make no pipeline.

#![deny(missing_docs, reason = "users see these items")]

use std::fmt::{self, Display, Formatter};

use crate::Limit;
use crate::read::ReadError;

/// Why some modules make no pipeline. Displaying it says so, with the names of the files.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PipelineError {
    /// A module has no reflection.
    Unreadable {
        /// What it is called.
        file: String,
        /// What is wrong with it.
        error: ReadError,
    },
    /// A module has no entry point, or none that was asked for.
    NoEntryPoint {
        /// What it is called.
        file: String,
    },
    /// An array of vertex inputs or color outputs has a length that is an expression of specialization constants.
    UnknownLength {
        /// What its module is called.
        file: String,
        /// The name of its first element.
        name: String,
    },
    /// Two stages do not go together.
    Disagreement {
        /// What they disagree about.
        subject: Subject,
        /// What each has there.
        claims: Box<[Claim; 2]>,
    },
    /// Comparing the stages would take too long.
    TooLarge(Limit),
}

/// Where two stages meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Subject {
    /// No pipeline has both.
    Stages,
    /// A descriptor.
    Binding {
        /// The number of its set.
        set: u32,
        /// Its number there.
        binding: u32,
    },
    /// The push constants.
    PushConstants,
    /// The specialization constant with this id.
    SpecConstant(u32),
    /// An output and the input that it feeds.
    Location {
        /// Their location.
        location: u32,
        /// The input's first component.
        component: u32,
    },
}

/// One side of a disagreement.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Claim {
    /// What the module is called.
    pub file: String,
    /// What it has, in words.
    pub has: String,
}

impl Subject {
    pub(super) fn between(self, claims: [Claim; 2]) -> PipelineError {
        PipelineError::Disagreement { subject: self, claims: Box::new(claims) }
    }
}

impl Display for PipelineError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable { file, error } => write!(f, "{file}: {error}"),
            Self::NoEntryPoint { file } => write!(f, "{file}: there is no entry point for the pipeline"),
            Self::UnknownLength { file, name } => {
                write!(f, "{file}: `{name}` is in an array whose length is unknown before specialization")
            }
            Self::Disagreement { subject, claims } => {
                match subject {
                    Subject::Stages => f.write_str("no pipeline has both of these stages"),
                    Subject::Binding { set, binding } => {
                        write!(f, "stages disagree about set {set}, binding {binding}")
                    }
                    Subject::PushConstants => f.write_str("stages disagree about the push constants"),
                    Subject::SpecConstant(id) => write!(f, "stages disagree about specialization constant {id}"),
                    Subject::Location { location, component: 0 } => {
                        write!(f, "stages disagree about location {location}")
                    }
                    Subject::Location { location, component } => {
                        write!(f, "stages disagree about location {location}, component {component}")
                    }
                }?;
                let [first, second] = &**claims;
                write!(f, ": {} has {}, and {} has {}", first.file, first.has, second.file, second.has)
            }
            Self::TooLarge(limit) => limit.fmt(f),
        }
    }
}

impl std::error::Error for PipelineError {}

/// A declaration as a message quotes it. A stripped module has no names.
pub(super) fn quoted(ty: impl Display, name: &str) -> String {
    if name.is_empty() { format!("`{ty}`") } else { format!("`{ty} {name}`") }
}
