//! Times the release build beside glslang and naga, where those are on the `PATH`.
//!
//! "Process" is the best wall time of a whole run. "Warm" is what each further shader adds to a run that compiles
//! many, so it leaves start-up out; glslang is measured there through `glslc`, and naga has no such mode.

mod inputs;
mod opencl;
mod sksl;

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::{Result, process};

struct Compiler {
    name: &'static str,
    /// The command line for `0.frag`.
    one: Vec<String>,
    /// The start of a command line that takes any number of shaders.
    many: Option<Vec<String>>,
}

pub fn run(arguments: &[String]) -> Result {
    let lines = arguments.first().map_or(Ok(20_000), |lines| lines.parse())?;
    let spirant = process::release()?.join("spirant").to_string_lossy().into_owned();
    let compilers = compilers(&spirant);
    let folder = tempfile::tempdir()?;

    println!("| Input | Lines | Compiler | Process, ms | Warm, ms | Lines per second | Peak memory, MiB |");
    println!("|---|--:|---|--:|--:|--:|--:|");
    for (name, text) in inputs::all(lines) {
        let lines = text.lines().count();
        let copies = if lines < 1000 { 200 } else { 3 };
        let files: Vec<_> = (0..copies).map(|index| format!("{index}.frag")).collect();
        for (index, file) in files.iter().enumerate() {
            fs::write(folder.path().join(file), format!("{text}// copy {index}\n"))?;
        }
        for compiler in &compilers {
            println!("| {name} | {lines} | {} | {} |", compiler.name, compiler.measure(folder.path(), &files, lines));
        }
    }
    opencl::run(&spirant, folder.path())?;
    sksl::run(&spirant, folder.path(), lines)
}

fn compilers(spirant: &str) -> [Compiler; 3] {
    let command =
        |program: &str, flags: &str| [program].into_iter().chain(flags.split_whitespace()).map(String::from).collect();
    [
        Compiler {
            name: "spirant",
            one: command(spirant, "glslang -V 0.frag -o 0.spv"),
            many: Some(command(spirant, "")),
        },
        Compiler { name: "glslang", one: command("glslang", "-V 0.frag -o 0.spv"), many: Some(command("glslc", "-c")) },
        Compiler {
            name: "naga",
            one: command("naga", "--input-kind glsl --shader-stage frag 0.frag 0.spv"),
            many: None,
        },
    ]
}

impl Compiler {
    /// The last four cells of a row.
    fn measure(&self, folder: &Path, files: &[String], lines: usize) -> String {
        let Some(process) = best_time(&self.one, folder) else { return "missing, or refuses it | | |".into() };
        let warm = self.many.as_ref().and_then(|start| {
            let time = |files| best_time(&[&start[..], files].concat(), folder);
            Some(time(files)?.saturating_sub(time(&files[..1])?) / (files.len() as u32 - 1))
        });
        let milliseconds = |time: Duration| format!("{:.2}", time.as_secs_f64() * 1e3);
        let memory = peak_kibibytes(&self.one, folder).map(|size| format!("{:.1}", size / 1024.0));
        format!(
            "{} | {} | {:.0} | {}",
            milliseconds(process),
            warm.map(milliseconds).unwrap_or_default(),
            lines as f64 / process.as_secs_f64(),
            memory.unwrap_or_default()
        )
    }
}

/// The best of up to 50 runs, or of as many as start within a second. `None` if the command fails.
fn best_time(command: &[String], folder: &Path) -> Option<Duration> {
    let start = Instant::now();
    let run = |_| {
        let mut process = Command::new(&command[0]);
        process.args(&command[1..]).current_dir(folder).stdout(Stdio::null()).stderr(Stdio::null());
        let start = Instant::now();
        process.status().ok()?.success().then(|| start.elapsed())
    };
    let times: Option<Vec<_>> =
        (0..50).take_while(|&index| index == 0 || start.elapsed().as_secs() < 1).map(run).collect();
    times?.into_iter().min()
}

/// Needs GNU `time`.
fn peak_kibibytes(command: &[String], folder: &Path) -> Option<f64> {
    let output = Command::new("time").args(["-f", "%M"]).args(command).current_dir(folder).output().ok()?;
    String::from_utf8_lossy(&output.stderr).lines().last()?.parse().ok()
}
