//! What GLSL calls things, and which version or extension each needs.

pub mod built_ins;
pub mod features;
pub mod functions;
pub mod helpers;
pub mod qualifiers;
pub mod reserved;
