//! Calls of intrinsics.

use smallvec::SmallVec;
use spirant_source::Name;
use spirant_spirv::Scope;
use spirant_tree::intrinsic::Operation;
use spirant_tree::{BinaryOp, Intrinsic, NodeKind, Precision, Scalar, Stage, Swizzle, Value};

use super::{Arguments, Checker, Expr, Nature, nature_of};
use crate::builtin::Availability;
use crate::builtin::intrinsics::{self, Action, Pattern, Row};
use crate::modifiers::Words;
use crate::report::Span;
use crate::types::{Base, Numeric, Type};

/// What the setting `Sharpen` adds to the level of detail.
const SHARPEN_BIAS: f64 = -0.475;

/// A row of the table, with its patterns made into types.
pub struct Form {
    pub row: &'static Row,
    pub base: Base,
    pub parameters: SmallVec<[Type; 4]>,
    pub result: Type,
}

impl Form {
    fn new(row: &'static Row, base: Base, shape: Numeric, arguments: &[Type]) -> Option<Self> {
        let second = || arguments[1].numeric().filter(|ty| ty.is_vector()).map(|ty| ty.rows);
        let resolve = |pattern: &Pattern| {
            Some(match *pattern {
                Pattern::T => shape.with(base),
                Pattern::S => base.vector(1),
                Pattern::Like(other) => shape.with(other),
                Pattern::Is(ty) => ty,
                Pattern::AnyVector => base.vector(second()?),
                Pattern::Transposed => base.matrix(shape.rows, shape.columns),
                Pattern::Outer => base.matrix(second()?, shape.rows),
            })
        };
        let mut parameters = SmallVec::new();
        for pattern in row.parameters {
            parameters.push(resolve(pattern)?);
        }
        Some(Self { row, base, parameters, result: resolve(&row.result)? })
    }
}

impl Checker {
    pub(super) fn is_intrinsic(&self, name: Name) -> bool {
        intrinsics::named(&self.names[name]).iter().any(|row| self.is_known(row.availability))
    }

    /// The forms of an intrinsic that have the shapes of these arguments.
    pub(in crate::check) fn intrinsic_forms(&self, name: Name, arguments: &[Type]) -> impl Iterator<Item = Form> {
        let is_callable = move |row: &&Row| {
            row.parameters.len() == arguments.len()
                && self.is_known(row.availability)
                && !(self.rules.is_es2 && row.availability == Availability::Es3)
        };
        intrinsics::named(&self.names[name]).iter().filter(is_callable).flat_map(move |row| {
            let bases = if row.bases.is_empty() { &[Base::Float] } else { row.bases };
            // The first argument that stands for `T` decides its shape, and rules out most bases.
            let decider = row.parameters.iter().position(|&pattern| pattern == Pattern::T);
            let shape =
                decider.map_or(Type::FLOAT, |index| arguments[index]).numeric().filter(|&ty| row.shapes.admits(ty));
            bases.iter().filter_map(move |&base| {
                Form::new(row, base, shape.filter(|ty| ty.base.cost(base).is_some())?, arguments)
            })
        })
    }

    pub(super) fn intrinsic(&mut self, name: Name, form: Form, mut arguments: Arguments, span: Span) -> Option<Expr> {
        if let Action::Splitting(_) = form.row.action {
            self.write(arguments[1])?;
        }
        for (argument, &ty) in arguments.iter_mut().zip(&form.parameters) {
            *argument = self.coerce(*argument, ty)?;
        }
        let (mut ty, mut written) = (form.result, 0);
        let (operation, nature) = match form.row.action {
            Action::Pure(operation) => (operation, Nature::Constant),
            Action::Impure(operation) | Action::Vertical(operation) => (operation, Nature::Effectful),
            Action::Splitting(operation) => {
                written = 0b10;
                (operation, Nature::Effectful)
            }
            Action::Saturate => {
                arguments.extend([0, 1].map(|bound| self.number(bound, form.base, span)));
                (intrinsics::CLAMP, Nature::Constant)
            }
            Action::Sharpened(operation) => {
                if self.settings.sharpen && self.shader.stage == Stage::Fragment {
                    arguments.push(self.scalar(Value::float(Scalar::F32, SHARPEN_BIAS), Base::Float, span));
                }
                (operation, Nature::Varying)
            }
            Action::Atomic(operation) => {
                let is_shared =
                    arguments[0].place.is_some_and(|slot| self.slots[slot].words.contains(Words::WORKGROUP));
                let scope = if is_shared { Scope::Workgroup } else { Scope::Device };
                // The scope, then no storage and no ordering.
                arguments.extend([scope.0 as i32, 0, 0].map(|number| self.number(number, Base::Int, span)));
                (operation, Nature::Effectful)
            }
            Action::Extent(_) => {
                ty = Base::UInt.vector(2);
                (intrinsics::SIZE, Nature::Varying)
            }
        };
        let result = self.operate(Intrinsic { name, operation, written, row: 0 }, &arguments, ty, nature, span);
        self.adjust(form.row.action, result)
    }

    /// Folds a call, or adds it to the tree.
    fn operate(&mut self, intrinsic: Intrinsic, arguments: &[Expr], ty: Type, nature: Nature, span: Span) -> Expr {
        let nodes: SmallVec<[_; 8]> = arguments.iter().map(|argument| argument.node).collect();
        if nature == Nature::Constant
            && let Some(values) = self.tree.fold_intrinsic(intrinsic.operation, &nodes, self.lowered(ty), true)
            && let Some(result) = self.folded(values, ty, span)
        {
            return result;
        }
        if self.shader.stage != Stage::Fragment && needs_fragments(intrinsic.operation, nature) {
            self.lacks_spirv("a derivative outside a fragment program", span);
        }
        let (intrinsic, list) = (self.tree.intrinsics.push(intrinsic), self.tree.add_list(&nodes));
        let kind = NodeKind::Intrinsic { intrinsic, arguments: list, precision: Precision::None };
        self.add(kind, ty, nature_of(arguments).max(nature).max(Nature::Varying), span)
    }

    /// What is done to the result of the instruction.
    fn adjust(&mut self, action: Action, result: Expr) -> Option<Expr> {
        match action {
            Action::Extent(lane) => {
                let mut lanes = Swizzle::default();
                lanes.push(lane);
                Some(self.lanes(result, Base::UInt, lanes, result.span))
            }
            Action::Vertical(_) if self.flips() => {
                let direction = self.library_function("$direction")?;
                let direction = self.invoke(direction, Arguments::new(), result.span)?;
                let direction = self.cast(direction, result.ty.numeric()?.base);
                self.binary(BinaryOp::Multiply, "*", result, direction)
            }
            _ => Some(result),
        }
    }
}

/// The only core instructions that depend on more than their operands are the derivatives.
fn needs_fragments(operation: Operation, nature: Nature) -> bool {
    matches!(operation, Operation::Core(_)) && nature != Nature::Constant
}
