//! The rules of the language. The parser hands over each construct, and gets back its part of the tree.

mod builtins;
mod declaration;
mod expression;
mod interface;
mod loops;
mod program;
mod scope;
mod statement;
mod types;

use spirant_source::{Argument, IndexVec, Name, Names, Pos, Problem, limits};
use spirant_tree::{FunctionId, Shader, Tree};

pub use self::declaration::Declarator;
use self::declaration::{Frame, Function};
pub use self::expression::{Arguments, Expr, Term};
use self::interface::Interface;
pub use self::loops::LoopHeader;
use self::scope::{Scopes, Slot, SlotId, Symbol};
pub use self::statement::{Enclosing, Sequence, Statement, Switch};
use self::types::Aggregates;
use crate::problems::*;
use crate::report::{Report, Span};
use crate::types::Type;
use crate::{Input, Kind, Settings};

/// Skia's bound on the scalars of a type, on those of a function's variables, and on the rounds of a counted loop.
const SIZE_LIMIT: u32 = 100_000;

/// What the code being read may do.
#[derive(Clone, Copy)]
pub struct Rules {
    /// It is the compiler's own, and has no place in the source.
    pub is_trusted: bool,
    /// GLSL ES 1.00 and its appendix A apply.
    is_es2: bool,
    allows_narrowing: bool,
}

pub struct Checker {
    pub kind: Kind,
    pub rules: Rules,
    pub names: Names,
    pub scopes: Scopes,
    pub frame: Frame,
    /// The parser has lost its way, so further errors are of interest only to the classic log.
    pub is_lost: bool,
    settings: Settings,
    start: Pos,
    tree: Tree,
    shader: Shader,
    slots: IndexVec<SlotId, Slot>,
    functions: IndexVec<FunctionId, Function>,
    /// The functions that have a body, in order.
    definitions: Vec<FunctionId>,
    aggregates: Aggregates,
    /// What the built-in names that have been used stand for.
    builtins: IndexVec<Name, Option<Symbol>>,
    interface: Interface,
    main: Option<FunctionId>,
    reports: Vec<Report>,
}

impl Checker {
    pub fn new(Input { text, start, kind, settings }: Input) -> Self {
        let is_effect = kind.is_effect();
        let mut tree = Tree::default();
        tree.reserve_for(text.len());
        Self {
            kind,
            rules: Rules {
                is_trusted: false,
                is_es2: is_effect,
                allows_narrowing: is_effect || settings.allow_narrowing,
            },
            names: Names::default(),
            scopes: Scopes::default(),
            frame: Frame::default(),
            is_lost: false,
            settings,
            start,
            tree,
            shader: Shader::new(kind.stage()),
            slots: IndexVec::default(),
            functions: IndexVec::default(),
            definitions: Vec::new(),
            aggregates: Aggregates::default(),
            builtins: IndexVec::default(),
            interface: Interface::default(),
            main: None,
            reports: Vec::new(),
        }
    }

    pub fn directive(&mut self, directive: &str, words: &[&str], is_first: bool, span: Span) {
        match (directive, words) {
            ("#version", [_]) if !is_first => self.report(LATE_VERSION, span, &[]),
            ("#version", ["100"]) => {}
            ("#version", ["300"]) => self.rules.is_es2 = false,
            ("#version", [_]) => self.report(UNKNOWN_VERSION, span, &[]),
            ("#version", _) => self.report(BAD_DIRECTIVE, span, &[&directive, &"a number"]),
            ("#extension", _) if !self.kind.is_effect() => match words {
                [_, ":", "disable"] => {}
                [name, ":", "require" | "enable" | "warn"] => self.interface.extensions.push((*name).to_owned()),
                _ => self.report(BAD_DIRECTIVE, span, &[&directive, &"a name, a colon and a behavior"]),
            },
            _ => self.report(UNKNOWN_DIRECTIVE, span, &[&directive]),
        }
    }

    fn is_placed(&self, span: Span) -> bool {
        span != Span::NONE && !self.rules.is_trusted
    }

    fn pos(&self, span: Span) -> Pos {
        if self.is_placed(span) { self.start.advanced(span.start as usize) } else { Pos::NONE }
    }

    #[cold]
    fn describe(&self, problem: &Problem, span: Span, arguments: &[&dyn Shown]) -> Report {
        let arguments: Vec<_> = arguments.iter().map(|argument| argument.shown(self)).collect();
        let mut diagnostic = problem.describe(self.pos(span), &arguments, &self.names);
        if self.is_lost {
            diagnostic.message.clear();
        }
        Report { diagnostic, bytes: self.is_placed(span).then(|| span.range()) }
    }

    #[cold]
    pub fn report(&mut self, problem: &Problem, span: Span, arguments: &[&dyn Shown]) {
        if !self.has_given_up() {
            self.reports.push(self.describe(problem, span, arguments));
            if self.has_given_up() {
                self.reports.push(self.describe(TOO_MANY_ERRORS, Span::NONE, &[]));
            }
        }
    }

    /// Reports an error, for which there is no result.
    #[cold]
    pub fn refuse<T>(&mut self, problem: &Problem, span: Span, arguments: &[&dyn Shown]) -> Option<T> {
        self.report(problem, span, arguments);
        None
    }

    /// Reports an error if `is_wrong`, and gives `None` then.
    #[inline]
    fn forbid(&mut self, is_wrong: bool, problem: &Problem, span: Span, arguments: &[&dyn Shown]) -> Option<()> {
        if is_wrong { self.refuse(problem, span, arguments) } else { Some(()) }
    }

    pub fn error_count(&self) -> usize {
        self.reports.len()
    }

    pub fn has_given_up(&self) -> bool {
        self.reports.len() >= limits::ERRORS as usize
    }

    /// Takes the errors so far, if there are any.
    pub fn verdict(&mut self) -> Result<(), Vec<Report>> {
        if self.reports.is_empty() { Ok(()) } else { Err(std::mem::take(&mut self.reports)) }
    }
}

/// What a message can be filled with.
pub trait Shown {
    fn shown(&self, checker: &Checker) -> Argument;
}

impl Shown for Type {
    fn shown(&self, checker: &Checker) -> Argument {
        checker.type_name(*self).into()
    }
}

impl Shown for FunctionId {
    fn shown(&self, checker: &Checker) -> Argument {
        checker.signature(*self).into()
    }
}

macro_rules! shown_as_they_are {
    ($($ty:ty),*) => {
        $(impl Shown for $ty {
            fn shown(&self, _: &Checker) -> Argument {
                <$ty>::clone(self).into()
            }
        })*
    };
}

shown_as_they_are!(&str, String, Name, u8, u32, i64, usize);
