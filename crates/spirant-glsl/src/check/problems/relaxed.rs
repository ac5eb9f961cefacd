//! Problems under relaxed Vulkan rules.

spirant_source::catalogue! {
    warning LOCATION_IGNORED: "'{0}' : ignoring layout qualifier for uniform location", "the location of `{0}` is ignored, as it becomes a member of a block";
    warning INITIALIZER_IGNORED: "'{0}' : Ignoring initializer for uniform ", "the initializer of `{0}` is ignored, as it becomes a member of a block";
    error OTHER_TYPE: "'{0}' :  Redeclaration: already declared as \"{1}\"", "`{0}` has been declared with type `{1}`";
    error OPAQUE_INDEX: "'{0}' : an opaque member of a struct can only be reached through constant indices ", "under relaxed Vulkan rules, `{0}` can be reached only through constant indices";
    error TOO_MANY_OPAQUE: "'{0}' : too many opaque members ", "`{0}` holds more than {1} samplers and images";
}
