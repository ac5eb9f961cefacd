//! `--to`, for the commands that take it.

use std::path::Path;

use spirant::spirv::translation::{Language, Origin, Place};
use spirant::spirv::{self, Module, OptimizeOptions, TranslateOptions};
use spirant::{CompiledStage, Diagnostic, Error};

use super::Result;
use crate::files;

#[derive(clap::Args)]
pub struct Translating {
    /// Translate to these languages: wgsl, glsl120 to glsl460, essl100 to essl320, hlsl50 to hlsl68, msl20 to msl32,
    /// or the likes of glsl460-vulkan and msl24-ios
    #[arg(long, value_name = "LANGUAGE", value_delimiter = ',', value_parser = language)]
    pub to: Vec<Language>,
    /// Bind a resource elsewhere in the translation, as in 0:1=2:0, 0:1:sampler=2:1 or push-constants=3:0
    #[arg(long = "place", value_name = "FROM=TO", value_parser = placement)]
    places: Vec<(Origin, Place)>,
    /// Negate the y of the position in the translation
    #[arg(long)]
    flip_y: bool,
    /// Take the z of the position from Vulkan's range to OpenGL's in the translation
    #[arg(long)]
    fix_clip_space: bool,
}

impl Translating {
    /// What is wrong with the flags, if there are no other languages than those that they name.
    pub fn conflict(&self) -> Option<&'static str> {
        let is_adjusted = self.flip_y || self.fix_clip_space || !self.places.is_empty();
        (is_adjusted && self.to.is_empty()).then_some("`--place`, `--flip-y` and `--fix-clip-space` need `--to`")
    }

    /// Adds the languages that `translations` lack, and has the other flags hold for all.
    pub fn add_to(&self, translations: &mut Vec<TranslateOptions>) {
        for &language in &self.to {
            if translations.iter().all(|options| options.language != language) {
                translations.push(language.into());
            }
        }
        for options in translations {
            options.flip_y |= self.flip_y;
            options.fix_clip_space |= self.fix_clip_space;
            options.places.extend_from_slice(&self.places);
        }
    }
}

pub fn language(name: &str) -> Result<Language> {
    Language::parse(name).ok_or_else(|| {
        let known: Vec<_> = Language::all().map(Language::name).collect();
        format!("`{name}` is not one of {}", known.join(", "))
    })
}

fn placement(text: &str) -> Result<(Origin, Place)> {
    let (from, to) = text.split_once('=').ok_or("expected FROM=TO")?;
    place(from, to)
}

pub fn place(from: &str, to: &str) -> Result<(Origin, Place)> {
    let origin = || format!("`{from}` is not like 0:1, 0:1:sampler, 0:1+0:2 or push-constants");
    let place = || format!("`{to}` is neither GROUP:BINDING nor a binding");
    Ok((Origin::parse(from).ok_or_else(origin)?, Place::parse(to).ok_or_else(place)?))
}

/// Whether an input is a module rather than a source.
pub fn is_module(path: &Path, bytes: &[u8]) -> bool {
    const MAGIC: u32 = 0x0723_0203;
    path.extension().is_some_and(|suffix| suffix.eq_ignore_ascii_case("spv"))
        || [MAGIC.to_le_bytes(), MAGIC.to_be_bytes()].iter().any(|magic| bytes.starts_with(magic))
}

/// A module, and what it was translated to.
pub struct Translated {
    pub module: Module<'static>,
    pub translations: Vec<spirv::translation::Translation>,
}

impl From<CompiledStage> for Translated {
    fn from(CompiledStage { module, translations, .. }: CompiledStage) -> Self {
        Self { module, translations }
    }
}

/// Translates the modules of one program, after any optimization.
pub fn modules(
    paths: &[impl AsRef<Path>],
    contents: Vec<Vec<u8>>,
    optimize: Option<&OptimizeOptions>,
    wanted: &[TranslateOptions],
) -> std::result::Result<Vec<Translated>, Error> {
    let names: Vec<_> = paths.iter().map(|path| files::name(path.as_ref())).collect();
    let mut program = Vec::new();
    for (name, bytes) in names.iter().zip(contents) {
        let module = read(&files::module_bytes(bytes), optimize).map_err(|error| match error {
            spirv::OptimizeError::Invalid(error) => Diagnostic::of_translation(&error.into(), name).into(),
            other => Error::in_file(&**name, other),
        })?;
        program.push(Translated { module, translations: Vec::new() });
    }
    let mut faults = Vec::new();
    for options in wanted {
        let modules: Vec<_> = program.iter().map(|stage| &stage.module).collect();
        match spirv::translate_program(&modules, options) {
            Ok(made) => program.iter_mut().zip(made).for_each(|(stage, made)| stage.translations.extend(made)),
            Err((position, error)) => faults.push(Diagnostic::of_translation(&error, &names[position])),
        }
    }
    faults.dedup();
    if faults.is_empty() { Ok(program) } else { Err(faults.into()) }
}

fn read(
    bytes: &[u8],
    optimize: Option<&OptimizeOptions>,
) -> std::result::Result<Module<'static>, spirv::OptimizeError> {
    let module = Module::from_bytes(bytes)?;
    let words = match optimize {
        Some(options) => spirv::optimize(&module, options)?,
        None => module.into_words(),
    };
    Ok(Module::from_vec(words)?)
}
