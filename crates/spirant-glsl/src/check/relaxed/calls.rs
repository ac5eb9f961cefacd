//! Calls under relaxed rules: those that pass structs with opaque members, and those on atomic counters.

use spirant_source::{Name, Pos};
use spirant_tree::*;

use crate::check::Checker;

impl Checker {
    /// Stands in for [`Checker::call`].
    pub fn relaxed_call(&mut self, at: Pos, name_at: Pos, mut name: Name, arguments: &[NodeId]) -> NodeId {
        if let &[counter] = arguments
            && self.tree[counter].ty == Type::UINT
            && self.overloads.named(name).is_empty()
            && let Some(result) = self.counter_call(at, name_at, name, counter)
        {
            return result;
        }
        if &self.context.names[name] == "memoryBarrierAtomicCounter" && self.overloads.named(name).is_empty() {
            name = self.context.names.intern("memoryBarrierBuffer");
        }
        let mut all = Vec::with_capacity(arguments.len());
        for &argument in arguments {
            all.push(argument);
            all.extend(self.opaque_arguments(argument));
        }
        match self.context.port {
            Some(port) => self.ported_call([at, name_at], name, &mut all, port),
            None => self.call(at, name_at, name, &mut all),
        }
    }

    /// The functions of counters that have no twin for integers.
    fn counter_call(&mut self, at: Pos, name_at: Pos, name: Name, counter: NodeId) -> Option<NodeId> {
        let step = match &self.context.names[name] {
            "atomicCounter" => return Some(counter),
            "atomicCounterIncrement" => 1,
            "atomicCounterDecrement" => u32::MAX,
            _ => return None,
        };
        let (add, amount) = (self.context.names.intern("atomicAdd"), self.literal(at, Value::uint(step)));
        let before = self.call(at, name_at, add, &mut [counter, amount]);
        if step == 1 {
            return Some(before);
        }
        // A decrement gives the value that it leaves.
        let one = self.literal(at, Value::uint(1));
        Some(self.binary(at, "-", BinaryOp::Subtract, before, one))
    }
}
