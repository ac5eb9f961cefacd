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
    outcome: Outcome,
    pub category: String,
    detail: String,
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
        if !name.contains(&self.options.only) {
            return;
        }
        let is_excepted = self.options.except.iter().any(|text| name.contains(text));
        let (Ok(verdict) | Err(verdict)) =
            if is_excepted { Err(Outcome::LeftOut.because("is named by --except", "")) } else { check() };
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
