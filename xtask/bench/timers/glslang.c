/* Times glslang's C interface, on one program made of all the files. It has no reflection, so `-q` stops at linking. */

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>

#include "timer.h"

static glsl_include_result_t* include(void* context, const char* header, const char* includer, size_t depth) {
    File file = read_file(strdup(header));
    glsl_include_result_t* answer = malloc(sizeof *answer);
    *answer = (glsl_include_result_t){file.name, file.bytes, file.size};
    return answer;
}

static int release(void* context, glsl_include_result_t* answer) {
    free((void*)answer->header_name);
    free((void*)answer->header_data);
    free(answer);
    return 0;
}

static glslang_stage_t stage(File file) {
    return strstr(file.name, ".vert") ? GLSLANG_STAGE_VERTEX : GLSLANG_STAGE_FRAGMENT;
}

static bool parse(File file, glslang_shader_t** shader) {
    const glslang_input_t input = {
        .language = GLSLANG_SOURCE_GLSL,
        .stage = stage(file),
        .client = GLSLANG_CLIENT_VULKAN,
        .client_version = GLSLANG_TARGET_VULKAN_1_2,
        .target_language = GLSLANG_TARGET_SPV,
        .target_language_version = GLSLANG_TARGET_SPV_1_5,
        .code = file.bytes,
        .default_version = 450,
        .default_profile = GLSLANG_NO_PROFILE,
        .messages = is("-i") ? GLSLANG_MSG_AST_BIT : is("-gVS") ? GLSLANG_MSG_DEBUG_INFO_BIT : GLSLANG_MSG_DEFAULT_BIT,
        .resource = glslang_default_resource(),
        .callbacks = {include, include, release},
    };
    *shader = glslang_shader_create(&input);
    if (!glslang_shader_preprocess(*shader, &input) || !glslang_shader_parse(*shader, &input)) return false;
    return !is("-i") || *glslang_shader_get_info_debug_log(*shader);
}

static bool generate(glslang_program_t* program, glslang_stage_t stage) {
    glslang_spv_options_t options = {
        .disable_optimizer = true,
        .generate_debug_info = is("-gVS"),
        .emit_nonsemantic_shader_debug_info = is("-gVS"),
        .emit_nonsemantic_shader_debug_source = is("-gVS"),
    };
    glslang_program_SPIRV_generate_with_options(program, stage, &options);
    return glslang_program_SPIRV_get_size(program) > 0;
}

static void prepare(void) { glslang_initialize_process(); }

static bool run(const File* files, int count) {
    glslang_shader_t* shaders[MOST_FILES];
    glslang_program_t* program = glslang_program_create();
    bool has_worked = true;
    for (int index = 0; index < count; index++) {
        has_worked &= parse(files[index], &shaders[index]);
        glslang_program_add_shader(program, shaders[index]);
    }
    has_worked = has_worked && glslang_program_link(program, GLSLANG_MSG_SPV_RULES_BIT | GLSLANG_MSG_VULKAN_RULES_BIT);
    for (int index = 0; index < count && !is("-i") && !is("-q"); index++) {
        bool starts_stage = index == 0 || stage(files[index]) != stage(files[index - 1]);
        if (starts_stage) has_worked = has_worked && generate(program, stage(files[index]));
    }
    glslang_program_delete(program);
    for (int index = 0; index < count; index++) glslang_shader_delete(shaders[index]);
    return has_worked;
}
