//! Writes the linker script that puts the functions of a small compilation side by side. It needs valgrind.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use crate::process::{self, command, output};
use crate::workload::{STAGES, Workload};
use crate::{Result, root};

/// Command lines, and the suffixes of the files that they take. The functions of an earlier one come first.
const COMMANDS: [(&str, &[&str]); 15] = [
    ("glslang -V --target-env vulkan1.2 --aml --amb -o out.spv", STAGES),
    ("--target-env vulkan1.2 -o out.spv", STAGES),
    ("glslc --target-env=vulkan1.2 -O -o out.spv", STAGES),
    ("spirv-val", &["spv"]),
    ("--to wgsl -o -", &["spv"]),
    ("spirv-cross --version 450", &["spv"]),
    ("spirv-cross --hlsl --shader-model 51", &["spv"]),
    ("spirv-cross --msl --msl-version 20100", &["spv"]),
    ("spirv-cross --reflect", &["spv"]),
    ("reflect --json", &["spv"]),
    ("spirv-dis", &["spv"]),
    ("spirv-as -o out.spv", &["spvasm"]),
    ("--to essl320 -o -", &["frag"]),
    ("fmt --check", &["comp"]),
    ("clspv -o out.spv", &["cl"]),
];

const HEAD: &str =
    "/* Written by `cargo xtask layout`. The kernel maps a program in stretches of 64 KiB as it runs, and each that is
   touched costs as much as compiling several lines. So what most compilations run comes first, and then the rest of the
   GLSL compiler. A pattern that no longer matches does no harm. A profile-guided build has split off what never ran. */
SECTIONS {
  .text.split : { *(.text.split.*) }
} INSERT AFTER .text;
SECTIONS {
  .text.glsl : {
    *crt*.o(.text .text.*)
    /* These run at the start too, but not under valgrind, or not by these names. */
    *libgcc_eh.a:unwind-dw2-fde*(.text .text.*)
    *libc.a:dl-lookup*(.text .text.*)
    *libc.a:dl-object.o(.text .text.*)
    *libc.a:dl-setup_hash.o(.text .text.*)
    *libc.a:strcmp-[ae]*(.text .text.*)
";

const TAIL: &str = "    *(.text.hot.*)
    *(.text._*spirant_pp* .text._*spirant_glsl* .text._*spirant_tree* .text._*spirant_lower*)
  }
} INSERT BEFORE .text;
SECTIONS {
  .text.unlikely : { *(.text.unlikely.*) }
} INSERT AFTER .text;
SECTIONS {
  .rodata.glsl : {
    *(.rodata.*spirant_source* .rodata.*spirant_pp* .rodata.*spirant_glsl* .rodata.*spirant_tree* .rodata.*spirant_lower*)
  }
} INSERT BEFORE .rodata;
";

/// Which builds a script is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Fit {
    /// It leaves out the hashes in names, and so cannot tell the instances of a generic function apart.
    AnyBuild,
    ThisBuild,
}

pub fn run(_: &[String]) -> Result {
    output(&mut command(root(), "cargo build --release --package spirant-cli"))?;
    let program = process::target_folder().canonicalize()?.join("release/spirant");
    Ok(fs::write(root().join("crates/spirant-cli/layout.ld"), script(&program, Fit::AnyBuild)?)?)
}

pub fn script(program: &Path, fit: Fit) -> Result<String> {
    let mut workload = Workload::new(&["small"])?;
    workload.add_modules(program)?;
    let folder = workload.folder.path();
    let members = members_of_c_library()?;
    let mut patterns = Vec::new();
    for (arguments, suffixes) in COMMANDS {
        let mut runs = BTreeMap::<String, usize>::new();
        for file in workload.files(suffixes) {
            let mut valgrind = command(folder, "valgrind --tool=callgrind --demangle=no --compress-strings=no");
            valgrind.arg("--callgrind-out-file=calls").arg(program).args(arguments.split(' ')).arg(file);
            if !valgrind.output()?.status.success() {
                continue;
            }
            let calls = fs::read_to_string(folder.join("calls"))?;
            let symbols = calls.lines().filter_map(|line| line.strip_prefix("fn=")?.split('\'').next());
            let run: BTreeSet<_> = symbols.filter_map(|symbol| pattern(symbol, &members, fit)).collect();
            run.into_iter().for_each(|pattern| *runs.entry(pattern).or_default() += 1);
        }
        if runs.is_empty() {
            return Err(format!("`spirant {arguments}` fails on every file").into());
        }
        let mut new: Vec<_> = runs.keys().filter(|pattern| !patterns.contains(*pattern)).cloned().collect();
        new.sort_by_key(|pattern| Reverse(runs[pattern]));
        patterns.extend(new);
    }
    let lines: Vec<_> = patterns.iter().map(|pattern| format!("    {pattern}\n")).collect();
    Ok([HEAD, &lines.concat(), TAIL].concat())
}

/// The member of the archive that defines each function, without its `.o`.
fn members_of_c_library() -> Result<BTreeMap<String, String>> {
    let archive = output(&mut command(root(), "cc -print-file-name=libc.a"))?;
    let listing = output(command(root(), "nm --print-file-name --defined-only").arg(archive.trim()))?;
    let entry =
        |line: &str| Some((line.rsplit(' ').next()?.into(), line.split(':').nth(1)?.strip_suffix(".o")?.into()));
    Ok(listing.lines().filter_map(entry).collect())
}

/// What finds a function's section, whatever the processor.
fn pattern(symbol: &str, members: &BTreeMap<String, String>, fit: Fit) -> Option<String> {
    if let Some(member) = members.get(symbol) {
        let member = member.split_once("-avx").map_or(member.clone(), |(function, _)| format!("{function}-[ae]*"));
        return Some(format!("*libc.a:{member}.o(.text .text.*)"));
    }
    let name = match symbol.rsplit_once("17h") {
        _ if fit == Fit::ThisBuild && symbol.starts_with('_') => symbol.to_owned(),
        Some((path, _)) => format!("{path}17h"),
        // The standard library has a hash after each `Cs`.
        None if symbol.starts_with("_R") => {
            let mut parts = symbol.split("Cs");
            let first = parts.next()?.to_owned();
            parts.fold(first, |name, part| name + "Cs*" + part.split_once('_').map_or("", |(_, rest)| rest))
        }
        None => return (symbol == "main").then(|| "*(.text*.main)".into()),
    };
    Some(format!("*(.text*.{name}*)"))
}
