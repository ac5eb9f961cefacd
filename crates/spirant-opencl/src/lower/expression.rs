//! The values of expressions.

use smallvec::smallvec;
use spirant_numeric::Value;
use spirant_opt::ir::Id;
use spirant_spirv::Op;

use super::Lowerer;
use crate::code::{Flow, Lanes};
use crate::memory::Action;
use crate::problems::*;
use crate::tree::{Comparison, Expr, ExprId, ExprKind, List};
use crate::types::{Scalar, Space, Type};

impl Lowerer<'_> {
    /// Evaluates an expression whose value is not wanted.
    pub(super) fn effect(&mut self, id: ExprId) -> Result<()> {
        match self.tree[id].kind {
            ExprKind::Assign(place, value) if self.tree.type_of(id).is_aggregate() => {
                let to = self.place(place)?;
                self.assign(&to, value)
            }
            ExprKind::Variable(_) => Ok(()),
            _ => self.value(id).map(drop),
        }
    }

    pub(super) fn scalar(&mut self, id: ExprId) -> Result<Id> {
        Ok(self.value(id)?[0])
    }

    pub(super) fn values(&mut self, list: List) -> Result<Vec<Lanes>> {
        self.tree.list(list).iter().map(|&id| self.value(id)).collect()
    }

    pub(super) fn value(&mut self, id: ExprId) -> Result<Lanes> {
        let Expr { kind, ty, at, .. } = self.tree[id];
        let (ty, scalar) = (ty.ty, ty.ty.scalar());
        self.at = at;
        Ok(match kind {
            ExprKind::Constant(value) => smallvec![self.code.constant(value)],
            ExprKind::Variable(_) if let Some(values) = self.tree.evaluate(id) => {
                values.into_iter().map(|value| self.code.constant(value)).collect()
            }
            ExprKind::Variable(_)
            | ExprKind::Literal(_)
            | ExprKind::Dereference(_)
            | ExprKind::Member(..)
            | ExprKind::Swizzle(..) => {
                let place = self.place(id)?;
                self.read(&place)?
            }
            ExprKind::Address(place) => self.address(place)?.into_iter().collect(),
            ExprKind::Vector(list) => self.values(list)?.into_iter().flatten().collect(),
            ExprKind::Convert(from) => self.conversion(from, ty)?,
            ExprKind::Reinterpret(from) => {
                let lanes = self.value(from)?;
                self.code.reinterpret(&lanes, self.tree.type_of(from).scalar(), scalar, ty.lanes().into())
            }
            ExprKind::Negate(operand) | ExprKind::Complement(operand) => {
                let negates = matches!(kind, ExprKind::Negate(_));
                self.value(operand)?.into_iter().map(|lane| self.code.unary(negates, scalar, lane)).collect()
            }
            ExprKind::Arithmetic(operation, a, b) => self
                .value(a)?
                .into_iter()
                .zip(self.value(b)?)
                .map(|(a, b)| self.code.arithmetic(operation, scalar, a, b))
                .collect(),
            ExprKind::Compare(comparison, a, b) => self.comparison(comparison, a, b)?,
            ExprKind::Offset(pointer, bytes) => {
                let (pointer, bytes) = (self.value(pointer)?, self.scalar(bytes)?);
                smallvec![pointer[0], self.code.integer(Op::IAdd, pointer[1], bytes)]
            }
            ExprKind::Distance(a, b) => {
                let (a, b) = (self.value(a)?[1], self.value(b)?[1]);
                smallvec![self.code.integer(Op::ISub, a, b)]
            }
            ExprKind::Conditional(test, accept, reject) => {
                let test = self.scalar(test)?;
                self.choose(test, |this, holds| this.value(if holds { accept } else { reject }))?
            }
            ExprKind::Select(test, accept, reject) => {
                let (test, accept, reject) = (self.value(test)?, self.value(accept)?, self.value(reject)?);
                (0..test.len()).map(|lane| self.code.select(test[lane], accept[lane], reject[lane])).collect()
            }
            ExprKind::Assign(place, value) => {
                let (value, place) = (self.value(value)?, self.place(place)?);
                self.write(&place, &value)?;
                value
            }
            ExprKind::Update { place, value, gives_old } => self.update(place, value, gives_old)?,
            ExprKind::Statements(block) => self.statement(&self.tree.blocks[block as usize]).map(|()| Lanes::new())?,
            ExprKind::Current => self.frame.current.last().cloned().unwrap_or_default(),
            ExprKind::Sequence(first, second) => self.effect(first).and_then(|()| self.value(second))?,
            ExprKind::Call(function, list) => {
                self.values(list).map(|arguments| self.call(function, arguments.into_iter().flatten().collect()))?
            }
            ExprKind::CallLanes(function, list) => self.call_lanes(function, list, ty.lanes())?,
            ExprKind::Primitive(primitive, list) => self.primitive(primitive, list, ty)?,
        })
    }

    fn update(&mut self, place: ExprId, value: ExprId, gives_old: bool) -> Result<Lanes> {
        let place = self.place(place)?;
        let old = self.read(&place)?;
        self.frame.current.push(old);
        let (new, old) = (self.value(value)?, self.frame.current.pop().unwrap_or_default());
        self.write(&place, &new)?;
        Ok(if gives_old { old } else { new })
    }

    fn comparison(&mut self, comparison: Comparison, a: ExprId, b: ExprId) -> Result<Lanes> {
        let ty = self.tree.type_of(a);
        let pairs = self.value(a)?.into_iter().zip(self.value(b)?);
        let results: Lanes = pairs.map(|(a, b)| self.code.compare(comparison, ty.scalar(), a, b)).collect();
        Ok(match comparison {
            _ if !ty.is_pointer() => results,
            Comparison::Equal => smallvec![self.code.emit(Op::LogicalAnd, self.code.bool, &results)],
            Comparison::NotEqual => smallvec![self.code.emit(Op::LogicalOr, self.code.bool, &results)],
            _ => smallvec![results[1]],
        })
    }

    fn conversion(&mut self, operand: ExprId, to: Type) -> Result<Lanes> {
        let from = self.tree.type_of(operand);
        match to {
            Type::Void => return self.effect(operand).map(|()| Lanes::new()),
            Type::Sampler | Type::Pointer(_) if let Some(value) = self.tree.evaluate(operand) => {
                let word = value[0].as_u64() as u32;
                return Ok(if to == Type::Sampler {
                    self.literal_sampler(word)
                } else {
                    smallvec![self.code.word(0), self.code.word(word)]
                });
            }
            _ => {}
        }
        let value = self.value(operand)?;
        Ok(match (from, to) {
            (Type::Number(from, count), Type::Number(to, lanes)) => {
                let converted: Lanes = value.into_iter().map(|lane| self.code.convert(lane, from, to)).collect();
                if count == lanes { converted } else { Lanes::from_elem(converted[0], lanes.into()) }
            }
            (Type::Pointer(_), Type::BOOL) => smallvec![self.code.test(Op::INotEqual, value[0], 0)],
            (Type::Pointer(inner), Type::Number(scalar, _)) => {
                let address = self.numeric_address(&value, self.tree.types[inner].space);
                smallvec![self.code.convert(address, self.tree.types.address, scalar)]
            }
            (Type::Number(scalar, _), Type::Pointer(_)) => {
                if !self.options.has_wide_addresses || self.options.has_physical_buffers {
                    return fail(
                        self.tree[operand].at,
                        INEXPRESSIBLE,
                        ["a pointer that is made from an integer".into()],
                    );
                }
                let address = self.code.convert(value[0], scalar, Scalar::U64);
                self.code.split(address, Scalar::U64, 32).into_iter().rev().collect()
            }
            _ => value,
        })
    }

    /// A pointer as an integer. Its object starts at a made-up address that is well aligned, unless it has a real one.
    fn numeric_address(&mut self, pointer: &[Id], space: Option<Space>) -> Id {
        if self.options.has_physical_buffers && !matches!(space, Some(Space::Private | Space::Local)) {
            let (access, ty) = (self.access(Action::DeviceAddress, Scalar::U64), self.code.ty(Scalar::U64));
            let base = self.memory.access(&mut self.code, access, ty, pointer);
            let offset = self.code.convert(pointer[1], Scalar::U32, Scalar::U64);
            return self.code.emit(Op::IAdd, ty, &[base, offset]);
        }
        if self.options.has_wide_addresses {
            return self.code.join(&[pointer[1], pointer[0]], 32, Scalar::U64);
        }
        // Reversed, the tags spread the objects as far apart as they can be.
        let base = self.code.emit(Op::BitReverse, self.code.uint, &pointer[..1]);
        self.code.integer(Op::IAdd, base, pointer[1])
    }

    fn literal_sampler(&mut self, mask: u32) -> Lanes {
        let normalized = mask | u32::from(self.tree.needs.sampler_masks);
        let words = [self.memory.literal_sampler(mask), 1, self.memory.literal_sampler(normalized), mask];
        words.into_iter().map(|word| self.code.constant(Value::uint(word))).collect()
    }
}
