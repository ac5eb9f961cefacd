//! What a caller can choose about reading GLSL.

#![deny(missing_docs, reason = "users see these items")]

use std::sync::Arc;

use spirant_pp::Includer;
use spirant_source::Compatibility;

use crate::dialect::{is_known_version, profile_named};
use crate::opengl::Coordinates;
use crate::{Profile, Resources, Target};

/// What happens after an error.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Recovery {
    /// The input ends there, as in glslang.
    StopAtFirst,
    /// Checking goes on until a syntax error and reports all that follows, as under glslang's `-C`.
    Cascade,
    /// Checking goes on to the end, and keeps quiet about what merely follows from an earlier error.
    #[default]
    Recover,
}

/// How GLSL is read. A flag in parentheses is glslang's for the same choice.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Options {
    /// What the shaders are for.
    pub target: Target,
    /// What happens after an error.
    pub recovery: Recovery,
    /// The shaders were written for OpenGL or WebGL. They are read by its rules, and adapted to the target.
    pub from_opengl: Option<Surface>,
    /// Whose conventions they are adapted to. A translation chooses its own.
    #[doc(hidden)]
    pub coordinates: Coordinates,
    /// The limits of the device.
    pub resources: Resources,
    /// They matter only if the target is relaxed.
    pub relaxed_blocks: RelaxedBlocks,
    /// Whether to act as glslang does where it is merely different.
    pub compatibility: Compatibility,
    /// What GLSL allows and the target environment forbids is an error.
    pub enforces_environment: bool,
    /// A shader without `#version` is desktop GLSL 1.10, not ESSL 1.00.
    pub defaults_to_desktop: bool,
    /// Stands in for the number in `#version`.
    pub version_override: Option<u16>,
    /// The version of a shader without `#version`, or of every shader.
    pub assumed_version: Option<AssumedVersion>,
    /// `#include` works without an `#extension` line.
    pub enables_include: bool,
    /// The same, but the first `#include` turns the extension on, so that other modules do not name it.
    pub implies_include: bool,
    /// Some errors are only warnings (`-r`).
    pub relaxed_errors: bool,
    /// Only `#extension : warn` gives warnings (`-w`).
    pub suppress_warnings: bool,
    /// The classic messages spell types as GLSL does, and end after the first error (`--enhanced-msgs`).
    pub enhanced_messages: bool,
    /// `__FILE__` and the classic messages call the shader 0, not by its path.
    pub numbers_source: bool,
    /// Text that is read before each shader, as `-D`, `-U` and `-P` make it.
    pub preamble: String,
    /// The path of a file that is read before each shader, after the preamble. The includer finds it.
    pub prelude: Option<String>,
    /// Without one, `#include` is an error.
    pub includer: Option<Arc<dyn Includer>>,
    /// What the entry point is called in the module, if not `main`.
    pub entry_point: Option<String>,
    /// The function that is renamed to be the entry point (`--source-entrypoint`).
    pub source_entry_point: Option<String>,
    /// Samplers are dropped, and textures become combined samplers (`--auto-sampled-textures`).
    pub auto_sampled_textures: bool,
    /// The `y` of what is assigned to `gl_Position` is negated (`--invert-y`).
    pub inverts_y: bool,
    /// Vectors in blocks are placed by HLSL's rules (`--hlsl-offsets`).
    pub hlsl_offsets: bool,
    /// `layout(set)` and `layout(binding)` may be larger (`--relax-set-binding-limits`).
    pub relax_set_binding_limits: bool,
    /// The shader is a library: it needs no entry point, and exports its functions (`--no-link`).
    pub compile_only: bool,
}

/// What a shader from OpenGL draws on. Its rows count from the bottom, and those of the other APIs from the top.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Surface {
    /// The picture is the same way up as in OpenGL.
    #[default]
    Screen,
    /// The rows are in the same order as in OpenGL, so a later pass finds them at the same coordinates.
    Texture,
}

/// What stands in for a whole `#version` line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AssumedVersion {
    /// Such as 450.
    pub number: u16,
    /// The word after the number.
    pub profile: Profile,
    /// It holds for a shader that states another version too, with a warning.
    pub is_forced: bool,
}

impl AssumedVersion {
    /// One with these fields.
    pub fn new(number: u16, profile: Profile, is_forced: bool) -> Self {
        Self { number, profile, is_forced }
    }

    /// Reads a known version and its profile, such as `450core` or `310es`, as one that is forced.
    pub fn parse(text: &str) -> Option<Self> {
        let (number, word) = text.split_at_checked(3)?;
        let number = number.parse().ok()?;
        let profile = if word.is_empty() { Profile::None } else { profile_named(word)? };
        is_known_version(number).then_some(Self { number, profile, is_forced: true })
    }
}

/// The blocks in which relaxed Vulkan rules (`-R`) gather loose uniforms and atomic counters.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RelaxedBlocks {
    /// The name, set and binding of the block of uniforms (`--set-default-uniform-block`).
    pub uniforms: Option<(String, u32, u32)>,
    /// What the names of the blocks of counters start with, and their set (`--set-atomic-counter-block`).
    pub counters: Option<(String, u32)>,
    /// Blocks, made up or declared, that are stored otherwise than they would be (`--set-block-backing`).
    pub backings: Vec<(String, Backing)>,
}

/// Where a block is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backing {
    /// In a uniform buffer.
    Uniform,
    /// In a storage buffer.
    Buffer,
    /// Among the push constants.
    PushConstant,
}
