//! What an engine asks of a library in its own process: many compilations, on many threads with small stacks, that keep
//! no memory and give the bytes that one thread gives. `cargo xtask endurance` runs the tests that are ignored here.

mod heap;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;
use std::thread;

use spirant::spirv::Goal;
use spirant::{Compiler, DebugLevel, Options, Source};

use crate::foreign::c_string;
use crate::{glslang, shaderc};

const THREADS: usize = 8;
const STACK_BYTES: usize = 1 << 20;
/// After this many jobs the same inputs come again.
const DISTINCT_JOBS: usize = 10_000;

/// An `@` stands for the number of the job, so that whatever is kept for a name or a constant grows.
const SOURCES: [(&str, &str); 3] = [
    (
        "a.comp",
        "#version 450
        #define SCALED(x) (x * @.5)
        layout(binding = 0) buffer Data@ { vec4 values[]; };
        vec4 f@(vec4 v) { for (int i = 0; i < 3; i++) v = SCALED(sin(v)); return v; }
        void main() { values[gl_GlobalInvocationID.x] = f@(values[@]); }",
    ),
    ("a.rts", "uniform half4 u@; half4 main(float2 p) { return mix(u@, half4(p, 0, 1), sin(p.x * @)); }"),
    ("a.cl", "kernel void k@(global float *a, int n) { for (int i = 0; i < n; i++) a[i] = fmax(sin(a[i]), @); }"),
];

/// Each breaks every source: in its meaning, its grammar, or its last comment.
const FAULTS: [&str; 3] = ["missing(", "(;", "/*"];

/// One job in five fails.
fn text(template: &str, job: usize) -> String {
    let text = template.replace('@', &job.to_string());
    if fails(job) { text.replace("sin(", FAULTS[job / 15 % FAULTS.len()]) } else { text }
}

fn fails(job: usize) -> bool {
    job % 5 == 4
}

/// Gives the module of a job, or its errors.
type Interface = fn(usize) -> Result<Vec<u8>, String>;

fn rust(job: usize) -> Result<Vec<u8>, String> {
    static COMPILERS: LazyLock<[Compiler; 4]> = LazyLock::new(|| {
        std::array::from_fn(|index| {
            let mut options = Options::default();
            options.module.optimize = (index & 1 != 0).then(|| Goal::Speed.into());
            options.module.debug = (index & 2 != 0).then_some(DebugLevel::SymbolsAndText);
            Compiler::new(options)
        })
    });
    let (path, template) = SOURCES[job % SOURCES.len()];
    let compiled = COMPILERS[job % COMPILERS.len()].compile(&Source::named(path, text(template, job)).unwrap());
    Ok(compiled.map_err(|error| error.to_string())?.words().iter().flat_map(|word| word.to_ne_bytes()).collect())
}

fn c(job: usize) -> Result<Vec<u8>, String> {
    let text = text(SOURCES[0].1, job);
    let (version, rest) = text.split_once('\n').unwrap();
    match job % 3 {
        0 => glslang::tests::session(c"", &c_string(text)),
        way => shaderc::tests::session(format!("{version}\n#include <h>\n").as_bytes(), rest.as_bytes(), way == 2),
    }
}

fn digest(interface: Interface, job: usize) -> u64 {
    let (outcome, mut hasher) = (interface(job % DISTINCT_JOBS), DefaultHasher::new());
    assert_eq!(outcome.is_err(), fails(job), "job {job}: {:?}", outcome.err());
    outcome.hash(&mut hasher);
    hasher.finish()
}

fn on_small_stacks<T: Send>(count: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    thread::scope(|scope| {
        let work = &work;
        let start = |index| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || work(index));
        let threads: Vec<_> = (0..count).map(|index| start(index).unwrap()).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

fn endure(name: &str, interface: Interface, jobs: usize) {
    // What is made once, such as the compilers, is made here.
    digest(interface, 0);
    let share = jobs / THREADS;
    let runs = on_small_stacks(THREADS, |thread| {
        let (mut digests, mut early_peak) = (Vec::with_capacity(share), String::new());
        for step in 0..share {
            let (job, before) = (thread * share + step, heap::held_bytes());
            digests.push(digest(interface, job));
            assert_eq!(heap::held_bytes(), before, "job {job} has kept memory");
            if step == share / 10 {
                early_peak = heap::peak_resident();
            }
        }
        (digests, early_peak)
    });
    let (early, last) = (&runs[0].1, heap::peak_resident());
    let expected: Vec<_> = (0..jobs.min(DISTINCT_JOBS)).map(|job| digest(interface, job)).collect();
    for (job, found) in runs.iter().flat_map(|run| &run.0).enumerate() {
        assert_eq!(*found, expected[job % DISTINCT_JOBS], "job {job} gives other bytes on one thread");
    }
    println!("\n{name}: {jobs} compilations kept no byte; peak memory {early} after a tenth of them, {last} after all");
}

fn many_jobs() -> usize {
    std::env::var("SPIRANT_JOBS").map_or(100_000, |count| count.parse().unwrap())
}

#[test]
fn threads_keep_no_memory_and_agree() {
    endure("Rust", rust, 120);
    endure("C", c, 120);
}

#[test]
#[ignore = "it takes minutes without optimization"]
fn rust_endures() {
    endure("Rust", rust, many_jobs());
}

#[test]
#[ignore = "it takes minutes without optimization"]
fn c_endures() {
    endure("C", c, many_jobs());
}

/// Each is an opening, a core and a closing, and the text that they stand in at its `@`.
const NESTS: [[&str; 4]; 9] = [
    ["(", "x", ")", "x = @;"],
    ["- ", "x", "", "x = @;"],
    ["sin(", "x", ")", "x = @;"],
    ["SAME(", "x", ")", "x = @;"],
    ["a[", "0", "]", "x = @;"],
    ["x > 0 ? 1 : ", "2", "", "x = @;"],
    ["{", "x++;", "}", "@"],
    ["if (x > 0) ", "x++;", "", "@"],
    ["while (x > 0) ", "x--;", "", "@"],
];

#[test]
#[ignore = "frames are many times as large without optimization"]
fn any_nesting_fits_a_small_stack() {
    const START: &str = "#version 450\n#define SAME(x) x\nlayout(binding = 0) buffer B { float x; int a[2]; };\n";
    on_small_stacks(1, |_| {
        for [opening, core, closing, statement] in NESTS {
            for depth in (60..=260).step_by(5).chain([100_000]) {
                let nest = [opening.repeat(depth), core.into(), closing.repeat(depth)].concat();
                let text = format!("{START}void main() {{ {} }}", statement.replace('@', &nest));
                let outcomes = [
                    shaderc::tests::session(text.as_bytes(), b"", true),
                    glslang::tests::session(c"", &c_string(text)),
                ];
                for outcome in outcomes {
                    assert!(if outcome.is_ok() { depth <= 260 } else { depth > 60 }, "{opening} {depth} times");
                }
            }
        }
        assert!(shaderc::tests::session(b"#version 450\n#include <h>\n", b"#include <h>\n", false).is_err());
    });
}
