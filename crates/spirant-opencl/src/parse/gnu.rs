//! The `__builtin_` forms of GCC and Clang that take a type, or leave an operand unevaluated.

use spirant_pp::{Token, TokenKind};
use spirant_source::Pos;

use crate::check::Checker;
use crate::problems::*;
use crate::tree::{ExprId, ExprKind};
use crate::types::{Scalar, Type};

impl Checker<'_> {
    /// Reads the operands after `name`, if that is such a form.
    pub(super) fn builtin_form(&mut self, name: Token) -> Result<Option<ExprId>> {
        let operands = match self.word(name) {
            "__builtin_offsetof" => Self::offset_of,
            "__builtin_types_compatible_p" => Self::types_compatible,
            "__builtin_constant_p" => Self::is_constant,
            "__builtin_assume" => Self::assume,
            "__builtin_choose_expr" => Self::choose_expression,
            "__builtin_astype" => |this: &mut Self, at| this.typed_call("as_", at),
            "__builtin_convertvector" => |this: &mut Self, at| this.typed_call("convert_", at),
            _ => return Ok(None),
        };
        self.expect(TokenKind::LeftParen)?;
        let value = operands(self, name.at)?;
        self.expect(TokenKind::RightParen).map(|()| Some(value))
    }

    fn before_comma<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let operand = self.nested(read)?;
        self.expect(TokenKind::Comma).map(|()| operand)
    }

    /// `(size_t)&((TYPE *)0)->MEMBER`.
    fn offset_of(&mut self, at: Pos) -> Result<ExprId> {
        let ty = self.before_comma(Self::type_name)?;
        let pointer = self.tree.types.pointer_to(ty);
        let zero = self.integer(Scalar::I32, 0, at)?;
        let null = self.coerce(zero, pointer)?;
        let whole = self.dereference(null, at)?;
        let (name, name_at) = self.name()?;
        let member = self.member(whole, name, name_at).and_then(|member| self.postfix(member))?;
        let address = self.unary(TokenKind::Ampersand, member, at)?;
        self.node(ExprKind::Convert(address), Type::Number(self.tree.types.address, 1), at)
    }

    fn types_compatible(&mut self, at: Pos) -> Result<ExprId> {
        let first = self.before_comma(Self::type_name)?.ty;
        let are_same = match (first, self.nested(Self::type_name)?.ty) {
            (Type::Array(a, 0), Type::Array(b, _)) | (Type::Array(a, _), Type::Array(b, 0)) => a == b,
            (a, b) => a == b,
        };
        self.integer(Scalar::I32, are_same.into(), at)
    }

    fn is_constant(&mut self, at: Pos) -> Result<ExprId> {
        let operand = self.unevaluated(Self::assignment)?;
        self.integer(Scalar::I32, self.tree.evaluate(operand).is_some().into(), at)
    }

    fn assume(&mut self, at: Pos) -> Result<ExprId> {
        self.unevaluated(Self::assignment)?;
        self.nothing(at)
    }

    fn choose_expression(&mut self, _: Pos) -> Result<ExprId> {
        let test = self.before_comma(Self::assignment)?;
        if self.required_integer(test)?.as_bool() {
            let chosen = self.before_comma(Self::assignment)?;
            self.unevaluated(Self::assignment).map(|_| chosen)
        } else {
            self.before_comma(|this| this.unevaluated(Self::assignment))?;
            self.assignment()
        }
    }

    /// A value and a type, as the call of the function that has `prefix` and that type for its name.
    fn typed_call(&mut self, prefix: &str, at: Pos) -> Result<ExprId> {
        let value = self.before_comma(Self::assignment)?;
        let ty = self.nested(Self::type_name)?.ty;
        let name = format!("{prefix}{}", self.tree.types.spell(ty, &self.session.names));
        self.special(&name, &[value], at)?.map_or_else(|| self.no_overload(&name, &[value], at), Ok)
    }
}
