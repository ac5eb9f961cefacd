//! A checked program: every conversion is explicit, and every name is resolved.

use std::collections::BTreeMap;
use std::ops::Range;

use spirant_numeric::{Arithmetic, Value};
use spirant_source::{IndexVec, Name, Pos};
use spirant_spirv::{BuiltIn, LoopControl, Op, Std450};

use crate::types::{Qualified, Space, Type, Types};

spirant_source::index! { pub struct ExprId }
spirant_source::index! { pub struct VariableId }
spirant_source::index! { pub struct FunctionId }

pub struct Tree {
    pub types: Types,
    pub expressions: IndexVec<ExprId, Expr>,
    /// The operands of all calls and vector literals.
    pub lists: Vec<ExprId>,
    /// The lanes of all vector constants.
    pub lanes: Vec<Value>,
    pub blocks: Vec<Statement>,
    pub variables: IndexVec<VariableId, Variable>,
    pub functions: IndexVec<FunctionId, Function>,

    pub needs: Needs,
}

/// What the program asks of the host and of memory.
#[derive(Clone, Copy, Default)]
pub struct Needs {
    /// A bit for each [`RangeField`].
    pub range_fields: u8,
    pub channel_order: bool,
    pub channel_data_type: bool,
    pub printing: bool,
    /// An image is sampled that needs normalized coordinates.
    pub sampler_masks: bool,
    /// The bytes of a pointer in memory may be read or written as something else, so they must say all about it.
    pub pointer_bytes: bool,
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
}

#[derive(Clone, Copy, Debug)]
pub enum ExprKind {
    Constant(Value),
    /// A vector that starts here in [`Tree::lanes`].
    Constants(u32),
    Variable(VariableId),
    /// A string, which is static, or a compound literal, which is initialized each time it is reached.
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
    /// It has the value of the last.
    Sequence(List),
    /// One of [`Tree::blocks`], which GNU C allows in an expression.
    Statements(u32),
    Call(FunctionId, List),
    /// Calls a function of scalars once for each lane.
    CallLanes(FunctionId, List),
    Primitive(Primitive, List),
}

/// The lanes that a [`Swizzle`](ExprKind::Swizzle) picks.
pub fn unpack(picks: u64, lanes: u8) -> impl Iterator<Item = u8> {
    (0..lanes).map(move |lane| (picks >> (4 * lane)) as u8 & 15)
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
    /// Picks from the lanes of its other operands by those of the last.
    Shuffle,
    /// Combines all lanes of a vector.
    Reduce(Arithmetic),
    Print(Name),
    /// A pointer, if it points into this address space, and otherwise null.
    Narrow(Space),
    /// A pointer to a new local array that has an element for each work-item.
    Scratch,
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
    /// It outlives the kernel, and its initializer is a constant.
    pub is_static: bool,
    /// What a static variable starts as, once it is defined.
    pub contents: Option<Box<Contents>>,
    pub is_addressed: bool,
    pub is_assigned: bool,
    pub is_used: bool,
}

#[derive(Default)]
pub struct Contents {
    pub bytes: Vec<u8>,
    /// By its position, the static variable that each pointer points into. The bytes there hold its offset.
    pub pointers: BTreeMap<u32, VariableId>,
}

impl Variable {
    /// Whether it always holds what its initializer gave it.
    pub fn is_fixed(&self) -> bool {
        (self.ty.is_const && !self.ty.is_volatile) || self.ty.space == Some(Space::Constant)
    }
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
    /// The driver may contract and reorder its arithmetic.
    pub is_relaxed: bool,
    /// A product and a sum in one expression may be rounded once ("Floating-point Macros and Pragmas").
    pub contracts: bool,
    /// It is one of the library's that computes its result from numbers alone.
    pub is_pure: bool,
    /// It may reach what belongs to a kernel other than by its parameters, and so each kernel needs its own copy.
    pub is_bound: bool,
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
    /// Each `if` of a chain, and the last `else`.
    If(Vec<(ExprId, Statement)>, Option<Box<Statement>>),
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
    /// What the program says of unrolling it.
    pub control: LoopControl,
    pub body: Box<Statement>,
}

pub struct Switch {
    pub selector: ExprId,
    pub cases: Vec<(Case, Label)>,
    pub body: Box<Statement>,
}

#[derive(Clone, Copy)]
pub enum Case {
    Default,
    Value(Value),
    /// GNU C's `case first ... last`, where the first is the less.
    Range(Value, Value),
    /// A range that is written backwards.
    Empty,
}

impl Switch {
    pub fn default_label(&self) -> Option<Label> {
        self.cases.iter().find(|case| matches!(case.0, Case::Default)).map(|case| case.1)
    }
}

impl Case {
    pub fn first(self) -> Option<Value> {
        if let Self::Value(first) | Self::Range(first, _) = self { Some(first) } else { None }
    }
}

impl Tree {
    pub fn list(&self, List(start, end): List) -> &[ExprId] {
        &self.lists[start as usize..end as usize]
    }

    /// Whether a kernel has pointers in its by-value arguments or in its buffers, where the host sees their bytes.
    pub fn is_given_pointers(&self) -> bool {
        let mut parameters = self.functions.iter().filter(|it| it.1.is_kernel).flat_map(|it| &it.1.parameters);
        parameters.any(|&id| self.types.holds_pointer(self.types.essence(self.variables[id].ty.ty).0))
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
