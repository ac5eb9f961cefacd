//! The rules of the language. The parser hands over each construct, and gets back its part of the tree.

mod builtins;
mod declaration;
mod editor;
mod errors;
mod expression;
mod interface;
mod lint;
mod loops;
mod misspelt;
mod program;
mod scope;
mod statement;
mod switch;
mod types;

use spirant_source::{IndexVec, Name, Names, Pos, Sink, Sources, did_you_mean};
use spirant_tree::{FunctionId, Shader, Tree};

pub use self::declaration::Declarator;
use self::declaration::{Frame, Function};

pub use self::expression::{Arguments, Expr, Term};
use self::interface::Interface;
pub use self::loops::LoopHeader;
use self::scope::{Scopes, Slot, SlotId, Symbol};
pub use self::statement::{Enclosing, Sequence, Statement};
pub use self::switch::Switch;
use self::types::Aggregates;
use crate::problems::*;
use crate::report::Span;
use crate::{Input, Kind, Settings};

/// What the code being read may do.
#[derive(Clone, Copy)]
pub struct Rules {
    /// It is the compiler's own, and has no place in the source.
    pub is_trusted: bool,
    /// GLSL ES 1.00 and its appendix A apply.
    is_es2: bool,
    allows_narrowing: bool,
}

pub(crate) struct Checker {
    pub kind: Kind,
    pub rules: Rules,
    pub names: Names,
    pub scopes: Scopes,
    pub frame: Frame,
    pub sink: Sink,
    /// They are empty unless they have a recorder.
    pub sources: Sources,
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
    visited_scalars: u64,
}

impl Checker {
    pub fn new(Input { text, start, kind, settings, .. }: Input) -> Self {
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
            visited_scalars: 0,
            sink: Sink::default(),
            sources: Sources::default(),
        }
    }

    pub fn directive(&mut self, directive: &str, words: &[&str], is_first: bool, span: Span) {
        match (directive, words) {
            ("#version", [_]) if !is_first => self.report(span, LateVersion),
            ("#version", ["100"]) => {}
            ("#version", ["300"]) => self.rules.is_es2 = false,
            ("#version", [_]) => self.report(span, UnknownVersion),
            ("#version", _) => self.report(span, BadDirective { directive, operands: "a number" }),
            ("#extension", _) if !self.kind.is_effect() => match words {
                [_, ":", "disable"] => {}
                [name, ":", "require" | "enable" | "warn"] => self.interface.extensions.push((*name).to_owned()),
                _ => self.report(span, BadDirective { directive, operands: "a name, a colon and a behavior" }),
            },
            _ => {
                let mut diagnostic = self.describe(span, &UnknownDirective { directive });
                let word = self.extent(Span { start: span.start, end: span.start + directive.len() as u32 });
                diagnostic.suggest_at(word, did_you_mean(directive, ["#version", "#extension"]));
                self.add_error(diagnostic);
            }
        }
    }

    fn is_placed(&self, span: Span) -> bool {
        span != Span::NONE && !self.rules.is_trusted
    }

    fn pos(&self, span: Span) -> Pos {
        if self.is_placed(span) { self.start.advanced(span.start as usize) } else { Pos::NONE }
    }
}
