//! What OpenCL C compiles to, and what is refused. `cargo xtask execute opencl` runs the kernels in `../execute`.

mod code;
mod errors;
mod host;
mod limits;
mod linking;
mod values;

use spirant::opencl::{self, Options, Standard};
use spirant::spirv::{self, Module, Version};
use spirant::{Severity, Target, VulkanVersion};

/// The text of a valid module, or the line and message of each error.
fn compile(text: &str, options: &Options) -> Result<String, String> {
    shown(opencl::compile("test.cl", text, options, None))
}

fn shown(compiled: Result<spirant::Compiled, spirant::Error>) -> Result<String, String> {
    let compiled = compiled.map_err(|error| {
        let errors = error.diagnostics.iter().filter(|it| it.severity == Severity::Error);
        errors
            .map(|it| format!("{}: {}\n", it.location.as_ref().map_or(0, |at| at.line), it.message))
            .collect::<String>()
    })?;
    spirant::spirv::validate_for(&compiled.modules[0].module, Target::vulkan(VulkanVersion::V1_3)).unwrap();
    Ok(spirv::disassemble(&Module::from_words(compiled.words()).unwrap(), Default::default()).unwrap())
}

#[track_caller]
fn check(text: &str, expected: &str) {
    let outcome = compile(text, &Options::default()).unwrap_or_else(|error| error);
    assert!(outcome.contains(expected), "{outcome}");
}

/// A kernel whose body starts at line 2.
fn kernel(body: &str) -> String {
    format!("kernel void k(global int *p, local int *l) {{\n{body}\n}}")
}

fn version_2() -> Options {
    let mut options = Options::default();
    options.standard = Standard::V2_0;
    options
}

#[test]
fn the_executed_kernels_are_valid_under_all_storage_options() {
    let changes: [fn(&mut Options); 5] = [
        |_| {},
        |options| (options.has_int8, options.clusters_pods) = (false, false),
        |options| (options.standard, options.spirv) = (Standard::V3_0, Some(Version::V1_6)),
        |options| options.has_wide_addresses = true,
        |options| (options.has_wide_addresses, options.has_physical_buffers) = (true, true),
    ];
    for (text, options) in [
        (include_str!("../execute/doubles.cl"), Options::default()),
        (include_str!("../execute/flow.cl"), Options::default()),
        (include_str!("../execute/gnu.cl"), Options::default()),
        (include_str!("../execute/language.cl"), Options::default()),
        (include_str!("../execute/layered_images.cl"), version_2()),
        (include_str!("../execute/memory.cl"), Options::default()),
        (include_str!("../execute/pointers.cl"), Options::default()),
        (include_str!("../execute/version2.cl"), version_2()),
    ] {
        for change in changes {
            let mut options = options.clone();
            change(&mut options);
            compile(text, &options).unwrap();
        }
    }
}

#[test]
fn a_buffer_has_the_type_of_its_accesses() {
    check("kernel void k(global float4 *p) { p[0] = p[1]; }", "OpTypeRuntimeArray %v4float");
    check("kernel void k(global float4 *p) { p[0].x = p[1].y; }", "OpTypeRuntimeArray %float");
    check("kernel void k(global float *p) { p[0] = *(global uchar *)p; }", "OpTypeRuntimeArray %uchar");
}

#[test]
fn arguments_are_reflected() {
    let compiled =
        opencl::compile("test.cl", "kernel void k(int n, global int *p) {}", &Options::default(), None).unwrap();
    let arguments = spirv::reflect(&Module::from_words(compiled.words()).unwrap()).unwrap().kernel_arguments;
    let rows: Vec<_> = arguments.iter().map(|it| (&*it.name, &*it.kind, it.binding, it.size)).collect();
    assert_eq!(rows, [("p", "StorageBuffer", Some(0), None), ("n", "PodPushConstant", None, Some(4))]);
    check("kernel void k(char c, float3 v) {}", "%uint_1 %uint_16 %uint_12");
    check("kernel void k(local short2 *p) {}", "%uint_0 %uint_3 %uint_4");
}

#[test]
fn the_preprocessor_is_that_of_c() {
    let store = |head: &str, value: &str| format!("{head}\nkernel void k(global int *p) {{ *p = {value}; }}");
    check(&store("#define SUM(a, ...) a + max(__VA_ARGS__)", "SUM(100, 20, 3)"), "%uint_120");
    check(&store("#define F(a, rest...) abs(a, ## rest)", "F(-77)"), "%uint_77");
    check(&store("#define JOIN(a, b) a ## b", "JOIN(0x, 1fUL) + JOIN(1e, 2f)"), "%uint_131");
    check(&store("#if 'a' == 97\n#define X '\\n' + 0x1.8p4f\n#endif", "X"), "%uint_34");
    check(&store("enum { WIDE = 0x500000000UL };", "WIDE >> 30"), "%uint_20");
    for holds in [
        "0x100000000 && 1 << 40 == 0x10000000000",
        "-1 < 0 && -1 > 0u && 0xffffffffffffffff / 2 == LONG_MAX",
        "(1 ? -1 : 0u) > 0 && (0 ? 1 / 0 : 0 ? 2 : 3) == 3",
        "-2 >> 1u == -1 && '\\xff' < 0",
    ] {
        check(&store(&format!("#if {holds}\n#define X 77\n#endif"), "X"), "%uint_77");
    }
    check(&store("", "sizeof __FILE__ * 11"), "%uint_88");
    check(&store("#warning take care\n#define M_PI 77", "M_PI"), "%uint_77");
    check(&store("#if true\n#define TEXT(x) #x\n#endif", r#"sizeof TEXT("a\n" b) * 11"#), "%uint_88");
    check(&store("# 40 \"b.cl\" 2", "__LINE__"), "%uint_40");
    check(&store("#if 1 ? 2\n#endif", "0"), "1: this `?` has no `:`");
    check(&store("#if UNDEFINED(1)\n#endif", "0"), "1: expected an operator, or the end of the condition");
    check(&store("#if __has_include(<a.h>)\n#endif", "0"), "1: expected an operator, or the end of the condition");
    let queries = "__has_builtin(f()) || defined __has_include && __has_include(<a.h>) || __has_x || 1";
    check(&store(&format!("#if {queries}\n#define X 77\n#endif"), "X"), "%uint_77");
}

#[test]
fn a_pointer_in_a_struct_costs_nothing_while_its_bytes_are_not_seen() {
    let text =
        "kernel void k(global int *a, global int *b) { struct { global int *p, *q; } s = { a, b }; *s.p = *s.q; }";
    let module = compile(text, &Options::default()).unwrap();
    assert!(
        !module.contains("OpSwitch") && !module.contains("OpArrayLength") && module.contains("NonWritable"),
        "{module}"
    );
}

#[test]
fn data_that_work_items_may_hand_over_is_coherent() {
    let mut physical = Options::default();
    physical.has_wide_addresses = true;
    physical.has_physical_buffers = true;
    for (body, is_coherent) in [
        ("p[0] = p[1];", false),
        ("p[0] = 1; barrier(CLK_GLOBAL_MEM_FENCE); p[2] = p[1];", true),
        ("p[0] = 1; mem_fence(CLK_GLOBAL_MEM_FENCE); ((global char *)p)[5] = 1;", true),
        ("while (atomic_cmpxchg(p, 0, 1)); p[1]++; atomic_xchg(p, 0);", true),
        ("while (*(volatile global int *)p);", true),
    ] {
        for options in [&Options::default(), &physical] {
            let module = compile(&kernel(body), options).unwrap();
            assert_eq!(module.contains(" Coherent"), is_coherent, "{body}\n{module}");
        }
    }
}

#[test]
fn a_driver_may_not_drop_the_rounding_of_a_cast() {
    for (value, rounds) in [("(double)(float)*p", true), ("(float)(half)as_float(*p)", true), ("(double)*p", false)] {
        let module = compile(&kernel(&format!("*p = {value};")), &Options::default()).unwrap();
        assert_eq!(module.contains("NoContraction"), rounds, "{module}");
    }
}

#[test]
fn single_precision_math_needs_no_doubles() {
    let text =
        kernel("float x = *p; *p = tgamma(x) + pow(x, x) + erf(x) + sin(x) + atan(x) + hypot(x, x) + lgamma(x);");
    let module = compile(&text, &Options::default()).unwrap();
    assert!(!module.contains("Float64") && !module.contains("Int64"), "{module}");
}

#[test]
fn program_scope_variables_are_handed_to_the_host() {
    let module = compile(&format!("int count = 0x0102; {}", kernel("*p = count++;")), &version_2()).unwrap();
    assert!(
        module.contains("OpString \"02010000") && module.contains("ProgramScopeVariablesStorageBuffer %uint_1 %uint_0")
    );
}

#[test]
fn a_format_ends_at_its_first_zero() {
    let mut options = Options::default();
    options.has_printf = true;
    assert!(compile(&kernel(r#"printf("kept\0and lost");"#), &options).unwrap().contains("OpString \"kept\""));
    let errors = compile(&kernel(r#"printf("\xc4");"#), &options).unwrap_err();
    assert_eq!(errors, "2: Vulkan cannot express a string for `printf` that is not UTF-8\n");
}

#[test]
fn no_truncation_of_a_program_panics() {
    let text = include_str!("../execute/memory.cl").split_once("!*/").unwrap().1;
    for end in (0..text.len()).step_by(7) {
        _ = compile(&text[..end], &Options::default());
    }
}
