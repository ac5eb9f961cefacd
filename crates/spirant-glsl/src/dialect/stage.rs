//! Sets of stages, and what the stages are called.

use spirant_tree::Stage;

bitflags::bitflags! {
    /// A set of [`Stage`]s.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Stages: u16 {
        const VERTEX = 1 << Stage::Vertex as u16;
        const TESS_CONTROL = 1 << Stage::TessControl as u16;
        const TESS_EVALUATION = 1 << Stage::TessEvaluation as u16;
        const GEOMETRY = 1 << Stage::Geometry as u16;
        const FRAGMENT = 1 << Stage::Fragment as u16;
        const COMPUTE = 1 << Stage::Compute as u16;
        const RAY_GENERATION = 1 << Stage::RayGeneration as u16;
        const INTERSECTION = 1 << Stage::Intersection as u16;
        const ANY_HIT = 1 << Stage::AnyHit as u16;
        const CLOSEST_HIT = 1 << Stage::ClosestHit as u16;
        const MISS = 1 << Stage::Miss as u16;
        const CALLABLE = 1 << Stage::Callable as u16;
        const TASK = 1 << Stage::Task as u16;
        const MESH = 1 << Stage::Mesh as u16;

        const TESSELLATION = Self::TESS_CONTROL.bits() | Self::TESS_EVALUATION.bits();
        const RAY_TRACING = Self::RAY_GENERATION.bits() | Self::INTERSECTION.bits() | Self::ANY_HIT.bits()
            | Self::CLOSEST_HIT.bits() | Self::MISS.bits() | Self::CALLABLE.bits();
        const MESH_SHADING = Self::TASK.bits() | Self::MESH.bits();
        /// The stages that run in workgroups.
        const WORKGROUP = Self::COMPUTE.bits() | Self::MESH_SHADING.bits();
    }
}

impl Stages {
    /// The set of one stage.
    #[inline]
    pub const fn of(stage: Stage) -> Self {
        Self::from_bits_retain(1 << stage as u16)
    }

    /// Whether a stage is in it.
    #[inline]
    pub const fn has(self, stage: Stage) -> bool {
        self.intersects(Self::of(stage))
    }

    /// The names of its stages, in the order of [`Stage`].
    pub fn names(self) -> impl Iterator<Item = &'static StageNames> {
        NAMES.iter().filter(move |names| self.has(names.stage))
    }
}

/// What a stage is called.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct StageNames {
    /// The stage itself.
    pub stage: Stage,
    /// The ending of a file that holds such a shader.
    pub suffix: &'static str,
    /// What messages call it.
    pub name: &'static str,
    /// The macro that is defined in it.
    pub macro_name: &'static str,
}

/// What a stage is called.
pub fn stage_names(stage: Stage) -> &'static StageNames {
    &NAMES[stage as usize]
}

const fn row(stage: Stage, suffix: &'static str, name: &'static str, macro_name: &'static str) -> StageNames {
    StageNames { stage, suffix, name, macro_name }
}

static NAMES: [StageNames; 14] = [
    row(Stage::Vertex, "vert", "vertex", "GL_VERTEX_SHADER"),
    row(Stage::TessControl, "tesc", "tessellation control", "GL_TESSELLATION_CONTROL_SHADER"),
    row(Stage::TessEvaluation, "tese", "tessellation evaluation", "GL_TESSELLATION_EVALUATION_SHADER"),
    row(Stage::Geometry, "geom", "geometry", "GL_GEOMETRY_SHADER"),
    row(Stage::Fragment, "frag", "fragment", "GL_FRAGMENT_SHADER"),
    row(Stage::Compute, "comp", "compute", "GL_COMPUTE_SHADER"),
    row(Stage::RayGeneration, "rgen", "ray-generation", "GL_RAY_GENERATION_SHADER_EXT"),
    row(Stage::Intersection, "rint", "intersection", "GL_INTERSECTION_SHADER_EXT"),
    row(Stage::AnyHit, "rahit", "any-hit", "GL_ANY_HIT_SHADER_EXT"),
    row(Stage::ClosestHit, "rchit", "closest-hit", "GL_CLOSEST_HIT_SHADER_EXT"),
    row(Stage::Miss, "rmiss", "miss", "GL_MISS_SHADER_EXT"),
    row(Stage::Callable, "rcall", "callable", "GL_CALLABLE_SHADER_EXT"),
    row(Stage::Task, "task", "task", "GL_TASK_SHADER_EXT"),
    row(Stage::Mesh, "mesh", "mesh", "GL_MESH_SHADER_EXT"),
];
