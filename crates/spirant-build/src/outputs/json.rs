//! JSON with a line for each value.

use std::io::{Result, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

/// What `serde_json::to_string_pretty` gives, with a last newline. That spends half its time on margins, which it
/// writes a level at a time.
pub(super) fn indented(value: &impl Serialize) -> std::result::Result<String, String> {
    let mut serializer = Serializer::with_formatter(Vec::new(), Indenter { depth: 0, has_value: false });
    value.serialize(&mut serializer).map_err(|error| error.to_string())?;
    let mut text = serializer.into_inner();
    text.push(b'\n');
    String::from_utf8(text).map_err(|error| error.to_string())
}

/// The end of a line, and the deepest margin. No report nests further.
const BREAK: &[u8] = b",\n                                ";

struct Indenter {
    depth: usize,
    /// Whether the innermost array or object has any yet.
    has_value: bool,
}

impl Indenter {
    fn line(&self, out: &mut (impl Write + ?Sized), has_comma: bool) -> Result<()> {
        out.write_all(&BREAK[usize::from(!has_comma)..BREAK.len().min(2 + 2 * self.depth)])
    }

    fn open(&mut self, out: &mut (impl Write + ?Sized), bracket: u8) -> Result<()> {
        self.depth += 1;
        self.has_value = false;
        out.write_all(&[bracket])
    }

    fn close(&mut self, out: &mut (impl Write + ?Sized), bracket: u8) -> Result<()> {
        self.depth -= 1;
        if std::mem::replace(&mut self.has_value, true) {
            self.line(out, false)?;
        }
        out.write_all(&[bracket])
    }

    fn item(&mut self, out: &mut (impl Write + ?Sized), is_first: bool) -> Result<()> {
        self.has_value = true;
        self.line(out, !is_first)
    }
}

impl Formatter for Indenter {
    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        self.open(out, b'[')
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        self.close(out, b']')
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, is_first: bool) -> Result<()> {
        self.item(out, is_first)
    }

    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        self.open(out, b'{')
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        self.close(out, b'}')
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, is_first: bool) -> Result<()> {
        self.item(out, is_first)
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        out.write_all(b": ")
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_text_is_that_of_serde_json() {
        let value = serde_json::json!({ "a": [], "b": [{}, { "c": [1, [2]] }, []], "d": { "e": "\n" } });
        assert_eq!(super::indented(&value).unwrap(), format!("{value:#}\n"));
    }
}
