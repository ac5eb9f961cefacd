//! Formatting.

use lsp_types::{DocumentFormattingParams, TextEdit};
use spirant::format::{Indent, Options, format};

use crate::server::{Answer, Server};

impl Server {
    pub fn format(&mut self, parameters: DocumentFormattingParams) -> Answer<Option<Vec<TextEdit>>> {
        let path = self.path(&parameters.text_document)?;
        let mut options = Options::default();
        options.language = self.workspace.language(&path).into();
        options.indent = match parameters.options.insert_spaces {
            true => Indent::Spaces(parameters.options.tab_size.clamp(1, 16) as u8),
            false => Indent::Tab,
        };
        let lines = &self.documents[&path].lines;
        let formatted = format(&lines.text, &options);
        let edits =
            changes(&lines.text, &formatted).map(|(bytes, text)| TextEdit::new(lines.range(&bytes), text.into()));
        Ok(Some(edits.collect()))
    }
}

/// Only blanks differ, so the gaps between the other characters pair up. Edits this small leave the cursor in place.
fn changes<'a>(old: &'a str, new: &'a str) -> impl Iterator<Item = (std::ops::Range<usize>, &'a str)> {
    let pairs = gaps(old).zip(gaps(new)).map(|(before, after)| (before, &new[after]));
    pairs.filter(|(before, after)| old[before.clone()] != **after)
}

/// The blanks before each other character and before the end, even where there are none.
fn gaps(text: &str) -> impl Iterator<Item = std::ops::Range<usize>> {
    let others = text.match_indices(|character: char| !character.is_whitespace()).chain([(text.len(), "")]);
    others.scan(0, |start, (offset, other)| Some(std::mem::replace(start, offset + other.len())..offset))
}
