//! `__attribute__` ("Attribute Qualifiers" and "Optional Attribute Qualifiers").

use spirant_source::{Reach, did_you_mean};

use spirant_pp::TokenKind;

use crate::check::Checker;
use crate::limits;
use crate::problems::*;
use crate::tree::ExprId;

/// The attributes that mean something here. All others are hints, and are passed over.
#[derive(Clone, Default)]
pub struct Attributes {
    pub align: u32,
    pub is_packed: bool,
    pub is_overloadable: bool,
    pub group_size: Option<[u32; 3]>,
    /// Those that the host can ask a kernel for.
    pub text: String,
}

/// The alignment of the largest built-in type.
const LARGEST_ALIGNMENT: u32 = 128;

/// The attributes that have an effect. Others are ignored, with a warning only if they look like one of these.
const OBEYED: [&str; 4] = ["packed", "overloadable", "aligned", "reqd_work_group_size"];

impl Checker<'_> {
    pub(super) fn attributes(&mut self, attributes: &mut Attributes) -> Result<()> {
        while self.accept_word("__attribute__") || self.accept_word("__attribute") {
            self.expect(TokenKind::LeftParen)?;
            self.expect(TokenKind::LeftParen)?;
            while !self.accept(TokenKind::RightParen) {
                if !self.accept(TokenKind::Comma) {
                    self.attribute(attributes)?;
                }
            }
            self.expect(TokenKind::RightParen)?;
        }
        Ok(())
    }

    fn attribute(&mut self, attributes: &mut Attributes) -> Result<()> {
        let start = self.unit.cursor.position;
        let (written, at) = self.name()?;
        let name = self.session.names[written].trim_matches('_').to_owned();
        match &*name {
            "packed" => attributes.is_packed = true,
            "overloadable" => attributes.is_overloadable = true,
            "aligned" if !self.sees(TokenKind::LeftParen) => attributes.align = LARGEST_ALIGNMENT,
            "aligned" => match self.counts()?[..] {
                [align] if align.is_power_of_two() => attributes.align = attributes.align.max(align),
                _ => return fail(at, Expected { wanted: "an alignment that is a power of two" }),
            },
            "reqd_work_group_size" => match self.counts()?[..] {
                [x, y, z] => attributes.group_size = Some([x, y, z]),
                _ => return fail(at, Expected { wanted: "three sizes" }),
            },
            "ext_vector_type" | "vector_size" | "address_space" | "mode" => {
                return fail(at, Unsupported { what: &format!("the attribute `{name}`") });
            }
            _ => {
                if let Some(meant) = did_you_mean(&name, OBEYED) {
                    self.warn(at, UnknownAttribute { name: written }).suggest(Some(meant));
                }
                if self.sees(TokenKind::LeftParen) {
                    self.skip_parentheses()?;
                }
            }
        }
        if matches!(&*name, "reqd_work_group_size" | "work_group_size_hint" | "vec_type_hint") {
            let tokens = &self.unit.cursor.tokens[start..self.unit.cursor.position];
            attributes.text += if attributes.text.is_empty() { "" } else { " " };
            attributes
                .text
                .extend(tokens.iter().map(|token| token.spelling(&self.session.names, &self.session.sources)));
            limits::ATTRIBUTE_BYTES.check(attributes.text.len(), at)?;
        }
        Ok(())
    }

    fn counts(&mut self) -> Result<Vec<u32>> {
        self.arguments()?.into_iter().map(|argument| self.count(argument)).collect()
    }

    /// The value of a size, which must be positive.
    pub(super) fn count(&self, id: ExprId) -> Result<u32> {
        match i32::try_from(self.required_integer(id)?.as_i64()) {
            Ok(count @ 1..) => Ok(count as u32),
            _ => fail(self.tree[id].at.reaching(Reach::Clause), Expected { wanted: "a size from 1 to 2147483647" }),
        }
    }
}
