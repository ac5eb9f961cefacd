//! The storage behind all indices.

use std::ops::{Index, IndexMut};

use smallvec::SmallVec;
use spirant_source::{Index as _, IndexVec, Pos};

use crate::layouts::Layouts;
use crate::types::Summary;
use crate::*;

/// Everything that the units of one compilation are made of.
#[derive(Debug, Default)]
pub struct Tree {
    pub nodes: IndexVec<NodeId, Node>,
    pub loops: IndexVec<LoopId, Loop>,
    pub variables: IndexVec<VariableId, Variable>,
    pub functions: IndexVec<FunctionId, Function>,
    pub intrinsics: IndexVec<IntrinsicId, Intrinsic>,
    pub arrays: IndexVec<ArrayId, Array>,
    pub structs: IndexVec<StructId, Struct>,
    pub generics: IndexVec<GenericId, Generic>,
    pub spirv_types: IndexVec<SpirvTypeId, SpirvType>,
    pub decorations: IndexVec<DecorationsId, Vec<SpirvDecoration>>,
    pub(crate) summaries: IndexVec<StructId, Option<Box<Summary>>>,
    layouts: Layouts,
    lists: Vec<NodeId>,
    pub(crate) values: Vec<Value>,
}

impl Tree {
    /// Makes room for what `bytes` of dense source become, which spares copying the tables as they grow.
    pub fn reserve_for(&mut self, bytes: usize) {
        let bytes = bytes.clamp(1 << 9, 1 << 24);
        self.nodes.reserve(bytes / 2);
        self.variables.reserve(bytes / 48);
        self.lists.reserve(bytes / 6);
        self.values.reserve(bytes / 16);
    }

    /// Brings the nodes that follow `node` into the cache, when a walk comes to another `stretch` of them.
    ///
    /// A node comes after its children, so a walk goes back and forth, which the processor does not foresee.
    #[inline]
    pub fn read_ahead(&self, node: NodeId, stretch: &mut usize) {
        const NODES: usize = 256;
        if std::mem::replace(stretch, node.index() / NODES) < *stretch {
            let ahead = self.nodes.as_slice().chunks(NODES).nth(*stretch + 1).unwrap_or_default();
            std::hint::black_box(ahead.iter().step_by(2).map(|node| node.at).max());
        }
    }

    /// How many scalar constants there are.
    pub fn value_count(&self) -> usize {
        self.values.len()
    }

    #[inline(always)]
    pub fn add(&mut self, kind: NodeKind, ty: Type, qualifier: Qualifier, at: Pos) -> NodeId {
        self.nodes.push(Node { kind, ty, qualifier, at })
    }

    /// Adds a node that has no value.
    pub fn add_statement(&mut self, kind: NodeKind, at: Pos) -> NodeId {
        self.add(kind, Type::Void, Qualifier::TEMPORARY, at)
    }

    /// Adds a use of a variable, with the type and qualifier that it has now.
    #[inline(always)]
    pub fn add_use(&mut self, variable: VariableId, at: Pos) -> NodeId {
        let Variable { ty, qualifier, .. } = self[variable];
        self.add(NodeKind::Variable(variable), ty, qualifier, at)
    }

    #[inline(always)]
    pub fn add_constant(&mut self, values: Values, ty: Type, at: Pos) -> NodeId {
        self.add(NodeKind::Constant { values, origin: Origin::Computed }, ty, Qualifier::CONST, at)
    }

    #[inline(always)]
    pub fn add_scalar(&mut self, value: Value, at: Pos) -> NodeId {
        let values = self.add_values([value]);
        self.add_constant(values, Type::Scalar(value.scalar()), at)
    }

    #[inline]
    pub fn add_list(&mut self, nodes: &[NodeId]) -> List {
        let start = self.lists.len() as u32;
        // Most lists are too short to be worth a call that copies them.
        nodes.iter().for_each(|&node| self.lists.push(node));
        List { start, len: nodes.len() as u32 }
    }

    #[inline]
    pub fn add_values(&mut self, values: impl IntoIterator<Item = Value>) -> Values {
        let start = self.values.len();
        self.values.extend(values);
        self.values_since(start)
    }

    pub(crate) fn values_since(&self, start: usize) -> Values {
        Values { start: start as u32, len: (self.values.len() - start) as u32 }
    }

    /// Interns a layout, so that two are equal exactly when their ids are.
    pub fn add_layout(&mut self, layout: &Layout) -> LayoutId {
        self.layouts.add(layout)
    }

    /// Whether a qualifier has anything from a `layout(...)`, other than the id of a constant.
    #[inline]
    pub fn has_layout(&self, qualifier: Qualifier) -> bool {
        let stated = || Layout { storage_class: None, decorations: None, constant_id: None, ..self[qualifier.layout] };
        qualifier.layout != LayoutId::NONE && stated() != Layout::NONE
    }

    /// A layout with some changes made to it.
    pub fn edited_layout(&mut self, layout: LayoutId, edit: impl FnOnce(&mut Layout)) -> LayoutId {
        let mut layout = self[layout];
        edit(&mut layout);
        self.add_layout(&layout)
    }

    /// The scalars of a node that is a folded constant.
    #[inline]
    pub fn constant(&self, node: NodeId) -> Option<&[Value]> {
        self[node].values().map(|values| &self[values])
    }

    /// The first scalar of a node that is a folded constant.
    #[inline]
    pub fn scalar_constant(&self, node: NodeId) -> Option<Value> {
        self.constant(node)?.first().copied()
    }

    /// The steps of an access path such as `a.b[i].xy`, from the last back to its root.
    #[inline]
    pub fn access_path(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&step| self[step].kind.access_base())
    }

    /// What is left of an access path such as `a.b[i].xy` without its selections.
    pub fn access_root(&self, mut node: NodeId) -> NodeId {
        while let Some(base) = self[node].kind.access_base() {
            node = base;
        }
        node
    }

    /// The variable that an access path starts from, if it starts from one.
    pub fn root_variable(&self, node: NodeId) -> Option<VariableId> {
        self[self.access_root(node)].variable()
    }

    /// Calls `visit` on each direct child of a node, in source order.
    pub fn for_each_child(&self, node: NodeId, mut visit: impl FnMut(NodeId)) {
        use NodeKind::*;
        let (children, list) = match self[node].kind {
            Constant { .. } | String(_) | Variable(_) | Function(_) => return,
            Unary(_, only) | Member { base: only, .. } | Swizzle { base: only, .. } => {
                ([Some(only), None, None], List::EMPTY)
            }
            Binary(_, left, right)
            | Assign(_, left, right)
            | Comma(left, right)
            | Index { base: left, index: right } => ([Some(left), Some(right), None], List::EMPTY),
            Select { condition, accept, reject } => ([Some(condition), Some(accept), Some(reject)], List::EMPTY),
            If { condition, accept, reject, .. } => ([Some(condition), accept, reject], List::EMPTY),
            Construct(list) | Call(_, list) | Intrinsic { arguments: list, .. } | Block { statements: list, .. } => {
                ([None; 3], list)
            }
            Switch { selector, body, .. } => ([Some(selector), Some(body), None], List::EMPTY),
            Case(value) | Jump(_, value) => ([value, None, None], List::EMPTY),
            Loop(id) => ([self[id].condition, self[id].body, self[id].step], List::EMPTY),
            Definition(function) => ([self[function].body, None, None], List::EMPTY),
        };
        children.into_iter().flatten().chain(self[list].iter().copied()).for_each(&mut visit);
    }

    /// Visits `root` and all below it, parents first and in source order, without recursion.
    /// The children of a node for which `visit` returns false are skipped.
    pub fn walk(&self, root: NodeId, mut visit: impl FnMut(NodeId) -> bool) {
        let mut pending = SmallVec::<[NodeId; 32]>::from_slice(&[root]);
        while let Some(node) = pending.pop() {
            if visit(node) {
                let first = pending.len();
                self.for_each_child(node, |child| pending.push(child));
                pending[first..].reverse();
            }
        }
    }
}

macro_rules! index_by {
    ($($id:ty => $field:ident: $item:ty,)*) => {$(
        impl Index<$id> for Tree {
            type Output = $item;

            #[inline]
            fn index(&self, id: $id) -> &$item {
                &self.$field[id]
            }
        }

        impl IndexMut<$id> for Tree {
            #[inline]
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$field[id]
            }
        }
    )*};
}

index_by! {
    NodeId => nodes: Node,
    LoopId => loops: Loop,
    VariableId => variables: Variable,
    FunctionId => functions: Function,
    IntrinsicId => intrinsics: Intrinsic,
    ArrayId => arrays: Array,
    GenericId => generics: Generic,
    SpirvTypeId => spirv_types: SpirvType,
    DecorationsId => decorations: Vec<SpirvDecoration>,
}

impl Index<StructId> for Tree {
    type Output = Struct;

    #[inline]
    fn index(&self, id: StructId) -> &Struct {
        &self.structs[id]
    }
}

impl IndexMut<StructId> for Tree {
    fn index_mut(&mut self, id: StructId) -> &mut Struct {
        if self.summary(id).is_some() {
            self.summaries = IndexVec::default();
        }
        &mut self.structs[id]
    }
}

impl Index<LayoutId> for Tree {
    type Output = Layout;

    #[inline]
    fn index(&self, id: LayoutId) -> &Layout {
        self.layouts.get(id)
    }
}

impl Index<List> for Tree {
    type Output = [NodeId];

    #[inline]
    fn index(&self, list: List) -> &[NodeId] {
        &self.lists[list.start as usize..][..list.len()]
    }
}

impl IndexMut<List> for Tree {
    fn index_mut(&mut self, list: List) -> &mut [NodeId] {
        &mut self.lists[list.start as usize..][..list.len()]
    }
}

impl Index<Values> for Tree {
    type Output = [Value];

    #[inline]
    fn index(&self, values: Values) -> &[Value] {
        &self.values[values.range()]
    }
}
