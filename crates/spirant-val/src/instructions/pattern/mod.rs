//! The language in which most instructions' type rules are written: a pattern for the result and for each operand.
//!
//! A pattern starts from a constant such as `INTS`, and its methods narrow or widen it. A relation names another
//! pattern of the same row by its position, so `INTS.count_of(0)` is integers with as many components as the result.

mod wording;

use spirant_spirv::{Op, StorageClass};

use super::{cooperative, scopes};
use crate::error::Check;
use crate::index::{Inst, Scalar, Type};

#[derive(Clone, Copy)]
pub struct Pattern {
    /// A bit for each `Scalar`. With none, any type will do.
    scalars: u8,
    forms: Forms,
    /// The union of the widths that it may have, or 0 for any.
    widths: u8,
    /// Its components, or 0 for any number.
    count: u8,
    wrapper: Wrapper,
    relations: Relations,
    anchor: u8,
    origin: Origin,
    repeats: bool,
}

bitflags::bitflags! {
    #[derive(Clone, Copy)]
    struct Forms: u8 {
        const SCALAR = 1;
        const VECTOR = 1 << 1;
        const MATRIX = 1 << 2;
        const COOPERATIVE_MATRIX = 1 << 3;
    }

    /// How a type compares with that of its anchor.
    #[derive(Clone, Copy)]
    struct Relations: u8 {
        const SAME = 1;
        const SAME_COUNT = 1 << 1;
        const SAME_WIDTH = 1 << 2;
        const OTHER_WIDTH = 1 << 3;
        const SAME_COMPONENT = 1 << 4;
    }
}

/// What is around the type that the rest of a pattern describes.
#[derive(Clone, Copy)]
enum Wrapper {
    None,
    Array(u8),
    Matrix(u8),
    Pointer,
    /// These two describe the whole type by an opcode.
    Declared(Op),
    PointerTo(Op),
}

/// What must define the operand.
#[derive(Clone, Copy)]
enum Origin {
    Any,
    Constant,
    /// A variable in either class.
    Variable(StorageClass, StorageClass),
    ExecutionScope,
}

const fn bit(scalar: Scalar) -> u8 {
    1 << scalar as u8
}

/// Also stands for an operand that is not an id.
pub const ANY: Pattern = Pattern {
    scalars: 0,
    forms: Forms::SCALAR,
    widths: 0,
    count: 0,
    wrapper: Wrapper::None,
    relations: Relations::empty(),
    anchor: 0,
    origin: Origin::Any,
    repeats: false,
};
pub const BOOL: Pattern = Pattern { scalars: bit(Scalar::Bool), ..ANY };
pub const UINT: Pattern = Pattern { scalars: bit(Scalar::Unsigned), ..ANY };
pub const INT: Pattern = Pattern { scalars: bit(Scalar::Signed), ..ANY }.or(UINT);
pub const FLOAT: Pattern = Pattern { scalars: bit(Scalar::Float), ..ANY };
pub const NUMBER: Pattern = INT.or(FLOAT);
pub const SCALAR: Pattern = NUMBER.or(BOOL);

// A plural is a scalar or a vector.
pub const BOOLS: Pattern = BOOL.or_form(Forms::VECTOR);
pub const UINTS: Pattern = UINT.or_form(Forms::VECTOR);
pub const INTS: Pattern = INT.or_form(Forms::VECTOR);
pub const FLOATS: Pattern = FLOAT.or_form(Forms::VECTOR);
pub const NUMBERS: Pattern = NUMBER.or_form(Forms::VECTOR);
pub const SCALARS: Pattern = SCALAR.or_form(Forms::VECTOR);

pub const I32: Pattern = INT.bits(32);
pub const U32: Pattern = UINT.bits(32);
pub const F32: Pattern = FLOAT.bits(32);
pub const VOID: Pattern = declared(Op::TypeVoid);
pub const POINTER: Pattern = ANY.pointer();
pub const EXECUTION_SCOPE: Pattern = Pattern { origin: Origin::ExecutionScope, ..ANY };
/// The same type as the result.
pub const RESULT: Pattern = ANY.like(0);

/// A type that this opcode declares.
pub const fn declared(op: Op) -> Pattern {
    Pattern { wrapper: Wrapper::Declared(op), ..ANY }
}

pub const fn pointer_to(op: Op) -> Pattern {
    Pattern { wrapper: Wrapper::PointerTo(op), ..ANY }
}

pub const fn variable_in(class: StorageClass, or: StorageClass) -> Pattern {
    Pattern { origin: Origin::Variable(class, or), ..ANY }
}

impl Pattern {
    pub const fn or(self, other: Self) -> Self {
        Self { scalars: self.scalars | other.scalars, ..self }
    }

    const fn or_form(self, form: Forms) -> Self {
        Self { forms: self.forms.union(form), ..self }
    }

    pub const fn or_cooperative(self) -> Self {
        self.or_form(Forms::COOPERATIVE_MATRIX)
    }

    /// Several widths may be joined with `|`.
    pub const fn bits(self, widths: u8) -> Self {
        Self { widths, ..self }
    }

    /// With a count of 0, of any size.
    pub const fn vector(self, count: u8) -> Self {
        Self { forms: Forms::VECTOR, count, ..self }
    }

    pub const fn any_matrix(self) -> Self {
        Self { forms: Forms::MATRIX, ..self }
    }

    pub const fn columns(self, count: u8) -> Self {
        Self { wrapper: Wrapper::Matrix(count), ..self }
    }

    /// With a length of 0, of any length.
    pub const fn array(self, length: u8) -> Self {
        Self { wrapper: Wrapper::Array(length), ..self }
    }

    pub const fn pointer(self) -> Self {
        Self { wrapper: Wrapper::Pointer, ..self }
    }

    pub const fn constant(self) -> Self {
        Self { origin: Origin::Constant, ..self }
    }

    /// Stands for all remaining operands.
    pub const fn repeated(self) -> Self {
        Self { repeats: true, ..self }
    }

    const fn related(self, relation: Relations, anchor: u8) -> Self {
        Self { relations: self.relations.union(relation), anchor, ..self }
    }

    pub const fn like(self, anchor: u8) -> Self {
        self.related(Relations::SAME, anchor)
    }

    pub const fn count_of(self, anchor: u8) -> Self {
        self.related(Relations::SAME_COUNT, anchor)
    }

    const fn width_of(self, anchor: u8) -> Self {
        self.related(Relations::SAME_WIDTH, anchor)
    }

    pub const fn shape_of(self, anchor: u8) -> Self {
        self.count_of(anchor).width_of(anchor)
    }

    pub const fn other_width_than(self, anchor: u8) -> Self {
        self.related(Relations::OTHER_WIDTH, anchor)
    }

    pub const fn component_of(self, anchor: u8) -> Self {
        self.related(Relations::SAME_COMPONENT, anchor)
    }

    /// The type within the wrapper, if the whole fits.
    #[inline(always)]
    fn fit<'a>(&self, ty: &'a Type, inst: &Inst<'a>) -> Option<&'a Type> {
        let element = || inst.index.ty(ty.element);
        let sized = |op, count| ty.op == op && (count == 0 || ty.may_count(u32::from(count)));
        let inner = match self.wrapper {
            Wrapper::None => ty,
            Wrapper::Array(length) => sized(Op::TypeArray, length).then(element)?,
            Wrapper::Matrix(columns) => sized(Op::TypeMatrix, columns).then(element)?,
            Wrapper::Pointer => ty.is_pointer().then(element)?,
            Wrapper::Declared(op) => (ty.op == op).then_some(ty)?,
            Wrapper::PointerTo(op) => (ty.is_pointer() && element().op == op).then(element)?,
        };
        (self.scalars == 0 || self.fits_components(inner)).then_some(inner)
    }

    #[inline(always)]
    fn fits_components(&self, ty: &Type) -> bool {
        let form = match ty.op {
            ops![TypeVector TypeVectorIdEXT] => Forms::VECTOR,
            Op::TypeMatrix => Forms::MATRIX,
            ops![TypeCooperativeMatrixKHR TypeCooperativeMatrixNV] => Forms::COOPERATIVE_MATRIX,
            _ => Forms::SCALAR,
        };
        self.scalars & bit(ty.scalar) != 0
            && self.forms.intersects(form)
            && (self.widths == 0 || ty.width.is_power_of_two() && ty.width & u32::from(self.widths) != 0)
            && (self.count == 0 || ty.may_count(self.count.into()))
    }

    #[inline(always)]
    pub fn matches<'a>(&self, ty: &'a Type, inst: &Inst<'a>) -> bool {
        self.fit(ty, inst).is_some()
    }

    /// What a type lacks of its relation to another.
    #[inline(always)]
    fn unmet(&self, ty: &Type, anchor: &Type, inst: &Inst<'_>) -> Option<&'static str> {
        let wants = |relation| self.relations.contains(relation);
        Some(match () {
            () if wants(Relations::OTHER_WIDTH) && (ty.width, ty.encoding) == (anchor.width, anchor.encoding) => {
                "another component width than"
            }
            () if ty == anchor => return None,
            () if wants(Relations::SAME) => "the type",
            () if wants(Relations::SAME_COUNT) && !have_same_shape(ty, anchor, inst) => "the same shape as",
            () if wants(Relations::SAME_WIDTH) && ty.width != anchor.width => "the same component width as",
            () if wants(Relations::SAME_COMPONENT) && ty.component != anchor.component => "the component type of",
            () => return None,
        })
    }

    #[inline(always)]
    fn check_origin(&self, inst: &Inst<'_>, at: usize) -> Check {
        if matches!(self.origin, Origin::Any) { Ok(()) } else { self.origin.check(inst, at) }
    }
}

impl Origin {
    fn check(self, inst: &Inst<'_>, at: usize) -> Check {
        let id = inst.word(at);
        match self {
            Origin::Any => {}
            Origin::Constant => ensure!(inst, inst.is_constant(at), "%{id} must be a constant"),
            Origin::Variable(class, or) => {
                let fits = inst.index.is_variable(id) && [class, or].contains(&inst.type_of(at).storage);
                let other = if or == class { String::new() } else { format!(" or {or:?}") };
                ensure!(inst, fits, "%{id} must be a variable in {class:?}{other}");
            }
            Origin::ExecutionScope => scopes::check_execution(inst, at)?,
        }
        Ok(())
    }
}

/// `a` is the operand and `b` its anchor.
fn have_same_shape(a: &Type, b: &Type, inst: &Inst<'_>) -> bool {
    if a.is_cooperative_matrix() || b.is_cooperative_matrix() {
        return cooperative::have_same_shape(b, a, inst);
    }
    a.is_vector() == b.is_vector() && (a.may_count(b.count) || b.count == 0)
}

impl<'a> Inst<'a> {
    /// Checks a row of patterns. If the instruction has a result, the first is for that.
    /// The others are for the words from `first` on; those past the end are for optional operands.
    pub fn check_row(&self, row: &[Pattern], has_result: bool, first: usize) -> Check {
        let result = has_result.then(|| self.result_type());
        let type_at = |position: usize| match result {
            Some(result) if position == 0 => result,
            _ => self.type_of(first + position - usize::from(has_result)),
        };
        let mut patterns = row.iter();
        if let Some(result) = result
            && let Some(pattern) = patterns.next()
        {
            self.check_pattern(pattern, None, result, type_at)?;
        }
        for (&id, at) in self.words_from(first).iter().zip(first..) {
            let Some(pattern) = patterns.next().or_else(|| row.last().filter(|last| last.repeats)) else { break };
            self.check_pattern(pattern, Some(at), self.index.type_of(id), type_at)?;
        }
        Ok(())
    }

    /// `ty` is the type of the `operand` at some word, or else of the result. `type_at` finds anchors.
    #[inline(always)]
    fn check_pattern(
        &self,
        pattern: &Pattern,
        operand: Option<usize>,
        ty: &'a Type,
        type_at: impl Fn(usize) -> &'a Type,
    ) -> Check {
        let at = operand.unwrap_or(1);
        let Some(inner) = pattern.fit(ty, self) else { return self.misfit(operand.is_none(), at, pattern) };
        if !pattern.relations.is_empty() {
            let anchor = type_at(pattern.anchor.into());
            if let Some(wanted) = pattern.unmet(inner, anchor, self) {
                fail!(self, "%{} has type %{}, but must have {wanted} %{}", self.word(at), ty.id, anchor.id);
            }
        }
        pattern.check_origin(self, at)
    }

    /// Checks one operand against a pattern without relations, and returns its type.
    #[inline(always)]
    pub fn expect(&self, at: usize, pattern: Pattern) -> Check<&'a Type> {
        let ty = self.type_of(at);
        if !pattern.matches(ty, self) {
            self.misfit(false, at, &pattern)?;
        }
        pattern.check_origin(self, at).map(|()| ty)
    }

    /// Checks the result type against a pattern without relations, and returns it.
    pub fn expect_result_like(&self, pattern: Pattern) -> Check<&'a Type> {
        self.check_row(&[pattern], true, 3).map(|()| self.result_type())
    }

    #[cold]
    fn misfit(&self, is_result: bool, at: usize, pattern: &Pattern) -> Check {
        ensure!(self, !is_result, "the result type must be {pattern}");
        fail!(self, "%{} must be {pattern}", self.word(at))
    }
}
