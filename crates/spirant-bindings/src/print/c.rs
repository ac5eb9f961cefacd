//! A header for C11 and C++11.

use super::original;
use crate::model::{Constant, Element, Field, Interface, Kind, Record, Scalar, Tail, Type};

const OPENING: &str = "#pragma once\n#include <assert.h>\n#include <stddef.h>\n#include <stdint.h>\n";

pub fn print(text: &mut String, interfaces: &[Interface]) {
    text.push_str(OPENING);
    for Interface { name, records, constants } in interfaces {
        put!(text, "\n// {name}");
        for Constant { name, value } in constants {
            put!(text, "#define {name} {value}u");
        }
        for record in records {
            match original(record, interfaces) {
                // C has no empty structs.
                _ if record.size == 0 => {}
                Some((_, original)) => put!(text, "\ntypedef {} {};", original.name, record.name),
                None => structure(text, record, records),
            }
            if let Some(Tail { field, alias }) = &record.tail {
                put!(text, "\n// An element of the run-time array `{}`.{}", field.name, note(field, " "));
                put!(text, "typedef {};", declaration(alias, &field.ty, records));
            }
        }
    }
}

fn structure(text: &mut String, record: &Record, records: &[Record]) {
    let Record { name, size, .. } = record;
    text.push('\n');
    if record.is_packed {
        put!(text, "#pragma pack(push, {})", record.alignment);
    }
    put!(text, "typedef struct {name} {{");
    for field in &record.fields {
        put!(text, "    {};{}", declaration(&field.name, &field.ty, records), note(field, " // "));
    }
    put!(text, "}} {name};");
    if record.is_packed {
        put!(text, "#pragma pack(pop)");
    }
    put!(text, "static_assert(sizeof({name}) == {size}, \"the size is not the shader's\");");
    for Field { name: field, offset, .. } in record.members() {
        put!(text, "static_assert(offsetof({name}, {field}) == {offset}, \"the offset is not the shader's\");");
    }
}

fn note(field: &Field, separator: &str) -> String {
    field.note.as_ref().map(|note| format!("{separator}{note}")).unwrap_or_default()
}

fn declaration(name: &str, ty: &Type, records: &[Record]) -> String {
    let element = match ty.element {
        Element::Record(index) => records[index].name.clone(),
        Element::Scalar(Scalar { kind: Kind::Signed, bits }) => format!("int{bits}_t"),
        Element::Scalar(Scalar { kind: Kind::Unsigned, bits }) => format!("uint{bits}_t"),
        Element::Scalar(Scalar { kind: Kind::Float, bits: 32 }) => "float".into(),
        Element::Scalar(Scalar { kind: Kind::Float, .. }) => "double".into(),
    };
    let lengths: String = ty.lengths.iter().rev().map(|length| format!("[{length}]")).collect();
    format!("{element} {name}{lengths}")
}
