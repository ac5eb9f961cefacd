use spirant_build::Project;
use spirant_build::spirant::bindings::{self, Options};
use spirant_build::spirant::spirv::translation::Language;

fn main() {
    let bindings = Options::from(bindings::Language::Rust).derive("bytemuck");
    Project::default().translate(Language::Wgsl).bindings(bindings).add("shaders").build_for_cargo();
}
