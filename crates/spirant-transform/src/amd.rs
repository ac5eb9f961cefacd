//! Writes the instructions of three extensions of AMD's in those of the core and of Khronos's extensions.

use spirant_ir::view::ExtInst;
use spirant_ir::{Build, Draft, Id, Module, Section};
use spirant_spirv::{
    AmdGcnShader, AmdShaderBallot, BuiltIn, Capability, ExtSet, GroupOperation, Op, Scope, Std450, Version,
};

use crate::interface::{built_in_input, complete_interfaces};
use crate::rewrite::{Code, rewrite_each};

const SETS: [ExtSet; 3] = [ExtSet::AmdShaderBallot, ExtSet::AmdGcnShader, ExtSet::AmdTrinaryMinMax];

/// Each pair has the same operands.
const SCANS: [(Op, Op); 8] = [
    (Op::GroupIAddNonUniformAMD, Op::GroupNonUniformIAdd),
    (Op::GroupFAddNonUniformAMD, Op::GroupNonUniformFAdd),
    (Op::GroupFMinNonUniformAMD, Op::GroupNonUniformFMin),
    (Op::GroupUMinNonUniformAMD, Op::GroupNonUniformUMin),
    (Op::GroupSMinNonUniformAMD, Op::GroupNonUniformSMin),
    (Op::GroupFMaxNonUniformAMD, Op::GroupNonUniformFMax),
    (Op::GroupUMaxNonUniformAMD, Op::GroupNonUniformUMax),
    (Op::GroupSMaxNonUniformAMD, Op::GroupNonUniformSMax),
];

/// A module that comes to need subgroup operations gets SPIR-V 1.3, if it has less.
pub fn replace_amd_extensions(module: &mut Module) {
    let scan = |op: Op| SCANS.iter().find(|row| row.0 == op).map(|row| row.1);
    let is_amd = |module: &Module, id: Id| {
        scan(module[id].op).is_some() || module.get(id).is_some_and(|ExtInst { set, .. }| SETS.contains(&set))
    };
    rewrite_each(module, is_amd, |code, id| {
        let ty = code.type_of(id);
        let arguments: Vec<Id> = code.module.args(id).skip(1).collect();
        match code.module.get(id) {
            Some(ExtInst { set: ExtSet::AmdTrinaryMinMax, number, .. }) => of_three(code, ty, number, &arguments),
            Some(ExtInst { set: ExtSet::AmdGcnShader, number, .. }) => gcn(code, ty, AmdGcnShader(number), &arguments),
            Some(ExtInst { number, .. }) => ballot(code, ty, AmdShaderBallot(number), &arguments),
            None => {
                require_subgroups(code.module, Capability::GroupNonUniformArithmetic);
                let op = scan(code.module[id].op).expect("it is one of the scans");
                code.module.set_op(id, op);
                id
            }
        }
    });
    complete_interfaces(module);
    module.retain(Section::Imports, |module, id| !module.imported_set(id).is_some_and(|set| SETS.contains(&set)));
    // The extension also allows the group operations of kernels in a shader.
    let has_groups = module.has_any(|op| (Op::GroupAll.0..=Op::GroupSMax.0).contains(&op.0));
    let dropped = &SETS[usize::from(has_groups)..];
    if !has_groups && !module.has_capability(Capability::Kernel) {
        module.retain_capabilities(|capability| capability != Capability::Groups);
    }
    module.retain_extensions(|name| dropped.iter().all(|set| set.import_name() != name));
}

fn require_subgroups(module: &mut Module, capability: Capability) {
    module.version = module.version.max(Version::V1_3);
    module.require(capability);
}

/// `SPV_AMD_shader_trinary_minmax` numbers the least, the greatest and the middle, each for three kinds of number.
pub fn of_three(code: &mut Code<'_>, ty: Id, number: u32, operands: &[Id]) -> Id {
    const KINDS: [([Std450; 2], Option<bool>); 3] = [
        ([Std450::FMin, Std450::FMax], None),
        ([Std450::UMin, Std450::UMax], Some(false)),
        ([Std450::SMin, Std450::SMax], Some(true)),
    ];
    let position = number.saturating_sub(1) as usize;
    let (functions @ [least, greatest], sign) = KINDS[position % 3];
    let [x, y, z] = [0, 1, 2].map(|index| sign.map_or(operands[index], |sign| code.with_sign(operands[index], sign)));
    let result = if let Some(&function) = functions.get(position / 3) {
        let first = code.math(function, &[x, y]);
        code.math(function, &[first, z])
    } else {
        let [low, high] = functions.map(|function| code.math(function, &[x, y]));
        let capped = code.math(least, &[high, z]);
        code.math(greatest, &[low, capped])
    };
    code.cast(ty, result)
}

fn gcn(code: &mut Code<'_>, ty: Id, function: AmdGcnShader, arguments: &[Id]) -> Id {
    if function == AmdGcnShader::TimeAMD {
        code.module.require(Capability::ShaderClockKHR);
        code.module.require_extension("SPV_KHR_shader_clock");
        let scope = code.module.uint(Scope::Subgroup.0);
        return code.emit(Op::ReadClockKHR, ty, &[scope]);
    }
    let parts = code.parts(arguments[0]);
    let [x, y, z] = [0, 1, 2].map(|axis| parts[axis]);
    let [wide, high, deep] = [x, y, z].map(|part| code.math(Std450::FAbs, &[part]));
    let [minus_x, minus_y, minus_z] = [x, y, z].map(|part| code.unary(Op::FNegate, part));
    let is_negative = [x, y, z].map(|part| code.compare_to(Op::FOrdLessThan, part, 0.0));
    let greater = code.math(Std450::FMax, &[wide, high]);
    let is_z = code.compare(Op::FOrdGreaterThanEqual, deep, greater);
    let is_y = code.compare(Op::FOrdGreaterThanEqual, high, wide);
    // The faces are in the order +x, -x, +y, -y, +z, -z (Vulkan, "Cube Map Face Selection").
    let of_face = |code: &mut Code<'_>, faces: [Id; 6]| {
        let [x, y, z] = [0, 1, 2].map(|axis| code.choose(is_negative[axis], faces[2 * axis + 1], faces[2 * axis]));
        let flat = code.choose(is_y, y, x);
        code.choose(is_z, z, flat)
    };
    if function == AmdGcnShader::CubeFaceIndexAMD {
        let numbers = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0].map(|number| code.number(ty, number));
        return of_face(code, numbers);
    }
    let major = code.math(Std450::FMax, &[greater, deep]);
    let side = code.by(Op::FMul, major, 2.0);
    let coordinates = [[minus_z, z, x, x, x, minus_x], [minus_y, minus_y, z, minus_z, minus_y, minus_y]].map(|faces| {
        let from_center = of_face(code, faces);
        let share = code.binary(Op::FDiv, from_center, side);
        code.by(Op::FAdd, share, 0.5)
    });
    code.compose(&coordinates)
}

fn ballot(code: &mut Code<'_>, ty: Id, function: AmdShaderBallot, arguments: &[Id]) -> Id {
    require_subgroups(code.module, Capability::GroupNonUniformBallot);
    let uint = code.module.int_type(32, false);
    let mask_type = code.module.vector_type(uint, 4);
    let scope = code.module.uint(Scope::Subgroup.0);
    if function == AmdShaderBallot::MbcntAMD {
        let mask = code.with_sign(arguments[0], false);
        let [low, high] = [0, 32].map(|shift| match u64::from(code.width(code.type_of(mask))) > shift {
            true => {
                let shifted = code.by(Op::ShiftRightLogical, mask, shift);
                code.resize(uint, shifted)
            }
            false => code.module.uint(0),
        });
        let zero = code.module.uint(0);
        let mask = code.compose(&[low, high, zero, zero]);
        let count = Draft::new(Op::GroupNonUniformBallotBitCount, [scope]).with([GroupOperation::ExclusiveScan.0]);
        let count = code.add(uint, count.with([mask]));
        return code.cast(ty, count);
    }
    let input = built_in_input(code.module, BuiltIn::SubgroupLocalInvocationId, uint);
    let own = code.load(input);
    let own = code.cast(uint, own);
    let choose = |code: &mut Code<'_>, condition, if_true, if_false| {
        let condition = code.spread(ty, condition);
        code.choose(condition, if_true, if_false)
    };
    if function == AmdShaderBallot::WriteInvocationAMD {
        let is_chosen = code.compare(Op::IEqual, own, arguments[2]);
        return choose(code, is_chosen, arguments[1], arguments[0]);
    }
    let source = swizzled(code, function, own, arguments[1]);
    code.module.require(Capability::GroupNonUniformShuffle);
    let yes = code.module.bool(true);
    let active = code.emit(Op::GroupNonUniformBallot, mask_type, &[scope, yes]);
    let is_active = code.emit(Op::GroupNonUniformBallotBitExtract, code.type_of(yes), &[scope, active, source]);
    let value = code.emit(Op::GroupNonUniformShuffle, ty, &[scope, arguments[0], source]);
    let zero = code.module.zero(ty);
    choose(code, is_active, value, zero)
}

/// The invocation whose value this one gets: one of its four, or by three masks one of its 32.
fn swizzled(code: &mut Code<'_>, function: AmdShaderBallot, own: Id, pattern: Id) -> Id {
    let pattern = code.with_sign(pattern, false);
    if function == AmdShaderBallot::SwizzleInvocationsAMD {
        let [lane, first] = [3, !3].map(|mask: u32| code.by(Op::BitwiseAnd, own, u64::from(mask)));
        let offset = code.emit(Op::VectorExtractDynamic, code.type_of(own), &[pattern, lane]);
        return code.binary(Op::IAdd, first, offset);
    }
    let steps = [Op::BitwiseAnd, Op::BitwiseOr, Op::BitwiseXor].into_iter().zip(code.parts(pattern));
    let lane = steps.fold(own, |lane, (op, mask)| code.binary(op, lane, mask));
    let lane = code.by(Op::BitwiseAnd, lane, 31);
    let first = code.by(Op::BitwiseAnd, own, u64::from(!31u32));
    code.binary(Op::BitwiseOr, first, lane)
}
