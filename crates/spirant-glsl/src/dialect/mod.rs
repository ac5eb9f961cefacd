//! Which GLSL a shader is written in: its version, profile, stage, target, extensions and pragmas.

mod extension;
mod extension_table;
pub(crate) mod families;
mod features;
mod gates;
mod host;
pub(crate) mod need;
mod pragma;
mod profile;
mod shorthands;
mod stage;
mod target;
mod validation;
mod version;

pub(crate) use extension::{Behavior, Extensions};
pub use extension_table::{Ext, Macro, Row};
pub(crate) use gates::Feature;
pub(crate) use gates::how_to_enable;
pub(crate) use need::Need;
pub use pragma::Pragmas;
pub use profile::{Profile, Profiles};
pub use spirant_tree::Stage;
pub use stage::{StageNames, Stages, stage_names};
pub use target::{Api, SpirvVersion, Target, VulkanVersion};
pub(crate) use version::{DESKTOP_VERSIONS, ES_VERSIONS, VersionDirective, is_known_version, profile_named};
