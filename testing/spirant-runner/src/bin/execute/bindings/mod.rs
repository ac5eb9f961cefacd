//! Checks what `spirant bindings` writes, with the hosts' own compilers.

mod block;
mod header;
mod host;
mod program;
pub mod random;
pub mod suite;

use crate::tally::{Step, Tally, Verdict};

/// Starting a compiler takes longer than compiling a case, so they go in batches.
const BATCH: usize = 250;

/// Gives `check` many cases at once. A batch that fails as a whole is halved until the case to blame is alone.
fn in_batches<T>(
    tally: &mut Tally<'_>,
    cases: &[(String, T)],
    mut check: impl FnMut(&[(String, T)]) -> Step<Vec<Verdict>>,
) {
    let mut pending: Vec<_> = cases.chunks(BATCH).rev().collect();
    while let Some(batch) = pending.pop() {
        match (check(batch), batch) {
            (Ok(verdicts), _) => {
                batch.iter().zip(verdicts).for_each(|((name, _), verdict)| tally.record(name, verdict))
            }
            (Err(verdict), [(name, _)]) => tally.record(name, verdict),
            (Err(_), _) => pending.extend(<[_; 2]>::from(batch.split_at(batch.len() / 2)).into_iter().rev()),
        }
    }
}
