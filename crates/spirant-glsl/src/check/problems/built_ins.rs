//! Problems with built-in variables and blocks, and with arrays that a stage's layout sizes.

spirant_source::catalogue! {
    error OTHER_PRIMITIVE: "'{0}' : cannot be used (output primitive type mismatch) ", "`{0}` can be used only after `layout({1}) out;`";
    error INDEX_PAST_LIMIT: "'[' : {0} array index out of range '{1}'", "index {1} is out of range: `{0}` has at most {2} elements";
    error SIZE_PAST_LIMIT: "'{0} array size' : must be less than or equal to {1} ({2})", "`{0}` can have at most `{1}` ({2}) elements";

    error REDECLARED_AFTER_USE: "'{0}' : cannot redeclare after use ", "`{0}` must be redeclared before it is used";
    error REDECLARED_WITH_LAYOUT: "'redeclaration' : cannot apply layout qualifier to {0}", "`{0}` takes no layout qualifier";
    error REDECLARED_STORAGE_OR_AUXILIARY: "'redeclaration' : cannot change storage, memory, or auxiliary qualification of {0}", "`{0}` must keep its storage, and takes no memory or auxiliary qualifier";
    error REDECLARED_INTERPOLATION: "'redeclaration' : cannot change interpolation qualification of {0}", "`{0}` must keep its interpolation";
    error REDECLARED_QUALIFIERS: "'redeclaration' : cannot change qualification of {0}", "a redeclaration of `{0}` can only give it a size";
    error REDECLARED_BEYOND_LAYOUT: "'redeclaration' : can only change layout qualification of {0}", "a redeclaration of `{0}` can only add layout qualifiers";
    error REDECLARED_STORAGE: "'redeclaration' : cannot change {1} storage qualification of {0}", "`{0}` must stay an {1}";
    error REDECLARED_DIFFERENTLY: "'redeclaration' : cannot redeclare with different qualification: {0}", "all redeclarations of `{0}` must have the same layout qualifiers";
    error REDECLARED_TEST: "'redeclaration' : all redeclarations must use the same {1} layout on {0}", "all redeclarations of `{0}` must have the same {1} layout";
    error REDECLARED_NEEDLESSLY: "'redeclaration' : redeclaration only allowed for {1} layout {0}", "`{0}` can be redeclared only to give it the layout {1}";
    error MICROMAP_RESTATED: "'redeclaration' : cannot restate the type or specify a value with constant_id; use 'layout(constant_id = N) {0};' {0}", "write `layout(constant_id = ...) {0};` without a type or a value";
    error MICROMAP_NOT_CONSTANT: "'redeclaration' : can only be redeclared as 'const bool {0} = <true|false>;' or 'layout(constant_id = N) {0};' {0}", "`{0}` must be redeclared as a `const bool`";

    error UNKNOWN_BLOCK: "'block declaration' : cannot redeclare block:  {0}", "there is no built-in block `{0}`, and names that start with `gl_` are reserved";
    error USER_INSTANCE_NAME: "'{0}' : cannot redeclare a built-in block with a user name ", "a built-in block must keep its instance name, which is not `{0}`";
    error NOTHING_TO_REDECLARE: "'{0}' : no declaration found for redeclaration ", "this stage has no `{0}` to redeclare";
    error BLOCK_REDECLARED_LATE: "'{0}' : can only redeclare a built-in block once, and before any use ", "`{0}` can be redeclared only once, and before it is used";
    error NOT_A_BLOCK: "'{0}' : cannot redeclare a non block as a block ", "`{0}` is not part of a block here";
    error EXTRA_MEMBERS: "'{0}' : block redeclaration has extra members ", "a redeclaration cannot add members to `{0}`";
    error BLOCK_ARRAYNESS: "'{0}' : cannot change arrayness of redeclared block ", "`{0}` must be redeclared with as many dimensions as it has";
    error BLOCK_LENGTH: "'{0}' : cannot change array size of redeclared block ", "the array of `{0}` must keep its size, {1}";
    error MEMBER_TYPE: "'{0}' : cannot redeclare block member with a different type ", "`{0}` must keep its type, `{1}`";
    error MEMBER_ARRAYNESS: "'{0}' : cannot change arrayness of redeclared block member ", "`{0}` must be redeclared with as many dimensions as it has";
    error MEMBER_LACKS: "'{0}' : missing {1} to redeclared block member ", "`{0}` must keep its {1}";
    error MEMBER_GAINS: "'{0}' : cannot add {1} to redeclared block member ", "`{0}` takes no {1}";
    error MEMBER_CONTRADICTS: "'{0}' : member cannot contradict block (or what block inherited from global) ", "a member must have the same `{1}` as its block";
    error NO_VIEWS: "'perviewNV' : requires a view array dimension ", "a `perviewNV` output needs a dimension for the views";
    error VIEW_COUNT: "'[]' : mesh view output array size must be gl_MaxMeshViewCountNV or implicitly sized ", "the dimension for views must be unsized or `gl_MaxMeshViewCountNV`";

    error PATCH_LENGTH: "'[]' : tessellation input array size must be gl_MaxPatchVertices or implicitly sized ", "an input array of a tessellation shader must be unsized or have `gl_MaxPatchVertices` elements";
    error LAYOUT_LENGTH: "'{0}' : {1} {2}", "`{2}` has {3} elements, but the stage's layout gives it {4}";
}
