//! Shaders that were written for OpenGL or WebGL, on their way to another API.
//!
//! Such a shader is checked by the rules of plain GLSL. The checker gathers its loose uniforms as under relaxed Vulkan
//! rules, and replaces the built-ins that Vulkan lacks (`check/opengl`). The linker numbers its interface, and converts
//! the position that its last stage hands to the rasterizer.

mod extensions;
mod nodes;
mod position;
pub mod shadertoy;
mod words;

pub(crate) use self::extensions::shapeless_name;
pub(crate) use self::nodes::Nodes;
pub(crate) use self::position::convert_position;
pub(crate) use self::words::words;
use crate::Surface;

/// The conventions of the API that is to run a shader.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Coordinates {
    /// Clip space has y downwards and z from 0. The first row of an image is its top.
    #[default]
    Vulkan,
    /// The same with y upwards, as in WebGPU, Direct3D and Metal.
    Upward,
    /// Clip space has y upwards and z from -w. The first row of an image is its bottom.
    OpenGl,
}

/// What a shader from OpenGL is adapted to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Port {
    pub(crate) surface: Surface,
    pub(crate) coordinates: Coordinates,
    pub(crate) is_shadertoy: bool,
}

impl Port {
    pub(crate) fn leaves_opengl(self) -> bool {
        self.coordinates != Coordinates::OpenGl
    }

    /// Whether the rows of the framebuffer are in the other order than they would be in OpenGL.
    pub(crate) fn reverses_rows(self) -> bool {
        self.leaves_opengl() && self.surface == Surface::Screen
    }

    pub(crate) fn negates_y(self) -> bool {
        matches!(
            (self.coordinates, self.surface),
            (Coordinates::Vulkan, Surface::Screen) | (Coordinates::Upward, Surface::Texture)
        )
    }
}

/// Whether a shader without `#version` is ESSL 1.00 and not GLSL 1.10, which has no precisions.
pub(crate) fn looks_like_es(text: &str) -> bool {
    words(text).any(|word| matches!(word, "lowp" | "mediump" | "highp"))
}
