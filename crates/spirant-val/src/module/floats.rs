//! What may be done with floating-point values that have a rounding mode, older controls or another encoding.

use hashbrown::HashSet;
use spirant_spirv::{Class, Decoration, ExtSet, FPFastMathMode, Op, OpenClStd};

use crate::error::Check;
use crate::index::{Decorated, Holds, Index, Inst, Lacks, Scalar};

const ENCODED: Holds = Holds::BFLOAT16.union(Holds::FLOAT8).union(Holds::MICROSCALED);

pub fn check(index: &Index<'_>) -> Check {
    if has!(index, Shader) && index.decorations.any(&[Decoration::FPRoundingMode]) {
        index.for_each_use(check_rounded_use)?;
    }
    if has!(index, FloatControls2) {
        check_old_controls(index)?;
    }
    if index.types.iter().any(|ty| ty.holds.intersects(ENCODED)) {
        index.for_each_use(check_encoded_use)?;
    }
    Ok(())
}

/// Whether a kernel's instruction has a rounding mode to choose.
pub fn may_round(inst: &Inst<'_>) -> bool {
    let is_root = inst.op() == Op::ExtInst
        && inst.index.import(inst.word(3)) == Some(ExtSet::OpenClStd)
        && OpenClStd(inst.word(4)) == OpenClStd::sqrt;
    let op = if inst.op() == Op::SpecConstantOp { Op(inst.word(3) as u16) } else { inst.op() };
    is!(op, Op: ConvertFToU ConvertFToS ConvertSToF ConvertUToF FConvert)
        || (op == Op::FDiv || is_root) && has!(inst.index, RoundedDivideSqrtINTEL)
}

/// In a shader, a rounding mode only says how 16-bit floats are stored.
fn check_rounded_use(user: Inst<'_>, id: u32) -> Check {
    if user.op() != Op::FConvert && user.index.decorations.has(id, Decoration::FPRoundingMode) {
        let ty = user.index.type_of(id);
        let is_shared = is!(user.type_of(1).storage, StorageClass: StorageBuffer PhysicalStorageBuffer Uniform
            PushConstant Input Output);
        let stores_half = user.op() == Op::Store && is_shared && (ty.scalar, ty.width) == (Scalar::Float, 16);
        ensure!(user, stores_half, "%{id} has an FPRoundingMode, and so can only be stored as 16 bits in an interface");
    }
    Ok(())
}

/// `SPV_KHR_float_controls2`: under `FPFastMathDefault`, no code or constant in use is `NoContraction` or `Fast`.
fn check_old_controls(index: &Index<'_>) -> Check {
    let is_old = |one: &&Decorated| match one.decoration {
        Decoration::FPFastMathMode => FPFastMathMode(one.value).contains(FPFastMathMode::Fast),
        other => other == Decoration::NoContraction,
    };
    let mut old: HashSet<_> = index.decorations.all().iter().filter(is_old).map(|one| one.target).collect();
    if old.is_empty() {
        return Ok(());
    }
    index.for_each_use(|user, id| {
        let has_result = user.op().has_result_type();
        if old.contains(&id) || has_result && old.contains(&user.word(2)) {
            let is_replaced = user.reach().lacks.contains(Lacks::OLD_FLOAT_CONTROLS);
            ensure!(user, !is_replaced, "under FPFastMathDefault, nothing can be NoContraction or Fast");
            old.extend((has_result && index.is_constant(user.word(2))).then(|| user.word(2)));
        }
        Ok(())
    })
}

/// Encodings other than IEEE 754's can be moved, converted and multiplied as matrices, but have no arithmetic.
fn check_encoded_use(user: Inst<'_>, id: u32) -> Check {
    let (op, ty) = (user.op(), user.index.type_of(id));
    let computes = match op {
        ops![ExtInst AtomicFAddEXT AtomicFMinEXT AtomicFMaxEXT AtomicStore AtomicExchange GroupNonUniformAllEqual
            FNegate FAdd FSub FMul FDiv FRem FMod FmaKHR VectorTimesScalar MatrixTimesScalar VectorTimesMatrix
            MatrixTimesVector MatrixTimesMatrix OuterProduct] => true,
        Op::Select => false,
        _ => matches!(op.class(), Class::RelationalAndLogical | Class::Derivative | Class::NonUniform),
    };
    let is_encoded = ty.has_numbers() && ty.holds.intersects(ENCODED);
    ensure!(user, !(computes && is_encoded), "Op{op:?} does not work on the encoding of %{}", ty.component);
    Ok(())
}
