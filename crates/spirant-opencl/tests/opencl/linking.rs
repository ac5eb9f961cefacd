//! Objects, and the text after preprocessing that they hold.

use spirant::opencl::{self, Object, ObjectError};

use crate::{Options, compile, kernel, shown, version_2};

fn object(text: &str, options: &Options) -> Object {
    let (object, _) = opencl::compile_object("test.cl", text, options, None).unwrap();
    Object::from_bytes(&object.to_bytes()).unwrap()
}

fn link(texts: &[&str], options: &Options) -> Result<String, String> {
    let objects: Vec<_> = texts.iter().map(|text| ("test.o", object(text, options))).collect();
    shown(opencl::link(&objects, options))
}

#[test]
fn three_objects_give_the_module_of_one_file() {
    let units = [
        "extern int count; int twice(int x); kernel void first(global int *p) { *p = twice(count++); }",
        "int count = 5; extern constant int steps[]; int twice(int x) { return steps[x & 1] * x; }",
        "constant int steps[] = { 2, 3 }; int twice(int); kernel void second(global int *p) { *p = twice(*p); }",
    ];
    assert_eq!(link(&units, &version_2()).unwrap(), compile(&units.concat(), &version_2()).unwrap());
}

#[test]
fn an_object_gives_the_module_of_its_source() {
    for text in [
        include_str!("../execute/gnu.cl"),
        include_str!("../execute/language.cl"),
        include_str!("../execute/memory.cl"),
        "#undef NAN\n#undef cl_khr_fp16\n#define E
        kernel void k(global int *NAN, int cl_khr_fp16) { *NAN = -E-cl_khr_fp16; }",
        "_Pragma(\"pack(1)\") struct S { char a; int b; };
        kernel void k(global int *p) { *p = sizeof(struct S) + *__FILE__; }",
    ] {
        assert_eq!(link(&[text], &Options::default()).unwrap(), compile(text, &Options::default()).unwrap());
    }
}

#[test]
fn an_object_keeps_its_own_options() {
    let mut own = version_2();
    own.has_single_precision_constants = true;
    own.has_argument_info = true;
    let objects = [
        ("a.o", object("int size(void) { return sizeof 1.0; }", &own)),
        ("b.o", object(&format!("int size(void); {}", kernel("*p = size() * 10 + sizeof 1.0;")), &Options::default())),
    ];
    let module = shown(opencl::link(&objects, &Options::default())).unwrap();
    assert!(module.contains("%uint_48") && module.contains("\"int*\""), "{module}");
}

#[test]
fn what_does_not_link_is_named() {
    let caller = &format!("struct S {{ int a; }}; int f(struct S); {}", kernel("*p = f((struct S){ 1 });"));
    for (other, expected) in [
        ("", "`f` is used but never defined"),
        ("struct S { int a; }; static int f(struct S s) { return 1; }", "`f` is used but never defined"),
        ("struct S { float a; }; int f(struct S s) { return 1; }", "`f` was declared with another type"),
        ("struct S { int a; }; long f(struct S s) { return 1; }", "`f` was declared with another type"),
        ("constant int f = 1;", "`f` was declared with another type"),
        ("kernel void k(global int *p, local int *l) {}", "`k` is already defined"),
        (
            "struct S { int a; }; void k(global int *, local int *); int f(struct S s) { k(0, 0); return 1; }",
            "calls itself",
        ),
    ] {
        let errors = link(&[caller, other], &Options::default()).unwrap_err();
        assert!(errors.contains(expected), "{other}: {errors}");
    }
}

#[test]
fn no_damaged_or_foreign_object_is_read() {
    let bytes = object(&kernel("*p = 1;"), &Options::default()).to_bytes();
    for position in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[position] ^= 4;
        assert!(Object::from_bytes(&changed).is_err() && Object::from_bytes(&bytes[..position]).is_err());
    }
    assert_eq!(Object::from_bytes(b"Spirant OpenCL object 2 "), Err(ObjectError::Version(2)));
    assert_eq!(Object::from_bytes(b"BC\xc0\xde"), Err(ObjectError::Bitcode));
    assert_eq!(Object::from_bytes(b"kernel"), Err(ObjectError::Foreign));
}

#[test]
fn preprocessing_keeps_lines_and_pragmas() {
    let text =
        "#define ADD(a, b) a+b\n#pragma unroll 4\n  int x=ADD(1, +2);\n#line 90 \"b\\\\c\"\nf(\"\\n\", __LINE__)";
    let (listed, _) = opencl::preprocess("a.cl", text, &version_2(), None).unwrap();
    assert_eq!(listed, "#line 2 \"a.cl\"\n#pragma unroll 4\n  int x= 1 + + 2;\n#line 90 \"b\\\\c\"\nf(\"\\n\", 90)\n");
}
