/* Reflects, remaps and translates the modules that it is given, as engines do. The two libraries write different text,
 * so of that it prints what a host relies on. With --reflect it only reflects. */

#include "reflect.h"
#include "threads.h"

enum { MOST_WORDS = 1 << 20 };

static char** paths;
static int only_reflects;

static const spvc_resource_type BOUND[] = {
    SPVC_RESOURCE_TYPE_UNIFORM_BUFFER, SPVC_RESOURCE_TYPE_STORAGE_BUFFER, SPVC_RESOURCE_TYPE_STORAGE_IMAGE,
    SPVC_RESOURCE_TYPE_SAMPLED_IMAGE,  SPVC_RESOURCE_TYPE_SEPARATE_IMAGE, SPVC_RESOURCE_TYPE_SEPARATE_SAMPLERS,
};

/* A resource with a descriptor, and the slot that it is moved to. */
typedef struct {
    spvc_variable_id id;
    spvc_resource_type kind;
    unsigned set, binding, slot;
} Bound;

typedef struct {
    FILE* out;
    spvc_compiler compiler;
    spvc_compiler_options options;
    SpvExecutionModel stage;
    Bound bound[32];
    size_t count;
} Job;

static Job start(FILE* out, spvc_context context, spvc_parsed_ir module, spvc_backend backend) {
    Job job = {.out = out};
    spvc_resources resources;
    spvc_context_create_compiler(context, backend, module, SPVC_CAPTURE_MODE_COPY, &job.compiler);
    spvc_compiler_create_compiler_options(job.compiler, &job.options);
    spvc_compiler_create_shader_resources(job.compiler, &resources);
    job.stage = spvc_compiler_get_execution_model(job.compiler);
    for (size_t kind = 0; kind < sizeof BOUND / sizeof *BOUND; kind++) {
        LIST(spvc_reflected_resource, list);
        spvc_resources_get_resource_list_for_type(resources, BOUND[kind], &list, &list_count);
        for (size_t at = 0; at < list_count && job.count < 32; at++, job.count++)
            job.bound[job.count] = (Bound){
                .id = list[at].id,
                .kind = BOUND[kind],
                .set = spvc_compiler_get_decoration(job.compiler, list[at].id, SpvDecorationDescriptorSet),
                .binding = spvc_compiler_get_decoration(job.compiler, list[at].id, SpvDecorationBinding),
                .slot = 2 * job.count,
            };
    }
    return job;
}

static const char* translate(Job* job) {
    const char* text = "";
    spvc_compiler_install_compiler_options(job->compiler, job->options);
    fprintf(job->out, "translated: %d\n", spvc_compiler_compile(job->compiler, &text));
    return text;
}

/* Prints whether a line has both a name and what `format` makes of a number. */
static void print_match(FILE* out, const char* text, const char* name, const char* format, unsigned number) {
    char wanted[64], line[512];
    int is_found = 0;
    snprintf(wanted, sizeof wanted, format, number);
    for (const char* at = text; *at; at += strcspn(at, "\n"), at += *at != 0) {
        snprintf(line, sizeof line, "%.*s", (int)strcspn(at, "\n"), at);
        is_found |= strstr(line, name) && strstr(line, wanted);
    }
    if (is_found) fprintf(out, "  `%s` has `%s`\n", name, wanted);
}

static void to_glsl(Job job) {
    spvc_compiler compiler = job.compiler;
    spvc_compiler_options_set_uint(job.options, SPVC_COMPILER_OPTION_GLSL_VERSION, 310);
    spvc_compiler_options_set_bool(job.options, SPVC_COMPILER_OPTION_GLSL_ES, SPVC_TRUE);
    spvc_compiler_add_header_line(compiler, "#define QUALITY 2");
    spvc_variable_id dummy = 0;
    spvc_compiler_build_dummy_sampler_for_combined_images(compiler, &dummy);
    spvc_compiler_build_combined_image_samplers(compiler);
    LIST(spvc_combined_image_sampler, pairs);
    spvc_compiler_get_combined_image_samplers(compiler, &pairs, &pairs_count);
    for (size_t at = 0; at < pairs_count; at++) {
        char name[128];
        snprintf(name, sizeof name, "%s_with_%s", spvc_compiler_get_name(compiler, pairs[at].image_id),
                 pairs[at].sampler_id == dummy ? "none" : spvc_compiler_get_name(compiler, pairs[at].sampler_id));
        spvc_compiler_set_name(compiler, pairs[at].combined_id, name);
        spvc_compiler_set_decoration(compiler, pairs[at].combined_id, SpvDecorationBinding, 20 + at);
    }
    for (Bound* one = job.bound; one < job.bound + job.count; one++) {
        spvc_compiler_unset_decoration(compiler, one->id, SpvDecorationDescriptorSet);
        spvc_compiler_set_decoration(compiler, one->id, SpvDecorationBinding, one->slot);
    }
    const char* text = translate(&job);
    print_match(job.out, text, "#version", "%u es", 310);
    print_match(job.out, text, "#define", "QUALITY %u", 2);
    for (size_t at = 0; at < pairs_count; at++)
        print_match(job.out, text, spvc_compiler_get_name(compiler, pairs[at].combined_id), "binding = %u", 20 + at);
    for (Bound* one = job.bound; one < job.bound + job.count; one++) {
        const char* name = one->kind <= SPVC_RESOURCE_TYPE_STORAGE_BUFFER
                               ? spvc_compiler_get_remapped_declared_block_name(compiler, one->id)
                               : spvc_compiler_get_name(compiler, one->id);
        print_match(job.out, text, name, "binding = %u", one->slot);
    }
}

static void to_hlsl(Job job) {
    spvc_compiler compiler = job.compiler;
    spvc_compiler_options_set_uint(job.options, SPVC_COMPILER_OPTION_HLSL_SHADER_MODEL, 51);
    spvc_compiler_options_set_bool(job.options, SPVC_COMPILER_OPTION_HLSL_NONWRITABLE_UAV_TEXTURE_AS_SRV, SPVC_TRUE);
    spvc_compiler_hlsl_set_root_constants_layout(compiler, &(spvc_hlsl_root_constants){0, 16, 40, 3}, 1);
    spvc_compiler_hlsl_add_vertex_attribute_remap(compiler, &(spvc_hlsl_vertex_attribute_remap){0, "POSITION"}, 1);
    spvc_variable_id counter = spvc_compiler_hlsl_remap_num_workgroups_builtin(compiler);
    if (counter) spvc_compiler_set_decoration(compiler, counter, SpvDecorationBinding, 41);
    for (Bound* one = job.bound; one < job.bound + job.count; one++) {
        spvc_hlsl_resource_binding binding;
        spvc_hlsl_resource_binding_init(&binding);
        binding.stage = job.stage;
        binding.desc_set = one->set;
        binding.binding = one->binding;
        binding.cbv = binding.uav = binding.srv = binding.sampler = (spvc_hlsl_resource_binding_mapping){2, one->slot};
        spvc_compiler_hlsl_add_resource_binding(compiler, &binding);
    }
    const char* text = translate(&job);
    print_match(job.out, text, "cbuffer", "register(b%u, space3)", 40);
    print_match(job.out, text, "cbuffer", "register(b%u, space0)", 41);
    print_match(job.out, text, "position", ": POSITION", 0);
    for (Bound* one = job.bound; one < job.bound + job.count; one++) {
        fprintf(job.out, "  %u used: %d\n", one->id,
                spvc_compiler_hlsl_is_resource_used(compiler, job.stage, one->set, one->binding));
        const char* formats[] = {"(b%u, space2)", "(t%u, space2)", "(u%u, space2)", "(s%u, space2)"};
        for (int kind = 0; kind < 4; kind++) print_match(job.out, text, "register", formats[kind], one->slot);
    }
}

static void to_msl(Job job, int remaps) {
    spvc_compiler compiler = job.compiler;
    spvc_compiler_options_set_uint(job.options, SPVC_COMPILER_OPTION_MSL_VERSION, SPVC_MAKE_MSL_VERSION(2, 1, 0));
    if (remaps) spvc_compiler_rename_entry_point(compiler, "main", "shade", job.stage);
    for (Bound* one = job.bound; remaps && one < job.bound + job.count; one++) {
        spvc_msl_resource_binding binding = {job.stage, one->set, one->binding, one->slot, one->slot, one->slot / 2};
        spvc_compiler_msl_add_resource_binding(compiler, &binding);
    }
    const char* text = translate(&job);
    const char* name = spvc_compiler_get_cleansed_entry_point_name(compiler, remaps ? "shade" : "main", job.stage);
    print_match(job.out, text, name, "(", 0);
    fprintf(job.out, "  sizes %d, no rasterization %d\n", spvc_compiler_msl_needs_buffer_size_buffer(compiler),
            spvc_compiler_msl_is_rasterization_disabled(compiler));
    for (unsigned location = 0; location < 8; location++)
        if (spvc_compiler_msl_is_shader_input_used(compiler, location)) fprintf(job.out, "  input %u\n", location);
    for (Bound* one = job.bound; one < job.bound + job.count; one++)
        fprintf(job.out, "  %u at %d and %d, used %d, depths %d\n", one->id,
                (int)spvc_compiler_msl_get_automatic_resource_binding(compiler, one->id),
                (int)spvc_compiler_msl_get_automatic_resource_binding_secondary(compiler, one->id),
                spvc_compiler_msl_is_resource_used(compiler, job.stage, one->set, one->binding),
                spvc_compiler_variable_is_depth_or_compare(compiler, one->id));
}

static void count_error(void* count, const char* message) { *(int*)count += *message != 0; }

static void make_mistakes(FILE* out, spvc_context context, spvc_parsed_ir module) {
    int errors = 0;
    const SpvId junk[] = {1, 2, 3, 4, 5};
    spvc_parsed_ir unused;
    Job job = start(out, context, module, SPVC_BACKEND_GLSL);
    spvc_context_set_error_callback(context, count_error, &errors);
    fprintf(out, "junk: %d\n", spvc_context_parse_spirv(context, junk, 5, &unused));
    fprintf(out, "option: %d\n", spvc_compiler_options_set_uint(job.options, SPVC_COMPILER_OPTION_MSL_VERSION, 1));
    fprintf(out, "backend: %d\n", spvc_compiler_msl_add_discrete_descriptor_set(job.compiler, 0));
    fprintf(out, "%d errors\n", errors);
    spvc_context_set_error_callback(context, NULL, NULL);
}

static void session(FILE* out) {
    spvc_context context;
    spvc_context_create(&context);
    SpvId* words = malloc(MOST_WORDS * sizeof(SpvId));
    for (char** path = paths; *path; path++) {
        FILE* file = fopen(*path, "rb");
        size_t count = fread(words, sizeof(SpvId), MOST_WORDS, file);
        fclose(file);
        spvc_parsed_ir module;
        fprintf(out, "== %s\n", *path);
        if (spvc_context_parse_spirv(context, words, count, &module) != SPVC_SUCCESS) continue;
        print_reflection(out, start(out, context, module, SPVC_BACKEND_NONE).compiler);
        if (!only_reflects) {
            to_glsl(start(out, context, module, SPVC_BACKEND_GLSL));
            to_hlsl(start(out, context, module, SPVC_BACKEND_HLSL));
            to_msl(start(out, context, module, SPVC_BACKEND_MSL), 0);
            to_msl(start(out, context, module, SPVC_BACKEND_MSL), 1);
            make_mistakes(out, context, module);
        }
        spvc_context_release_allocations(context);
    }
    free(words);
    spvc_context_destroy(context);
}

int main(int count, char** arguments) {
    only_reflects = count > 1 && strcmp(arguments[1], "--reflect") == 0;
    paths = arguments + 1 + only_reflects;
    return run_threads();
}
