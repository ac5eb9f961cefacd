//! `spirant fmt`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use similar::algorithms::{Capture, DiffHook, Replace};
use similar::udiff::UnifiedHunkHeader;
use similar::{DiffOp, DiffableStr, group_diff_ops};
use spirant::SourceKind;
use spirant::format::{Indent, Language, Options, format_file};
use spirant_build::Role;
use walkdir::{DirEntry, WalkDir};

use super::{Result, in_file};
use crate::files;
use spirant_bridge::words::source_kind;

const CONTEXT_LINES: usize = 3;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  spirant fmt shaders                              formats each shader in and below the folder, in place
  spirant fmt --check shaders                      shows what would change, and then has the status 1
  spirant fmt --indent tab -S cl common.h
  spirant fmt - <sky.frag                          writes to standard output")]
pub struct Arguments {
    /// Shaders, folders of them, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Change no file, and print the differences instead
    #[arg(long)]
    check: bool,
    /// One level of indentation: a number of spaces, or `tab`
    #[arg(long, value_name = "WIDTH", default_value = "4", value_parser = indent)]
    indent: Indent,
    /// Take the files as if their names had this suffix, such as frag, rts or cl; not those found in a folder
    #[arg(short = 'S', long, value_parser = source_kind)]
    stage: Option<SourceKind>,
}

fn indent(width: &str) -> Result<Indent> {
    match width.parse() {
        Ok(spaces @ 1..=16) => Ok(Indent::Spaces(spaces)),
        _ if width == "tab" => Ok(Indent::Tab),
        _ => Err("give a number from 1 to 16, or `tab`".into()),
    }
}

pub fn run(arguments: &Arguments) -> ExitCode {
    let mut status = ExitCode::SUCCESS;
    for input in arguments.paths.iter().flat_map(|path| arguments.inputs(path)) {
        match input.and_then(|(path, language)| arguments.format(&path, language)) {
            Ok(true) => continue,
            Ok(false) => {}
            Err(message) => files::log(format!("error: {message}\n")),
        }
        status = ExitCode::FAILURE;
    }
    status
}

fn language_of(path: &Path) -> Option<Language> {
    let is_header = path.extension().is_some_and(|suffix| suffix.eq_ignore_ascii_case("glsl"));
    SourceKind::of_name(path).map(|kind| kind.language().into()).or(is_header.then_some(Language::Glsl))
}

/// Hidden files are passed over, and links too, as those may lead out of the folder.
fn shaders_in(folder: &Path) -> Vec<Result<(PathBuf, Language)>> {
    let is_shown = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let shader = |entry: DirEntry| {
        let language = language_of(entry.path()).filter(|_| entry.file_type().is_file())?;
        Some((entry.into_path(), language))
    };
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_shown);
    let found: Vec<_> =
        entries.filter_map(|entry| entry.map(shader).map_err(|error| error.to_string()).transpose()).collect();
    if found.is_empty() { vec![Err(in_file(folder)("no file has a name like sky.frag"))] } else { found }
}

impl Arguments {
    fn inputs(&self, path: &Path) -> Vec<Result<(PathBuf, Language)>> {
        if !files::is_stream(path) && path.is_dir() {
            return shaders_in(path);
        }
        let language = self.stage.map(|kind| kind.language().into()).or_else(|| language_of(path));
        let language = language.or(files::is_stream(path).then_some(Language::Glsl));
        let unknown = || in_file(path)("the name is not that of a shader; give its kind with `--stage`");
        vec![language.map(|language| (path.into(), language)).ok_or_else(unknown)]
    }

    /// Tells whether the file is now as it should be.
    fn format(&self, path: &Path, language: Language) -> Result<bool> {
        let name = files::name(path);
        let mut options = Options::default();
        options.language = language;
        options.indent = self.indent;
        let old = files::read_to_replace(path).map_err(in_file((*name).as_ref()))?;
        let new = format_file(&old, &options).map_err(in_file((*name).as_ref()))?;
        if self.check && old != new {
            let [old, new] = [old, new].map(|bytes| spirant::decode(&bytes));
            files::print(format!("--- {name}\n+++ {name}\n{}", unified_diff(&old, &new)));
            return Ok(false);
        } else if !self.check && (old != new || files::is_stream(path)) {
            files::write(path, Role::Source, &new).map_err(|error| error.to_string())?;
        }
        Ok(true)
    }
}

fn unified_diff(old: &str, new: &str) -> String {
    let [old, new] = [old, new].map(str::tokenize_lines);
    let mut text = String::new();
    for hunk in group_diff_ops(differences(&old, &new), CONTEXT_LINES) {
        text += &format!("{}\n", UnifiedHunkHeader::new(&hunk));
        for change in hunk.iter().flat_map(|difference| difference.iter_changes(&old, &new)) {
            let ending = if change.missing_newline() { "\n\\ No newline at end of file\n" } else { "" };
            text += &format!("{}{}{ending}", change.tag(), change.value());
        }
    }
    text
}

/// Only blank lines come and go, so the others pair up in order. A search for the shortest difference is quadratic.
fn differences(old: &[&str], new: &[&str]) -> Vec<DiffOp> {
    let mut runs = Replace::new(Capture::new());
    let [mut from, mut to] = [0, 0];
    let is_blank = |line: &str| line.trim().is_empty();
    loop {
        let (step, [old_len, new_len]) = match (old.get(from), new.get(to)) {
            (None, None) => break,
            (before, after) if before == after => (runs.equal(from, to, 1), [1, 1]),
            (Some(before), after) if after.is_none() || is_blank(before) => (runs.delete(from, 1, to), [1, 0]),
            (before, Some(after)) if before.is_none() || is_blank(after) => (runs.insert(from, to, 1), [0, 1]),
            _ => (runs.delete(from, 1, to).and(runs.insert(from + 1, to, 1)), [1, 1]),
        };
        let Ok(()) = step;
        from += old_len;
        to += new_len;
    }
    let Ok(()) = runs.finish();
    runs.into_inner().into_ops()
}
