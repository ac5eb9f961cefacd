//! `--to`, for the commands that take it.

use std::path::Path;

use spirant::spirv::translation::{Family, Language, Origin, Place, Translation};
use spirant::spirv::{self, Module, TranslateOptions};
use spirant::{Diagnostic, Error};
use spirant_bridge::words::{apply_settings, language, place};

use super::Result;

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
    /// Take the z of the position from Vulkan's range to OpenGL's for GLSL, and the other way for the rest
    #[arg(long)]
    fix_clip_space: bool,
    /// Settings for GLSL and ESSL, such as plain-uniforms, push-constants-as-block or mediump
    #[arg(long, value_name = "SETTING", value_delimiter = ',')]
    glsl: Vec<String>,
    /// Settings for HLSL, such as ignore-point-size, base-vertex, control-points=3 or semantic:0=POSITION
    #[arg(long, value_name = "SETTING", value_delimiter = ',')]
    hlsl: Vec<String>,
    /// Settings for MSL, such as argument-buffers, discrete-set=2, bindings-as-indices or framebuffer-fetch
    #[arg(long, value_name = "SETTING", value_delimiter = ',')]
    msl: Vec<String>,
    /// Settings for WGSL, such as immediates, single-level-textures or format:0:1=rgba8unorm
    #[arg(long, value_name = "SETTING", value_delimiter = ',')]
    wgsl: Vec<String>,
}

impl Translating {
    /// Adds the languages that `translations` lack, and has the other flags hold for all.
    pub fn add_to(&self, translations: &mut Vec<TranslateOptions>) -> Result<()> {
        for &language in &self.to {
            if translations.iter().all(|options| options.language != language) {
                translations.push(language.into());
            }
        }
        if translations.is_empty() && (self.flip_y || self.fix_clip_space || !self.places.is_empty()) {
            return Err("`--place`, `--flip-y` and `--fix-clip-space` need `--to`".into());
        }
        let settings = [
            (Family::Wgsl, &self.wgsl),
            (Family::Glsl, &self.glsl),
            (Family::Hlsl, &self.hlsl),
            (Family::Msl, &self.msl),
        ];
        for (family, settings) in settings.into_iter().filter(|(_, settings)| !settings.is_empty()) {
            let mut own = translations.iter_mut().filter(|options| options.language.family() == family).peekable();
            own.peek().ok_or_else(|| format!("`--{}` needs `--to` with that language", family.name()))?;
            own.try_for_each(|options| apply_settings(options, settings))?;
        }
        for options in translations {
            options.flip_y |= self.flip_y;
            options.fix_clip_space |= self.fix_clip_space;
            options.places.extend_from_slice(&self.places);
        }
        Ok(())
    }
}

fn placement(text: &str) -> Result<(Origin, Place)> {
    let (from, to) = text.split_once('=').ok_or("expected FROM=TO")?;
    place(from, to)
}

/// Whether an input is a module rather than a source.
pub fn is_module(path: &Path, bytes: &[u8]) -> bool {
    const MAGIC: u32 = 0x0723_0203;
    path.extension().is_some_and(|suffix| suffix.eq_ignore_ascii_case("spv"))
        || [MAGIC.to_le_bytes(), MAGIC.to_be_bytes()].iter().any(|magic| bytes.starts_with(magic))
}

/// Translates each entry point of a module that messages call `name`. The error tells of every language that fails.
pub fn module(
    module: &Module<'_>,
    name: &str,
    wanted: &[TranslateOptions],
) -> std::result::Result<Vec<Translation>, Error> {
    spirv::translate_all(module, wanted)
        .map_err(|errors| Vec::from_iter(errors.iter().map(|error| Diagnostic::of_translation(error, name))).into())
}
