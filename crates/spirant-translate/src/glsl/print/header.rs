//! The version, the extensions, and the layouts of the stage as a whole.

use std::fmt::Write;

use spirant_ir::view::{ExecutionMode, ExecutionModeId, SpecConstant, View};
use spirant_ir::{Id, Section};
use spirant_spirv::{Capability, ExecutionMode as Mode, ExecutionModel as Stage, Op};

use super::Printer;
use super::specialization::SPECIALIZING_MACRO;
use crate::Result;
use crate::glsl::Precision;
use crate::glsl::tables::features::{self, Feature};
use crate::glsl::tables::qualifiers::{self, Position};

pub(super) fn precision_word(precision: Precision) -> &'static str {
    if precision == Precision::Medium { "mediump" } else { "highp" }
}

impl Printer<'_> {
    pub fn header(&mut self) -> Result<()> {
        let options = self.facts.options;
        let profile = if self.target.is_es && !self.target.is_essl_100() { " es" } else { "" };
        _ = write!(self.out, "#version {}{profile}", self.target.version);
        let needed = std::mem::take(&mut self.preamble.extensions).into_iter().map(|name| format!("GL_{name}"));
        for name in needed.chain(options.extensions.iter().cloned()) {
            self.check_word(&name)?;
            self.line(&format!("#extension {name} : require"));
        }
        if self.preamble.known.contains_key(super::built_ins::BASE_INSTANCE) {
            ["#ifdef GL_ARB_shader_draw_parameters", "#extension GL_ARB_shader_draw_parameters : enable", "#endif"]
                .into_iter()
                .for_each(|line| self.line(line));
        }
        if self.target.is_es {
            self.line(&format!("precision {} float;", precision_word(options.float_precision)));
            self.line(&format!("precision {} int;", precision_word(options.int_precision)));
        }
        Ok(())
    }

    /// The extension for ray tracing that the module was made for.
    pub fn rays(&self) -> &'static Feature {
        if self.is_nv_rays() { &features::RAYS_NV } else { &features::RAYS }
    }

    pub fn is_nv_rays(&self) -> bool {
        self.module.has_capability(Capability::RayTracingNV) && !self.module.has_capability(Capability::RayTracingKHR)
    }

    pub fn modes(&mut self) -> Result<()> {
        let stage = self.target.stage;
        let Some(needs) = qualifiers::stage(stage, self.rays()) else {
            return self.refuse(format!("stage for the execution model {stage:?}"));
        };
        self.require(needs)?;
        if self.module.has_capability(Capability::RayTraversalPrimitiveCullingKHR) {
            self.require(&features::PRIMITIVE_CULLING)?;
        }
        if self.module.has_capability(Capability::RayTracingOpacityMicromapKHR) {
            self.require(&features::MICROMAPS)?;
        }
        self.module.section(Section::Modes).iter().try_for_each(|&mode| self.special_mode(mode))?;
        let mut inputs = self.mode_words(Position::Input)?;
        if matches!(stage, Stage::GLCompute | Stage::TaskEXT | Stage::TaskNV | Stage::MeshEXT | Stage::MeshNV) {
            for (size, axis) in self.facts.legal.workgroup_size.into_iter().zip(["x", "y", "z"]) {
                inputs.insert(
                    inputs.iter().filter(|word| word.starts_with("local")).count(),
                    self.local_size(size, axis)?,
                );
            }
        }
        if let Some(count) = self.facts.options.view_count.filter(|_| stage == Stage::Vertex) {
            self.require(&features::VIEWS)?;
            inputs.push(format!("num_views = {count}"));
        }
        for (words, end) in [(inputs, "in;"), (self.mode_words(Position::Output)?, "out;")] {
            if !words.is_empty() {
                self.out.line();
                self.layout(&words);
                self.push(end);
            }
        }
        Ok(())
    }

    pub fn mode_words(&mut self, position: Position) -> Result<Vec<String>> {
        let mut words = Vec::new();
        for &id in self.module.section(Section::Modes) {
            let (mode, number) = match self.module.get(id) {
                Some(ExecutionMode { mode, parameters, .. }) => (mode, parameters.get(0)),
                None if let Some(it) = self.module.get::<ExecutionModeId<'_>>(id) => (it.mode, None),
                None => continue,
            };
            let Some(row) = qualifiers::mode(mode, self.target.stage) else {
                return self.refuse(format!("execution mode {mode:?}"));
            };
            if row.position == position && (row.word, number) != ("invocations", Some(1)) {
                self.require(row.needs)?;
                words.push(number.map_or_else(|| row.word.into(), |number| format!("{} = {number}", row.word)));
            }
        }
        Ok(words)
    }

    /// States a mode that is no word in a layout.
    fn special_mode(&mut self, id: Id) -> Result<()> {
        /// `NotNaN`, `NotInf`, `NSZ`, `AllowRecip`, `AllowContract`, `AllowReassoc` and `AllowTransform`.
        const GLSL_ALLOWS: u32 = 0x7000f;
        match self.module.view(id) {
            View::ExecutionMode(ExecutionMode { mode, parameters, .. })
                if let Some(row) =
                    qualifiers::mode(mode, self.target.stage).filter(|row| row.position == Position::Intrinsic) =>
            {
                self.require(row.needs)?;
                let capability = mode.0 + Capability::DenormPreserve.0 - Mode::DenormPreserve.0;
                let needs = format!("extensions = [\"{}\"], capabilities = [{capability}]", row.word);
                self.line(&format!("spirv_execution_mode({needs}, {}, {}); // {mode:?}", mode.0, parameters.as_u64()));
                Ok(())
            }
            View::ExecutionModeId(it) => match (it.mode, it.parameters.iter().last()) {
                (Mode::OpacityMicromapIdKHR, Some(is_enabled)) => self.micromap_mode(is_enabled),
                (Mode::FPFastMathDefault, Some(flags))
                    if self.module.index(flags).is_none_or(|flags| flags & GLSL_ALLOWS != GLSL_ALLOWS) =>
                {
                    self.refuse("way to forbid fast math in a whole shader")
                }
                _ => Ok(()),
            },
            _ => Ok(()),
        }
    }

    fn micromap_mode(&mut self, is_enabled: Id) -> Result<()> {
        const NAME: &str = "gl_EnableOpacityMicromapEXT";
        self.require(&features::QUERIED_MICROMAPS)?;
        match (self.module[is_enabled].op, self.module.spec_id(is_enabled)) {
            (Op::ConstantFalse, _) => {}
            (Op::ConstantTrue, _) => self.line(&format!("const bool {NAME} = true;")),
            (Op::SpecConstantFalse, Some(id)) => {
                self.line(&format!("layout(constant_id = {id}) {NAME};"));
                self.names.set(is_enabled, NAME);
            }
            _ => return self.refuse("such choice of opacity micromaps"),
        }
        Ok(())
    }

    fn local_size(&mut self, size: Id, axis: &str) -> Result<String> {
        let default = self.module.get(size).and_then(|SpecConstant { default }| default.get(0));
        Ok(match (self.module.index(size).or(default), self.module.spec_id(size)) {
            (Some(0 | 0x8000_0000..), _) => return self.refuse("workgroups of this size"),
            (Some(size), None) => format!("local_size_{axis} = {size}"),
            (Some(size), Some(id)) if self.target.is_vulkan => {
                format!("local_size_{axis} = {size}, local_size_{axis}_id = {id}")
            }
            (Some(_), Some(id)) => {
                self.default_of_macro(size, id)?;
                format!("local_size_{axis} = {SPECIALIZING_MACRO}{id}")
            }
            _ if self.module[size].op == Op::Constant => return self.refuse("workgroups of this size"),
            _ => return self.refuse("sizes of workgroups that are computed from specialization constants"),
        })
    }
}
