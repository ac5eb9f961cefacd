//! What a caller sets is what the compiler goes by.

use std::sync::Arc;

use spirant::shaderc::{Input, Output, Product, Settings, StageChoice};
use spirant::spirv::{self, Version};
use spirant::{Compiler, IncludeRequest, Included, Includer, Options, Program, SpirvVersion, Stage, Target};

use crate::fragment;

const EMPTY: &str = "#version 450\nvoid main() {}";

#[test]
fn the_compiler_and_the_tools_share_their_types() {
    let mut options = Options::default();
    options.target(Target::parse("vulkan1.2").unwrap().with_spirv(Version::V1_4));
    let compiled = Compiler::new(options).compile(&fragment(EMPTY)).unwrap();
    let module: &spirv::Module = compiled.module().unwrap();
    assert_eq!(module.version(), SpirvVersion::V1_4);
    assert_eq!(spirv::reflect(module).unwrap().entry_points[0].stage, Stage::Fragment.execution_model());
    assert_eq!(&spirant::Module::from_bytes(module.bytes()).unwrap(), module);
}

#[test]
fn a_version_of_spirv_that_is_not_published_is_an_error() {
    let mut options = Options::default();
    options.target(Target::default().with_spirv(Version::new(1, 9)));
    assert!(crate::messages(options, EMPTY).contains("0x00010900 is not a version of SPIR-V"));
}

#[cfg(feature = "opencl")]
#[test]
fn a_kernel_has_the_version_of_the_target_unless_it_is_given_one() {
    let version = |chosen| {
        let mut options = Options::default();
        options.target(Target::parse("vulkan1.2").unwrap()).opencl.spirv = chosen;
        let source = spirant::Source::named("a.cl", "kernel void k() {}").unwrap();
        Compiler::new(options).compile(&source).unwrap().module().unwrap().version()
    };
    assert_eq!([version(None), version(Some(Version::V1_3))], [Version::V1_5, Version::V1_3]);
}

#[test]
fn the_settings_of_shaderc_add_to_their_options() {
    struct Main;
    impl Includer for Main {
        fn include(&self, _: &IncludeRequest<'_>) -> Option<Included> {
            Some(Included { path: "m".into(), identity: "m".into(), text: "void main() { int unread = 7; }\n".into() })
        }
    }
    let mut settings = Settings::default();
    settings.options.glsl.includer = Some(Arc::new(Main));
    settings.options.module.strip_names = true;
    settings.options.module.optimize = Some(spirv::Goal::Size.into());
    let input = Input { name: "a", text: b"#version 450\n#include <m>\n", stage: StageChoice::Forced(Stage::Vertex) };
    let Ok(Output::Text(text)) = settings.compile(input, Product::Assembly).output else { panic!("no assembly") };
    assert!(text.contains("OpReturn") && !text.contains("OpName") && !text.contains("OpStore"), "{text}");
}

#[test]
fn a_program_is_linked_when_its_modules_are_taken() {
    let options = Options::default();
    let mut program = Program::new(&options);
    program.add(&fragment(EMPTY)).unwrap();
    assert_eq!(program.modules().unwrap()[0].stage, Stage::Fragment);
}
