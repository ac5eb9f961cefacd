//! Makes the index of the library, so that a compilation reads only the functions that it calls.
//!
//! `src/library/mod.rs` gives the syntax that is read here, and the types that are written.

mod tokens;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use self::tokens::{Token, items, spell, split_at_brackets, tokens};

/// Each folder, and whether its functions depend on nothing but their arguments.
const FOLDERS: [(&str, bool); 2] = [("src/library/numeric", true), ("src/library/work", false)];

/// What `GENERIC` may name, and the `Scalar`s that it stands for.
const TYPES: [(&str, &str); 14] = [
    ("char", "I8"),
    ("uchar", "U8"),
    ("short", "I16"),
    ("ushort", "U16"),
    ("int", "I32"),
    ("uint", "U32"),
    ("long", "I64"),
    ("ulong", "U64"),
    ("half", "F16"),
    ("float", "F32"),
    ("double", "F64"),
    ("signed", "I8, I16, I32, I64"),
    ("unsigned", "U8, U16, U32, U64"),
    ("real", "F16, F32, F64"),
];

/// A function that is not generic has one instance, in which nothing names this type.
const ANY_TYPE: &str = "U32";

#[derive(Default)]
struct Index {
    /// The name of each function, and its `Template` in Rust.
    templates: Vec<(String, String)>,
    /// The arms of a `match`.
    enumerators: String,
}

impl Index {
    /// Reads one definition, and returns what follows it.
    fn add<'t, 'a>(&mut self, tokens: &'t [Token<'a>], is_pure: bool) -> Option<&'t [Token<'a>]> {
        match tokens.first()?.text {
            "enum" => self.add_enumeration(tokens),
            "GENERIC" => {
                let [_, list, function] = split_at_brackets(tokens, "(", ")")?;
                let scalars = |item: &[Token<'_>]| Some(TYPES.iter().find(|row| row.0 == spell(item).trim())?.1);
                let types: Vec<&str> = items(list).map(scalars).collect::<Option<_>>()?;
                self.add_function(function, &types.join(", "), is_pure)
            }
            _ => self.add_function(tokens, ANY_TYPE, is_pure),
        }
    }

    fn add_enumeration<'t, 'a>(&mut self, tokens: &'t [Token<'a>]) -> Option<&'t [Token<'a>]> {
        let [_, list, rest] = split_at_brackets(tokens, "{", "}")?;
        for item in items(list) {
            let [name, Token { text: "=", .. }, value] = item else { return None };
            self.enumerators += &format!("        {:?} => Some({}),\n", name.text, value.text);
        }
        rest.split_first().filter(|(end, _)| end.text == ";").map(|(_, rest)| rest)
    }

    fn add_function<'t, 'a>(&mut self, tokens: &'t [Token<'a>], types: &str, is_pure: bool) -> Option<&'t [Token<'a>]> {
        let [head, _, rest] = split_at_brackets(tokens, "{", "}")?;
        let [[first, .., name], list, []] = split_at_brackets(head, "(", ")")? else { return None };
        let name = name.text;
        let parameters = items(list).map(|parameter| kind(parameter[0].text)).collect::<Vec<_>>().join(", ");
        let is_static = first.text == "static";
        let is_pure = is_pure && !list.iter().any(|token| token.text == "*");
        let text = spell(&tokens[..tokens.len() - rest.len()]);
        let template = format!(
            "    Template {{ name: {name:?}, types: &[{types}], parameters: &[{parameters}], \
             is_static: {is_static}, is_pure: {is_pure}, text: {text:?} }},\n"
        );
        self.templates.push((name.to_owned(), template));
        Some(rest)
    }

    fn into_rust(mut self) -> String {
        // The sort is stable, so overloads keep their order.
        self.templates.sort_by(|a, b| a.0.cmp(&b.0));
        let templates: String = self.templates.into_iter().map(|(_, template)| template).collect();
        format!(
            "pub static TEMPLATES: &[Template] = &[\n{templates}];\n\n\
             pub fn enumerator(name: &str) -> Option<i32> {{\n    match name {{\n{}        _ => None,\n    }}\n}}\n",
            self.enumerators
        )
    }
}

/// The `Parameter` that starts with this type.
fn kind(ty: &str) -> &'static str {
    match ty {
        "T" => "GenericScalar",
        "Vector" | "Pair" => "GenericVector",
        _ if ty.ends_with(|last: char| last.is_ascii_digit()) => "FixedVector",
        _ => "FixedScalar",
    }
}

fn sorted_files(folder: &str) -> std::io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "cl"));
    paths.sort();
    Ok(paths)
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut index = Index::default();
    for (folder, is_pure) in FOLDERS {
        println!("cargo::rerun-if-changed={folder}");
        for path in sorted_files(folder)? {
            let text = fs::read_to_string(&path)?;
            let tokens = tokens(&text);
            let mut rest = &tokens[..];
            while !rest.is_empty() {
                let complaint = || format!("{}: cannot read the definition at `{:.80}`", path.display(), spell(rest));
                rest = index.add(rest, is_pure).ok_or_else(complaint)?;
            }
        }
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("index.rs"), index.into_rust())?)
}
