//! Runs the mutants of one target.
//!
//! Mutants come in lineages. Each is one mutation away from the latest of its lineage that was accepted, so changes
//! pile up in inputs that still get past the front end. A lineage depends only on the seeds and on its number.

use std::ops::Range;
use std::path::PathBuf;

use fastrand::Rng;

use crate::Result;
use crate::case::{Case, Outcome};
use crate::finding::Findings;
use crate::mutate::Mutator;
use crate::seeds::Seeds;
use crate::target::Target;
use crate::target::spirv::bytes_of;
use crate::worker::Worker;

const LINEAGE_LENGTH: u64 = 32;
/// So many lineages advance together, to spare switches between the processes.
const BATCH: usize = 128;
const PROGRESS_EVERY: u64 = 100_000;

pub struct Plan {
    pub seed: u64,
    pub indices: Range<u64>,
    /// Where there are seeds besides the project's own.
    pub folders: Vec<PathBuf>,
    /// Where to write each mutant.
    pub export: Option<PathBuf>,
    /// Where to write the last module of each lineage, which has the most changes.
    pub modules: Option<PathBuf>,
}

struct Lineage {
    /// The index of its first mutant.
    start: u64,
    random: Rng,
    parent: Case,
}

/// Whether nothing was found.
pub fn run(target: &'static Target, plan: &Plan) -> Result<bool> {
    let (mut worker, mut findings) = (Worker::new(target), Findings::new(target));
    let seeds = Seeds::gather(target, &plan.folders, &mut findings)?;
    let mutator = Mutator::new(target, &seeds);
    let name = target.name;
    println!("{name}: {} seeds, of which {} are accepted", seeds.count(), seeds.accepted.len());
    plan.export.iter().chain(&plan.modules).try_for_each(std::fs::create_dir_all)?;

    let (mut count, mut accepted) = (0, 0);
    let first = plan.indices.start / LINEAGE_LENGTH * LINEAGE_LENGTH;
    let starts: Vec<_> = (first..plan.indices.end).step_by(LINEAGE_LENGTH as usize).collect();
    for starts in starts.chunks(BATCH) {
        let begin = |&start: &u64| {
            let mut random = Rng::with_seed(Rng::with_seed(plan.seed).u64(..) ^ Rng::with_seed(start).u64(..));
            Lineage { start, parent: seeds.pick(&mut random).clone(), random }
        };
        let mut lineages: Vec<_> = starts.iter().map(begin).collect();
        for step in 0..LINEAGE_LENGTH {
            lineages.retain(|lineage| lineage.start + step < plan.indices.end);
            let mutants: Vec<_> = lineages.iter_mut().map(|it| mutator.mutate(&it.parent, &mut it.random)).collect();
            let outcomes = worker.run(&mutants)?;
            for ((lineage, mutant), outcome) in lineages.iter_mut().zip(mutants).zip(outcomes) {
                let (index, is_accepted) = (lineage.start + step, matches!(outcome, Outcome::Accepted(_)));
                if plan.indices.contains(&index) {
                    let label = format!("{}-{index}", plan.seed);
                    if let Some(folder) = &plan.export {
                        std::fs::write(folder.join(mutant.file_name(&label)), &mutant.bytes)?;
                    }
                    if let (Some(folder), Outcome::Accepted(words)) = (&plan.modules, &outcome) {
                        std::fs::write(
                            folder.join(format!("{name}-{}-{}.spv", plan.seed, lineage.start)),
                            bytes_of(words),
                        )?;
                    }
                    if let Outcome::Fault(fault) = outcome {
                        findings.add(&label, &mutant, fault)?;
                    }
                    (count, accepted) = (count + 1, accepted + u64::from(is_accepted));
                    if count % PROGRESS_EVERY == 0 {
                        println!("{name}: {count} inputs so far");
                    }
                }
                if is_accepted {
                    lineage.parent = mutant;
                }
            }
        }
    }
    println!("{name}: {count} inputs, {}% accepted", accepted * 100 / count.max(1));
    Ok(findings.sum_up())
}
