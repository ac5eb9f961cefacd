//! Faults: grouped by kind, reduced, saved and run again.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use crate::case::{Case, Fault, Outcome};
use crate::mutate::{binary, tokens};
use crate::target::{Medium, Target};
use crate::worker::{HANG, Worker};
use crate::{Result, root, seeds};

/// One kind may have several causes, so more than one input of it is kept.
const SAVED_OF_A_KIND: u64 = 3;
const REDUCTION_RUNS: usize = 3000;

pub struct Findings {
    target: &'static Target,
    worker: Worker,
    counts: BTreeMap<String, u64>,
}

fn folder(target: &Target) -> PathBuf {
    root().join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into())).join("fuzz").join(target.name)
}

impl Findings {
    pub fn new(target: &'static Target) -> Self {
        Self { target, worker: Worker::new(target), counts: BTreeMap::new() }
    }

    pub fn add(&mut self, label: &str, case: &Case, fault: Fault) -> Result {
        let count = self.counts.entry(fault.kind.clone()).or_default();
        *count += 1;
        if *count <= SAVED_OF_A_KIND {
            let case = if fault.kind.contains(HANG) { case.clone() } else { self.reduce(case, &fault.kind)? };
            let path = folder(self.target).join(case.file_name(label));
            fs::create_dir_all(folder(self.target))?;
            fs::write(&path, &case.bytes)?;
            println!("{}: {}", path.display(), fault.kind);
        }
        Ok(())
    }

    /// Lists the kinds, and tells whether there are none.
    pub fn sum_up(&self) -> bool {
        println!("{}: {} kinds of fault", self.target.name, self.counts.len());
        self.counts.iter().for_each(|(kind, count)| println!("{count:8} {kind}"));
        self.counts.is_empty()
    }

    /// Drops options, and ever shorter runs of pieces, for as long as the fault keeps its kind.
    fn reduce(&mut self, case: &Case, kind: &str) -> Result<Case> {
        let mut runs = 0;
        let mut fails = |case: &Case| -> Result<bool> {
            runs += 1;
            Ok(runs < REDUCTION_RUNS && matches!(self.worker.run_one(case)?, Outcome::Fault(it) if it.kind == kind))
        };
        let plain = Case { choices: 0, ..case.clone() };
        let mut best = if fails(&plain)? { plain } else { case.clone() };
        let lines: Split = |bytes| bytes.split_inclusive(|&byte| byte == b'\n').collect();
        let splits: &[Split] = match self.target.medium {
            Medium::Text(_) => &[lines, tokens::statements, lines, tokens::split],
            Medium::Binary => &[binary::split, binary::split],
        };
        for split in splits {
            let whole = best.bytes.clone();
            let mut pieces = split(&whole);
            let halves = std::iter::successors(Some(pieces.len() / 2), |&length| (length > 7).then_some(length / 2));
            for length in halves.chain([3, 2, 1]).filter(|&length| length > 0) {
                let mut end = pieces.len();
                while end > 0 {
                    let start = end.saturating_sub(length);
                    let shorter = Case { bytes: [&pieces[..start], &pieces[end..]].concat().concat(), ..best.clone() };
                    if fails(&shorter)? {
                        pieces.drain(start..end);
                        (best, end) = (shorter, start);
                    } else {
                        end = if length <= 3 { end - 1 } else { start };
                    }
                }
            }
        }
        Ok(best)
    }
}

type Split = fn(&[u8]) -> Vec<&[u8]>;

/// Runs the saved inputs, describes those that still fail and deletes the others. Tells whether none is left.
pub fn replay(target: &'static Target) -> Result<bool> {
    let (mut worker, mut open) = (Worker::new(target), 0);
    fs::create_dir_all(folder(target))?;
    for path in seeds::files_in(&folder(target))? {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let Some(case) = Case::from_file(&name, fs::read(&path)?) else { continue };
        match worker.run_one(&case)? {
            Outcome::Fault(fault) => {
                println!("== {}\n{}\n{}\n", path.display(), fault.kind, fault.detail);
                open += 1;
            }
            _ => fs::remove_file(&path)?,
        }
    }
    println!("{}: {open} saved inputs still fail", target.name);
    Ok(open == 0)
}
