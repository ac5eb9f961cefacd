/* A client of glslang's C interface. */

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>
#include <stddef.h>

#include "threads.h"

static const char* const SHADERS[] = {
    "#version 450\n#extension GL_GOOGLE_include_directive : require\n#include \"block.h\"\n"
    "layout(local_size_x = WIDTH) in;\nvoid main() { total += gl_MaxSamples; }",
    "void main() {}",
    "#version 450\nvoid main() { missing; }",
    "#version 450\nvoid f();\nvoid main() { f(); }",
    "#version 450\n#error stop\n",
};

static glsl_include_result_t* include(void* context, const char* header, const char* includer, size_t depth) {
    glsl_include_result_t* answer = malloc(sizeof *answer);
    *answer = (glsl_include_result_t){"found/block.h", context, strlen(context)};
    return answer;
}

static int release(void* context, glsl_include_result_t* answer) {
    free(answer);
    return 0;
}

static void compile(FILE* out, const char* code) {
    const glslang_input_t input = {
        .language = GLSLANG_SOURCE_GLSL,
        .stage = GLSLANG_STAGE_COMPUTE,
        .client = GLSLANG_CLIENT_VULKAN,
        .client_version = GLSLANG_TARGET_VULKAN_1_3,
        .target_language = GLSLANG_TARGET_SPV,
        .target_language_version = GLSLANG_TARGET_SPV_1_6,
        .code = code,
        .default_version = 460,
        .default_profile = GLSLANG_NO_PROFILE,
        .messages = GLSLANG_MSG_DEFAULT_BIT,
        .resource = glslang_default_resource(),
        .callbacks = {include, include, release},
        .callbacks_ctx = "buffer Block { int total; };\n",
    };
    glslang_shader_t* shader = glslang_shader_create(&input);
    glslang_program_t* program = glslang_program_create();
    glslang_shader_set_preamble(shader, "#define WIDTH 16\n");
    glslang_shader_set_options(shader, GLSLANG_SHADER_AUTO_MAP_BINDINGS);
    glslang_shader_shift_binding(shader, GLSLANG_RESOURCE_TYPE_SSBO, 2);
    glslang_program_add_shader(program, shader);
    if (!glslang_shader_preprocess(shader, &input) || !glslang_shader_parse(shader, &input)) {
        fprintf(out, "shader: %s", glslang_shader_get_info_log(shader));
    } else if (!glslang_program_link(program, GLSLANG_MSG_SPV_RULES_BIT | GLSLANG_MSG_VULKAN_RULES_BIT) ||
               !glslang_program_map_io(program)) {
        fprintf(out, "program: %s", glslang_program_get_info_log(program));
    } else {
        glslang_spv_options_t options = {.disable_optimizer = true, .validate = true};
        glslang_program_SPIRV_generate_with_options(program, input.stage, &options);
        size_t count = glslang_program_SPIRV_get_size(program);
        uint32_t* words = malloc(count * sizeof *words);
        glslang_program_SPIRV_get(program, words);
        describe(out, words, count);
        fputs(glslang_program_SPIRV_get_messages(program) ? "messages\n" : "no messages\n", out);
        free(words);
    }
    glslang_program_delete(program);
    glslang_shader_delete(shader);
}

static void session(FILE* out) {
    for (size_t index = 0; index < sizeof SHADERS / sizeof *SHADERS; index++) compile(out, SHADERS[index]);
}

int main(void) {
    const glslang_resource_t* limits = glslang_default_resource();
    printf("%zu %zu %zu %zu\n", sizeof(glslang_input_t), offsetof(glslang_input_t, callbacks), sizeof *limits,
           sizeof(glslang_spv_options_t));
    printf("%d %d %d\n", limits->max_samples, limits->max_mesh_view_count_ext, limits->limits.while_loops);
    glslang_initialize_process();
    int status = run_threads();
    glslang_finalize_process();
    return status;
}
