//! What every target takes. Each language has options of its own beside these.

use spirant_spirv::ExecutionModel;

use crate::{Origin, Place};

/// How to translate, whatever the language.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The name of the entry point to translate. By default, the first of the module.
    pub entry_point: Option<String>,
    /// Its stage, for a module in which several have the name.
    pub stage: Option<ExecutionModel>,
    /// Where to put resources, in place of where they would go.
    pub places: Vec<(Origin, Place)>,
    /// Negates the y of the position that a stage writes.
    pub flip_y: bool,
    /// Takes the z of that position from Vulkan's range, 0 to w, to OpenGL's, -w to w.
    pub fix_clip_space: bool,
}

impl Options {
    /// The place that the user has chosen for a resource.
    pub fn place_of(&self, origin: Origin) -> Option<Place> {
        self.places.iter().rfind(|&&(chosen, _)| chosen == origin).map(|&(_, place)| place)
    }
}
