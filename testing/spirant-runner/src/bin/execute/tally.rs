//! Counts the verdicts of a task, and prints them.

use std::collections::BTreeMap;

use crate::{Options, Result};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Passed,
    LeftOut,
    Failed,
}

/// A row of the summary, and what is particular to one case.
#[derive(Clone)]
pub struct Verdict {
    pub outcome: Outcome,
    pub category: String,
    pub detail: String,
}

/// Each step of a case goes on with its value, or ends the case.
pub type Step<T> = std::result::Result<T, Verdict>;

impl Outcome {
    pub fn because(self, category: &str, detail: impl ToString) -> Verdict {
        Verdict { outcome: self, category: category.into(), detail: detail.to_string() }
    }

    fn label(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::LeftOut => "left out",
            Self::Failed => "FAILED",
        }
    }
}

/// Makes an error the detail of a failure.
pub fn failure<E: ToString>(category: impl AsRef<str>) -> impl FnOnce(E) -> Verdict {
    move |detail| Outcome::Failed.because(category.as_ref(), detail)
}

pub struct Tally<'a> {
    options: &'a Options,
    counts: BTreeMap<(Outcome, String), usize>,
}

impl<'a> Tally<'a> {
    pub fn new(options: &'a Options) -> Self {
        Self { options, counts: BTreeMap::new() }
    }

    /// Runs a case, unless `--only` or `--except` leaves it out.
    pub fn case(&mut self, name: &str, check: impl FnOnce() -> Step<Verdict>) {
        if let Some(verdict) = self.attempt(name, check) {
            self.record(name, verdict);
        }
    }

    /// Takes the first step of a case, unless it is left out. A case that ends there is counted.
    pub fn attempt<T>(&mut self, name: &str, step: impl FnOnce() -> Step<T>) -> Option<T> {
        if !self.options.is_chosen(name) {
            return None;
        }
        let is_excepted = self.options.is_excepted(name);
        let result = if is_excepted { Err(Outcome::LeftOut.because("is named by --except", "")) } else { step() };
        result.map_err(|verdict| self.record(name, verdict)).ok()
    }

    pub fn record(&mut self, name: &str, verdict: Verdict) {
        if self.options.verbose || verdict.outcome == Outcome::Failed {
            println!("{}: {name}: {}. {}", verdict.outcome.label(), verdict.category, verdict.detail);
        }
        *self.counts.entry((verdict.outcome, verdict.category)).or_default() += 1;
    }

    /// Prints the summary. It is an error if any case has failed, or too few have passed.
    pub fn finish(self) -> Result {
        let mut totals = [0; 3];
        for ((outcome, category), count) in &self.counts {
            println!("{count:5}  {}: {category}", outcome.label());
            totals[*outcome as usize] += count;
        }
        let [passed, left_out, failed] = totals;
        println!("{passed} pass, {left_out} are left out, {failed} fail");
        match (failed, passed >= self.options.at_least) {
            (0, true) => Ok(()),
            (0, false) => Err(format!("fewer than {} pass", self.options.at_least).into()),
            _ => Err("not all pass".into()),
        }
    }
}
