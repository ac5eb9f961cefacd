//! The forms that a compiler's output takes besides a plain module: C source, and dependency files.

use std::fmt::Write;

/// The words of a module as C literals, eight to a line.
pub fn word_lines(words: &[u32]) -> String {
    let mut text = String::with_capacity(words.len() * 12);
    for (index, word) in words.iter().enumerate() {
        let lead = if index == 0 {
            "\t"
        } else if index % 8 == 0 {
            ",\n\t"
        } else {
            ","
        };
        _ = write!(text, "{lead}{word:#010x}");
    }
    text + "\n"
}

/// The rule that tells Make or Ninja what `target` is made from.
pub fn make_rule<'a>(target: &str, sources: impl IntoIterator<Item = &'a str>) -> String {
    let mut rule = escaped(target) + ":";
    for source in sources {
        rule.extend([" ", &escaped(source)]);
    }
    rule + "\n"
}

fn escaped(path: &str) -> String {
    let mut text = String::with_capacity(path.len());
    for character in path.chars() {
        match character {
            ' ' | ':' | '#' | '[' | ']' | '\\' => text.push('\\'),
            '$' => text.push('$'),
            _ => {}
        }
        text.push(character);
    }
    text
}
