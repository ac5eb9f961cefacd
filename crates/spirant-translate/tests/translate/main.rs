//! Small shaders and their translations. Each language has a folder of [`cases`].

mod cases;
#[cfg(feature = "glsl")]
mod glsl;
#[cfg(feature = "hlsl")]
mod hlsl;
#[cfg(feature = "msl")]
mod msl;
mod shared;
#[cfg(feature = "wgsl")]
mod wgsl;
