//! The kinds of programs.

use spirant_tree::Stage;

/// What an SkSL program is for, which decides its rules and its `main`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A fragment shader.
    Fragment,
    /// A vertex shader.
    Vertex,
    /// A compute shader.
    Compute,
    /// A runtime effect that gives the color at a position.
    Shader,
    /// The same, with what Skia allows only its own effects.
    PrivateShader,
    /// A runtime effect that makes one color from another.
    ColorFilter,
    /// A runtime effect that makes one color from two.
    Blender,
    /// The vertex program of a mesh, which can only be checked.
    MeshVertex,
    /// The fragment program of a mesh, which can only be checked.
    MeshFragment,
}

impl Kind {
    /// The kind that `skslc` takes a file with this extension for.
    pub fn of_extension(extension: &str) -> Option<Self> {
        Some(match extension {
            "sksl" | "frag" => Self::Fragment,
            "vert" => Self::Vertex,
            "compute" => Self::Compute,
            "rts" => Self::Shader,
            "privrts" => Self::PrivateShader,
            "rtcf" => Self::ColorFilter,
            "rtb" => Self::Blender,
            "mvert" => Self::MeshVertex,
            "mfrag" => Self::MeshFragment,
            _ => return None,
        })
    }

    /// The stage of its module.
    pub fn stage(self) -> Stage {
        match self {
            Self::Vertex | Self::MeshVertex => Stage::Vertex,
            Self::Compute => Stage::Compute,
            _ => Stage::Fragment,
        }
    }

    /// Whether the rules for runtime effects apply.
    pub fn is_effect(self) -> bool {
        !matches!(self, Self::Fragment | Self::Vertex | Self::Compute)
    }
}
