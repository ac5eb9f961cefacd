//! Files of cases. A case is `== title`, an input, `-- settings`, and the text or the error that is expected.
//!
//! An input is GLSL, which is of version 460 unless it says otherwise, or else a whole module in assembly.
//! Run with `SPIRANT_BLESS=1` to rewrite the expectations.
//!
//! | Setting | Meaning |
//! |---|---|
//! | `wgsl`, `essl300`, ... | The language |
//! | `frag`, `comp`, ... | The stage of GLSL |
//! | `vulkan1.2`, `opengl`, ... | What GLSL is compiled for |
//! | `spirv1.0` | The version of assembly, in place of the latest |
//! | `O` | Optimizes first |
//! | `entry:NAME`, `place:FROM=TO`, `flip-y`, `fix-clip-space` | As on the command line |
//! | `show:WORD` | Keeps only the lines that have one of such words |
//! | `resources` | Adds the table of resources |

use std::fs;
use std::path::Path;

use spirant::spirv::translation::{Language, Origin, Place, Translation};
use spirant::spirv::{self, Goal, Module, TranslateOptions};
use spirant::{Compiler, Options, Source, SourceKind, Target};

/// Takes the settings that only one folder has, and says whether it knows the word.
pub type OwnSettings = fn(&str, &mut TranslateOptions) -> bool;

/// Checks every `.txt` file in a folder beside this file.
pub fn check(folder: &str, own: OwnSettings) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/translate").join(folder);
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let paths: Vec<_> = paths.filter(|path| path.extension().is_some_and(|suffix| suffix == "txt")).collect();
    assert!(!paths.is_empty());
    let faults: Vec<_> = paths.iter().flat_map(|path| check_file(path, own)).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn check_file(path: &Path, own: OwnSettings) -> Vec<String> {
    let file = format!("\n{}", fs::read_to_string(path).unwrap().replace('\r', ""));
    let mut blessed = Vec::new();
    let mut faults = Vec::new();
    for case in file.split("\n== ").skip(1) {
        let (title, rest) = case.split_once('\n').unwrap();
        let (input, rest) = rest.split_once("\n-- ").unwrap();
        let (settings, expected) = rest.split_once('\n').unwrap_or((rest, ""));
        let actual = Case::new(settings, own).outcome(input);
        if actual.trim() != expected.trim() {
            faults.push(format!("{}: {title}\nexpected:\n{expected}\nactual:\n{actual}", path.display()));
        }
        blessed.push(format!("== {title}\n{input}\n-- {settings}\n{}\n", actual.trim_end()));
    }
    assert!(!blessed.is_empty(), "{} has no cases", path.display());
    if std::env::var_os("SPIRANT_BLESS").is_some() {
        fs::write(path, blessed.join("\n")).unwrap();
        faults.clear();
    }
    faults
}

#[derive(Default)]
struct Case<'a> {
    kind: Option<SourceKind>,
    compile: Options,
    translate: TranslateOptions,
    shown: Vec<&'a str>,
    lists_resources: bool,
    is_old: bool,
}

impl<'a> Case<'a> {
    fn new(settings: &'a str, own: OwnSettings) -> Self {
        let mut case = Self::default();
        for word in settings.split_whitespace() {
            assert!(own(word, &mut case.translate) || case.set(word).is_some(), "`{word}` means nothing");
        }
        case
    }

    fn set(&mut self, word: &'a str) -> Option<()> {
        match word.split_once(':').unwrap_or((word, "")) {
            ("O", "") => self.compile.module.optimize = Some(Goal::Speed.into()),
            ("flip-y", "") => self.translate.flip_y = true,
            ("fix-clip-space", "") => self.translate.fix_clip_space = true,
            ("spirv1.0", "") => self.is_old = true,
            ("resources", "") => self.lists_resources = true,
            ("show", text) => self.shown.push(text),
            ("entry", name) => self.translate.entry_point = Some(name.into()),
            ("place", choice) => {
                let (from, to) = choice.split_once('=')?;
                self.translate.places.push((Origin::parse(from)?, Place::parse(to)?));
            }
            _ if let Some(language) = Language::parse(word) => self.translate.language = language,
            _ if let Some(target) = Target::parse(word) => _ = self.compile.target(target),
            _ => self.kind = Some(SourceKind::of_suffix(word)?),
        }
        Some(())
    }

    fn outcome(&self, input: &str) -> String {
        let translation = match self.translation(input) {
            Ok(translation) => translation,
            Err(error) => return format!("refused: {}", error.to_string().lines().next().unwrap()),
        };
        let is_shown = |line: &&str| self.shown.is_empty() || self.shown.iter().any(|word| line.contains(word));
        let text: String = translation.text.split_inclusive('\n').filter(is_shown).collect();
        if self.lists_resources { text + &translation.resource_table() } else { text }
    }

    fn translation(&self, input: &str) -> Result<Translation, spirv::TranslateError> {
        let words = if input.contains("OpMemoryModel") { self.assembled(input) } else { self.compiled(input) };
        match spirv::translate(&Module::from_vec(words).unwrap(), &self.translate) {
            Err(spirv::TranslateError::Invalid(error)) => panic!("{error}, in\n{input}"),
            outcome => outcome,
        }
    }

    fn assembled(&self, input: &str) -> Vec<u32> {
        let mut options = spirv::AssembleOptions::default();
        options.version = self.is_old.then_some(spirv::Version::V1_0);
        let words = spirv::assemble(input.as_bytes(), options);
        let words = words.unwrap_or_else(|error| panic!("{error}, in\n{input}"));
        match &self.compile.module.optimize {
            Some(options) => spirv::optimize(&Module::from_vec(words).unwrap(), options).unwrap(),
            None => words,
        }
    }

    fn compiled(&self, input: &str) -> Vec<u32> {
        let version = if input.starts_with("#version") { "" } else { "#version 460\n" };
        let source = Source::new(self.kind.expect("GLSL needs a stage"), "case", format!("{version}{input}"));
        let compiled = Compiler::new(self.compile.clone()).compile(&source);
        compiled.unwrap_or_else(|error| panic!("{error}, in\n{input}")).words().to_vec()
    }
}
