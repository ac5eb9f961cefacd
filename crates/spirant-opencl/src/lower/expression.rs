//! The values of expressions.

use smallvec::{SmallVec, smallvec};
use spirant_ir::{Build, Id};
use spirant_numeric::Arithmetic;
use spirant_spirv::Op;

use super::Lowerer;
use crate::code::{Flow, Lanes};

use crate::problems::*;
use crate::tree::{Expr, ExprId, ExprKind, List};
use crate::types::Type;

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

    /// A chain such as `a + b + c` is walked by a loop.
    pub(super) fn value(&mut self, id: ExprId) -> Result<Lanes> {
        self.nested(|this| {
            let (mut chain, mut first) = (SmallVec::<[ExprId; 4]>::new(), id);
            while let Some(operand) = this.first_operand(first) {
                chain.push(std::mem::replace(&mut first, operand));
            }
            let mut value = this.start(first)?;
            while let Some(link) = chain.pop() {
                value = this.operate(link, value)?;
            }
            Ok(value)
        })
    }

    /// The operand whose value an operator starts with.
    fn first_operand(&self, id: ExprId) -> Option<ExprId> {
        use ExprKind::*;
        match self.tree[id].kind {
            Convert(_) if self.tree.type_of(id) == Type::Void => None,
            Convert(a) | Reinterpret(a) | Negate(a) | Complement(a) => Some(a),
            Arithmetic(_, a, _) | Compare(_, a, _) | Offset(a, _) | Distance(a, _) => Some(a),
            Conditional(a, ..) | Select(a, ..) => Some(a),
            _ => None,
        }
    }

    /// The value of an expression that has no [`first_operand`](Self::first_operand).
    fn start(&mut self, id: ExprId) -> Result<Lanes> {
        let Expr { kind, ty, at } = self.tree[id];
        self.at = at;
        if let Some(values) = self.tree.evaluate(id) {
            return Ok(values.into_iter().map(|value| self.code.constant(value)).collect());
        }
        match kind {
            ExprKind::Address(place) => Ok(self.address(place)?.into_iter().collect()),
            ExprKind::Vector(list) => self.all_lanes(list),
            ExprKind::Convert(operand) => self.effect(operand).map(|()| Lanes::new()),
            ExprKind::Assign(place, value) => self.assignment(place, value),
            ExprKind::Update { place, value, gives_old } => self.update(place, value, gives_old),
            ExprKind::Statements(block) => self.statement(&self.tree.blocks[block as usize]).map(|()| Lanes::new()),
            ExprKind::Current => Ok(self.frame.current.last().cloned().unwrap_or_default()),
            ExprKind::Sequence(list) => self.sequence(self.tree.list(list)),
            ExprKind::Call(function, list) => self.all_lanes(list).map(|arguments| self.call(function, arguments)),
            ExprKind::CallLanes(function, list) => self.call_lanes(function, list, ty.ty.lanes()),
            ExprKind::Primitive(primitive, list) => self.primitive(primitive, list, ty.ty),
            _ => self.place(id).and_then(|place| self.read(&place)),
        }
    }

    /// The value of an operator, given that of its first operand.
    fn operate(&mut self, id: ExprId, first: Lanes) -> Result<Lanes> {
        let second = match self.tree[id].kind {
            ExprKind::Conditional(_, accept, reject) => {
                return self.choose(first[0], |this, holds| this.value(if holds { accept } else { reject }));
            }
            ExprKind::Select(_, accept, reject) => return self.select(&first, accept, reject),
            ExprKind::Arithmetic(.., b)
            | ExprKind::Compare(.., b)
            | ExprKind::Offset(_, b)
            | ExprKind::Distance(_, b) => self.value(b)?,
            _ => Lanes::new(),
        };
        Ok(self.combine(id, first, &second))
    }

    fn combine(&mut self, id: ExprId, a: Lanes, b: &[Id]) -> Lanes {
        let Expr { kind, ty, at } = self.tree[id];
        let (to, scalar) = (ty.ty, ty.ty.scalar());
        let from = self.first_operand(id).map_or(to, |operand| self.tree.type_of(operand));
        self.at = at;
        let pairs = a.iter().zip(b);
        match kind {
            ExprKind::Reinterpret(_) => self.code.reinterpret(&a, from.scalar(), scalar, to.lanes().into()),
            ExprKind::Negate(_) => a.iter().map(|&lane| self.code.unary(true, scalar, lane)).collect(),
            ExprKind::Complement(_) => a.iter().map(|&lane| self.code.unary(false, scalar, lane)).collect(),
            ExprKind::Arithmetic(operation @ (Arithmetic::Add | Arithmetic::Subtract), left, right)
                if self.frame.contracts && scalar.is_float() =>
            {
                let products = [left, right]
                    .map(|it| matches!(self.tree[it].kind, ExprKind::Arithmetic(Arithmetic::Multiply, ..)));
                pairs.map(|(&a, &b)| self.code.contracted(operation, scalar, [a, b], products)).collect()
            }
            ExprKind::Arithmetic(operation, ..) => {
                pairs.map(|(&a, &b)| self.code.arithmetic(operation, scalar, a, b)).collect()
            }
            ExprKind::Compare(comparison, ..) if from.is_pointer() => {
                smallvec![self.compare_pointers(comparison, &a, b)]
            }
            ExprKind::Compare(comparison, ..) => {
                pairs.map(|(&a, &b)| self.code.compare(comparison, from.scalar(), a, b)).collect()
            }
            ExprKind::Offset(..) => smallvec![a[0], self.code.integer(Op::IAdd, a[1], b[0])],
            ExprKind::Distance(..) => smallvec![self.code.integer(Op::ISub, a[1], b[1])],
            _ => self.conversion(a, from, to),
        }
    }

    fn all_lanes(&mut self, list: List) -> Result<Lanes> {
        Ok(self.values(list)?.into_iter().flatten().collect())
    }

    fn select(&mut self, test: &[Id], accept: ExprId, reject: ExprId) -> Result<Lanes> {
        let (accept, reject) = (self.value(accept)?, self.value(reject)?);
        Ok((0..test.len()).map(|lane| self.code.select(test[lane], accept[lane], reject[lane])).collect())
    }

    fn sequence(&mut self, operands: &[ExprId]) -> Result<Lanes> {
        let Some((&last, effects)) = operands.split_last() else { return Ok(Lanes::new()) };
        effects.iter().try_for_each(|&effect| self.effect(effect))?;
        self.value(last)
    }

    fn assignment(&mut self, place: ExprId, value: ExprId) -> Result<Lanes> {
        let (value, place) = (self.value(value)?, self.place(place)?);
        self.write(&place, &value).map(|()| value)
    }

    fn update(&mut self, place: ExprId, value: ExprId, gives_old: bool) -> Result<Lanes> {
        let place = self.place(place)?;
        let old = self.read(&place)?;
        self.frame.current.push(old);
        let (new, old) = (self.value(value)?, self.frame.current.pop().unwrap_or_default());
        self.write(&place, &new)?;
        Ok(if gives_old { old } else { new })
    }

    fn conversion(&mut self, value: Lanes, from: Type, to: Type) -> Lanes {
        let (types, address) = (&self.tree.types, self.tree.types.address);
        match (from, to) {
            (Type::Number(from, count), Type::Number(to, lanes)) => {
                let converted: Lanes = value.into_iter().map(|lane| self.code.convert(lane, from, to)).collect();
                if count == lanes { converted } else { Lanes::from_elem(converted[0], lanes.into()) }
            }
            (Type::Number(..), Type::Sampler) => self.literal_sampler(self.code.known(value[0]).unwrap_or(0) as u32),
            (Type::Pointer(_), Type::BOOL) => smallvec![self.is_not_null(&value)],
            (Type::Pointer(inner), Type::Number(scalar, _)) => {
                let number = self.encode_pointer(&value, types[inner].space);
                smallvec![self.code.convert(number, address, scalar)]
            }
            (Type::Number(scalar, _), Type::Pointer(inner)) => {
                let number = match self.code.known(value[0]) {
                    Some(0) => return self.code.pointer(0, 0).into_iter().collect(),
                    _ => self.code.convert(value[0], scalar, address),
                };
                self.decode_pointer(number, types[inner].space, true)
            }
            _ => value,
        }
    }
}
