//! The flags that several commands share.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use spirant::glsl::{AssumedVersion, Surface};
use spirant::opencl::Standard;
use spirant::spirv::{Goal, TargetEnv};
use spirant::{DebugLevel, Target};
use spirant_bridge::words::{self, default_version, surface};
use spirant_build::Project;

use super::lints::Levels;
use super::opencl;

#[derive(Clone, clap::Args)]
pub struct Reading {
    /// What the shaders are for; with `none` they can only be checked, by the rules of their language
    /// [default: vulkan1.0]
    #[arg(long, value_name = "ENV", value_parser = target_parser())]
    pub target_env: Option<Target>,
    /// Define a macro, as 1 unless TEXT is given
    #[arg(short = 'D', long = "define", value_name = "NAME[=TEXT]")]
    definitions: Vec<String>,
    /// Look for included files in this folder too
    #[arg(short = 'I', long = "include", value_name = "FOLDER")]
    pub search_path: Vec<PathBuf>,
    /// Assign the bindings and locations that GLSL leaves out
    #[arg(long)]
    pub auto_map: bool,
    /// Take GLSL as OpenGL and WebGL do, for a picture on the screen or for a texture that another pass reads
    #[arg(long, value_name = "SURFACE", value_parser = surface)]
    #[arg(require_equals = true, num_args = 0..=1, default_missing_value = "screen")]
    pub from_opengl: Option<Surface>,
    /// The version of GLSL that has no #version, such as 330 or 300es
    #[arg(long, value_name = "VERSION", value_parser = default_version)]
    default_version: Option<AssumedVersion>,
    /// Read this file before each shader in GLSL
    #[arg(long, value_name = "FILE")]
    prelude: Option<String>,
    /// The version of OpenCL C [default: CL1.2]
    #[arg(long, value_name = "VERSION", value_parser = words::opencl::standard)]
    pub cl_std: Option<Standard>,
    /// An option of OpenCL C as clspv names it, such as enable-printf or max-pushconstant-size=256
    #[arg(long, value_name = "OPTION", allow_hyphen_values = true, value_parser = opencl::checked)]
    cl_option: Vec<String>,
    #[command(flatten)]
    pub levels: Levels,
}

impl Reading {
    pub fn add_opencl_options(&self, options: &mut spirant::opencl::Options) {
        // The parser has checked them.
        self.cl_option.iter().for_each(|option| _ = words::opencl::apply(options, option));
    }

    pub fn add_glsl_options(&self, options: &mut spirant::glsl::Options) {
        options.from_opengl = self.from_opengl;
        options.assumed_version = self.default_version;
        options.prelude.clone_from(&self.prelude);
    }

    /// The name and the replacement of each macro.
    pub fn defines(&self) -> impl Iterator<Item = (&str, &str)> {
        self.definitions.iter().map(|definition| definition.split_once('=').unwrap_or((definition, "1")))
    }

    pub fn add_to(&self, project: &mut Project) {
        project.target = self.target_env.unwrap_or(project.target);
        project.lints = self.levels.lints().or(project.lints);
        project.auto_map |= self.auto_map;
        project.from_opengl = self.from_opengl.or(project.from_opengl);
        project.default_version = self.default_version.or(project.default_version);
        project.prelude = self.prelude.as_ref().map(PathBuf::from).or(project.prelude.take());
        self.add_opencl_options(&mut project.opencl);
        project.opencl_standard = self.cl_std.or(project.opencl_standard);
        project.search_path.extend_from_slice(&self.search_path);
        for (name, replacement) in self.defines() {
            project.define(name, replacement);
        }
    }
}

#[derive(clap::Args)]
pub struct Optimization {
    /// Optimize for speed
    #[arg(short = 'O')]
    optimize: bool,
    /// Written -Os: optimize for size instead
    #[arg(short = 's', requires = "optimize")]
    for_size: bool,
}

impl Optimization {
    pub fn goal(&self) -> Option<Goal> {
        self.optimize.then_some(if self.for_size { Goal::Size } else { Goal::Speed })
    }
}

#[derive(clap::Args)]
pub struct Debugging {
    /// Leave names out of the module
    #[arg(long)]
    pub strip: bool,
    /// Add debug information: the source with its lines, or scopes, types and variables as well
    #[arg(short = 'g', long, value_name = "WHAT", require_equals = true, num_args = 0..=1)]
    #[arg(default_missing_value = "symbols", conflicts_with = "strip")]
    debug: Option<Debug>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Debug {
    Lines,
    Symbols,
}

impl Debugging {
    pub fn level(&self) -> Option<DebugLevel> {
        self.debug.map(|debug| match debug {
            Debug::Lines => DebugLevel::Lines,
            Debug::Symbols => DebugLevel::SymbolsAndText,
        })
    }
}

fn target_parser() -> impl TypedValueParser<Value = Target> {
    PossibleValuesParser::new(Target::named().map(|(name, _)| name))
        .try_map(|name| Target::parse(&name).ok_or("unknown target"))
}

pub fn environment_parser(names: impl Iterator<Item = &'static str>) -> impl TypedValueParser<Value = TargetEnv> {
    PossibleValuesParser::new(names).try_map(|name| TargetEnv::parse(&name).ok_or("unknown environment"))
}

/// Takes the environments whose rules the validator knows.
pub fn validated_environment_parser() -> impl TypedValueParser<Value = TargetEnv> {
    environment_parser(words::validated_environments())
}
