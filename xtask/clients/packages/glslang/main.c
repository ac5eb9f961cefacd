#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>
#include <glslang/build_info.h>

#if !GLSLANG_VERSION_GREATER_THAN(15, 9, 9) || !GLSLANG_VERSION_LESS_THAN(GLSLANG_VERSION_MAJOR, 99, 0)
#error the versions compare wrongly
#endif

int main(void) {
    glslang_version_t version;
    glslang_get_version(&version);
    return !(GLSLANG_VERSION_GREATER_OR_EQUAL_TO(version.major, version.minor, version.patch) &&
             GLSLANG_VERSION_LESS_OR_EQUAL_TO(version.major, version.minor, version.patch) &&
             glslang_default_resource()->max_lights > 0);
}
