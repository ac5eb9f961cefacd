//! What only some stages have: attributes, streams of vertices, payloads and the sizes of meshes.

use std::fmt::Write;

use hashbrown::HashMap;
use spirant_ir::view::Call;
use spirant_ir::{Id, Module, Table};
use spirant_spirv::{ExecutionMode as Mode, ExecutionModel as Stage, Op, StorageClass};

use super::Printer;
use crate::hlsl::facts::{by_mode, mode};
use crate::hlsl::interface::Group;
use crate::hlsl::tessellation::{self, Domain};
use crate::legalize::Entry;
use crate::{Refusal, Result};

/// The names of what the entry point has, and the module has not.
#[derive(Default)]
pub struct StageNames {
    /// The struct of each [`Group`], and the variable or parameter of that type.
    pub types: [String; Group::ALL.len()],
    pub holders: [String; Group::ALL.len()],
    /// The counter of a loop over vertices.
    pub counter: String,
    pub patch_function: String,
    /// The numbers of vertices and primitives of a mesh, or the groups that a task starts.
    pub counts: String,
    pub payload_type: String,
    pub indices: String,
    /// The system values of a geometry shader must each be a parameter.
    pub loose_inputs: Vec<String>,
    /// The payload, or the stream of a geometry shader.
    pub passed: String,
    /// How that is declared, if functions must be given it.
    pub parameter: Option<String>,
    /// If the struct of the payload is ours, the type of what it holds, or [`Id::NONE`] if that is nothing.
    pub wrapped_payload: Option<Id>,
}

const GROUP_NAMES: [[&str; 2]; Group::ALL.len()] = [
    ["Input", "input"],
    ["VertexInput", "vertex_inputs"],
    ["PatchInput", "patch_input"],
    ["Output", "output"],
    ["PatchOutput", "patch_output"],
    ["PrimitiveOutput", "primitive_output"],
];

const STREAMS: [(Mode, &str); 3] = [
    (Mode::OutputPoints, "PointStream"),
    (Mode::OutputLineStrip, "LineStream"),
    (Mode::OutputTriangleStrip, "TriangleStream"),
];

/// The functions that use the stream of a geometry shader or the payload of a mesh shader, or call one that does.
pub fn stage_users(module: &Module, entry: &Entry) -> Table<bool> {
    let mut is_user = Table::new(module);
    if !matches!(entry.stage, Stage::Geometry | Stage::MeshEXT) {
        return is_user;
    }
    let is_payload = |id: Id| module.storage_class(id) == Some(StorageClass::TaskPayloadWorkgroupEXT);
    let mut callers = HashMap::<Id, Vec<Id>>::new();
    let mut pending = Vec::new();
    for function in &module.functions {
        for id in function.body() {
            if let Some(Call { function: callee, .. }) = module.get(id) {
                callers.entry(callee).or_default().push(function.id);
            } else if matches!(module[id].op, Op::EmitVertex | Op::EndPrimitive) || module.args(id).any(is_payload) {
                pending.push(function.id);
            }
        }
    }
    while let Some(function) = pending.pop() {
        is_user[function] = true;
        pending.extend(callers.remove(&function).into_iter().flatten());
    }
    is_user
}

impl Printer<'_> {
    pub(super) fn name_stage(&mut self) {
        let stage = self.entry.stage;
        let body = match stage {
            Stage::Vertex => "vertex_main",
            Stage::TessellationControl => "hull_main",
            Stage::TessellationEvaluation => "domain_main",
            Stage::Geometry => "geometry_main",
            Stage::Fragment => "pixel_main",
            Stage::TaskEXT => "task_main",
            Stage::MeshEXT => "mesh_main",
            _ => "compute_main",
        };
        self.names.name_global_after(self.entry.function, body);
        for group in Group::ALL.into_iter().filter(|&group| !self.plan.interface[group].slots.is_empty()) {
            let names = GROUP_NAMES[group as usize].map(|name| self.names.fresh_global(name));
            [self.stage.types[group as usize], self.stage.holders[group as usize]] = names;
        }
        if stage == Stage::Geometry {
            let stream = by_mode(self.module, &STREAMS).unwrap_or("PointStream");
            let inputs = self.plan.interface[Group::Input].slots.iter();
            self.stage.loose_inputs =
                inputs.map(|slot| self.names.fresh_global(&format!("given_{}", slot.name))).collect();
            self.stage.passed = self.names.fresh_global("stream");
            let vertex = &self.stage.types[Group::Output as usize];
            self.stage.parameter = Some(format!("inout {stream}<{vertex}> {}", self.stage.passed));
        }
        if matches!(stage, Stage::TaskEXT | Stage::MeshEXT) {
            self.name_payload();
        }
    }

    fn name_payload(&mut self) {
        let module = self.module;
        let is_payload = |&id: &Id| module.storage_class(id) == Some(StorageClass::TaskPayloadWorkgroupEXT);
        let payload = module.variables().into_iter().filter(is_payload).max_by_key(|&it| self.plan.is_used[it]);
        let wanted = payload.map(|payload| module.stated_name(payload)).filter(|name| !name.is_empty());
        self.stage.passed = self.names.fresh_global(wanted.as_deref().unwrap_or("task_payload"));
        self.stage.counts = self.names.fresh_global("mesh_counts");
        let held = payload.and_then(|payload| module.held_type(payload));
        let mut name = self.stage.passed.clone();
        // It must be a struct, and a task must have one.
        if let Some(ty) = held.filter(|&ty| module[ty].op == Op::TypeStruct) {
            self.name_struct(ty);
            self.stage.payload_type = self.names.get(ty).into();
        } else if held.is_some() || self.entry.stage == Stage::TaskEXT {
            self.stage.payload_type = self.names.fresh_global("Payload");
            self.stage.wrapped_payload = Some(held.unwrap_or_default());
            name += ".value";
        }
        if let Some(payload) = payload {
            self.names.set(payload, &name);
            let parameter = format!("{} {}", self.stage.payload_type, self.stage.passed);
            self.stage.parameter = Some(parameter).filter(|_| self.entry.stage == Stage::MeshEXT);
        }
    }

    /// The last argument or parameter of a function that needs the stream or the payload.
    pub(super) fn stage_argument(&mut self, function: Id, is_first: bool, is_declared: bool) {
        if let Some(parameter) = self.stage.parameter.as_ref().filter(|_| self.plan.takes_stage_argument[function]) {
            self.text.push(if is_first { "" } else { ", " });
            self.text.push(if is_declared { parameter } else { &self.stage.passed });
        }
    }

    pub(super) fn stage_declarations(&mut self) -> Result<()> {
        for group in Group::ALL.into_iter().filter(|&group| !self.plan.interface[group].slots.is_empty()) {
            self.paragraph(&["struct ", &self.stage.types[group as usize].clone()]);
            self.text.open();
            for slot in &self.plan.interface[group].slots {
                self.line(&[&slot.modifiers]);
                self.declarator_named(slot.ty, &slot.name)?;
                _ = write!(self.text, " : {};", slot.semantic);
            }
            self.text.close();
            self.push(";");
        }
        let is_task = self.entry.stage == Stage::TaskEXT;
        if let Some(held) = self.stage.wrapped_payload {
            self.paragraph(&["struct ", &self.stage.payload_type.clone()]);
            self.text.open();
            self.text.line();
            match held {
                Id::NONE => self.push("uint unused"),
                ty => self.declarator_named(ty, "value")?,
            }
            self.push(";");
            self.text.close();
            self.push(";");
        }
        if is_task {
            self.paragraph(&[&format!("groupshared {} {};", self.stage.payload_type, self.stage.passed)]);
            self.line(&[&format!("static uint3 {};", self.stage.counts)]);
        } else if self.entry.stage == Stage::MeshEXT {
            self.paragraph(&[&format!("groupshared uint2 {};", self.stage.counts)]);
        }
        Ok(())
    }

    /// Direct3D wants one call that sizes a mesh or starts its groups, so the entry point makes that at its end.
    pub(super) fn stage_operation(&mut self, id: Id) -> Result<()> {
        let operands: Vec<Id> = self.module.args(id).collect();
        let [counts, stream] = [&self.stage.counts, &self.stage.passed].map(String::clone);
        match self.module[id].op {
            Op::SetMeshOutputsEXT => self.expand("{$} = uint2({0}, {1})", id, &operands, &counts),
            Op::EmitMeshTasksEXT if self.function == self.entry.function => {
                self.expand("{$} = uint3({0}, {1}, {2});", id, &operands, &counts)?;
                self.line(&["return"]);
                Ok(())
            }
            Op::EmitMeshTasksEXT => Err(Refusal::new(id, "way to end a task from a function that it calls")),
            Op::EndPrimitive => self.expand("{$}.RestartStrip()", id, &[], &stream),
            _ => {
                self.added_function("emit_vertex", String::new(), |printer, name| {
                    printer.line(&["void ", name, "("]);
                    printer.stage_argument(printer.function, true, true);
                    printer.push(")");
                    printer.text.open();
                    let vertex = printer.gather_outputs(Group::Output, "")?;
                    printer.line(&[&stream, ".Append(", &vertex, ");"]);
                    printer.text.close();
                    Ok(())
                })?;
                self.expand("({$})", id, &[], &stream)
            }
        }
    }

    /// The literal of an execution mode that has one.
    pub(super) fn mode_number(&self, wanted: Mode) -> u32 {
        mode(self.module, wanted).and_then(|literals| literals.get(0)).unwrap_or(1)
    }

    pub(super) fn attributes(&mut self) -> Result<()> {
        let module = self.module;
        let vertices = self.mode_number(Mode::OutputVertices).max(1);
        match self.entry.stage {
            Stage::Fragment if mode(module, Mode::EarlyFragmentTests).is_some() => self.line(&["[earlydepthstencil]"]),
            Stage::GLCompute | Stage::TaskEXT => self.thread_counts(),
            Stage::MeshEXT => {
                let topology =
                    by_mode(module, &[(Mode::OutputLinesEXT, "line"), (Mode::OutputTrianglesEXT, "triangle")]);
                let topology = topology.ok_or_else(|| Refusal::new(self.entry.function, "meshes of points"))?;
                self.line(&["[outputtopology(\"", topology, "\")]"]);
                self.thread_counts();
            }
            Stage::Geometry => {
                self.line(&[&format!("[maxvertexcount({vertices})]")]);
                if let instances @ 2.. = self.mode_number(Mode::Invocations) {
                    self.line(&[&format!("[instance({instances})]")]);
                }
            }
            Stage::TessellationControl => {
                self.line(&["[domain(\"", Domain::of(module, self.own)?.name, "\")]"]);
                self.line(&["[partitioning(\"", tessellation::partitioning(module, self.own)?, "\")]"]);
                self.line(&["[outputtopology(\"", tessellation::topology(module, self.own)?, "\")]"]);
                self.line(&[&format!("[outputcontrolpoints({vertices})]")]);
                self.line(&[&format!("[patchconstantfunc(\"{}\")]", self.stage.patch_function)]);
            }
            Stage::TessellationEvaluation => self.line(&["[domain(\"", Domain::of(module, self.own)?.name, "\")]"]),
            _ => {}
        }
        Ok(())
    }

    fn thread_counts(&mut self) {
        self.line(&["[numthreads("]);
        self.thread_sizes(", ", false);
        self.push(")]");
    }

    pub(super) fn thread_sizes(&mut self, between: &str, skips_ones: bool) {
        for (axis, size) in self.plan.workgroup_size.into_iter().enumerate() {
            if skips_ones && axis > 0 && self.module.index(size) == Some(1) {
                continue;
            }
            self.push(if axis > 0 { between } else { "" });
            if self.module.spec_id(size).is_some() {
                // The macro is defined with the constant.
                self.mention(size);
            }
            match self.macro_of(size) {
                Some(name) => self.push(&name),
                None => self.count(size),
            }
        }
    }
}
