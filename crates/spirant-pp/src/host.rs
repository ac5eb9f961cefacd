//! What the preprocessor needs from the compiler that it serves.

use std::sync::Arc;

use hashbrown::HashMap;
use spirant_source::{Compatibility, Diagnostic, Message, Name, Names, Pos, SourceName, Sources};

use crate::{Suffix, Token};

/// Where the languages differ in how they are preprocessed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dialect {
    /// `#line 7` gives its own line that number, not the next one, as in desktop GLSL before 3.30.
    pub line_numbers_itself: bool,
    /// A directive may end with the file, without a newline.
    pub implies_final_newline: bool,
    pub compatibility: Compatibility,
    /// The language is C: it has its literals, `->` and `...`, variadic macros, macros in `#include`, and directives
    /// among the arguments of a macro.
    pub is_c: bool,
}

/// The compiler's side of preprocessing. It is lent to each call, so the parser can use it between tokens.
pub trait Host {
    fn tables(&mut self) -> (&mut Names, &mut Sources);

    fn report(&mut self, at: Pos, problem: &dyn Message) -> &mut Diagnostic;

    /// Whether the host wants no more input.
    fn has_stopped(&self) -> bool;

    /// What `name` means before any `#define`. It is asked once for each name, when that is first seen.
    fn predefined(&self, name: Name) -> Option<Predefined>;

    /// Tells of something that not every version of the language allows. The host reports it if need be.
    fn check(&mut self, at: Pos, usage: Usage);

    /// Like [`Host::check`], for what the preprocessor goes on without if the answer is no.
    fn allows(&mut self, at: Pos, request: Request) -> bool;

    /// Hands over a directive that means something beyond the preprocessor.
    fn directive(&mut self, at: Pos, directive: Directive<'_>);

    fn include(&mut self, request: &IncludeRequest<'_>) -> Option<Included>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Predefined {
    /// An ordinary macro that stands for a number.
    Macro(i32),
    /// A number that expands as a macro does, but is not `defined`.
    Number(i32),
    Line,
    File,
    /// The operator `_Pragma`.
    Pragma,
}

/// See [`Host::check`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    Continuation,
    /// A literal with a suffix, outside any `#if` group. The radix is 10 for a floating-point one.
    Suffix {
        suffix: Suffix,
        radix: u8,
    },
    Paste,
    Stringify,
    Include,
    /// The text goes into an included file, or comes back from one.
    FileChange,
    /// `#line` with a file name.
    NamedLine,
    /// `__FILE__` where it is a name and not a number.
    NamedFile,
    /// `#define` or `#undef` of a name that may be reserved.
    MacroName {
        name: Name,
        directive: &'static str,
    },
    /// A `#version`, which the host has looked for in advance.
    Version {
        is_repeated: bool,
    },
    /// A name that is no macro, where `#if` needs its value.
    UndefinedInCondition(Name),
    DefinedFromMacro,
    TokensAfter {
        directive: &'static str,
    },
}

/// See [`Host::allows`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    /// A backslash that would carry a `//` comment on to the next line.
    ContinuationInComment,
    /// A string among the tokens that are handed out.
    StringLiteral,
}

/// See [`Host::directive`].
#[derive(Clone, Copy, Debug)]
pub enum Directive<'a> {
    Version {
        number: i32,
        profile: Option<Name>,
    },
    Extension {
        name: Token,
        behavior: Token,
    },
    /// A pragma, unexpanded. The `once` of an included file is the preprocessor's own, and is not handed over.
    Pragma(&'a [Token]),
    /// A `#line`, with the place that the directive had before it took effect.
    Line {
        own_line: i32,
        line: i32,
        source: Option<&'a SourceName>,
    },
    /// The text that follows is that of an included file.
    Enter {
        path: &'a str,
    },
    /// An included file has ended. `at` is the end of the `#include`.
    Leave {
        end: FileEnd<'a>,
    },
}

/// Where an included file has ended. Only a listing asks for the line, which takes a pass over the file.
#[derive(Clone, Copy, Debug)]
pub enum FileEnd<'a> {
    Read(Pos),
    /// It has a guard or `#pragma once`, and so this text was passed over.
    Shielded(&'a str),
}

impl FileEnd<'_> {
    pub fn line(self, sources: &Sources) -> i32 {
        match self {
            Self::Read(at) => sources.place(at).line,
            Self::Shielded(text) => memchr::memchr_iter(b'\n', text.as_bytes()).count() as i32 + 1,
        }
    }
}

/// What an `#include` asks for.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct IncludeRequest<'a> {
    /// The text between the quotes or angle brackets.
    pub header: &'a str,
    /// Whether it is in angle brackets.
    pub is_system: bool,
    /// The paths of the files that are open, from the shader to the one that holds the directive.
    pub includers: &'a [Arc<str>],
    /// Whether the shader is one of the user's own files, and so may read any other. One that was given in memory may
    /// have come from anywhere, and so may its path.
    pub is_trusted: bool,
    /// The answers to the shader's earlier requests, by their paths.
    pub(crate) answers: Option<&'a HashMap<Arc<str>, Included>>,
}

impl<'a> IncludeRequest<'a> {
    /// A request for `"header"`, from a shader that is not trusted.
    pub fn new(header: &'a str, includers: &'a [Arc<str>]) -> Self {
        Self { header, is_system: false, includers, is_trusted: false, answers: None }
    }

    /// The file at `path`, if the shader has included it before. An includer may answer with that, and read nothing.
    pub fn included_before(&self, path: &str) -> Option<Included> {
        self.answers?.get(path).cloned()
    }

    /// The same request, from a shader that is trusted.
    #[must_use]
    pub fn trusted(self) -> Self {
        Self { is_trusted: true, ..self }
    }
}

/// The answer to an [`IncludeRequest`].
#[derive(Clone, Debug)]
pub struct Included {
    /// What messages call the file.
    pub path: Arc<str>,
    /// The same for all paths that lead to one file. `#pragma once` goes by it.
    pub identity: Arc<str>,
    /// Its contents, decoded.
    pub text: Arc<str>,
}

/// Finds included files.
pub trait Includer: Send + Sync {
    /// The file that is asked for, if there is one.
    fn include(&self, request: &IncludeRequest<'_>) -> Option<Included>;
}
