//! Writes the lines.

use std::iter::repeat_n;

use spirant_pp::TokenKind;

use crate::lines::{self, Form, Line};
use crate::macros::Macros;
use crate::nesting::{Margin, Nesting, is_case};
use crate::roles::{Role, Roles};
use crate::tokens::{Kind, Token};
use crate::{Indent, Options, spacing};

/// The branches of conditionals that nest deeper are read one after the other.
const MOST_CONDITIONALS: usize = 64;

/// Where in the code a token is.
#[derive(Clone, Default)]
struct Context {
    nesting: Nesting,
    roles: Roles,
}

/// A comment at the end of a line, which comments on the next lines may go on with.
#[derive(Clone, Copy)]
struct Remark {
    /// How many characters were before it in its line.
    old_column: usize,
    /// How many of those were tabs of indentation. With more or fewer, as many characters end in another column.
    old_tabs: usize,
    place: Margin,
}

struct Printer<'a> {
    options: &'a Options,
    text: String,
    /// The tokens that are no comments or directives, from the next one on.
    code: &'a [&'a Token<'a>],
    context: Context,
    /// The context at each open `#if`, from which all its branches start.
    conditionals: Vec<Option<Box<Context>>>,
    macros: Macros<'a>,
    remark: Option<Remark>,
}

/// Appends the formatted tokens to `text`.
pub fn print(text: String, tokens: &[Token], options: &Options) -> String {
    let lines = lines::split(tokens);
    let code = lines.iter().filter(|line| matches!(line.form, Form::Plain | Form::Kept)).flat_map(Line::code);
    let code: Vec<_> = code.collect();
    let mut printer = Printer {
        options,
        text,
        code: &code,
        context: Context::default(),
        conditionals: Vec::new(),
        macros: Macros::of(&lines),
        remark: None,
    };
    let counts_lines = tokens.iter().any(|token| token.text == "__LINE__");
    let mut last: Option<&Line> = None;
    for run in lines.chunk_by(|line, _| line.form == Form::Blank) {
        for line in run {
            // Where the ends of lines are mixed, not all languages take each for one.
            let ends_alike = last.is_none_or(|last| last.end.text == line.end.text);
            if line.form == Form::Blank && !counts_lines && ends_alike && is_surplus(last, &run[run.len() - 1]) {
                continue;
            }
            printer.line(line, last);
            last = Some(line);
        }
    }
    printer.text
}

/// Whether there should be no blank line between these two.
fn is_surplus(last: Option<&Line>, next: &Line) -> bool {
    let opens = |line: &Line| line.form == Form::Plain && line.tokens.last().is_some_and(|last| last.text == "{");
    let closes = next.form == Form::Plain && next.tokens[0].text == "}";
    next.form == Form::Blank || closes || last.is_none_or(|last| last.form == Form::Blank || opens(last))
}

fn width(text: &str) -> usize {
    text.chars().count()
}

fn tabs(gap: &str) -> usize {
    gap.matches('\t').count()
}

impl<'a> Printer<'a> {
    fn line(&mut self, line: &Line, last: Option<&Line>) {
        let remark = self.remark.take();
        match line.form {
            Form::Plain | Form::Kept => self.code_line(line, remark),
            _ => self.text.extend(line.tokens.iter().flat_map(|token| [token.gap, token.text])),
        }
        self.follow_conditional(line.directive());
        // Without its blanks a backslash would continue the line, and a CR would join the LF.
        let joins = self.text.ends_with('\\') || self.text.ends_with('\r') && line.end.text == "\n";
        if joins || matches!(line.form, Form::Kept | Form::Inactive) {
            self.text += line.end.gap;
        }
        self.text += match line.tokens.last() {
            Some(token) if line.end.text.is_empty() && is_complete(token) => last.map_or("\n", |last| last.end.text),
            _ => line.end.text,
        };
    }

    fn follow_conditional(&mut self, directive: &str) {
        match directive {
            "if" | "ifdef" | "ifndef" => {
                let is_followed = self.conditionals.len() < MOST_CONDITIONALS;
                self.conditionals.push(is_followed.then(|| Box::new(self.context.clone())));
            }
            "else" | "elif" if let Some(Some(start)) = self.conditionals.last() => self.context.clone_from(start),
            "endif" => _ = self.conditionals.pop(),
            _ => {}
        }
    }

    fn next_code(&self) -> &'a Token<'a> {
        self.code.first().copied().unwrap_or(&Token::END)
    }

    fn code_line(&mut self, line: &Line, remark: Option<Remark>) {
        let Some(first) = line.tokens.first() else { return };
        let is_kept = line.form == Form::Kept;
        let is_row = self.context.nesting.is_in_list();
        let mut code_left = line.code().count();
        let margin = match line.code().next() {
            Some(code) => self.context.nesting.start_line(code),
            None => self.comment_margin(first, remark),
        };
        let indentation = if is_kept { first.gap.into() } else { self.indentation(margin) };
        self.text += &indentation;
        // Both count from the first token.
        let mut column = 0;
        let mut old_column = 0;
        let mut left: Option<(&Token, Role)> = None;
        for (index, token) in line.tokens.iter().enumerate() {
            let is_verbatim = is_kept || self.macros.is_in_arguments();
            let role = self.role(token);
            let start = self.text.len();
            old_column += left.map_or(0, |_| width(token.gap));
            let is_remark = token.kind == Kind::Comment && index + 1 == line.tokens.len();
            match left {
                None => {}
                Some(_) if is_verbatim => self.text += token.gap,
                Some(_) if is_remark => self.gap_before_remark(token.gap, old_column.saturating_sub(column)),
                Some((left, _)) if !left.is_code() || !token.is_code() => self.text += token.gap,
                Some((left, _)) if is_row && is_cell(left, token) => self.text += token.gap,
                Some(left) => self.text += spacing::between(left, (token, role)),
            }
            column += width(&self.text[start..]);
            if is_remark && left.is_some() && !is_kept {
                let old_column = width(first.gap) + old_column;
                self.remark = Some(Remark { old_column, old_tabs: tabs(first.gap), place: margin.advanced(column) });
            }
            match left {
                None if token.kind == Kind::Comment => self.shifted_comment(token, &indentation),
                _ => self.text += token.text,
            }
            // A comment of several lines changes its length when it is shifted.
            let length = width(token.text.rsplit(['\r', '\n']).next().unwrap_or_default().trim_start());
            column += length;
            old_column += length;
            if token.is_code() {
                code_left -= 1;
                let next = self.next_code();
                let padding = usize::from(role == Role::InitializerOpen && !next.gap.is_empty());
                let rest = (code_left > 0).then(|| margin.advanced(column + padding));
                self.context.nesting.pass(token, next, margin, rest);
            }
            left = Some((token, role));
        }
    }

    /// Moves past a token, but for its nesting.
    fn role(&mut self, token: &Token) -> Role {
        if !token.is_code() {
            return Role::Unsure;
        }
        self.code = &self.code[1..];
        self.macros.pass(token);
        let next = self.next_code();
        self.context.roles.pass(token, next, &self.context.nesting, self.options.language)
    }

    fn indentation(&self, margin: Margin) -> String {
        let levels = match self.options.indent {
            Indent::Spaces(count) => repeat_n(' ', margin.levels * usize::from(count)),
            Indent::Tab => repeat_n('\t', margin.levels),
        };
        levels.chain(repeat_n(' ', margin.alignment)).collect()
    }

    /// A comment on a line of its own goes with what the author has lined it up with, or else with the statements.
    fn comment_margin(&mut self, comment: &Token, remark: Option<Remark>) -> Margin {
        let next = self.next_code();
        self.remark =
            remark.filter(|remark| remark.old_column == width(comment.gap) && remark.old_tabs == tabs(comment.gap));
        match self.remark {
            Some(remark) => remark.place,
            None if next.gap == comment.gap && (is_case(next) || next.text == "else") => {
                self.context.nesting.margin(next)
            }
            None => self.context.nesting.margin(comment),
        }
    }

    /// A comment that the author has set apart stays in its column, so that it stays in line with others.
    fn gap_before_remark(&mut self, gap: &str, to_column: usize) {
        match gap {
            "" | " " => self.text.push(' '),
            _ if gap.contains('\t') => self.text += gap,
            _ => self.text.extend(repeat_n(' ', to_column.max(1))),
        }
    }

    /// Moves all lines of a comment as far as its first, if they share its indentation.
    fn shifted_comment(&mut self, comment: &Token, indentation: &str) {
        let mut lines = comment.text.split_inclusive(['\r', '\n']);
        self.text.extend(lines.next());
        let is_blank = |line: &str| line.trim_ascii().is_empty();
        let is_movable = lines.clone().all(|line| is_blank(line) || line.starts_with(comment.gap));
        let mut is_joined = self.text.trim_ascii_end().ends_with('\\');
        for line in lines {
            match line.strip_prefix(comment.gap) {
                Some(rest) if is_movable && !is_joined && !is_blank(line) => self.text.extend([indentation, rest]),
                _ => self.text += line,
            }
            is_joined |= line.trim_ascii_end().ends_with('\\');
        }
    }
}

/// Whether it is a number that the author may have put in the column of a table.
fn is_cell(left: &Token, token: &Token) -> bool {
    left.text == "," && token.gap.starts_with(' ') && (token.is_number() || token.text == "-")
}

/// Whether the end of a line can follow a token, and leave it as it is.
fn is_complete(token: &Token) -> bool {
    match token.kind {
        Kind::Code(kind) => !matches!(kind, TokenKind::Stray | TokenKind::String),
        Kind::Comment if token.text.starts_with("//") => !token.text.ends_with(['\\', '\0']),
        Kind::Comment => token.text.len() > 3 && token.text.ends_with("*/"),
        Kind::Splice | Kind::LineEnd => false,
    }
}
