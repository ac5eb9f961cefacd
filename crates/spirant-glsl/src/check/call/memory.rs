//! The rules of atomics and barriers, with the scopes and semantics of `GL_KHR_memory_scope_semantics`.

use spirant_source::Name;
use spirant_spirv::{MemorySemantics, Op};
use spirant_tree::intrinsic::atomic_value_count;
use spirant_tree::*;

use super::builtin::Call;
use crate::Ext;
use crate::check::problems::*;
use crate::check::{Checker, Rules};

const ACQUIRE: u32 = MemorySemantics::Acquire.0;
const RELEASE: u32 = MemorySemantics::Release.0;
const BOTH: u32 = MemorySemantics::AcquireRelease.0;
const ORDERS: u32 = ACQUIRE | RELEASE | BOTH;
const AVAILABLE: u32 = MemorySemantics::MakeAvailable.0;
const VISIBLE: u32 = MemorySemantics::MakeVisible.0;
const VOLATILE: u32 = MemorySemantics::Volatile.0;
const STORAGE_CLASSES: u32 = MemorySemantics::UniformMemory.0
    | MemorySemantics::WorkgroupMemory.0
    | MemorySemantics::ImageMemory.0
    | MemorySemantics::OutputMemory.0;

/// The semantics of a call. Only a compare-and-swap has a second pair, for when the values are unequal.
#[derive(Clone, Copy)]
struct Semantics {
    op: Op,
    pairs: [Pair; 2],
}

#[derive(Clone, Copy)]
struct Pair {
    storage: u32,
    bits: u32,
}

impl Pair {
    fn has(self, bits: u32) -> bool {
        self.bits & bits != 0
    }
}

impl Semantics {
    fn any(self, test: fn(Pair) -> bool) -> bool {
        self.pairs.into_iter().any(test)
    }

    fn forbids(self, ops: &[Op], bits: u32) -> bool {
        ops.contains(&self.op) && self.pairs[0].has(bits)
    }

    /// Whether half a barrier orders memory in another way than `order`, with or without `extra`.
    fn strays(self, op: Op, order: u32, extra: u32) -> bool {
        self.op == op && self.pairs[0].storage != 0 && self.pairs[0].bits & !extra != order
    }
}

/// When semantics are wrong, and what to say of the function that is given them.
type Fault = (fn(Semantics) -> bool, fn(Name) -> SemanticsProblem);

const FAULTS: &[Fault] = &[
    (|s| s.any(|pair| pair.has(!(ORDERS | AVAILABLE | VISIBLE | VOLATILE))), |name| UnknownSemantics { name }),
    (|s| s.any(|pair| pair.storage & !STORAGE_CLASSES != 0), |name| UnknownStorageSemantics { name }),
    (|s| s.any(|pair| (pair.bits & ORDERS).count_ones() > 1), |name| SeveralOrders { name }),
    (|s| s.any(|pair| pair.has(ORDERS) && pair.storage == 0), |name| OrderWithoutStorage { name }),
    (|s| s.any(|pair| !pair.has(ORDERS) && pair.storage != 0), |name| StorageWithoutOrder { name }),
    (|s| s.strays(Op::ControlBarrierArriveEXT, RELEASE, AVAILABLE), |name| ArrivalOrder { name }),
    (|s| s.strays(Op::ControlBarrierWaitEXT, ACQUIRE, VISIBLE), |name| WaitOrder { name }),
    (|s| s.any(|pair| pair.has(AVAILABLE) && !pair.has(RELEASE | BOTH)), |name| AvailableWithoutRelease { name }),
    (|s| s.any(|pair| pair.has(VISIBLE) && !pair.has(ACQUIRE | BOTH)), |name| VisibleWithoutAcquire { name }),
    (|s| s.forbids(&[Op::AtomicStore], ACQUIRE), |name| AcquiringStore { name }),
    (|s| s.forbids(&[Op::AtomicLoad], RELEASE), |name| ReleasingLoad { name }),
    (|s| s.forbids(&[Op::AtomicLoad, Op::AtomicStore], BOTH), |name| TwoWayLoadOrStore { name }),
    (|s| s.op == Op::MemoryBarrier && !s.pairs[0].has(ORDERS), |name| UnorderedBarrier { name }),
    (|s| s.forbids(&[Op::MemoryBarrier, Op::ControlBarrier], VOLATILE), |name| VolatileBarrier { name }),
    (|s| s.forbids(&[Op::ControlBarrierArriveEXT], VOLATILE), |name| VolatileArrival { name }),
    (|s| s.forbids(&[Op::ControlBarrierWaitEXT], VOLATILE), |name| VolatileWait { name }),
    (|s| s.pairs[1].has(RELEASE | BOTH), |name| UnequalReleases { name }),
    (|s| s.pairs[1].has(ACQUIRE) && !s.pairs[0].has(ACQUIRE | BOTH), |name| UnequalAcquires { name }),
    (|s| s.pairs[1].has(VISIBLE) && !s.pairs[0].has(VISIBLE), |name| UnequalMakesVisible { name }),
    (|s| s.pairs[1].storage & !s.pairs[0].storage != 0, |name| UnequalStorage { name }),
    (
        |s| s.op == Op::AtomicCompareExchange && s.pairs[0].has(VOLATILE) != s.pairs[1].has(VOLATILE),
        |name| HalfVolatile { name },
    ),
];

impl Checker {
    pub(super) fn check_barrier(&mut self, call: Call, op: Op) {
        if op == Op::ControlBarrier {
            self.check_barrier_placement(call);
        }
        if !call.arguments.is_empty() {
            self.rules().check_semantics(call, op);
        }
    }

    pub(super) fn check_atomic(&mut self, call: Call, op: Op) {
        let Node { ty, qualifier, .. } = self.tree[call.arguments[0]];
        let operands = atomic_value_count(op);
        let address = if let Type::Texture(image) = ty { 2 + usize::from(image.is_multisampled()) } else { 1 };
        if let Type::Texture(image) = ty {
            let format = self.tree[qualifier.layout].format;
            self.rules().check_atomic_format(call, op, image, format);
        }
        let has_semantics = call.arguments.len() > address + operands;
        if has_semantics {
            self.rules().check_semantics(call, op);
        }
        if ty.scalar().is_some() {
            self.rules().check_atomic_type(call, op, ty, has_semantics);
            if !self.is_shared_memory(call.arguments[0]) {
                self.report(call.at, AtomicMemory { name: call.name });
            }
        }
    }

    /// Whether a place is one that other invocations can see.
    pub(super) fn is_shared_memory(&self, place: NodeId) -> bool {
        self.tree.access_path(place).any(|part| {
            let Node { ty, qualifier, .. } = self.tree[part];
            ty.is_reference() && part != place
                || matches!(
                    qualifier.storage,
                    Storage::Buffer | Storage::Shared | Storage::TaskPayload | Storage::ResourceHeap
                )
                || qualifier.has(Flags::PER_TASK)
        })
    }
}

impl Rules<'_> {
    fn check_atomic_type(&mut self, call: Call, op: Op, ty: Type, has_semantics: bool) {
        let extensions: &[Ext] = match ty {
            Type::Scalar(Scalar::I64 | Scalar::U64) if !has_semantics => {
                &[Ext::NV_shader_atomic_int64, Ext::EXT_shader_atomic_int64]
            }
            Type::Vector(..) => &[Ext::NV_shader_atomic_fp16_vector],
            Type::Scalar(Scalar::F16) => &[Ext::EXT_shader_atomic_float2],
            Type::Scalar(Scalar::F32 | Scalar::F64) if op == Op::AtomicSMin || op == Op::AtomicSMax => {
                &[Ext::EXT_shader_atomic_float2]
            }
            Type::Scalar(Scalar::F32 | Scalar::F64) => &[Ext::EXT_shader_atomic_float],
            _ => return,
        };
        self.context.require_extensions(call.at, extensions, call.name);
    }

    fn check_atomic_format(&mut self, call: Call, op: Op, image: Texture, format: Option<Format>) {
        use Format::*;
        let of_pairs = call.arguments.last().is_some_and(|&data| self.tree[data].ty.is_vector());
        match (image.sampled, format) {
            (Scalar::I32 | Scalar::U32, Some(R32i | R32ui))
            | (Scalar::I64, Some(R64i))
            | (Scalar::U64, Some(R64ui)) => {}
            (Scalar::I64, Some(R32i | R32ui | R64ui)) => {
                _ = self.report(call.at, AtomicFormat { name: call.name, formats: "r64i" })
            }
            (Scalar::U64, Some(R32i | R32ui | R64i)) => {
                _ = self.report(call.at, AtomicFormat { name: call.name, formats: "r64ui" })
            }
            (scalar, _) if scalar.is_integer() => {
                _ = self.report(call.at, AtomicFormat { name: call.name, formats: "r32i or r32ui" })
            }
            (Scalar::F16 | Scalar::F32, Some(Rg16f | Rgba16f)) if of_pairs => {
                self.context.require_extensions(call.at, &[Ext::NV_shader_atomic_fp16_vector], call.name);
            }
            (Scalar::F32, _) => {
                if op != Op::AtomicExchange {
                    self.check_atomic_type(call, op, Type::FLOAT, false);
                }
                if format != Some(R32f) && self.context.is_es() {
                    self.report(call.at, AtomicFormat { name: call.name, formats: "r32f" });
                }
            }
            _ => _ = self.report(call.at, AtomicImageType { name: call.name }),
        }
    }

    /// The last arguments of a call are its scopes, and then pairs of storage classes and semantics.
    fn check_semantics(&mut self, call: Call, op: Op) {
        self.context.require_extensions(call.at, &[Ext::KHR_memory_scope_semantics], call.name);
        let count = if op == Op::AtomicCompareExchange { 4 } else { 2 };
        let scope_count = if matches!(op, Op::ControlBarrier | Op::ControlBarrierArriveEXT | Op::ControlBarrierWaitEXT)
        {
            2
        } else {
            1
        };
        let given = &call.arguments[call.arguments.len() - count - scope_count..];
        if let Some(&variable) = given.iter().find(|&&argument| !self.tree[argument].is_folded()) {
            self.report_argument(call.at, variable, SemanticsNotConstant { name: call.name });
            return;
        }
        let word = |index| given.get(scope_count + index).and_then(|&argument| self.tree.scalar_constant(argument));
        let words = [0, 1, 2, 3].map(|index| word(index).map_or(0, |value| value.as_u64() as u32));
        let semantics =
            Semantics { op, pairs: [0, 2].map(|first| Pair { storage: words[first], bits: words[first + 1] }) };
        for (_, problem) in FAULTS.iter().filter(|(applies, ..)| applies(semantics)) {
            self.report(call.at, problem(call.name));
        }
    }
}
