//! Declarations and function definitions.

use spirant_pp::Token;
use spirant_pp::TokenKind::*;
use spirant_source::Pos;
use spirant_source::recorder::Role;
use spirant_tree::{FunctionFlags, NodeId, SpirvInstruction, Storage, Type};

use super::expression::NON_UNIFORM;
use super::keywords::Keyword;
use super::syntax_errors::Expected;
use super::tokens::Next;
use super::{Parsed, Parser};
use crate::Recovery;
use crate::check::{Block, Declarator, FullType, Initializer, Nesting, Prototype, QualifierWord, Qualifiers};

/// How a declaration or an expression begins.
pub(super) enum Opening {
    Expression,
    /// A whole declaration that has no type.
    Complete,
    Type(FullType),
}

impl Parser {
    /// Anything at global scope.
    pub(super) fn global(&mut self) -> Parsed<()> {
        self.checker.apply_pragmas();
        if self.at(Semicolon) {
            let at = self.take().at;
            self.checker.context.forbid_es(at, "extraneous semicolon");
            self.checker.context.need_desktop(at, 460, &[], "extraneous semicolon");
            return Ok(());
        }
        let (at, attributes) = (self.here(), self.attributes()?);
        let flags = (!attributes.is_empty()).then(|| self.checker.function_attributes(at, &attributes));
        let instruction = self.instruction_qualifier()?;
        match self.opening(false)? {
            Opening::Type(full) => {
                let initializers = self.declarators(full, flags, instruction)?;
                self.checker.shader.globals.extend(initializers);
                Ok(())
            }
            Opening::Complete if flags.is_some() => {
                Err(self.unexpected(Expected::Construct("a function after attributes")))
            }
            Opening::Complete => Ok(()),
            Opening::Expression => self.no_declaration(),
        }
    }

    #[cold]
    fn no_declaration(&mut self) -> Parsed<()> {
        if self.checker.context.options.recovery == Recovery::Recover && self.at(Identifier) {
            let first = self.take();
            self.check_not_declaration(first)?;
        }
        Err(self.unexpected(Expected::Construct("a declaration")))
    }

    fn instruction_qualifier(&mut self) -> Parsed<Option<SpirvInstruction>> {
        (self.peek() == Next::Keyword(Keyword::SpirvInstruction)).then(|| self.spirv_instruction()).transpose()
    }

    /// Reads as far as it takes to tell a declaration from an expression, which only a function has.
    #[inline]
    pub(super) fn opening(&mut self, in_function: bool) -> Parsed<Opening> {
        let at = self.here();
        let qualifiers = match self.peek() {
            Next::Token(_) => None,
            Next::Keyword(Keyword::Precision) => return self.precision_statement().map(|()| Opening::Complete),
            Next::Keyword(Keyword::SpirvMode(form)) => return self.spirv_mode(form).map(|()| Opening::Complete),
            Next::Keyword(NON_UNIFORM) if in_function => match self.qualifier()? {
                Some(first) if !self.at(LeftParen) => Some(self.qualifiers_after(first)?),
                _ => {
                    self.constructor = Some((at, Type::Function));
                    return Ok(Opening::Expression);
                }
            },
            Next::Keyword(_) => self.qualifiers()?,
        };
        let names_block = |ty: Type| {
            ty.is_reference() && qualifiers.as_ref().is_some_and(|all| all.qualifier.storage == Storage::Buffer)
        };
        if !self.at_type() || self.named_type().is_some_and(names_block) {
            return qualifiers.map_or(Ok(Opening::Expression), |qualifiers| {
                self.untyped_declaration(qualifiers).map(|()| Opening::Complete)
            });
        }
        let (at, ty) = (self.here(), self.type_specifier()?);
        if in_function && qualifiers.is_none() && self.at(LeftParen) {
            self.constructor = Some((at, ty));
            return Ok(Opening::Expression);
        }
        Ok(Opening::Type(self.checker.full_type(qualifiers, at, ty)))
    }

    /// `precision highp float;`
    #[cold]
    fn precision_statement(&mut self) -> Parsed<()> {
        let at = self.take().at;
        let Next::Keyword(Keyword::Qualifier(QualifierWord::Precision(precision))) = self.peek() else {
            return Err(self.unexpected(Expected::Spelt(
                "HIGH_PRECISION or MEDIUM_PRECISION or LOW_PRECISION",
                "`lowp`, `mediump` or `highp`",
            )));
        };
        let word = self.take();
        let precision = self.checker.precision_word(word.at, precision, word.name());
        let ty = self.type_specifier()?;
        self.expect(Semicolon)?;
        self.checker.set_default_precision(at, precision, ty);
        Ok(())
    }

    /// What can follow qualifiers besides a type: nothing, a block, or names that get the qualifiers.
    #[inline(never)]
    fn untyped_declaration(&mut self, qualifiers: Qualifiers) -> Parsed<()> {
        if self.eat(Semicolon) {
            self.checker.declare_defaults(qualifiers);
            return Ok(());
        }
        if !self.at(Identifier) {
            return Err(self.unexpected(Expected::Construct("a type")));
        }
        let first = self.take();
        if self.at(LeftBrace) {
            let members = self.members(qualifiers.at, true)?;
            let block = self.checker.block(qualifiers, first.name(), members);
            let instance = self.at(Identifier).then(|| self.declarator()).transpose()?;
            if !self.eat(Semicolon) {
                let acceptable = if instance.is_some() { [LeftBracket, Semicolon] } else { [Semicolon, Identifier] };
                return Err(self.unexpected(Expected::Tokens(&acceptable)));
            }
            self.declare_block(block, first, instance.as_ref());
            return Ok(());
        }
        if !self.at(Comma) && !self.at(Semicolon) {
            self.check_not_declaration(first)?;
            return Err(self.unexpected(Expected::Tokens(&[Comma, Semicolon])));
        }
        let mut names = vec![first];
        while self.eat(Comma) {
            names.push(self.expect(Identifier)?);
        }
        self.expect_after_list(Semicolon)?;
        self.checker.requalify_all(qualifiers, &names);
        Ok(())
    }

    fn declare_block(&mut self, block: Block, name: Token, instance: Option<&Declarator>) {
        let checker = &mut self.checker;
        if !checker.is_recording() {
            return checker.declare_block(block, instance);
        }
        // A reference that was declared ahead becomes another entity here, so this name mentions both.
        checker.record_name(name.at, name.name(), Role::Definition);
        let index = checker.tree.structs.len();
        checker.declare_block(block, instance);
        checker.record_aggregate(name.at, index);
        instance.into_iter().for_each(|instance| checker.record_variable(instance));
    }

    /// The rest of a declaration after its type. Gives the block that initializes its variables, if any need it.
    /// There are `flags` if it had attributes, which only a function may have.
    pub(super) fn declarators(
        &mut self,
        full: FullType,
        flags: Option<FunctionFlags>,
        instruction: Option<SpirvInstruction>,
    ) -> Parsed<Option<NodeId>> {
        let (first, mut at) = (self.nodes.len(), Pos::NONE);
        if self.at(Identifier) {
            let declarator = self.declarator()?;
            if declarator.sizes.is_empty() && self.eat(LeftParen) {
                let prototype = self.checker.begin_prototype(declarator.at, declarator.name, full);
                let flags = flags.unwrap_or_default();
                return self.function(Prototype { flags, instruction, ..prototype }).map(|()| None);
            }
            if flags.is_some() {
                return Err(self.unexpected(Expected::Spelt("LEFT_PAREN", "`(`, as only a function takes attributes")));
            }
            self.variable(&full, &declarator, &mut at)?;
        } else {
            self.checker.declare_nothing(&full);
        }
        while self.eat(Comma) {
            let declarator = self.declarator()?;
            self.variable(&full, &declarator, &mut at)?;
        }
        self.expect_after_list(Semicolon)?;
        Ok(self.close_block(at, first, false))
    }

    /// A variable from after its declarator. `at` becomes its place if it has an initializer.
    #[inline]
    fn variable(&mut self, full: &FullType, declarator: &Declarator, at: &mut Pos) -> Parsed<()> {
        let initializer = self.at(Equal).then(|| {
            self.take();
            *at = declarator.at;
            self.constant_if(self.checker.needs_constant_initializer(full.qualifier.storage), Self::initializer)
        });
        if self.checker.context.sequel.describes_locals {
            *at = declarator.at;
        }
        // A variable is declared even after a mistake in its initializer, so that its uses are no further mistakes.
        let (initializer, parsed) = match initializer.transpose() {
            Ok(initializer) => (initializer, Ok(())),
            Err(stop) if self.checker.context.sink.muted => (None, Err(stop)),
            Err(stop) => return Err(stop),
        };
        let assignment = self.checker.declare_variable(full, declarator, initializer);
        self.nodes.extend(assignment);
        if self.checker.is_recording() {
            self.checker.record_variable(declarator);
        }
        parsed
    }

    pub(super) fn initializer(&mut self) -> Parsed<Initializer> {
        if !self.at(LeftBrace) {
            return self.assignment().map(Initializer::Value);
        }
        self.initializer_list()
    }

    #[inline(never)]
    fn initializer_list(&mut self) -> Parsed<Initializer> {
        let (at, mut items) = (self.take().at, Vec::new());
        while !self.at(RightBrace) {
            items.push(self.nested(Self::initializer)?);
            if !self.eat(Comma) {
                break;
            }
        }
        self.expect_after_list(RightBrace)?;
        self.checker.check_initializer_list(at, items.is_empty());
        Ok(Initializer::List(items))
    }

    /// A function from after its opening parenthesis.
    #[inline(never)]
    fn function(&mut self, mut prototype: Prototype) -> Parsed<()> {
        let mut is_first = true;
        while if is_first { !self.at(RightParen) } else { self.eat(Comma) } {
            self.parameter(&mut prototype, is_first)?;
            is_first = false;
        }
        prototype.at = self.expect(RightParen)?.at;
        let attributes = self.attributes()?;
        prototype.flags |= self.checker.function_attributes(prototype.at, &attributes);
        if self.at(Semicolon) || !self.checker.is_at_global_scope() {
            self.expect(Semicolon)?;
            self.checker.declare_function(&prototype, false);
            return Ok(());
        }
        self.checker.begin_definition(&prototype);
        let body = match self.checker.has_separate_parameter_scope() {
            true => self.within(Nesting::Block, |parser| parser.braced(false)),
            false => self.braced(false),
        };
        match body {
            Ok(body) => self.checker.end_definition(body, self.token.at),
            Err(_) => _ = self.checker.leave_function(),
        }
        body.map(drop)
    }

    fn parameter(&mut self, prototype: &mut Prototype, is_first: bool) -> Parsed<()> {
        if self.at(Dot) {
            let at = self.take().at;
            self.expect(Dot)?;
            self.expect(Dot)?;
            self.checker.rules().report_built_in_only(at, false);
            return Ok(());
        }
        let qualifiers = self.qualifiers()?;
        if is_first && qualifiers.is_none() && !self.at_type() {
            return Err(self.unexpected(Expected::Tokens(&[RightParen])));
        }
        let (at, ty) = (self.here(), self.type_specifier()?);
        let declarator = self.at(Identifier).then(|| self.declarator()).transpose()?;
        if declarator.is_some() && self.at(Equal) {
            let at = self.take().at;
            self.initializer()?;
            self.checker.rules().report_built_in_only(at, true);
        }
        self.checker.add_parameter(prototype, qualifiers, at, ty, declarator, is_first);
        Ok(())
    }
}
