//! The built-in inputs and outputs.

use spirant_ir::view::Store;
use spirant_ir::{Id, Type};
use spirant_spirv::{BuiltIn, Capability, ExecutionMode, ExecutionModel, StorageClass};

use super::table::{BUILT_INS, Row};
use super::{Group, Planner, Port, Slot};
use crate::hlsl::bindings::Binding;
use crate::hlsl::facts::{mode, shaped};
use crate::hlsl::tessellation::{Domain, control_points};
use crate::{Refusal, Result};

/// The first vertex and the first instance: the member of the constant buffer, and the semantic in model 6.8.
const BASES: [(&str, &str); 2] =
    [("SPIRV_Cross_BaseVertex", "SV_StartVertexLocation"), ("SPIRV_Cross_BaseInstance", "SV_StartInstanceLocation")];

impl Planner<'_> {
    pub(super) fn add_built_ins(&mut self, ports: Vec<Port>) -> Result<()> {
        let mut rows = Vec::new();
        for port in ports.into_iter().filter(|port| self.is_needed(*port)) {
            let built_in = self.module.built_in(port.variable).expect("it is a built-in");
            let number =
                BUILT_INS.iter().position(|row| row.built_in == built_in && row.since <= self.own.shader_model);
            rows.push((number.ok_or_else(|| Refusal::new(port.variable, format!("built-in {built_in:?}")))?, port));
        }
        rows.sort_by_key(|&(number, _)| number);
        let has_position = rows.iter().any(|&(number, _)| BUILT_INS[number].built_in == BuiltIn::FragCoord);
        rows.into_iter().try_for_each(|(number, port)| self.add_built_in(port, BUILT_INS[number], has_position))?;
        self.add_required()
    }

    fn is_needed(&self, port: Port) -> bool {
        self.is_used[port.variable]
            && match self.module.built_in(port.variable) {
                Some(BuiltIn::ClipDistance) => self.module.has_capability(Capability::ClipDistance),
                Some(BuiltIn::CullDistance) => self.module.has_capability(Capability::CullDistance),
                _ => true,
            }
    }

    /// What Direct3D asks for, or the entry point needs, whether or not the module uses it.
    fn add_required(&mut self) -> Result<()> {
        use ExecutionModel as Stage;
        let float = self.module.float_type(32);
        let position = self.module.vector_type(float, 4);
        let never_empty: &[Group] = match self.stage {
            Stage::Geometry | Stage::TessellationControl => &[Group::VertexInput, Group::Output],
            Stage::TessellationEvaluation => &[Group::Output],
            _ => &[],
        };
        for &group in never_empty {
            if self.interface[group].slots.is_empty() {
                self.system_value(group, position, "position", "SV_Position", String::new());
            }
        }
        let uint = self.module.int_type(32, false);
        let levels = match self.stage {
            Stage::TessellationControl => Group::PatchOutput,
            Stage::TessellationEvaluation => Group::PatchInput,
            Stage::MeshEXT => {
                self.system_value(Group::Output, position, "position", "SV_Position", String::new());
                self.interface.group_index =
                    self.system_value(Group::Input, uint, "local_index", "SV_GroupIndex", "".into());
                return Ok(());
            }
            _ => return Ok(()),
        };
        [BuiltIn::TessLevelOuter, BuiltIn::TessLevelInner]
            .into_iter()
            .try_for_each(|it| self.levels(levels, it).map(drop))
    }

    /// A template for the member with a semantic, which is added if there is none.
    fn system_value(&mut self, group: Group, ty: Id, name: &str, semantic: &str, modifiers: String) -> String {
        match self.interface[group].slots.iter().find(|slot| slot.semantic == semantic) {
            Some(slot) => ["{$}.", &slot.name].concat(),
            None => self.add(group, Slot { modifiers, ty, name: name.into(), semantic: semantic.into() }),
        }
    }

    fn add_built_in(&mut self, port: Port, row: Row, has_position: bool) -> Result<()> {
        use BuiltIn as B;
        let is_input = port.group.is_input();
        let side = match row.built_in {
            _ if port.group == Group::VertexInput => "in_",
            B::SampleMask | B::PrimitiveId if !is_input => "out_",
            _ => "",
        };
        self.module.name(port.variable, &[side, row.name].concat());
        let has_mode = |wanted| mode(self.module, wanted).is_some();
        match row.built_in {
            B::PointSize if !is_input => self.check_point_size(port)?,
            B::ClipDistance | B::CullDistance => self.add_distances(port, row.name, row.semantic)?,
            B::TessLevelOuter | B::TessLevelInner => {
                for (index, level) in self.levels(port.group, row.built_in)?.into_iter().enumerate() {
                    self.link(port, format!("[{index}]"), level);
                }
            }
            // It changes when the invocation is demoted.
            B::HelperInvocation => self.interface.calls.push((port.variable, row.value)),
            B::NumWorkgroups => {
                let place = self.own.workgroup_count_register;
                self.bindings.push(Binding::added("SPIRV_Cross_NumWorkgroups", vec![(port.variable, 0)], place));
            }
            B::PrimitiveLineIndicesEXT | B::PrimitiveTriangleIndicesEXT => self.interface.indices = port.variable,
            B::InvocationId if self.stage == ExecutionModel::TessellationControl => {
                self.interface.control_point = port.variable;
            }
            // After early tests, Vulkan ignores it.
            B::FragDepth if has_mode(ExecutionMode::EarlyFragmentTests) => {}
            // These are only hints, and would need the position to be taken at the centroid.
            B::FragDepth if !has_position && has_mode(ExecutionMode::DepthGreater) => {
                self.add_linked(port, Row { semantic: "SV_DepthGreaterEqual", ..row })?;
            }
            B::FragDepth if !has_position && has_mode(ExecutionMode::DepthLess) => {
                self.add_linked(port, Row { semantic: "SV_DepthLessEqual", ..row })?;
            }
            _ => self.add_linked(port, row)?,
        }
        Ok(())
    }

    /// One that is copied in one piece.
    fn add_linked(&mut self, port: Port, row: Row) -> Result<()> {
        let mut part = if row.built_in == BuiltIn::SampleMask { "[0]" } else { "" };
        let mut slot = String::new();
        if !row.semantic.is_empty() {
            let mut ty = self.system_type(port, row.built_in);
            let mut modifiers = if self.module.is_float(ty) { self.modifiers(port, ty) } else { String::new() };
            match row.built_in {
                BuiltIn::TessCoord if Domain::of(self.module, self.own)?.coordinates == 2 => {
                    ty = self.module.vector_type(self.module.component_type(ty), 2);
                    part = ".xy";
                }
                BuiltIn::BaryCoordNoPerspKHR => modifiers += "noperspective ",
                BuiltIn::FragCoord if self.is_per_sample => modifiers = "sample ".into(),
                _ => {}
            }
            slot = self.system_value(port.group, ty, row.name, row.semantic, modifiers);
        }
        let value = self.value(port, row)?.replace('%', &slot);
        self.link(port, part, value);
        Ok(())
    }

    /// The template for a built-in, where that depends on the module or the options.
    fn value(&mut self, port: Port, row: Row) -> Result<String> {
        use BuiltIn as B;
        let has_bases = self.own.base_vertex_and_instance || self.own.shader_model >= 68;
        let refuse = |what| Err(Refusal::new(port.variable, what));
        Ok(match (row.built_in, self.row_length) {
            (B::PointCoord, _) if !self.own.ignore_point_coord => {
                return refuse("coordinate within a point; the setting ignore-point-coord takes its centre");
            }
            // Drivers fill waves in the order of the index only where the workgroup is one row.
            (B::SubgroupId | B::NumSubgroups, None) => {
                return refuse("way to number the waves of a workgroup of this shape");
            }
            (B::NumSubgroups, Some(length)) => format!("({length}u + WaveGetLaneCount() - 1u) / WaveGetLaneCount()"),
            (B::PatchVertices, _) => control_points(self.own)?.to_string(),
            (B::BaseVertex, _) => self.base(0),
            (B::BaseInstance, _) => self.base(1),
            (B::VertexId | B::VertexIndex, _) if has_bases => format!("% + {}", self.base(0)),
            (B::InstanceIndex, _) if has_bases => format!("% + {}", self.base(1)),
            (B::FragCoord, _) if mode(self.module, ExecutionMode::PixelCenterInteger).is_some() => {
                "float4(%.xy - 0.5f, %.z, 1.0f / %.w)".into()
            }
            // Direct3D gives the coverage of the whole pixel.
            (B::SampleMask, _) if self.is_per_sample && port.group.is_input() => {
                let uint = self.module.int_type(32, false);
                format!("% & 1u << {}", self.system_value(port.group, uint, "sample_id", "SV_SampleIndex", "".into()))
            }
            _ => row.value.into(),
        })
    }

    /// The integers among system values are unsigned.
    fn system_type(&mut self, port: Port, built_in: BuiltIn) -> Id {
        let uint = self.module.int_type(32, false);
        let ty = self.module.innermost(port.ty);
        match self.module.ty(self.module.component_type(ty)) {
            _ if matches!(built_in, BuiltIn::SamplePosition | BuiltIn::FullyCoveredEXT) => uint,
            Type::Int { .. } => shaped(self.module, uint, self.module.component_count(ty)),
            _ => ty,
        }
    }

    fn check_point_size(&self, port: Port) -> Result<()> {
        let module = &*self.module;
        let sets_other = |&id: &Id| {
            let store = module.get::<Store>(id).filter(|store| module.root(store.pointer) == port.variable);
            store.is_some_and(|store| module.number(store.value).is_none_or(|size| size.as_f64() > 1.0))
        };
        match module.code().find(sets_other) {
            Some(store) if !self.own.ignore_point_size => {
                Err(Refusal::new(store, "points of a size other than 1; the setting ignore-point-size drops the size"))
            }
            _ => Ok(()),
        }
    }

    /// Four of them share a member.
    fn add_distances(&mut self, port: Port, name: &str, semantic: &str) -> Result<()> {
        let count = self.module.element_count(port.ty).filter(|&count| count <= 8);
        let count = count.ok_or_else(|| Refusal::new(port.variable, "such number of clip or cull distances"))?;
        for index in 0..count {
            let number = index / 4;
            let ty = shaped(self.module, self.module.innermost(port.ty), (count - 4 * number).min(4));
            let [name, semantic] = [name, semantic].map(|stem| format!("{stem}{number}"));
            let slot = self.system_value(port.group, ty, &name, &semantic, String::new());
            self.link(port, format!("[{index}]"), format!("{slot}.{}", ["x", "y", "z", "w"][index as usize % 4]));
        }
        Ok(())
    }

    /// A template for each of the outer or inner levels that the domain has.
    fn levels(&mut self, group: Group, built_in: BuiltIn) -> Result<Vec<String>> {
        let domain = Domain::of(self.module, self.own)?;
        let count = if built_in == BuiltIn::TessLevelOuter { domain.outer_levels } else { domain.inner_levels };
        let Some(&Row { name, semantic, .. }) = BUILT_INS.iter().find(|row| row.built_in == built_in && count > 0)
        else {
            return Ok(Vec::new());
        };
        let float = self.module.float_type(32);
        let length = self.module.uint(count);
        let ty = self.module.array_type(float, length);
        let slot = self.system_value(group, ty, name, semantic, String::new());
        Ok((0..count).map(|index| format!("{slot}[{index}]")).collect())
    }

    /// A template for one of [`BASES`].
    fn base(&mut self, which: usize) -> String {
        let (name, semantic) = BASES[which];
        if self.own.shader_model >= 68 && !self.own.base_vertex_and_instance {
            let ty = self.module.int_type(32, which == 0);
            return self.system_value(
                Group::Input,
                ty,
                ["base_vertex", "base_instance"][which],
                semantic,
                String::new(),
            );
        }
        if !self.bindings.iter().any(|it| self.module.stated_name(it.variable()) == BASES[0].0) {
            let int = self.module.int_type(32, true);
            let members = BASES.into_iter().zip([0, 4]).map(|((name, _), offset)| {
                let variable = self.module.global_variable(StorageClass::Uniform, int, None);
                self.module.name(variable, name);
                (variable, offset)
            });
            self.bindings.push(Binding::added(
                "SPIRV_Cross_VertexInfo",
                members.collect(),
                self.own.draw_info_register,
            ));
        }
        name.into()
    }
}
