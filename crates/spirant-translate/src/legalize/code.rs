//! How passes write code in place of an instruction.

use std::ops::{Deref, DerefMut};

use smallvec::SmallVec;
use spirant_ir::{Build, Builder, Draft, Flags, Id, Module, Section, Site, Table, Type};
use spirant_numeric::{Scalar, Value};
use spirant_spirv::{ExtSet, FunctionControl, Op, Std450};

use crate::Result;

/// A [`Builder`] that works out types, and folds constants.
pub struct Code<'a>(pub Builder<'a>);

/// Gives each instruction that `is_wanted` to `rewrite`, which adds code at its place. Says whether there was any.
///
/// `rewrite` returns what stands for the instruction: itself, another value, or [`Id::NONE`] to drop it. It does not
/// see the instructions that it adds. It may add functions, but no blocks to the current one.
pub fn rewrite_each(
    module: &mut Module,
    is_wanted: impl Fn(&Module, Id) -> bool,
    mut rewrite: impl FnMut(&mut Code<'_>, Id) -> Id,
) -> bool {
    let mut body = Vec::new();
    module.edit_functions(|module, function| {
        // Most passes find nothing in most functions.
        let Some(first) = function.blocks.iter().position(|block| block.body.iter().any(|&id| is_wanted(module, id)))
        else {
            return false;
        };
        let mut code = Code(Builder::new(module, function));
        for position in first..code.function.blocks.len() {
            code.reopen(position, &mut body);
            for &id in &body {
                code.module.resolve_operands(id);
                if is_wanted(code.module, id) {
                    code.cursor.origin = id;
                    code.cursor.is_precise = code.module[id].flags.contains(Flags::PRECISE);
                    let length = code.block().body.len();
                    let value = rewrite(&mut code, id);
                    code.settle(id, value, length);
                } else {
                    code.keep(id);
                }
            }
        }
        function.sweep(module);
        true
    })
}

/// The same, for a pass that can refuse.
pub fn try_rewrite_each(
    module: &mut Module,
    is_wanted: impl Fn(&Module, Id) -> bool,
    mut rewrite: impl FnMut(&mut Code<'_>, Id) -> Result<Id>,
) -> Result<bool> {
    let mut refusal = None;
    let has_changed = rewrite_each(module, is_wanted, |code, id| {
        if refusal.is_some() {
            return id;
        }
        rewrite(code, id).map_err(|first| refusal = Some(first)).unwrap_or(id)
    });
    refusal.map_or(Ok(has_changed), Err)
}

/// How many operands of the instructions in functions name each id.
pub fn count_uses(module: &Module) -> Table<u32> {
    let mut uses = Table::new(module);
    for user in module.functions.iter().flat_map(|function| function.insts()) {
        module.args(user).for_each(|operand| uses[operand] += 1);
    }
    uses
}

impl Code<'_> {
    /// Has `value` stand for `id`. If it is the last instruction added, `id` becomes that, and so keeps its name.
    fn settle(&mut self, id: Id, value: Id, old_length: usize) {
        if self.block().body[old_length..].last() == Some(&value) {
            self.block().body.pop();
            self.0.module.rewrite(id, self.0.module.draft_of(value));
            self.module.replace(value, id);
        } else if !value.is_some() {
            self.module.remove(id);
        } else if value != id {
            self.module.replace(id, value);
        }
        if !self.module[id].is_removed() {
            self.keep(id);
        }
    }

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
