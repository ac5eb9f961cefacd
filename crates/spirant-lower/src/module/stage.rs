//! What each stage needs, and its execution modes.

use spirant_spirv::build::{Id, Section, Word};
use spirant_spirv::{Capability, ExecutionMode as Mode, ExecutionModel, Op, Version, words};
use spirant_tree::{
    DepthLayout, DerivativeGroup, Features, Interlock, ModeFlags, OperandForm, Primitive, Spacing, Stage,
    StencilLayout, Winding,
};

use crate::lowerer::Lowerer;
use crate::operands::Words;
use crate::options::Client;

/// A mode without operands, the capability that it needs and the extension that provides it.
type Row = (Mode, Option<Capability>, &'static str);

#[rustfmt::skip]
const FLAG_MODES: [(ModeFlags, Row); 5] = [
    (ModeFlags::TRANSFORM_FEEDBACK, (Mode::Xfb, Some(Capability::TransformFeedback), "")),
    (ModeFlags::SUBGROUP_UNIFORM_CONTROL_FLOW, (Mode::SubgroupUniformControlFlowKHR, None, "SPV_KHR_subgroup_uniform_control_flow")),
    (ModeFlags::MAXIMAL_RECONVERGENCE, (Mode::MaximallyReconvergesKHR, None, "SPV_KHR_maximal_reconvergence")),
    (ModeFlags::QUAD_DERIVATIVES, (Mode::QuadDerivativesKHR, Some(Capability::QuadControlKHR), "SPV_KHR_quad_control")),
    (ModeFlags::FULL_QUADS, (Mode::RequireFullQuadsKHR, Some(Capability::QuadControlKHR), "SPV_KHR_quad_control")),
];

#[rustfmt::skip]
const FRAGMENT_FLAG_MODES: [(ModeFlags, Row); 9] = [
    (ModeFlags::PIXEL_CENTER_INTEGER, (Mode::PixelCenterInteger, None, "")),
    (ModeFlags::EARLY_FRAGMENT_TESTS, (Mode::EarlyFragmentTests, None, "")),
    (ModeFlags::EARLY_AND_LATE_FRAGMENT_TESTS, (Mode::EarlyAndLateFragmentTestsAMD, None, "SPV_AMD_shader_early_and_late_fragment_tests")),
    (ModeFlags::POST_DEPTH_COVERAGE, (Mode::PostDepthCoverage, Some(Capability::SampleMaskPostDepthCoverage), "SPV_KHR_post_depth_coverage")),
    (ModeFlags::NON_COHERENT_COLOR_READ, (Mode::NonCoherentColorAttachmentReadEXT, Some(Capability::TileImageColorReadAccessEXT), "SPV_EXT_shader_tile_image")),
    (ModeFlags::NON_COHERENT_DEPTH_READ, (Mode::NonCoherentDepthAttachmentReadEXT, Some(Capability::TileImageDepthReadAccessEXT), "SPV_EXT_shader_tile_image")),
    (ModeFlags::NON_COHERENT_STENCIL_READ, (Mode::NonCoherentStencilAttachmentReadEXT, Some(Capability::TileImageStencilReadAccessEXT), "SPV_EXT_shader_tile_image")),
    (ModeFlags::DEPTH_REPLACING, (Mode::DepthReplacing, None, "")),
    (ModeFlags::STENCIL_REPLACING, (Mode::StencilRefReplacingEXT, Some(Capability::StencilExportEXT), "SPV_EXT_shader_stencil_export")),
];

impl Lowerer<'_> {
    pub(super) fn execution_model(&self) -> ExecutionModel {
        let is_standard_mesh = self.has_feature(Features::MESH_SHADER);
        match self.shader.stage {
            Stage::Task if !is_standard_mesh => ExecutionModel::TaskNV,
            Stage::Mesh if !is_standard_mesh => ExecutionModel::MeshNV,
            stage => stage.execution_model(),
        }
    }

    pub(super) fn require_stage(&mut self) {
        let implies_shader = match self.shader.stage {
            Stage::Vertex | Stage::Fragment | Stage::Compute => Capability::Shader,
            Stage::TessControl | Stage::TessEvaluation => Capability::Tessellation,
            Stage::Geometry => Capability::Geometry,
            Stage::Task | Stage::Mesh => return self.require_mesh_shading(),
            _ => return self.require_ray_tracing(),
        };
        self.module.capability(implies_shader);
    }

    pub fn require_mesh_shading(&mut self) {
        if self.has_feature(Features::MESH_SHADER) {
            self.require(Capability::MeshShadingEXT, "SPV_EXT_mesh_shader");
        } else {
            self.require(Capability::MeshShadingNV, "SPV_NV_mesh_shader");
        }
    }

    fn require_ray_tracing(&mut self) {
        if self.has_feature(Features::RAY_TRACING_NV) {
            self.require(Capability::RayTracingNV, "SPV_NV_ray_tracing");
        } else {
            self.require(Capability::RayTracingKHR, "SPV_KHR_ray_tracing");
        }
        if matches!(self.shader.stage, Stage::RayGeneration | Stage::Callable) {
            return;
        }
        if self.has_feature(Features::RAY_CULL_MASK) {
            self.require(Capability::RayCullMaskKHR, "SPV_KHR_ray_cull_mask");
        }
        if self.has_feature(Features::POSITION_FETCH) {
            self.require(Capability::RayTracingPositionFetchKHR, "SPV_KHR_ray_tracing_position_fetch");
        }
    }

    pub(super) fn declare_modes(&mut self, entry: Id, size_ids: Option<[Id; 3]>) {
        let modes = &self.shader.modes;
        self.flag_modes(entry, &FLAG_MODES);
        match self.shader.stage {
            Stage::TessControl | Stage::TessEvaluation => self.tessellation_modes(entry),
            Stage::Geometry => self.geometry_modes(entry),
            Stage::Fragment => self.fragment_modes(entry),
            Stage::Compute | Stage::Task => self.work_group_modes(entry, size_ids),
            Stage::Mesh => self.mesh_modes(entry, size_ids),
            _ => {}
        }
        if self.has_mode(ModeFlags::PRIMITIVE_CULLING) {
            self.module.capability(Capability::RayTraversalPrimitiveCullingKHR);
        }
        if self.has_mode(ModeFlags::INDEXING_64_BIT) {
            let capability = Some(Capability::Shader64BitIndexingEXT);
            self.extension_mode(entry, (Mode::Shader64BitIndexingEXT, capability, "SPV_EXT_shader_64bit_indexing"));
        }
        if self.has_mode(ModeFlags::NON_COHERENT_TILE_READ) {
            let capability = Some(Capability::TileShadingQCOM);
            self.extension_mode(entry, (Mode::NonCoherentTileAttachmentReadQCOM, capability, "SPV_QCOM_tile_shading"));
        }
        if self.has_mode(ModeFlags::TWO_STATE_MICROMAPS) {
            self.require(Capability::RayTracingOpacityMicromapKHR, "SPV_EXT_opacity_micromap");
        }
        if let Some(variable) = modes.opacity_micromap {
            self.require(Capability::RayTracingOpacityMicromapExecutionModeKHR, "SPV_KHR_opacity_micromap");
            let id = self.setting_constant(variable);
            self.write_mode(Op::ExecutionModeId, entry, Mode::OpacityMicromapIdKHR, &[id]);
        }
        for spelt in &modes.spirv {
            let op = if spelt.form == OperandForm::Id { Op::ExecutionModeId } else { Op::ExecutionMode };
            let operands = self.spelt_operands(spelt.form, spelt.operands);
            self.write_mode(op, entry, Mode(spelt.mode), &operands);
        }
    }

    fn write_mode(&mut self, op: Op, entry: Id, mode: Mode, operands: &[impl Word]) {
        let mut words = Words::of(&words![entry, mode.0]);
        words.extend(operands.iter().copied());
        self.module.append(Section::ExecutionModes, op, &words);
    }

    fn mode(&mut self, entry: Id, mode: Mode, literals: &[u32]) {
        self.write_mode(Op::ExecutionMode, entry, mode, literals);
    }

    fn plain_modes<const N: usize>(&mut self, entry: Id, modes: [Option<Mode>; N]) {
        modes.into_iter().flatten().for_each(|mode| self.mode(entry, mode, &[]));
    }

    fn extension_mode(&mut self, entry: Id, (mode, capability, extension): Row) {
        self.mode(entry, mode, &[]);
        capability.into_iter().for_each(|capability| self.module.capability(capability));
        if !extension.is_empty() {
            self.module.extension(extension);
        }
    }

    fn flag_modes(&mut self, entry: Id, rows: &[(ModeFlags, Row)]) {
        let flags = self.shader.modes.flags;
        rows.iter().filter(|&&(flag, _)| flags.contains(flag)).for_each(|&(_, row)| self.extension_mode(entry, row));
    }

    fn tessellation_modes(&mut self, entry: Id) {
        let modes = &self.shader.modes;
        if self.shader.stage == Stage::TessControl {
            self.mode(entry, Mode::OutputVertices, &[modes.vertices.unwrap_or(u32::MAX)]);
        }
        let spacing = modes.spacing.map(|spacing| match spacing {
            Spacing::Equal => Mode::SpacingEqual,
            Spacing::FractionalEven => Mode::SpacingFractionalEven,
            Spacing::FractionalOdd => Mode::SpacingFractionalOdd,
        });
        let winding = modes.winding.map(|winding| match winding {
            Winding::Clockwise => Mode::VertexOrderCw,
            Winding::CounterClockwise => Mode::VertexOrderCcw,
        });
        let points = self.has_mode(ModeFlags::POINT_MODE).then_some(Mode::PointMode);
        self.plain_modes(entry, [modes.input_primitive.and_then(input_mode), spacing, winding, points]);
    }

    fn geometry_modes(&mut self, entry: Id) {
        let modes = &self.shader.modes;
        self.plain_modes(entry, [modes.input_primitive.and_then(input_mode)]);
        self.mode(entry, Mode::Invocations, &[modes.invocations.unwrap_or(1)]);
        self.output_modes(entry);
    }

    fn mesh_modes(&mut self, entry: Id, size_ids: Option<[Id; 3]>) {
        self.work_group_modes(entry, size_ids);
        self.output_modes(entry);
        self.mode(entry, Mode::OutputPrimitivesEXT, &[self.shader.modes.primitives.unwrap_or(u32::MAX)]);
    }

    fn output_modes(&mut self, entry: Id) {
        let modes = &self.shader.modes;
        self.plain_modes(entry, [modes.output_primitive.and_then(output_mode)]);
        self.mode(entry, Mode::OutputVertices, &[modes.vertices.unwrap_or(u32::MAX)]);
    }

    fn fragment_modes(&mut self, entry: Id) {
        let modes = &self.shader.modes;
        let upper_left = self.has_mode(ModeFlags::ORIGIN_UPPER_LEFT) || self.options.client == Client::Vulkan;
        let origin = if upper_left { Mode::OriginUpperLeft } else { Mode::OriginLowerLeft };
        self.plain_modes(entry, [Some(origin)]);
        self.flag_modes(entry, &FRAGMENT_FLAG_MODES);
        self.plain_modes(entry, [modes.depth.and_then(depth_mode), modes.stencil.map(stencil_mode)]);
        if let Some(interlock) = modes.interlock {
            let (mode, capability) = interlock_mode(interlock);
            self.extension_mode(entry, (mode, Some(capability), "SPV_EXT_fragment_shader_interlock"));
        }
    }

    /// The constants that give the size of a work group, if it is not given by literals.
    pub(super) fn declare_size_ids(&mut self) -> Option<[Id; 3]> {
        let modes = &self.shader.modes;
        let is_by_id = match self.shader.stage {
            Stage::Compute => modes.local_size_ids.iter().any(Option::is_some),
            stage => matches!(stage, Stage::Task | Stage::Mesh),
        };
        (is_by_id && self.since(Version::V1_6) && self.entry_point().is_some()).then(|| self.local_size())
    }

    fn work_group_modes(&mut self, entry: Id, size_ids: Option<[Id; 3]>) {
        let modes = &self.shader.modes;
        if modes.tile_shading_rate.iter().any(Option::is_some) {
            self.require(Capability::TileShadingQCOM, "SPV_QCOM_tile_shading");
            self.mode(entry, Mode::TileShadingRateQCOM, &modes.tile_shading_rate.map(|rate| rate.unwrap_or(1)));
        } else if let Some(sizes) = size_ids {
            self.write_mode(Op::ExecutionModeId, entry, Mode::LocalSizeId, &sizes);
        } else {
            self.mode(entry, Mode::LocalSize, &modes.local_size.map(|size| size.unwrap_or(1)));
        }

        let (mode, capability) = match modes.derivative_group {
            Some(DerivativeGroup::Quads) => (Mode::DerivativeGroupQuadsKHR, Capability::ComputeDerivativeGroupQuadsKHR),
            Some(DerivativeGroup::Linear) => {
                (Mode::DerivativeGroupLinearKHR, Capability::ComputeDerivativeGroupLinearKHR)
            }
            None => return,
        };
        let is_standard = self.has_feature(Features::COMPUTE_DERIVATIVES);
        let extension =
            if is_standard { "SPV_KHR_compute_shader_derivatives" } else { "SPV_NV_compute_shader_derivatives" };
        self.extension_mode(entry, (mode, Some(capability), extension));
    }
}

fn input_mode(primitive: Primitive) -> Option<Mode> {
    Some(match primitive {
        Primitive::Points => Mode::InputPoints,
        Primitive::Lines => Mode::InputLines,
        Primitive::LinesAdjacency => Mode::InputLinesAdjacency,
        Primitive::Triangles => Mode::Triangles,
        Primitive::TrianglesAdjacency => Mode::InputTrianglesAdjacency,
        Primitive::Quads => Mode::Quads,
        Primitive::Isolines => Mode::Isolines,
        Primitive::LineStrip | Primitive::TriangleStrip => return None,
    })
}

fn output_mode(primitive: Primitive) -> Option<Mode> {
    Some(match primitive {
        Primitive::Points => Mode::OutputPoints,
        Primitive::LineStrip => Mode::OutputLineStrip,
        Primitive::TriangleStrip => Mode::OutputTriangleStrip,
        Primitive::Lines => Mode::OutputLinesEXT,
        Primitive::Triangles => Mode::OutputTrianglesEXT,
        _ => return None,
    })
}

fn depth_mode(depth: DepthLayout) -> Option<Mode> {
    match depth {
        DepthLayout::Any => None,
        DepthLayout::Greater => Some(Mode::DepthGreater),
        DepthLayout::Less => Some(Mode::DepthLess),
        DepthLayout::Unchanged => Some(Mode::DepthUnchanged),
    }
}

fn stencil_mode(stencil: StencilLayout) -> Mode {
    match stencil {
        StencilLayout::UnchangedFront => Mode::StencilRefUnchangedFrontAMD,
        StencilLayout::GreaterFront => Mode::StencilRefGreaterFrontAMD,
        StencilLayout::LessFront => Mode::StencilRefLessFrontAMD,
        StencilLayout::UnchangedBack => Mode::StencilRefUnchangedBackAMD,
        StencilLayout::GreaterBack => Mode::StencilRefGreaterBackAMD,
        StencilLayout::LessBack => Mode::StencilRefLessBackAMD,
    }
}

#[rustfmt::skip]
fn interlock_mode(interlock: Interlock) -> (Mode, Capability) {
    use {Capability as C, Interlock::*};
    match interlock {
        PixelOrdered => (Mode::PixelInterlockOrderedEXT, C::FragmentShaderPixelInterlockEXT),
        PixelUnordered => (Mode::PixelInterlockUnorderedEXT, C::FragmentShaderPixelInterlockEXT),
        SampleOrdered => (Mode::SampleInterlockOrderedEXT, C::FragmentShaderSampleInterlockEXT),
        SampleUnordered => (Mode::SampleInterlockUnorderedEXT, C::FragmentShaderSampleInterlockEXT),
        ShadingRateOrdered => (Mode::ShadingRateInterlockOrderedEXT, C::FragmentShaderShadingRateInterlockEXT),
        ShadingRateUnordered => (Mode::ShadingRateInterlockUnorderedEXT, C::FragmentShaderShadingRateInterlockEXT),
    }
}
