//! `spvBinaryParse`: a module, one instruction at a time.

use std::ffi::c_void;

use spirant::spirv::Module;
use spirant_spirv::OperandKind;
use spirant_spirv::grammar::MAGIC;
use spirant_spirv::read::{NumberType, Operand, Parsed};

use super::environments::Context;
use super::numbering::{float_encoding, operand_type, set_type};
use super::results::{Complaint, Failure, Status, answer};
use crate::foreign::slice;

/// `spv_number_kind_t`.
#[repr(C)]
#[derive(Clone, Copy)]
enum NumberKind {
    None,
    Unsigned,
    Signed,
    Floating,
}

#[repr(C)]
pub struct ParsedOperand {
    offset: u16,
    words: u16,
    operand_type: u32,
    number_kind: NumberKind,
    pub width: u32,
    encoding: u32,
}

#[repr(C)]
pub struct ParsedInstruction {
    words: *const u32,
    word_count: u16,
    pub opcode: u16,
    set_type: u32,
    result_type: u32,
    result: u32,
    pub operands: *const ParsedOperand,
    pub operand_count: u16,
}

type OnHeader = unsafe extern "C" fn(*mut c_void, u32, u32, u32, u32, u32, u32) -> Status;
type OnInstruction = unsafe extern "C" fn(*mut c_void, &ParsedInstruction) -> Status;

impl ParsedOperand {
    fn new(Operand { kind, start, len }: Operand, instruction: &Parsed<'_, '_>) -> Self {
        let number = match kind {
            OperandKind::LiteralInteger => Some(NumberType::U32),
            OperandKind::LiteralFloat => Some(NumberType::F32),
            OperandKind::LiteralContextDependentNumber => instruction.number_type(),
            _ => None,
        };
        let (number_kind, encoding) = match number {
            None => (NumberKind::None, 0),
            Some(NumberType::Integer { signed: false, .. }) => (NumberKind::Unsigned, 0),
            Some(NumberType::Integer { signed: true, .. }) => (NumberKind::Signed, 0),
            Some(NumberType::Float { encoding, .. }) => (NumberKind::Floating, float_encoding(encoding)),
        };
        let width = number.map_or(0, NumberType::width);
        Self { offset: start, words: len, operand_type: operand_type(kind), number_kind, width, encoding }
    }
}

impl ParsedInstruction {
    fn new(parsed: &Parsed<'_, '_>, operands: &[ParsedOperand]) -> Self {
        let words = parsed.instruction.words();
        Self {
            words: words.as_ptr(),
            word_count: words.len() as u16,
            opcode: parsed.instruction.op().0,
            set_type: parsed.ext_set().map_or(0, set_type),
            result_type: parsed.result_type,
            result: parsed.result,
            operands: operands.as_ptr(),
            operand_count: operands.len() as u16,
        }
    }
}

#[unsafe(no_mangle)]
pub(super) unsafe extern "C" fn spvBinaryParse(
    _: Option<&Context>,
    data: *mut c_void,
    words: *const u32,
    count: usize,
    on_header: Option<OnHeader>,
    on_instruction: Option<OnInstruction>,
    complaint: Complaint<'_>,
) -> Status {
    answer(complaint, || {
        let words = unsafe { slice(words, count) };
        let module = Module::from_words(words)?;
        let is_big_endian = words[0].to_ne_bytes() == MAGIC.to_be_bytes();
        let mut status = on_header.map_or(Status::SUCCESS, |on_header| unsafe {
            let version = module.version().0;
            on_header(data, is_big_endian.into(), MAGIC, version, module.generator(), module.bound(), module.schema())
        });
        let mut parser = module.parser();
        let mut operands = Vec::new();
        while status == Status::SUCCESS
            && let Some(parsed) = parser.next_instruction().map_err(|error| Failure::reading(&module, error))?
        {
            let Some(on_instruction) = on_instruction else { continue };
            operands.clear();
            operands.extend(parsed.operands().map(|operand| ParsedOperand::new(operand, &parsed)));
            status = unsafe { on_instruction(data, &ParsedInstruction::new(&parsed, &operands)) };
        }
        Ok(status)
    })
}
