//! SkSL. A form is the extension that `skslc` takes a kind of program by.

use std::path::Path;

use spirant::sksl::{self, Kind};
use spirant::{Compiler, DebugLevel, Language, Options, Source, VulkanVersion};

use super::{Medium, Target, check_compiled};
use crate::case::{Case, Choices, Fault, Outcome};
use crate::mutate::Phrases;

pub static TARGET: Target =
    Target { name: "sksl", medium: Medium::Text(&PHRASES), run, forms, tests: &["sksl"], frames, producers: &[] };

const FORMS: [&str; 9] = ["sksl", "rts", "privrts", "rtcf", "rtb", "compute", "vert", "mvert", "mfrag"];

#[rustfmt::skip]
static PHRASES: Phrases = Phrases {
    links: false,
    expressions: &[
        "(true ? @ : @)", "($ == $ ? @ : $)", "($, @)", "(@ = @)", "(@ += $)", "(@ * $)", "(-@)", "(@++)", "@[0]", "@[$]",
        "@.x", "@.yx", "@.x01x", "int(@)", "uint(@)", "half(@)", "bool(@)", "float4(@)", "half2x2(@)", "(@ == @)",
        "~(@)", "~(@, $)", "~(@, $, $)", "~[2](@, @)", "(@, @)", "(@ / $)", "(@ << $)", "(--@)", "(@ *= @)", "@[int($)]",
        "(@ * 4294967295)", "(@ * 3e38)", "mix(@, @, $ == $)", "modf(@, $)", "dFdy(@)", "half3x2(@)", "ushort(@)", "(@).0x",
    ],
    statements: &[
        "if ($ == $) { @ }", "if (false) { @ } else { @ }", "for (int i = 0; i < 3; ++i) { @ continue; }",
        "do { @ break; } while ($ != $);", "switch (int($)) { case 1: @ default: break; }", "@ return $;", "@ discard;",
        "@ $ = $;", "@ $;", "@ $ == $;", "@ ~ fresh = $;", "const @", "uniform @", "in @", "out @", "workgroup @",
        "layout(~) @", "layout(~ = 4) @", "struct Fresh { @ } fresh;", "layout(binding = 5) buffer Fresh { @ };",
        "void fresh(~ $) { @ }", "void fresh(inout ~ $) { @ }", "void fresh(~ $[]) { @ }", "noinline @", "flat @",
        "layout(location = 3) in @", "layout(location = 3) out Fresh { @ } fresh[2];", "layout(offset = 20) @",
        "layout(vulkan, push_constant) uniform Fresh { @ };", "layout(webgpu, texture = 1, sampler = 2) @",
        "while ($ == $) { @ }", "switch (1) { case 1: @ case 2: break; }", "for (;;) { @ }",
    ],
};

fn forms(path: &Path) -> Vec<String> {
    let language = Source::named(&path.to_string_lossy(), "").map(|source| source.language);
    let is_own = |form: &&str| language.is_some() && Kind::of_extension(form).map(Language::Sksl) == language;
    let is_skias_vertex = path.to_string_lossy().contains("sksl") && super::has_extension(path, "vert");
    Vec::from_iter(FORMS.into_iter().find(is_own).or(is_skias_vertex.then_some("vert")).map(String::from))
}

fn frames(text: &str) -> Vec<Case> {
    if text.contains("main(") {
        return FORMS.map(|form| Case::plain(form, text)).into();
    }
    [format!("{text}\nvoid main() {{\n}}\n"), format!("void main() {{\n{text}\n}}\n")]
        .map(|text| Case::plain("sksl", text))
        .into()
}

fn run(case: &Case, choices: &mut Choices) -> Result<Outcome, Fault> {
    let kind = Kind::of_extension(choices.one_of(20, &FORMS).unwrap_or(&case.form)).unwrap_or(Kind::Fragment);
    let mut options = Options::default();
    options.target(spirant::Target::vulkan(choices.one_of(2, &VulkanVersion::ALL).unwrap_or_default()));
    options.module.validate = false;
    options.module.debug = choices.one_of(6, &[DebugLevel::Lines, DebugLevel::SymbolsAndText]);
    options.sksl.allow_narrowing = choices.flag(4, "narrowing");
    options.sksl.force_high_precision = choices.flag(8, "high precision");
    options.sksl.no_flip = choices.flag(8, "no flip");
    options.sksl.sharpen = choices.flag(8, "sharpen");
    options.sksl.dual_source_blending = choices.flag(8, "dual-source blending");
    options.sksl.declare_front_facing = choices.flag(8, "front facing");
    options.sksl.guard_division = choices.flag(8, "guarded division");
    let (source, target) = (Source::sksl(kind, "a.sksl", &case.bytes), options.glsl.target);
    if choices.flag(10, "as skslc") {
        _ = sksl::compile_classic(kind, &source, &options);
    }
    check_compiled(Compiler::new(options).compile(&source), target, choices)
}
