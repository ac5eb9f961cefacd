//! Tells what a token is for, as far as its neighbours show that.

use spirant_pp::TokenKind::{self, *};

use crate::Language;
use crate::nesting::{Control, Nesting, Progress, Shape};
use crate::tokens::Token;

/// The types of GLSL that take arguments in angle brackets.
const GENERIC_TYPES: [&str; 9] = [
    "coopmat",
    "coopvecNV",
    "fcoopmatNV",
    "icoopmatNV",
    "tensorARM",
    "tensorLayoutNV",
    "tensorViewNV",
    "ucoopmatNV",
    "vector",
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    /// A name or a literal.
    Operand,
    /// A word that a statement or an expression may follow.
    Keyword,
    Prefix,
    Postfix,
    Binary,
    /// `.` and its kin.
    Selector,
    /// A comma, a semicolon, or the colon of a label.
    Separator,
    Open,
    Close,
    /// The `)` of `if` or of a loop.
    HeaderEnd,
    /// The `)` of what may be a cast.
    CastEnd,
    BlockOpen,
    BlockClose,
    InitializerOpen,
    InitializerClose,
    /// It is one thing or another, like the `*` of `a * b` in C.
    #[default]
    Unsure,
}

/// What the tokens so far mean for the next.
#[derive(Clone, Default)]
pub struct Roles {
    pub last: Role,
    /// There have been only names and `*` since a parenthesis that starts an operand.
    may_be_cast: bool,
    follows_generic_type: bool,
    /// How many `<` of such types wait for their `>`.
    angles: usize,
}

impl Roles {
    /// The role of a token that `nesting` has yet to pass.
    pub fn pass(&mut self, token: &Token, next: &Token, nesting: &Nesting, language: Language) -> Role {
        let kind = token.code();
        let is_c = language == Language::OpenCl;
        let follows_operand = matches!(self.last, Role::Operand | Role::Close | Role::Postfix | Role::InitializerClose);
        let role = match kind {
            Identifier if is_keyword(token.text) => Role::Keyword,
            Identifier | Integer | Float | Literal | String => Role::Operand,
            Comma | Semicolon => Role::Separator,
            Colon if nesting.awaits_colon() => Role::Binary,
            Colon if nesting.progress == Progress::Case => Role::Separator,
            Dot | Arrow | ColonColon => Role::Selector,
            LeftParen if is_c && next.code() == Star && !is_in_expression(nesting) => self.open_declarator(),
            LeftParen | LeftBracket => Role::Open,
            RightParen | RightBracket | LeftBrace | RightBrace => self.bracket(kind, nesting),
            Less if self.follows_generic_type => Role::Unsure,
            Greater if self.angles > 0 => Role::Unsure,
            Star if is_c && follows_operand && may_be_pointer(next, nesting) => Role::Unsure,
            Plus | Minus | Star | Ampersand | PlusPlus | MinusMinus
                if matches!(self.last, Role::CastEnd | Role::Unsure) =>
            {
                Role::Unsure
            }
            PlusPlus | MinusMinus if follows_operand => Role::Postfix,
            Plus | Minus | Star | Ampersand if follows_operand => Role::Binary,
            Plus | Minus | Star | Ampersand | PlusPlus | MinusMinus | Bang | Tilde => Role::Prefix,
            Colon | Hash | HashHash | Ellipsis | Stray => Role::Unsure,
            _ => Role::Binary,
        };
        self.may_be_cast = match kind {
            LeftParen => is_c && self.last != Role::Operand,
            Identifier => self.may_be_cast,
            _ => self.may_be_cast && role == Role::Unsure,
        };
        self.angles = match kind {
            Less if role == Role::Unsure => self.angles + 1,
            Greater => self.angles.saturating_sub(1),
            Semicolon | LeftBrace => 0,
            _ => self.angles,
        };
        self.follows_generic_type = language == Language::Glsl && GENERIC_TYPES.contains(&token.text);
        self.last = role;
        role
    }

    /// `float (*rows)[4]` looks like a call.
    fn open_declarator(&self) -> Role {
        if self.last == Role::Operand { Role::Unsure } else { Role::Open }
    }

    fn bracket(&self, kind: TokenKind, nesting: &Nesting) -> Role {
        match (kind, nesting.innermost()) {
            (LeftBrace, _) if nesting.takes_initializer() => Role::InitializerOpen,
            (LeftBrace, _) => Role::BlockOpen,
            (RightBrace, Some(Shape::List { .. })) => Role::InitializerClose,
            (RightBrace, _) => Role::BlockClose,
            (RightParen, Some(Shape::List { header_of: Some(_), .. })) => Role::HeaderEnd,
            (RightParen, _) if self.may_be_cast => Role::CastEnd,
            _ => Role::Close,
        }
    }
}

fn is_keyword(word: &str) -> bool {
    matches!(word, "if" | "else" | "for" | "while" | "do" | "switch" | "case" | "return")
}

/// Whether no declaration can be here, but for the type of a cast.
fn is_in_expression(nesting: &Nesting) -> bool {
    match nesting.innermost() {
        Some(Shape::List { header_of: Some(Control::For), .. }) => false,
        Some(Shape::List { closer, .. }) if closer != RightParen || nesting.is_in_block() => true,
        _ => nesting.progress == Progress::Value,
    }
}

/// Whether a `*` before `next` may be part of a type.
fn may_be_pointer(next: &Token, nesting: &Nesting) -> bool {
    matches!(next.text, ")" | "," | "*" | "const" | "restrict" | "volatile") || !is_in_expression(nesting)
}
