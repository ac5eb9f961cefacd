//! What a caller can choose.

use std::path::PathBuf;
use std::sync::Arc;

use crate::{FileIncluder, GlslOptions, Target};

/// How shaders are compiled: one set of choices for each phase.
///
/// The default is Vulkan 1.0, with included files read from beside the shader.
#[derive(Clone)]
pub struct Options {
    pub glsl: GlslOptions,
}

impl Default for Options {
    fn default() -> Self {
        let includer = Arc::new(FileIncluder::default());
        Self { glsl: GlslOptions { enforces_environment: true, includer: Some(includer), ..GlslOptions::default() } }
    }
}

impl Options {
    pub fn target(&mut self, target: Target) -> &mut Self {
        self.glsl.target = target;
        self
    }

    /// Defines a macro before each shader. `name` may have parameters.
    pub fn define(&mut self, name: &str, replacement: &str) -> &mut Self {
        self.preamble_line(&format!("#define {name} {replacement}"))
    }

    pub fn undefine(&mut self, name: &str) -> &mut Self {
        self.preamble_line(&format!("#undef {name}"))
    }

    /// Adds a line that is read before each shader. `text` counts up to its first newline.
    pub fn preamble_line(&mut self, text: &str) -> &mut Self {
        self.glsl.preamble.extend([text.lines().next().unwrap_or_default(), "\n"]);
        self
    }

    /// Reads included files from the file system, with these folders as the search path.
    pub fn search_path(&mut self, folders: impl IntoIterator<Item = impl Into<PathBuf>>) -> &mut Self {
        self.glsl.includer =
            Some(Arc::new(FileIncluder { search_path: folders.into_iter().map(Into::into).collect() }));
        self
    }
}
