//! The built-in functions, which are written in OpenCL C.
//!
//! A definition starts a line with `for (TYPES)` and runs to the next such line. It is a template, and is read once
//! for each of those types that a program calls it with. Within it these names are defined:
//!
//! | Name | Meaning |
//! |---|---|
//! | `T` | the scalar type; `U` and `S` are the unsigned and signed integers of its width |
//! | `P` | a vector of two `T`s |
//! | `V` | the type of the argument itself, vector or not |
//! | `R` | the scalar type that a conversion is to give |
//! | `BITS`, `MIN`, `MAX` | the width and range of `T`; `R_BITS`, `R_MIN` and `R_MAX` are those of `R` |
//! | `PI`, `PI_LOW` ... | each of [`CONSTANTS`] as a `T`, and what that lacks of the true value |
//!
//! A function that has no `V` is applied to each lane of vector arguments. One that returns `bool` gives 1 for a
//! scalar and -1 in a vector. `half` arguments go to the `float` definition if they have none of their own.

use std::f64::consts;

use smallvec::SmallVec;
use spirant_numeric::Value;

use crate::types::{SCALARS, Scalar};

/// Each with whether its functions depend on nothing but their arguments.
const TEXTS: [(&str, bool); 7] = [
    (include_str!("work.cl"), false),
    (include_str!("group.cl"), false),
    (include_str!("integer.cl"), true),
    (include_str!("float.cl"), true),
    (include_str!("math.cl"), true),
    (include_str!("convert.cl"), true),
    (include_str!("native.cl"), true),
];

/// Each as the sum of two doubles.
const CONSTANTS: [(&str, f64, f64); 6] = [
    ("PI", consts::PI, 1.2246467991473532e-16),
    ("INVERSE_PI", consts::FRAC_1_PI, -1.9678676675182486e-17),
    ("LN_2", consts::LN_2, 2.3190468138462996e-17),
    ("LOG2_E", consts::LOG2_E, 2.0355273740931033e-17),
    ("LOG2_10", consts::LOG2_10, 1.661617516973592e-16),
    ("LOG10_E", consts::LOG10_E, 1.098319650216765e-17),
];

const OPENING: &str = "\nfor (";

#[derive(Clone)]
pub struct Template {
    /// Scalar types, and the classes `signed`, `unsigned` and `real`.
    types: &'static str,
    /// The type of each parameter, and whether it is in fact a pointer to that.
    pub parameters: SmallVec<[(&'static str, bool); 4]>,
    /// The definition as OpenCL C.
    pub text: &'static str,
    /// It computes its result from numbers alone.
    pub is_pure: bool,
}

impl Template {
    /// The template whose first line holds the byte at `offset`, if that is the start of its name.
    fn at((text, is_pure): (&'static str, bool), offset: usize) -> Option<Self> {
        let line = &text[text[..offset].rfind('\n')?..];
        let (types, definition) = line.strip_prefix(OPENING)?.split_once(") ")?;
        let (head, rest) = definition.split_once('(')?;
        if offset >= text.len() - definition.len() + head.len() {
            return None;
        }
        let parameter = |text: &'static str| Some((text.split_whitespace().next()?, text.contains('*')));
        let parameters: SmallVec<[(&str, bool); 4]> =
            rest.split_once(')')?.0.split(',').filter_map(parameter).collect();
        let is_pure = is_pure && !parameters.iter().any(|parameter| parameter.1);
        Some(Self {
            types,
            parameters,
            is_pure,
            text: &definition[..definition.find(OPENING).unwrap_or(definition.len())],
        })
    }

    pub fn takes(&self, scalar: Scalar) -> bool {
        self.types.split(' ').any(|word| match word {
            "signed" => scalar.is_signed(),
            "unsigned" => scalar.is_unsigned(),
            "real" => scalar.is_float(),
            _ => SCALARS.contains(&(word, scalar)),
        })
    }

    /// The type to assume if the arguments give none that it takes.
    pub fn default_type(&self) -> Option<Scalar> {
        [Scalar::F32, Scalar::I32, Scalar::U32].into_iter().find(|&scalar| self.takes(scalar))
    }

    pub fn takes_whole_vectors(&self) -> bool {
        self.parameters.iter().any(|parameter| parameter.0 == "V")
    }
}

pub fn constant(name: &str, scalar: Scalar) -> Option<Value> {
    let stem = name.strip_suffix("_LOW");
    let &(_, high, low) = CONSTANTS.iter().find(|row| row.0 == stem.unwrap_or(name))?;
    let nearest = Value::from_encoding(scalar, Value::float(scalar, high).encoding());
    Some(if stem.is_some() { Value::float(scalar, high - nearest.as_f64() + low) } else { nearest })
}

/// All definitions of a function.
pub fn find(name: &str) -> Vec<Template> {
    let needle = format!(" {name}(");
    let finder = memchr::memmem::Finder::new(&needle);
    let within = |text: (&'static str, bool)| {
        finder.find_iter(text.0.as_bytes()).filter_map(move |at| Template::at(text, at + 1))
    };
    TEXTS.into_iter().flat_map(within).collect()
}

/// The name of each definition, with repeats.
pub fn names() -> impl Iterator<Item = &'static str> {
    let definitions = TEXTS.into_iter().flat_map(|(text, _)| text.split(OPENING).skip(1));
    definitions.filter_map(|definition| definition.split_once('(')?.0.rsplit(' ').next())
}
