//! The limits of the implementation that a shader is checked against, and their `.conf` form.

#![deny(missing_docs, reason = "users see these items")]

use std::fmt;
use std::ops::{Index, IndexMut};

macro_rules! limits {
    ($($limit:ident = $default:literal,)*) => {
        /// One entry of [`Resources`]. Those from `NonInductiveForLoops` on are switches: zero withdraws a feature that
        /// appendix A of ESSL 1.00 makes optional.
        #[allow(non_camel_case_types, reason = "they are spelt as in a configuration file")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Limit {
            $(
                #[doc = concat!("It is ", stringify!($default), " by default.")]
                $limit,
            )*
        }

        const COUNT: usize = [$(Limit::$limit,)*].len();
        const ALL: [Limit; COUNT] = [$(Limit::$limit,)*];
        const DEFAULTS: [i32; COUNT] = [$($default,)*];
        const NAMES: &str = concat!($(stringify!($limit), " ",)*);
    };
}

limits! {
    MaxLights = 32,
    MaxClipPlanes = 6,
    MaxTextureUnits = 32,
    MaxTextureCoords = 32,
    MaxVertexAttribs = 64,
    MaxVertexUniformComponents = 4096,
    MaxVaryingFloats = 64,
    MaxVertexTextureImageUnits = 32,
    MaxCombinedTextureImageUnits = 80,
    MaxTextureImageUnits = 32,
    MaxFragmentUniformComponents = 4096,
    MaxDrawBuffers = 32,
    MaxVertexUniformVectors = 128,
    MaxVaryingVectors = 8,
    MaxFragmentUniformVectors = 16,
    MaxVertexOutputVectors = 16,
    MaxFragmentInputVectors = 15,
    MinProgramTexelOffset = -8,
    MaxProgramTexelOffset = 7,
    MaxClipDistances = 8,
    MaxComputeWorkGroupCountX = 65535,
    MaxComputeWorkGroupCountY = 65535,
    MaxComputeWorkGroupCountZ = 65535,
    MaxComputeWorkGroupSizeX = 1024,
    MaxComputeWorkGroupSizeY = 1024,
    MaxComputeWorkGroupSizeZ = 64,
    MaxComputeUniformComponents = 1024,
    MaxComputeTextureImageUnits = 16,
    MaxComputeImageUniforms = 8,
    MaxComputeAtomicCounters = 8,
    MaxComputeAtomicCounterBuffers = 1,
    MaxVaryingComponents = 60,
    MaxVertexOutputComponents = 64,
    MaxGeometryInputComponents = 64,
    MaxGeometryOutputComponents = 128,
    MaxFragmentInputComponents = 128,
    MaxImageUnits = 8,
    MaxCombinedImageUnitsAndFragmentOutputs = 8,
    MaxCombinedShaderOutputResources = 8,
    MaxImageSamples = 0,
    MaxVertexImageUniforms = 0,
    MaxTessControlImageUniforms = 0,
    MaxTessEvaluationImageUniforms = 0,
    MaxGeometryImageUniforms = 0,
    MaxFragmentImageUniforms = 8,
    MaxCombinedImageUniforms = 8,
    MaxGeometryTextureImageUnits = 16,
    MaxGeometryOutputVertices = 256,
    MaxGeometryTotalOutputComponents = 1024,
    MaxGeometryUniformComponents = 1024,
    MaxGeometryVaryingComponents = 64,
    MaxTessControlInputComponents = 128,
    MaxTessControlOutputComponents = 128,
    MaxTessControlTextureImageUnits = 16,
    MaxTessControlUniformComponents = 1024,
    MaxTessControlTotalOutputComponents = 4096,
    MaxTessEvaluationInputComponents = 128,
    MaxTessEvaluationOutputComponents = 128,
    MaxTessEvaluationTextureImageUnits = 16,
    MaxTessEvaluationUniformComponents = 1024,
    MaxTessPatchComponents = 120,
    MaxPatchVertices = 32,
    MaxTessGenLevel = 64,
    MaxViewports = 16,
    MaxVertexAtomicCounters = 0,
    MaxTessControlAtomicCounters = 0,
    MaxTessEvaluationAtomicCounters = 0,
    MaxGeometryAtomicCounters = 0,
    MaxFragmentAtomicCounters = 8,
    MaxCombinedAtomicCounters = 8,
    MaxAtomicCounterBindings = 1,
    MaxVertexAtomicCounterBuffers = 0,
    MaxTessControlAtomicCounterBuffers = 0,
    MaxTessEvaluationAtomicCounterBuffers = 0,
    MaxGeometryAtomicCounterBuffers = 0,
    MaxFragmentAtomicCounterBuffers = 1,
    MaxCombinedAtomicCounterBuffers = 1,
    MaxAtomicCounterBufferSize = 16384,
    MaxTransformFeedbackBuffers = 4,
    MaxTransformFeedbackInterleavedComponents = 64,
    MaxCullDistances = 8,
    MaxCombinedClipAndCullDistances = 8,
    MaxSamples = 4,
    MaxMeshOutputVerticesNV = 256,
    MaxMeshOutputPrimitivesNV = 512,
    MaxMeshWorkGroupSizeX_NV = 32,
    MaxMeshWorkGroupSizeY_NV = 1,
    MaxMeshWorkGroupSizeZ_NV = 1,
    MaxTaskWorkGroupSizeX_NV = 32,
    MaxTaskWorkGroupSizeY_NV = 1,
    MaxTaskWorkGroupSizeZ_NV = 1,
    MaxMeshViewCountNV = 4,
    MaxMeshOutputVerticesEXT = 256,
    MaxMeshOutputPrimitivesEXT = 256,
    MaxMeshWorkGroupSizeX_EXT = 128,
    MaxMeshWorkGroupSizeY_EXT = 128,
    MaxMeshWorkGroupSizeZ_EXT = 128,
    MaxTaskWorkGroupSizeX_EXT = 128,
    MaxTaskWorkGroupSizeY_EXT = 128,
    MaxTaskWorkGroupSizeZ_EXT = 128,
    MaxMeshViewCountEXT = 4,
    MaxDualSourceDrawBuffersEXT = 1,
    NonInductiveForLoops = 1,
    WhileLoops = 1,
    DoWhileLoops = 1,
    GeneralUniformIndexing = 1,
    GeneralAttributeMatrixVectorIndexing = 1,
    GeneralVaryingIndexing = 1,
    GeneralSamplerIndexing = 1,
    GeneralVariableIndexing = 1,
    GeneralConstantMatrixVectorIndexing = 1,
}

impl Limit {
    /// In the order of the C interfaces.
    pub const ALL: [Self; COUNT] = ALL;
    /// How many limits are numbers. The switches follow them.
    pub const NUMBERS: usize = Self::NonInductiveForLoops as usize;

    /// Every limit, with its name in a configuration file.
    pub fn spellings() -> impl Iterator<Item = (Self, String)> {
        ALL.into_iter().zip(NAMES.split(' ')).map(|(limit, name)| {
            let mut name = name.to_owned();
            if limit as usize >= Self::NUMBERS {
                name[..1].make_ascii_lowercase();
            }
            (limit, name)
        })
    }
}

/// A value for each [`Limit`]: `resources[limit]`. It prints as a configuration file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Resources([i32; COUNT]);

impl Default for Resources {
    fn default() -> Self {
        Self(DEFAULTS)
    }
}

impl Resources {
    /// Reads pairs of a name and a number, up to the first name without one. A limit that is left out is zero.
    pub fn from_configuration(text: &str) -> (Self, Vec<ConfigurationFault>) {
        let known: Vec<_> = Limit::spellings().collect();
        let mut resources = Self([0; COUNT]);
        let mut faults = Vec::new();
        let mut words = text.split_ascii_whitespace();
        while let Some(name) = words.next() {
            let word = words.next().unwrap_or_default();
            let Some(value) = leading_number(word) else {
                faults.push(ConfigurationFault::NotANumber(word.to_owned()));
                break;
            };
            match known.iter().find(|(_, spelling)| spelling == name) {
                Some(&(limit, _)) => resources[limit] = value,
                None => faults.push(ConfigurationFault::UnknownLimit(name.to_owned())),
            }
        }
        (resources, faults)
    }
}

fn leading_number(word: &str) -> Option<i32> {
    let sign = usize::from(word.starts_with('-'));
    word[..sign + word[sign..].bytes().take_while(u8::is_ascii_digit).count()].parse().ok()
}

impl Index<Limit> for Resources {
    type Output = i32;

    fn index(&self, limit: Limit) -> &i32 {
        &self.0[limit as usize]
    }
}

impl IndexMut<Limit> for Resources {
    fn index_mut(&mut self, limit: Limit) -> &mut i32 {
        &mut self.0[limit as usize]
    }
}

impl fmt::Display for Resources {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Limit::spellings().try_for_each(|(limit, name)| writeln!(f, "{name} {}", self[limit]))
    }
}

/// What is wrong with a configuration file. It prints as glslang's line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ConfigurationFault {
    /// This name is that of no [`Limit`].
    UnknownLimit(String),
    /// This word stands where a number must.
    NotANumber(String),
}

impl fmt::Display for ConfigurationFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownLimit(name) => write!(f, "Warning: unrecognized limit ({name}) in configuration file."),
            Self::NotANumber(word) => {
                write!(f, "Error: '{word}' bad .conf file.  Each name must be followed by one number.")
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_printed_defaults_read_back() {
        let text = Resources::default().to_string();
        assert!(text.contains("\nMinProgramTexelOffset -8\n") && text.contains("\nwhileLoops 1\n"));
        assert_eq!(Resources::from_configuration(&text), (Resources::default(), Vec::new()));
    }

    #[test]
    fn reading_skips_unknown_names_and_stops_at_a_missing_number() {
        let (resources, faults) = Resources::from_configuration("Foo 4 MaxLights 3 MaxClipPlanes x MaxSamples 2");
        assert_eq!((resources[Limit::MaxLights], resources[Limit::MaxSamples]), (3, 0));
        assert_eq!(
            faults,
            [ConfigurationFault::UnknownLimit("Foo".into()), ConfigurationFault::NotANumber("x".into())]
        );
    }
}
