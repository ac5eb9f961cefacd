//! Writes the vertex stage for a fragment shader: a triangle over the image, with seeded values at its corners.

use fastrand::Rng;
use spirant_spirv::build::{Builder, Id, Section, Word};
use spirant_spirv::reflect::ScalarKind;
use spirant_spirv::{
    AddressingModel, BuiltIn, Capability, Decoration, ExecutionModel, FunctionControl, MemoryModel, Op, StorageClass,
    Version,
};

use super::Plan;
use super::contents::scalar_bits;
use super::varyings::Varying;
use crate::job::{Result, unsupported};

const CORNERS: [[f32; 4]; 3] = [[-1.0, -1.0, 0.25, 1.0], [3.0, -1.0, 0.5, 1.0], [-1.0, 3.0, 0.75, 1.0]];

/// How many triangles the module can draw. Each has other values, so one pipeline serves many seeds.
const TRIANGLES: u32 = 4;

pub fn first_vertex(seed: u64) -> u32 {
    3 * (seed % u64::from(TRIANGLES)) as u32
}

/// The position and then each input of the fragment shader, with the bits of its components, vertex after vertex.
pub fn corner_values(plan: &Plan<'_>) -> Result<Vec<(Varying, Vec<u64>)>> {
    let position = Varying { location: 0, component: 0, scalar: ScalarKind::Float, bits: 32, count: 4 };
    let corners = CORNERS.as_flattened().iter().map(|value| value.to_bits().into()).collect::<Vec<u64>>();
    let mut values = vec![(position, corners.repeat(TRIANGLES as usize))];
    let mut rng = Rng::with_seed(0);
    for varying @ Varying { scalar, bits, count, .. } in plan.varyings(&plan.entry.inputs)? {
        values.push((varying, (0..3 * TRIANGLES * count).map(|_| scalar_bits(&mut rng, scalar, bits)).collect()));
    }
    Ok(values)
}

pub fn vertex_module(plan: &Plan<'_>) -> Result<Vec<u32>> {
    let mut stage = VertexStage::new();
    let mut rng = Rng::with_seed(1);
    for (number, (varying, values)) in corner_values(plan)?.into_iter().enumerate() {
        let Varying { location, component, scalar, bits, count } = varying;
        let output = stage.vector_output(scalar, bits, count, |vertex, index| values[vertex * count as usize + index]);
        if number == 0 {
            stage.module.decorate(output, Decoration::BuiltIn, &[BuiltIn::Position.0]);
            continue;
        }
        stage.module.decorate(output, Decoration::Location, &[location]);
        if component != 0 {
            stage.module.decorate(output, Decoration::Component, &[component]);
        }
    }
    for input in &plan.entry.inputs {
        let (built_in, capability) = match input.slot.built_in {
            Some(built_in @ BuiltIn::ClipDistance) => (built_in, Capability::ClipDistance),
            Some(built_in @ BuiltIn::CullDistance) => (built_in, Capability::CullDistance),
            _ => continue,
        };
        let count = input.ty.dimensions.first().and_then(|dimension| plan.length(dimension.length)).unwrap_or(1);
        let float = stage.scalar_type(ScalarKind::Float, 32);
        let ty = stage.array_type(float, count as u32);
        let output = stage.output(ty, float, count as u32, |_, _| (1.0 + rng.f32()).to_bits().into());
        stage.module.capability(capability);
        stage.module.decorate(output, Decoration::BuiltIn, &[built_in.0]);
    }
    stage.finish()
}

struct VertexStage {
    module: Builder,
    main: Id,
    /// The number of the vertex, once loaded.
    vertex: Id,
    variables: Vec<Id>,
}

impl VertexStage {
    fn new() -> Self {
        let mut module = Builder::new(Version::V1_3);
        module.capability(Capability::Shader);
        module.append(Section::MemoryModel, Op::MemoryModel, &[AddressingModel::Logical.0, MemoryModel::GLSL450.0]);
        let (main, label, void) = (module.reserve(), module.reserve(), module.void_type());
        let signature = module.intern(Op::TypeFunction, Id::NONE, &[void]);
        module.begin_function(main, FunctionControl(0), signature);
        module.begin_block(label);
        let mut stage = Self { module, main, vertex: Id::NONE, variables: Vec::new() };
        let int = stage.scalar_type(ScalarKind::Int, 32);
        let input = stage.variable(StorageClass::Input, int);
        stage.module.decorate(input, Decoration::BuiltIn, &[BuiltIn::VertexIndex.0]);
        stage.vertex = stage.module.emit(Op::Load, int, &[input]);
        stage
    }

    fn scalar_type(&mut self, scalar: ScalarKind, bits: u32) -> Id {
        let capabilities: &[Capability] = match (scalar, bits) {
            (ScalarKind::Float, 16) => &[Capability::Float16, Capability::StorageInputOutput16],
            (ScalarKind::Float, 64) => &[Capability::Float64],
            (_, 16) => &[Capability::Int16, Capability::StorageInputOutput16],
            (_, 64) => &[Capability::Int64],
            _ => &[],
        };
        capabilities.iter().for_each(|&capability| self.module.capability(capability));
        match scalar {
            ScalarKind::Float => self.module.intern(Op::TypeFloat, Id::NONE, &[bits]),
            _ => self.module.intern(Op::TypeInt, Id::NONE, &[bits, (scalar == ScalarKind::Int).into()]),
        }
    }

    fn array_type(&mut self, element: Id, length: u32) -> Id {
        let int = self.scalar_type(ScalarKind::Int, 32);
        let length = self.module.intern(Op::Constant, int, &[length]);
        self.module.intern(Op::TypeArray, Id::NONE, &[element, length])
    }

    fn variable(&mut self, class: StorageClass, ty: Id) -> Id {
        let pointer = self.module.pointer_type(class, ty);
        let variable = self.module.declare(Op::Variable, pointer, &[class.0]);
        self.variables.push(variable);
        variable
    }

    fn vector_output(
        &mut self,
        scalar: ScalarKind,
        bits: u32,
        count: u32,
        value: impl FnMut(usize, usize) -> u64,
    ) -> Id {
        let scalar = self.scalar_type(scalar, bits);
        let ty = self.module.vector_type(scalar, count);
        self.output(ty, scalar, count, value)
    }

    /// An output of `count` scalars, whose bits `value` gives by vertex and by index.
    fn output(&mut self, ty: Id, scalar: Id, count: u32, mut value: impl FnMut(usize, usize) -> u64) -> Id {
        let words = self.module.operand(scalar, 0).div_ceil(32) as usize;
        let mut rows = Vec::new();
        for vertex in 0..3 * TRIANGLES as usize {
            let mut constant =
                |bits: u64| self.module.intern(Op::Constant, scalar, &[bits as u32, (bits >> 32) as u32][..words]);
            let parts: Vec<Id> = (0..count as usize).map(|index| constant(value(vertex, index))).collect();
            rows.push(if ty == scalar { parts[0] } else { self.module.intern(Op::ConstantComposite, ty, &parts) });
        }
        let table_type = self.array_type(ty, 3 * TRIANGLES);
        let rows = self.module.intern(Op::ConstantComposite, table_type, &rows);
        let table = self.module.local(table_type, Some(rows));
        let row_pointer = self.module.pointer_type(StorageClass::Function, ty);
        let row = self.module.emit(Op::AccessChain, row_pointer, &[table, self.vertex]);
        let row = self.module.emit(Op::Load, ty, &[row]);
        let output = self.variable(StorageClass::Output, ty);
        self.module.emit_void(Op::Store, &[output, row]);
        output
    }

    fn finish(mut self) -> Result<Vec<u32>> {
        self.module.terminate(Op::Return, &[]);
        self.module.end_function();
        let head = [ExecutionModel::Vertex.0, self.main.word()];
        let interface: Vec<u32> = self.variables.iter().copied().map(Id::word).collect();
        self.module.append_text(Section::EntryPoints, Op::EntryPoint, &head, "main", &interface);
        self.module.finish(0).map(|module| module.into_words()).or_else(|_| unsupported("fewer inputs"))
    }
}
