//! Tells directives apart, and reads those that are neither conditionals, definitions nor includes.
//!
//! Each reader returns the last token that it took; the rest of that line is then dropped.

use spirant_source::{Message, Pos, SourceName, Text, did_you_mean};

use crate::problems::*;
use crate::{Directive, Host, Preprocessor, Token, TokenKind, Usage, c, lexer};

/// What a misspelt directive may have been meant to be.
const DIRECTIVES: &str = "if ifdef ifndef elif else endif define undef include line error pragma version extension";

const PROFILES: [&str; 3] = ["core", "compatibility", "es"];

impl Preprocessor {
    /// Obeys the directive whose `#` has been read, and passes all text that it makes inactive.
    #[inline(never)]
    pub(crate) fn directives(&mut self, host: &mut impl Host) {
        self.is_in_directive = true;
        self.directive(host);
        if self.is_skipping() {
            self.skip_inactive_text(host);
        }
        self.is_in_directive = false;
    }

    fn skip_inactive_text(&mut self, host: &mut impl Host) {
        let mut inactive = self.here()..self.here();
        while self.is_skipping() && !self.has_ended {
            let has_directive = self.lexer.skip_to_directive(host);
            inactive.end = self.here();
            if has_directive {
                self.directive(host);
            } else if !self.close_file(host) {
                break;
            }
        }
        if let Some(recorder) = &mut host.tables().1.recorder {
            recorder.inactive.push(inactive);
        }
    }

    fn directive(&mut self, host: &mut impl Host) {
        let mut keyword = self.unexpanded(host);
        // In inactive text glslang takes any run of `#` for one, and published shaders have `##else`.
        while keyword.is_hash() && self.is_skipping() && !self.dialect.is_c {
            keyword = self.unexpanded(host);
        }
        let word = if keyword.kind == TokenKind::Identifier { host.tables().0.bytes(keyword.name()) } else { b"" };
        let mut last = match word {
            b"if" => self.open_group(keyword, "#if", host),
            b"ifdef" => self.open_group(keyword, "#ifdef", host),
            b"ifndef" => self.open_group(keyword, "#ifndef", host),
            b"elif" => self.branch(keyword, "#elif", host),
            b"else" => self.branch(keyword, "#else", host),
            b"endif" => self.close_group(keyword, host),
            _ if keyword.ends_line() || self.is_skipping() => keyword,
            b"define" => self.define(host),
            b"undef" => self.undefine(host),
            b"include" => self.include(keyword, host),
            b"line" => self.line(keyword, host),
            b"error" => self.message(|text| ErrorDirective { text }, host),
            b"warning" if self.dialect.is_c => self.message(|text| WarningDirective { text }, host),
            b"pragma" => self.pragma(keyword, host),
            b"version" => self.version(keyword, host),
            b"extension" => self.extension(keyword, host),
            // Preprocessed C has `# 7 "a.cl"`.
            b"" if keyword.kind == TokenKind::Literal => {
                self.pending.push(keyword);
                self.line(keyword, host)
            }
            b"" => fail(keyword, NoDirective, host),
            _ => {
                let directive = keyword.name();
                let meant = did_you_mean(&host.tables().0[directive], DIRECTIVES.split(' '));
                host.report(keyword.at, &UnknownDirective { directive }).suggest(meant);
                keyword
            }
        };
        // Inactive text need not be made of tokens, so the rest of its line is left for the lexer to pass.
        while !(last.ends_line() || self.is_skipping() && self.pending.is_empty()) {
            last = self.unexpanded(host);
        }
    }

    /// Whether `token` is a proper end for a directive.
    pub(crate) fn is_newline(&self, token: Token) -> bool {
        token.kind == TokenKind::Newline
            || token.kind == TokenKind::End && (self.dialect.implies_final_newline || self.files.is_in_include())
    }

    pub(crate) fn expect_line_end(&mut self, problem: impl Message, host: &mut impl Host) -> Token {
        let token = self.unexpanded(host);
        if self.is_newline(token) { token } else { fail(token, problem, host) }
    }

    pub(crate) fn check_nothing_after(&self, directive: &'static str, token: Token, host: &mut impl Host) {
        if !token.ends_line() {
            host.check(token.at, Usage::TokensAfter { directive });
        }
    }

    fn line(&mut self, keyword: Token, host: &mut impl Host) -> Token {
        self.lexer.reads_paths = true;
        let end = self.line_operands(keyword, host);
        self.lexer.reads_paths = false;
        end
    }

    fn line_operands(&mut self, keyword: Token, host: &mut impl Host) -> Token {
        let mut token = self.expanded(host);
        if token.kind == TokenKind::Newline {
            return fail(token, LineNumber, host);
        }
        let place = host.tables().1.place(keyword.at);
        let (own_line, old_source) = (place.line, place.source.clone());
        if let Some(line) = self.evaluate(&mut token, host) {
            let source = match token.kind {
                TokenKind::Newline | TokenKind::End => None,
                TokenKind::String => {
                    host.check(keyword.at, Usage::NamedLine);
                    let path = self.string_text(token, host).into();
                    token = self.unexpanded(host);
                    Some(SourceName::Path(path))
                }
                _ => self.evaluate(&mut token, host).map(SourceName::Number),
            };
            host.directive(keyword.at, Directive::Line { own_line, line, source: source.as_ref() });
            let this_line = line.wrapping_sub(i32::from(!self.dialect.line_numbers_itself));
            let sources = host.tables().1;
            sources.renumber(sources.anchor(token.at), this_line, source.unwrap_or(old_source));
        }
        self.check_nothing_after("#line", token, host);
        token
    }

    /// What a string in a directive stands for.
    fn string_text(&self, string: Token, host: &mut impl Host) -> String {
        let text = &host.tables().0[string.name()];
        match self.dialect.is_c.then(|| c::unescape(text)).flatten() {
            Some(bytes) => String::from_utf8_lossy(&bytes).into_owned(),
            None => text.to_owned(),
        }
    }

    fn rest_of_line(&mut self, host: &mut impl Host) -> (Vec<Token>, Token) {
        let mut tokens = Vec::with_capacity(16);
        loop {
            let token = self.unexpanded(host);
            if token.ends_line() {
                return (tokens, token);
            }
            tokens.push(token);
        }
    }

    fn message(&mut self, problem: fn(Text) -> DirectiveProblem, host: &mut impl Host) -> Token {
        let (tokens, end) = self.rest_of_line(host);
        let (names, sources) = host.tables();
        let (mut classic, mut ours) = (String::new(), String::new());
        for token in &tokens {
            let spelling = token.spelling(names, sources);
            classic.extend([
                if token.kind == TokenKind::Stray && spelling != "\\" { "<bad token>" } else { &spelling },
                " ",
            ]);
            ours.extend([if token.has(Token::SPACED) && !ours.is_empty() { " " } else { "" }, &spelling]);
        }
        host.report(tokens.first().unwrap_or(&end).at, &problem(Text::Worded { classic: &classic, ours: &ours }));
        end
    }

    fn pragma(&mut self, keyword: Token, host: &mut impl Host) -> Token {
        let (tokens, end) = self.rest_of_line(host);
        let names = host.tables().0;
        let is_once =
            matches!(tokens[..], [only] if only.kind == TokenKind::Identifier && &names[only.name()] == "once");
        if !self.is_newline(end) {
            host.report(keyword.at, &OpenPragma);
        } else if is_once && self.files.is_in_include() {
            self.files.mark_once();
        } else {
            host.directive(keyword.at, Directive::Pragma(&tokens));
        }
        end
    }

    /// Reads what follows `_Pragma` (C11 6.10.9).
    pub(crate) fn pragma_operator(&mut self, at: Pos, host: &mut impl Host) {
        let mut operand = String::new();
        for kind in [TokenKind::LeftParen, TokenKind::String, TokenKind::RightParen] {
            let mut token = self.expanded(host);
            while token.kind == TokenKind::Newline && !self.is_in_directive {
                token = self.expanded(host);
            }
            if token.kind != kind {
                host.report(at, &PragmaOperand);
                return self.pending.push(token);
            } else if kind == TokenKind::String {
                operand = self.string_text(token, host);
            }
        }
        let (mut rest, mut tokens) = (operand.trim(), Vec::new());
        while !rest.is_empty() {
            let lexeme = c::lexeme(rest);
            tokens.push(lexer::token(lexeme, &rest[..lexeme.length], at, true, host));
            rest = rest[lexeme.length..].trim_start();
        }
        host.directive(at, Directive::Pragma(&tokens));
    }

    fn version(&mut self, keyword: Token, host: &mut impl Host) -> Token {
        let number = self.unexpanded(host);
        host.check(number.at, Usage::Version { is_repeated: std::mem::replace(&mut self.has_seen_version, true) });
        if number.ends_line() {
            return fail(number, VersionNumber, host);
        } else if number.kind != TokenKind::Integer {
            fail(number, VersionNumber, host);
        }
        let token = self.unexpanded(host);
        let profile = (token.kind == TokenKind::Identifier).then(|| token.name());
        host.directive(keyword.at, Directive::Version { number: number.integer() as i32, profile });
        if token.ends_line() {
            return token;
        }
        let word = profile.map_or("", |name| &host.tables().0[name]);
        if !PROFILES.contains(&word) {
            let meant = did_you_mean(word, PROFILES);
            host.report(token.at, &UnknownProfile).suggest(meant);
        }
        self.expect_line_end(AfterProfile, host)
    }

    fn extension(&mut self, keyword: Token, host: &mut impl Host) -> Token {
        let name = self.unexpanded(host);
        if name.ends_line() {
            return fail(name, NoExtension, host);
        } else if name.kind != TokenKind::Identifier {
            fail(name, ExtensionName, host);
        }
        let colon = self.unexpanded(host);
        if colon.kind != TokenKind::Colon {
            return fail(colon, ExtensionColon, host);
        }
        let behavior = self.unexpanded(host);
        if behavior.kind != TokenKind::Identifier {
            return fail(behavior, NoBehavior, host);
        }
        if name.kind == TokenKind::Identifier {
            host.directive(keyword.at, Directive::Extension { name, behavior });
        }
        // Where an error ends the input, the classic log misses the newline.
        if host.has_stopped() { fail(behavior, AfterBehavior, host) } else { self.expect_line_end(AfterBehavior, host) }
    }
}

/// Reports a problem at `token`, and gives it back as the last one taken.
pub(crate) fn fail(token: Token, problem: impl Message, host: &mut impl Host) -> Token {
    host.report(token.at, &problem);
    token
}
