//! The catalogues of what the checker can report, in glslang's words and in ours.

mod blocks;
mod built_ins;
mod calls;
mod constructors;
mod cooperative;
mod declarations;
mod environment;
mod expressions;
mod functions;
mod generics;
mod initializers;
mod layouts;
mod limitations;
mod modes;
mod qualifiers;
mod relaxed;
mod resources;
mod semantics;
mod statements;

pub(crate) use self::blocks::*;
pub(crate) use self::built_ins::*;
pub(crate) use self::calls::*;
pub(crate) use self::constructors::*;
pub(crate) use self::cooperative::*;
pub(crate) use self::declarations::*;
pub(crate) use self::environment::*;
pub(crate) use self::expressions::*;
pub(crate) use self::functions::*;
pub(crate) use self::generics::*;
pub(crate) use self::initializers::*;
pub(crate) use self::layouts::*;
pub(crate) use self::limitations::*;
pub(crate) use self::modes::*;
pub(crate) use self::qualifiers::*;
pub(crate) use self::relaxed::*;
pub(crate) use self::resources::*;
pub(crate) use self::semantics::*;
pub(crate) use self::statements::*;
pub(super) use super::report::Report;
use super::report::Speller;
pub(crate) use super::report::Spelt;

/// What provokes each message.
pub const EXAMPLES: &[&[spirant_source::Examples]] = &[
    BlockProblem::EXAMPLES,
    BuiltInProblem::EXAMPLES,
    CallProblem::EXAMPLES,
    ConstructorProblem::EXAMPLES,
    CooperativeProblem::EXAMPLES,
    DeclarationProblem::EXAMPLES,
    EnvironmentProblem::EXAMPLES,
    ExpressionProblem::EXAMPLES,
    FunctionProblem::EXAMPLES,
    GenericProblem::EXAMPLES,
    InitializerProblem::EXAMPLES,
    LayoutProblem::EXAMPLES,
    LimitationProblem::EXAMPLES,
    ModeProblem::EXAMPLES,
    QualifierProblem::EXAMPLES,
    RelaxedProblem::EXAMPLES,
    ResourceProblem::EXAMPLES,
    SemanticsProblem::EXAMPLES,
    StatementProblem::EXAMPLES,
];
