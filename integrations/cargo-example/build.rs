fn main() {
    spirant_build::Project::default().define("STEP", "1u").add("shaders").build_for_cargo();
}
