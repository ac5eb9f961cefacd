//! Runs the phases that a command line asks for, and prints what glslang would.

use std::path::Path;

use spirant::{Program, Source};

use super::{Invocation, Stop, log, print};
use crate::files;

const SUCCESS: u8 = 0;
const COMPILE_FAILED: u8 = 2;

impl Invocation {
    pub(super) fn run(&self) -> Result<u8, Stop> {
        if let Some(answer) = &self.answer {
            print(answer);
            return Ok(SUCCESS);
        }
        let sources = self.read_sources()?;
        if !self.preprocesses {
            return Err(Stop::Error("only -E is built".into()));
        }
        Ok(self.preprocess(&sources))
    }

    fn read_sources(&self) -> Result<Vec<Source>, Stop> {
        let read = |name: &Path, path: &Path| {
            let bytes = files::read(path).map_err(|_| Stop::Error("unable to open input file".into()))?;
            if name.extension().is_some_and(|extension| extension == "hlsl") {
                return Err(super::flags::no_hlsl());
            }
            let stage = self.stage.as_deref().map_or_else(|| spirant::stage_of_path(name), spirant::stage_of_suffix);
            Ok(Source::new(stage.ok_or(Stop::Usage)?, &name.to_string_lossy(), bytes))
        };
        match &self.files[..] {
            _ if self.reads_stdin => Ok(vec![read("stdin".as_ref(), "-".as_ref())?]),
            [] => Err(Stop::Usage),
            paths => paths.iter().map(|path| read(path, path)).collect(),
        }
    }

    fn preprocess(&self, sources: &[Source]) -> u8 {
        let mut status = SUCCESS;
        for source in sources {
            let mut program = Program::new(&self.options);
            match program.preprocess(source) {
                Some(text) => print(paragraph(text)),
                None => status = COMPILE_FAILED,
            }
            log(&paragraph(program.take_classic_log(self.style)));
        }
        status
    }
}

/// Each text that is not empty is followed by an empty line.
fn paragraph(text: String) -> String {
    if text.is_empty() { text } else { text + "\n" }
}
