//! Finds what a misspelt name was meant to be.

/// The most edits that a long name may be away from a candidate.
const MOST_EDITS: usize = 4;

/// No built-in name has more bytes.
const LONGEST_RESPELT: usize = 48;

/// The candidate that is closest to a misspelt name, if one is close: within an edit for every three letters.
#[cold]
pub fn did_you_mean(wrong: &str, candidates: impl IntoIterator<Item = impl AsRef<str>>) -> Option<String> {
    let close = candidates.into_iter().filter_map(|candidate| {
        let candidate = candidate.as_ref();
        Some((edits(wrong, candidate)?, candidate.to_owned()))
    });
    close.min().map(|(_, best)| best)
}

fn edits(wrong: &str, candidate: &str) -> Option<usize> {
    let most = (wrong.len() / 3).clamp(1, MOST_EDITS);
    if candidate == wrong || candidate.len().abs_diff(wrong.len()) > most {
        return None;
    }
    // An edit brings one letter at most, and counting those rules out most candidates.
    if (letters(wrong) & !letters(candidate)).count_ones() as usize > most
        || (letters(candidate) & !letters(wrong)).count_ones() as usize > most
    {
        return None;
    }
    let edits = if candidate.eq_ignore_ascii_case(wrong) { 0 } else { strsim::osa_distance(wrong, candidate) };
    (edits <= most && edits < wrong.len()).then_some(edits)
}

/// A bit for each letter of a word, in either case. Some other characters share them.
fn letters(word: &str) -> u32 {
    word.bytes().fold(0, |letters, byte| letters | 1 << (byte % 32))
}

/// The known names that are one edit away from a word, for a table that can be asked for a name, but not listed.
#[cold]
pub fn respellings(wrong: &str, is_known: impl Fn(&str) -> bool) -> Vec<String> {
    const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    let mut known = Vec::new();
    let mut word = String::new();
    let mut consider = |parts: &[&str]| {
        word.clear();
        word.extend(parts.iter().copied());
        known.extend(is_known(&word).then(|| word.clone()));
    };
    consider(&[&wrong.to_ascii_lowercase()]);
    for index in (0..=wrong.len()).filter(|_| wrong.len() <= LONGEST_RESPELT && wrong.is_ascii()) {
        let (before, rest) = wrong.split_at(index);
        let after = rest.get(1..).unwrap_or_default();
        consider(&[before, after]);
        if let Some(later) = rest.get(2..) {
            consider(&[before, &after[..1], &rest[..1], later]);
        }
        for letter in LETTERS.matches(|_| true) {
            consider(&[before, letter, rest]);
            consider(&[before, letter, after]);
        }
    }
    known
}

/// The swizzle that names the same components as a faulty one from a single set, if the vector has them all.
#[cold]
pub fn respelt_swizzle(wrong: &str, sets: &[&str], size: usize) -> Option<String> {
    // No language has the names of texture coordinates, but people write them.
    let lane = |letter: char| sets.iter().chain(&["uv"]).find_map(|set| set.find(letter.to_ascii_lowercase()));
    let first = wrong.chars().next()?.to_ascii_lowercase();
    let set = sets.iter().find(|set| set.contains(first)).or(sets.first())?;
    let letters = wrong.chars().map(|letter| set.chars().take(size).nth(lane(letter)?));
    letters.collect::<Option<String>>().filter(|meant| meant != wrong && meant.len() <= 4)
}

#[test]
fn respellings_have_each_kind_of_edit() {
    for wrong in ["flot", "floatt", "flaot", "fload", "FLOAT"] {
        assert!(!respellings(wrong, |near| near == "float").is_empty(), "{wrong}");
    }
}

#[test]
fn a_swizzle_is_respelt_in_the_set_of_its_first_letter() {
    let meant = |wrong| respelt_swizzle(wrong, &["xyzw", "rgba"], 3);
    assert_eq!(["ry", "uv", "XZ"].map(|wrong| meant(wrong).unwrap()), ["rg", "xy", "xz"]);
    assert_eq!([meant("xa"), meant("k"), meant("xy")], [None, None, None]);
}

#[test]
fn only_a_close_candidate_is_offered() {
    let meant = |wrong| did_you_mean(wrong, ["color", "colors", "normal", "N"]);
    assert_eq!(meant("colour").as_deref(), Some("color"));
    assert_eq!(meant("nromal").as_deref(), Some("normal"));
    assert_eq!(meant("n").as_deref(), Some("N"));
    assert_eq!([meant("x"), meant("tangent"), meant("normal")], [None, None, None]);
}
