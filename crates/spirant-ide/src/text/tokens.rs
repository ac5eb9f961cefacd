//! The tokens of a text before preprocessing, with the brackets and directives that hold them.

use std::ops::Range;

use spirant_source::lexemes;

/// A token goes by its index. The end of a directive is an empty one.
pub struct Tokens<'a> {
    text: &'a str,
    tokens: Vec<Token>,
    /// The conditionals that are open at the end, each from its `#if` to the end of its latest `#else` or `#elif`.
    pub open_conditionals: Vec<Range<usize>>,
}

struct Token {
    bytes: Range<usize>,
    /// The innermost bracket that is open around it, or the `#` of its directive.
    parent: Option<u32>,
    /// The other end of a bracket or a directive.
    partner: Option<u32>,
}

/// A conditional that has not met its `#endif`.
struct Conditional {
    head: Range<usize>,
    /// The bracket around it. Each branch starts from there, as branches may open a function in different ways.
    parent: Option<u32>,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self::from(text, 0)
    }

    /// Those of the last lines alone, which are enough to tell what is being written at the end.
    pub fn of_tail(text: &'a str) -> Self {
        const TAIL_BYTES: usize = 16 << 10;
        let mut start = super::line_at(text, text.len().saturating_sub(TAIL_BYTES)).start;
        while text[..start].trim_end_matches(['\r', '\n']).ends_with('\\') {
            start = super::line_at(text, start - 1).start;
        }
        Self::from(text, super::comments::open_comment(&text[..start]).unwrap_or(start))
    }

    fn from(text: &'a str, start: usize) -> Self {
        let tokens =
            lexemes(text, start..text.len()).into_iter().map(|bytes| Token { bytes, parent: None, partner: None });
        let mut all = Self { text, tokens: tokens.collect(), open_conditionals: Vec::new() };
        all.match_brackets();
        all
    }

    fn match_brackets(&mut self) {
        let mut open = None;
        let mut hash = None;
        let mut conditionals = Vec::new();
        for index in 0..self.len() {
            self.tokens[index].parent = open;
            match self.word(index).as_bytes() {
                b"#" if hash.is_none() => {
                    hash = Some(index);
                    open = Some(index as u32);
                }
                b"(" | b"[" | b"{" => open = Some(index as u32),
                b")" | b"]" | b"}" if let Some(opener) = self.opener_for(index) => open = self.pair(opener, index),
                b"" if let Some(hash) = hash.take() => {
                    open = self.pair(hash, index);
                    self.follow_conditional(hash, index, &mut conditionals, &mut open);
                }
                _ => {}
            }
        }
        self.open_conditionals = conditionals.into_iter().map(|conditional| conditional.head).collect();
    }

    /// A brace also closes a few parentheses that were left open within it.
    fn opener_for(&self, closer: usize) -> Option<usize> {
        const MOST_UNCLOSED: usize = 8;
        let is_brace = self.word(closer) == "}";
        let mut around = self.ancestors(closer).take_while(|&opener| self.word(opener) != "#");
        if is_brace {
            around.take(MOST_UNCLOSED).find(|&opener| self.word(opener) == "{")
        } else {
            around.next().filter(|&opener| self.word(opener) != "{")
        }
    }

    /// Gives the bracket around both.
    fn pair(&mut self, opener: usize, closer: usize) -> Option<u32> {
        self.tokens[opener].partner = Some(closer as u32);
        self.tokens[closer].partner = Some(opener as u32);
        self.tokens[closer].parent = self.tokens[opener].parent;
        self.tokens[opener].parent
    }

    fn follow_conditional(&self, hash: usize, end: usize, conditionals: &mut Vec<Conditional>, open: &mut Option<u32>) {
        let line = self.bytes(hash).start..self.bytes(end).end;
        match (self.word(hash + 1), conditionals.last_mut()) {
            ("if" | "ifdef" | "ifndef", _) => conditionals.push(Conditional { head: line, parent: *open }),
            ("else" | "elif", Some(conditional)) => {
                conditional.head.end = line.end;
                *open = conditional.parent;
            }
            ("endif", _) => _ = conditionals.pop(),
            _ => {}
        }
    }

    pub fn len(&self) -> usize {
        self.tokens.len()
    }

    /// An index past the last token gives the end of the text.
    pub fn bytes(&self, index: usize) -> Range<usize> {
        self.tokens.get(index).map_or(self.text.len()..self.text.len(), |token| token.bytes.clone())
    }

    pub fn word(&self, index: usize) -> &'a str {
        &self.text[self.bytes(index)]
    }

    /// The token that is `distance` before another.
    pub fn word_before(&self, index: usize, distance: usize) -> &'a str {
        index.checked_sub(distance).map_or("", |index| self.word(index))
    }

    pub fn follows_dot(&self, index: usize) -> bool {
        matches!(self.word_before(index, 1), "." | "->")
    }

    pub fn starting_at(&self, offset: usize) -> Option<usize> {
        self.tokens.binary_search_by_key(&offset, |token| token.bytes.start).ok()
    }

    /// The other end of a bracket or a directive. What is never closed ends with the text.
    pub fn partner(&self, index: usize) -> usize {
        self.tokens.get(index).and_then(|token| token.partner).map_or(self.len(), |partner| partner as usize)
    }

    pub fn parent(&self, index: usize) -> Option<usize> {
        Some(self.tokens.get(index)?.parent? as usize)
    }

    /// The innermost first.
    pub fn ancestors(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.parent(index), |&parent| self.parent(parent))
    }

    /// The `#` of the directive that holds a token.
    pub fn directive_of(&self, index: usize) -> Option<usize> {
        self.ancestors(index).find(|&ancestor| self.word(ancestor) == "#")
    }

    /// Whether a token stands where `binding` does in `layout(set = 0, binding = 1)`.
    pub fn is_layout_key(&self, index: usize) -> bool {
        let is_in_layout = self.parent(index).is_some_and(|parent| self.word_before(parent, 1) == "layout");
        is_in_layout && matches!(self.word_before(index, 1), "(" | ",")
    }

    /// The brace whose names stay within it, or the parenthesis or directive, that holds a declared name. The braces of
    /// an enumeration and of a block without an instance name do not count.
    pub fn declaring_bracket(&self, name: usize) -> Option<usize> {
        self.ancestors(name).find(|&bracket| {
            let before = [1, 2].map(|distance| self.word_before(bracket, distance));
            let is_block = super::is_name(before[0])
                && !before.iter().any(|word| matches!(*word, "struct" | "union" | "else" | "do"))
                && self.word(self.partner(bracket) + 1) == ";";
            self.word(bracket) != "{" || !(is_block || before.contains(&"enum"))
        })
    }
}
