//! Adds to an error what can be learnt from the text around it.
//!
//! The front ends know only what they have read so far, and the tools that we stand in for must not change their
//! words. So this is done afterwards, once for all three languages, and costs a correct shader nothing.

mod foreign;
mod opengl;
mod outline;
mod punctuation;

use std::collections::BTreeMap;

use spirant_source::{Diagnostic, FileId, Pos, Sources, Span};

use self::outline::Outline;

/// After so many searches of a text, its outline is cheaper. Without a bound, their time would be quadratic.
const MOST_SEARCHES: u32 = 4;

pub struct Adviser<'a> {
    sources: &'a Sources,
    outlines: BTreeMap<FileId, Outline<'a>>,
    searches: u32,
    has_named_opengl: bool,
}

impl<'a> Adviser<'a> {
    pub fn new(sources: &'a Sources) -> Self {
        Self { sources, outlines: BTreeMap::new(), searches: 0, has_named_opengl: false }
    }

    pub fn advise(&mut self, problem: &mut Diagnostic) -> Option<()> {
        let code = problem.code.to_string();
        let (family, kind) = code.split_once('-')?;
        if family == "glsl" && !self.has_named_opengl && opengl::gives_away(kind, problem, self.sources) {
            self.has_named_opengl = true;
            problem.note(opengl::ADVICE);
        }
        match kind {
            "unknown-function" | "unknown-type" | "unknown-name" | "undeclared" => self.unknown_name(family, problem),
            "wrong-operands" | "binary-operands" | "bad-operands" | "cannot-combine" => {
                foreign::remainder(family, problem)
            }
            "syntax-error" | "expected" | "expected-mark" => {
                let (outline, offset) = self.outline(problem.focus.at)?;
                punctuation::open_brace(outline, offset, problem)
                    .or_else(|| punctuation::semicolon(outline, offset, problem))
            }
            // The message is clspv's too, where this is a flag.
            "needs-option" | "pointer-in-buffer" => {
                let (need, option) = problem.message.rsplit_once(" -")?;
                problem.message = format!("{need} the OpenCL option `{option}`");
                Some(())
            }
            _ => None,
        }
    }

    /// Where a token is written, or else where its macro is called.
    fn place(&self, at: Pos) -> Option<Span> {
        self.sources.span(self.sources.macro_chain(at).last().map_or(at, |outermost| outermost.call))
    }

    /// That of the file of such a place, and the offset in it.
    fn outline(&mut self, at: Pos) -> Option<(&Outline<'a>, usize)> {
        let sources = self.sources;
        let span = self.place(at)?;
        Some((self.outlines.entry(span.file).or_insert_with(|| Outline::of(&sources[span.file])), span.bytes.start))
    }

    fn declaration_after(&mut self, name: &str, at: Pos) -> Option<(Pos, bool)> {
        // Most names are merely misspelt, and an outline takes as long as a parse.
        if self.searches < MOST_SEARCHES {
            self.searches += 1;
            let place = self.place(at)?;
            let rest = &self.sources[place.file].text[place.bytes.end..];
            rest.match_indices(name).find(|&(start, _)| outline::may_end_type(rest[..start].trim_end()))?;
        }
        let (outline, offset) = self.outline(at)?;
        outline.declaration_after(name, offset)
    }

    fn unknown_name(&mut self, family: &str, problem: &mut Diagnostic) -> Option<()> {
        let at = problem.focus.at;
        let span = self.sources.span(at)?;
        let name = &self.sources[span.file].text[span.bytes];
        let Some((later, is_function)) = self.declaration_after(name, at) else {
            return foreign::name(family, name, problem);
        };
        problem.suggestions.clear();
        problem.label(later, "it is defined further down");
        problem.note(if is_function { "move it up, or put a prototype before this" } else { "move it up" });
        Some(())
    }
}
