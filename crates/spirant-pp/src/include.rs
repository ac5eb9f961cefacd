//! `#include`, the stack of open files, and what spares reading a file twice: include guards and `#pragma once`.

use std::sync::Arc;

use hashbrown::HashMap;
use spirant_source::{Excess, FileId, Pos, SourceName, Sources, limits};

use crate::directive::fail;
use crate::lexer::{Header, Lexer};
use crate::problems::*;
use crate::{Directive, FileEnd, Host, IncludeRequest, Included, Preprocessor, Token, TokenKind, Usage};

#[derive(Debug, Default)]
pub(crate) struct Files {
    /// The files that are read after the present one, the next one last.
    queue: Vec<FileId>,
    /// The paths of the open files, the outermost first.
    paths: Vec<Arc<str>>,
    includes: Vec<OpenInclude>,
    /// What makes a file that has been read empty on a later reading, by its identity.
    shields: HashMap<Arc<str>, Shield>,
    answers: HashMap<Arc<str>, Included>,
    include_count: u32,
    /// The size of all that the host has handed over. It may read a file again even if that turns out to be shielded.
    included_bytes: usize,
}

#[derive(Debug)]
struct OpenInclude {
    /// The lexer of the file that holds the directive.
    outer: Lexer,
    identity: Arc<str>,
    guard: Guard,
}

/// How far a file has the shape `#ifndef NAME ... #endif`. `progress` is [`Preprocessor::progress`] at that point.
#[derive(Clone, Copy, Debug)]
enum Guard {
    Expected { progress: u64 },
    Open { name: Token, depth: usize },
    Closed { name: Token, progress: u64 },
    Absent,
}

#[derive(Clone, Copy, Debug)]
enum Shield {
    Once,
    Guard(Token),
}

impl Files {
    pub(crate) fn new(files: &[FileId]) -> Self {
        Self { queue: files.iter().rev().copied().collect(), ..Self::default() }
    }

    pub(crate) fn is_in_include(&self) -> bool {
        !self.includes.is_empty()
    }

    pub(crate) fn mark_once(&mut self) {
        if let Some(include) = self.includes.last() {
            self.shields.insert(include.identity.clone(), Shield::Once);
        }
    }

    /// Notes an `#ifndef` inside `depth` other groups.
    pub(crate) fn suspect_guard(&mut self, name: Token, depth: usize, now: u64) {
        if let Some(OpenInclude { guard, .. }) = self.includes.last_mut()
            && matches!(*guard, Guard::Expected { progress } if progress + 1 == now)
        {
            *guard = Guard::Open { name, depth };
        }
    }

    /// Notes the end of a branch inside `outer_depth` other groups: by an `#endif` at `closed`, or by another branch.
    pub(crate) fn leave_branch(&mut self, outer_depth: usize, closed: Option<u64>) {
        if let Some(OpenInclude { guard, .. }) = self.includes.last_mut()
            && let Guard::Open { name, depth } = *guard
            && depth == outer_depth
        {
            *guard = closed.map_or(Guard::Absent, |progress| Guard::Closed { name, progress });
        }
    }
}

impl Preprocessor {
    pub(crate) fn include(&mut self, keyword: Token, host: &mut impl Host) -> Token {
        host.check(keyword.at, Usage::Include);
        let Some(mut header) = self.lexer.header_name(host).or_else(|| self.computed_header(host)) else {
            fail(keyword, NoHeader, host);
            return keyword;
        };
        if header.name.len() > limits::TOKEN_BYTES {
            host.report(header.at, &HeaderTooLong { most: limits::TOKEN_BYTES });
            header.name.truncate(header.name.floor_char_boundary(limits::TOKEN_BYTES));
        }
        let last = self.unexpanded(host);
        if self.is_newline(last) {
            self.open_include(&header, host);
        } else if !self.has_ended {
            let header = &header.name;
            let problem =
                if last.kind == TokenKind::End { IncludeWithoutNewline { header } } else { AfterHeader { header } };
            host.report(last.at, &problem);
        }
        last
    }

    /// The header that a macro names.
    fn computed_header(&mut self, host: &mut impl Host) -> Option<Header> {
        let token = self.dialect.is_c.then(|| self.expanded(host))?;
        if token.kind != TokenKind::String {
            self.pending.push(token);
            return None;
        }
        Some(Header { name: host.tables().0[token.name()].to_owned(), is_system: false, at: token.at })
    }

    fn open_include(&mut self, header: &Header, host: &mut impl Host) {
        self.files.include_count += 1;
        if self.files.includes.len() == limits::INCLUDE_DEPTH {
            host.report(header.at, &IncludeDepth { most: limits::INCLUDE_DEPTH });
            return self.give_up();
        } else if self.files.include_count > limits::INCLUDES {
            host.report(header.at, &IncludeCount { most: limits::INCLUDES });
            return self.give_up();
        }
        let request = IncludeRequest {
            is_system: header.is_system,
            answers: Some(&self.files.answers),
            ..IncludeRequest::new(&header.name, &self.files.paths)
        };
        let Some(included) = host.include(&request) else {
            host.report(header.at, &HeaderNotFound { header: header.name.as_str() });
            return;
        };
        self.files.answers.insert(included.path.clone(), included.clone());
        let Included { path, identity, text } = included;
        self.files.included_bytes += text.len();
        if self.files.included_bytes > limits::SOURCE_BYTES {
            host.report(header.at, &Excess::SourceTooLarge { most: limits::SOURCE_BYTES });
            return self.give_up();
        } else if text.is_empty() {
            return;
        }
        host.check(header.at, Usage::FileChange);
        host.directive(header.at, Directive::Enter { path: &path });
        let is_shielded = match self.files.shields.get(&identity) {
            Some(Shield::Once) => true,
            Some(&Shield::Guard(name)) => self.macros.is_defined(name, host),
            None => false,
        };
        if is_shielded {
            return host.directive(self.here(), Directive::Leave { end: FileEnd::Shielded(&text) });
        }
        let sources = host.tables().1;
        let Some(file) = sources.add(path.clone(), SourceName::Path(path.clone()), text, header.at) else {
            host.report(Pos::NONE, &Excess::SourceTooLarge { most: limits::SOURCE_BYTES });
            return self.give_up();
        };
        let outer =
            std::mem::replace(&mut self.lexer, Lexer::new(&sources[file], !self.groups.is_empty(), self.dialect.is_c));
        self.files.paths.push(path);
        self.files.includes.push(OpenInclude { outer, identity, guard: Guard::Expected { progress: self.progress } });
    }

    /// Goes on after the end of a file, and tells whether there is more.
    #[cold]
    pub(crate) fn close_file(&mut self, host: &mut impl Host) -> bool {
        if self.has_ended {
            return false;
        }
        let Some(OpenInclude { outer, identity, guard }) = self.files.includes.pop() else {
            return self.open_next_file(host.tables().1);
        };
        if let Guard::Closed { name, progress } = guard
            && progress == self.progress
        {
            self.files.shields.entry(identity).or_insert(Shield::Guard(name));
        }
        host.check(self.here(), Usage::FileChange);
        let end = FileEnd::Read(self.here());
        self.files.paths.pop();
        self.lexer = outer;
        self.lexer.is_conditional = !self.groups.is_empty();
        host.directive(self.here(), Directive::Leave { end });
        true
    }

    pub(crate) fn open_next_file(&mut self, sources: &Sources) -> bool {
        let Some(file) = self.files.queue.pop() else { return false };
        self.lexer = Lexer::new(&sources[file], !self.groups.is_empty(), self.dialect.is_c);
        self.files.paths = vec![sources[file].path.clone()];
        true
    }
}
