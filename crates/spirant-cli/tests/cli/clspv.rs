//! `clspv`, as clvk calls it.

use crate::Folder;

/// What clvk adds to a build for a device with everything.
const DEVICE: &str = "-cl-single-precision-constant -cl-kernel-arg-info -rounding-mode-rte=16,32,64 \
    -denorm-preserve=16,32,64 -denorm-flush-to-zero=16,32 -spv-version=1.5 -arch=spir -global-offset -long-vector \
    -module-constants-in-storage-buffer -cl-arm-non-uniform-work-group-size -enable-printf -decorate-nonuniform \
    -hack-image1d-buffer-bgra -Dcl_khr_subgroup_ballot -Dcl_khr_fp16 -D__IMAGE_SUPPORT__";

/// Those of `clBuildProgram` and `clLinkProgram`.
const APPLICATION: &str = "-cl-denorms-are-zero -cl-fp32-correctly-rounded-divide-sqrt -cl-opt-disable \
    -cl-strict-aliasing -cl-uniform-work-group-size -cl-no-subgroup-ifp -cl-mad-enable -cl-no-signed-zeros \
    -cl-no-signed-zeroes -cl-unsafe-math-optimizations -cl-finite-math-only -cl-fast-relaxed-math -Werror -g \
    -cl-std=CL3.0 -enable-link-options";

fn folder() -> Folder {
    Folder::with(&[
        ("a.cl", "int b(int);\nkernel void run(global int *p) { *p = b(*p); }"),
        ("b.cl", "extern constant int c;\nint b(int x) { return x * c; }"),
        ("c.cl", "#define C 3\nconstant int c = C;"),
    ])
}

#[test]
fn objects_and_libraries_link_under_all_options() {
    let folder = folder();
    for line in [
        "a.cl --output-format=bc -o a.bc",
        "b.cl --output-format=bc -o b.bc",
        "c.cl --output-format=bc -o c.bc",
        "b.bc c.bc -x ir --output-format=bc -o library.bc",
        "a.bc library.bc -x ir -o linked.spv",
    ] {
        assert_eq!(folder.errors(&format!("clspv {line} {DEVICE} {APPLICATION}"), 0), "");
    }
    folder.run("spirv-val --target-env vulkan1.2 linked.spv", "").success();
    let errors = folder.errors("clspv -x ir a.bc b.bc", 1);
    assert!(errors.contains("`c` is used but never defined") && errors.contains("line 2 of b.cl"), "{errors}");
}

#[test]
fn what_is_no_object_is_refused() {
    let folder = folder();
    folder.run("clspv a.cl --output-format=bc", "").success();
    folder.write("cut.bc", &folder.read("a.bc")[..70]);
    assert!(folder.errors("clspv -x ir cut.bc", 1).contains("cut.bc: this object is damaged"));
    assert!(folder.errors("clspv -x ir a.cl", 1).contains("a.cl: this is no object"));
    assert!(folder.errors("clspv a.cl b.cl", 1).contains("only objects can be linked"));
    assert!(!folder.path("a.spv").exists());
}

#[test]
fn a_source_can_be_only_preprocessed() {
    for line in ["clspv -E c.cl", "-E c.cl"] {
        folder().run(line, "").success().stdout("#line 2 \"c.cl\"\nconstant int c = 3;\n");
    }
}

#[test]
fn cpp_is_refused_by_name() {
    for (line, status) in [
        ("clspv -cl-std=CLC++ a.cl", 1),
        ("clspv --cl-std CLC++2021 a.cl", 1),
        ("clspv -x clcpp a.cl", 1),
        ("clspv a.clcpp", 1),
        ("--cl-std CLC++1.0 a.cl", 2),
    ] {
        assert!(folder().errors(line, status).contains("C++ for OpenCL is not supported"), "{line}");
    }
}
