//! The constructs of `GL_EXT_spirv_intrinsics`. Each is `keyword(settings, operands)`.

use spirant_pp::TokenKind::*;
use spirant_source::{Name, Pos};
use spirant_tree::{NodeId, OperandForm, SpirvInstruction, SpirvType, SpirvTypeOperand, Type};

use super::syntax_errors::Expected;
use super::{Parsed, Parser};
use crate::check::{Qualifiers, SpirvSettings};

/// What is in the parentheses.
struct Construct {
    at: Pos,
    instruction: SpirvInstruction,
    operands: Vec<SpirvTypeOperand>,
}

impl Parser {
    fn spirv_construct(&mut self) -> Parsed<Construct> {
        let at = self.take().at;
        self.expect(LeftParen)?;
        let mut settings = SpirvSettings::default();
        let operands = self.separated(|parser| parser.spirv_argument(&mut settings))?;
        self.expect_after_list(RightParen)?;
        Ok(Construct {
            at,
            instruction: self.checker.adopt_spirv_settings(settings),
            operands: operands.into_iter().flatten().collect(),
        })
    }

    /// A setting, which goes into `settings`, or an operand.
    fn spirv_argument(&mut self, settings: &mut SpirvSettings) -> Parsed<Option<SpirvTypeOperand>> {
        let node = if self.at_type() {
            let (at, ty) = (self.here(), self.type_specifier()?);
            if !self.at(LeftParen) {
                return Ok(Some(SpirvTypeOperand::Type(ty)));
            }
            self.constructor = Some((at, ty));
            self.conditional()?
        } else if self.at(Identifier) {
            let name = self.take();
            if self.eat(Equal) {
                return self.spirv_setting(name.at, name.name(), settings).map(|()| None);
            }
            let first = self.named(name)?;
            self.conditional_from(first)?
        } else {
            self.conditional()?
        };
        self.checker.check_spirv_operand(node);
        Ok(Some(SpirvTypeOperand::Constant(node)))
    }

    fn spirv_setting(&mut self, at: Pos, name: Name, settings: &mut SpirvSettings) -> Parsed<()> {
        let string = |parser: &mut Self| Ok(parser.expect(String)?.name());
        let number = |parser: &mut Self| Ok(parser.expect(Integer)?.integer() as u32);
        let is_list = self.eat(LeftBracket);
        match (is_list, self.at(String)) {
            (true, true) => {
                let extensions = self.separated(string)?;
                self.checker.spirv_setting(at, name, "extensions", &mut settings.extensions, extensions);
            }
            (true, false) => {
                let capabilities = self.separated(number)?;
                self.checker.spirv_setting(at, name, "capabilities", &mut settings.capabilities, capabilities);
            }
            (false, true) => {
                let set = string(self)?;
                self.checker.spirv_setting(at, name, "set", &mut settings.set, set);
            }
            (false, false) => {
                let opcode = number(self)?;
                self.checker.spirv_setting(at, name, "id", &mut settings.opcode, opcode);
            }
        }
        if is_list { self.expect_after_list(RightBracket).map(drop) } else { Ok(()) }
    }

    /// A construct whose operands are a number and then constants.
    fn numbered_construct(&mut self) -> Parsed<(Pos, u32, Vec<NodeId>)> {
        let Construct { at, operands, .. } = self.spirv_construct()?;
        let constant = |operand| if let SpirvTypeOperand::Constant(node) = operand { Some(node) } else { None };
        let nodes = operands.into_iter().map(constant).collect::<Option<Vec<_>>>().unwrap_or_default();
        match nodes.first().and_then(|&first| self.checker.tree.scalar_constant(first)) {
            Some(number) => Ok((at, number.as_u64() as u32, nodes[1..].to_vec())),
            None => Err(self.unexpected(Expected::Tokens(&[Integer]))),
        }
    }

    pub(super) fn spirv_instruction(&mut self) -> Parsed<SpirvInstruction> {
        Ok(self.spirv_construct()?.instruction)
    }

    pub(super) fn spirv_type(&mut self) -> Parsed<Type> {
        let Construct { instruction, operands, .. } = self.spirv_construct()?;
        Ok(Type::Spirv(self.checker.tree.spirv_types.push(SpirvType { instruction, operands })))
    }

    pub(super) fn spirv_mode(&mut self, form: OperandForm) -> Parsed<()> {
        let (at, mode, operands) = self.numbered_construct()?;
        self.expect(Semicolon)?;
        self.checker.check_global(at, "SPIR-V execution mode qualifier");
        self.checker.spirv_mode(form, mode, &operands);
        Ok(())
    }

    pub(super) fn spirv_storage_class(&mut self) -> Parsed<Qualifiers> {
        let (at, class, _) = self.numbered_construct()?;
        self.checker.check_global(at, "spirv_storage_class");
        Ok(self.checker.spirv_storage_class(at, class))
    }

    pub(super) fn spirv_decoration(&mut self, form: OperandForm) -> Parsed<Qualifiers> {
        let (at, decoration, operands) = self.numbered_construct()?;
        Ok(self.checker.spirv_decoration(at, form, decoration, &operands))
    }
}
