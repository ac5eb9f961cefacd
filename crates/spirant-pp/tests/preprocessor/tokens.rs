use spirant_pp::Suffix;

use crate::{check, run};

#[test]
fn punctuation_takes_the_longest_match() {
    check("a+++b<<=c^^d::e", "a ++ + b <<= c ^^ d :: e");
    check("1..2 v.x .5e+1f", "1. .2 v . x .5e+1f");
}

#[test]
fn integers() {
    for (text, value, suffix) in [
        ("4294967295", 0xffff_ffff, Suffix::None),
        ("017u", 15, Suffix::Uint),
        ("0XfFs", 255, Suffix::Int16),
        ("65535US", 65535, Suffix::Uint16),
        ("4294967296l", 1 << 32, Suffix::Int64),
        ("0xffffffffffffffffuL", u64::MAX, Suffix::Uint64),
    ] {
        let tokens = run(text, &[]).tokens;
        assert_eq!((tokens.len(), tokens[0].integer(), tokens[0].suffix), (1, value, suffix), "for {text}");
    }
}

#[test]
fn floats() {
    for (text, value, suffix) in [
        ("0.1", 0.1, Suffix::None),
        ("09.5F", 9.5, Suffix::Float),
        ("1e-2lf", 0.01, Suffix::Double),
        (".5hf", 0.5, Suffix::Float16),
        ("1.5fe2m1", 1.5, Suffix::FloatE2M1),
        ("1e999", f64::INFINITY, Suffix::None),
    ] {
        let tokens = run(text, &[]).tokens;
        assert_eq!((tokens.len(), tokens[0].float(), tokens[0].suffix), (1, value, suffix), "for {text}");
    }
}

#[test]
fn malformed_tokens() {
    check("4294967296", "1: this number is too big for its type");
    check("08", "1: a number that starts with 0 is octal, and has no digit 8 or 9");
    check("0x", "1: expected a hexadecimal digit after `0x`");
    check("1e+", "1: expected a digit in the exponent");
    check("1f", "1: a floating-point number needs a decimal point or an exponent");
    check("\n/* a\n", "2: this comment is never closed");
    check("\"a\nb\"", "1: this string is not closed on its line");
    check(&"a".repeat(1025), "1: this name is longer than 1024 bytes");
}

#[test]
fn strings_resolve_their_escapes() {
    check(r#""a\x41\102\"\\ // b""#, r#"aAB"\ // b"#);
}

#[test]
fn a_continuation_may_stand_anywhere() {
    for newline in ["\n", "\r\n", "\r"] {
        let text = "na\\\nme 1\\\n.5 +\\\n= /\\\n* c *\\\n/ x // d \\\n e\ny".replace('\n', newline);
        check(&text, "name 1.5 += x y");
    }
}
