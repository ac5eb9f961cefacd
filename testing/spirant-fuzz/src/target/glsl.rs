//! GLSL, through every phase. A form is an API and a stage, such as `opengl.vert`.

use std::path::Path;
use std::sync::Arc;

use spirant::glsl::{
    ClassicStyle, Compatibility, Recovery, ReflectionOptions, Surface, stage_names, stage_of_path, stage_of_suffix,
};
use spirant::{Api, DebugLevel, IncludeRequest, Included, Includer, Options, Program, Source, VulkanVersion};

use super::{Medium, Target, check_diagnostics, check_modules};
use crate::case::{Case, Choices, Fault, Outcome};
use crate::mutate::Phrases;

pub static TARGET: Target = Target {
    name: "glsl",
    medium: Medium::Text(&PHRASES),
    run,
    forms,
    tests: &["spirant/tests/", "spirant-cli/tests/", "spirant-pp/tests/"],
    frames,
    producers: &[],
};

/// Starts another unit of the program. The rest of its line is the suffix of a stage.
pub const NEXT_UNIT: &str = "\n//// ";
const APIS: [&str; 5] = ["vulkan", "opengl", "relaxed", "ported", "none"];

#[rustfmt::skip]
static PHRASES: Phrases = Phrases {
    links: true,
    expressions: &[
        "(true ? @ : @)", "($ == $ ? @ : $)", "($, @)", "(@ = @)", "(@ += $)", "(@ * $)", "(-@)", "(@++)", "@[0]", "@[$]",
        "@.x", "@.yx", "@.xxxx", "@.length()", "int(@)", "uint(@)", "float(@)", "bool(@)", "vec4(@)", "mat2(@)",
        "double(@)", "(@ == @)", "(@ << 1)", "~(@)", "~(@, $)", "~(@, $, $)", "~[](@, @)", "{@, @}", "nonuniformEXT(@)",
    ],
    statements: &[
        "if ($ == $) { @ }", "if (false) { @ } else { @ }", "for (int i = 0; i < 3; ++i) { @ continue; }",
        "do { @ break; } while ($ != $);", "while (true) { @ }", "switch (int($)) { case 1: @ default: break; }",
        "@ return;", "@ discard;", "@ $ = $;", "@ $;", "@ $ == $;", "@ true ? $ : $;", "@ ~ fresh = $;", "@ ~($);",
        "const @", "precise @", "shared @", "uniform @", "in @", "out @", "flat @", "coherent @", "[[unroll]] @",
        "layout(constant_id = 7) const @", "layout(location = 1) @", "layout(binding = 1) @", "layout(~) @",
        "layout(~ = 4) @", "struct Fresh { @ } fresh;", "buffer Fresh { @ };", "uniform Fresh { @ } fresh[2];",
        "out Fresh { @ };", "void fresh() { @ }", "void fresh(~ $) { @ }", "\n#define $ $\n@", "\n#if $\n@\n#endif\n",
        "\n#line 7\n@", "\n#include \"a.h\"\n@", "\n#pragma use_vulkan_memory_model\n@",
        "\n#pragma use_variable_pointers\n@", "\n#pragma use_replicated_composites\n@",
    ],
};

fn forms(path: &Path) -> Vec<String> {
    let suffix = stage_of_path(path).map(|stage| stage_names(stage).suffix);
    // Skia keeps the text of its modules under such names.
    let suffix = suffix.filter(|_| !path.to_string_lossy().contains(".asm."));
    suffix.iter().flat_map(|suffix| APIS.map(|api| format!("{api}.{suffix}"))).collect()
}

fn frames(text: &str) -> Vec<Case> {
    const HEAD: &str = "#version 460\n#extension GL_EXT_shader_explicit_arithmetic_types : enable\n";
    const NAMES: &str = "int i;\nuint u;\nfloat f;\nbool b;\nvec3 v;\nmat2x3 m;\n";
    let texts = match (text.contains("#version"), text.contains("main(")) {
        (true, _) => vec![text.to_owned()],
        (false, true) => vec![format!("{HEAD}{text}\n")],
        (false, false) => {
            vec![format!("{HEAD}{text}\nvoid main() {{\n}}\n"), format!("{HEAD}{NAMES}void main() {{\n{text}\n}}\n")]
        }
    };
    let forms = ["vulkan.frag", "vulkan.comp", "vulkan.vert"];
    forms.iter().flat_map(|form| texts.iter().map(|text| Case::plain(form, text.as_str()))).collect()
}

pub const HEADER: &str = "#pragma once\n#define TWICE(x) ((x) + (x))\nconst int included = TWICE(2);\n";

/// Answers every `#include` with one text, so that no mutant reads a file.
pub struct Header;

impl Includer for Header {
    fn include(&self, request: &IncludeRequest<'_>) -> Option<Included> {
        Some(Included { path: request.header.into(), identity: request.header.into(), text: HEADER.into() })
    }
}

fn options(api: &str, choices: &mut Choices) -> Options {
    let mut options = Options::default();
    let vulkan = spirant::Target::vulkan(choices.one_of(2, &VulkanVersion::ALL).unwrap_or(VulkanVersion::V1_3));
    let Options { glsl, link, module, .. } = &mut options;
    let api = choices.one_of(12, &APIS).unwrap_or(api);
    if api == "ported" {
        glsl.from_opengl = Some(choices.one_of(3, &[Surface::Texture]).unwrap_or_default());
    }
    glsl.target = match api {
        "opengl" => spirant::Target::OPENGL,
        "relaxed" => vulkan.relaxed(true),
        "none" => spirant::Target::NONE,
        _ => vulkan,
    };
    glsl.includer = Some(Arc::new(Header));
    glsl.enables_include = true;
    glsl.recovery = choices.one_of(2, &[Recovery::StopAtFirst, Recovery::Cascade]).unwrap_or_default();
    if choices.flag(12, "as glslang") {
        glsl.compatibility = Compatibility::Glslang;
        glsl.enforces_environment = false;
    }
    glsl.relaxed_errors = choices.flag(30, "relaxed errors");
    glsl.enhanced_messages = choices.flag(20, "enhanced messages");
    glsl.auto_sampled_textures = choices.flag(40, "auto-sampled textures");
    glsl.inverts_y = choices.flag(20, "inverted y");
    glsl.hlsl_offsets = choices.flag(30, "HLSL offsets");
    glsl.compile_only = choices.flag(30, "library");
    link.keep_uncalled = choices.flag(3, "keep uncalled");
    link.validate_io = choices.flag(8, "validate IO");
    link.optimize_io = choices.flag(8, "optimize IO");
    link.mapping.auto_bindings = !choices.flag(8, "no automatic bindings");
    link.mapping.auto_locations = !choices.flag(8, "no automatic locations");
    module.debug = choices.one_of(5, &[DebugLevel::Lines, DebugLevel::Symbols, DebugLevel::SymbolsAndText]);
    module.strip_names = choices.flag(20, "no names");
    module.nan_clamp = choices.flag(20, "NaN clamp");
    options
}

fn reflection_options(choices: &mut Choices) -> ReflectionOptions {
    let mut options = ReflectionOptions::default();
    options.strict_array_suffix = choices.flag(2, "strict array suffix");
    options.basic_array_suffix = choices.flag(2, "basic array suffix");
    options.intermediate_io = choices.flag(2, "intermediate IO");
    options.separate_buffers = choices.flag(2, "separate buffers");
    options.all_block_variables = choices.flag(2, "all block variables");
    options.unwrap_io_blocks = choices.flag(2, "unwrapped IO blocks");
    options.all_io_variables = choices.flag(2, "all IO variables");
    options
}

pub fn units(suffix: &str, bytes: &[u8]) -> Vec<Source> {
    let unit =
        |number, suffix, bytes| Some(Source::new(stage_of_suffix(suffix)?, &format!("{number}.{suffix}"), bytes));
    let Some((first, rest)) = str::from_utf8(bytes).ok().and_then(|text| text.split_once(NEXT_UNIT)) else {
        return Vec::from_iter(unit(0, suffix, bytes));
    };
    let rest = rest.split(NEXT_UNIT).filter_map(|text| text.split_once('\n'));
    let all = [(suffix, first)].into_iter().chain(rest).enumerate();
    all.filter_map(|(number, (suffix, text))| unit(number, suffix, text.as_bytes())).collect()
}

fn run(case: &Case, choices: &mut Choices) -> Result<Outcome, Fault> {
    let (api, suffix) = case.form.split_once('.').unwrap_or(("vulkan", &case.form));
    let (options, units) = (options(api, choices), units(suffix, &case.bytes));
    let (dumps, target) = (choices.flag(8, "dump"), options.glsl.target);
    if choices.flag(12, "preprocess") {
        units.iter().for_each(|unit| _ = Program::new(&options).preprocess(unit));
    }
    let (mut program, mut is_sound) = (Program::new(&options), true);
    for unit in &units {
        is_sound &= program.add(unit).is_ok();
        if dumps {
            program.dump_last_unit();
        }
    }
    // The glslang personality links what has errors too.
    if is_sound || options.glsl.recovery == Recovery::Cascade {
        is_sound &= program.link(dumps.then_some(&mut String::new())).is_ok();
    }
    if is_sound && choices.flag(8, "reflect") {
        program.reflection(reflection_options(choices));
    }
    let modules = if target.api == Api::None { is_sound.then(Vec::new) } else { program.modules().ok() };
    if choices.flag(8, "classic log") {
        let mut style = ClassicStyle::default();
        style.columns = true;
        program.take_classic_log(style);
    } else {
        check_diagnostics(&program.take_diagnostics(), modules.is_some(), choices)?;
    }
    // No API takes a library as it is.
    let target = if options.glsl.compile_only { spirant::Target::NONE.with_spirv(target.spirv) } else { target };
    match modules {
        Some(modules) if options.glsl.enforces_environment => check_modules(modules, target, choices),
        // Like glslang, this may write what the environment forbids. No lineage goes on from such a shader.
        _ => Ok(Outcome::Refused),
    }
}
