//! Every error, in Skia's words and in ours. One without a wording of ours only follows from another.

mod declarations;
mod expressions;
mod functions;
mod syntax;
mod types;
mod vulkan;

pub(crate) use self::declarations::*;
pub(crate) use self::expressions::*;
pub(crate) use self::functions::*;
pub(crate) use self::syntax::*;
pub(crate) use self::types::*;
pub(crate) use self::vulkan::*;

/// What provokes each message.
pub const EXAMPLES: &[&[spirant_source::Examples]] = &[
    SyntaxProblem::EXAMPLES,
    TypeProblem::EXAMPLES,
    DeclarationProblem::EXAMPLES,
    FunctionProblem::EXAMPLES,
    ExpressionProblem::EXAMPLES,
    VulkanProblem::EXAMPLES,
];
