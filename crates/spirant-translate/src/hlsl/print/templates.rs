//! Templates: text in which braces stand for operands, types and helper functions.
//!
//! | In braces | Stands for |
//! |---|---|
//! | `0`, `1`, ... | An operand |
//! | `0.` | The same, in brackets unless it binds as tightly as a name |
//! | `0~` | The same, as a scalar if all its components are one |
//! | `0u` | The same, as unsigned integers |
//! | `T` | The type of the result |
//! | `@name` | The name of a helper function |
//! | `$` | The struct of inputs or outputs |

use smallvec::SmallVec;
use spirant_ir::Id;
use spirant_numeric::Scalar;

use super::Printer;
use crate::Result;
use crate::print::{Precedence, Syntax};

/// How to write an instruction. The text binds as tightly as a name.
#[derive(Clone, Copy)]
pub struct Template {
    pub text: &'static str,
    /// How many operands come before the one that it calls 0.
    pub skipped: usize,
    /// The scalar type that it gives, if that may not be the result's.
    pub gives: Option<Scalar>,
    /// The first model that has it.
    pub since: u32,
}

impl Template {
    pub const fn new(text: &'static str) -> Self {
        Self { text, skipped: 0, gives: None, since: 50 }
    }

    /// Whether it has an operand more than once.
    pub fn repeats(self) -> bool {
        let mut seen = 0u16;
        let mut operands = self.text.as_bytes().windows(2).filter(|pair| pair[0] == b'{' && pair[1].is_ascii_digit());
        operands.any(|pair| {
            let before = seen;
            seen |= 1 << (pair[1] - b'0');
            seen == before
        })
    }
}

impl Printer<'_> {
    pub(super) fn instantiate(&mut self, template: Template, id: Id) -> Result<()> {
        let ty = self.module[id].ty;
        let operands: SmallVec<[Id; 8]> = self.module.args(id).skip(template.skipped).collect();
        if template.gives.is_none_or(|scalar| Some(scalar) == self.module.component_scalar(ty)) {
            return self.expand(template.text, id, &operands, "");
        }
        self.type_name(ty)?;
        self.enclosed(|printer| printer.expand(template.text, id, &operands, ""))
    }

    pub(super) fn expand(&mut self, mut text: &str, id: Id, operands: &[Id], holder: &str) -> Result<()> {
        while let Some(open) = text.bytes().position(|byte| byte == b'{') {
            let close = open + text[open..].bytes().position(|byte| byte == b'}').expect("braces are closed");
            self.push(&text[..open]);
            match &text.as_bytes()[open + 1..close] {
                b"T" => self.type_name(self.module[id].ty)?,
                b"$" => self.push(holder),
                [b'@', ..] => self.helper(&text[open + 2..close])?,
                [digit, how @ ..] => self.operand(operands[usize::from(digit - b'0')], how)?,
                [] => unreachable!("no template has empty braces"),
            }
            text = &text[close + 1..];
        }
        self.push(text);
        Ok(())
    }

    fn operand(&mut self, value: Id, how: &[u8]) -> Result<()> {
        let ty = self.module[value].ty;
        match how {
            b"." => self.expression(value, Precedence::Primary),
            b"~" => self.expression(self.spread_scalar(value).unwrap_or(value), Precedence::Any),
            b"u" if let Some(scalar) = self.module.component_scalar(ty).filter(|scalar| !scalar.is_unsigned()) => {
                let bits = if scalar == Scalar::Bool { 32 } else { scalar.bits() };
                self.vector_name(Scalar::integer(bits, false), self.module.component_count(ty), value)?;
                self.enclosed(|printer| printer.expression(value, Precedence::Any))
            }
            _ => self.expression(value, Precedence::Any),
        }
    }
}
