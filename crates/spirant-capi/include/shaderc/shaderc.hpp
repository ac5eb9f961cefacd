// shaderc's C++ interface: owners of the handles of shaderc.h, which says what each call does. It needs C++11.

#ifndef SPIRANT_SHADERC_SHADERC_HPP
#define SPIRANT_SHADERC_SHADERC_HPP

#include <memory>
#include <string>
#include <utility>
#include <vector>
#include "shaderc.h"

namespace shaderc {

namespace spirant_detail {

struct Release {
    void operator()(shaderc_compiler_t handle) const { shaderc_compiler_release(handle); }
    void operator()(shaderc_compile_options_t handle) const { shaderc_compile_options_release(handle); }
    void operator()(shaderc_compilation_result_t handle) const { shaderc_result_release(handle); }
};

template <typename Object>
using Owned = std::unique_ptr<Object, Release>;

}  // namespace spirant_detail

// What was made, as a range of words or characters, and what there was to say. It can be moved, but not copied.
template <typename Element>
class CompilationResult {
public:
    using element_type = Element;
    using const_iterator = const Element*;

    // It is empty, and has the status shaderc_compilation_status_null_result_object.
    CompilationResult() {}
    // It will release the handle.
    explicit CompilationResult(shaderc_compilation_result_t handle) : handle_(handle) {}

    shaderc_compilation_status GetCompilationStatus() const {
        return Ask(shaderc_result_get_compilation_status, shaderc_compilation_status_null_result_object);
    }
    std::string GetErrorMessage() const { return Ask(shaderc_result_get_error_message, ""); }
    size_t GetNumErrors() const { return Ask<size_t>(shaderc_result_get_num_errors, 0); }
    size_t GetNumWarnings() const { return Ask<size_t>(shaderc_result_get_num_warnings, 0); }

    const_iterator begin() const {
        return reinterpret_cast<const_iterator>(Ask<const char*>(shaderc_result_get_bytes, nullptr));
    }
    const_iterator end() const { return begin() + Ask<size_t>(shaderc_result_get_length, 0) / sizeof(Element); }
    const_iterator cbegin() const { return begin(); }
    const_iterator cend() const { return end(); }

private:
    // The program may come to run on the original library, which takes no null handle.
    template <typename Answer>
    Answer Ask(Answer (*question)(shaderc_compilation_result_t), Answer if_empty) const {
        return handle_ ? question(handle_.get()) : if_empty;
    }

    spirant_detail::Owned<shaderc_compilation_result> handle_;
};

using SpvCompilationResult = CompilationResult<uint32_t>;
using AssemblyCompilationResult = CompilationResult<char>;
using PreprocessedSourceCompilationResult = CompilationResult<char>;

class CompileOptions {
public:
    // Serves #include. Its methods must not throw.
    class IncluderInterface {
    public:
        virtual shaderc_include_result* GetInclude(
            const char* header, shaderc_include_type type, const char* includer, size_t depth) = 0;
        // It gets each answer back, after those to the directives within that file.
        virtual void ReleaseInclude(shaderc_include_result* answer) = 0;
        virtual ~IncluderInterface() = default;
    };

    CompileOptions() : handle_(shaderc_compile_options_initialize()) {}
    // A copy shares the includer, and keeps it alive.
    CompileOptions(const CompileOptions& original)
        : includer_(original.includer_), handle_(shaderc_compile_options_clone(original.Handle())) {}
    CompileOptions(CompileOptions&&) = default;
    CompileOptions& operator=(const CompileOptions&) = delete;

    void SetIncluder(std::unique_ptr<IncluderInterface>&& includer) {
        includer_ = std::move(includer);
        shaderc_compile_options_set_include_callbacks(
            Handle(), includer_ ? Resolve : nullptr, includer_ ? TakeBack : nullptr, includer_.get());
    }

    void AddMacroDefinition(const char* name, size_t name_length, const char* value, size_t value_length) {
        shaderc_compile_options_add_macro_definition(Handle(), name, name_length, value, value_length);
    }
    void AddMacroDefinition(const std::string& name, const std::string& value) {
        AddMacroDefinition(name.data(), name.size(), value.data(), value.size());
    }
    void AddMacroDefinition(const std::string& name) { AddMacroDefinition(name, std::string()); }

    // Reading the source.
    void SetSourceLanguage(shaderc_source_language language) {
        shaderc_compile_options_set_source_language(Handle(), language);
    }
    void SetForcedVersionProfile(int version, shaderc_profile profile) {
        shaderc_compile_options_set_forced_version_profile(Handle(), version, profile);
    }
    void SetLimit(shaderc_limit limit, int value) { shaderc_compile_options_set_limit(Handle(), limit, value); }
    void SetVulkanRulesRelaxed(bool on) { shaderc_compile_options_set_vulkan_rules_relaxed(Handle(), on); }
    void SetSuppressWarnings() { shaderc_compile_options_set_suppress_warnings(Handle()); }
    void SetWarningsAsErrors() { shaderc_compile_options_set_warnings_as_errors(Handle()); }

    // Making the module.
    void SetTargetEnvironment(shaderc_target_env environment, uint32_t version) {
        shaderc_compile_options_set_target_env(Handle(), environment, version);
    }
    void SetTargetSpirv(shaderc_spirv_version version) { shaderc_compile_options_set_target_spirv(Handle(), version); }
    void SetOptimizationLevel(shaderc_optimization_level level) {
        shaderc_compile_options_set_optimization_level(Handle(), level);
    }
    void SetGenerateDebugInfo() { shaderc_compile_options_set_generate_debug_info(Handle()); }
    void SetPreserveBindings(bool on) { shaderc_compile_options_set_preserve_bindings(Handle(), on); }
    void SetInvertY(bool on) { shaderc_compile_options_set_invert_y(Handle(), on); }
    void SetNanClamp(bool on) { shaderc_compile_options_set_nan_clamp(Handle(), on); }
    void SetHlslOffsets(bool on) { shaderc_compile_options_set_hlsl_offsets(Handle(), on); }

    // Bindings and locations.
    void SetAutoBindUniforms(bool on) { shaderc_compile_options_set_auto_bind_uniforms(Handle(), on); }
    void SetAutoMapLocations(bool on) { shaderc_compile_options_set_auto_map_locations(Handle(), on); }
    void SetAutoSampledTextures(bool on) { shaderc_compile_options_set_auto_combined_image_sampler(Handle(), on); }
    void SetBindingBase(shaderc_uniform_kind kind, uint32_t base) {
        shaderc_compile_options_set_binding_base(Handle(), kind, base);
    }
    void SetBindingBaseForStage(shaderc_shader_kind stage, shaderc_uniform_kind kind, uint32_t base) {
        shaderc_compile_options_set_binding_base_for_stage(Handle(), stage, kind, base);
    }
    void SetHlslIoMapping(bool on) { shaderc_compile_options_set_hlsl_io_mapping(Handle(), on); }

    // These have no effect in Spirant.
    void SetMaxIdBound(uint32_t bound) { shaderc_compile_options_set_max_id_bound(Handle(), bound); }
    void SetHlslFunctionality1(bool on) { shaderc_compile_options_set_hlsl_functionality1(Handle(), on); }
    void SetHlsl16BitTypes(bool on) { shaderc_compile_options_set_hlsl_16bit_types(Handle(), on); }
    void SetHlslRegisterSetAndBinding(const std::string& name, const std::string& set, const std::string& binding) {
        shaderc_compile_options_set_hlsl_register_set_and_binding(Handle(), name.c_str(), set.c_str(), binding.c_str());
    }
    void SetHlslRegisterSetAndBindingForStage(
        shaderc_shader_kind stage, const std::string& name, const std::string& set, const std::string& binding) {
        shaderc_compile_options_set_hlsl_register_set_and_binding_for_stage(
            Handle(), stage, name.c_str(), set.c_str(), binding.c_str());
    }

private:
    friend class Compiler;

    shaderc_compile_options_t Handle() const { return handle_.get(); }

    static shaderc_include_result* Resolve(void* self, const char* header, int type, const char* from, size_t depth) {
        return static_cast<IncluderInterface*>(self)->GetInclude(header, shaderc_include_type(type), from, depth);
    }
    static void TakeBack(void* self, shaderc_include_result* answer) {
        static_cast<IncluderInterface*>(self)->ReleaseInclude(answer);
    }

    std::shared_ptr<IncluderInterface> includer_;
    spirant_detail::Owned<shaderc_compile_options> handle_;
};

// Threads may share one. `name` is what messages call the source, and the entry point of GLSL is always main.
class Compiler {
    using Kind = shaderc_shader_kind;
    using Options = CompileOptions;

public:
    Compiler() : handle_(shaderc_compiler_initialize()) {}

    // It is not, once it has been moved from.
    bool IsValid() const { return bool(handle_); }

    SpvCompilationResult CompileGlslToSpv(
        const char* text, size_t size, Kind kind, const char* name, const char* entry, const Options& options) const {
        return Run<uint32_t>(shaderc_compile_into_spv, text, size, kind, name, entry, options);
    }
    SpvCompilationResult CompileGlslToSpv(
        const char* text, size_t size, Kind kind, const char* name, const Options& options = Options()) const {
        return CompileGlslToSpv(text, size, kind, name, "main", options);
    }
    SpvCompilationResult CompileGlslToSpv(
        const std::string& text, Kind kind, const char* name, const char* entry, const Options& options) const {
        return CompileGlslToSpv(text.data(), text.size(), kind, name, entry, options);
    }
    SpvCompilationResult CompileGlslToSpv(
        const std::string& text, Kind kind, const char* name, const Options& options = Options()) const {
        return CompileGlslToSpv(text, kind, name, "main", options);
    }

    AssemblyCompilationResult CompileGlslToSpvAssembly(
        const char* text, size_t size, Kind kind, const char* name, const char* entry, const Options& options) const {
        return Run<char>(shaderc_compile_into_spv_assembly, text, size, kind, name, entry, options);
    }
    AssemblyCompilationResult CompileGlslToSpvAssembly(
        const char* text, size_t size, Kind kind, const char* name, const Options& options) const {
        return CompileGlslToSpvAssembly(text, size, kind, name, "main", options);
    }
    AssemblyCompilationResult CompileGlslToSpvAssembly(
        const std::string& text, Kind kind, const char* name, const char* entry, const Options& options) const {
        return CompileGlslToSpvAssembly(text.data(), text.size(), kind, name, entry, options);
    }
    AssemblyCompilationResult CompileGlslToSpvAssembly(
        const std::string& text, Kind kind, const char* name, const Options& options) const {
        return CompileGlslToSpvAssembly(text, kind, name, "main", options);
    }

    PreprocessedSourceCompilationResult PreprocessGlsl(
        const char* text, size_t size, Kind kind, const char* name, const Options& options) const {
        return Run<char>(shaderc_compile_into_preprocessed_text, text, size, kind, name, "main", options);
    }
    PreprocessedSourceCompilationResult PreprocessGlsl(
        const std::string& text, Kind kind, const char* name, const Options& options) const {
        return PreprocessGlsl(text.data(), text.size(), kind, name, options);
    }

    SpvCompilationResult AssembleToSpv(const char* text, size_t size, const Options& options = Options()) const {
        return SpvCompilationResult(shaderc_assemble_into_spv(handle_.get(), text, size, options.Handle()));
    }
    SpvCompilationResult AssembleToSpv(const std::string& text, const Options& options = Options()) const {
        return AssembleToSpv(text.data(), text.size(), options);
    }

private:
    template <typename Element>
    CompilationResult<Element> Run(decltype(&shaderc_compile_into_spv) compile, const char* text, size_t size,
                                   Kind kind, const char* name, const char* entry, const Options& options) const {
        return CompilationResult<Element>(compile(handle_.get(), text, size, kind, name, entry, options.Handle()));
    }

    spirant_detail::Owned<shaderc_compiler> handle_;
};

}  // namespace shaderc

#endif
