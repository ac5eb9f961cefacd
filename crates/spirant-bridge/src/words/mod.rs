//! The words that stand for choices, wherever a user writes them: in options, in `spirant.toml` or on a command line.

#[cfg(feature = "opencl")]
pub mod opencl;

use spirant::glsl::{AssumedVersion, Profile, Surface};
use spirant::spirv::translation::{Language, Origin, Place};
use spirant::spirv::{TargetEnv, TranslateOptions};
use spirant::{Level, Lint, Lints, SourceKind, Target};

/// The error says what is wrong with the word.
pub type Result<T> = std::result::Result<T, String>;

/// What shaders are compiled for, such as `vulkan1.2`.
pub fn target(name: &str) -> Result<Target> {
    Target::parse(name).ok_or_else(|| format!("`{name}` is not a target environment"))
}

/// What modules are for, such as `vulkan1.2` or `spv1.4`.
pub fn environment(name: &str) -> Result<TargetEnv> {
    TargetEnv::parse(name).ok_or_else(|| format!("`{name}` is not a target environment"))
}

/// The names of the environments whose rules the validator knows.
pub fn validated_environments() -> impl Iterator<Item = &'static str> {
    TargetEnv::names().filter(|name| !name.starts_with("opencl"))
}

/// One of those.
pub fn validated_environment(name: &str) -> Result<TargetEnv> {
    let environment = environment(name)?;
    let is_known = validated_environments().any(|known| known == name);
    is_known.then_some(environment).ok_or_else(|| format!("the validator does not know the rules of `{name}`"))
}

/// From a suffix such as `frag`, `rts` or `cl`.
pub fn source_kind(suffix: &str) -> Result<SourceKind> {
    let known = if cfg!(all(feature = "sksl", feature = "opencl")) { "frag, comp, rts or cl" } else { "frag or comp" };
    let unknown = || format!("`{suffix}` is not a stage: give a suffix such as {known}");
    SourceKind::of_suffix(suffix).ok_or_else(unknown)
}

/// `screen` or `texture`.
pub fn surface(name: &str) -> Result<Surface> {
    match name {
        "screen" => Ok(Surface::Screen),
        "texture" => Ok(Surface::Texture),
        _ => Err(format!("`{name}` is neither screen nor texture")),
    }
}

/// Such as `330` or `300es`.
pub fn default_version(text: &str) -> Result<AssumedVersion> {
    let unknown = || format!("`{text}` is not a version of GLSL, such as 120, 330, 150compatibility or 300es");
    let AssumedVersion { number, profile, .. } = AssumedVersion::parse(&text.replace(' ', "")).ok_or_else(unknown)?;
    let profile = if (300..=320).contains(&number) && profile == Profile::None { Profile::Es } else { profile };
    Ok(AssumedVersion::new(number, profile, false))
}

/// Such as `wgsl` or `essl300`.
pub fn language(name: &str) -> Result<Language> {
    Language::parse(name).ok_or_else(|| {
        let known: Vec<_> = Language::all().map(Language::name).collect();
        format!("`{name}` is not one of {}", known.join(", "))
    })
}

/// Where a resource is in a module, and where it goes in a translation.
pub fn place(from: &str, to: &str) -> Result<(Origin, Place)> {
    let origin = || format!("`{from}` is not like 0:1, 0:1:sampler, 0:1+0:2 or push-constants");
    let place = || format!("`{to}` is neither GROUP:BINDING nor a binding");
    Ok((Origin::parse(from).ok_or_else(origin)?, Place::parse(to).ok_or_else(place)?))
}

/// Applies settings that only one language has.
pub fn apply_settings(options: &mut TranslateOptions, settings: &[String]) -> Result<()> {
    match settings.iter().find(|setting| !options.set(setting)) {
        Some(unknown) => Err(format!("`{unknown}` is not a setting for {}", options.stated_language())),
        None => Ok(()),
    }
}

/// The warning that a code stands for, or none for `all`.
pub fn lint(code: &str) -> Result<Option<Lint>> {
    let unknown = || {
        let codes: Vec<_> = Lint::all().map(Lint::code).collect();
        format!("`{code}` is not `all`, nor one of {}", codes.join(", "))
    };
    if code == "all" { Ok(None) } else { Lint::parse(code).map(Some).ok_or_else(unknown) }
}

/// A code counts before `all`, and otherwise the later level.
pub fn lints(levels: impl IntoIterator<Item = (Option<Lint>, Level)>) -> Lints {
    let mut named = Lints::default();
    let mut others = Lints::default();
    for (choice, level) in levels {
        match choice {
            Some(lint) => _ = named.set(lint, level),
            None => others = Lints::all(level),
        }
    }
    named.or(others)
}
