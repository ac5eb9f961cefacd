//! Switches, and the comment that sets them.

#![deny(missing_docs, reason = "users see these items")]

use std::fmt;

/// How SkSL is compiled. A comment in the program may turn on more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// Converts `float` to `half` without a cast, as runtime effects always do.
    pub allow_narrowing: bool,
    /// Leaves out `RelaxedPrecision`.
    pub force_high_precision: bool,
    /// Reads `sk_FragCoord`, `sk_Clockwise` and `dFdy` as they are, without the uniform `u_skRTFlip`.
    pub no_flip: bool,
    /// Biases `sample` towards larger mipmap levels.
    pub sharpen: bool,
    /// Provides `sk_SecondaryFragColor`.
    pub dual_source_blending: bool,
    /// Declares the `FrontFacing` input even if it is not read.
    pub declare_front_facing: bool,
    /// The value of `sk_Caps.rewriteMatrixVectorMultiply`.
    pub rewrite_matrix_vector_multiply: bool,
    /// Keeps the divisors of blend functions away from zero.
    pub guard_division: bool,
}

/// Words that steer only Skia's optimizer or its text back ends.
const WITHOUT_EFFECT: &str = "NoInline NoOptimize InlineThresholdMax DebugTrace Default AddAndTrueToLoopCondition \
    CannotUseFractForNegativeValues CannotUseFragCoord CannotUseMinAndAbsTogether CannotUseVoidInSequenceExpressions \
    EmulateAbsIntFunction FramebufferFetchSupport MustForceNegatedAtanParamToFloat \
    MustForceNegatedLdexpParamToMultiply NoBuiltinDeterminantSupport NoBuiltinFMASupport NoExternalTextureSupport \
    RemovePowWithConstantExponent RewriteDoWhileLoops RewriteSwitchStatements RewriteMatrixComparisons \
    ShaderDerivativeExtensionString UnfoldShortCircuitAsTernary UsesPrecisionModifiers Version110 Version450Core";

impl Settings {
    /// These settings with those of the first `/*#pragma settings A B*/` in `text`.
    pub fn with_comment(mut self, text: &str) -> Result<Self, UnknownSetting> {
        const OPENING: &str = "/*#pragma settings ";
        let start = memchr::memmem::find(text.as_bytes(), OPENING.as_bytes());
        let comment = start.and_then(|start| text[start + OPENING.len()..].split_once("*/"));
        for word in comment.map_or("", |(words, _)| words).split_ascii_whitespace() {
            *match word {
                "AllowNarrowingConversions" => &mut self.allow_narrowing,
                "ForceHighPrecision" => &mut self.force_high_precision,
                "NoRTFlip" => &mut self.no_flip,
                "Sharpen" => &mut self.sharpen,
                "DualSourceBlending" => &mut self.dual_source_blending,
                "MustDeclareFragmentFrontFacing" => &mut self.declare_front_facing,
                "RewriteMatrixVectorMultiply" => &mut self.rewrite_matrix_vector_multiply,
                "MustGuardDivisionEvenAfterExplicitZeroCheck" => &mut self.guard_division,
                _ if WITHOUT_EFFECT.split(' ').any(|known| known == word) => continue,
                _ => return Err(UnknownSetting(word.to_owned())),
            } = true;
        }
        Ok(self)
    }

    /// The value of `sk_Caps.NAME`.
    pub(crate) fn capability(self, name: &str) -> Option<bool> {
        Some(match name {
            "integerSupport" | "floatIs32Bits" | "builtinDeterminantSupport" => true,
            "mustDoOpBetweenFloorAndAbs" | "atan2ImplementedAsAtanYOverX" | "PerlinNoiseRoundingFix" => false,
            "rewriteMatrixVectorMultiply" => self.rewrite_matrix_vector_multiply,
            "mustGuardDivisionEvenAfterExplicitZeroCheck" => self.guard_division,
            _ => return None,
        })
    }
}

/// A word of the settings comment that means nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnknownSetting(
    /// The word.
    pub String,
);

impl fmt::Display for UnknownSetting {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "`{}` in `#pragma settings` is not a setting", self.0.escape_debug())
    }
}

impl std::error::Error for UnknownSetting {}
