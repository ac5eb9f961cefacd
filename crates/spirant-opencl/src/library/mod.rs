//! The built-in functions, which are written in OpenCL C.
//!
//! The build script makes an index of them, and the checker reads a function when a program first calls it.
//!
//! | Where | What |
//! |---|---|
//! | `numeric/` | Functions of their arguments alone. Those without pointers are compiled once for all kernels |
//! | `work/` | Functions that concern the work-item and its memory. Each kernel gets its own |
//! | `prelude.h` | The macros and types that programs start with. The library does not see them |
//! | `check/special.rs` | Functions whose names hold types, or whose arguments decide their shape |
//! | `check/gnu.rs`, `parse/gnu.rs` | The `__builtin_` functions that are such, or that take a type |
//!
//! # Syntax
//!
//! A file is a series of definitions. White space and `//` comments are free, as in C, and a function may hold `#if`.
//!
//! ```text
//! definition  = enumeration | [ "GENERIC" "(" type { "," type } ")" ] function
//! enumeration = "enum" "{" NAME "=" NUMBER { "," NAME "=" NUMBER } "}" ";"
//! type        = "char" | "uchar" | ... | "double" | "signed" | "unsigned" | "real"
//! ```
//!
//! All files see each other's functions and enumerators. A program sees only the functions that are not `static`.
//!
//! A function after `GENERIC` is a template, which is read once for each of those types that it is called with.
//! `signed` and `unsigned` are four integer types each, and `real` is `half`, `float` and `double`. It has these names:
//!
//! | Name | Meaning |
//! |---|---|
//! | `T` | The scalar type |
//! | `Unsigned`, `Signed` | The integers of its width |
//! | `Vector` | The type of the argument itself, of any number of `T`s |
//! | `Pair` | A vector of two `T`s |
//! | `Result` | The scalar type that a conversion is to give |
//! | `BITS`, `MIN`, `MAX` | The width and the range of `T`, with any infinities |
//! | `RESULT_BITS`, `RESULT_MIN`, `RESULT_MAX` | The same for `Result` |
//! | `FRACTION_BITS`, `EXPONENT_BIAS`, `INFINITY` | The format of a floating-point `T`, and its infinity |
//! | `NAN` | A `float` |
//! | `PI`, `INVERSE_PI`, `LN_2`, `LOG2_E`, `LOG2_10`, `LOG10_E` | The nearest `T`. With `_LOW`, what that lacks |
//!
//! Any function has three forms that C lacks, which `parse/primitive.rs` reads:
//!
//! | Form | Meaning |
//! |---|---|
//! | `__as(TYPE, value)` | The same bits as another type |
//! | `__spirv(TYPE, NAME, operands...)` | An instruction, a GLSL.std.450 function, a built-in input or one of `OWN` |
//! | `__series(x, COUNT, a0, a1...)` | `a0 + a1 * x + ...` by Horner's rule. A `float` takes only `COUNT` terms |
//!
//! # Calls
//!
//! - Of the functions that share a name, the first is chosen that has the right number of parameters and takes the type
//!   of the arguments. Failing that, halves go to the one for `float`, and scalar integers to one for `float`, `int` or
//!   `uint`.
//! - A function without a vector parameter is applied to each lane of vector arguments.
//! - One that returns `bool` gives 1 for a scalar and -1 in a vector.
//! - Arithmetic is done as it is written, whatever the options allow a program.

mod binding;

pub use self::binding::Binding;
use crate::types::Scalar;

mod index {
    use super::Parameter::*;
    use super::Template;
    use crate::types::Scalar::*;

    include!(concat!(env!("OUT_DIR"), "/index.rs"));
}

/// One definition of a function.
pub struct Template {
    name: &'static str,
    /// What `T` may be.
    types: &'static [Scalar],
    pub parameters: &'static [Parameter],
    /// Only the library and the compiler may call it.
    pub is_static: bool,
    /// It computes its result from numbers alone.
    pub is_pure: bool,
    /// The definition as OpenCL C.
    pub text: &'static str,
}

/// The type of a parameter, or what it points to. A generic one tells what `T` is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Parameter {
    GenericScalar,
    GenericVector,
    FixedScalar,
    FixedVector,
}

impl Parameter {
    pub fn is_generic(self) -> bool {
        matches!(self, Self::GenericScalar | Self::GenericVector)
    }

    pub fn is_vector(self) -> bool {
        matches!(self, Self::GenericVector | Self::FixedVector)
    }
}

impl Template {
    pub fn takes(&self, scalar: Scalar) -> bool {
        self.types.contains(&scalar)
    }

    /// The type to assume if the arguments give none that it takes.
    pub fn default_type(&self) -> Option<Scalar> {
        [Scalar::F32, Scalar::I32, Scalar::U32].into_iter().find(|&scalar| self.takes(scalar))
    }

    pub fn takes_whole_vectors(&self) -> bool {
        self.parameters.iter().any(|parameter| parameter.is_vector())
    }
}

/// All definitions of a function, in their order.
pub fn find(name: &str) -> &'static [Template] {
    let rest = &index::TEMPLATES[index::TEMPLATES.partition_point(|template| template.name < name)..];
    &rest[..rest.iter().take_while(|template| template.name == name).count()]
}

/// The name of each function that a program may call, with repeats.
pub fn names() -> impl Iterator<Item = &'static str> {
    index::TEMPLATES.iter().filter(|template| !template.is_static).map(|template| template.name)
}

#[test]
fn every_template_is_sound_for_each_of_its_types() {
    let options = crate::Options { spirv: Some(spirant_spirv::Version::V1_3), ..Default::default() };
    let mut checker = crate::check::Checker::new(crate::host::Session::new(&options, None));
    for template in index::TEMPLATES {
        for &scalar in template.types {
            let instance =
                checker.instance(template, Binding { scalar, lanes: 4, result: scalar }, spirant_source::Pos::NONE);
            assert!(instance.is_ok(), "{} for {scalar:?}", template.name);
        }
    }
    assert!(checker.session.sink.take().is_empty());
}
