//! The built-in blocks and structs, and their members.

use spirant_tree::BuiltIn::{self, *};
use spirant_tree::Precision::High;
use spirant_tree::{Flags, Stage, Storage, Type};

use super::row::Length::*;
use super::row::When::*;
use super::row::*;
use crate::dialect::Ext::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Block {
    PerVertex,
    PerFragment,
    MeshPerVertex,
    MeshPerPrimitive,
    MeshPerVertexNv,
    MeshPerPrimitiveNv,
}

impl Block {
    pub fn named(name: &str) -> Option<Self> {
        use Block::*;
        [PerVertex, PerFragment, MeshPerVertex, MeshPerPrimitive, MeshPerVertexNv, MeshPerPrimitiveNv]
            .into_iter()
            .find(|block| block.name() == name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::PerVertex => "gl_PerVertex",
            Self::PerFragment => "gl_PerFragment",
            Self::MeshPerVertex => "gl_MeshPerVertexEXT",
            Self::MeshPerPrimitive => "gl_MeshPerPrimitiveEXT",
            Self::MeshPerVertexNv => "gl_MeshPerVertexNV",
            Self::MeshPerPrimitiveNv => "gl_MeshPerPrimitiveNV",
        }
    }

    /// The members that the block has as an input or as an output, in order.
    pub fn members(self, storage: Storage, mut setting: Setting) -> impl Iterator<Item = (&'static str, &'static Row)> {
        // These stages have had outputs for the fixed-function pipeline only since GLSL 4.00.
        let late = storage == Storage::Out && matches!(setting.stage, Stage::TessEvaluation | Stage::Geometry);
        setting.compatibility &= !late || setting.version >= 400;
        self.table()
            .entries()
            .filter(move |(_, row)| (row.storage == storage || row.storage == Storage::Global) && row.is_offered(&setting))
    }

    #[rustfmt::skip]
    fn table(self) -> Table {
        match self {
            Self::PerVertex => table! {
                gl_Position: either(VEC4, Position).own_storage().es_precision(High),
                gl_PointSize: POINT_SIZE.only(VERTEX),
                gl_PointSize: POINT_SIZE.only(TESSELLATION).needs_either([EXT_tessellation_point_size, OES_tessellation_point_size]),
                gl_PointSize: POINT_SIZE.only(GEOMETRY).needs_either([EXT_geometry_point_size, OES_geometry_point_size]),
                gl_ClipDistance: either(FLOAT, ClipDistance).array(Unsized).desktop(150),
                gl_ClipVertex: either(VEC4, ClipVertex).own_storage().when(Compatibility),
                gl_FrontColor: either(VEC4, FrontColor).when(Compatibility),
                gl_BackColor: either(VEC4, BackColor).when(Compatibility),
                gl_FrontSecondaryColor: either(VEC4, FrontSecondaryColor).when(Compatibility),
                gl_BackSecondaryColor: either(VEC4, BackSecondaryColor).when(Compatibility),
                gl_TexCoord: either(VEC4, TexCoord).array(Unsized).when(Compatibility),
                gl_FogFragCoord: either(FLOAT, FogFragCoord).when(Compatibility),
                gl_CullDistance: either(FLOAT, CullDistance).array(Unsized).desktop(450),

                gl_SecondaryPositionNV: SECONDARY_POSITION.only(TESSELLATION).since(450, 310),
                gl_PositionPerViewNV: POSITION_PER_VIEW.only(TESSELLATION).since(450, 310),
                gl_SecondaryPositionNV: SECONDARY_POSITION.only(GEOMETRY).desktop(450),
                gl_PositionPerViewNV: POSITION_PER_VIEW.only(GEOMETRY).desktop(450),

                gl_ViewportMask: control_output(INT, ViewportMaskNv).array(Unsized).desktop(430).needs(NV_viewport_array2),
                gl_SecondaryPositionNV: control_output(VEC4, SecondaryPositionNv).needs(NV_stereo_view_rendering),
                gl_SecondaryViewportMaskNV: control_output(INT, SecondaryViewportMaskNv).array(Unsized).needs(NV_stereo_view_rendering),
                gl_PositionPerViewNV: control_output(VEC4, PositionPerViewNv).array(Unsized).needs(NVX_multiview_per_view_attributes),
                gl_ViewportMaskPerViewNV: control_output(INT, ViewportMaskPerViewNv).array(Unsized).needs(NVX_multiview_per_view_attributes),
            },
            Self::PerFragment => table! {
                gl_FogFragCoord: input(FLOAT, FogFragCoord),
                gl_TexCoord: input(VEC4, TexCoord).array(Unsized),
                gl_Color: input(VEC4, Color),
                gl_SecondaryColor: input(VEC4, SecondaryColor),
            },
            Self::MeshPerVertex => table! {
                gl_Position: mesh(VEC4, Position),
                gl_PointSize: mesh(FLOAT, PointSize),
                gl_ClipDistance: mesh(FLOAT, ClipDistance).array(Unsized),
                gl_CullDistance: mesh(FLOAT, CullDistance).array(Unsized),
            },
            Self::MeshPerPrimitive => table! {
                gl_PrimitiveID: mesh(INT, PrimitiveId),
                gl_Layer: mesh(INT, Layer),
                gl_ViewportIndex: mesh(INT, ViewportIndex),
                gl_CullPrimitiveEXT: mesh(BOOL, CullPrimitive),
                gl_PrimitiveShadingRateEXT: mesh(INT, PrimitiveShadingRate).needs(EXT_fragment_shading_rate),
            },
            Self::MeshPerVertexNv => table! {
                gl_Position: mesh_nv(VEC4, Position),
                gl_PointSize: mesh_nv(FLOAT, PointSize),
                gl_ClipDistance: mesh_nv(FLOAT, ClipDistance).array(Unsized),
                gl_CullDistance: mesh_nv(FLOAT, CullDistance).array(Unsized),
                gl_PositionPerViewNV: mesh_nv(VEC4, PositionPerViewNv).with(Flags::PER_VIEW),
                gl_ClipDistancePerViewNV: mesh_nv(FLOAT, ClipDistancePerViewNv).array(Unsized).with(Flags::PER_VIEW),
                gl_CullDistancePerViewNV: mesh_nv(FLOAT, CullDistancePerViewNv).array(Unsized).with(Flags::PER_VIEW),
            },
            Self::MeshPerPrimitiveNv => table! {
                gl_PrimitiveID: mesh_nv(INT, PrimitiveId),
                gl_Layer: mesh_nv(INT, Layer),
                gl_ViewportIndex: mesh_nv(INT, ViewportIndex),
                gl_ViewportMask: mesh_nv(INT, ViewportMaskNv).array(Unsized),
                gl_LayerPerViewNV: mesh_nv(INT, LayerPerViewNv).with(Flags::PER_VIEW),
                gl_ViewportMaskPerViewNV: mesh_nv(INT, ViewportMaskPerViewNv).array(Unsized).with(Flags::PER_VIEW),
            },
        }
    }
}

const POINT_SIZE: Row = either(FLOAT, PointSize).own_storage().es_precision(High).core_since(0, NEVER);
const SECONDARY_POSITION: Row = input(VEC4, SecondaryPositionNv).es_precision(High).needs(NV_stereo_view_rendering);
const POSITION_PER_VIEW: Row =
    input(VEC4, PositionPerViewNv).array(Unsized).es_precision(High).needs(NVX_multiview_per_view_attributes);

/// A member of the input block and of the output block alike.
const fn either(ty: Type, meaning: BuiltIn) -> Row {
    field(ty).means(meaning)
}

const fn control_output(ty: Type, meaning: BuiltIn) -> Row {
    output(ty, meaning).only(CONTROL).desktop(450)
}

const fn mesh(ty: Type, meaning: BuiltIn) -> Row {
    output(ty, meaning).needs(EXT_mesh_shader)
}

const fn mesh_nv(ty: Type, meaning: BuiltIn) -> Row {
    output(ty, meaning).needs(NV_mesh_shader)
}

const fn field(ty: Type) -> Row {
    row(Storage::Global, Shape::Basic(ty))
}

/// The row that declares the stage's block without an instance name, whose members are global names.
pub(crate) fn anonymous_block(setting: &Setting) -> Option<&'static Row> {
    const ROWS: &[Row] = &[
        row(Storage::Out, Shape::Block(Block::PerVertex)).only(VERTEX | EVALUATION | GEOMETRY).since(150, 310),
        row(Storage::In, Shape::Block(Block::PerFragment)).only(FRAGMENT).desktop(150).when(Compatibility),
    ];
    ROWS.iter().find(|row| row.is_offered(setting))
}

/// A built-in struct type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Record {
    DepthRange,
    Point,
    Fog,
    Material,
    LightSource,
    LightModel,
    LightModelProducts,
    LightProducts,
    Footprint2D,
    Footprint3D,
}

/// The row of a name that is a type, not a variable.
const fn definition(record: Record) -> Row {
    row(Storage::Temporary, Shape::Struct(record))
}

#[rustfmt::skip]
pub(super) fn type_names() -> Table {
    table! {
        gl_DepthRangeParameters: definition(Record::DepthRange).when(NotSpirv),
        gl_PointParameters: definition(Record::Point).when(FixedFunction),
        gl_FogParameters: definition(Record::Fog).when(FixedFunction),
        gl_MaterialParameters: definition(Record::Material).when(FixedFunction),
        gl_LightSourceParameters: definition(Record::LightSource).when(FixedFunction),
        gl_LightModelParameters: definition(Record::LightModel).when(FixedFunction),
        gl_LightModelProducts: definition(Record::LightModelProducts).when(FixedFunction),
        gl_LightProducts: definition(Record::LightProducts).when(FixedFunction),
        gl_TextureFootprint2DNV: definition(Record::Footprint2D).since(450, 320),
        gl_TextureFootprint3DNV: definition(Record::Footprint3D).since(450, 320),
    }
}

impl Record {
    pub fn name(self) -> &'static str {
        let defines = |row: &Row| matches!(row.shape, Shape::Struct(record) if record == self);
        type_names().entries().find(|(_, row)| defines(row)).map_or("", |(name, _)| name)
    }

    #[rustfmt::skip]
    pub fn members(self) -> impl Iterator<Item = (&'static str, &'static Row)> {
        const NUMBER: Row = field(FLOAT);
        const VECTOR: Row = field(VEC4);
        const DEPTH: Row = field(FLOAT).es_precision(High);
        let table = match self {
            Self::DepthRange => table! { near: DEPTH, far: DEPTH, diff: DEPTH, },
            Self::Point => table! {
                size: NUMBER, sizeMin: NUMBER, sizeMax: NUMBER, fadeThresholdSize: NUMBER,
                distanceConstantAttenuation: NUMBER, distanceLinearAttenuation: NUMBER, distanceQuadraticAttenuation: NUMBER,
            },
            Self::Fog => table! { color: VECTOR, density: NUMBER, start: NUMBER, end: NUMBER, scale: NUMBER, },
            Self::Material => table! { emission: VECTOR, ambient: VECTOR, diffuse: VECTOR, specular: VECTOR, shininess: NUMBER, },
            Self::LightSource => table! {
                ambient: VECTOR, diffuse: VECTOR, specular: VECTOR, position: VECTOR, halfVector: VECTOR,
                spotDirection: field(VEC3), spotExponent: NUMBER, spotCutoff: NUMBER, spotCosCutoff: NUMBER,
                constantAttenuation: NUMBER, linearAttenuation: NUMBER, quadraticAttenuation: NUMBER,
            },
            Self::LightModel => table! { ambient: VECTOR, },
            Self::LightModelProducts => table! { sceneColor: VECTOR, },
            Self::LightProducts => table! { ambient: VECTOR, diffuse: VECTOR, specular: VECTOR, },
            Self::Footprint2D => table! {
                anchor: field(UVEC2), offset: field(UVEC2), mask: field(UVEC2), lod: field(UINT), granularity: field(UINT),
            },
            Self::Footprint3D => table! {
                anchor: field(UVEC3), offset: field(UVEC3), mask: field(UVEC2), lod: field(UINT), granularity: field(UINT),
            },
        };
        table.entries()
    }
}
