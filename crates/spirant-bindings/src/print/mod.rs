//! The printers, and what they share.

/// Appends a line to a `String`.
macro_rules! put {
    ($text:expr, $($format:tt)*) => {{
        use std::fmt::Write;
        _ = writeln!($text, $($format)*);
    }};
}

mod c;
mod rust;
mod typescript;

use crate::model::{Interface, Record, Value};
use crate::{Language, Options, SIGNATURE};

pub fn file(interfaces: &[Interface], options: &Options) -> String {
    let mut text = format!("{SIGNATURE}\n");
    match options.language {
        Language::Rust => rust::print(&mut text, interfaces, &options.derives),
        Language::C => c::print(&mut text, interfaces),
        Language::TypeScript => typescript::print(&mut text, interfaces),
    }
    text
}

/// The shader that has defined a record already, and the record there.
fn original<'a>(record: &Record, interfaces: &'a [Interface]) -> Option<(&'a Interface, &'a Record)> {
    record.original.map(|(shader, index)| (&interfaces[shader], &interfaces[shader].records[index]))
}

impl std::fmt::Display for Value {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Bytes(bytes) => bytes.fmt(f),
        }
    }
}
