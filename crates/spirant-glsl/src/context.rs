//! What every part of the front end shares while it reads one shader.

use std::sync::Arc;

use spirant_pp::{Dialect, Preprocessor};
use spirant_source::{FileId, Names, Pos, Sink, Sources};

use crate::dialect::{Behavior, Ext, Extensions, VersionDirective};
use crate::opengl::Port;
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
    /// What those were before a port raised them.
    pub(crate) stated: Option<(u16, Profile)>,
    pub(crate) has_gpu_shader4: bool,
    /// Whose rules it is read by. A shader from OpenGL has those of plain GLSL, whatever the target.
    api: Api,
    pub(crate) port: Option<Port>,
    /// No other unit can give the stage its entry point.
    pub is_whole_stage: bool,
    /// `None` if the shader is read by the rules of plain GLSL.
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
            api: options.target.api,
            stated: None,
            has_gpu_shader4: false,
            port: None,
            is_whole_stage: false,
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
        let files = self.add_files(source);
        if self.options.enables_include {
            self.turn(Pos::NONE, Ext::GOOGLE_include_directive, Behavior::Enable);
        }
        if self.is_ported() && !self.is_es() {
            // This one is on from the start (GL_ARB_texture_rectangle).
            self.turn(Pos::NONE, Ext::ARB_texture_rectangle, Behavior::Enable);
        }
        let dialect = Dialect {
            is_c: false,
            line_numbers_itself: self.line_numbers_itself(),
            implies_final_newline: self.listing.is_none(),
            compatibility: self.options.compatibility,
        };
        Preprocessor::new(dialect, &files, &self.sources)
    }

    /// Has the shader read by the rules of plain GLSL.
    pub(crate) fn start_port(&mut self, port: Port) {
        self.port = Some(port);
        self.api = Api::None;
        self.spirv_version = None;
        self.sequel.assigns_bindings = true;
        self.sequel.assigns_locations = true;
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
        self.api == Api::Vulkan
    }

    /// Whether Vulkan's rules are relaxed (`-R`).
    #[inline]
    pub fn is_relaxed_vulkan(&self) -> bool {
        self.is_vulkan() && self.options.target.is_relaxed
    }

    /// Whether the shader is from OpenGL, and is adapted to the target.
    #[inline]
    pub fn is_ported(&self) -> bool {
        self.port.is_some()
    }

    /// Whether loose uniforms become members of a block, and the samplers in structs variables of their own.
    #[inline]
    pub fn gathers_uniforms(&self) -> bool {
        self.is_relaxed_vulkan() || self.is_ported()
    }

    /// Whether the target is SPIR-V for OpenGL.
    #[inline]
    pub fn is_opengl_spirv(&self) -> bool {
        self.api == Api::OpenGl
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
