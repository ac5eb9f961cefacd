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

static glslang_input_t input_of(glslang_stage_t stage, const char* code) {
    return (glslang_input_t){
        .language = GLSLANG_SOURCE_GLSL,
        .stage = stage,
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
}

static void compile(FILE* out, const char* code) {
    const glslang_input_t input = input_of(GLSLANG_STAGE_COMPUTE, code);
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

/* Prints the location or the binding of each named id, in the order of the names. */
static void describe_places(FILE* out, const uint32_t* words, size_t count) {
    enum { OP_NAME = 5, OP_DECORATE = 71, LOCATION = 30, BINDING = 33 };
    const uint32_t* const end = words + count;
    for (const uint32_t* name = words + 5; name < end; name += *name >> 16) {
        if ((uint16_t)*name != OP_NAME) continue;
        for (const uint32_t* at = words + 5; at < end; at += *at >> 16) {
            if ((uint16_t)*at == OP_DECORATE && at[1] == name[1] && (at[2] == LOCATION || at[2] == BINDING)) {
                fprintf(out, "%s: %u\n", (const char*)&name[2], at[3]);
            }
        }
    }
}

/* Two stages that declare their varyings in different orders, and a resource each. */
static void map_together(FILE* out) {
    const glslang_stage_t stages[] = {GLSLANG_STAGE_VERTEX, GLSLANG_STAGE_FRAGMENT};
    const char* const codes[] = {
        "out vec3 n; out vec2 uv; uniform Camera { vec4 p; } c; void main() { n = c.p.xyz; uv = c.p.xy; }",
        "in vec2 uv; in vec3 n; out vec4 o; uniform sampler2D t; void main() { o = texture(t, uv) * n.x; }",
    };
    const int maps_all = GLSLANG_SHADER_AUTO_MAP_BINDINGS | GLSLANG_SHADER_AUTO_MAP_LOCATIONS;
    glslang_shader_t* shaders[2];
    glslang_program_t* program = glslang_program_create();
    for (int index = 0; index < 2; index++) {
        const glslang_input_t input = input_of(stages[index], codes[index]);
        shaders[index] = glslang_shader_create(&input);
        glslang_shader_set_options(shaders[index], maps_all);
        glslang_shader_preprocess(shaders[index], &input);
        glslang_shader_parse(shaders[index], &input);
        glslang_program_add_shader(program, shaders[index]);
    }
    glslang_program_link(program, GLSLANG_MSG_SPV_RULES_BIT | GLSLANG_MSG_VULKAN_RULES_BIT);
    glslang_resolver_t* resolver = glslang_glsl_resolver_create(program, stages[0]);
    glslang_mapper_t* mapper = glslang_glsl_mapper_create();
    fprintf(out, "mapped: %d\n", glslang_program_map_io_with_resolver_and_mapper(program, resolver, mapper));
    for (int index = 0; index < 2; index++) {
        glslang_program_SPIRV_generate(program, stages[index]);
        describe_places(out, glslang_program_SPIRV_get_ptr(program), glslang_program_SPIRV_get_size(program));
    }
    glslang_glsl_mapper_delete(mapper);
    glslang_glsl_resolver_delete(resolver);
    glslang_program_delete(program);
    for (int index = 0; index < 2; index++) glslang_shader_delete(shaders[index]);
}

static void session(FILE* out) {
    map_together(out);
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
