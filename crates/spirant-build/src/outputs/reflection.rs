//! Reflection as JSON.

use spirant::Module;
use spirant::spirv::translation::Translation;

/// What `spirant reflect --json` prints: the reflection of a module, and where its translations have their resources.
/// It needs this crate's feature `reflection`.
#[cfg(feature = "reflection")]
pub fn reflection_json(module: &Module<'_>, translations: &[Translation]) -> Result<String, String> {
    #[derive(serde::Serialize)]
    struct Report<'a> {
        #[serde(flatten)]
        module: spirant::spirv::reflection::Reflection,
        #[serde(skip_serializing_if = "<[_]>::is_empty")]
        translations: &'a [Translation],
    }

    let module = spirant::spirv::reflect(module).map_err(|error| error.to_string())?;
    let json = serde_json::to_string_pretty(&Report { module, translations }).map_err(|error| error.to_string())?;
    Ok(json + "\n")
}

/// It needs this crate's feature `reflection`.
#[cfg(not(feature = "reflection"))]
pub fn reflection_json(_: &Module<'_>, _: &[Translation]) -> Result<String, String> {
    Err("reflection needs the feature `reflection` of spirant-build".into())
}
