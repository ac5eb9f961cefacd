//! OpenCL C. A form tells the version of the language: `cl` or `3.cl`.

use spirant::VulkanVersion;
use spirant::opencl::{self, Options, PodPlacement, Standard};
use spirant::spirv::Version;

use super::{Medium, Target, check_compiled, has_extension};
use crate::case::{Case, Choices, Fault, Outcome};
use crate::mutate::Phrases;

pub static TARGET: Target = Target {
    name: "opencl",
    medium: Medium::Text(&PHRASES),
    run,
    forms: |path| if has_extension(path, "cl") { vec!["cl".into(), "3.cl".into()] } else { Vec::new() },
    tests: &["spirant-opencl/tests/"],
    frames,
    producers: &[],
};

#[rustfmt::skip]
static PHRASES: Phrases = Phrases {
    links: false,
    expressions: &[
        "($ ? @ : @)", "($ ? @ : $)", "($, @)", "(@ = @)", "(@ += $)", "(@ + $)", "(-@)", "(!@)", "(@++)", "(*@)", "(&@)",
        "(*&@)", "@[0]", "@[$]", "@.x", "@.s10", "@.hi", "(~)@", "(long)@", "(char)@", "(float4)(@)", "(global ~ *)@",
        "(*(~ *)&@)", "sizeof(@)", "(@ == @)", "(@ && $)", "~(@)", "~(@, $)", "~(@, $, $)", "({ @; })", "{@, @}",
        "(size_t)@", "(void *)@", "(~ *)(size_t)@", "(@ < $)", "(@ - $)", "(double)@", "(~[]){ @, $ }", "to_local(@)",
    ],
    statements: &[
        "if ($) { @ }", "if (0) { @ } else { @ }", "for (int i = 0; i < 3; ++i) { @ continue; }", "while ($) { @ }",
        "do { @ break; } while ($);", "switch ((int)$) { case 1: @ default: break; }", "again: @ if ($) goto again;",
        "if ($) goto on; @ on:;", "@ return;", "@ $ = $;", "@ *$ = $;", "@ $++;", "@ ~ fresh = $;", "const @", "local @",
        "constant @", "volatile @", "static @", "typedef @", "struct Fresh { @ } fresh;", "union { @ } fresh;",
        "@ printf(\"%d\", $);", "\n#define $ $\n@",
        "@ ~ *fresh[2] = { &$ };", "global @", "extern @", "\n#pragma pack(1)\n@", "if ($) { @ } else if ($) { @ }",
    ],
};

fn frames(text: &str) -> Vec<Case> {
    let in_kernel = format!("kernel void k(global int *p, local int *l) {{\n{text}\n}}\n");
    vec![Case::plain("cl", text), Case::plain("3.cl", text), Case::plain("cl", in_kernel)]
}

fn run(case: &Case, choices: &mut Choices) -> Result<Outcome, Fault> {
    use PodPlacement::*;
    let mut options = Options::default();
    let usual = if case.form == "3.cl" { Standard::V3_0 } else { Standard::V1_2 };
    options.standard = choices.one_of(8, &[Standard::V1_0, Standard::V2_0, Standard::V3_0]).unwrap_or(usual);
    options.spirv = choices.one_of(2, &[3, 4, 5, 6].map(|minor| Version::new(1, minor)));
    options.has_physical_buffers = choices.flag(10, "physical buffers");
    options.has_wide_addresses = choices.flag(10, "wide addresses") || options.has_physical_buffers;
    options.has_int8 = !choices.flag(10, "no int8");
    options.has_printf = !choices.flag(4, "no printf");
    options.has_native_math = choices.flag(4, "native math");
    options.has_relaxed_arithmetic = choices.flag(10, "relaxed arithmetic");
    options.pod_placement = choices.one_of(5, &[PushConstants, UniformBuffer, StorageBuffer]);
    options.clusters_pods = !choices.flag(8, "separate arguments");
    options.constants_in_uniform_buffers = choices.flag(10, "constants in uniform buffers");
    options.has_distinct_descriptor_sets = choices.flag(10, "distinct sets");
    options.has_global_offset = choices.flag(10, "global offset");
    options.has_argument_info = choices.flag(10, "argument info");
    let result = opencl::compile("a.cl", &case.bytes, &options, None);
    check_compiled(result, spirant::Target::vulkan(VulkanVersion::V1_3), choices)
}
