//! What runs the text of each language.

mod glslang;
mod script;

use spirant_runner::{Failure, Outputs};

use self::glslang::Glslang;
use self::script::Script;
use super::job::Job;
use crate::tools::Tools;
use crate::{Options, Result};

pub trait Host {
    /// An answer for each job.
    fn run(&mut self, tools: &Tools, jobs: &[Job<'_>]) -> Vec<Answer>;
}

/// What each run has left.
pub type Answer = std::result::Result<Vec<Outputs>, Fault>;

pub enum Fault {
    /// The language's compiler does not take the text.
    Refused(String),
    /// The host lacks this, which is no fault of the text.
    Unsupported(String),
    /// It crashes, hangs, or is not bound as the translation says.
    Broken(String),
}

impl From<Failure> for Fault {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Unsupported(what) => Self::Unsupported(what),
            other => Self::Broken(other.to_string()),
        }
    }
}

pub fn host(language: &str, options: &Options) -> Result<Box<dyn Host>> {
    Ok(match language.get(..3) {
        _ if language.ends_with("-vulkan") => Box::new(Glslang::new(options)?),
        Some("hls") => Box::new(Glslang::new(options)?),
        Some("gls" | "ess") => Box::new(Script::opengl(options)?),
        Some("msl") => Box::new(Script::metal(options)?),
        Some("wgs") => Box::new(Script::webgpu(options)?),
        _ => return Err(format!("nothing runs {language}").into()),
    })
}
