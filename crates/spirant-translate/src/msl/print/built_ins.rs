//! Built-in inputs and outputs. An input is a formula, in which `{attribute}` is the parameter that has that attribute.

use spirant_ir::Id;
use spirant_spirv::{BuiltIn, ExecutionMode, ExecutionModel, Op};

use super::Printer;
use crate::interface::{Qualifiers, Varying};
use crate::msl::options::Since;
use crate::msl::passes::Leaf;
use crate::{Refusal, Result};

const ALWAYS: Since = Since(20, 20);

/// The attributes of parameters, with their types.
const PARAMETERS: &[(&str, &str, Since)] = &[
    ("vertex_id", "uint", ALWAYS),
    ("instance_id", "uint", ALWAYS),
    ("base_vertex", "uint", ALWAYS),
    ("base_instance", "uint", ALWAYS),
    ("position", "float4", ALWAYS),
    ("front_facing", "bool", ALWAYS),
    ("point_coord", "float2", ALWAYS),
    ("sample_id", "uint", ALWAYS),
    ("sample_mask", "uint", ALWAYS),
    ("sample_mask, post_depth_coverage", "uint", Since(23, 20)),
    ("render_target_array_index", "uint", ALWAYS),
    ("viewport_array_index", "uint", ALWAYS),
    ("primitive_id", "uint", Since(22, 23)),
    ("thread_position_in_grid", "uint3", ALWAYS),
    ("thread_position_in_threadgroup", "uint3", ALWAYS),
    ("thread_index_in_threadgroup", "uint", ALWAYS),
    ("threadgroup_position_in_grid", "uint3", ALWAYS),
    ("threadgroups_per_grid", "uint3", ALWAYS),
    ("grid_origin", "uint3", ALWAYS),
    ("thread_execution_width", "uint", ALWAYS),
    ("threads_per_simdgroup", "uint", Since(22, 22)),
    ("thread_index_in_simdgroup", "uint", Since(20, 22)),
    ("simdgroup_index_in_threadgroup", "uint", Since(20, 22)),
    ("simdgroups_per_threadgroup", "uint", Since(20, 22)),
    ("thread_index_in_quadgroup", "uint", ALWAYS),
    ("quadgroup_index_in_threadgroup", "uint", ALWAYS),
    ("quadgroups_per_threadgroup", "uint", ALWAYS),
];

/// The type and the attribute of an output.
pub(super) fn output(built_in: BuiltIn) -> Option<(&'static str, &'static str)> {
    Some(match built_in {
        BuiltIn::Position => ("float4", "position"),
        BuiltIn::PointSize => ("float", "point_size"),
        BuiltIn::Layer => ("uint", "render_target_array_index"),
        BuiltIn::ViewportIndex => ("uint", "viewport_array_index"),
        BuiltIn::PrimitiveId => ("uint", "primitive_id"),
        BuiltIn::CullPrimitiveEXT => ("bool", "primitive_culled"),
        BuiltIn::FragDepth => ("float", "depth(any)"),
        BuiltIn::FragStencilRefEXT => ("uint", "stencil"),
        BuiltIn::SampleMask => ("uint", "sample_mask"),
        _ => return None,
    })
}

pub(super) fn lacked(varying: &Varying, built_in: BuiltIn) -> Refusal {
    Refusal::new(
        varying.variable,
        format!("built-in {} {built_in:?}", if varying.is_input { "input" } else { "output" }),
    )
}

/// The name that GLSL has for it, whatever the module calls its block.
pub(super) fn name_of(varying: &Varying, built_in: BuiltIn) -> String {
    match varying.name.rfind("gl_") {
        Some(start) => varying.name[start..].into(),
        None => format!("gl_{built_in:?}"),
    }
}

impl Printer<'_> {
    pub fn built_ins(&mut self, leaves: &[&Leaf]) -> Result<()> {
        let mut outputs = Vec::new();
        for leaf in leaves {
            let Some(built_in) = leaf.varying.built_in.filter(|_| self.is_reached(leaf.variable)) else { continue };
            match built_in {
                BuiltIn::ClipDistance | BuiltIn::CullDistance => self.distances(leaf, built_in)?,
                _ if leaf.varying.is_input => self.built_in_input(leaf, built_in)?,
                _ => self.built_in_output(leaf, *outputs.push_mut(built_in))?,
            }
        }
        let is_fragment = self.entry.stage == ExecutionModel::Fragment;
        if is_fragment && self.options.shades_samples {
            self.fill("{sample_id}", self.entry.function)?;
        }
        if is_fragment && self.options.sample_mask != u32::MAX && !outputs.contains(&BuiltIn::SampleMask) {
            let member = self.stage_member(false, "uint", "gl_SampleMask", "[[sample_mask]]");
            self.frame.epilogue.push(format!("{member} = {:#x}u", self.options.sample_mask));
        }
        // Metal takes no vertex without a position.
        if !is_fragment && !self.frame.outputs.lines.is_empty() && !outputs.contains(&BuiltIn::Position) {
            self.stage_member(false, "float4", "gl_Position", "[[position]]");
        }
        Ok(())
    }

    fn is_per_sample(&self) -> bool {
        let asks = |Leaf { varying, .. }: &Leaf| {
            let is_of_sample = matches!(varying.built_in, Some(BuiltIn::SampleId | BuiltIn::SamplePosition));
            varying.is_used && varying.is_input && (is_of_sample || varying.qualifiers.contains(Qualifiers::SAMPLE))
        };
        self.options.shades_samples || self.plan.leaves.iter().any(asks)
    }

    fn formula(&mut self, built_in: BuiltIn) -> Result<Option<String>> {
        let options = self.options;
        Ok(Some(match built_in {
            BuiltIn::VertexIndex | BuiltIn::VertexId => "{vertex_id}".into(),
            BuiltIn::InstanceIndex => "{instance_id}".into(),
            BuiltIn::InstanceId => "{instance_id} - {base_instance}".into(),
            BuiltIn::BaseVertex => "{base_vertex}".into(),
            BuiltIn::BaseInstance => "{base_instance}".into(),
            BuiltIn::FragCoord => {
                let is_whole = self.entry.has_mode(self.module, ExecutionMode::PixelCenterInteger);
                match (self.is_per_sample(), is_whole) {
                    (true, _) => format!(
                        "{{position}} + float4(get_sample_position({{sample_id}}) - {}, 0.0, 0.0)",
                        if is_whole { "1.0" } else { "0.5" }
                    ),
                    (false, true) => "{position} - float4(0.5, 0.5, 0.0, 0.0)".into(),
                    (false, false) => "{position}".into(),
                }
            }
            BuiltIn::FrontFacing => "{front_facing}".into(),
            BuiltIn::PointCoord => "{point_coord}".into(),
            BuiltIn::SampleId => "{sample_id}".into(),
            BuiltIn::SamplePosition => "get_sample_position({sample_id})".into(),
            BuiltIn::SampleMask => {
                let is_late = self.entry.has_mode(self.module, ExecutionMode::PostDepthCoverage);
                let own = if self.is_per_sample() { " & (1u << {sample_id})" } else { "" };
                let fixed = if options.sample_mask == u32::MAX {
                    String::new()
                } else {
                    format!(" & {:#x}u", options.sample_mask)
                };
                format!("{{sample_mask{}}}{own}{fixed}", if is_late { ", post_depth_coverage" } else { "" })
            }
            BuiltIn::Layer => "{render_target_array_index}".into(),
            BuiltIn::ViewportIndex => "{viewport_array_index}".into(),
            BuiltIn::PrimitiveId => "{primitive_id}".into(),
            BuiltIn::HelperInvocation if options.has(Since(21, 23)) => "simd_is_helper_thread()".into(),
            BuiltIn::ViewIndex if !options.view_is_device => "0u".into(),
            BuiltIn::ViewIndex | BuiltIn::DeviceIndex => format!("{}u", options.device_index),
            BuiltIn::GlobalInvocationId if options.dispatch_base => {
                format!("{{thread_position_in_grid}} + {{grid_origin}} * uint3({})", self.workgroup_size()?.join(", "))
            }
            BuiltIn::GlobalInvocationId => "{thread_position_in_grid}".into(),
            BuiltIn::WorkgroupId if options.dispatch_base => "{threadgroup_position_in_grid} + {grid_origin}".into(),
            BuiltIn::WorkgroupId => "{threadgroup_position_in_grid}".into(),
            BuiltIn::LocalInvocationId => "{thread_position_in_threadgroup}".into(),
            BuiltIn::LocalInvocationIndex => "{thread_index_in_threadgroup}".into(),
            BuiltIn::NumWorkgroups => "{threadgroups_per_grid}".into(),
            _ if self.entry.stage == ExecutionModel::Vertex => return Ok(None),
            _ => return self.subgroup_formula(built_in),
        }))
    }

    fn subgroup_formula(&mut self, built_in: BuiltIn) -> Result<Option<String>> {
        let options = self.options;
        let is_fragment = self.entry.stage == ExecutionModel::Fragment;
        let group = if options.has_quad_subgroups() { "quadgroup" } else { "simdgroup" };
        let lane = if options.emulates_subgroups { "0u".into() } else { format!("{{thread_index_in_{group}}}") };
        let size = match options.subgroup_size {
            _ if options.emulates_subgroups => "1u".into(),
            Some(size) => format!("{size}u"),
            None if options.has_quad_subgroups() => "4u".into(),
            None => String::from(if is_fragment { "{threads_per_simdgroup}" } else { "{thread_execution_width}" }),
        };
        if is_fragment && !options.has(Since(22, 22)) {
            return Ok(None);
        }
        let mask = match built_in {
            BuiltIn::SubgroupSize => return Ok(Some(size)),
            BuiltIn::SubgroupLocalInvocationId => return Ok(Some(lane)),
            BuiltIn::SubgroupId if options.emulates_subgroups => {
                return Ok(Some("{thread_index_in_threadgroup}".into()));
            }
            BuiltIn::SubgroupId => return Ok(Some(format!("{{{group}_index_in_threadgroup}}"))),
            BuiltIn::NumSubgroups if options.emulates_subgroups => return Ok(Some(self.thread_count()?)),
            BuiltIn::NumSubgroups => return Ok(Some(format!("{{{group}s_per_threadgroup}}"))),
            BuiltIn::SubgroupEqMask => format!("lanes_below({lane} + 1u) ^ lanes_below({lane})"),
            BuiltIn::SubgroupGeMask => format!("lanes_below({size}) ^ lanes_below({lane})"),
            BuiltIn::SubgroupGtMask => format!("lanes_below({size}) ^ lanes_below({lane} + 1u)"),
            BuiltIn::SubgroupLeMask => format!("lanes_below({lane} + 1u)"),
            BuiltIn::SubgroupLtMask => format!("lanes_below({lane})"),
            _ => return Ok(None),
        };
        self.helpers.need("lanes_below");
        Ok(Some(mask))
    }

    fn workgroup_size(&mut self) -> Result<Vec<String>> {
        self.plan.workgroup_size.iter().map(|&size| self.capture(|printer| printer.atom(size))).collect()
    }

    pub fn thread_count(&mut self) -> Result<String> {
        let mut sizes = self.workgroup_size()?;
        sizes.retain(|size| size != "1u");
        Ok(if sizes.is_empty() { "1u".into() } else { sizes.join(" * ") })
    }

    /// A formula with the names of parameters in it, which are added as they are needed.
    pub fn fill(&mut self, formula: &str, at: Id) -> Result<String> {
        let mut filled = String::new();
        for (number, piece) in formula.split(['{', '}']).enumerate() {
            filled += &if number % 2 == 0 { piece.into() } else { self.built_in_parameter(piece, None, at)? };
        }
        Ok(filled)
    }

    fn built_in_parameter(&mut self, attribute: &str, name: Option<String>, at: Id) -> Result<String> {
        if let Some((_, name)) = self.frame.built_ins.iter().find(|known| known.0 == attribute) {
            return Ok(name.clone());
        }
        let &(attribute, ty, since) =
            PARAMETERS.iter().find(|row| row.0 == attribute).expect("formulas name only these");
        self.options.require(since, at, &format!("`[[{attribute}]]`"))?;
        let name = name.unwrap_or_else(|| self.names.fresh_global(attribute.split(',').next().unwrap_or(attribute)));
        self.frame.parameters.push(format!("{ty} {name} [[{attribute}]]"));
        self.frame.built_ins.push((attribute, name.clone()));
        Ok(name)
    }

    fn built_in_input(&mut self, Leaf { varying, variable, .. }: &Leaf, built_in: BuiltIn) -> Result<()> {
        let ty = self.type_name(varying.ty, *variable)?;
        let wanted = name_of(varying, built_in);
        if let BuiltIn::BaryCoordKHR | BuiltIn::BaryCoordNoPerspKHR = built_in {
            self.options.require(Since(22, 23), *variable, "barycentric coordinates")?;
            let mode = if built_in == BuiltIn::BaryCoordKHR { "perspective" } else { "no_perspective" };
            let member = self.stage_member(true, &ty, &wanted, &format!("[[barycentric_coord, center_{mode}]]"));
            self.bind_member(true, *variable, &member);
            return Ok(());
        }
        let formula = self.formula(built_in)?.ok_or_else(|| lacked(varying, built_in))?;
        let attribute = formula.trim_matches(['{', '}']);
        let is_new = self.frame.built_ins.iter().all(|known| known.0 != attribute);
        if is_new && PARAMETERS.iter().any(|row| row.0 == attribute && row.1 == ty) {
            let name = self.name_variable(*variable, &wanted);
            self.frame.hand_down(&[*variable], &name, format!("{ty} {name}"));
            return self.built_in_parameter(attribute, Some(name), *variable).map(drop);
        }
        let value = self.fill(&formula, *variable)?;
        let value =
            match self.module.element_type(varying.ty, 0).filter(|_| self.module[varying.ty].op == Op::TypeArray) {
                Some(element) => format!("{{{}({value})}}", self.type_name(element, *variable)?),
                None if ["float", "uint", "bool"].iter().any(|natural| ty.starts_with(natural)) => value,
                None => format!("{ty}({value})"),
            };
        self.local(*variable, &wanted, Some(&value)).map(drop)
    }

    fn built_in_output(&mut self, Leaf { varying, variable, .. }: &Leaf, built_in: BuiltIn) -> Result<()> {
        let options = self.options;
        let has_mode = |mode| self.entry.has_mode(self.module, mode);
        let (ty, attribute) = output(built_in).ok_or_else(|| lacked(varying, built_in))?;
        let wanted = name_of(varying, built_in);
        // After early tests Vulkan ignores a depth or a stencil reference, and Metal refuses one.
        let attribute = match built_in {
            BuiltIn::PointSize if !options.point_size => None,
            BuiltIn::FragDepth if !options.depth_output || self.tests_early() => None,
            BuiltIn::FragStencilRefEXT if !options.stencil_output || self.tests_early() => None,
            BuiltIn::FragStencilRefEXT => {
                options.require(Since(21, 21), *variable, "stencil output").map(|()| Some(attribute))?
            }
            BuiltIn::FragDepth if has_mode(ExecutionMode::DepthGreater) => Some("depth(greater)"),
            BuiltIn::FragDepth if has_mode(ExecutionMode::DepthLess) => Some("depth(less)"),
            BuiltIn::Position if varying.qualifiers.contains(Qualifiers::INVARIANT) => options
                .require(Since(21, 21), *variable, "invariant positions")
                .map(|()| Some("position, invariant"))?,
            _ => Some(attribute),
        };
        let Some(attribute) = attribute else { return self.local(*variable, &wanted, None).map(drop) };
        let member = self.stage_member(false, ty, &wanted, &format!("[[{attribute}]]"));
        let is_masked = built_in == BuiltIn::SampleMask && options.sample_mask != u32::MAX;
        if self.type_name(varying.ty, *variable)? == ty && !is_masked {
            self.bind_member(false, *variable, &member);
            return Ok(());
        }
        let name = self.local(*variable, &wanted, Some("{}"))?;
        let element = if self.module[varying.ty].op == Op::TypeArray { "[0]" } else { "" };
        let mask = if is_masked { format!(" & {:#x}u", options.sample_mask) } else { String::new() };
        self.frame.epilogue.push(format!("{member} = {ty}({name}{element}){mask}"));
        Ok(())
    }

    /// Metal clips by distances, but shows them to no fragment, so they are varyings too.
    fn distances(&mut self, Leaf { varying, variable, .. }: &Leaf, built_in: BuiltIn) -> Result<()> {
        let is_clip = built_in == BuiltIn::ClipDistance;
        let count = self.module.element_count(varying.ty).filter(|&count| count <= 8 && (is_clip || varying.is_input));
        let count = count.ok_or_else(|| lacked(varying, built_in))?;
        let wanted = name_of(varying, built_in);
        let kind = if is_clip { "clip" } else { "cull" };
        let varyings = (0..count).filter(|_| varying.is_input || self.options.clip_distance_varyings);
        let add = |index| {
            self.stage_member(
                varying.is_input,
                "float",
                &format!("{wanted}_{index}"),
                &format!("[[user({kind}{index})]]"),
            )
        };
        let members: Vec<String> = varyings.collect::<Vec<_>>().into_iter().map(add).collect();
        if varying.is_input {
            return self.local(*variable, &wanted, Some(&format!("{{{}}}", members.join(", ")))).map(drop);
        }
        let planes = self.stage_member(false, "float", &wanted, &format!("[[clip_distance]] [{count}]"));
        let name = self.local(*variable, &wanted, Some("{}"))?;
        self.frame.epilogue.extend((0..count).map(|index| format!("{planes}[{index}] = {name}[{index}]")));
        self.frame
            .epilogue
            .extend(members.iter().enumerate().map(|(index, member)| format!("{member} = {name}[{index}]")));
        Ok(())
    }
}
