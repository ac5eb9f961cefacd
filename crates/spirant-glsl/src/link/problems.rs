//! The linker's messages.

spirant_source::catalogue! {
    line STAGE_HEADING: "\nLinked {0} stage:\n", "";
    line DETAIL: "{0}", "";

    // Units of one stage.
    error MIXED_PROFILES: "Cannot mix ES profile with non-ES profile shaders",
        "one stage cannot mix ES and desktop shaders";
    error SEVERAL_ES_UNITS: "Cannot attach multiple ES shaders of the same type to a single program",
        "an ES program has one shader for each stage";
    error SEVERAL_ENTRY_POINTS: "can't handle multiple entry points per stage", "";
    error SEVERAL_BODIES:
        "Multiple function bodies in multiple compilation units for the same signature in the same stage:\n    {1}",
        "`{0}` is defined in more than one file";
    error CONTRADICTION: "{0}", "the files of this stage disagree on {1}";

    // A finished stage.
    error NO_ENTRY_POINT: "Missing entry point: Each stage requires one entry point",
        "the {0} shader has no entry point, such as `void main()`";
    error RECURSION: "Recursion detected:\n    {0} calling {1}", "`{2}` calls `{3}` recursively, which GLSL does not allow";
    error NO_BODY: "No function definition (body) found: \n    {1}", "`{0}` is never defined, but `{2}` calls it";
    error OUTPUT_WITHOUT_LOCATION: "when more than one fragment shader output, all must have location qualifiers",
        "`{0}` needs a `layout(location = ...)`, because the shader has several outputs";
    error SEVERAL_PUSH_CONSTANTS: "Only one push_constant block is allowed per stage",
        "a stage can have only one `push_constant` block";
    error SEVERAL_SHADER_RECORDS: "Only one shaderRecordNV buffer block is allowed per stage",
        "a stage can have only one shader record block";
    error SEVERAL_TASK_BLOCKS: "Only one taskNV interface block is allowed per shader",
        "a stage can have only one `taskNV` block";
    error SEVERAL_TASK_PAYLOADS: "Only single variable of type taskPayloadSharedEXT is allowed per shader",
        "a stage can have only one `taskPayloadSharedEXT` variable";
    error MIXED_SHARED: "cannot mix use of shared variables inside and outside blocks",
        "`shared` variables must all be in blocks, or none of them";
    error WITH_CLIP_VERTEX: "Can only use one of {0} or {1} (gl_ClipDistance is preferred)", EXCLUSIVE;
    error BOTH_FRAGMENT_OUTPUTS: "Cannot use both {0} and {1}", EXCLUSIVE;
    error WITH_PER_VIEW: "Can only use one of {0} or {1}", EXCLUSIVE;
    error OLD_AND_NEW_OUTPUTS: "Cannot use gl_FragColor or gl_FragData when using user-defined outputs",
        "a shader that uses `gl_FragColor` or `gl_FragData` cannot also use the output `{0}`";
    error MISSING_LAYOUT: "At least one shader must specify {0}", "the {2} shader must declare {1}";
    error COVERAGE_WITHOUT_EARLY_TESTS: "post_depth_coverage requires early_fragment_tests",
        "`post_depth_coverage` needs `layout(early_fragment_tests) in;`";
    error XFB_STRIDE_TOO_SMALL: "xfb_stride is too small to hold all buffer entries:\n\
        ERROR:     xfb_buffer {0}, xfb_stride {1}, minimum stride needed: {2}",
        "transform feedback buffer {0} has a stride of {1} bytes, but its outputs take {2}";
    error XFB_STRIDE_MISALIGNED: "xfb_stride must be multiple of {2}{3}:\nERROR:     xfb_buffer {0}, xfb_stride {1}",
        "transform feedback buffer {0} has a stride of {1} bytes, which is not a multiple of {2}";
    error XFB_STRIDE_TOO_LARGE: "xfb_stride is too large:\nERROR:     xfb_buffer {0}, components (1/4 stride) needed \
        are {1}, gl_MaxTransformFeedbackInterleavedComponents is {2}",
        "transform feedback buffer {0} takes {1} components, but the limit is {2}";

    error LOCATION_SHARED: "overlapping use of location {0}", "location {0} is taken twice";
    error ARRAY_OVERRUNS: "implicitly sized array {0} overlaps the member {1}", "as it is indexed, `{0}` reaches into `{1}`, so it must be declared with its size";

    // Two declarations of one thing.
    error MISMATCH: "{0} must match:", "the declarations of `{2}` differ in {1}";
    error LENGTH_MISMATCH: "Array sizes must be compatible:", "the declarations of `{0}` differ in their array sizes";
    error MEMBER_MISMATCH: "Member names and types must match:\n    Block: {0}\n        {1}\n        {2}",
        "the declarations of `{0}` differ in the name or type of a member";
    error EXTRA_MEMBER: "{0} block member has no corresponding member in {1} block:\n    \
        {0} stage: Block: {2}, Member: {3}\n    {1} stage: Block: {2}, Member: n/a ",
        "only one declaration of `{2}` has the member `{3}`";
    error LOOSE_UNIFORM_MISMATCH: "Types must match:\n    {0}: {1} versus {2}",
        "the declarations of `{0}` differ in their types";
    error INITIALIZER_MISMATCH: "Initializers must match:\n    {0}", "the declarations of `{0}` differ in their values";
    error HALF_ANONYMOUS: "Matched Uniform or Storage blocks must all be anonymous, or all be named:",
        "either all declarations of `{0}` have an instance name, or none";
    warning INSTANCE_NAMES: "Matched shader interfaces are using different instance names.",
        "the declarations of `{0}` have different instance names";
    error INDEX_BEYOND_LENGTH: "Implicit size of unsized array doesn't match same symbol among multiple shaders.",
        "`{0}` is indexed beyond the size that another shader gives it";
    error GEOMETRY_INPUT_LENGTH: "Not all array sizes match across all geometry shaders in the program",
        "the files of the geometry stage give `{0}` different sizes";
    error MEMBER_NAME_TAKEN: "Anonymous member name used for global variable or other anonymous member: \n{1}",
        "`{0}` names both a member of a block without an instance name and another global";
    error UNFED_INPUT: "Linking {0} and {1} stages: Preceding stage has no matching declaration for \
        statically used input:\n    {2}", "the {1} stage has no output for `{3}`";

    // Automatic bindings.
    line CLASSIC_OUT_OF_RANGE: "INTERNAL ERROR: mapped {0} out of range: {1}", "";
    error OUT_OF_RANGE: "", "the {0} assigned to `{1}` is too large";
}

const EXCLUSIVE: &str = "a shader cannot use both `{0}` and `{1}`";
