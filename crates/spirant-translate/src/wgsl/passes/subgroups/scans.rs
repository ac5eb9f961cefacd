//! Reductions and scans. One that WGSL lacks becomes a loop over the invocations.

use spirant_ir::view::SubgroupScan;
use spirant_ir::{Build, Draft, Id};
use spirant_spirv::{BuiltIn, GroupOperation, Op, Std450};

use super::Lowering;
use crate::legalize::Code;
use crate::wgsl::builtins::Builtin;

#[derive(Clone, Copy)]
enum Combine {
    By(Op),
    With(Std450),
}

#[derive(Clone, Copy)]
enum Identity {
    Zero,
    One,
    AllOnes,
    Least,
    Greatest,
}

/// An instruction, its definition, and the functions that reduce, scan inclusively and scan exclusively.
type Row = (Op, Combine, Identity, &'static [Builtin]);

const ADD: &[Builtin] = &[Builtin::Add, Builtin::InclusiveAdd, Builtin::ExclusiveAdd];
const MUL: &[Builtin] = &[Builtin::Mul, Builtin::InclusiveMul, Builtin::ExclusiveMul];

const ROWS: &[Row] = {
    use Combine::{By, With};
    use Identity::{AllOnes, Greatest, Least, One, Zero};
    &[
        (Op::GroupNonUniformIAdd, By(Op::IAdd), Zero, ADD),
        (Op::GroupNonUniformFAdd, By(Op::FAdd), Zero, ADD),
        (Op::GroupNonUniformIMul, By(Op::IMul), One, MUL),
        (Op::GroupNonUniformFMul, By(Op::FMul), One, MUL),
        (Op::GroupNonUniformSMin, With(Std450::SMin), Greatest, &[Builtin::Min]),
        (Op::GroupNonUniformUMin, With(Std450::UMin), AllOnes, &[Builtin::Min]),
        (Op::GroupNonUniformFMin, With(Std450::FMin), Greatest, &[Builtin::Min]),
        (Op::GroupNonUniformSMax, With(Std450::SMax), Least, &[Builtin::Max]),
        (Op::GroupNonUniformUMax, With(Std450::UMax), Zero, &[Builtin::Max]),
        (Op::GroupNonUniformFMax, With(Std450::FMax), Least, &[Builtin::Max]),
        (Op::GroupNonUniformBitwiseAnd, By(Op::BitwiseAnd), AllOnes, &[Builtin::And]),
        (Op::GroupNonUniformBitwiseOr, By(Op::BitwiseOr), Zero, &[Builtin::Or]),
        (Op::GroupNonUniformBitwiseXor, By(Op::BitwiseXor), Zero, &[Builtin::Xor]),
        (Op::GroupNonUniformLogicalAnd, By(Op::LogicalAnd), One, &[Builtin::And]),
        (Op::GroupNonUniformLogicalOr, By(Op::LogicalOr), Zero, &[Builtin::Or]),
        (Op::GroupNonUniformLogicalXor, By(Op::LogicalNotEqual), Zero, &[Builtin::Xor]),
    ]
};

impl Identity {
    fn constant(self, code: &mut Code<'_>, ty: Id) -> Id {
        let sign_bit = 1u64 << code.width(ty).saturating_sub(1);
        match (self, code.module[code.module.component_type(ty)].op) {
            (Self::Zero, _) => code.module.zero(ty),
            (_, Op::TypeBool) => code.module.splat(ty, spirant_numeric::Value::bool(true)),
            (Self::One, Op::TypeFloat) => code.number(ty, 1.0),
            (Self::Least, Op::TypeFloat) => code.number(ty, f64::NEG_INFINITY),
            (_, Op::TypeFloat) => code.number(ty, f64::INFINITY),
            (Self::One, _) => code.number(ty, 1),
            (Self::AllOnes, _) => code.number(ty, u64::MAX),
            (Self::Least, _) => code.number(ty, sign_bit),
            (Self::Greatest, _) => code.number(ty, sign_bit - 1),
        }
    }
}

impl Lowering<'_, '_, '_> {
    pub(super) fn scan(&mut self, scan: SubgroupScan) -> Option<Id> {
        let SubgroupScan { op, operation, value, .. } = scan;
        if op == Op::GroupNonUniformBallotBitCount {
            return Some(self.count_bits(operation, value));
        }
        let row = ROWS.iter().find(|row| row.0 == op && operation.0 <= GroupOperation::ClusteredReduce.0)?;
        if let Some(&builtin) = row.3.get(operation.0 as usize).filter(|_| self.code.width(self.ty) < 64) {
            return Some(self.exchange(builtin, value, None));
        }
        let Self { code, inputs, ty } = self;
        let function = code.define_function("scan_subgroup", *ty, &[*ty], |code, parameters| {
            Some(Lowering { code, inputs, ty: *ty }.visit_each(row, SubgroupScan { value: parameters[0], ..scan }))
        });
        Some(code.add(*ty, Draft::call(function, [value])))
    }

    fn visit_each(&mut self, &(_, combine, identity, _): &Row, scan: SubgroupScan) -> Id {
        let ty = self.ty;
        let total = self.code.variable(ty);
        self.code.module.name(total, "total");
        let identity = identity.constant(self.code, ty);
        self.code.store(total, identity);
        let truth = self.code.module.bool(true);
        let [active, lane] = [self.ballot(truth), self.lane()];
        let size = self.inputs.load(self.code, BuiltIn::SubgroupSize);
        let inputs = &mut *self.inputs;
        self.code.count_to(size, |code, other| {
            let mut lowering = Lowering { code, inputs, ty };
            let theirs = lowering.exchange(Builtin::Shuffle, scan.value, Some(other));
            let is_active = lowering.has_bits(active, other, 1);
            let is_included = includes(code, scan, lane, other);
            let counts = code.binary(Op::LogicalAnd, is_active, is_included);
            let theirs = code.select(counts, theirs, identity);
            let old = code.load(total);
            let new = match combine {
                Combine::By(op) => code.binary(op, old, theirs),
                Combine::With(function) => code.math(function, &[old, theirs]),
            };
            code.store(total, new);
        });
        self.code.load(total)
    }

    fn count_bits(&mut self, operation: GroupOperation, ballot: Id) -> Id {
        let mask = match operation {
            GroupOperation::Reduce => self.everyone(),
            _ => self.earlier(operation == GroupOperation::InclusiveScan),
        };
        let bits = self.code.binary(Op::BitwiseAnd, ballot, mask);
        let counts = self.code.unary(Op::BitCount, bits);
        let ones = self.code.like(counts, 1);
        Builtin::Dot.call(self.code, self.ty, &[counts, ones])
    }
}

/// Whether the result for one invocation takes in the value of another.
fn includes(code: &mut Code<'_>, scan: SubgroupScan, own: Id, other: Id) -> Id {
    match scan.cluster_size {
        Some(size) => {
            let size = code.with_sign(size, false);
            let [own, other] = [own, other].map(|lane| code.binary(Op::UDiv, lane, size));
            code.compare(Op::IEqual, other, own)
        }
        None if scan.operation == GroupOperation::InclusiveScan => code.compare(Op::ULessThanEqual, other, own),
        None => code.compare(Op::ULessThan, other, own),
    }
}
