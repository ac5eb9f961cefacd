//! Finds the inputs that mutation starts from: files, the strings in tests, and the modules that those compile to.

use std::fs;
use std::path::{Path, PathBuf};

use fastrand::Rng;
use spirant::spirv::{self, Module};

use crate::case::{Case, Outcome};
use crate::finding::Findings;
use crate::target::{self, Medium, Target};
use crate::worker::Worker;
use crate::{Result, root};

const OWN_FOLDERS: [&str; 3] = ["crates", "examples", "xtask"];
const LONGEST_SEED: usize = 24 << 10;

#[derive(Default)]
pub struct Seeds {
    pub accepted: Vec<Case>,
    pub refused: Vec<Case>,
    /// Pieces of the language that are no whole input.
    pub scraps: Vec<Vec<u8>>,
    /// What the accepted ones compile to.
    modules: Vec<Vec<u32>>,
}

impl Seeds {
    pub fn gather(target: &'static Target, folders: &[PathBuf], findings: &mut Findings) -> Result<Self> {
        let mut paths = Vec::new();
        for folder in OWN_FOLDERS.iter().map(|name| root().join(name)).chain(folders.iter().cloned()) {
            paths.extend(files_in(&folder)?);
        }
        let mut seeds = Self::of_files(target, &paths, Some(findings))?;
        for &producer in target.producers {
            for words in Self::of_files(producer, &paths, None)?.modules {
                let case = match target.medium {
                    Medium::Binary => Case::plain("spv", target::spirv::bytes_of(&words)),
                    Medium::Text(_) => {
                        let mut options = spirv::DisassembleOptions::default();
                        options.no_indent = true;
                        Case::plain("spvasm", spirv::disassemble(&Module::from_words(&words)?, options)?)
                    }
                };
                seeds.accepted.extend((case.bytes.len() <= LONGEST_SEED).then_some(case));
            }
        }
        if seeds.accepted.is_empty() {
            return Err(format!("{} accepts none of its seeds", target.name).into());
        }
        Ok(seeds)
    }

    /// Takes each input in the first of its forms that is accepted.
    fn of_files(target: &'static Target, paths: &[PathBuf], mut findings: Option<&mut Findings>) -> Result<Self> {
        let (mut seeds, mut worker) = (Self::default(), Worker::new(target));
        // The forms of each input that are still to be tried, and the case that it stays if all are refused.
        let mut pending = Vec::new();
        for path in paths {
            let name = path.to_string_lossy().replace('\\', "/");
            let is_test = target.tests.iter().any(|folder| name.contains(folder));
            if is_test && name.ends_with(".rs") {
                for string in strings_in(&fs::read_to_string(path)?) {
                    pending.push(((target.frames)(&string).into_iter(), None));
                    seeds.scraps.push(string.into());
                }
            } else if is_test && name.ends_with(".txt") {
                seeds.scraps.push(fs::read_to_string(path)?.replace(" | ", "\n").into());
            } else if fs::metadata(path)?.len() <= LONGEST_SEED as u64 {
                let forms = (target.forms)(path);
                let cases = forms.iter().map(|form| Ok(Case::plain(form, fs::read(path)?)));
                let cases = cases.collect::<Result<Vec<_>>>()?;
                let first = cases.first().cloned();
                pending.push((cases.into_iter(), first));
            }
        }
        let mut tried = 0;
        while !pending.is_empty() {
            let (mut cases, mut others) = (Vec::new(), Vec::new());
            for (mut forms, fallback) in pending.drain(..) {
                match forms.next() {
                    Some(case) => _ = (cases.push(case), others.push((forms, fallback))),
                    None => seeds.refused.extend(fallback),
                }
            }
            for ((outcome, case), others) in worker.run(&cases)?.into_iter().zip(cases).zip(others) {
                tried += 1;
                match (outcome, &mut findings) {
                    (Outcome::Accepted(words), _) => {
                        seeds.accepted.push(case);
                        seeds.modules.extend((!words.is_empty()).then_some(words));
                    }
                    (Outcome::Fault(fault), Some(findings)) => findings.add(&format!("seed-{tried}"), &case, fault)?,
                    _ => pending.push(others),
                }
            }
        }
        Ok(seeds)
    }

    pub fn count(&self) -> usize {
        self.accepted.len() + self.refused.len()
    }

    /// Mostly an accepted seed, and rather a short one, which runs sooner.
    pub fn pick(&self, random: &mut Rng) -> &Case {
        let cases = if !self.refused.is_empty() && random.u8(..10) == 0 { &self.refused } else { &self.accepted };
        let [one, other] = [(); 2].map(|()| &cases[random.usize(..cases.len())]);
        if one.bytes.len() <= other.bytes.len() { one } else { other }
    }

    /// The bytes of every seed and scrap.
    pub fn texts(&self) -> impl Iterator<Item = &[u8]> {
        self.accepted.iter().chain(&self.refused).map(|case| &case.bytes).chain(&self.scraps).map(Vec::as_slice)
    }
}

/// The files in and below a folder, in the order of their paths.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).map_err(|error| format!("{}: {error}", folder.display()))? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            files.extend(files_in(&entry.path())?);
        } else if entry.path().is_file() {
            files.push(entry.path());
        }
    }
    files.sort();
    Ok(files)
}

/// The string literals of Rust source that look like code.
fn strings_in(mut source: &str) -> Vec<String> {
    let mut strings = Vec::new();
    while let Some(quote) = source.find('"') {
        let start = if source[..quote].ends_with("r#") { quote - 2 } else { quote };
        let is_character = source[..quote].ends_with('\'');
        let mut ends = source.match_indices(['"', '#']).map(|(at, _)| at + 1).filter(|&end| end > quote + 1);
        let literal = |end| Some((litrs::StringLit::parse(&source[start..end]).ok()?, end));
        let found = if is_character { None } else { ends.by_ref().take(200).find_map(literal) };
        strings.extend(found.as_ref().map(|(literal, _)| literal.value().to_owned()));
        source = &source[found.map_or(quote + 1, |(_, end)| end)..];
    }
    strings.retain(|string| string.contains([';', '}']) || string.contains(" = Op"));
    strings
}

#[test]
fn code_is_found_in_every_form_of_string() {
    let source = r##"f("a = 1;\n", '"', "a message", r#"#include "b" ;"#);"##;
    assert_eq!(strings_in(source), ["a = 1;\n", "#include \"b\" ;"]);
}
