//! The compiler's side of preprocessing: the tables, the predefined macros, and the tokens of a text.

use std::fmt::Write;
use std::sync::Arc;

use spirant_pp::{
    Dialect, Directive, Host, IncludeRequest, Included, Includer, Predefined, Preprocessor, Request, Token, TokenKind,
    Usage,
};
use spirant_source::{Diagnostic, Excess, Message, Name, Names, Policy, Pos, Sink, SourceName, Sources, Warnings};

use crate::packing::Packing;
use crate::problems::*;
use crate::{Options, Outcome, Standard};

pub const PRELUDE_PATH: &str = "<prelude>";
const PRELUDE: &str = include_str!("library/prelude.h");

pub struct Session<'a> {
    pub options: &'a Options,
    pub names: Names,
    pub sources: Sources,
    pub sink: Sink,
    /// The likely bugs, to which the options on warnings do not apply.
    pub findings: Vec<Diagnostic>,
    includer: Option<&'a dyn Includer>,
    pub packing: Packing,
    /// The number of the token after the first `FP_CONTRACT OFF`. To turn it on again only permits, and is not heeded.
    pub contracts_until: Option<usize>,
    /// The pragmas of the unit, each after the number of the token that follows it.
    pub pragmas: Vec<(usize, Pos, Vec<Token>)>,
    /// The text has been preprocessed before, so no name in it is a macro.
    is_preprocessed: bool,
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
            findings: Vec::new(),
            includer,
            packing: Packing::default(),
            contracts_until: None,
            pragmas: Vec::new(),
            is_preprocessed: false,
            tokens: Vec::new(),
        }
    }

    /// The tokens of a program, after those of the prelude.
    pub fn program_tokens(&mut self, path: &str, text: Arc<str>) -> Result<Vec<Token>> {
        let mut defines = String::new();
        for (name, value) in &self.options.defines {
            // A runtime defines the macros of its extensions, whether or not the compiler does.
            let interned = self.names.intern(name);
            if value != "1" || self.predefined(interned) != Some(Predefined::Macro(1)) {
                _ = writeln!(defines, "#define {name} {value}");
            }
        }
        self.tokens(&[(PRELUDE_PATH, PRELUDE.into()), ("<command line>", defines.into()), (path, text)])
    }

    /// The tokens of a unit of an object, which is read by its own options from here on.
    pub fn object_tokens(&mut self, path: &str, text: &str, options: &'a Options) -> Result<Vec<Token>> {
        self.options = options;
        self.packing = Packing::default();
        self.contracts_until = None;
        self.pragmas.clear();
        self.is_preprocessed = true;
        let tokens = self.tokens(&[(path, text.into())]);
        self.is_preprocessed = false;
        tokens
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

    pub fn conclude<T>(mut self, result: Result<T>) -> Outcome<T> {
        let product = result.map_err(|fault| self.record(fault)).ok();
        let diagnostics = [self.sink.take(), self.findings].concat();
        let product = product.filter(|_| !diagnostics.iter().any(Diagnostic::is_error));
        Outcome { product, diagnostics, names: self.names, sources: self.sources }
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
            _ if self.is_preprocessed => None,
            "__LINE__" => return Some(Predefined::Line),
            "__FILE__" => return Some(Predefined::File),
            "_Pragma" => return Some(Predefined::Pragma),
            "__OPENCL_VERSION__" | "__OPENCL_C_VERSION__" => Some(options.standard as i32),
            "cl_khr_fp16" => flag(options.has_half),
            "cl_khr_fp64" => flag(options.has_double),
            "__IMAGE_SUPPORT__" | "cl_khr_3d_image_writes" => flag(options.has_images),
            "cl_khr_depth_images" => flag(options.has_images && options.standard >= Standard::V2_0),
            "cl_khr_subgroup_ballot"
            | "cl_khr_subgroup_non_uniform_vote"
            | "cl_khr_subgroup_rotate"
            | "cl_khr_subgroup_shuffle" => flag(options.has_subgroups()),
            "cl_khr_integer_dot_product"
            | "__opencl_c_integer_dot_product_input_4x8bit"
            | "__opencl_c_integer_dot_product_input_4x8bit_packed" => Some(1),
            "__SPIRANT_NON_UNIFORM" => flag(options.has_non_uniform_ranges()),
            "__SPIRANT_GLOBAL_OFFSET" => flag(options.has_global_offset || options.pushes_global_offset),
            "__SPIRANT_EXTENDED_PRODUCTS" => flag(!options.avoids_extended_products),
            "__SPIRANT_WORK_DIM" => flag(options.has_work_dim),
            _ => None,
        };
        number.map(Predefined::Macro)
    }

    /// A condition is one expression (C11 6.10.1). What follows another directive does no harm.
    fn check(&mut self, at: Pos, usage: Usage) {
        if matches!(usage, Usage::TokensAfter { directive: "#if" }) {
            self.sink.add(Expected { wanted: "an operator, or the end of the condition" }.describe(at.into(), &()));
        }
    }

    fn allows(&mut self, _: Pos, _: Request) -> bool {
        true
    }

    fn directive(&mut self, at: Pos, directive: Directive<'_>) {
        let Directive::Pragma(tokens) = directive else { return };
        self.pragmas.push((self.tokens.len(), at, tokens.to_vec()));
        let spellings: Vec<_> = tokens.iter().map(|token| token.spelling(&self.names, &self.sources)).collect();
        let words: Vec<&str> = spellings.iter().map(|word| &**word).collect();
        if let ["OPENCL" | "STDC", "FP_CONTRACT", "OFF"] | ["clang", "fp", "contract", "(", "off", ")"] = words[..] {
            self.contracts_until.get_or_insert(self.tokens.len());
        }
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
