//! Cuts a file of the library into as many tokens as it takes to find its definitions.

#[derive(Clone, Copy)]
pub struct Token<'a> {
    /// A word, a number, one other character, or the whole line of a directive.
    pub text: &'a str,
    /// White space or a comment comes before it.
    is_spaced: bool,
}

pub fn tokens(mut text: &str) -> Vec<Token<'_>> {
    let is_in_word = |character: char| character.is_alphanumeric() || character == '_';
    let mut tokens = Vec::new();
    let mut is_spaced = false;
    while let Some(first) = text.chars().next() {
        let is_comment = text.starts_with("//");
        let length = match first {
            _ if is_comment || first == '#' => text.find('\n'),
            _ if is_in_word(first) => text.find(|character| !is_in_word(character)),
            _ => Some(first.len_utf8()),
        };
        let token;
        (token, text) = text.split_at(length.unwrap_or(text.len()));
        let is_space = is_comment || first.is_whitespace();
        if !is_space {
            tokens.push(Token { text: token, is_spaced });
        }
        is_spaced = is_space;
    }
    tokens
}

/// The same source, without the comments and indentation that the compiler would only have to pass.
pub fn spell(tokens: &[Token<'_>]) -> String {
    let spell = |token: &Token<'_>| match token.text {
        directive if directive.starts_with('#') => format!("\n{directive}\n"),
        text if token.is_spaced => format!(" {text}"),
        text => text.to_owned(),
    };
    tokens.iter().map(spell).collect()
}

/// What stands before the first `open`, between that and its `close`, and after that.
pub fn split_at_brackets<'t, 'a>(tokens: &'t [Token<'a>], open: &str, close: &str) -> Option<[&'t [Token<'a>]; 3]> {
    let start = tokens.iter().position(|token| token.text == open)?;
    let mut depth = 0;
    let end = (start..tokens.len()).find(|&index| {
        depth += i32::from(tokens[index].text == open) - i32::from(tokens[index].text == close);
        depth == 0
    })?;
    Some([&tokens[..start], &tokens[start + 1..end], &tokens[end + 1..]])
}

/// The items of a list with commas.
pub fn items<'t, 'a>(tokens: &'t [Token<'a>]) -> impl Iterator<Item = &'t [Token<'a>]> {
    tokens.split(|token| token.text == ",").filter(|item| !item.is_empty())
}
