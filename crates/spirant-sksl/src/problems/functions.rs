//! Problems with functions and their statements.

use spirant_source::Name;
use spirant_tree::FunctionId;

use crate::check::Checker;
use crate::types::Type;

spirant_source::messages! {
    pub enum FunctionProblem<'a> in "sksl" with Checker;

    error InlineAndNot
        classic "functions cannot be both 'inline' and 'noinline'"
        ours "a function cannot be both `inline` and `noinline`"
        example "inline noinline void f() {}";
    error ResultType { ty: Type }
        classic "functions may not return type '{ty}'"
        ours "a function cannot return an array"
        example "int[2] f();";
    error OpaqueResult { ty: Type }
        classic "functions may not return opaque type '{ty}'"
        ours "a function cannot return a `{ty}`"
        example "sampler2D f();";
    error Es3Result
        classic "functions may not return structs containing arrays"
        ours "returning an array in a struct needs `#version 300`"
        example "rts | struct S { int a[1]; }; S f();";
    error ParameterType { ty: Type }
        classic "parameters of type '{ty}' not allowed"
        ours "a `{ty}` cannot be a parameter"
        example "rts | void f(shader a) {}";
    error PureWithOutput
        classic "pure functions cannot have out parameters"
        example "$pure void f(out int a) { a = 1; }";
    error ResultsDiffer { signature: &'a str, earlier: &'a str }
        classic "functions '{signature}' and '{earlier}' differ only in return type"
        ours "`{signature}` differs from `{earlier}` only in its result"
        example "int f(); float f();";
    error ModifiersDiffer { position: usize }
        classic "modifiers on parameter {position} differ between declaration and definition"
        ours "parameter {position} was declared with other modifiers"
        example "void f(int a); void f(inout int a) {}";
    error RedefinedIntrinsic { name: Name }
        classic "duplicate definition of intrinsic function '{name}'"
        ours "`{name}` is built in for these parameters"
        example "float sin(float a) { return a; }";
    error RedefinedFunction { function: FunctionId }
        classic "function '{function}' was already defined"
        ours "`{function}` already has a body"
        example "void f() {} void f() {}";
    error TooManyOverloads { name: Name, most: usize }
        classic "too many overloads of '{name}'"
        ours "`{name}` has more than {most} overloads"
        example "`257*void f(int a[@]);`";
    error SecondMain
        classic "duplicate definition of 'main'"
        ours "there can be only one `main`"
        example "void main() {} void main(float2 p) {}";
    error MainResult { classic_rule: &'a str, signature: &'a str }
        classic "'main' must return{classic_rule}"
        ours "`main` must be declared as `{signature}`"
        example "int main() { return 0; }"
        example "vert.sksl | int main() { return 0; }"
        example "rts | int main(float2 p) { return 0; }";
    error MainParameters { classic_rule: &'a str, signature: &'a str }
        classic "'main' parameter{classic_rule}"
        ours "`main` must be declared as `{signature}`"
        example "rts | half4 main() { return half4(0); }"
        example "void main(int a) {}"
        example "vert.sksl | void main(int a) {}";
    error NoMain
        classic "program does not contain a main() function"
        ours "the program has no `main`"
        example "bare | int a;";
    error CallToMain
        classic "call to 'main' is not allowed"
        ours "`main` cannot be called"
        example "{ main(); }";
    error NoResult { name: Name }
        classic "function '{name}' can exit without returning a value"
        ours "`{name}` may end without returning a value"
        example "int f() {}";
    error UnwrittenOutput { name: Name, output: Name }
        classic "function '{name}' never assigns a value to out parameter '{output}'"
        ours "`{name}` never writes its output `{output}`"
        example "void f(out int a) {}";
    error UndefinedFunction { function: FunctionId }
        classic "function '{function}' is not defined"
        ours "`{function}` is called, but has no body"
        example "void f(); void main() { f(); }";
    error Recursion { chain: &'a str, function: FunctionId }
        classic "potential recursion (function call cycle) not allowed:{chain}"
        ours "`{function}` calls itself"
        example "void f() { f(); }";
    error DeepCalls { chain: &'a str, most: usize }
        classic "exceeded max function call depth:{chain}"
        ours "calls nest more than {most} deep"
        example "void f0() {} `51*void f@() { f$(); }`";

    error Es3Loop { kind: &'a str }
        classic "{kind} loops are not supported"
        ours "a {kind} loop needs `#version 300`"
        example "rts | { while (true) {} }";
    error StrayBreak
        classic "break statement must be inside a loop or switch"
        ours "`break` must be in a loop or a `switch`"
        example "{ break; }";
    error StrayContinue
        classic "continue statement must be inside a loop"
        ours "`continue` must be in a loop"
        example "{ continue; }";
    error ContinueInSwitch
        classic "continue statement cannot be used in a switch"
        ours "`continue` cannot leave a `switch`"
        example "{ for (;;) { switch (1) { default: continue; } } }";
    error StrayDiscard
        classic "discard statement is only permitted in fragment shaders"
        ours "only fragment programs can `discard`"
        example "vert.sksl | { discard; }";
    error ReturnInVertex
        classic "early returns from vertex programs are not supported"
        ours "`main` of a vertex program cannot `return`"
        example "vert.sksl | { return; }";
    error ValueFromVoid
        classic "may not return a value from a void function"
        ours "this function returns nothing"
        example "{ return 1; }";
    error NoReturnValue { ty: Type }
        classic "expected function to return '{ty}'"
        ours "this function must return `{ty}`"
        example "int f() { return; }";
    error VaryingCase
        classic "case value must be a constant integer"
        ours "the value of a `case` must be a constant"
        example "{ int a; switch (1) { case a: break; } }";
    error RepeatedCase { value: i64 }
        classic "duplicate case value '{value}'"
        ours "there is already a `case {value}`"
        example "{ switch (1) { case 1: case 1: break; } }";
    error LoopForm { departure: &'a str }
        classic "{departure}"
        ours "without `#version 300`, a loop must look like `for (int i = 0; i < 8; i++)`: {departure}"
        example "rts | { for (int i = 0; i < 8; i *= 2) {} }"
        example "rts | { for (;;) {} }"
        example "rts | { int i; for (i = 0; i < 8; i++) {} }"
        example "rts | { for (bool b = true;;) {} }"
        example "rts | { for (int i;;) {} }"
        example "rts | { for (int i = int(p.x);;) {} }"
        example "rts | { for (int i = 0;;) {} }"
        example "rts | { for (int i = 0; true;) {} }"
        example "rts | { for (int i = 0; 8 > i;) {} }"
        example "rts | { for (int i = 0; i < int(p.x);) {} }"
        example "rts | { for (int i = 0; i < 8;) {} }"
        example "rts | { for (int i = 0; i < 8; p.x++) {} }"
        example "rts | { for (int i = 0; i < 8; i += int(p.x)) {} }"
        example "rts | { for (int i = 0; i < 8; i += 0) {} }";
    error LongLoop { most: u32 }
        classic "loop must guarantee termination in fewer iterations"
        ours "without `#version 300`, a loop must end in fewer than {most} rounds"
        example "rts | { for (int i = 0; i < 200000; i++) {} }";
    error WrittenIndex
        classic "loop index must not be modified within body of the loop"
        ours "without `#version 300`, the body of a loop cannot write its index"
        example "rts | { for (int i = 0; i < 8; i++) { i = 1; } }";
}
