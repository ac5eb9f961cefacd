//! The built-in values that WGSL has.

use spirant_ir::{Attribute, Build, Id, Module};
use spirant_numeric::Scalar;
use spirant_spirv::{BuiltIn, ExecutionModel, StorageClass};

use crate::legalize::{Code, Entry};

/// A row of WGSL's "Built-in Inputs and Outputs".
pub struct Row {
    pub built_in: BuiltIn,
    pub name: &'static str,
    /// The stages that can read it, and the stage that can write it.
    readers: &'static [ExecutionModel],
    writer: Option<ExecutionModel>,
    scalar: Scalar,
    count: u32,
    /// The directive that it needs.
    pub extension: Option<&'static str>,
    /// Whether WGSL knows it to be the same for a whole workgroup.
    pub is_uniform: bool,
}

const fn input(built_in: BuiltIn, name: &'static str, readers: &'static [ExecutionModel]) -> Row {
    Row { built_in, name, readers, writer: None, scalar: Scalar::U32, count: 1, extension: None, is_uniform: false }
}

const fn output(built_in: BuiltIn, name: &'static str, writer: ExecutionModel) -> Row {
    Row { writer: Some(writer), scalar: Scalar::F32, ..input(built_in, name, &[]) }
}

const VERTEX: &[ExecutionModel] = &[ExecutionModel::Vertex];
const FRAGMENT: &[ExecutionModel] = &[ExecutionModel::Fragment];
const COMPUTE: &[ExecutionModel] = &[ExecutionModel::GLCompute];
const GROUPED: &[ExecutionModel] = &[ExecutionModel::Fragment, ExecutionModel::GLCompute];
const CLIPPING: Option<&str> = Some("clip_distances");
const SUBGROUPS: Option<&str> = Some("subgroups");

#[rustfmt::skip]
static ROWS: &[Row] = &[
    input(BuiltIn::VertexIndex, "vertex_index", VERTEX),
    input(BuiltIn::VertexId, "vertex_index", VERTEX),
    input(BuiltIn::InstanceIndex, "instance_index", VERTEX),
    input(BuiltIn::InstanceId, "instance_index", VERTEX),
    Row { count: 4, ..output(BuiltIn::Position, "position", ExecutionModel::Vertex) },
    Row { extension: CLIPPING, ..output(BuiltIn::ClipDistance, "clip_distances", ExecutionModel::Vertex) },
    Row { scalar: Scalar::F32, count: 4, ..input(BuiltIn::FragCoord, "position", FRAGMENT) },
    Row { scalar: Scalar::Bool, ..input(BuiltIn::FrontFacing, "front_facing", FRAGMENT) },
    Row { extension: Some("primitive_index"), ..input(BuiltIn::PrimitiveId, "primitive_index", FRAGMENT) },
    input(BuiltIn::SampleId, "sample_index", FRAGMENT),
    Row { writer: Some(ExecutionModel::Fragment), ..input(BuiltIn::SampleMask, "sample_mask", FRAGMENT) },
    output(BuiltIn::FragDepth, "frag_depth", ExecutionModel::Fragment),
    Row { count: 3, ..input(BuiltIn::LocalInvocationId, "local_invocation_id", COMPUTE) },
    input(BuiltIn::LocalInvocationIndex, "local_invocation_index", COMPUTE),
    Row { count: 3, ..input(BuiltIn::GlobalInvocationId, "global_invocation_id", COMPUTE) },
    Row { count: 3, is_uniform: true, ..input(BuiltIn::WorkgroupId, "workgroup_id", COMPUTE) },
    Row { count: 3, is_uniform: true, ..input(BuiltIn::NumWorkgroups, "num_workgroups", COMPUTE) },
    Row { extension: SUBGROUPS, ..input(BuiltIn::SubgroupLocalInvocationId, "subgroup_invocation_id", GROUPED) },
    Row { extension: SUBGROUPS, is_uniform: true, ..input(BuiltIn::SubgroupSize, "subgroup_size", GROUPED) },
    Row { extension: SUBGROUPS, ..input(BuiltIn::SubgroupId, "subgroup_id", COMPUTE) },
    Row { extension: SUBGROUPS, is_uniform: true, ..input(BuiltIn::NumSubgroups, "num_subgroups", COMPUTE) },
];

impl Row {
    pub fn find(built_in: BuiltIn, stage: ExecutionModel, is_input: bool) -> Option<&'static Self> {
        let suits = |row: &Self| if is_input { row.readers.contains(&stage) } else { row.writer == Some(stage) };
        ROWS.iter().find(|row| row.built_in == built_in && suits(row))
    }

    /// For `clip_distances`, that of an element.
    pub fn ty(&self, module: &mut Module) -> Id {
        let scalar = match self.scalar {
            Scalar::Bool => module.bool_type(),
            Scalar::F32 => module.float_type(32),
            _ => module.int_type(32, false),
        };
        if self.count == 1 { scalar } else { module.vector_type(scalar, self.count) }
    }
}

/// The built-in inputs that a pass has added. The module may have its own variables for them too.
pub struct Inputs<'a> {
    entry: &'a Entry,
    variables: Vec<(BuiltIn, Id)>,
}

impl<'a> Inputs<'a> {
    pub fn new(entry: &'a Entry) -> Self {
        Self { entry, variables: Vec::new() }
    }

    pub fn load(&mut self, code: &mut Code<'_>, built_in: BuiltIn) -> Id {
        let known = self.variables.iter().find(|row| row.0 == built_in).map(|row| row.1);
        let variable = known.unwrap_or_else(|| self.declare(code.module, built_in));
        code.load(variable)
    }

    fn declare(&mut self, module: &mut Module, built_in: BuiltIn) -> Id {
        let ty = ROWS.iter().find(|row| row.built_in == built_in).expect("passes read only what WGSL has").ty(module);
        let variable = module.global_variable(StorageClass::Input, ty, None);
        module.decorate(variable, Attribute::BuiltIn(built_in));
        module.rewrite(self.entry.declaration, module.draft_of(self.entry.declaration).with([variable]));
        self.variables.push((built_in, variable));
        variable
    }
}
