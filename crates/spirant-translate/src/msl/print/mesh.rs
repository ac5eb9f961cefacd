//! Mesh and task shaders. Metal takes whole vertices and primitives, so a workgroup gathers them, and sets them last.

use spirant_ir::Id;
use spirant_spirv::{BuiltIn, ExecutionMode};

use super::entry::{Members, reference};
use super::{Printer, built_ins, varyings};
use crate::interface::{Qualifiers, Varying};
use crate::{Refusal, Result};

const THREAD: &str = "{thread_index_in_threadgroup}";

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

/// What the statements that set a mesh are gathered in, and what they call things.
struct Mesh {
    vertex: Part,
    primitive: Part,
    corners: u32,
    output: String,
    index: String,
    item: String,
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
        let [vertices, primitives] = [ExecutionMode::OutputVertices, ExecutionMode::OutputPrimitivesEXT].map(count);
        let topology = TOPOLOGIES.iter().find(|row| self.entry.has_mode(module, row.0));
        let &(_, topology, corners) =
            topology.ok_or_else(|| Refusal::new(self.entry.function, "meshes without a topology"))?;
        let [output, index, item] =
            ["mesh_output", "mesh_index", "mesh_item"].map(|name| self.names.fresh_global(name));
        let mut mesh = Mesh { vertex: Part::default(), primitive: Part::default(), corners, output, index, item };
        let mut outputs = self.plan.leaves.iter().map(|leaf| &leaf.varying).filter(|it| !it.is_input && it.is_used);
        outputs.try_for_each(|varying| self.mesh_output(varying, &mut mesh))?;
        if !mesh.vertex.members.lines.iter().any(|line| line.ends_with("[[position]]")) {
            mesh.vertex.members.lines.push("float4 gl_Position [[position]]".into());
        }

        self.frame.epilogue.push("threadgroup_barrier(mem_flags::mem_threadgroup)".into());
        let vertex = self.set_each(&mesh, &mesh.vertex, [entry_name, "vertex"], vertices)?;
        let primitive = self.set_each(&mesh, &mesh.primitive, [entry_name, "primitive"], primitives)?;
        let Mesh { output, .. } = mesh;
        let thread = self.fill(THREAD, self.entry.function)?;
        let count = self.local(self.plan.primitive_count, "primitive_count", Some("0u"))?;
        self.frame.epilogue.push(format!("if ({thread} == 0u) {output}.set_primitive_count({count})"));
        let arguments = format!("{vertex}, {primitive}, {vertices}, {primitives}, topology::{topology}");
        self.frame.parameters.push(format!("mesh<{arguments}> {output}"));
        Ok(())
    }

    fn mesh_output(&mut self, varying: &Varying, mesh: &mut Mesh) -> Result<()> {
        let Mesh { vertex, primitive, corners, output, index, item } = mesh;
        let source = self.mesh_source(varying, index)?;
        let add = |part: &mut Part, ty: &str, name: &str, attribute: &str| {
            let name = self.member_name(name, part.members.lines.len(), &mut part.members.taken);
            part.members.lines.push(format!("{ty} {name} {attribute}"));
            format!("{item}.{name}")
        };
        match varying.built_in {
            Some(
                BuiltIn::PrimitivePointIndicesEXT
                | BuiltIn::PrimitiveLineIndicesEXT
                | BuiltIn::PrimitiveTriangleIndicesEXT,
            ) => {
                if self.module.component_count(varying.ty) != *corners {
                    return Err(Refusal::new(varying.variable, "indices that do not suit the topology"));
                }
                let letters = if *corners == 1 { &[""][..] } else { &[".x", ".y", ".z"][..*corners as usize] };
                let set =
                    |(corner, letter)| format!("{output}.set_index({index} * {corners} + {corner}, {source}{letter});");
                primitive.statements.extend(letters.iter().enumerate().map(set));
            }
            Some(BuiltIn::ClipDistance) if let Some(count @ ..=8) = self.module.element_count(varying.ty) => {
                let planes = add(vertex, "float", "gl_ClipDistance", &format!("[[clip_distance]] [{count}]"));
                for plane in 0..count {
                    vertex.statements.push(format!("{planes}[{plane}] = {source}[{plane}];"));
                    if self.options.clip_distance_varyings {
                        let copy = add(
                            vertex,
                            "float",
                            &format!("gl_ClipDistance_{plane}"),
                            &format!("[[user(clip{plane})]]"),
                        );
                        vertex.statements.push(format!("{copy} = {source}[{plane}];"));
                    }
                }
            }
            Some(built_in) => {
                let (ty, attribute) =
                    built_ins::output(built_in).ok_or_else(|| built_ins::lacked(varying, built_in))?;
                let part = if matches!(built_in, BuiltIn::Position | BuiltIn::PointSize) { vertex } else { primitive };
                let member = add(part, ty, &built_ins::name_of(varying, built_in), &format!("[[{attribute}]]"));
                part.statements.push(format!("{member} = {source};"));
            }
            None => {
                let part = if varying.qualifiers.contains(Qualifiers::PER_PRIMITIVE) { primitive } else { vertex };
                let attribute = varyings::user_attribute(varying).map(|it| format!("[[{it}]]")).unwrap_or_default();
                let member =
                    add(part, &self.varying_shape(varying)?.to_string(), &self.varying_name(varying), &attribute);
                part.statements.push(format!("{member} = {source};"));
            }
        }
        Ok(())
    }

    /// Adds the loop in which the threads set the vertices or the primitives, and returns the type of one.
    fn set_each(&mut self, mesh: &Mesh, part: &Part, [entry_name, kind]: [&str; 2], count: u32) -> Result<String> {
        let Mesh { output, index, item, .. } = mesh;
        part.members.check(self.entry.function)?;
        let mut statements = part.statements.clone();
        let mut ty = String::from("void");
        if !part.members.lines.is_empty() {
            ty = self.names.fresh_global(&format!("{entry_name}_{kind}"));
            self.declare_struct(&ty, &part.members.lines);
            statements.insert(0, format!("{ty} {item} = {{}};"));
            statements.push(format!("{output}.set_{kind}({index}, {item});"));
        }
        let thread = self.fill(THREAD, self.entry.function)?;
        let head = format!("for (uint {index} = {thread}; {index} < {count}; {index} += {})", self.thread_count()?);
        self.frame.epilogue.push(format!("{head} {{\n        {}\n    }}", statements.join("\n        ")));
        Ok(ty)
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
