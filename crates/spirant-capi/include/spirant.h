/* Spirant's own C interface: GLSL, SkSL and OpenCL C to SPIR-V and on to WGSL, GLSL, HLSL and MSL, with reflection and
 * structured messages. Link with -lspirant.
 *
 * Each job is one call, which any thread may make, and returns a result that is never NULL. Its options are a JSON
 * object with the keys of Spirant's packages for Python and JavaScript, or NULL for the defaults. Text that comes out
 * is UTF-8 and ends in a zero. Structs that come out may get more fields at their end. */

#ifndef SPIRANT_H
#define SPIRANT_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Such as "0.1.0". */
const char* spirant_version(void);

/* A shader, a module or its assembly. It is read only during the call, and needs no alignment. */
typedef struct spirant_input {
    const char* name; /* For messages. One like sky.frag, ripple.rts or blur.cl tells the language and the stage. */
    const void* bytes;
    size_t size;
} spirant_input;

/* Serves #include, on the thread that compiles. `read` is given each path at which a file may be, until it passes the
 * contents to spirant_file_set. A shader can ask for any path, so refuse those that it must not see. */
typedef struct spirant_file spirant_file;
typedef struct spirant_reader {
    void (*read)(void* context, const char* path, spirant_file* file);
    void* context;
} spirant_reader;

/* The bytes are copied. */
void spirant_file_set(spirant_file* file, const void* bytes, size_t size);

typedef struct spirant_result spirant_result;

/* Jobs that take shaders. Several are linked as one program in GLSL. With no reader, nothing can be included. */

/* Gives the module of each stage, in pipeline order. After each come the translations that "to" asks for. */
spirant_result* spirant_compile(
    const spirant_input* shaders, size_t count, const char* options, const spirant_reader* reader);
/* Gives only messages, which warn of likely bugs too. */
spirant_result* spirant_check(
    const spirant_input* shaders, size_t count, const char* options, const spirant_reader* reader);
/* Gives a text. */
spirant_result* spirant_preprocess(const spirant_input* shader, const char* options, const spirant_reader* reader);

/* Jobs that take or make modules. */

/* Gives a translation for each entry point. */
spirant_result* spirant_translate(const spirant_input* module, const char* options);
/* These give a module. */
spirant_result* spirant_optimize(const spirant_input* module, const char* options);
spirant_result* spirant_assemble(const spirant_input* assembly, const char* options);
/* Gives a text. */
spirant_result* spirant_disassemble(const spirant_input* module, const char* options);
/* Gives only a status, and a message for the first rule that is broken. */
spirant_result* spirant_validate(const spirant_input* module, const char* options);
/* These give a text: the JSON of `spirant reflect --json`, for one module or for those of a pipeline. */
spirant_result* spirant_reflect(const spirant_input* module);
spirant_result* spirant_reflect_pipeline(const spirant_input* modules, size_t count);

/* Results. All that these functions return lives until the result is freed. */

typedef enum spirant_status {
    SPIRANT_OK,
    SPIRANT_BAD_INPUT,   /* The shader or the module has errors. */
    SPIRANT_BAD_OPTIONS, /* The call is wrong, whatever the input holds. */
    SPIRANT_BUG
} spirant_status;

typedef enum spirant_output_kind { SPIRANT_MODULE, SPIRANT_TRANSLATION, SPIRANT_TEXT } spirant_output_kind;

typedef struct spirant_output {
    spirant_output_kind kind;
    const void* bytes; /* Those of a module are aligned for uint32_t. */
    size_t size;       /* In bytes, without the zero after a text. */
    const char* stage; /* From spirant_compile, a suffix such as "frag". Otherwise empty. */
    /* Of a translation, and otherwise empty. */
    const char* entry_point; /* Its name in the text. */
    const char* json;        /* Its language and stage, and where it has its resources. */
} spirant_output;

typedef enum spirant_severity { SPIRANT_ERROR, SPIRANT_WARNING } spirant_severity;

typedef struct spirant_message {
    spirant_severity severity;
    const char* code; /* Such as "glsl-undeclared", or empty. It outlasts the wording. */
    const char* text;
    /* Lines, and columns in characters, count from 1. Without a place they are 0, and the path is empty. */
    const char* path;
    uint32_t line, column, end_line, end_column;
    const char* rendered; /* With the lines of source, as the program shows it. */
    const char* json;     /* As --message-format json prints it: with notes, other places and suggested edits. */
} spirant_message;

spirant_status spirant_result_status(const spirant_result* result);
/* Each of these gives NULL past the last. A job that has failed has at least one error, and no output. */
const spirant_output* spirant_result_output(const spirant_result* result, size_t index);
const spirant_message* spirant_result_message(const spirant_result* result, size_t index);
/* The paths that #include has read, for a build system to watch. */
const char* spirant_result_included_file(const spirant_result* result, size_t index);
/* It takes NULL too. */
void spirant_result_free(spirant_result* result);

#ifdef __cplusplus
}
#endif

#endif
