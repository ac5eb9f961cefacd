//! Subgroups, which are Metal's SIMD-groups, or on older iOS its quad-groups.

use spirant_ir::Id;
use spirant_ir::view::SubgroupScan;
use spirant_numeric::Scalar;
use spirant_spirv::{ExecutionModel, GroupOperation, Op, Scope};

use super::Printer;
use super::types::Shape;
use crate::msl::Options;
use crate::msl::options::Since;
use crate::{Refusal, Result};

const SHUFFLES: Since = Since(20, 20);
const VOTES: Since = Since(21, 22);
const SUMS: Since = Since(21, 23);

pub(super) fn prefix(options: &Options) -> &'static str {
    if options.has_quad_subgroups() { "quad" } else { "simd" }
}

/// The instructions whose first operand, after any scope, is a value that they move to another invocation.
fn movement(op: Op) -> Option<(&'static str, Since)> {
    Some(match op {
        Op::GroupNonUniformBroadcast | Op::SubgroupReadInvocationKHR => ("$G_broadcast", SHUFFLES),
        Op::GroupNonUniformBroadcastFirst | Op::SubgroupFirstInvocationKHR => ("$G_broadcast_first", VOTES),
        Op::GroupNonUniformShuffle => ("$G_shuffle", SHUFFLES),
        Op::GroupNonUniformShuffleXor => ("$G_shuffle_xor", SHUFFLES),
        Op::GroupNonUniformShuffleUp => ("$G_shuffle_up", SHUFFLES),
        Op::GroupNonUniformShuffleDown => ("$G_shuffle_down", SHUFFLES),
        Op::GroupNonUniformQuadBroadcast => ("quad_broadcast", SHUFFLES),
        Op::GroupNonUniformQuadSwap => ("quad_shuffle_xor", SHUFFLES),
        _ => return None,
    })
}

/// Where an instruction has an operand too many, that is the size of the subgroup or the place in it.
fn vote(op: Op, has_quads: bool) -> Option<&'static str> {
    Some(match op {
        Op::GroupNonUniformElect => "$G_is_first()",
        Op::GroupNonUniformAll | Op::SubgroupAllKHR => "$G_all($0)",
        Op::GroupNonUniformAny | Op::SubgroupAnyKHR => "$G_any($0)",
        Op::GroupNonUniformQuadAllKHR => "quad_all($0)",
        Op::GroupNonUniformQuadAnyKHR => "quad_any($0)",
        Op::GroupNonUniformBallot | Op::SubgroupBallotKHR if has_quads => {
            "uint4(uint((quad_vote::vote_t)quad_ballot($0)), 0u, 0u, 0u)"
        }
        Op::GroupNonUniformBallot | Op::SubgroupBallotKHR => {
            "uint4(as_type<uint2>((simd_vote::vote_t)simd_ballot($0)), 0u, 0u)"
        }
        Op::GroupNonUniformInverseBallot | Op::GroupNonUniformBallotBitExtract => "$:has_lane($0, $u1)",
        Op::GroupNonUniformBallotFindLSB => "$:first_lane($0)",
        Op::GroupNonUniformBallotFindMSB => "$:last_lane($p0 & $:lanes_below($1))",
        _ => return None,
    })
}

fn reduction(op: Op) -> Option<&'static str> {
    Some(match op {
        Op::GroupNonUniformIAdd | Op::GroupNonUniformFAdd => "sum",
        Op::GroupNonUniformIMul | Op::GroupNonUniformFMul => "product",
        Op::GroupNonUniformSMin | Op::GroupNonUniformUMin | Op::GroupNonUniformFMin => "min",
        Op::GroupNonUniformSMax | Op::GroupNonUniformUMax | Op::GroupNonUniformFMax => "max",
        Op::GroupNonUniformBitwiseAnd | Op::GroupNonUniformLogicalAnd => "and",
        Op::GroupNonUniformBitwiseOr | Op::GroupNonUniformLogicalOr => "or",
        Op::GroupNonUniformBitwiseXor | Op::GroupNonUniformLogicalXor => "xor",
        _ => return None,
    })
}

impl Printer<'_> {
    /// Writes an instruction on subgroups, and says whether it was one.
    pub fn subgroup_call(&mut self, id: Id, operands: &[Id]) -> Result<bool> {
        let module = self.module;
        let op = module[id].op;
        let has_scope = op.class() == spirant_spirv::Class::NonUniform
            && !matches!(op, Op::GroupNonUniformQuadAllKHR | Op::GroupNonUniformQuadAnyKHR);
        let (scope, operands) = operands.split_at(usize::from(has_scope).min(operands.len()));
        let (pattern, since) = match (movement(op), vote(op, self.options.has_quad_subgroups())) {
            _ if op == Op::GroupNonUniformElect && self.options.emulates_subgroups => ("true".into(), SHUFFLES),
            (Some((name, since)), _) => (self.moving(id, name, operands)?, since),
            (_, Some(pattern)) => (pattern.into(), VOTES),
            _ if matches!(op, Op::GroupNonUniformAllEqual | Op::SubgroupAllEqualKHR) => {
                (format!("$:all_equal({})", self.movable(operands[0])?[0]), VOTES)
            }
            _ if let Some(scan) = module.get(id) => (self.scan(id, scan)?, SUMS),
            _ => return Ok(false),
        };
        if scope.iter().any(|&scope| module.index(scope) != Some(Scope::Subgroup.0)) {
            return Err(Refusal::new(id, "operations on groups other than subgroups"));
        }
        if self.options.emulates_subgroups && op != Op::GroupNonUniformElect {
            return Err(Refusal::new(id, format!("Op{op:?} on emulated subgroups")));
        }
        self.require_subgroups(since, id)?;
        let is_count = matches!(
            op,
            Op::GroupNonUniformBallotBitCount | Op::GroupNonUniformBallotFindLSB | Op::GroupNonUniformBallotFindMSB
        );
        self.as_result(id, is_count.then_some(Shape::UINT), |printer| printer.pattern(&pattern, id, operands))?;
        Ok(true)
    }

    pub fn require_subgroups(&self, since: Since, at: Id) -> Result<()> {
        let is_fragment = self.entry.stage == ExecutionModel::Fragment;
        let Since(mac, ios) = since;
        let mac = if is_fragment { mac.max(21) } else { mac };
        let ios = if self.options.ios_simd_groups { ios.max(23) } else { ios };
        self.options.require(Since(mac, ios), at, "such operations on subgroups")
    }

    /// The first operand as a type that Metal can move, and what turns a result of that type back.
    fn movable(&self, value: Id) -> Result<[String; 2]> {
        Ok(match self.shape(value)? {
            shape @ Shape { scalar: Scalar::Bool, .. } => [format!("{}($0)", shape.with(Scalar::U16)), "$T".into()],
            shape @ Shape { count: ..=2, .. } if shape.scalar.bits() == 64 => {
                [format!("as_type<{}>($0)", Shape::UINT.times(2 * shape.count)), "as_type<$T>".into()]
            }
            shape if shape.scalar.bits() == 64 => {
                return Err(Refusal::new(value, "subgroup operations on such wide vectors"));
            }
            _ => ["$0".into(), String::new()],
        })
    }

    fn call_on(&self, name: &str, value: Id, rest: &str) -> Result<String> {
        let [value, back] = self.movable(value)?;
        Ok(if back.is_empty() { format!("{name}({value}{rest})") } else { format!("{back}({name}({value}{rest}))") })
    }

    fn moving(&self, id: Id, name: &str, operands: &[Id]) -> Result<String> {
        let lane = match operands {
            [_] => "",
            // The directions 0, 1 and 2 are the masks 1, 2 and 3.
            _ if self.module[id].op == Op::GroupNonUniformQuadSwap => ", ushort($p1 + 1)",
            _ => ", ushort($1)",
        };
        self.call_on(name, operands[0], lane)
    }

    fn scan(&self, id: Id, SubgroupScan { op, operation, value, cluster_size, .. }: SubgroupScan) -> Result<String> {
        let Some(name) = reduction(op) else {
            let end = if operation == GroupOperation::InclusiveScan { "$p1 + 1u" } else { "$1" };
            return Ok(format!("$:count_lanes($p0 & $:lanes_below({end}))"));
        };
        let has_prefixes = matches!(name, "sum" | "product");
        let name = match (operation, cluster_size.and_then(|size| self.module.index(size))) {
            _ if self.shape(value)?.scalar.bits() == 64 => {
                return Err(Refusal::new(id, "reductions of 64-bit integers"));
            }
            (GroupOperation::Reduce, _) => format!("$G_{name}"),
            (GroupOperation::InclusiveScan, _) if has_prefixes => format!("$G_prefix_inclusive_{name}"),
            (GroupOperation::ExclusiveScan, _) if has_prefixes => format!("$G_prefix_exclusive_{name}"),
            (GroupOperation::ClusteredReduce, Some(1)) => return Ok("$p0".into()),
            (GroupOperation::ClusteredReduce, Some(4)) => format!("quad_{name}"),
            (GroupOperation::ClusteredReduce, _) => return Err(Refusal::new(id, "clusters of other than 1 or 4")),
            _ => return Err(Refusal::new(id, format!("{operation:?} of `{name}`"))),
        };
        self.call_on(&name, value, "")
    }
}
