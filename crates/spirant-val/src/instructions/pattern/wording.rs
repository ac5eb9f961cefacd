//! A pattern in the words of a message.

use std::fmt;

use super::{Pattern, Wrapper, bit};
use crate::index::Scalar;

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.wrapper {
            Wrapper::None => {}
            Wrapper::Array(0) => write!(f, "an array, each element ")?,
            Wrapper::Array(length) => write!(f, "an array of {length} elements, each ")?,
            Wrapper::Matrix(columns) => write!(f, "a matrix of {columns} columns, each ")?,
            Wrapper::Pointer if self.scalars == 0 => return write!(f, "a pointer"),
            Wrapper::Pointer => write!(f, "a pointer to ")?,
            Wrapper::Declared(op) => return write!(f, "an Op{op:?}"),
            Wrapper::PointerTo(op) => return write!(f, "a pointer to an Op{op:?}"),
        }
        let vector = if self.count == 0 { "vector".to_owned() } else { format!("{}-component vector", self.count) };
        let forms = ["scalar", &vector, "matrix", "cooperative matrix"];
        write!(f, "a {} of ", chosen(&forms, self.forms.bits()))?;
        if self.widths != 0 {
            write!(f, "{} ", chosen(&["8-bit", "16-bit", "32-bit", "64-bit"], self.widths >> 3))?;
        }
        let has_signed = self.scalars & bit(Scalar::Signed) != 0;
        let scalars = if has_signed { self.scalars & !bit(Scalar::Unsigned) } else { self.scalars };
        write!(f, "{} type", chosen(&["Boolean", "integer", "unsigned integer", "floating-point"], scalars >> 1))
    }
}

/// The names whose bits are set, joined by "or".
fn chosen(names: &[&str], bits: u8) -> String {
    let kept = names.iter().enumerate().filter(|(position, _)| bits >> position & 1 != 0);
    kept.map(|(_, name)| *name).collect::<Vec<_>>().join(" or ")
}
