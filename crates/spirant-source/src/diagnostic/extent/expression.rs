//! Widens a token to the expression that it is part of.

use std::ops::Range;

use super::excerpt::Excerpt;

/// How tightly an operator binds (GLSL 4.60, 5.1).
type Precedence = u8;

const ASSIGNMENT: Precedence = 1;
const SELECTION: Precedence = 2;
const PREFIX: Precedence = 14;
const POSTFIX: Precedence = 15;

impl Excerpt<'_> {
    pub fn operation(&self, index: usize) -> Range<usize> {
        let own = self.group(index);
        match self.precedence(own.start) {
            Some(PREFIX) => own.start..self.end(own.end, PREFIX),
            None if self.is_operand(index) && self.word(own.end) == "(" => own.start..self.group(own.end).end,
            None if self.word(index) == ")" && self.before(own.start) == ">" => {
                self.start(self.type_arguments_ending(own.start).unwrap_or(own.start), POSTFIX)..own.end
            }
            Some(POSTFIX) | None => self.start(own.start, POSTFIX)..own.end,
            // These group from the right, and the others from the left.
            Some(level @ (ASSIGNMENT | SELECTION)) => self.start(own.start, level + 1)..self.end(own.start, level),
            Some(level) => self.start(own.start, level)..self.end(own.end, level + 1),
        }
    }

    pub fn item(&self, index: usize) -> Range<usize> {
        let mut item = self.widened(self.group(index), ASSIGNMENT);
        while self.before(item.start) == "(" && self.word(item.end) == ")" && !self.follows_operand(item.start - 1) {
            item = self.widened(item.start - 1..item.end + 1, ASSIGNMENT);
        }
        item
    }

    pub fn clause(&self, index: usize) -> Range<usize> {
        let mut clause = self.group(index);
        // Whatever stands before a `?` is taken for its condition, unless the token is that `?`.
        let is_selection = self.word(index) == "?";
        loop {
            clause = self.widened(clause, SELECTION + 1);
            if is_selection || self.before(clause.start) == "?" || self.ends_arm(clause.start.wrapping_sub(1)) {
                clause = self.widened(clause, SELECTION);
            }
            let is_listed =
                matches!(self.before(clause.start), "(" | ",") && matches!(self.word(clause.end), ")" | ",");
            match self.opener(clause.start).filter(|&opener| is_listed && self.is_within_expression(opener)) {
                Some(opener) => clause = opener..self.group(opener).end.max(clause.end),
                None => return clause,
            }
        }
    }

    fn widened(&self, tokens: Range<usize>, loosest: Precedence) -> Range<usize> {
        self.start(tokens.start, loosest)..self.end(tokens.end, loosest)
    }

    /// Goes back over operands, and over operators that bind at least so tightly.
    fn start(&self, mut start: usize, loosest: Precedence) -> usize {
        while start > 0 {
            let previous = self.group_ending(start - 1);
            let belongs = match self.word(start - 1) {
                "(" | "[" => false,
                ")" if !self.is_within_expression(previous) => false,
                // Only a cast comes right before an operand.
                ")" if self.is_operand(start) => loosest <= PREFIX && !self.follows_operand(previous),
                ")" | "]" => !self.is_operand(start),
                _ if self.is_operand(previous) => !self.is_operand(start),
                _ => self.precedence(previous).is_some_and(|level| level >= loosest),
            };
            if !belongs {
                break;
            }
            start = previous;
        }
        start
    }

    /// Goes on over operands, and over operators that bind at least so tightly.
    fn end(&self, mut end: usize, loosest: Precedence) -> usize {
        while matches!(self.word(end), "(" | "[")
            || self.is_operand(end) && !self.is_operand(end.wrapping_sub(1))
            || self.precedence(end).is_some_and(|level| level >= loosest)
        {
            end = self.group(end).end;
        }
        end
    }

    fn precedence(&self, index: usize) -> Option<Precedence> {
        Some(match self.word(index) {
            "." | "->" => POSTFIX,
            "++" | "--" if self.follows_operand(index) => POSTFIX,
            "+" | "-" | "*" | "&" if !self.follows_operand(index) => PREFIX,
            "++" | "--" | "!" | "~" => PREFIX,
            "*" | "/" | "%" => 13,
            "+" | "-" => 12,
            "<<" | ">>" => 11,
            "<" | ">" | "<=" | ">=" => 10,
            "==" | "!=" => 9,
            "&" => 8,
            "^" => 7,
            "|" => 6,
            "&&" => 5,
            "^^" => 4,
            "||" => 3,
            "?" => SELECTION,
            ":" if self.ends_arm(index) => SELECTION,
            "=" | "+=" | "-=" | "*=" | "/=" | "%=" | "<<=" | ">>=" | "&=" | "^=" | "|=" => ASSIGNMENT,
            _ => return None,
        })
    }

    /// Whether a token is the `:` of a `?`, and not that of a label.
    fn ends_arm(&self, index: usize) -> bool {
        let before = (0..index).rev().map(|index| self.word(index));
        self.word(index) == ":"
            && before.take_while(|word| !matches!(*word, ";" | "{" | "case")).any(|word| word == "?")
    }

    fn is_operand(&self, index: usize) -> bool {
        match self.word(index) {
            "return" | "case" | "else" | "do" | "." => false,
            _ if self.before(index) == "define" => false,
            word => word.starts_with(|first: char| first.is_ascii_alphanumeric() || "_.\"'".contains(first)),
        }
    }

    fn follows_operand(&self, index: usize) -> bool {
        let before = (0..index).rev().find(|&before| !matches!(self.word(before), "++" | "--"));
        before.is_some_and(|before| self.is_operand(before) || matches!(self.word(before), ")" | "]"))
    }

    /// Whether a token is a `(` that is not part of a statement, a qualifier or the head of a macro.
    fn is_within_expression(&self, opener: usize) -> bool {
        let opens_parameters = self.before(opener.wrapping_sub(1)) == "define"
            && self.bytes(opener - 1..opener).end == self.bytes(opener..opener + 1).start;
        let opens_header = matches!(self.before(opener), "if" | "while" | "for" | "switch" | "layout");
        self.word(opener) == "(" && !opens_parameters && !opens_header
    }
}
