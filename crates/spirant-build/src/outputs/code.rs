//! Modules and translations as source code.

use spirant::bindings::{SIGNATURE, identifier};

/// A language that modules can be written in.
#[derive(Clone, Copy)]
pub enum Language {
    C,
    Rust,
}

/// A constant of the generated file.
pub struct Declaration {
    pub identifier: String,
    pub code: String,
}

impl Language {
    pub fn file_name(self) -> &'static str {
        match self {
            Self::C => "shaders.h",
            Self::Rust => "shaders.rs",
        }
    }

    pub fn opening(self) -> String {
        match self {
            Self::C => format!("{SIGNATURE}\n#pragma once\n#include <stdint.h>\n"),
            Self::Rust => format!("{SIGNATURE}\n"),
        }
    }

    /// What the module of the job with this name is called.
    pub fn identifier(self, name: &str) -> String {
        match self {
            Self::C => identifier::in_c(name),
            Self::Rust => identifier::in_rust(name),
        }
    }

    pub fn words(self, name: &str, words: &[u32]) -> Declaration {
        let identifier = self.identifier(name);
        let words = word_list(words, 8, ",\n    ");
        let code = match self {
            Self::C => format!("\nstatic const uint32_t {identifier}[] = {{\n    {words}\n}};\n"),
            Self::Rust => format!("\n#[allow(dead_code)]\npub static {identifier}: &[u32] = &[\n    {words}\n];\n"),
        };
        Declaration { identifier, code }
    }

    pub fn text(self, name: &str, text: &str) -> Declaration {
        let identifier = self.identifier(name);
        let code = match self {
            Self::C => {
                let lines: String =
                    text.split_inclusive('\n').map(|line| format!("\n    {}", c_literal(line))).collect();
                format!("\nstatic const char {identifier}[] ={lines};\n")
            }
            Self::Rust => format!("\n#[allow(dead_code)]\npub static {identifier}: &str = {text:?};\n"),
        };
        Declaration { identifier, code }
    }
}

/// An octal escape ends after three digits, as a hexadecimal one would not. `?` could start a trigraph.
fn c_literal(text: &str) -> String {
    let mut literal = String::from('"');
    for byte in text.bytes() {
        match byte {
            b'\n' => literal.push_str("\\n"),
            b'"' | b'\\' | b'?' => literal.extend(['\\', byte.into()]),
            b' '..=b'~' => literal.push(byte.into()),
            _ => literal += &format!("\\{byte:03o}"),
        }
    }
    literal + "\""
}

/// The words of a module as C literals, with commas within a line and `line_break` between lines.
pub fn word_list(words: &[u32], per_line: usize, line_break: &str) -> String {
    let mut text = String::with_capacity(words.len() * 12);
    for (index, word) in words.iter().enumerate() {
        if index > 0 {
            text.push_str(if index % per_line == 0 { line_break } else { "," });
        }
        text.push_str("0x");
        // The formatting machinery would take longer than compiling does.
        text.extend((0..8).rev().filter_map(|digit| char::from_digit(word >> (4 * digit) & 0xf, 16)));
    }
    text
}

#[cfg(test)]
mod tests {
    #[test]
    fn any_text_stays_text_in_c() {
        assert_eq!(super::c_literal("a ??/ \"é1\" \\\n"), r#""a \?\?/ \"\303\2511\" \\\n""#);
    }
}
