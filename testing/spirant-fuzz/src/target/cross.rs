//! The questions and changes of a client of SPIRV-Cross, which need no valid module.

use spirant::spirv::Module;
use spirant::spirv::translation::Language;
use spirant_cross::{Resource, Shader, default_options};
use spirant_spirv::Decoration;

use crate::case::{Choices, Fault};

/// Questions are asked about the first so many ids, whatever they are.
const MOST_IDS: u32 = 256;
const LANGUAGES: [Language; 4] = [Language::Glsl(450), Language::Essl(310), Language::Hlsl(51), Language::Msl(21)];

pub fn ask(module: &Module<'_>, choices: &mut Choices) -> Result<(), Fault> {
    let Ok(mut shader) = Module::from_vec(module.words().to_vec()).and_then(Shader::new) else { return Ok(()) };
    let active = choices.flag(2, "active variables").then(|| shader.active_variables().ok()).flatten();
    let resources = shader.resources(active.as_ref());
    shader.built_in_resources(active.as_ref());
    _ = shader.active_built_ins();
    shader.specializations().for_each(drop);
    shader.workgroup_size_specializations();
    shader.local_size();
    shader.execution_modes();
    resources.iter().take(4).for_each(|resource| ask_about_resource(&shader, resource));
    if choices.flag(4, "each id") {
        (0..=shader.bound().min(MOST_IDS)).for_each(|id| ask_about_id(&shader, id));
    }
    if choices.flag(4, "JSON")
        && let Ok(json) = shader.reflection_json()
    {
        serde_json::from_str::<serde::de::IgnoredAny>(&json).map_err(|error| Fault::new("no JSON", error))?;
    }
    if let Some(language) = choices.one_of(8, &LANGUAGES) {
        change(&mut shader, &resources, choices);
        translate(shader, language);
    }
    Ok(())
}

fn ask_about_resource(shader: &Shader, resource: &Resource) {
    shader.block_name(resource.id);
    shader.block_decorations(resource.id);
    shader.struct_size_with(resource.element, u64::MAX);
    _ = shader.active_ranges(resource.id);
    _ = shader.is_location_active(resource.category, 1);
}

fn ask_about_id(shader: &Shader, id: u32) {
    shader.name(id);
    shader.ty(id);
    shader.category_of(id);
    shader.is_depth_image(id);
    shader.decoration_text(id, Decoration::UserSemantic);
    shader.decoration_offset(id, Decoration::Binding);
    shader.constant_type(id);
    shader.constituents(id);
    shader.bits(shader.component(id, 1, 1).unwrap_or(id));
    shader.struct_size(id);
    for member in 0..3 {
        shader.member_size(id, member);
        shader.array_stride(id, member);
        shader.matrix_stride(id, member);
    }
}

fn change(shader: &mut Shader, resources: &[Resource], choices: &mut Choices) {
    for &Resource { id, element, .. } in resources {
        match choices.one_of(2, &["bind", "unbind", "rename"]) {
            Some("bind") => shader.decorate(id, Decoration::Binding, id % 4),
            Some("unbind") => shader.undecorate(id, Decoration::DescriptorSet),
            Some(_) => [id, element].into_iter().for_each(|id| shader.set_name(id, "main")),
            None => {}
        }
    }
    let constants: Vec<_> = shader.specializations().collect();
    for constant in constants {
        if let Some(bits) = choices.one_of(2, &[0, 3, u64::MAX]) {
            shader.set_bits(constant.id, bits);
        }
    }
}

fn translate(mut shader: Shader, language: Language) {
    let options = default_options(language);
    let translation = match language {
        Language::Glsl(_) | Language::Essl(_) => {
            let joined = shader.add_dummy_sampler().and_then(|()| shader.combine_samplers());
            joined.and_then(|()| shader.translate_joined(options))
        }
        _ => shader.translate(options),
    };
    _ = translation.map_err(|error| error.to_string());
}
