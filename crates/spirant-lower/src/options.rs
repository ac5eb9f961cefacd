//! What the caller decides about a module.

use spirant_source::Compatibility;
use spirant_spirv::{SourceLanguage, Version};
use spirant_tree::Features;

use crate::DebugOptions;

/// The API that consumes the module.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Client {
    Vulkan,
    OpenGl,
}

#[derive(Clone, Copy, Debug)]
pub struct Options<'a> {
    pub version: Version,
    pub client: Client,
    pub source_language: SourceLanguage,
    pub source_version: u32,
    /// The extensions that the source asks for, for `OpSourceExtension`.
    pub source_extensions: &'a [&'a str],
    pub features: Features,
    /// The steps that made the module, for `OpModuleProcessed`.
    pub processes: &'a [&'a str],
    /// The name under which the entry point is exported.
    pub entry_point: &'a str,
    /// Makes `min`, `max` and `clamp` prefer the operand that is not a NaN.
    pub nan_clamp: bool,
    /// Makes `discard` end the invocation in every version, instead of demoting it from SPIR-V 1.6 on.
    pub discard_is_terminate: bool,
    /// Makes a library: there is no entry point, definitions are exported and prototypes imported.
    pub no_link: bool,
    /// Aligns a vector in a block to its component, unless it would then straddle 16 bytes.
    pub hlsl_offsets: bool,
    /// Makes it an error to use what `version` lacks, and leaves out decorations that `client` forbids.
    pub enforces_environment: bool,
    pub compatibility: Compatibility,
    /// Leaves out names and the description of the source.
    pub strip_names: bool,
    /// Ties the code to its source. It has no effect together with `strip_names`.
    pub debug: Option<DebugOptions<'a>>,
}

impl Default for Options<'_> {
    fn default() -> Self {
        Self {
            version: Version::V1_0,
            client: Client::Vulkan,
            source_language: SourceLanguage::Unknown,
            source_version: 0,
            source_extensions: &[],
            features: Features::empty(),
            processes: &[],
            entry_point: "main",
            nan_clamp: false,
            discard_is_terminate: false,
            no_link: false,
            hlsl_offsets: false,
            enforces_environment: true,
            compatibility: Compatibility::default(),
            strip_names: false,
            debug: None,
        }
    }
}
