//! The formatter, which must keep all tokens and comments, and settle at once.

use spirant::format::{Indent, Language, Options, format, format_file};

use crate::case::{Choices, Fault};

pub fn check(bytes: &[u8], language: Language, choices: &mut Choices) -> Result<(), Fault> {
    let mut options = Options::default();
    options.language = language;
    options.indent = choices.one_of(3, &[Indent::Tab, Indent::Spaces(2)]).unwrap_or_default();
    let Ok(text) = str::from_utf8(bytes) else {
        let once = format_file(bytes, &options).unwrap_or_default();
        return settles(format_file(&once, &options).is_ok_and(|twice| twice == once));
    };
    let once = format(text, &options);
    if !tokens(text, language).eq(tokens(&once, language)) {
        return Err(Fault::new("formatter", "the tokens have changed"));
    }
    settles(format(&once, &options) == once)
}

fn settles(is_same: bool) -> Result<(), Fault> {
    if is_same { Ok(()) } else { Err(Fault::new("formatter", "a second run changes the text")) }
}

/// A text without its blanks, but for those that keep two tokens apart. The words of comments are among them.
fn tokens(text: &str, language: Language) -> impl Iterator<Item = &str> {
    let words = text.split([' ', '\t', '\x0b', '\x0c', '\r', '\n']);
    words.flat_map(move |mut word| {
        std::iter::from_fn(move || {
            let is_c = language == Language::OpenCl && !word.starts_with('\'');
            let token;
            (token, word) = word.split_at(spirant_pp::first_token(word, is_c).1);
            Some(token).filter(|token| !token.is_empty())
        })
    })
}
