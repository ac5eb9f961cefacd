//! Follows brackets and statements, to say how far a line is indented.

use spirant_pp::TokenKind::{self, *};

use crate::tokens::Token;

/// Deeper nesting is not followed, which keeps the output linear in the input.
const MOST_FRAMES: usize = 100;
/// Past this many spaces, lines are indented instead of aligned.
const MOST_ALIGNMENT: usize = 80;

/// Where a line starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Margin {
    pub levels: usize,
    /// Spaces after those.
    pub alignment: usize,
}

impl Margin {
    fn indented(self) -> Self {
        Self { levels: self.levels + 1, ..self }
    }

    pub fn advanced(self, spaces: usize) -> Self {
        Self { alignment: self.alignment + spaces, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    If,
    Do,
    For,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Braces around statements or members.
    Block { has_case: bool },
    /// Brackets of any kind around expressions, whose lines start at `inner`.
    List { closer: TokenKind, inner: Margin, header_of: Option<Control> },
    /// The one statement that `if` or a loop controls.
    Body(Control),
}

#[derive(Clone, Copy)]
struct Frame {
    shape: Shape,
    /// That of the line that opened it.
    outer: Margin,
}

/// How far the innermost statement has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Progress {
    #[default]
    Start,
    /// Right after a label.
    Labelled,
    /// After `case` or `default`.
    Case,
    /// In what may be a declaration, or a macro that needs no semicolon.
    Words,
    /// After `=` or `return`.
    Value,
}

#[derive(Clone, Default)]
pub struct Nesting {
    frames: Vec<Frame>,
    /// That of the last line on which a statement started.
    statement: Margin,
    pub progress: Progress,
    /// The keyword whose parenthesis comes next.
    header: Option<Control>,
    /// The next token is the `while` that ends a `do`.
    ends_do: bool,
    /// How many `?` wait for their `:`.
    questions: usize,
    /// The last token was an operator or a comma.
    is_open: bool,
}

impl Nesting {
    pub fn innermost(&self) -> Option<Shape> {
        self.frames.last().map(|frame| frame.shape)
    }

    pub fn is_in_list(&self) -> bool {
        matches!(self.innermost(), Some(Shape::List { .. }))
    }

    pub fn is_in_block(&self) -> bool {
        matches!(self.frames.first(), Some(Frame { shape: Shape::Block { .. }, .. }))
    }

    pub fn awaits_colon(&self) -> bool {
        self.questions > 0
    }

    fn is_at_start(&self) -> bool {
        matches!(self.progress, Progress::Start | Progress::Labelled)
    }

    /// Whether a brace here would start a list of values.
    pub fn takes_initializer(&self) -> bool {
        match self.innermost() {
            Some(Shape::List { closer, .. }) => closer == RightBrace,
            _ => self.progress == Progress::Value,
        }
    }

    /// The margin of a line that starts with this token.
    pub fn margin(&self, first: &Token) -> Margin {
        let kind = first.code();
        let Frame { shape, outer } = match self.frames.last() {
            _ if kind == RightBrace => return self.braces().map_or(Margin::default(), |at| self.frames[at].outer),
            Some(&Frame { shape: Shape::List { closer, inner, .. }, outer }) => {
                return if kind == closer { outer } else { inner };
            }
            _ if self.continues(first) => return self.statement.indented(),
            _ if !self.is_at_start() => return self.statement,
            Some(&frame) => frame,
            None => return Margin::default(),
        };
        let is_label = is_case(first) || kind == LeftBrace && self.progress == Progress::Labelled;
        match shape {
            Shape::Body(_) if kind == LeftBrace || first.text == "else" || self.ends_do => outer,
            Shape::Block { has_case: true } if !is_label => outer.indented().indented(),
            _ => outer.indented(),
        }
    }

    /// Whether a line that starts with this token goes on with an expression.
    fn continues(&self, first: &Token) -> bool {
        let kind = first.code();
        !self.is_at_start()
            && kind != LeftBrace
            && (self.is_open || self.progress == Progress::Value || is_operator(kind))
    }

    /// Notes that a line starts with this token, and gives its margin.
    pub fn start_line(&mut self, first: &Token) -> Margin {
        let margin = self.margin(first);
        if self.is_at_start() && !self.is_in_list() {
            self.statement = margin;
        }
        margin
    }

    /// Moves past a token of a line that starts at `line`. If more code follows on that line, it does so at `rest`.
    pub fn pass(&mut self, token: &Token, next: &Token, line: Margin, rest: Option<Margin>) {
        let kind = token.code();
        let header = self.header.take();
        let was_at_start = self.is_at_start() && !self.is_in_list();
        self.is_open = is_operator(kind);
        if was_at_start && kind != LeftBrace {
            self.progress = Progress::Words;
        }
        let list = |closer, header_of| {
            let inner = rest.filter(|rest| rest.alignment <= MOST_ALIGNMENT).unwrap_or(line.indented());
            Shape::List { closer, inner, header_of }
        };
        match kind {
            Identifier if !self.is_in_list() => self.pass_word(token, next, was_at_start),
            LeftParen => self.push(list(RightParen, header), line),
            LeftBracket => self.push(list(RightBracket, None), line),
            LeftBrace if self.takes_initializer() => self.push(list(RightBrace, None), line),
            LeftBrace => {
                let outer = if self.is_in_list() { line } else { self.statement };
                self.push(Shape::Block { has_case: false }, outer);
                self.progress = Progress::Start;
            }
            RightParen | RightBracket => self.close_list(kind, next),
            RightBrace => self.close_braces(next),
            Semicolon => self.pass_semicolon(next, rest.is_none()),
            Question => self.questions += 1,
            Colon if self.awaits_colon() => self.questions -= 1,
            Colon if self.progress == Progress::Case => self.progress = Progress::Labelled,
            _ if is_assignment(kind) && !self.is_in_list() => self.progress = Progress::Value,
            _ => {}
        }
    }

    fn pass_word(&mut self, word: &Token, next: &Token, is_first: bool) {
        match word.text {
            "if" => self.header = Some(Control::If),
            "for" => self.header = Some(Control::For),
            "while" if std::mem::take(&mut self.ends_do) => _ = self.frames.pop(),
            "while" | "switch" => self.header = Some(Control::Other),
            "do" => self.open_body(Control::Do),
            "else" => {
                if let Some(frame) = self.frames.pop_if(|frame| frame.shape == Shape::Body(Control::If)) {
                    self.statement = frame.outer;
                }
                // A chain of any length takes one frame.
                if next.text == "if" {
                    self.progress = Progress::Start;
                } else {
                    self.open_body(Control::Other);
                }
            }
            "return" => self.progress = Progress::Value,
            _ if is_case(word) => {
                self.progress = Progress::Case;
                if let Some(Frame { shape: Shape::Block { has_case }, .. }) = self.frames.last_mut() {
                    *has_case = true;
                }
            }
            _ if is_first && next.code() == Colon => self.progress = Progress::Case,
            _ => {}
        }
    }

    fn push(&mut self, shape: Shape, outer: Margin) {
        if self.frames.len() < MOST_FRAMES {
            self.frames.push(Frame { shape, outer });
        }
    }

    fn open_body(&mut self, control: Control) {
        self.push(Shape::Body(control), self.statement);
        self.progress = Progress::Start;
    }

    fn close_list(&mut self, kind: TokenKind, next: &Token) {
        let is_closed = |frame: &mut Frame| matches!(frame.shape, Shape::List { closer, .. } if closer == kind);
        match self.frames.pop_if(is_closed) {
            Some(Frame { shape: Shape::List { header_of: Some(control), .. }, .. }) => self.open_body(control),
            // A macro that stands for the head of a statement, or for all of one.
            _ if self.progress == Progress::Words && !self.is_in_list() && starts_statement(next) => {
                self.end_statement(next);
            }
            _ => {}
        }
    }

    /// The place of the innermost frame that a brace has opened.
    fn braces(&self) -> Option<usize> {
        let is_braced = |shape| matches!(shape, Shape::Block { .. } | Shape::List { closer: RightBrace, .. });
        self.frames.iter().rposition(|frame| is_braced(frame.shape))
    }

    fn close_braces(&mut self, next: &Token) {
        let Some(place) = self.braces() else { return self.end_statement(next) };
        let Frame { shape, outer } = self.frames[place];
        self.frames.truncate(place);
        if matches!(shape, Shape::Block { .. }) && !self.is_in_list() {
            self.statement = outer;
            self.end_statement(next);
        }
    }

    fn pass_semicolon(&mut self, next: &Token, ends_line: bool) {
        let is_loose = |frame: &mut Frame| match frame.shape {
            Shape::List { header_of, .. } => header_of != Some(Control::For),
            _ => false,
        };
        // The author has not closed these yet, and the next line should not suffer for it.
        while ends_line && self.frames.pop_if(is_loose).is_some() {}
        if !self.is_in_list() {
            self.end_statement(next);
        }
    }

    /// Ends the statement and those that control it, but for the one that `next` belongs to.
    fn end_statement(&mut self, next: &Token) {
        self.progress = Progress::Start;
        self.questions = 0;
        while let Some(&Frame { shape: Shape::Body(control), outer }) = self.frames.last() {
            self.statement = outer;
            self.ends_do = control == Control::Do && next.text == "while";
            if self.ends_do || control == Control::If && next.text == "else" {
                break;
            }
            self.frames.pop();
        }
    }
}

pub fn is_case(token: &Token) -> bool {
    matches!(token.text, "case" | "default")
}

fn starts_statement(token: &Token) -> bool {
    matches!(token.text, "if" | "else" | "for" | "while" | "do" | "switch" | "return") || is_case(token)
}

fn is_assignment(kind: TokenKind) -> bool {
    kind.text().ends_with('=') && !matches!(kind, EqualEqual | BangEqual | LessEqual | GreaterEqual)
}

/// Whether an expression can neither start nor end with it, or is unlikely to.
fn is_operator(kind: TokenKind) -> bool {
    kind.is_punctuation()
        && !matches!(kind, LeftParen | RightParen | LeftBracket | RightBracket | LeftBrace | RightBrace)
        && !matches!(kind, Semicolon | PlusPlus | MinusMinus)
}
