//! What a caller can choose.

use std::path::PathBuf;
use std::sync::Arc;

use crate::{Api, DebugLevel, FileIncluder, Lints, SpirvVersion, Target, glsl};

/// How shaders are compiled: one set of choices for each phase.
///
/// The default is Vulkan 1.0, with an empty search path: a shader that was read from a file finds included files
/// beside it, and one that was given in memory finds none.
#[derive(Clone)]
#[non_exhaustive]
pub struct Options {
    /// For reading GLSL. Its `target`, `includer` and `entry_point` hold for every language.
    pub glsl: glsl::Options,
    /// For reading SkSL. The settings comment of a program adds to these.
    #[cfg(feature = "sksl")]
    pub sksl: crate::sksl::Settings,
    /// For reading OpenCL C, and for the interface of its kernels.
    #[cfg(feature = "opencl")]
    pub opencl: crate::opencl::Options,
    /// The likely bugs to look for, in every language. The default is none.
    pub lints: Lints,
    /// For linking GLSL.
    pub link: LinkOptions,
    /// For making SPIR-V. OpenCL C heeds only `strip_names` and `validate`, and is always optimized.
    pub module: ModuleOptions,
    /// The other languages that a [`Compiler`](crate::Compiler) writes each entry point in. A
    /// [`Language`](crate::spirv::translation::Language) converts into these options.
    pub translations: Vec<crate::spirv::TranslateOptions>,
}

/// How units and stages are joined.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LinkOptions {
    /// Keeps functions that the entry point does not reach.
    pub keep_uncalled: bool,
    /// Reports inputs that the stage before does not declare.
    pub validate_io: bool,
    /// Drops inputs that are not read, and the outputs that feed them.
    pub optimize_io: bool,
    /// Bindings and locations for declarations that state none.
    pub mapping: glsl::Mapping,
}

/// How a checked shader becomes SPIR-V.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ModuleOptions {
    /// Leaves out names and the description of the source.
    pub strip_names: bool,
    /// Makes `min`, `max` and `clamp` prefer the operand that is not a NaN.
    pub nan_clamp: bool,
    /// Makes `discard` end the invocation in every version, where from SPIR-V 1.6 on it would demote it.
    pub discard_is_terminate: bool,
    /// Ties the code to its source, for debuggers. It has no effect together with `strip_names`.
    pub debug: Option<DebugLevel>,
    /// It is recorded only together with `debug`.
    pub provenance: Provenance,
    /// Has a [`Compiler`](crate::Compiler) pass each module through the validator. Debug builds do so by default.
    pub validate: bool,
    /// Runs the optimizer. A [`Goal`](crate::spirv::Goal) converts into these options.
    pub optimize: Option<crate::spirv::OptimizeOptions>,
    /// Has the place of a refusal reported, and no module made.
    pub(crate) inquiry: Option<crate::translating::Inquiry>,
}

/// What debug information says about the making of a module.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Provenance {
    /// Spirant's name stands in for an empty one.
    pub compiler: String,
    /// The command line.
    pub arguments: String,
    /// The folder that relative paths start from.
    pub directory: String,
    /// Each becomes an `OpModuleProcessed`.
    pub steps: Vec<String>,
    /// For a shader that has been preprocessed: the name and the text of its file, and then of each that it included.
    pub originals: Vec<[Arc<str>; 2]>,
}

impl Provenance {
    /// The steps that tell a target, in the words that tools know from glslang.
    pub fn target_steps(target: Target) -> impl Iterator<Item = String> {
        let (client, environment) = match target.api {
            Api::Vulkan => ("vulkan", format!("vulkan{}", target.vulkan)),
            _ => ("opengl", "opengl".into()),
        };
        let spirv = (target.spirv > SpirvVersion::V1_0).then(|| format!("target-env spirv{}", target.spirv));
        [format!("client {client}100")].into_iter().chain(spirv).chain([format!("target-env {environment}")])
    }
}

impl Default for Options {
    fn default() -> Self {
        let mut glsl = glsl::Options::default();
        glsl.enforces_environment = true;
        glsl.includer = Some(Arc::new(FileIncluder::default()));
        Self {
            glsl,
            #[cfg(feature = "sksl")]
            sksl: crate::sksl::Settings::default(),
            #[cfg(feature = "opencl")]
            opencl: crate::opencl::Options::default(),
            lints: Lints::default(),
            link: LinkOptions::default(),
            module: ModuleOptions { validate: cfg!(debug_assertions), ..ModuleOptions::default() },
            translations: Vec::new(),
        }
    }
}

impl Options {
    /// Says what the modules are for.
    pub fn target(&mut self, target: Target) -> &mut Self {
        self.glsl.target = target;
        self
    }

    /// Defines a macro before each shader in GLSL or OpenCL C. `name` may have parameters, and `replacement` counts up
    /// to its first newline.
    pub fn define(&mut self, name: &str, replacement: &str) -> &mut Self {
        #[cfg(feature = "opencl")]
        self.opencl.defines.push((first_line(name).into(), first_line(replacement).into()));
        self.preamble_line(&format!("#define {name} {replacement}"))
    }

    /// Takes back a definition.
    pub fn undefine(&mut self, name: &str) -> &mut Self {
        #[cfg(feature = "opencl")]
        self.opencl.defines.retain(|(defined, _)| defined.split('(').next() != Some(name));
        self.preamble_line(&format!("#undef {name}"))
    }

    /// Adds a line that is read before each shader in GLSL. `text` counts up to its first newline.
    pub fn preamble_line(&mut self, text: &str) -> &mut Self {
        self.glsl.preamble.extend([first_line(text), "\n"]);
        self
    }

    /// Has the bindings and locations that GLSL leaves out assigned, or not.
    pub fn auto_map(&mut self, assigns: bool) -> &mut Self {
        self.link.mapping.auto_bindings = assigns;
        self.link.mapping.auto_locations = assigns;
        self
    }

    /// Reads included files from the file system, with these folders as the search path. A shader that was given in
    /// memory reaches only what lies under them.
    pub fn search_path(&mut self, folders: impl IntoIterator<Item = impl Into<PathBuf>>) -> &mut Self {
        self.glsl.includer = Some(Arc::new(FileIncluder::new(folders)));
        self
    }
}

fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or_default()
}
