//! Mutations of text that keep to its tokens, operands and statements.

use std::ops::Range;

use fastrand::Rng;

use super::tokens::{self, OPERATORS, is_name, spelling};
use super::vocabulary::Vocabulary;

/// What the seeds cannot teach. In a phrase `@` stands for the piece that it replaces, `$` for an operand from the same
/// text, and `~` for any word of the language.
pub struct Phrases {
    pub expressions: &'static [&'static str],
    pub statements: &'static [&'static str],
    /// Whether a program may have several units.
    pub links: bool,
}

const NUMBERS: &str = "0 1 2 3 4 5 7 8 16 31 32 33 64 255 256 65535 65536 2147483647 4294967295u 0x80000000 -1 0u 1u \
    0.0 -0.0 0.5 1e38 1e999 18446744073709551615ul 100 310 450 true";

pub struct TextMutator<'a> {
    pub phrases: &'static Phrases,
    donors: Vec<&'a [u8]>,
    vocabulary: Vocabulary<'a>,
}

/// One mutation in the making.
struct Edit<'a> {
    mutator: &'a TextMutator<'a>,
    tokens: &'a [&'a [u8]],
    random: &'a mut Rng,
}

/// Each mutation with its weight. It gives the new text, or nothing if it does not apply.
type Mutation = (u32, fn(&mut Edit<'_>) -> Option<Vec<u8>>);

const MUTATIONS: [Mutation; 13] = [
    (10, |edit| edit.change_name(false)),
    (10, |edit| edit.change_name(true)),
    (8, |edit| edit.change_number()),
    (4, |edit| edit.change_operator()),
    (8, |edit| edit.change_by_neighbour()),
    (3, |edit| edit.drop_or_double_tokens()),
    (12, |edit| edit.change_operand()),
    (10, |edit| edit.wrap_operand()),
    (3, |edit| edit.add_dimension()),
    (10, |edit| edit.wrap_statement()),
    (5, |edit| edit.drop_statement()),
    (6, |edit| edit.copy_statement()),
    (12, |edit| edit.splice()),
];

impl<'a> TextMutator<'a> {
    pub fn new(phrases: &'static Phrases, donors: Vec<&'a [u8]>) -> Self {
        Self { phrases, vocabulary: Vocabulary::new(&donors), donors }
    }

    pub fn mutate(&self, text: &[u8], random: &mut Rng) -> Vec<u8> {
        let tokens = tokens::split(if text.is_empty() { b";" } else { text });
        let mut edit = Edit { mutator: self, tokens: &tokens, random };
        loop {
            let (weight, mutation) = MUTATIONS[edit.random.usize(..MUTATIONS.len())];
            if edit.random.u32(..12) < weight
                && let Some(mutant) = mutation(&mut edit).filter(|mutant| mutant != text)
            {
                return mutant;
            }
        }
    }
}

impl<'a> Edit<'a> {
    /// A token of some sort, which is seldom in a directive: most changes to those end the compilation at once.
    fn find(&mut self, is_wanted: impl Fn(&[u8]) -> bool) -> Option<usize> {
        let (tokens, spares_directives) = (self.tokens, self.random.u8(..8) != 0);
        let is_spared =
            |at: usize| spares_directives && tokens[at.saturating_sub(3)..=at].iter().any(|it| it[0] == b'#');
        (0..30).map(|_| self.random.usize(..tokens.len())).find(|&at| is_wanted(spelling(tokens[at])) && !is_spared(at))
    }

    /// An operand where an expression is likely to stand.
    fn operand(&mut self) -> Option<Range<usize>> {
        let at = 1 + self.find(|token| b"=(,[+-*/<>?".contains(&token[token.len() - 1]) || token.starts_with(b"%"))?;
        let starts = |token: &&&[u8]| is_name(token) || token[0].is_ascii_digit() || token[0] == b'(';
        self.tokens.get(at).filter(starts).map(|_| tokens::operand(self.tokens, at))
    }

    fn statement(&mut self) -> Option<Range<usize>> {
        self.find(|_| true).map(|at| tokens::statement(self.tokens, at))
    }

    fn text(&self, range: Range<usize>) -> Vec<u8> {
        self.tokens[range].concat()
    }

    /// The text with `new` in place of some tokens. It ends its line if they did.
    fn replace(&self, range: Range<usize>, new: &[u8]) -> Option<Vec<u8>> {
        let ends_line = self.tokens[range.clone()].last().is_some_and(|token| token.contains(&b'\n'));
        let space: &[u8] = if ends_line { b"\n" } else { b" " };
        let (before, after) = (&self.tokens[..range.start], &self.tokens[range.end..]);
        Some([before, &[new.trim_ascii_end(), space], after].concat().concat())
    }

    fn insert_line(&self, at: usize, line: &[u8]) -> Option<Vec<u8>> {
        Some([&self.tokens[..at], &[line, b"\n"], &self.tokens[at..]].concat().concat())
    }

    fn pick(&mut self, words: &[&'static str]) -> &'static str {
        words[self.random.usize(..words.len())]
    }

    /// Puts a name in place of one that is spelt alike: once, or everywhere, which keeps types in agreement.
    fn change_name(&mut self, is_everywhere: bool) -> Option<Vec<u8>> {
        let at = self.find(|token| is_name(token) && token.len() > 1)?;
        let old = spelling(self.tokens[at]);
        let new = self.mutator.vocabulary.alike(old, self.random);
        let changed = self.tokens.iter().enumerate().flat_map(|(index, token)| {
            let is_changed = index == at || is_everywhere && token.starts_with(old) && spelling(token) == old;
            if is_changed { [new, &token[old.len()..]] } else { [*token, &[]] }
        });
        Some(changed.collect::<Vec<_>>().concat())
    }

    fn change_number(&mut self) -> Option<Vec<u8>> {
        let at = self.find(|token| token[0].is_ascii_digit())?;
        let number = self.pick(&NUMBERS.split(' ').collect::<Vec<_>>());
        self.replace(at..at + 1, number.as_bytes())
    }

    fn change_operator(&mut self) -> Option<Vec<u8>> {
        let family = |token: &[u8]| OPERATORS.into_iter().find(|it| it.iter().any(|it| it.as_bytes() == token));
        let at = self.find(|token| token[0].is_ascii_punctuation() && family(token).is_some())?;
        let operator = self.pick(family(spelling(self.tokens[at]))?);
        self.replace(at..at + 1, operator.as_bytes())
    }

    /// Inserts or substitutes a token that other texts have in such a place.
    fn change_by_neighbour(&mut self) -> Option<Vec<u8>> {
        let (at, vocabulary) = (self.find(is_name)?, &self.mutator.vocabulary);
        let (range, token) = match self.random.u8(..3) {
            0 => (at..at, vocabulary.before(spelling(self.tokens[at]), self.random)?),
            1 => (at..at + 1, vocabulary.before(spelling(self.tokens.get(at + 1)?), self.random)?),
            _ => (at..at + 1, vocabulary.after(spelling(self.tokens[at.checked_sub(1)?]), self.random)?),
        };
        self.replace(range, Some(token).filter(|token| is_name(token))?)
    }

    fn drop_or_double_tokens(&mut self) -> Option<Vec<u8>> {
        let at = self.find(|_| true)?;
        let range = at..self.tokens.len().min(at + self.random.usize(1..3));
        let copies = if self.random.bool() { 0 } else { 2 };
        self.replace(range.clone(), &self.text(range).repeat(copies))
    }

    fn change_operand(&mut self) -> Option<Vec<u8>> {
        let (old, mut new) = (self.operand()?, self.operand()?);
        // Without its indices and fields, an operand is a whole array, struct or block.
        if self.random.u8(..3) == 0 {
            new = old.start..old.start + 1;
        }
        self.replace(old, &self.text(new))
    }

    fn wrap(&mut self, range: Range<usize>, phrases: &[&'static str]) -> Option<Vec<u8>> {
        let (mut text, mut operand) = (Vec::new(), self.operand()?);
        for byte in self.pick(phrases).bytes() {
            match byte {
                b'@' => text.extend(self.text(range.clone()).trim_ascii_end()),
                b'~' => text.extend(self.mutator.vocabulary.name(self.random)),
                b'$' => {
                    operand = match self.random.u8(..4) {
                        0 => self.operand()?,
                        1 => operand.start..operand.start + 1,
                        _ => operand,
                    };
                    text.extend(self.text(operand.clone()).trim_ascii_end());
                }
                _ => text.push(byte),
            }
        }
        self.replace(range, &text)
    }

    fn wrap_operand(&mut self) -> Option<Vec<u8>> {
        self.operand().and_then(|operand| self.wrap(operand, self.mutator.phrases.expressions))
    }

    fn wrap_statement(&mut self) -> Option<Vec<u8>> {
        self.statement().and_then(|statement| self.wrap(statement, self.mutator.phrases.statements))
    }

    /// Makes an array of a name in one place, or wherever it stands.
    fn add_dimension(&mut self) -> Option<Vec<u8>> {
        let at = self.find(is_name)?;
        if self.random.bool() {
            return self.wrap(at..at + 1, &["@[2]", "@[]", "@[$]", "@[2][3]", "@[][2]"]);
        }
        let (name, mut index) = (spelling(self.tokens[at]), self.pick(&["[2]", "[]", "[1000000]"]));
        let indexed = self.tokens.iter().flat_map(|token| match spelling(token) == name {
            true => [name, std::mem::replace(&mut index, "[1]").as_bytes(), &token[name.len()..]],
            false => [*token, &[], &[]],
        });
        Some(indexed.collect::<Vec<_>>().concat())
    }

    fn drop_statement(&mut self) -> Option<Vec<u8>> {
        self.statement().and_then(|statement| self.replace(statement, b""))
    }

    fn copy_statement(&mut self) -> Option<Vec<u8>> {
        let (from, to) = (self.statement()?, self.statement()?);
        let (line, is_inserted) = (self.text(from), self.random.bool());
        if is_inserted { self.insert_line(to.end, &line) } else { self.replace(to, &line) }
    }

    /// Inserts a statement of another text, and the extensions which that enables.
    fn splice(&mut self) -> Option<Vec<u8>> {
        let donor = *self.random.choice(&self.mutator.donors)?;
        let theirs = tokens::split(donor);
        let mut piece = theirs[tokens::statement(&theirs, self.random.choice(0..theirs.len())?)].to_vec();
        let is_global = piece.first().is_some_and(|first| {
            let start = first.as_ptr() as usize - donor.as_ptr() as usize;
            start == 0 || donor[start - 1] == b'\n'
        });
        // A statement of a function uses the donor's variables, for which ours must stand in.
        for at in (0..piece.len()).filter(|_| !is_global || donor.starts_with(b"; ")) {
            let is_variable = piece.get(at + 1).is_some_and(|next| next[0] != b'(' && !is_name(next));
            let is_field = at > 0 && piece[at - 1][0] == b'.';
            if is_name(piece[at]) && is_variable && !is_field && !piece[at].starts_with(b"gl_") {
                piece[at] = self.operand().map_or(piece[at], |operand| spelling(self.tokens[operand.start]));
            }
        }
        let at = self.statement().map(|beside| if self.random.bool() { beside.start } else { beside.end })?;
        let mutant = self.insert_line(at, &piece.concat())?;
        let lines = |text| <[u8]>::split_inclusive(text, |&byte| byte == b'\n');
        let mut mutant: Vec<_> = lines(&mutant).collect();
        let version = mutant.iter().position(|line| line.starts_with(b"#version")).map_or(0, |at| at + 1);
        let extensions: Vec<_> =
            lines(donor).filter(|it| it.starts_with(b"#extension") && !mutant.contains(it)).collect();
        mutant.splice(version..version, extensions);
        Some(mutant.concat())
    }
}
