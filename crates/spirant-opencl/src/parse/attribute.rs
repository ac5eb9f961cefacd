//! `__attribute__` ("Attribute Qualifiers" and "Optional Attribute Qualifiers").

use spirant_pp::TokenKind;
use spirant_source::{Pos, Reach, did_you_mean};
use spirant_spirv::LoopControl;

use crate::check::Checker;
use crate::host::Session;
use crate::limits;
use crate::problems::*;
use crate::tree::ExprId;
use crate::types::{Scalar, Type};

/// The attributes that mean something here. All others are hints, and are passed over.
#[derive(Clone, Default)]
pub struct Attributes {
    pub align: u32,
    pub is_packed: bool,
    pub is_overloadable: bool,
    pub is_weak: bool,
    pub unrolling: LoopControl,
    /// Those of the vector that is to be made of the type.
    pub lanes: Option<u8>,
    pub group_size: Option<[u32; 3]>,
    /// Those that the host can ask a kernel for.
    pub text: String,
}

impl Attributes {
    fn show(&mut self, name: &str, arguments: &str, at: Pos) -> Result<()> {
        self.text.extend([if self.text.is_empty() { "" } else { " " }, name, "(", arguments, ")"]);
        limits::ATTRIBUTE_BYTES.check(self.text.len(), at)
    }

    /// Obeys an `ext_vector_type` that has been read.
    pub fn make_vector(&mut self, ty: &mut Type, at: Pos) -> Result<()> {
        match (self.lanes.take(), ty) {
            (None, _) => {}
            (Some(count), Type::Number(scalar, lanes @ 1)) if *scalar != Scalar::Bool => *lanes = count,
            _ => return fail(at, Expected { wanted: "a scalar type that is not `bool` with `ext_vector_type`" }),
        }
        Ok(())
    }
}

/// The alignment of the largest built-in type.
const LARGEST_ALIGNMENT: u32 = 128;

/// The attributes that have an effect. Others are ignored, with a warning only if they look like one of these.
const OBEYED: [&str; 6] =
    ["packed", "overloadable", "aligned", "ext_vector_type", "reqd_work_group_size", "intel_reqd_sub_group_size"];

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
            "opencl_unroll_hint" if !self.sees(TokenKind::LeftParen) => attributes.unrolling = LoopControl::Unroll,
            "opencl_unroll_hint" if self.counts()? == [1] => attributes.unrolling = LoopControl::DontUnroll,
            "opencl_unroll_hint" => {}
            "weak" => attributes.is_weak = true,
            "reqd_work_group_size" | "work_group_size_hint" => {
                let [x, y, z] = self.counts()?[..] else { return fail(at, Expected { wanted: "three sizes" }) };
                if name == "reqd_work_group_size" {
                    attributes.group_size = Some([x, y, z]);
                }
                attributes.show(&name, &format!("{x},{y},{z}"), at)?;
            }
            "intel_reqd_sub_group_size" => {
                let [size] = self.counts()?[..] else { return fail(at, Expected { wanted: "one size" }) };
                attributes.show(&name, &size.to_string(), at)?;
            }
            "vec_type_hint" => {
                let ty = self.parenthesized_type()?.ty;
                attributes.show(&name, &self.tree.types.spell(ty, &self.session.names), at)?;
            }
            "ext_vector_type" => match self.counts()?[..] {
                [lanes @ (2 | 3 | 4 | 8 | 16)] => attributes.lanes = Some(lanes as u8),
                _ => return fail(at, Unsupported { what: "a vector of other than 2, 3, 4, 8 or 16 components" }),
            },
            "vector_size" | "address_space" | "mode" => {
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
        Ok(())
    }

    /// What Clang's pragmas say of the statement ahead. SPIR-V 1.0 cannot ask for a number of copies.
    pub(super) fn unrolling_pragma(&self) -> LoopControl {
        let Session { pragmas, names, sources, .. } = &self.session;
        let position = self.unit.cursor.position;
        let last = pragmas[..pragmas.partition_point(|pragma| pragma.0 <= position)].last();
        let Some((.., tokens)) = last.filter(|pragma| pragma.0 == position && !self.unit.is_library()) else {
            return LoopControl::None;
        };
        match &*tokens.iter().map(|token| token.spelling(names, sources)).collect::<String>() {
            "unroll" => LoopControl::Unroll,
            "nounroll" | "unroll1" | "unroll(1)" => LoopControl::DontUnroll,
            _ => LoopControl::None,
        }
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
