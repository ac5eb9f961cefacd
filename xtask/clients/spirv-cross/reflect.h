/* Prints all that SPIRV-Cross's C interface says of a module. */

#include <spirv_cross/spirv_cross_c.h>
#include <stdio.h>

/* Declares a list that a function is to hand out. */
#define LIST(type, name) \
    const type* name = NULL; \
    size_t name##_count = 0

static void print_layout(FILE* out, spvc_compiler compiler, spvc_type type) {
    size_t size = 0, with_three = 0;
    spvc_compiler_get_declared_struct_size(compiler, type, &size);
    spvc_compiler_get_declared_struct_size_runtime_array(compiler, type, 3, &with_three);
    fprintf(out, "    %zu bytes, %zu with three elements\n", size, with_three);
    for (unsigned member = 0; member < spvc_type_get_num_member_types(type); member++) {
        spvc_type_id id = spvc_type_get_base_type_id(type);
        spvc_type inner = spvc_compiler_get_type_handle(compiler, spvc_type_get_member_type(type, member));
        unsigned offset = 0, array_stride = 0, matrix_stride = 0;
        spvc_compiler_type_struct_member_offset(compiler, type, member, &offset);
        spvc_compiler_get_declared_struct_member_size(compiler, type, member, &size);
        if (spvc_type_get_num_array_dimensions(inner))
            spvc_compiler_type_struct_member_array_stride(compiler, type, member, &array_stride);
        if (spvc_type_get_columns(inner) > 1)
            spvc_compiler_type_struct_member_matrix_stride(compiler, type, member, &matrix_stride);
        fprintf(out, "    %s: base %d at %u, %zu bytes, strides %u %u, by rows %d\n",
                spvc_compiler_get_member_name(compiler, id, member), spvc_type_get_basetype(inner), offset, size,
                array_stride, matrix_stride,
                spvc_compiler_has_member_decoration(compiler, id, member, SpvDecorationRowMajor));
    }
}

static void print_type(FILE* out, spvc_type type) {
    spvc_basetype base = spvc_type_get_basetype(type);
    fprintf(out, "    type %u: base %d, %u bits, %ux%u, class %d, %u members", spvc_type_get_base_type_id(type), base,
            spvc_type_get_bit_width(type), spvc_type_get_columns(type), spvc_type_get_vector_size(type),
            spvc_type_get_storage_class(type), spvc_type_get_num_member_types(type));
    for (unsigned level = 0; level < spvc_type_get_num_array_dimensions(type); level++)
        fprintf(out, " [%s%u]", spvc_type_array_dimension_is_literal(type, level) ? "" : "id ",
                spvc_type_get_array_dimension(type, level));
    if (base == SPVC_BASETYPE_IMAGE || base == SPVC_BASETYPE_SAMPLED_IMAGE)
        fprintf(out, ", image of %u: %d %d %d %d %d %d %d", spvc_type_get_image_sampled_type(type),
                spvc_type_get_image_dimension(type), spvc_type_get_image_is_depth(type),
                spvc_type_get_image_arrayed(type), spvc_type_get_image_multisampled(type),
                spvc_type_get_image_is_storage(type), spvc_type_get_image_storage_format(type),
                spvc_type_get_image_access_qualifier(type));
    fputc('\n', out);
}

static void print_block(FILE* out, spvc_compiler compiler, spvc_variable_id id, spvc_type type) {
    print_layout(out, compiler, type);
    LIST(SpvDecoration, decorations);
    spvc_compiler_get_buffer_block_decorations(compiler, id, &decorations, &decorations_count);
    for (size_t at = 0; at < decorations_count; at++) fprintf(out, "    block decoration %d\n", decorations[at]);
    if (spvc_type_get_num_array_dimensions(type)) return;
    LIST(spvc_buffer_range, ranges);
    spvc_compiler_get_active_buffer_ranges(compiler, id, &ranges, &ranges_count);
    for (size_t at = 0; at < ranges_count; at++)
        fprintf(out, "    uses member %u: %zu + %zu\n", ranges[at].index, ranges[at].offset, ranges[at].range);
}

static void print_resource(FILE* out, spvc_compiler compiler, int kind, const spvc_reflected_resource* resource) {
    static const SpvDecoration shown[] = {
        SpvDecorationDescriptorSet, SpvDecorationBinding, SpvDecorationLocation,    SpvDecorationComponent,
        SpvDecorationFlat,          SpvDecorationIndex,   SpvDecorationNonWritable, SpvDecorationInputAttachmentIndex,
    };
    fprintf(out, "  kind %d: %u `%s` `%s`, types %u %u", kind, resource->id, resource->name,
            spvc_compiler_get_name(compiler, resource->id), resource->type_id, resource->base_type_id);
    for (size_t at = 0; at < sizeof shown / sizeof *shown; at++) {
        unsigned offset = 0;
        spvc_compiler_get_binary_offset_for_decoration(compiler, resource->id, shown[at], &offset);
        if (spvc_compiler_has_decoration(compiler, resource->id, shown[at]))
            fprintf(out, ", %d = %u at %u", shown[at], spvc_compiler_get_decoration(compiler, resource->id, shown[at]),
                    offset);
    }
    fputc('\n', out);
    spvc_type type = spvc_compiler_get_type_handle(compiler, resource->type_id);
    print_type(out, type);
    if (kind == SPVC_RESOURCE_TYPE_UNIFORM_BUFFER || kind == SPVC_RESOURCE_TYPE_STORAGE_BUFFER ||
        kind == SPVC_RESOURCE_TYPE_PUSH_CONSTANT)
        print_block(out, compiler, resource->id, type);
}

static void print_resources(FILE* out, spvc_compiler compiler) {
    spvc_set active;
    spvc_resources all, used;
    spvc_compiler_create_shader_resources(compiler, &all);
    spvc_compiler_get_active_interface_variables(compiler, &active);
    spvc_compiler_create_shader_resources_for_active_variables(compiler, &used, active);
    for (int kind = SPVC_RESOURCE_TYPE_UNIFORM_BUFFER; kind <= SPVC_RESOURCE_TYPE_ACCELERATION_STRUCTURE; kind++) {
        LIST(spvc_reflected_resource, list);
        spvc_resources_get_resource_list_for_type(all, kind, &list, &list_count);
        for (size_t at = 0; at < list_count; at++) print_resource(out, compiler, kind, &list[at]);
        spvc_resources_get_resource_list_for_type(used, kind, &list, &list_count);
        for (size_t at = 0; at < list_count; at++) fprintf(out, "  active: %u\n", list[at].id);
    }
    spvc_compiler_update_active_builtins(compiler);
    for (int kind = SPVC_BUILTIN_RESOURCE_TYPE_STAGE_INPUT; kind <= SPVC_BUILTIN_RESOURCE_TYPE_STAGE_OUTPUT; kind++) {
        SpvStorageClass storage = kind == 1 ? SpvStorageClassInput : SpvStorageClassOutput;
        LIST(spvc_reflected_builtin_resource, list);
        spvc_resources_get_builtin_resource_list_for_type(all, kind, &list, &list_count);
        for (size_t at = 0; at < list_count; at++)
            fprintf(out, "  built-in %d: %u `%s`, type %u, active %d\n", list[at].builtin, list[at].resource.id,
                    list[at].resource.name, list[at].value_type_id,
                    spvc_compiler_has_active_builtin(compiler, list[at].builtin, storage));
    }
}

static void print_constants(FILE* out, spvc_compiler compiler) {
    LIST(spvc_specialization_constant, list);
    spvc_compiler_get_specialization_constants(compiler, &list, &list_count);
    for (size_t at = 0; at < list_count; at++) {
        spvc_constant constant = spvc_compiler_get_constant_handle(compiler, list[at].id);
        fprintf(out, "  constant %u: %u, type %u, %x %g\n", list[at].constant_id, list[at].id,
                spvc_constant_get_type(constant), spvc_constant_get_scalar_u32(constant, 0, 0),
                spvc_constant_get_scalar_fp32(constant, 0, 0));
    }
    spvc_specialization_constant axes[3];
    spvc_constant_id size =
        spvc_compiler_get_work_group_size_specialization_constants(compiler, axes, axes + 1, axes + 2);
    for (unsigned axis = 0; axis < 3; axis++)
        fprintf(out, "  size %u: %u, constant %u %u\n", size,
                spvc_compiler_get_execution_mode_argument_by_index(compiler, SpvExecutionModeLocalSize, axis),
                axes[axis].id, axes[axis].constant_id);
}

static void print_reflection(FILE* out, spvc_compiler compiler) {
    fprintf(out, "stage %d, bound %u\n", spvc_compiler_get_execution_model(compiler),
            spvc_compiler_get_current_id_bound(compiler));
    LIST(spvc_entry_point, entries);
    spvc_compiler_get_entry_points(compiler, &entries, &entries_count);
    for (size_t at = 0; at < entries_count; at++)
        fprintf(out, "  entry point %s %d\n", entries[at].name, entries[at].execution_model);
    LIST(SpvExecutionMode, modes);
    spvc_compiler_get_execution_modes(compiler, &modes, &modes_count);
    for (size_t at = 0; at < modes_count; at++) fprintf(out, "  mode %d\n", modes[at]);
    LIST(SpvCapability, capabilities);
    spvc_compiler_get_declared_capabilities(compiler, &capabilities, &capabilities_count);
    for (size_t at = 0; at < capabilities_count; at++) fprintf(out, "  capability %d\n", capabilities[at]);
    LIST(char*, extensions);
    spvc_compiler_get_declared_extensions(compiler, &extensions, &extensions_count);
    for (size_t at = 0; at < extensions_count; at++) fprintf(out, "  extension %s\n", extensions[at]);
    print_resources(out, compiler);
    print_constants(out, compiler);
}
