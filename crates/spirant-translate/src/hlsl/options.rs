//! What can be chosen about HLSL.

/// How to write HLSL.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The shader model, such as 51 for 5.1.
    pub shader_model: u32,
}

impl Default for Options {
    fn default() -> Self {
        Self { shader_model: 50 }
    }
}
