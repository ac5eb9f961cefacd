//! `spirant bindings`, and what `spirant build` shares with it.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use spirant::Error;
use spirant::bindings::{Interface, Language, Options, generate};

use super::Result;
use super::compile::{Inputs, Making, Outcome, Product, describe};

#[derive(clap::Args)]
#[command(mut_arg("files", |files| files.help("The shaders or modules, or - for standard input")))]
#[command(after_help = "Examples:
  spirant bindings mesh.vert lit.frag --format c -o bindings.h
  spirant bindings blur.spv --format rust --derive bytemuck -o src/bindings.rs
  spirant bindings sky.frag --format ts --to wgsl  adds where the translation has each resource")]
#[group(skip)]
pub struct Arguments {
    /// The language of the host
    #[arg(long, value_name = "LANGUAGE", value_parser = language_parser())]
    format: Language,
    /// Where to write the code
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    #[command(flatten)]
    deriving: Deriving,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    making: Making,
}

#[derive(clap::Args)]
pub struct Deriving {
    /// Have Rust's structs derive these too, such as PartialEq, or bytemuck for its Pod and Zeroable
    #[arg(long, value_name = "PATH", value_delimiter = ',')]
    pub derive: Vec<String>,
}

impl Deriving {
    /// Adds the languages that `bindings` lack, and the derives to those in Rust.
    pub fn add_to(&self, languages: &[Language], bindings: &mut Vec<Options>) -> Result<()> {
        for &language in languages {
            if bindings.iter().all(|options| options.language != language) {
                bindings.push(language.into());
            }
        }
        for path in &self.derive {
            if !is_path(path) {
                return Err(format!("`{path}` is not the path of a macro, such as PartialEq or serde::Serialize"));
            }
            let rust = bindings.iter_mut().find(|options| options.language == Language::Rust);
            let rust = rust.ok_or("`derive` needs bindings in Rust")?;
            *rust = std::mem::take(rust).derive(path);
        }
        Ok(())
    }
}

fn is_path(text: &str) -> bool {
    let is_identifier = |part: &str| {
        part.starts_with(|first: char| !first.is_numeric())
            && part.chars().all(|character| character.is_alphanumeric() || character == '_')
    };
    text.strip_prefix("::").unwrap_or(text).split("::").all(is_identifier)
}

pub fn language(name: &str) -> Result<Language> {
    Language::parse(name).ok_or_else(|| format!("`{name}` is not one of rust, c and ts"))
}

pub fn language_parser() -> impl TypedValueParser<Value = Language> {
    PossibleValuesParser::new(Language::NAMED.iter().map(|&(name, _)| name)).try_map(|name| language(&name))
}

pub fn run(Arguments { format, output, deriving, inputs, making }: &Arguments) -> Result {
    let mut wanted = Vec::new();
    deriving.add_to(&[*format], &mut wanted)?;
    describe(inputs, making, output, |products| {
        let interfaces: Vec<_> = products.iter().map(interface).collect::<Outcome<_>>()?;
        Ok(generate(&interfaces, &wanted[0]))
    })
}

/// A module goes by the name of its source, as far as its own tells that.
fn interface(product: &Product<'_>) -> Outcome<Interface> {
    let file = Path::new(product.name).file_name().unwrap_or_default().to_string_lossy();
    let name = file.strip_suffix(".spv").unwrap_or(&file).trim_matches(['<', '>']);
    Interface::new(name, &product.module, &product.translations).map_err(|error| Error::in_file(product.name, error))
}
