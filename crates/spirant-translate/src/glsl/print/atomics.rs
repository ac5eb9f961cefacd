//! Atomic functions and barriers. A pass has taken the ordering of memory out of both.

use spirant_ir::view::{Atomic, AtomicCompareExchange, ControlBarrier, ImageTexelPointer, MemoryBarrier, View};
use spirant_ir::{Id, Module};
use spirant_numeric::{Scalar, Value};
use spirant_spirv::{ExecutionModel as Stage, ImageFormat, MemorySemantics as Semantics, Op, Scope, StorageClass};

use super::Printer;
use crate::Result;
use crate::glsl::tables::features;
use crate::glsl::tables::functions::{self, Function};
use crate::print::{Precedence, Syntax};

fn held_scalar(module: &Module, pointer: Id) -> Option<Scalar> {
    super::types::scalar_of(module, module.held_type(pointer)?)
}

/// Whether it is a minimum or a maximum with another sign than its memory has, which GLSL cannot say in one call.
pub fn needs_exchange_loop(module: &Module, id: Id) -> bool {
    matches!(module[id].op, Op::AtomicSMin | Op::AtomicUMin | Op::AtomicSMax | Op::AtomicUMax) && {
        let held = module.args(id).next().and_then(|pointer| held_scalar(module, pointer));
        held.zip(functions::of_atomic(module[id].op)).is_some_and(|(held, function)| function.result.of(held) != held)
    }
}

/// An argument after the memory.
#[derive(Clone, Copy)]
enum Argument<'a> {
    Value(Id),
    Negated(Id),
    Number(i32),
    Spelt(&'a str),
}

impl Printer<'_> {
    pub fn atomic(&mut self, id: Id, least: Precedence) -> Result<()> {
        use Argument::{Negated, Number, Spelt, Value};
        const RELAXED: Argument<'_> = Spelt("gl_ScopeDevice, gl_StorageSemanticsNone, gl_SemanticsRelaxed");
        let has_scopes = self.target.has(&features::MEMORY_SCOPES);
        let (pointer, op, arguments) = match self.module.view(id) {
            View::AtomicCompareExchange(AtomicCompareExchange { pointer, value, comparator, .. }) => {
                (pointer, Op::AtomicCompareExchange, vec![Value(comparator), Value(value)])
            }
            View::Atomic(Atomic { op, pointer, value, .. }) => match (op, value) {
                _ if self.module.storage_class(pointer) == Some(StorageClass::AtomicCounter) => {
                    return self.counter_operation(id, op, pointer, value, least);
                }
                (Op::AtomicLoad, _) if has_scopes => (pointer, op, vec![RELAXED]),
                (Op::AtomicLoad, _) => (pointer, Op::AtomicIAdd, vec![Number(0)]),
                (Op::AtomicStore, Some(value)) if has_scopes => (pointer, op, vec![Value(value), RELAXED]),
                (Op::AtomicStore, Some(value)) => (pointer, Op::AtomicExchange, vec![Value(value)]),
                (Op::AtomicISub, Some(value)) => (pointer, Op::AtomicIAdd, vec![Negated(value)]),
                (_, Some(value)) => (pointer, op, vec![Value(value)]),
                (Op::AtomicIIncrement, None) => (pointer, Op::AtomicIAdd, vec![Number(1)]),
                (_, None) => (pointer, Op::AtomicIAdd, vec![Number(-1)]),
            },
            _ => return self.special_call(id, least),
        };
        let (Some(held), Some(function)) = (held_scalar(self.module, pointer), functions::of_atomic(op)) else {
            return self.refuse("such atomic operation");
        };
        if self.module[id].op == Op::AtomicStore {
            return self.atomic_call(function, pointer, &arguments);
        }
        self.yielding(id, held, least, |printer, _| printer.atomic_call(function, pointer, &arguments))
    }

    fn atomic_call(&mut self, function: &Function, pointer: Id, arguments: &[Argument<'_>]) -> Result<()> {
        let held = held_scalar(self.module, pointer).unwrap_or(Scalar::U32);
        let texel = self.module.get::<ImageTexelPointer>(pointer);
        self.require(function.needs)?;
        self.require(match held {
            _ if self.module.is_vector(self.module.held_type(pointer).unwrap_or_default()) => {
                return self.refuse("atomic vectors");
            }
            Scalar::I32 | Scalar::U32 => &features::ALWAYS,
            Scalar::I64 | Scalar::U64 => &features::ATOMIC_INT_64,
            Scalar::F32 if texel.is_some() && function.name == "Exchange" => &features::ALWAYS,
            Scalar::F32 | Scalar::F64 => &features::ATOMIC_FLOATS,
            Scalar::F16 => &features::MORE_ATOMIC_FLOATS,
            _ => return self.refuse("atomic operations on narrow integers"),
        })?;
        self.push(if texel.is_some() { "imageAtomic" } else { "atomic" });
        self.push(function.name);
        self.push("(");
        match texel {
            Some(texel) => self.texel_of(texel)?,
            None => self.pointer(pointer)?,
        }
        for &argument in arguments {
            self.push(", ");
            match argument {
                Argument::Value(value) => self.converted(value, held, Precedence::Any)?,
                Argument::Negated(value) => {
                    self.push("-");
                    self.converted(value, held, Precedence::Primary)?;
                }
                Argument::Number(number) => self.literal(Value::int(number).convert(held), Precedence::Any)?,
                Argument::Spelt(text) => self.push(text),
            }
        }
        self.put(")")
    }

    fn texel_of(&mut self, ImageTexelPointer { image: pointer, coordinate, sample }: ImageTexelPointer) -> Result<()> {
        let Some(image) = self.module.image(self.module.held_type(pointer).unwrap_or_default()) else {
            return self.refuse("such atomic operation");
        };
        if image.format == ImageFormat::Unknown {
            return self.refuse("atomic operations on an image of unknown format");
        }
        self.require(&features::IMAGE_ATOMICS)?;
        self.pointer(pointer)?;
        self.push(", ");
        self.leading(coordinate, image.texel_coordinates(), Some(Scalar::I32))?;
        if image.is_multisampled {
            self.push(", ");
            self.converted(sample, Scalar::I32, Precedence::Any)?;
        }
        Ok(())
    }

    /// Sets the name of `id` to the old value, trying until no other invocation has come between.
    pub fn exchange_loop(&mut self, id: Id, Atomic { op, pointer, value, .. }: Atomic) -> Result<()> {
        let rows = functions::of_atomic(op).zip(functions::of_atomic(Op::AtomicCompareExchange));
        let (Some((function, exchange)), Some(held), Some(value)) = (rows, held_scalar(self.module, pointer), value)
        else {
            return self.refuse("such atomic operation");
        };
        let meant = function.result.of(held);
        let [held_type, meant_type, own_type] =
            [held, meant, self.scalar(id)?].map(|it| self.spelt(|printer| printer.vector_name(it, 1)));
        let [held_type, meant_type, own_type] = [held_type?, meant_type?, own_type?];
        let operand = self.spelt(|printer| printer.converted(value, meant, Precedence::Any))?;
        let [guess, result] = [self.names.make_up(), self.names.get(id).to_owned()];
        let new = format!("{held_type}({}({meant_type}({guess}), {operand}))", function.name.to_lowercase());
        self.push(&format!("for ({held_type} {guess} = {held_type}(0); ({result} = {own_type}("));
        self.atomic_call(exchange, pointer, &[Argument::Spelt(&guess), Argument::Spelt(&new)])?;
        self.put(&format!(")) != {own_type}({guess});) {guess} = {held_type}({result})"))
    }

    fn counter_operation(&mut self, id: Id, op: Op, pointer: Id, value: Option<Id>, least: Precedence) -> Result<()> {
        let name = match (op, functions::of_atomic(op)) {
            (Op::AtomicLoad, _) => "",
            (Op::AtomicIIncrement, _) => "Increment",
            (Op::AtomicIDecrement, _) => "Decrement",
            (Op::AtomicISub, _) => "Subtract",
            (Op::AtomicStore, _) | (_, None) => return self.refuse(features::COUNTER_OPERATIONS.name),
            (_, Some(function)) => function.name,
        };
        self.yielding(id, Scalar::U32, least, |printer, least| {
            // GLSL's decrement gives the new value.
            let own = if op == Op::AtomicIDecrement { Precedence::Additive } else { Precedence::Primary };
            printer.bracketed(own, least, |printer| {
                printer.push(&format!("atomicCounter{name}("));
                printer.pointer(pointer)?;
                if let Some(value) = value {
                    printer.require(&features::COUNTER_OPERATIONS)?;
                    printer.push(", ");
                    printer.converted(value, Scalar::U32, Precedence::Any)?;
                }
                printer.put(if op == Op::AtomicIDecrement { ") + 1u" } else { ")" })
            })
        })
    }

    fn has_workgroups(&self) -> bool {
        matches!(self.target.stage, Stage::GLCompute | Stage::TaskEXT | Stage::TaskNV | Stage::MeshEXT | Stage::MeshNV)
    }

    pub fn control_barrier(&mut self, barrier: ControlBarrier) -> Result<()> {
        if self.module.index(barrier.execution) == Some(Scope::Subgroup.0) {
            self.require(&features::SUBGROUPS)?;
            return self.put("subgroupBarrier()");
        }
        if !self.has_workgroups() && self.target.stage != Stage::TessellationControl {
            return self.refuse("`barrier` in this stage");
        }
        self.put("barrier()")
    }

    pub fn memory_barrier(&mut self, barrier: MemoryBarrier) -> Result<()> {
        let [scope, semantics] = [barrier.memory, barrier.semantics].map(|id| self.module.index(id).unwrap_or(0));
        let kind = match Semantics(semantics) {
            _ if !self.target.has(&features::NARROW_BARRIERS) => "",
            Semantics::UniformMemory => "Buffer",
            Semantics::ImageMemory => "Image",
            Semantics::WorkgroupMemory if self.has_workgroups() => "Shared",
            _ => "",
        };
        let (name, needs) = match Scope(scope) {
            Scope::Subgroup => ("subgroupMemoryBarrier", &features::SUBGROUPS),
            Scope::Workgroup if kind.is_empty() && self.has_workgroups() => ("groupMemoryBarrier", &features::BARRIERS),
            _ => ("memoryBarrier", &features::BARRIERS),
        };
        self.require(needs)?;
        self.put(&format!("{name}{kind}()"))
    }
}
