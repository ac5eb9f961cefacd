//! Problems with declarations that have no type: defaults, and the modes of a stage.

use super::Speller;

spirant_source::messages! {
    pub enum ModeProblem<'a> in "glsl" with Speller<'_>;

    error DefaultWithQualifier
        covers Declaration
        classic "'qualifier' : cannot use auxiliary, memory, interpolation, or precision qualifier in a default \
            qualifier declaration (declaration with no type) "
        ours "a declaration without a type takes only a layout and a storage"
        example "flat in;";
    error DefaultWithOffset
        covers Declaration
        classic "'layout qualifier' : cannot use offset or align qualifiers in a default qualifier declaration \
            (declaration with no type) "
        ours "`offset` and `align` have no defaults"
        example "layout(align = 16) uniform;";
    error DefaultStorage
        covers Declaration
        classic "'' : default qualifier requires 'uniform', 'buffer', 'in', 'out' or 'shared' storage qualification "
        ours "a declaration without a type needs `uniform`, `buffer`, `in`, `out` or `shared`"
        example "const;";
    error NoDefault { id: &'a str, classic_advice: &'a str }
        covers Declaration
        classic "'{id}' : cannot declare a default, {classic_advice} "
        ours "`{id}` has no default: put it on a declaration"
        example "layout(binding = 0) uniform;"
        example "layout(location = 0) in;"
        example "layout(push_constant) uniform;"
        example "vert | layout(xfb_offset = 0) out;";

    error OnlyStandalone { id: &'a str }
        covers Declaration
        classic "'{id}' : can only apply to a standalone qualifier "
        ours "`{id}` is about the whole stage, so it stands in a declaration without a type"
        example "layout(location = 0, early_fragment_tests) in float a;";
    error CullingNotStandalone
        covers Declaration
        classic "'primitive_culling' : can only be applied as standalone "
        ours "write `layout(primitive_culling);` on its own"
        example "GL_EXT_ray_query GL_EXT_ray_flags_primitive_culling | layout(primitive_culling) int a;";
    error CullingWithStorage
        covers Declaration
        classic "'primitive_culling' : layout qualifier cannot have storage qualifiers "
        ours "write `layout(primitive_culling);` on its own"
        example "GL_EXT_ray_query GL_EXT_ray_flags_primitive_culling | layout(primitive_culling) in;";
    error ModeStorage { id: &'a str, storage: &'a str }
        covers Declaration
        classic "'{id}' : can only apply to '{storage}' "
        ours "`{id}` goes with `{storage}`"
        example "comp | layout(local_size_x = 1) out;";
    error ModeChanged { id: &'a str, classic_what: &'a str }
        covers Declaration
        classic "'{id}' : cannot change previously set {classic_what} "
        ours "`{id}` contradicts an earlier layout"
        example "comp | `2*layout(local_size_x = @) in;`";
    error PrimitiveStorage { id: &'a str, classic_joint: &'a str, classic_storage: &'a str }
        covers Declaration
        classic "'{id}' : cannot apply to{classic_joint} {classic_storage}"
        ours "`{id}` does not go with this storage qualifier"
        example "geom | layout(line_strip) in;"
        example "geom | layout(lines) out;"
        example "geom | layout(lines) uniform;";
    error LocalSizeTooLarge { classic_detail: &'a str, size: u32, limit: i32 }
        covers Declaration
        classic "'local_size' : too large{classic_detail} "
        ours "a local size of {size} is past the limit of {limit}"
        example "comp | layout(local_size_x = 99999) in;";
    error TwoDerivativeGroups
        classic "'derivative_group_quads* and derivative_group_linear*' : cannot be both specified "
        ours "derivatives are grouped in quads or linearly, not both"
        example "comp GL_KHR_compute_shader_derivatives | layout(derivative_group_quadsKHR, \
            derivative_group_linearKHR) in;";
    error QuadsOfOddSize
        classic "'derivative_group_quads' : requires local_size_x and local_size_y to be multiple of two "
        ours "derivatives in quads need an even `local_size_x` and `local_size_y`"
        example "comp GL_KHR_compute_shader_derivatives | layout(derivative_group_quadsKHR) in;";
    error LinearOfOddSize
        classic "'derivative_group_linear' : requires total group size to be multiple of four "
        ours "linear derivatives need a work group size that is a multiple of four"
        example "comp GL_KHR_compute_shader_derivatives | layout(derivative_group_linearKHR) in;";
    error DerivativeGroupMissing
        classic "'GL_KHR_compute_shader_derivatives' : requires one of derivative_group_quadsKHR or \
            derivative_group_linearKHR layout qualifiers "
        ours "`GL_KHR_compute_shader_derivatives` needs `layout(derivative_group_quadsKHR) in;` or its linear form"
        example "comp GL_KHR_compute_shader_derivatives | int a;";
}
