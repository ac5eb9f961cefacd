//! Problems with layout qualifiers.

spirant_source::catalogue! {
    error UNKNOWN_LAYOUT: "'{0}' : unrecognized layout identifier, or qualifier requires assignment (e.g., binding = 4) ", "this stage has no layout qualifier `{0}` without a value";
    error UNKNOWN_LAYOUT_SETTING: "'{0}' : there is no such layout identifier for this stage taking an assigned value ", "this stage has no layout qualifier `{0}` with a value";
    error UNKNOWN_BLEND_EQUATION: "'blend_support' : unknown blend equation ", "`{0}` names no blend equation";
    error COMPUTE_ONLY_LAYOUT: "'{0}' : can only apply to compute shaders ", "`{0}` is for compute shaders";
    error NEGATIVE_LAYOUT_VALUE: "'layout-id value' : cannot be negative ", "`{0}` cannot be negative";
    error LAYOUT_VALUE_NOT_FIXED: "'{0}' : needs a literal integer ", "`{0}` needs a value that is known at compile time";
    error HEAP_OFFSET_NOT_FIXED: "'heap_offset' : must be a literal or read-only variable value ", "`heap_offset` takes a constant or a read-only variable";
    error LAYOUT_VALUE_TOO_LARGE: "'{0}' : {1} is too large ", "`{0}` is at most {2}";
    error NOT_A_POWER_OF_TWO: "'{0}' : must be a power of 2 ", "`{0}` must be a power of two";
    error NOT_ABOVE_ZERO: "'{0}' : must be greater than 0 ", "`{0}` is at least 1";
    error BELOW_ONE: "'{0}' : must be at least 1 ", "`{0}` is at least 1";
    error COUNT_TOO_LARGE: "'{0}' : too large, must be less than {1} ", "`{0}` is at most `{1}`";
    error INDEX_NOT_BINARY: "'index' : value must be 0 or 1 ", "`index` is 0 or 1";
    error BANK_OUT_OF_RANGE: "'bank' : bank out of range ", "`bank` is at most {0}";
    error CONSTANT_ID_REUSED: "'constant_id' : specialization-constant id already used ", "another constant has `constant_id = {0}`";
    error CONSTANT_ID_TARGET: "'constant_id' : {0} ", "only a `const` scalar takes a `constant_id`";

    error NEEDS_OTHER_LAYOUT: "'{0}' : must specify '{1}' to use '{0}' ", "`{0}` needs `{1}` too";
    error ONLY_ON_OUTPUT: "'{0}' : can only be used on an output ", "only an output takes `{0}`";
    error ONLY_WITH: "'{0}' : can only be used with {1} ", "`{0}` goes only with {1}";
    error NOT_WITH: "'{0}' : cannot be used with {1} ", "`{0}` does not go with `{1}`";
    error ONLY_IN_MEMORY: "'layout' : {0} can only be used on a uniform or buffer ", "only uniforms and buffers take {0}";
    error NOT_ON_VARIABLE: "'{0}' : cannot specify {1}on a variable declaration ", "only blocks and their members take this {0}";
    error ONLY_ON_BLOCK: "'{0}' : can only specify on a {1} block ", "only a {1} block takes `{0}`";
    error HIT_ATTRIBUTE_LAYOUT: "'hitAttributeNV' : cannot apply layout qualifiers to hitAttributeNV variable ", "a hit attribute takes no layout";
    error SHARED_BLOCK_SPIRV: "'shared block' : shared block requires at least SPIR-V 1.4 ", "a `shared` block needs SPIR-V 1.4";
    error OFFSET_ON_BLOCK: "'offset' : only applies to block members, not blocks ", "members take an `offset`, their block does not";
    error PUSH_CONSTANT_ARRAY: "'push_constant' : Push constants blocks can't be an array ", "a push constant block cannot be an array";
    error SUBPASS_WITH_TILE_IMAGE: "'{0}' : cannot be used with GL_EXT_shader_tile_image enabled ", "`{0}` does not go with `GL_EXT_shader_tile_image`";
    error SUBPASS_WITHOUT_INDEX: "'subpass' : requires an input_attachment_index layout qualifier ", "this subpass input needs `layout(input_attachment_index = ...)`";
    warning RESOURCE_ARRAY_OF_ARRAYS: "'[][]' : Generating SPIR-V array-of-arrays, but Vulkan only supports single array level for this resource ", "";

    error LOCATION_STORAGE: "'location' : can only apply to uniform, buffer, in, or out storage qualifiers ", "only inputs, outputs and uniforms take a `location`";
    error LOCATION_NOT_FOR: "'location' : cannot apply to {0} ", "a `location` does not apply to {0}";
    error LOCATION_MISSING: "'location' : SPIR-V requires location for user input/output ", "`{0}` needs `layout(location = ...)`";
    error ATTACHMENT_LOCATION: "'location' : only applies to {0} with storage tileImageEXT", "`{0}` takes a `location` only as `tileImageEXT`";
    error COUNTER_LOCATION: "'location' : cannot specify on atomic counter ", "an atomic counter takes no `location`";
    error FRAGMENT_LOCATION_TOO_LARGE: "'location' : too large for fragment output ", "there are only {0} draw buffers";
    error LOCATION_OVERLAP: "'location' : overlapping use of location {0}", "location {0} is already taken";
    error ALIASES_DIFFER: "'location' : the aliases sharing the location {0} must be the same basic type and interpolation qualification", "what shares location {0} must have one component type and one interpolation";
    error COMPONENTS_OVERFLOW: "'component' : type overflows the available 4 components ", "this does not fit in the four components of its location";
    error COMPONENT_OF_AGGREGATE: "'component' : cannot apply to a matrix, structure, or block ", "only scalars and vectors take a `component`";
    error ODD_DOUBLE_COMPONENT: "'component' : doubles cannot start on an odd-numbered component ", "a double starts at component 0 or 2";

    error BINDING_STORAGE: "'binding' : requires uniform or buffer or tile image storage qualifier ", "only uniforms and buffers take a `binding`";
    error BINDING_TYPE: "'binding' : requires block, or sampler/image, or atomic-counter type ", "only blocks and opaque types take a `binding`";
    warning UNSIZED_BINDING: "'[]' : assuming binding count of one for compile-time checking of binding numbers for unsized array ", "this unsized array is assumed to take one binding";
    error SAMPLER_BINDING_TOO_LARGE: "'binding' : sampler binding not less than gl_MaxCombinedTextureImageUnits {0}", "there are only {1} texture units";
    error BLOCK_UNBOUND: "'binding' : uniform/buffer blocks require layout(binding=X) ", "this block needs `layout(binding = ...)`";
    error TEXTURE_UNBOUND: "'binding' : sampler/texture/image requires layout(binding=X) ", "a sampler, texture or image needs `layout(binding = ...)`";
    error COUNTER_UNBOUND: "'atomic_uint' : layout(binding=X) is required ", "an atomic counter needs `layout(binding = ...)`";
    error COUNTER_BINDING_TOO_LARGE: "'binding' : atomic_uint binding is too large{0} ", "there are only {1} bindings for atomic counters";
    error COUNTER_MISALIGNED: "'offset' : atomic counters offset should align based on 4: {0}", "the offset of an atomic counter is a multiple of 4, not {0}";
    error COUNTER_ARRAY_UNSIZED: "'atomic_uint' : array must be explicitly sized ", "an array of atomic counters needs a size";
    error COUNTER_OVERLAP: "'offset' : atomic counters sharing the same offset: {0}", "another atomic counter has offset {0}";

    error FORMAT_WITHOUT_IMAGE: "'{0}' : only apply to images ", "only an image takes the format `{0}`";
    error FORMAT_MISMATCH: "'{0}' : does not apply to {1} images ", "`{0}` is not a format for {1} images";
    error FORMAT_NEEDS_DIRECTION: "'{0}' : format requires readonly or writeonly memory qualifier ", "in ESSL an `{0}` image must be `readonly` or `writeonly`";

    error XFB_BUFFER_TOO_LARGE: "'xfb_buffer' : buffer is too large: gl_MaxTransformFeedbackBuffers is {0}", "there are only {0} transform feedback buffers";
    error XFB_STRIDE_TOO_LARGE: "'xfb_stride' : 1/4 stride is too large: gl_MaxTransformFeedbackInterleavedComponents is {0}", "a stride holds at most {0} components";
    error XFB_VALUE_TOO_LARGE: "'{0}' : {1} is too large: internal max is {2}", "`{0}` is at most {2}";
    error XFB_UNSIZED: "'xfb_offset' : unsized array in buffer {0}", "an array without a size cannot be captured";
    error XFB_OVERLAP: "'xfb_offset' : overlapping offsets at offset {0} in buffer {1}", "offset {0} of transform feedback buffer {1} is already taken";
    error XFB_MISALIGNED: "'xfb_offset' : {0} ", "`xfb_offset` must be a multiple of {1} for this type";
    error XFB_STRIDES_DIFFER: "'xfb_stride' : all stride settings must match for xfb buffer {0}", "transform feedback buffer {0} already has another stride";

    error DEFAULT_WITH_QUALIFIER: "'qualifier' : cannot use auxiliary, memory, interpolation, or precision qualifier in a default qualifier declaration (declaration with no type) ", "a declaration without a type takes only a layout and a storage";
    error DEFAULT_WITH_OFFSET: "'layout qualifier' : cannot use offset or align qualifiers in a default qualifier declaration (declaration with no type) ", "`offset` and `align` have no defaults";
    error DEFAULT_STORAGE: "'' : default qualifier requires 'uniform', 'buffer', 'in', 'out' or 'shared' storage qualification ", "a declaration without a type needs `uniform`, `buffer`, `in`, `out` or `shared`";
    error NO_DEFAULT: "'{0}' : cannot declare a default, {1} ", "`{0}` has no default: put it on a declaration";

    error ONLY_STANDALONE: "'{0}' : can only apply to a standalone qualifier ", "`{0}` is about the whole stage, so it stands in a declaration without a type";
    error CULLING_NOT_STANDALONE: "'primitive_culling' : can only be applied as standalone ", "write `layout(primitive_culling);` on its own";
    error CULLING_WITH_STORAGE: "'primitive_culling' : layout qualifier cannot have storage qualifiers ", "write `layout(primitive_culling);` on its own";
    error MODE_STORAGE: "'{0}' : can only apply to '{1}' ", "`{0}` goes with `{1}`";
    error MODE_CHANGED: "'{0}' : cannot change previously set {1} ", "`{0}` contradicts an earlier layout";
    error PRIMITIVE_STORAGE: "'{0}' : cannot apply to{1} {2}", "`{0}` does not go with this storage qualifier";
    error LOCAL_SIZE_TOO_LARGE: "'local_size' : too large{0} ", "a local size of {1} is past the limit of {2}";
    error TWO_DERIVATIVE_GROUPS: "'derivative_group_quads* and derivative_group_linear*' : cannot be both specified ", "derivatives are grouped in quads or linearly, not both";
    error QUADS_OF_ODD_SIZE: "'derivative_group_quads' : requires local_size_x and local_size_y to be multiple of two ", "derivatives in quads need an even `local_size_x` and `local_size_y`";
    error LINEAR_OF_ODD_SIZE: "'derivative_group_linear' : requires total group size to be multiple of four ", "linear derivatives need a work group size that is a multiple of four";
    error DERIVATIVE_GROUP_MISSING: "'GL_KHR_compute_shader_derivatives' : requires one of derivative_group_quadsKHR or derivative_group_linearKHR layout qualifiers ", "`GL_KHR_compute_shader_derivatives` needs `layout(derivative_group_quadsKHR) in;` or its linear form";
}
