//! Execution modes: which models take each, and which each model needs.

use spirant_spirv::{BuiltIn, Decoration, ExecutionMode, FPFastMathMode, Op};

use crate::error::Check;
use crate::index::{Decorated, EntryPoint, Index, Inst, Stages};
use crate::instructions::pattern::{BOOL, I32};

/// Modes of which an entry point has at most one, and sometimes must have one.
struct Choice {
    stages: Stages,
    is_required: bool,
    modes: &'static [ExecutionMode],
}

macro_rules! choice {
    ($stages:ident, $is_required:expr, $($mode:ident)+) => {
        Choice { stages: Stages::$stages, is_required: $is_required, modes: &[$(ExecutionMode::$mode),+] }
    };
}

const CHOICES: [Choice; 13] = [
    choice!(FRAGMENT, true, OriginUpperLeft OriginLowerLeft),
    choice!(FRAGMENT, false, DepthGreater DepthLess DepthUnchanged),
    choice!(FRAGMENT, false, PixelInterlockOrderedEXT PixelInterlockUnorderedEXT SampleInterlockOrderedEXT
        SampleInterlockUnorderedEXT ShadingRateInterlockOrderedEXT ShadingRateInterlockUnorderedEXT),
    choice!(FRAGMENT, false, StencilRefUnchangedFrontAMD StencilRefLessFrontAMD StencilRefGreaterFrontAMD),
    choice!(FRAGMENT, false, StencilRefUnchangedBackAMD StencilRefLessBackAMD StencilRefGreaterBackAMD),
    choice!(TESSELLATION, false, SpacingEqual SpacingFractionalEven SpacingFractionalOdd),
    choice!(TESSELLATION, false, Triangles Quads Isolines),
    choice!(TESSELLATION, false, VertexOrderCw VertexOrderCcw),
    choice!(GEOMETRY, true, InputPoints InputLines InputLinesAdjacency Triangles InputTrianglesAdjacency),
    choice!(GEOMETRY, true, OutputPoints OutputLineStrip OutputTriangleStrip),
    choice!(MESH_EXT, true, OutputPoints OutputLinesEXT OutputTrianglesEXT),
    choice!(MESH_EXT, true, OutputVertices),
    choice!(MESH_EXT, true, OutputPrimitivesEXT),
];

fn models_for(mode: ExecutionMode) -> Stages {
    match mode {
        any![ExecutionMode: Invocations InputPoints InputLines InputLinesAdjacency InputTrianglesAdjacency
            OutputLineStrip OutputTriangleStrip] => Stages::GEOMETRY,
        any![ExecutionMode: SpacingEqual SpacingFractionalEven SpacingFractionalOdd VertexOrderCw VertexOrderCcw
            PointMode Quads Isolines] => Stages::TESSELLATION,
        ExecutionMode::Triangles => stages![GEOMETRY TESSELLATION],
        ExecutionMode::OutputVertices => stages![GEOMETRY TESSELLATION MESH],
        ExecutionMode::OutputPoints => stages![GEOMETRY MESH],
        any![ExecutionMode: OutputLinesEXT OutputTrianglesEXT OutputPrimitivesEXT] => Stages::MESH,
        any![ExecutionMode: PixelCenterInteger OriginUpperLeft OriginLowerLeft EarlyFragmentTests DepthReplacing
            DepthGreater DepthLess DepthUnchanged NonCoherentColorAttachmentReadEXT NonCoherentDepthAttachmentReadEXT
            NonCoherentStencilAttachmentReadEXT PixelInterlockOrderedEXT PixelInterlockUnorderedEXT
            SampleInterlockOrderedEXT SampleInterlockUnorderedEXT ShadingRateInterlockOrderedEXT PostDepthCoverage
            ShadingRateInterlockUnorderedEXT EarlyAndLateFragmentTestsAMD StencilRefUnchangedFrontAMD
            StencilRefGreaterFrontAMD StencilRefLessFrontAMD StencilRefUnchangedBackAMD StencilRefGreaterBackAMD
            StencilRefLessBackAMD StencilRefReplacingEXT RequireFullQuadsKHR NonCoherentTileAttachmentReadQCOM] => {
            Stages::FRAGMENT
        }
        ExecutionMode::QuadDerivativesKHR => stages![FRAGMENT COMPUTE],
        ExecutionMode::TileShadingRateQCOM => Stages::COMPUTE,
        any![ExecutionMode: LocalSizeHint LocalSizeHintId VecTypeHint ContractionOff] => Stages::KERNEL,
        any![ExecutionMode: LocalSize LocalSizeId] => stages![GROUPED KERNEL],
        _ => Stages::all(),
    }
}

pub fn check(index: &Index<'_>) -> Check {
    let mut previous = None;
    for inst in index.all_modes() {
        check_mode(&inst)?;
        // The modes for floating-point arithmetic come once for each width or type.
        let is_per_type = is!(ExecutionMode(inst.word(2)), ExecutionMode: DenormPreserve DenormFlushToZero
            SignedZeroInfNanPreserve RoundingModeRTE RoundingModeRTZ FPFastMathDefault);
        let key = Some((inst.word(1), inst.word(2), if is_per_type { inst.word(3) } else { 0 }));
        ensure!(inst, std::mem::replace(&mut previous, key) != key, "the entry point already has this mode");
    }
    let is_size = |one: &&Decorated| one.decoration == Decoration::BuiltIn && one.value == BuiltIn::WorkgroupSize.0;
    let size_object = index.decorations.all().iter().find(is_size).map(|one| index.inst(one.target));
    for entry in &index.entry_points {
        check_choices(index, entry)?;
        check_work_group(index, entry, size_object)?;
    }
    Ok(())
}

fn check_mode(inst: &Inst<'_>) -> Check {
    let (index, mode) = (inst.index, ExecutionMode(inst.word(2)));
    let (entries, allowed) = (index.entry_points_of(inst.word(1)), models_for(mode));
    ensure!(inst, !entries.is_empty(), "%{} is not an entry point", inst.word(1));
    let stages = index.function(inst.word(1)).map_or(Stages::empty(), |function| function.reach.stages);
    ensure!(inst, allowed.contains(stages), "{mode:?} is only for {allowed}");
    let takes_ids = mode.entry().is_some_and(|entry| entry.operands().iter().any(|operand| operand.kind.is_id()));
    ensure!(inst, takes_ids == (inst.op() == Op::ExecutionModeId), "Op{:?} cannot state {mode:?}", inst.op());
    match mode {
        ExecutionMode::FPFastMathDefault => check_fast_math(inst)?,
        ExecutionMode::OpacityMicromapIdKHR => _ = inst.expect(3, BOOL.constant())?,
        _ if takes_ids => {
            for at in 3..inst.len() {
                ensure!(inst, inst.is_constant(at), "%{} must be a constant", inst.word(at));
            }
        }
        ExecutionMode::OriginLowerLeft => {
            vulkan!(inst, "OriginLowerLeft-04653", false, "Vulkan's origin is upper left")
        }
        ExecutionMode::PixelCenterInteger => {
            vulkan!(inst, "PixelCenterInteger-04654", false, "Vulkan's pixel centers are at half-integers");
        }
        any![ExecutionMode: OutputVertices OutputPrimitivesEXT] if stages.contains(Stages::MESH_EXT) => {
            let rule = if mode == ExecutionMode::OutputVertices { "MeshEXT-07330" } else { "MeshEXT-07331" };
            vulkan!(inst, rule, inst.word(3) != 0, "{mode:?} must be more than 0");
        }
        ExecutionMode::TileShadingRateQCOM => {
            ensure!(
                inst,
                inst.word(3).is_power_of_two() && inst.word(4).is_power_of_two(),
                "x and y must be powers of two"
            );
        }
        _ => {}
    }
    if mode == ExecutionMode::LocalSizeId {
        let is_enabled =
            index.options.allow_local_size_id || index.options.vulkan_minor().is_none_or(|minor| minor >= 3);
        ensure!(inst, is_enabled, "LocalSizeId needs Vulkan 1.3 or maintenance4");
    }
    Ok(())
}

fn check_fast_math(inst: &Inst<'_>) -> Check {
    ensure!(inst, inst.ty(3).op == Op::TypeFloat, "%{} must be a floating-point scalar type", inst.word(3));
    inst.expect(4, I32)?;
    let Some(flags) = inst.constant(4) else { fail!(inst, "%{} must be an OpConstant", inst.word(4)) };
    let flags = FPFastMathMode(flags as u32);
    let are_known = spirant_spirv::grammar::bits(flags.0).all(|bit| FPFastMathMode(bit).entry().is_some());
    ensure!(inst, are_known && !flags.contains(FPFastMathMode::Fast), "these are not flags that a default may have");
    super::decorations::check_fast_math(inst, flags)
}

fn check_choices(index: &Index<'_>, entry: &EntryPoint) -> Check {
    let inst = index.at(entry.offset);
    for choice in CHOICES.iter().filter(|choice| choice.stages.intersects(entry.stage)) {
        let count = index.modes(entry).filter(|(mode, _)| choice.modes.contains(mode)).count();
        let how_many = if choice.is_required { "exactly" } else { "at most" };
        let fits = count == 1 || count == 0 && !choice.is_required;
        ensure!(inst, fits, "a {} entry point has {how_many} one of the modes {:?}", entry.stage, choice.modes);
    }
    let has = |mode| index.mode(entry, mode).is_some();
    let is_old = has(ExecutionMode::ContractionOff) || has(ExecutionMode::SignedZeroInfNanPreserve);
    ensure!(inst, !(is_old && has(ExecutionMode::FPFastMathDefault)), "FPFastMathDefault replaces the older modes");
    Ok(())
}

/// `size_object` is the constant that is decorated `WorkgroupSize`.
fn check_work_group(index: &Index<'_>, entry: &EntryPoint, size_object: Option<Inst<'_>>) -> Check {
    let (inst, mode) = (index.at(entry.offset), |mode| index.mode(entry, mode));
    let (literal, by_id) = (mode(ExecutionMode::LocalSize), mode(ExecutionMode::LocalSizeId));
    let (is_stated, is_tiled) = (literal.or(by_id).is_some(), mode(ExecutionMode::TileShadingRateQCOM).is_some());
    let has_size = is_stated || is_tiled || size_object.is_some() || !entry.stage.intersects(Stages::GROUPED);
    vulkan!(inst, "None-10685", has_size, "the entry point needs LocalSize, LocalSizeId or a WorkgroupSize");
    vulkan!(inst, "TileShadingRateQCOM-10692", !(is_stated && is_tiled), "TileShadingRateQCOM sets the size itself");

    let of_ids = |inst: Inst<'_>| [3, 4, 5].map(|at| inst.constant(at));
    // The object overrides the modes.
    let size = size_object.or(by_id).map(of_ids).or(literal.map(|mode| [3, 4, 5].map(|at| Some(mode.word(at).into()))));
    if let Some([Some(x), Some(y), Some(z)]) = size {
        ensure!(inst, ![x, y, z].contains(&0), "the work group cannot be empty");
        let lacks_quads = mode(ExecutionMode::DerivativeGroupQuadsKHR).is_some() && (x | y) % 2 != 0;
        ensure!(inst, !lacks_quads, rule "DerivativeGroupQuadsKHR-10151", "quads need an even width and height");
        let lacks_fours =
            mode(ExecutionMode::DerivativeGroupLinearKHR).is_some() && x.wrapping_mul(y).wrapping_mul(z) % 4 != 0;
        ensure!(inst, !lacks_fours, rule "DerivativeGroupLinearKHR-10152",
            "the work group's size must be a multiple of 4");
    }
    Ok(())
}
