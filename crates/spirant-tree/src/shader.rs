//! One stage's code and interface.

use spirant_source::Name;
use spirant_spirv::ExecutionModel;

use crate::{BuiltInSet, FunctionId, Modes, NodeId, NodeKind, Tree, VariableId};

/// The step of a pipeline that a shader is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// Vertex, as in a `.vert` file.
    Vertex,
    /// Tessellation control, as in a `.tesc` file.
    TessControl,
    /// Tessellation evaluation, as in a `.tese` file.
    TessEvaluation,
    /// Geometry, as in a `.geom` file.
    Geometry,
    /// Fragment, as in a `.frag` file.
    Fragment,
    /// Compute, as in a `.comp` file.
    Compute,
    /// Ray generation, as in a `.rgen` file.
    RayGeneration,
    /// Intersection, as in a `.rint` file.
    Intersection,
    /// Any hit, as in a `.rahit` file.
    AnyHit,
    /// Closest hit, as in a `.rchit` file.
    ClosestHit,
    /// Miss, as in a `.rmiss` file.
    Miss,
    /// Callable, as in a `.rcall` file.
    Callable,
    /// Task, as in a `.task` file.
    Task,
    /// Mesh, as in a `.mesh` file.
    Mesh,
}

impl Stage {
    /// What SPIR-V calls it. The task and mesh shaders of `GL_NV_mesh_shader` have models of their own.
    pub fn execution_model(self) -> ExecutionModel {
        match self {
            Self::Vertex => ExecutionModel::Vertex,
            Self::TessControl => ExecutionModel::TessellationControl,
            Self::TessEvaluation => ExecutionModel::TessellationEvaluation,
            Self::Geometry => ExecutionModel::Geometry,
            Self::Fragment => ExecutionModel::Fragment,
            Self::Compute => ExecutionModel::GLCompute,
            Self::RayGeneration => ExecutionModel::RayGenerationKHR,
            Self::Intersection => ExecutionModel::IntersectionKHR,
            Self::AnyHit => ExecutionModel::AnyHitKHR,
            Self::ClosestHit => ExecutionModel::ClosestHitKHR,
            Self::Miss => ExecutionModel::MissKHR,
            Self::Callable => ExecutionModel::CallableKHR,
            Self::Task => ExecutionModel::TaskEXT,
            Self::Mesh => ExecutionModel::MeshEXT,
        }
    }

    /// Whether the stage is part of a ray tracing pipeline.
    pub fn traces_rays(self) -> bool {
        (Self::RayGeneration..=Self::Callable).contains(&self)
    }
}

/// A compilation unit, or the units of a stage once they are linked.
#[derive(Clone, Debug)]
pub struct Shader {
    pub stage: Stage,
    /// Function definitions and the blocks that initialize global variables, in source order.
    pub globals: Vec<NodeId>,
    /// The global variables and constants that were declared, used or not, in order. Built-in ones are here only when
    /// they were redeclared, or when they are blocks or arrays whose size the shader decides.
    pub interface: Vec<VariableId>,
    /// The built-in variables, outside blocks, that the unit uses or redeclares.
    pub built_ins: BuiltInSet,
    /// Other names of built-in variables, for debug information.
    pub synonyms: Vec<(VariableId, Name)>,
    pub entry_point: Option<FunctionId>,
    /// Who calls whom, in source order, with repeats. A global initializer is nobody.
    pub calls: Vec<(Option<FunctionId>, FunctionId)>,
    pub modes: Modes,
    /// SPIR-V extensions and capabilities that the source asks for by name and number.
    pub spirv_extensions: Vec<Name>,
    pub spirv_capabilities: Vec<u32>,
}

impl Shader {
    /// The functions that it defines, in source order.
    pub fn definitions<'a>(&'a self, tree: &'a Tree) -> impl Iterator<Item = FunctionId> {
        self.globals.iter().filter_map(|&global| match tree[global].kind {
            NodeKind::Definition(function) => Some(function),
            _ => None,
        })
    }

    pub fn new(stage: Stage) -> Self {
        Self {
            stage,
            globals: Vec::new(),
            interface: Vec::new(),
            built_ins: BuiltInSet::default(),
            synonyms: Vec::new(),
            entry_point: None,
            calls: Vec::new(),
            modes: Modes::default(),
            spirv_extensions: Vec::new(),
            spirv_capabilities: Vec::new(),
        }
    }
}
