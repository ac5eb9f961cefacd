//! What lies between tokens: blanks, comments, line continuations and inactive text.

use spirant_source::Pos;

use super::Lexer;
use crate::lanes::{self, Lanes};
use crate::problems::*;
use crate::scan::Window;
use crate::{Host, Request, Token, Usage, scan};

impl Lexer {
    /// Passes the blanks at the start of a line, or the first sixteen of them.
    #[inline(always)]
    pub(crate) fn skip_indentation(&mut self) {
        self.offset += lanes::run(&self.window()[..size_of::<Window>()], Lanes::blank);
    }

    /// Passes blanks, comments and line continuations, and tells whether there were any.
    #[inline(never)]
    pub(super) fn skip_space(&mut self, host: &mut impl Host) -> bool {
        let start = self.offset;
        loop {
            let blanks = lanes::run(self.rest(), Lanes::blank);
            self.offset += blanks;
            self.flags |= Token::SPACED * u8::from(blanks > 0);
            match self.peek(0) {
                Some(0x0b | 0x0c) => self.offset += 1,
                Some(b'/') if matches!(self.peek(1), Some(b'/' | b'*' | b'\\')) && self.skip_comment(host) => {}
                Some(b'\\') if self.skip_continuation(host) => continue,
                _ => return self.offset > start,
            }
            self.flags |= Token::SPACED;
        }
    }

    #[cold]
    pub(super) fn skip_continuation(&mut self, host: &mut impl Host) -> bool {
        let Some(length) = scan::continuation(self.rest()) else { return false };
        host.check(self.ahead(), Usage::Continuation);
        self.offset += length;
        true
    }

    /// Passes the comment that the slash ahead opens, if it does open one.
    #[inline(never)]
    fn skip_comment(&mut self, host: &mut impl Host) -> bool {
        let at = self.ahead();
        let mut second = 1;
        while let Some(length) = scan::continuation(&self.rest()[second..]) {
            second += length;
        }
        let Some(opener @ (b'/' | b'*')) = self.peek(second) else { return false };
        self.offset += second + 1;
        if opener == b'/' {
            self.skip_line_comment(host);
            self.line_comment = at..self.ahead();
        } else {
            self.skip_block_comment(at, host);
        }
        true
    }

    fn skip_line_comment(&mut self, host: &mut impl Host) {
        loop {
            self.offset += lanes::run(self.rest(), |bytes| !(bytes.equal(b'\n') | bytes.equal(b'\r')));
            match scan::continuation(&self.text.as_bytes()[self.offset - 1..]) {
                Some(length) if host.allows(self.here(), Request::ContinuationInComment) => self.offset += length - 1,
                _ => return,
            }
        }
    }

    /// It looks for the slash, since comments are often adorned with stars.
    fn skip_block_comment(&mut self, at: Pos, host: &mut impl Host) {
        while let slash = lanes::run(self.rest(), |bytes| !bytes.equal(b'/'))
            && slash < self.rest().len()
        {
            let is_closed = without_last_continuations(&self.rest()[..slash]).ends_with(b"*");
            self.offset += slash + 1;
            if is_closed {
                return;
            }
        }
        self.skip_to_end();
        host.report(at, &OpenComment);
    }

    /// Passes inactive text without making tokens of it, up to and including the next `#` that starts a line.
    ///
    /// Most lines have no byte that matters, so it stops only at those that do, and looks back from there.
    pub(crate) fn skip_to_directive(&mut self, host: &mut impl Host) -> bool {
        let matters = |bytes: Lanes| bytes.between(b'"', b'#') | bytes.equal(b'/') | bytes.equal(b'\\');
        let mut starts_line = std::mem::take(&mut self.flags) & Token::STARTS_LINE != 0;
        loop {
            let passed = &self.rest()[..lanes::run(self.rest(), |bytes| !matters(bytes))];
            let last = passed.iter().rfind(|byte| !matches!(byte, b' ' | b'\t' | 0x0b | 0x0c));
            starts_line = last.map_or(starts_line, |last| matches!(last, b'\n' | b'\r'));
            self.offset += passed.len();
            match self.peek(0) {
                None => return false,
                Some(b'#') if starts_line => break self.offset += 1,
                Some(b'/') if self.skip_comment(host) => continue,
                Some(b'\\') if self.skip_continuation(host) => continue,
                Some(b'"') => self.skip_quoted(host),
                _ => self.offset += 1,
            }
            starts_line = false;
        }
        true
    }

    /// Passes a string in inactive text, or up to the end of the line if it is not closed.
    #[cold]
    fn skip_quoted(&mut self, host: &mut impl Host) {
        self.offset += 1;
        loop {
            match self.rest() {
                [] | [b'\n' | b'\r', ..] => return,
                [b'"', ..] => return self.offset += 1,
                [b'\\', b'"' | b'\\', ..] => self.offset += 2,
                _ => {
                    if !self.skip_continuation(host) {
                        self.offset += 1;
                    }
                }
            }
        }
    }
}

fn without_last_continuations(mut bytes: &[u8]) -> &[u8] {
    while let [before @ .., b'\\', b'\r', b'\n'] | [before @ .., b'\\', b'\n' | b'\r'] = bytes {
        bytes = before;
    }
    bytes
}
