/* Times SPIRV-Cross: a translation, or reflection, which lists a module's resources and stops short of their layouts. */

#include <spirv_cross/spirv_cross_c.h>

#include "timer.h"

typedef struct {
    const char* feature;
    spvc_backend backend;
    spvc_compiler_option option;
    unsigned version;
} Language;

static const Language LANGUAGES[] = {
    {"to-glsl450", SPVC_BACKEND_GLSL, SPVC_COMPILER_OPTION_GLSL_VERSION, 450},
    {"to-hlsl51", SPVC_BACKEND_HLSL, SPVC_COMPILER_OPTION_HLSL_SHADER_MODEL, 51},
    {"to-msl21", SPVC_BACKEND_MSL, SPVC_COMPILER_OPTION_MSL_VERSION, 20100},
};

/* None for reflection. */
static const Language* language;

static void prepare(void) {
    for (size_t index = 0; index < sizeof LANGUAGES / sizeof *LANGUAGES; index++)
        if (is(LANGUAGES[index].feature)) language = &LANGUAGES[index];
}

static bool translate(spvc_compiler compiler) {
    spvc_compiler_options options;
    const char* text;
    return !spvc_compiler_create_compiler_options(compiler, &options) &&
           !spvc_compiler_options_set_uint(options, language->option, language->version) &&
           !spvc_compiler_install_compiler_options(compiler, options) &&
           (language->backend != SPVC_BACKEND_GLSL || !spvc_compiler_build_combined_image_samplers(compiler)) &&
           !spvc_compiler_compile(compiler, &text);
}

static bool run(const File* file, int count) {
    spvc_context context;
    spvc_parsed_ir module;
    spvc_compiler compiler;
    spvc_resources resources;
    spvc_backend backend = language ? language->backend : SPVC_BACKEND_NONE;
    spvc_context_create(&context);
    bool has_worked =
        !spvc_context_parse_spirv(context, (const SpvId*)file->bytes, file->size / sizeof(SpvId), &module) &&
        !spvc_context_create_compiler(context, backend, module, SPVC_CAPTURE_MODE_TAKE_OWNERSHIP, &compiler) &&
        (language ? translate(compiler) : !spvc_compiler_create_shader_resources(compiler, &resources));
    spvc_context_destroy(context);
    return has_worked;
}
