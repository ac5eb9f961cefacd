//! Makes identifiers of the names of shaders.

/// What goes before a name that would be no identifier, or one that is taken.
const PREFIX: &str = "shader_";

/// The keywords of C23 and C++26 that start with a letter, and what else compilers or `<stdint.h>` define under a
/// name that [`is_of_integer_type`] does not cover.
const TAKEN: &str = "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t \
    char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue \
    contract_assert decltype default delete do double dynamic_cast else enum explicit export extern false float for \
    friend goto if inline int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private \
    protected public register reinterpret_cast requires restrict return short signed sizeof static static_assert \
    static_cast struct switch template this thread_local throw true try typedef typeid typename typeof typeof_unqual \
    union unsigned using virtual void volatile wchar_t while xor xor_eq \
    main std linux unix i386 NULL size_t ptrdiff_t";

/// What C calls the module of a shader.
pub fn in_c(name: &str) -> String {
    let plain = plain(name);
    if is_taken_in_c(&plain) { format!("{PREFIX}{plain}") } else { plain }
}

/// What Rust calls it. No keyword of Rust is in capitals.
pub fn in_rust(name: &str) -> String {
    plain(name).to_ascii_uppercase()
}

pub(crate) fn is_taken_in_c(identifier: &str) -> bool {
    TAKEN.split(' ').any(|word| word == identifier) || is_of_integer_type(identifier)
}

/// An identifier that starts with a letter.
pub(crate) fn plain(name: &str) -> String {
    let starts_with_letter = name.starts_with(|first: char| first.is_ascii_alphabetic());
    String::from(if starts_with_letter { "" } else { PREFIX }) + &in_ascii(name)
}

/// Letters and digits stay, the rest of ASCII becomes `_`, and any other character is spelt by its number.
pub(crate) fn in_ascii(name: &str) -> String {
    let mut plain = String::new();
    for character in name.chars() {
        match character {
            _ if character.is_ascii_alphanumeric() => plain.push(character),
            _ if character.is_ascii() => plain.push('_'),
            _ => plain += &format!("u{:04x}", u32::from(character)),
        }
    }
    plain
}

/// Whether it is like `uint32_t`, `INT_FAST8_MAX` or `SIZE_MAX`, which `<stdint.h>` defines.
fn is_of_integer_type(identifier: &str) -> bool {
    let stem = match identifier.rsplit_once('_') {
        Some((stem, "t")) => stem.to_ascii_uppercase(),
        Some((stem, "MIN" | "MAX" | "WIDTH" | "C")) => stem.to_owned(),
        _ => return false,
    };
    let Some(size) = stem.strip_prefix("INT").or(stem.strip_prefix("UINT")) else {
        return matches!(&*stem, "SIZE" | "PTRDIFF" | "SIG_ATOMIC" | "WCHAR" | "WINT");
    };
    let size = size.strip_prefix("_LEAST").or(size.strip_prefix("_FAST")).unwrap_or(size);
    matches!(size, "8" | "16" | "32" | "64" | "PTR" | "MAX")
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_name_becomes_an_identifier_that_is_free() {
        for (name, in_c, in_rust) in [
            ("post/blur.comp", "post_blur_comp", "POST_BLUR_COMP"),
            ("default.frag", "default_frag", "DEFAULT_FRAG"),
            ("default", "shader_default", "DEFAULT"),
            ("static.cast", "shader_static_cast", "STATIC_CAST"),
            ("Self", "Self", "SELF"),
            ("uint32.t", "shader_uint32_t", "UINT32_T"),
            ("INT_LEAST8_MAX", "shader_INT_LEAST8_MAX", "INT_LEAST8_MAX"),
            ("interior.t", "interior_t", "INTERIOR_T"),
            ("_", "shader__", "SHADER__"),
            ("да.frag", "shader_u0434u0430_frag", "SHADER_U0434U0430_FRAG"),
            ("café.frag", "cafu00e9_frag", "CAFU00E9_FRAG"),
        ] {
            assert_eq!((&*super::in_c(name), &*super::in_rust(name)), (in_c, in_rust));
        }
    }
}
