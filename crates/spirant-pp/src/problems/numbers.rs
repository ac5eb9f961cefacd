//! What can be wrong with a number. These have no fields, so that a lexeme holds one in a byte.

use spirant_source::Names;

spirant_source::messages! {
    pub enum NumberFlaw in "pp" with Names;

    error NumberTooLong
        classic "'' : numeric literal too long "
        ours "this number is too long"
        example "int a = `1025*0`;";
    error FloatTooLong
        classic "'' : float literal too long "
        ours "this number is too long"
        example "float a = 1.`1025*0`;";
    error HexadecimalTooLong
        classic "'' : hexadecimal literal too long "
        ours "this number is too long"
        example "int a = 0x`1025*0`;";
    error DecimalTooBig
        classic "'' : numeric literal too big "
        ours "this number is too big for its type"
        example "int a = 5000000000;";
    error OctalTooBig
        classic "'' : octal literal too big "
        ours "this number is too big for its type"
        example "int a = 0777777777777;";
    error HexadecimalTooBig
        classic "'' : hexadecimal literal too big "
        ours "this number is too big for its type"
        example "int a = 0x100000000;";
    error OctalDigit
        classic "'' : octal literal digit too large "
        ours "a number that starts with 0 is octal, and has no digit 8 or 9"
        example "int a = 09;";
    error HexadecimalDigit
        classic "'' : bad digit in hexadecimal literal "
        ours "expected a hexadecimal digit after `0x`"
        example "int a = 0x;";
    error ExponentDigit
        classic "'' : bad character in float exponent "
        ours "expected a digit in the exponent"
        example "float a = 1e;";
    error NoPoint
        classic "'' : float literal needs a decimal point or exponent "
        ours "a floating-point number needs a decimal point or an exponent"
        example "float a = 1f;";
}
