//! What can go wrong while preprocessing.

spirant_source::catalogue! {
    error NAME_TOO_LONG: "'' : name too long ", "this name is longer than {0} bytes";
    error NUMBER_TOO_LONG: "'' : numeric literal too long ", "this number is too long";
    error FLOAT_TOO_LONG: "'' : float literal too long ", "this number is too long";
    error HEXADECIMAL_TOO_LONG: "'' : hexadecimal literal too long ", "this number is too long";
    error DECIMAL_TOO_BIG: "'' : numeric literal too big ", "this number is too big for its type";
    error OCTAL_TOO_BIG: "'' : octal literal too big ", "this number is too big for its type";
    error HEXADECIMAL_TOO_BIG: "'' : hexadecimal literal too big ", "this number is too big for its type";
    error OCTAL_DIGIT: "'' : octal literal digit too large ", "a number that starts with 0 is octal, and has no digit 8 or 9";
    error HEXADECIMAL_DIGIT: "'' : bad digit in hexadecimal literal ", "expected a hexadecimal digit after `0x`";
    error EXPONENT: "'' : bad character in float exponent ", "expected a digit in the exponent";
    error NO_POINT: "'' : float literal needs a decimal point or exponent ", "a floating-point number needs a decimal point or an exponent";
    error OPEN_COMMENT: "'comment' : End of input in comment ", "this comment is never closed";
    error OPEN_STRING: "'string' : End of line in string ", "this string is not closed on its line";
    error STRING_TOO_LONG: "'#' : string too long ", "`#` gives a string of more than {0} bytes";
    error ESCAPE: "'string' : Invalid escape sequence ", "unknown escape sequence in a string";
    error HEXADECIMAL_ESCAPE: "'string' : Expected hex value in escape sequence ", "expected a hexadecimal digit after `\\x`";
    error CHARACTER_LITERAL: "''' : character literals not supported ", "there are no character literals";

    error MISPLACED_HASH: "'#' : preprocessor directive cannot be preceded by another token ", "`#` must be the first thing on its line";
    error UNKNOWN_DIRECTIVE: "'#' : invalid directive: {0}", "unknown directive `#{0}`";
    error NO_DIRECTIVE: "'#' : invalid directive ", "expected the name of a directive after `#`";
    error USER: "'#error' : {0} ", "#error {0}";
    warning USER_WARNING: "", "#warning {0}";
    error PRAGMA_OPERAND: "", "`_Pragma` takes one string in parentheses";
    error OPEN_PRAGMA: "'#pragma' : directive must end with a newline ", "expected a newline after this `#pragma`";
    error LINE_NUMBER: "'#line' : must by followed by an integral literal ", "expected a line number after `#line`";
    error VERSION_NUMBER: "'#version' : must be followed by version number ", "expected a number after `#version`";
    error PROFILE: "'#version' : bad profile name; use es, core, or compatibility ", "expected the profile `core`, `compatibility` or `es`";
    error AFTER_PROFILE: "'#version' : bad tokens following profile -- expected newline ", "expected the line to end after the profile";
    error NO_EXTENSION: "'#extension' : extension name not specified ", "expected the name of an extension";
    error EXTENSION_NAME: "'#extension' : extension name expected ", "expected the name of an extension";
    error EXTENSION_COLON: "'#extension' : ':' missing after extension name ", "expected `:` after the name of the extension";
    error NO_BEHAVIOR: "'#extension' : behavior for extension not specified ", "expected `require`, `enable`, `warn` or `disable`";
    error AFTER_BEHAVIOR: "'#extension' : extra tokens -- expected newline ", "expected the line to end after the extension's behavior";

    error NO_HEADER: "'#include' : must be followed by a header name ", "expected \"file\" or <file> after `#include`";
    error HEADER_TOO_LONG: "'' : header name too long ", "this file name is longer than {0} bytes";
    error OPEN_INCLUDE: "'#include' : expected newline after header name: {0}", "expected a newline after this `#include`";
    error AFTER_HEADER: "'#include' : extra content after header name: {0}", "expected the line to end after the file name";
    error NOT_FOUND: "'#include' : Could not process include directive for header name: {0}", "cannot find the file `{0}` to include";
    error INCLUDE_DEPTH: "'#include' : maximum nesting depth exceeded ", "files include each other more than {0} deep";
    error INCLUDE_COUNT: "'#include' : too many includes ", "there are more than {0} includes";
    error SOURCE_SIZE: "'' : source too large ", "the source is larger than {0} bytes";

    error NO_MACRO_NAME: "'{0}' : must be followed by macro name ", "expected the name of a macro after `{0}`";
    error AFTER_UNDEF: "'#undef' : can only be followed by a single macro name ", "expected the line to end after the name of the macro";
    error PARAMETER: "'#define' : bad argument ", "expected the name of a parameter";
    error REPEATED_PARAMETER: "'#define' : duplicate macro parameter ", "the macro already has a parameter `{0}`";
    error PARAMETER_COUNT: "'#define' : too many parameters ", "a macro can have at most {0} parameters";
    error OPEN_PARAMETERS: "'#define' : missing parenthesis ", "expected `,` or `)` after the parameter";
    warning NO_SPACE: "'#define' : missing space after macro name ", "put a space after the name of the macro";
    error QUOTED_NON_PARAMETER: "'#' : '#' is not followed by a macro parameter. ", "expected a parameter of the macro after `#`";
    error PASTE_AND_QUOTE: "'#' : Illegal sequence of paste (##) and stringify (#). ", "`#` cannot follow `##`";
    error LAST_HASH: "'#' : Macro ended with incomplete '#' paste/stringify operators ", "a macro cannot end with `#` or `##`";
    error REDEFINED: "'#define' : Macro redefined; {1}: {0}", "the macro `{0}` is defined again, and differently";
    warning REPLACED: "", "the macro `{0}` is defined again, and differently";

    error FIRST_PASTE: "'##' : unexpected location ", "a macro cannot start with `##`";
    error BAD_PASTE: "'##' : combined token is invalid ", "pasting gives `{0}`, which is not one token";
    error PASTE_TOO_LONG: "'##' : combined tokens are too long ", "pasting gives a token of more than {0} bytes";
    error OPEN_CALL: "'macro expansion' : End of input in macro {0}", "the arguments of the macro `{0}` are never closed";
    error OPEN_CALL_ON_LINE: "'macro expansion' : End of line in macro substitution: {0}", "the arguments of the macro `{0}` are not closed on this line";
    error HASH_IN_CALL: "'macro expansion' : unexpected '#' {0}", "`#` cannot stand among the arguments of the macro `{0}`";
    error TOO_FEW_ARGUMENTS: "'macro expansion' : Too few args in Macro {0}", "too few arguments for the macro `{0}`: it takes {1}, not {2}";
    error TOO_MANY_ARGUMENTS: "'macro expansion' : Too many args in macro {0}", "too many arguments for the macro `{0}`: it takes {1}, not {2}";
    error MACRO_DEPTH: "'macro expansion' : macro expansion depth limit exceeded {0}", "macro calls nest more than {1} deep";
    error MACRO_SIZE: "'macro expansion' : macro expansion size limit exceeded {0}", "macros produce more than {1} tokens";

    error AFTER_IFDEF: "'#ifdef' : unexpected tokens following #ifdef directive - expected a newline ", "expected the line to end after the name of the macro";
    error UNMATCHED: "'{0}' : mismatched statements ", "`{0}` without `#if`";
    error AFTER_ELSE: "'{0}' : {0} after #else ", "`{0}` after `#else`";
    error NO_ENDIF: "'' : missing #endif ", "expected `#endif` before the end of the file";
    error CONDITIONAL_DEPTH: "'#if/#ifdef/#ifndef' : maximum nesting depth exceeded ", "`#if` groups nest more than {0} deep";
    error CONDITION_DEPTH: "'preprocessor evaluation' : maximum nesting depth exceeded ", "this expression nests more than {0} deep";
    error NO_OPERAND: "'preprocessor evaluation' : bad expression ", "expected an integer expression";
    error UNEXPANDED: "'preprocessor evaluation' : can't evaluate expression ", "the macro `{0}` has no value here";
    error DEFINED_NAME: "'preprocessor evaluation' : incorrect directive, expected identifier ", "expected the name of a macro after `defined`";
    error OPEN_PARENTHESIS: "'preprocessor evaluation' : expected ')' ", "this parenthesis is never closed";
    error DIVISION_BY_ZERO: "'preprocessor evaluation' : division by 0 ", "division by zero";
    error CONDITION_LITERAL: "", "`{0}` is not an integer of at most 64 bits";
    error CONDITION_COLON: "", "this `?` has no `:`";
}
