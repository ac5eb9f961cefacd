//! Mesh and task shaders. Metal takes whole vertices and primitives, so a workgroup gathers them, and sets them last.

use spirant_ir::Id;
use spirant_spirv::{BuiltIn, ExecutionMode};

use super::entry::{Members, reference};
use super::{Printer, built_ins, varyings};
use crate::interface::{Qualifiers, Varying};
use crate::{Refusal, Result};

/// Each mode, its name, and the vertices of a primitive.
const TOPOLOGIES: [(ExecutionMode, &str, u32); 3] = [
    (ExecutionMode::OutputPoints, "point", 1),
    (ExecutionMode::OutputLinesEXT, "line", 2),
    (ExecutionMode::OutputTrianglesEXT, "triangle", 3),
];

/// The struct of a vertex or of a primitive, and the statements that fill one.
#[derive(Default)]
struct Part {
    members: Members,
    statements: Vec<String>,
}

impl Printer<'_> {
    pub fn payload(&mut self, variable: Id) -> Result<()> {
        let ty = self.type_name(self.module.held_type(variable).unwrap_or_default(), variable)?;
        let name = self.name_variable(variable, &self.identifier(variable));
        let is_mesh = self.entry.stage == spirant_spirv::ExecutionModel::MeshEXT;
        let parameter = format!("{} {name}", reference(if is_mesh { "const object_data" } else { "object_data" }, &ty));
        self.frame.parameters.push(format!("{parameter} [[payload]]"));
        self.frame.hand_down(&[variable], &name, parameter);
        Ok(())
    }

    pub fn emit_mesh_tasks(&mut self, id: Id) -> Result<()> {
        let counts: Vec<Id> = self.module.args(id).collect();
        self.pattern("mesh_grid.set_threadgroups_per_grid(uint3($u0, $u1, $u2));", id, &counts)?;
        self.text.line();
        self.push("return");
        Ok(())
    }

    pub fn mesh_outputs(&mut self, entry_name: &str) -> Result<()> {
        let module = self.module;
        let count = |mode| self.entry.mode(module, mode).and_then(|parameters| parameters.get(0)).unwrap_or(1);
        let counts = [ExecutionMode::OutputVertices, ExecutionMode::OutputPrimitivesEXT].map(count);
        let topology = TOPOLOGIES.iter().find(|row| self.entry.has_mode(module, row.0));
        let &(_, topology, corners) =
            topology.ok_or_else(|| Refusal::new(self.entry.function, "meshes without a topology"))?;
        let [output, index, item] =
            ["mesh_output", "mesh_index", "mesh_item"].map(|name| self.names.fresh_global(name));

        let mut parts = [Part::default(), Part::default()];
        let outputs = self.plan.leaves.iter().map(|leaf| &leaf.varying).filter(|it| !it.is_input && it.is_used);
        for varying in outputs {
            let source = self.mesh_source(varying, &index)?;
            let (ty, attribute, name) = match varying.built_in {
                Some(
                    BuiltIn::PrimitivePointIndicesEXT
                    | BuiltIn::PrimitiveLineIndicesEXT
                    | BuiltIn::PrimitiveTriangleIndicesEXT,
                ) => {
                    let letters = if corners == 1 { &[""][..] } else { &[".x", ".y", ".z"][..corners as usize] };
                    let set = |(corner, letter)| {
                        format!("{output}.set_index({index} * {corners} + {corner}, {source}{letter});")
                    };
                    parts[1].statements.extend(letters.iter().enumerate().map(set));
                    continue;
                }
                Some(built_in) => {
                    let (ty, attribute) =
                        built_ins::output(built_in).ok_or_else(|| built_ins::lacked(varying, built_in))?;
                    (ty.into(), attribute.into(), built_ins::name_of(varying, built_in))
                }
                None => (
                    self.varying_shape(varying)?.to_string(),
                    varyings::user_attribute(varying).unwrap_or_default(),
                    self.varying_name(varying),
                ),
            };
            let is_of_vertex = matches!(varying.built_in, Some(BuiltIn::Position | BuiltIn::PointSize))
                || varying.built_in.is_none() && !varying.qualifiers.contains(Qualifiers::PER_PRIMITIVE);
            let Part { members, statements } = &mut parts[usize::from(!is_of_vertex)];
            let name = self.member_name(&name, members.lines.len(), &mut members.taken);
            members.lines.push(format!("{ty} {name} [[{attribute}]]"));
            statements.push(format!("{item}.{name} = {source};"));
        }
        if !parts[0].members.lines.iter().any(|line| line.ends_with("[[position]]")) {
            parts[0].members.lines.push("float4 gl_Position [[position]]".into());
        }

        let first = self.fill("{thread_index_in_threadgroup}", self.entry.function)?;
        let threads = self.thread_count()?;
        self.frame.epilogue.push("threadgroup_barrier(mem_flags::mem_threadgroup)".into());
        let mut types = Vec::new();
        for ((Part { members, mut statements }, kind), count) in
            parts.into_iter().zip(["vertex", "primitive"]).zip(counts)
        {
            let ty = types.push_mut(String::from("void"));
            if !members.lines.is_empty() {
                *ty = self.names.fresh_global(&format!("{entry_name}_{kind}"));
                self.declare_struct(ty, &members.lines);
                statements.insert(0, format!("{ty} {item} = {{}};"));
                statements.push(format!("{output}.set_{kind}({index}, {item});"));
            }
            let head = format!("for (uint {index} = {first}; {index} < {count}; {index} += {threads})");
            self.frame.epilogue.push(format!("{head} {{\n        {}\n    }}", statements.join("\n        ")));
        }
        let primitives = self.local(self.plan.primitive_count, "primitive_count", Some("0u"))?;
        self.frame.epilogue.push(format!("if ({first} == 0u) {output}.set_primitive_count({primitives})"));
        let arguments = format!("{}, {}, {}, topology::{topology}", types.join(", "), counts[0], counts[1]);
        self.frame.parameters.push(format!("mesh<{arguments}> {output}"));
        Ok(())
    }

    /// Where the workgroup has put an output of the vertex or primitive `index`.
    fn mesh_source(&mut self, varying: &Varying, index: &str) -> Result<String> {
        let variable = varying.variable;
        if self.names.get(variable).is_empty() {
            self.local(variable, &self.identifier(variable), None)?;
        }
        self.capture(|printer| {
            printer.push(&format!("{}[{index}]", printer.names.get(variable)));
            let array = printer.module.held_type(variable).unwrap_or_default();
            let element = printer.module.element_type(array, 0).unwrap_or_default();
            varying.path.iter().try_fold(element, |ty, &step| printer.fixed_step(ty, step, ".", variable)).map(drop)
        })
    }
}
