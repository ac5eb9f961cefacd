use spirant::spirv::pipeline::{PipelineError, Shader};
use spirant::spirv::{self, Module};

use super::{MESH, errors, rows};

fn assembled(text: &str) -> Module<'static> {
    Module::from_vec(spirv::assemble(text.as_bytes(), Default::default()).unwrap()).unwrap()
}

#[test]
fn stages_are_put_in_order() {
    assert_eq!(rows("Stages", &[("a.frag", ""), ("a.vert", "")]), ["Vertex main a.vert", "Fragment main a.frag"]);
}

#[test]
fn only_rays_have_several_shaders_of_a_stage() {
    assert_eq!(
        errors(&[("a.frag", ""), ("a.vert", ""), ("b.frag", "")]),
        "no pipeline has both of these stages: a.frag has the Fragment entry point `main`, \
         and b.frag has the Fragment entry point `main`"
    );
    let rays = "#extension GL_EXT_ray_tracing : require";
    assert_eq!(rows("Stages", &[("a.rmiss", rays), ("b.rmiss", rays), ("a.rgen", rays)]).len(), 3);
}

#[test]
fn kinds_of_pipeline_do_not_mix() {
    assert!(errors(&[("a.vert", ""), ("a.mesh", MESH), ("a.frag", "")]).starts_with("no pipeline has both"));
    assert!(errors(&[("a.comp", ""), ("a.frag", "")]).starts_with("no pipeline has both"));
}

#[test]
fn entry_points_are_chosen_by_name() {
    let module = assembled("OpEntryPoint GLCompute %1 \"a\" OpEntryPoint GLCompute %2 \"b\"");
    let mut shader = Shader::new("two.spv", &module);
    assert!(matches!(spirv::reflect_pipeline(&[shader]).unwrap_err()[..], [PipelineError::Disagreement { .. }]));
    shader.entry_point = Some("b");
    assert_eq!(spirv::reflect_pipeline(&[shader]).unwrap().stages[0].entry_point, 1);
    shader.entry_point = Some("c");
    assert!(matches!(spirv::reflect_pipeline(&[shader]).unwrap_err()[..], [PipelineError::NoEntryPoint { .. }]));
}

#[test]
fn endless_inputs_end() {
    let module = |ty: &str| {
        assembled(&format!(
            "OpEntryPoint Vertex %main \"main\" %in OpDecorate %in Location 0
            %uint = OpTypeInt 32 0 %most = OpConstant %uint 4294967295 {ty}
            %pointer = OpTypePointer Input %ty %in = OpVariable %pointer Input"
        ))
    };
    for ty in ["%ty = OpTypeArray %uint %most", "%ty = OpTypeStruct %ty %ty", "%ty = OpTypeArray %ty %most"] {
        let errors = spirv::reflect_pipeline(&[Shader::new("a.spv", &module(ty))]).unwrap_err();
        assert!(errors[0].to_string().ends_with("which is the limit"), "{ty}");
    }
}
