//! Splits a response file into words.

use std::iter::{Peekable, repeat_n};
use std::str::Chars;

/// What backslashes and single quotes mean.
#[derive(Clone, Copy, PartialEq)]
pub enum Quoting {
    /// A backslash takes the meaning from any character. One that ends a line joins it to the next.
    Shell,
    /// Both are common in paths. So backslashes are special only before `"`, as on a command line, and `'` is a quote
    /// only where it starts a word.
    Windows,
}

impl Quoting {
    pub const NATIVE: Self = if cfg!(windows) { Self::Windows } else { Self::Shell };

    /// Splits at white space that is neither quoted nor escaped.
    pub fn split(self, text: &str) -> Vec<String> {
        let mut words = Vec::new();
        let mut word = None::<String>;
        let mut quote = None;
        let mut characters = text.chars().peekable();
        while let Some(character) = characters.next() {
            let is_quote = character == '"' || character == '\'' && (self == Self::Shell || word.is_none());
            match character {
                '\\' if self == Self::Windows => backslashes(&mut characters, word.get_or_insert_default()),
                '\\' => {
                    if let Some(escaped) = characters.next().filter(|&escaped| escaped != '\n') {
                        word.get_or_insert_default().push(escaped);
                    }
                }
                _ if quote == Some(character) => quote = None,
                _ if is_quote && quote.is_none() => {
                    quote = Some(character);
                    word.get_or_insert_default();
                }
                _ if character.is_ascii_whitespace() && quote.is_none() => words.extend(word.take()),
                _ => word.get_or_insert_default().push(character),
            }
        }
        words.extend(word);
        words
    }
}

/// Reads the rest of a run of backslashes. Before `"` each pair stands for one, and an odd one makes the quote text.
fn backslashes(characters: &mut Peekable<Chars<'_>>, word: &mut String) {
    let count = 1 + std::iter::from_fn(|| characters.next_if_eq(&'\\')).count();
    let is_before_quote = characters.peek() == Some(&'"');
    word.extend(repeat_n('\\', if is_before_quote { count / 2 } else { count }));
    if is_before_quote && count % 2 == 1 {
        word.extend(characters.next());
    }
}

#[cfg(test)]
mod tests {
    use super::Quoting;

    #[test]
    fn a_shell_escapes_anything() {
        assert_eq!(Quoting::Shell.split("a\\ b -D'c d' \"\" e\\\nf"), ["a b", "-Dc d", "", "ef"]);
    }

    #[test]
    fn paths_survive_on_windows() {
        let text = r#"C:\new\ \\host\O'Brien -I"C:\a b\\" -DS=\"s\" '-DT=1 + 1'"#;
        let words = [r"C:\new\", r"\\host\O'Brien", r"-IC:\a b\", r#"-DS="s""#, "-DT=1 + 1"];
        assert_eq!(Quoting::Windows.split(text), words);
    }
}
