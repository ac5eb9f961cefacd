//! shaderc's options and their defaults.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Resolver;
use crate::glsl::{BindingShift, Compatibility, Limit, Recovery, ResourceKind, Resources};
use crate::spirv::Goal;
use crate::{DebugLevel, Includer, Options, Provenance, SpirvVersion, Stage, Target};

/// Where shaderc's limits are not glslang's.
const LIMITS: &[(Limit, i32)] = &[
    (Limit::MaxLights, 8),
    (Limit::MaxTextureUnits, 2),
    (Limit::MaxTextureCoords, 8),
    (Limit::MaxVertexAttribs, 16),
    (Limit::MaxVaryingFloats, 60),
    (Limit::MaxVertexTextureImageUnits, 16),
    (Limit::MaxTextureImageUnits, 16),
    (Limit::MaxFragmentUniformComponents, 1024),
    (Limit::MaxDrawBuffers, 8),
    (Limit::MaxVertexUniformVectors, 256),
    (Limit::MaxVaryingVectors, 15),
    (Limit::MaxFragmentUniformVectors, 256),
    (Limit::MaxComputeUniformComponents, 512),
    (Limit::MaxGeometryUniformComponents, 512),
    (Limit::MaxGeometryVaryingComponents, 60),
    (Limit::MaxFragmentAtomicCounterBuffers, 0),
    (Limit::MaxAtomicCounterBufferSize, 32),
];

/// The kinds of resource that have a base, in the order in which debug information records them.
const BASES: [(ResourceKind, &str); 6] = [
    (ResourceKind::Image, "image"),
    (ResourceKind::Sampler, "sampler"),
    (ResourceKind::Texture, "texture"),
    (ResourceKind::UniformBuffer, "ubo"),
    (ResourceKind::StorageBuffer, "ssbo"),
    (ResourceKind::UnorderedAccess, "uav"),
];

/// The limits that shaderc assumes of a device.
pub fn default_resources() -> Resources {
    let mut resources = Resources::default();
    for &(limit, value) in LIMITS {
        resources[limit] = value;
    }
    resources
}

/// Choices that may be made in any order. Those that mean the same as in [`Options`] are made there.
#[derive(Clone)]
#[non_exhaustive]
pub struct Settings {
    /// The fields below add to it. One that is set has precedence.
    pub options: Options,
    /// A later definition of a name replaces the earlier one.
    pub macros: BTreeMap<String, String>,
    /// Stands in for the version of SPIR-V that the target implies.
    pub spirv: Option<SpirvVersion>,
    /// What to optimize for, if at all. Names are then left out, unless there is debug information.
    pub goal: Option<Goal>,
    /// The optimizer keeps resources that are not used.
    pub preserves_bindings: bool,
    /// The module holds the source and its lines.
    pub has_debug_information: bool,
    /// A warning fails the compilation.
    pub warnings_are_errors: bool,
    /// Without one, or an includer among the options, `#include` is an error.
    pub resolver: Option<Arc<dyn Resolver>>,
    /// It is refused.
    pub is_hlsl: bool,
    /// It is refused where it would matter, which is for automatic bindings.
    pub maps_as_hlsl: bool,
    /// The target is one that shaderc has dropped, and is refused.
    pub has_dropped_target: bool,
}

impl Default for Settings {
    fn default() -> Self {
        let mut options = Options::default();
        let glsl = &mut options.glsl;
        (glsl.recovery, glsl.resources, glsl.includer) = (Recovery::Cascade, default_resources(), None);
        glsl.compatibility = Compatibility::Glslang;
        glsl.enforces_environment = false;
        glsl.defaults_to_desktop = true;
        glsl.enables_include = true;
        Self {
            options,
            macros: BTreeMap::new(),
            spirv: None,
            goal: None,
            preserves_bindings: false,
            has_debug_information: false,
            warnings_are_errors: false,
            resolver: None,
            is_hlsl: false,
            maps_as_hlsl: false,
            has_dropped_target: false,
        }
    }
}

impl Settings {
    /// Sets the lowest binding of a kind of resource, in one stage or in all.
    pub fn binding_base(&mut self, kind: ResourceKind, stage: Option<Stage>, base: u32) {
        self.options.link.mapping.shifts.push(BindingShift::new(kind, base).only(stage, None));
    }

    pub(super) fn refusal(&self) -> Option<&'static str> {
        if self.is_hlsl {
            Some("HLSL is not supported: compile it with DXC or Slang")
        } else if self.maps_as_hlsl && self.options.link.mapping.auto_bindings {
            Some("HLSL's mapping of automatic bindings is not supported")
        } else {
            self.has_dropped_target.then_some("the target environment is not supported")
        }
    }

    fn target(&self) -> Target {
        let target = self.options.glsl.target;
        target.with_spirv(self.spirv.unwrap_or(target.spirv))
    }

    pub(super) fn settle(&self, includer: Arc<dyn Includer>) -> Options {
        let mut options = self.options.clone();
        options.glsl.target = self.target();
        options.glsl.includer = Some(includer);
        // shaderc's log has no words for them.
        options.lints = crate::Lints::default();
        for (name, replacement) in &self.macros {
            options.glsl.preamble.extend(["#define ", name, " ", replacement, "\n"]);
        }
        let module = &mut options.module;
        if let Some(goal) = self.goal {
            module.strip_names |= !self.has_debug_information;
            module.optimize = Some(goal.into());
        }
        if let Some(optimization) = &mut module.optimize {
            optimization.preserved.bindings |= self.preserves_bindings;
        }
        if self.has_debug_information {
            module.debug = module.debug.or(Some(DebugLevel::Lines));
            module.provenance.steps.extend(self.steps());
        }
        options
    }

    fn steps(&self) -> Vec<String> {
        let mapping = &self.options.link.mapping;
        let when = |holds: bool, step: &str| holds.then(|| step.to_owned());
        let base = |(kind, word)| {
            let shift = mapping.shifts.iter().rfind(|shift| shift.kind == kind).filter(|shift| shift.base != 0)?;
            Some(format!("shift-{word}-binding {}", shift.base))
        };
        let mut steps = vec![when(true, "entry-point main")];
        steps.push(when(mapping.auto_bindings, "auto-map-bindings"));
        steps.push(when(mapping.auto_locations, "auto-map-locations"));
        steps.extend(BASES.map(base));
        steps.extend([when(self.maps_as_hlsl, "hlsl-iomap"), when(self.options.glsl.inverts_y, "invert-y")]);
        steps.extend(Provenance::target_steps(self.target()).map(Some));
        steps.extend([when(self.options.glsl.hlsl_offsets, "hlsl-offsets"), when(true, "entry-point main")]);
        steps.into_iter().flatten().collect()
    }
}
