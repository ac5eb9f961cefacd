//! A rough reading of a file before preprocessing: its tokens, what it declares, and the brace that it leaves open.

use std::collections::BTreeMap;
use std::ops::Range;

use spirant_source::{File, Pos, lexemes};

pub struct Outline<'a> {
    file: &'a File,
    /// Without the directives.
    tokens: Vec<Range<usize>>,
    /// The last declaration of each global name or macro, and whether it is that of a function.
    declarations: BTreeMap<&'a str, (usize, bool)>,
    /// Its offset.
    pub open_brace: Option<usize>,
}

impl<'a> Outline<'a> {
    pub fn of(file: &'a File) -> Self {
        let text = &*file.text;
        let mut outline = Self { file, tokens: Vec::new(), declarations: BTreeMap::new(), open_brace: None };
        let mut all = lexemes(text, 0..text.len()).into_iter();
        while let Some(token) = all.next() {
            if &text[token.clone()] != "#" {
                outline.tokens.push(token);
                continue;
            }
            let directive: Vec<_> = all.by_ref().take_while(|token| !token.is_empty()).collect();
            if let [word, name, ..] = &directive[..]
                && &text[word.clone()] == "define"
            {
                outline.declarations.insert(&text[name.clone()], (name.start, false));
            }
        }
        outline.find_declarations();
        outline.open_brace = outline.find_open_brace();
        outline
    }

    pub fn text(&self, bytes: Range<usize>) -> &'a str {
        &self.file.text[bytes]
    }

    pub fn position(&self, offset: usize) -> Pos {
        self.file.start.advanced(offset)
    }

    /// The last token before an offset, and the first from there on.
    pub fn around(&self, offset: usize) -> [Option<Range<usize>>; 2] {
        let (before, after) = self.tokens.split_at(self.tokens.partition_point(|token| token.start < offset));
        [before.last().cloned(), after.first().cloned()]
    }

    pub fn declaration_after(&self, name: &str, offset: usize) -> Option<(Pos, bool)> {
        let &(start, is_function) = self.declarations.get(name).filter(|(start, _)| *start > offset)?;
        Some((self.position(start), is_function))
    }

    /// A name is declared if it is outside all brackets and initializers, and stands after a type.
    fn find_declarations(&mut self) {
        let mut depth = 0usize;
        let mut is_in_value = false;
        for [before, name, after] in self.tokens.array_windows() {
            let [before_text, after_text] = [before, after].map(|token| self.text(token.clone()));
            match before_text {
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" => depth = depth.saturating_sub(1),
                "=" | ";" | "," if depth == 0 => is_in_value = before_text == "=",
                _ => {}
            }
            let follows_type = may_end_type(before_text);
            if depth == 0 && !is_in_value && follows_type && matches!(after_text, "(" | "[" | "{" | "=" | ";" | ",") {
                self.declarations.insert(&self.file.text[name.clone()], (name.start, after_text == "("));
            }
        }
    }

    /// If one is left over, the culprit is the first that is closed from further left than its line starts.
    fn find_open_brace(&self) -> Option<usize> {
        let mut open = Vec::new();
        let mut suspect = None;
        let mut indentation = 0;
        let mut end = 0;
        let mut parentheses = 0usize;
        for token in &self.tokens {
            let gap = self.text(end..token.start);
            // A condition or a list of parameters may go on in a line that is indented further.
            if let Some((_, blanks)) = gap.rsplit_once('\n').filter(|_| parentheses == 0) {
                indentation = blanks.len();
            }
            match self.text(token.clone()) {
                "(" => parentheses += 1,
                ")" => parentheses = parentheses.saturating_sub(1),
                "{" => open.push((token.start, indentation)),
                "}" => suspect = suspect.or(open.pop().filter(|&(_, own)| indentation < own)),
                _ => {}
            }
            end = token.end;
        }
        let innermost = *open.last()?;
        Some(suspect.filter(|suspect| suspect.0 > open[0].0).unwrap_or(innermost).0)
    }
}

/// Whether a declared name can follow this text.
pub fn may_end_type(text: &str) -> bool {
    text.ends_with(|last: char| last.is_ascii_alphanumeric() || "_*]},".contains(last))
}
