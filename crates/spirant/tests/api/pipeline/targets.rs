use spirant::spirv::translation::Language;
use spirant::spirv::{self, pipeline};

use super::{module, single_spaced};

/// The rows of the table for a vertex and a fragment shader in a language, or the error.
fn places(language: Language, vertex: &str, fragment: &str) -> Result<Vec<String>, String> {
    let files = [("a.vert", vertex), ("a.frag", fragment)];
    let [first, second] = files.map(|file| spirv::translate(&module(file), &language.into()).unwrap());
    let targets = pipeline::targets(&[("a.vert", &first), ("a.frag", &second)]).map_err(|clash| clash.to_string())?;
    Ok(targets[0].to_string().lines().skip(2).map(single_spaced).collect())
}

fn vertex(binding: u32) -> String {
    format!("layout(binding = {binding}) uniform U {{ vec4 v; }} u; | gl_Position = u.v;")
}

const FRAGMENT: &str = "layout(location = 0) out vec4 c; layout(binding = 0) uniform sampler2D t;
    layout(binding = 2) uniform F { vec4 v; } f; layout(binding = 1) uniform U { vec4 v; } u;
     | c = texture(t, f.v.xy) + u.v;";

#[test]
fn a_resource_has_the_stages_that_have_it_in_one_place() {
    let rows = places(Language::Wgsl, &vertex(1), FRAGMENT).unwrap();
    assert_eq!(rows[0], "0:1 0:1 UniformBuffer u Vertex, Fragment");
    assert!(rows.contains(&"0:0:sampler 0:500 Sampler t_sampler Fragment".into()));
}

#[test]
fn metal_numbers_each_stage_apart() {
    let rows = places(Language::Msl(24), &vertex(1), FRAGMENT).unwrap();
    let shared = Vec::from_iter(rows.iter().filter(|row| row.starts_with("0:1 ")));
    assert_eq!(shared, ["0:1 0:0 UniformBuffer u Vertex", "0:1 0:1 UniformBuffer u Fragment"]);
}

#[test]
fn webgpu_has_one_resource_in_a_place() {
    assert_eq!(
        places(Language::Wgsl, &vertex(500), FRAGMENT).unwrap_err(),
        "stages disagree about 0:500 in WGSL: a.vert has the UniformBuffer `u` from 0:500, \
         and a.frag has the Sampler `t_sampler` from 0:0:sampler"
    );
}

#[test]
fn opengl_has_one_resource_of_a_name() {
    assert!(places(Language::Essl(300), &vertex(1), FRAGMENT).is_ok());
    let error = places(Language::Essl(300), &vertex(5), FRAGMENT).unwrap_err();
    assert!(error.starts_with("stages disagree about the name `U` in ESSL 3.00"), "{error}");
}
