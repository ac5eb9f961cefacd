//! Vulkan, "Built-In Variables": the type of each, and the stages that may read or write it.

use spirant_spirv::{BuiltIn, Decoration, ExecutionMode, Op, StorageClass};

use crate::error::Check;
use crate::index::{Decorated, Global, Holds, Index, Inst, Lacks, SEARCHES, Stages, Type};
use crate::instructions::pattern::{BOOL, F32, I32, INT, Pattern};

#[derive(Clone, Copy)]
struct Row {
    inputs: Stages,
    outputs: Stages,
    pattern: Pattern,
    /// The numbers of Vulkan's rules on its stages, its storage class and its type.
    rules: [u16; 3],
}

const ALL: Stages = Stages::all();
const NONE: Stages = Stages::empty();
const FRAGMENT: Stages = Stages::FRAGMENT;
const GROUPED: Stages = Stages::GROUPED;
/// The stages that read vertices, and those that write them.
const READS_VERTICES: Stages = stages![TESSELLATION GEOMETRY];
const WRITES_VERTICES: Stages = stages![VERTEX TESSELLATION GEOMETRY MESH];
const READS_PRIMITIVES: Stages = stages![TESSELLATION GEOMETRY FRAGMENT INTERSECTION HIT];
const LAST_GEOMETRY: Stages = stages![VERTEX TESS_EVAL GEOMETRY MESH];
/// The stages that run for an object, and those that run for a ray.
const OBJECT: Stages = stages![INTERSECTION HIT];
const TRAVERSAL: Stages = stages![INTERSECTION HIT MISS];
const VEC3: Pattern = F32.vector(3);

/// The rules of most built-ins have consecutive numbers.
const fn input(inputs: Stages, pattern: Pattern, first: u16) -> Row {
    Row { inputs, outputs: NONE, pattern, rules: [first, first + 1, first + 2] }
}

const fn output(outputs: Stages, pattern: Pattern, first: u16) -> Row {
    Row { outputs, ..input(NONE, pattern, first) }
}

const fn both(inputs: Stages, outputs: Stages, pattern: Pattern, rules: [u16; 3]) -> Row {
    Row { inputs, outputs, pattern, rules }
}

#[rustfmt::skip]
const ROWS: &[(BuiltIn, Row)] = &{
    use BuiltIn as B;
    [
        (B::Position, both(READS_VERTICES, WRITES_VERTICES, F32.vector(4), [4318, 4319, 4321])),
        (B::PointSize, both(READS_VERTICES, WRITES_VERTICES, F32, [4314, 4315, 4317])),
        (B::ClipDistance, both(READS_VERTICES.union(FRAGMENT), WRITES_VERTICES, F32.array(0), [4187, 4188, 4191])),
        (B::CullDistance, both(READS_VERTICES.union(FRAGMENT), WRITES_VERTICES, F32.array(0), [4196, 4197, 4200])),
        (B::PrimitiveId, both(READS_PRIMITIVES, stages![GEOMETRY MESH], I32, [4330, 4334, 4337])),
        (B::Layer, both(FRAGMENT, LAST_GEOMETRY, I32, [4272, 4274, 4276])),
        (B::ViewportIndex, both(FRAGMENT, LAST_GEOMETRY, I32, [4404, 4406, 4408])),
        (B::PrimitiveShadingRateKHR, output(stages![VERTEX GEOMETRY MESH], I32, 4484)),
        (B::VertexIndex, input(Stages::VERTEX, I32, 4398)),
        (B::InstanceIndex, input(Stages::VERTEX, I32, 4263)),
        (B::BaseInstance, input(Stages::VERTEX, I32, 4181)),
        (B::BaseVertex, input(Stages::VERTEX, I32, 4184)),
        (B::DrawIndex, input(stages![VERTEX TASK MESH], I32, 4207)),
        (B::ViewIndex, input(ALL.difference(Stages::COMPUTE), I32, 4401)),
        (B::DeviceIndex, input(ALL, I32, 4204)),

        (B::InvocationId, input(stages![TESS_CONTROL GEOMETRY], I32, 4257)),
        (B::PatchVertices, input(Stages::TESSELLATION, I32, 4308)),
        (B::TessCoord, input(Stages::TESS_EVAL, VEC3, 4387)),
        (B::TessLevelOuter, both(Stages::TESS_EVAL, Stages::TESS_CONTROL, F32.array(4), [4390, 4391, 4393])),
        (B::TessLevelInner, both(Stages::TESS_EVAL, Stages::TESS_CONTROL, F32.array(2), [4394, 4395, 4397])),

        (B::FragCoord, input(FRAGMENT, F32.vector(4), 4210)),
        (B::FragDepth, output(FRAGMENT, F32, 4213)),
        (B::FragInvocationCountEXT, input(FRAGMENT, I32, 4217)),
        (B::FragSizeEXT, input(FRAGMENT, I32.vector(2), 4220)),
        (B::FragStencilRefEXT, output(FRAGMENT, INT, 4223)),
        (B::FrontFacing, input(FRAGMENT, BOOL, 4229)),
        (B::FullyCoveredEXT, input(FRAGMENT, BOOL, 4232)),
        (B::HelperInvocation, input(FRAGMENT, BOOL, 4239)),
        (B::PointCoord, input(FRAGMENT, F32.vector(2), 4311)),
        (B::SampleId, input(FRAGMENT, I32, 4354)),
        (B::SampleMask, both(FRAGMENT, FRAGMENT, I32.array(0), [4357, 4358, 4359])),
        (B::SamplePosition, input(FRAGMENT, F32.vector(2), 4360)),
        (B::ShadingRateKHR, input(FRAGMENT, I32, 4490)),
        (B::BaryCoordKHR, input(FRAGMENT, VEC3, 4154)),
        (B::BaryCoordNoPerspKHR, input(FRAGMENT, VEC3, 4160)),
        (B::TileOffsetQCOM, input(stages![FRAGMENT COMPUTE], I32.vector(2), 10626)),
        (B::TileDimensionQCOM, input(stages![FRAGMENT COMPUTE], I32.vector(3), 10629)),
        (B::TileApronSizeQCOM, input(stages![FRAGMENT COMPUTE], I32.vector(2), 10632)),

        (B::GlobalInvocationId, input(GROUPED, I32.vector(3), 4236)),
        (B::LocalInvocationId, input(GROUPED, I32.vector(3), 4281)),
        (B::LocalInvocationIndex, input(GROUPED, I32, 4284)),
        (B::NumWorkgroups, input(GROUPED, I32.vector(3), 4296)),
        (B::WorkgroupId, input(GROUPED, I32.vector(3), 4422)),
        (B::WorkgroupSize, input(GROUPED, I32.vector(3), 4425)),
        (B::NumSubgroups, input(GROUPED, I32, 4293)),
        (B::SubgroupId, input(GROUPED, I32, 4367)),
        (B::SubgroupEqMask, input(ALL, I32.vector(4), 4369)),
        (B::SubgroupGeMask, input(ALL, I32.vector(4), 4371)),
        (B::SubgroupGtMask, input(ALL, I32.vector(4), 4373)),
        (B::SubgroupLeMask, input(ALL, I32.vector(4), 4375)),
        (B::SubgroupLtMask, input(ALL, I32.vector(4), 4377)),
        (B::SubgroupLocalInvocationId, input(ALL, I32, 4379)),
        (B::SubgroupSize, input(ALL, I32, 4381)),
        (B::SMCountNV, input(ALL, I32, 4362)),
        (B::SMIDNV, input(ALL, I32, 4364)),
        (B::WarpsPerSMNV, input(ALL, I32, 4417)),
        (B::WarpIDNV, input(ALL, I32, 4419)),
        (B::CoreCountARM, input(ALL, I32, 7594)),
        (B::CoreMaxIDARM, input(ALL, I32, 7596)),
        (B::CoreIDARM, input(ALL, I32, 7598)),
        (B::WarpMaxIDARM, input(ALL, I32, 7600)),
        (B::WarpIDARM, input(ALL, I32, 7602)),

        (B::CullPrimitiveEXT, output(Stages::MESH_EXT, BOOL, 7034)),
        (B::PrimitivePointIndicesEXT, both(NONE, Stages::MESH_EXT, I32.array(0), [7041, 7043, 7044])),
        (B::PrimitiveLineIndicesEXT, both(NONE, Stages::MESH_EXT, I32.vector(2).array(0), [7047, 7049, 7050])),
        (B::PrimitiveTriangleIndicesEXT, both(NONE, Stages::MESH_EXT, I32.vector(3).array(0), [7053, 7055, 7056])),

        (B::LaunchIdKHR, input(Stages::RAY, I32.vector(3), 4266)),
        (B::LaunchSizeKHR, input(Stages::RAY, I32.vector(3), 4269)),
        (B::CullMaskKHR, input(TRAVERSAL, I32, 6735)),
        (B::IncomingRayFlagsKHR, input(TRAVERSAL, I32, 4248)),
        (B::RayTmaxKHR, input(TRAVERSAL, F32, 4348)),
        (B::RayTminKHR, input(TRAVERSAL, F32, 4351)),
        (B::WorldRayDirectionKHR, input(TRAVERSAL, VEC3, 4428)),
        (B::WorldRayOriginKHR, input(TRAVERSAL, VEC3, 4431)),
        (B::InstanceCustomIndexKHR, input(OBJECT, I32, 4251)),
        (B::InstanceId, input(OBJECT, I32, 4254)),
        (B::RayGeometryIndexKHR, input(OBJECT, I32, 4345)),
        (B::ObjectRayDirectionKHR, input(OBJECT, VEC3, 4299)),
        (B::ObjectRayOriginKHR, input(OBJECT, VEC3, 4302)),
        (B::ObjectToWorldKHR, input(OBJECT, VEC3.columns(4), 4305)),
        (B::WorldToObjectKHR, input(OBJECT, VEC3.columns(4), 4434)),
        (B::HitKindKHR, input(Stages::HIT, I32, 4242)),
        (B::HitTNV, input(Stages::HIT, F32, 4245)),
        (B::HitTriangleVertexPositionsKHR, input(Stages::HIT, VEC3.array(3), 8747)),
    ]
};

/// One built-in of a variable: the variable itself, or a member of its block.
struct Use<'a> {
    inst: Inst<'a>,
    built_in: BuiltIn,
    row: Row,
    decorated: &'a Decorated,
    global: &'a Global,
}

fn row_of(decorated: &Decorated) -> Option<(BuiltIn, Row)> {
    ROWS.iter().find(|(built_in, _)| built_in.0 == decorated.value).copied()
}

fn built_ins_of<'a>(index: &'a Index<'_>, id: u32) -> Check<&'a [Decorated]> {
    let built_ins = index.decorations.of_kind(id, Decoration::BuiltIn);
    index.revisit(SEARCHES * built_ins.len()).map(|()| built_ins)
}

fn rule(built_in: BuiltIn, number: u16) -> String {
    format!("VUID-{built_in:?}-{built_in:?}-{number:05}")
}

pub fn check(index: &Index<'_>) -> Check {
    if !index.vulkan {
        return Ok(());
    }
    for decorated in index.decorations.all().iter().filter(|one| one.decoration == Decoration::BuiltIn) {
        check_declaration(&index.at(decorated.offset()), decorated)?;
    }
    for global in &index.globals {
        let block = index.without_arrays(index.ty(global.data));
        let owner = if block.holds.contains(Holds::BUILT_IN) { block.id } else { global.id };
        if owner != global.id {
            check_no_location(&index.inst(global.id), global.id, None)?;
        }
        for decorated in built_ins_of(index, owner)? {
            if let Some((built_in, row)) = row_of(decorated) {
                let used = Use { inst: index.inst(global.id), built_in, row, decorated, global };
                used.check_stages()?;
                used.check_arrayed_type()?;
                used.check_needs()?;
            }
        }
    }
    check_mesh_arrays(index)
}

fn is_per_primitive(built_in: BuiltIn) -> bool {
    is!(built_in, BuiltIn: PrimitiveId Layer ViewportIndex PrimitiveShadingRateKHR CullPrimitiveEXT)
}

/// Whether the stage decides if a variable holds one value, or one for each vertex or primitive.
fn may_be_arrayed(built_in: BuiltIn) -> bool {
    is_per_primitive(built_in) || is!(built_in, BuiltIn: Position PointSize ClipDistance CullDistance)
}

fn check_declaration(inst: &Inst<'_>, decorated: &Decorated) -> Check {
    let (index, id, built_in) = (inst.index, decorated.target, BuiltIn(decorated.value));
    ensure!(inst, index.local_block(id).is_none(), "a built-in cannot be a Function variable");
    check_no_location(inst, id, decorated.member)?;
    ensure!(inst, built_in != BuiltIn::VertexId, "Vulkan has VertexIndex, not VertexId");
    let stands_alone = is!(built_in, BuiltIn: SamplerHeapEXT ResourceHeapEXT NumSubgroups SubgroupId SubgroupSize
        SubgroupLocalInvocationId SubgroupEqMask SubgroupGeMask SubgroupGtMask SubgroupLeMask SubgroupLtMask);
    ensure!(inst, !stands_alone || decorated.member.is_none(), "{built_in:?} cannot be a member");
    if let Some(heap) = index.heap(id) {
        let number = if heap == BuiltIn::SamplerHeapEXT { 11239 } else { 11241 };
        let is_constant = index.type_of(id).storage == StorageClass::UniformConstant;
        ensure!(inst, is_constant, rule rule(heap, number), "{heap:?} must be in UniformConstant");
    }
    let lacks_patch =
        is!(built_in, BuiltIn: TessLevelInner TessLevelOuter) && !index.decorations.has(id, Decoration::Patch);
    ensure!(inst, !lacks_patch || decorated.member.is_some(), rule "TessLevelInner-10880",
        "{built_in:?} must be Patch");
    match row_of(decorated) {
        Some((_, row)) if !may_be_arrayed(built_in) && index.definition(id).op != Op::DecorationGroup => {
            check_type(inst, built_in, &row, declared_type(index, decorated))
        }
        _ => Ok(()),
    }
}

fn check_no_location(inst: &Inst<'_>, id: u32, member: Option<u32>) -> Check {
    let has = |decoration| inst.index.decorations.value(id, member, decoration).is_some();
    let has_location = has(Decoration::Location) || has(Decoration::Component);
    ensure!(inst, !has_location, rule "Location-04915", "a built-in cannot have a Location or a Component");
    Ok(())
}

fn declared_type<'a>(index: &'a Index<'a>, decorated: &Decorated) -> &'a Type {
    match (decorated.member, index.global(decorated.target)) {
        (Some(member), _) => index.inst(decorated.target).ty(2 + member as usize),
        (None, Some(global)) => index.ty(global.data),
        (None, None) => index.type_of(decorated.target),
    }
}

fn check_type(inst: &Inst<'_>, built_in: BuiltIn, row: &Row, ty: &Type) -> Check {
    let fits = row.pattern.matches(ty, inst);
    ensure!(inst, fits, rule rule(built_in, row.rules[2]), "{built_in:?} must be {}", row.pattern);
    Ok(())
}

impl Use<'_> {
    fn check_stages(&self) -> Check {
        let Self { inst, built_in, row, global, .. } = self;
        let (class, stages) = (global.storage, global.reach.stages);
        let allowed = match class {
            StorageClass::Input => row.inputs,
            StorageClass::Output => row.outputs,
            _ => NONE,
        };
        ensure!(inst, !allowed.is_empty(), rule rule(*built_in, row.rules[1]), "{built_in:?} cannot be in {class:?}");
        let others = stages.difference(row.inputs | row.outputs);
        ensure!(inst, others.is_empty(), rule rule(*built_in, row.rules[0]), "{built_in:?} cannot be used in {others}");
        let others = stages.difference(allowed);
        ensure!(inst, others.is_empty(), rule rule(*built_in, row.rules[1]),
            "{built_in:?} cannot be an {class:?} of {others}");
        Ok(())
    }

    fn check_arrayed_type(&self) -> Check {
        let Self { inst, built_in, row, decorated, global } = self;
        if !may_be_arrayed(*built_in) || global.reach.stages.is_empty() {
            return Ok(());
        }
        let ty = declared_type(inst.index, decorated);
        let arrayed_in = if is_per_primitive(*built_in) { Stages::MESH } else { stages![TESSELLATION GEOMETRY MESH] };
        let is_arrayed =
            decorated.member.is_none() && global.reach.stages.intersects(arrayed_in) && !row.pattern.matches(ty, inst);
        check_type(inst, *built_in, row, if is_arrayed { inst.index.without_array(ty) } else { ty })
    }

    /// Checks for the modes, capabilities and decorations that go with a built-in.
    fn check_needs(&self) -> Check {
        let (inst, index, built_in, reach) = (&self.inst, self.inst.index, self.built_in, self.global.reach);
        if built_in == BuiltIn::FragDepth && !reach.stages.is_empty() {
            let replaces = !reach.lacks.contains(Lacks::DEPTH_REPLACING);
            ensure!(inst, replaces, rule rule(built_in, 4216), "FragDepth needs the execution mode DepthReplacing");
        }
        if is!(built_in, BuiltIn: Layer ViewportIndex) && reach.stages.intersects(stages![VERTEX TESS_EVAL]) {
            let is_core =
                if built_in == BuiltIn::Layer { has!(index, ShaderLayer) } else { has!(index, ShaderViewportIndex) };
            let is_enabled = is_core || has!(index, ShaderViewportIndexLayerEXT);
            ensure!(inst, is_enabled, rule rule(built_in, self.row.rules[0] + 1),
                "this needs the capability ShaderViewportIndexLayerEXT");
        }
        if built_in == BuiltIn::PrimitiveId && reach.stages.contains(FRAGMENT) {
            let is_enabled = has!(index, Geometry Tessellation MeshShadingEXT MeshShadingNV);
            ensure!(inst, is_enabled, rule "VUID-PrimitiveId-Fragment-04333",
                "in a fragment shader, PrimitiveId needs the capability of a stage that makes primitives");
        }
        if is_per_primitive(built_in) && self.global.listed.contains(Stages::MESH_EXT) {
            let marks = |id| index.decorations.any_part_has(id, Decoration::PerPrimitiveEXT);
            let is_marked = marks(self.decorated.target) || marks(self.global.id);
            ensure!(inst, is_marked, "in a mesh shader, {built_in:?} must be PerPrimitiveEXT");
        }
        Ok(())
    }
}

/// A mesh shader's arrays of primitives must agree with its execution modes.
fn check_mesh_arrays(index: &Index<'_>) -> Check {
    for entry in index.entry_points.iter().filter(|entry| entry.stage == Stages::MESH_EXT) {
        let primitives = index.mode(entry, ExecutionMode::OutputPrimitivesEXT).map_or(0, |mode| mode.word(3));
        for global in index.interface(entry).iter().filter_map(|&id| index.global(id)) {
            let (inst, data) = (index.inst(global.id), index.ty(global.data));
            let decorations = built_ins_of(index, global.id)?.iter().chain(built_ins_of(index, data.element)?);
            for (built_in, _) in decorations.filter_map(row_of) {
                let topology = match built_in {
                    BuiltIn::PrimitivePointIndicesEXT => Some((ExecutionMode::OutputPoints, 7042)),
                    BuiltIn::PrimitiveLineIndicesEXT => Some((ExecutionMode::OutputLinesEXT, 7048)),
                    BuiltIn::PrimitiveTriangleIndicesEXT => Some((ExecutionMode::OutputTrianglesEXT, 7054)),
                    _ if is_per_primitive(built_in) => None,
                    _ => continue,
                };
                if let Some((mode, number)) = topology {
                    ensure!(inst, index.mode(entry, mode).is_some(), rule rule(built_in, number),
                        "{built_in:?} needs the mode {mode:?}");
                }
                ensure!(
                    inst,
                    data.may_count(primitives),
                    "{built_in:?} needs an element for each of the {primitives} primitives"
                );
            }
        }
    }
    Ok(())
}
