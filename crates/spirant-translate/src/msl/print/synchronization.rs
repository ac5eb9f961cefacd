//! Atomics and barriers. Metal's atomics are all relaxed, and each of its fences is a barrier too.

use spirant_ir::Id;
use spirant_ir::view::{Atomic, AtomicCompareExchange};
use spirant_numeric::Scalar;
use spirant_spirv::{ExecutionModel, MemorySemantics, Op, Scope};

use super::Printer;
use super::types::Shape;
use crate::msl::options::Since;
use crate::print::{Precedence, Syntax};
use crate::{Refusal, Result};

/// The name of the function, and the scalar that it needs if it does not take that of the memory.
fn atomic_function(op: Op) -> Option<(&'static str, Option<Scalar>)> {
    Some(match op {
        Op::AtomicLoad => ("load", None),
        Op::AtomicStore => ("store", None),
        Op::AtomicExchange => ("exchange", None),
        Op::AtomicIAdd | Op::AtomicIIncrement | Op::AtomicFAddEXT => ("fetch_add", None),
        Op::AtomicISub | Op::AtomicIDecrement => ("fetch_sub", None),
        Op::AtomicSMin => ("fetch_min", Some(Scalar::I32)),
        Op::AtomicUMin => ("fetch_min", Some(Scalar::U32)),
        Op::AtomicSMax => ("fetch_max", Some(Scalar::I32)),
        Op::AtomicUMax => ("fetch_max", Some(Scalar::U32)),
        Op::AtomicAnd => ("fetch_and", None),
        Op::AtomicOr => ("fetch_or", None),
        Op::AtomicXor => ("fetch_xor", None),
        _ => return None,
    })
}

const MEMORY_FLAGS: [(MemorySemantics, &str); 3] = [
    (MemorySemantics::UniformMemory.union(MemorySemantics::CrossWorkgroupMemory), "mem_device"),
    (MemorySemantics::WorkgroupMemory.union(MemorySemantics::OutputMemory), "mem_threadgroup"),
    (MemorySemantics::ImageMemory, "mem_texture"),
];

impl Printer<'_> {
    pub fn atomic(&mut self, id: Id) -> Result<()> {
        if let Some(AtomicCompareExchange { pointer, value, comparator, .. }) = self.module.get(id) {
            let shape = self.atomic_shape(id, pointer)?;
            self.helpers.need("compare_exchange");
            self.enclose("compare_exchange(", ", ", |printer| printer.address(pointer, "", "atomic_", shape))?;
            return self.enclose("", ")", |printer| printer.list([comparator, value], Self::value));
        }
        let lacked = || Refusal::new(id, format!("Op{:?}", self.module[id].op));
        let Atomic { op, pointer, value, .. } = self.module.get(id).ok_or_else(lacked)?;
        let (name, scalar) = atomic_function(op).ok_or_else(lacked)?;
        let held = self.atomic_shape(id, pointer)?;
        let shape = held.with(scalar.unwrap_or(held.scalar));
        self.as_result(id, scalar.and(Some(shape)), |printer| {
            ["atomic_", name, "_explicit("].into_iter().for_each(|part| printer.push(part));
            printer.address(pointer, "", "atomic_", shape)?;
            match value {
                Some(value) => printer.enclose(", ", "", |printer| printer.cast(shape, value, Precedence::Any))?,
                None if op == Op::AtomicLoad => {}
                None => printer.push(if shape == Shape::UINT { ", 1u" } else { ", 1" }),
            }
            printer.push(", memory_order_relaxed)");
            Ok(())
        })
    }

    fn atomic_shape(&self, id: Id, pointer: Id) -> Result<Shape> {
        let space = self.space(pointer);
        match self.module.held_type(pointer).and_then(|ty| Shape::of(self.module, ty)) {
            _ if matches!(space, "thread" | "constant") => {
                Err(Refusal::new(id, format!("atomics on `{space}` memory")))
            }
            Some(shape @ Shape { scalar: Scalar::I32 | Scalar::U32, count: 1 }) => Ok(shape),
            Some(shape @ Shape { scalar: Scalar::F32, count: 1 }) if space == "device" => {
                self.options.require(Since(30, 30), id, "atomics on floats").map(|()| shape)
            }
            _ => Err(Refusal::new(id, "translation of atomics on this type")),
        }
    }

    /// `scope` is that of execution, or for a fence that of memory.
    pub fn barrier(&mut self, scope: Id, semantics: Id) {
        let is_subgroup =
            self.module.index(scope).is_some_and(|scope| matches!(Scope(scope), Scope::Subgroup | Scope::Invocation));
        self.push(if is_subgroup { "simdgroup_barrier(" } else { "threadgroup_barrier(" });
        let semantics = MemorySemantics(self.module.index(semantics).unwrap_or(u32::MAX));
        let shares_payload =
            self.entry.stage == ExecutionModel::TaskEXT && semantics.intersects(MemorySemantics::WorkgroupMemory);
        let flags = MEMORY_FLAGS.iter().filter(|row| semantics.intersects(row.0)).map(|row| row.1);
        let flags: Vec<&str> = flags.chain(shares_payload.then_some("mem_object_data")).collect();
        self.push("mem_flags::");
        self.push(&if flags.is_empty() { "mem_none".into() } else { flags.join(" | mem_flags::") });
        self.push(")");
    }
}
