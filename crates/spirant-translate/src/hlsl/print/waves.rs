//! Operations among the lanes of a wave.

use spirant_ir::view::{Subgroup, SubgroupScan};
use spirant_ir::{Id, Module};
use spirant_numeric::{Scalar, Value};
use spirant_spirv::{GroupOperation, Op};

use super::Printer;
use super::templates::Template;
use crate::print::Precedence;
use crate::{Refusal, Result};

pub fn wave(module: &Module, Subgroup { op, arguments, .. }: Subgroup<'_>) -> Option<Template> {
    let is_vector = arguments.get(0).is_some_and(|value| module.is_vector(module[value].ty));
    Some(Template::new(match op {
        Op::GroupNonUniformElect => "WaveIsFirstLane()",
        Op::GroupNonUniformAll => "WaveActiveAllTrue({0})",
        Op::GroupNonUniformAny => "WaveActiveAnyTrue({0})",
        Op::GroupNonUniformAllEqual if is_vector => "all(WaveActiveAllEqual({0}))",
        Op::GroupNonUniformAllEqual => "WaveActiveAllEqual({0})",
        Op::GroupNonUniformBroadcast | Op::GroupNonUniformShuffle => "WaveReadLaneAt({0}, {1})",
        Op::GroupNonUniformBroadcastFirst => "WaveReadLaneFirst({0})",
        Op::GroupNonUniformShuffleXor => "WaveReadLaneAt({0}, WaveGetLaneIndex() ^ {1.})",
        Op::GroupNonUniformShuffleUp => "WaveReadLaneAt({0}, WaveGetLaneIndex() - {1.})",
        Op::GroupNonUniformShuffleDown => "WaveReadLaneAt({0}, WaveGetLaneIndex() + {1.})",
        Op::GroupNonUniformQuadBroadcast => "QuadReadLaneAt({0}, {1})",
        Op::GroupNonUniformQuadSwap => {
            const DIRECTIONS: [&str; 3] =
                ["QuadReadAcrossX({0})", "QuadReadAcrossY({0})", "QuadReadAcrossDiagonal({0})"];
            DIRECTIONS.get(module.index(arguments.get(1)?)? as usize)?
        }
        Op::GroupNonUniformBallot => "WaveActiveBallot({0})",
        Op::GroupNonUniformInverseBallot => "{@has_lane}({0}, WaveGetLaneIndex())",
        Op::GroupNonUniformBallotBitExtract => "{@has_lane}({0}, {1})",
        Op::GroupNonUniformBallotFindLSB => "{@lowest_lane}({0})",
        Op::GroupNonUniformBallotFindMSB => "{@highest_lane}({0})",
        _ => return None,
    }))
}

/// The reductions and scans that have functions.
pub fn wave_scan(module: &Module, SubgroupScan { op, operation, value, .. }: SubgroupScan) -> Option<Template> {
    let is_vector = module.is_vector(module[value].ty);
    let texts: &[&str] = match op {
        Op::GroupNonUniformIAdd | Op::GroupNonUniformFAdd => {
            &["WaveActiveSum({0})", "WavePrefixSum({0})", "(WavePrefixSum({0}) + {0.})"]
        }
        Op::GroupNonUniformIMul | Op::GroupNonUniformFMul => {
            &["WaveActiveProduct({0})", "WavePrefixProduct({0})", "(WavePrefixProduct({0}) * {0.})"]
        }
        Op::GroupNonUniformSMin | Op::GroupNonUniformUMin | Op::GroupNonUniformFMin => &["WaveActiveMin({0})"],
        Op::GroupNonUniformSMax | Op::GroupNonUniformUMax | Op::GroupNonUniformFMax => &["WaveActiveMax({0})"],
        Op::GroupNonUniformLogicalAnd if !is_vector => &["WaveActiveAllTrue({0})"],
        Op::GroupNonUniformLogicalOr if !is_vector => &["WaveActiveAnyTrue({0})"],
        // The functions for bits take none that are narrow.
        _ if module.width(module[value].ty) == 16 => return None,
        Op::GroupNonUniformLogicalAnd | Op::GroupNonUniformBitwiseAnd => &["{T}(WaveActiveBitAnd({0u}))"],
        Op::GroupNonUniformLogicalOr | Op::GroupNonUniformBitwiseOr => &["{T}(WaveActiveBitOr({0u}))"],
        Op::GroupNonUniformLogicalXor | Op::GroupNonUniformBitwiseXor => &["{T}(WaveActiveBitXor({0u}))"],
        Op::GroupNonUniformBallotBitCount => &[
            "{@count_lanes}({0}, WaveGetLaneCount())",
            "{@count_lanes}({0}, WaveGetLaneIndex())",
            "{@count_lanes}({0}, WaveGetLaneIndex() + 1u)",
        ],
        _ => return None,
    };
    let kinds = [GroupOperation::Reduce, GroupOperation::ExclusiveScan, GroupOperation::InclusiveScan];
    Some(Template::new(texts.get(kinds.iter().position(|&kind| kind == operation)?)?))
}

/// How an operation joins two values, and the value that it leaves another unchanged by.
fn combination(op: Op, scalar: Scalar) -> Option<(&'static str, Value)> {
    let number = |number: i32| Value::int(number).convert(scalar);
    let sign_bit = 1u64 << (scalar.bits().max(1) - 1);
    Some(match op {
        Op::GroupNonUniformIAdd | Op::GroupNonUniformFAdd => ("result + other", number(0)),
        Op::GroupNonUniformIMul | Op::GroupNonUniformFMul => ("result * other", number(1)),
        Op::GroupNonUniformFMin => ("min(result, other)", Value::float(scalar, f64::INFINITY)),
        Op::GroupNonUniformFMax => ("max(result, other)", Value::float(scalar, f64::NEG_INFINITY)),
        Op::GroupNonUniformSMin => ("min(result, other)", Value::integer(scalar, sign_bit - 1)),
        Op::GroupNonUniformSMax => ("max(result, other)", Value::integer(scalar, sign_bit)),
        Op::GroupNonUniformUMin => ("min(result, other)", number(-1)),
        Op::GroupNonUniformUMax => ("max(result, other)", number(0)),
        Op::GroupNonUniformBitwiseAnd => ("result & other", number(-1)),
        Op::GroupNonUniformBitwiseOr => ("result | other", number(0)),
        Op::GroupNonUniformBitwiseXor => ("result ^ other", number(0)),
        Op::GroupNonUniformLogicalAnd => ("and(result, other)", number(1)),
        Op::GroupNonUniformLogicalOr => ("or(result, other)", number(0)),
        Op::GroupNonUniformLogicalXor => ("result != other", number(0)),
        _ => return None,
    })
}

impl Printer<'_> {
    /// The other scans, and clusters: a function visits each lane of a range.
    pub(super) fn scan_by_lanes(&mut self, id: Id, scan: SubgroupScan) -> Result<()> {
        let ty = self.module[id].ty;
        let lacked = || Refusal::new(id, format!("Op{:?} of the kind {:?}", scan.op, scan.operation));
        let range = match scan.operation {
            GroupOperation::Reduce => "({0}, 0u, WaveGetLaneCount())",
            GroupOperation::ExclusiveScan => "({0}, 0u, WaveGetLaneIndex())",
            GroupOperation::InclusiveScan => "({0}, 0u, WaveGetLaneIndex() + 1u)",
            GroupOperation::ClusteredReduce => "({0}, WaveGetLaneIndex() / {1.} * {1.}, {1})",
            _ => return Err(lacked()),
        };
        let (joined, identity) =
            self.module.component_scalar(ty).and_then(|it| combination(scan.op, it)).ok_or_else(lacked)?;
        self.require(60, id, "waves")?;
        let type_name = self.spelled(|printer| printer.type_name(ty))?;
        self.added_function("join_lanes", format!("{type_name}{:?}", scan.op), |printer, name| {
            printer.line(&[&type_name, " ", name, "(", &type_name, " value, uint first, uint count)"]);
            printer.text.open();
            printer.line(&["uint4 active = WaveActiveBallot(true);"]);
            printer.line(&[&type_name, " result = "]);
            printer.literal(identity, id, Precedence::Any)?;
            printer.push(";");
            printer.line(&["for (uint lane = 0u; lane < WaveGetLaneCount(); lane++)"]);
            let update = format!("if (lane - first < count && {{@has_lane}}(active, lane)) result = {joined}");
            printer.statements(&[&format!("{type_name} other = WaveReadLaneAt(value, lane)"), &update])?;
            printer.line(&["return result;"]);
            printer.text.close();
            Ok(())
        })?;
        self.expand(range, id, &[scan.value, scan.cluster_size.unwrap_or_default()], "")
    }
}
