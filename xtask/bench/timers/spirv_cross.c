/* Times reflection by SPIRV-Cross: it lists a module's resources, and stops short of their layouts. */

#include <spirv_cross/spirv_cross_c.h>

#include "timer.h"

static void prepare(void) {}

static bool run(const File* file, int count) {
    spvc_context context;
    spvc_parsed_ir module;
    spvc_compiler compiler;
    spvc_resources resources;
    spvc_context_create(&context);
    bool has_worked =
        !spvc_context_parse_spirv(context, (const SpvId*)file->bytes, file->size / sizeof(SpvId), &module) &&
        !spvc_context_create_compiler(context, SPVC_BACKEND_NONE, module, SPVC_CAPTURE_MODE_TAKE_OWNERSHIP, &compiler) &&
        !spvc_compiler_create_shader_resources(compiler, &resources);
    spvc_context_destroy(context);
    return has_worked;
}
