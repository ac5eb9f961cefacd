//! The files in `cases`. A case is `== title`, an input, `-- steps`, and what the module then has.
//!
//! Run with `SPIRANT_BLESS=1` to rewrite the expectations.

use std::fs;
use std::path::Path;

use spirant_opt::{Goal, Pass, Preserved, SpecDefault, Step};

use crate::harness;

/// `O`, `Os`, `ID=VALUE` for a specialization constant, or the name of a pass, as in `merge-blocks`.
fn step(word: &str) -> Step {
    let is_named = |pass: &Pass| {
        let name = format!("{pass:?}").to_lowercase();
        name.split('(').next() == Some(&word.replace('-', ""))
    };
    match word.split_once('=') {
        Some((id, value)) => Step::SetSpecDefaults(vec![SpecDefault { id: id.parse().unwrap(), value: value.into() }]),
        None if word == "O" => Step::Optimize(Goal::Speed),
        None if word == "Os" => Step::Optimize(Goal::Size),
        None => Step::Pass(Pass::all(Goal::Speed).find(is_named).unwrap_or_else(|| panic!("unknown step {word}"))),
    }
}

/// The functions, less the first and last lines of `%main`, after the declarations that mention a `show:` word.
fn outcome(input: &str, steps: &str) -> String {
    let words = || steps.split_whitespace();
    let keeps = |what| words().any(|word| word.strip_prefix("keep:") == Some(what));
    let mut preserved = Preserved::default();
    preserved.bindings = keeps("bindings");
    preserved.interface = keeps("interface");
    preserved.spec_constants = keeps("specs");
    let steps: Vec<Step> = words().filter(|word| !word.contains(':')).map(step).collect();
    let text = harness::disassemble(&harness::run(&mut harness::load(&harness::assemble(input)), &steps, preserved));

    let lines: Vec<&str> = text.lines().collect();
    let (declarations, code) = lines.split_at(lines.iter().position(|line| line.contains("OpFunction ")).unwrap());
    let is_shown = |line: &&&str| {
        !line.starts_with("OpName")
            && words().filter_map(|word| word.strip_prefix("show:")).any(|word| line.contains(word))
    };
    let code =
        code[..code.len() - 1].iter().filter(|line| !line.starts_with("%main =") && !line.starts_with("%entry ="));
    declarations.iter().filter(is_shown).chain(code).map(|line| format!("{line}\n")).collect()
}

fn check(name: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/opt/cases/{name}.txt"));
    let (file, mut blessed) = (fs::read_to_string(&path).unwrap().replace('\r', ""), Vec::new());
    let is_blessing = std::env::var_os("SPIRANT_BLESS").is_some();
    for case in file.split("== ").skip(1) {
        let (title, rest) = case.split_once('\n').unwrap();
        let (input, rest) = rest.split_once("-- ").unwrap();
        let (steps, expected) = rest.split_once('\n').unwrap();
        let actual = outcome(input, steps);
        assert!(is_blessing || actual.trim() == expected.trim(), "{title}\nexpected:\n{expected}\nactual:\n{actual}");
        blessed.push(format!("== {title}\n{input}-- {steps}\n{actual}"));
    }
    assert!(!blessed.is_empty());
    if is_blessing {
        fs::write(path, blessed.join("\n")).unwrap();
    }
}

macro_rules! files {
    ($($name:ident)*) => {
        $(#[test]
        fn $name() {
            check(stringify!($name));
        })*
    };
}

files!(branches dead_code declarations debug fold inline memory simplify unroll variables);
