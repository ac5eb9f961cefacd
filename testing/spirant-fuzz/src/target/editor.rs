//! What an editor asks for: formatting, problems with all warnings, and the answer to a question about some place.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use fastrand::Rng;
use spirant::VulkanVersion;
use spirant::format::Language;
use spirant_build::Project;
use spirant_ide::{Completions, Effort, Item, Place, Trigger, Workspace};

use super::{Target, format, glsl, opencl, sksl};
use crate::case::{Case, Choices, Fault, Outcome};

pub static GLSL: Target =
    Target { name: "editor-glsl", run: |case, choices| run(case, Language::Glsl, choices), ..glsl::TARGET };
pub static SKSL: Target =
    Target { name: "editor-sksl", run: |case, choices| run(case, Language::Sksl, choices), ..sksl::TARGET };
pub static OPENCL: Target =
    Target { name: "editor-opencl", run: |case, choices| run(case, Language::OpenCl, choices), ..opencl::TARGET };

/// There is no such folder, so a search for files ends at once.
const FOLDER: &str = "/spirant-fuzz";

#[derive(Clone, Copy, Debug)]
enum Question {
    Hover,
    Definitions,
    References,
    Rename,
    Completions(Trigger),
    Signatures,
    Outline,
}

const QUESTIONS: [Question; 8] = {
    use Question::*;
    let [word, mark] = [Completions(Trigger::Word), Completions(Trigger::Mark)];
    [Hover, Definitions, References, Rename, word, mark, Signatures, Outline]
};

/// An open file.
struct Document {
    workspace: Workspace,
    path: Arc<str>,
}

/// A text is accepted if it has no errors.
fn run(case: &Case, language: Language, choices: &mut Choices) -> Result<Outcome, Fault> {
    format::check(&case.bytes, language, choices)?;
    let text = spirant::decode(&case.bytes);
    let mut document = Document::open(&case.form, text.clone(), language);
    let effort = choices.one_of(16, &[Effort::Saved]).unwrap_or(Effort::Typing);
    let has_errors = document.report(effort)?;

    let offset = text.floor_char_boundary(Rng::with_seed(case.choices.into()).usize(..=text.len()));
    if let Some(question) = choices.one_of(1, &QUESTIONS) {
        let offset = likely_place(&text, offset, question, choices);
        choices.taken.push(format!("offset {offset}"));
        document.ask(question, offset)?;
    }
    Ok(if has_errors { Outcome::Refused } else { Outcome::Accepted(Vec::new()) })
}

/// Mostly the next place at which the question has an answer.
fn likely_place(text: &str, offset: usize, question: Question, choices: &mut Choices) -> usize {
    let rest = &text[offset..];
    let distance = match question {
        _ if choices.flag(4, "anywhere") => None,
        Question::Completions(Trigger::Mark) => rest.find(['.', '#']).map(|mark| mark + 1),
        Question::Signatures => rest.find(['(', ',']).map(|mark| mark + 1),
        _ => rest.find(char::is_alphabetic),
    };
    offset + distance.unwrap_or(0)
}

impl Document {
    fn open(form: &str, text: Arc<str>, language: Language) -> Self {
        let (manner, suffix) = form.split_once('.').unwrap_or(("", form));
        let mut project = Project::default();
        project.auto_map = true;
        project.target = spirant::Target::vulkan(VulkanVersion::V1_3);
        match manner {
            "opengl" => project.target = spirant::Target::OPENGL,
            "none" => project.target = spirant::Target::NONE,
            "ported" => project.from_opengl = Some(Default::default()),
            "3" => project.opencl_standard = Some(spirant::opencl::Standard::V3_0),
            _ => {}
        }
        let mut workspace = Workspace::new(Vec::new(), Box::new(move |_| Ok(project.clone())));
        if text.contains("#include") {
            workspace.open(&Path::new(FOLDER).join("a.h"), glsl::HEADER.into(), "");
        }
        let name = if language == Language::Sksl { "sksl" } else { "" };
        let path = workspace.open(&Path::new(FOLDER).join("a").with_extension(suffix), text, name);
        Self { workspace, path }
    }

    /// Whether it has errors.
    fn report(&mut self, effort: Effort) -> Result<bool, Fault> {
        let report = self.workspace.report(&self.path, effort);
        report.inactive.iter().try_for_each(|bytes| self.check_range("inactive lines", bytes))?;
        for diagnostic in &report.diagnostics {
            let problem = self.workspace.problem(&self.path, diagnostic);
            self.check_range("a problem", &problem.bytes)?;
            problem.related.iter().try_for_each(|(place, _)| self.check_place("a related place", place))?;
            problem.fixes.iter().try_for_each(|fix| self.check_place("a fix", &fix.place))?;
        }
        Ok(report.has_errors())
    }

    fn ask(&mut self, question: Question, offset: usize) -> Result<(), Fault> {
        let Self { workspace, path } = self;
        let (mut places, mut ranges) = (Vec::new(), Vec::new());
        match question {
            Question::Hover => ranges.extend(workspace.hover(path, offset).map(|hover| hover.bytes)),
            Question::Definitions => places = workspace.definitions(path, offset),
            Question::References => places = workspace.references(path, offset, true),
            Question::Rename => return self.rename(offset),
            Question::Completions(trigger) => {
                if let Completions::Paths { typed, .. } = workspace.completions(path, offset, trigger) {
                    ranges.push(typed);
                }
            }
            Question::Signatures => _ = workspace.signatures(path, offset),
            Question::Outline => ranges = ranges_of(&workspace.outline(path))?,
        }
        ranges.iter().try_for_each(|bytes| self.check_range("an answer", bytes))?;
        places.iter().try_for_each(|place| self.check_place("an answer", place))
    }

    /// All that is replaced must be one word.
    fn rename(&mut self, offset: usize) -> Result<(), Fault> {
        let places = self.workspace.rename(&self.path, offset, "renamed_by_fuzzer").unwrap_or_default();
        let words = places.iter().map(|place| self.text_at("a renaming", place));
        let words = words.collect::<Result<Vec<_>, _>>()?;
        match words.iter().find(|&word| *word != words[0]) {
            Some(other) => Err(Fault::new("a renaming", format!("it replaces `{}` and `{other}`", words[0]))),
            None => Ok(()),
        }
    }

    fn check_range(&self, what: &str, bytes: &Range<usize>) -> Result<(), Fault> {
        self.check_place(what, &Place { path: self.path.clone(), bytes: bytes.clone() })
    }

    fn check_place(&self, what: &str, place: &Place) -> Result<(), Fault> {
        self.text_at(what, place).map(drop)
    }

    fn text_at(&self, what: &str, place: &Place) -> Result<String, Fault> {
        let text = self.workspace.text(&place.path).and_then(|text| Some(text.get(place.bytes.clone())?.to_owned()));
        text.ok_or_else(|| Fault::new(what, format!("it is in no text\n{place:?}")))
    }
}

/// The protocol demands that the name of an item lies within it.
fn ranges_of(items: &[Item]) -> Result<Vec<Range<usize>>, Fault> {
    let mut ranges = Vec::new();
    for Item { name, name_bytes, bytes, members, .. } in items {
        if name_bytes.start < bytes.start || name_bytes.end > bytes.end {
            return Err(Fault::new("an outline", format!("`{name}` is outside its item")));
        }
        ranges.extend([name_bytes.clone(), bytes.clone()]);
        ranges.extend(ranges_of(members)?);
    }
    Ok(ranges)
}
