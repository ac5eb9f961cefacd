//! A check for an editor: the front ends alone, with a recorder. It is for `spirant-ide`, and may change at any time.

use spirant_source::recorder::{Question, Recorder};
use spirant_source::{Names, Sources};

use crate::{Diagnostic, Language, Options, Program, Source};

/// What a check has found. The tables explain the positions and the names in the recorder.
#[derive(Debug)]
#[non_exhaustive]
pub struct Inspection {
    /// They are those of a build only if the question was [`Question::Problems`].
    pub diagnostics: Vec<Diagnostic>,
    /// The answer, and each name that was resolved.
    pub recorder: Recorder,
    /// The text of each name.
    pub names: Names,
    /// The files that were read.
    pub sources: Sources,
}

/// Checks a source by the rules of its language and of the target, and makes no code.
pub fn inspect(source: &Source, options: &Options, question: Question) -> Inspection {
    let wants_problems = question == Question::Problems;
    let sources = Sources::asking(question);
    let (diagnostics, names, mut sources) = match source.language {
        Language::Glsl => Program::inspect(options, source, sources, wants_problems),
        #[cfg(feature = "sksl")]
        Language::Sksl(kind) => crate::sksl::inspect(kind, source, options, sources),
        #[cfg(feature = "opencl")]
        Language::OpenCl => crate::opencl::inspect(source, options, sources),
    };
    let recorder = sources.recorder.take().map_or_else(|| Recorder::new(Question::Problems), |recorder| *recorder);
    Inspection { diagnostics, recorder, names, sources }
}

/// What each front end gives back.
pub(crate) type Inspected = (Vec<Diagnostic>, Names, Sources);
