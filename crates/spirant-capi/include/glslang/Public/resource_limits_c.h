/* Resource limits for glslang_input_t. */

#ifndef SPIRANT_GLSLANG_PUBLIC_RESOURCE_LIMITS_C_H
#define SPIRANT_GLSLANG_PUBLIC_RESOURCE_LIMITS_C_H

#include "../Include/glslang_c_interface.h"

#ifdef __cplusplus
extern "C" {
#endif

const glslang_resource_t* glslang_default_resource(void);
/* The same, as the text of a .conf file. */
const char* glslang_default_resource_string(void);
/* One set of limits for the whole process, all zero at first, for the caller to fill in. */
glslang_resource_t* glslang_resource(void);
/* Sets the limits that the text of a .conf file names. */
void glslang_decode_resource_limits(glslang_resource_t* resources, char* text);

#ifdef __cplusplus
}
#endif

#endif
