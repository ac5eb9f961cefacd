//! Expressions.

use spirant_ir::view::{AccessChain, Binary, Call, CompositeExtract, Load, Select, Unary, Variable, View};
use spirant_ir::{Id, Intrinsic, Type};
use spirant_numeric::Scalar;
use spirant_spirv::{Class, Op, Std450, StorageClass};

use super::{Printer, functions};
use crate::Result;
use crate::legalize::table_in;
use crate::print::Precedence::{self, Any, Prefix, Primary};
use crate::print::{self, Syntax, binary_operator, unary_operator};
use crate::regions::Vector;
use crate::wgsl::builtins::{Builtin, Kind};

/// What each operand of an operator must be. Few operators mix without brackets (WGSL, "Operator Precedence").
fn operand_places(own: Precedence) -> [Precedence; 2] {
    use Precedence::*;
    match own {
        LogicalAnd | LogicalOr => [own, Equality],
        BitwiseAnd | BitwiseOr | BitwiseXor => [own, Prefix],
        Equality => [Shift, Shift],
        // In `a < b >> c`, WGSL would see a list of template arguments.
        Relational => [Shift, Additive],
        Shift => [Prefix, Prefix],
        _ => [own, own.tighter()],
    }
}

pub fn fits(own: Precedence, place: Precedence) -> bool {
    use Precedence::*;
    match place {
        LogicalAnd | LogicalOr => own == place || own >= Equality,
        BitwiseAnd | BitwiseOr | BitwiseXor => own == place || own >= Prefix,
        _ => own >= place,
    }
}

impl Printer<'_> {
    /// An operand: a name, a constant, or the instruction itself if that is inline.
    pub(super) fn value(&mut self, id: Id, least: Precedence) -> Result<()> {
        match self.module[id].op {
            _ if self.program.is_inline(id) => return self.instruction(id, least),
            Op::Variable if let Some(table) = table_in(self.module, id) => self.constant(table, least)?,
            Op::Variable | Op::FunctionParameter => self.variable(id),
            op if op.class() == Class::ConstantCreation || op == Op::Undef => self.constant(id, least)?,
            _ => self.name(id),
        }
        Ok(())
    }

    fn variable(&mut self, id: Id) {
        if self.module.get(id).is_some_and(|Variable { class, .. }| class != StorageClass::Function) && self.need(id) {
            self.needs.variables.push(id);
        }
        self.name(id);
    }

    /// The operator of a binary instruction.
    fn operator(&self, id: Id) -> Option<(&'static str, Precedence)> {
        binary_operator(match self.module[id].op {
            Op::LogicalAnd if self.module.is_vector(self.module[id].ty) => Op::BitwiseAnd,
            Op::LogicalOr if self.module.is_vector(self.module[id].ty) => Op::BitwiseOr,
            Op::FRem => Op::SRem,
            op => op,
        })
    }

    pub(super) fn instruction(&mut self, id: Id, least: Precedence) -> Result<()> {
        let module = self.module;
        let ty = module[id].ty;
        self.at = id;
        self.check_scalar(ty)?;
        match module.get(id) {
            Some(Load { pointer, .. }) => self.reference(pointer, least),
            None => self.operation(id, least),
        }
    }

    fn operation(&mut self, id: Id, least: Precedence) -> Result<()> {
        let module = self.module;
        let ty = module[id].ty;
        match module.view(id) {
            View::Binary(Binary { left, right, .. }) if let Some((spelling, own)) = self.operator(id) => {
                let [left_place, right_place] = operand_places(own);
                self.bracketed(own, least, |printer| {
                    printer.value(left, left_place)?;
                    printer.push(spelling);
                    printer.value(right, right_place)
                })
            }
            View::Unary(Unary { op, operand }) if let Some(spelling) = unary_operator(op) => {
                self.bracketed(Prefix, least, |printer| {
                    printer.push(spelling);
                    printer.value(operand, Primary)
                })
            }
            // Narrow integers have become wide ones.
            View::Unary(Unary { op: Op::Bitcast | Op::UConvert | Op::SConvert, operand })
                if module.component_scalar(ty) == module.component_scalar(module[operand].ty) =>
            {
                self.value(operand, least)
            }
            View::Unary(Unary { op: Op::Bitcast, operand }) => self.bit_cast(ty, operand),
            View::Unary(Unary { op, operand }) if is_conversion(op) => self.construct(ty, [operand]),
            View::CopyObject(copy) => self.value(copy.value, least),
            View::Select(select) => self.select(ty, select),
            View::CompositeExtract(extract) => self.extract(extract),
            View::VectorExtractDynamic(extract) => {
                self.value(extract.vector, Primary)?;
                self.subscript(extract.index)
            }
            _ if let Some(vector) = Vector::of(module, id) => self.vector(ty, vector, least),
            View::CompositeConstruct(construct) => self.construct(ty, construct.parts.iter()),
            View::Call(Call { function, arguments }) => {
                self.name(function);
                self.arguments(arguments.iter())
            }
            View::Glsl(call) => {
                let name = functions::of_extended(call.function)
                    .ok_or_else(|| self.refusal(lacked_function(call.function)))?;
                self.push(name);
                self.arguments(call.arguments.iter())
            }
            View::ExtInst(call) => Err(self.refusal(format!("function like number {} of {:?}", call.number, call.set))),
            _ if let Some(call) = module.get(id) => self.intrinsic(id, call),
            view => {
                let op = module[id].op;
                self.needs.derivatives |= matches!(view, View::Derivative(_));
                self.push(functions::of_instruction(op).ok_or_else(|| self.refusal(lacked_instruction(op)))?);
                self.arguments(module.args(id))
            }
        }
    }

    /// The memory that a pointer points to.
    pub(super) fn reference(&mut self, pointer: Id, least: Precedence) -> Result<()> {
        let module = self.module;
        if let Some(AccessChain { base, indices, .. }) = module.get(pointer) {
            self.reference(base, Primary)?;
            let mut ty = module.held_type(base).unwrap_or_default();
            for index in indices.iter() {
                let number = module.index(index);
                match number {
                    Some(number) => self.step(ty, number)?,
                    None => self.subscript(index)?,
                }
                ty = module.element_type(ty, number.unwrap_or(0)).unwrap_or_default();
            }
            return Ok(());
        }
        if module[pointer].op == Op::FunctionParameter && module.storage_class(pointer) == Some(StorageClass::Function)
        {
            return self.bracketed(Prefix, least, |printer| {
                printer.push("*");
                printer.value(pointer, Primary)
            });
        }
        self.value(pointer, least)
    }

    /// Takes a part of a composite of type `ty`.
    fn step(&mut self, ty: Id, index: u32) -> Result<()> {
        match self.module.ty(ty) {
            Type::Vector { .. } => self.text.swizzle(&[index as u8]),
            Type::Struct { .. } => {
                self.push(".");
                self.member(ty, index)?;
            }
            _ => {
                self.push("[");
                self.text.count(index);
                self.push("]");
            }
        }
        Ok(())
    }

    fn subscript(&mut self, index: Id) -> Result<()> {
        self.push("[");
        self.count(index)?;
        self.push("]");
        Ok(())
    }

    fn extract(&mut self, CompositeExtract { composite, indices }: CompositeExtract<'_>) -> Result<()> {
        self.value(composite, Primary)?;
        let mut ty = self.module[composite].ty;
        for index in indices.iter() {
            self.step(ty, index)?;
            ty = self.module.element_type(ty, index).unwrap_or_default();
        }
        Ok(())
    }

    fn argument(&mut self, value: Id, is_last: bool) -> Result<()> {
        let module = self.module;
        match module.storage_class(value) {
            Some(StorageClass::UniformConstant) => self.value(value, Any),
            Some(_) if module[value].op != Op::FunctionParameter => {
                self.push("&");
                self.reference(value, Prefix)
            }
            _ => self.value(value, self.place_of_argument(value, is_last)),
        }
    }

    /// In `f(a < b, c > d)`, WGSL would see a list of template arguments.
    fn place_of_argument(&self, value: Id, is_last: bool) -> Precedence {
        if !is_last && self.module.component_scalar(self.module[value].ty) == Some(Scalar::Bool) {
            Precedence::Shift
        } else {
            Any
        }
    }

    fn arguments(&mut self, values: impl IntoIterator<Item = Id>) -> Result<()> {
        let mut values = values.into_iter().peekable();
        let marked = std::iter::from_fn(|| Some((values.next()?, values.peek().is_none())));
        self.enclosed(|printer| printer.list(marked, |printer, (value, is_last)| printer.argument(value, is_last)))
    }

    fn construct(&mut self, ty: Id, parts: impl IntoIterator<Item = Id>) -> Result<()> {
        self.ty(ty)?;
        self.arguments(parts)
    }

    /// A conversion between integers keeps their bits, and reads better.
    pub(super) fn bit_cast(&mut self, ty: Id, value: Id) -> Result<()> {
        let module = self.module;
        if !module.is_float(ty) && !module.is_float(module[value].ty) {
            return self.construct(ty, [value]);
        }
        self.push("bitcast<");
        self.ty(ty)?;
        self.push(">");
        self.arguments([value])
    }

    fn select(&mut self, ty: Id, Select { condition, if_true, if_false }: Select) -> Result<()> {
        let module = self.module;
        let is = |value, wanted: f64| {
            module.uniform_number(value).is_some_and(|it| it.as_f64().to_bits() == wanted.to_bits())
        };
        if is(if_true, 1.0) && is(if_false, 0.0) && module.is_vector(ty) == module.is_vector(module[condition].ty) {
            return self.construct(ty, [condition]);
        }
        self.push("select");
        self.arguments([if_false, if_true, condition])
    }

    fn vector(&mut self, ty: Id, vector: Vector, least: Precedence) -> Result<()> {
        if let Vector::Swizzle(run) = &vector {
            return print::run(self, run, least);
        }
        let runs = vector.into_runs();
        self.ty(ty)?;
        self.enclosed(|printer| {
            printer.list(runs.iter().zip(1..), |printer, (run, number)| {
                print::run(printer, run, printer.place_of_argument(run.value, number == runs.len()))
            })
        })
    }

    fn intrinsic(&mut self, id: Id, Intrinsic { arguments, .. }: Intrinsic<'_>) -> Result<()> {
        let builtin = Builtin::of(self.module, id).expect("it is an intrinsic");
        let (name, member) = builtin.spelling();
        match builtin.kind() {
            Kind::ImplicitSample => self.needs.derivatives = true,
            Kind::Subgroup => {
                self.needs.subgroup_functions = true;
                self.enable("subgroups");
            }
            Kind::Agreement => {
                self.needs.workgroup_uniform = true;
                self.ty(self.module[id].ty)?;
                self.push("(workgroup_uniform(u32");
                self.arguments(arguments.iter())?;
                self.push("))");
                return Ok(());
            }
            _ => {}
        }
        self.push(name);
        if name.is_empty() {
            arguments.iter().try_for_each(|whole| self.value(whole, Primary))?;
        } else {
            self.arguments(arguments.iter())?;
        }
        self.push(member);
        Ok(())
    }
}

fn is_conversion(op: Op) -> bool {
    matches!(
        op,
        Op::ConvertFToU
            | Op::ConvertFToS
            | Op::ConvertSToF
            | Op::ConvertUToF
            | Op::UConvert
            | Op::SConvert
            | Op::FConvert
    )
}

fn lacked_function(function: Std450) -> String {
    match function {
        Std450::InterpolateAtCentroid | Std450::InterpolateAtSample | Std450::InterpolateAtOffset => {
            "interpolation at a chosen point".into()
        }
        _ => format!("function {function:?}"),
    }
}

fn lacked_instruction(op: Op) -> String {
    match op {
        Op::BeginInvocationInterlockEXT | Op::EndInvocationInterlockEXT => "interlocks between fragments".into(),
        Op::IsHelperInvocationEXT => "built-in input HelperInvocation".into(),
        Op::ReadClockKHR => "clocks".into(),
        _ => format!("instruction like Op{op:?}"),
    }
}
