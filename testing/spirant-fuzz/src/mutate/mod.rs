//! Makes one case of another.

pub mod binary;
mod text;
pub mod tokens;
mod vocabulary;

use fastrand::Rng;
pub use text::Phrases;

use crate::case::Case;
use crate::seeds::Seeds;
use crate::target::{Medium, Target, glsl};
use text::TextMutator;

pub struct Mutator<'a> {
    seeds: &'a Seeds,
    /// `None` for modules.
    text: Option<TextMutator<'a>>,
}

impl<'a> Mutator<'a> {
    pub fn new(target: &Target, seeds: &'a Seeds) -> Self {
        let text = match target.medium {
            Medium::Text(phrases) => Some(TextMutator::new(phrases, seeds.texts().collect())),
            Medium::Binary => None,
        };
        Self { seeds, text }
    }

    pub fn mutate(&self, parent: &Case, random: &mut Rng) -> Case {
        let mut bytes = self.mutate_bytes(parent, &parent.bytes, random);
        // Some changes make sense only together, and recovery from one error may meet another.
        while random.u8(..5) == 0 {
            bytes = self.mutate_bytes(parent, &bytes, random);
        }
        Case { form: parent.form.clone(), choices: random.u32(1..), bytes }
    }

    fn mutate_bytes(&self, parent: &Case, bytes: &[u8], random: &mut Rng) -> Vec<u8> {
        let other = self.seeds.pick(random);
        match (&self.text, random.u8(..100)) {
            (_, 0..2) => damage(bytes, random),
            (Some(text), 2..5) if text.phrases.links => link(bytes, if random.bool() { parent } else { other }, random),
            (Some(text), _) => text.mutate(bytes, random),
            (None, _) => binary::mutate(bytes, &other.bytes, random),
        }
    }
}

/// Adds a unit of the same stage or of the next, in which inputs may stand for the outputs.
fn link(bytes: &[u8], unit: &Case, random: &mut Rng) -> Vec<u8> {
    let (suffix, text) = (unit.form.rsplit('.').next().unwrap_or_default(), String::from_utf8_lossy(&unit.bytes));
    let (suffix, text) = match random.u8(..3) {
        0 => (suffix, text.replace("main", "other")),
        1 => ("frag", text.replace("out ", "in ")),
        _ => (suffix, text.into()),
    };
    [bytes, format!("{}{suffix}\n{text}", glsl::NEXT_UNIT).as_bytes()].concat()
}

/// A change that knows nothing of the input's structure.
fn damage(bytes: &[u8], random: &mut Rng) -> Vec<u8> {
    const ODD: [&[u8]; 10] =
        [b"\0", b"\r", b"\\\n", b"/*", b"\"", b"#", b"##", b"\xef\xbb\xbf", b"\xff\xfe", "é漢".as_bytes()];
    let (before, after) = bytes.split_at(random.usize(..=bytes.len()));
    match random.u8(..4) {
        0 => before.to_vec(),
        1 => [before, ODD[random.usize(..ODD.len())], after].concat(),
        _ => [before, &[random.u8(..)], after.get(1..).unwrap_or_default()].concat(),
    }
}
