//! The rules of tensors (`GL_ARM_tensors`), and the types of tensor layouts and views.

use spirant_source::Pos;
use spirant_spirv::{Op, TensorOperands};
use spirant_tree::*;

use super::builtin::Call;
use crate::check::problems::*;
use crate::check::{Checker, Rules};

impl Checker {
    /// The arguments of `createTensorLayoutNV` and `createTensorViewNV` are those of the result's type.
    pub(super) fn type_tensor_addressing(&mut self, call: Call, op: Op, node: NodeId) {
        let (kind, defaults): (_, &[u32]) = match op {
            Op::CreateTensorLayoutNV => (GenericKind::TensorLayout, &[1, 0]),
            _ => (GenericKind::TensorView, &[1, 0, 0, 1, 2, 3, 4]),
        };
        let mut arguments: smallvec::SmallVec<_> = defaults.iter().map(|&value| Size::fixed(value)).collect();
        for (size, &argument) in arguments.iter_mut().zip(call.arguments) {
            match self.constant_size(argument) {
                Some((value, node)) => *size = Size { value: value as u32, node },
                None => _ = self.report_argument(call.at, argument, ArgumentNotConstant { what: "type parameter" }),
            }
        }
        self.tree[node].ty =
            Type::Generic(self.tree.generics.push(Generic { kind, component: None, spirv_component: None, arguments }));
    }

    fn tensor_rank(&self, tensor: NodeId) -> u32 {
        self.tree
            .generic(self.tree[tensor].ty)
            .and_then(|generic| generic.arguments.first())
            .map_or(0, |rank| rank.value)
    }

    pub(super) fn check_tensor_size(&mut self, call: Call) {
        let problem = match self.tree.scalar_constant(call.arguments[1]) {
            None => TensorDimensionNotConstant,
            Some(dimension) if dimension.as_u64() < self.tensor_rank(call.arguments[0]).into() => return,
            Some(_) => TensorDimensionRange,
        };
        self.report_argument(call.at, call.arguments[1], problem);
    }

    pub(super) fn check_tensor_access(&mut self, call: Call, op: Op, node: NodeId) {
        let &[tensor, coordinates, data, ref operands @ ..] = call.arguments else { return };
        if self.tree.element_count(self.tree[coordinates].ty) != self.tensor_rank(tensor) {
            self.report_argument(call.at, coordinates, TensorCoordinates);
        }
        self.rules().check_tensor_element(call, data, ["data", "data argument"]);
        if op == Op::TensorReadARM && self.tree[data].ty.is_array() {
            self.check_writable(call.at, "assign", data);
        }
        match operands.first() {
            Some(&flags) => self.rules().check_tensor_operands(call, op, flags, operands.get(1).copied()),
            None => {
                let flags = self.tree.add_scalar(Value::int(0), Pos::NONE);
                let list = self.tree.add_list(&[tensor, coordinates, data, flags]);
                if let NodeKind::Intrinsic { arguments, .. } = &mut self.tree[node].kind {
                    *arguments = list;
                }
            }
        }
    }
}

impl Rules<'_> {
    fn check_tensor_operands(&mut self, call: Call, op: Op, flags: NodeId, next: Option<NodeId>) {
        let has_fallback = self
            .tree
            .scalar_constant(flags)
            .map(|flags| TensorOperands(flags.as_u64() as u32).contains(TensorOperands::OutOfBoundsValueARM));
        let problem = match (has_fallback, next) {
            (Some(false), _) => return,
            (None, _) => TensorOperandsNotConstant,
            _ if op != Op::TensorReadARM => TensorFallbackInWrite,
            (_, None) => TensorFallbackMissing,
            (_, Some(value)) if self.tree[value].qualifier.is_constant() => {
                return self.check_tensor_element(call, value, ["vararg", "out-of-bounds value"]);
            }
            _ => TensorFallbackNotConstant,
        };
        self.report(call.at, problem);
    }

    fn check_tensor_element(&mut self, call: Call, value: NodeId, [token, what]: [&str; 2]) {
        let [given, held] = [value, call.arguments[0]]
            .map(|node| self.tree.component(self.tree[node].ty).map_or(Type::Void, Type::Scalar));
        if given != held {
            self.report(
                call.at,
                TensorElement {
                    classic_token: token,
                    classic_what: what,
                    found: Spelt::Basic(given),
                    wanted: Spelt::Basic(held),
                },
            );
        }
    }
}
