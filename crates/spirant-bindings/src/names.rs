//! Replaces every name with an identifier that is free in its scope. After this, no text of a shader's is left.

use hashbrown::{HashMap, HashSet};

use crate::identifier::{in_ascii, is_taken_in_c, plain};
use crate::model::{Interface, Record};
use crate::{Language, Options};

/// A name is printed once for each field and use, so a long one would make the output quadratic.
const MOST_CHARACTERS: usize = 200;

const RUST_KEYWORDS: &str = "_ Self abstract as async await become box break const continue crate do dyn else enum \
    extern false final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self \
    static struct super trait true try type typeof unsafe unsized use virtual where while yield";
/// What generated and derived code names without a path.
const RUST_ITEMS: &str =
    "Default From bool char core f32 f64 i8 i16 i32 i64 i128 isize std str u8 u16 u32 u64 u128 usize";
/// Macros of `<windows.h>` and `<errno.h>`, which a host has often included before.
const C_MACROS: &str = "errno far near";
/// What every view has, and what JavaScript looks for in any object.
const VIEW_MEMBERS: &str = "__proto__ buffer byteOffset constructor then toJSON toString valueOf";

pub fn shortened(name: &str) -> &str {
    name.char_indices().nth(MOST_CHARACTERS).map_or(name, |(end, _)| &name[..end])
}

pub fn assign(interfaces: &mut [Interface], options: &Options) {
    let is_flat = options.language != Language::Rust;
    let is_reserved = |name: &str| is_reserved_for_item(name, options);
    let mut file = Scope::default();
    for interface in interfaces.iter_mut() {
        interface.name = plain(shortened(&interface.name)).to_ascii_lowercase();
    }
    // A shader's name stands alone only where it is that of a module.
    Scope::default().claim(interfaces.iter_mut().map(|one| &mut one.name), |name| !is_flat && is_reserved(name));

    for Interface { name: shader, records, constants } in interfaces.iter_mut() {
        let mut module = Scope::default();
        let (scope, prefix) = if is_flat { (&mut file, format!("{shader}_")) } else { (&mut module, String::new()) };
        let mut names = Vec::new();
        for Record { name, tail, .. } in records {
            names.push(name);
            names.extend(tail.as_mut().map(|tail| &mut tail.alias));
        }
        names.iter_mut().for_each(|name| **name = identifier(&format!("{prefix}{name}")));
        for constant in constants {
            constant.name = identifier(&(prefix.to_ascii_uppercase() + &in_capitals(&constant.name)));
            names.push(&mut constant.name);
        }
        scope.claim(names.into_iter(), is_reserved);
    }
    for record in interfaces.iter_mut().flat_map(|interface| &mut interface.records) {
        assign_fields(record, options.language, &file);
    }
}

fn assign_fields(record: &mut Record, language: Language, file: &Scope) {
    let is_reserved = |name: &str| match language {
        Language::Rust => is_among(RUST_KEYWORDS, name),
        // A macro would replace the field, and in C++ the field would hide a type.
        Language::C => is_taken_in_c(name) || is_among(C_MACROS, name) || file.taken.contains(name),
        Language::TypeScript => is_among(VIEW_MEMBERS, name),
    };
    let (padding, mut members): (Vec<_>, Vec<_>) = record.all_fields_mut().partition(|field| field.is_padding);
    for member in &mut members {
        member.name = identifier(&member.name);
        // Such names belong to the compiler, whatever their ends are.
        if language == Language::C && matches!(member.name.as_bytes(), [b'_', b'_' | b'A'..=b'Z', ..]) {
            member.name.insert(0, 'm');
        }
    }
    Scope::default().claim(members.into_iter().chain(padding).map(|field| &mut field.name), is_reserved);
}

fn is_reserved_for_item(name: &str, options: &Options) -> bool {
    match options.language {
        Language::Rust => {
            let is_derived_from = options.derives.iter().any(|path| path.split("::").next() == Some(name));
            is_among(RUST_KEYWORDS, name) || is_among(RUST_ITEMS, name) || is_derived_from
        }
        Language::C => is_taken_in_c(name) || name == "max_align_t" || name == "nullptr_t",
        // No keyword or global has an underscore in it, as all of ours do.
        Language::TypeScript => false,
    }
}

fn is_among(words: &str, name: &str) -> bool {
    words.split(' ').any(|word| word == name)
}

fn identifier(name: &str) -> String {
    let name = in_ascii(name);
    if name.starts_with(|first: char| !first.is_ascii_digit()) { name } else { format!("_{name}") }
}

/// `baseColor` becomes `BASE_COLOR`.
fn in_capitals(name: &str) -> String {
    let mut capitals = String::new();
    let mut follows_lowercase = false;
    for character in in_ascii(name).chars() {
        if follows_lowercase && character.is_ascii_uppercase() {
            capitals.push('_');
        }
        follows_lowercase = character.is_ascii_lowercase();
        capitals.push(character.to_ascii_uppercase());
    }
    capitals
}

#[derive(Default)]
struct Scope {
    taken: HashSet<String>,
    /// The last number that was tried after each name.
    numbers: HashMap<String, usize>,
}

impl Scope {
    /// Those that can stay as they are come first, so that no renamed one displaces them.
    fn claim<'a>(&mut self, names: impl Iterator<Item = &'a mut String>, is_reserved: impl Fn(&str) -> bool) {
        let mut take = |name: &str| !is_reserved(name) && self.taken.insert(name.into());
        let refused: Vec<_> = names.filter(|name| !take(name)).collect();
        for name in refused {
            let number = self.numbers.entry(name.clone()).or_insert(1);
            let mut candidate = if is_reserved(name) { format!("{name}_") } else { name.clone() };
            while !take(&candidate) {
                *number += 1;
                candidate = format!("{name}_{number}");
            }
            *name = candidate;
        }
    }
}
