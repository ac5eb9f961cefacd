//! How passes write code in place of an instruction.

use std::ops::{Deref, DerefMut};

use smallvec::SmallVec;
use spirant_ir::{Build, Builder, Draft, Id, Section, Site, Type};
use spirant_numeric::{Scalar, Value};
use spirant_spirv::{ExtSet, FunctionControl, Op, Std450};

/// A [`Builder`] that works out types, and folds constants.
pub struct Code<'a>(pub Builder<'a>);

impl Code<'_> {
    /// Adds a function to the module. `body` gets its parameters, and gives what it returns at its end, if anything.
    pub fn define_function(
        &mut self,
        name: &str,
        result: Id,
        types: &[Id],
        body: impl FnOnce(&mut Self, &[Id]) -> Option<Id>,
    ) -> Id {
        // It serves all callers, so it has the precision of none.
        let origin = std::mem::take(&mut self.cursor.origin);
        let function = self.module.reserve();
        self.module.name(function, name);
        let outer = self.begin_function(function, result, types, FunctionControl::None);
        let parameters = self.function.parameters.clone();
        parameters.iter().zip(["x", "y", "z"]).for_each(|(&parameter, name)| self.module.name(parameter, name));
        if let Some(value) = body(self, &parameters) {
            self.leave(Some(value));
        }
        self.end_function(outer);
        let mut made = self.module.functions.pop().expect("it has just been added");
        made.normalize(self.module);
        self.module.functions.push(made);
        self.cursor.origin = origin;
        function
    }

    /// `for (i = 0; i < end; i++) body(i)`, in a function that is being defined.
    pub fn count_to(&mut self, end: Id, body: impl FnOnce(&mut Self, Id)) {
        let counter = self.variable(self.type_of(end));
        self.module.name(counter, "i");
        let zero = self.like(end, 0);
        self.store(counter, zero);
        let [header, round, step, after] = self.labels();
        self.begin(header);
        let index = self.load(counter);
        let is_signed = matches!(self.module.ty(self.type_of(end)), Type::Int { signed: true, .. });
        let goes_on = self.compare(if is_signed { Op::SLessThan } else { Op::ULessThan }, index, end);
        self.head_loop(after, step);
        self.branch_if(goes_on, round, after);
        self.begin(round);
        body(self, index);
        self.begin(step);
        let next = self.by(Op::IAdd, index, 1);
        self.store(counter, next);
        self.branch(header);
        self.begin(after);
    }

    pub fn type_of(&self, value: Id) -> Id {
        self.module[value].ty
    }

    /// A new instruction, or the constant that it comes to.
    pub fn value(&mut self, ty: Id, draft: Draft) -> Id {
        let id = self.add(ty, draft);
        let Some(constant) = spirant_opt::fold(self.module, id) else { return id };
        self.block().body.pop();
        constant
    }

    /// An operation whose result has the type of its operand.
    pub fn unary(&mut self, op: Op, operand: Id) -> Id {
        self.value(self.type_of(operand), Draft::unary(op, operand))
    }

    /// An operation whose result has the type of its left operand.
    pub fn binary(&mut self, op: Op, left: Id, right: Id) -> Id {
        self.value(self.type_of(left), Draft::binary(op, left, right))
    }

    /// The same, with a number for each component on the right.
    pub fn by(&mut self, op: Op, left: Id, right: impl Into<Number>) -> Id {
        let right = self.like(left, right);
        self.binary(op, left, right)
    }

    pub fn compare(&mut self, op: Op, left: Id, right: Id) -> Id {
        let ty = self.truth_type(self.type_of(left));
        self.value(ty, Draft::binary(op, left, right))
    }

    pub fn compare_to(&mut self, op: Op, left: Id, right: impl Into<Number>) -> Id {
        let right = self.like(left, right);
        self.compare(op, left, right)
    }

    pub fn choose(&mut self, condition: Id, if_true: Id, if_false: Id) -> Id {
        match self.module.uniform_number(condition) {
            Some(truth) if truth.as_bool() => if_true,
            Some(_) => if_false,
            None => self.select(condition, if_true, if_false),
        }
    }

    /// A function of `GLSL.std.450` whose result has the type of its first argument.
    pub fn math(&mut self, function: Std450, arguments: &[Id]) -> Id {
        self.math_as(self.type_of(arguments[0]), function, arguments)
    }

    pub fn math_as(&mut self, ty: Id, function: Std450, arguments: &[Id]) -> Id {
        let mut imports = self.module.section(Section::Imports).iter().copied();
        let import = imports.find(|&import| self.module.imported_set(import) == Some(ExtSet::Std450));
        let import = import.unwrap_or_else(|| self.module.declare(Draft::import("GLSL.std.450")));
        self.add(ty, Draft::extended(import, function.0, arguments.iter().copied()))
    }

    /// A component, column, element or member.
    pub fn part(&mut self, composite: Id, index: u32) -> Id {
        let ty = self.module.element_type(self.type_of(composite), index).expect("it is a composite");
        self.add(ty, Draft::extract(composite, [index]))
    }

    /// The components of a vector, as what it was made of where that is known. A scalar is its own.
    pub fn parts(&mut self, value: Id) -> SmallVec<[Id; 4]> {
        match self.module.component_count(self.type_of(value)) {
            1 => SmallVec::from_elem(value, 1),
            count => (0..count).map(|index| super::part_of(self, value, index)).collect(),
        }
    }

    /// An unsigned integer as one of another width, which may be its own.
    pub fn resize(&mut self, ty: Id, value: Id) -> Id {
        if self.type_of(value) == ty { value } else { self.value(ty, Draft::unary(Op::UConvert, value)) }
    }

    /// A pointer to the part that some constant indices lead to.
    pub fn part_pointer(&mut self, base: Id, path: &[u32]) -> Id {
        let indices = self.indices(path);
        self.chain(base, &indices)
    }

    pub fn indices(&mut self, path: &[u32]) -> Vec<Id> {
        let int = self.module.int_type(32, true);
        path.iter().map(|&index| self.module.constant_bits(int, index.into())).collect()
    }

    /// An access chain, or with no indices its base.
    pub fn chain(&mut self, base: Id, indices: &[Id]) -> Id {
        let Type::Pointer { class, pointee: Some(whole) } = self.module.ty(self.type_of(base)) else { return base };
        if indices.is_empty() {
            return base;
        }
        let step = |ty, &index| self.module.element_type(ty, self.module.index(index).unwrap_or(0));
        let pointee = indices.iter().try_fold(whole, step).expect("the indices suit the type");
        let ty = self.module.pointer_type(class, pointee);
        self.add(ty, Draft::access_chain(Op::AccessChain, base, indices.iter().copied()))
    }

    /// The bits of a value as another type, which may be its own.
    pub fn cast(&mut self, ty: Id, value: Id) -> Id {
        if self.type_of(value) == ty { value } else { self.value(ty, Draft::unary(Op::Bitcast, value)) }
    }

    /// An integer, or a vector of them, with the same bits and this signedness.
    pub fn with_sign(&mut self, value: Id, is_signed: bool) -> Id {
        let ty = self.signed_type(self.type_of(value), is_signed);
        self.cast(ty, value)
    }

    /// A scalar for each component of `ty`.
    pub fn spread(&mut self, ty: Id, scalar: Id) -> Id {
        let count = self.module.component_count(ty) as usize;
        let ty = self.shaped(ty, self.type_of(scalar));
        match self.module.number(scalar) {
            Some(number) => self.module.splat(ty, number),
            None => self.compose(&vec![scalar; count]),
        }
    }

    /// The constant of the type of `model` whose every component is `number`.
    pub fn like(&mut self, model: Id, number: impl Into<Number>) -> Id {
        self.number(self.type_of(model), number)
    }

    pub fn number(&mut self, ty: Id, number: impl Into<Number>) -> Id {
        let width = self.width(ty);
        let value = match number.into() {
            Number::Bits(bits) => Value::integer(Scalar::integer(width, false), bits),
            Number::Real(real) if width == 16 => Value::float(Scalar::F16, real),
            Number::Real(real) if width == 32 => Value::float(Scalar::F32, real),
            Number::Real(real) => Value::float(Scalar::F64, real),
        };
        self.module.splat(ty, value)
    }

    /// The bits in each component of a type of numbers.
    pub fn width(&self, ty: Id) -> u32 {
        self.module.width(ty)
    }

    /// The type with as many components as `shape`, each a `component`.
    pub fn shaped(&mut self, shape: Id, component: Id) -> Id {
        match self.module.component_count(shape) {
            1 => component,
            count => self.module.vector_type(component, count),
        }
    }

    /// The type of a comparison between values of type `ty`.
    pub fn truth_type(&mut self, ty: Id) -> Id {
        let boolean = self.module.bool_type();
        self.shaped(ty, boolean)
    }

    /// The integer type with the shape and width of `ty`.
    pub fn signed_type(&mut self, ty: Id, is_signed: bool) -> Id {
        let width = self.width(ty);
        let component = self.module.int_type(width, is_signed);
        self.shaped(ty, component)
    }
}

/// A constant, before it is given a type.
#[derive(Clone, Copy)]
pub enum Number {
    /// For an integer type, which keeps those that fit.
    Bits(u64),
    /// For a floating-point type.
    Real(f64),
}

impl From<u64> for Number {
    fn from(bits: u64) -> Self {
        Self::Bits(bits)
    }
}

impl From<f64> for Number {
    fn from(real: f64) -> Self {
        Self::Real(real)
    }
}

impl Build for Code<'_> {
    #[inline]
    fn site(&mut self) -> Site<'_> {
        self.0.site()
    }
}

impl<'a> Deref for Code<'a> {
    type Target = Builder<'a>;

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Code<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}
