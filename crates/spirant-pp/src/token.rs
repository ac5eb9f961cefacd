//! Tokens.

use std::borrow::Cow;

use spirant_source::{Index, Name, Names, Pos, Sources};

use crate::scan;

macro_rules! token_kinds {
    ($($(#[$doc:meta])* $other:ident,)* ; $($punctuation:ident $text:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum TokenKind {
            $($(#[$doc])* $other,)*
            $(#[doc = concat!("`", $text, "`")] $punctuation,)*
        }

        impl TokenKind {
            #[inline]
            pub fn is_punctuation(self) -> bool {
                matches!(self, $(Self::$punctuation)|*)
            }

            /// How punctuation is written. It is empty for all other kinds.
            #[inline]
            pub const fn text(self) -> &'static str {
                match self {
                    $(Self::$punctuation => $text,)*
                    _ => "",
                }
            }
        }
    };
}

token_kinds! {
    /// The end of the input. It repeats for ever.
    End,
    /// An identifier or a keyword: see [`Token::name`].
    Identifier,
    /// See [`Token::integer`] and [`Token::suffix`].
    Integer,
    /// See [`Token::float`] and [`Token::suffix`].
    Float,
    /// [`Token::name`] holds the text between the quotes. In GLSL its escapes are resolved. In C they may stand for
    /// bytes that are no text, and are left to [`unescape`](crate::unescape).
    String,
    /// A number or a character constant of C. [`Token::name`] holds its spelling.
    Literal,
    /// A character that the language has no use for: see [`Token::character`].
    Stray,
    /// Never handed out: the end of a line.
    Newline,
    /// Never handed out: a parameter in the definition of a macro.
    Parameter,
    /// Never handed out: where the replacement of a macro ends.
    MacroEnd,
    ;
    LeftParen "(" RightParen ")" LeftBracket "[" RightBracket "]" LeftBrace "{" RightBrace "}"
    Dot "." Comma "," Colon ":" ColonColon "::" Semicolon ";" Question "?" Hash "#" HashHash "##"
    Plus "+" Minus "-" Star "*" Slash "/" Percent "%" PlusPlus "++" MinusMinus "--"
    Bang "!" Tilde "~" Ampersand "&" Bar "|" Caret "^" ShiftLeft "<<" ShiftRight ">>"
    AndAnd "&&" OrOr "||" CaretCaret "^^"
    Less "<" Greater ">" LessEqual "<=" GreaterEqual ">=" EqualEqual "==" BangEqual "!="
    Equal "=" PlusEqual "+=" MinusEqual "-=" StarEqual "*=" SlashEqual "/=" PercentEqual "%="
    AmpersandEqual "&=" BarEqual "|=" CaretEqual "^=" ShiftLeftEqual "<<=" ShiftRightEqual ">>="
    Arrow "->" Ellipsis "..."
}

/// The type that a literal's suffix asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suffix {
    /// `int` or `float`.
    None,
    /// `u`
    Uint,
    /// `s`
    Int16,
    /// `us`
    Uint16,
    /// `l`
    Int64,
    /// `ul`
    Uint64,
    /// `f`
    Float,
    /// `lf`
    Double,
    /// `hf`
    Float16,
    /// `fe2m1`
    FloatE2M1,
    /// `fe3m2`
    FloatE3M2,
    /// `fe2m3`
    FloatE2M3,
    /// `fue8m0`
    FloatUE8M0,
    /// `fmxint8`
    FloatMxInt8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    pub suffix: Suffix,
    pub(crate) flags: u8,
    pub at: Pos,
    pub(crate) value: u64,
}

const _: () = assert!(size_of::<Token>() == 16);

impl Token {
    /// White space comes before it.
    pub(crate) const SPACED: u8 = 1;
    /// It is the first on a line of a file.
    pub(crate) const STARTS_LINE: u8 = 2;
    /// It named a macro during that macro's own expansion, and so is never expanded (C11 6.10.3.4).
    pub(crate) const INERT: u8 = 4;
    /// It is a number that the preprocessor computed, so no source spells it.
    pub(crate) const COMPUTED: u8 = 8;

    /// `##` follows it.
    pub(crate) const PASTES: u8 = 16;
    /// It is a parameter with `#` before it.
    pub(crate) const QUOTED: u8 = 32;
    /// It is a malformed number. That is no error yet, as pasting may still make a name of it.
    pub(crate) const FLAWED: u8 = 64;
    /// It is the 0 that `__FILE__` gives for a file with a name. It is spelt as that name, which it holds.
    pub(crate) const FILE_NAME: u8 = 128;

    /// A token without a value.
    #[inline]
    pub const fn new(kind: TokenKind, at: Pos) -> Self {
        Self { kind, suffix: Suffix::None, flags: 0, at, value: 0 }
    }

    /// An identifier or a string.
    #[inline]
    pub fn named(kind: TokenKind, name: Name, at: Pos) -> Self {
        Self { value: name.index() as u64, ..Self::new(kind, at) }
    }

    /// The text of an identifier or a string.
    #[inline]
    pub fn name(self) -> Name {
        Name::new(self.value as usize)
    }

    /// The value of an integer literal, which never has a sign.
    #[inline]
    pub fn integer(self) -> u64 {
        if self.has(Self::FILE_NAME) { 0 } else { self.value }
    }

    /// The value of a floating-point literal, in double precision whatever its suffix.
    #[inline]
    pub fn float(self) -> f64 {
        f64::from_bits(self.value)
    }

    /// The character of a stray token.
    pub fn character(self) -> char {
        char::from_u32(self.value as u32).unwrap_or(char::REPLACEMENT_CHARACTER)
    }

    #[inline]
    pub(crate) fn has(self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    #[inline]
    pub(crate) fn set(&mut self, flag: u8, value: bool) {
        self.flags = if value { self.flags | flag } else { self.flags & !flag };
    }

    pub(crate) fn computed(number: i32, at: Pos) -> Self {
        Self { flags: Self::COMPUTED, value: number as u32 as u64, ..Self::new(TokenKind::Integer, at) }
    }

    pub(crate) fn is_hash(self) -> bool {
        matches!(self.kind, TokenKind::Hash | TokenKind::HashHash)
    }

    pub(crate) fn ends_line(self) -> bool {
        matches!(self.kind, TokenKind::Newline | TokenKind::End)
    }

    /// The token as it is written, but a string without its quotes.
    pub fn spelling<'a>(self, names: &'a Names, sources: &'a Sources) -> Cow<'a, str> {
        match self.kind {
            TokenKind::Identifier | TokenKind::String | TokenKind::Literal => names[self.name()].into(),
            TokenKind::Integer if self.has(Self::FILE_NAME) => format!("\"{}\"", &names[self.name()]).into(),
            TokenKind::Integer if self.has(Self::COMPUTED) => (self.value as i32).to_string().into(),
            TokenKind::Integer | TokenKind::Float => scan::first_spelling(sources.text_from(self.at), false),
            TokenKind::Stray => self.character().to_string().into(),
            kind => kind.text().into(),
        }
    }
}
