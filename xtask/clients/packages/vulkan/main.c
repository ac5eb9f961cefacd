#include <shaderc/shaderc.h>

int main(void) {
    const char text[] = "#version 450\nvoid main() { gl_Position = vec4(sin(1.0)); }";
    shaderc_compilation_result_t result = shaderc_compile_into_spv(
        shaderc_compiler_initialize(), text, sizeof text - 1, shaderc_vertex_shader, "a.vert", "main", NULL);
    return shaderc_result_get_compilation_status(result);
}
