//! The version, dialect and stage being written.

use spirant_ir::{Id, Module, Operand, Section};
use spirant_spirv::{ExecutionModel, Op, SourceLanguage};

use super::Options;
use super::tables::features::{self, Feature, Offer};
use crate::{Language, Refusal, Result};

#[derive(Clone, Copy, Debug)]
pub struct Target {
    pub version: u32,
    pub is_es: bool,
    pub is_vulkan: bool,
    pub stage: ExecutionModel,
}

impl Target {
    pub fn new(module: &Module, stage: ExecutionModel, options: &Options) -> Result<Self> {
        let source = source_version(module);
        let of_version = |version| Language::Essl(version).exists();
        let is_es = options.es.or(options.version.map(of_version)).or(source.map(of_version)).unwrap_or(false);
        let is_vulkan = options.vulkan_semantics;
        let language = match (is_es, is_vulkan) {
            (false, false) => Language::Glsl,
            (true, false) => Language::Essl,
            (false, true) => Language::VulkanGlsl,
            (true, true) => Language::VulkanEssl,
        };
        let source = source.filter(|&version| language(version).exists());
        let version = options.version.or(source).unwrap_or(if is_es { 310 } else { 450 });
        if !language(version).exists() {
            return Err(Refusal::new(Id::NONE, format!("dialect {}", language(version).name())));
        }
        // Only the control flow of shaders is structured (SPIR-V 1.6, 2.16.2).
        if stage == ExecutionModel::Kernel {
            return Err(Refusal::new(Id::NONE, "Kernel stage"));
        }
        Ok(Self { version, is_es, is_vulkan, stage })
    }

    /// GLSL 1.20 or ESSL 1.00, which have no unsigned integers, no `switch`, and no `in` or `out` between stages.
    pub fn is_legacy(self) -> bool {
        self.version <= 120
    }

    pub fn is_essl_100(self) -> bool {
        self.version == 100
    }

    /// Whether `mediump` means anything.
    pub fn has_precision(self) -> bool {
        self.is_es || self.is_vulkan
    }

    pub fn is_fragment(self) -> bool {
        self.stage == ExecutionModel::Fragment
    }

    pub fn is_mesh(self) -> bool {
        matches!(self.stage, ExecutionModel::MeshEXT | ExecutionModel::MeshNV)
    }

    /// Whether what passes between stages states its location. Otherwise it is matched by name.
    pub fn locates_varyings(self, options: &Options) -> bool {
        self.has_core(&features::VARYING_LOCATIONS) || options.separate_shader_objects && !self.is_legacy()
    }

    pub fn offer(self, feature: &Feature) -> Offer {
        let profiles = if self.is_vulkan { &feature.vulkan } else { &feature.opengl };
        profiles[usize::from(self.is_es)].offer(self.version)
    }

    /// Whether it has a feature, if only through an extension.
    pub fn has(self, feature: &Feature) -> bool {
        self.offer(feature) != Offer::Missing
    }

    pub fn has_core(self, feature: &Feature) -> bool {
        self.offer(feature) == Offer::Core
    }
}

/// The `#version` of the module's source, if that was GLSL or ESSL.
fn source_version(module: &Module) -> Option<u32> {
    let source = module.section(Section::Sources).iter().find(|&&id| module[id].op == Op::Source)?;
    let &[Operand::Literal(language), Operand::Literal(version), ..] = module.operands(*source) else { return None };
    matches!(SourceLanguage(language), SourceLanguage::GLSL | SourceLanguage::ESSL).then_some(version)
}
