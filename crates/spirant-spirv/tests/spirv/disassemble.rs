use spirant_spirv::read::Module;
use spirant_spirv::text::{DisassembleOptions, listing};

use crate::{CONTROL_FLOW, bare, text_of, words};

/// Checks text that assembling and disassembling leave as it is.
#[track_caller]
fn check(text: &str) {
    assert_eq!(text_of(&words(text), bare()), text);
}

#[test]
fn layouts() {
    let (words, default) = (words(CONTROL_FLOW), DisassembleOptions::default());
    for (name, options) in [
        ("standard", default),
        (
            "commented",
            crate::with(default, |it| {
                it.comments = true;
                it.offsets = true;
                it.raw_ids = true;
            }),
        ),
        (
            "structured",
            crate::with(bare(), |it| {
                it.nested_indent = true;
                it.reorder_blocks = true;
            }),
        ),
    ] {
        insta::assert_snapshot!(name, text_of(&words, options));
    }
    insta::assert_snapshot!(
        "listing",
        String::from_utf8(listing(&Module::from_words(&words).unwrap()).unwrap()).unwrap()
    );
}

#[test]
fn color() {
    let text = text_of(&words("%a = OpTypeInt 8 0"), crate::with(bare(), |it| it.color = true));
    assert_eq!(text.replace('\x1b', "^"), "^[34m%uchar^[0m = OpTypeInt ^[31m8^[0m^[0m ^[31m0^[0m^[0m\n");
}

#[test]
fn literals_are_exact() {
    for (ty, literals) in [
        ("Float 32", &["-0", "0.100000001", "100", "999999936", "1e+09", "0.000123000005", "9.99999975e-05"][..]),
        ("Float 32", &["0x1p-149", "-0x1p+128", "0x1.0002p+128"]),
        ("Float 64", &["0.10000000000000001", "1.0000000000000001e+300", "0x1.8p+1024"]),
        ("Float 16", &["0x1.8p+0", "-0x0p+0", "0x1p-24"]),
        ("Float 8 Float8E4M3EXT", &["0x1.ep+8"]),
        ("Float 8 Float8UnsignedE8M0EXT", &["0x1p-127", "0x1p+128"]),
        ("Float 8 MXInt8EXT", &["-0x1p+1", "0x1.fcp+0"]),
        ("Int 64 0", &["18446744073709551615"]),
        ("Int 16 1", &["-32768"]),
        ("Int 96 0", &["!0x1 !0x2 !0x3"]),
    ] {
        for literal in literals {
            let text = format!("%1 = OpType{ty}\n%2 = OpConstant %1 {literal}\n");
            assert_eq!(text_of(&words(&text), crate::with(bare(), |it| it.raw_ids = true)), text);
        }
    }
}

#[test]
fn names_are_legal_and_unique() {
    check("OpName %a_b \"a.b\"\nOpName %a_b_0 \"a_b_0\"\nOpName %a_b_1 \"a\\\"b\"\nOpName %_ \"\"\n");
    check("OpName %2 \"2\"\n%2_0 = OpLabel\n%3 = OpLabel\n");
    check("OpDecorate %gl_WorkGroupID BuiltIn WorkgroupId\nOpDecorate %2 BuiltIn ViewIndex\n");
    check("%float = OpTypeFloat 32\n%float_n1_5 = OpConstant %float -1.5\n%v3float = OpTypeVector %float 3\n");
}

#[test]
fn names_of_nested_types_stay_bounded() {
    let source: String = (1..200).map(|id| format!("%{} = OpTypeArray %{id} %{id}\n", id + 1)).collect();
    assert!(text_of(&words(&source), bare()).len() < 80 << 20);
}

#[test]
fn a_long_name_is_dropped_only_if_it_is_often_repeated() {
    let name = "n".repeat(100_000);
    let module = |mentions| words(&format!("OpName %1 \"{name}\" %2 = OpTypeStruct{}", " %1".repeat(mentions)));
    assert!(text_of(&module(2), bare()).ends_with(&format!("%{name} %{name}\n")));
    assert!(text_of(&module(1000), bare()).ends_with("%1 %1\n"));
    assert!(listing(&Module::from_words(&module(1000)).unwrap()).unwrap().len() < 2 * name.len());
}

#[test]
fn indentation_stays_bounded() {
    let level =
        |n: usize| format!("%b{n} = OpLabel OpSelectionMerge %m{n} None OpBranchConditional %c %b{} %m{n}\n", n + 1);
    let words = words(&(0..10_000).map(level).collect::<String>());
    assert!(text_of(&words, crate::with(bare(), |it| it.nested_indent = true)).len() < 80 << 20);
    assert!(listing(&Module::from_words(&words).unwrap()).unwrap().len() < 80 << 20);
}

#[test]
fn extended_instructions_follow_their_set() {
    check("%1 = OpExtInstImport \"OpenCL.std\"\n%3 = OpExtInst %2 %1 vstore_half_r %4 %5 %6 RTZ\n");
    check("%1 = OpExtInstImport \"NonSemantic.Mine\"\n%3 = OpExtInst %2 %1 77 %4 %5\n");
    check("%2 = OpSpecConstantOp %1 CompositeExtract %3 0 1\n");
}

#[test]
fn unknown_instructions_can_be_kept() {
    let text = text_of(&words("OpCapability !99999"), crate::with(bare(), |it| it.allow_unknown = true));
    assert_eq!(text, "OpUnknown(17, 2) 99999  ; note: ID bound may be incorrect after reassembly\n");
}
