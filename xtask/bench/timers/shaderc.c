/* Times shaderc's interface. */

#include <shaderc/shaderc.h>

#include "timer.h"

static shaderc_compiler_t compiler;
static shaderc_compile_options_t options;

static shaderc_include_result* include(void* data, const char* header, int type, const char* includer, size_t depth) {
    File file = read_file(strdup(header));
    shaderc_include_result* answer = malloc(sizeof *answer);
    *answer = (shaderc_include_result){file.name, strlen(file.name), file.bytes, file.size};
    return answer;
}

static void release(void* data, shaderc_include_result* answer) {
    free((void*)answer->source_name);
    free((void*)answer->content);
    free(answer);
}

static shaderc_shader_kind kind(const char* name) {
    static const struct { const char* suffix; shaderc_shader_kind kind; } KINDS[] = {
        {".comp", shaderc_compute_shader},
        {".rgen", shaderc_raygen_shader},
        {".rchit", shaderc_closesthit_shader},
        {".rmiss", shaderc_miss_shader},
    };
    for (size_t index = 0; index < sizeof KINDS / sizeof *KINDS; index++) {
        if (strstr(name, KINDS[index].suffix)) return KINDS[index].kind;
    }
    return shaderc_fragment_shader;
}

static void prepare(void) {
    compiler = shaderc_compiler_initialize();
    options = shaderc_compile_options_initialize();
    shaderc_compile_options_set_target_env(options, shaderc_target_env_vulkan, shaderc_env_version_vulkan_1_2);
    shaderc_compile_options_set_target_spirv(options, shaderc_spirv_version_1_5);
    shaderc_compile_options_set_include_callbacks(options, include, release, NULL);
    if (is("-g")) shaderc_compile_options_set_generate_debug_info(options);
    if (is("-O")) shaderc_compile_options_set_optimization_level(options, shaderc_optimization_level_performance);
}

static shaderc_compilation_result_t translate(File file) {
    return (is("-E") ? shaderc_compile_into_preprocessed_text : shaderc_compile_into_spv)(
        compiler, file.bytes, file.size, kind(file.name), file.name, "main", options);
}

static bool run(const File* files, int count) {
    bool has_worked = true;
    for (int index = 0; index < count; index++) {
        shaderc_compilation_result_t result = translate(files[index]);
        has_worked &= is("errors") ? shaderc_result_get_num_errors(result) > 1 : shaderc_result_get_length(result) > 0;
        shaderc_result_release(result);
    }
    return has_worked;
}
