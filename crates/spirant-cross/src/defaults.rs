//! How SPIRV-Cross translates unless it is told otherwise.

use spirant::spirv::TranslateOptions;
use spirant::spirv::translation::glsl::{Conventions, Precision, VaryingNames};
use spirant::spirv::translation::{Language, hlsl, msl};

/// Options with which a host that was written for SPIRV-Cross finds each name and index where it expects it.
pub fn default_options(language: Language) -> TranslateOptions {
    let mut options = TranslateOptions::from(language);
    options.glsl.varying_names = VaryingNames::FromSource;
    options.glsl.conventions = Conventions::SpirvCross;
    options.glsl.use_420pack = true;
    options.glsl.float_precision = Precision::Medium;
    options.hlsl = hlsl::Options::spirv_cross();
    options.msl = msl::Options::spirv_cross();
    options
}
