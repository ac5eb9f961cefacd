//! Entry points and their execution modes.

use spirant_spirv::read::{Instruction, string_len};
use spirant_spirv::{ExecutionMode, ExecutionModel, Op, Version};

use crate::Shader;
use crate::index::Key;

/// The stages, as flags and reflection spell them.
pub const STAGES: [(&str, ExecutionModel); 16] = [
    ("vert", ExecutionModel::Vertex),
    ("tesc", ExecutionModel::TessellationControl),
    ("tese", ExecutionModel::TessellationEvaluation),
    ("geom", ExecutionModel::Geometry),
    ("frag", ExecutionModel::Fragment),
    ("comp", ExecutionModel::GLCompute),
    ("rgen", ExecutionModel::RayGenerationKHR),
    ("rint", ExecutionModel::IntersectionKHR),
    ("rahit", ExecutionModel::AnyHitKHR),
    ("rchit", ExecutionModel::ClosestHitKHR),
    ("rmiss", ExecutionModel::MissKHR),
    ("rcall", ExecutionModel::CallableKHR),
    ("task", ExecutionModel::TaskEXT),
    ("mesh", ExecutionModel::MeshEXT),
    ("task", ExecutionModel::TaskNV),
    ("mesh", ExecutionModel::MeshNV),
];

/// A function that a pipeline can start at.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EntryPoint {
    /// What it is called now.
    pub name: String,
    /// Its stage.
    pub stage: ExecutionModel,
    pub(crate) module_name: String,
    pub(crate) function: u32,
    /// Sorted.
    interface: Vec<u32>,
}

impl EntryPoint {
    pub(crate) fn declared_by(declaration: Instruction<'_>) -> Self {
        let name = declaration.string(3).into_owned();
        let mut interface = declaration.words_from(3 + string_len(declaration.words_from(3)).unwrap_or(0)).to_vec();
        interface.sort_unstable();
        let stage = ExecutionModel(declaration.word(1));
        Self { module_name: name.clone(), name, stage, function: declaration.word(2), interface }
    }
}

impl Shader {
    /// In the order of the module.
    pub fn entry_points(&self) -> &[EntryPoint] {
        &self.entry_points
    }

    /// The one that is chosen, if the module has any.
    pub fn entry_point(&self) -> Option<&EntryPoint> {
        self.entry_points.get(self.chosen)
    }

    /// Chooses the first that `is_wanted`, and says whether there is one.
    pub fn choose_entry_point(&mut self, is_wanted: impl FnMut(&EntryPoint) -> bool) -> bool {
        self.entry_points.iter().position(is_wanted).map(|position| self.chosen = position).is_some()
    }

    /// Says whether there is such an entry point.
    pub fn rename_entry_point(&mut self, old: &str, new: &str, stage: ExecutionModel) -> bool {
        let found = self.entry_points.iter_mut().find(|entry| entry.name == old && entry.stage == stage);
        found.map(|entry| entry.name = new.into()).is_some()
    }

    /// Those of the chosen entry point, in the order of their numbers.
    pub fn execution_modes(&self) -> Vec<ExecutionMode> {
        let declared = [Op::ExecutionMode, Op::ExecutionModeId].into_iter().flat_map(|op| self.index.heading(op));
        let keys = declared.filter_map(Key::of).chain(self.changes.keys().copied());
        let mode_of = |key| if let Key::Mode(_, mode) = key { Some(ExecutionMode(mode)) } else { None };
        let mut modes: Vec<_> = keys.filter_map(mode_of).filter(|&mode| self.mode_parameters(mode).is_some()).collect();
        modes.sort_unstable_by_key(|mode| mode.0);
        modes.dedup();
        modes
    }

    /// There are none if the chosen entry point lacks the mode.
    pub fn mode_parameters(&self, mode: ExecutionMode) -> Option<&[u32]> {
        Some(self.find(Key::Mode(self.entry_point()?.function, mode.0))?.words_from(3))
    }

    /// Sets a mode, with as many of the parameters as it takes, or takes it away.
    pub fn set_execution_mode(&mut self, mode: ExecutionMode, parameters: Option<[u32; 3]>) {
        let Some(&EntryPoint { function, .. }) = self.entry_point() else { return };
        let key = Key::Mode(function, mode.0);
        let Some(parameters) = parameters else { return self.retract(key) };
        let kinds = mode.entry().map_or(&[][..], |entry| entry.operands());
        let op = if kinds.iter().any(|one| one.kind.is_id()) { Op::ExecutionModeId } else { Op::ExecutionMode };
        self.state(key, op, [function, mode.0].into_iter().chain(parameters.into_iter().take(kinds.len())));
    }

    /// Whether a global variable belongs to the chosen entry point. Before SPIR-V 1.4 only inputs and outputs are
    /// listed, and old compilers left out even those where there was one entry point.
    pub(crate) fn is_in_interface(&self, variable: u32, is_input_or_output: bool) -> bool {
        let is_listed =
            self.index.module.version() >= Version::V1_4 || is_input_or_output && self.entry_points.len() > 1;
        let lists = |entry: &EntryPoint| entry.interface.binary_search(&variable).is_ok();
        !is_listed || variable >= self.index.module.bound() || self.entry_point().is_some_and(lists)
    }
}
