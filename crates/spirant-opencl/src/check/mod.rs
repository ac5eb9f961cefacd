//! C's rules. The parser calls these to build each node.
//!
//! A title in quotes, here and in `parse`, is a section of The OpenCL C Specification. Where that says nothing, the
//! rule is C99's.

mod builtin;
mod call;
mod constant;
mod contents;
mod convert;
mod editor;
mod gnu;
mod image;
mod layout;
mod link;
mod operator;
mod place;
mod report;
mod rounding;
mod scope;
mod special;

use hashbrown::{HashMap, HashSet};
use spirant_numeric::Value;
use spirant_source::{IndexVec, Name, Pos};
use std::cell::Cell;

pub use self::layout::Declared;
use self::link::Linker;
pub use self::link::{Entity, Linkage};
pub use self::scope::{Scopes, Symbol};
use crate::host::Session;
use crate::library::Binding;
use crate::parse::{Body, Cursor};
use crate::problems::*;
use crate::tree::*;
use crate::types::{Qualified, Scalar, Space, Type, Types};
use crate::{Standard, limits};

pub struct Checker<'a> {
    pub session: Session<'a>,
    pub tree: Tree,
    pub unit: Unit,
    depth: u32,
    /// How much of two limits is used up.
    static_bytes: u64,
    members: usize,
    /// Names that a faulty declaration may have been meant to declare.
    pub doubtful: HashSet<Name>,
    /// How often a name has been searched for that a misspelt one may mean.
    searches: Cell<u32>,
    instances: builtin::Instances,
    /// The functions that share the name of each overloadable one.
    pub overloads: HashMap<Name, Vec<FunctionId>>,
    pub linker: Linker,
}

/// What belongs to the text being read: the program, or a function of the library.
#[derive(Default)]
pub struct Unit {
    pub cursor: Cursor,
    pub scopes: Scopes,
    /// The name of the latest function that has a body.
    pub function: Option<Name>,
    pub body: Body,
    /// In the library, the types for which the text is read.
    pub binding: Option<Binding>,
}

impl Unit {
    pub fn is_library(&self) -> bool {
        self.binding.is_some()
    }
}

impl<'a> Checker<'a> {
    pub fn new(session: Session<'a>) -> Self {
        let tree = Tree {
            types: Types::new(session.options.address()),
            expressions: IndexVec::default(),
            lists: Vec::new(),
            lanes: Vec::new(),
            blocks: Vec::new(),
            variables: IndexVec::default(),
            functions: IndexVec::default(),
            needs: Needs::default(),
        };
        Self {
            session,
            tree,
            unit: Unit::default(),
            depth: 0,
            static_bytes: 0,
            members: 0,
            doubtful: HashSet::new(),
            searches: Cell::new(0),
            instances: HashMap::new(),
            overloads: HashMap::new(),
            linker: Linker::default(),
        }
    }

    /// A new expression, which is a constant if its operands are.
    pub fn node(&mut self, kind: ExprKind, ty: impl Into<Qualified>, at: Pos) -> Result<ExprId> {
        let ty = ty.into();
        limits::EXPRESSIONS.check(self.tree.expressions.len(), at)?;
        // A pointer to halves is for `vload_half`, which any device has.
        if ty.ty.scalar() == Scalar::F16 && !self.session.options.has_half && !matches!(kind, ExprKind::Dereference(_))
        {
            return fail(at, NeedsOption { what: "a `half` value", option: "-fp16" });
        }
        Ok(match self.tree.fold(kind, ty.ty) {
            Some(lanes) => self.tree.add_constant(&lanes, at),
            None => self.tree.expressions.push(Expr { kind, ty, at }),
        })
    }

    /// Evaluates all the operands, and gives the last.
    pub fn sequence(&mut self, effects: &[ExprId], last: ExprId) -> Result<ExprId> {
        let last = self.value(last)?;
        let list = self.list(&[effects, &[last]].concat());
        self.node(ExprKind::Sequence(list), self.tree.type_of(last), self.tree[last].at)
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
        self.tree.variables.push(Variable {
            name,
            ty,
            at,
            initializer: None,
            contents: None,
            is_static: false,
            is_addressed: false,
            is_assigned: false,
            is_used: false,
        })
    }

    /// Where a pointer points if its type does not say ("Inference").
    pub fn default_space(&self) -> Space {
        if self.unit.is_library() || self.session.options.standard >= Standard::V2_0 {
            Space::Generic
        } else {
            Space::Private
        }
    }

    pub fn size_of(&self, ty: Type, at: Pos) -> Result<u32> {
        match self.tree.types.size(ty) {
            0 if !matches!(ty, Type::Record(record) if self.tree.types.records[record].is_complete) => {
                self.fail(at, IncompleteType { ty })
            }
            size => Ok(size),
        }
    }

    /// Runs a step that may recurse.
    pub fn nested<T>(&mut self, step: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == limits::DEPTH.most {
            return limits::DEPTH.fail(self.peek().at);
        }
        self.depth += 1;
        let result = step(self);
        self.depth -= 1;
        result
    }
}
