//! Writes a type for each kind that has entries, with a constant for each name.

use std::fmt::Write;

use super::model::Grammar;
use crate::Result;

/// The kinds that reflection hands to users, whose constants need a line in the reference.
const PUBLIC: [&str; 4] = ["BuiltIn", "Dim", "ExecutionModel", "ImageFormat"];

pub fn render(grammar: &Grammar) -> Result<String> {
    let mut out = String::from("use crate::grammar::{Entry, OperandKind, enumeration, mask};\n\n");
    out += "/// The section of the specification that describes an instruction.\n";
    out += "#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]\npub enum Class {\n";
    for class in &grammar.classes {
        writeln!(out, "    {class},")?;
    }
    out += "}\n\nimpl OperandKind {\n";
    for (index, kind) in grammar.kinds.iter().enumerate() {
        writeln!(out, "    pub const {}: Self = Self({index});", kind.name)?;
    }
    out += "}\n";
    for kind in grammar.kinds.iter().filter(|kind| !kind.entries.is_empty()) {
        let (ty, is_mask) = (&kind.name, kind.category == "BitEnum");
        match is_mask {
            true => writeln!(out, "\nmask!({ty});")?,
            false => writeln!(out, "\nenumeration!({ty}, {});", if ty == "Op" { "u16" } else { "u32" })?,
        }
        writeln!(out, "impl {ty} {{")?;
        for entry in &kind.entries {
            let value = if is_mask { format!("{:#x}", entry.value) } else { entry.value.to_string() };
            for name in &entry.names {
                let prefix = if name.starts_with(|first: char| first.is_ascii_digit()) { ty } else { "" };
                if PUBLIC.contains(&ty.as_str()) {
                    writeln!(out, "    /// `{name}`, which is {value}.")?;
                }
                writeln!(out, "    pub const {prefix}{name}: Self = Self({value});")?;
            }
        }
        out += "}\n";
    }
    Ok(out)
}
