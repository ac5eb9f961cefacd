//! Built-in variables: their numbers, what they need, and the few whose type is not the one that the source sees.

use spirant_spirv::build::Id;
use spirant_spirv::{BuiltIn as Spirv, Capability, Decoration, Op, Version};
use spirant_tree::{BuiltIn, Qualifier, Scalar, Stage, Storage, Type, Variable};

use super::Target;
use crate::lowerer::Lowerer;

/// The type of the variable in the module, where it differs from the source's.
pub(super) fn stored_type(built_in: BuiltIn) -> Option<Type> {
    use BuiltIn::*;
    match built_in {
        SubgroupEqMaskArb | SubgroupGeMaskArb | SubgroupGtMaskArb | SubgroupLeMaskArb | SubgroupLtMaskArb => {
            Some(Type::Vector(Scalar::U32, 4))
        }
        ObjectToWorld3x4 | WorldToObject3x4 => Some(Type::Matrix(Scalar::F32, 4, 3)),
        _ => None,
    }
}

impl Lowerer<'_> {
    /// A transform and its transpose are one variable. So are two names for one input, as Vulkan takes it only once.
    pub(super) fn declared_twin(&self, variable: &Variable) -> Option<Id> {
        let twin = match variable.qualifier.built_in? {
            BuiltIn::ObjectToWorld => BuiltIn::ObjectToWorld3x4,
            BuiltIn::ObjectToWorld3x4 => BuiltIn::ObjectToWorld,
            BuiltIn::WorldToObject => BuiltIn::WorldToObject3x4,
            BuiltIn::WorldToObject3x4 => BuiltIn::WorldToObject,
            _ if self.options.compatibility.repeats_built_in_inputs() => return None,
            same if variable.qualifier.storage == Storage::In => same,
            _ => return None,
        };
        let is_twin = |other: Qualifier| other.built_in == Some(twin) && other.storage == Storage::In;
        self.variables.globals().iter().find(|&&(other, _)| is_twin(self.tree[other].qualifier)).map(|&(_, id)| id)
    }

    /// The value that the source sees in a variable that is stored as another type.
    pub fn reshaped_input(&mut self, variable: &Variable, pointer: Id) -> Option<Id> {
        let stored = stored_type(variable.qualifier.built_in?)?;
        let (stored_type, ty) = (self.type_id(stored), self.type_id(variable.ty));
        let value = self.module.emit(Op::Load, stored_type, &[pointer]);
        if stored.is_matrix() {
            return Some(self.module.emit(Op::Transpose, ty, &[value]));
        }
        let halves = [0, 1].map(|lane| self.extract(value, lane));
        let pair_type = self.type_id(Type::Vector(Scalar::U32, 2));
        let pair = self.composite(pair_type, &halves);
        Some(self.module.emit(Op::Bitcast, ty, &[pair]))
    }

    pub fn decorate_built_in(&mut self, target: Target, built_in: BuiltIn) {
        // From SPIR-V 1.6 on, the execution mode alone gives the size of a work group.
        if built_in == BuiltIn::WorkGroupSize && self.since(Version::V1_6) {
            return;
        }
        let Some((number, need)) = describe(built_in) else { return };
        self.decorate(target, Decoration::BuiltIn, &[number.0]);
        // Only these members are free to declare, and all of those that a mesh has.
        let is_free = matches!(built_in, BuiltIn::PointSize | BuiltIn::ClipDistance | BuiltIn::CullDistance)
            || self.shader.stage == Stage::Mesh;
        if matches!(target, Target::Id(_)) || !(matches!(need, Need::WhenUsed) && is_free) {
            self.satisfy(built_in, need);
        }
    }

    /// Declares what a member of a built-in block needs only once the shader uses it.
    pub fn use_built_in_member(&mut self, built_in: BuiltIn) {
        if let Some((_, need @ Need::WhenUsed)) = describe(built_in) {
            self.satisfy(built_in, need);
        }
    }

    fn satisfy(&mut self, built_in: BuiltIn, need: Need) {
        match need {
            Need::Nothing => {}
            Need::Core(capabilities) => capabilities.iter().for_each(|&capability| self.module.capability(capability)),
            Need::Extension(capability, extension) => self.require(capability, extension),
            Need::Before1_3(capability, extension) => self.require_before(Version::V1_3, capability, extension),
            Need::OnlyExtension(extension) => self.module.extension(extension),
            Need::WhenUsed | Need::ByStage => self.satisfy_special(built_in),
        }
    }

    fn satisfy_special(&mut self, built_in: BuiltIn) {
        use BuiltIn::*;
        use Stage::{Fragment, Geometry, TessControl, TessEvaluation, Vertex};
        match (built_in, self.shader.stage) {
            (PointSize, Geometry) => self.module.capability(Capability::GeometryPointSize),
            (PointSize, TessControl | TessEvaluation) => self.module.capability(Capability::TessellationPointSize),
            (ClipDistance, _) => self.module.capability(Capability::ClipDistance),
            (CullDistance, _) => self.module.capability(Capability::CullDistance),
            (PrimitiveId, Fragment) | (Layer, Geometry | Fragment) => self.module.capability(Capability::Geometry),
            (ViewportIndex, Geometry | Fragment) => self.module.capability(Capability::MultiViewport),
            (Layer | ViewportIndex, Vertex | TessControl | TessEvaluation) if !self.since(Version::V1_5) => {
                self.require(Capability::ShaderViewportIndexLayerEXT, "SPV_EXT_shader_viewport_index_layer");
            }
            (Layer, Vertex | TessControl | TessEvaluation) => self.module.capability(Capability::ShaderLayer),
            (ViewportIndex, Vertex | TessControl | TessEvaluation) => {
                self.module.capability(Capability::ShaderViewportIndex);
            }
            (ViewportMaskNv, _) => self.require(Capability::ShaderViewportMaskNV, "SPV_NV_viewport_array2"),
            (SecondaryPositionNv | SecondaryViewportMaskNv, _) => {
                self.require(Capability::ShaderStereoViewNV, "SPV_NV_stereo_view_rendering");
            }
            (PositionPerViewNv | ViewportMaskPerViewNv, _) => {
                self.require(Capability::PerViewAttributesNV, "SPV_NVX_multiview_per_view_attributes");
            }
            _ => {}
        }
    }
}

/// What a module must declare to have a built-in variable.
#[derive(Clone, Copy)]
enum Need {
    Nothing,
    Core(&'static [Capability]),
    Extension(Capability, &'static str),
    /// The extension is part of SPIR-V from 1.3 on.
    Before1_3(Capability, &'static str),
    OnlyExtension(&'static str),
    ByStage,
    /// A member of a block that every shader of the stage has, and that costs nothing until it is used.
    WhenUsed,
}

/// None for the variables of the fixed-function pipeline.
#[rustfmt::skip]
fn describe(built_in: BuiltIn) -> Option<(Spirv, Need)> {
    use {BuiltIn::*, Capability as C, Need::*};
    const DRAW: Need = Before1_3(C::DrawParameters, "SPV_KHR_shader_draw_parameters");
    const SAMPLE: Need = Core(&[C::SampleRateShading]);
    const SHADING_RATE: Need = Extension(C::FragmentShadingRateKHR, "SPV_KHR_fragment_shading_rate");
    const SHADING_RATE_NV: Need = Extension(C::ShadingRateNV, "SPV_NV_shading_rate");
    const DENSITY: Need = Extension(C::FragmentDensityEXT, "SPV_EXT_fragment_invocation_density");
    const BARYCENTRIC: Need = Extension(C::FragmentBarycentricKHR, "SPV_KHR_fragment_shader_barycentric");
    const BARYCENTRIC_NV: Need = Extension(C::FragmentBarycentricNV, "SPV_NV_fragment_shader_barycentric");
    const BARYCENTRIC_AMD: Need = OnlyExtension("SPV_AMD_shader_explicit_vertex_parameter");
    const TILE: Need = Extension(C::TileShadingQCOM, "SPV_QCOM_tile_shading");
    const SUBGROUP: Need = Core(&[C::GroupNonUniform]);
    const BALLOT: Need = Core(&[C::GroupNonUniform, C::GroupNonUniformBallot]);
    const BALLOT_ARB: Need = Extension(C::SubgroupBallotKHR, "SPV_KHR_shader_ballot");
    const SM: Need = Extension(C::ShaderSMBuiltinsNV, "SPV_NV_shader_sm_builtins");
    const ARM_CORE: Need = Extension(C::CoreBuiltinsARM, "SPV_ARM_core_builtins");
    const MICROMAP: Need = Extension(C::RayTracingDisplacementMicromapNV, "SPV_NV_displacement_micromap");
    const SPHERES: Need = Extension(C::RayTracingSpheresGeometryNV, "SPV_NV_linear_swept_spheres");
    const SWEPT_SPHERES: Need = Extension(C::RayTracingLinearSweptSpheresGeometryNV, "SPV_NV_linear_swept_spheres");
    Some(match built_in {
        VertexId => (Spirv::VertexId, Nothing),
        InstanceId => (Spirv::InstanceId, Nothing),
        VertexIndex => (Spirv::VertexIndex, Nothing),
        InstanceIndex => (Spirv::InstanceIndex, Nothing),
        BaseVertex => (Spirv::BaseVertex, DRAW),
        BaseInstance => (Spirv::BaseInstance, DRAW),
        DrawIndex => (Spirv::DrawIndex, DRAW),
        Position => (Spirv::Position, Nothing),
        PointSize => (Spirv::PointSize, WhenUsed),
        ClipDistance => (Spirv::ClipDistance, WhenUsed),
        CullDistance => (Spirv::CullDistance, WhenUsed),
        InvocationId => (Spirv::InvocationId, Nothing),
        PrimitiveId => (Spirv::PrimitiveId, ByStage),
        Layer => (Spirv::Layer, ByStage),
        ViewportIndex => (Spirv::ViewportIndex, ByStage),
        PrimitiveShadingRate => (Spirv::PrimitiveShadingRateKHR, SHADING_RATE),
        PatchVertices => (Spirv::PatchVertices, Nothing),
        TessLevelOuter => (Spirv::TessLevelOuter, Nothing),
        TessLevelInner => (Spirv::TessLevelInner, Nothing),
        TessCoord => (Spirv::TessCoord, Nothing),

        DeviceIndex => (Spirv::DeviceIndex, Before1_3(C::DeviceGroup, "SPV_KHR_device_group")),
        ViewIndex => (Spirv::ViewIndex, Before1_3(C::MultiView, "SPV_KHR_multiview")),
        ViewportMaskNv => (Spirv::ViewportMaskNV, WhenUsed),
        SecondaryPositionNv => (Spirv::SecondaryPositionNV, WhenUsed),
        SecondaryViewportMaskNv => (Spirv::SecondaryViewportMaskNV, WhenUsed),
        PositionPerViewNv => (Spirv::PositionPerViewNV, WhenUsed),
        ViewportMaskPerViewNv => (Spirv::ViewportMaskPerViewNV, WhenUsed),

        FragCoord => (Spirv::FragCoord, Nothing),
        FrontFacing => (Spirv::FrontFacing, Nothing),
        PointCoord => (Spirv::PointCoord, Nothing),
        HelperInvocation => (Spirv::HelperInvocation, Nothing),
        FragDepth => (Spirv::FragDepth, Nothing),
        FragStencilRef => (Spirv::FragStencilRefEXT, Extension(C::StencilExportEXT, "SPV_EXT_shader_stencil_export")),
        SampleId => (Spirv::SampleId, SAMPLE),
        SamplePosition => (Spirv::SamplePosition, SAMPLE),
        SampleMask => (Spirv::SampleMask, Nothing),
        ShadingRate => (Spirv::ShadingRateKHR, SHADING_RATE),
        FragSize => (Spirv::FragSizeEXT, DENSITY),
        FragInvocationCount => (Spirv::FragInvocationCountEXT, DENSITY),
        FragmentSizeNv => (Spirv::FragmentSizeNV, SHADING_RATE_NV),
        InvocationsPerPixelNv => (Spirv::InvocationsPerPixelNV, SHADING_RATE_NV),
        FullyCoveredNv => (Spirv::FullyCoveredEXT, Extension(C::FragmentFullyCoveredEXT, "SPV_EXT_fragment_fully_covered")),
        BaryCoord => (Spirv::BaryCoordKHR, BARYCENTRIC),
        BaryCoordNoPersp => (Spirv::BaryCoordNoPerspKHR, BARYCENTRIC),
        BaryCoordNv => (Spirv::BaryCoordNV, BARYCENTRIC_NV),
        BaryCoordNoPerspNv => (Spirv::BaryCoordNoPerspNV, BARYCENTRIC_NV),
        BaryCoordNoPerspAmd => (Spirv::BaryCoordNoPerspAMD, BARYCENTRIC_AMD),
        BaryCoordNoPerspCentroidAmd => (Spirv::BaryCoordNoPerspCentroidAMD, BARYCENTRIC_AMD),
        BaryCoordNoPerspSampleAmd => (Spirv::BaryCoordNoPerspSampleAMD, BARYCENTRIC_AMD),
        BaryCoordSmoothAmd => (Spirv::BaryCoordSmoothAMD, BARYCENTRIC_AMD),
        BaryCoordSmoothCentroidAmd => (Spirv::BaryCoordSmoothCentroidAMD, BARYCENTRIC_AMD),
        BaryCoordSmoothSampleAmd => (Spirv::BaryCoordSmoothSampleAMD, BARYCENTRIC_AMD),
        BaryCoordPullModelAmd => (Spirv::BaryCoordPullModelAMD, BARYCENTRIC_AMD),
        TileOffsetQcom => (Spirv::TileOffsetQCOM, TILE),
        TileDimensionQcom => (Spirv::TileDimensionQCOM, TILE),
        TileApronSizeQcom => (Spirv::TileApronSizeQCOM, TILE),

        NumWorkGroups => (Spirv::NumWorkgroups, Nothing),
        WorkGroupSize => (Spirv::WorkgroupSize, Nothing),
        WorkGroupId => (Spirv::WorkgroupId, Nothing),
        LocalInvocationId => (Spirv::LocalInvocationId, Nothing),
        GlobalInvocationId => (Spirv::GlobalInvocationId, Nothing),
        LocalInvocationIndex => (Spirv::LocalInvocationIndex, Nothing),

        NumSubgroups => (Spirv::NumSubgroups, SUBGROUP),
        SubgroupId => (Spirv::SubgroupId, SUBGROUP),
        SubgroupSize => (Spirv::SubgroupSize, SUBGROUP),
        SubgroupInvocationId => (Spirv::SubgroupLocalInvocationId, SUBGROUP),
        SubgroupEqMask => (Spirv::SubgroupEqMask, BALLOT),
        SubgroupGeMask => (Spirv::SubgroupGeMask, BALLOT),
        SubgroupGtMask => (Spirv::SubgroupGtMask, BALLOT),
        SubgroupLeMask => (Spirv::SubgroupLeMask, BALLOT),
        SubgroupLtMask => (Spirv::SubgroupLtMask, BALLOT),
        SubgroupSizeArb => (Spirv::SubgroupSize, BALLOT_ARB),
        SubgroupInvocationArb => (Spirv::SubgroupLocalInvocationId, BALLOT_ARB),
        SubgroupEqMaskArb => (Spirv::SubgroupEqMask, BALLOT_ARB),
        SubgroupGeMaskArb => (Spirv::SubgroupGeMask, BALLOT_ARB),
        SubgroupGtMaskArb => (Spirv::SubgroupGtMask, BALLOT_ARB),
        SubgroupLeMaskArb => (Spirv::SubgroupLeMask, BALLOT_ARB),
        SubgroupLtMaskArb => (Spirv::SubgroupLtMask, BALLOT_ARB),

        WarpsPerSmNv => (Spirv::WarpsPerSMNV, SM),
        SmCountNv => (Spirv::SMCountNV, SM),
        WarpIdNv => (Spirv::WarpIDNV, SM),
        SmIdNv => (Spirv::SMIDNV, SM),
        CoreCountArm => (Spirv::CoreCountARM, ARM_CORE),
        CoreIdArm => (Spirv::CoreIDARM, ARM_CORE),
        CoreMaxIdArm => (Spirv::CoreMaxIDARM, ARM_CORE),
        WarpIdArm => (Spirv::WarpIDARM, ARM_CORE),
        WarpMaxIdArm => (Spirv::WarpMaxIDARM, ARM_CORE),

        PrimitivePointIndices => (Spirv::PrimitivePointIndicesEXT, Nothing),
        PrimitiveLineIndices => (Spirv::PrimitiveLineIndicesEXT, Nothing),
        PrimitiveTriangleIndices => (Spirv::PrimitiveTriangleIndicesEXT, Nothing),
        CullPrimitive => (Spirv::CullPrimitiveEXT, Nothing),
        TaskCountNv => (Spirv::TaskCountNV, Nothing),
        PrimitiveCountNv => (Spirv::PrimitiveCountNV, Nothing),
        PrimitiveIndicesNv => (Spirv::PrimitiveIndicesNV, Nothing),
        MeshViewCountNv => (Spirv::MeshViewCountNV, Nothing),
        MeshViewIndicesNv => (Spirv::MeshViewIndicesNV, Nothing),
        ClipDistancePerViewNv => (Spirv::ClipDistancePerViewNV, Nothing),
        CullDistancePerViewNv => (Spirv::CullDistancePerViewNV, Nothing),
        LayerPerViewNv => (Spirv::LayerPerViewNV, Nothing),

        LaunchId => (Spirv::LaunchIdKHR, Nothing),
        LaunchSize => (Spirv::LaunchSizeKHR, Nothing),
        InstanceCustomIndex => (Spirv::InstanceCustomIndexKHR, Nothing),
        GeometryIndex => (Spirv::RayGeometryIndexKHR, Nothing),
        WorldRayOrigin => (Spirv::WorldRayOriginKHR, Nothing),
        WorldRayDirection => (Spirv::WorldRayDirectionKHR, Nothing),
        ObjectRayOrigin => (Spirv::ObjectRayOriginKHR, Nothing),
        ObjectRayDirection => (Spirv::ObjectRayDirectionKHR, Nothing),
        RayTmin => (Spirv::RayTminKHR, Nothing),
        RayTmax => (Spirv::RayTmaxKHR, Nothing),
        IncomingRayFlags => (Spirv::IncomingRayFlagsKHR, Nothing),
        CullMask => (Spirv::CullMaskKHR, Nothing),
        HitKind => (Spirv::HitKindKHR, Nothing),
        ObjectToWorld | ObjectToWorld3x4 => (Spirv::ObjectToWorldKHR, Nothing),
        WorldToObject | WorldToObject3x4 => (Spirv::WorldToObjectKHR, Nothing),
        HitTriangleVertexPositions => (Spirv::HitTriangleVertexPositionsKHR, Nothing),
        CurrentRayTimeNv => (Spirv::CurrentRayTimeNV, Extension(C::RayTracingMotionBlurNV, "SPV_NV_ray_tracing_motion_blur")),
        ClusterIdNv => (Spirv::ClusterIDNV, Extension(C::RayTracingClusterAccelerationStructureNV, "SPV_NV_cluster_acceleration_structure")),
        HitMicroTriangleVertexPositionsNv => (Spirv::HitMicroTriangleVertexPositionsNV, MICROMAP),
        HitMicroTriangleVertexBarycentricsNv => (Spirv::HitMicroTriangleVertexBarycentricsNV, MICROMAP),
        HitKindFrontFacingMicroTriangleNv => (Spirv::HitKindFrontFacingMicroTriangleNV, MICROMAP),
        HitKindBackFacingMicroTriangleNv => (Spirv::HitKindBackFacingMicroTriangleNV, MICROMAP),
        HitIsSphereNv => (Spirv::HitIsSphereNV, SPHERES),
        HitSpherePositionNv => (Spirv::HitSpherePositionNV, SPHERES),
        HitSphereRadiusNv => (Spirv::HitSphereRadiusNV, SPHERES),
        HitIsLssNv => (Spirv::HitIsLSSNV, SWEPT_SPHERES),
        HitLssPositionsNv => (Spirv::HitLSSPositionsNV, SWEPT_SPHERES),
        HitLssRadiiNv => (Spirv::HitLSSRadiiNV, SWEPT_SPHERES),

        _ => return None,
    })
}
