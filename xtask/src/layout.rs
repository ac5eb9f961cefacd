//! Writes the linker script that puts the functions of a small compilation side by side. It needs valgrind.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use crate::process::{self, command, output};
use crate::{Result, bench, dist, root};

/// The benchmark's inputs that are run, with the examples.
const INPUTS: [&str; 6] = ["kernels", "matrix", "network", "post", "rays", "uber"];
const STAGES: &[&str] = &["comp", "frag", "rchit", "rgen", "rmiss", "vert"];

/// Command lines, and the suffixes of the files that they take. The functions of an earlier one come first.
const COMMANDS: [(&str, &[&str]); 4] = [
    ("glslang -V --target-env vulkan1.2 -o out.spv", STAGES),
    ("--target-env vulkan1.2 -o out.spv", STAGES),
    ("--to wgsl,glsl450,hlsl60,msl", &["frag"]),
    ("clspv -o out.spv", &["cl"]),
];

const HEAD: &str =
    "/* Written by `cargo xtask layout`. The kernel maps a program in stretches of 64 KiB as it runs, and each that is
   touched costs as much as compiling several lines. So what most compilations run comes first, and then the rest of the
   GLSL compiler. A pattern that no longer matches does no harm. */
SECTIONS {
  .text.glsl : {
    *crt*.o(.text .text.*)
";

const TAIL: &str = "    *(.text.*spirant_pp* .text.*spirant_glsl* .text.*spirant_tree* .text.*spirant_lower*)
  }
} INSERT BEFORE .text;
SECTIONS {
  .rodata.glsl : {
    *(.rodata.*spirant_source* .rodata.*spirant_pp* .rodata.*spirant_glsl* .rodata.*spirant_tree* .rodata.*spirant_lower*)
  }
} INSERT BEFORE .rodata;
";

pub fn run(_: &[String]) -> Result {
    let (program, folder) = (process::release()?.canonicalize()?.join("spirant"), tempfile::tempdir()?);
    let members = members_of_c_library()?;
    let (files, mut patterns) = (inputs(folder.path())?, Vec::new());
    for (arguments, suffixes) in COMMANDS {
        let mut runs = BTreeMap::<String, usize>::new();
        for file in files.iter().filter(|file| suffixes.iter().any(|&it| file.extension() == Some(it.as_ref()))) {
            let mut valgrind = command(folder.path(), "valgrind --tool=callgrind --demangle=no --compress-strings=no");
            output(valgrind.arg("--callgrind-out-file=calls").arg(&program).args(arguments.split(' ')).arg(file))?;
            let calls = fs::read_to_string(folder.path().join("calls"))?;
            let symbols = calls.lines().filter_map(|line| line.strip_prefix("fn=")?.split('\'').next());
            let run: BTreeSet<_> = symbols.filter_map(|symbol| pattern(symbol, &members)).collect();
            run.into_iter().for_each(|pattern| *runs.entry(pattern).or_default() += 1);
        }
        let mut new: Vec<_> = runs.keys().filter(|pattern| !patterns.contains(*pattern)).cloned().collect();
        new.sort_by_key(|pattern| Reverse(runs[pattern]));
        patterns.extend(new);
    }
    let lines: Vec<_> = patterns.iter().map(|pattern| format!("    {pattern}\n")).collect();
    Ok(fs::write(root().join("crates/spirant-cli/layout.ld"), [HEAD, &lines.concat(), TAIL].concat())?)
}

fn inputs(folder: &Path) -> Result<Vec<PathBuf>> {
    bench::run(&["--inputs".into(), folder.to_string_lossy().into()])?;
    // Translations are written beside their sources.
    let examples = folder.join("examples");
    dist::copy(&root().join("examples"), &examples)?;
    let mut files = Vec::new();
    for folder in INPUTS.map(|name| folder.join("small").join(name)).into_iter().chain([examples]) {
        files.extend(fs::read_dir(folder)?.flatten().map(|entry| entry.path()));
    }
    Ok(files)
}

/// The member of the archive that defines each function, without its `.o`.
fn members_of_c_library() -> Result<BTreeMap<String, String>> {
    let archive = output(&mut command(root(), "cc -print-file-name=libc.a"))?;
    let listing = output(command(root(), "nm --print-file-name --defined-only").arg(archive.trim()))?;
    let entry =
        |line: &str| Some((line.rsplit(' ').next()?.into(), line.split(':').nth(1)?.strip_suffix(".o")?.into()));
    Ok(listing.lines().filter_map(entry).collect())
}

/// What finds a function's section whatever the hashes in its name, and whatever the processor.
fn pattern(symbol: &str, members: &BTreeMap<String, String>) -> Option<String> {
    if let Some(member) = members.get(symbol) {
        let member = member.split_once("-avx").map_or(member.clone(), |(function, _)| format!("{function}-[ae]*"));
        return Some(format!("*libc.a:{member}.o(.text .text.*)"));
    }
    let name = match symbol.rsplit_once("17h") {
        Some((path, _)) => format!("{path}17h"),
        // The standard library has a hash after each `Cs`.
        None if symbol.starts_with("_R") => {
            let mut parts = symbol.split("Cs");
            let first = parts.next()?.to_owned();
            parts.fold(first, |name, part| name + "Cs*" + part.split_once('_').map_or("", |(_, rest)| rest))
        }
        None => return (symbol == "main").then(|| "*(.text.main)".into()),
    };
    Some(format!("*(.text*.{name}*)"))
}
