//! Problems with pragmas, and with what GLSL allows of the preprocessor.

use spirant_source::{Name, Names};

spirant_source::messages! {
    pub enum DirectiveProblem<'a> in "glsl" with Names;

    error PragmaSyntax { switch: &'a str }
        covers Line
        classic "'#pragma' : {switch} pragma syntax is incorrect "
        ours "expected `{switch}(on)` or `{switch}(off)`"
        example "#pragma debug";
    error PragmaOpening { switch: &'a str }
        covers Line
        classic "'#pragma' : \"(\" expected after '{switch}' keyword "
        ours "expected `{switch}(on)` or `{switch}(off)`"
        example "#pragma debug [on]";
    error PragmaClosing { switch: &'a str }
        covers Line
        classic "'#pragma' : \")\" expected to end '{switch}' pragma "
        ours "expected `{switch}(on)` or `{switch}(off)`"
        example "#pragma debug (on]";
    warning PragmaValue { switch: &'a str }
        covers Line
        classic "'#pragma' : \"on\" or \"off\" expected after '(' for '{switch}' pragma "
        ours "expected `{switch}(on)` or `{switch}(off)`"
        example "relaxed-errors | #pragma debug (yes)";
    error AfterPragma { pragma: &'a str }
        covers Line
        classic "'#pragma' : extra tokens "
        ours "expected the line to end after `{pragma}`"
        example "#pragma use_storage_buffer now";
    error VariablePointersVersion
        covers Line
        classic "'#pragma use_variable_pointers' : requires SPIR-V 1.3 "
        ours "variable pointers need SPIR-V 1.3: choose a later target environment"
        example "vulkan1.0 | #pragma use_variable_pointers";
    warning OnceInShader
        covers Line
        classic "'#pragma once' : not implemented "
        ours "`#pragma once` has no effect outside an included file"
        example "#pragma once";

    error TokensAfterDirective { directive: &'a str }
        classic "'{directive}' : unexpected tokens following directive "
        ours "expected the `{directive}` line to end here"
        example "#if 1\n#endif A";
    error UndefinedInCondition { name: Name }
        classic "'preprocessor evaluation' : undefined macro in expression not allowed in es profile {name}"
        ours "`{name}` is not a macro, and ESSL does not read it as 0"
        example "310es | #if A\n#endif";
    error DefinedFromMacro
        classic "'defined' : cannot use in preprocessor expression when expanded from macros "
        ours "`defined` cannot come out of a macro"
        example "#define A defined(B)\n#if A\n#endif";
    warning DefinedNotPortable
        classic "'defined' : nonportable when expanded from macros for preprocessor expression "
        ours "`defined` out of a macro is not portable"
        example "relaxed-errors | #define A defined(B)\n#if A\n#endif";
    error GlMacro { directive: &'a str, name: Name }
        classic "'{directive}' : names beginning with \"GL_\" can't be (un)defined: {name}"
        ours "macro names that start with `GL_` are reserved"
        example "#define GL_A 1";
    error DefinedMacro { directive: &'a str, name: Name }
        classic "'{directive}' : \"defined\" can't be (un)defined: {name}"
        ours "`defined` cannot be the name of a macro"
        example "#undef defined";
    warning DefinedMacroTolerated { directive: &'a str, name: Name }
        classic "'{directive}' : \"defined\" is (un)defined: {name}"
        ours "`defined` should not be the name of a macro"
        example "relaxed-errors | #undef defined";
    error PredefinedMacro { directive: &'a str, name: Name }
        classic "'{directive}' : predefined names can't be (un)defined: {name}"
        ours "`{name}` is predefined, and cannot be changed"
        example "310es | #undef __LINE__";
    error MacroUnderscoresForbidden { directive: &'a str, name: Name }
        classic "'{directive}' : names containing consecutive underscores are reserved, and an error if version < \
            300: {name}"
        ours "macro names that contain `__` are reserved"
        example "no-target 100 | #define A__B 1";
    warning MacroUnderscoresReserved { directive: &'a str, name: Name }
        classic "'{directive}' : names containing consecutive underscores are reserved: {name}"
        ours "macro names that contain `__` are reserved"
        example "#define A__B 1";
    warning ContinuationTolerated
        classic "'line continuation' : not allowed in this version "
        ours "this version has no line continuation"
        example "relaxed-errors 330 | int \\\na;";
    warning CommentContinues
        classic "'line continuation' : used at end of comment; the following line is still part of the comment "
        ours "this backslash makes the next line part of the comment"
        example "// a \\\nb";
    warning CommentEnds
        classic "'line continuation' : used at end of comment, but this version does not provide line continuation "
        ours "in later versions this backslash would make the next line part of the comment"
        example "330 | // a \\\nint b;";
    error PreludeMissing { path: &'a str }
        ours "cannot read the prelude `{path}`"
        example "lost-prelude | ";
}
