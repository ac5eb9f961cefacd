//! The texts that make up a unit, in the order in which they are read.

use std::sync::Arc;

use spirant_pp::{IncludeRequest, Included};
use spirant_source::{Excess, FileId, Pos, SourceName, limits};

use crate::opengl::{Coordinates, Port, shadertoy};
use crate::report::problems::PreludeMissing;
use crate::{Api, Context, Source, Stage};

impl Context {
    /// Settles the rules and the version too, which depend on those texts.
    pub(crate) fn add_files(&mut self, source: &Source) -> Vec<FileId> {
        let options = self.options.clone();
        let prelude = options.prelude.as_deref().and_then(|path| self.read_prelude(path));
        let prelude_text = prelude.as_ref().map_or("", |prelude| &prelude.text);
        let port = self.choose_port(prelude_text, &source.text);
        port.into_iter().for_each(|port| self.start_port(port));
        let shadertoy = port.filter(|port| port.is_shadertoy);

        let mut files = Vec::with_capacity(2);
        if !options.preamble.is_empty() {
            files.extend(self.add_own_text("<command line>", &options.preamble));
        }
        if shadertoy.is_some() {
            files.extend(self.add_own_text("<Shadertoy>", &shadertoy::opening(&[prelude_text, &source.text])));
        }
        let prelude = prelude.and_then(|Included { path, text, .. }| self.add_file(&path, text));
        self.file = self.add_file(&source.path, source.text.clone());
        files.extend(prelude.into_iter().chain(self.file));
        files.extend(shadertoy.and_then(|port| self.add_own_text("<Shadertoy>", &shadertoy::ending(port.surface))));
        match self.file {
            Some(file) => self.settle_version(prelude, file),
            None => _ = self.record(Pos::NONE, Excess::SourceTooLarge { most: limits::SOURCE_BYTES }),
        }
        files
    }

    fn choose_port(&self, prelude: &str, text: &str) -> Option<Port> {
        let options = &self.options;
        let is_shadertoy = self.stage == Stage::Fragment
            && self.is_whole_stage
            && shadertoy::is_shadertoy(text)
            && !shadertoy::has_main(prelude);
        let surface = options.from_opengl.or(is_shadertoy.then(Default::default))?;
        let coordinates = if options.target.api == Api::OpenGl { Coordinates::OpenGl } else { options.coordinates };
        Some(Port { surface, coordinates, is_shadertoy })
    }

    /// The caller has chosen the path, so it may lead anywhere.
    #[cold]
    fn read_prelude(&mut self, path: &str) -> Option<Included> {
        let working_folder = ["".into()];
        let request = IncludeRequest::new(path, &working_folder).trusted();
        let prelude = self.options.includer.as_ref().and_then(|includer| includer.include(&request));
        match &prelude {
            Some(prelude) => self.included.push(prelude.path.clone()),
            None => {
                self.report(Pos::NONE, PreludeMissing { path });
                (self.sink.stopped, self.sink.muted) = (true, true);
            }
        }
        prelude
    }

    fn add_own_text(&mut self, label: &str, text: &str) -> Option<FileId> {
        self.sources.add(label.into(), SourceName::Number(-1), text.into(), Pos::NONE)
    }

    fn add_file(&mut self, path: &Arc<str>, text: Arc<str>) -> Option<FileId> {
        let name = if self.options.numbers_source { SourceName::Number(0) } else { SourceName::Path(path.clone()) };
        self.sources.add(path.clone(), name, text, Pos::NONE)
    }
}
