/* A client of the C interface of SPIRV-Tools. It prints what does not depend on wording or on the choice of passes. */

#include <spirv-tools/libspirv.h>

#include "threads.h"

#define PREAMBLE "OpCapability Shader\nOpCapability Int64\nOpCapability Float16\n" \
                 "%std = OpExtInstImport \"GLSL.std.450\"\nOpMemoryModel Logical GLSL450\n"

static const char MODULE[] = PREAMBLE
    "OpEntryPoint GLCompute %main \"main\" %data\nOpExecutionMode %main LocalSize 8 1 1\nOpName %data \"data\"\n"
    "OpDecorate %block Block\nOpDecorate %data DescriptorSet 0\nOpDecorate %data Binding 3\n"
    "OpMemberDecorate %block 0 Offset 0\nOpMemberDecorate %block 1 Offset 4\n"
    "%void = OpTypeVoid\n%signature = OpTypeFunction %void\n%float = OpTypeFloat 32\n%half = OpTypeFloat 16\n"
    "%long = OpTypeInt 64 1\n%uint = OpTypeInt 32 0\n%pair = OpTypeVector %float 2\n"
    "%block = OpTypeStruct %float %pair\n%to_block = OpTypePointer StorageBuffer %block\n"
    "%to_float = OpTypePointer StorageBuffer %float\n%data = OpVariable %to_block StorageBuffer\n"
    "%zero = OpConstant %uint 0\n%wide = OpConstant %long -7\n%small = OpConstant %half 0.5\n"
    "%two = OpConstant %float 2\n%sum = OpSpecConstantOp %uint IAdd %zero %zero\n"
    "%main = OpFunction %void None %signature\n%100 = OpLabel\n%at = OpAccessChain %to_float %data %zero\n"
    "%old = OpLoad %float %at Aligned 4\n%root = OpExtInst %float %std Sqrt %old\n%four = OpFMul %float %two %two\n"
    "%new = OpFAdd %float %root %four\nOpStore %at %new\nOpSelectionMerge %end None\nOpSwitch %wide %end 5 %end\n"
    "%end = OpLabel\nOpReturn\nOpFunctionEnd\n";

static void report(FILE* out, const char* job, spv_result_t status, spv_diagnostic* diagnostic) {
    fprintf(out, "%s: %s\n", job, status == SPV_SUCCESS ? "done" : "refused");
    if (*diagnostic) {
        const spv_position_t at = (*diagnostic)->position;
        fprintf(out, "at %zu:%zu, index %zu, in text %d\n", at.line, at.column, at.index, (*diagnostic)->isTextSource);
    }
    spvDiagnosticDestroy(*diagnostic);
    *diagnostic = NULL;
}

static spv_result_t print_header(
    void* out, spv_endianness_t order, uint32_t magic, uint32_t version, uint32_t tool, uint32_t bound, uint32_t zero) {
    fprintf(out, "order %d, magic %x, version %x, bound %u\n", order, magic, version, bound);
    return SPV_SUCCESS;
}

static spv_result_t print_instruction(void* out, const spv_parsed_instruction_t* parsed) {
    fprintf(out, "%s, set %d, %%%u of %%%u, %d words:", spvOpcodeString(parsed->opcode), parsed->ext_inst_type,
            parsed->result_id, parsed->type_id, parsed->num_words);
    for (const spv_parsed_operand_t* at = parsed->operands; at < parsed->operands + parsed->num_operands; at++) {
        fprintf(out, " %x (%d+%d, type %d, number %d/%u", parsed->words[at->offset], at->offset, at->num_words,
                at->type, at->number_kind, at->number_bit_width);
        fprintf(out, at->number_kind == SPV_NUMBER_FLOATING ? "/%d)" : ")", at->fp_encoding);
    }
    fputc('\n', out);
    return strcmp(spvOpcodeString(parsed->opcode), "Return") ? SPV_SUCCESS : SPV_REQUESTED_TERMINATION;
}

static void print_text(FILE* out, spv_const_context context, const uint32_t* words, size_t count, uint32_t style) {
    spv_text text = NULL;
    if (spvBinaryToText(context, words, count, style | SPV_BINARY_TO_TEXT_OPTION_NO_HEADER, &text, NULL)) return;
    fprintf(out, "%zu bytes\n%s", text->length, text->str);
    spvTextDestroy(text);
}

static _Thread_local int complaints;

static void count_complaint(spv_message_level_t level, const char* source, const spv_position_t* at, const char* text) {
    complaints += level == SPV_MSG_ERROR && *text;
}

static void optimize(FILE* out, spv_const_context context, spv_binary binary, spv_validator_options relaxed) {
    const char* flags[] = {"--strip-debug", "--eliminate-dead-const"};
    spv_optimizer_t* optimizer = spvOptimizerCreate(SPV_ENV_VULKAN_1_2);
    spv_optimizer_options options = spvOptimizerOptionsCreate();
    spv_binary optimized = NULL;
    spv_text text = NULL;
    spvOptimizerSetMessageConsumer(optimizer, count_complaint);
    spvOptimizerRegisterPerformancePasses(optimizer);
    spvOptimizerOptionsSetPreserveBindings(options, true);
    spvOptimizerOptionsSetValidatorOptions(options, relaxed);
    fprintf(out, "flags: %d", spvOptimizerRegisterPassesFromFlags(optimizer, flags, 2));
    fprintf(out, " %d\n", spvOptimizerRegisterPassFromFlag(optimizer, "--make-it-fast"));
    fprintf(out, "half: %d\n", spvOptimizerRun(optimizer, binary->code, binary->wordCount - 1, &optimized, options));
    fprintf(out, "whole: %d\n", spvOptimizerRun(optimizer, binary->code, binary->wordCount, &optimized, options));
    fprintf(out, "valid: %d\n", !spvValidateBinary(context, optimized->code, optimized->wordCount, NULL));
    spvBinaryToText(context, optimized->code, optimized->wordCount, 0, &text, NULL);
    const char* const sought[] = {"OpName", "OpFMul", "Sqrt", "OpStore", "Binding 3"};
    for (int index = 0; index < 5; index++) fprintf(out, "%d", !!strstr(text->str, sought[index]));
    fprintf(out, ", %d complaints\n", complaints);
    spvTextDestroy(text);
    spvBinaryDestroy(optimized);
    spvOptimizerOptionsDestroy(options);
    spvOptimizerDestroy(optimizer);
}

static void session(FILE* out) {
    spv_context context = spvContextCreate(SPV_ENV_VULKAN_1_2);
    spv_validator_options options = spvValidatorOptionsCreate();
    spv_diagnostic diagnostic = NULL;
    spv_binary binary = NULL;
    const char* misspelt = PREAMBLE "  OpNothing";
    report(out, "misspelt", spvTextToBinary(context, misspelt, strlen(misspelt), &binary, &diagnostic), &diagnostic);
    const uint32_t keeps_ids = SPV_TEXT_TO_BINARY_OPTION_PRESERVE_NUMERIC_IDS;
    spv_result_t status = spvTextToBinaryWithOptions(context, MODULE, strlen(MODULE), keeps_ids, &binary, &diagnostic);
    report(out, "assemble", status, &diagnostic);

    const uint32_t* words = binary->code;
    const size_t count = binary->wordCount;
    print_text(out, context, words, count, SPV_BINARY_TO_TEXT_OPTION_NONE);
    print_text(out, context, words, count, SPV_BINARY_TO_TEXT_OPTION_INDENT | SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES);
    print_text(out, context, words, count, SPV_BINARY_TO_TEXT_OPTION_SHOW_BYTE_OFFSET);
    fprintf(out, "parse: %d\n", spvBinaryParse(context, out, words, count, print_header, print_instruction, NULL));

    spv_const_binary_t view = {words, count};
    report(out, "validate", spvValidate(context, &view, &diagnostic), &diagnostic);
    spvValidatorOptionsSetScalarBlockLayout(options, true);
    optimize(out, context, binary, options);
    spvValidatorOptionsSetUniversalLimit(options, spv_validator_limit_max_struct_members, 1);
    report(out, "within limits", spvValidateWithOptions(context, options, &view, &diagnostic), &diagnostic);
    spvBinaryDestroy(binary);
    spvValidatorOptionsDestroy(options);
    spvContextDestroy(context);
}

int main(void) {
    spv_target_env environment;
    printf("%s %zu %zu %zu\n", spvSoftwareVersionString(), sizeof(spv_parsed_operand_t),
           sizeof(spv_parsed_instruction_t), sizeof(spv_diagnostic_t));
    for (int index = 0; index < SPV_ENV_MAX; index++) puts(spvTargetEnvDescription(index));
    if (spvParseTargetEnv("vulkan1.1spv1.4", &environment)) printf("%d\n", environment);
    if (spvParseVulkanEnv(1 << 22 | 1 << 12, 0x10500, &environment)) printf("%d\n", environment);
    return run_threads();
}
