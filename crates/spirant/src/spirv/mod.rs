//! Tools for SPIR-V modules from any producer: the text form, validation, optimization, linking, reflection,
//! comparison and translation into other languages.
//!
//! ```
//! use spirant::spirv::{self, Module};
//!
//! let text = r#"
//!     OpCapability Shader
//!     OpMemoryModel Logical GLSL450
//!     OpEntryPoint GLCompute %main "main"
//!     OpExecutionMode %main LocalSize 8 8 1
//! "#;
//! let words = spirv::assemble(text.as_bytes(), Default::default())?;
//! let module = Module::from_words(&words)?;
//!
//! assert!(spirv::disassemble(&module, Default::default())?.contains("OpExecutionMode %1 LocalSize 8 8 1"));
//! let [x, ..] = spirv::reflect(&module)?.entry_points[0].workgroup_size.unwrap();
//! assert_eq!(x.value, Some(8));
//! assert!(spirv::diff(&module, &module)?.is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod flags;
mod link;
mod optimize;
#[cfg(feature = "serde")]
mod report;
mod translate;
mod validate;

use spirant_source::normalize;
pub use spirant_spirv::diff::{Comparand, Difference, Excerpt, Place};
pub use spirant_spirv::read::{Module, ReadError, ReadErrorKind};
pub use spirant_spirv::reflect::pipeline::reflect_pipeline;
pub use spirant_spirv::reflect::reflect;
pub use spirant_spirv::text::{
    AssembleError, AssembleOptions, DisassembleOptions, disassemble as disassemble_to_bytes, listing, write_disassembly,
};
pub use spirant_spirv::{Api, Limit, TargetEnv, Version};
pub use spirant_translate::Options as TranslateOptions;

pub use self::flags::FlagError;
pub use self::link::{LinkConflict, LinkError, LinkOptions, link};
pub(crate) use self::optimize::optimize_compiled;
pub use self::optimize::{
    Goal, OptimizeError, OptimizeOptions, Pass, Preserved, SpecDefault, Step, Transform, optimize,
};
#[cfg(feature = "to-glsl")]
pub use self::translate::joined_samplers;
pub use self::translate::{Refusal, TranslateError, translate, translate_all};
pub(crate) use self::translate::{check as check_translatable, translate_valid};
pub use self::validate::{ValidateOptions, ValidationError, ValidationLimits, validate, validate_for};

/// What [`reflect`] reports.
pub mod reflection {
    pub use spirant_spirv::reflect::{
        Access, Binding, DescriptorKind, Dimension, Element, EntryPoint, Extent, KernelArgument, Member, PushConstants,
        Reflection, ScalarKind, Slot, SpecConstant, Struct, Type, Variable,
    };
    pub use spirant_spirv::{BuiltIn, Dim, ExecutionModel, ImageFormat};

    #[cfg(feature = "serde")]
    pub use super::report::Report;
}

/// What [`reflect_pipeline`] takes and gives, and where the translations of a pipeline have its resources.
pub mod pipeline {
    pub use spirant_spirv::reflect::pipeline::{
        Claim, ColorOutput, LayoutBinding, Pipeline, PipelineError, PushConstantRange, SetLayout, Shader,
        Specialization, Stage, Subject, VertexAttribute,
    };
    pub use spirant_translate::{Clash, SharedResource, Target, targets};
}

/// What [`translate`] takes and gives.
pub mod translation {
    #[cfg(feature = "to-glsl")]
    pub use spirant_translate::glsl;
    #[cfg(feature = "to-hlsl")]
    pub use spirant_translate::hlsl;
    #[cfg(feature = "to-msl")]
    pub use spirant_translate::msl;
    #[cfg(feature = "to-wgsl")]
    pub use spirant_translate::wgsl;
    pub use spirant_translate::{
        Descriptor, Edit, Family, Language, Origin, Place, Resource, ResourceKind, Translation,
    };
}

/// Turns the standard text form into the words of a module.
///
/// The text may have any encoding that [`decode`](crate::decode) takes, but bytes in its strings that are not UTF-8 are
/// kept. [`Diagnostic::of_assembly`](crate::Diagnostic::of_assembly) shows an error with its line.
pub fn assemble(text: &[u8], options: AssembleOptions) -> Result<Vec<u32>, AssembleError> {
    spirant_spirv::text::assemble(&normalize(text), options)
}

/// The bytes of a module that is given as a list of hexadecimal words or bytes, or `None` if `text` is anything else.
pub fn decode_hex(text: &[u8]) -> Option<Vec<u8>> {
    spirant_spirv::read::decode_hex(&normalize(text))
}

/// The text of a module. Bytes in its strings that are not UTF-8 are replaced; [`disassemble_to_bytes`] keeps them.
pub fn disassemble(module: &Module<'_>, options: DisassembleOptions) -> Result<String, ReadError> {
    let text = String::from_utf8(disassemble_to_bytes(module, options)?);
    Ok(text.unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()))
}

/// How two modules differ, other than in numbering, the order of declarations and unused declarations.
///
/// To compare one module with many, or to know which module an error is in, use [`Comparand`].
pub fn diff(first: &Module<'_>, second: &Module<'_>) -> Result<Vec<Difference>, ReadError> {
    Ok(Comparand::new(first)?.differences(&mut Comparand::new(second)?))
}

/// Allows what depends on a feature of the device, which a compiler cannot know to be missing.
pub(crate) fn device_features() -> ValidateOptions {
    let mut options = ValidateOptions::default();
    options.scalar_block_layout = true;
    options.workgroup_scalar_block_layout = true;
    options.allow_local_size_id = true;
    options.allow_offset_texture_operand = true;
    options.allow_any_width_bitwise = true;
    options
}
