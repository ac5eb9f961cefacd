#include <spirv-tools/libspirv.h>

int main(void) {
    spv_binary binary;
    return spvTextToBinary(spvContextCreate(SPV_ENV_VULKAN_1_3), "OpNop", 5, &binary, NULL) || binary->wordCount != 6;
}
