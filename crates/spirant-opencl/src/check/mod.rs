//! C's rules. The parser calls these to build each node.

mod builtin;
mod call;
mod constant;
mod convert;
mod operator;
mod place;
mod scope;
mod special;

use hashbrown::HashMap;
use spirant_numeric::Value;
use spirant_source::{Argument, IndexVec, Name, Pos, limits};

pub use self::scope::{Scopes, Symbol};
use crate::Standard;
use crate::host::Session;
use crate::parse::{Body, Cursor};
use crate::problems::*;
use crate::tree::*;
use crate::types::{Qualified, Scalar, Space, Type, Types};

/// How long a chain of operators may be.
const HEIGHT: u16 = 2 * limits::NESTING as u16;

pub struct Checker<'a> {
    pub session: Session<'a>,
    pub tree: Tree,
    pub unit: Unit,
    pub depth: u32,
    library: builtin::Library,
    /// The functions that share the name of each overloadable one.
    pub overloads: HashMap<Name, Vec<FunctionId>>,
}

/// What belongs to the text being read: the program, or a function of the library.
#[derive(Default)]
pub struct Unit {
    pub cursor: Cursor,
    pub scopes: Scopes,
    pub body: Body,
    pub is_library: bool,
}

impl<'a> Checker<'a> {
    pub fn new(session: Session<'a>) -> Self {
        let tree = Tree {
            types: Types::new(if session.options.has_wide_addresses { Scalar::U64 } else { Scalar::U32 }),
            expressions: IndexVec::default(),
            lists: Vec::new(),
            blocks: Vec::new(),
            variables: IndexVec::default(),
            functions: IndexVec::default(),
            needs: Needs::default(),
        };
        Self { session, tree, unit: Unit::default(), depth: 0, library: Default::default(), overloads: HashMap::new() }
    }

    pub fn node(&mut self, kind: ExprKind, ty: impl Into<Qualified>, at: Pos) -> Result<ExprId> {
        use ExprKind::*;
        let height = |id: &ExprId| self.tree[*id].height;
        let below = match kind {
            Constant(_) | Variable(_) | Literal(_) | Current | Statements(_) => 0,
            Dereference(a)
            | Address(a)
            | Member(a, _)
            | Swizzle(a, _)
            | Convert(a)
            | Reinterpret(a)
            | Negate(a)
            | Complement(a) => height(&a),
            Arithmetic(_, a, b)
            | Compare(_, a, b)
            | Offset(a, b)
            | Distance(a, b)
            | Assign(a, b)
            | Sequence(a, b)
            | Update { place: a, value: b, .. } => height(&a).max(height(&b)),
            Conditional(a, b, c) | Select(a, b, c) => height(&a).max(height(&b)).max(height(&c)),
            Vector(list) | Call(_, list) | CallLanes(_, list) | Primitive(_, list) => {
                self.tree.list(list).iter().map(height).max().unwrap_or(0)
            }
        };
        if below >= HEIGHT {
            return fail(at, TOO_DEEP, [HEIGHT.into()]);
        }
        Ok(self.tree.expressions.push(Expr { kind, ty: ty.into(), at, height: below + 1 }))
    }

    pub fn list(&mut self, operands: &[ExprId]) -> List {
        self.tree.lists.extend(operands);
        List((self.tree.lists.len() - operands.len()) as u32, self.tree.lists.len() as u32)
    }

    pub fn constant(&mut self, value: Value, at: Pos) -> Result<ExprId> {
        self.node(ExprKind::Constant(constant::rounded(value)), Type::Number(value.scalar(), 1), at)
    }

    pub fn integer(&mut self, scalar: Scalar, value: u64, at: Pos) -> Result<ExprId> {
        self.constant(Value::integer(scalar, value), at)
    }

    pub fn variable(&mut self, name: Name, ty: Qualified, at: Pos) -> VariableId {
        let (is_static, is_addressed, is_assigned, is_used) = Default::default();
        self.tree.variables.push(Variable {
            name,
            ty,
            at,
            initializer: None,
            is_static,
            is_addressed,
            is_assigned,
            is_used,
        })
    }

    pub fn spell(&self, ty: Type) -> Argument {
        self.tree.types.spell(ty, &self.session.names).into()
    }

    /// Where a pointer points if its type does not say.
    pub fn default_space(&self) -> Space {
        if self.unit.is_library || self.session.options.standard >= Standard::V2_0 {
            Space::Generic
        } else {
            Space::Private
        }
    }

    pub fn size_of(&self, ty: Type, at: Pos) -> Result<u32> {
        match self.tree.types.size(ty) {
            0 if !matches!(ty, Type::Record(record) if self.tree.types.records[record].is_complete) => {
                fail(at, INCOMPLETE, [self.spell(ty)])
            }
            size => Ok(size),
        }
    }

    /// Runs a step that may recurse.
    pub fn nested<T>(&mut self, step: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth >= limits::NESTING {
            return fail(self.peek().at, TOO_DEEP, [limits::NESTING.into()]);
        }
        self.depth += 1;
        let result = step(self);
        self.depth -= 1;
        result
    }
}
