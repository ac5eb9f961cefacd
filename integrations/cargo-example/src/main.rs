//! Has each shader twice: from the build script, which compiles the whole folder, and from the macro.

mod shaders {
    include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
}

const COUNT: &[u32] = spirant_macros::include_spirv!("shaders/count.comp", define = "STEP=1u");
const SCALE: &[u32] = spirant_macros::include_spirv!("shaders/scale.cl", define = "STEP=1u");

fn main() {
    assert_eq!(shaders::COUNT_COMP, COUNT);
    assert_eq!(shaders::SCALE_CL, SCALE);
    println!("count.comp has {} words", COUNT.len());
}
