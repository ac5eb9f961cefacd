/* A client of shaderc's interface, whose threads share a compiler and options. */

#include <shaderc/shaderc.h>

#include "threads.h"

static shaderc_compiler_t compiler;
static shaderc_compile_options_t shared;

static const char* const SHADERS[] = {
    "#version 450\n#include \"block.h\"\nlayout(local_size_x = WIDTH) in;\nvoid main() { total += gl_MaxSamples; }",
    "#version 450\n#include <absent.h>\nvoid main() {}",
    "#version 450\n#extension GL_ACME_x : enable\nvoid main() { a; b; }",
    "#version 460\n#pragma shader_stage(vertex)\nvoid main() { gl_Position = vec4(1); }",
    "#version 450\nvoid main() { int a[gl_MaxSamples - 6]; }",
    "",
};

static shaderc_include_result* resolve(void* data, const char* header, int type, const char* includer, size_t depth) {
    int is_found = type == shaderc_include_type_relative && depth == 1 && !strcmp(includer, "a.glsl");
    const char* name = is_found ? data : "";
    const char* text = is_found ? "buffer Block { int total; };\n" : "not here";
    shaderc_include_result* answer = malloc(sizeof *answer);
    *answer = (shaderc_include_result){name, strlen(name), text, strlen(text)};
    return answer;
}

static void release(void* data, shaderc_include_result* answer) { free(answer); }

static void report(FILE* out, shaderc_compilation_result_t result, bool is_text) {
    const char* bytes = shaderc_result_get_bytes(result);
    size_t length = shaderc_result_get_length(result);
    fprintf(out, "status %d, %zu errors, %zu warnings\n%s", shaderc_result_get_compilation_status(result),
            shaderc_result_get_num_errors(result), shaderc_result_get_num_warnings(result),
            shaderc_result_get_error_message(result));
    if (is_text) fprintf(out, "%.*s", (int)length, length ? bytes : "");
    else describe(out, (const uint32_t*)bytes, length / 4);
    shaderc_result_release(result);
}

static void session(FILE* out) {
    for (size_t index = 0; index < sizeof SHADERS / sizeof *SHADERS; index++) {
        const char* text = SHADERS[index];
        size_t length = strlen(text);
        shaderc_shader_kind kind = shaderc_glsl_default_compute_shader;
        report(out, shaderc_compile_into_spv(compiler, text, length, kind, "a.glsl", "other", shared), false);
        report(out, shaderc_compile_into_preprocessed_text(compiler, text, length, kind, "a.glsl", "main", shared), true);
        report(out, shaderc_compile_into_spv(compiler, text, length, shaderc_glsl_infer_from_source, "a", "main", NULL), false);
    }
    const char* assembly = "OpCapability Shader\nOpMemoryModel Logical GLSL450";
    report(out, shaderc_assemble_into_spv(compiler, assembly, strlen(assembly), shared), false);
}

int main(void) {
    unsigned spirv, revision;
    int version;
    shaderc_profile profile;
    shaderc_get_spv_version(&spirv, &revision);
    if (!shaderc_parse_version_profile("310es", &version, &profile)) return 1;
    printf("%x %u %d %d %d %d\n", spirv, revision, version, profile, shaderc_glsl_default_mesh_shader,
           shaderc_limit_max_dual_source_draw_buffers_ext);

    shaderc_compile_options_t options = shaderc_compile_options_initialize();
    shaderc_compile_options_add_macro_definition(options, "WIDTH?", 5, "16", 2);
    shaderc_compile_options_set_target_env(options, shaderc_target_env_vulkan, shaderc_env_version_vulkan_1_2);
    shaderc_compile_options_set_include_callbacks(options, resolve, release, "found/block.h");
    shaderc_compile_options_set_auto_bind_uniforms(options, true);
    shaderc_compile_options_set_binding_base(options, shaderc_uniform_kind_storage_buffer, 3);
    shaderc_compile_options_set_limit(options, shaderc_limit_max_samples, 8);
    shared = shaderc_compile_options_clone(options);
    shaderc_compile_options_release(options);
    compiler = shaderc_compiler_initialize();
    int status = run_threads();
    shaderc_compiler_release(compiler);
    shaderc_compile_options_release(shared);
    return status;
}
