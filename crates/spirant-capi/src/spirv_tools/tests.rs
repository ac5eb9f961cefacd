use std::ffi::{CStr, c_void};
use std::mem::MaybeUninit;
use std::ptr::null;

use super::environments::spvContextCreate;
use super::optimize::*;
use super::parse::{ParsedInstruction, spvBinaryParse};
use super::results::{Diagnostic, Position, Status};
use super::text::{spvBinaryToText, spvTextToBinary};
use super::validate::spvValidateBinary;
use crate::foreign::{Text, slice};

const VULKAN_1_2: u32 = 23;
const NO_HEADER: u32 = 1 << 5;

const MODULE: &CStr = c"OpCapability Shader
OpCapability Int64
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %1 \"main\"
OpExecutionMode %1 LocalSize 1 1 1
%2 = OpTypeVoid
%3 = OpTypeFunction %2
%4 = OpTypeInt 64 1
%5 = OpConstant %4 -7
%1 = OpFunction %2 None %3
%6 = OpLabel
OpReturn
OpFunctionEnd
";

fn assemble(text: &CStr) -> Result<Vec<u32>, Box<Diagnostic>> {
    let context = spvContextCreate(VULKAN_1_2);
    let (mut binary, mut complaint) = (MaybeUninit::uninit(), MaybeUninit::uninit());
    let (start, length) = (Text(text.as_ptr()), text.count_bytes());
    unsafe {
        spvTextToBinary(context.as_deref(), start, length, Some(&mut binary), Some(&mut complaint));
        complaint.assume_init().map_or_else(|| Ok(binary.assume_init().words), Err)
    }
}

fn disassemble(words: &[u32]) -> Vec<u8> {
    let mut text = MaybeUninit::uninit();
    unsafe {
        assert_eq!(
            spvBinaryToText(None, words.as_ptr(), words.len(), NO_HEADER, Some(&mut text), None),
            Status::SUCCESS
        );
        text.assume_init().bytes
    }
}

#[test]
fn a_text_comes_back_as_it_was() {
    let words = assemble(MODULE).ok().unwrap();
    assert_eq!(words[1], 0x0001_0500);
    assert_eq!(disassemble(&words), MODULE.to_bytes_with_nul());
}

#[test]
fn a_place_in_a_text_counts_from_zero() {
    let diagnostic = assemble(c"OpNop\n  OpNothing").unwrap_err();
    assert_eq!(diagnostic.position, Position { line: 1, column: 2, index: 8 });
}

#[test]
fn what_is_no_module_is_refused() {
    let context = spvContextCreate(VULKAN_1_2);
    let validate = |start, count| unsafe { spvValidateBinary(context.as_deref(), start, count, None) };
    let words = assemble(MODULE).ok().unwrap();
    assert_eq!(validate(words.as_ptr(), words.len()), Status::SUCCESS);
    assert_eq!(validate(words.as_ptr(), words.len() - 1), Status::INVALID_BINARY);
    assert_eq!(validate(null(), 9), Status::INVALID_BINARY);
    assert!(spvContextCreate(u32::MAX).is_none());
}

#[test]
fn a_callback_sees_the_widths_of_literals_and_can_stop_the_parser() {
    unsafe extern "C" fn find_constant(width: *mut c_void, instruction: &ParsedInstruction) -> Status {
        if instruction.opcode != spirant_spirv::Op::Constant.0 {
            return Status::SUCCESS;
        }
        unsafe { *width.cast() = slice(instruction.operands, instruction.operand_count.into())[2].width };
        Status::INVALID_DIAGNOSTIC
    }
    let words = assemble(MODULE).ok().unwrap();
    let mut width = 0_u32;
    let data = (&raw mut width).cast();
    let status = unsafe { spvBinaryParse(None, data, words.as_ptr(), words.len(), None, Some(find_constant), None) };
    assert_eq!((status, width), (Status::INVALID_DIAGNOSTIC, 64));
}

#[test]
fn flags_choose_the_passes() {
    let words = assemble(MODULE).ok().unwrap();
    let mut optimizer = spvOptimizerCreate(VULKAN_1_2).unwrap();
    let mut binary = MaybeUninit::uninit();
    unsafe {
        assert!(!spvOptimizerRegisterPassFromFlag(Some(&mut optimizer), Text(c"--make-it-fast".as_ptr())));
        assert!(spvOptimizerRegisterPassFromFlag(Some(&mut optimizer), Text(c"--eliminate-dead-const".as_ptr())));
        let status = spvOptimizerRun(Some(&optimizer), words.as_ptr(), words.len(), Some(&mut binary), None);
        assert_eq!(status, Status::SUCCESS);
        assert!(!String::from_utf8_lossy(&disassemble(&binary.assume_init().words)).contains("OpConstant"));
    }
}
