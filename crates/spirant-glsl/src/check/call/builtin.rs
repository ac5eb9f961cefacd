//! The node for a call of a built-in function: its gates, its folding and its precision (GLSL 4.60, 8).

use spirant_source::{Name, Pos};
use spirant_spirv::{ExtSet, Op, Std450};
use spirant_tree::intrinsic::Operation;
use spirant_tree::*;

use crate::builtin::function::{Overload, Row, Site};
use crate::check::Checker;
use crate::check::narrow::Narrow;

/// A call of a built-in function, as its own rules see it.
#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub at: Pos,
    pub name: Name,
    pub operation: Operation,
    /// After conversion.
    pub arguments: &'a [NodeId],
}

impl Checker {
    pub(super) fn call_builtin(
        &mut self,
        at: Pos,
        name: Name,
        overload: &Overload,
        intrinsic: &mut Option<IntrinsicId>,
        arguments: &mut [NodeId],
    ) -> NodeId {
        let (site, row) = (Site::of(&self.context), overload.row);
        let operation = row.facts.operation;
        if let Some(extension) = row.facts.availability.prerequisite {
            self.context.require_extensions(at, &[extension], name);
        }
        if let extensions @ [_, ..] = row.facts.availability.extensions_at(site) {
            self.context.require_extensions(at, extensions, name);
        }
        let (ty, qualifier) = overload.result(&mut self.tree, site);
        self.check_narrow_operands(at, operation, ty, arguments);
        self.pass_arguments(at, &overload.formals, arguments, true);

        let node_at = if row.is_unary(arguments.len()) { self.tree[arguments[0]].at } else { at };
        if arguments.first().is_some_and(|&first| self.tree[first].is_folded())
            && let Some(values) = self.tree.fold_intrinsic(operation, arguments, ty, self.calls.must_be_constant)
        {
            let kind = NodeKind::Constant { values, origin: Origin::Computed };
            return self.tree.add(kind, ty, Qualifier::CONST.with_precision(qualifier.precision), node_at);
        }
        let new = || Intrinsic { name, operation, written: overload.written(), row: row.number };
        let intrinsic = *intrinsic.get_or_insert_with(|| self.tree.intrinsics.push(new()));
        let list = self.tree.add_list(arguments);
        let kind = NodeKind::Intrinsic { intrinsic, arguments: list, precision: Precision::None };
        let node = self.tree.add(kind, ty, qualifier, node_at);

        let call = Call { at, name, operation, arguments };
        if self.precisions.are_obeyed() && !row.is_variadic() {
            self.set_call_precision(node, call, overload);
        }
        if arguments.iter().any(|&argument| matches!(self.tree[argument].ty, Type::Generic(_))) {
            self.requalify_generic_call(node, call, row);
        }
        let node = self.apply_rules(call, node);
        if self.tree[intrinsic].written == 0 { node } else { self.convert_outputs(node, list, &overload.formals, true) }
    }

    fn is_long_vector(&self, node: NodeId) -> bool {
        self.tree.generic_kind(self.tree[node].ty) == Some(GenericKind::LongVector)
    }

    /// A result whose type is worked out from an argument has that argument's qualifier too, and so no precision.
    fn requalify_generic_call(&mut self, node: NodeId, call: Call, row: &Row) {
        let long_vector = call.arguments.iter().copied().find(|&argument| self.is_long_vector(argument));
        let Node { ty, qualifier, .. } = self.tree[node];
        let model = match row.result_argument() {
            Some(index) => Some(call.arguments[index]),
            None if self.tree.is_generic_vector(ty) => long_vector.or(call.arguments.first().copied()),
            None if long_vector.is_some() => None,
            None => return,
        };
        let is_global = model.is_some_and(|model| self.tree[model].qualifier.storage == Storage::Global);
        let precision = if ty.scalar().is_some() { qualifier.precision } else { Precision::None };
        self.tree[node].qualifier =
            Qualifier::of(if is_global { Storage::Global } else { Storage::Temporary }).with_precision(precision);
    }

    /// The storage extensions give no built-in function their types.
    #[inline]
    fn check_narrow_operands(&mut self, at: Pos, operation: Operation, result: Type, arguments: &[NodeId]) {
        let feature = |narrow: Narrow| {
            format!("built-in function: {} types can only be in uniform block or buffer storage", narrow.name())
        };
        self.rules().need_arithmetic(at, result, feature);
        for &argument in arguments {
            let ty = self.tree[argument].ty;
            if !(ty.is_array() && matches!(operation, Operation::Cooperative(_))) {
                self.rules().need_arithmetic(at, ty, feature);
            }
        }
    }

    /// The operation takes the highest precision among its operands and parameters (ESSL 3.20, 8.1).
    /// Its result has that one, unless the function states its own or takes it from a texture.
    #[inline]
    fn set_call_precision(&mut self, node: NodeId, call: Call, overload: &Overload) {
        let operands = call.arguments.iter().zip(&overload.formals).take(precise_operand_count(call.operation));
        let precisions =
            operands.map(|(&argument, formal)| self.precision_of(argument).max(formal.qualifier.precision));
        let of_operation = precisions.max().unwrap_or_default();
        let of_result = match (call.operation, std::mem::take(&mut self.tree[node].qualifier.precision)) {
            (Operation::Sample(_) | Operation::Footprint(_), _) => self.precision_of(call.arguments[0]),
            (Operation::Image(Op::ImageRead | Op::ImageWrite, _), _) if call.arguments.len() > 1 => {
                self.precision_of(call.arguments[0])
            }
            _ if self.tree.component(self.tree[node].ty) == Some(Scalar::Bool) => Precision::None,
            (_, Precision::None) => of_operation,
            (_, stated) => stated,
        };
        if !self.is_long_vector(node) {
            self.propagate_precision(node, of_operation);
        }
        let Node { kind, qualifier, .. } = &mut self.tree[node];
        qualifier.precision = of_result;
        if let NodeKind::Intrinsic { precision, .. } = kind {
            *precision = if of_operation == Precision::None { of_result } else { of_operation };
        }
    }
}

/// How many of the arguments have a say in the precision of an operation.
#[inline]
fn precise_operand_count(operation: Operation) -> usize {
    const INTERPOLATIONS: std::ops::RangeInclusive<u32> =
        Std450::InterpolateAtCentroid.0..=Std450::InterpolateAtOffset.0;
    match operation {
        Operation::Core(opcodes) if Op(opcodes.signed) == Op::BitFieldSExtract => 1,
        Operation::Core(opcodes) if Op(opcodes.signed) == Op::BitFieldInsert => 2,
        Operation::Extended(ExtSet::Std450, opcodes) if INTERPOLATIONS.contains(&opcodes.float.into()) => 1,
        Operation::MatrixFunction(_) => 0,
        _ => usize::MAX,
    }
}
