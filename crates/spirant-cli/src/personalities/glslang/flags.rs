//! glslang's flags, one row each.

use spirant::glsl::{Recovery, ResourceKind, Resources};
use spirant::{Api, DebugLevel, SpirvVersion, Target, VulkanVersion};

use super::arguments::Arguments;
use super::{Invocation, Stop, resources, texts};

type Outcome = Result<(), Stop>;

pub struct Flag {
    /// Its spellings, with spaces between them.
    pub names: &'static str,
    /// What the usage shows after the names.
    pub value: &'static str,
    /// A flag without help is left out of the usage.
    pub help: &'static str,
    pub apply: fn(&mut Invocation, &mut Arguments) -> Outcome,
}

crate::personalities::flags! {
    "-V" "[100]", "compile to SPIR-V for Vulkan; implies -l" => [call |to, from| client_letter(to, from, Api::Vulkan)];
    "-G" "[100]", "compile to SPIR-V for OpenGL; implies -l" => [call |to, from| client_letter(to, from, Api::OpenGl)];
    "--client" " {vulkan100 | opengl100}", "the same as -V or -G" => [call client];
    "--target-env" " {vulkan1.0 ... vulkan1.4 | opengl | spirv1.0 ... spirv1.6}", "what the module is for; may be given twice" => [call target_environment];
    "-R" "", "relax Vulkan's rules: allow default uniforms, atomic counters, gl_VertexID and gl_InstanceID" => [set options.glsl.target.is_relaxed];
    "-E" "", "print the preprocessed source" => [set preprocesses];
    "-l" "", "link all files into one program" => [set links];
    "--no-link" "", "make a library, which exports its functions and has no entry point" => [set options.glsl.compile_only];
    "--keep-uncalled --ku" "", "keep functions that are never called" => [set options.link.keep_uncalled];
    "--validate-io" "", "check that each stage's inputs are outputs of the one before" => [set options.link.validate_io];
    "--lto" "", "drop the inputs that a stage does not read, and the outputs that feed them" => [set options.link.optimize_io];

    "-o" " <file>", "where to write the module, in place of <stage>.spv" => [set output = |from| Some(from.path("no <file> provided for -o")?.into())];
    "-x" "", "write the module as hexadecimal words" => [set writes_text];
    "--variable-name --vn" " <name>", "write the module as a C array of this name" => [set variable_name = |from| Some(variable_name(from)?)];
    "--depfile" " <file>", "write a rule for Make that lists the files that were read" => [set depfile = |from| Some(from.path("no <depfile-name> provided")?.into())];
    "-H" "", "print the module in glslang's own notation; implies -V" => [call listing];
    "--spirv-dis" "", "print the module as SPIR-V assembly" => [set disassembles];
    "--spirv-val" "", "print what the validator has against the module" => [set validates];
    "-i" "", "print the tree of each shader" => [set dumps_tree];

    "-g" "[0 | V | VS]", "add lines and source; 0: leave names out; V: add symbols; VS: add symbols and source" => [call debug_information];
    "-O" "[s | d]", "optimize for speed; s: for size; d: not at all, which is the default" => [call optimization];
    "--nan-clamp" "", "make min, max and clamp prefer the operand that is not a NaN" => [set options.module.nan_clamp];
    "--discard-is-terminate" "", "make discard end the invocation, never demote it" => [set options.module.discard_is_terminate];
    "--invert-y --iy" "", "negate the y of what is assigned to gl_Position" => [set options.glsl.inverts_y];
    "--hlsl-offsets" "", "place vectors in blocks by HLSL's rules" => [set options.glsl.hlsl_offsets];
    "--auto-sampled-textures" "", "drop samplers, and make each texture a combined sampler" => [set options.glsl.auto_sampled_textures];

    "--auto-map-bindings --auto-map-binding --amb" "", "assign the bindings that are left out" => [set options.link.mapping.auto_bindings];
    "--auto-map-locations --aml" "", "assign the locations that are left out, each stage on its own" => [set options.link.mapping.auto_locations];
    "--bindings-per-resource-type" "", "count bindings apart for each kind of resource" => [set options.link.mapping.bindings_per_kind];
    "--relax-set-binding-limits" "", "allow larger sets and bindings" => [set options.glsl.relax_set_binding_limits];
    "--resource-set-binding --resource-set-bindings --rsb" " [stage] <set>", "the set of resources that state none" => [call resources::default_set];
    "-u" "<name>:<location>", "the location that --aml gives a uniform" => [call resources::uniform_location];
    "--uniform-base" " <location>", "the first location that --aml gives a uniform" => [set options.link.mapping.uniform_base = |from| resources::uniform_base(from)?];
    "--shift-sampler-binding --shift-sampler-bindings --ssb" " [stage] <base> [<set>]...", "add to the bindings of samplers" => [call |to, from| resources::shift(to, from, ResourceKind::Sampler)];
    "--shift-texture-binding --shift-texture-bindings --stb" " [stage] <base> [<set>]...", "add to the bindings of textures" => [call |to, from| resources::shift(to, from, ResourceKind::Texture)];
    "--shift-combined-sampler-binding --shift-combined-sampler-bindings --scsb" " [stage] <base> [<set>]...", "add to the bindings of combined samplers" => [call |to, from| resources::shift(to, from, ResourceKind::CombinedSampler)];
    "--shift-image-binding --shift-image-bindings --sib" " [stage] <base> [<set>]...", "add to the bindings of images" => [call |to, from| resources::shift(to, from, ResourceKind::Image)];
    "--shift-ubo-binding --shift-ubo-bindings --sub --shift-cbuffer-binding --shift-cbuffer-bindings --scb" " [stage] <base> [<set>]...", "add to the bindings of uniform blocks" => [call |to, from| resources::shift(to, from, ResourceKind::UniformBuffer)];
    "--shift-ssbo-binding --shift-ssbo-bindings --sbb" " [stage] <base> [<set>]...", "add to the bindings of buffer blocks" => [call |to, from| resources::shift(to, from, ResourceKind::StorageBuffer)];
    "--shift-uav-binding --shift-uav-bindings --suavb" " [stage] <base> [<set>]...", "add to the bindings of unordered access views, which GLSL lacks" => [call |to, from| resources::shift(to, from, ResourceKind::UnorderedAccess)];
    "--shift-as-binding --shift-as-bindings --sab" " [stage] <base> [<set>]...", "add to the bindings of acceleration structures" => [call |to, from| resources::shift(to, from, ResourceKind::AccelerationStructure)];
    "--set-default-uniform-block --sdub" " <name> <set> <binding>", "the block in which -R gathers uniforms" => [set options.glsl.relaxed_blocks.uniforms = |from| Some(resources::uniform_block(from)?)];
    "--set-atomic-counter-block --sacb" " <name> <set>", "the blocks in which -R gathers atomic counters" => [set options.glsl.relaxed_blocks.counters = |from| Some(resources::counter_block(from)?)];
    "--set-block-storage --set-block-backing --sbs" " <name> {uniform | buffer | push_constant}", "where a block is stored under -R" => [call resources::block_backing];

    "-q" "", "print the uniforms, blocks, inputs and outputs that the program uses; needs -l" => [set reflects];
    "--reflect-strict-array-suffix" "", "name array elements as the OpenGL specification does" => [set reflection.strict_array_suffix];
    "--reflect-basic-array-suffix" "", "end the name of an array of numbers in [0]" => [set reflection.basic_array_suffix];
    "--reflect-intermediate-io" "", "list the inputs of the first stage and the outputs of the last" => [set reflection.intermediate_io];
    "--reflect-separate-buffers" "", "list buffer blocks apart from uniforms" => [set reflection.separate_buffers];
    "--reflect-all-block-variables" "", "list the unused members of blocks" => [set reflection.all_block_variables];
    "--reflect-unwrap-io-blocks" "", "list the members of input and output blocks" => [set reflection.unwrap_io_blocks];
    "--reflect-all-io-variables" "", "list unused inputs and outputs" => [set reflection.all_io_variables];
    "--reflect-shared-std140-ubo" "", "list unused uniform blocks that are shared or std140" => [set reflection.shared_std140_uniform_blocks];
    "--reflect-shared-std140-ssbo" "", "list unused buffer blocks that are shared or std140" => [set reflection.shared_std140_buffer_blocks];

    "-S" " <stage>", "the stage of all files, whatever their names" => [set stage = |from| Some(from.word("no <stage> specified for -S")?)];
    "--stdin" "", "read the shader from standard input; needs -S" => [set reads_stdin];
    "-D --d --define-macro" " <name[=text]>", "define a macro; no space follows -D" => [call define];
    "-U --u --undef-macro" " <name>", "undefine a macro; no space follows -U" => [call undefine];
    "-P --p --preamble-text" " <text>", "read a line before each shader; no space follows -P" => [call preamble];
    "-I" "<folder>", "look for included files there too" => [call include_folder];
    "-d" "", "take a shader without #version as GLSL 1.10, not ESSL 1.00" => [set options.glsl.defaults_to_desktop];
    "--glsl-version" " <version>", "use this version, whatever #version says: 450, 310es and so on" => [set options.glsl.version_override = |from| Some(glsl_version(from)?)];
    "-e --entry-point" " <name>", "the name of the entry point in the module" => [set options.glsl.entry_point = |from| Some(from.word("no <name> provided for -e")?)];
    "--source-entrypoint --sep" " <name>", "the function that -e renames" => [set options.glsl.source_entry_point = |from| Some(from.word("no <entry-point> provided")?)];

    "-C" "", "go on after an error" => [set options.glsl.recovery = |_| Recovery::Cascade];
    "-r --relaxed-errors" "", "make some errors warnings" => [set options.glsl.relaxed_errors];
    "-w --suppress-warnings" "", "print no warnings, but for those of `#extension : warn`" => [set options.glsl.suppress_warnings];
    "-s" "", "print no errors or warnings" => [set is_silent];
    "--quiet" "", "do not print the name of each file" => [set is_quiet];
    "--enhanced-msgs" "", "spell types as GLSL does, and stop after one error" => [set options.glsl.enhanced_messages];
    "--error-column" "", "give the column of each error" => [set style.columns];
    "--absolute-path" "", "give absolute paths in errors" => [set style.absolute_paths];

    "-c" "", "print the default resource limits, as a .conf file" => [set answer = |_| Some(Resources::default().to_string())];
    "-v --version" "", "print versions" => [set answer = |_| Some(texts::version())];
    "-dumpversion -dumpfullversion" "", "print the bare version" => [set answer = |_| Some(format!("{}\n", texts::VERSION))];
    "-h --help" "", "print this text" => [call |_, _| Err(Stop::Usage)];

    // In glslang too, these change nothing that can be seen when the source is GLSL.
    "--no-storage-format --nsf" "", "" => [set no_storage_format];
    "-t --hlsl-enable-16bit-types --hlsl-dx9-compatible --hlsl-dx-position-w" "", "" => [call |_, _| Ok(())];
    "--hlsl-iomap --hlsl-iomapper --hlsl-iomapping -f" "", "" => [call |_, _| Err(no_hlsl())];
    "--flatten-uniform-arrays --flatten-uniform-array --fua" "", "" => [call |_, _| Err(Stop::Error("uniform array flattening only valid when compiling HLSL source.".into()))];
    "-m --dump-builtin-symbols" "", "" => [call |_, from| Err(unsupported(from))];
}

pub fn no_hlsl() -> Stop {
    Stop::Error("HLSL is not supported: compile it with DXC or Slang".into())
}

fn unsupported(arguments: &Arguments) -> Stop {
    Stop::Error(format!("{}: Spirant does not support this option", arguments.flag))
}

/// The name goes into C source as it is, so it must be no more than a name, which C++ may qualify.
fn variable_name(arguments: &mut Arguments) -> Result<String, Stop> {
    let name = arguments.word("no <C-variable-name> provided")?;
    let is_name = name.chars().all(|character| character.is_alphanumeric() || "_$:".contains(character));
    if is_name { Ok(name) } else { Err(arguments.refusal(&format!("{name:?} is not a name in C"))) }
}

fn debug_information(invocation: &mut Invocation, arguments: &mut Arguments) -> Outcome {
    let module = &mut invocation.options.module;
    let level = match arguments.attached.as_str() {
        "0" => None,
        "V" => Some(DebugLevel::Symbols),
        "VS" => Some(DebugLevel::SymbolsAndText),
        _ => Some(DebugLevel::Lines),
    };
    (module.debug, module.strip_names) = (level.max(level.and(module.debug)), level.is_none());
    Ok(())
}

fn optimization(invocation: &mut Invocation, arguments: &mut Arguments) -> Outcome {
    invocation.options.module.optimize = match arguments.attached.as_str() {
        "d" => None,
        "" => Some(spirant::spirv::Goal::Speed.into()),
        "s" => Some(spirant::spirv::Goal::Size.into()),
        _ => return Err(Stop::Error("unknown -O option".into())),
    };
    Ok(())
}

fn listing(invocation: &mut Invocation, _: &mut Arguments) -> Outcome {
    invocation.lists = true;
    if !invocation.generates_spirv() {
        set_api(invocation, Api::Vulkan);
    }
    Ok(())
}

fn set_api(invocation: &mut Invocation, api: Api) {
    let target = &mut invocation.options.glsl.target;
    (target.api, target.spirv) = (api, target.spirv.max(SpirvVersion::V1_0));
}

fn client_letter(invocation: &mut Invocation, arguments: &mut Arguments, api: Api) -> Outcome {
    let letter = &arguments.flag[..2];
    match arguments.attached.parse() {
        _ if arguments.attached.is_empty() => {}
        Ok(100) => {}
        Ok(1..) => return Err(Stop::Error(format!("unknown client version for {letter}, should be 100"))),
        Ok(0u32) | Err(_) => {
            return Err(Stop::Complaint(format!(
                "{letter}<num> client input semantics: expected attached non-0 number"
            )));
        }
    }
    set_api(invocation, api);
    Ok(())
}

fn client(invocation: &mut Invocation, arguments: &mut Arguments) -> Outcome {
    const EXPECTED: &str = "expects vulkan100 or opengl100";
    match arguments.word(EXPECTED)?.as_str() {
        "vulkan100" => set_api(invocation, Api::Vulkan),
        "opengl100" => set_api(invocation, Api::OpenGl),
        _ => return Err(arguments.refusal(EXPECTED)),
    }
    Ok(())
}

fn target_environment(invocation: &mut Invocation, arguments: &mut Arguments) -> Outcome {
    let name = arguments.word("").map_err(|_| Stop::Usage)?;
    let target = &mut invocation.options.glsl.target;
    if let Some(version) = VulkanVersion::ALL.into_iter().find(|version| name == format!("vulkan{version}")) {
        *target = Target { is_relaxed: target.is_relaxed, ..Target::vulkan(version) };
    } else if let Some(version) = SpirvVersion::ALL.into_iter().find(|version| name == format!("spirv{version}")) {
        invocation.spirv = Some(version);
    } else if name == "opengl" {
        *target = Target::OPENGL;
    } else {
        return Err(Stop::Error(
            "--target-env expected one of: vulkan1.0, vulkan1.1, vulkan1.2,\nvulkan1.3, vulkan1.4, opengl, spirv1.0, \
             spirv1.1, spirv1.2, spirv1.3,\nspirv1.4, spirv1.5 or spirv1.6"
                .into(),
        ));
    }
    Ok(())
}

fn glsl_version(arguments: &mut Arguments) -> Result<u16, Stop> {
    const VERSIONS: &str = "100, 110, 120, 130, 140, 150,\n300es, 310es, 320es, 330\n400, 410, 420, 430, 440, 450, 460";
    let known = |word: &str| VERSIONS.split([',', ' ', '\n']).find(|&version| version == word)?.get(..3)?.parse().ok();
    arguments.optional(known).ok_or_else(|| Stop::Error(format!("--glsl-version expected one of: {VERSIONS}")))
}

fn define(invocation: &mut Invocation, arguments: &mut Arguments) -> Outcome {
    if arguments.flag == "-D" {
        return Err(no_hlsl());
    }
    let definition = arguments.attached_or_word("-D<name[=def]>", "expects <name[=def]>")?;
    let (name, replacement) = definition.split_once('=').unwrap_or((&definition, ""));
    invocation.options.define(name, replacement);
    invocation.preamble_steps.push(format!("define-macro {definition}"));
    Ok(())
}

fn undefine(invocation: &mut Invocation, arguments: &mut Arguments) -> Outcome {
    let name = arguments.attached_or_word("-U<name>", "expects <name>")?;
    invocation.options.undefine(&name);
    invocation.preamble_steps.push(format!("undef-macro {name}"));
    Ok(())
}

fn preamble(invocation: &mut Invocation, arguments: &mut Arguments) -> Outcome {
    let text = arguments.attached_or_word("-P<text>", "expects <text>")?;
    invocation.options.preamble_line(&text);
    invocation.preamble_steps.push(format!("preamble-text{text}"));
    Ok(())
}

fn include_folder(invocation: &mut Invocation, arguments: &mut Arguments) -> Outcome {
    invocation.search_path.push(arguments.attached_or_word("-I<dir> include path", "")?.into());
    Ok(())
}
