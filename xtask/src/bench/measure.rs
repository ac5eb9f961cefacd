//! Runs commands in turns, checks that each did its work, and takes its median time and its peak memory.

use std::collections::HashSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use super::tools::{Kind, find};
use crate::Result;

/// An entrant runs until it has had one of these: a count of runs, and seconds in all.
const ENOUGH: [(usize, f64); 3] = [(1, 1.5), (3, 0.2), (101, 0.0)];

#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    pub mebibytes: f64,
}

pub struct Entrant {
    /// One run is all of these in a row.
    commands: Vec<Vec<String>>,
    kind: Kind,
    finds_errors: bool,
    times: Vec<f64>,
    /// Unlike `times`, it includes the start-up of a library's timer.
    seconds_spent: f64,
    mebibytes: f64,
    fault: Option<String>,
}

/// The cost of each entrant, or why it has none. All start each run with the folder as it is now.
pub fn take_turns(mut entrants: Vec<Entrant>, folder: &Path) -> Result<Vec<Result<Cost>>> {
    let inputs = entries(folder)?;
    while entrants.iter().any(Entrant::needs_run) {
        for entrant in entrants.iter_mut().filter(|entrant| entrant.needs_run()) {
            entrant.fault = entrant.run(folder).err().map(|error| error.to_string());
            for output in entries(folder)?.difference(&inputs) {
                if output.is_dir() { fs::remove_dir_all(output) } else { fs::remove_file(output) }?;
            }
        }
    }
    Ok(entrants.into_iter().map(Entrant::cost).collect())
}

/// The line of a log that best tells what went wrong.
pub fn summary(log: &str) -> &str {
    log.lines().find(|line| line.to_lowercase().contains("error")).or(log.lines().last()).unwrap_or_default()
}

fn entries(folder: &Path) -> Result<HashSet<PathBuf>> {
    fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect()
}

impl Entrant {
    pub fn new(commands: Vec<Vec<String>>, kind: Kind, finds_errors: bool) -> Self {
        Self { commands, kind, finds_errors, times: Vec::new(), seconds_spent: 0.0, mebibytes: 0.0, fault: None }
    }

    fn needs_run(&self) -> bool {
        let has_had = |(runs, seconds)| self.times.len() >= runs && self.seconds_spent >= seconds;
        self.fault.is_none() && !ENOUGH.into_iter().any(has_had)
    }

    fn run(&mut self, folder: &Path) -> Result {
        // The kernel starts a child's peak at its parent's, so a small parent has to ask: GNU `time`, in the first run.
        let takes_memory = self.times.is_empty();
        let (log, peak, mut total) = (folder.join("log"), folder.join("peak"), 0.0);
        for line in &self.commands {
            let (words, input) = match &line[..] {
                [words @ .., sign, file] if sign == "<" => (words, File::open(folder.join(file))?.into()),
                words => (words, Stdio::null()),
            };
            let mut command = Command::new(if takes_memory { find("time")? } else { PathBuf::from(&words[0]) });
            if takes_memory {
                command.args(["--quiet", "--format=%M", "--output=peak", &words[0]]);
            }
            // Cargo's `LD_LIBRARY_PATH` would slow the peers' start, or give them our library.
            command
                .args(&words[1..])
                .current_dir(folder)
                .env_clear()
                .envs(std::env::var_os("PATH").map(|it| ("PATH", it)));
            let log_file = File::create(&log)?;
            command.stdin(input).stdout(log_file.try_clone()?).stderr(log_file);
            let start = Instant::now();
            let status = command.status()?;
            let seconds = start.elapsed().as_secs_f64();
            self.seconds_spent += seconds;

            let printed = || fs::read(&log).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
            let has_worked = if self.finds_errors && self.kind == Kind::Process {
                matches!(status.code(), Some(1 | 2)) && printed()?.to_lowercase().matches("error:").count() > 2
            } else {
                status.success()
            };
            if !has_worked {
                let (program, printed) = (words[0].rsplit('/').next().unwrap_or_default(), printed()?);
                let message = summary(&printed);
                return Err(format!("`{program} {}` ended with {status}. {message}", words[1..].join(" ")).into());
            }
            total += if self.kind == Kind::Library { printed()?.trim().parse()? } else { seconds };
            if takes_memory {
                self.mebibytes = self.mebibytes.max(fs::read_to_string(&peak)?.trim().parse::<f64>()? / 1024.0);
            }
        }
        self.times.push(total);
        Ok(())
    }

    fn cost(mut self) -> Result<Cost> {
        if let Some(fault) = self.fault {
            return Err(fault.into());
        }
        self.times.sort_by(f64::total_cmp);
        Ok(Cost { seconds: self.times[(self.times.len() - 1) / 2], mebibytes: self.mebibytes })
    }
}
