//! The operations among invocations whose names depend on their operands.

use spirant_ir::view::SubgroupScan;
use spirant_ir::{Id, Operand};
use spirant_numeric::Scalar;
use spirant_spirv::{GroupOperation, Op};

use super::Printer;
use crate::Result;
use crate::glsl::tables::features;
use crate::glsl::tables::functions::{self, Function, Kind};
use crate::print::{Precedence, Syntax};

impl Printer<'_> {
    /// Enables the operations of subgroups on the type of a value.
    pub fn require_in_subgroups(&mut self, value: Id) -> Result<()> {
        self.require(match self.scalars[self.module[value].ty] {
            Some(Scalar::I8 | Scalar::U8) => &features::SUBGROUP_INT_8,
            Some(Scalar::I16 | Scalar::U16) => &features::SUBGROUP_INT_16,
            Some(Scalar::I64 | Scalar::U64) => &features::SUBGROUP_INT_64,
            Some(Scalar::F16) => &features::SUBGROUP_FLOAT_16,
            _ => &features::ALWAYS,
        })
    }

    pub fn scan(&mut self, id: Id, scan: SubgroupScan, least: Precedence) -> Result<()> {
        let (before, after, needs) = match scan.operation {
            GroupOperation::Reduce => ("", "", &features::SUBGROUP_ARITHMETIC),
            GroupOperation::InclusiveScan => ("Inclusive", "", &features::SUBGROUP_ARITHMETIC),
            GroupOperation::ExclusiveScan => ("Exclusive", "", &features::SUBGROUP_ARITHMETIC),
            GroupOperation::ClusteredReduce => ("Clustered", "", &features::SUBGROUP_CLUSTERED),
            GroupOperation::PartitionedReduceNV => ("Partitioned", "NV", &features::SUBGROUP_PARTITIONS),
            GroupOperation::PartitionedInclusiveScanNV => {
                ("PartitionedInclusive", "NV", &features::SUBGROUP_PARTITIONS)
            }
            _ => ("PartitionedExclusive", "NV", &features::SUBGROUP_PARTITIONS),
        };
        let Some(function) = functions::of_scan(scan.op) else { return self.special_call(id, least) };
        let is_count = scan.op == Op::GroupNonUniformBallotBitCount;
        self.require(if is_count { function.needs } else { needs })?;
        self.require_in_subgroups(scan.value)?;
        let name = ["subgroup", if is_count { "Ballot" } else { "" }, before, function.name, after].concat();
        self.combine(id, &name, function.result, scan.value, scan.cluster_size, least)
    }

    pub fn amd_scan(&mut self, id: Id, function: &Function, least: Precedence) -> Result<()> {
        let &[_, Operand::Literal(operation), Operand::Id(value)] = self.module.operands(id) else {
            return self.refuse("such scan");
        };
        let scan = match GroupOperation(operation) {
            GroupOperation::Reduce => "",
            GroupOperation::InclusiveScan => "InclusiveScan",
            GroupOperation::ExclusiveScan => "ExclusiveScan",
            _ => return self.refuse("such scan"),
        };
        self.require(function.needs)?;
        let end = if self.module[id].op.name().ends_with("AMD") { "NonUniformAMD" } else { "AMD" };
        self.combine(id, &[function.name, "Invocations", scan, end].concat(), function.result, value, None, least)
    }

    fn combine(
        &mut self,
        id: Id,
        name: &str,
        kind: Kind,
        value: Id,
        extra: Option<Id>,
        least: Precedence,
    ) -> Result<()> {
        self.yielding(id, kind.of(self.scalar(id)?), least, |printer, _| {
            printer.push(name);
            let arguments = [(value, kind)].into_iter().chain(extra.map(|extra| (extra, Kind::Uint)));
            printer.arguments(arguments, |printer, (value, kind)| printer.operand(value, kind, Precedence::Any))
        })
    }

    pub fn subgroup_call(&mut self, id: Id, least: Precedence) -> Result<()> {
        let operands: Vec<Id> = self.module.args(id).collect();
        let (name, kinds, needs): (_, &[Kind], _) = match (self.module[id].op, &operands[..]) {
            (Op::SubgroupBallotKHR, &[predicate]) => return self.wide_ballot(id, predicate),
            (Op::GroupNonUniformQuadSwap, &[.., direction]) => {
                let names = ["subgroupQuadSwapHorizontal", "subgroupQuadSwapVertical", "subgroupQuadSwapDiagonal"];
                let name = self.module.index(direction).and_then(|direction| names.get(direction as usize).copied());
                let Some(name) = name else { return self.refuse("swaps in a direction that is not fixed") };
                (name, &[Kind::Omitted, Kind::Any, Kind::Omitted], &features::SUBGROUP_QUAD)
            }
            (_, [_, _, _]) => ("subgroupRotate", &[Kind::Omitted, Kind::Any, Kind::Uint], &features::SUBGROUP_ROTATE),
            _ => (
                "subgroupClusteredRotate",
                &[Kind::Omitted, Kind::Any, Kind::Uint, Kind::Uint],
                &features::SUBGROUP_ROTATE,
            ),
        };
        self.built_in_call(id, &Function { name, operands: kinds, result: Kind::Any, needs }, least)
    }

    /// `ballotARB` gives 64 bits, where SPIR-V has four words.
    fn wide_ballot(&mut self, id: Id, predicate: Id) -> Result<()> {
        self.require(&features::BALLOT_ARB)?;
        self.require(&features::INT_64)?;
        self.type_name(self.module[id].ty)?;
        self.push("(unpackUint2x32(ballotARB(");
        self.expression(predicate, Precedence::Any)?;
        self.put(")), 0u, 0u)")
    }
}
