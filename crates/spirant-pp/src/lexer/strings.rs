//! String literals and the names of headers.

use spirant_source::Pos;

use super::Lexer;
use crate::lanes::Lanes;
use crate::problems::*;
use crate::{Host, Token, TokenKind, lanes, scan};

pub(crate) struct Header {
    pub name: String,
    pub is_system: bool,
    pub at: Pos,
}

impl Lexer {
    #[cold]
    pub(super) fn string(&mut self, host: &mut impl Host) -> Token {
        let at = self.ahead();
        self.offset += 1;
        let mut content = Vec::new();
        loop {
            let is_special = |bytes: Lanes| bytes.equal(b'"') | bytes.equal(b'\\') | bytes.between(b'\n', b'\r');
            let plain = lanes::run(self.rest(), |bytes| !is_special(bytes));
            content.extend_from_slice(&self.rest()[..plain]);
            self.offset += plain;
            match self.peek(0) {
                Some(b'"') => break self.offset += 1,
                None | Some(b'\n' | b'\r') => {
                    host.report(at, &OpenString);
                    break;
                }
                Some(b'\\') if self.skip_continuation(host) => {}
                Some(b'\\') if self.is_c => self.copy_escape(&mut content, host),
                Some(b'\\') if !self.reads_paths => content.extend(self.escape(at, host)),
                Some(byte) => {
                    content.push(byte);
                    self.offset += 1;
                }
            }
        }
        Token::named(TokenKind::String, host.tables().0.intern(&String::from_utf8_lossy(&content)), at)
    }

    /// Keeps an escape as it is written, so that the quote or backslash in it ends nothing.
    fn copy_escape(&mut self, content: &mut Vec<u8>, host: &mut impl Host) {
        content.push(b'\\');
        self.offset += 1;
        while self.skip_continuation(host) {}
        if let Some(byte @ (b'"' | b'\\')) = self.peek(0) {
            content.push(byte);
            self.offset += 1;
        }
    }

    fn escape(&mut self, at: Pos, host: &mut impl Host) -> Option<u8> {
        self.offset += 1;
        let byte = match self.peek(0)? {
            b'0'..=b'7' => return self.escaped_number(8, 3),
            b'x' => {
                self.offset += 1;
                return self.escaped_number(16, usize::MAX).or_else(|| {
                    host.report(at, &HexadecimalEscape);
                    None
                });
            }
            letter if let Some(byte) = scan::escaped(letter) => byte,
            _ => {
                host.report(at, &UnknownEscape);
                return None;
            }
        };
        self.offset += 1;
        Some(byte)
    }

    fn escaped_number(&mut self, radix: u32, most: usize) -> Option<u8> {
        let digits = self.rest().iter().take(most).take_while(|&&byte| char::from(byte).is_digit(radix)).count();
        self.offset += digits;
        u32::from_str_radix(&self.text[self.offset - digits..self.offset], radix).ok().map(|value| value as u8)
    }

    /// Reads the `"file"` or `<file>` of an `#include`, in which nothing is an escape or a comment.
    pub(crate) fn header_name(&mut self, host: &mut impl Host) -> Option<Header> {
        self.skip_space(host);
        let (at, is_system) = (self.ahead(), self.rest().first() == Some(&b'<'));
        let [b'<' | b'"', rest @ ..] = self.rest() else { return None };
        let closer = if is_system { b'>' } else { b'"' };
        let length = lanes::run(rest, |bytes| !(bytes.equal(closer) | bytes.equal(b'\n')));
        if rest.get(length) != Some(&closer) {
            return None;
        }
        let name = self.text[self.offset + 1..][..length].to_owned();
        self.offset += length + 2;
        Some(Header { name, is_system, at })
    }
}
