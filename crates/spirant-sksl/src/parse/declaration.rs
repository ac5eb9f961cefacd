//! Directives and declarations.

use spirant_source::Name;
use spirant_source::did_you_mean;
use spirant_source::recorder::Role;

use super::{Parsed, Parser, Stop};
use crate::check::{Declarator, Sequence, Statement};
use crate::lexer::{self, Keyword, Token};
use crate::modifiers::{Keys, Modifiers, Words};
use crate::problems::*;
use crate::report::Span;
use crate::types::Type;

/// What the declarators of one declaration share.
#[derive(Clone, Copy)]
struct Head {
    modifiers: Modifiers,
    ty: Option<Type>,
}

impl Parser<'_> {
    pub(super) fn declarations(&mut self) -> Parsed<()> {
        let first = self.span;
        while !self.check.sink.is_full() {
            match self.token {
                Token::End => return Ok(()),
                Token::Directive => self.directive(self.span == first)?,
                Token::Mark(b';') => {
                    self.check.report(self.span, Expected { wanted: "a declaration", found: ";" });
                    self.advance();
                }
                _ => self.declaration().or_else(|Stop| self.press_on(false))?,
            }
        }
        Err(Stop)
    }

    fn directive(&mut self, is_first: bool) -> Parsed<()> {
        let (directive, start) = (self.word(), self.advance());
        let mut words = Vec::new();
        while self.token != Token::End && !self.text[self.last.end as usize..self.span.start as usize].contains('\n') {
            words.push(self.word());
            self.advance();
        }
        self.check.directive(directive, &words, is_first, start.to(self.last));
        Ok(())
    }

    fn declaration(&mut self) -> Parsed<()> {
        let modifiers = self.modifiers()?;
        if self.eat(b';') {
            self.check.lone_modifiers(&modifiers);
            return Ok(());
        }
        if self.eat_keyword(Keyword::Struct) {
            return self.struct_declaration(modifiers);
        }
        if self.token == Token::Name && !self.check.is_type_name(self.word()) {
            if self.peek() == Token::Mark(b'{') {
                return self.interface_block(modifiers);
            }
            // Like Skia, try the next word as the start of a declaration.
            self.head(modifiers)?;
            self.check.is_lost = true;
            return Ok(());
        }
        let head = self.head(modifiers)?;
        let name = self.name()?;
        if self.is_at(b'(') { self.function(head, name) } else { self.variables(head, name).map(drop) }
    }

    fn modifiers(&mut self) -> Parsed<Modifiers> {
        let mut modifiers = Modifiers::new(Words::empty(), self.span);
        if self.eat_keyword(Keyword::Layout) {
            self.expect(b'(')?;
            self.layout_key(&mut modifiers)?;
            while self.eat(b',') {
                self.layout_key(&mut modifiers)?;
            }
            self.expect(b')')?;
            modifiers.span.end = self.last.end;
        }
        while let Token::Modifier(words) = self.token {
            if modifiers.has(words) {
                self.check.report(self.span, RepeatedModifier { modifier: &(modifiers.words & words).text() });
            }
            modifiers.words |= words;
            modifiers.span.end = self.advance().end;
        }
        Ok(modifiers)
    }

    fn layout_key(&mut self, modifiers: &mut Modifiers) -> Parsed<()> {
        let word = self.word();
        let Some(key) = Keys::named(word) else {
            let meant = |_: &_| did_you_mean(word, Keys::all().words());
            return self.check.misspelt(self.span, UnknownKey { key: word }, word, meant).ok_or(Stop);
        };
        if modifiers.keys.contains(key) {
            self.check.report(self.span, RepeatedKey { key: word });
        }
        self.advance();
        let Some(number) = modifiers.add(key) else { return Ok(()) };
        if self.token != Token::Assign(None) {
            return self.missing_mark("=");
        }
        self.advance();
        *number = match (self.token == Token::Integer).then(|| lexer::integer(self.word())).flatten() {
            Some(value) if i32::try_from(value).is_ok() => value as u32,
            Some(_) => return self.stop(HugeKey { number: self.word() }),
            None => return self.unexpected("a non-negative integer"),
        };
        self.advance();
        Ok(())
    }

    /// Reads the type that follows modifiers.
    fn head(&mut self, mut modifiers: Modifiers) -> Parsed<Head> {
        let ty = match self.token {
            Token::Type(ty) => {
                self.advance();
                self.check.available_type(ty, self.last)
            }
            Token::Name => {
                let (name, span) = self.name()?;
                if self.check.is_recording() {
                    self.check.record_name(name, span, Role::Use);
                }
                self.check.named_type(name, span)
            }
            _ => return self.unexpected("a type"),
        };
        let ty = ty.map(|ty| self.check.qualified_type(ty, &mut modifiers));
        Ok(Head { modifiers, ty: self.dimensions(ty, modifiers.span)? })
    }

    fn dimensions(&mut self, mut ty: Option<Type>, start: Span) -> Parsed<Option<Type>> {
        while self.is_at(b'[') {
            let size = self.brackets()?;
            ty = self.check.declared_array(ty, size, start.to(self.last));
        }
        Ok(ty)
    }

    /// Reads what may follow a name.
    fn declarator(&mut self, head: Head, (name, name_span): (Name, Span)) -> Parsed<Declarator> {
        let ty = self.dimensions(head.ty, head.modifiers.span)?;
        Ok(Declarator { modifiers: head.modifiers, ty, name, name_span, span: head.modifiers.span.to(self.last) })
    }

    pub(super) fn local_variables(&mut self) -> Parsed<Statement> {
        let head = self.modifiers().and_then(|modifiers| self.head(modifiers))?;
        let name = self.name()?;
        self.variables(head, name)
    }

    fn variables(&mut self, head: Head, mut name: (Name, Span)) -> Parsed<Statement> {
        let mut sequence = Sequence::default();
        loop {
            let declarator = self.declarator(head, name)?;
            let mut value = None;
            if self.token == Token::Assign(None) {
                self.advance();
                value = Some(self.assignment()?);
            }
            sequence.push(self.check.variable(&declarator, value));
            if !self.eat(b',') {
                self.expect(b';')?;
                return Ok(self.check.declarations(sequence, head.modifiers.span));
            }
            name = self.name()?;
        }
    }

    fn fields(&mut self) -> Parsed<Vec<Declarator>> {
        self.expect(b'{')?;
        let mut fields = Vec::new();
        while !self.eat(b'}') {
            let head = self.modifiers().and_then(|modifiers| self.head(modifiers))?;
            loop {
                fields.push(self.name().and_then(|name| self.declarator(head, name))?);
                if !self.eat(b',') {
                    break;
                }
            }
            self.expect(b';')?;
        }
        Ok(fields)
    }

    fn struct_declaration(&mut self, modifiers: Modifiers) -> Parsed<()> {
        let (name, span) = self.name()?;
        let fields = self.fields()?;
        let head = Head { modifiers, ty: Some(self.check.struct_declaration(name, &fields, span)) };
        if self.check.is_recording() {
            self.check.record_aggregate(head.ty);
        }
        if self.token != Token::Name {
            return self.expect(b';');
        }
        self.name().and_then(|name| self.variables(head, name)).map(drop)
    }

    fn interface_block(&mut self, modifiers: Modifiers) -> Parsed<()> {
        let (name, span) = self.name()?;
        let fields = self.fields()?;
        let head = Head { modifiers, ty: Some(self.check.block_type(name, &modifiers, &fields, span)) };
        let instance = if self.token == Token::Name { self.name()? } else { (Name::EMPTY, span) };
        if instance.0 == Name::EMPTY && !self.is_at(b';') {
            return self.expect(b';');
        }
        let declarator = self.declarator(head, instance)?;
        self.check.interface_block(&declarator, &fields);
        if self.check.is_recording() {
            self.check.record_aggregate(head.ty);
        }
        self.expect(b';')
    }

    fn parameters(&mut self) -> Parsed<Vec<Declarator>> {
        self.expect(b'(')?;
        let mut parameters = Vec::new();
        if self.token == Token::Type(Type::Void) {
            self.advance();
        } else {
            while if parameters.is_empty() { !self.is_at(b')') } else { self.eat(b',') } {
                let head = self.modifiers().and_then(|modifiers| self.head(modifiers))?;
                let is_named = matches!(self.token, Token::Name | Token::Type(_));
                let name = if is_named { self.name()? } else { (Name::EMPTY, self.last) };
                parameters.push(self.declarator(head, name)?);
            }
        }
        self.expect(b')')?;
        Ok(parameters)
    }

    fn function(&mut self, Head { modifiers, ty }: Head, (name, name_span): (Name, Span)) -> Parsed<()> {
        let parameters = self.parameters()?;
        let header = Declarator { modifiers, ty, name, name_span, span: modifiers.span.to(self.last) };
        let function = self.check.function(&header, &parameters);
        if let Some(function) = function.filter(|_| self.check.is_recording()) {
            self.check.record_function(function, &header, self.is_at(b';').then_some(&parameters));
        }
        if self.eat(b';') {
            return Ok(());
        }
        self.scoped(|this| {
            let start = this.span;
            let variables = this.check.begin_function(function, &header, &parameters);
            let body = this.block()?;
            this.check.end_function(&header, &variables, body, start.to(this.last));
            Ok(())
        })
    }
}
