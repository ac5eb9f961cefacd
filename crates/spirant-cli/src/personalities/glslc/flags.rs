//! glslc's flags, one row each.

use std::fmt::Write;

use spirant::glsl::{AssumedVersion, Limit, ResourceKind};
use spirant::spirv::Goal;
use spirant::{SpirvVersion, Stage, Target, VulkanVersion, shaderc};

use super::arguments::Arguments;
use super::{Format, Invocation, Result};

pub struct Flag {
    /// Its spellings, with spaces between them.
    pub names: &'static str,
    pub value: Value,
    /// A flag without help is left out of the usage.
    pub help: &'static str,
    pub apply: fn(&mut Invocation, &mut Arguments) -> Result,
}

/// Where the value of a flag is, and what the usage calls it.
#[derive(Clone, Copy)]
pub enum Value {
    Absent,
    Attached(&'static str),
    AttachedOrNext(&'static str),
    /// The flag takes the words that it needs.
    Words(&'static str),
}

use Value::{Absent, Attached, AttachedOrNext, Words};

const BASE: Value = Words("[stage] <base>");

crate::personalities::flags! {
    "-c" Absent, "compile each file to a module of its own" => [set compiles_apart];
    "-S" Absent, "write SPIR-V assembly" => [set disassembles];
    "-E" Absent, "print the preprocessed source" => [set preprocesses];
    "-o" AttachedOrNext("file"), "where to write, or - for standard output" => [set output = |from| Some(from.value.clone().into())];
    "-mfmt=" Attached("{bin | c | num}"), "write a module as bytes, as a C initializer, or as a list of numbers" => [set format = |from| Some(from.choice(format)?)];
    "-M -MM" Absent, "print a rule for Make that lists the files that were read, and do not compile" => [set prints_rules];
    "-MD" Absent, "compile, and write that rule to <output>.d" => [set writes_rules];
    "-MF" AttachedOrNext("filename"), "where -MD writes" => [set rule_file = |from| Some(from.value.clone().into())];
    "-MT" AttachedOrNext("target"), "the target of the rule" => [set rule_target = |from| Some(from.text())];

    "-D" Attached("<name>[=<text>]"), "define a macro" => [call define];
    "-I" AttachedOrNext("folder"), "look for included files there too" => [call include_folder];
    "-fshader-stage=" Attached("<stage>"), "the stage of the files that follow: vertex or vert, fragment or frag, and so on" => [set stage = |from| Some(stage(&from.text()).ok_or_else(|| format!("stage not recognized: '{}'", from.text()))?)];
    "-x" AttachedOrNext("language"), "the language of the files that follow; only glsl can be compiled" => [set is_hlsl = |from| Some(is_hlsl(&from.text())?)];
    "-std=" Attached("<version>"), "use this version, whatever #version says: 450core, 310es and so on" => [set settings.options.glsl.assumed_version = |from| Some(from.choice(AssumedVersion::parse)?)];
    "--target-env=" Attached("{vulkan | vulkan1.0 ... vulkan1.4 | opengl | opengl4.5}"), "what the module is for" => [set settings.options.glsl.target = |from| target(from)?];
    "--target-spv=" Attached("{spv1.0 ... spv1.6}"), "the version of SPIR-V, if not the latest that the target must take" => [set settings.spirv = |from| Some(from.choice(spirv_version)?)];
    "-flimit=" Attached("'<name> <number>...'"), "set resource limits" => [call |to, from| limits(to, &from.text()).map_err(|fault| format!("-flimit error: {fault}"))];
    "-flimit-file" AttachedOrNext("file"), "read resource limits from a file" => [call limits_file];
    "-w" Absent, "print no warnings" => [set settings.options.glsl.suppress_warnings];
    "-Werror" Absent, "make warnings errors" => [set settings.warnings_are_errors];

    "-g" Absent, "add lines and source" => [set settings.has_debug_information];
    "-O" Attached("[s | 0]"), "optimize for speed; s: for size; 0: not at all, which is the default" => [set settings.goal = |from| from.choice(goal)?];
    "-fpreserve-bindings" Absent, "keep unused resources when optimizing" => [set settings.preserves_bindings];
    "-fnan-clamp" Absent, "make min, max and clamp prefer the operand that is not a NaN" => [set settings.options.module.nan_clamp];
    "-finvert-y" Absent, "negate the y of what is assigned to gl_Position" => [set settings.options.glsl.inverts_y];
    "-fhlsl-offsets" Absent, "place vectors in blocks by HLSL's rules" => [set settings.options.glsl.hlsl_offsets];
    "-fauto-combined-image-sampler" Absent, "drop samplers, and make each texture a combined sampler" => [set settings.options.glsl.auto_sampled_textures];
    "-fauto-bind-uniforms" Absent, "assign the bindings that are left out" => [set settings.options.link.mapping.auto_bindings];
    "-fauto-map-locations" Absent, "assign the locations that are left out" => [set settings.options.link.mapping.auto_locations];
    "-fimage-binding-base" BASE, "add to the bindings of images" => [call |to, from| base(to, from, ResourceKind::Image)];
    "-fsampler-binding-base" BASE, "add to the bindings of samplers" => [call |to, from| base(to, from, ResourceKind::Sampler)];
    "-ftexture-binding-base" BASE, "add to the bindings of textures" => [call |to, from| base(to, from, ResourceKind::Texture)];
    "-fubo-binding-base -fcbuffer-binding-base" BASE, "add to the bindings of uniform blocks" => [call |to, from| base(to, from, ResourceKind::UniformBuffer)];
    "-fssbo-binding-base" BASE, "add to the bindings of buffer blocks" => [call |to, from| base(to, from, ResourceKind::StorageBuffer)];

    "--response-file=" Attached("<file>"), "read more arguments from a file" => [call |_, from| from.read_response_file()];
    "--show-limits" Absent, "print the default resource limits" => [set answer = |_| Some(default_limits())];
    "--version" Absent, "print the version" => [set answer = |_| Some(version())];
    "-h --help" Absent, "print this text" => [set answer = |_| Some(usage())];

    // These are for HLSL, and change no instruction that is made from GLSL.
    "-fuav-binding-base" BASE, "" => [call |to, from| base(to, from, ResourceKind::UnorderedAccess)];
    "-fhlsl-iomap" Absent, "" => [set settings.maps_as_hlsl];
    "-fresource-set-binding" Absent, "" => [call |_, from| skip_registers(from)];
    "-fhlsl-16bit-types -fhlsl_functionality1 -fhlsl-functionality1" Absent, "" => [call |_, _| Ok(())];
    "-fentry-point=" Attached(""), "" => [call |_, _| Ok(())];
    // Spirant's optimizer needs no room for ids that it drops again.
    "-fmax-id-bound=" Attached(""), "" => [call |_, from| from.choice(|text| text.parse::<u32>().ok()).map(drop)];
}

fn format(name: &str) -> Option<Format> {
    let formats = [("bin", Format::Binary), ("num", Format::Numbers), ("c", Format::Initializer)];
    formats.into_iter().find(|row| row.0 == name).map(|row| row.1)
}

fn goal(level: &str) -> Option<Option<Goal>> {
    [("", Some(Goal::Speed)), ("s", Some(Goal::Size)), ("0", None)]
        .into_iter()
        .find(|row| row.0 == level)
        .map(|row| row.1)
}

fn stage(name: &str) -> Option<Stage> {
    shaderc::stage_named(name).or_else(|| spirant::glsl::stage_of_suffix(name))
}

fn is_hlsl(language: &str) -> Result<bool> {
    match language {
        "glsl" | "hlsl" => Ok(language == "hlsl"),
        _ => Err(format!("language not recognized: '{language}'")),
    }
}

fn spirv_version(name: &str) -> Option<SpirvVersion> {
    SpirvVersion::ALL.into_iter().find(|version| name == format!("spv{version}"))
}

fn target(arguments: &Arguments) -> Result<Target> {
    if arguments.value == "opengl_compat" {
        return Err("opengl_compat is no longer supported".into());
    }
    arguments.choice(|name| match name {
        "vulkan" => Some(Target::default()),
        "opengl" | "opengl4.5" => Some(Target::OPENGL),
        _ => VulkanVersion::ALL.into_iter().find(|version| name == format!("vulkan{version}")).map(Target::vulkan),
    })
}

fn define(invocation: &mut Invocation, arguments: &mut Arguments) -> Result {
    let (text, flag) = (arguments.text(), &arguments.flag);
    let (name, replacement) = text.split_once('=').unwrap_or((&text, ""));
    if text.is_empty() {
        return Err("argument to '-D' is missing".into());
    } else if name.starts_with("GL_") {
        return Err(format!("names beginning with 'GL_' cannot be defined: {flag}"));
    } else if name.contains("__") {
        crate::files::log(format!("glslc: warning: names containing consecutive underscores are reserved: {flag}\n"));
    }
    invocation.settings.macros.insert(name.into(), replacement.into());
    Ok(())
}

fn include_folder(invocation: &mut Invocation, arguments: &mut Arguments) -> Result {
    invocation.search_path.push(arguments.value.clone().into());
    Ok(())
}

fn limits(invocation: &mut Invocation, text: &str) -> Result {
    let mut words = text.split_ascii_whitespace();
    while let Some(name) = words.next() {
        let known = Limit::spellings().take(Limit::NUMBERS).find(|(_, spelling)| spelling == name);
        let (limit, _) = known.ok_or_else(|| format!("invalid resource limit: {name}"))?;
        let word = words.next().ok_or_else(|| format!("missing value after limit: {name}"))?;
        invocation.settings.options.glsl.resources[limit] =
            word.parse().map_err(|_| format!("invalid integer: {word}"))?;
    }
    Ok(())
}

fn limits_file(invocation: &mut Invocation, arguments: &mut Arguments) -> Result {
    let bytes = super::read(arguments.value.as_ref())
        .map_err(|fault| format!("{fault}\nglslc: cannot read limits file: {}", arguments.text()))?;
    limits(invocation, &spirant::decode(&bytes)).map_err(|fault| format!("-flimit-file error: {fault}"))
}

fn base(invocation: &mut Invocation, arguments: &mut Arguments, kind: ResourceKind) -> Result {
    let (only, word, flag) = (arguments.optional(stage), arguments.word(), &arguments.flag);
    let word = word.ok_or_else(|| match only {
        Some(_) => format!("Option {flag} with stage {flag} requires an offset argument"),
        None => format!("Option {flag} requires at least one argument"),
    })?;
    let base = word.parse().map_err(|_| format!("invalid offset value {word} for {flag}"))?;
    invocation.settings.binding_base(kind, only, base);
    Ok(())
}

/// Passes over `[stage] register set binding...`.
fn skip_registers(arguments: &mut Arguments) -> Result {
    arguments.optional(stage);
    let mut is_first = true;
    while is_first || arguments.has_numbered_register() {
        let [Some(_), Some(set), Some(binding)] = [(); 3].map(|()| arguments.word()) else {
            return Err(format!("Option {} requires at least 3 arguments", arguments.flag));
        };
        for (what, word) in [("set", set), ("binding", binding)] {
            word.parse::<u32>().map_err(|_| format!("Invalid {what} number: {word}"))?;
        }
        is_first = false;
    }
    Ok(())
}

fn default_limits() -> String {
    shaderc::default_resources().to_string().split_inclusive('\n').take(Limit::NUMBERS).collect()
}

/// Build systems read the first line, so it keeps shaderc's form.
fn version() -> String {
    format!("shaderc v{} (Spirant {})\n\nTarget: SPIR-V 1.0\n", shaderc::RELEASE, env!("CARGO_PKG_VERSION"))
}

fn usage() -> String {
    let mut text = String::from(
        "Usage: glslc [option]... file...

Compiles GLSL to SPIR-V. This is Spirant, with glslc's command line.

A shader's stage comes from -fshader-stage, from #pragma shader_stage, or from the end of its name. A .spvasm file is
assembled. The file - is standard input.

Options:
",
    );
    for flag in FLAGS.iter().filter(|flag| !flag.help.is_empty()) {
        let value = match flag.value {
            Absent => String::new(),
            Attached(what) => what.into(),
            AttachedOrNext(what) => format!(" <{what}>"),
            Words(what) => format!(" {what}"),
        };
        _ = writeln!(text, "  {}{value}\n        {}", flag.names.replace(' ', " | "), flag.help);
    }
    text
}
