//! The few ways in which a correct tree can fail to become a module.

use spirant_source::{Diagnostic, Pos, Severity, limits};
use spirant_spirv::build::Limit;
use spirant_spirv::{Op, Version};

use crate::progress::DEEPEST;

#[derive(Clone, Debug)]
pub(crate) enum Problem {
    TooDeep,
    TooLarge,
    SpecializedLength,
    TooLong(Op),
    /// An offset or a stride has more than 32 bits.
    TooFar,
    TooMany(Limit),
    TooManyInstances,
    /// A feature, and the version that it came with.
    TooNew(Version, String),
    /// SPIR-V has no way to say what the text describes.
    Inexpressible(&'static str),
}

impl Problem {
    #[cold]
    pub fn describe(self, at: Pos) -> Box<Diagnostic> {
        let message = match self {
            Self::TooDeep => format!("this is nested past the limit of {DEEPEST} levels"),
            Self::TooLarge => format!("this works on each element in turn, which is past SPIR-V's limit of {} ids", Limit::IDS.most),
            Self::TooFar => "this is past SPIR-V's limit of 4 GiB for an offset or a stride".to_owned(),
Self::SpecializedLength => "this works on each element of an array whose length is a specialization constant, so it must be written as a loop".to_owned(),
Self::TooLong(op) => format!("the shader needs an Op{op:?} longer than the 65535 words that SPIR-V allows"),
            Self::TooMany(Limit { what, most }) => format!("the shader is past SPIR-V's limit of {most} {what}"),
            Self::TooManyInstances => format!("this function is past the limit of {} combinations of image formats and heaps among its arguments", limits::FUNCTION_INSTANCES),
Self::TooNew(first, feature) => {
                let vulkan = [Version::V1_0, Version::V1_3, Version::V1_5].partition_point(|&newest| newest < first);
                format!("`{feature}` needs SPIR-V {first}, so the target must be Vulkan 1.{vulkan} or later")
            }
            Self::Inexpressible(what) => format!("SPIR-V cannot express {what}"),
        };
        let classic = message.clone();
        Box::new(Diagnostic {
            severity: Severity::Error,
            at,
            focus: at,
            message,
            classic,
            labels: Vec::new(),
            notes: Vec::new(),
        })
    }
}
