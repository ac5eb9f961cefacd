//! Why some modules make no pipeline, as a diagnostic.

use super::{Diagnostic, printable};
use crate::spirv::pipeline::{Clash, PipelineError};

impl From<&PipelineError> for Diagnostic {
    fn from(error: &PipelineError) -> Self {
        Self::error(printable(&error.to_string()))
    }
}

impl From<&Clash> for Diagnostic {
    fn from(clash: &Clash) -> Self {
        Self::error(printable(&clash.to_string()))
    }
}
