//! Subgroup operations. WGSL has them for numbers alone, and has no masks, so those are computed.

mod scans;

use spirant_ir::view::{Load, Subgroup, View};
use spirant_ir::{Build, Draft, Flags, Id, Module};
use spirant_spirv::{BuiltIn, Class, ExecutionModel, Op, Std450};

use super::built_ins::Inputs;
use crate::legalize::{Code, Entry, rewrite_each, try_rewrite_each};
use crate::wgsl::builtins::Builtin;
use crate::{Refusal, Result};

/// WGSL, "Subgroups".
pub const LARGEST_SUBGROUP: u32 = 128;

/// The instructions of `SPV_KHR_shader_ballot` and `SPV_KHR_subgroup_vote`, which take no scope.
const OLDER: [(Op, Op); 6] = [
    (Op::SubgroupBallotKHR, Op::GroupNonUniformBallot),
    (Op::SubgroupFirstInvocationKHR, Op::GroupNonUniformBroadcastFirst),
    (Op::SubgroupReadInvocationKHR, Op::GroupNonUniformBroadcast),
    (Op::SubgroupAllKHR, Op::GroupNonUniformAll),
    (Op::SubgroupAnyKHR, Op::GroupNonUniformAny),
    (Op::SubgroupAllEqualKHR, Op::GroupNonUniformAllEqual),
];

struct Lowering<'a, 'c, 'e> {
    code: &'a mut Code<'c>,
    inputs: &'a mut Inputs<'e>,
    /// That of the instruction's result.
    ty: Id,
}

/// The mask that an instruction loads, or loads a word of.
fn loaded_mask(module: &Module, id: Id) -> Option<BuiltIn> {
    module.get(id).and_then(|Load { pointer, .. }| mask_behind(module, pointer))
}

fn mask_behind(module: &Module, pointer: Id) -> Option<BuiltIn> {
    use BuiltIn as B;
    let root = Some(module.root(pointer)).filter(|&root| module[root].flags.contains(Flags::CHANGING))?;
    let masks = [B::SubgroupEqMask, B::SubgroupLtMask, B::SubgroupLeMask, B::SubgroupGtMask, B::SubgroupGeMask];
    module.built_in(root).filter(|built_in| masks.contains(built_in))
}

pub fn lower(module: &mut Module, entry: &Entry) -> Result<()> {
    let is_on_groups = |op: Op| matches!(op.class(), Class::NonUniform | Class::Group);
    if !module.has_any(is_on_groups) && module.variables().into_iter().all(|id| mask_behind(module, id).is_none()) {
        return Ok(());
    }
    let is_wanted = |module: &Module, id: Id| is_on_groups(module[id].op) || loaded_mask(module, id).is_some();
    let mut inputs = Inputs::new(entry);
    let has_changed = try_rewrite_each(module, is_wanted, |code, id| {
        if entry.stage == ExecutionModel::Vertex {
            return Err(Refusal::new(id, "subgroups in vertex shaders"));
        }
        let op = code.module[id].op;
        let operands: Vec<Id> = code.module.args(id).collect();
        let mut lowering = Lowering { ty: code.type_of(id), code, inputs: &mut inputs };
        let value = match lowering.code.module.view(id) {
            View::Load(Load { pointer, .. }) => {
                loaded_mask(lowering.code.module, id).map(|it| lowering.load(it, pointer))
            }
            View::SubgroupScan(scan) => {
                return lowering.scan(scan).ok_or_else(|| Refusal::new(id, "partitioned subgroups"));
            }
            View::Subgroup(Subgroup { .. }) => lowering.operation(op, &operands[1..]),
            _ if op == Op::GroupNonUniformQuadAllKHR => Some(lowering.vote_in_quad(Op::LogicalAnd, operands[0])),
            _ if op == Op::GroupNonUniformQuadAnyKHR => Some(lowering.vote_in_quad(Op::LogicalOr, operands[0])),
            _ if op == Op::GroupNonUniformRotateKHR => Some(lowering.rotate(&operands[1..])),
            _ => OLDER.iter().find(|row| row.0 == op).and_then(|row| lowering.operation(row.1, &operands)),
        };
        Ok(value.unwrap_or(id))
    })?;
    if has_changed {
        let is_left_over = |module: &Module, id: Id| module[id].is_access_chain() && mask_behind(module, id).is_some();
        rewrite_each(module, is_left_over, |_, _| Id::NONE);
    }
    Ok(())
}

impl Lowering<'_, '_, '_> {
    fn lane(&mut self) -> Id {
        self.inputs.load(self.code, BuiltIn::SubgroupLocalInvocationId)
    }

    /// The number of the first bit in each word of a mask.
    fn word_starts(&mut self) -> Id {
        let starts = [0, 32, 64, 96].map(|start| self.code.module.uint(start));
        let uint = self.code.type_of(starts[0]);
        let ty = self.code.module.vector_type(uint, 4);
        self.code.module.constant_composite(ty, starts)
    }

    /// The mask of the first `count` invocations.
    fn first(&mut self, count: Id) -> Id {
        let starts = self.word_starts();
        let code = &mut *self.code;
        let counts = code.spread(code.type_of(starts), count);
        let ends = code.math(Std450::UMax, &[counts, starts]);
        let bits = code.binary(Op::ISub, ends, starts);
        let ones = code.like(starts, u64::MAX);
        let above = code.binary(Op::ShiftLeftLogical, ones, bits);
        let below = code.unary(Op::Not, above);
        let is_full = code.compare_to(Op::UGreaterThanEqual, bits, 32);
        code.select(is_full, ones, below)
    }

    fn everyone(&mut self) -> Id {
        let size = self.inputs.load(self.code, BuiltIn::SubgroupSize);
        self.first(size)
    }

    /// The mask of the invocations before this one, and perhaps of this one too.
    fn earlier(&mut self, has_own: bool) -> Id {
        let lane = self.lane();
        let count = if has_own { self.code.by(Op::IAdd, lane, 1) } else { lane };
        self.first(count)
    }

    fn load(&mut self, mask: BuiltIn, pointer: Id) -> Id {
        let has_own = matches!(mask, BuiltIn::SubgroupLeMask | BuiltIn::SubgroupGtMask);
        let earlier = self.earlier(has_own);
        let others = match mask {
            BuiltIn::SubgroupEqMask => Some(self.earlier(true)),
            BuiltIn::SubgroupGtMask | BuiltIn::SubgroupGeMask => Some(self.everyone()),
            _ => None,
        };
        let whole = others.map_or(earlier, |others| self.code.binary(Op::BitwiseXor, others, earlier));
        let word = self.code.module.args(pointer).nth(1);
        word.map_or(whole, |word| self.code.emit(Op::VectorExtractDynamic, self.ty, &[whole, word]))
    }

    /// Calls a function that returns what it is given, with booleans as numbers.
    fn exchange(&mut self, builtin: Builtin, value: Id, index: Option<Id>) -> Id {
        let ty = self.code.type_of(value);
        if self.code.width(ty) == 64 {
            return self.exchange_words(builtin, value, index);
        }
        let code = &mut *self.code;
        let is_truth = code.module[code.module.component_type(ty)].op == Op::TypeBool;
        let uint = code.module.int_type(32, false);
        let numbers = if is_truth { code.shaped(ty, uint) } else { ty };
        let mut arguments = vec![value];
        if is_truth {
            let [one, zero] = [1, 0].map(|number| code.number(numbers, number));
            arguments[0] = code.select(value, one, zero);
        }
        arguments.extend(index.map(|index| code.with_sign(index, false)));
        let result = builtin.call(code, numbers, &arguments);
        if is_truth { code.compare_to(Op::INotEqual, result, 0) } else { result }
    }

    fn exchange_words(&mut self, builtin: Builtin, value: Id, index: Option<Id>) -> Id {
        let uint = self.code.module.int_type(32, false);
        let pair = self.code.module.vector_type(uint, 2);
        let mut components = self.code.parts(value);
        for component in &mut components {
            let words = self.code.cast(pair, *component);
            let words = self.exchange(builtin, words, index);
            *component = self.code.cast(self.code.type_of(*component), words);
        }
        self.code.compose(&components)
    }

    fn operation(&mut self, op: Op, operands: &[Id]) -> Option<Id> {
        let value = operands.first().copied().unwrap_or_default();
        let index = operands.get(1).copied();
        let fixed = index.and_then(|index| self.code.module.index(index));
        let builtin = match (op, fixed) {
            (Op::GroupNonUniformAll, _) => return Some(Builtin::All.call(self.code, self.ty, &[value])),
            (Op::GroupNonUniformAny, _) => return Some(Builtin::Any.call(self.code, self.ty, &[value])),
            (Op::GroupNonUniformBallot, _) => return Some(self.ballot(value)),
            (Op::GroupNonUniformElect, _) => return Some(self.elect()),
            (Op::GroupNonUniformAllEqual, _) => return Some(self.all_equal(value)),
            (Op::GroupNonUniformInverseBallot | Op::GroupNonUniformBallotBitExtract, _) => {
                let index = index.unwrap_or_else(|| self.lane());
                return Some(self.has_bits(value, index, 1));
            }
            (Op::GroupNonUniformBallotFindLSB, _) => return Some(self.find_bit(value, false)),
            (Op::GroupNonUniformBallotFindMSB, _) => return Some(self.find_bit(value, true)),
            (Op::GroupNonUniformQuadSwap, _) => {
                let swap = [Builtin::SwapX, Builtin::SwapY, Builtin::SwapDiagonal].get(fixed? as usize)?;
                return Some(self.exchange(*swap, value, None));
            }
            (Op::GroupNonUniformQuadBroadcast, Some(..4)) => Builtin::QuadBroadcast,
            (Op::GroupNonUniformQuadBroadcast, _) => {
                let four = self.code.module.uint(4);
                let within = self.code.with_sign(index?, false);
                return Some(self.read_in_cluster(value, within, four));
            }
            (Op::GroupNonUniformBroadcastFirst, _) => Builtin::BroadcastFirst,
            (Op::GroupNonUniformBroadcast, Some(..LARGEST_SUBGROUP)) => Builtin::Broadcast,
            (Op::GroupNonUniformBroadcast | Op::GroupNonUniformShuffle, _) => Builtin::Shuffle,
            (Op::GroupNonUniformShuffleXor, _) => Builtin::ShuffleXor,
            (Op::GroupNonUniformShuffleUp, _) => Builtin::ShuffleUp,
            (Op::GroupNonUniformShuffleDown, _) => Builtin::ShuffleDown,
            _ => return None,
        };
        Some(self.exchange(builtin, value, index))
    }

    /// naga has no `subgroupElect`.
    fn elect(&mut self) -> Id {
        let lane = self.lane();
        let first = self.exchange(Builtin::BroadcastFirst, lane, None);
        self.code.compare(Op::IEqual, lane, first)
    }

    /// The four invocations of a quad are four bits of a ballot, in which those that are not active have no say.
    fn vote_in_quad(&mut self, op: Op, vote: Id) -> Id {
        let is_all = op == Op::LogicalAnd;
        let vote = if is_all { self.code.unary(Op::LogicalNot, vote) } else { vote };
        let ballot = self.ballot(vote);
        let lane = self.lane();
        let first = self.code.by(Op::BitwiseAnd, lane, !3);
        let has_any = self.has_bits(ballot, first, 0xf);
        if is_all { self.code.unary(Op::LogicalNot, has_any) } else { has_any }
    }

    fn ballot(&mut self, vote: Id) -> Id {
        let uint = self.code.module.int_type(32, false);
        let ty = self.code.module.vector_type(uint, 4);
        Builtin::Ballot.call(self.code, ty, &[vote])
    }

    fn all_equal(&mut self, value: Id) -> Id {
        let first = self.exchange(Builtin::BroadcastFirst, value, None);
        let ty = self.code.type_of(value);
        let op = match self.code.module[self.code.module.component_type(ty)].op {
            Op::TypeBool => Op::LogicalEqual,
            Op::TypeInt => Op::IEqual,
            _ => Op::FOrdEqual,
        };
        let mut is_equal = self.code.compare(op, value, first);
        if self.code.module.is_vector(ty) {
            is_equal = self.code.emit(Op::All, self.ty, &[is_equal]);
        }
        Builtin::All.call(self.code, self.ty, &[is_equal])
    }

    /// Whether a mask has any of some bits, counted from `index`.
    fn has_bits(&mut self, mask: Id, index: Id, bits: u64) -> Id {
        let code = &mut *self.code;
        let index = code.with_sign(index, false);
        let [word, within] = [Op::UDiv, Op::UMod].map(|op| code.by(op, index, 32));
        let word = code.emit(Op::VectorExtractDynamic, code.type_of(index), &[mask, word]);
        let shifted = code.binary(Op::ShiftRightLogical, word, within);
        let bit = code.by(Op::BitwiseAnd, shifted, bits);
        code.compare_to(Op::INotEqual, bit, 0)
    }

    /// A word without bits gives all ones, which is the greatest unsigned number, and below every signed index.
    fn find_bit(&mut self, mask: Id, is_highest: bool) -> Id {
        let (search, pick) =
            if is_highest { (Std450::FindUMsb, Std450::SMax) } else { (Std450::FindILsb, Std450::UMin) };
        let [everyone, starts] = [self.everyone(), self.word_starts()];
        let code = &mut *self.code;
        let bits = code.binary(Op::BitwiseAnd, mask, everyone);
        let found = code.math(search, &[bits]);
        let found = code.binary(Op::BitwiseOr, found, starts);
        let found = code.with_sign(found, is_highest);
        let best = code.decompose(found).into_iter().reduce(|one, other| code.math(pick, &[one, other]));
        code.cast(self.ty, best.unwrap_or(found))
    }

    /// The value of invocation number `within` of this one's cluster.
    fn read_in_cluster(&mut self, value: Id, within: Id, size: Id) -> Id {
        let lane = self.lane();
        let own = self.code.binary(Op::UMod, lane, size);
        let first = self.code.binary(Op::ISub, lane, own);
        let source = self.code.binary(Op::IAdd, first, within);
        self.exchange(Builtin::Shuffle, value, Some(source))
    }

    /// The operands are the value, the distance, and perhaps the size of a cluster.
    fn rotate(&mut self, operands: &[Id]) -> Id {
        let size = operands.get(2).copied().unwrap_or_else(|| self.inputs.load(self.code, BuiltIn::SubgroupSize));
        let [size, distance] = [size, operands[1]].map(|number| self.code.with_sign(number, false));
        let lane = self.lane();
        let moved = self.code.add(self.code.type_of(lane), Draft::binary(Op::IAdd, lane, distance));
        let within = self.code.binary(Op::UMod, moved, size);
        self.read_in_cluster(operands[0], within, size)
    }
}
