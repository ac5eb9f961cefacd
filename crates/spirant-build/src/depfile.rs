//! Dependency files, for Make and Ninja.

/// The rule that says what `target` is made from, with each path escaped.
pub fn make_rule(target: &str, sources: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut rule = escaped(target) + ":";
    for source in sources {
        rule.extend([" ", &escaped(source.as_ref())]);
    }
    rule + "\n"
}

/// A backslash stands for itself, except in a run that ends before a character with a meaning.
fn escaped(path: &str) -> String {
    let mut text = String::with_capacity(path.len());
    let mut backslashes = 0;
    for character in path.chars() {
        match character {
            // There it can only follow a drive's letter, where Make, Ninja and CMake all expect it bare.
            ':' if cfg!(windows) => text.push(':'),
            ' ' | '\t' | ':' | '#' | '|' => text.extend(std::iter::repeat_n('\\', backslashes + 1).chain([character])),
            '$' => text.push_str("$$"),
            // These would start a command, and have no escape. Make matches the wildcard, and Ninja always rebuilds.
            '\n' | '\r' | ';' => text.push('?'),
            _ => text.push(character),
        }
        backslashes = if character == '\\' { backslashes + 1 } else { 0 };
    }
    text + &"\\".repeat(backslashes)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_path_stays_one_word() {
        let sources = ["[a]\\b", "$(c) #d", "e\\ f", "g;h\n\ti", "j|k\\"];
        let rule = r"x\ y: [a]\b $$(c)\ \#d e\\\ f g?h?\TABi j\|k\\".replace("TAB", "\t");
        assert_eq!(super::make_rule("x y", sources), rule + "\n");
    }

    #[test]
    fn a_colon_is_escaped_unless_it_ends_a_drive() {
        let rule = if cfg!(windows) { "C:\\a: D:/b\n" } else { "C\\:\\a: D\\:/b\n" };
        assert_eq!(super::make_rule(r"C:\a", ["D:/b"]), rule);
    }
}
