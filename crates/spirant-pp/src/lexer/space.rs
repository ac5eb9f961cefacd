//! What lies between tokens: blanks, comments, line continuations and inactive text.

use spirant_source::Pos;

use super::Lexer;
use crate::lanes::{self, Lanes};
use crate::problems::*;
use crate::{Host, Request, Token, Usage, scan};

impl Lexer {
    /// Passes blanks, comments and line continuations, and tells whether there were any.
    #[inline(never)]
    pub(super) fn skip_space(&mut self, host: &mut dyn Host) -> bool {
        let start = self.offset;
        loop {
            let blanks = lanes::run(self.rest(), |bytes| bytes.equal(b' '));
            self.offset += blanks;
            self.flags |= Token::SPACED * u8::from(blanks > 0);
            match self.peek(0) {
                Some(b' ' | b'\t' | 0x0b | 0x0c) => self.offset += 1,
                Some(b'/') if matches!(self.peek(1), Some(b'/' | b'*' | b'\\')) && self.skip_comment(host) => {}
                Some(b'\\') if self.skip_continuation(host) => continue,
                _ => return self.offset > start,
            }
            self.flags |= Token::SPACED;
        }
    }

    #[cold]
    pub(super) fn skip_continuation(&mut self, host: &mut dyn Host) -> bool {
        let Some(length) = scan::continuation(self.rest()) else { return false };
        host.check(self.ahead(), Usage::Continuation);
        self.offset += length;
        true
    }

    /// Passes the comment that the slash ahead opens, if it does open one.
    #[inline(never)]
    fn skip_comment(&mut self, host: &mut dyn Host) -> bool {
        let at = self.ahead();
        let Some((opener @ ('/' | '*'), end)) = scan::spliced(&self.text[self.offset..]).nth(1) else { return false };
        self.offset += end;
        if opener == '/' {
            self.skip_line_comment(host);
            self.line_comment = at..self.ahead();
        } else {
            self.skip_block_comment(at, host);
        }
        true
    }

    fn skip_line_comment(&mut self, host: &mut dyn Host) {
        loop {
            self.offset += lanes::run(self.rest(), |bytes| !(bytes.equal(b'\n') | bytes.equal(b'\r')));
            match scan::continuation(&self.text.as_bytes()[self.offset - 1..]) {
                Some(length) if host.allows(self.here(), Request::ContinuationInComment) => self.offset += length - 1,
                _ => return,
            }
        }
    }

    fn skip_block_comment(&mut self, at: Pos, host: &mut dyn Host) {
        while let star = lanes::run(self.rest(), |bytes| !bytes.equal(b'*'))
            && star < self.rest().len()
        {
            self.offset += star + 1;
            if let Some(('/', end)) = scan::spliced(&self.text[self.offset..]).next() {
                self.offset += end;
                return;
            }
        }
        self.skip_to_end();
        host.report(at, &OpenComment);
    }

    /// Passes inactive text without making tokens of it, up to and including the next `#` that starts a line.
    pub(crate) fn skip_to_directive(&mut self, host: &mut dyn Host) -> bool {
        loop {
            if self.flags & Token::STARTS_LINE == 0 {
                self.skip_line(host);
            }
            self.skip_space(host);
            self.flags = 0;
            match self.rest() {
                [] => return false,
                [b'#', ..] => break self.offset += 1,
                _ => {}
            }
        }
        true
    }

    fn skip_line(&mut self, host: &mut dyn Host) {
        let mut is_quoted = false;
        loop {
            let is_special =
                |bytes: Lanes| bytes.between(b'\n', b'\r') | bytes.equal(b'/') | bytes.equal(b'\\') | bytes.equal(b'"');
            self.offset += lanes::run(self.rest(), |bytes| !is_special(bytes));
            match self.peek(0) {
                None => return,
                Some(b'\n' | b'\r') => return self.offset += 1,
                Some(b'/') if !is_quoted && self.skip_comment(host) => continue,
                Some(b'\\') if is_quoted && matches!(self.peek(1), Some(b'"' | b'\\')) => self.offset += 1,
                Some(b'\\') if self.skip_continuation(host) => continue,
                Some(b'"') => is_quoted = !is_quoted,
                _ => {}
            }
            self.offset += 1;
        }
    }
}
