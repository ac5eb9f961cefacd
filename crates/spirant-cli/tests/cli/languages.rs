//! GLSL, SkSL and OpenCL C go through the same commands.

use crate::{Folder, GOOD};

const KERNEL: &str = "#include <step.h>\nkernel void k(global int *a) { *a += STEP * SCALE; }\n";
const EFFECT: &str = "half4 main(float2 p) { return half4(1); }";

fn folder() -> Folder {
    Folder::with(&[("s/a.frag", GOOD), ("s/b.rts", EFFECT), ("s/c.cl", KERNEL), ("lib/step.h", "#define STEP 2")])
}

#[test]
fn a_build_gives_the_modules_that_single_runs_give() {
    let folder = folder();
    for flags in ["--validate", "-O --strip", "--target-env vulkan1.2"] {
        folder.run(&format!("s/a.frag s/b.rts s/c.cl -Ilib -DSCALE=3 {flags}"), "").success().stderr("");
        let flags = flags.replace("--validate", "--reflect");
        folder.run(&format!("build s -Ilib -DSCALE=3 {flags}"), "").success().stderr("");
        for name in ["b.rts", "c.cl"] {
            assert_eq!(folder.read(&format!("spirv/{name}.spv")), folder.read(&format!("s/{name}.spv")), "{flags}");
        }
    }
    assert_eq!(folder.read("s/c.cl.spv")[4..8], 0x0001_0500u32.to_ne_bytes());
}

#[test]
fn a_kernel_has_variants_and_a_depfile() {
    let folder = folder();
    let manifest =
        "include = ['lib']\ndefines = { SCALE = 1 }\n[[shader]]\nsource = 's/c.cl'\nmatrix = { SCALE = [3, 4] }";
    folder.write("spirant.toml", manifest);
    folder.run("build --depfile d", "").success().stderr("");
    assert!(folder.rules("d").starts_with("spirv/c.cl.SCALE_3.spv: spirant.toml lib/step.h s/c.cl\n"));
    folder.run("s/c.cl -Ilib -DSCALE=4 --depfile d", "").success();
    assert_eq!(folder.rules("d"), "s/c.cl.spv: s/c.cl lib/step.h\n");
    assert_eq!(folder.read("spirv/c.cl.SCALE_4.spv"), folder.read("s/c.cl.spv"));
    assert_ne!(folder.read("spirv/c.cl.SCALE_3.spv"), folder.read("s/c.cl.spv"));
}

#[test]
fn errors_have_snippets_and_json() {
    let folder = folder();
    folder.write("s/b.rts", EFFECT.replace('1', "q"));
    for (file, line, column, marked) in [("s/b.rts", 1, 37, "half4(q)"), ("s/c.cl", 2, 45, "STEP * SCALE")] {
        for command in ["check", "build"] {
            let text = folder.errors(&format!("{command} {file} -Ilib"), 1);
            assert!(text.contains(&format!("--> {file}:{line}:{column}")) && text.contains(marked), "{text}");
            let json = folder.run(&format!("{command} {file} -Ilib --message-format json"), "").code(1);
            let value: serde_json::Value = serde_json::from_slice(&json.get_output().stdout).unwrap();
            assert_eq!((&value["location"]["file"], &value["location"]["line"]), (&file.into(), &line.into()));
        }
    }
}

#[test]
fn a_suffix_tells_the_language_of_standard_input() {
    let folder = folder();
    folder.run("check - -S rts", EFFECT).success();
    let kernel = "#if __OPENCL_C_VERSION__ == 200\nkernel void k() {}\n#endif";
    folder.run("check - -S cl --cl-std CL2.0 --target-env none", kernel).success();
    folder.run("check - -S cl", kernel).code(1);
}

#[test]
fn a_suffix_may_have_any_case() {
    let manifest = "[[shader]]\nsource = 's'";
    let folder = Folder::with(&[("s/A.RTS", EFFECT), ("s/B.CL", "kernel void k() {}"), ("P.TOML", manifest)]);
    folder.run("build P.TOML", "").success();
    assert!(folder.path("spirv/A.RTS.spv").exists() && folder.path("spirv/B.CL.spv").exists());
}

#[test]
fn what_a_language_cannot_do_is_named() {
    let folder = folder();
    for (arguments, expected) in [
        ("--link s/a.frag s/c.cl", "s/c.cl: OpenCL C programs cannot be linked"),
        ("--target-env opengl s/b.rts", "s/b.rts: SkSL compiles only for Vulkan"),
        ("-e start s/c.cl", "s/c.cl: OpenCL C names each entry point after its kernel"),
    ] {
        assert!(folder.errors(arguments, 1).contains(expected), "{arguments}");
    }
}

#[test]
fn the_options_of_opencl_can_be_given_as_the_advice_says() {
    let manifest = "cl-options = ['enable-printf', 'printf-buffer-size=64']\n[[shader]]\nsource = 'a.cl'";
    let folder = Folder::with(&[("a.cl", "kernel void run() { printf(\"a\"); }"), ("spirant.toml", manifest)]);
    assert!(folder.errors("a.cl", 1).contains("pass `--cl-option enable-printf`"));
    assert!(folder.errors("-enable-printf a.cl", 2).contains("write `--cl-option enable-printf`"));
    assert!(folder.errors("a.cl --cl-option o=b", 2).contains("is not an option of OpenCL C"));
    assert!(folder.errors("clspv a.cl", 1).contains("`printf` needs -enable-printf\n"));
    for line in ["a.cl --cl-option enable-printf", "build a.cl --cl-option -enable-printf", "build"] {
        assert_eq!(folder.errors(line, 0), "", "{line}");
    }
}
