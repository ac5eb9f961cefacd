//! Tokens and the C-family preprocessor.
//!
//! A parser pulls one [`Token`] at a time from a [`Preprocessor`], and lends it a [`Host`] for each call. Whatever
//! depends on a version of the language is left to the host, as are files: nothing here reads one.

mod c;
mod condition;
mod conditional;
mod define;
mod directive;
mod expand;
mod host;
mod include;
mod lanes;
mod lexer;
mod macros;
mod number;
mod preprocessor;
mod problems;
mod record;
mod scan;
mod substitute;
mod token;

pub use c::{IntegerLiteral, unescape};
pub use host::{Dialect, Directive, FileEnd, Host, IncludeRequest, Included, Includer, Predefined, Request, Usage};
pub use lexer::Class;
pub use preprocessor::Preprocessor;
#[doc(hidden)]
pub use problems::EXAMPLES;
pub use scan::{continuation, first_token, spliced};
pub use token::{Suffix, Token, TokenKind};
