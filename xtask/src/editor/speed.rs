//! Times the way from a change to its diagnostics and to its completions, and watches the memory over many changes.
//!
//! Each change types or deletes one letter, before the last statement, or the last line of that.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use serde_json::Value;
use spirant_editor::{Editor, at, full_capabilities, position, uri_of};

use super::Options;
use crate::Result;

const RUNS: usize = 40;

struct Typist {
    editor: Editor,
    uri: String,
    /// Before and after the letter.
    ends: [Value; 2],
    has_letter: bool,
}

pub fn run(options: &Options) -> Result {
    println!("| File | Lines | Server | Diagnostics, ms | Completions, ms | Memory, MiB |\n|---|--:|---|--:|--:|--:|");
    for (path, text) in options.shaders()? {
        let name = path.file_name().unwrap_or_default().display();
        let lines = text.lines().count();
        let mut own = Typist::start(&mut options.server(), &path, &text)?;
        println!("| {name} | {lines} | Spirant | {} | {} |", own.times()?, own.memory(options.step.unwrap_or(10_000))?);
        if let Some(peer) = options.peer.as_ref().filter(|_| is_glsl(&path)) {
            let mut peer = Typist::start(Command::new(peer).stderr(std::process::Stdio::null()), &path, &text)?;
            println!("| {name} | {lines} | shader-language-server | {} | |", peer.times()?);
        }
    }
    Ok(())
}

impl Typist {
    fn start(server: &mut Command, path: &Path, text: &str) -> Result<Self> {
        let mut editor = Editor::start(server, path.parent(), full_capabilities())?;
        let uri = uri_of(path);
        editor.open(&uri, "glsl", text)?;
        editor.diagnostics(&uri)?;
        let last = text.rfind(';').ok_or("the shader has no statement")?;
        let start = text[..last].rfind([';', '{', '\n']).map_or(0, |before| before + 1);
        let typed = format!("{}q", &text[..start]);
        Ok(Self { editor, uri, ends: [start, start + 1].map(|end| position(&typed, end)), has_letter: false })
    }

    fn press(&mut self) -> Result {
        let [before, after] = self.ends.clone();
        self.has_letter = !self.has_letter;
        let (end, text) = if self.has_letter { (before.clone(), "q") } else { (after, "") };
        self.editor.change(&self.uri, Some([before, end]), text)
    }

    fn diagnose(&mut self) -> Result {
        let has_error = self.editor.diagnostics(&self.uri)?.iter().any(|diagnostic| diagnostic["severity"] == 1);
        if self.has_letter && !has_error { Err("the server has missed the mistake".into()) } else { Ok(()) }
    }

    fn complete(&mut self) -> Result {
        let place = at(&self.uri, self.ends[usize::from(self.has_letter)].clone());
        self.editor.result("textDocument/completion", place).map(drop)
    }

    /// Each is the median, with the longest in parentheses.
    fn times(&mut self) -> Result<String> {
        let mut times = [Vec::new(), Vec::new()];
        for run in 0..2 * RUNS {
            let completes = run >= RUNS;
            let start = Instant::now();
            self.press()?;
            if completes {
                self.complete()?
            } else {
                self.diagnose()?
            }
            times[usize::from(completes)].push(start.elapsed().as_secs_f64() * 1000.0);
            if completes {
                self.diagnose()?;
            }
        }
        times.iter_mut().for_each(|times| times.sort_by(f64::total_cmp));
        Ok(times.map(|times| format!("{:.1} ({:.1})", times[RUNS / 2], times[RUNS - 1])).join(" | "))
    }

    /// What is resident before and after so many more edits, of which every tenth is completed.
    fn memory(&mut self, edits: usize) -> Result<String> {
        let before = self.resident()?;
        for edit in 0..edits {
            self.press()?;
            if edit % 10 == 0 {
                self.complete()?;
            }
            self.diagnose()?;
        }
        Ok(format!("{before:.1}, then {:.1}", self.resident()?))
    }

    fn resident(&self) -> Result<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.editor.process_id()))?;
        let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.trim().strip_suffix(" kB"));
        Ok(kibibytes.ok_or("the system does not tell the memory")?.parse::<f64>()? / 1024.0)
    }
}

/// The peer has neither of our other languages.
fn is_glsl(path: &Path) -> bool {
    path.extension().is_some_and(|suffix| super::GLSL_SUFFIXES.split(' ').any(|known| suffix == known))
}
