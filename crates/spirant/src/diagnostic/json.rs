//! Diagnostics for programs to read.

use serde_json::{Value, json};

use super::{Diagnostic, Label, Location};

pub(super) fn value(diagnostic: &Diagnostic) -> Value {
    json!({
        "severity": diagnostic.severity.to_string(),
        "message": diagnostic.message,
        "location": diagnostic.location.as_ref().map(location),
        "labels": Value::from_iter(diagnostic.labels.iter().map(label)),
        "expansions": Value::from_iter(diagnostic.expansions.iter().map(label)),
        "included_from": Value::from_iter(diagnostic.included_from.iter().map(location)),
        "notes": diagnostic.notes,
    })
}

fn label(label: &Label) -> Value {
    json!({ "text": label.text, "location": location(&label.location) })
}

fn location(location: &Location) -> Value {
    json!({
        "file": &*location.path,
        "line": location.line,
        "column": location.column,
        "start": location.bytes.start,
        "end": location.bytes.end,
    })
}
