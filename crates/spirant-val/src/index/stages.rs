//! Sets of execution models.

use std::fmt;

use spirant_spirv::ExecutionModel;

bitflags::bitflags! {
    /// A bit for each of `MODELS`.
    #[derive(Clone, Copy, Default, PartialEq, Eq)]
    pub struct Stages: u32 {
        const VERTEX = 1;
        const TESS_CONTROL = 1 << 1;
        const TESS_EVAL = 1 << 2;
        const GEOMETRY = 1 << 3;
        const FRAGMENT = 1 << 4;
        const COMPUTE = 1 << 5;
        const KERNEL = 1 << 6;
        const TASK_NV = 1 << 7;
        const MESH_NV = 1 << 8;
        const TASK_EXT = 1 << 9;
        const MESH_EXT = 1 << 10;
        const RAY_GEN = 1 << 11;
        const INTERSECTION = 1 << 12;
        const ANY_HIT = 1 << 13;
        const CLOSEST_HIT = 1 << 14;
        const MISS = 1 << 15;
        const CALLABLE = 1 << 16;

        const TESSELLATION = stages![TESS_CONTROL TESS_EVAL].bits();
        const TASK = stages![TASK_NV TASK_EXT].bits();
        const MESH = stages![MESH_NV MESH_EXT].bits();
        /// The shaders that run in work groups.
        const GROUPED = stages![COMPUTE TASK MESH].bits();
        const HIT = stages![ANY_HIT CLOSEST_HIT].bits();
        /// The shaders that may trace a ray.
        const TRACING = stages![RAY_GEN CLOSEST_HIT MISS].bits();
        const RAY = stages![RAY_GEN INTERSECTION HIT MISS CALLABLE].bits();
    }
}

#[rustfmt::skip]
const MODELS: [ExecutionModel; 17] = {
    use ExecutionModel as M;
    [
        M::Vertex, M::TessellationControl, M::TessellationEvaluation, M::Geometry, M::Fragment, M::GLCompute, M::Kernel,
        M::TaskNV, M::MeshNV, M::TaskEXT, M::MeshEXT,
        M::RayGenerationKHR, M::IntersectionKHR, M::AnyHitKHR, M::ClosestHitKHR, M::MissKHR, M::CallableKHR,
    ]
};

impl Stages {
    pub fn of(model: ExecutionModel) -> Self {
        MODELS.iter().position(|&known| known == model).map_or(Self::empty(), |bit| Self::from_bits_retain(1 << bit))
    }
}

impl fmt::Display for Stages {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = self.bits().count_ones() as usize;
        for (position, model) in MODELS.iter().filter(|&&model| self.contains(Self::of(model))).enumerate() {
            let separator = match position {
                0 => "",
                _ if position + 1 == count => " or ",
                _ => ", ",
            };
            write!(f, "{separator}{model:?}")?;
        }
        Ok(())
    }
}
