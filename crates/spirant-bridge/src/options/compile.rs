//! The options of the jobs that take shaders.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{DebugInformation, FromOpengl, Optimization, Replacement, TranslateOptions, Verdict};
use crate::words;

/// For [`compile`](crate::compile), [`check`](crate::check) and [`preprocess`](crate::preprocess).
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CompileOptions {
    /// A suffix such as `frag`, `rts` or `cl`, which tells the language and the stage in place of the input's name.
    pub stage: Option<String>,
    /// `vulkan1.0`, which is the default, to `vulkan1.4`, or `opengl`. For `check` also `none`.
    pub target_env: Option<String>,
    /// The name of the entry point in the module, or which kernel to translate.
    pub entry_point: Option<String>,
    /// Macros.
    pub defines: BTreeMap<String, Replacement>,
    /// The folders in which an [`includer`](Self::includer) looks. The default is `.` alone.
    pub search_path: Option<Vec<String>>,
    /// What to optimize for, if at all.
    pub optimize: Option<Optimization>,
    /// Adds debug information.
    pub debug: Option<DebugInformation>,
    /// Leaves names out of the module.
    pub strip: bool,
    /// Passes each module through the validator.
    pub validate: bool,
    /// Assigns the bindings and locations that GLSL leaves out.
    pub auto_map: bool,
    /// Takes GLSL as OpenGL and WebGL do.
    pub from_opengl: Option<FromOpengl>,
    /// The version of GLSL that has no `#version`, such as `330` or `"300es"`.
    pub default_version: Option<Replacement>,
    /// The path of a file that is read before each shader in GLSL. The includer finds it.
    pub prelude: Option<String>,
    /// By the code of a warning about a likely bug, or `all`.
    pub lints: BTreeMap<String, Verdict>,
    /// The version of OpenCL C, such as `CL2.0`.
    #[cfg(feature = "opencl")]
    pub cl_std: Option<String>,
    /// Options of OpenCL C as clspv names them, such as `enable-printf`.
    #[cfg(feature = "opencl")]
    pub cl_options: Vec<String>,
    /// A language to translate to as well, such as `wgsl` or `essl300`.
    pub to: Option<String>,
    /// As in [`TranslateOptions`], like the next three.
    pub places: BTreeMap<String, String>,
    /// Negates the y of the position.
    pub flip_y: bool,
    /// Converts the range of its z.
    pub fix_clip_space: bool,
    /// Settings that only that language has.
    pub settings: Vec<String>,
}

impl CompileOptions {
    /// The options of the Rust library, but for the includer.
    pub(crate) fn resolve(&self) -> words::Result<spirant::Options> {
        let mut options = spirant::Options::default();
        options.auto_map(self.auto_map);
        if let Some(name) = &self.target_env {
            options.target(words::target(name)?);
        }
        for (name, replacement) in &self.defines {
            options.define(name, &replacement.text());
        }
        options.lints = Verdict::lints(&self.lints)?;
        options.translations.extend(self.translation()?);
        self.add_glsl(&mut options.glsl)?;
        options.link.validate_io = options.glsl.from_opengl.is_some();
        #[cfg(feature = "opencl")]
        self.add_opencl(&mut options.opencl)?;
        self.add_module(&mut options.module)?;
        Ok(options)
    }

    fn add_glsl(&self, glsl: &mut spirant::glsl::Options) -> words::Result<()> {
        glsl.implies_include = true;
        glsl.entry_point.clone_from(&self.entry_point);
        glsl.prelude.clone_from(&self.prelude);
        glsl.from_opengl = self.from_opengl.as_ref().map_or(Ok(None), FromOpengl::surface)?;
        let version = self.default_version.as_ref().map(|version| words::default_version(&version.text()));
        glsl.assumed_version = version.transpose()?;
        Ok(())
    }

    #[cfg(feature = "opencl")]
    fn add_opencl(&self, opencl: &mut spirant::opencl::Options) -> words::Result<()> {
        self.cl_options.iter().try_for_each(|option| words::opencl::apply(opencl, option))?;
        opencl.standard = self.cl_std.as_deref().map_or(Ok(opencl.standard), words::opencl::standard)?;
        Ok(())
    }

    fn add_module(&self, module: &mut spirant::ModuleOptions) -> words::Result<()> {
        module.optimize = self.optimize.map(|optimization| optimization.goal().into());
        module.debug = self.debug.as_ref().map_or(Ok(None), DebugInformation::level)?;
        module.strip_names = self.strip;
        module.validate |= self.validate;
        if self.strip && module.debug.is_some() { Err("`debug` and `strip` do not go together".into()) } else { Ok(()) }
    }

    fn translation(&self) -> words::Result<Option<spirant::spirv::TranslateOptions>> {
        let Self { flip_y, fix_clip_space, .. } = *self;
        if self.to.is_none() && !flip_y && !fix_clip_space && self.places.is_empty() && self.settings.is_empty() {
            return Ok(None);
        }
        let options = TranslateOptions {
            to: self.to.clone(),
            places: self.places.clone(),
            flip_y,
            fix_clip_space,
            settings: self.settings.clone(),
            ..TranslateOptions::default()
        };
        options.resolve().map(Some)
    }
}
