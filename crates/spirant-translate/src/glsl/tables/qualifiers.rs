//! The stages, execution modes, decorations and formats that are qualifiers (GLSL 4.60, 4.3 to 4.10).

use spirant_spirv::{Decoration, ExecutionMode, ExecutionModel as Stage, ImageFormat};

use super::features::*;

/// What a stage needs, if GLSL has it. That of ray tracing depends on the module.
pub fn stage(stage: Stage, rays: &'static Feature) -> Option<&'static Feature> {
    Some(match stage {
        Stage::Vertex | Stage::Fragment => &ALWAYS,
        Stage::Geometry => &GEOMETRY,
        Stage::TessellationControl | Stage::TessellationEvaluation => &TESSELLATION,
        Stage::GLCompute => &COMPUTE,
        Stage::TaskEXT | Stage::MeshEXT => &MESH,
        Stage::TaskNV | Stage::MeshNV => &MESH_NV,
        Stage::RayGenerationKHR | Stage::IntersectionKHR | Stage::CallableKHR => rays,
        Stage::AnyHitKHR | Stage::ClosestHitKHR | Stage::MissKHR => rays,
        _ => return None,
    })
}

/// Where an execution mode is stated.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Position {
    /// `layout(...) in;`
    Input,
    /// `layout(...) out;`
    Output,
    /// An attribute of `main`.
    Main,
    /// By its number, through `GL_EXT_spirv_intrinsics`.
    Intrinsic,
    /// It goes without saying, or is a hint, or is stated with what it describes.
    Nowhere,
}

pub struct Mode {
    pub position: Position,
    pub word: &'static str,
    pub needs: &'static Feature,
}

macro_rules! modes {
    ($wanted:ident; $($($mode:ident)|+ $(if $condition:expr)? => $position:ident $word:literal $needs:ident;)*) => {
        match $wanted {
            $($(ExecutionMode::$mode)|+ $(if $condition)? => {
                Some(Mode { position: Position::$position, word: $word, needs: &$needs })
            })*
            _ => None,
        }
    };
}

pub fn mode(mode: ExecutionMode, stage: Stage) -> Option<Mode> {
    let is_control = stage == Stage::TessellationControl;
    modes! {
        mode;
        OutputVertices if is_control => Output "vertices" ALWAYS;
        OutputVertices if stage == Stage::TessellationEvaluation => Nowhere "" ALWAYS;
        OutputVertices => Output "max_vertices" ALWAYS;
        OutputPrimitivesEXT => Output "max_primitives" ALWAYS;
        OutputPoints => Output "points" ALWAYS;
        OutputLineStrip => Output "line_strip" ALWAYS;
        OutputTriangleStrip => Output "triangle_strip" ALWAYS;
        OutputLinesEXT => Output "lines" ALWAYS;
        OutputTrianglesEXT => Output "triangles" ALWAYS;

        // OpenGL takes these from the evaluation shader alone.
        Triangles | Quads | Isolines | PointMode | VertexOrderCw | VertexOrderCcw if is_control => Nowhere "" ALWAYS;
        SpacingEqual | SpacingFractionalEven | SpacingFractionalOdd if is_control => Nowhere "" ALWAYS;
        Triangles => Input "triangles" ALWAYS;
        Quads => Input "quads" ALWAYS;
        Isolines => Input "isolines" ALWAYS;
        PointMode => Input "point_mode" ALWAYS;
        VertexOrderCw => Input "cw" ALWAYS;
        VertexOrderCcw => Input "ccw" ALWAYS;
        SpacingEqual => Input "equal_spacing" ALWAYS;
        SpacingFractionalEven => Input "fractional_even_spacing" ALWAYS;
        SpacingFractionalOdd => Input "fractional_odd_spacing" ALWAYS;

        Invocations => Input "invocations" INVOCATIONS;
        InputPoints => Input "points" ALWAYS;
        InputLines => Input "lines" ALWAYS;
        InputLinesAdjacency => Input "lines_adjacency" ALWAYS;
        InputTrianglesAdjacency => Input "triangles_adjacency" ALWAYS;

        EarlyFragmentTests => Input "early_fragment_tests" EARLY_TESTS;
        EarlyAndLateFragmentTestsAMD => Input "early_and_late_fragment_tests_amd" LATE_TESTS;
        PostDepthCoverage => Input "post_depth_coverage" POST_DEPTH_COVERAGE;
        PixelInterlockOrderedEXT => Input "pixel_interlock_ordered" INTERLOCK;
        PixelInterlockUnorderedEXT => Input "pixel_interlock_unordered" INTERLOCK;
        SampleInterlockOrderedEXT => Input "sample_interlock_ordered" INTERLOCK;
        SampleInterlockUnorderedEXT => Input "sample_interlock_unordered" INTERLOCK;
        ShadingRateInterlockOrderedEXT => Input "shading_rate_interlock_ordered" RATE_IMAGES;
        ShadingRateInterlockUnorderedEXT => Input "shading_rate_interlock_unordered" RATE_IMAGES;
        DerivativeGroupQuadsKHR if stage != Stage::GLCompute => Input "derivative_group_quadsKHR" MESH_DERIVATIVES;
        DerivativeGroupLinearKHR if stage != Stage::GLCompute => Input "derivative_group_linearKHR" MESH_DERIVATIVES;
        DerivativeGroupQuadsKHR => Input "derivative_group_quadsNV" COMPUTE_DERIVATIVES;
        DerivativeGroupLinearKHR => Input "derivative_group_linearNV" COMPUTE_DERIVATIVES;
        QuadDerivativesKHR => Input "quad_derivatives" QUAD_CONTROL;
        RequireFullQuadsKHR => Input "full_quads" QUAD_CONTROL;
        MaximallyReconvergesKHR => Main "maximally_reconverges" RECONVERGENCE;
        SubgroupUniformControlFlowKHR => Main "subgroup_uniform_control_flow" UNIFORM_CONTROL_FLOW;

        DenormPreserve | DenormFlushToZero => Intrinsic "SPV_KHR_float_controls" FLOAT_CONTROLS;
        SignedZeroInfNanPreserve => Intrinsic "SPV_KHR_float_controls" FLOAT_CONTROLS;
        RoundingModeRTE | RoundingModeRTZ => Intrinsic "SPV_KHR_float_controls" FLOAT_CONTROLS;
        OpacityMicromapIdKHR | FPFastMathDefault => Nowhere "" ALWAYS;

        LocalSize | LocalSizeId | LocalSizeHint | LocalSizeHintId | Xfb | PixelCenterInteger => Nowhere "" ALWAYS;
        // Either way, row 0 of a framebuffer has the least y.
        OriginUpperLeft | OriginLowerLeft => Nowhere "" ALWAYS;
        DepthReplacing | DepthGreater | DepthLess | DepthUnchanged | StencilRefReplacingEXT => Nowhere "" ALWAYS;
        StencilRefUnchangedFrontAMD | StencilRefGreaterFrontAMD | StencilRefLessFrontAMD => Nowhere "" ALWAYS;
        StencilRefUnchangedBackAMD | StencilRefGreaterBackAMD | StencilRefLessBackAMD => Nowhere "" ALWAYS;
    }
}

/// A decoration of an input or an output that is one word.
pub struct Auxiliary {
    pub decoration: Decoration,
    pub word: &'static str,
    pub needs: &'static Feature,
}

/// In the order that versions before GLSL 4.20 demand.
#[rustfmt::skip]
pub const AUXILIARIES: [Auxiliary; 11] = [
    Auxiliary { decoration: Decoration::Invariant, word: "invariant", needs: &ALWAYS },
    Auxiliary { decoration: Decoration::Flat, word: "flat", needs: &FLAT },
    Auxiliary { decoration: Decoration::NoPerspective, word: "noperspective", needs: &NO_PERSPECTIVE },
    Auxiliary { decoration: Decoration::PerVertexKHR, word: "pervertexEXT", needs: &BARYCENTRICS },
    Auxiliary { decoration: Decoration::ExplicitInterpAMD, word: "__explicitInterpAMD", needs: &VERTEX_PARAMETERS },
    Auxiliary { decoration: Decoration::PerPrimitiveEXT, word: "perprimitiveEXT", needs: &MESH },
    Auxiliary { decoration: Decoration::PerViewNV, word: "perviewNV", needs: &MESH_NV },
    Auxiliary { decoration: Decoration::PerTaskNV, word: "taskNV", needs: &MESH_NV },
    Auxiliary { decoration: Decoration::Centroid, word: "centroid", needs: &CENTROID },
    Auxiliary { decoration: Decoration::Sample, word: "sample", needs: &SAMPLE_INTERPOLATION },
    Auxiliary { decoration: Decoration::Patch, word: "patch", needs: &ALWAYS },
];

pub const NV_PER_PRIMITIVE: Auxiliary =
    Auxiliary { decoration: Decoration::PerPrimitiveEXT, word: "perprimitiveNV", needs: &MESH_NV };

pub const MEMORY: [(Decoration, &str); 5] = [
    (Decoration::Coherent, "coherent"),
    (Decoration::Volatile, "volatile"),
    (Decoration::Restrict, "restrict"),
    (Decoration::NonWritable, "readonly"),
    (Decoration::NonReadable, "writeonly"),
];

/// The word for a format, and what it needs.
pub fn format(format: ImageFormat) -> (String, &'static Feature) {
    use ImageFormat as F;
    let word = match format {
        F::R11fG11fB10f => "r11f_g11f_b10f".into(),
        F::Rgb10A2 => "rgb10_a2".into(),
        F::Rgb10a2ui => "rgb10_a2ui".into(),
        _ => format.name().replace("Snorm", "_snorm").to_lowercase(),
    };
    let needs = match format {
        F::Rgba32f | F::Rgba16f | F::R32f | F::Rgba8 | F::Rgba8Snorm => &ALWAYS,
        F::Rgba32i | F::Rgba16i | F::Rgba8i | F::R32i | F::Rgba32ui | F::Rgba16ui | F::Rgba8ui | F::R32ui => &ALWAYS,
        F::R64i | F::R64ui => &IMAGES_64,
        _ => &MORE_FORMATS,
    };
    (word, needs)
}
