//! The grammar of GLSL, by recursive descent. It knows no meaning: each construct goes to the [`Checker`].
//!
//! A token is read only when a decision needs it. So a directive takes effect, and a problem is reported, at the
//! same point as in a parser with one token of look-ahead.

mod classic_names;
mod declaration;
mod expression;
mod keywords;
pub(crate) mod problems;
mod qualifiers;
mod spirv;
mod statement;
mod syntax_errors;
mod tokens;
mod type_words;
mod types;
mod vocabulary;

use spirant_pp::{Preprocessor, Token, TokenKind};
use spirant_source::{Pos, limits};
use spirant_tree::{NodeId, Shader, Tree, Type};

use self::keywords::Keyword;
use self::tokens::{Next, Words};
pub(crate) use keywords::{constructors_near, types_near};
pub(crate) use vocabulary::keywords_in;

use crate::check::Checker;
use crate::{Context, Source};

/// Parses and checks one compilation unit, adding it to `tree`. Its problems are in the context's diagnostics.
pub fn parse(mut context: Context, mut tree: Tree, source: &Source) -> (Shader, Tree, Context) {
    tree.reserve_for(source.text.len());
    let tokens = context.open(source);
    let mut parser = Parser {
        checker: Checker::new(context, tree),
        tokens,
        token: Token::new(TokenKind::End, Pos::NONE),
        is_read: false,
        keyword: None,
        words: Words::default(),
        tokens_past_end: 0,
        constructor: None,
        nodes: Vec::with_capacity(64),
        depth: 0,
    };
    // glslang's grammar wants a declaration, so it complains if an error ends the input before the first.
    if parser.peek() == Next::Token(TokenKind::End)
        && parser.checker.context.options.compatibility.appends_declaration()
    {
        parser.unexpected(syntax_errors::Expected::Construct("a declaration"));
    }
    while parser.peek() != Next::Token(TokenKind::End) {
        if parser.recovering(Parser::global).is_err() {
            break;
        }
    }
    parser.checker.finish(parser.tokens.here())
}

/// A syntax error, which has been reported.
struct Stop;

type Parsed<T> = Result<T, Stop>;

struct Parser {
    checker: Checker,
    tokens: Preprocessor,
    /// The token that was read last.
    token: Token,
    /// False once that token has been taken.
    is_read: bool,
    /// What that token is a keyword for, if it is an identifier.
    keyword: Option<Keyword>,
    words: Words,
    tokens_past_end: u8,
    /// A type that was read in case it began a declaration, and turned out to begin an expression.
    constructor: Option<(Pos, Type)>,
    /// The arguments and statements of the lists that are open.
    nodes: Vec<NodeId>,
    depth: u32,
}

impl Parser {
    /// Parses something that can hold itself, refusing input that would exhaust the stack.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth >= limits::NESTING {
            return Err(self.too_deep(limits::NESTING));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    /// One or more items with commas between them.
    fn separated<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(TokenKind::Comma) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    #[inline(always)]
    fn eat_keyword(&mut self, keyword: Keyword) -> bool {
        let is_next = self.peek() == Next::Keyword(keyword);
        if is_next {
            self.take();
        }
        is_next
    }
}
