//! Atomics. The old value goes to the name of the instruction, if it has one.

use spirant_ir::Id;
use spirant_ir::view::{Atomic, AtomicCompareExchange, View};
use spirant_numeric::Scalar;
use spirant_spirv::Op;

use super::Printer;
use super::memory::byte_offset;
use crate::print::{Precedence, Syntax};
use crate::{Refusal, Result};

/// How an operation is done.
enum Way {
    /// A function, and the type to give its operand if that decides how it compares.
    Call(&'static str, Option<Scalar>),
    /// By comparing and exchanging until that succeeds. It is a template for the new value, of the old and the operand.
    Loop(&'static str),
}

impl Printer<'_> {
    fn way(&self, id: Id) -> Option<Way> {
        let module = self.module;
        let scalar =
            module.component_scalar(module[id].ty).filter(|scalar| scalar.bits() >= 32 && *scalar != Scalar::F64)?;
        let is_bytes = byte_offset(module, module.args(id).next()?).is_some();
        let compare = |function, is_signed, update| match Scalar::integer(scalar.bits(), is_signed) {
            wanted if wanted == scalar || is_bytes => Some(Way::Call(function, Some(wanted))),
            _ => (scalar.bits() == 32).then_some(Way::Loop(update)),
        };
        Some(match module[id].op {
            Op::AtomicIAdd => Way::Call("InterlockedAdd", None),
            Op::AtomicAnd => Way::Call("InterlockedAnd", None),
            Op::AtomicOr if scalar.is_integer() => Way::Call("InterlockedOr", None),
            Op::AtomicXor => Way::Call("InterlockedXor", None),
            Op::AtomicExchange => Way::Call("InterlockedExchange", None),
            Op::AtomicCompareExchange if self.is_named(id) => Way::Call("InterlockedCompareExchange", None),
            Op::AtomicCompareExchange => Way::Call("InterlockedCompareStore", None),
            Op::AtomicSMin => compare("InterlockedMin", true, "{T}(min(int({0}), int({1})))")?,
            Op::AtomicSMax => compare("InterlockedMax", true, "{T}(max(int({0}), int({1})))")?,
            Op::AtomicUMin => compare("InterlockedMin", false, "{T}(min({0u}, {1u}))")?,
            Op::AtomicUMax => compare("InterlockedMax", false, "{T}(max({0u}, {1u}))")?,
            Op::AtomicFAddEXT if is_bytes => Way::Loop("asuint({0} + {1.})"),
            Op::AtomicFMinEXT if is_bytes => Way::Loop("asuint(min({0}, {1}))"),
            Op::AtomicFMaxEXT if is_bytes => Way::Loop("asuint(max({0}, {1}))"),
            _ => return None,
        })
    }

    /// Whether it must have a name even if its result is not used.
    pub(super) fn needs_old_value(&self, id: Id) -> bool {
        self.module[id].op == Op::AtomicExchange || matches!(self.way(id), Some(Way::Loop(_)))
    }

    pub(super) fn atomic(&mut self, id: Id) -> Result<()> {
        let module = self.module;
        let lacked = || Refusal::new(id, format!("Op{:?} on this type", module[id].op));
        let (pointer, comparator, value) = match module.view(id) {
            View::Atomic(Atomic { pointer, value: Some(value), .. }) => (pointer, None, value),
            View::AtomicCompareExchange(AtomicCompareExchange { pointer, comparator, value, .. }) => {
                (pointer, Some(comparator), value)
            }
            _ => return Err(lacked()),
        };
        let (function, wanted) = match self.way(id).ok_or_else(lacked)? {
            Way::Call(function, wanted) => (function, wanted),
            Way::Loop(update) => return self.atomic_loop(id, pointer, value, update),
        };
        self.open_atomic(id, function, pointer)?;
        for operand in comparator.into_iter().chain([value]) {
            self.push(", ");
            let is_typed =
                |wanted| Some(wanted) == module.component_scalar(module[value].ty) && !module.is_constant(value);
            if let Some(wanted) = wanted.filter(|&wanted| !is_typed(wanted)) {
                self.vector_name(wanted, 1, id)?;
                self.expand("({0})", id, &[operand], "")?;
            } else {
                self.expression(operand, Precedence::Any)?;
            }
        }
        self.expand(if self.is_named(id) { ", {0})" } else { ")" }, id, &[id], "")
    }

    /// The call, up to the place that it works on.
    fn open_atomic(&mut self, id: Id, function: &str, pointer: Id) -> Result<()> {
        let offset = byte_offset(self.module, pointer);
        let is_wide = self.module.component_scalar(self.module[id].ty).is_some_and(|scalar| scalar.bits() == 64);
        if is_wide {
            self.require(66, id, "64-bit atomics")?;
        }
        match offset {
            Some(_) => self.byte_method(pointer, function)?,
            None => self.push(function),
        }
        self.push(if offset.is_some() && is_wide { "64(" } else { "(" });
        self.expression(offset.unwrap_or(pointer), Precedence::Any)
    }

    fn atomic_loop(&mut self, id: Id, pointer: Id, value: Id, update: &str) -> Result<()> {
        let is_float = self.module.component_scalar(self.module[id].ty) == Some(Scalar::F32);
        let [bits, old_bits, as_value] =
            if is_float { ["uint", "asuint({0})", "asfloat({$})"] } else { ["{T}", "{0}", "{$}"] };
        let found = self.names.make_up();
        let write = |printer: &mut Self, text: &str| printer.expand(text, id, &[id, value], &found);
        write(self, "{0} = 0;")?;
        self.line(&["[allow_uav_condition] for (;;)"]);
        self.text.open();
        self.text.line();
        write(self, &format!("{bits} {{$}};"))?;
        self.text.line();
        self.open_atomic(id, "InterlockedCompareExchange", pointer)?;
        write(self, &format!(", {old_bits}, {update}, {{$}});"))?;
        self.text.line();
        write(self, &format!("if ({{$}} == {old_bits}) break;"))?;
        self.text.line();
        write(self, &format!("{{0}} = {as_value};"))?;
        self.text.close();
        Ok(())
    }
}
