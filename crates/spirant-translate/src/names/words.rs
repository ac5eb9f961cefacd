//! Fixed lists of words, which every name in a module is held against.

const SLOTS: usize = 1024;

/// A hash table that is made at compile time.
pub struct Words {
    words: &'static [&'static str],
    /// The positions of the words. An empty slot has one past them all.
    slots: [u16; SLOTS],
}

impl Words {
    pub const fn new(words: &'static [&'static str]) -> Self {
        assert!(words.len() <= SLOTS / 2);
        let mut slots = [u16::MAX; SLOTS];
        let mut position = 0;
        while position < words.len() {
            let mut slot = first_slot(words[position].as_bytes());
            while slots[slot] != u16::MAX {
                slot = (slot + 1) % SLOTS;
            }
            slots[slot] = position as u16;
            position += 1;
        }
        Self { words, slots }
    }

    pub fn contains(&self, word: &str) -> bool {
        let slots = (first_slot(word.as_bytes())..).map(|slot| usize::from(self.slots[slot % SLOTS]));
        slots.map_while(|position| self.words.get(position)).any(|&listed| listed == word)
    }
}

/// The length and three letters tell the words of a language well apart.
const fn first_slot(word: &[u8]) -> usize {
    let ([first, .., last] | [first @ last]) = *word else { return 0 };
    let key = u32::from_le_bytes([first, last, word[word.len() / 2], word.len() as u8]);
    (key.wrapping_mul(0x9e37_79b1) >> (u32::BITS - SLOTS.ilog2())) as usize
}

/// `str::strip_prefix`, without the call of `memcmp` that most prefixes of a list are not worth.
#[inline]
pub fn after<'a>(word: &'a str, prefix: &str) -> Option<&'a str> {
    let may_match = prefix.is_empty() || word.as_bytes().first() == prefix.as_bytes().first();
    may_match.then(|| word.strip_prefix(prefix))?
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_that_share_a_slot_are_told_apart() {
        let words = Words::new(&["a1_1z", "a2_1z", "x"]);
        assert!(["a1_1z", "a2_1z", "x"].into_iter().all(|word| words.contains(word)));
        assert!(!["a3_1z", "", "xx"].into_iter().any(|word| words.contains(word)));
    }
}
