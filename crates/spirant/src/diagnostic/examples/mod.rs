//! Runs the examples of every message, and compares what is said with the files in `tests/messages`.
//!
//! `SPIRANT_BLESS=1 cargo test -p spirant --lib examples` rewrites those files. It never drops a code, since users rely
//! on codes: delete the entries of one by hand, and say so in the changelog. [`case`] says how an example is written.

mod case;

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;

use spirant_source::{Examples, Excess};

use self::case::Case;
use super::problems::ModuleProblem;
use super::{Diagnostic, Location};

/// An unoptimized build needs this much for input that nests up to a limit.
const STACK: usize = 16 << 20;

/// How many characters are kept of a marked text, and of a wording.
const LONGEST_MARK: usize = 80;
const LONGEST_WORDING: usize = 400;

const FILES: [&str; 6] = ["shared", "lint", "preprocessor", "glsl", "opencl", "sksl"];

#[test]
fn shared() {
    check("shared");
}

#[test]
fn lint() {
    check("lint");
}

#[test]
fn preprocessor() {
    check("preprocessor");
}

#[test]
fn glsl() {
    check("glsl");
}

#[test]
fn opencl() {
    check("opencl");
}

#[test]
fn sksl() {
    check("sksl");
}

#[test]
fn no_catalogue_is_left_out() {
    let listed = FILES.into_iter().flat_map(catalogues).count();
    let declared = declared_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join(".."));
    assert_eq!(listed, declared, "a catalogue is missing from the `EXAMPLES` of its crate");
}

fn declared_in(path: &Path) -> usize {
    if path.is_dir() {
        return std::fs::read_dir(path).unwrap().map(|entry| declared_in(&entry.unwrap().path())).sum();
    }
    let text = std::fs::read_to_string(path).unwrap_or_default();
    text.lines().filter(|line| matches!(*line, "spirant_source::messages! {" | "crate::messages! {")).count()
}

/// The catalogues whose messages are recorded in one of the [`FILES`].
fn catalogues(file: &str) -> Vec<&'static [Examples]> {
    match file {
        "shared" => [&[Excess::EXAMPLES, ModuleProblem::EXAMPLES], spirant_lower::EXAMPLES].concat(),
        "lint" => vec![spirant_lint::EXAMPLES],
        "preprocessor" => spirant_pp::EXAMPLES.to_vec(),
        "glsl" => spirant_glsl::EXAMPLES.concat(),
        "opencl" => spirant_opencl::EXAMPLES.to_vec(),
        "sksl" => spirant_sksl::EXAMPLES.to_vec(),
        _ => unreachable!(),
    }
}

fn check(name: &str) {
    let messages = catalogues(name).concat();
    let mut codes = BTreeSet::new();
    for message in &messages {
        assert!(codes.insert(message.code.to_string()), "two messages have the code {}", message.code);
    }
    let run = move || messages.iter().flat_map(entries).collect::<Vec<_>>();
    let entries = std::thread::Builder::new().stack_size(STACK).spawn(run).unwrap().join().unwrap();
    let failures: Vec<_> = entries.iter().filter_map(|entry| entry.clone().err()).collect();

    assert!(failures.is_empty(), "these examples do not provoke their messages:\n{}", failures.concat());
    let entries: Vec<_> = entries.into_iter().flatten().collect();

    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/messages/{name}.txt"));
    let expected = std::fs::read_to_string(&path).unwrap_or_default().replace("\r\n", "\n");
    let known = expected.lines().filter_map(|line| Some(line.strip_prefix('[')?.split_once(']')?.0));
    let gone: Vec<_> = known.filter(|&code| !codes.contains(code)).collect();
    assert!(gone.is_empty(), "{} has codes that no message has any more: {gone:?}", path.display());

    let actual = entries.join("\n");

    if std::env::var_os("SPIRANT_BLESS").is_some() {
        return std::fs::write(&path, &actual).unwrap();
    }
    let changed: String = entries.into_iter().filter(|entry| !expected.contains(entry)).collect();
    assert!(actual == expected, "{} is stale; if this is right, set SPIRANT_BLESS=1:\n{changed}", path.display());
}

/// What each example of a message gives, or why that will not do.
fn entries(message: &Examples) -> impl Iterator<Item = Result<String, String>> {
    message.sources.iter().map(|example| {
        let code = message.code.to_string();
        let case = Case::parse(example, &code);
        let mut entry = format!("[{code}] {}\n", example.replace('\n', "\\n"));
        let ours = case.diagnostics();
        let own = ours.iter().find(|diagnostic| diagnostic.code.as_ref() == Some(&code));
        let has_classic = message.has_classic && case.has_classic_log();
        let classic = has_classic.then(|| case.classic(message.code)).flatten();
        if message.has_ours && own.is_none() || has_classic && classic.is_none() {
            ours.iter().take(3).for_each(|other| _ = writeln!(entry, "  gives {other}"));
            return Err(entry);
        }
        if let Some(own) = own {
            describe(&mut entry, own);
        }
        if let Some(classic) = classic {
            _ = writeln!(entry, "  classic {:?}", shortened(&classic, LONGEST_WORDING));
        }
        let mut others: BTreeSet<_> = ours.iter().filter_map(|other| other.code.as_deref()).collect();
        others.remove(&*code);
        others.iter().for_each(|other| _ = writeln!(entry, "  also {other}"));
        Ok(entry)
    })
}

fn describe(entry: &mut String, diagnostic: &Diagnostic) {
    let place = diagnostic.location.as_ref().map_or("nowhere".into(), marked);
    _ = writeln!(entry, "  {} {place}: {}", diagnostic.severity, shortened(&diagnostic.message, LONGEST_WORDING));
    for label in diagnostic.labels.iter().chain(diagnostic.expansions.first()) {
        _ = writeln!(entry, "  label {}: {}", marked(&label.location), label.text);
    }
    for suggestion in &diagnostic.suggestions {
        _ = writeln!(entry, "  replace {} by {}", marked(&suggestion.location), suggestion.replacement);
    }
    for note in &diagnostic.notes[diagnostic.suggestions.len()..] {
        _ = writeln!(entry, "  note {}", shortened(note, LONGEST_WORDING));
    }
}

fn marked(location: &Location) -> String {
    let text = location.text[location.bytes.clone()].replace('\n', "\\n");
    format!("{}:{} «{}»", location.line, location.column, shortened(&text, LONGEST_MARK))
}

fn shortened(text: &str, longest: usize) -> String {
    match text.char_indices().nth(longest) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}
