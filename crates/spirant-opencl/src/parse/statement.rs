//! Statements and the bodies of functions. They are C99's, with GNU C's statement expressions.

use hashbrown::HashSet;
use spirant_numeric::Value;
use spirant_pp::TokenKind;
use spirant_source::recorder::Role;
use spirant_source::{Name, Pos, Reach};
use spirant_spirv::LoopControl;

use super::attribute::Attributes;
use super::cases::OpenSwitch;
use crate::check::{Checker, Symbol};
use crate::problems::*;
use crate::tree::*;
use crate::types::Type;

/// What is known of the function being read.
#[derive(Default)]
pub struct Body {
    pub callees: Vec<(FunctionId, Pos)>,
    pub variables: Vec<VariableId>,
    /// See [`Function::is_bound`].
    pub is_bound: bool,
    result: Option<Type>,
    last_label: Label,
    named_labels: HashSet<Name>,
    gotos: Vec<(Name, Pos)>,
    has_nested_case: bool,
    loops: u32,
    switches: Vec<OpenSwitch>,
}

impl Body {
    /// How many loops and switches are open.
    pub(super) fn nesting(&self) -> (u32, usize) {
        (self.loops, self.switches.len())
    }

    pub(super) fn unwind(&mut self, (loops, switches): (u32, usize)) {
        self.loops = loops;
        self.switches.truncate(switches);
    }
}

impl Checker<'_> {
    pub(super) fn function_body(&mut self, id: FunctionId, parameters: Vec<VariableId>) -> Result<()> {
        let Function { name, at, result, ref body, .. } = self.tree.functions[id];
        if body.is_some() {
            return self.fail(at, Redefined { name });
        }
        self.unit.function = Some(name);
        self.unit.body = Body { result: Some(result), ..Body::default() };
        self.unit.scopes.open();
        for &parameter in &parameters {
            let Variable { name, at, ty, .. } = self.tree.variables[parameter];
            self.size_of(ty.ty, at)?;
            self.declare(name, Symbol::Variable(parameter), at)?;
        }
        let errors = self.session.sink.errors();
        let block = self.statement()?;
        self.unit.scopes.close();
        let body = std::mem::take(&mut self.unit.body);
        if let Some(&(name, at)) = body.gotos.iter().find(|goto| !body.named_labels.contains(&goto.0))
            && self.session.sink.errors() == errors
        {
            return fail(at, Undefined { name: &self.session.names[name] });
        }
        let arguments = if self.tree.functions[id].is_kernel { &parameters[..] } else { &[] };
        for &variable in arguments.iter().chain(&body.variables) {
            if let Variable { name, at, is_used: false, .. } = self.tree.variables[variable] {
                self.warn_of_unused(at, name);
            }
        }
        let function = &mut self.tree.functions[id];
        function.has_jumps = body.has_nested_case || !body.gotos.is_empty();
        function.is_relaxed = self.session.options.has_relaxed_arithmetic && !function.is_library;
        let is_forbidden = self.session.contracts_until.is_some_and(|end| end < self.unit.cursor.position);
        function.contracts = !is_forbidden && !function.is_library;
        function.is_bound = body.is_bound;
        function.parameters = parameters;
        function.body = Some(block);
        function.callees = body.callees;
        Ok(())
    }

    /// A statement that holds no labels.
    pub(super) fn leaf(&self, kind: StatementKind) -> Statement {
        Statement { kind, labels: 0..0 }
    }

    /// One statement with its labels, in a scope of its own.
    fn statement(&mut self) -> Result<Statement> {
        self.labelled(|this| {
            let mut items = Vec::new();
            this.unit.scopes.open();
            this.item(&mut items)?;
            this.unit.scopes.close();
            Ok(if items.len() == 1 { items.remove(0).kind } else { StatementKind::Block(items) })
        })
    }

    /// Reads a statement, and notes the labels within it.
    fn labelled(&mut self, read: impl FnOnce(&mut Self) -> Result<StatementKind>) -> Result<Statement> {
        let first = self.unit.body.last_label + 1;
        let kind = read(self)?;
        Ok(Statement { kind, labels: first..self.unit.body.last_label + 1 })
    }

    /// Adds any labels, and then a declaration or a statement.
    fn item(&mut self, items: &mut Vec<Statement>) -> Result<()> {
        let count = items.len();
        while self.sees(TokenKind::Identifier)
            && (self.ahead(1).kind == TokenKind::Colon || self.word(self.peek()) == "case")
        {
            items.push(self.labelled(Self::label)?);
        }
        if items.len() > count && self.sees(TokenKind::RightBrace) {
            return Ok(());
        }
        // An attribute may belong to a declaration or to a loop.
        let start = self.unit.cursor.position;
        let mut attributes = Attributes { unrolling: self.unrolling_pragma(), ..Attributes::default() };
        self.attributes(&mut attributes)?;
        if self.starts_type(self.peek()) || self.word(self.peek()) == "_Static_assert" {
            self.unit.cursor.position = start;
            return self.declaration(items);
        }
        items.push(self.nested(|this| this.labelled(|this| this.unlabelled(attributes.unrolling)))?);
        Ok(())
    }

    fn label(&mut self) -> Result<StatementKind> {
        let (name, at) = self.name()?;
        self.unit.body.last_label += 1;
        let bounds = match &self.session.names[name] {
            "case" => Some(self.case_bounds()?),
            "default" => None,
            _ if self.unit.body.named_labels.insert(name) => {
                if self.is_recording() {
                    self.record_label(name, at, Role::Definition);
                }
                return self.expect(TokenKind::Colon).map(|()| StatementKind::Label(Some(name)));
            }
            _ => return self.fail(at, Redefined { name }),
        };
        let Some(switch) = self.unit.body.switches.last_mut() else {
            return self.fail(at, MisplacedStatement { word: name, place: "a switch" });
        };
        switch.add(bounds, self.unit.body.last_label, at)?;
        self.expect(TokenKind::Colon).map(|()| StatementKind::Label(None))
    }

    fn case_bounds(&mut self) -> Result<[Value; 2]> {
        let first = self.assignment()?;
        let last = if self.accept(TokenKind::Ellipsis) { self.assignment()? } else { first };
        Ok([self.required_integer(first)?, self.required_integer(last)?])
    }

    fn unlabelled(&mut self, control: LoopControl) -> Result<StatementKind> {
        let token = self.take();
        let body = &self.unit.body;
        let kind = match self.word(token) {
            _ if token.kind == TokenKind::LeftBrace => return self.block(),
            _ if token.kind == TokenKind::Semicolon => return Ok(StatementKind::Block(Vec::new())),
            "if" => return self.selection(),
            "switch" => return self.switch(),
            "for" => return self.nested(|this| this.for_loop(control)),
            "while" => {
                let condition = Some(self.test()?);
                let body = self.loop_body()?;
                return Ok(StatementKind::Loop(Loop { condition, tests_first: true, step: None, control, body }));
            }
            "do" => {
                let body = self.loop_body()?;
                if !self.accept_word("while") {
                    return self.expected("`while`");
                }
                StatementKind::Loop(Loop {
                    condition: Some(self.test()?),
                    tests_first: false,
                    step: None,
                    control,
                    body,
                })
            }
            "break" if body.loops > 0 || !body.switches.is_empty() => StatementKind::Break,
            "continue" if body.loops > 0 => StatementKind::Continue,
            "break" | "continue" => {
                return self.fail(token.at, MisplacedStatement { word: token.name(), place: "a loop" });
            }
            "goto" => {
                let goto = self.name()?;
                if self.is_recording() {
                    self.record_label(goto.0, goto.1, Role::Use);
                }
                self.unit.body.gotos.push(goto);
                StatementKind::Goto(goto.0)
            }
            "return" => self.return_value()?,
            _ => {
                self.unit.cursor.position -= 1;
                StatementKind::Expression(self.expression()?)
            }
        };
        self.expect(TokenKind::Semicolon).map(|()| kind)
    }

    fn block(&mut self) -> Result<StatementKind> {
        let mut items = Vec::new();
        self.unit.scopes.open();
        while !self.accept(TokenKind::RightBrace) {
            if self.sees(TokenKind::End) {
                return self.expected("`}`");
            }
            self.recovering(|this| this.item(&mut items))?;
        }
        self.unit.scopes.close();
        Ok(StatementKind::Block(items))
    }

    /// The rest of `({ statements; value; })`. Nothing may jump into it or out of it.
    pub(super) fn statement_expression(&mut self, at: Pos) -> Result<ExprId> {
        let outer = std::mem::take(&mut self.unit.body);
        let block = self.block();
        let inner = std::mem::replace(&mut self.unit.body, outer);
        let mut kind = block?;
        if self.unit.scopes.is_outermost() || inner.has_nested_case || !inner.gotos.is_empty() {
            return fail(at, Unsupported { what: "a statement expression that has jumps or is outside a function" });
        }
        self.unit.body.callees.extend(inner.callees);
        self.unit.body.is_bound |= inner.is_bound;
        let is_value = |last: &mut Statement| matches!(last.kind, StatementKind::Expression(_));
        let last = if let StatementKind::Block(items) = &mut kind { items.pop_if(is_value) } else { None };
        self.tree.blocks.push(self.leaf(kind));
        let block = self.node(ExprKind::Statements(self.tree.blocks.len() as u32 - 1), Type::Void, at)?;

        self.expect(TokenKind::RightParen)?;
        let Some(Statement { kind: StatementKind::Expression(value), .. }) = last else { return Ok(block) };
        self.sequence(&[block], value)
    }

    pub(super) fn parenthesized(&mut self) -> Result<ExprId> {
        self.expect(TokenKind::LeftParen)?;
        let value = self.expression()?;
        self.expect(TokenKind::RightParen).map(|()| value)
    }

    fn test(&mut self) -> Result<ExprId> {
        self.parenthesized().and_then(|value| self.condition(value))
    }

    fn selection(&mut self) -> Result<StatementKind> {
        let mut arms = Vec::new();
        loop {
            arms.push((self.test()?, self.statement()?));
            if !self.accept_word("else") {
                return Ok(StatementKind::If(arms, None));
            }
            if !self.accept_word("if") {
                return Ok(StatementKind::If(arms, Some(self.statement()?.into())));
            }
        }
    }

    fn switch(&mut self) -> Result<StatementKind> {
        let selector = self.parenthesized()?;
        if !self.tree.type_of(selector).is_integer() {
            return fail(self.tree[selector].at.reaching(Reach::Clause), Expected { wanted: "an integer" });
        }
        let selector = self.unary(TokenKind::Plus, selector, self.tree[selector].at)?;
        self.unit.body.switches.push(OpenSwitch::new(self.tree.type_of(selector).scalar()));
        let body = Box::new(self.statement()?);
        let cases = self.unit.body.switches.pop().map(|open| open.cases).unwrap_or_default();
        let items = if let StatementKind::Block(items) = &body.kind { &items[..] } else { &[] };
        let direct = items.iter().filter(|item| matches!(item.kind, StatementKind::Label(None))).count();
        self.unit.body.has_nested_case |= direct < cases.len();
        Ok(StatementKind::Switch(Switch { selector, cases, body }))
    }

    fn loop_body(&mut self) -> Result<Box<Statement>> {
        self.unit.body.loops += 1;
        let body = self.statement()?;
        self.unit.body.loops -= 1;
        Ok(body.into())
    }

    fn for_loop(&mut self, control: LoopControl) -> Result<StatementKind> {
        let mut items = Vec::new();
        self.unit.scopes.open();
        self.expect(TokenKind::LeftParen)?;
        if self.starts_type(self.peek()) {
            self.declaration(&mut items)?;
        } else {
            items.extend(self.optional(TokenKind::Semicolon)?.map(|start| self.leaf(StatementKind::Expression(start))));
        }
        let condition = self.optional(TokenKind::Semicolon)?.map(|value| self.condition(value)).transpose()?;
        let step = self.optional(TokenKind::RightParen)?;
        items.push(self.labelled(|this| {
            Ok(StatementKind::Loop(Loop { condition, tests_first: true, step, control, body: this.loop_body()? }))
        })?);
        self.unit.scopes.close();
        Ok(StatementKind::Block(items))
    }

    /// An expression or none, and then `end`.
    fn optional(&mut self, end: TokenKind) -> Result<Option<ExprId>> {
        let value = if self.sees(end) { None } else { Some(self.expression()?) };
        self.expect(end).map(|()| value)
    }

    fn return_value(&mut self) -> Result<StatementKind> {
        let Some(result) = self.unit.body.result else {
            return fail(self.peek().at, Unsupported { what: "`return` in a statement expression" });
        };
        if result == Type::Void && self.sees(TokenKind::Semicolon) {
            return Ok(StatementKind::Return(None));
        }
        let value = self.expression()?;
        let is_void = result == Type::Void && self.tree.type_of(value) == Type::Void;
        Ok(StatementKind::Return(Some(if is_void { value } else { self.implicit(value, result)? })))
    }
}
