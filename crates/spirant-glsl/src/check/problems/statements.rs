//! Problems with statements and their attributes.

spirant_source::catalogue! {
    error LABEL_OUTSIDE_SWITCH: "'{0}' : cannot appear outside switch statement ", "`{0}` is outside any `switch`";
    error NESTED_LABEL: "'{0}' : cannot be nested inside control flow ", "`{0}` must stand directly in the body of its `switch`";
    error SPECIALIZED_LABEL: "'case' : constant expression required ", "a specialization constant cannot be a `case` label";
    error STATEMENT_BEFORE_LABEL: "'switch' : cannot have statements before first case/default label ", "nothing may come before the first label of a `switch`";
    error DUPLICATE_CASE: "'case' : duplicated value ", "this value already has a `case`";
    error DUPLICATE_DEFAULT: "'default' : duplicate label ", "this `switch` already has a `default`";
    error SELECTOR_TYPE: "'switch' : condition must be a scalar integer expression ", "`switch` takes an integer, not `{0}`";
    error LABEL_AT_END: "'switch' : last case/default label not followed by statements ", "the last label of this `switch` needs a statement, such as `break;`";

    error CONTINUE_OUTSIDE_LOOP: "'' : continue statement only allowed in loops ", "`continue` is outside any loop";
    error BREAK_OUTSIDE_LOOP: "'' : break statement only allowed in switch and loops ", "`break` is outside any loop or `switch`";
    error RETURN_WITHOUT_VALUE: "'return' : non-void function must return a value ", "this function returns a value";
    error RETURN_FROM_VOID: "'return' : void function cannot return a value ", "a `void` function returns no value";
    error RETURN_OF_OTHER_SHAPE: "'return' : cannot convert return value to function return type ", "expected `{0}`, found `{1}`";
    error RETURN_OF_OTHER_TYPE: "'return' : type does not match, or is not convertible to, the function's return type ", "expected `{0}`, found `{1}`";
    warning RETURN_CONVERTED: "'return' : type conversion on return values was not explicitly allowed until version 420 ", "before version 420, a returned value may not be converted by every compiler";
    error SAMPLER_RETURNED_IN_SPIRV: "'return' : sampler or image cannot be used as return type when generating SPIR-V ", "a function cannot return a sampler or an image";
    error SAMPLER_RETURNED: "'return' : sampler or image can be used as return type only when the extension GL_ARB_bindless_texture enabled ", "a function cannot return a sampler or an image";

    warning ATTRIBUTE_WITH_ARGUMENTS: "'' : attribute with arguments not recognized, skipping ", "`{0}` takes no argument here, and is ignored";
    warning ATTRIBUTE_MISPLACED: "'' : attribute does not apply to a {1} ", "`{0}` does not apply to a {1}, and is ignored";
    warning ATTRIBUTE_TAKES_NOTHING: "'{0}' : expected no arguments ", "`{0}` takes no argument, and is ignored";
    warning ATTRIBUTE_TAKES_INTEGER: "'{0}' : expected a single integer argument ", "`{0}` takes a constant integer, and is ignored";
    warning ATTRIBUTE_NEEDS_SPIRV: "'{0}' : attribute requires a SPIR-V 1.4 target-env ", "`{0}` has an effect only from SPIR-V 1.4 on";
    error ATTRIBUTE_TOO_SMALL: "'{0}' : must be {1} ", "`{0}` is at least 1";
    error LOOP_UNAVAILABLE: "'limitation' : {0} loops not available ", "the resource limits rule out {0} loops";
}
