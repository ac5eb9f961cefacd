//! Problems with tokens and grammar.

use spirant_source::{Name, Names, Text};

spirant_source::messages! {
    pub enum SyntaxProblem<'a> in "glsl" with Names;

    error SyntaxError { found: Text<'a>, wanted: Text<'a> }
        classic "'' :  syntax error, unexpected {found}{wanted}"
        ours "expected {wanted}, found {found}"
        example "{ int a = 1 }"
        example "int a = ;"
        example "struct 1;"
        example "layout(1) in;"
        example "precision float;"
        example "{ do {} until; }"
        example "void f(1);"
        example "bare | #version 460\nvoid main() {";
    error Terminated
        classic "'' : compilation terminated "
        example "stop-at-first | { a = 1; }";
    error ReservedWord { word: Name }
        classic "'{word}' : Reserved word. "
        ours "`{word}` is a reserved word in this version"
        example "int goto;";
    error StrayCharacter { character: &'a str }
        classic "'{character}' : unexpected token "
        ours "`{character}` has no meaning in GLSL"
        example "int @a;";
    error StrayBackslash
        classic "'\\' : illegal use of escape character "
        ours "a backslash can stand only at the end of a line"
        example "int \\ a;";
    error ScopeOperator
        classic "'::' : not supported "
        ours "`::` has no meaning in GLSL"
        example "int ::a;";
    error TooDeep { most: u32 }
        classic "'' : nesting is too deep (the limit is {most})"
        ours "this is nested past the limit of {most} levels"
        example "int a = `300*(`1;"
        example "int a`33*[1]`;";
}
