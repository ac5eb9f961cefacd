//! Problems with variables, arrays and structs.

use spirant_source::Name;

use super::Speller;
use super::Spelt;

spirant_source::messages! {
    pub enum DeclarationProblem<'a> in "glsl" with Speller<'_>;

    error ReservedPrefix { name: Name }
        classic "'{name}' : identifiers starting with \"gl_\" are reserved "
        ours "names that start with `gl_` are reserved"
        example "int gl_a;";
    error UnderscoresForbidden { name: Name }
        classic "'{name}' : identifiers containing consecutive underscores (\"__\") are reserved, and an error if \
            version < 300 "
        ours "names that contain `__` are reserved"
        example "no-target 100 | int a__b;";
    warning UnderscoresReserved { name: Name }
        classic "'{name}' : identifiers containing consecutive underscores (\"__\") are reserved "
        ours "names that contain `__` are reserved"
        example "int a__b;";
    error Redefinition { name: Name, classic_detail: &'a str }
        classic "'{name}' : redefinition {classic_detail}"
        ours "`{name}` is already declared in this scope"
        example "int a; float a;";
    error VoidObject { name: Name }
        covers Declaration
        classic "'{name}' : illegal use of type 'void' "
        ours "`{name}` cannot be of type `void`"
        example "void a;";
    error ArrayWithoutName
        covers Type
        classic "'' : expect an array name "
        ours "this array type declares nothing"
        example "int[2];";
    warning UselessLayout
        covers Declaration
        classic "'layout' : useless application of layout qualifier "
        ours "this layout applies to nothing"
        example "layout(location = 0) in float;";
    error ModeOfOtherVariable { classic_layouts: &'a str, owner: &'a str }
        covers Declaration
        classic "'layout qualifier' : can only apply {classic_layouts} to {owner} "
        ours "only `{owner}` takes this layout"
        example "layout(depth_less) out float a;";
    error RedeclaredType { name: Name }
        covers Declaration
        classic "'redeclaration' : cannot change the type of {name}"
        ours "`{name}` must keep its type"
        example "in vec3 gl_FragCoord;";

    error ConstUninitialized { name: Name }
        classic "'{name}' : variables with qualifier 'const' must be initialized "
        ours "the constant `{name}` needs a value"
        example "const int a;";
    error ConstReference
        covers Declaration
        classic "'qualifier' : variables with reference type can't have qualifier 'const' "
        ours "a buffer reference cannot be `const`"
        example "GL_EXT_buffer_reference | layout(buffer_reference) buffer B { int a; }; B b; const B c = b;";
    error OpaqueStorage { ty: Spelt, name: Name, classic_kind: &'a str }
        covers Declaration
        classic "'{ty}' : {classic_kind} can only be used in uniform variables or function parameters: {name}"
        ours "`{name}` is of type `{ty}`, so it must be a uniform or a parameter"
        example "sampler2D a;"
        example "opengl | atomic_uint a;"
        example "GL_EXT_ray_query | accelerationStructureEXT a;";
    error TensorStorage { ty: Spelt, name: Name }
        covers Declaration
        classic "'tensorARM' : tensorARM types can only be used in uniform variables or function parameters: {name}"
        ours "`{name}` is of type `{ty}`, so it must be a uniform or a parameter"
        example "comp GL_ARM_tensors | tensorARM<int, 1> a;";
    error StructHoldsOpaque { ty: Spelt, name: Name, held: &'a str }
        classic "'{ty}' : non-uniform struct contains {held}: {name}"
        ours "`{name}` holds {held}, so it must be a uniform or a parameter"
        example "struct S { sampler2D a; } s;";
    error AttachmentStorage { ty: Spelt, name: Name }
        covers Declaration
        classic "'{ty}' : can only be used in tileImageEXT variables or function parameters: {name}"
        ours "`{name}` is of type `{ty}`, so it must be `tileImageEXT` or a parameter"
        example "GL_EXT_shader_tile_image | attachmentEXT a;";
    error HitObjectStorage { ty: &'a str, name: Name }
        covers Declaration
        classic "'{ty}' : {ty} can only be declared in global or function scope with no storage qualifier: {name}"
        ours "a `{ty}` takes no storage qualifier"
        example "rgen GL_EXT_ray_tracing GL_NV_shader_invocation_reorder | uniform hitObjectNV a;";
    error StructHoldsHitObject { holder: Name, name: Name, held: &'a str }
        classic "'{holder}' : struct is not allowed to contain {held}: {name}"
        ours "a struct cannot hold a `{held}`"
        example "rgen GL_EXT_ray_tracing GL_NV_shader_invocation_reorder | struct S { hitObjectNV a; } s;";
    error LooseUniform { name: Name }
        covers Declaration
        classic "'non-opaque uniforms outside a block' : not allowed when using GLSL for Vulkan "
        ours "in Vulkan the uniform `{name}` must be a member of a block"
        example "uniform float a;";
    error UniformWithoutLocation { name: Name }
        classic "'{name}' : non-opaque uniform variables need a layout(location=L) "
        ours "the uniform `{name}` needs `layout(location = ...)`"
        example "opengl | uniform float a;";
    error StorageFloatVarying { family: &'a str }
        covers Declaration
        classic "'{family} types not allowed as input/output' : qualifier "
        ours "an input or output cannot be of a {family} type"
        example "GL_EXT_bfloat16 | layout(location = 0) out bfloat16_t a;";
    error SubByteStorage
        covers Declaration
        classic "'sub-byte sized types not allowed in storage class' : qualifier "
        ours "only plain variables and constants can be narrower than a byte"
        example "comp GL_EXT_float_e2m1 | shared floate2m1_t a;";
    error SharedCooperativeMatrix
        covers Declaration
        classic "'Cooperative matrix types must not be used in shared memory' : qualifier "
        ours "a cooperative matrix cannot be `shared`"
        example "coopmat | shared M a;";
    error EsInputStruct { name: Name, classic_kind: &'a str, held: &'a str }
        classic "'{name}' : A {classic_kind}structure containing an {held} is not allowed as input in ES "
        ours "in ESSL, a struct that is an input cannot hold any {held}"
        example "geom 320es | struct S { float a[2]; }; layout(location = 0) in S s[];";

    error SizeNotConstant
        classic "'' : array size must be a constant integer expression"
        ours "the size of an array must be a constant integer"
        example "int n; int a[n + 1];";
    error SizeNotPositive
        classic "'' : array size must be a positive integer"
        ours "the size of an array must be at least 1"
        example "int a[1 - 1];";
    error SizeRequired
        covers Type
        classic "'' : array size required "
        ours "this array needs a size"
        example "struct S { int a[]; };";
    error InnerUnsized
        covers Type
        classic "'[]' : only outermost dimension of an array of arrays can be implicitly sized "
        ours "only the first dimension can go without a size"
        example "int a[2][];";
    error InnerSpecialized
        covers Type
        classic "'[]' : only outermost dimension of an array of arrays can be a specialization constant "
        ours "only the first dimension can be a specialization constant here"
        example "layout(constant_id = 0) const int N = 1; layout(binding = 0) uniform B { int a[2][N]; };";
    error MemberRedeclared { name: Name }
        classic "'{name}' : cannot redeclare a user-block member array "
        ours "`{name}` is a member of a block, and cannot be redeclared"
        example "layout(binding = 0) buffer B { int a[]; }; int a[2];";
    error RedeclaredAsArray { name: Name }
        covers Type
        classic "'{name}' : redeclaring non-array as array "
        ours "`{name}` is already declared, and not as an array"
        example "int a; int a[2];";
    error RedeclaredElement { name: Name }
        classic "'{name}' : redeclaration of array with a different element type "
        ours "`{name}` is already declared with another type of element"
        example "int a[]; float a[2];";
    error RedeclaredDimensions { name: Name }
        covers Type
        classic "'{name}' : redeclaration of array with a different array dimensions or sizes "
        ours "`{name}` is already declared with other dimensions"
        example "int a[][2]; int a[2][3];";
    error RedeclaredSized { name: Name }
        covers Type
        classic "'{name}' : redeclaration of array with size "
        ours "`{name}` already has a size"
        example "int a[2]; int a[3];";

    error NestedDefinition { kind: &'a str }
        classic "'' : cannot nest a {kind} definition inside a structure or block "
        ours "define this {kind} before the struct or block that uses it"
        example "struct S { struct T { int a; } t; };";
    error NotOnMembers { word: &'a str }
        classic "'{word}' : not allowed on block or structure members "
        ours "a member cannot be `{word}`"
        example "tesc | out B { patch float a; } b[];";
    error DuplicateMember { name: Name }
        classic "'' : duplicate member name: {name}"
        ours "there is already a member called `{name}`"
        example "struct S { int a; int a; };";
    error QualifiedStructMember { name: Name, kind: &'a str }
        covers Declaration
        classic "'{name}' : cannot use {kind} on structure members "
        ours "`{name}` is a member of a struct, which takes no {kind}"
        example "struct S { flat int a; };";
    error StructTooLarge { levels: u32, members: u64 }
        classic "'struct' : type is too large (the limits are {levels} levels and {members} members)"
        ours "this struct is past the limit of {levels} levels of nesting or {members} members in all"
        example "struct S0 { int a; }; `15*struct S@ { S$ a, b; };`";

    error RequalifiedUndeclared { name: Name }
        classic "'{name}' : identifier not previously declared "
        ours "cannot find `{name}` in this scope"
        example "vert | invariant gl_Positon;";
    error RequalifiedFunction { name: Name }
        classic "'{name}' : cannot re-qualify a function name "
        ours "`{name}` is a function, and takes no qualifiers"
        example "void f() {} invariant f;";
    error RequalifiedWrongly { name: Name }
        covers Declaration
        classic "'{name}' : cannot add storage, auxiliary, memory, interpolation, layout, or precision qualifier to \
            an existing variable "
        ours "only `invariant` and `precise` can be added to `{name}`"
        example "int a; flat a;";
    error RequalifiedAfterUse { word: &'a str, name: Name }
        classic "'{word}' : cannot change qualification after use "
        ours "`{name}` has already been used, so it cannot become `{word}`"
        example "vert | void f() { gl_Position; } invariant gl_Position;";
    warning UnknownRequalification
        covers Declaration
        classic "'' : unknown requalification "
        ours "this qualifier has no effect"
        example "GL_EXT_nonuniform_qualifier | int a; nonuniformEXT a;";
}
