/* The release of glslang whose interface Spirant has. glslang_get_version gives the same. */

#ifndef SPIRANT_GLSLANG_BUILD_INFO_H
#define SPIRANT_GLSLANG_BUILD_INFO_H

#define GLSLANG_VERSION_MAJOR 16
#define GLSLANG_VERSION_MINOR 6
#define GLSLANG_VERSION_PATCH 0
#define GLSLANG_VERSION_FLAVOR ""

/* Negative, zero or positive, as this release comes before another, is the same, or comes after it. */
#define SPIRANT_GLSLANG_ORDER(major, minor, patch)                            \
    (GLSLANG_VERSION_MAJOR != (major)   ? GLSLANG_VERSION_MAJOR - (major)     \
     : GLSLANG_VERSION_MINOR != (minor) ? GLSLANG_VERSION_MINOR - (minor)     \
                                        : GLSLANG_VERSION_PATCH - (patch))

#define GLSLANG_VERSION_GREATER_THAN(major, minor, patch) (SPIRANT_GLSLANG_ORDER(major, minor, patch) > 0)
#define GLSLANG_VERSION_GREATER_OR_EQUAL_TO(major, minor, patch) (SPIRANT_GLSLANG_ORDER(major, minor, patch) >= 0)
#define GLSLANG_VERSION_LESS_THAN(major, minor, patch) (SPIRANT_GLSLANG_ORDER(major, minor, patch) < 0)
#define GLSLANG_VERSION_LESS_OR_EQUAL_TO(major, minor, patch) (SPIRANT_GLSLANG_ORDER(major, minor, patch) <= 0)

#endif
