//! Problems with the definitions and calls of macros, and with conditions.

use spirant_source::{Name, Names};

spirant_source::messages! {
    pub enum MacroProblem<'a> in "pp" with Names;

    error NoMacroName { directive: &'a str }
        classic "'{directive}' : must be followed by macro name "
        ours "expected the name of a macro after `{directive}`"
        example "#define 1";
    error AfterUndef
        classic "'#undef' : can only be followed by a single macro name "
        ours "expected the line to end after the name of the macro"
        example "#undef A B";
    error ParameterName
        classic "'#define' : bad argument "
        ours "expected the name of a parameter"
        example "#define F(1)";
    error RepeatedParameter { name: Name }
        classic "'#define' : duplicate macro parameter "
        ours "the macro already has a parameter `{name}`"
        example "#define F(a, a)";
    error ParameterCount { most: usize }
        classic "'#define' : too many parameters "
        ours "a macro can have at most {most} parameters"
        example "#define F(`1024*a$,` b)";
    error OpenParameters
        classic "'#define' : missing parenthesis "
        ours "expected `,` or `)` after the parameter"
        example "#define F(a b)";
    warning NoSpace
        classic "'#define' : missing space after macro name "
        ours "put a space after the name of the macro"
        example "#define A+1";
    error QuotedNonParameter
        classic "'#' : '#' is not followed by a macro parameter. "
        ours "expected a parameter of the macro after `#`"
        example "#define F(a) #b";
    error PasteAndQuote
        classic "'#' : Illegal sequence of paste (##) and stringify (#). "
        ours "`#` cannot follow `##`"
        example "#define F(a) a ## #a";
    error LastHash
        classic "'#' : Macro ended with incomplete '#' paste/stringify operators "
        ours "a macro cannot end with `#` or `##`"
        example "#define F(a) a ##";
    error MacroRedefined { name: Name, classic_difference: &'a str }
        classic "'#define' : Macro redefined; {classic_difference}: {name}"
        ours "the macro `{name}` is defined again, and differently"
        example "#define A 1\n#define A 2";
    warning MacroReplaced { name: Name }
        ours "the macro `{name}` is defined again, and differently"
        example "cl | #define A 1\n#define A 2\nkernel void run() {}";

    error FirstPaste
        classic "'##' : unexpected location "
        ours "a macro cannot start with `##`"
        example "#define A ## a\nint A;";
    error BadPaste { text: &'a str }
        classic "'##' : combined token is invalid "
        ours "pasting gives `{text}`, which is not one token"
        example "#define A + ## -\nint a = A 1;";
    error PasteTooLong { most: usize }
        classic "'##' : combined tokens are too long "
        ours "pasting gives a token of more than {most} bytes"
        example "#define A `600*a` ## `600*a`\nint A;";
    error StringTooLong { most: usize }
        classic "'#' : string too long "
        ours "`#` gives a string of more than {most} bytes"
        example "GL_EXT_debug_printf | #define F(a) #a\nvoid main() { debugPrintfEXT(F(`600*a `)); }";
    error OpenCall { name: Name }
        classic "'macro expansion' : End of input in macro {name}"
        ours "the arguments of the macro `{name}` are never closed"
        example "#define F(a) a\nint a = F(1;";
    error OpenCallOnLine { name: Name }
        classic "'macro expansion' : End of line in macro substitution: {name}"
        ours "the arguments of the macro `{name}` are not closed on this line"
        example "#define F(a) a\n#if F(1\n#endif";
    error HashInCall { name: Name }
        classic "'macro expansion' : unexpected '#' {name}"
        ours "`#` cannot stand among the arguments of the macro `{name}`"
        example "#define F(a) a\nint a = F(1 # 2);";
    error TooFewArguments { name: Name, wanted: usize, found: usize }
        classic "'macro expansion' : Too few args in Macro {name}"
        ours "too few arguments for the macro `{name}`: it takes {wanted}, not {found}"
        example "#define F(a, b) a\nint a = F(1);";
    error TooManyArguments { name: Name, wanted: usize, found: usize }
        classic "'macro expansion' : Too many args in macro {name}"
        ours "too many arguments for the macro `{name}`: it takes {wanted}, not {found}"
        example "#define F(a) a\nint a = F(1, 2);";
    error MacroDepth { name: Name, most: u32 }
        classic "'macro expansion' : macro expansion depth limit exceeded {name}"
        ours "macro calls nest more than {most} deep"
        example "#define F(a) a\nint a = `201*F(`1`201*)`;";
    error MacroSize { name: Name, most: usize }
        classic "'macro expansion' : macro expansion size limit exceeded {name}"
        ours "macros produce more than {most} tokens"
        example "#define F(a) `4100*a `\nF(`4100*; `)";

    error AfterIfdef
        classic "'#ifdef' : unexpected tokens following #ifdef directive - expected a newline "
        ours "expected the line to end after the name of the macro"
        example "#ifdef A B\n#endif";
    error UnmatchedDirective { directive: &'a str }
        covers Line
        classic "'{directive}' : mismatched statements "
        ours "`{directive}` without `#if`"
        example "#endif";
    error AfterElse { directive: &'a str }
        covers Line
        classic "'{directive}' : {directive} after #else "
        ours "`{directive}` after `#else`"
        example "#if 1\n#else\n#else\n#endif";
    error NoEndif
        classic "'' : missing #endif "
        ours "expected `#endif` before the end of the file"
        example "#if 1";
    error ConditionalDepth { most: usize }
        classic "'#if/#ifdef/#ifndef' : maximum nesting depth exceeded "
        ours "`#if` groups nest more than {most} deep"
        example "`66*#if 1\n`";
    error ConditionDepth { most: u32 }
        classic "'preprocessor evaluation' : maximum nesting depth exceeded "
        ours "this expression nests more than {most} deep"
        example "#if `300*(`1\n#endif";
    error NoOperand
        classic "'preprocessor evaluation' : bad expression "
        ours "expected an integer expression"
        example "#if 1 +\n#endif";
    error MacroWithoutValue { name: Name }
        classic "'preprocessor evaluation' : can't evaluate expression "
        ours "the macro `{name}` has no value here"
        example "#define F(a) a\n#if F\n#endif";
    error DefinedName
        classic "'preprocessor evaluation' : incorrect directive, expected identifier "
        ours "expected the name of a macro after `defined`"
        example "#if defined 1\n#endif";
    error OpenParenthesis
        classic "'preprocessor evaluation' : expected ')' "
        ours "this parenthesis is never closed"
        example "#if (1\n#endif";
    error DivisionByZero
        classic "'preprocessor evaluation' : division by 0 "
        ours "division by zero"
        example "#if 1 / 0\n#endif";
    error ConditionLiteral { literal: Name }
        ours "`{literal}` is not an integer of at most 64 bits"
        example "cl | #if 1.5\n#endif";
    error ConditionColon
        ours "this `?` has no `:`"
        example "cl | #if 1 ? 2\n#endif";
}
