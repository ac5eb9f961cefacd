//! Problems with the declarations of functions.

use spirant_source::Name;

use super::Speller;
use super::Spelt;

spirant_source::messages! {
    pub enum FunctionProblem<'a> in "glsl" with Speller<'_>;

    error QualifiedResult { storage: &'a str }
        covers Declaration
        classic "'{storage}' : no qualifiers allowed for function return "
        ours "the result of a function cannot be `{storage}`"
        example "const int f();";
    error VoidParameter
        classic "'void' : cannot be an argument type except for '(void)' "
        ours "a parameter cannot be of type `void`"
        example "void f(int a, void);";
    error OpaqueOutput { ty: Spelt }
        covers Declaration
        classic "'{ty}' : samplers and atomic_uints cannot be output parameters "
        ours "a parameter of type `{ty}` cannot be `out` or `inout`"
        example "void f(out sampler2D a);";
    error QualifiedParameter { kind: &'a str }
        covers Declaration
        classic "'' : cannot use {kind} on a function parameter "
        ours "a parameter takes no {kind}"
        example "void f(layout(location = 0) int a);";
    error ParameterStorage { storage: &'a str }
        covers Declaration
        classic "'{storage}' : storage qualifier not allowed on function parameter "
        ours "a parameter cannot be `{storage}`"
        example "void f(uniform int a);";
    warning PreciseInput
        classic "'precise' : qualifier has no effect on non-output parameters "
        ours "`precise` has an effect only on `out` and `inout` parameters"
        example "void f(precise float a);";
    error LiteralParameterType
        covers Declaration
        classic "'' : cannot use spirv_literal qualifier "
        ours "only a `float`, `int`, `uint` or `bool` can be `spirv_literal`"
        example "GL_EXT_spirv_intrinsics | spirv_instruction(id = 1) void f(spirv_literal double a);";
    error LiteralWithoutInstruction { name: Name, position: i32 }
        classic "'{name}' : 'spirv_literal' can only be used on functions defined with 'spirv_instruction' for \
            argument {position}"
        ours "parameter {position} is `spirv_literal`, but `{name}` is no `spirv_instruction`"
        example "GL_EXT_spirv_intrinsics | void f(spirv_literal int a);";
    error DefaultArgument
        classic "'=' : default argument values are only available for builtins "
        ours "a parameter cannot have a default value"
        example "void f(int a = 1);";
    error Variadic
        classic "'...' : variadic argument specifier is only available for builtins "
        ours "a function cannot take a variable number of arguments"
        example "void f(int a, ...);";
    error FunctionNameTaken { name: Name }
        classic "'{name}' : function name is redeclaration of existing name "
        ours "`{name}` is already declared, so no function can have that name"
        example "int f; void f();";
    error InlineAndNot { name: Name }
        classic "'{name}' : function attributes are incompatible "
        ours "`{name}` cannot be both `inline` and `noinline`"
        example "GL_EXT_function_control_attributes | [[inline, noinline]] void f();";
    error OtherInstruction { name: Name }
        classic "'{name}' : overloaded functions must have the same qualifiers spirv_instruction"
        ours "`{name}` was declared with another `spirv_instruction`"
        example "GL_EXT_spirv_intrinsics | spirv_instruction(id = 1) void f(); spirv_instruction(id = 2) void f();";
    error OtherParameter { word: &'a str, kind: &'a str, position: i32 }
        classic "'{word}' : overloaded functions must have the same parameter {kind} qualifiers for argument \
            {position}"
        ours "parameter {position} was declared with another {kind}"
        example "void f(int a); void f(out int a) {}";
    error OtherResult { name: Name }
        classic "'{name}' : overloaded functions must have the same return type "
        ours "`{name}` was declared with these parameters and another result"
        example "int f(); float f();";
    error SecondBody { name: Name }
        classic "'{name}' : function already has a body "
        ours "`{name}` is already defined with these parameters"
        example "void f() {} void f() {}";
    error MainWithParameters { name: Name }
        classic "'{name}' : function cannot take any parameter(s) "
        ours "`{name}` takes no parameters"
        example "void main(int a) {}";
    error MainInLibrary { name: Name }
        classic "'' : main function cannot be exported "
        ours "a library cannot export the entry point `{name}`"
        example "library | void main() {}";
    error MainWithResult { ty: Spelt }
        classic "'{ty}' :  entry point cannot return a value"
        ours "the entry point returns `void`, not `{ty}`"
        example "int main() { return 0; }";
    error NoReturn { name: Name }
        classic "'' : function does not return a value: {name}"
        ours "`{name}` has no `return` with a value"
        example "int f() {}";
    error UnboundFunction { name: Name }
        classic "'{name}' : can't find function "
        example "int f; void f() {}";
}
