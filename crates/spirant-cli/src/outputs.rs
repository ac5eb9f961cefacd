//! The forms that a compiler's output takes besides a plain module: C source, and dependency files.

pub use spirant_build::word_list;

/// The words of a module as C literals, eight to a line.
pub fn word_lines(words: &[u32]) -> String {
    format!("\t{}\n", word_list(words, 8, ",\n\t"))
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
