use spirant_spirv::read::{Module, ReadError, decode_hex};

use crate::{CONTROL_FLOW, bare, text_of, words};

fn parse(bytes: &[u8]) -> Result<(), ReadError> {
    let module = Module::from_bytes(bytes)?;
    let mut parser = module.parser();
    while parser.next_instruction()?.is_some() {}
    Ok(())
}

fn bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

#[track_caller]
fn check_error(bytes: &[u8], expected: &str) {
    assert_eq!(parse(bytes).unwrap_err().to_string(), expected);
}

#[test]
fn either_byte_order_and_any_alignment_is_read() {
    let words = words(CONTROL_FLOW);
    let swapped: Vec<u8> = words.iter().flat_map(|word| word.to_be_bytes()).collect();
    let shifted = [&[0][..], &bytes(&words)].concat();
    for bytes in [&swapped, &shifted[1..]] {
        assert_eq!(Module::from_bytes(bytes).unwrap().words(), words);
    }
}

#[test]
fn damaged_framing_is_located() {
    let whole = bytes(&words("OpCapability Shader"));
    check_error(&[], "at byte 0x0: the module ends before its header does");
    check_error(b"#version 450", "at byte 0x0: not a SPIR-V module: its magic number is 0x72657623");
    check_error(&whole[..26], "at byte 0x18: the module ends in the middle of a word");
    check_error(&whole[..24], "at byte 0x14: an instruction has 2 words, but the module ends after 1");
    check_error(&bytes(&[0x0723_0203, 0x0002_0000, 0, 1, 0]), "at byte 0x4: 0x00020000 is not a version of SPIR-V");
}

#[test]
fn damaged_instructions_are_located() {
    for (source, expected) in [
        ("OpNop !0", "at byte 0x18: an instruction has a word count of 0"),
        ("OpUnknown(9, 1)", "at byte 0x14: unknown opcode 9"),
        ("OpUnknown(17, 1)", "at byte 0x14: OpCapability ends before its Capability operand"),
        ("OpCapability !1 2", "at byte 0x14: OpCapability has words after its last operand"),
        ("OpCapability !99999", "at byte 0x14: unknown Capability 99999"),
        ("OpStore %a %b !2", "at byte 0x14: OpStore ends before its LiteralInteger operand"),
        ("OpExtension !0x61616161", "at byte 0x14: a string in OpExtension has no terminator"),
        ("OpBranch !0", "at byte 0x14: OpBranch has an id of 0"),
        ("%a = OpLabel %a = OpLabel", "at byte 0x1c: id 1 is defined more than once"),
        ("%a = OpConstant %t !1", "at byte 0x14: id 1 is not an earlier scalar integer or floating-point type"),
        ("%a = OpExtInst %t %s !1", "at byte 0x14: id 3 is not the result of an earlier OpExtInstImport"),
        ("%a = OpSpecConstantOp %t !61", "at byte 0x14: OpSpecConstantOp does not take opcode 61"),
        (
            "%t = OpTypeInt 4000000000 0 %a = OpConstant %t !1",
            "at byte 0x24: OpConstant ends before its LiteralContextDependentNumber operand",
        ),
    ] {
        check_error(&bytes(&words(source)), expected);
    }
}

#[test]
fn huge_ids_and_bounds_cost_nothing() {
    let mut words = words("OpUnknown(19, 2) 4000000000 OpBranch !4000000000");
    words[3] = u32::MAX;
    assert_eq!(text_of(&words, bare()), "%void = OpTypeVoid\nOpBranch %void\n");
}

#[test]
fn hexadecimal_text_is_decoded() {
    let expected = Some(bytes(&[0x0723_0203, 0x0001_0000]));
    for text in ["0x07230203, 0x10000,\n", "0723020300010000", "03 02 23 07 00 00 01 00", "x3,x2,x23,x7,x0,x0,x1,x0"] {
        assert_eq!(decode_hex(text.as_bytes()), expected, "{text}");
    }
    for text in ["", "12345678", "0x07230203 0xg", "07230203 1", "\x03\x02\x23\x07"] {
        assert_eq!(decode_hex(text.as_bytes()), None, "{text}");
    }
}
