//! What programs compute from constants, which the optimizer works out.

use crate::{Options, compile};

/// Checks that a kernel stores `expected`, as its one `uint`.
#[track_caller]
fn check(head: &str, declarations: &str, expression: &str, expected: u32) {
    let text = format!("{head}\nkernel void k(global uint *p) {{\n{declarations}\n*p = {expression};\n}}");
    let module = compile(&text, &Options::default()).unwrap();
    let stores: Vec<_> = module.lines().filter(|line| line.contains("OpStore")).collect();
    assert!(matches!(stores[..], [only] if only.ends_with(&format!(" %uint_{expected}"))), "{text}\n{module}");
}

#[test]
fn a_float_is_rounded_once() {
    for (literal, bits) in [
        ("as_uint(0x1.000001000000001p0f)", 0x3f80_0001),
        ("as_uint(0x1.000001p0f)", 0x3f80_0000),
        ("as_uint(0x1.00000000000000001p-150f)", 1),
        ("as_uint(0x1.8p128f)", 0x7f80_0000),
        ("as_uint(1.00000005960464477539062500001f)", 0x3f80_0001),
        ("as_ushort(0x1.00200000000000001p0h)", 0x3c01),
        ("as_ushort(1.00048828125000000000001h)", 0x3c01),
        ("as_ushort(1.00048828125h)", 0x3c00),
        ("as_ushort(100146484374999999999999e-23h)", 0x3c01),
        ("as_ushort(65519.99999999999999999h)", 0x7bff),
    ] {
        check("", "", literal, bits);
    }
}

#[test]
fn a_conversion_rounds_as_its_name_says() {
    for (conversion, bits) in [
        ("convert_double_rtz(INT_MAX) == 2147483647.0", 1),
        ("as_uint(convert_float_rtn(0.1))", 0x3dcc_cccc),
        ("as_uint(convert_float_rtz(1e300))", 0x7f7f_ffff),
        ("as_uint(convert_float_rtp(1e-300))", 1),
    ] {
        check("", "", conversion, bits);
    }
}

#[test]
fn an_escape_is_a_byte() {
    for (string, bytes) in [(r#""\xc4\75" "1""#, 0x0031_3dc4), (r#""\u00e4\%""#, 0x0025_a4c3)] {
        check("", "", &format!("((union {{ char text[4]; uint word; }}){{ {string} }}).word"), bytes);
    }
    check("", "", r"'\304' + '\xc4' + 'ab'", 0x6162 - 120);
    check("#define TEXT(x) #x", "", r#"sizeof TEXT("\xc4" '\n')"#, 12);
}

#[test]
fn directives_among_arguments_are_obeyed() {
    let head = "#define ADD(a, b) ((a) + (b))\n#define TEXT(x) #x";
    check(head, "", "ADD(70,\n#ifdef TWO\n2), (\n#elif ADD(1, 2) == 3\n#define SEVEN 7\nSEVEN\n#endif\n)", 77);
    check(head, "", "sizeof TEXT(a # b ## c)", 11);
    check("#if 0\n##else\n#error\n#endif", "", "77", 77);
}

#[test]
fn a_later_initializer_replaces_its_whole_subobject() {
    let types = "typedef struct { int x, y; } Point;
        typedef union { int whole; char bytes[4]; Point point; } Either;
        typedef struct { Point point; int row[2]; char text[4]; int2 pair; Either either; } All;";
    for (initializers, part, expected) in [
        (".point.x = 3, .point = { .y = 4 }", "point.x", 0),
        (".point.x = 3, .point.y = 4", "point.x", 3),
        (".point.y = 3, .point = 4", "point.y", 3),
        (".point.x = 3, .point = (Point){ .y = 4 }", "point.x", 0),
        (".row[1] = 3, .row = { 4 }", "row[1]", 0),
        (".row = { 1, 2 }, .row = {}", "row[0]", 0),
        (r#".text = "abc", .text = "d""#, "text[2]", 0),
        (r#".text = { "abc"[1], 5 }"#, "text[1]", 5),
        (".pair = (int2)(1, 2), .pair = { 3, 4 }", "pair.y", 4),
        (".either.whole = -1, .either.bytes[1] = 1", "either.whole", 0x100),
        (".either.bytes[0] = 1, .either.bytes[1] = 1", "either.whole", 0x101),
        (".either = { .point.y = 3, .whole = 4, .point.x = 5 }", "either.point.y", 0),
    ] {
        let (declaration, value) = (format!("All all = {{ {initializers} }};"), format!("all.{part}"));
        check(types, &declaration, &value, expected);
        if !initializers.contains("\"[") {
            check(&format!("{types} constant {declaration}"), "", &value, expected);
        }
    }
}
