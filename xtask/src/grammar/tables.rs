//! Writes the look-up tables. Rows refer to each other by spans of integers, so loading them takes no relocations.

use std::collections::HashMap;
use std::fmt::Write;

use super::model::{Entry, Grammar, Kind};
use crate::Result;

const IMPORTS: &str = "\
use super::constants::{Capability, Class::*};
use crate::grammar::Quantifier::*;
use crate::grammar::rows::{Entry as E, Kind, Span as S, Spelling as N};
use crate::grammar::{Category, OperandKind as K, OperandSpec as O};
";

/// The rows of one table. A run of rows that was added before is shared.
#[derive(Default)]
struct Table {
    rows: Vec<String>,
    runs: HashMap<Vec<String>, usize>,
}

impl Table {
    /// Adds a run of rows and returns its span.
    fn add(&mut self, run: impl IntoIterator<Item = String>) -> String {
        let run: Vec<String> = run.into_iter().collect();
        let len = run.len();
        let start = *self.runs.entry(run).or_insert_with_key(|run| {
            self.rows.extend_from_slice(run);
            self.rows.len() - len
        });
        format!("S({start}, {len})")
    }
}

#[derive(Default)]
struct Tables {
    /// Every name, back to back.
    text: Vec<String>,
    text_len: usize,
    text_spans: HashMap<String, String>,
    operands: Table,
    capabilities: Table,
    extensions: Table,
    entries: Table,
    spellings: Table,
}

impl Tables {
    fn name(&mut self, name: &str) -> String {
        let span = self.text_spans.entry(name.into()).or_insert_with(|| {
            self.text.push(name.into());
            self.text_len += name.len();
            format!("S({}, {})", self.text_len - name.len(), name.len())
        });
        span.clone()
    }

    fn entry(&mut self, entry: &Entry) -> String {
        let name = self.name(&entry.names[0]);
        let operands =
            self.operands.add(entry.operands.iter().map(|(kind, count)| format!("O::new(K::{kind}, {count})")));
        let capabilities = self.capabilities.add(entry.capabilities.iter().map(|name| format!("Capability::{name}")));
        let extensions: Vec<String> = entry.extensions.iter().map(|name| self.name(name)).collect();
        let extensions = self.extensions.add(extensions);
        let Entry { value, first_version: first, last_version: last, class, .. } = entry;
        format!("E::new({value}, {name}, [{operands}, {capabilities}, {extensions}], [{first:#x}, {last:#x}], {class})")
    }

    fn kind(&mut self, kind: &Kind) -> String {
        let entries: Vec<String> = kind.entries.iter().map(|entry| self.entry(entry)).collect();
        let mut spellings = Vec::new();
        for (index, entry) in kind.entries.iter().enumerate() {
            spellings.extend(entry.names.iter().map(|name| format!("N({}, {index})", self.name(name))));
        }
        let (name, entries, spellings) =
            (self.name(&kind.name), self.entries.add(entries), self.spellings.add(spellings));
        format!(
            "Kind {{ name: {name}, category: Category::{}, entries: {entries}, spellings: {spellings} }}",
            kind.category
        )
    }
}

pub fn render(grammar: &Grammar) -> Result<String> {
    let mut tables = Tables::default();
    let kinds: Vec<String> = grammar.kinds.iter().map(|kind| tables.kind(kind)).collect();
    let generators: Vec<String> =
        grammar.generators.iter().map(|(id, name)| format!("({id}, {})", tables.name(name))).collect();
    let mut out = String::from(IMPORTS);
    for (name, ty, rows, per_line) in [
        ("KINDS", "Kind", &kinds, 1),
        ("ENTRIES", "E", &tables.entries.rows, 1),
        ("SPELLINGS", "N", &tables.spellings.rows, 5),
        ("OPERANDS", "O", &tables.operands.rows, 4),
        ("CAPABILITIES", "Capability", &tables.capabilities.rows, 3),
        ("EXTENSIONS", "S", &tables.extensions.rows, 8),
        ("GENERATORS", "(u16, S)", &generators, 5),
    ] {
        writeln!(out, "\npub static {name}: [{ty}; {}] = [", rows.len())?;
        for line in rows.chunks(per_line) {
            writeln!(out, "    {},", line.join(", "))?;
        }
        out += "];\n";
    }
    out += "\npub const TEXT: &str = \"\\\n";
    for line in tables.text.chunks(4) {
        writeln!(out, "    {}\\", line.concat())?;
    }
    Ok(out + "\";\n")
}
