//! Atomic functions on memory and on counters.

use super::*;

const WIDE: Domain = Domain::of(&[I64, U64]);
const WIDE_OR_FLOAT: Domain = WIDE.and(FLOATS);

const MEMORY: Parameter = S.memory().inout();
const COUNTER: Parameter = opaque(Opaque::AtomicCounter).in_es(spirant_tree::Precision::High);
/// What a counter is under relaxed Vulkan rules.
const WORD: Parameter = UINT.memory();
/// A call may give a scope, and after it storage classes and semantics.
pub(super) const SCOPE: Parameter = INT.optional();
pub(super) const HALF2: Parameter = vector(F16, 2);
pub(super) const HALF4: Parameter = vector(F16, 4);

const OPENGL: Targets = Targets::VALIDATION.union(Targets::OPENGL);
const BUFFERS: Availability = since(400, 310).needs(&[Ext::ARB_shader_storage_buffer_object]).core(430, 0);
const COUNTERS: Availability = since(330, 310).targets(OPENGL).needs(&[Ext::ARB_shader_atomic_counters]).core(420, 0);
const COUNTER_OPS: Availability = desktop(460).targets(OPENGL);
const RELAXED_OPS: Availability = desktop(460).targets(Targets::RELAXED_VULKAN);
const ARB_COUNTER_OPS: Availability =
    desktop(450).removed(460, 0).targets(OPENGL).needs(&[Ext::ARB_shader_atomic_counter_ops]);

pub(super) const ADD: Operation = Operation::Atomic(by_number(Op::AtomicFAddEXT, Op::AtomicIAdd, Op::AtomicIAdd));
pub(super) const MIN: Operation = Operation::Atomic(by_number(Op::AtomicFMinEXT, Op::AtomicSMin, Op::AtomicUMin));
pub(super) const MAX: Operation = Operation::Atomic(by_number(Op::AtomicFMaxEXT, Op::AtomicSMax, Op::AtomicUMax));
pub(super) const AND: Operation = atomic(Op::AtomicAnd);
pub(super) const OR: Operation = atomic(Op::AtomicOr);
pub(super) const XOR: Operation = atomic(Op::AtomicXor);
pub(super) const EXCHANGE: Operation = atomic(Op::AtomicExchange);
pub(super) const COMPARE_EXCHANGE: Operation = atomic(Op::AtomicCompareExchange);
pub(super) const LOAD: Operation = atomic(Op::AtomicLoad);
pub(super) const STORE: Operation = atomic(Op::AtomicStore);
const SUBTRACT: Operation = atomic(Op::AtomicISub);

const fn atomic(op: Op) -> Operation {
    Operation::Atomic(Opcodes::same(op.0))
}

functions! {
    atomicAdd<WORDS>(MEMORY, S, SCOPE, INT, INT) -> S,              BUFFERS,      "AtomicAdd",      ADD;
    atomicAdd<WIDE_OR_FLOAT>(MEMORY, S, SCOPE, INT, INT) -> S,      desktop(440), "AtomicAdd",      ADD;
    atomicAdd(HALF2.memory().inout(), HALF2) -> HALF2,              desktop(430), "AtomicAdd",      ADD;
    atomicAdd(HALF4.memory().inout(), HALF4) -> HALF4,              desktop(430), "AtomicAdd",      ADD;
    atomicMin<WORDS>(MEMORY, S, SCOPE, INT, INT) -> S,              BUFFERS,      "AtomicMin",      MIN;
    atomicMin<WIDE_OR_FLOAT>(MEMORY, S, SCOPE, INT, INT) -> S,      desktop(440), "AtomicMin",      MIN;
    atomicMin(HALF2.memory().inout(), HALF2) -> HALF2,              desktop(430), "AtomicMin",      MIN;
    atomicMin(HALF4.memory().inout(), HALF4) -> HALF4,              desktop(430), "AtomicMin",      MIN;
    atomicMax<WORDS>(MEMORY, S, SCOPE, INT, INT) -> S,              BUFFERS,      "AtomicMax",      MAX;
    atomicMax<WIDE_OR_FLOAT>(MEMORY, S, SCOPE, INT, INT) -> S,      desktop(440), "AtomicMax",      MAX;
    atomicMax(HALF2.memory().inout(), HALF2) -> HALF2,              desktop(430), "AtomicMax",      MAX;
    atomicMax(HALF4.memory().inout(), HALF4) -> HALF4,              desktop(430), "AtomicMax",      MAX;
    atomicExchange<WORDS>(MEMORY, S, SCOPE, INT, INT) -> S,         BUFFERS,      "AtomicExchange", EXCHANGE;
    atomicExchange<WIDE_OR_FLOAT>(MEMORY, S, SCOPE, INT, INT) -> S, desktop(440), "AtomicExchange", EXCHANGE;
    atomicExchange(HALF2.memory().inout(), HALF2) -> HALF2,         desktop(430), "AtomicExchange", EXCHANGE;
    atomicExchange(HALF4.memory().inout(), HALF4) -> HALF4,         desktop(430), "AtomicExchange", EXCHANGE;
    atomicAnd<WORDS>(MEMORY, S, SCOPE, INT, INT) -> S,              BUFFERS,      "AtomicAnd",      AND;
    atomicAnd<WIDE>(MEMORY, S, SCOPE, INT, INT) -> S,               desktop(440), "AtomicAnd",      AND;
    atomicOr<WORDS>(MEMORY, S, SCOPE, INT, INT) -> S,               BUFFERS,      "AtomicOr",       OR;
    atomicOr<WIDE>(MEMORY, S, SCOPE, INT, INT) -> S,                desktop(440), "AtomicOr",       OR;
    atomicXor<WORDS>(MEMORY, S, SCOPE, INT, INT) -> S,              BUFFERS,      "AtomicXor",      XOR;
    atomicXor<WIDE>(MEMORY, S, SCOPE, INT, INT) -> S,               desktop(440), "AtomicXor",      XOR;

    atomicCompSwap<WORDS>(MEMORY, S, S, SCOPE, INT, INT, INT, INT) -> S, BUFFERS, "AtomicCompSwap", COMPARE_EXCHANGE;
    atomicCompSwap<WIDE>(MEMORY, S, S, SCOPE, INT, INT, INT, INT) -> S,
        desktop(440), "AtomicCompSwap", COMPARE_EXCHANGE;
    atomicLoad<WORDS>(S.memory(), INT, INT, INT) -> S, since(430, 310), "AtomicLoad", LOAD;
    atomicLoad<WIDE_OR_FLOAT>(S.memory(), INT, INT, INT) -> S, desktop(440), "AtomicLoad", LOAD;
    atomicStore<WORDS>(S.memory().out(), S, INT, INT, INT) -> VOID, since(430, 310), "AtomicStore", STORE;
    atomicStore<WIDE_OR_FLOAT>(S.memory().out(), S, INT, INT, INT) -> VOID, desktop(440), "AtomicStore", STORE;

    atomicCounter(COUNTER) -> UINT,          COUNTERS, "AtomicCounter",          LOAD;
    atomicCounterIncrement(COUNTER) -> UINT, COUNTERS, "AtomicCounterIncrement", atomic(Op::AtomicIIncrement);
    atomicCounterDecrement(COUNTER) -> UINT, COUNTERS, "AtomicCounterDecrement", atomic(Op::AtomicIDecrement);

    atomicCounterAdd(COUNTER, UINT) -> UINT,               COUNTER_OPS,     "AtomicCounterAdd",      ADD;
    atomicCounterAdd(WORD, UINT) -> UINT,                  RELAXED_OPS,     "AtomicAdd",             ADD;
    atomicCounterAddARB(COUNTER, UINT) -> UINT,            ARB_COUNTER_OPS, "AtomicCounterAdd",      ADD;
    atomicCounterSubtract(COUNTER, UINT) -> UINT,          COUNTER_OPS,     "AtomicCounterSubtract", SUBTRACT;
    atomicCounterSubtract(WORD, UINT) -> UINT,             RELAXED_OPS,     "AtomicSubtract",        SUBTRACT;
    atomicCounterSubtractARB(COUNTER, UINT) -> UINT,       ARB_COUNTER_OPS, "AtomicCounterSubtract", SUBTRACT;
    atomicCounterMin(COUNTER, UINT) -> UINT,               COUNTER_OPS,     "AtomicCounterMin",      MIN;
    atomicCounterMin(WORD, UINT) -> UINT,                  RELAXED_OPS,     "AtomicMin",             MIN;
    atomicCounterMinARB(COUNTER, UINT) -> UINT,            ARB_COUNTER_OPS, "AtomicCounterMin",      MIN;
    atomicCounterMax(COUNTER, UINT) -> UINT,               COUNTER_OPS,     "AtomicCounterMax",      MAX;
    atomicCounterMax(WORD, UINT) -> UINT,                  RELAXED_OPS,     "AtomicMax",             MAX;
    atomicCounterMaxARB(COUNTER, UINT) -> UINT,            ARB_COUNTER_OPS, "AtomicCounterMax",      MAX;
    atomicCounterAnd(COUNTER, UINT) -> UINT,               COUNTER_OPS,     "AtomicCounterAnd",      AND;
    atomicCounterAnd(WORD, UINT) -> UINT,                  RELAXED_OPS,     "AtomicAnd",             AND;
    atomicCounterAndARB(COUNTER, UINT) -> UINT,            ARB_COUNTER_OPS, "AtomicCounterAnd",      AND;
    atomicCounterOr(COUNTER, UINT) -> UINT,                COUNTER_OPS,     "AtomicCounterOr",       OR;
    atomicCounterOr(WORD, UINT) -> UINT,                   RELAXED_OPS,     "AtomicOr",              OR;
    atomicCounterOrARB(COUNTER, UINT) -> UINT,             ARB_COUNTER_OPS, "AtomicCounterOr",       OR;
    atomicCounterXor(COUNTER, UINT) -> UINT,               COUNTER_OPS,     "AtomicCounterXor",      XOR;
    atomicCounterXor(WORD, UINT) -> UINT,                  RELAXED_OPS,     "AtomicXor",             XOR;
    atomicCounterXorARB(COUNTER, UINT) -> UINT,            ARB_COUNTER_OPS, "AtomicCounterXor",      XOR;
    atomicCounterExchange(COUNTER, UINT) -> UINT,          COUNTER_OPS,     "AtomicCounterExchange", EXCHANGE;
    atomicCounterExchange(WORD, UINT) -> UINT,             RELAXED_OPS,     "AtomicExchange",        EXCHANGE;
    atomicCounterExchangeARB(COUNTER, UINT) -> UINT,       ARB_COUNTER_OPS, "AtomicCounterExchange", EXCHANGE;
    atomicCounterCompSwap(COUNTER, UINT, UINT) -> UINT,    COUNTER_OPS,     "AtomicCounterCompSwap", COMPARE_EXCHANGE;
    atomicCounterCompSwap(WORD, UINT, UINT) -> UINT,       RELAXED_OPS,     "AtomicCompSwap",        COMPARE_EXCHANGE;
    atomicCounterCompSwapARB(COUNTER, UINT, UINT) -> UINT, ARB_COUNTER_OPS, "AtomicCounterCompSwap", COMPARE_EXCHANGE;
}
