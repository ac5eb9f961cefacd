//! The process that runs the cases, and the handle on it.
//!
//! It reads a batch from its input and writes an outcome for each case as soon as it has one. So if it dies, the case
//! that killed it is the first without an outcome.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;
use std::{panic, thread};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Result;
use crate::case::{Case, Choices, Fault, Outcome};
use crate::target::Target;

const STACK_BYTES: usize = 1 << 20;
/// Twice what a release build may take.
const TIME: Duration = Duration::from_secs(10);
pub const HANG: &str = "the time ran out";

pub struct Worker {
    target: &'static Target,
    process: Option<(Child, BufReader<ChildStdout>)>,
}

impl Worker {
    pub fn new(target: &'static Target) -> Self {
        Self { target, process: None }
    }

    pub fn run(&mut self, cases: &[Case]) -> Result<Vec<Outcome>> {
        let mut outcomes = Vec::new();
        while outcomes.len() < cases.len() {
            let (mut child, mut replies) = self.process.take().map_or_else(|| self.start(), Ok)?;
            let rest = &cases[outcomes.len()..];
            send(child.stdin.as_mut().expect("it is a pipe"), &rest)?;
            outcomes.extend(rest.iter().map_while(|_| receive(&mut replies)));
            if outcomes.len() == cases.len() {
                self.process = Some((child, replies));
            } else {
                let output = child.wait_with_output()?;
                let said = String::from_utf8_lossy(&output.stderr);
                let reason = said.lines().find(|line| !line.is_empty()).map(str::to_owned);
                outcomes.push(Outcome::Fault(Fault::new("abort", reason.unwrap_or(output.status.to_string()))));
            }
        }
        Ok(outcomes)
    }

    pub fn run_one(&mut self, case: &Case) -> Result<Outcome> {
        Ok(self.run(std::slice::from_ref(case))?.remove(0))
    }

    fn start(&self) -> Result<(Child, BufReader<ChildStdout>)> {
        let mut command = Command::new(std::env::current_exe()?);
        command.args(["--worker", self.target.name]);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let replies = BufReader::new(child.stdout.take().expect("it is a pipe"));
        Ok((child, replies))
    }
}

fn send(pipe: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let bytes = postcard::to_stdvec(message).map_err(io::Error::other)?;
    pipe.write_all(&[&bytes.len().to_ne_bytes(), &bytes[..]].concat())?;
    pipe.flush()
}

fn receive<T: DeserializeOwned>(pipe: &mut impl BufRead) -> Option<T> {
    let (mut length, mut bytes) = ([0; size_of::<usize>()], Vec::new());
    pipe.read_exact(&mut length).ok()?;
    pipe.take(usize::from_ne_bytes(length) as u64).read_to_end(&mut bytes).ok()?;
    postcard::from_bytes(&bytes).ok()
}

/// Runs cases until the input ends.
pub fn serve(target: &'static Target) -> Result<bool> {
    static STARTED: AtomicU64 = AtomicU64::new(0);
    static PANIC: Mutex<Option<Fault>> = Mutex::new(None);
    panic::set_hook(Box::new(|panic| {
        let kind = format!("panic at {}", panic.location().map(ToString::to_string).unwrap_or_default());
        let trace = std::backtrace::Backtrace::capture();
        *PANIC.lock().unwrap() = Some(Fault { kind, detail: format!("{panic}\n{trace}") });
    }));
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, setrlimit};
        setrlimit(Resource::As, Rlimit { current: Some(2 << 30), maximum: Some(2 << 30) })?;
    }
    thread::spawn(|| watch(&STARTED));
    let work = move || {
        while let Some(cases) = receive::<Vec<Case>>(&mut io::stdin().lock()) {
            for case in cases {
                STARTED.fetch_add(1, Ordering::Relaxed);
                let mut choices = Choices::of(&case);
                let outcome = panic::catch_unwind(panic::AssertUnwindSafe(|| (target.run)(&case, &mut choices)));
                let outcome = outcome.unwrap_or_else(|_| Err(PANIC.lock().unwrap().take().expect("the hook ran")));
                let outcome = outcome.unwrap_or_else(|mut fault| {
                    fault.detail += &format!("\noptions: {}", choices.taken.join(", "));
                    Outcome::Fault(fault)
                });
                send(&mut io::stdout().lock(), &outcome)?;
            }
        }
        io::Result::Ok(true)
    };
    Ok(thread::Builder::new().stack_size(STACK_BYTES).spawn(work)?.join().map_err(|_| "the worker failed")??)
}

/// Ends the process once one case has had its time.
fn watch(started: &AtomicU64) {
    const TICK: Duration = Duration::from_millis(250);
    let (mut case, mut since) = (0, Duration::ZERO);
    for ticks in 1.. {
        thread::sleep(TICK);
        let (current, now) = (started.load(Ordering::Relaxed), processor_time().unwrap_or(TICK * ticks));
        if current != case {
            (case, since) = (current, now);
        } else if now - since > TIME {
            eprintln!("{HANG}");
            std::process::exit(1);
        }
    }
}

/// A clock that a busy machine does not hurry.
fn processor_time() -> Option<Duration> {
    #[cfg(unix)]
    return rustix::time::clock_gettime(rustix::time::ClockId::ProcessCPUTime).try_into().ok();
    #[cfg(not(unix))]
    None
}
