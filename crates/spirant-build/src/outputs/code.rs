//! Modules as source code.

use super::identifier;
use crate::write::SIGNATURE;

/// A language that modules can be written in.
#[derive(Clone, Copy)]
pub enum Language {
    C,
    Rust,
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

    pub fn declaration(self, name: &str, words: &[u32]) -> String {
        let name = self.identifier(name);
        let words = word_list(words, 8, ",\n    ");
        match self {
            Self::C => format!("\nstatic const uint32_t {name}[] = {{\n    {words}\n}};\n"),
            Self::Rust => format!("\n#[allow(dead_code)]\npub static {name}: &[u32] = &[\n    {words}\n];\n"),
        }
    }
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
