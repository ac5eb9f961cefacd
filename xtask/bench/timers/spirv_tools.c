/* Times the library of SPIRV-Tools. */

#include <spirv-tools/libspirv.h>

#include "timer.h"

static spv_context context;

static bool optimize(const uint32_t* words, size_t count, spv_binary* binary) {
    spv_optimizer_t* optimizer = spvOptimizerCreate(SPV_ENV_VULKAN_1_2);
    spv_optimizer_options options = spvOptimizerOptionsCreate();
    spvOptimizerRegisterPerformancePasses(optimizer);
    spv_result_t status = spvOptimizerRun(optimizer, words, count, binary, options);
    spvOptimizerOptionsDestroy(options);
    spvOptimizerDestroy(optimizer);
    return status == SPV_SUCCESS;
}

static void prepare(void) { context = spvContextCreate(SPV_ENV_VULKAN_1_2); }

static bool run(const File* file, int count) {
    const uint32_t* words = (const uint32_t*)file->bytes;
    size_t length = file->size / sizeof *words;
    uint32_t style = SPV_BINARY_TO_TEXT_OPTION_INDENT | SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES;
    spv_binary binary = NULL;
    spv_text text = NULL;
    bool has_worked = is("as")    ? spvTextToBinary(context, file->bytes, file->size, &binary, NULL) == SPV_SUCCESS
                      : is("dis") ? spvBinaryToText(context, words, length, style, &text, NULL) == SPV_SUCCESS
                      : is("val") ? spvValidateBinary(context, words, length, NULL) == SPV_SUCCESS
                                  : optimize(words, length, &binary);
    spvBinaryDestroy(binary);
    spvTextDestroy(text);
    return has_worked;
}
