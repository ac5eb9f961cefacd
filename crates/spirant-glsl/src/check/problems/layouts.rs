//! Problems with layout qualifiers, their values, and what they are put on.

use spirant_source::Name;

use super::Speller;
use super::Spelt;

spirant_source::messages! {
    pub enum LayoutProblem<'a> in "glsl" with Speller<'_>;

    error UnknownLayout { id: &'a str }
        classic "'{id}' : unrecognized layout identifier, or qualifier requires assignment (e.g., binding = 4) "
        ours "this stage has no layout qualifier `{id}` without a value"
        example "layout(std14) uniform;"
        example "layout(binding) uniform sampler2D a;";
    error UnknownLayoutSetting { id: &'a str }
        classic "'{id}' : there is no such layout identifier for this stage taking an assigned value "
        ours "this stage has no layout qualifier `{id}` with a value"
        example "layout(locaton = 0) out vec4 a;";
    error UnknownBlendEquation { id: &'a str }
        classic "'blend_support' : unknown blend equation "
        ours "`{id}` names no blend equation"
        example "layout(blend_support_scren) out;";
    error ComputeOnlyLayout { id: &'a str }
        classic "'{id}' : can only apply to compute shaders "
        ours "`{id}` is for compute shaders"
        example "task GL_EXT_mesh_shader GL_NV_compute_shader_derivatives | layout(derivative_group_quadsNV) in;";
    error NegativeLayoutValue { id: &'a str }
        covers Item
        classic "'layout-id value' : cannot be negative "
        ours "`{id}` cannot be negative"
        example "layout(location = -1) out vec4 a;";
    error LayoutValueNotFixed { id: &'a str }
        covers Item
        classic "'{id}' : needs a literal integer "
        ours "`{id}` needs a value that is known at compile time"
        example "layout(constant_id = 0) const int N = 1; layout(location = N) out vec4 a;";
    error HeapOffsetNotFixed
        covers Item
        classic "'heap_offset' : must be a literal or read-only variable value "
        ours "`heap_offset` takes a constant or a read-only variable"
        example "GL_EXT_descriptor_heap GL_EXT_structured_descriptor_heap | uint n; \
            layout(heap_offset = n) resourceheap B { texture2D a; } b;";
    error LayoutValueTooLarge { id: &'a str, classic_what: &'a str, most: u32 }
        covers Item
        classic "'{id}' : {classic_what} is too large "
        ours "`{id}` is at most {most}"
        example "layout(location = 0, component = 4) out float a;";
    error NotAPowerOfTwo { id: &'a str }
        covers Item
        classic "'{id}' : must be a power of 2 "
        ours "`{id}` must be a power of two"
        example "layout(binding = 0, align = 3) uniform B { int a; };";
    error NotAboveZero { id: &'a str }
        covers Item
        classic "'{id}' : must be greater than 0 "
        ours "`{id}` is at least 1"
        example "tesc | layout(vertices = 0) out;";
    error BelowOne { id: &'a str }
        covers Item
        classic "'{id}' : must be at least 1 "
        ours "`{id}` is at least 1"
        example "comp | layout(local_size_x = 0) in;";
    error CountTooLarge { id: &'a str, limit: &'a str }
        covers Item
        classic "'{id}' : too large, must be less than {limit} "
        ours "`{id}` is at most `{limit}`"
        example "geom | layout(max_vertices = 9999) out;";
    error IndexNotBinary
        covers Item
        classic "'index' : value must be 0 or 1 "
        ours "`index` is 0 or 1"
        example "layout(location = 0, index = 2) out vec4 a;";
    error BankOutOfRange { most: u32 }
        covers Item
        classic "'bank' : bank out of range "
        ours "`bank` is at most {most}"
        example "GL_NV_push_constant_bank | layout(push_constant, bank = 999) uniform B { int a; };";
    error ConstantIdReused { id: u32 }
        covers Item
        classic "'constant_id' : specialization-constant id already used "
        ours "another constant has `constant_id = {id}`"
        example "`2*layout(constant_id = 0) const int a$ = 1;`";
    error ConstantIdTarget { classic_rule: &'a str }
        covers Declaration
        classic "'constant_id' : {classic_rule} "
        ours "only a `const` scalar takes a `constant_id`"
        example "layout(constant_id = 0) int a = 1;"
        example "layout(constant_id = 0) const vec2 a = vec2(0);";

    error NeedsOtherLayout { id: &'a str, needed: &'a str }
        covers Declaration
        classic "'{id}' : must specify '{needed}' to use '{id}' "
        ours "`{id}` needs `{needed}` too"
        example "layout(component = 1) out float a;";
    error OnlyOnOutput { id: &'a str }
        covers Declaration
        classic "'{id}' : can only be used on an output "
        ours "only an output takes `{id}`"
        example "layout(location = 0, index = 1) in vec4 a;";
    error OnlyWith { id: &'a str, needed: &'a str }
        covers Declaration
        classic "'{id}' : can only be used with {needed} "
        ours "`{id}` goes only with {needed}"
        example "layout(push_constant) buffer B { int a; };"
        example "layout(index = 0) out vec4 a;"
        example "layout(push_constant) uniform sampler2D a;"
        example "layout(binding = 0, input_attachment_index = 0) uniform sampler2D a;"
        example "GL_EXT_buffer_reference | layout(buffer_reference) uniform;"
        example "rgen GL_EXT_ray_tracing | layout(shaderRecordEXT) uniform B { int a; };";
    error NotWith { id: &'a str, rival: &'a str }
        covers Declaration
        classic "'{id}' : cannot be used with {rival} "
        ours "`{id}` does not go with `{rival}`"
        example "layout(push_constant, set = 0) uniform B { int a; };";
    error OnlyInMemory { ids: &'a str }
        covers Declaration
        classic "'layout' : {ids} can only be used on a uniform or buffer "
        ours "only uniforms and buffers take {ids}"
        example "layout(location = 0, std140) out vec4 a;";
    error NotOnVariable { id: &'a str, classic_what: &'a str }
        covers Declaration
        classic "'{id}' : cannot specify {classic_what}on a variable declaration "
        ours "only blocks and their members take this {id}"
        example "layout(binding = 0, std140) uniform sampler2D a;";
    error OnlyOnBlock { id: &'a str, storage: &'a str }
        covers Declaration
        classic "'{id}' : can only specify on a {storage} block "
        ours "only a {storage} block takes `{id}`"
        example "cascade | layout(push_constant, std140) uniform sampler2D a;";
    error HitAttributeLayout
        covers Declaration
        classic "'hitAttributeNV' : cannot apply layout qualifiers to hitAttributeNV variable "
        ours "a hit attribute takes no layout"
        example "rint GL_EXT_ray_tracing | layout(location = 0) hitAttributeEXT vec2 a;";
    error SharedBlockSpirv
        covers Declaration
        classic "'shared block' : shared block requires at least SPIR-V 1.4 "
        ours "a `shared` block needs SPIR-V 1.4"
        example "comp vulkan1.0 | shared B { int a; };";
    error OffsetOnBlock
        covers Declaration
        classic "'offset' : only applies to block members, not blocks "
        ours "members take an `offset`, their block does not"
        example "layout(binding = 0, offset = 4) uniform B { int a; };";
    error PushConstantArray
        covers Declaration
        classic "'push_constant' : Push constants blocks can't be an array "
        ours "a push constant block cannot be an array"
        example "layout(push_constant) uniform B { int a; } b[2];";
    error SubpassWithTileImage { ty: Spelt }
        classic "'{ty}' : cannot be used with GL_EXT_shader_tile_image enabled "
        ours "`{ty}` does not go with `GL_EXT_shader_tile_image`"
        example "GL_EXT_shader_tile_image | layout(binding = 0, input_attachment_index = 0) uniform subpassInput a;";
    error SubpassWithoutIndex
        classic "'subpass' : requires an input_attachment_index layout qualifier "
        ours "this subpass input needs `layout(input_attachment_index = ...)`"
        example "layout(binding = 0) uniform subpassInput a[2];";
    error BindingStorage
        covers Declaration
        classic "'binding' : requires uniform or buffer or tile image storage qualifier "
        ours "only uniforms and buffers take a `binding`"
        example "layout(location = 0, binding = 0) out vec4 a;";

    error LocationStorage
        covers Declaration
        classic "'location' : can only apply to uniform, buffer, in, or out storage qualifiers "
        ours "only inputs, outputs and uniforms take a `location`"
        example "layout(location = 0) int a;";
    error LocationNotFor { what: &'a str }
        covers Declaration
        classic "'location' : cannot apply to {what} "
        ours "a `location` does not apply to {what}"
        example "layout(binding = 0, location = 0) uniform B { int a; };";
    error LocationMissing { name: Name }
        covers Declaration
        classic "'location' : SPIR-V requires location for user input/output "
        ours "`{name}` needs `layout(location = ...)`"
        example "out vec4 a;"
        example "in B { float a; };";
    error AttachmentLocation { ty: Spelt }
        covers Declaration
        classic "'location' : only applies to {ty} with storage tileImageEXT"
        ours "`{ty}` takes a `location` only as `tileImageEXT`"
        example "GL_EXT_shader_tile_image | layout(location = 0) uniform attachmentEXT a;";
    error CounterLocation
        covers Declaration
        classic "'location' : cannot specify on atomic counter "
        ours "an atomic counter takes no `location`"
        example "opengl | layout(binding = 0, location = 0) uniform atomic_uint a;";
    error FragmentLocationTooLarge { most: i32 }
        covers Declaration
        classic "'location' : too large for fragment output "
        ours "there are only {most} draw buffers"
        example "layout(location = 99) out vec4 a;";
    error LocationOverlap { location: u32 }
        covers Declaration
        classic "'location' : overlapping use of location {location}"
        ours "location {location} is already taken"
        example "`2*layout(location = 0) out vec4 a$;`";
    error AliasesDiffer { location: u32 }
        covers Declaration
        classic "'location' : the aliases sharing the location {location} must be the same basic type and \
            interpolation qualification"
        ours "what shares location {location} must have one component type and one interpolation"
        example "layout(location = 0) out float a; layout(location = 0, component = 1) out int b;";
    error ComponentsOverflow
        covers Declaration
        classic "'component' : type overflows the available 4 components "
        ours "this does not fit in the four components of its location"
        example "layout(location = 0, component = 2) out vec3 a;";
    error ComponentOfAggregate
        covers Declaration
        classic "'component' : cannot apply to a matrix, structure, or block "
        ours "only scalars and vectors take a `component`"
        example "layout(location = 0, component = 0) in mat2 a;";
    error OddDoubleComponent
        covers Declaration
        classic "'component' : doubles cannot start on an odd-numbered component "
        ours "a double starts at component 0 or 2"
        example "layout(location = 0, component = 1) flat in double a;";
}
