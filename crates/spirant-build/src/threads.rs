//! Shares work out among threads.

use std::num::NonZero;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

/// What a program's first thread usually has, which is enough for the deepest nesting that is allowed.
const STACK_BYTES: usize = 8 << 20;

/// How many threads there are to be: as many as are `wanted`, or one for each core, but no more than `tasks`.
pub fn count(wanted: Option<NonZero<usize>>, tasks: usize) -> usize {
    // Counting the cores reads several files, which takes as long as a small shader does.
    let cores = || if tasks > 1 { thread::available_parallelism().ok() } else { None };
    wanted.or_else(cores).map_or(1, usize::from).min(tasks)
}

/// What `work` makes of each index below `tasks`, in their order. The calling thread is one of the `threads`.
pub fn map<T: Send + Sync>(threads: usize, tasks: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let results: Vec<_> = (0..tasks).map(|_| OnceLock::new()).collect();
    let next = AtomicUsize::new(0);
    let take_turns = || loop {
        let index = next.fetch_add(1, Ordering::Relaxed);
        let Some(result) = results.get(index) else { return };
        _ = result.set(work(index));
    };
    thread::scope(|scope| {
        for _ in 1..threads.min(tasks) {
            // If the system refuses a thread, the others do its share.
            _ = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, take_turns);
        }
        take_turns();
    });
    results.into_iter().filter_map(OnceLock::into_inner).collect()
}
