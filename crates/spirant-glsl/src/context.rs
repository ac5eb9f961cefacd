//! What every part of the front end shares while it reads one shader.

use std::sync::Arc;

use spirant_pp::{Dialect, Preprocessor};
use spirant_source::{Excess, FileId, Names, Pos, Sink, SourceName, Sources, limits};

use crate::dialect::{Behavior, Ext, Extensions, VersionDirective};
use crate::preprocess::Listing;
use crate::report::problems::SourceEntryPoint;
use crate::{Api, Options, Pragmas, Profile, SpirvVersion, Stage};

/// The text of one compilation unit.
#[derive(Clone, Debug)]
pub struct Source {
    /// Where it is from. Included files are looked for beside it.
    pub path: Arc<str>,
    pub text: Arc<str>,
}

/// What the phases after checking are going to do, as far as checking depends on it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sequel {
    /// Bindings may be left out, since linking assigns them.
    pub assigns_bindings: bool,
    /// Locations may be left out, since linking assigns them.
    pub assigns_locations: bool,
    /// Debug information has the tree show where each local is declared and where each loop's scope starts.
    pub describes_locals: bool,
}

/// The language that a shader is written in, and the problems found in it so far.
///
/// The units of a program share `names` and `sources`: each context takes them over from the one before.
pub struct Context {
    pub names: Names,
    pub sources: Sources,
    pub options: Arc<Options>,
    pub sequel: Sequel,
    /// See [`IncludeRequest::is_trusted`](spirant_pp::IncludeRequest::is_trusted).
    pub is_trusted: bool,
    pub stage: Stage,
    /// The number in `#version`, after any correction.
    pub version: u16,
    pub profile: Profile,
    /// `None` if the shader is only checked.
    spirv_version: Option<SpirvVersion>,
    /// The pragmas that have been read so far.
    pub pragmas: Pragmas,
    /// The shader's own file, once it is open.
    pub file: Option<FileId>,
    /// The path of each file that an `#include` found, with repeats.
    pub included: Vec<Arc<str>>,
    pub sink: Sink,
    pub(crate) extensions: Extensions,
    pub(crate) version_directive: VersionDirective,
    /// The output, when the shader is only preprocessed.
    pub(crate) listing: Option<Listing>,
}

impl Context {
    pub fn new(options: Arc<Options>, stage: Stage, names: Names, sources: Sources) -> Self {
        Self {
            names,
            sources,
            sequel: Sequel::default(),
            is_trusted: false,
            stage,
            version: 100,
            profile: Profile::Es,
            spirv_version: (options.target.api != Api::None).then_some(options.target.spirv),
            pragmas: Pragmas::empty(),
            file: None,
            included: Vec::new(),
            sink: Sink::new(options.recovery.policy()),
            extensions: Extensions::default(),
            version_directive: VersionDirective::Forbidden,
            listing: None,

            options,
        }
    }

    /// Settles the version and the profile, and returns the shader's tokens: `tokens.next(&mut context)`.
    pub fn open(&mut self, source: &Source) -> Preprocessor {
        if self.options.source_entry_point.as_ref().is_some_and(|name| name != "main") {
            self.record(Pos::NONE, SourceEntryPoint);
        }
        let mut files = Vec::with_capacity(2);
        if !self.options.preamble.is_empty() {
            let (path, text) = ("<command line>".into(), self.options.preamble.as_str().into());
            files.extend(self.sources.add(path, SourceName::Number(-1), text, Pos::NONE));
        }
        let name =
            if self.options.numbers_source { SourceName::Number(0) } else { SourceName::Path(source.path.clone()) };
        self.file = self.sources.add(source.path.clone(), name, source.text.clone(), Pos::NONE);
        match self.file {
            Some(file) => self.settle_version(&source.text, self.sources[file].start),
            None => _ = self.record(Pos::NONE, Excess::SourceTooLarge { most: limits::SOURCE_BYTES }),
        }
        if self.options.enables_include {
            self.turn(Pos::NONE, Ext::GOOGLE_include_directive, Behavior::Enable);
        }
        files.extend(self.file);
        let dialect = Dialect {
            is_c: false,
            line_numbers_itself: self.line_numbers_itself(),
            implies_final_newline: self.listing.is_none(),
            compatibility: self.options.compatibility,
        };
        Preprocessor::new(dialect, &files, &self.sources)
    }

    pub(crate) fn line_numbers_itself(&self) -> bool {
        !self.is_es() && self.version < 330
    }

    #[inline]
    pub fn is_es(&self) -> bool {
        self.profile == Profile::Es
    }

    #[inline]
    pub fn is_vulkan(&self) -> bool {
        self.options.target.api == Api::Vulkan
    }

    /// Whether Vulkan's rules are relaxed (`-R`).
    #[inline]
    pub fn is_relaxed_vulkan(&self) -> bool {
        self.is_vulkan() && self.options.target.is_relaxed
    }

    /// Whether the target is SPIR-V for OpenGL.
    #[inline]
    pub fn is_opengl_spirv(&self) -> bool {
        self.options.target.api == Api::OpenGl
    }

    /// Whether the target is SPIR-V, for either API.
    #[inline]
    pub fn is_spirv(&self) -> bool {
        self.spirv_version.is_some()
    }

    /// Whether the shader is compiled to this version of SPIR-V or a later one.
    #[inline]
    pub fn has_spirv(&self, first: SpirvVersion) -> bool {
        self.spirv_version >= Some(first)
    }

    /// Whether it is an error to need the Vulkan memory model.
    pub(crate) fn lacks_memory_model(&self) -> bool {
        self.options.enforces_environment && self.is_spirv() && !self.has_spirv(SpirvVersion::V1_3)
    }

    /// Whether the version is at least `desktop` or `es`, whichever applies. 0 stands for never.
    #[inline]
    pub fn is_since(&self, desktop: u16, es: u16) -> bool {
        let first = if self.is_es() { es } else { desktop };
        first != 0 && self.version >= first
    }
}
