//! What the seeds tell of a language: which words are alike, and which tokens stand between which.

use fastrand::Rng;
use foldhash::{HashMap, HashSet};

use super::tokens;

type Token<'a> = &'a [u8];

pub struct Vocabulary<'a> {
    /// Each name once for each text that has it, so that keywords and built-ins are drawn most.
    names: Vec<Token<'a>>,
    /// The names that several texts have, in order.
    by_start: Vec<Token<'a>>,
    /// The same, in the order of their reversed spellings.
    by_end: Vec<Token<'a>>,
    /// The tokens that were seen before a token, once for each text.
    before: HashMap<Token<'a>, Vec<Token<'a>>>,
    after: HashMap<Token<'a>, Vec<Token<'a>>>,
}

impl<'a> Vocabulary<'a> {
    pub fn new(texts: &[&'a [u8]]) -> Self {
        let (mut names, mut before, mut after) = (Vec::new(), HashMap::default(), HashMap::default());
        for text in texts {
            let tokens: Vec<_> = tokens::split(text).into_iter().map(tokens::spelling).collect();
            let mut seen = HashSet::default();
            for &[first, second] in tokens.array_windows() {
                if seen.insert((first, second)) {
                    before.entry(second).or_insert_with(Vec::new).push(first);
                    after.entry(first).or_insert_with(Vec::new).push(second);
                }
                names.extend((tokens::is_name(first) && seen.insert((first, &[]))).then_some(first));
            }
        }
        names.sort_unstable();
        let by_start: Vec<_> = names.chunk_by(|a, b| a == b).filter_map(|same| same.get(1).copied()).collect();
        let mut by_end = by_start.clone();
        by_end.sort_unstable_by(|a, b| a.iter().rev().cmp(b.iter().rev()));
        Self { names, by_start, by_end, before, after }
    }

    pub fn name(&self, random: &mut Rng) -> Token<'a> {
        random.choice(&self.names).copied().unwrap_or(b"x")
    }

    /// A name that starts or ends much as `name` does: `vec3` gives `vec4` or `ivec3`.
    pub fn alike(&self, name: &[u8], random: &mut Rng) -> Token<'a> {
        let (names, at) = match random.bool() {
            true => (&self.by_start, self.by_start.partition_point(|it| *it < name)),
            false => (&self.by_end, self.by_end.partition_point(|it| it.iter().rev().lt(name.iter().rev()))),
        };
        let reach = 2 << random.u8(..4);
        let near = &names[at.saturating_sub(reach)..names.len().min(at + reach + 1)];
        random.choice(near).copied().unwrap_or(b"x")
    }

    pub fn before(&self, token: &[u8], random: &mut Rng) -> Option<Token<'a>> {
        random.choice(self.before.get(token)?).copied()
    }

    pub fn after(&self, token: &[u8], random: &mut Rng) -> Option<Token<'a>> {
        random.choice(self.after.get(token)?).copied()
    }
}
