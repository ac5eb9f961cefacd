//! The function that Direct3D calls.

use spirant_ir::view::Variable;
use spirant_ir::{Id, Type};
use spirant_spirv::{ExecutionMode as Mode, ExecutionModel as Stage, StorageClass};

use super::Printer;
use crate::Result;
use crate::hlsl::facts::by_mode;
use crate::hlsl::interface::{Group, Link};
use crate::hlsl::tessellation::control_points;
use crate::print::Precedence;

/// What a geometry shader is given, and how many vertices that has.
const PRIMITIVES: [(Mode, (&str, u32)); 5] = [
    (Mode::InputPoints, ("point", 1)),
    (Mode::InputLines, ("line", 2)),
    (Mode::Triangles, ("triangle", 3)),
    (Mode::InputLinesAdjacency, ("lineadj", 4)),
    (Mode::InputTrianglesAdjacency, ("triangleadj", 6)),
];

impl Printer<'_> {
    pub(super) fn entry_point(&mut self, name: &str) -> Result<()> {
        let stage = self.entry.stage;
        if Group::ALL.into_iter().any(|group| self.has(group) && group.is_arrayed(stage)) {
            self.stage.counter = self.names.fresh_global("i");
        }
        if stage == Stage::TessellationControl {
            self.patch_function()?;
        }
        let control_point = self.names.fresh_global("control_point");
        let returns = self.has(Group::Output) && !matches!(stage, Stage::Geometry | Stage::MeshEXT);
        let mut parameters = self.input_parameters()?;
        match stage {
            Stage::TessellationControl => parameters.push(format!("uint {control_point} : SV_OutputControlPointID")),
            Stage::Geometry => parameters.extend(self.stage.parameter.clone()),
            Stage::MeshEXT => self.mesh_parameters(&mut parameters),
            _ => {}
        }
        self.text.blank_line();
        self.attributes()?;
        let result = if returns { self.stage.types[Group::Output as usize].clone() } else { "void".into() };
        self.line(&[&result, " ", name, "(", &parameters.join(", "), ")"]);
        self.text.open();
        self.spread_inputs()?;
        self.clear_shared_memory()?;
        if self.runs_alone() {
            self.call_body(&control_point)
        } else {
            self.run_invocations()?
        }
        match stage {
            Stage::MeshEXT => self.mesh_outputs()?,
            Stage::TaskEXT => {
                let [counts, payload] = [&self.stage.counts, &self.stage.passed];
                self.line(&[&format!("DispatchMesh({counts}.x, {counts}.y, {counts}.z, {payload});")]);
            }
            _ if returns => {
                let element =
                    if stage == Stage::TessellationControl { format!("[{control_point}]") } else { String::new() };
                let output = self.gather_outputs(Group::Output, &element)?;
                self.line(&["return ", &output, ";"]);
            }
            _ => {}
        }
        self.text.close();
        Ok(())
    }

    fn has(&self, group: Group) -> bool {
        !self.plan.interface[group].slots.is_empty()
    }

    /// The type and the name of the struct of a group.
    fn declared(&self, group: Group) -> String {
        format!("{} {}", self.stage.types[group as usize], self.stage.holders[group as usize])
    }

    fn vertex_count(&self) -> Result<u32> {
        match self.entry.stage {
            Stage::Geometry => Ok(by_mode(self.module, &PRIMITIVES).unwrap_or(PRIMITIVES[0].1).1),
            _ => control_points(self.own),
        }
    }

    pub(super) fn input_parameters(&self) -> Result<Vec<String>> {
        let mut parameters = Vec::new();
        if self.has(Group::VertexInput) {
            let count = self.vertex_count()?;
            let [ty, name] = [&self.stage.types, &self.stage.holders].map(|names| &names[Group::VertexInput as usize]);
            parameters.push(match self.entry.stage {
                Stage::TessellationControl => format!("InputPatch<{ty}, {count}> {name}"),
                Stage::TessellationEvaluation => format!("const OutputPatch<{ty}, {count}> {name}"),
                _ => format!("{} {ty} {name}[{count}]", by_mode(self.module, &PRIMITIVES).unwrap_or(PRIMITIVES[0].1).0),
            });
        }
        if self.entry.stage == Stage::Geometry {
            let slots = &self.plan.interface[Group::Input].slots;
            let names = slots.iter().zip(&self.stage.loose_inputs);
            parameters.extend(names.map(|(slot, name)| format!("uint {name} : {}", slot.semantic)));
            return Ok(parameters);
        }
        let others = [Group::PatchInput, Group::Input].into_iter().filter(|&group| self.has(group));
        parameters.extend(others.map(|group| self.declared(group)));
        Ok(parameters)
    }

    /// `control_point` says which one a hull shader computes.
    pub(super) fn call_body(&mut self, control_point: &str) {
        if self.plan.interface.control_point.is_some() {
            self.text.line();
            self.name(self.plan.interface.control_point);
            [" = ", control_point, ";"].into_iter().for_each(|piece| self.push(piece));
        }
        self.text.line();
        self.name(self.entry.function);
        self.push("(");
        self.stage_argument(self.entry.function, true, false);
        self.push(");");
    }

    /// Copies to or from a struct. `element` follows the name of each variable.
    fn copy(&mut self, group: Group, holder: &str, element: &str) -> Result<()> {
        for Link { variable, part, value } in &self.plan.interface[group].links {
            // A mesh must write all its outputs. The others start as zeros.
            if !self.is_named(*variable) && (group.is_input() || self.entry.stage != Stage::MeshEXT) {
                continue;
            }
            self.mention(*variable);
            let own = [self.names.get(*variable), element, part].concat();
            let other = self.spelled(|printer| printer.expand(value, Id::NONE, &[], holder))?;
            let held = self.module.held_type(*variable).unwrap_or_default();
            let ty = self.module.element_type(held, 0).filter(|_| !element.is_empty() && part.is_empty());
            self.assign(ty.unwrap_or_default(), if group.is_input() { [&own, &other] } else { [&other, &own] })?;
        }
        Ok(())
    }

    /// A struct goes member by member, since DXC miscompiles its copy from a patch.
    fn assign(&mut self, ty: Id, [target, source]: [&str; 2]) -> Result<()> {
        let Type::Struct { members } = self.module.ty(ty) else {
            self.line(&[target, " = ", source, ";"]);
            return Ok(());
        };
        for (member, index) in members.iter().zip(0..) {
            let name = self.spelled(|printer| {
                printer.member(ty, index);
                Ok(())
            })?;
            self.assign(member, [&[target, &name].concat(), &[source, &name].concat()])?;
        }
        Ok(())
    }

    pub(super) fn spread_inputs(&mut self) -> Result<()> {
        if !self.stage.loose_inputs.is_empty() {
            self.line(&[&self.declared(Group::Input), " = { ", &self.stage.loose_inputs.join(", "), " };"]);
        }
        for group in [Group::Input, Group::PatchInput] {
            self.copy(group, &self.stage.holders[group as usize].clone(), "")?;
        }
        if self.has(Group::VertexInput) {
            let links = self.plan.interface[Group::VertexInput].links.iter().filter(|it| self.is_named(it.variable));
            let lengths = links.filter_map(|link| self.module.element_count(self.module.held_type(link.variable)?));
            let count = lengths.fold(self.vertex_count()?, u32::min).to_string();
            self.each(["[unroll] ", "0", &count], |printer, element| {
                let holder = [&printer.stage.holders[Group::VertexInput as usize], element].concat();
                printer.copy(Group::VertexInput, &holder, element)
            })?;
        }
        Ok(())
    }

    /// Declares the struct of a group and fills it. Returns its name.
    pub(super) fn gather_outputs(&mut self, group: Group, element: &str) -> Result<String> {
        let holder = self.stage.holders[group as usize].clone();
        self.line(&[&format!("{} = ({})0;", self.declared(group), self.stage.types[group as usize])]);
        self.copy(group, &holder, element)?;
        Ok(holder)
    }

    /// A loop with some attribute, from a start to an end. The invocations of a mesh shader share its rounds.
    /// `body` is given the counter in square brackets.
    pub(super) fn each(
        &mut self,
        [attribute, start, end]: [&str; 3],
        body: impl FnOnce(&mut Self, &str) -> Result<()>,
    ) -> Result<()> {
        let counter = self.stage.counter.clone();
        self.line(&[&format!("{attribute}for (uint {counter} = {start}; {counter} < {end}; {counter}")]);
        if self.entry.stage == Stage::MeshEXT {
            self.push(" += ");
            self.thread_sizes(" * ", true);
        } else {
            self.push("++");
        }
        self.push(")");
        self.text.open();
        body(self, &format!("[{counter}]"))?;
        self.text.close();
        Ok(())
    }

    /// `groupshared` takes no initializer. The only one that SPIR-V allows is zero.
    fn clear_shared_memory(&mut self) -> Result<()> {
        let module = self.module;
        let is_cleared = |&id: &Id| {
            matches!(module.get(id), Some(Variable { class: StorageClass::Workgroup, initializer: Some(_) }))
        };
        let cleared: Vec<Id> =
            module.variables().into_iter().filter(is_cleared).filter(|&id| self.is_named(id)).collect();
        for &variable in &cleared {
            self.text.line();
            self.name(variable);
            self.push(" = ");
            self.zero(module.held_type(variable).unwrap_or_default(), Precedence::Any)?;
            self.push(";");
        }
        let is_mesh = self.entry.stage == Stage::MeshEXT;
        if is_mesh {
            self.line(&[&format!("{} = 0u;", self.stage.counts)]);
        }
        if is_mesh || !cleared.is_empty() {
            self.line(&["GroupMemoryBarrierWithGroupSync();"]);
        }
        Ok(())
    }

    fn mesh_parameters(&mut self, parameters: &mut Vec<String>) {
        let [vertices, primitives] =
            [Mode::OutputVertices, Mode::OutputPrimitivesEXT].map(|it| self.mode_number(it).max(1));
        let corners = by_mode(self.module, &[(Mode::OutputLinesEXT, 2)]).unwrap_or(3);
        self.stage.indices = self.names.fresh_global("index_output");
        parameters.extend(self.stage.parameter.iter().map(|payload| format!("in payload {payload}")));
        parameters.push(format!("out vertices {}[{vertices}]", self.declared(Group::Output)));
        if self.has(Group::PrimitiveOutput) {
            parameters.push(format!("out primitives {}[{primitives}]", self.declared(Group::PrimitiveOutput)));
        }
        parameters.push(format!("out indices uint{corners} {}[{primitives}]", self.stage.indices));
    }

    /// Direct3D lets no output be read, or written before the mesh has its size, so they wait in shared memory.
    fn mesh_outputs(&mut self) -> Result<()> {
        let counts = self.stage.counts.clone();
        let input = self.stage.holders[Group::Input as usize].clone();
        let first = self.plan.interface.group_index.replace("{$}", &input);
        self.line(&["GroupMemoryBarrierWithGroupSync();"]);
        self.line(&[&format!("SetMeshOutputCounts({counts}.x, {counts}.y);")]);
        let has_primitives = self.has(Group::PrimitiveOutput) || self.plan.interface.indices.is_some();
        for (group, count) in
            [(Group::Output, "x"), (Group::PrimitiveOutput, "y")].into_iter().take(1 + usize::from(has_primitives))
        {
            self.each(["", &first, &format!("{counts}.{count}")], |printer, element| {
                let holder = [&printer.stage.holders[group as usize], element].concat();
                let interface = &printer.plan.interface;
                // DXC asks that every member be written.
                for slot in interface[group].slots.iter().filter(|slot| !interface[group].is_linked(slot)) {
                    printer.line(&[&format!("{holder}.{} = 0.0f;", slot.name)]);
                }
                printer.copy(group, &holder, element)?;
                if group == Group::PrimitiveOutput && interface.indices.is_some() {
                    let [target, source] = [&printer.stage.indices, printer.names.get(interface.indices)];
                    printer.line(&[&format!("{target}{element} = {source}{element};")]);
                }
                Ok(())
            })?;
        }
        Ok(())
    }
}
