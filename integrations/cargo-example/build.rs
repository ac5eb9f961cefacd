use spirant_build::spirant::spirv::translation::Language;

fn main() {
    spirant_build::Project::default().define("STEP", "1u").translate(Language::Wgsl).add("shaders").build_for_cargo();
}
