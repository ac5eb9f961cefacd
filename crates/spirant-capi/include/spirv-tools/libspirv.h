/* Spirant's implementation of the C interface of SPIRV-Tools: it assembles, disassembles, parses, validates and
 * optimizes. Threads may share a context, an optimizer and options, if none of them changes those. */

#ifndef SPIRANT_SPIRV_TOOLS_LIBSPIRV_H
#define SPIRANT_SPIRV_TOOLS_LIBSPIRV_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include "libspirv_enums.h"

#ifdef __cplusplus
extern "C" {
#endif

static const uint32_t kDefaultMaxIdBound = 0x3FFFFF;

/* Strings that are returned by themselves live for ever. */
const char* spvSoftwareVersionString(void);
const char* spvSoftwareVersionDetailsString(void);
/* Without "Op". */
const char* spvOpcodeString(uint32_t opcode);
bool spvOperandIsConcrete(spv_operand_type_t type);
bool spvOperandIsConcreteMask(spv_operand_type_t type);

/* Environments. */
const char* spvTargetEnvDescription(spv_target_env environment);
/* Reads a name such as "vulkan1.3" at the start of a text. */
bool spvParseTargetEnv(const char* text, spv_target_env* environment);
/* The first that has these versions, as VK_MAKE_API_VERSION and the header of a module give them. */
bool spvParseVulkanEnv(uint32_t vulkan, uint32_t spirv, spv_target_env* environment);

typedef struct spv_context_t spv_context_t, *spv_context;
typedef const spv_context_t* spv_const_context;
/* NULL for an environment that is not known. */
spv_context spvContextCreate(spv_target_env environment);
void spvContextDestroy(spv_context context);

/* Results. The caller destroys each, and may destroy NULL. */
typedef struct spv_binary_t {
    uint32_t* code;
    size_t wordCount;
} spv_binary_t, *spv_binary;
void spvBinaryDestroy(spv_binary binary);

/* A zero follows the text. */
typedef struct spv_text_t {
    const char* str;
    size_t length;
} spv_text_t, *spv_text;
void spvTextDestroy(spv_text text);

/* In a text, all three count from 0. In a module, index is the number of the instruction from 1, or 0 for none. */
typedef struct spv_position_t {
    size_t line;
    size_t column;
    size_t index;
} spv_position_t, *spv_position;

/* A function that takes a place for one leaves NULL there if it succeeds. The place may be NULL too. */
typedef struct spv_diagnostic_t {
    spv_position_t position;
    char* error;
    bool isTextSource;
} spv_diagnostic_t, *spv_diagnostic;
spv_diagnostic spvDiagnosticCreate(const spv_position position, const char* message);
void spvDiagnosticDestroy(spv_diagnostic diagnostic);
/* To standard error. */
spv_result_t spvDiagnosticPrint(const spv_diagnostic diagnostic);

/* The text form. The module gets the latest version of SPIR-V that the environment takes. */
spv_result_t spvTextToBinary(
    spv_const_context context, const char* text, size_t length, spv_binary* binary, spv_diagnostic* diagnostic);
spv_result_t spvTextToBinaryWithOptions(spv_const_context context, const char* text, size_t length, uint32_t options,
                                        spv_binary* binary, spv_diagnostic* diagnostic);
spv_result_t spvBinaryToText(spv_const_context context, const uint32_t* words, size_t count, uint32_t options,
                             spv_text* text, spv_diagnostic* diagnostic);

/* Parsing. What a callback is given lives until it returns, and is in the host's byte order. */
typedef struct spv_parsed_header_t {
    uint32_t magic;
    uint32_t version;
    uint32_t generator;
    uint32_t bound;
    uint32_t reserved;
} spv_parsed_header_t;

typedef struct spv_parsed_operand_t {
    uint16_t offset; /* In the words of its instruction. */
    uint16_t num_words;
    spv_operand_type_t type;
    spv_number_kind_t number_kind; /* This and the rest are 0 for what is no number. */
    uint32_t number_bit_width;
    spv_fp_encoding_t fp_encoding;
} spv_parsed_operand_t;

typedef struct spv_parsed_instruction_t {
    const uint32_t* words;
    uint16_t num_words;
    uint16_t opcode;
    spv_ext_inst_type_t ext_inst_type;
    uint32_t type_id; /* 0 if it has none, like the next. */
    uint32_t result_id;
    const spv_parsed_operand_t* operands;
    uint16_t num_operands;
} spv_parsed_instruction_t;

typedef spv_result_t (*spv_parsed_header_fn_t)(void* data, spv_endianness_t order, uint32_t magic, uint32_t version,
                                               uint32_t generator, uint32_t bound, uint32_t reserved);
typedef spv_result_t (*spv_parsed_instruction_fn_t)(void* data, const spv_parsed_instruction_t* instruction);

/* Either callback may be NULL. One that returns anything but SPV_SUCCESS ends the parsing with that result. */
spv_result_t spvBinaryParse(spv_const_context context, void* data, const uint32_t* words, size_t count,
                            spv_parsed_header_fn_t on_header, spv_parsed_instruction_fn_t on_instruction,
                            spv_diagnostic* diagnostic);

/* Validating. Each option does what the flag of spirv-val with its name does. */
typedef struct spv_const_binary_t {
    const uint32_t* code;
    const size_t wordCount;
} spv_const_binary_t, *spv_const_binary;

typedef struct spv_validator_options_t spv_validator_options_t, *spv_validator_options;
typedef const spv_validator_options_t* spv_const_validator_options;
spv_validator_options spvValidatorOptionsCreate(void);
void spvValidatorOptionsDestroy(spv_validator_options options);
void spvValidatorOptionsSetUniversalLimit(spv_validator_options options, spv_validator_limit limit, uint32_t most);
void spvValidatorOptionsSetRelaxStoreStruct(spv_validator_options options, bool on);
void spvValidatorOptionsSetRelaxLogicalPointer(spv_validator_options options, bool on);
void spvValidatorOptionsSetBeforeHlslLegalization(spv_validator_options options, bool on);
void spvValidatorOptionsSetRelaxBlockLayout(spv_validator_options options, bool on);
void spvValidatorOptionsSetUniformBufferStandardLayout(spv_validator_options options, bool on);
void spvValidatorOptionsSetScalarBlockLayout(spv_validator_options options, bool on);
void spvValidatorOptionsSetWorkgroupScalarBlockLayout(spv_validator_options options, bool on);
void spvValidatorOptionsSetSkipBlockLayout(spv_validator_options options, bool on);
void spvValidatorOptionsSetAllowLocalSizeId(spv_validator_options options, bool on);
void spvValidatorOptionsSetAllowOffsetTextureOperand(spv_validator_options options, bool on);
void spvValidatorOptionsSetAllowVulkan32BitBitwise(spv_validator_options options, bool on);
/* These have no effect: messages always name ids, and descriptors have no size here. */
void spvValidatorOptionsSetFriendlyNames(spv_validator_options options, bool on);
void spvValidatorOptionsSetBufferDescriptorLayout(spv_validator_options options, uint32_t size, uint32_t alignment);
void spvValidatorOptionsSetImageDescriptorLayout(spv_validator_options options, uint32_t size, uint32_t alignment);
void spvValidatorOptionsSetSamplerDescriptorLayout(spv_validator_options options, uint32_t size, uint32_t alignment);
void spvValidatorOptionsSetTensorDescriptorLayout(spv_validator_options options, uint32_t size, uint32_t alignment);

spv_result_t spvValidate(spv_const_context context, const spv_const_binary binary, spv_diagnostic* diagnostic);
spv_result_t spvValidateBinary(
    spv_const_context context, const uint32_t* words, size_t count, spv_diagnostic* diagnostic);
spv_result_t spvValidateWithOptions(spv_const_context context, spv_const_validator_options options,
                                    const spv_const_binary binary, spv_diagnostic* diagnostic);

/* Optimizing. */
typedef struct spv_optimizer_options_t spv_optimizer_options_t, *spv_optimizer_options;
typedef const spv_optimizer_options_t* spv_const_optimizer_options;
spv_optimizer_options spvOptimizerOptionsCreate(void);
void spvOptimizerOptionsDestroy(spv_optimizer_options options);
/* If it is off, only the rules of SPIR-V that the passes rely on are checked. */
void spvOptimizerOptionsSetRunValidator(spv_optimizer_options options, bool on);
/* They are copied. */
void spvOptimizerOptionsSetValidatorOptions(spv_optimizer_options options, spv_validator_options validator);
void spvOptimizerOptionsSetPreserveBindings(spv_optimizer_options options, bool on);
void spvOptimizerOptionsSetPreserveSpecConstants(spv_optimizer_options options, bool on);
/* It has no effect: the result is numbered anew. */
void spvOptimizerOptionsSetMaxIdBound(spv_optimizer_options options, uint32_t bound);

typedef void (*spv_message_consumer)(
    spv_message_level_t level, const char* source, const spv_position_t* position, const char* message);

typedef struct spv_optimizer_t spv_optimizer_t;
spv_optimizer_t* spvOptimizerCreate(spv_target_env environment);
void spvOptimizerDestroy(spv_optimizer_t* optimizer);
/* It is told why a flag or a module is refused. */
void spvOptimizerSetMessageConsumer(spv_optimizer_t* optimizer, spv_message_consumer consumer);
/* The same as the flags --legalize-hlsl, -O and -Os. */
void spvOptimizerRegisterLegalizationPasses(spv_optimizer_t* optimizer);
void spvOptimizerRegisterPerformancePasses(spv_optimizer_t* optimizer);
void spvOptimizerRegisterSizePasses(spv_optimizer_t* optimizer);
/* Flags of spirv-opt, as --name or --name=argument. These stop at the first that is refused, and return false. */
bool spvOptimizerRegisterPassFromFlag(spv_optimizer_t* optimizer, const char* flag);
bool spvOptimizerRegisterPassesFromFlags(spv_optimizer_t* optimizer, const char** flags, size_t count);
bool spvOptimizerRegisterPassesFromFlagsWhilePreservingTheInterface(
    spv_optimizer_t* optimizer, const char** flags, size_t count);
/* Any failure gives SPV_ERROR_INTERNAL. The options may be NULL. */
spv_result_t spvOptimizerRun(spv_optimizer_t* optimizer, const uint32_t* words, size_t count, spv_binary* optimized,
                             const spv_optimizer_options options);

#ifdef __cplusplus
}
#endif

#endif
