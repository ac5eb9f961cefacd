use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use spirant::{Compiler, IncludeRequest, Included, Includer, Options, Source, Stage, Target, VulkanVersion};

use crate::{fragment, messages};

const RED: &str =
    "#version 450\n// größe\nlayout(location = 0) out vec4 color;\nvoid main() { color = vec4(1, 0, 0, 1); }\n";

fn example(name: &str) -> Source {
    Source::read(format!("{}/../../examples/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn the_examples_compile_to_valid_modules_for_every_vulkan() {
    for version in VulkanVersion::ALL {
        let mut options = Options::default();
        options.target(Target::vulkan(version)).module.validate = true;
        let compiler = Compiler::new(options);
        for name in ["histogram.comp", "lit.frag", "mandelbrot.frag", "mesh.vert"] {
            let compiled = compiler.compile(&example(name)).unwrap();
            assert_eq!(compiled.words()[1], 0x1_0000 | u32::from(version.spirv().minor()) << 8);
            assert_eq!(compiled.warnings, []);
        }
    }
}

#[test]
fn linking_gives_a_module_for_each_stage_and_names_what_it_read() {
    let compiled = Compiler::default().link(&[example("lit.frag"), example("mesh.vert")]).unwrap();
    assert_eq!(Vec::from_iter(compiled.modules.iter().map(|module| module.stage)), [Stage::Vertex, Stage::Fragment]);
    assert!(matches!(&compiled.included_files[..], [path] if path.ends_with("examples/lighting.glsl")));
}

#[test]
fn the_validator_can_have_the_last_word() {
    let mut options = Options::default();
    (options.glsl.enforces_environment, options.module.validate) = (false, true);
    let text = "#version 450\nlayout(binding = 0) uniform sampler2DRect picture;\nvoid main() {}";
    assert!(messages(options, text).starts_with("error: the fragment module is not valid: "));
}

#[test]
fn what_the_target_lacks_is_an_error_at_its_place() {
    let text = "#version 450\n#extension GL_KHR_shader_subgroup_basic : require\nvoid main() {\n  gl_SubgroupSize;\n}";
    let said = messages(Options::default(), text);
    assert!(said.contains(":4:") && said.contains("`GroupNonUniform` needs SPIR-V 1.3"), "{said}");
}

#[test]
fn wide_vertex_inputs_are_mapped_apart() {
    let mut options = Options::default();
    (options.link.mapping.auto_locations, options.module.validate) = (true, true);
    let source = Source::new(Stage::Vertex, "a", "#version 450\nin dvec4 a; in vec2 b; void main() { a; b; }");
    assert!(crate::instructions(options, &source, &["Location"]).contains("%b Location 2"));
}

#[test]
fn threads_share_a_compiler() {
    let compiler = Compiler::default();
    let compile = || compiler.compile(&fragment(RED)).unwrap().modules;
    std::thread::scope(|scope| assert_eq!(scope.spawn(compile).join().unwrap(), compile()));
}

#[test]
fn encodings_and_line_ends_do_not_matter() {
    let compile =
        |bytes: &[u8]| Compiler::default().compile(&Source::new(Stage::Fragment, "a", bytes)).unwrap().modules;
    let marked = format!("\u{feff}{RED}");
    for variant in [
        marked.clone().into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        RED.chars().map(|latin1| latin1 as u8).collect(),
        RED.replace('\n', "\r\n").into_bytes(),
        RED.replace('\n', "\r").into_bytes(),
        RED.trim_end().into(),
        format!("{RED}\0").into_bytes(),
    ] {
        assert_eq!(compile(&variant), compile(RED.as_bytes()));
    }
}

#[test]
fn included_files_can_come_from_anywhere() {
    struct Generated;
    impl Includer for Generated {
        fn include(&self, request: &IncludeRequest<'_>) -> Option<Included> {
            let text = format!("const int {} = 1;", request.header).into();
            Some(Included { path: request.header.into(), identity: request.header.into(), text })
        }
    }
    let mut options = Options::default();
    options.glsl.includer = Some(Arc::new(Generated));
    let text =
        "#version 450\n#extension GL_GOOGLE_include_directive : require\n#include <one>\nvoid main() { int a[one]; }";
    assert_eq!(messages(options, text), "");
}

#[test]
fn plain_glsl_is_only_checked() {
    let mut options = Options::default();
    options.target(Target::NONE);
    let compiled = Compiler::new(options).compile(&fragment("#version 110\nvoid main() { gl_FragColor = gl_Color; }"));
    assert_eq!(compiled.unwrap().modules, []);
}

#[test]
fn a_file_is_read_once_however_often_it_is_included() {
    struct Counter(AtomicU32);
    impl Includer for Counter {
        fn include(&self, request: &IncludeRequest<'_>) -> Option<Included> {
            spirant::FileIncluder::default().search(&request.trusted(), |path| {
                let (path, text): (Arc<str>, _) = (path.to_str()?.into(), self.0.fetch_add(1, Relaxed).to_string());
                Some(Included { identity: path.clone(), path, text: format!("read{text}").into() })
            })
        }
    }
    let mut options = Options::default();
    options.glsl.includer = Some(Arc::new(Counter(AtomicU32::new(1))));
    options.glsl.enables_include = true;
    let source = crate::fragment("#version 450\n#include \"a\"\n#include \"b\"\n#include \"a\"\n");
    let listing = Compiler::new(options).preprocess(&source).unwrap();
    assert_eq!(
        listing.split_whitespace().filter(|word| word.starts_with("read")).collect::<Vec<_>>(),
        ["read1", "read2", "read1"]
    );
}
