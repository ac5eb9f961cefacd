//! Problems with variables, arrays, structs, generic types and functions.

spirant_source::catalogue! {
    error RESERVED_PREFIX: "'{0}' : identifiers starting with \"gl_\" are reserved ", "names that start with `gl_` are reserved";
    error UNDERSCORES_FORBIDDEN: "'{0}' : identifiers containing consecutive underscores (\"__\") are reserved, and an error if version < 300 ", "names that contain `__` are reserved";
    warning UNDERSCORES_RESERVED: "'{0}' : identifiers containing consecutive underscores (\"__\") are reserved ", "names that contain `__` are reserved";
    error REDEFINITION: "'{0}' : redefinition {1}", "`{0}` is already declared in this scope";
    error VOID_OBJECT: "'{0}' : illegal use of type 'void' ", "`{0}` cannot be of type `void`";
    warning TOLERATED: "'{0}' : not allowed in this version ", "this version has no {0}";
    error ARRAY_WITHOUT_NAME: "'' : expect an array name ", "this array type declares nothing";
    warning USELESS_LAYOUT: "'layout' : useless application of layout qualifier ", "this layout applies to nothing";
    error MODE_OF_OTHER_VARIABLE: "'layout qualifier' : can only apply {0} to {1} ", "only `{1}` takes this layout";
    error REDECLARED_TYPE: "'redeclaration' : cannot change the type of {0}", "`{0}` must keep its type";

    error CONST_UNINITIALIZED: "'{0}' : variables with qualifier 'const' must be initialized ", "the constant `{0}` needs a value";
    error CONST_REFERENCE: "'qualifier' : variables with reference type can't have qualifier 'const' ", "a buffer reference cannot be `const`";
    error OPAQUE_STORAGE: "'{0}' : {2} can only be used in uniform variables or function parameters: {1}", "`{1}` is of type `{0}`, so it must be a uniform or a parameter";
    error STRUCT_HOLDS_OPAQUE: "'{0}' : non-uniform struct contains {2}: {1}", "`{1}` holds {2}, so it must be a uniform or a parameter";
    error ATTACHMENT_STORAGE: "'{0}' : can only be used in tileImageEXT variables or function parameters: {1}", "`{1}` is of type `{0}`, so it must be `tileImageEXT` or a parameter";
    error HIT_OBJECT_STORAGE: "'{0}' : {0} can only be declared in global or function scope with no storage qualifier: {1}", "a `{0}` takes no storage qualifier";
    error STRUCT_HOLDS_HIT_OBJECT: "'{0}' : struct is not allowed to contain {2}: {1}", "a struct cannot hold a `{2}`";
    error UNIFORM_WITHOUT_LOCATION: "'{0}' : non-opaque uniform variables need a layout(location=L) ", "the uniform `{0}` needs `layout(location = ...)`";
    error STORAGE_FLOAT_VARYING: "'{0} types not allowed as input/output' : qualifier ", "an input or output cannot be of a {0} type";
    error SUB_BYTE_STORAGE: "'sub-byte sized types not allowed in storage class' : qualifier ", "only plain variables and constants can be narrower than a byte";
    error SHARED_COOPERATIVE_MATRIX: "'Cooperative matrix types must not be used in shared memory' : qualifier ", "a cooperative matrix cannot be `shared`";
    error ES_INPUT_STRUCT: "'{0}' : A {1}structure containing an {2} is not allowed as input in ES ", "in ESSL, a struct that is an input cannot hold any {2}";

    error SIZE_NOT_CONSTANT: "'' : array size must be a constant integer expression", "the size of an array must be a constant integer";
    error SIZE_NOT_POSITIVE: "'' : array size must be a positive integer", "the size of an array must be at least 1";
    error SIZE_REQUIRED: "'' : array size required ", "this array needs a size";
    error INNER_UNSIZED: "'[]' : only outermost dimension of an array of arrays can be implicitly sized ", "only the first dimension can go without a size";
    error INNER_SPECIALIZED: "'[]' : only outermost dimension of an array of arrays can be a specialization constant ", "only the first dimension can be a specialization constant here";
    error MEMBER_REDECLARED: "'{0}' : cannot redeclare a user-block member array ", "`{0}` is a member of a block, and cannot be redeclared";
    error REDECLARED_AS_ARRAY: "'{0}' : redeclaring non-array as array ", "`{0}` is already declared, and not as an array";
    error REDECLARED_ELEMENT: "'{0}' : redeclaration of array with a different element type ", "`{0}` is already declared with another type of element";
    error REDECLARED_DIMENSIONS: "'{0}' : redeclaration of array with a different array dimensions or sizes ", "`{0}` is already declared with other dimensions";
    error REDECLARED_SIZED: "'{0}' : redeclaration of array with size ", "`{0}` already has a size";

    error INITIALIZER_UNSIZED: "'[]' : array initializer must be sized ", "an array without a size cannot be an initializer";
    error STORAGE_INITIALIZED: "'{0}' :  cannot initialize this type of qualifier  ", "a variable with storage `{0}` takes no initializer";
    error SHARED_INITIALIZED: "'shared' : initializer can only be a null initializer ('{}') ", "a `shared` variable takes only `{}` as its initializer";
    error RAY_QUERY_INITIALIZED: "'=' : ray queries can only be initialized by using the rayQueryInitializeEXT intrinsic: {0}", "initialize `{0}` with `rayQueryInitializeEXT`";
    error HIT_OBJECT_INITIALIZED: "'=' : hit objects cannot be initialized using initializers {0}", "a hit object takes no initializer";
    error NULL_FOR_UNSIZED: "'{}' : null initializers can't size unsized arrays ", "`{}` cannot give an array its size";
    error NULL_FOR_OPAQUE: "'{}' : null initializers can't be used on opaque values ", "`{}` cannot initialize an opaque type";
    error INITIALIZER_NOT_CONSTANT: "'=' : {0} initializers must be constant '{1}'", "a {0} needs a constant expression as its value";
    error CONSTANT_OF_OTHER_TYPE: "'{0}' : non-matching or non-convertible constant type for const initializer ", "expected a constant `{1}`, found `{2}`";
    error EMPTY_ARRAY_LIST: "'initializer list' : array initializer must be non-empty ", "an array needs at least one element";
    error LIST_MEMBER_COUNT: "'initializer list' : wrong number of structure members ", "`{0}` has {1} members, but the list has {2} values";
    error LIST_COLUMN_COUNT: "'initializer list' : wrong number of matrix columns: {0}", "`{0}` has {1} columns, but the list has {2} values";
    error LIST_COMPONENT_COUNT: "'initializer list' : wrong vector size (or rows in a matrix column): {0}", "`{0}` has {1} components, but the list has {2} values";
    error LIST_ITEM_TYPE: "'initializer list' : type mismatch in initializer list {0}", "a value in the list does not convert to a component of `{0}`";
    error LIST_FOR_SCALAR: "'initializer list' : unexpected initializer-list type: {0}", "`{0}` cannot be initialized by a list";

    error NESTED_DEFINITION: "'' : cannot nest a {0} definition inside a structure or block ", "define this {0} before the struct or block that uses it";
    error NOT_ON_MEMBERS: "'{0}' : not allowed on block or structure members ", "a member cannot be `{0}`";
    error DUPLICATE_MEMBER: "'' : duplicate member name: {0}", "there is already a member called `{0}`";
    error QUALIFIED_STRUCT_MEMBER: "'{0}' : cannot use {1} on structure members ", "`{0}` is a member of a struct, which takes no {1}";
    error STRUCT_TOO_LARGE: "'struct' : type is too large (the limits are {0} levels and {1} members)", "this struct is past the limit of {0} levels of nesting or {1} members in all";

    error REQUALIFIED_UNDECLARED: "'{0}' : identifier not previously declared ", "cannot find `{0}` in this scope";
    error REQUALIFIED_FUNCTION: "'{0}' : cannot re-qualify a function name ", "`{0}` is a function, and takes no qualifiers";
    error REQUALIFIED_WRONGLY: "'{0}' : cannot add storage, auxiliary, memory, interpolation, layout, or precision qualifier to an existing variable ", "only `invariant` and `precise` can be added to `{0}`";
    error REQUALIFIED_AFTER_USE: "'{0}' : cannot change qualification after use ", "`{1}` has already been used, so it cannot become `{0}`";
    warning UNKNOWN_REQUALIFICATION: "'' : unknown requalification ", "this qualifier has no effect";

    error TYPE_ARGUMENT_NOT_CONSTANT: "'' : type parameter must be a constant integer{0} expression", "this argument of a type must be a constant integer";
    error TYPE_ARGUMENT_NEGATIVE: "'' : type parameter must be a non-negative integer", "this argument of a type cannot be negative";
    error UNEXPECTED_TYPE_ARGUMENTS: "'{0}' : unexpected type parameters ", "this type takes no arguments";
    error TYPE_ARGUMENTS_EXPECTED: "'{0}' : {1} ", "the type of `{0}` has wrong arguments: {1}";
    error MATRIX_WITHOUT_ARGUMENTS: "'' : coopmat missing type parameters ", "write `coopmat<type, scope, rows, columns, use>`";
    error MATRIX_ARGUMENT_COUNT: "'' : coopmat incorrect number of type parameters ", "write `coopmat<type, scope, rows, columns, use>`";
    error MATRIX_COMPONENT: "'{0}' : coopmat invalid basic type ", "a cooperative matrix holds numbers, not `{0}`";
    error MATRIX_USE: "'' : coopmat invalid matrix Use ", "the use is `gl_MatrixUseA`, `gl_MatrixUseB` or `gl_MatrixUseAccumulator`";
    error VECTOR_WITHOUT_ARGUMENTS: "'' : vector type missing type parameters ", "write `vector<type, length>`";
    error VECTOR_ARGUMENT_COUNT: "'' : vector type requires exactly 1 element count ", "write `vector<type, length>`";
    error VECTOR_COMPONENT: "'{0}' : invalid element type for vector ", "a vector holds scalars, not `{0}`";
    error LAYOUT_WITHOUT_ARGUMENTS: "'' : tensorLayout missing type parameters ", "write `tensorLayoutNV<dimensions, clamp>`";
    error LAYOUT_ARGUMENT_COUNT: "'' : tensorLayout incorrect number of type parameters ", "write `tensorLayoutNV<dimensions, clamp>`";
    error VIEW_WITHOUT_ARGUMENTS: "'' : tensorView missing type parameters ", "`tensorViewNV` takes one to seven arguments";
    error VIEW_ARGUMENT_COUNT: "'' : tensorView incorrect number of type parameters ", "`tensorViewNV` takes one to seven arguments";
    error TENSOR_WITHOUT_ARGUMENTS: "'' : tensor type is missing type parameters ", "write `tensorARM<type, rank>`";
    error TENSOR_ARGUMENT_COUNT: "'' : tensor type requires exactly 1 rank specifier ", "write `tensorARM<type, rank>`";
    error TENSOR_RANK: "'' : tensor rank must be greater than or equal to 1 ", "the rank of a tensor is at least 1";

    error UNKNOWN_SPIRV_SETTING: "'{0}' : unknown SPIR-V requirement ", "expected `{1}`, found `{0}`";
    error REPEATED_SPIRV_SETTING: "'{0}' : too many SPIR-V requirements ", "`{0}` is given twice";
    error SPIRV_OPERAND_TYPE: "'{0}' : this type not allowed ", "an operand must be a constant or a variable";
    error REPEATED_DECORATION: "'spirv_decorate{0}' : too many SPIR-V decorate qualifiers (decoration={1})", "decoration {1} is given twice";

    error QUALIFIED_RESULT: "'{0}' : no qualifiers allowed for function return ", "the result of a function cannot be `{0}`";
    error VOID_PARAMETER: "'void' : cannot be an argument type except for '(void)' ", "a parameter cannot be of type `void`";
    error OPAQUE_OUTPUT: "'{0}' : samplers and atomic_uints cannot be output parameters ", "a parameter of type `{0}` cannot be `out` or `inout`";
    error QUALIFIED_PARAMETER: "'' : cannot use {0} on a function parameter ", "a parameter takes no {0}";
    error PARAMETER_STORAGE: "'{0}' : storage qualifier not allowed on function parameter ", "a parameter cannot be `{0}`";
    warning PRECISE_INPUT: "'precise' : qualifier has no effect on non-output parameters ", "`precise` has an effect only on `out` and `inout` parameters";
    error LITERAL_PARAMETER_TYPE: "'' : cannot use spirv_literal qualifier ", "only a `float`, `int`, `uint` or `bool` can be `spirv_literal`";
    error LITERAL_WITHOUT_INSTRUCTION: "'{0}' : 'spirv_literal' can only be used on functions defined with 'spirv_instruction' for argument {1}", "parameter {1} is `spirv_literal`, but `{0}` is no `spirv_instruction`";
    error DEFAULT_ARGUMENT: "'=' : default argument values are only available for builtins ", "a parameter cannot have a default value";
    error VARIADIC: "'...' : variadic argument specifier is only available for builtins ", "a function cannot take a variable number of arguments";
    error FUNCTION_NAME_TAKEN: "'{0}' : function name is redeclaration of existing name ", "`{0}` is already declared, so no function can have that name";
    error INLINE_AND_NOT: "'{0}' : function attributes are incompatible ", "`{0}` cannot be both `inline` and `noinline`";
    error OTHER_INSTRUCTION: "'{0}' : overloaded functions must have the same qualifiers spirv_instruction", "`{0}` was declared with another `spirv_instruction`";
    error OTHER_PARAMETER: "'{0}' : overloaded functions must have the same parameter {1} qualifiers for argument {2}", "parameter {2} was declared with another {1}";
    error OTHER_RESULT: "'{0}' : overloaded functions must have the same return type ", "`{0}` was declared with these parameters and another result";
    error SECOND_BODY: "'{0}' : function already has a body ", "`{0}` is already defined with these parameters";
    error MAIN_WITH_PARAMETERS: "'{0}' : function cannot take any parameter(s) ", "`{0}` takes no parameters";
    error MAIN_IN_LIBRARY: "'' : main function cannot be exported ", "a library cannot export the entry point `{0}`";
    error MAIN_WITH_RESULT: "'{0}' :  entry point cannot return a value", "the entry point returns `void`, not `{0}`";
    error NO_RETURN: "'' : function does not return a value: {0}", "`{0}` has no `return` with a value";
    error UNBOUND_FUNCTION: "'{0}' : can't find function ", "";
    error DEFAULT_SPECIALIZED: "'constant_id' : the default cannot depend on a specialization constant ", "the default of a constant with a `constant_id` cannot depend on specialization";
}
