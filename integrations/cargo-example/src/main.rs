//! Has each shader twice: from the build script, which compiles the whole folder, and from the macro.

mod shaders {
    include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
}

const COUNT: &[u32] = spirant_macros::include_spirv!("shaders/count.comp", target = "vulkan1.0", define = "STEP=1u");
const COUNT_WGSL: &str = spirant_macros::include_translation!("shaders/count.comp", to = "wgsl", define = "STEP=1u");
const SCALE: &[u32] = spirant_macros::include_spirv!("shaders/scale.cl", define = "STEP=1u");

fn main() {
    assert_eq!(shaders::COUNT_COMP, COUNT);
    assert_eq!(shaders::COUNT_COMP_WGSL, COUNT_WGSL);
    assert_eq!(shaders::SCALE_CL, SCALE);
    println!("count.comp has {} words", COUNT.len());
}

/// The manual's samples need a build script, so they cannot be tried on their own.
#[test]
fn the_samples_of_the_manual_are_lines_of_this_crate() {
    let own = [include_str!("../build.rs"), include_str!("main.rs")].concat();
    let samples = include_str!("../../../docs/building-projects.md").split("```rust\n").skip(1);
    let lines = samples.flat_map(|rest| rest.lines().take_while(|&line| line != "```"));
    let code: Vec<_> = lines.filter(|line| !line.is_empty() && !line.starts_with("//")).collect();
    assert_eq!(code.len(), 5);
    for line in code {
        assert!(own.contains(line), "{line}");
    }
}
