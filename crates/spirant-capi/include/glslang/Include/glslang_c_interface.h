/* Spirant's implementation of glslang's C interface. Any thread may call, with handles that no other is using.
 * Strings that are passed in are copied; those that come back live until the next call that changes their handle. */

#ifndef SPIRANT_GLSLANG_INCLUDE_GLSLANG_C_INTERFACE_H
#define SPIRANT_GLSLANG_INCLUDE_GLSLANG_C_INTERFACE_H

#include <stdbool.h>
#include <stdlib.h>
#include "glslang_c_shader_types.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct glslang_shader_s glslang_shader_t;
typedef struct glslang_program_s glslang_program_t;
typedef struct glslang_mapper_s glslang_mapper_t;
typedef struct glslang_resolver_s glslang_resolver_t;

typedef struct glslang_version_s {
    int major, minor, patch;
    const char* flavor;
} glslang_version_t;

/* False withdraws a feature that appendix A of ESSL 1.00 makes optional. */
typedef struct glslang_limits_s {
    bool non_inductive_for_loops;
    bool while_loops;
    bool do_while_loops;
    bool general_uniform_indexing;
    bool general_attribute_matrix_vector_indexing;
    bool general_varying_indexing;
    bool general_sampler_indexing;
    bool general_variable_indexing;
    bool general_constant_matrix_vector_indexing;
} glslang_limits_t;

typedef struct glslang_resource_s {
    int max_lights;
    int max_clip_planes;
    int max_texture_units;
    int max_texture_coords;
    int max_vertex_attribs;
    int max_vertex_uniform_components;
    int max_varying_floats;
    int max_vertex_texture_image_units;
    int max_combined_texture_image_units;
    int max_texture_image_units;
    int max_fragment_uniform_components;
    int max_draw_buffers;
    int max_vertex_uniform_vectors;
    int max_varying_vectors;
    int max_fragment_uniform_vectors;
    int max_vertex_output_vectors;
    int max_fragment_input_vectors;
    int min_program_texel_offset;
    int max_program_texel_offset;
    int max_clip_distances;
    int max_compute_work_group_count_x;
    int max_compute_work_group_count_y;
    int max_compute_work_group_count_z;
    int max_compute_work_group_size_x;
    int max_compute_work_group_size_y;
    int max_compute_work_group_size_z;
    int max_compute_uniform_components;
    int max_compute_texture_image_units;
    int max_compute_image_uniforms;
    int max_compute_atomic_counters;
    int max_compute_atomic_counter_buffers;
    int max_varying_components;
    int max_vertex_output_components;
    int max_geometry_input_components;
    int max_geometry_output_components;
    int max_fragment_input_components;
    int max_image_units;
    int max_combined_image_units_and_fragment_outputs;
    int max_combined_shader_output_resources;
    int max_image_samples;
    int max_vertex_image_uniforms;
    int max_tess_control_image_uniforms;
    int max_tess_evaluation_image_uniforms;
    int max_geometry_image_uniforms;
    int max_fragment_image_uniforms;
    int max_combined_image_uniforms;
    int max_geometry_texture_image_units;
    int max_geometry_output_vertices;
    int max_geometry_total_output_components;
    int max_geometry_uniform_components;
    int max_geometry_varying_components;
    int max_tess_control_input_components;
    int max_tess_control_output_components;
    int max_tess_control_texture_image_units;
    int max_tess_control_uniform_components;
    int max_tess_control_total_output_components;
    int max_tess_evaluation_input_components;
    int max_tess_evaluation_output_components;
    int max_tess_evaluation_texture_image_units;
    int max_tess_evaluation_uniform_components;
    int max_tess_patch_components;
    int max_patch_vertices;
    int max_tess_gen_level;
    int max_viewports;
    int max_vertex_atomic_counters;
    int max_tess_control_atomic_counters;
    int max_tess_evaluation_atomic_counters;
    int max_geometry_atomic_counters;
    int max_fragment_atomic_counters;
    int max_combined_atomic_counters;
    int max_atomic_counter_bindings;
    int max_vertex_atomic_counter_buffers;
    int max_tess_control_atomic_counter_buffers;
    int max_tess_evaluation_atomic_counter_buffers;
    int max_geometry_atomic_counter_buffers;
    int max_fragment_atomic_counter_buffers;
    int max_combined_atomic_counter_buffers;
    int max_atomic_counter_buffer_size;
    int max_transform_feedback_buffers;
    int max_transform_feedback_interleaved_components;
    int max_cull_distances;
    int max_combined_clip_and_cull_distances;
    int max_samples;
    int max_mesh_output_vertices_nv;
    int max_mesh_output_primitives_nv;
    int max_mesh_work_group_size_x_nv;
    int max_mesh_work_group_size_y_nv;
    int max_mesh_work_group_size_z_nv;
    int max_task_work_group_size_x_nv;
    int max_task_work_group_size_y_nv;
    int max_task_work_group_size_z_nv;
    int max_mesh_view_count_nv;
    int max_mesh_output_vertices_ext;
    int max_mesh_output_primitives_ext;
    int max_mesh_work_group_size_x_ext;
    int max_mesh_work_group_size_y_ext;
    int max_mesh_work_group_size_z_ext;
    int max_task_work_group_size_x_ext;
    int max_task_work_group_size_y_ext;
    int max_task_work_group_size_z_ext;
    int max_mesh_view_count_ext;
    union {
        int max_dual_source_draw_buffers_ext;
        int maxDualSourceDrawBuffersEXT;
    };
    glslang_limits_t limits;
} glslang_resource_t;

/* The answer to an #include. NULL, or an empty name, means that the file is not found. */
typedef struct glsl_include_result_s {
    const char* header_name;
    const char* header_data;
    size_t header_length;
} glsl_include_result_t;

typedef glsl_include_result_t* (*glsl_include_local_func)(
    void* context, const char* header, const char* includer, size_t depth);
typedef glsl_include_local_func glsl_include_system_func;
typedef int (*glsl_free_include_result_func)(void* context, glsl_include_result_t* answer);

/* "file" is asked of include_local and then of include_system. Without either, files are read. */
typedef struct glsl_include_callbacks_s {
    glsl_include_system_func include_system;
    glsl_include_local_func include_local;
    glsl_free_include_result_func free_include_result;
} glsl_include_callbacks_t;

typedef struct glslang_input_s {
    glslang_source_t language;
    glslang_stage_t stage;
    glslang_client_t client;
    glslang_target_client_version_t client_version;
    glslang_target_language_t target_language;
    glslang_target_language_version_t target_language_version;
    const char* code;
    int default_version;
    glslang_profile_t default_profile;
    int force_default_version_and_profile;
    int forward_compatible; /* not read */
    glslang_messages_t messages;
    const glslang_resource_t* resource;
    glsl_include_callbacks_t callbacks;
    void* callbacks_ctx;
} glslang_input_t;

typedef struct glslang_spv_options_s {
    bool generate_debug_info;
    bool strip_debug_info;
    bool disable_optimizer;
    bool optimize_size;
    bool optimize_performance;
    bool disassemble; /* not read */
    bool validate;
    bool emit_nonsemantic_shader_debug_info;
    bool emit_nonsemantic_shader_debug_source;
    bool compile_only;
    /* The rest is not read. */
    bool optimize_allow_expanded_id_bound;
    const char* compiler_signature;
    const char* command_line_arguments;
    const char* current_working_directory;
} glslang_spv_options_t;

/* The release of glslang that Spirant stands in for. */
void glslang_get_version(glslang_version_t* version);
/* Neither is needed. */
int glslang_initialize_process(void);
void glslang_finalize_process(void);

/* Gives NULL if the input has no code or no valid stage. */
glslang_shader_t* glslang_shader_create(const glslang_input_t* input);
void glslang_shader_delete(glslang_shader_t* shader);

/* Choices, which are made before preprocessing. */
void glslang_shader_set_options(glslang_shader_t* shader, int options);
void glslang_shader_set_preamble(glslang_shader_t* shader, const char* text);
void glslang_shader_set_glsl_version(glslang_shader_t* shader, int version);
void glslang_shader_set_entry_point(glslang_shader_t* shader, const char* name);
void glslang_shader_set_source_entry_point(glslang_shader_t* shader, const char* name);
void glslang_shader_set_invert_y(glslang_shader_t* shader, bool on);
void glslang_shader_set_default_uniform_block_name(glslang_shader_t* shader, const char* name);
void glslang_shader_set_default_uniform_block_set_and_binding(glslang_shader_t* shader, unsigned set, unsigned binding);
/* These take effect when the program is mapped. */
void glslang_shader_shift_binding(glslang_shader_t* shader, glslang_resource_type_t kind, unsigned base);
void glslang_shader_shift_binding_for_set(
    glslang_shader_t* shader, glslang_resource_type_t kind, unsigned base, unsigned set);
void glslang_shader_set_resource_set_binding(glslang_shader_t* shader, const char* const* words, unsigned count);

/* A phase gives 1 on success. After 0, the log says why. */
int glslang_shader_preprocess(glslang_shader_t* shader, const glslang_input_t* input);
const char* glslang_shader_get_preprocessed_code(glslang_shader_t* shader);
void glslang_shader_set_preprocessed_code(glslang_shader_t* shader, const char* code);
int glslang_shader_parse(glslang_shader_t* shader, const glslang_input_t* input);
const char* glslang_shader_get_info_log(glslang_shader_t* shader);
const char* glslang_shader_get_info_debug_log(glslang_shader_t* shader);

glslang_program_t* glslang_program_create(void);
void glslang_program_delete(glslang_program_t* program);
void glslang_program_add_shader(glslang_program_t* program, glslang_shader_t* shader);
int glslang_program_link(glslang_program_t* program, int messages);
int glslang_program_map_io(glslang_program_t* program);
const char* glslang_program_get_info_log(glslang_program_t* program);
const char* glslang_program_get_info_debug_log(glslang_program_t* program);

/* Maps as glslang_program_map_io does, and refuses automatic locations in a program of several stages. */
int glslang_program_map_io_with_resolver_and_mapper(
    glslang_program_t* program, glslang_resolver_t* resolver, glslang_mapper_t* mapper);
glslang_mapper_t* glslang_glsl_mapper_create(void);
void glslang_glsl_mapper_delete(glslang_mapper_t* mapper);
glslang_resolver_t* glslang_glsl_resolver_create(glslang_program_t* program, glslang_stage_t stage);
void glslang_glsl_resolver_delete(glslang_resolver_t* resolver);

/* What debug information records as the source of a stage. Each text is copied, and follows those before it.
 * Without any, it is the code of the shader if that was parsed with GLSLANG_MSG_DEBUG_INFO_BIT. */
void glslang_program_set_source_file(glslang_program_t* program, glslang_stage_t stage, const char* name);
void glslang_program_add_source_text(
    glslang_program_t* program, glslang_stage_t stage, const char* text, size_t length);

/* A program holds the module that was generated last. Its size is in words; the messages are NULL if all is well. */
void glslang_program_SPIRV_generate(glslang_program_t* program, glslang_stage_t stage);
void glslang_program_SPIRV_generate_with_options(
    glslang_program_t* program, glslang_stage_t stage, glslang_spv_options_t* options);
size_t glslang_program_SPIRV_get_size(glslang_program_t* program);
void glslang_program_SPIRV_get(glslang_program_t* program, unsigned* words);
unsigned* glslang_program_SPIRV_get_ptr(glslang_program_t* program);
const char* glslang_program_SPIRV_get_messages(glslang_program_t* program);

#ifdef __cplusplus
}
#endif

#endif
