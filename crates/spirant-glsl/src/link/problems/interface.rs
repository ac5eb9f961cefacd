//! Problems with two declarations of one thing.

use spirant_source::{Name, Names, Text};

spirant_source::messages! {
    pub enum InterfaceProblem<'a> in "link" with Names;

    error Mismatch { aspect: Text<'a>, name: Name }
        covers Declaration
        classic "{aspect} must match:"
        ours "the declarations of `{name}` differ in {aspect}"
        example "vert auto-map | out vec2 a; |+| in vec3 a;"
        example "vert opengl | layout(binding = 0) uniform sampler2D a; |+| layout(binding = 1) uniform sampler2D a;"
        example "int a; |+| bare | #version 460\nconst int a = 1;"
        example "invariant layout(location = 0) out float a; |+| bare | #version 460\n\
            layout(location = 0) out float a;"
        example "precise float a; |+| bare | #version 460\nfloat a;"
        example "layout(location = 0) flat in float a; |+| bare | #version 460\nlayout(location = 0) in float a;"
        example "layout(binding = 0, r8) coherent uniform image2D a; |+| bare | #version 460\n\
            layout(binding = 0, r8) uniform image2D a;"
        example "layout(binding = 0) uniform B { layout(row_major) mat2 a; }; |+| bare | #version 460\n\
            layout(binding = 0) uniform B { mat2 a; };"
        example "vert no-target 310es | uniform lowp int a; |+| 310es | uniform highp int a;";
    line MismatchDetail { line: &'a str }
        classic "{line}"
        example "vert auto-map | out vec2 a; |+| in vec3 a;";
    error LengthMismatch { name: Name }
        covers Declaration
        classic "Array sizes must be compatible:"
        ours "the declarations of `{name}` differ in their array sizes"
        example "vert auto-map | out float a[2]; |+| in float a[3];";
    error MemberMismatch { block: Name, first: &'a str, second: &'a str }
        covers Declaration
        classic "Member names and types must match:\n    Block: {block}\n        {first}\n        {second}"
        ours "the declarations of `{block}` differ in the name or type of a member"
        example "vert auto-map | uniform B { int a; }; |+| uniform B { float a; };";
    error ExtraMember { having: &'a str, lacking: &'a str, block: Name, member: Name }
        covers Declaration
        classic "{having} block member has no corresponding member in {lacking} block:\n    {having} stage: Block: \
            {block}, Member: {member}\n    {lacking} stage: Block: {block}, Member: n/a "
        ours "only one declaration of `{block}` has the member `{member}`"
        example "vert auto-map | uniform B { int a; } b; |+| uniform B { int a, c; } b;";
    error LooseUniformMismatch { name: Name, first: &'a str, second: &'a str }
        covers Declaration
        classic "Types must match:\n    {name}: {first} versus {second}"
        ours "the declarations of `{name}` differ in their types"
        example "vert relaxed-vulkan auto-map | uniform int a; |+| uniform float a;";
    error InitializerMismatch { name: Name }
        classic "Initializers must match:\n    {name}"
        ours "the declarations of `{name}` differ in their values"
        example "vert no-target | uniform int a = 1; |+| uniform int a = 2;";
    error HalfAnonymous { name: Name }
        covers Declaration
        classic "Matched Uniform or Storage blocks must all be anonymous, or all be named:"
        ours "either all declarations of `{name}` have an instance name, or none"
        example "vert auto-map | uniform B { int a; }; |+| uniform B { int a; } b;";
    warning InstanceNames { name: Name }
        covers Declaration
        classic "Matched shader interfaces are using different instance names."
        ours "the declarations of `{name}` have different instance names"
        example "vert auto-map | uniform B { int a; } b; |+| uniform B { int a; } c;";
    error IndexBeyondLength { name: Name }
        classic "Implicit size of unsized array doesn't match same symbol among multiple shaders."
        ours "`{name}` is indexed beyond the size that another shader gives it"
        example "int a[2]; |+| bare | #version 460\nint a[]; void f() { a[2]; }";
    error GeometryInputLength { name: Name }
        classic "Not all array sizes match across all geometry shaders in the program"
        ours "the files of the geometry stage give `{name}` different sizes"
        example "geom | layout(lines) in; layout(points, max_vertices = 1) out; layout(location = 0) in float a[]; \
            |+| geom bare | #version 460\nlayout(location = 0) in float a[]; void f() { a[2]; }";
    error LinkedMemberNameTaken { name: Name, ty: &'a str }
        classic "Anonymous member name used for global variable or other anonymous member: \n{ty}"
        ours "`{name}` names both a member of a block without an instance name and another global"
        example "int a; |+| bare | #version 460\nlayout(binding = 0) uniform B { int a; };";
    error UnfedInput { stage: &'a str, before: &'a str, declaration: &'a str, name: &'a str }
        classic "Linking {stage} and {before} stages: Preceding stage has no matching declaration for statically used \
            input:\n    {declaration}"
        ours "the {before} stage has no output for `{name}`"
        example "vert validate-io | int b; |+| layout(location = 0) in float a; void main() { a; }";
    error VaryingTypesDiffer { name: Name, read: &'a str, written: &'a str, before: &'a str, location: u32 }
        covers Declaration
        ours "`{name}` reads `{read}` from location {location}, where the {before} stage writes `{written}`"
        example "vert | layout(location = 0) out vec2 a; |+| layout(location = 0) in vec4 b;";
    error VaryingRatesDiffer { name: Name, location: u32 }
        covers Declaration
        ours "only one of `{name}` and the output at location {location} is per primitive"
        example "mesh GL_EXT_mesh_shader | layout(points, max_vertices = 1, max_primitives = 1) out; \
            layout(location = 0) perprimitiveEXT out float a[]; |+| layout(location = 0) in float a;";
    warning NamesakeElsewhere { name: Name }
        covers Declaration
        ours "`{name}` is not fed by the output of that name, which is in another place"
        example "vert | layout(location = 0) out vec2 a; |+| layout(location = 1) in vec2 a;";
    error BindingShared { name: Name, other: Name, set: u32, binding: u32 }
        covers Declaration
        ours "`{name}` and another stage's `{other}` need different descriptors, \
            but both have binding {binding} of set {set}"
        example "vert | layout(binding = 0) uniform sampler2D a; |+| layout(binding = 0) uniform sampler3D a;";
    error BlocksDisagree { block: Name, member: Name, other: Name }
        covers Declaration
        ours "`{member}` of `{block}` differs in its type or offset from `{other}`, \
            which another stage has in the same memory"
        example "vert | layout(binding = 0) uniform B { int a; }; |+| layout(binding = 0) uniform B { float a; };";
}
