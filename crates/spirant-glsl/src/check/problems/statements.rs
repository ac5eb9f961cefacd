//! Problems with statements and their attributes.

use super::Speller;
use super::Spelt;

spirant_source::messages! {
    pub enum StatementProblem<'a> in "glsl" with Speller<'_>;

    error LabelOutsideSwitch { word: &'a str }
        classic "'{word}' : cannot appear outside switch statement "
        ours "`{word}` is outside any `switch`"
        example "{ default: }";
    error NestedLabel { word: &'a str }
        classic "'{word}' : cannot be nested inside control flow "
        ours "`{word}` must stand directly in the body of its `switch`"
        example "{ switch (1) { case 0: { case 1: break; } } }";
    error SpecializedLabel
        classic "'case' : constant expression required "
        ours "a specialization constant cannot be a `case` label"
        example "layout(constant_id = 0) const int N = 1; void main() { switch (1) { case N: break; } }";
    error StatementBeforeLabel
        classic "'switch' : cannot have statements before first case/default label "
        ours "nothing may come before the first label of a `switch`"
        example "{ switch (1) { discard; case 0: break; } }";
    error DuplicateCase
        classic "'case' : duplicated value "
        ours "this value already has a `case`"
        example "{ switch (1) { case 0: case 0: break; } }";
    error DuplicateDefault
        classic "'default' : duplicate label "
        ours "this `switch` already has a `default`"
        example "{ switch (1) { default: default: break; } }";
    error SelectorType { ty: Spelt }
        classic "'switch' : condition must be a scalar integer expression "
        ours "`switch` takes an integer, not `{ty}`"
        example "{ switch (1.0 + 2.0) { default: break; } }";
    error LabelAtEnd
        classic "'switch' : last case/default label not followed by statements "
        ours "the last label of this `switch` needs a statement, such as `break;`"
        example "{ switch (1) { default: } }"
        example "450 | { switch (1) { default: } }";

    error ContinueOutsideLoop
        classic "'' : continue statement only allowed in loops "
        ours "`continue` is outside any loop"
        example "{ continue; }";
    error BreakOutsideLoop
        classic "'' : break statement only allowed in switch and loops "
        ours "`break` is outside any loop or `switch`"
        example "{ break; }";
    error ReturnWithoutValue
        classic "'return' : non-void function must return a value "
        ours "this function returns a value"
        example "int f() { return; return 1; }";
    error ReturnFromVoid
        classic "'return' : void function cannot return a value "
        ours "a `void` function returns no value"
        example "{ return 1 + 2; }";
    error ReturnOfOtherShape { wanted: Spelt, found: Spelt }
        classic "'return' : cannot convert return value to function return type "
        ours "expected `{wanted}`, found `{found}`"
        example "vec3 f() { return vec2(0); }";
    error ReturnOfOtherType { wanted: Spelt, found: Spelt }
        classic "'return' : type does not match, or is not convertible to, the function's return type "
        ours "expected `{wanted}`, found `{found}`"
        example "int f() { return 1.5; }";
    warning ReturnConverted
        classic "'return' : type conversion on return values was not explicitly allowed until version 420 "
        ours "before version 420, not every compiler converts a returned value"
        example "410 | float f() { return 1; }";
    error SamplerReturnedInSpirv
        classic "'return' : sampler or image cannot be used as return type when generating SPIR-V "
        ours "a function cannot return a sampler or an image"
        example "sampler2D f(sampler2D a) { return a; }";
    error SamplerReturned
        classic "'return' : sampler or image can be used as return type only when the extension \
            GL_ARB_bindless_texture enabled "
        ours "a function cannot return a sampler or an image"
        example "no-target | sampler2D f(sampler2D a) { return a; }";
    error LoopUnavailable { kind: &'a str }
        classic "'limitation' : {kind} loops not available "
        ours "the resource limits rule out {kind} loops"
        example "whileLoops=0 | { while (true) {} }";

    warning AttributeWithArguments { name: &'a str }
        classic "'' : attribute with arguments not recognized, skipping "
        ours "`{name}` takes no argument here, and is ignored"
        example "GL_EXT_control_flow_attributes | { [[flatten(1)]] if (true) {} }";
    warning AttributeMisplaced { name: &'a str, target: &'a str }
        classic "'' : attribute does not apply to a {target} "
        ours "`{name}` does not apply to a {target}, and is ignored"
        example "GL_EXT_control_flow_attributes | { [[unrol]] for (;;) {} }"
        example "GL_EXT_control_flow_attributes | { [[flaten]] if (true) {} }"
        example "GL_EXT_function_control_attributes | [[inlin]] void f() {}";
    warning AttributeTakesNothing { name: &'a str }
        classic "'{name}' : expected no arguments "
        ours "`{name}` takes no argument, and is ignored"
        example "GL_EXT_control_flow_attributes | { [[unroll(2)]] for (;;) {} }";
    warning AttributeTakesInteger { name: &'a str }
        classic "'{name}' : expected a single integer argument "
        ours "`{name}` takes a constant integer, and is ignored"
        example "GL_EXT_control_flow_attributes | { [[dependency_length]] for (;;) {} }";
    warning AttributeNeedsSpirv { name: &'a str }
        classic "'{name}' : attribute requires a SPIR-V 1.4 target-env "
        ours "`{name}` has an effect only from SPIR-V 1.4 on"
        example "vulkan1.0 GL_EXT_control_flow_attributes2 | { [[peel_count(1)]] for (;;) {} }";
    error AttributeTooSmall { name: &'a str, classic_bound: &'a str }
        classic "'{name}' : must be {classic_bound} "
        ours "`{name}` is at least 1"
        example "GL_EXT_control_flow_attributes | { [[dependency_length(0)]] for (;;) {} }";
}
