//! Reflection as tables for people to read.

use std::fmt::{self, Display, Formatter};

use hashbrown::HashSet;

use super::{Access, EntryPoint, Extent, KernelArgument, Member, Reflection, Slot, Struct, Type};

impl Display for Reflection {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut sections: Vec<String> = self.entry_points.iter().map(entry_point).collect();
        let arguments = self.kernel_arguments.iter().map(kernel_argument);
        let headings = ["kernel", "ordinal", "name", "kind", "set", "binding", "offset", "size", "id"];
        sections.extend(section("Kernel arguments", headings, arguments));
        let labels = labels(&self.entry_points);
        let users = |used_by: &[usize]| {
            let names = used_by.iter().filter_map(|&index| Some(labels.get(index)?.as_str()));
            names.collect::<Vec<_>>().join(", ")
        };
        let bindings = self.bindings.iter().map(|it| {
            let access = match it.access {
                Access::None => "none",
                Access::Read => "read",
                Access::Write => "write",
                Access::ReadWrite => "read, write",
            };
            let (set, binding, kind) = (it.set.to_string(), it.binding.to_string(), format!("{:?}", it.kind));
            [set, binding, kind, access.into(), it.ty.to_string(), it.name.clone(), users(&it.used_by)]
        });
        sections.extend(section("Bindings", ["set", "binding", "kind", "access", "type", "name", "used by"], bindings));
        let blocks = self.push_constants.iter();
        let blocks = blocks
            .map(|it| [it.offset.to_string(), cell(it.size), it.ty.to_string(), it.name.clone(), users(&it.used_by)]);
        sections.extend(section("Push constants", ["offset", "size", "type", "name", "used by"], blocks));
        let constants = self.spec_constants.iter();
        let constants = constants.map(|it| [it.id.to_string(), it.ty.to_string(), it.name.clone(), it.default.clone()]);
        sections.extend(section("Specialization constants", ["id", "type", "name", "default"], constants));
        sections.extend(self.structs.iter().map(structure));
        f.write_str(&sections.join("\n"))
    }
}

impl Display for Type {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        self.dimensions.iter().try_for_each(|dimension| write!(f, "[{}]", dimension.length))
    }
}

impl Display for Extent {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match (self.value, self.spec_id) {
            (Some(value), Some(id)) => write!(f, "{value} (id {id})"),
            (Some(value), None) => write!(f, "{value}"),
            (None, _) => f.write_str(if self.specialized { "specialized" } else { "" }),
        }
    }
}

/// What tells the entry points apart. The stages of a pipeline are often all called `main`.
fn labels(entries: &[EntryPoint]) -> Vec<String> {
    let names: HashSet<_> = entries.iter().map(|entry| &entry.name).collect();
    let label = |EntryPoint { name, stage, .. }: &EntryPoint| {
        if names.len() == entries.len() { name.clone() } else { format!("{name} ({})", stage.name()) }
    };
    entries.iter().map(label).collect()
}

fn entry_point(entry: &EntryPoint) -> String {
    let mut text = format!("Entry point {}: {}", entry.name, entry.stage.name());
    if let Some([x, y, z]) = entry.workgroup_size {
        text += &format!(", work group {x} x {y} x {z}");
    }
    let variables =
        entry.inputs.iter().map(|input| ("in", input)).chain(entry.outputs.iter().map(|output| ("out", output)));
    let rows = variables.map(|(direction, it)| [direction.into(), slot(it.slot), it.ty.to_string(), it.name.clone()]);
    section(&text, ["", "location", "type", "name"], rows).unwrap_or(text + "\n")
}

fn kernel_argument(argument: &KernelArgument) -> [String; 9] {
    let KernelArgument { kernel, ordinal, name, kind, set, binding, offset, size, spec_id } = argument.clone();
    [kernel, ordinal.to_string(), name, kind, cell(set), cell(binding), cell(offset), cell(size), cell(spec_id)]
}

fn structure(structure: &Struct) -> String {
    let size = structure.size.map(|size| format!(": {size} bytes")).unwrap_or_default();
    let title = format!("Structure {}{size}", structure.name);
    let row = |it: &Member| {
        let strides: Vec<String> = it.ty.dimensions.iter().map(|dimension| cell(dimension.stride)).collect();
        let matrix = cell(it.matrix_stride) + if it.row_major { ", row-major" } else { "" };
        [cell(it.offset), cell(it.size), slot(it.slot), it.ty.to_string(), it.name.clone(), strides.join(" "), matrix]
    };
    let headings = ["offset", "size", "location", "type", "name", "array stride", "matrix stride"];
    section(&title, headings, structure.members.iter().map(row)).unwrap_or(title + "\n")
}

fn slot(slot: Slot) -> String {
    let mut text = slot.built_in.map_or_else(|| cell(slot.location), |built_in| built_in.name().into());
    for (label, value) in [("component", slot.component), ("index", slot.index)] {
        text.extend(value.map(|value| format!(", {label} {value}")));
    }
    text
}

pub(super) fn cell(value: Option<impl Display>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// A title over aligned columns, or nothing if there are no rows. Empty columns are left out.
pub(super) fn section<const N: usize>(
    title: &str,
    headings: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> Option<String> {
    /// A cell that is wider pushes only its own row out of line.
    const WIDEST: usize = 60;
    let rows: Vec<[String; N]> = std::iter::once(headings.map(String::from)).chain(rows).collect();
    let is_filled = |&column: &usize| rows[1..].iter().any(|row| !row[column].trim().is_empty());
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).min(WIDEST);
    let columns: Vec<(usize, usize)> = (0..N).filter(is_filled).map(|column| (column, width(column))).collect();
    let mut text = format!("{title}\n");
    for row in &rows {
        let line: String = columns.iter().map(|&(column, width)| format!("  {:width$}", row[column])).collect();
        text += line.trim_end();
        text.push('\n');
    }
    (rows.len() > 1).then_some(text)
}
