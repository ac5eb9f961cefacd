//! Problems with tokens, grammar and directives.

use spirant_source::Text;

use crate::check::Checker;

spirant_source::messages! {
    pub enum SyntaxProblem<'a> in "sksl" with Checker;

    error InvalidToken { token: &'a str }
        classic "invalid token"
        ours "`{token}` is not valid here"
        example "int a = @;";
    error Expected { wanted: &'a str, found: &'a str }
        classic "expected {wanted}, but found '{found}'"
        ours "expected {wanted}, found `{found}`"
        example "int a = ;";
    error ExpectedMark { wanted: &'a str, found: &'a str }
        classic "expected '{wanted}', but found '{found}'"
        ours "expected `{wanted}`, found `{found}`"
        example "{ int a = 1 }";
    error TypeAsName { name: &'a str }
        classic "expected an identifier, but found type '{name}'"
        ours "`{name}` is a type, so it cannot be a name"
        example "int float;";
    error ReservedName { name: Text<'a> }
        classic "name '{name}' is reserved"
        ours "the name `{name}` is reserved"
        example "int goto;";
    error TooDeep { most: u32 }
        classic "exceeded max parse depth"
        ours "this is nested more than {most} levels deep"
        example "int a = `60*(`1;";
    error LongSelection { most: u32 }
        classic "exceeded max parse depth"
        ours "this takes more than {most} fields and swizzles in a row"
        example "float a; float b = a`51*.x`;";
    error LongName { most: usize }
        classic "name is too long"
        ours "this name is longer than {most} bytes"
        example "int `1025*a`;";
    error BadOctal { number: &'a str }
        classic "'{number}' is not a valid octal number"
        ours "`{number}` starts with 0, but is not an octal number"
        example "int a = 09;";
    error HugeInteger { number: &'a str }
        classic "integer is too large: {number}"
        ours "{number} does not fit in 32 bits"
        example "int a = 5000000000;";
    error HugeFloat { number: &'a str }
        classic "floating-point value is too large: {number}"
        ours "{number} is too large for a `float`"
        example "float a = 1e39;";

    error UnknownDirective { directive: &'a str }
        classic "unsupported directive '{directive}'"
        ours "this kind of program has no directive `{directive}`"
        example "#versoin 300\n";
    error BadDirective { directive: &'a str, operands: &'a str }
        classic "invalid {directive} directive"
        ours "`{directive}` takes {operands}, on a line of its own"
        example "#version\n";
    error LateVersion
        classic "#version directive must appear before anything else"
        ours "`#version` must come first"
        example "int a;\n#version 300\n";
    error UnknownVersion
        classic "unsupported version number"
        ours "the version must be 100 or 300"
        example "#version 200\n";
}
