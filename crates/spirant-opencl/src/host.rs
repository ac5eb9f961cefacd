//! The compiler's side of preprocessing: the tables, the predefined macros, and the tokens of a text.

use std::fmt::Write;
use std::sync::Arc;

use spirant_pp::{
    Dialect, Directive, Host, IncludeRequest, Included, Includer, Predefined, Preprocessor, Request, Token, TokenKind,
    Usage,
};
use spirant_source::{Diagnostic, Excess, Message, Name, Names, Policy, Pos, Sink, SourceName, Sources, Warnings};

use crate::Options;
use crate::packing::Packing;
use crate::problems::*;

const PRELUDE: &str = include_str!("library/prelude.h");

pub struct Session<'a> {
    pub options: &'a Options,
    pub names: Names,
    pub sources: Sources,
    pub sink: Sink,
    includer: Option<&'a dyn Includer>,

    pub packing: Packing,
    /// Those of the text being preprocessed, so far.
    tokens: Vec<Token>,
}

impl<'a> Session<'a> {
    pub fn new(options: &'a Options, includer: Option<&'a dyn Includer>) -> Self {
        let warnings = match (options.hides_warnings, options.warnings_are_errors) {
            (true, _) => Warnings::Hidden,
            (false, true) => Warnings::Denied,
            (false, false) => Warnings::Shown,
        };
        Self {
            options,
            names: Names::default(),
            sources: Sources::default(),
            sink: Sink::new(Policy { warnings, ..Policy::default() }),
            includer,
            packing: Packing::default(),
            tokens: Vec::new(),
        }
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
            let problem = Excess::SourceTooLarge { most: spirant_source::limits::SOURCE_BYTES };
            return Err(Fault::new(problem.describe(Pos::NONE.into(), &self.names), true));
        };
        let dialect = Dialect { is_c: true, implies_final_newline: true, ..Dialect::default() };
        let mut preprocessor = Preprocessor::new(dialect, &files, &self.sources);
        let errors = self.sink.errors();
        while self.tokens.last().is_none_or(|last| last.kind != TokenKind::End) {
            let token = preprocessor.next(self);
            self.tokens.push(token);
        }
        let tokens = std::mem::take(&mut self.tokens);
        if self.sink.errors() == errors || self.sources.is_recording() { Ok(tokens) } else { Err(Fault(None)) }
    }

    pub fn record(&mut self, Fault(details): Fault) {
        details.into_iter().for_each(|it| _ = self.sink.add(it.diagnostic));
    }
}

impl Host for Session<'_> {
    fn tables(&mut self) -> (&mut Names, &mut Sources) {
        (&mut self.names, &mut self.sources)
    }

    fn report(&mut self, at: Pos, problem: &dyn Message) -> &mut Diagnostic {
        self.sink.add(problem.describe(at.into(), &self.names))
    }

    fn has_stopped(&self) -> bool {
        self.sink.stopped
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
            self.sink.add(Unsupported { what: "this form of `#pragma pack`" }.describe(at.into(), &()));
        }
    }

    fn include(&mut self, request: &IncludeRequest<'_>) -> Option<Included> {
        self.includer?.include(request)
    }
}
