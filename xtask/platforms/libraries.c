/* Calls into each DLL through its import library. */
#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>
#include <shaderc/shaderc.h>
#include <spirv_cross/spirv_cross_c.h>
#include <stdio.h>
#include <string.h>

int main(void) {
    const char *shader = "#version 450\nlayout(location = 0) out vec4 tint;\nvoid main() { tint = vec4(1); }";
    shaderc_compiler_t compiler = shaderc_compiler_initialize();
    shaderc_compilation_result_t result =
        shaderc_compile_into_spv(compiler, shader, strlen(shader), shaderc_fragment_shader, "a.frag", "main", NULL);
    if (shaderc_result_get_compilation_status(result) != shaderc_compilation_status_success) return 1;
    if (!glslang_initialize_process() || glslang_default_resource()->max_lights != 32) return 2;

    spvc_context context;
    spvc_parsed_ir module;
    spvc_compiler translator;
    const char *text;
    const SpvId *words = (const SpvId *)shaderc_result_get_bytes(result);
    if (spvc_context_create(&context) ||
        spvc_context_parse_spirv(context, words, shaderc_result_get_length(result) / 4, &module) ||
        spvc_context_create_compiler(context, SPVC_BACKEND_GLSL, module, SPVC_CAPTURE_MODE_COPY, &translator) ||
        spvc_compiler_compile(translator, &text)) {
        return 3;
    }
    return strstr(text, "tint") ? 0 : 4;
}
