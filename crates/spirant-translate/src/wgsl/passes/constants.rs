//! WGSL evaluates constant expressions when a shader or a pipeline is created, and then refuses an overflow, a division
//! by zero or an index out of range, even in code that never runs (WGSL, "Early Evaluation Expressions").
//!
//! So an operation on constants is folded here, or else one operand goes through a function, which is never constant.
//! A `let` would do for Tint, but naga sees through that.

use std::cell::RefCell;
use std::cmp::Ordering;

use hashbrown::HashMap;
use spirant_ir::view::{AccessChain, Binary, Glsl, VectorExtractDynamic, View};
use spirant_ir::{Build, Draft, Id, Module, Purity, Table, Type};
use spirant_numeric::Value;
use spirant_spirv::{Class, Op, Std450};

use super::subgroups::LARGEST_SUBGROUP;
use crate::legalize::{Code, rewrite_each, table_in};
use crate::wgsl::builtins::{Builtin, Kind};

/// When a value is known, from the earliest.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Phase {
    Shader,
    Pipeline,
    #[default]
    Run,
}

/// Whether a constant has a literal for each of its numbers.
pub fn is_finite(module: &Module, constant: Id) -> bool {
    match module.number(constant) {
        Some(number) => number.as_f64().is_finite(),
        None => module.args(constant).all(|part| is_finite(module, part)),
    }
}

pub struct Phases(Table<Phase>);

impl Phases {
    #[inline]
    fn of(&self, module: &Module, value: Id) -> Phase {
        match module[value].op {
            Op::SpecConstant | Op::SpecConstantTrue | Op::SpecConstantFalse => Phase::Pipeline,
            Op::Variable if table_in(module, value).is_some() => Phase::Shader,
            _ if module.is_constant(value) || module.is_undef(value) => Phase::Shader,
            _ => self.0[value],
        }
    }

    #[inline]
    pub fn is_early(&self, module: &Module, value: Id) -> bool {
        self.of(module, value) != Phase::Run
    }

    /// Whether WGSL knows some values early, and we cannot tell that each component passes a test.
    fn may_fail<const N: usize>(&self, module: &Module, values: [Id; N], passes: impl Fn([Value; N]) -> bool) -> bool {
        let is_safe = |index| {
            let components = values.map(|value| module.component(value, index));
            components.iter().all(Option::is_some) && passes(components.map(|it| it.unwrap_or(Value::uint(0))))
        };
        values.iter().all(|&value| self.is_early(module, value))
            && !(0..module.component_count(module[values[0]].ty)).all(is_safe)
    }

    #[inline]
    fn is_bad_index(&self, module: &Module, index: Id, ty: Id) -> bool {
        match module.index(index) {
            Some(number) => number >= module.element_count(ty).unwrap_or(i32::MAX as u32),
            None => self.is_early(module, index),
        }
    }

    /// The position and the value of the first index of a chain that WGSL may find out of range.
    fn bad_index(&self, module: &Module, AccessChain { base, indices, .. }: AccessChain<'_>) -> Option<(usize, Id)> {
        let mut ty = module.held_type(base)?;
        for (position, index) in indices.iter().enumerate() {
            ty = match module.ty(ty) {
                Type::Struct { members } => members.get(module.index(index)? as usize)?,
                _ if self.is_bad_index(module, index, ty) => return Some((position, index)),
                Type::Array { element, .. } => element,
                _ => module.element_type(ty, 0)?,
            };
        }
        None
    }

    /// When WGSL would evaluate an instruction.
    fn of_result(&self, module: &Module, id: Id) -> Phase {
        let mut latest = None;
        for value in values(module, id) {
            match self.of(module, value) {
                Phase::Run => return Phase::Run,
                phase => latest = latest.max(Some(phase)),
            }
        }
        let is_evaluated = Builtin::of(module, id).is_none_or(|builtin| builtin.kind() == Kind::Numeric);
        latest.filter(|_| is_evaluated && module.purity(id) <= Purity::Pure).unwrap_or_default()
    }

    /// Whether an instruction can stay as it is. If so, this notes its phase.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn admit(&mut self, module: &Module, id: Id) -> bool {
        match module[id].op {
            Op::Store => true,
            Op::AccessChain
                if let Some(chain) = module.get::<AccessChain>(id).filter(|it| !self.is_early(module, it.base)) =>
            {
                self.bad_index(module, chain).is_none()
            }
            _ => !module.args(id).any(|operand| self.is_early(module, operand)) || self.admit_early(module, id),
        }
    }

    fn admit_early(&mut self, module: &Module, id: Id) -> bool {
        if self.bad_operand(module, id).is_some() {
            return false;
        }
        match self.of_result(module, id) {
            Phase::Run => {}
            phase if is_harmless(module, id, phase) => self.0[id] = phase,
            _ => return false,
        }
        true
    }

    /// An operand that WGSL would refuse, whatever the others are.
    fn bad_operand(&self, module: &Module, id: Id) -> Option<Id> {
        let check = |value, passes: fn([Value; 1]) -> bool| self.may_fail(module, [value], passes).then_some(value);
        let check_pair =
            |pair: [Id; 2], passes: fn([Value; 2]) -> bool| self.may_fail(module, pair, passes).then_some(pair[0]);
        let fits_word = |[offset, count]: [Value; 2]| offset.as_u64().saturating_add(count.as_u64()) <= 32;
        match module.view(id) {
            View::Binary(Binary { op: Op::UDiv | Op::SDiv | Op::UMod | Op::SRem, right, .. }) => {
                check(right, |[divisor]| divisor.as_bool())
            }
            View::Binary(Binary {
                op: Op::ShiftLeftLogical | Op::ShiftRightLogical | Op::ShiftRightArithmetic,
                right,
                ..
            }) => check(right, |[amount]| amount.as_u64() < 32),
            View::BitFieldInsert(field) => check_pair([field.offset, field.count], fits_word),
            View::BitFieldExtract(field) => check_pair([field.offset, field.count], fits_word),
            View::VectorExtractDynamic(VectorExtractDynamic { vector, index }) => {
                self.is_bad_index(module, index, module[vector].ty).then_some(index)
            }
            View::AccessChain(chain) => self.bad_index(module, chain).map(|(_, index)| index),
            View::Glsl(Glsl { function, arguments }) => match function {
                Std450::FClamp | Std450::SClamp | Std450::UClamp => {
                    check_pair([arguments.get(1)?, arguments.get(2)?], |[low, high]| {
                        low.compare(high).is_some_and(Ordering::is_le)
                    })
                }
                Std450::SmoothStep => check_pair([arguments.get(0)?, arguments.get(1)?], |[from, to]| {
                    from.compare(to).is_some_and(Ordering::is_lt)
                }),
                // This is the limit for `f16`.
                Std450::Ldexp => check(arguments.get(1)?, |[exponent]| exponent.as_i64() <= 16),
                _ => None,
            },
            _ => match Builtin::of(module, id)? {
                Builtin::Shuffle | Builtin::ShuffleXor | Builtin::ShuffleUp | Builtin::ShuffleDown => {
                    check(module.args(id).nth(1)?, |[lane]| lane.as_u64() < LARGEST_SUBGROUP.into())
                }
                _ => None,
            },
        }
    }
}

/// The operands that are values.
fn values(module: &Module, id: Id) -> impl Iterator<Item = Id> {
    module.args(id).filter(|&operand| module[operand].ty.is_some())
}

/// Whether WGSL can evaluate an operation early, and never refuses it for that.
///
/// A literal has no type of its own, and the sum of two may not fit one. With an override in it, a sum wraps.
fn is_harmless(module: &Module, id: Id, phase: Phase) -> bool {
    let is_word = |value: Id| module[module.component_type(module[value].ty)].op == Op::TypeInt;
    match module[id].op {
        Op::AccessChain | Op::InBoundsAccessChain | Op::Load => true,
        Op::Select | Op::IAdd | Op::ISub | Op::IMul | Op::UDiv | Op::UMod | Op::SNegate => phase == Phase::Pipeline,
        Op::BitwiseAnd | Op::BitwiseOr | Op::BitwiseXor | Op::Not => phase == Phase::Pipeline,
        Op::FNegate | Op::FAdd | Op::FSub | Op::FMul | Op::VectorTimesScalar => phase == Phase::Pipeline,
        Op::Bitcast => phase == Phase::Pipeline && is_word(id) && values(module, id).all(is_word),
        Op::ConvertSToF | Op::ConvertUToF => phase == Phase::Pipeline && module.width(module[id].ty) == 32,
        op => matches!(op.class(), Class::Composite | Class::RelationalAndLogical) && op != Op::Transpose,
    }
}

/// Returns what is still known early.
pub fn defer(module: &mut Module) -> Phases {
    let phases = RefCell::new(Phases(Table::new(module)));
    let mut functions = HashMap::new();
    let is_refused = |module: &Module, id| !phases.borrow_mut().admit(module, id);
    rewrite_each(module, is_refused, |code, id| {
        let mut phases = phases.borrow_mut();
        if let Some(constant) = spirant_opt::fold(code.module, id) {
            return constant;
        }
        while !phases.admit(code.module, id) {
            let phase = phases.of_result(code.module, id);
            let latest = values(code.module, id).find(|&value| phases.of(code.module, value) == phase);
            let Some(operand) = phases.bad_operand(code.module, id).or(latest) else { break };
            let hidden = hide(code, &mut functions, operand);
            // The same constant may also choose a member, and must stay constant there.
            let index = code.module.get(id).and_then(|chain| phases.bad_index(code.module, chain));
            match index.and_then(|(position, _)| code.module.uses(id).nth(position + 1)) {
                Some(used) => code.module.redirect(used, hidden),
                None => code.module.replace_arg(id, operand, hidden),
            }
        }
        id
    });
    phases.into_inner()
}

/// A value, from a function that returns its argument.
fn hide(code: &mut Code<'_>, functions: &mut HashMap<Id, Id>, value: Id) -> Id {
    let ty = code.type_of(value);
    let define = || code.define_function("at_run_time", ty, &[ty], |_, parameters| Some(parameters[0]));
    let function = *functions.entry(ty).or_insert_with(define);
    code.add(ty, Draft::call(function, [value]))
}
