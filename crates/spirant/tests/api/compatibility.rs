//! Compatibility, recovery and the rules of the environment are three choices, and none implies another.

use spirant::Options;
use spirant::glsl::{Compatibility, Recovery};

use crate::messages;

/// Checks, under every combination of the three, that `text` compiles exactly where `compiles` says so.
#[track_caller]
fn check(text: &str, compiles: impl Fn(Compatibility, bool) -> bool) {
    for compatibility in [Compatibility::Specification, Compatibility::Glslang] {
        for recovery in [Recovery::StopAtFirst, Recovery::Cascade, Recovery::Recover] {
            for enforces_environment in [false, true] {
                let mut options = Options::default();
                options.glsl.compatibility = compatibility;
                options.glsl.recovery = recovery;
                options.glsl.enforces_environment = enforces_environment;
                options.module.validate = false;
                let said = messages(options, &format!("#version 450\n{text}"));
                assert_eq!(
                    !said.contains("error"),
                    compiles(compatibility, enforces_environment),
                    "{compatibility:?}, {recovery:?}, {enforces_environment}: {said}"
                );
            }
        }
    }
}

#[test]
fn only_compatibility_changes_the_language() {
    let by_the_specification = |compatibility, _| compatibility == Compatibility::Specification;
    check("#define F(x) x\nvoid main() { F(); }", by_the_specification);
    check("#define P(x) int a ## x\n#define Q(x) P(x)\nQ(b[2]); Q(c d);\nvoid main() {}", |compatibility, _| {
        compatibility == Compatibility::Glslang
    });
    for question in ["#ifdef __VERSION__", "#if defined(__LINE__)", "#if defined __FILE__"] {
        check(&format!("{question}\n#else\n#error undefined\n#endif\nvoid main() {{}}"), by_the_specification);
    }
    check("float abs(float x) { return x; } void main() {}", by_the_specification);
    check("void main() {} const", |compatibility, _| compatibility == Compatibility::Glslang);
}

#[test]
fn only_the_environment_forbids_what_vulkan_lacks() {
    check("layout(binding = 0) uniform sampler2DRect picture; void main() {}", |_, is_enforced| !is_enforced);
}

#[test]
fn a_shader_that_only_reads_its_depth_is_validated() {
    // Only the validator knows that a depth must be written if it is read.
    let mut options = Options::default();
    options.module.validate = false;
    let reads = "#version 450\nlayout(location = 0) out float o; void main() { o = gl_FragDepth; }";
    assert!(messages(options, reads).contains("would make the module invalid"));
}
