//! What goes between two tokens of a line.

use spirant_pp::TokenKind;

use crate::roles::Role::{self, *};
use crate::tokens::Token;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Gap {
    None,
    Space,
    /// A space if the author has any blanks there.
    Either,
}

/// The blanks before `right`.
pub fn between(left: (&Token, Role), right: (&Token, Role)) -> &'static str {
    let is_spaced = match wanted(left, right) {
        Gap::Space => true,
        Gap::None if can_touch(left.0, right.0) => false,
        Gap::None | Gap::Either => !right.0.gap.is_empty(),
    };
    if is_spaced { " " } else { "" }
}

fn wanted((left, before): (&Token, Role), (right, after): (&Token, Role)) -> Gap {
    match (before, after) {
        _ if left.code() == TokenKind::Stray || right.code() == TokenKind::Stray => Gap::Either,
        (InitializerOpen, _) => Gap::Either,
        (BlockOpen, BlockClose) => Gap::None,
        (_, Separator | Close | HeaderEnd | CastEnd) | (Open | Prefix | Selector, _) => Gap::None,
        (_, InitializerClose) => Gap::Either,
        (Separator | Binary | Keyword | HeaderEnd | BlockOpen, _) | (_, Binary | BlockOpen | BlockClose) => Gap::Space,
        (Unsure | CastEnd, _) | (_, Unsure) => Gap::Either,
        // A number may run into a name, and a name into a string.
        (Operand, Operand | Keyword) => Gap::Either,
        // An attribute may follow a parenthesis.
        (Close, Open) if left.text == ")" && right.text == "[" => Gap::Either,
        (_, Postfix | Selector) | (Operand | Close | Postfix, Open) => Gap::None,
        _ => Gap::Space,
    }
}

/// Whether two tokens are sure to stay two without a space, which `- -x` and `1 .x` would not.
fn can_touch(left: &Token, right: &Token) -> bool {
    let stands_alone = |token: &Token| matches!(token.text, "(" | ")" | "[" | "]" | "{" | "}" | "," | ";");
    match (left.code().is_punctuation(), right.code().is_punctuation()) {
        _ if stands_alone(left) || stands_alone(right) => true,
        (true, false) => !(left.text.ends_with('.') && right.is_number()),
        (false, true) => !left.is_number() || right.text == ":",
        _ => false,
    }
}
