/* A client of spirant.h, which runs each job and checks what comes back. */

#include <spirant.h>

#include "threads.h"

#define CHECK(fact) ((fact) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #fact), exit(1)))

static const char VERTEX[] = "#version 450\nlayout(location = 0) out vec2 at;\n"
                             "void main() { at = vec2(gl_VertexIndex); gl_Position = vec4(at, 0, 1); }\n";
static const char FRAGMENT[] = "#version 450\n#extension GL_GOOGLE_include_directive : require\n#include <sky.h>\n"
                               "layout(location = 0) in vec2 at;\nlayout(location = 0) out vec4 color;\n"
                               "void main() { float unused; color = tint * at.x * GAIN; }\n";
static const char HEADER[] = "layout(set = 1, binding = 2) uniform Sky { vec4 tint; };\n";

static spirant_input text(const char* name, const char* bytes) { return (spirant_input){name, bytes, strlen(bytes)}; }

static spirant_input output_as_input(const spirant_result* result, size_t index) {
    const spirant_output* output = spirant_result_output(result, index);
    CHECK(output);
    return (spirant_input){"made", output->bytes, output->size};
}

static void read_header(void* contents, const char* path, spirant_file* file) {
    if (!strcmp(path, "lib/sky.h")) spirant_file_set(file, contents, strlen(contents));
}

static const spirant_reader READER = {read_header, (void*)HEADER};
#define OPTIONS "{\"search_path\": [\"lib\"], \"defines\": {\"GAIN\": 2}}"

/* The job has worked, and its last output holds a text. It frees the result. */
static void check_text(spirant_result* result, spirant_output_kind kind, const char* sought) {
    size_t count = 0;
    while (spirant_result_output(result, count)) count++;
    CHECK(spirant_result_status(result) == SPIRANT_OK && count > 0);
    const spirant_output* output = spirant_result_output(result, count - 1);
    CHECK(output->kind == kind && strlen(output->bytes) == output->size && strstr(output->bytes, sought));
    CHECK((kind == SPIRANT_TRANSLATION) == (*output->entry_point && strstr(output->json, "\"resources\"")));
    spirant_result_free(result);
}

static void use_modules(const spirant_result* program) {
    const spirant_input modules[] = {output_as_input(program, 0), output_as_input(program, 1)};
    check_text(spirant_reflect(&modules[1]), SPIRANT_TEXT, "\"tint\"");
    check_text(spirant_reflect_pipeline(modules, 2), SPIRANT_TEXT, "\"pipeline\"");
    check_text(spirant_translate(&modules[1], "{\"to\": \"hlsl60\"}"), SPIRANT_TRANSLATION, "register(b2, space1)");

    spirant_result* optimized = spirant_optimize(&modules[1], "{\"strip\": true}");
    const spirant_input smaller = output_as_input(optimized, 0);
    CHECK(smaller.size < modules[1].size);
    spirant_result* listed = spirant_disassemble(&smaller, NULL);
    const spirant_input assembly = output_as_input(listed, 0);
    spirant_result* assembled = spirant_assemble(&assembly, "{\"target_env\": \"vulkan1.0\"}");
    spirant_input again = output_as_input(assembled, 0);
    CHECK(again.size == smaller.size && *(const uint32_t*)again.bytes == 0x07230203);
    spirant_result* valid = spirant_validate(&again, NULL);
    again.size -= 4;
    spirant_result* invalid = spirant_validate(&again, NULL);
    CHECK(spirant_result_status(valid) == SPIRANT_OK && spirant_result_status(invalid) == SPIRANT_BAD_INPUT);
    spirant_result* const all[] = {optimized, listed, assembled, valid, invalid};
    for (size_t index = 0; index < sizeof all / sizeof *all; index++) spirant_result_free(all[index]);
}

static void check_message(spirant_result* result, spirant_severity severity, const char* code, uint32_t column) {
    const spirant_message* message = spirant_result_message(result, 0);
    CHECK(message && !spirant_result_output(result, 0));
    CHECK(message->severity == severity && strstr(message->code, code) && strstr(message->json, code));
    CHECK(!strcmp(message->path, "sky.frag") && message->line == 6 && message->column == column);
    CHECK(strstr(message->rendered, message->text) && strstr(message->rendered, "void main()"));
    spirant_result_free(result);
}

static void session(FILE* out) {
    const spirant_input shaders[] = {text("sky.vert", VERTEX), text("sky.frag", FRAGMENT)};
    spirant_result* program = spirant_compile(shaders, 2, OPTIONS, &READER);
    use_modules(program);
    CHECK(!strcmp(spirant_result_output(program, 1)->stage, "frag"));
    CHECK(!strcmp(spirant_result_included_file(program, 0), "lib/sky.h") && !spirant_result_included_file(program, 1));
    describe(out, spirant_result_output(program, 1)->bytes, spirant_result_output(program, 1)->size / 4);
    spirant_result_free(program);

    check_text(spirant_preprocess(&shaders[1], OPTIONS, &READER), SPIRANT_TEXT, "at.x * 2");
    check_message(spirant_check(&shaders[1], 1, OPTIONS, &READER), SPIRANT_WARNING, "unused-variable", 21);
    spirant_result* without_gain = spirant_compile(&shaders[1], 1, "{\"search_path\": [\"lib\"]}", &READER);
    check_message(without_gain, SPIRANT_ERROR, "glsl-undeclared", 51);

    const spirant_input effect = text("red.rts", "half4 main(float2 at) { return half4(1, 0, 0, 1); }");
    const spirant_input kernel = text("fill.cl", "kernel void fill(global int* out) { out[get_global_id(0)] = 1; }");
    check_text(spirant_compile(&effect, 1, "{\"to\": \"wgsl\"}", NULL), SPIRANT_TRANSLATION, "@fragment");
    check_text(spirant_compile(&kernel, 1, "{\"to\": \"msl24\"}", NULL), SPIRANT_TRANSLATION, "kernel void");

    spirant_result* refused = spirant_compile(&effect, 1, "{\"speed\": 11}", NULL);
    CHECK(spirant_result_status(refused) == SPIRANT_BAD_OPTIONS);
    CHECK(strstr(spirant_result_message(refused, 0)->text, "speed"));
    spirant_result_free(refused);
}

int main(void) {
    puts(spirant_version());
    return run_threads();
}
