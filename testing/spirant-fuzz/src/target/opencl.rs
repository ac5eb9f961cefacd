//! OpenCL C. A form tells the version of the language: `cl` or `3.cl`.

use fastrand::Rng;
use spirant::opencl::{self, Object, Options, PodPlacement, Standard};
use spirant::spirv::Version;
use spirant::{Compiled, VulkanVersion};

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

/// The same sources, by way of objects that may be damaged.
pub static OBJECTS: Target = Target { name: "opencl-objects", run: run_objects, ..TARGET };

#[rustfmt::skip]
static PHRASES: Phrases = Phrases {
    links: false,
    expressions: &[
        "($ ? @ : @)", "($ ? @ : $)", "($, @)", "(@ = @)", "(@ += $)", "(@ + $)", "(-@)", "(!@)", "(@++)", "(*@)", "(&@)",
        "(*&@)", "@[0]", "@[$]", "@.x", "@.s10", "@.hi", "(~)@", "(long)@", "(char)@", "(float4)(@)", "(global ~ *)@",
        "(*(~ *)&@)", "sizeof(@)", "(@ == @)", "(@ && $)", "~(@)", "~(@, $)", "~(@, $, $)", "({ @; })", "{@, @}",
        "(size_t)@", "(void *)@", "(~ *)(size_t)@", "(@ < $)", "(@ - $)", "(double)@", "(~[]){ @, $ }", "to_local(@)",
        "(__typeof__($))@", "__builtin_expect(@, $)", "__builtin_choose_expr(1, @, $)", "__builtin_astype(@, ~)",
        "__builtin_shufflevector(@, @, 1, 2)", "__builtin_fabsf(@)", "__builtin_memcpy(&@, &$, 4)", "(@ / $)",
    ],
    statements: &[
        "if ($) { @ }", "if (0) { @ } else { @ }", "for (int i = 0; i < 3; ++i) { @ continue; }", "while ($) { @ }",
        "do { @ break; } while ($);", "switch ((int)$) { case 1: @ default: break; }", "again: @ if ($) goto again;",
        "if ($) goto on; @ on:;", "@ return;", "@ $ = $;", "@ *$ = $;", "@ $++;", "@ ~ fresh = $;", "const @", "local @",
        "constant @", "volatile @", "static @", "typedef @", "struct Fresh { @ } fresh;", "union { @ } fresh;",
        "@ printf(\"%d\", $);", "\n#define $ $\n@",
        "@ ~ *fresh[2] = { &$ };", "global @", "extern @", "\n#pragma pack(1)\n@", "if ($) { @ } else if ($) { @ }",
        "switch ($) { case 1 ... 9: @ case 0:; }", "inline @", "\n#pragma unroll\n@",
        "@ typedef ~ fresh __attribute__((ext_vector_type(2)));",
    ],
};

fn frames(text: &str) -> Vec<Case> {
    let in_kernel = format!("kernel void k(global int *p, local int *l) {{\n{text}\n}}\n");
    vec![Case::plain("cl", text), Case::plain("3.cl", text), Case::plain("cl", in_kernel)]
}

fn options(case: &Case, choices: &mut Choices) -> Options {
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
    options.rounds_division = choices.flag(10, "rounded division");
    options.constants_in_storage_buffer = choices.flag(4, "uploaded constants");
    options.swaps_bgra_buffers = choices.flag(10, "BGRA");
    options.zeroes_undefined_values = choices.flag(10, "no undefined values");
    options.avoids_extended_products = choices.flag(10, "no extended products");
    options.denormals_preserved.extend(choices.one_of(10, &[16, 32, 64]));
    options.denormals_flushed.extend(choices.one_of(10, &[16, 32, 64]));
    options
}

fn run(case: &Case, choices: &mut Choices) -> Result<Outcome, Fault> {
    let result = opencl::compile("a.cl", &case.bytes, &options(case, choices), None);
    check_compiled(result, spirant::Target::vulkan(VulkanVersion::V1_3), choices)
}

/// An object that is whole must link to the module of its source. One that is damaged, or that is linked with a changed
/// copy of itself, must give an error or a valid module.
fn run_objects(case: &Case, choices: &mut Choices) -> Result<Outcome, Fault> {
    let options = options(case, choices);
    let Ok((object, _)) = opencl::compile_object("a.cl", &case.bytes, &options, None) else {
        return Ok(Outcome::Refused);
    };
    let mut random = Rng::with_seed(case.choices.into());
    let is_damaged = choices.flag(2, "damaged");
    let bytes = if is_damaged { damaged(object.to_bytes(), &mut random) } else { object.to_bytes() };
    let mut objects = match Object::from_bytes(&bytes) {
        Ok(read) => vec![("a.bc", read)],
        Err(_) if is_damaged => return Ok(Outcome::Refused),
        Err(error) => return Err(Fault::new("unreadable object", error)),
    };
    if choices.flag(3, "second unit") {
        let renamed =
            String::from_utf8_lossy(&case.bytes).replace("kernel ", "static ").replace("__static ", "static ");
        let other = renamed.replacen("int", ["int", "uint", "long"][random.usize(..3)], random.usize(..3));
        objects.extend(opencl::compile_object("b.cl", other, &options, None).ok().map(|(other, _)| ("b.bc", other)));
    }
    let linked = opencl::link(&objects, &options);
    if !is_damaged && objects.len() == 1 {
        let direct = opencl::compile("a.cl", &case.bytes, &options, None);
        if direct.as_ref().ok().map(Compiled::words) != linked.as_ref().ok().map(Compiled::words) {
            let reason = linked.err().map_or("another module".into(), |error| error.to_string());
            return Err(Fault::new("differs once linked", reason));
        }
    }
    check_compiled(linked, spirant::Target::vulkan(VulkanVersion::V1_3), choices)
}

/// Changes a few bytes. Mostly the checksum is then made to fit, so that what lies behind it is tried.
fn damaged(mut bytes: Vec<u8>, random: &mut Rng) -> Vec<u8> {
    let body = bytes.iter().position(|&byte| byte == b'\n').map_or(0, |end| end + 1);
    for _ in 0..random.usize(1..4) {
        let end = if random.bool() { bytes.len().min(body + 40) } else { bytes.len() };
        bytes[random.usize(..end)] = if random.bool() { random.u8(..) } else { bytes[random.usize(..bytes.len())] };
    }
    if random.u8(..8) != 0 {
        let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        let digits = format!("{:016x}", bytes[body..].iter().fold(0xcbf2_9ce4_8422_2325, step));
        bytes[body - 1 - digits.len()..body - 1].copy_from_slice(digits.as_bytes());
    }
    bytes
}
