//! A module for each shader. The code needs neither `std` nor `unsafe`.

use super::original;
use crate::model::{Constant, Element, Field, Interface, Kind, Record, Scalar, Tail, Type, Value};

/// Names are the shader's, and a host seldom uses all of them.
const ALLOWED: &str = "dead_code, missing_docs, nonstandard_style, unused_imports, clippy::all, clippy::pedantic";
/// `Default` is written out instead, since long arrays cannot derive it.
const DERIVED: [&str; 3] = ["Clone", "Copy", "Debug"];

pub fn print(text: &mut String, interfaces: &[Interface], derives: &[String]) {
    let mut all = DERIVED.to_vec();
    for path in derives {
        if path != "Default" && !all.contains(&&**path) {
            all.push(path);
        }
    }
    let derives = all.join(", ");
    for Interface { name, records, constants } in interfaces {
        put!(text, "\n#[allow({ALLOWED})]\npub mod {name} {{");
        for Constant { name, value } in constants {
            let ty = if let Value::Bytes(_) = value { "usize" } else { "u32" };
            put!(text, "    pub const {name}: {ty} = {value};");
        }
        for record in records {
            match original(record, interfaces) {
                Some((owner, first)) => {
                    put!(text, "\n    pub use super::{}::{} as {};", owner.name, first.name, record.name)
                }
                None => {
                    structure(text, record, records, &derives);
                    constructors(text, record, records);
                    assertions(text, record);
                }
            }
            if let Some(Tail { field, alias }) = &record.tail {
                put!(text, "\n    /// An element of the run-time array that follows [`{}`].", record.name);
                field.note.iter().for_each(|note| put!(text, "    /// {note}"));
                put!(text, "    pub type {alias} = {};", spelt(&field.ty, records));
            }
        }
        put!(text, "}}");
    }
}

fn structure(text: &mut String, record: &Record, records: &[Record], derives: &str) {
    let packing = if record.is_packed { format!(", packed({})", record.alignment) } else { String::new() };
    put!(text, "\n    #[repr(C{packing})]\n    #[derive({derives})]\n    pub struct {} {{", record.name);
    for Field { name, ty, note, .. } in &record.fields {
        note.iter().for_each(|note| put!(text, "        /// {note}"));
        put!(text, "        pub {name}: {},", spelt(ty, records));
    }
    put!(text, "    }}");
}

fn constructors(text: &mut String, record: &Record, records: &[Record]) {
    put!(text, "\n    impl Default for {} {{\n        fn default() -> Self {{\n            Self {{", record.name);
    for Field { name, ty, .. } in &record.fields {
        let zero = match ty.element {
            Element::Scalar(Scalar { kind: Kind::Float, .. }) => "0.0",
            Element::Scalar(_) => "0",
            Element::Record(_) => "Default::default()",
        };
        put!(text, "                {name}: {},", repeated(zero, ty));
    }
    put!(text, "            }}\n        }}\n    }}");
    if let Some(Field { ty, .. }) = record.members().next().filter(|_| record.is_wrapper) {
        let ty = spelt(ty, records);
        put!(text, "\n    impl From<{ty}> for {} {{\n        fn from(value: {ty}) -> Self {{", record.name);
        put!(text, "            Self {{ value, ..Default::default() }}\n        }}\n    }}");
    }
}

fn assertions(text: &mut String, record: &Record) {
    let Record { name, size, .. } = record;
    put!(text, "\n    const _: () = {{\n        assert!(::core::mem::size_of::<{name}>() == {size});");
    for Field { name: field, offset, .. } in record.members() {
        put!(text, "        assert!(::core::mem::offset_of!({name}, {field}) == {offset});");
    }
    put!(text, "    }};");
}

fn spelt(ty: &Type, records: &[Record]) -> String {
    match ty.element {
        Element::Record(index) => repeated(&records[index].name, ty),
        Element::Scalar(Scalar { kind: Kind::Signed, bits }) => repeated(&format!("i{bits}"), ty),
        Element::Scalar(Scalar { kind: Kind::Unsigned, bits }) => repeated(&format!("u{bits}"), ty),
        Element::Scalar(Scalar { kind: Kind::Float, bits }) => repeated(&format!("f{bits}"), ty),
    }
}

/// A type or a value inside the arrays of `ty`.
fn repeated(element: &str, ty: &Type) -> String {
    let ends: String = ty.lengths.iter().map(|length| format!("; {length}]")).collect();
    format!("{}{element}{ends}", "[".repeat(ty.lengths.len()))
}
