//! The meanings that a built-in variable can have.

macro_rules! built_ins {
    ($($(#[$doc:meta])* $meaning:ident)*) => {
        /// What the pipeline puts in a built-in variable, or does with it.
        ///
        /// Where two extensions offer the same value and a module says which one it uses, each has a meaning.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum BuiltIn {
            $($(#[$doc])* $meaning,)*
        }

        impl BuiltIn {
            /// The name of the variant.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$meaning => stringify!($meaning),)*
                }
            }
        }
    };
}

built_ins! {
    // Vertices and primitives.
    VertexId InstanceId VertexIndex InstanceIndex BaseVertex BaseInstance DrawIndex
    Position PointSize ClipDistance CullDistance
    InvocationId PrimitiveId Layer ViewportIndex PrimitiveShadingRate
    PatchVertices TessLevelOuter TessLevelInner TessCoord BoundingBox

    // Views and devices.
    DeviceIndex ViewIndex
    ViewportMaskNv SecondaryPositionNv SecondaryViewportMaskNv PositionPerViewNv ViewportMaskPerViewNv

    // Fragments.
    FragCoord FrontFacing PointCoord HelperInvocation FragDepth FragStencilRef
    SampleId SamplePosition SampleMask
    ShadingRate FragSize FragInvocationCount FragmentSizeNv InvocationsPerPixelNv FullyCoveredNv
    BaryCoord BaryCoordNoPersp BaryCoordNv BaryCoordNoPerspNv
    BaryCoordNoPerspAmd BaryCoordNoPerspCentroidAmd BaryCoordNoPerspSampleAmd
    BaryCoordSmoothAmd BaryCoordSmoothCentroidAmd BaryCoordSmoothSampleAmd BaryCoordPullModelAmd
    TileOffsetQcom TileDimensionQcom TileApronSizeQcom

    // Work groups.
    NumWorkGroups WorkGroupSize WorkGroupId LocalInvocationId GlobalInvocationId LocalInvocationIndex

    // Subgroups.
    NumSubgroups SubgroupId SubgroupSize SubgroupInvocationId
    SubgroupEqMask SubgroupGeMask SubgroupGtMask SubgroupLeMask SubgroupLtMask
    // Those of `GL_ARB_shader_ballot`, whose masks are 64-bit integers.
    SubgroupSizeArb SubgroupInvocationArb
    SubgroupEqMaskArb SubgroupGeMaskArb SubgroupGtMaskArb SubgroupLeMaskArb SubgroupLtMaskArb

    // Hardware units.
    WarpsPerSmNv SmCountNv WarpIdNv SmIdNv
    CoreCountArm CoreIdArm CoreMaxIdArm WarpIdArm WarpMaxIdArm

    // Meshes.
    PrimitivePointIndices PrimitiveLineIndices PrimitiveTriangleIndices CullPrimitive
    TaskCountNv PrimitiveCountNv PrimitiveIndicesNv MeshViewCountNv MeshViewIndicesNv
    ClipDistancePerViewNv CullDistancePerViewNv LayerPerViewNv

    // Rays.
    LaunchId LaunchSize InstanceCustomIndex GeometryIndex
    WorldRayOrigin WorldRayDirection ObjectRayOrigin ObjectRayDirection
    RayTmin RayTmax IncomingRayFlags CullMask HitKind
    ObjectToWorld WorldToObject
    /// The transpose of `ObjectToWorld`.
    ObjectToWorld3x4
    /// The transpose of `WorldToObject`.
    WorldToObject3x4
    HitTriangleVertexPositions CurrentRayTimeNv ClusterIdNv
    HitMicroTriangleVertexPositionsNv HitMicroTriangleVertexBarycentricsNv
    HitKindFrontFacingMicroTriangleNv HitKindBackFacingMicroTriangleNv
    HitIsSphereNv HitIsLssNv HitSpherePositionNv HitSphereRadiusNv HitLssPositionsNv HitLssRadiiNv

    // Descriptor heaps.
    SamplerHeap ResourceHeap

    // The fixed-function pipeline, which SPIR-V does not have.
    Vertex Normal Color SecondaryColor FogFragCoord TexCoord ClipVertex
    MultiTexCoord0 MultiTexCoord1 MultiTexCoord2 MultiTexCoord3
    MultiTexCoord4 MultiTexCoord5 MultiTexCoord6 MultiTexCoord7
    FrontColor BackColor FrontSecondaryColor BackSecondaryColor
    FragColor FragData SecondaryFragColor SecondaryFragData
}

#[derive(Clone, Copy, Debug, Default)]
pub struct BuiltInSet([u128; 2]);

const _: () = assert!(size_of::<BuiltIn>() == 1);

impl BuiltInSet {
    #[inline]
    pub fn insert(&mut self, built_in: BuiltIn) {
        self.0[built_in as usize / 128] |= 1 << (built_in as u8 % 128);
    }

    pub fn contains(&self, built_in: BuiltIn) -> bool {
        self.0[built_in as usize / 128] & (1 << (built_in as u8 % 128)) != 0
    }
}
