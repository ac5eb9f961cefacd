//! Every error, in Skia's words and in ours. One without a wording of ours only follows from another.

spirant_source::catalogue! {
    // Syntax.
    error INVALID_TOKEN: "invalid token", "`{0}` is not valid here";
    error EXPECTED: "expected {0}, but found '{1}'", "expected {0}, found `{1}`";
    error EXPECTED_MARK: "expected '{0}', but found '{1}'", "expected `{0}`, found `{1}`";
    error TYPE_AS_NAME: "expected an identifier, but found type '{0}'", "`{0}` is a type, so it cannot be a name";
    error RESERVED: "name '{0}' is reserved", "the name `{0}` is reserved";
    error TOO_DEEP: "exceeded max parse depth", "this is nested more than {0} levels deep";
    error LONG_SELECTION: "exceeded max parse depth", "this takes more than {0} fields and swizzles in a row";
    error LONG_NAME: "name is too long", "this name is longer than {0} bytes";
    error TOO_MANY_SCALARS: "program is too large", "structs and constant arrays come to more than {0} scalars in all";
    error TOO_MANY_ERRORS: "too many errors", "there are too many errors to go on";
    error BAD_OCTAL: "'{0}' is not a valid octal number", "`{0}` starts with 0, but is not an octal number";
    error HUGE_INTEGER: "integer is too large: {0}", "{0} does not fit in 32 bits";
    error HUGE_FLOAT: "floating-point value is too large: {0}", "{0} is too large for a `float`";
    error UNKNOWN_DIRECTIVE: "unsupported directive '{0}'", "this kind of program has no directive `{0}`";
    error BAD_DIRECTIVE: "invalid {0} directive", "`{0}` takes {1}, on a line of its own";
    error LATE_VERSION: "#version directive must appear before anything else", "`#version` must come first";
    error UNKNOWN_VERSION: "unsupported version number", "the version must be 100 or 300";

    // Names and types.
    error UNKNOWN_NAME: "unknown identifier '{0}'", "cannot find `{0}` in this scope";
    error FAILED_NAME: "unknown identifier '{0}'", "";
    error UNKNOWN_TYPE: "no type named '{0}'", "cannot find the type `{0}`";
    error GENERIC_TYPE: "type '{0}' is generic", "";
    error REDEFINED: "symbol '{0}' was already defined", "`{0}` is already defined";
    error GPU_TYPE: "invalid type", "runtime effects do not have the type `{0}`";
    error ES3_TYPE: "type '{0}' is not supported", "the type `{0}` needs `#version 300`";
    error UNSIZED_ARRAY: "unsized arrays are not permitted here", "this array needs a size";
    error NESTED_ARRAY: "multi-dimensional arrays are not supported", "an array can have only one dimension";
    error VOID_ARRAY: "type 'void' may not be used in an array", "there are no arrays of `void`";
    error OPAQUE_ARRAY: "opaque type '{0}' may not be used in an array", "there are no arrays of `{0}`";
    error SIZE_NOT_INTEGER: "array size must be an integer", "the size of an array must be a constant integer";
    error SIZE_NOT_POSITIVE: "array size must be positive", "the size of an array must be at least 1";
    error SIZE_OUT_OF_BOUNDS: "array size out of bounds", "this size does not fit in an `int`";
    error HUGE_ARRAY: "array size is too large", "this array holds more than {0} scalars";
    error HUGE_STRUCT: "struct is too large", "a struct must hold fewer than {0} scalars";
    error DEEP_STRUCT: "struct '{0}' is too deeply nested", "`{0}` nests structs more than {1} deep";
    error NO_FIELDS: "{0} '{1}' must contain at least one field", "the {0} `{1}` has no fields";
    error REPEATED_FIELD: "field '{0}' was already defined in the same {1} ('{2}')", "`{2}` already has a field `{0}`";
    error FIELD_MODIFIER: "modifier '{0}' is not permitted on {1} field", "{1} field cannot be `{0}`";
    error FIELD_LAYOUT: "layout qualifier '{0}' is not permitted on {1} field", "{1} field cannot have a `{0}`";
    error FIELD_TYPE: "type '{0}' is not permitted in {1}", "{1} cannot hold a `{0}`";
    error OPAQUE_FIELD: "opaque type '{0}' is not permitted in {1}", "{1} cannot hold a `{0}`";
    error UNSIZED_FIELD: "unsized array must be the last member of a storage block",
        "only the last field of a `buffer` can be an array without a size";
    error BLOCK_IN_EFFECT: "interface blocks are not allowed in this kind of program", "runtime effects have no blocks";

    // Modifiers.
    error REPEATED_MODIFIER: "'{0}' appears more than once", "`{0}` is given twice";
    error MISPLACED_MODIFIER: "'{0}' is not permitted here", "`{0}` does not apply to this declaration";
    error UNKNOWN_KEY: "'{0}' is not a valid layout qualifier", "`{0}` is not a layout qualifier";
    error HUGE_KEY: "value in layout is too large: {0}", "{0} is too large for a layout qualifier";
    error REPEATED_KEY: "layout qualifier '{0}' appears more than once", "`{0}` is given twice";
    error MISPLACED_KEY: "layout qualifier '{0}' is not permitted here", "`layout({0})` does not apply to this declaration";
    error RIVAL_QUALIFIERS: "only one {0} qualifier can be used", "this names more than one {0}";
    error BINDING_AND_PARTS: "'binding' modifier cannot coexist with 'texture'/'sampler'",
        "give either `binding`, or `texture` and `sampler`";
    error PRECISION_OUTSIDE_EFFECT: "precision qualifiers are not allowed", "only runtime effects have precision qualifiers";
    error PRECISION_OF_TYPE: "type '{0}' does not support precision qualifiers", "`{0}` takes no precision qualifier";
    error ACCESS_OF_TYPE: "type '{0}' does not support qualifier '{1}'", "a `{0}` cannot be `{1}`";
    error NO_ACCESS: "'readonly' and 'writeonly' qualifiers cannot be combined", "nothing can be both `readonly` and `writeonly`";
    error RIVAL_STORAGE: "'{0}' variables not permitted", "a variable cannot be `{0}`";
    error COLOR_OUTSIDE_EFFECT: "'layout(color)' is only permitted in runtime effects", "only runtime effects have `layout(color)`";
    error COLOR_NOT_UNIFORM: "'layout(color)' is only permitted on 'uniform' variables", "`layout(color)` needs a `uniform`";
    error COLOR_TYPE: "'layout(color)' is not permitted on variables of type '{0}'", "`layout(color)` needs 3 or 4 floats, not `{0}`";
    error NO_FORMAT: "storage textures must declare a pixel format", "this texture needs a format, such as `layout(rgba8)`";
    error NO_PARAMETER_FORMAT: "storage texture parameters must specify a pixel format layout-qualifier",
        "this parameter needs a format, such as `layout(rgba8)`";
    error ZERO_LOCAL_SIZE: "local size qualifiers cannot be zero", "the size of a work group must be at least 1";
    error LOCAL_SIZE_OUTSIDE_COMPUTE: "local size layout qualifiers are only allowed in a compute program",
        "only compute programs have a work group size";
    error LOCAL_SIZE_NOT_IN: "local size layout qualifiers must be defined using an 'in' declaration",
        "write the size of a work group as `layout(...) in;`";
    error REPEATED_LOCAL_SIZE: "'{0}' was specified more than once", "`{0}` is already given";
    error NO_LOCAL_SIZE: "compute programs must specify a workgroup size", "the program lacks `layout(local_size_x = N) in;`";
    error LONE_MODIFIERS: "layout qualifiers are not allowed in this kind of program", "these modifiers declare nothing";

    // Variables.
    error VOID_VARIABLE: "variables of type 'void' are not allowed", "a variable cannot be `void`";
    error MUST_BE: "variables of type '{0}' must be {1}", "a `{0}` must be {1}";
    error NOT_UNIFORM: "variables of type '{0}' may not be uniform", "a `{0}` cannot be a uniform";
    error CAUSED_BY: "caused by:", "";
    error VARYING_TYPE: "'{0}' variables may not have {1} type", "an `{0}` variable cannot have {1} type";
    error VARYING_IN_COMPUTE: "pipeline {0} not permitted in compute shaders", "compute programs have no {0}";
    error RESERVED_OUTPUT: "out location=0, index=0 is reserved for sk_FragColor", "location 0, index 0 belongs to `sk_FragColor`";
    error ADJUST_TYPE: "sk_RTAdjust must have type 'float4'", "`sk_RTAdjust` must be a `float4`";
    error CHILD_IN_MESH: "effects are not permitted in mesh vertex shaders", "a mesh vertex program cannot have children";
    error MISPLACED_ATOMIC: "atomics are only permitted in workgroup variables and writable storage blocks",
        "an atomic must be in a `workgroup` variable or in a writable `buffer`";
    error OPAQUE_INITIALIZER: "opaque type '{0}' cannot use initializer expressions", "a `{0}` cannot have an initial value";
    error STORAGE_INITIALIZER: "'{0}' variables cannot use initializer expressions", "`{0}` variables cannot have an initial value";
    error ES3_INITIALIZER: "initializers are not permitted on arrays (or structs containing arrays)",
        "initializing an array needs `#version 300`";
    error CONST_WITHOUT_VALUE: "'const' variables must be initialized", "this constant needs a value";
    error VARYING_INITIALIZER: "{0} variable initializer must be a constant expression", "this value must be a constant";
    error UNSCOPED_VARIABLE: "variable '{0}' must be created in a scope", "the declaration of `{0}` needs braces around it";
    error HUGE_FRAME: "variable '{0}' exceeds the stack size limit", "with `{0}`, the function has {1} scalars or more";
    error REPEATED_BINDING: "layout(set={0}, binding={1}) has already been defined", "another block has set {0}, binding {1}";

    // Functions.
    error INLINE_AND_NOT: "functions cannot be both 'inline' and 'noinline'", "a function cannot be both `inline` and `noinline`";
    error RESULT_TYPE: "functions may not return type '{0}'", "a function cannot return an array";
    error OPAQUE_RESULT: "functions may not return opaque type '{0}'", "a function cannot return a `{0}`";
    error ES3_RESULT: "functions may not return structs containing arrays", "returning an array in a struct needs `#version 300`";
    error PARAMETER_TYPE: "parameters of type '{0}' not allowed", "a `{0}` cannot be a parameter";
    error PURE_WITH_OUTPUT: "pure functions cannot have out parameters", "";
    error RESULTS_DIFFER: "functions '{0}' and '{1}' differ only in return type", "`{0}` differs from `{1}` only in its result";
    error MODIFIERS_DIFFER: "modifiers on parameter {0} differ between declaration and definition",
        "parameter {0} was declared with other modifiers";
    error REDEFINED_INTRINSIC: "duplicate definition of intrinsic function '{0}'", "`{0}` is built in for these parameters";
    error REDEFINED_FUNCTION: "function '{0}' was already defined", "`{0}` already has a body";
    error TOO_MANY_OVERLOADS: "too many overloads of '{0}'", "`{0}` has more than {1} overloads";
    error SECOND_MAIN: "duplicate definition of 'main'", "there can be only one `main`";
    error MAIN_RESULT: "'main' must return{0}", "`main` must be declared as `{1}`";
    error MAIN_PARAMETERS: "'main' parameter{0}", "`main` must be declared as `{1}`";
    error NO_MAIN: "program does not contain a main() function", "the program has no `main`";
    error CALL_TO_MAIN: "call to 'main' is not allowed", "`main` cannot be called";
    error NO_RESULT: "function '{0}' can exit without returning a value", "`{0}` may end without returning a value";
    error UNWRITTEN_OUTPUT: "function '{0}' never assigns a value to out parameter '{1}'", "`{0}` never writes its output `{1}`";
    error UNDEFINED_FUNCTION: "function '{0}' is not defined", "`{0}` is called, but has no body";
    error RECURSION: "potential recursion (function call cycle) not allowed:{0}", "`{1}` calls itself";
    error DEEP_CALLS: "exceeded max function call depth:{0}", "calls nest more than {1} deep";

    // Expressions.
    error WRONG_TYPE: "expected '{0}', but found '{1}'", "expected `{0}`, found `{1}`";
    error OUT_OF_RANGE: "value is out of range for type '{0}': {1}", "{1} does not fit in `{0}`";
    error UNCALLED: "expected '(' to begin {0}", "expected `(` to begin a {0}";
    error BARE_CAPABILITIES: "invalid expression", "`sk_Caps` is not a value; name one of its flags";
    error UNKNOWN_CAPABILITY: "unknown capability flag '{0}'", "`sk_Caps` has no flag `{0}`";
    error BINARY_OPERANDS: "type mismatch: '{0}' cannot operate on '{1}', '{2}'", "`{0}` does not take `{1}` and `{2}`";
    error UNARY_OPERAND: "'{0}' cannot operate on '{1}'", "`{0}` does not take `{1}`";
    error ES3_OPERATOR: "operator '{0}' is not allowed", "`{0}` needs `#version 300`";
    error ARRAY_OPERAND: "operator '{0}' can not operate on arrays (or structs containing arrays)",
        "`{0}` does not take arrays in this program";
    error DIVISION_BY_ZERO: "division by zero", "this divides by zero";
    error OPAQUE_ASSIGNMENT: "assignments to opaque type '{0}' are not permitted", "a `{0}` cannot be assigned";
    error NOT_ASSIGNABLE: "cannot assign to this expression", "this cannot be written to";
    error IMMUTABLE: "cannot modify immutable variable '{0}'", "`{0}` is read-only";
    error WRITTEN_INPUT: "cannot modify pipeline input variable '{0}'", "`{0}` is an input, which is read-only";
    error REPEATED_LANE: "cannot write to the same swizzle field more than once", "this writes a component twice";
    error ARMS_DIFFER: "ternary operator result mismatch: '{0}', '{1}'", "`?:` cannot choose between `{0}` and `{1}`";
    error VOID_ARMS: "ternary expression of type 'void' is not allowed", "`?:` needs values to choose between";
    error OPAQUE_ARMS: "ternary expression of opaque type '{0}' is not allowed", "`?:` cannot choose a `{0}`";
    error ARRAY_ARMS: "ternary operator result may not be an array (or struct containing an array)",
        "choosing between arrays needs `#version 300`";
    error NO_INDEX: "missing index in '[]'", "expected an index";
    error NOT_INDEXABLE: "expected array, but found '{0}'", "`{0}` cannot be indexed";
    error INDEX_OUT_OF_RANGE: "index {0} out of range for '{1}'", "`{1}` has no element {0}";
    error VARYING_INDEX: "index expression must be constant",
        "an index that is not made of constants and loop indices needs `#version 300`";
    error NO_FIELD: "type '{0}' does not have a field named '{1}'", "`{0}` has no field `{1}`";
    error NO_METHOD: "type '{0}' has no method named '{1}'", "`{0}` has no method `{1}`, only `eval`";
    error LONG_SWIZZLE: "too many components in swizzle mask", "a swizzle has at most four components";
    error BAD_LANE: "invalid swizzle component '{0}'", "`{1}` has no component `{0}`";
    error MIXED_SWIZZLE: "invalid swizzle mask '{0}'", "`{0}` mixes sets of component names";
    error CONSTANT_SWIZZLE: "swizzle must refer to base expression", "a swizzle must name at least one component";
    error NOT_CONSTRUCTIBLE: "cannot construct '{0}'", "`{0}` has no constructor";
    error ATOMIC_CONSTRUCTOR: "construction of {0} type '{1}' with atomic member is not allowed",
        "`{1}` holds an atomic, so it has no constructor";
    error ES3_CONSTRUCTOR: "construction of array type '{0}' is not supported", "constructing an array needs `#version 300`";
    error CONSTRUCTOR_ARGUMENT: "'{0}' is not a valid parameter to '{1}' constructor{2}", "`{1}` cannot be made from `{0}`{2}";
    error CONSTRUCTOR_COUNT: "invalid arguments to '{0}' constructor (expected {1} {2}, but found {3})",
        "`{0}` is made from {1} {2}, not {3}";
    error NOT_CALLABLE: "not a function", "this is not a function";
    error ARGUMENT_COUNT: "call to '{0}' expected {1} argument{2}, but found {3}", "`{0}` takes {1} argument{2}, not {3}";
    error NO_OVERLOAD: "no match for {0}({1})", "no form of `{0}` takes ({1})";
    error ARGUMENT_FORMAT: "expected argument of type 'layout({0}) {1}'", "expected a texture of the format `{0}`";

    // Statements.
    error ES3_LOOP: "{0} loops are not supported", "a {0} loop needs `#version 300`";
    error STRAY_BREAK: "break statement must be inside a loop or switch", "`break` must be in a loop or a `switch`";
    error STRAY_CONTINUE: "continue statement must be inside a loop", "`continue` must be in a loop";
    error CONTINUE_IN_SWITCH: "continue statement cannot be used in a switch", "`continue` cannot leave a `switch`";
    error STRAY_DISCARD: "discard statement is only permitted in fragment shaders", "only fragment programs can `discard`";
    error RETURN_IN_VERTEX: "early returns from vertex programs are not supported", "`main` of a vertex program cannot `return`";
    error VALUE_FROM_VOID: "may not return a value from a void function", "this function returns nothing";
    error NO_RETURN_VALUE: "expected function to return '{0}'", "this function must return `{0}`";
    error VARYING_CASE: "case value must be a constant integer", "the value of a `case` must be a constant";
    error REPEATED_CASE: "duplicate case value '{0}'", "there is already a `case {0}`";
    error LOOP_FORM: "{0}", "without `#version 300`, a loop must look like `for (int i = 0; i < 8; i++)`: {0}";
    error LONG_LOOP: "loop must guarantee termination in fewer iterations",
        "without `#version 300`, a loop must end in fewer than {0} rounds";
    error WRITTEN_INDEX: "loop index must not be modified within body of the loop",
        "without `#version 300`, the body of a loop cannot write its index";

    // What SPIR-V for Vulkan needs.
    error UNALIGNED_OFFSET: "offset of field '{0}' must be a multiple of {1}", "the offset of `{0}` must be a multiple of {1}";
    error OVERLAPPING_OFFSET: "offset of field '{0}' must be at least {1}", "the offset of `{0}` must be at least {1}";
    error HUGE_BLOCK: "interface block is too large", "with `{0}`, the block has more than {1} bytes";
    error MIXED_SAMPLERS: "programs cannot contain a mixture of sampler types",
        "samplers must be all combined or all split, and split ones must come before the functions that take them";
    error UNSPLIT_SAMPLER: "selected backend requires separate texture and sampler indices",
        "this back end needs `texture` and `sampler` numbers";
    error FOREIGN_BACK_END: "incompatible backend flag in SPIR-V codegen", "`layout(metal)` has no SPIR-V form";
    error NO_SPIRV: "{0} cannot be compiled to SPIR-V", "{0} cannot be compiled to SPIR-V";
}
