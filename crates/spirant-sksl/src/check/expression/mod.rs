//! Expressions, and the leaves that they are made of.

mod access;
mod call;
mod constructor;
mod conversion;
mod intrinsic;
mod operators;

use smallvec::SmallVec;
use spirant_source::Name;
use spirant_tree::{FunctionId, NodeId, NodeKind, Scalar, Storage, Value, Values};

pub(super) use self::call::Callee;
use super::Checker;
use super::scope::{Home, Role, SlotId, Symbol};
use crate::Kind;
use crate::problems::*;
use crate::report::Span;
use crate::types::{Base, Incomplete, Type};

#[derive(Clone, Copy, Debug)]
pub struct Expr {
    pub node: NodeId,
    pub ty: Type,
    pub span: Span,
    pub(super) nature: Nature,
    /// The variable that it is, or is a part of.
    pub(super) place: Option<SlotId>,
}

/// How far an expression is from being constant. It is as far as the farthest of its parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Nature {
    Constant,
    /// It depends on the indices of counted loops.
    Counted,
    Varying,
    /// It may write to something.
    Effectful,
}

pub type Arguments = SmallVec<[Expr; 4]>;

/// What may stand before `(`, `[` or `.`.
#[derive(Clone, Copy)]
pub enum Term {
    Value(Expr),
    Type(Type),
    Function(Name, Option<FunctionId>),
    /// `child.eval`.
    Method(Expr),
    Capabilities,
}

impl Term {
    pub fn into_expr(self, span: Span) -> Expr {
        let incomplete = match self {
            Self::Value(value) => return Expr { span, ..value },
            Self::Type(_) => Incomplete::Type,
            Self::Function(..) => Incomplete::Function,
            Self::Method(_) => Incomplete::Method,
            Self::Capabilities => Incomplete::Capabilities,
        };
        // No rule takes this type, so the node is never read.
        Expr { node: NodeId::FIRST, ty: Type::Incomplete(incomplete), span, nature: Nature::Varying, place: None }
    }
}

fn nature_of(parts: &[Expr]) -> Nature {
    parts.iter().map(|part| part.nature).max().unwrap_or(Nature::Constant)
}

impl Checker {
    #[inline]
    pub(super) fn add(&mut self, kind: NodeKind, ty: Type, nature: Nature, span: Span) -> Expr {
        let node = self.tree.add(kind, self.lowered(ty), self.qualifier(ty, Storage::Temporary), self.pos(span));
        Expr { node, ty, span, nature, place: None }
    }

    fn constant(&mut self, values: Values, ty: Type, span: Span) -> Expr {
        let node = self.tree.add_constant(values, self.lowered(ty), self.pos(span));
        Expr { node, ty, span, nature: Nature::Constant, place: None }
    }

    fn scalar(&mut self, value: Value, base: Base, span: Span) -> Expr {
        let values = self.tree.add_values([value]);
        self.constant(values, base.vector(1), span)
    }

    fn number(&mut self, number: i32, base: Base, span: Span) -> Expr {
        self.scalar(Value::int(number).convert(base.scalar()), base, span)
    }

    /// The result of folding, in single precision. What overflows is left for the device to compute.
    fn folded(&mut self, mut values: Values, ty: Type, span: Span) -> Option<Expr> {
        if ty.numeric().is_some_and(|ty| ty.base.is_float()) {
            values = self.tree.map_values(values, |value| Value::float(Scalar::F32, (value.as_f64() as f32).into()));
            self.tree[values].iter().all(|value| value.as_f64().is_finite()).then_some(())?;
        }
        Some(self.constant(values, ty, span))
    }

    pub(super) fn constant_integer(&self, value: Expr) -> Option<i64> {
        value.ty.numeric().filter(|ty| ty.is_scalar() && ty.base.is_integer())?;
        self.tree.scalar_constant(value.node).map(Value::as_i64)
    }

    pub fn boolean(&mut self, value: bool, span: Span) -> Expr {
        self.scalar(Value::bool(value), Base::Bool, span)
    }

    pub fn integer_literal(&mut self, value: u64, text: &str, span: Span) -> Expr {
        let value = u32::try_from(value).ok().or_else(|| self.refuse(span, HugeInteger { number: text }));
        self.exact_literal(value.unwrap_or(0).into(), span)
    }

    /// A literal that no `int` holds has 64 bits until it is given a type.
    fn exact_literal(&mut self, value: i64, span: Span) -> Expr {
        let value = i32::try_from(value).map_or(Value::integer(Scalar::I64, value as u64), Value::int);
        self.scalar(value, Base::IntLiteral, span)
    }

    pub fn float_literal(&mut self, text: &str, span: Span) -> Option<Expr> {
        match text.parse::<f32>() {
            Ok(value) if value.is_finite() => {
                Some(self.scalar(Value::float(Scalar::F32, value.into()), Base::FloatLiteral, span))
            }
            _ => self.refuse(span, HugeFloat { number: text }),
        }
    }

    pub fn named(&mut self, name: Name, span: Span) -> Option<Term> {
        Some(match self.lookup(name) {
            Some(Symbol::Variable(slot)) => Term::Value(self.read(slot, span)),
            Some(Symbol::Type(ty)) => Term::Type(ty),
            Some(Symbol::Function(latest)) => Term::Function(name, latest),
            Some(Symbol::Computed(reader)) => Term::Value(self.invoke(reader, Arguments::new(), span)?),
            Some(Symbol::Failed) => return self.refuse(span, FailedName { name }),
            None if &self.names[name] == "sk_Caps" => {
                let is_public = self.kind.is_effect() && self.kind != Kind::PrivateShader && !self.rules.is_trusted;
                self.forbid(is_public, span, ReservedName { name: name.into() })?;
                Term::Capabilities
            }
            None if self.is_generic(name) => return self.refuse(span, GenericType { name }),
            None | Some(Symbol::Block) => return self.unknown_name(name, span),
        })
    }

    pub(super) fn read(&mut self, id: SlotId, span: Span) -> Expr {
        let (slot, at) = (self.slots[id], self.pos(span));
        let nature = match slot.role {
            Role::Constant => Nature::Constant,
            Role::LoopIndex => Nature::Counted,
            Role::Plain | Role::Parameter => Nature::Varying,
        };
        let kind = match slot.home {
            Home::Own(variable) => {
                return Expr { node: self.tree.add_use(variable, at), ty: slot.ty, span, nature, place: Some(id) };
            }
            Home::Inexpressible(variable) => {
                self.lacks_spirv(&format!("'{}'", &self.names[slot.name]), span);
                NodeKind::Variable(variable)
            }
            Home::Constant(values) => return Expr { place: Some(id), ..self.constant(values, slot.ty, span) },
            Home::Member(block, index) => NodeKind::Member { base: self.tree.add_use(block, at), index },
            Home::FirstElement(array) => {
                NodeKind::Index { base: self.tree.add_use(array, at), index: self.tree.add_scalar(Value::int(0), at) }
            }
            Home::Split(parts) => {
                let parts = parts.map(|part| self.tree.add_use(part, at));
                NodeKind::Construct(self.tree.add_list(&parts))
            }
        };
        Expr { place: Some(id), ..self.add(kind, slot.ty, nature, span) }
    }

    /// The expression, unless it is a name that needs more after it.
    pub fn complete(&mut self, value: Expr) -> Option<Expr> {
        let Type::Incomplete(incomplete) = value.ty else { return Some(value) };
        let what = match incomplete {
            Incomplete::Type => "constructor invocation",
            Incomplete::Function => "function call",
            Incomplete::Method => "method call",
            Incomplete::Capabilities => return self.refuse(value.span, BareCapabilities),
        };
        self.refuse(value.span, Uncalled { call: what })
    }
}
