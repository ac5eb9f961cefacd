//! The attributes, varyings and state of OpenGL's fixed-function pipeline.

use spirant_tree::BuiltIn::{self, *};
use spirant_tree::{Precision, Storage, Type};

use super::Record;
use super::row::Length::*;
use super::row::When::*;
use super::row::*;
use crate::resources::Limit::*;

const MAT4: Type = matrix(4, 4);

const fn attribute(ty: Type, meaning: BuiltIn) -> Row {
    input(ty, meaning).only(VERTEX).when(FixedFunction)
}

const fn varying(row: Row, stage: StageMask) -> Row {
    row.only(stage).when(LooseVaryings)
}

const fn state(ty: Type) -> Row {
    uniform(ty).when(FixedFunction)
}

const fn parameters(record: Record) -> Row {
    row(Storage::Uniform, Shape::Struct(record)).when(FixedFunction)
}

#[rustfmt::skip]
pub(super) fn variables() -> Table {
    table! {
        gl_Vertex: attribute(VEC4, Vertex),
        gl_Normal: attribute(VEC3, Normal),
        gl_Color: attribute(VEC4, Color),
        gl_SecondaryColor: attribute(VEC4, SecondaryColor),
        gl_FogCoord: attribute(FLOAT, FogFragCoord),
        gl_MultiTexCoord0: attribute(VEC4, MultiTexCoord0),
        gl_MultiTexCoord1: attribute(VEC4, MultiTexCoord1),
        gl_MultiTexCoord2: attribute(VEC4, MultiTexCoord2),
        gl_MultiTexCoord3: attribute(VEC4, MultiTexCoord3),
        gl_MultiTexCoord4: attribute(VEC4, MultiTexCoord4),
        gl_MultiTexCoord5: attribute(VEC4, MultiTexCoord5),
        gl_MultiTexCoord6: attribute(VEC4, MultiTexCoord6),
        gl_MultiTexCoord7: attribute(VEC4, MultiTexCoord7),

        gl_ClipVertex: varying(output(VEC4, ClipVertex).own_storage(), VERTEX),
        gl_ClipVertex: output(VEC4, ClipVertex).own_storage().only(GEOMETRY).before(400, 0).when(Compatibility),
        gl_FrontColor: varying(output(VEC4, FrontColor), VERTEX),
        gl_BackColor: varying(output(VEC4, BackColor), VERTEX),
        gl_FrontSecondaryColor: varying(output(VEC4, FrontSecondaryColor), VERTEX),
        gl_BackSecondaryColor: varying(output(VEC4, BackSecondaryColor), VERTEX),
        gl_TexCoord: varying(output(VEC4, TexCoord).array(Unsized), VERTEX),
        gl_FogFragCoord: varying(output(FLOAT, FogFragCoord), VERTEX),
        gl_Color: varying(input(VEC4, Color), FRAGMENT),
        gl_SecondaryColor: varying(input(VEC4, SecondaryColor), FRAGMENT),
        gl_TexCoord: varying(input(VEC4, TexCoord).array(Unsized), FRAGMENT),
        gl_FogFragCoord: varying(input(FLOAT, FogFragCoord), FRAGMENT),

        gl_ModelViewMatrix: state(MAT4),
        gl_ModelViewMatrixInverse: state(MAT4),
        gl_ModelViewMatrixTranspose: state(MAT4),
        gl_ModelViewMatrixInverseTranspose: state(MAT4),
        gl_ProjectionMatrix: state(MAT4),
        gl_ProjectionMatrixInverse: state(MAT4),
        gl_ProjectionMatrixTranspose: state(MAT4),
        gl_ProjectionMatrixInverseTranspose: state(MAT4),
        gl_ModelViewProjectionMatrix: state(MAT4),
        gl_ModelViewProjectionMatrixInverse: state(MAT4),
        gl_ModelViewProjectionMatrixTranspose: state(MAT4),
        gl_ModelViewProjectionMatrixInverseTranspose: state(MAT4),
        gl_TextureMatrix: state(MAT4).array(Of(MaxTextureCoords)),
        gl_TextureMatrixInverse: state(MAT4).array(Of(MaxTextureCoords)),
        gl_TextureMatrixTranspose: state(MAT4).array(Of(MaxTextureCoords)),
        gl_TextureMatrixInverseTranspose: state(MAT4).array(Of(MaxTextureCoords)),
        gl_NormalMatrix: state(matrix(3, 3)),
        gl_NormalScale: state(FLOAT),
        gl_ClipPlane: state(VEC4).array(Of(MaxClipPlanes)),
        gl_TextureEnvColor: state(VEC4).array(Of(MaxTextureImageUnits)),
        gl_EyePlaneS: state(VEC4).array(Of(MaxTextureCoords)),
        gl_EyePlaneT: state(VEC4).array(Of(MaxTextureCoords)),
        gl_EyePlaneR: state(VEC4).array(Of(MaxTextureCoords)),
        gl_EyePlaneQ: state(VEC4).array(Of(MaxTextureCoords)),
        gl_ObjectPlaneS: state(VEC4).array(Of(MaxTextureCoords)),
        gl_ObjectPlaneT: state(VEC4).array(Of(MaxTextureCoords)),
        gl_ObjectPlaneR: state(VEC4).array(Of(MaxTextureCoords)),
        gl_ObjectPlaneQ: state(VEC4).array(Of(MaxTextureCoords)),

        gl_DepthRange: parameters(Record::DepthRange).when(NotSpirv),
        gl_TargetHeight: uniform(FLOAT).es_precision(Precision::High).only(FRAGMENT).when(Ported),
        gl_Point: parameters(Record::Point),
        gl_Fog: parameters(Record::Fog),
        gl_FrontMaterial: parameters(Record::Material),
        gl_BackMaterial: parameters(Record::Material),
        gl_LightSource: parameters(Record::LightSource).array(Of(MaxLights)),
        gl_LightModel: parameters(Record::LightModel),
        gl_FrontLightModelProduct: parameters(Record::LightModelProducts),
        gl_BackLightModelProduct: parameters(Record::LightModelProducts),
        gl_FrontLightProduct: parameters(Record::LightProducts).array(Of(MaxLights)),
        gl_BackLightProduct: parameters(Record::LightProducts).array(Of(MaxLights)),
    }
}
