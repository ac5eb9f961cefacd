//! Text to tokens.

use spirant_tree::BinaryOp;

use crate::modifiers::Words;
use crate::report::Span;
use crate::types::Type;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Name,
    Type(Type),
    Modifier(Words),
    Keyword(Keyword),
    Bool(bool),
    Integer,
    Float,
    /// `#` and a word.
    Directive,
    Binary(BinaryOp),
    /// `=`, or an operator and `=`.
    Assign(Option<BinaryOp>),
    Increment,
    Decrement,
    /// One of `( ) [ ] { } . , ; : ? ! ~`.
    Mark(u8),
    Invalid,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyword {
    If,
    Else,
    For,
    While,
    Do,
    Switch,
    Case,
    Default,
    Break,
    Continue,
    Discard,
    Return,
    Struct,
    Layout,
}

#[derive(Clone, Copy)]
pub struct Lexer<'a> {
    text: &'a str,
    at: usize,
    is_effect: bool,
    previous: Token,
}

fn is_word_byte(byte: u8) -> bool {
    static TABLE: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0u8);
        while byte.is_ascii() {
            table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$';
            byte += 1;
        }
        table
    };
    TABLE[usize::from(byte)]
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, is_effect: bool) -> Self {
        Self { text, at: 0, is_effect, previous: Token::End }
    }

    pub fn next(&mut self) -> (Token, Span) {
        self.skip_space();
        let start = self.at;
        self.previous = self.token();
        (self.previous, Span { start: start as u32, end: self.at as u32 })
    }

    fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.at..]
    }

    fn skip(&mut self, test: impl Fn(u8) -> bool) {
        let mut at = self.at;
        while self.text.as_bytes().get(at).is_some_and(|&byte| test(byte)) {
            at += 1;
        }
        self.at = at;
    }

    fn follows_dot(&self) -> bool {
        matches!(self.previous, Token::Mark(b'.'))
    }

    fn skip_space(&mut self) {
        loop {
            self.skip(|byte| byte.is_ascii_whitespace());
            match self.rest() {
                rest @ [b'/', b'/', ..] => self.at += memchr::memchr(b'\n', rest).unwrap_or(rest.len()),
                [b'/', b'*', ..] if let Some(length) = self.text[self.at + 2..].find("*/") => self.at += length + 4,
                _ => return,
            }
        }
    }

    fn token(&mut self) -> Token {
        // A swizzle may start with a digit, as in `v.0y`.
        let follows_value = matches!(self.previous, Token::Name | Token::Mark(b')' | b']'));
        match *self.rest() {
            [] => Token::End,
            [b'0'..=b'9', ..] if !self.follows_dot() => self.number(),
            [b'.', b'0'..=b'9', ..] if !follows_value => self.number(),
            [first, ..] if is_word_byte(first) => self.word(),
            [b'#', ..] => {
                self.at += 1;
                self.skip(is_word_byte);
                Token::Directive
            }
            _ => self.punctuation(),
        }
    }

    fn word(&mut self) -> Token {
        let start = self.at;
        self.skip(is_word_byte);
        Token::Keyword(match &self.text[start..self.at] {
            word if word.len() == 1 || self.follows_dot() => return Token::Name,
            "if" => Keyword::If,
            "else" => Keyword::Else,
            "for" => Keyword::For,
            "while" => Keyword::While,
            "do" => Keyword::Do,
            "switch" => Keyword::Switch,
            "case" => Keyword::Case,
            "default" => Keyword::Default,
            "break" => Keyword::Break,
            "continue" => Keyword::Continue,
            "discard" => Keyword::Discard,
            "return" => Keyword::Return,
            "struct" => Keyword::Struct,
            "layout" => Keyword::Layout,
            "true" => return Token::Bool(true),
            "false" => return Token::Bool(false),
            "inout" => return Token::Modifier(Words::IN_OUT),
            word => {
                let ty = Type::named(word, self.is_effect).map(Token::Type);
                return ty.or_else(|| Words::named(word).map(Token::Modifier)).unwrap_or(Token::Name);
            }
        })
    }

    fn number(&mut self) -> Token {
        let mut token = Token::Integer;
        if matches!(self.rest(), [b'0', b'x' | b'X', digit, ..] if digit.is_ascii_hexdigit()) {
            self.at += 2;
            self.skip(|byte| byte.is_ascii_hexdigit());
        } else {
            self.skip(|byte| byte.is_ascii_digit());
            if let [b'.', ..] = self.rest() {
                token = Token::Float;
                self.at += 1;
                self.skip(|byte| byte.is_ascii_digit());
            }
            if let [b'e' | b'E', b'0'..=b'9', ..] | [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] = self.rest() {
                token = Token::Float;
                self.at += 2;
                self.skip(|byte| byte.is_ascii_digit());
            }
        }
        self.at += usize::from(matches!(token, Token::Integer) && matches!(self.rest(), [b'u' | b'U', ..]));
        token
    }

    fn punctuation(&mut self) -> Token {
        use BinaryOp::*;
        let rest = self.rest();
        let assignable = |op, length: usize| match rest.get(length) {
            Some(b'=') => (Token::Assign(Some(op)), length + 1),
            _ => (Token::Binary(op), length),
        };
        let (token, length) = match *rest {
            [b'+', b'+', ..] => (Token::Increment, 2),
            [b'-', b'-', ..] => (Token::Decrement, 2),
            [b'&', b'&', ..] => (Token::Binary(LogicalAnd), 2),
            [b'|', b'|', ..] => (Token::Binary(LogicalOr), 2),
            [b'^', b'^', ..] => (Token::Binary(LogicalXor), 2),
            [b'=', b'=', ..] => (Token::Binary(Equal), 2),
            [b'!', b'=', ..] => (Token::Binary(NotEqual), 2),
            [b'<', b'=', ..] => (Token::Binary(LessOrEqual), 2),
            [b'>', b'=', ..] => (Token::Binary(GreaterOrEqual), 2),
            [b'<', b'<', ..] => assignable(ShiftLeft, 2),
            [b'>', b'>', ..] => assignable(ShiftRight, 2),
            [b'<', ..] => (Token::Binary(Less), 1),
            [b'>', ..] => (Token::Binary(Greater), 1),
            [b'=', ..] => (Token::Assign(None), 1),
            [b'+', ..] => assignable(Add, 1),
            [b'-', ..] => assignable(Subtract, 1),
            [b'*', ..] => assignable(Multiply, 1),
            // Only a comment without an end is left to be seen here.
            [b'/', b'*', ..] => (Token::Invalid, 2),
            [b'/', ..] => assignable(Divide, 1),
            [b'%', ..] => assignable(Remainder, 1),
            [b'&', ..] => assignable(BitwiseAnd, 1),
            [b'|', ..] => assignable(BitwiseOr, 1),
            [b'^', ..] => assignable(BitwiseXor, 1),
            [mark @ (b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'.' | b',' | b';' | b':' | b'?' | b'!' | b'~'), ..] => {
                (Token::Mark(mark), 1)
            }
            _ => (Token::Invalid, self.text.ceil_char_boundary(self.at + 1) - self.at),
        };
        self.at += length;
        token
    }
}

/// The value of a [`Token::Integer`], which is the highest there is if it has too many digits. Bad octal has none.
pub fn integer(text: &str) -> Option<u64> {
    let (digits, radix) = match text.trim_end_matches(['u', 'U']).as_bytes() {
        [b'0', b'x' | b'X', digits @ ..] => (digits, 16),
        [b'0', digits @ ..] => (digits, 8),
        digits => (digits, 10),
    };
    digits.iter().try_fold(0u64, |value, &digit| {
        Some(value.saturating_mul(radix.into()).saturating_add(char::from(digit).to_digit(radix)?.into()))
    })
}

/// Whether programs may not use a name.
pub fn is_reserved(word: &str) -> bool {
    match word {
        "asm" | "atomic" | "attribute" | "cast" | "class" | "double" | "enum" | "extern" | "external" | "fixed"
        | "goto" | "input" | "interface" | "invariant" | "long" | "namespace" | "output" | "packed" | "precision"
        | "public" | "sizeof" | "static" | "superp" | "template" | "this" | "typedef" | "union" | "unsigned"
        | "using" | "varying" | "volatile" | "samplerShadow" => true,
        _ if word.len() < 5 => word.starts_with('$') || word.starts_with("gl_"),
        _ => word.starts_with('$') || word.starts_with("gl_") || is_glsl_type(word.as_bytes()),
    }
}

/// Whether this names one of the types of GLSL that SkSL lacks.
fn is_glsl_type(word: &[u8]) -> bool {
    if let [b'd' | b'f' | b'h', b'v', b'e', b'c', b'2'..=b'4']
    | [b'd', b'm', b'a', b't', b'2'..=b'4']
    | [b'd', b'm', b'a', b't', b'2'..=b'4', b'x', b'2'..=b'4'] = word
    {
        return true;
    }
    let is_resource = |word: &[u8]| {
        let shape = [&b"sampler"[..], b"texture", b"image"].iter().find_map(|stem| word.strip_prefix(*stem));
        let shape = shape.map(|shape| shape.strip_suffix(b"Shadow").unwrap_or(shape));
        let shape = shape.map(|shape| shape.strip_suffix(b"Array").unwrap_or(shape));
        matches!(shape, Some(b"1D" | b"2D" | b"3D" | b"2DMS" | b"2DRect" | b"3DRect" | b"Buffer" | b"Cube"))
            || matches!(word, b"subpassInput" | b"subpassInputMS")
    };
    is_resource(word) || matches!(word, [b'i' | b'u', rest @ ..] if is_resource(rest))
}
