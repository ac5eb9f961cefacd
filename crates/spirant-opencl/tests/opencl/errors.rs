use crate::{Options, check, compile, kernel, version_2};

#[test]
fn what_cannot_be_compiled_is_refused_at_its_line() {
    for (body, expected) in [
        ("p = l;", "cannot convert `local int*` to `global int*`"),
        ("*(global int *)(size_t)*p = 1;", "Vulkan cannot express a pointer that is made from an integer"),
        ("*(global int *global *)p = p;", "Vulkan cannot express a pointer that is kept in a buffer"),
        ("_Static_assert(0, \"no\");", "this assertion does not hold"),
        ("#pragma pack(push, name, 1)", "Spirant does not support this form"),
        ("_Pragma(\"pack(push, name, 1)\")", "Spirant does not support this form"),
        ("_Pragma(unroll)", "`_Pragma` takes one string"),
        ("k(p, l);", "`k` calls itself"),
        ("*p = magnitude_bits(1.0f);", "cannot find `magnitude_bits`"),
        ("goto nowhere;", "`nowhere` is used but never defined"),
        ("int a[2] = { 1, 2, 3 };", "`int[2]` has no room"),
        ("*p = 1.2.3;", "`1.2.3` is not a valid literal"),
        (r#"*p = *"\x100";"#, r#"`"\x100"` is not a valid literal"#),
        (r"*p = '\400';", r"`'\400'` is not a valid literal"),
        ("constant int unused = *p;", "this is not a constant"),
        ("switch (*p) { case 1 ... 5: case 5 ... 9:; }", "the switch already has this case"),
        ("switch (*p) { case 3: case 1 ... 5:; }", "the switch already has this case"),
        ("typedef int five __attribute__((ext_vector_type(5)));", "Spirant does not support a vector of other"),
        ("typedef int *q __attribute__((ext_vector_type(2)));", "expected a scalar type"),
        ("__builtin_shufflevector((int2)(0), (int2)(0), 0, 4);", "expected the index of a component"),
        ("__builtin_add_overflow(1L << *p, 1, p);", "Spirant does not support `__builtin_add_overflow` with"),
        ("__builtin_alloca(1);", "cannot find `__builtin_alloca`"),
        ("struct { int a; union { int a; }; } s;", "`a` is already defined"),
    ] {
        check(&kernel(body), &format!("2: {expected}"));
    }
    check("extern constant int a;\nconstant float4 a = 1;", "2: `a` was declared with another type");
    check(
        "kernel void k(image2d_t a, image2d_t b, global int *p) {\n*p = get_image_width(*p ? a : b); }",
        "2: Vulkan cannot",
    );
}

#[test]
fn a_buffer_cannot_be_remembered_for_the_next_kernel() {
    let errors = compile(&format!("global int *saved; {}", kernel("saved = p;")), &version_2()).unwrap_err();
    assert!(errors.starts_with("2: Vulkan cannot express a pointer that is kept"), "{errors}");
}

#[test]
fn each_faulty_statement_gets_one_error() {
    let text = "typedef struct { flaot x; } Point;
        float norm(Point point) { return point.x; }
        kernel void k(global int *p) {
            for (int i = 0; i < missing; i++) { *p = i; }
            if (*p) { *p = 1 +; } else *p = p;
            itn count = 1;
            *p = count + norm((Point){ 1 });
            return 1;
        }";
    let errors = compile(text, &Options::default()).unwrap_err();
    let lines: Vec<&str> = errors.lines().filter_map(|error| error.split(':').next()).collect();
    assert_eq!(lines, ["1", "4", "5", "5", "6", "8"], "{errors}");
}

#[test]
fn halves_need_the_device_to_have_them() {
    let mut options = Options::default();
    options.has_half = false;
    compile(&kernel("*p = vload_half(0, &((global half *)p)[1]);"), &options).unwrap();
    assert_eq!(compile(&kernel("*p = (half)*p;"), &options).unwrap_err(), "2: a `half` value needs -fp16\n");
}

#[test]
fn the_options_on_warnings_cover_the_preprocessor() {
    let (text, mut options) = (kernel("#warning take care\n*p = *l;"), Options::default());
    options.warnings_are_errors = true;
    assert_eq!(compile(&text, &options).unwrap_err(), "2: #warning take care\n");
    options.hides_warnings = true;
    compile(&text, &options).unwrap();
}
