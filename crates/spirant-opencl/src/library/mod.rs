//! The built-in functions, which are written in OpenCL C.
//!
//! A definition starts a line with `for (TYPES)` and runs to the next such line. It is a template, and is read once
//! for each of those types that a program calls it with. Within it these names are defined:
//!
//! | Name | Meaning |
//! |---|---|
//! | `T` | the scalar type; `U` and `S` are the unsigned and signed integers of its width |
//! | `V` | the type of the argument itself, vector or not, which has `LANES` lanes |
//! | `R` | the scalar type that a conversion is to give |
//! | `BITS`, `MIN`, `MAX` | the width and range of `T`; `R_BITS`, `R_MIN` and `R_MAX` are those of `R` |
//!
//! A function that has no `V` is applied to each lane of vector arguments. One that returns `bool` gives 1 for a
//! scalar and -1 in a vector. `half` arguments go to the `float` definition if they have none of their own.

use smallvec::SmallVec;

use crate::types::{SCALARS, Scalar};

const TEXTS: [&str; 6] = [
    include_str!("work.cl"),
    include_str!("integer.cl"),
    include_str!("float.cl"),
    include_str!("math.cl"),
    include_str!("convert.cl"),
    include_str!("native.cl"),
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
}

impl Template {
    /// The template whose first line holds the byte at `offset`, if that is the start of its name.
    fn at(text: &'static str, offset: usize) -> Option<Self> {
        let line = &text[text[..offset].rfind('\n')?..];
        let (types, definition) = line.strip_prefix(OPENING)?.split_once(") ")?;
        let (head, rest) = definition.split_once('(')?;
        if offset >= text.len() - definition.len() + head.len() {
            return None;
        }
        let parameter = |text: &'static str| Some((text.split_whitespace().next()?, text.contains('*')));
        let parameters = rest.split_once(')')?.0.split(',').filter_map(parameter).collect();
        Some(Self { types, parameters, text: &definition[..definition.find(OPENING).unwrap_or(definition.len())] })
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

/// All definitions of a function.
pub fn find(name: &str) -> Vec<Template> {
    let needle = format!(" {name}(");
    let finder = memchr::memmem::Finder::new(&needle);
    let within =
        |text: &'static str| finder.find_iter(text.as_bytes()).filter_map(move |at| Template::at(text, at + 1));
    TEXTS.into_iter().flat_map(within).collect()
}
