//! What the files that hold translations are called.

use std::collections::HashMap;

use spirant::spirv::translation::Translation;

/// What follows the name of a shader in the name of each of its translations: that of the language, such as `wgsl`.
/// Where there are several entry points, theirs comes first (`blur.wgsl`), with the stage if they share a name.
pub fn translation_suffixes(translations: &[Translation]) -> Vec<String> {
    let language = |translation: &Translation| translation.language.name();
    let with_name = |translation: &Translation| {
        let name = translation.module_entry_point.replace(|next: char| !next.is_ascii_alphanumeric(), "_");
        format!("{name}.{}", language(translation))
    };
    let with_stage =
        |translation: &Translation| format!("{:?}.", translation.stage).to_ascii_lowercase() + &with_name(translation);
    let mut suffixes: Vec<_> = translations.iter().map(language).collect();
    for longer in [&with_name as &dyn Fn(&Translation) -> String, &with_stage] {
        let mut counts = HashMap::<String, usize>::new();
        suffixes.iter().for_each(|suffix| *counts.entry(suffix.clone()).or_default() += 1);
        for (suffix, translation) in suffixes.iter_mut().zip(translations).filter(|(suffix, _)| counts[*suffix] > 1) {
            *suffix = longer(translation);
        }
    }
    suffixes
}
