// A client of shaderc.hpp. It calls every method, and prints what it is told and what its includer is asked.

#include <cstdio>
#include <map>
#include <shaderc/shaderc.hpp>

namespace {

const std::map<std::string, std::string> FILES = {
    {"outer.h", "#include \"inner.h\"\n#include <last.h>\n"},
    {"inner.h", "#include \"empty.h\"\nbuffer Block { int total; };\n"},
    {"empty.h", "\n"},
    {"last.h", "#ifndef LAST\n#define LAST 2\n#endif\n"},
};

const std::string SHADER = "#version 450\n#include \"outer.h\"\n#include \"last.h\"\n"
                           "#ifdef BARE\nvoid main() { total += WIDTH * LAST * DEPTH * gl_MaxSamples; }\n#endif\n";

// Keeps a stack of the open files, as the resolvers of engines do.
class Includer : public shaderc::CompileOptions::IncluderInterface {
    shaderc_include_result* GetInclude(
        const char* header, shaderc_include_type type, const char* includer, size_t depth) override {
        std::printf("get %s, type %d, from %s, depth %zu, %zu open\n", header, type, includer, depth, open_.size());
        const auto file = FILES.find(header);
        open_.emplace_back(new shaderc_include_result{"", 0, "not here", 8, nullptr});
        if (file != FILES.end()) {
            *open_.back() = {file->first.data(), file->first.size(), file->second.data(), file->second.size(), nullptr};
        }
        return open_.back().get();
    }

    void ReleaseInclude(shaderc_include_result* answer) override {
        std::printf("release %s%s\n", answer->source_name, answer == open_.back().get() ? "" : " out of turn");
        open_.pop_back();
    }

    std::vector<std::unique_ptr<shaderc_include_result>> open_;
};

template <typename Element>
void report(const shaderc::CompilationResult<Element>& result) {
    std::printf("status %d, %zu errors, %zu warnings, %s\n%s", result.GetCompilationStatus(), result.GetNumErrors(),
                result.GetNumWarnings(), result.cbegin() == result.cend() ? "empty" : "made",
                result.GetErrorMessage().c_str());
}

void report_module(const shaderc::SpvCompilationResult& result) {
    report(result);
    const std::vector<uint32_t> words(result.begin(), result.end());
    if (!words.empty()) std::printf("version %x, %zu words\n", words[1], words.size());
}

shaderc::CompileOptions all_options() {
    shaderc::CompileOptions options;
    options.SetIncluder(std::unique_ptr<Includer>(new Includer));
    options.AddMacroDefinition("BARE");
    options.AddMacroDefinition("WIDTH", "16");
    options.AddMacroDefinition("DEPTH?", 5, "3?", 1);
    options.SetSourceLanguage(shaderc_source_language_glsl);
    options.SetTargetEnvironment(shaderc_target_env_vulkan, shaderc_env_version_vulkan_1_2);
    options.SetTargetSpirv(shaderc_spirv_version_1_4);
    options.SetOptimizationLevel(shaderc_optimization_level_zero);
    options.SetLimit(shaderc_limit_max_samples, 8);
    options.SetAutoBindUniforms(true);
    options.SetAutoMapLocations(true);
    options.SetBindingBase(shaderc_uniform_kind_image, 1);
    options.SetBindingBaseForStage(shaderc_compute_shader, shaderc_uniform_kind_storage_buffer, 3);
    options.SetMaxIdBound(1 << 22);
    options.SetHlslRegisterSetAndBinding("t0", "0", "0");
    options.SetHlslRegisterSetAndBindingForStage(shaderc_vertex_shader, "t1", "0", "1");
    using Options = shaderc::CompileOptions;
    for (auto set : {&Options::SetAutoSampledTextures, &Options::SetHlslIoMapping, &Options::SetHlslOffsets,
                     &Options::SetPreserveBindings, &Options::SetHlslFunctionality1, &Options::SetHlsl16BitTypes,
                     &Options::SetVulkanRulesRelaxed, &Options::SetInvertY, &Options::SetNanClamp}) {
        (options.*set)(false);
    }
    return options;
}

void use_each_overload(const shaderc::Compiler& compiler) {
    const shaderc::CompileOptions options;
    const std::string text = "#version 450\nvoid main() {}\n", assembly = "OpCapability Shader";
    const shaderc_shader_kind kind = shaderc_vertex_shader;
    report_module(compiler.CompileGlslToSpv(text, kind, "a"));
    report_module(compiler.CompileGlslToSpv(text, kind, "a", "main", options));
    report_module(compiler.CompileGlslToSpv(text.data(), text.size(), kind, "a"));
    report_module(compiler.CompileGlslToSpv(text.data(), text.size(), kind, "a", options));
    report_module(compiler.CompileGlslToSpv(text.data(), text.size(), kind, "a", "main", options));
    report(compiler.CompileGlslToSpvAssembly(text, kind, "a", options));
    report(compiler.CompileGlslToSpvAssembly(text, kind, "a", "main", options));
    report(compiler.CompileGlslToSpvAssembly(text.data(), text.size(), kind, "a", options));
    report(compiler.CompileGlslToSpvAssembly(text.data(), text.size(), kind, "a", "main", options));
    report(compiler.PreprocessGlsl(text.data(), text.size(), kind, "a", options));
    report_module(compiler.AssembleToSpv(assembly));
    report_module(compiler.AssembleToSpv(assembly, options));
    report_module(compiler.AssembleToSpv(assembly.data(), assembly.size()));
    report_module(compiler.AssembleToSpv(assembly.data(), assembly.size(), options));
}

}  // namespace

int main() {
    shaderc::Compiler first;
    const shaderc::Compiler compiler(std::move(first));
    std::printf("valid: %d, then %d\n", first.IsValid(), compiler.IsValid());
    use_each_overload(compiler);

    const shaderc::CompileOptions options = all_options();
    const shaderc_shader_kind kind = shaderc_compute_shader;
    shaderc::SpvCompilationResult result;
    report_module(result);
    result = compiler.CompileGlslToSpv(SHADER, kind, "a.comp", options);
    report_module(result);
    const auto listing = compiler.PreprocessGlsl(SHADER, kind, "a.comp", options);
    std::fputs(std::string(listing.begin(), listing.end()).c_str(), stdout);
    report(compiler.CompileGlslToSpv("#version 450\n#include \"absent.h\"\n", kind, "b.comp", options));

    const std::string warned = "#extension GL_ACME_x : enable\nvoid main() {}\n";
    shaderc::CompileOptions strict(options);
    strict.SetForcedVersionProfile(460, shaderc_profile_core);
    strict.SetGenerateDebugInfo();
    strict.SetWarningsAsErrors();
    report(compiler.CompileGlslToSpv(warned, kind, "c.comp", strict));
    strict.SetSuppressWarnings();
    report(compiler.CompileGlslToSpv(warned, kind, "c.comp", strict));
}
