//! What a runtime such as clvk relies on.

use spirant::opencl::Standard;
use spirant::spirv::Version;

use crate::{Options, check, compile, kernel};

fn with(change: impl FnOnce(&mut Options)) -> Options {
    let mut options = Options::default();
    change(&mut options);
    options
}

/// What follows `start` in each line that has it.
fn after(start: &str, text: &str, options: &Options) -> Vec<String> {
    let module = compile(text, options).unwrap();
    module.lines().filter_map(|line| Some(line.split_once(start)?.1.trim().to_owned())).collect()
}

fn is_defined(name: &str, options: &Options) -> bool {
    compile(&format!("#ifdef {name}\nkernel void k() {{}}\n#endif"), options).is_ok()
}

#[test]
fn narrow_buffers_need_only_their_types() {
    let text = "kernel void k(global char *a, global short *b, global half *c) { *c = *a + *b; }";
    assert_eq!(after("OpCapability", text, &Options::default()), ["Shader", "Float16", "Int16", "Int8"]);
}

#[test]
fn descriptor_sets_have_no_gap() {
    let printing = with(|options| options.has_printf = true);
    let sets = |text, options| after("DescriptorSet", text, options);
    assert_eq!(sets(r#"kernel void k(int n) { printf("%d", n); }"#, &printing), ["0"]);
    assert_eq!(sets(r#"kernel void k(global int *p) { printf("%d", *p); }"#, &printing), ["0", "1"]);
    let distinct = with(|options| options.has_distinct_descriptor_sets = true);
    let text = "kernel void a(global int *p) { *p = 1; } kernel void b() {} kernel void c(global int *p) { *p = 1; }";
    assert_eq!(sets(text, &distinct), ["0", "1"]);
}

#[test]
fn with_physical_buffers_printf_takes_no_descriptor() {
    let options = with(|options| (options.has_printf, options.has_physical_buffers) = (true, true));
    let text = r#"kernel void k(int n) { printf("%d", n); }"#;
    assert_eq!(after("PrintfBuffer", text, &options), ["PointerPushConstant %uint_0 %uint_8 %uint_1048576"]);
}

#[test]
fn each_width_gets_one_mode_for_denormals() {
    let mut options = with(|options| options.denormals_preserved = vec![16, 32]);
    options.denormals_flushed = vec![32, 64];
    let modes = |options: &Options| after("%k Denorm", "kernel void k() {}", options);
    assert_eq!(modes(&options), ["Preserve 16", "Preserve 32", "FlushToZero 64"]);
    options.prefers_flushing = true;
    assert_eq!(modes(&options), ["Preserve 16", "FlushToZero 32", "FlushToZero 64"]);
}

#[test]
fn a_device_may_lack_images() {
    let options = with(|options| options.has_images = false);
    assert!(is_defined("__IMAGE_SUPPORT__", &Options::default()) && !is_defined("__IMAGE_SUPPORT__", &options));
    assert_eq!(compile("kernel void k(image2d_t a) {}", &options).unwrap_err(), "1: an image needs -images\n");
}

#[test]
fn local_variables_have_their_sizes() {
    let text = kernel("local int a[10], unused[3]; local char b[7]; a[*p] = b[*l]; barrier(1); *p = a[1];");
    let records = after("WorkgroupVariableSize", &text, &Options::default());
    assert_eq!(records.iter().filter_map(|it| it.split(' ').nth(1)).collect::<Vec<_>>(), ["%uint_40", "%uint_7"]);
}

#[test]
fn attributes_are_given_by_their_values() {
    let attributes = "intel_reqd_sub_group_size(2 * 8), vec_type_hint(unsigned), work_group_size_hint((4), 1, 1)";
    let expected = "\"intel_reqd_sub_group_size(16) vec_type_hint(uint) work_group_size_hint(4,1,1)\"";
    check(&format!("kernel __attribute__(({attributes})) void k() {{}}"), expected);
}

#[test]
fn extensions_have_their_macros() {
    let options = with(|options| options.spirv = Some(Version::V1_3));
    for name in ["shuffle", "rotate", "ballot", "non_uniform_vote"].map(|name| format!("cl_khr_subgroup_{name}")) {
        assert!(is_defined(&name, &options) && !is_defined(&name, &Options::default()), "{name}");
    }
    assert!(is_defined("cl_khr_integer_dot_product", &options));
    assert!(is_defined("__opencl_c_integer_dot_product_input_4x8bit_packed", &options));
}

#[test]
fn a_host_without_program_scope_variables_is_never_asked_for_them() {
    let options = with(|options| (options.standard, options.has_program_variables) = (Standard::V3_0, false));
    let constants = format!("const int a[] = {{ 1, 2 }}; int unused; {}", kernel("*p = a[*p];"));
    assert!(after("ProgramScopeVariables", &constants, &options).is_empty());
    let errors = compile(&format!("int count; {}", kernel("*p = count++;")), &options).unwrap_err();
    assert!(errors.starts_with("1: a program-scope variable that is not constant needs"), "{errors}");
}

#[test]
fn the_host_uploads_the_constants_that_are_indexed() {
    let options = with(|options| options.constants_in_storage_buffer = true);
    let records =
        |rest: &str| after("ConstantDataStorageBuffer", &format!("constant int a[] = {{ 1, 2 }}; {rest}"), &options);
    assert!(records(&kernel("*p = a[*p];"))[0].starts_with("%uint_1 %uint_0"));
    assert!(records(&kernel("*p = a[1];")).is_empty());
    // The second kernel would have a gap in its sets.
    assert!(records(&(kernel("*p = a[*p];") + "kernel void other() {}")).is_empty());
}

#[test]
fn undefined_values_can_be_avoided() {
    let text = kernel("int a; *p = a;");
    assert_eq!(after("OpUndef", &text, &Options::default()).len(), 1);
    assert!(after("OpUndef", &text, &with(|options| options.zeroes_undefined_values = true)).is_empty());
}
