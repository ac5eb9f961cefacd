//! The options of the jobs that take or make finished modules.

use std::collections::BTreeMap;

use serde::Deserialize;
use spirant::spirv::{self, Goal, Pass, SpecDefault, Step};

use super::{Feature, Kept, Replacement};
use crate::words;

/// For [`translate`](crate::translate).
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TranslateOptions {
    /// The language, such as `wgsl` or `essl300`. It must be given.
    pub to: Option<String>,
    /// Takes only the entry points of this name.
    pub entry_point: Option<String>,
    /// Takes only those of this stage, such as `frag`.
    pub stage: Option<String>,
    /// Where to bind resources, as in `"0:1:sampler": "2:1"`.
    pub places: BTreeMap<String, String>,
    /// Negates the y of the position.
    pub flip_y: bool,
    /// Takes its z from Vulkan's range to OpenGL's for GLSL, and the other way for the rest.
    pub fix_clip_space: bool,
    /// Settings that only that language has, such as `immediates`.
    pub settings: Vec<String>,
}

impl TranslateOptions {
    /// The options of the Rust library.
    pub fn resolve(&self) -> words::Result<spirv::TranslateOptions> {
        let name = self.to.as_deref().ok_or("`to` must name the language to translate to, such as wgsl")?;
        let mut options = spirv::TranslateOptions::from(words::language(name)?);
        options.entry_point.clone_from(&self.entry_point);
        let kind = self.stage.as_deref().map(words::source_kind).transpose()?;
        options.stage = kind.map(|kind| kind.stage().execution_model());
        options.places = self.places.iter().map(|(from, to)| words::place(from, to)).collect::<Result<_, _>>()?;
        options.flip_y = self.flip_y;
        options.fix_clip_space = self.fix_clip_space;
        words::apply_settings(&mut options, &self.settings)?;
        Ok(options)
    }
}

/// For [`optimize`](crate::optimize).
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct OptimizeOptions {
    /// Optimizes for size rather than speed.
    pub size: bool,
    /// Leaves out names, source and debug information.
    pub strip: bool,
    /// What stays even where the code does not use it.
    pub keep: Vec<Kept>,
    /// Other defaults for specialization constants, by their ids.
    pub set: BTreeMap<u32, Replacement>,
    /// Fixes all specialization constants at their defaults.
    pub freeze: bool,
    /// Refuses an input that breaks the rules of this environment.
    pub target_env: Option<String>,
}

impl OptimizeOptions {
    /// The options of the Rust library.
    pub fn resolve(&self) -> words::Result<spirv::OptimizeOptions> {
        let defaults = self.set.iter().map(|(&id, value)| SpecDefault { id, value: value.literal() });
        let passes = [(self.strip, Pass::StripDebug), (self.freeze, Pass::FreezeSpecConstants)];
        let passes = passes.into_iter().filter(|&(is_wanted, _)| is_wanted).map(|(_, pass)| Step::Pass(pass));
        let mut options = spirv::OptimizeOptions::from(if self.size { Goal::Size } else { Goal::Speed });
        options.steps.splice(..0, [Step::SetSpecDefaults(defaults.collect())].into_iter().chain(passes));
        options.validation.environment = self.target_env.as_deref().map(words::validated_environment).transpose()?;
        options.preserved.bindings = self.keep.contains(&Kept::Bindings);
        options.preserved.interface = self.keep.contains(&Kept::Interface);
        options.preserved.spec_constants = self.keep.contains(&Kept::SpecConstants);
        Ok(options)
    }
}

/// For [`validate`](crate::validate).
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ValidateOptions {
    /// Adds the rules of this environment, such as `vulkan1.2`, to those of SPIR-V.
    pub target_env: Option<String>,
    /// What the device has.
    pub features: Vec<Feature>,
}

impl ValidateOptions {
    /// The options of the Rust library.
    pub fn resolve(&self) -> words::Result<spirv::ValidateOptions> {
        let has = |feature| self.features.contains(&feature);
        let mut options = spirv::ValidateOptions::default();
        options.environment = self.target_env.as_deref().map(words::validated_environment).transpose()?;
        options.relax_block_layout = has(Feature::RelaxedBlockLayout);
        options.uniform_buffer_standard_layout = has(Feature::UniformBufferStandardLayout);
        options.scalar_block_layout = has(Feature::ScalarBlockLayout);
        options.workgroup_scalar_block_layout = has(Feature::WorkgroupScalarBlockLayout);
        options.allow_local_size_id = has(Feature::Maintenance4);
        options.allow_offset_texture_operand = has(Feature::Maintenance8);
        options.allow_any_width_bitwise = has(Feature::Maintenance9);
        Ok(options)
    }
}

/// For [`assemble`](crate::assemble).
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AssembleOptions {
    /// Uses the version of SPIR-V of this environment. The default is that of a `; Version:` comment, or the latest.
    pub target_env: Option<String>,
    /// Makes `%12` id 12.
    pub preserve_numeric_ids: bool,
}

impl AssembleOptions {
    pub(crate) fn resolve(&self) -> words::Result<spirv::AssembleOptions> {
        let mut options = spirv::AssembleOptions::default();
        let environment = self.target_env.as_deref().map(words::environment).transpose()?;
        options.version = environment.map(|environment| environment.version);
        options.preserve_numeric_ids = self.preserve_numeric_ids;
        Ok(options)
    }
}

/// For [`disassemble`](crate::disassemble).
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DisassembleOptions {
    /// Shows ids by number.
    pub raw_id: bool,
    /// Leaves out the comments that give the header.
    pub no_header: bool,
    /// Starts every line in the first column.
    pub no_indent: bool,
    /// Shows the byte offset of each instruction.
    pub offsets: bool,
    /// Heads the sections, and shows decorations beside what they decorate.
    pub comment: bool,
    /// Indents blocks by their depth in structured control flow.
    pub nested_indent: bool,
    /// Lists blocks in the order of structured control flow.
    pub reorder_blocks: bool,
}

impl DisassembleOptions {
    pub(crate) fn resolve(&self) -> spirv::DisassembleOptions {
        let mut options = spirv::DisassembleOptions::default();
        options.raw_ids = self.raw_id;
        options.no_header = self.no_header;
        options.no_indent = self.no_indent;
        options.offsets = self.offsets;
        options.comments = self.comment;
        options.nested_indent = self.nested_indent;
        options.reorder_blocks = self.reorder_blocks;
        options
    }
}
