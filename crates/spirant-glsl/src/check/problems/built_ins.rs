//! Problems with built-in variables and blocks, and with arrays that a stage's layout sizes.

use spirant_source::Name;

use super::Speller;
use super::Spelt;

spirant_source::messages! {
    pub enum BuiltInProblem<'a> in "glsl" with Speller<'_>;

    error OtherPrimitive { name: Name, layout: &'a str }
        classic "'{name}' : cannot be used (output primitive type mismatch) "
        ours "`{name}` can be used only after `layout({layout}) out;`"
        example "mesh GL_EXT_mesh_shader | layout(points) out; void main() { gl_PrimitiveLineIndicesEXT; }";
    error IndexPastLimit { name: &'a str, index: i64, limit: i32 }
        classic "'[' : {name} array index out of range '{index}'"
        ours "index {index} is out of range: `{name}` has at most {limit} elements"
        example "vert | { gl_ClipDistance[8] = 0.0; }";
    error SizePastLimit { name: Name, constant: &'a str, limit: i32 }
        covers Type
        classic "'{name} array size' : must be less than or equal to {constant} ({limit})"
        ours "`{name}` can have at most `{constant}` ({limit}) elements"
        example "vert | out float gl_ClipDistance[9];";

    error RedeclaredAfterUse { name: Name }
        classic "'{name}' : cannot redeclare after use "
        ours "`{name}` must be redeclared before it is used"
        example "void f() { gl_FragCoord; } in vec4 gl_FragCoord;";
    error RedeclaredWithLayout { name: Name }
        covers Declaration
        classic "'redeclaration' : cannot apply layout qualifier to {name}"
        ours "`{name}` takes no layout qualifier"
        example "vert no-target 140 GL_ARB_separate_shader_objects | layout(location = 0) out vec4 gl_FrontColor;";
    error RedeclaredStorageOrAuxiliary { name: Name }
        covers Declaration
        classic "'redeclaration' : cannot change storage, memory, or auxiliary qualification of {name}"
        ours "`{name}` must keep its storage, and takes no memory or auxiliary qualifier"
        example "no-target 130 | centroid in vec4 gl_Color;";
    error RedeclaredInterpolation { name: Name }
        covers Declaration
        classic "'redeclaration' : cannot change interpolation qualification of {name}"
        ours "`{name}` must keep its interpolation"
        example "vert no-target 130 GL_ARB_separate_shader_objects | flat out vec4 gl_Position;";
    error RedeclaredQualifiers { name: Name }
        covers Declaration
        classic "'redeclaration' : cannot change qualification of {name}"
        ours "a redeclaration of `{name}` can only give it a size"
        example "vert | flat out float gl_ClipDistance[2];";
    error RedeclaredBeyondLayout { name: Name }
        covers Declaration
        classic "'redeclaration' : can only change layout qualification of {name}"
        ours "a redeclaration of `{name}` can only add layout qualifiers"
        example "flat in vec4 gl_FragCoord;";
    error RedeclaredStorage { name: Name, direction: &'a str }
        covers Declaration
        classic "'redeclaration' : cannot change {direction} storage qualification of {name}"
        ours "`{name}` must stay an {direction}"
        example "out vec4 gl_FragCoord;";
    error RedeclaredDifferently { name: Name }
        covers Declaration
        classic "'redeclaration' : cannot redeclare with different qualification: {name}"
        ours "all redeclarations of `{name}` must have the same layout qualifiers"
        example "no-target | in vec4 gl_FragCoord; layout(origin_upper_left) in vec4 gl_FragCoord;";
    error RedeclaredTest { name: Name, test: &'a str }
        covers Declaration
        classic "'redeclaration' : all redeclarations must use the same {test} layout on {name}"
        ours "all redeclarations of `{name}` must have the same {test} layout"
        example "layout(depth_less) out float gl_FragDepth; layout(depth_greater) out float gl_FragDepth;";
    error RedeclaredNeedlessly { name: Name, layout: &'a str }
        classic "'redeclaration' : redeclaration only allowed for {layout} layout {name}"
        ours "`{name}` can be redeclared only to give it the layout {layout}"
        example "out int gl_SampleMask[];";
    error MicromapRestated { name: Name }
        classic "'redeclaration' : cannot restate the type or specify a value with constant_id; use \
            'layout(constant_id = N) {name};' {name}"
        ours "write `layout(constant_id = ...) {name};` without a type or a value"
        example "comp GL_EXT_ray_query GL_EXT_opacity_micromap_ray_query_mode | \
            layout(constant_id = 0) const bool gl_EnableOpacityMicromapEXT = true;";
    error MicromapNotConstant { name: Name }
        classic "'redeclaration' : can only be redeclared as 'const bool {name} = <true|false>;' or \
            'layout(constant_id = N) {name};' {name}"
        ours "`{name}` must be redeclared as a `const bool`"
        example "comp GL_EXT_ray_query GL_EXT_opacity_micromap_ray_query_mode | bool gl_EnableOpacityMicromapEXT;";

    error UnknownBlock { name: Name }
        covers Declaration
        classic "'block declaration' : cannot redeclare block:  {name}"
        ours "there is no built-in block `{name}`, and names that start with `gl_` are reserved"
        example "vert | out gl_PerVertx { vec4 gl_Position; };";
    error UserInstanceName { name: Name }
        covers Declaration
        classic "'{name}' : cannot redeclare a built-in block with a user name "
        ours "a built-in block must keep its instance name, which is not `{name}`"
        example "vert | out gl_PerVertex { vec4 gl_Position; } a;";
    error NothingToRedeclare { name: Name }
        covers Declaration
        classic "'{name}' : no declaration found for redeclaration "
        ours "this stage has no `{name}` to redeclare"
        example "vert | out gl_PerVertex { vec4 gl_Position; } gl_out[];";
    error BlockRedeclaredLate { name: Name }
        covers Declaration
        classic "'{name}' : can only redeclare a built-in block once, and before any use "
        ours "`{name}` can be redeclared only once, and before it is used"
        example "vert | `2*out gl_PerVertex { vec4 gl_Position; };`";
    error NotABlock { name: Name }
        covers Declaration
        classic "'{name}' : cannot redeclare a non block as a block "
        ours "`{name}` is not part of a block here"
        example "vert | out gl_PerVertex { int gl_VertexIndex; };";
    error ExtraMembers { name: Name }
        covers Declaration
        classic "'{name}' : block redeclaration has extra members "
        ours "a redeclaration cannot add members to `{name}`"
        example "vert | out gl_PerVertex { vec4 gl_Position; float a; };";
    error BlockArrayness { name: Name }
        covers Declaration
        classic "'{name}' : cannot change arrayness of redeclared block "
        ours "`{name}` must be redeclared with as many dimensions as it has"
        example "geom | in gl_PerVertex { vec4 gl_Position; } gl_in;";
    error BlockLength { name: Name, length: u32 }
        covers Declaration
        classic "'{name}' : cannot change array size of redeclared block "
        ours "the array of `{name}` must keep its size, {length}"
        example "tesc | in gl_PerVertex { vec4 gl_Position; } gl_in[3];";
    error BuiltInMemberType { name: Name, ty: Spelt }
        covers Declaration
        classic "'{name}' : cannot redeclare block member with a different type "
        ours "`{name}` must keep its type, `{ty}`"
        example "vert | out gl_PerVertex { vec3 gl_Position; };";
    error MemberArrayness { name: Name }
        covers Declaration
        classic "'{name}' : cannot change arrayness of redeclared block member "
        ours "`{name}` must be redeclared with as many dimensions as it has"
        example "vert | out gl_PerVertex { vec4 gl_Position[2]; };";
    error MemberLacks { name: Name, qualifier: &'a str }
        covers Declaration
        classic "'{name}' : missing {qualifier} to redeclared block member "
        ours "`{name}` must keep its {qualifier}"
        example "mesh GL_NV_mesh_shader | out gl_MeshPerVertexNV { vec4 gl_PositionPerViewNV[]; } gl_MeshVerticesNV[];";
    error MemberGains { name: Name, qualifier: &'a str }
        covers Declaration
        classic "'{name}' : cannot add {qualifier} to redeclared block member "
        ours "`{name}` takes no {qualifier}"
        example "vert | out gl_PerVertex { layout(location = 0) vec4 gl_Position; };";
    error BuiltInMemberContradicts { classic_id: &'a str, id: &'a str }
        covers Declaration
        classic "'{classic_id}' : member cannot contradict block (or what block inherited from global) "
        ours "a member must have the same `{id}` as its block"
        example "vert | out gl_PerVertex { layout(xfb_buffer = 1) vec4 gl_Position; };";
    error NoViews
        covers Type
        classic "'perviewNV' : requires a view array dimension "
        ours "a `perviewNV` output needs a dimension for the views"
        example "mesh GL_NV_mesh_shader | layout(location = 0) perviewNV out float a[];";
    error ViewCount
        covers Type
        classic "'[]' : mesh view output array size must be gl_MaxMeshViewCountNV or implicitly sized "
        ours "the dimension for views must be unsized or `gl_MaxMeshViewCountNV`"
        example "mesh GL_NV_mesh_shader | layout(location = 0) perviewNV out float a[][3];";

    error PatchLength
        covers Type
        classic "'[]' : tessellation input array size must be gl_MaxPatchVertices or implicitly sized "
        ours "an input array of a tessellation shader must be unsized or have `gl_MaxPatchVertices` elements"
        example "tesc | layout(location = 0) in float a[3];";
    error LayoutLength { classic_layout: &'a str, classic_complaint: &'a str, name: Name, length: u32, wanted: u32 }
        covers Type
        classic "'{classic_layout}' : {classic_complaint} {name}"
        ours "`{name}` has {length} elements, but the stage's layout gives it {wanted}"
        example "geom | layout(lines) in; layout(location = 0) in float a[3];"
        example "tesc | layout(vertices = 3) out; layout(location = 0) out float a[2];"
        example "mesh GL_EXT_mesh_shader | layout(max_vertices = 3) out; layout(location = 0) out float a[2];";
}
