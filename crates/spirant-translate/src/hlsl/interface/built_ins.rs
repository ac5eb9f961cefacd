//! The built-in inputs and outputs.

use spirant_ir::view::Store;
use spirant_ir::{Id, Type};
use spirant_spirv::{BuiltIn, Capability, ExecutionMode, ExecutionModel, StorageClass};

use super::{Group, Planner, Port, Slot};
use crate::hlsl::bindings::Binding;
use crate::hlsl::facts::{mode, shaped};
use crate::hlsl::tessellation::{Domain, control_points};
use crate::{Refusal, Result};

/// A built-in, what its variable is called, its semantic if it has one, the first model with it, and its value, in
/// which `%` is the member with that semantic.
type Row = (BuiltIn, &'static str, &'static str, u32, &'static str);

/// Members are declared in this order.
#[rustfmt::skip]
const BUILT_INS: &[Row] = {
    use BuiltIn as B;
    &[
        (B::Position,                  "position",            "SV_Position",               50, "%"),
        (B::FragCoord,                 "frag_coord",          "SV_Position",               50, "float4(%.xyz, 1.0f / %.w)"),
        (B::PointSize,                 "point_size",          "",                          50, "1.0f"),
        (B::ClipDistance,              "clip_distance",       "SV_ClipDistance",           50, "%"),
        (B::CullDistance,              "cull_distance",       "SV_CullDistance",           50, "%"),
        (B::Layer,                     "layer",               "SV_RenderTargetArrayIndex", 50, "%"),
        (B::ViewportIndex,             "viewport_index",      "SV_ViewportArrayIndex",     50, "%"),
        (B::PrimitiveId,               "primitive_id",        "SV_PrimitiveID",            50, "%"),
        (B::PrimitiveShadingRateKHR,   "shading_rate",        "SV_ShadingRate",            64, "%"),
        (B::ShadingRateKHR,            "shading_rate",        "SV_ShadingRate",            64, "%"),
        (B::CullPrimitiveEXT,          "is_culled",           "SV_CullPrimitive",          65, "%"),
        (B::VertexId,                  "vertex_id",           "SV_VertexID",               50, "%"),
        (B::VertexIndex,               "vertex_index",        "SV_VertexID",               50, "%"),
        (B::InstanceId,                "instance_id",         "SV_InstanceID",             50, "%"),
        (B::InstanceIndex,             "instance_index",      "SV_InstanceID",             50, "%"),
        (B::BaseVertex,                "base_vertex",         "",                          50, ""),
        (B::BaseInstance,              "base_instance",       "",                          50, ""),
        (B::InvocationId,              "invocation_id",       "SV_GSInstanceID",           50, "%"),
        (B::TessLevelOuter,            "outer_levels",        "SV_TessFactor",             50, "%"),
        (B::TessLevelInner,            "inner_levels",        "SV_InsideTessFactor",       50, "%"),
        (B::TessCoord,                 "tess_coord",          "SV_DomainLocation",         50, "%"),
        (B::PatchVertices,             "patch_vertices",      "",                          50, ""),
        (B::FrontFacing,               "is_front_facing",     "SV_IsFrontFace",            50, "%"),
        (B::SampleId,                  "sample_id",           "SV_SampleIndex",            50, "%"),
        (B::SamplePosition,            "sample_position",     "SV_SampleIndex",            50, "GetRenderTargetSamplePosition(%) + 0.5f"),
        (B::SampleMask,                "sample_mask",         "SV_Coverage",               50, "%"),
        (B::FullyCoveredEXT,           "is_fully_covered",    "SV_InnerCoverage",          51, "%"),
        (B::PointCoord,                "point_coord",         "",                          50, "0.5f"),
        (B::HelperInvocation,          "is_helper",           "",                          60, "IsHelperLane()"),
        (B::BaryCoordKHR,              "barycentrics",        "SV_Barycentrics0",          61, "%"),
        (B::BaryCoordNoPerspKHR,       "linear_barycentrics", "SV_Barycentrics1",          61, "%"),
        (B::FragDepth,                 "frag_depth",          "SV_Depth",                  50, "%"),
        (B::FragStencilRefEXT,         "stencil_reference",   "SV_StencilRef",             50, "%"),
        (B::ViewIndex,                 "view_index",          "SV_ViewID",                 61, "%"),
        (B::DeviceIndex,               "device_index",        "",                          50, "0"),
        (B::WorkgroupId,               "workgroup_id",        "SV_GroupID",                50, "%"),
        (B::LocalInvocationId,         "local_id",            "SV_GroupThreadID",          50, "%"),
        (B::GlobalInvocationId,        "global_id",           "SV_DispatchThreadID",       50, "%"),
        (B::LocalInvocationIndex,      "local_index",         "SV_GroupIndex",             50, "%"),
        (B::NumWorkgroups,             "SPIRV_Cross_NumWorkgroups_1_count", "",            50, ""),
        (B::PrimitiveLineIndicesEXT,   "line_indices",        "",                          65, ""),
        (B::PrimitiveTriangleIndicesEXT, "triangle_indices",  "",                          65, ""),
        (B::SubgroupId,                "wave_index",          "SV_GroupIndex",             60, "% / WaveGetLaneCount()"),
        (B::NumSubgroups,              "wave_count",          "",                          60, ""),
        (B::SubgroupSize,              "lane_count",          "",                          60, "WaveGetLaneCount()"),
        (B::SubgroupLocalInvocationId, "lane_index",          "",                          60, "WaveGetLaneIndex()"),
        (B::SubgroupEqMask,            "this_lane",           "", 60, "{@lane_range}(WaveGetLaneIndex(), WaveGetLaneIndex() + 1u)"),
        (B::SubgroupLtMask,            "lower_lanes",         "", 60, "{@lane_range}(0u, WaveGetLaneIndex())"),
        (B::SubgroupLeMask,            "lanes_up_to_this",    "", 60, "{@lane_range}(0u, WaveGetLaneIndex() + 1u)"),
        (B::SubgroupGtMask,            "higher_lanes",        "", 60, "{@lane_range}(WaveGetLaneIndex() + 1u, WaveGetLaneCount())"),
        (B::SubgroupGeMask,            "lanes_from_this",     "", 60, "{@lane_range}(WaveGetLaneIndex(), WaveGetLaneCount())"),
    ]
};

/// The first vertex and the first instance: the member of the constant buffer, and the semantic in model 6.8.
const BASES: [(&str, &str); 2] =
    [("SPIRV_Cross_BaseVertex", "SV_StartVertexLocation"), ("SPIRV_Cross_BaseInstance", "SV_StartInstanceLocation")];

impl Planner<'_> {
    pub(super) fn add_built_ins(&mut self, ports: Vec<Port>) -> Result<()> {
        let mut rows = Vec::new();
        for port in ports.into_iter().filter(|port| self.is_needed(*port)) {
            let built_in = self.module.built_in(port.variable).expect("it is a built-in");
            let number = BUILT_INS.iter().position(|row| row.0 == built_in && row.3 <= self.own.shader_model);
            rows.push((number.ok_or_else(|| Refusal::new(port.variable, format!("built-in {built_in:?}")))?, port));
        }
        rows.sort_by_key(|&(number, _)| number);
        let has_position = rows.iter().any(|&(number, _)| BUILT_INS[number].0 == BuiltIn::FragCoord);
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
            ExecutionModel::MeshEXT => {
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
        let (built_in, name, mut semantic, _, value) = row;
        let is_shadowed = !port.group.is_input() && matches!(built_in, B::SampleMask | B::PrimitiveId)
            || port.group == Group::VertexInput;
        let side = if port.group.is_input() { "in_" } else { "out_" };
        self.module.name(port.variable, &[if is_shadowed { side } else { "" }, name].concat());
        let mut value = String::from(value);
        match built_in {
            B::PointSize if !port.group.is_input() => return self.check_point_size(port),
            B::PointCoord if !self.own.ignore_point_coord => {
                return Err(Refusal::new(
                    port.variable,
                    "coordinate within a point; the setting ignore-point-coord takes its centre",
                ));
            }
            B::ClipDistance | B::CullDistance => return self.add_distances(port, name, semantic),
            B::TessLevelOuter | B::TessLevelInner => {
                for (index, level) in self.levels(port.group, built_in)?.into_iter().enumerate() {
                    self.link(port, format!("[{index}]"), level);
                }
                return Ok(());
            }
            B::HelperInvocation | B::NumWorkgroups | B::PrimitiveLineIndicesEXT | B::PrimitiveTriangleIndicesEXT => {
                self.add_unlinked(port, row);
                return Ok(());
            }
            B::InvocationId if self.stage == ExecutionModel::TessellationControl => {
                self.interface.control_point = port.variable;
                return Ok(());
            }
            // Drivers fill waves in the order of the index only where the workgroup is one row.
            B::SubgroupId | B::NumSubgroups => {
                let lacked = || Refusal::new(port.variable, "way to number the waves of a workgroup of this shape");
                let length = self.row_length.ok_or_else(lacked)?;
                if built_in == B::NumSubgroups {
                    value = format!("({length}u + WaveGetLaneCount() - 1u) / WaveGetLaneCount()");
                }
            }
            B::PatchVertices => value = control_points(self.own)?.to_string(),
            B::BaseVertex | B::BaseInstance => value = self.base(usize::from(built_in == B::BaseInstance)),
            B::VertexId | B::VertexIndex | B::InstanceIndex
                if self.own.base_vertex_and_instance || self.own.shader_model >= 68 =>
            {
                value = format!("% + {}", self.base(usize::from(built_in == B::InstanceIndex)));
            }
            B::FragCoord if mode(self.module, ExecutionMode::PixelCenterInteger).is_some() => {
                value = "float4(%.xy - 0.5f, %.z, 1.0f / %.w)".into();
            }
            // These are only hints, and would need the position to be taken at the centroid.
            B::FragDepth if !has_position && mode(self.module, ExecutionMode::DepthGreater).is_some() => {
                semantic = "SV_DepthGreaterEqual";
            }
            B::FragDepth if !has_position && mode(self.module, ExecutionMode::DepthLess).is_some() => {
                semantic = "SV_DepthLessEqual";
            }
            _ => {}
        }
        let mut part = if built_in == B::SampleMask { "[0]" } else { "" };
        if !semantic.is_empty() {
            let mut ty = self.system_type(port, built_in);
            if built_in == B::TessCoord && Domain::of(self.module, self.own)?.coordinates == 2 {
                ty = self.module.vector_type(self.module.component_type(ty), 2);
                part = ".xy";
            }
            let mut modifiers = if self.module.is_float(ty) { self.modifiers(port, ty) } else { String::new() };
            if built_in == B::BaryCoordNoPerspKHR {
                modifiers += "noperspective ";
            }
            value = value.replace('%', &self.system_value(port.group, ty, name, semantic, modifiers));
        }
        self.link(port, part, value);
        Ok(())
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

    fn add_unlinked(&mut self, Port { variable, .. }: Port, (built_in, .., value): Row) {
        match built_in {
            // It changes when the invocation is demoted.
            BuiltIn::HelperInvocation => self.interface.calls.push((variable, value)),
            BuiltIn::NumWorkgroups => {
                let place = self.own.workgroup_count_register;
                self.bindings.push(Binding::added("SPIRV_Cross_NumWorkgroups", vec![(variable, 0)], place));
            }
            _ => self.interface.indices = variable,
        }
    }

    fn check_point_size(&self, port: Port) -> Result<()> {
        let module = &*self.module;
        let sets_other = |&id: &Id| {
            let store = module.get::<Store>(id).filter(|store| module.root(store.pointer) == port.variable);
            store.is_some_and(|store| module.number(store.value).is_none_or(|size| size.as_f64() > 1.0))
        };
        match module.functions.iter().flat_map(|function| function.body()).find(sets_other) {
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
        let Some(&(_, name, semantic, ..)) = BUILT_INS.iter().find(|row| row.0 == built_in && count > 0) else {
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
