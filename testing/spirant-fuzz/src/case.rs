//! One input, and what comes of it.

use fastrand::Rng;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Case {
    /// How to read the bytes, in the shape of a file's ending: `vulkan.frag` gives an API and a stage.
    pub form: String,
    /// The seed from which the target draws its options. 0 stands for the plain ones.
    pub choices: u32,
    pub bytes: Vec<u8>,
}

impl Case {
    pub fn plain(form: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self { form: form.into(), choices: 0, bytes: bytes.into() }
    }

    /// A name that holds all but the bytes.
    pub fn file_name(&self, label: &str) -> String {
        format!("{label}.{}.{}", self.choices, self.form)
    }

    pub fn from_file(name: &str, bytes: Vec<u8>) -> Option<Self> {
        let (choices, form) = name.split_once('.')?.1.split_once('.')?;
        Some(Self { form: form.into(), choices: choices.parse().ok()?, bytes })
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Outcome {
    /// With the first module, if there is one.
    Accepted(Vec<u32>),
    Refused,
    Fault(Fault),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Fault {
    /// The same for faults that are likely to have one cause.
    pub kind: String,
    pub detail: String,
}

impl Fault {
    /// A fault whose kind is the first line of its message, less the words that hold names and numbers.
    pub fn new(what: &str, message: impl ToString) -> Self {
        let detail = message.to_string();
        let words = detail.lines().next().unwrap_or_default().split(' ');
        let is_particular = |word: &str| word.contains(['%', '`', '"']) || word.starts_with(|c: char| c.is_numeric());
        let words: Vec<_> = words.map(|word| if is_particular(word) { "_" } else { word }).collect();
        Self { kind: format!("{what}: {}", words.join(" ")), detail }
    }
}

/// Draws the options of a case, and keeps the names of those that were taken.
pub struct Choices {
    random: Option<Rng>,
    pub taken: Vec<String>,
}

impl Choices {
    pub fn of(case: &Case) -> Self {
        Self { random: (case.choices != 0).then(|| Rng::with_seed(case.choices.into())), taken: Vec::new() }
    }

    /// True for one case in `odds`.
    pub fn flag(&mut self, odds: u32, name: &str) -> bool {
        let is_set = self.random.as_mut().is_some_and(|random| random.u32(..odds) == 0);
        self.taken.extend(is_set.then(|| name.into()));
        is_set
    }

    /// One of `values` for one case in `odds`.
    pub fn one_of<T: Copy + std::fmt::Debug>(&mut self, odds: u32, values: &[T]) -> Option<T> {
        let random = self.random.as_mut()?;
        let value = random.choice(values).copied().filter(|_| random.u32(..odds) == 0)?;
        self.taken.push(format!("{value:?}"));
        Some(value)
    }
}
