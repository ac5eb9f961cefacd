//! Tokens that are close enough for all the languages. A token includes the space and comments after it.

use std::ops::Range;

#[rustfmt::skip]
pub const OPERATORS: [&[&str]; 5] = [
    &["<<=", ">>=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "="],
    &["==", "!=", "<=", ">=", "<", ">"],
    &["&&", "||", "^^"],
    &["++", "--", "!", "~"],
    &["<<", ">>", "+", "-", "*", "/", "%", "&", "|", "^"],
];

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// The length of the token at the start of `text`, without what follows it.
fn length(text: &[u8]) -> usize {
    let run = |from: usize, has: fn(u8) -> bool| from + text[from..].iter().take_while(|&&byte| has(byte)).count();
    match text {
        [] => 0,
        [b'0'..=b'9', ..] => run(1, |byte| is_word_byte(byte) || byte == b'.'),
        [b'%' | b'#', next, ..] | [next, ..] if is_word_byte(*next) => run(1, is_word_byte),
        [b'<', b'<', b'=', ..] | [b'>', b'>', b'=', ..] => 3,
        [first, second, ..] if b"<>+-*/%&|^=!".contains(first) && (*second == b'=' || second == first) => 2,
        _ => 1,
    }
}

/// A token without the space after it.
pub fn spelling(token: &[u8]) -> &[u8] {
    &token[..length(token)]
}

pub fn is_name(token: &[u8]) -> bool {
    matches!(token, [b'%', first, ..] | [first @ (b'A'..), ..] if is_word_byte(*first))
}

pub fn split(mut text: &[u8]) -> Vec<&[u8]> {
    let mut tokens = Vec::with_capacity(text.len() / 3);
    while !text.is_empty() {
        let mut end = if text.starts_with(b"//") || text.starts_with(b"/*") { 0 } else { length(text) };
        loop {
            end += match &text[end..] {
                [b' ' | b'\t' | b'\r' | b'\n', ..] => 1,
                rest @ [b'/', b'/', ..] => rest.iter().take_while(|&&byte| byte != b'\n').count(),
                rest @ [b'/', b'*', ..] => rest.windows(2).position(|it| it == b"*/").map_or(2, |at| at + 2),
                _ => break,
            };
        }
        tokens.push(&text[..end]);
        text = &text[end..];
    }
    tokens
}

/// Where the bracket at `open` is closed.
fn after_group(tokens: &[&[u8]], open: usize) -> usize {
    let mut depth = 0;
    let closes = |token: &&[u8]| {
        depth += i32::from(b"([{".contains(&token[0])) - i32::from(b")]}".contains(&token[0]));
        depth <= 0
    };
    tokens[open..].iter().position(closes).map_or(tokens.len(), |at| open + at + 1)
}

/// The name, number or group at `start`, with the calls, indices and fields that follow it.
pub fn operand(tokens: &[&[u8]], start: usize) -> Range<usize> {
    let mut end = after_group(tokens, start);
    loop {
        end = match tokens.get(end).map(|token| token[0]) {
            Some(b'(' | b'[') => after_group(tokens, end),
            Some(b'.') => tokens.len().min(end + 2),
            _ => return start..end,
        }
    }
}

/// The statement around `at`; in a text without semicolons, and for a directive, the line.
pub fn statement(tokens: &[&[u8]], at: usize) -> Range<usize> {
    let line_start = tokens[..at].iter().rposition(|token| token.contains(&b'\n')).map_or(0, |it| it + 1);
    let line_end = |from: usize| (from..tokens.len()).find(|&it| tokens[it].contains(&b'\n')).map(|it| it + 1);
    if matches!(tokens[line_start], [b'#' | b'%', ..] | [b'O', b'p', ..]) {
        return line_start..line_end(at).unwrap_or(tokens.len());
    }
    let start = match tokens[..at].iter().rposition(|token| b";{}#".contains(&token[0])) {
        Some(directive) if tokens[directive][0] == b'#' => line_end(directive).map_or(at, |end| end.min(at)),
        before => before.map_or(0, |it| it + 1),
    };
    let mut end = start;
    while let Some(token) = tokens.get(end).filter(|token| token[0] != b'}') {
        end = after_group(tokens, end);
        // Names may follow the braces of a struct or a block.
        let is_followed = || tokens[end..].iter().take(2).any(|token| b";[".contains(&token[0]));
        if token[0] == b';' || token[0] == b'{' && !is_followed() {
            break;
        }
    }
    start..end
}

/// The text, cut after each `;` and around each brace.
pub fn statements(text: &[u8]) -> Vec<&[u8]> {
    text.split_inclusive(|byte| b";{}".contains(byte)).collect()
}

#[test]
fn operands_and_statements_keep_their_brackets_whole() {
    let tokens = split(b"#version 450\nif (a) { b = f(c, 1.5e3)[2].x + d; } // so\ne <<= 1;");
    let text = |range: Range<usize>| String::from_utf8(tokens[range].concat()).unwrap();
    assert_eq!(text(statement(&tokens, 1)), "#version 450\n");
    assert_eq!(text(statement(&tokens, 4)), "if (a) { b = f(c, 1.5e3)[2].x + d; } // so\n");
    assert_eq!(text(statement(&tokens, 9)), "b = f(c, 1.5e3)[2].x + d; ");
    assert_eq!(text(operand(&tokens, 9)), "f(c, 1.5e3)[2].x ");
}
