//! `shaderc_compile_options_*`. A value that is not of its enumeration changes nothing.

use std::borrow::Cow;
use std::ffi::{c_int, c_void};
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use spirant::Target;
use spirant::glsl::{AssumedVersion, Limit, ResourceKind};
use spirant::shaderc::{Settings, StageChoice};
use spirant::spirv::Goal;

use super::includes::{Callbacks, Release, Resolve, Session};
use super::{KINDS, PROFILES};
use crate::foreign::{Text, row, spirv_version, vulkan_version};

const GOALS: [Option<Goal>; 3] = [None, Some(Goal::Size), Some(Goal::Speed)];

const RESOURCES: [ResourceKind; 6] = {
    use ResourceKind::*;
    [Image, Sampler, Texture, UniformBuffer, StorageBuffer, UnorderedAccess]
};

/// What a handle stands for.
#[derive(Clone, Default)]
pub struct Choices {
    settings: Settings,
    callbacks: Option<Callbacks>,
}

impl Choices {
    /// The settings of one compilation. The last answers of the callbacks are released when they are dropped.
    pub fn for_one_compilation(&self) -> Cow<'_, Settings> {
        let mut settings = Cow::Borrowed(&self.settings);
        if let Some(callbacks) = self.callbacks {
            settings.to_mut().resolver = Some(Arc::new(Session::new(callbacks)));
        }
        settings
    }
}

impl Deref for Choices {
    type Target = Settings;

    fn deref(&self) -> &Settings {
        &self.settings
    }
}

impl DerefMut for Choices {
    fn deref_mut(&mut self) -> &mut Settings {
        &mut self.settings
    }
}

#[unsafe(no_mangle)]
pub(super) extern "C" fn shaderc_compile_options_initialize() -> Box<Choices> {
    Box::default()
}

#[unsafe(no_mangle)]
extern "C" fn shaderc_compile_options_clone(choices: Option<&Choices>) -> Box<Choices> {
    Box::new(choices.cloned().unwrap_or_default())
}

#[unsafe(no_mangle)]
pub(super) extern "C" fn shaderc_compile_options_release(_: Option<Box<Choices>>) {}

crate::foreign::setters! {
    Choices;
    shaderc_compile_options_set_source_language(to, language: u32) => to.is_hlsl = language == 1;
    shaderc_compile_options_set_generate_debug_info(to) => to.has_debug_information = true;
    shaderc_compile_options_set_optimization_level(to, level: u32) => to.goal = row(&GOALS, level)?;
    shaderc_compile_options_set_suppress_warnings(to) => to.options.glsl.suppress_warnings = true;
    shaderc_compile_options_set_warnings_as_errors(to) => to.warnings_are_errors = true;
    shaderc_compile_options_set_target_env(to, environment: u32, version: u32) => set_target(to, environment, version);
    shaderc_compile_options_set_target_spirv(to, version: u32) => to.spirv = Some(spirv_version(version)?);
    shaderc_compile_options_set_limit(to, limit: u32, value: c_int)
        => to.options.glsl.resources[row(&Limit::ALL[..Limit::NUMBERS], limit)?] = value;
    shaderc_compile_options_set_auto_bind_uniforms(to, on: bool) => to.options.link.mapping.auto_bindings = on;
    shaderc_compile_options_set_auto_map_locations(to, on: bool) => to.options.link.mapping.auto_locations = on;
    shaderc_compile_options_set_auto_combined_image_sampler(to, on: bool) => to.options.glsl.auto_sampled_textures = on;
    shaderc_compile_options_set_preserve_bindings(to, on: bool) => to.preserves_bindings = on;
    shaderc_compile_options_set_vulkan_rules_relaxed(to, on: bool) => to.options.glsl.target.is_relaxed = on;
    shaderc_compile_options_set_invert_y(to, on: bool) => to.options.glsl.inverts_y = on;
    shaderc_compile_options_set_nan_clamp(to, on: bool) => to.options.module.nan_clamp = on;
    shaderc_compile_options_set_hlsl_offsets(to, on: bool) => to.options.glsl.hlsl_offsets = on;
    shaderc_compile_options_set_hlsl_io_mapping(to, on: bool) => to.maps_as_hlsl = on;
    shaderc_compile_options_set_binding_base(to, kind: u32, base: u32)
        => to.binding_base(row(&RESOURCES, kind)?, None, base);
    shaderc_compile_options_set_binding_base_for_stage(to, shader: u32, kind: u32, base: u32) => {
        let StageChoice::Forced(stage) = row(&KINDS, shader)? else { return None };
        to.binding_base(row(&RESOURCES, kind)?, Some(stage), base);
    };
    shaderc_compile_options_set_forced_version_profile(to, version: c_int, profile: u32) => {
        let number = version.try_into().unwrap_or(u16::MAX);
        to.options.glsl.assumed_version = Some(AssumedVersion::new(number, row(&PROFILES, profile)?, true));
    };
    shaderc_compile_options_add_macro_definition(
        to, name: Text, name_length: usize, value: Text, value_length: usize
    ) => {
        let parts = unsafe { [name.counted(name_length), value.counted(value_length)] };
        let [name, value] = parts.map(|bytes| String::from_utf8_lossy(bytes).into_owned());
        to.macros.insert(name, value);
    };
    shaderc_compile_options_set_include_callbacks(
        to, resolve: Option<Resolve>, release: Option<Release>, data: *mut c_void
    ) => {
        to.callbacks = resolve.map(|resolve| Callbacks { resolve, release, data });
    };

    // These mean nothing for GLSL.
    shaderc_compile_options_set_hlsl_functionality1(_to, _on: bool) => ();
    shaderc_compile_options_set_hlsl_16bit_types(_to, _on: bool) => ();
    shaderc_compile_options_set_hlsl_register_set_and_binding(_to, _register: Text, _set: Text, _binding: Text) => ();
    shaderc_compile_options_set_hlsl_register_set_and_binding_for_stage(
        _to, _shader: u32, _register: Text, _set: Text, _binding: Text
    ) => ();
    // Spirant's optimizer needs no room for ids that it drops again.
    shaderc_compile_options_set_max_id_bound(_to, _bound: u32) => ();
}

fn set_target(settings: &mut Settings, environment: u32, version: u32) {
    let target =
        if environment == 1 { Target::OPENGL } else { Target::vulkan(vulkan_version(version).unwrap_or_default()) };
    let glsl = &mut settings.options.glsl;
    glsl.target = target.relaxed(glsl.target.is_relaxed);
    settings.has_dropped_target = environment > 1;
}
