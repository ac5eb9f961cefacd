use spirant_spirv::Version;
use spirant_spirv::text::{AssembleOptions, assemble};

use crate::words;

/// Checks the last words of a module.
#[track_caller]
fn check(source: &str, expected: &[u32]) {
    let words = words(source);
    assert_eq!(&words[words.len() - expected.len()..], expected, "{source}");
}

fn constant(ty: &str, literal: &str) -> String {
    format!("%t = OpType{ty}\n%c = OpConstant %t {literal}")
}

#[test]
fn ids_are_numbered_as_their_words_are_written() {
    check("%9 = OpUndef %t ; comment\n%09 = OpUndef %9", &[4, 0, 0x3_0001, 1, 2, 0x3_0001, 2, 3]);
}

#[test]
fn preserved_ids_leave_gaps_for_names() {
    let mut options = AssembleOptions::default();
    options.preserve_numeric_ids = true;
    let words = assemble(b"%a = OpTypeStruct %2 %b %1 %70 %2 %c", options).unwrap();
    assert_eq!(words[3..], [71, 0, 0x8_001e, 3, 2, 4, 1, 70, 2, 5]);
}

#[test]
fn the_version_is_the_option_or_the_comment_or_the_latest() {
    let version = |source: &str, version| {
        Version(
            assemble(source.as_bytes(), crate::with(AssembleOptions::default(), |it| it.version = version)).unwrap()[1],
        )
    };
    assert_eq!(version("; SPIR-V\n; Version: 1.3\nOpNop", Some(Version::V1_1)), Version::V1_1);
    assert_eq!(version("; SPIR-V\n; Version: 1.3\nOpNop", None), Version::V1_3);
    assert_eq!(version("OpNop\n; Version: 1.3", None), Version::LATEST);
}

#[test]
fn literals_take_their_type() {
    for (ty, literal, expected) in [
        ("Int 8 1", "0x80", &[0xffff_ff80][..]),
        ("Int 16 0", "010", &[8]),
        ("Int 64 1", "-9223372036854775808", &[0, 0x8000_0000]),
        ("Float 32", "0.1", &[0x3dcc_cccd]),
        ("Float 32", "0x1.ffffffp0", &[0x3fff_ffff]),
        ("Float 32", "-0x1.8p+128", &[0xffc0_0000]),
        ("Float 32", "0x1p+200", &[0x7f80_0000]),
        ("Float 64", "-2", &[0, 0xc000_0000]),
        ("Float 16", "65535", &[0x7bff]),
        ("Float 16", "1e-7", &[1]),
        ("Float 16 BFloat16KHR", "1.99", &[0x3ffe]),
        ("Float 8 Float8E4M3EXT", "448", &[0x7e]),
        ("Float 6 Float6E2M3EXT", "6.5", &[0x1d]),
        ("Float 8 Float8UnsignedE8M0EXT", "65536", &[0x8f]),
        ("Float 8 MXInt8EXT", "-1", &[0xc0]),
    ] {
        check(&constant(ty, literal), expected);
    }
    check("%t = OpTypeInt 64 1 %s = OpUndef %t OpSwitch %s %a -2 %b", &[0xffff_fffe, 0xffff_ffff, 4]);
}

#[test]
fn strings_are_unescaped_and_terminated() {
    check(r#"OpExtension "a\"; ""#, &[0x3_000a, 0x203b_2261, 0]);
}

#[test]
fn the_parameters_of_a_mask_follow_in_order_of_bit() {
    check("OpStore %a %b MakePointerAvailable|Aligned 16 %c", &[0x6_003e, 1, 2, 0xa, 16, 3]);
}

#[test]
fn raw_words_suspend_the_grammar() {
    check("!5 -1 1.5 \"a\" %x OpNop", &[5, u32::MAX, 0x3fc0_0000, 0x61, 1, 0x1_0000]);
    check("%a = OpIAdd !7 %b 9", &[0x5_0080, 7, 1, 2, 9]);
    check("OpUnknown(9999, 3) %a 2", &[0x3_270f, 1, 2]);
}

#[test]
fn errors_have_a_line_and_column() {
    for (source, expected) in [
        ("", "1:1: expected an instruction, found the end of the text"),
        ("OpNop\n  OpNope", "2:3: unknown opcode 'OpNope'"),
        ("; Version: 1.0\n%a = OpCopyLogical %t %b", "2:6: 'OpCopyLogical' needs SPIR-V 1.4 or later"),
        ("OpTypeVoid", "1:1: 'OpTypeVoid' has a result: write '%name = ' before it"),
        ("%a = OpNop", "1:6: 'OpNop' has no result to name"),
        ("OpStore %a\nOpNop", "1:1: OpStore needs one more operand, of the kind IdRef"),
        ("OpBranch %a-b", "1:10: expected an id: '%' and then letters, digits or '_', found '%a-b'"),
        ("OpCapability Shaders", "1:14: unknown Capability 'Shaders'"),
        (r#"OpExtension "a\""#, r#"1:13: expected a string in double quotes, found '"a\"'"#),
        ("%a = OpTypeVoid %a = OpTypeBool", "1:17: '%a' is defined already"),
        ("%a = OpExtInstImport \"X\"", "1:6: unknown extended instruction set 'X'"),
        (&constant("Int 8 1", "128"), "2:20: '128' does not fit in a signed integer of 8 bits"),
        (&constant("Float 16", "65536"), "2:20: '65536' does not fit in a float of 16 bits"),
        (&constant("Float 32", "nan"), "2:20: expected a float of 32 bits, found 'nan'"),
        (&format!("%s = OpTypeStruct{}", " %a".repeat(65534)), "1:6: 'OpTypeStruct' has more than 65535 words"),
    ] {
        assert_eq!(assemble(source.as_bytes(), AssembleOptions::default()).unwrap_err().to_string(), expected);
    }
}

#[test]
fn a_byte_order_mark_changes_nothing() {
    let source = "; Version: 1.3\r\nOpCapability Shader\r\n";
    assert_eq!(words(&format!("\u{feff}{source}")), words(source));
}
