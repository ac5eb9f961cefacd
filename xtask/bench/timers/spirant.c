/* Times Spirant's own C interface. */

#include <spirant.h>

#include "timer.h"

static bool translates;
static char options[64];

static void read_header(void* context, const char* path, spirant_file* answer) {
    File file = read_file(path);
    spirant_file_set(answer, file.bytes, file.size);
    free(file.bytes);
}

static void prepare(void) {
    translates = !strncmp(feature, "to-", 3);
    const char* goal = is("-O") ? ", \"optimize\": \"speed\"" : "";
    if (translates) snprintf(options, sizeof options, "{\"to\": \"%s\"}", feature + 3);
    else snprintf(options, sizeof options, "{\"target_env\": \"vulkan1.2\"%s}", goal);
}

static bool run(const File* files, int count) {
    const spirant_reader reader = {read_header, NULL};
    bool has_worked = true;
    for (int index = 0; index < count; index++) {
        spirant_input input = {files[index].name, files[index].bytes, files[index].size};
        spirant_result* result = translates ? spirant_translate(&input, options)
                                 : is("-E") ? spirant_preprocess(&input, options, &reader)
                                            : spirant_compile(&input, 1, options, &reader);
        has_worked &= spirant_result_status(result) == SPIRANT_OK;
        spirant_result_free(result);
    }
    return has_worked;
}
