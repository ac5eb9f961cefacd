//! Which stages go together, and in what order: "Pipelines".

use super::{Entry, PipelineError, Subject};
use crate::ExecutionModel as Model;
use crate::reflect::Reflection;

const VERTICES: u8 = 1;
const MESHES: u8 = 2;
const COMPUTE: u8 = 4;
const RAYS: u8 = 8;

/// Each stage, in the order of running, with the kinds of pipeline that may have it.
const STAGES: [(&[Model], u8); 14] = [
    (&[Model::Vertex], VERTICES),
    (&[Model::TessellationControl], VERTICES),
    (&[Model::TessellationEvaluation], VERTICES),
    (&[Model::Geometry], VERTICES),
    (&[Model::TaskEXT, Model::TaskNV], MESHES),
    (&[Model::MeshEXT, Model::MeshNV], MESHES),
    (&[Model::Fragment], VERTICES | MESHES),
    (&[Model::GLCompute, Model::Kernel], COMPUTE),
    (&[Model::RayGenerationKHR], RAYS),
    (&[Model::IntersectionKHR], RAYS),
    (&[Model::AnyHitKHR], RAYS),
    (&[Model::ClosestHitKHR], RAYS),
    (&[Model::MissKHR], RAYS),
    (&[Model::CallableKHR], RAYS),
];

/// Its place in the order of running.
fn rank(stage: Model) -> usize {
    STAGES.iter().position(|(models, _)| models.contains(&stage)).unwrap_or(STAGES.len())
}

/// Once each, in the order of running.
pub(super) fn in_order(stages: impl IntoIterator<Item = Model>) -> Vec<Model> {
    let mut stages = Vec::from_iter(stages);
    stages.sort_by_key(|&stage| rank(stage));
    stages.dedup();
    stages
}

fn go_together(first: Model, second: Model) -> bool {
    let ranks = [first, second].map(rank);
    let [ours, theirs] = ranks.map(|rank| STAGES.get(rank).map_or(0, |&(_, kinds)| kinds));
    // Only a pipeline that traces rays has several shaders of one stage.
    if ranks[0] == ranks[1] { ours == RAYS } else { ours & theirs != 0 }
}

/// Sorts the stages, and fails unless one pipeline can have them all.
pub(super) fn order(entries: &mut [Entry<'_>], reflection: &Reflection) -> Result<(), PipelineError> {
    entries.sort_by_key(|entry| rank(entry.stage));
    let claim = |entry: &Entry<'_>| {
        entry.has(format!("the {} entry point `{}`", entry.stage.name(), reflection.entry_points[entry.index].name))
    };
    match entries.array_windows().find(|[first, second]| !go_together(first.stage, second.stage)) {
        Some(pair) => Err(Subject::Stages.between(pair.each_ref().map(claim))),
        None => Ok(()),
    }
}
