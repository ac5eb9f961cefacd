//! Problems with tokens, and with the directives that neither define nor test macros.

use spirant_source::{Name, Names, Text};

spirant_source::messages! {
    pub enum DirectiveProblem<'a> in "pp" with Names;

    error NameTooLong { most: usize }
        classic "'' : name too long "
        ours "this name is longer than {most} bytes"
        example "int `1025*a`;";
    error OpenComment
        classic "'comment' : End of input in comment "
        ours "this comment is never closed"
        example "/* a";
    error OpenString
        classic "'string' : End of line in string "
        ours "this string is not closed on its line"
        example "GL_EXT_debug_printf | \"a\n";
    error UnknownEscape
        classic "'string' : Invalid escape sequence "
        ours "unknown escape sequence in a string"
        example "GL_EXT_debug_printf | { debugPrintfEXT(\"\\q\"); }";
    error HexadecimalEscape
        classic "'string' : Expected hex value in escape sequence "
        ours "expected a hexadecimal digit after `\\x`"
        example "GL_EXT_debug_printf | { debugPrintfEXT(\"\\x\"); }";
    error CharacterLiteral
        classic "''' : character literals not supported "
        ours "there are no character literals"
        example "int a = 'a';";

    error MisplacedHash
        classic "'#' : preprocessor directive cannot be preceded by another token "
        ours "`#` must be the first thing on its line"
        example "int a; #define A";
    error UnknownDirective { directive: Name }
        classic "'#' : invalid directive: {directive}"
        ours "unknown directive `#{directive}`"
        example "#defnie A"
        example "cl | #inculde \"a.h\"";
    error NoDirective
        classic "'#' : invalid directive "
        ours "expected the name of a directive after `#`"
        example "#1";
    error ErrorDirective { text: Text<'a> }
        covers Line
        classic "'#error' : {text} "
        ours "#error {text}"
        example "#error not  yet";
    warning WarningDirective { text: Text<'a> }
        covers Line
        ours "#warning {text}"
        example "cl | #warning soon\nkernel void run() {}";
    error PragmaOperand
        ours "`_Pragma` takes one string in parentheses"
        example "cl | _Pragma(1)";
    error OpenPragma
        classic "'#pragma' : directive must end with a newline "
        ours "expected a newline after this `#pragma`"
        example "preprocess bare | #pragma a";
    error LineNumber
        classic "'#line' : must by followed by an integral literal "
        ours "expected a line number after `#line`"
        example "#line";
    error VersionNumber
        classic "'#version' : must be followed by version number "
        ours "expected a number after `#version`"
        example "cascade | #version 460\n#version";
    error UnknownProfile
        classic "'#version' : bad profile name; use es, core, or compatibility "
        ours "expected the profile `core`, `compatibility` or `es`"
        example "#version 460 croe";
    error AfterProfile
        classic "'#version' : bad tokens following profile -- expected newline "
        ours "expected the line to end after the profile"
        example "#version 460 core 1";
    error NoExtension
        classic "'#extension' : extension name not specified "
        ours "expected the name of an extension"
        example "#extension";
    error ExtensionName
        classic "'#extension' : extension name expected "
        ours "expected the name of an extension"
        example "#extension 1 : enable";
    error ExtensionColon
        classic "'#extension' : ':' missing after extension name "
        ours "expected `:` after the name of the extension"
        example "#extension all warn";
    error NoBehavior
        classic "'#extension' : behavior for extension not specified "
        ours "expected `require`, `enable`, `warn` or `disable`"
        example "#extension all :";
    error AfterBehavior
        classic "'#extension' : extra tokens -- expected newline "
        ours "expected the line to end after the extension's behavior"
        example "#extension all : disable 1";

    error NoHeader
        classic "'#include' : must be followed by a header name "
        ours "expected \"file\" or <file> after `#include`"
        example "GL_GOOGLE_include_directive | #include a";
    error HeaderTooLong { most: usize }
        classic "'' : header name too long "
        ours "this file name is longer than {most} bytes"
        example "GL_GOOGLE_include_directive | #include \"`1025*a`\"";
    error IncludeWithoutNewline { header: &'a str }
        classic "'#include' : expected newline after header name: {header}"
        ours "expected a newline after this `#include`"
        example "preprocess bare GL_GOOGLE_include_directive | #include \"empty.h\"";
    error AfterHeader { header: &'a str }
        classic "'#include' : extra content after header name: {header}"
        ours "expected the line to end after the file name"
        example "GL_GOOGLE_include_directive | #include \"empty.h\" 1";
    error HeaderNotFound { header: &'a str }
        classic "'#include' : Could not process include directive for header name: {header}"
        ours "cannot find the file `{header}` to include"
        example "GL_GOOGLE_include_directive | #include \"none.h\"";
    error IncludeDepth { most: usize }
        classic "'#include' : maximum nesting depth exceeded "
        ours "files include each other more than {most} deep"
        example "GL_GOOGLE_include_directive | #include \"self.h\"";
    error IncludeCount { most: u32 }
        classic "'#include' : too many includes "
        ours "there are more than {most} includes"
        example "GL_GOOGLE_include_directive | `262145*#include \"empty.h\"\n`";
}
