//! `--to`: translates a shader whose results are known, runs the text, and compares all that it writes.

pub mod accept;
mod hosts;
mod job;
mod report;
mod uniforms;
mod vertex;

use std::mem;

use spirant_runner::{Inputs, Outputs, Shader};

use self::hosts::{Answer, Fault, Host};
use self::job::Job;
use crate::compare::{Agreement, compare};
use crate::tally::{Outcome, Step, Tally, Verdict, failure};
use crate::tools::{Tools, bytes};
use crate::{Options, Result};

/// How many shaders go to a host at once, since a compiler takes long to start.
const BATCH: usize = 25;

/// A shader that has not been optimized, with what it writes on the Vulkan device.
pub struct Subject {
    pub name: String,
    /// The text to keep beside a failure, if no file has it.
    pub source: Option<String>,
    pub shader: Shader,
    pub inputs: Vec<Inputs>,
    pub expected: Vec<Outputs>,
}

/// Collects subjects, and gives each a verdict in each language.
pub struct Trial<'a> {
    options: &'a Options,
    tools: &'a Tools,
    tally: Tally<'a>,
    /// One for each language.
    hosts: Vec<Box<dyn Host>>,
    pending: Vec<Subject>,
}

/// A subject with its module after `-O`.
struct Forms<'a> {
    subject: &'a Subject,
    optimized: Step<Vec<u32>>,
}

const FORM_NAMES: [&str; 2] = ["plain", "optimized"];

impl<'a> Trial<'a> {
    /// There is none without `--to`.
    pub fn if_asked(options: &'a Options, tools: &'a Tools) -> Result<Option<Self>> {
        let hosts = options.to.iter().map(|language| hosts::host(language, options)).collect::<Result<_>>()?;
        let trial = Self { options, tools, tally: Tally::new(options), hosts, pending: Vec::new() };
        Ok((!options.to.is_empty()).then_some(trial))
    }

    /// Queues the subjects of a case, unless `--only` or `--except` leaves it out.
    pub fn case(&mut self, name: &str, subjects: impl FnOnce() -> Step<Vec<Subject>>) {
        let wanted = self.tally.attempt(name, subjects).into_iter().flatten();
        self.pending.extend(wanted);
        if self.pending.len() >= BATCH {
            self.flush();
        }
    }

    pub fn finish(mut self) -> Result {
        self.flush();
        self.tally.finish()
    }

    /// The verdict on one subject in the first language, which is not counted.
    pub fn try_one(&mut self, subject: &Subject) -> Verdict {
        let forms = [self.forms(subject)];
        self.judge(0, &forms).remove(0)
    }

    fn flush(&mut self) {
        let subjects = mem::take(&mut self.pending);
        let forms: Vec<Forms<'_>> = subjects.iter().map(|subject| self.forms(subject)).collect();
        for (number, language) in self.options.to.iter().enumerate() {
            for (subject, mut verdict) in subjects.iter().zip(self.judge(number, &forms)) {
                if self.options.is_excepted(&format!("{} in {language}", subject.name)) {
                    verdict = Outcome::LeftOut.because("is named by --except", "");
                }
                verdict.category = format!("{language} {}", verdict.category);
                self.tally.record(&subject.name, verdict);
            }
        }
    }

    fn forms<'b>(&self, subject: &'b Subject) -> Forms<'b> {
        let optimized = self.tools.optimize(&subject.shader.words, "-O").map_err(failure("has no module after -O"));
        Forms { subject, optimized }
    }

    /// A verdict for each subject in the language with this number.
    fn judge(&mut self, number: usize, subjects: &[Forms<'_>]) -> Vec<Verdict> {
        let language = &self.options.to[number];
        let mut jobs = Vec::new();
        let mut queue = |subject, words: Step<&Vec<u32>>| {
            jobs.push(Job::new(self.tools, subject, words?, language)?);
            Ok(jobs.len() - 1)
        };
        let queued: Vec<[Step<usize>; 2]> = subjects
            .iter()
            .map(|Forms { subject, optimized }| {
                [Ok(&subject.shader.words), optimized.as_ref().map_err(Verdict::clone)]
                    .map(|words| queue(*subject, words))
            })
            .collect();
        let answers = self.hosts[number].run(self.tools, &jobs);
        let of_form = |(form, queued): (&str, Step<usize>)| {
            let (Ok(mut verdict) | Err(mut verdict)) =
                queued.map(|index| self.assess(&jobs[index], &answers[index], form));
            verdict.detail = format!("({form}) {}", verdict.detail);
            verdict
        };
        queued.into_iter().map(|forms| of_both(FORM_NAMES.into_iter().zip(forms).map(of_form).collect())).collect()
    }

    fn assess(&self, job: &Job<'_>, answer: &Answer, form: &str) -> Verdict {
        let verdict = match answer {
            Err(Fault::Unsupported(what)) => Outcome::LeftOut.because("needs what its host lacks", what),
            Err(Fault::Refused(why)) => Outcome::Failed.because("is refused by its compiler", why),
            Err(Fault::Broken(how)) => Outcome::Failed.because("does not run", how),
            Ok(outputs) if outputs.len() != job.runs.len() => Outcome::Failed.because("does not run", "on all inputs"),
            Ok(outputs) => match compare(&job.subject.expected, outputs) {
                Agreement::Different(how) => Outcome::Failed.because("gives other results", how),
                _ if job.runs.is_empty() => Outcome::Passed.because("is taken by its compiler", ""),
                _ if writes(&job.subject.expected) => Outcome::Passed.because("gives the same results", ""),
                _ => Outcome::Passed.because("writes nothing, as the module does", ""),
            },
        };
        match verdict.outcome {
            Outcome::Failed => self.keep(job, form).map_or_else(failure("cannot be reported"), |()| verdict),
            _ => verdict,
        }
    }

    fn keep(&self, job: &Job<'_>, form: &str) -> Result {
        let Subject { name, source, shader, .. } = job.subject;
        source.iter().try_for_each(|text| self.tools.keep(&format!("{name}.txt"), text.as_bytes()))?;
        self.tools.keep(&format!("{name}.spv"), &bytes(&shader.words))?;
        self.tools.keep(&format!("{name}.{form}.{}", job.language), job.text.as_bytes())
    }
}

/// The worse of the verdicts on the two forms, but a subject that passes in one and is left out in the other passes.
fn of_both(mut verdicts: Vec<Verdict>) -> Verdict {
    verdicts.sort_by_key(|verdict| std::cmp::Reverse(verdict.outcome));
    let worse = verdicts.remove(0);
    match (worse.outcome, verdicts[0].outcome) {
        (Outcome::LeftOut, Outcome::Passed) => Outcome::Passed.because("runs in one form only", worse.detail),
        _ => worse,
    }
}

pub fn writes(outputs: &[Outputs]) -> bool {
    outputs.iter().flat_map(Outputs::values).any(|contents| contents.is_changed)
}
