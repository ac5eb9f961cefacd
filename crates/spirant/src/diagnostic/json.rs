//! Diagnostics for programs to read.

use serde_json::{Value, json};

use super::{Diagnostic, Label, Location, Suggestion};

pub(super) fn value(diagnostic: &Diagnostic) -> Value {
    json!({
        "severity": diagnostic.severity.to_string(),
        "code": diagnostic.code,
        "message": diagnostic.message,
        "location": diagnostic.location.as_ref().map(location),
        "labels": Value::from_iter(diagnostic.labels.iter().map(label)),
        "expansions": Value::from_iter(diagnostic.expansions.iter().map(label)),
        "included_from": Value::from_iter(diagnostic.included_from.iter().map(location)),
        "notes": diagnostic.notes,
        "suggestions": Value::from_iter(diagnostic.suggestions.iter().map(suggestion)),
    })
}

/// It has the keys of [`Format::Json`](super::Format::Json).
#[cfg(feature = "serde")]
impl serde::Serialize for Diagnostic {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        value(self).serialize(serializer)
    }
}

fn label(label: &Label) -> Value {
    json!({ "text": label.text, "location": location(&label.location) })
}

fn suggestion(suggestion: &Suggestion) -> Value {
    json!({ "replacement": suggestion.replacement, "location": location(&suggestion.location) })
}

fn location(location: &Location) -> Value {
    json!({
        "file": &*location.path,
        "line": location.line,
        "column": location.column,
        "end_line": location.end_line,
        "end_column": location.end_column,
        "start": location.bytes.start,
        "end": location.bytes.end,
    })
}
