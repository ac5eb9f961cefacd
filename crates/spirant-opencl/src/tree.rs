//! A checked program: every conversion is explicit, and every name is resolved.

use std::ops::Range;

use spirant_numeric::{Arithmetic, Value};
use spirant_source::{IndexVec, Name, Pos};
use spirant_spirv::{BuiltIn, Op, Std450};

use crate::types::{Qualified, Type, Types};

spirant_source::index! { pub struct ExprId }
spirant_source::index! { pub struct VariableId }
spirant_source::index! { pub struct FunctionId }

pub struct Tree {
    pub types: Types,
    pub expressions: IndexVec<ExprId, Expr>,
    /// The operands of all calls and vector literals.
    pub lists: Vec<ExprId>,
    pub blocks: Vec<Statement>,
    pub variables: IndexVec<VariableId, Variable>,
    pub functions: IndexVec<FunctionId, Function>,
    /// What the host must supply for the built-in functions that the program calls.
    pub needs: Needs,
}

#[derive(Clone, Copy, Default)]
pub struct Needs {
    /// A bit for each [`RangeField`].
    pub range_fields: u8,
    pub channel_order: bool,
    pub channel_data_type: bool,
    /// An image is sampled that needs normalized coordinates.
    pub sampler_masks: bool,
}

/// What the host tells of the range, in the order of the module-wide push constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RangeField {
    GlobalOffset,
    EnqueuedLocalSize,
    GlobalSize,
    RegionOffset,
    GroupCount,
    RegionGroupOffset,
}

#[derive(Clone, Copy, Debug)]
pub struct List(pub u32, pub u32);

#[derive(Clone, Copy, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    /// Only what designates an object has qualifiers.
    pub ty: Qualified,
    pub at: Pos,
    /// The length of the longest path to a leaf.
    pub height: u16,
}

#[derive(Clone, Copy, Debug)]
pub enum ExprKind {
    Constant(Value),
    Variable(VariableId),
    /// A compound literal: a variable that is initialized each time it is reached.
    Literal(VariableId),
    Dereference(ExprId),
    Address(ExprId),
    /// The part of a struct or union at an offset.
    Member(ExprId, u32),
    /// Lanes of a vector, in four bits each from the lowest.
    Swizzle(ExprId, u64),
    /// The lanes of all operands in a row.
    Vector(List),
    /// To the type of this node. A scalar is repeated in all lanes.
    Convert(ExprId),
    Reinterpret(ExprId),
    Negate(ExprId),
    Complement(ExprId),
    Arithmetic(Arithmetic, ExprId, ExprId),
    /// It gives `bool` lanes.
    Compare(Comparison, ExprId, ExprId),
    /// A pointer moved by a number of bytes.
    Offset(ExprId, ExprId),
    /// The bytes from the second pointer to the first.
    Distance(ExprId, ExprId),
    /// Evaluates only the operand that a `bool` chooses.
    Conditional(ExprId, ExprId, ExprId),
    /// Chooses in each lane.
    Select(ExprId, ExprId, ExprId),
    Assign(ExprId, ExprId),
    /// Stores `value`, in which [`Current`](Self::Current) is what `place` held.
    Update {
        place: ExprId,
        value: ExprId,
        gives_old: bool,
    },
    Current,
    Sequence(ExprId, ExprId),
    /// One of [`Tree::blocks`], which GNU C allows in an expression.
    Statements(u32),
    Call(FunctionId, List),
    /// Calls a function of scalars once for each lane.
    CallLanes(FunctionId, List),
    Primitive(Primitive, List),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    Greater,
    LessEqual,
    GreaterEqual,
}

/// What the library is built from.
#[derive(Clone, Copy, Debug)]
pub enum Primitive {
    Instruction(Op),
    Extended(Std450),
    /// Its operands are a pointer, whether it orders other accesses, and any values.
    Atomic(Op),
    Input(BuiltIn),
    Range(RangeField),
    GroupSize,
    WorkDimensions,
    Image(ImageOperation),
    /// Picks from the lanes of two vectors by those of a third.
    Shuffle,
    /// Combines all lanes of a vector.
    Reduce(Arithmetic),
    Print(Name),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageOperation {
    Sample,
    Read,
    Write,
    Size,
    ChannelOrder,
    ChannelDataType,
}

pub struct Variable {
    pub name: Name,
    pub ty: Qualified,
    pub at: Pos,
    /// Values and their offsets. With any, the rest of an aggregate is zero.
    pub initializer: Option<Vec<(u32, ExprId)>>,
    /// It is a `constant` or a sampler whose value is known before the kernel runs.
    pub is_static: bool,
    pub is_addressed: bool,
    pub is_assigned: bool,
    pub is_used: bool,
}

pub struct Function {
    pub name: Name,
    pub at: Pos,
    pub result: Type,
    pub parameters: Vec<VariableId>,
    pub body: Option<Statement>,
    pub callees: Vec<(FunctionId, Pos)>,
    pub is_kernel: bool,
    pub is_library: bool,
    /// It has a `goto`, or a case label that is not directly in the block of its switch.
    pub has_jumps: bool,
    pub group_size: Option<[u32; 3]>,
    /// Its kernel attributes as the host is shown them.
    pub attributes: String,
}

/// Labels of all kinds are numbered from 1 in the order in which they stand in a function.
pub type Label = u32;

pub struct Statement {
    pub kind: StatementKind,
    /// The labels within it.
    pub labels: Range<Label>,
}

pub enum StatementKind {
    Expression(ExprId),
    Declare(VariableId),
    Block(Vec<Statement>),
    If(ExprId, Box<Statement>, Option<Box<Statement>>),
    Loop(Loop),
    Switch(Switch),
    /// A name, a case or a default.
    Label(Option<Name>),
    Goto(Name),
    Break,
    Continue,
    Return(Option<ExprId>),
}

pub struct Loop {
    pub condition: Option<ExprId>,
    pub tests_first: bool,
    pub step: Option<ExprId>,
    pub body: Box<Statement>,
}

pub struct Switch {
    pub selector: ExprId,
    /// The default has no value.
    pub cases: Vec<(Option<Value>, Label)>,
    pub body: Box<Statement>,
}

impl Tree {
    pub fn list(&self, List(start, end): List) -> &[ExprId] {
        &self.lists[start as usize..end as usize]
    }

    pub fn type_of(&self, id: ExprId) -> Type {
        self.expressions[id].ty.ty
    }
}

impl std::ops::Index<ExprId> for Tree {
    type Output = Expr;

    fn index(&self, id: ExprId) -> &Expr {
        &self.expressions[id]
    }
}
