//! Expressions and statements.

use spirant_source::{Name, Pos, index};

use crate::{FunctionId, IntrinsicId, Precision, Qualifier, Type, VariableId};

index! {
    /// An expression or a statement. Only constant expressions have more than one parent.
    pub struct NodeId
}

index! {
    pub struct LoopId
}

#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub kind: NodeKind,
    pub ty: Type,
    pub qualifier: Qualifier,
    pub at: Pos,
}

const _: () = assert!(size_of::<Node>() == 40);

#[derive(Clone, Copy, Debug)]
// In declared order, the base of every access is the same word. Small fields come first, to fill the tag's.
#[repr(u8)]
pub enum NodeKind {
    /// A folded constant: its scalars in order, matrices by column.
    Constant {
        origin: Origin,
        values: Values,
    },
    String(Name),
    Variable(VariableId),
    /// A function that is named as the argument of an intrinsic.
    Function(FunctionId),
    Unary(UnaryOp, NodeId),
    Binary(BinaryOp, NodeId, NodeId),
    /// `target = value`, or `target op= value`.
    Assign(Option<BinaryOp>, NodeId, NodeId),
    /// An element, column or component. A swizzle of one component is an index too.
    Index {
        base: NodeId,
        index: NodeId,
    },
    /// A member of a struct, of a block, or of the block that a reference points to.
    Member {
        base: NodeId,
        index: u32,
    },
    Swizzle {
        base: NodeId,
        lanes: Swizzle,
    },
    /// A value of the node's type, made of arguments that already have its component type.
    Construct(List),
    /// Arguments have their parameters' types.
    Call(FunctionId, List),
    /// `precision` is the one that the operation is carried out at, which may differ from its result's.
    Intrinsic {
        precision: Precision,
        intrinsic: IntrinsicId,
        arguments: List,
    },
    Comma(NodeId, NodeId),
    /// `condition ? accept : reject`.
    Select {
        condition: NodeId,
        accept: NodeId,
        reject: NodeId,
    },

    /// Statements in order. A scope is one that has names of its own.
    Block {
        statements: List,
        scope: bool,
    },
    If {
        control: SelectionControl,
        condition: NodeId,
        accept: Option<NodeId>,
        reject: Option<NodeId>,
    },
    /// The body is a block in which runs of `Case` labels alternate with blocks.
    Switch {
        selector: NodeId,
        body: NodeId,
        control: SelectionControl,
    },
    /// A label in a switch; `default` has no value.
    Case(Option<NodeId>),
    Loop(LoopId),
    /// Only `Return` has a value.
    Jump(Jump, Option<NodeId>),
    /// The place of a function's body among the globals.
    Definition(FunctionId),
}

/// How a constant was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Literal,
    /// A literal with signs or parentheses around it.
    WrappedLiteral,
    Computed,
}

impl Origin {
    /// That of the same constant behind a sign or in parentheses.
    pub fn wrapped(self) -> Self {
        if self == Self::Computed { self } else { Self::WrappedLiteral }
    }
}

impl Node {
    #[inline]
    pub fn values(&self) -> Option<Values> {
        if let NodeKind::Constant { values, .. } = self.kind { Some(values) } else { None }
    }

    #[inline]
    pub fn variable(&self) -> Option<VariableId> {
        if let NodeKind::Variable(variable) = self.kind { Some(variable) } else { None }
    }

    #[inline]
    pub fn is_folded(&self) -> bool {
        matches!(self.kind, NodeKind::Constant { .. })
    }

    pub fn is_literal(&self) -> bool {
        matches!(self.kind, NodeKind::Constant { origin: Origin::Literal, .. })
    }
}

impl NodeKind {
    /// What this node selects a part of, if it is an index, a member or a swizzle.
    #[inline]
    pub fn access_base(self) -> Option<NodeId> {
        match self {
            Self::Index { base, .. } | Self::Member { base, .. } | Self::Swizzle { base, .. } => Some(base),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Negate,
    LogicalNot,
    BitwiseNot,
    PreIncrement,
    PreDecrement,
    PostIncrement,
    PostDecrement,
    /// To the node's type: between component types, between references and `uint64_t` or `uvec2`, from those to
    /// acceleration structures, and between samplers and `uvec2`.
    Convert,
    /// To another width in one instruction, which is all that types for storage allow. Extension goes by the new sign.
    Resize,
    /// The length of a run-time array, cooperative matrix, cooperative vector or long vector. Where the length of an
    /// array is a specialization constant of another type than the node's, the operand is that constant.
    Length,
    /// The same value under the node's qualifier, as `nonuniformEXT(x)` makes it.
    Copy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Add,
    Subtract,
    /// Component by component.
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    BitwiseAnd,
    BitwiseOr,
    BitwiseXor,
    /// Of whole values, giving one boolean.
    Equal,
    NotEqual,
    Less,
    Greater,
    LessOrEqual,
    GreaterOrEqual,
    LogicalAnd,
    LogicalOr,
    LogicalXor,
    /// The scalar may be either operand.
    VectorTimesScalar,
    /// The scalar may be either operand, and the matrix may be a cooperative one.
    MatrixTimesScalar,
    VectorTimesMatrix,
    MatrixTimesVector,
    MatrixTimesMatrix,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Jump {
    Break,
    Continue,
    Return,
    Discard,
    Demote,
    TerminateInvocation,
    TerminateRay,
    IgnoreIntersection,
}

/// One to four component numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Swizzle {
    /// Those past `len` are zero.
    lanes: [u8; 4],
    len: u8,
}

impl Swizzle {
    #[inline]
    pub fn of(lane: u8) -> Self {
        Self { lanes: [lane, 0, 0, 0], len: 1 }
    }

    /// Adds a lane, unless there are four already.
    #[inline]
    pub fn push(&mut self, lane: u8) {
        if self.len < 4 {
            // Bytes that are stored one by one are slow to load together.
            self.lanes = (u32::from_le_bytes(self.lanes) | u32::from(lane) << (8 * self.len)).to_le_bytes();
            self.len += 1;
        }
    }

    /// What is picked by this swizzle and then by `next`. An empty one picks all.
    #[inline]
    pub fn then(self, next: Self) -> Self {
        if self.is_empty() {
            return next;
        }
        let mut both = Self::default();
        next.iter().for_each(|&lane| both.push(self.get(usize::from(lane)).copied().unwrap_or(lane)));
        both
    }

    /// Whether it picks all of `size` components, in order.
    #[inline]
    pub fn is_identity(self, size: u32) -> bool {
        u32::from(self.len) == size && self.iter().copied().eq(0..self.len)
    }
}

impl std::ops::Deref for Swizzle {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.lanes[..usize::from(self.len.min(4))]
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Loop {
    pub condition: Option<NodeId>,
    pub body: Option<NodeId>,
    pub step: Option<NodeId>,
    /// False for `do ... while`.
    pub tests_first: bool,
    pub control: LoopControl,
}

/// Hints on how to compile a loop.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LoopControl {
    pub unroll: bool,
    pub dont_unroll: bool,
    pub dependency_infinite: bool,
    pub dependency_length: Option<u32>,
    pub min_iterations: Option<u32>,
    pub max_iterations: Option<u32>,
    pub iteration_multiple: Option<u32>,
    pub peel_count: Option<u32>,
    pub partial_count: Option<u32>,
    pub wait_queues: Option<u32>,
}

/// Hints on how to compile an `if` or a `switch`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SelectionControl {
    pub flatten: bool,
    pub dont_flatten: bool,
}

/// A run of nodes: `tree[list]` is the slice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct List {
    pub(crate) start: u32,
    pub(crate) len: u32,
}

impl List {
    pub const EMPTY: Self = Self { start: 0, len: 0 };

    pub fn len(self) -> usize {
        self.len as usize
    }

    pub fn is_empty(self) -> bool {
        self.len == 0
    }
}

/// A run of scalar constants: `tree[values]` is the slice. Runs may overlap, so only a literal's is ever changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Values {
    pub(crate) start: u32,
    pub(crate) len: u32,
}

impl Values {
    pub fn len(self) -> usize {
        self.len as usize
    }

    pub fn is_empty(self) -> bool {
        self.len == 0
    }

    /// The `len` values from `start` on, if there are that many.
    pub fn slice(self, start: u64, len: u64) -> Option<Self> {
        (start.saturating_add(len) <= self.len.into())
            .then(|| Self { start: self.start + start as u32, len: len as u32 })
    }

    /// Both runs as one, if `later` starts where this ends.
    #[inline]
    pub(crate) fn joined(self, later: Self) -> Option<Self> {
        (self.start + self.len == later.start).then_some(Self { start: self.start, len: self.len + later.len })
    }

    #[inline]
    pub(crate) fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.start as usize + self.len()
    }
}
