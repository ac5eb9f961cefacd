//! The compiler's side of preprocessing: the tables, the predefined macros, and the tokens of a text.

use std::fmt::Write;
use std::sync::Arc;

use spirant_pp::{
    Dialect, Directive, Host, IncludeRequest, Included, Includer, Predefined, Preprocessor, Request, Token, TokenKind,
    Usage,
};
use spirant_source::{Argument, Diagnostic, Name, Names, Pos, Problem, Severity, SourceName, Sources};

use crate::packing::Packing;
use crate::problems::*;
use crate::{Options, limits};

const PRELUDE: &str = include_str!("library/prelude.h");

pub struct Session<'a> {
    pub options: &'a Options,
    pub names: Names,
    pub sources: Sources,
    diagnostics: Vec<Diagnostic>,
    /// The latest of the warnings that are too many to keep.
    dropped: Option<Diagnostic>,
    includer: Option<&'a dyn Includer>,
    pub errors: u32,
    pub packing: Packing,
    /// Those of the text being preprocessed, so far.
    tokens: Vec<Token>,
}

impl<'a> Session<'a> {
    pub fn new(options: &'a Options, includer: Option<&'a dyn Includer>) -> Self {
        let (names, sources, packing, tokens) = Default::default();
        Self { options, names, sources, diagnostics: Vec::new(), dropped: None, includer, errors: 0, packing, tokens }
    }

    /// The tokens of a program, after those of the prelude.
    pub fn program_tokens(&mut self, path: &str, text: Arc<str>) -> Result<Vec<Token>> {
        let mut defines = String::new();
        self.options.defines.iter().for_each(|(name, value)| _ = writeln!(defines, "#define {name} {value}"));
        self.tokens(&[("<prelude>", PRELUDE.into()), ("<command line>", defines.into()), (path, text)])
    }

    /// The tokens of some texts, the last of which is an `End`.
    pub fn tokens(&mut self, texts: &[(&str, Arc<str>)]) -> Result<Vec<Token>> {
        let add = |(path, text): &(&str, Arc<str>)| {
            self.sources.add((*path).into(), SourceName::Path((*path).into()), text.clone(), Pos::NONE)
        };
        let Some(files) = texts.iter().filter(|it| !it.1.is_empty()).map(add).collect::<Option<Vec<_>>>() else {
            return fail(Pos::NONE, LONG_SOURCE, []);
        };
        let dialect = Dialect { is_c: true, implies_final_newline: true, ..Dialect::default() };
        let mut preprocessor = Preprocessor::new(dialect, &files, &self.sources);
        let errors = self.errors;
        while self.tokens.last().is_none_or(|last| last.kind != TokenKind::End) {
            let token = preprocessor.next(self);
            self.tokens.push(token);
        }
        let tokens = std::mem::take(&mut self.tokens);
        if self.errors == errors { Ok(tokens) } else { Err(Fault(None)) }
    }

    pub fn record(&mut self, Fault(details): Fault) {
        details.into_iter().for_each(|it| _ = self.report(it.at, it.problem, &it.arguments));
    }

    pub fn warn(&mut self, at: Pos, problem: &Problem, arguments: &[Argument]) {
        // After an error it may be a consequence.
        if self.errors == 0 {
            self.report(at, problem, arguments);
        }
    }

    /// All that was reported, with the warnings as the options want them.
    pub fn take_diagnostics(&mut self) -> Vec<Diagnostic> {
        let mut diagnostics = std::mem::take(&mut self.diagnostics);
        diagnostics.retain(|it| it.is_error() || !self.options.hides_warnings);
        if self.options.warnings_are_errors {
            diagnostics.iter_mut().for_each(|it| it.severity = Severity::Error);
        }
        diagnostics
    }
}

impl Host for Session<'_> {
    fn tables(&mut self) -> (&mut Names, &mut Sources) {
        (&mut self.names, &mut self.sources)
    }

    fn report(&mut self, at: Pos, problem: &Problem, arguments: &[Argument]) -> &mut Diagnostic {
        self.errors += u32::from(problem.severity == Severity::Error);
        let diagnostic = problem.describe(at, arguments, &self.names);
        let is_kept = diagnostic.is_error() || self.diagnostics.len() < limits::ERRORS as usize;
        if is_kept { self.diagnostics.push_mut(diagnostic) } else { self.dropped.insert(diagnostic) }
    }

    fn has_stopped(&self) -> bool {
        self.errors >= limits::ERRORS
    }

    fn predefined(&self, name: Name) -> Option<Predefined> {
        let options = self.options;
        let flag = |is_set: bool| is_set.then_some(1);
        let number = match &self.names[name] {
            "__LINE__" => return Some(Predefined::Line),
            "__FILE__" => return Some(Predefined::File),
            "_Pragma" => return Some(Predefined::Pragma),
            "__OPENCL_VERSION__" | "__OPENCL_C_VERSION__" => Some(options.standard as i32),
            "cl_khr_fp16" => flag(options.has_half),
            "cl_khr_fp64" => flag(options.has_double),

            "__SPIRANT_NON_UNIFORM" => flag(options.has_non_uniform_ranges()),
            "__SPIRANT_GLOBAL_OFFSET" => flag(options.has_global_offset || options.pushes_global_offset),
            "__SPIRANT_WORK_DIM" => flag(options.has_work_dim),
            _ => None,
        };
        number.map(Predefined::Macro)
    }

    fn check(&mut self, _: Pos, _: Usage) {}

    fn allows(&mut self, _: Pos, _: Request) -> bool {
        true
    }

    fn directive(&mut self, at: Pos, directive: Directive<'_>) {
        let Directive::Pragma(tokens) = directive else { return };
        let spellings: Vec<_> = tokens.iter().map(|token| token.spelling(&self.names, &self.sources)).collect();
        let words: Vec<&str> = spellings.iter().map(|word| &**word).collect();
        if let ["pack", "(", ref words @ .., ")"] = words[..]
            && self.packing.apply(words, self.tokens.len()).is_none()
        {
            self.report(at, UNSUPPORTED, &["this form of `#pragma pack`".into()]);
        }
    }

    fn include(&mut self, request: &IncludeRequest<'_>) -> Option<Included> {
        self.includer?.include(request)
    }
}
