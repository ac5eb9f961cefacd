//! Variables, functions and structs that several units declare. Each unit has its own copy until the stage is linked.

use spirant_source::{Index, IndexVec};
use spirant_tree::{FunctionId, NodeKind, StructId, Tree, Type, VariableId};

use crate::link::Unit;

/// For each copy that is dropped, the one that stands for it.
struct Replacements<I>(IndexVec<I, Option<I>>);

impl<I> Default for Replacements<I> {
    fn default() -> Self {
        Self(IndexVec::default())
    }
}

impl<I: Index + PartialEq> Replacements<I> {
    fn resolve(&self, mut id: I) -> I {
        while let Some(&Some(kept)) = self.0.get(id) {
            id = kept;
        }
        id
    }

    /// Returns whether the two were apart.
    fn join(&mut self, kept: I, dropped: I) -> bool {
        let (kept, dropped) = (self.resolve(kept), self.resolve(dropped));
        if kept != dropped {
            *self.0.entry(dropped) = Some(kept);
        }
        kept != dropped
    }
}

#[derive(Default)]
pub struct Aliases {
    variables: Replacements<VariableId>,
    functions: Replacements<FunctionId>,
    structs: Replacements<StructId>,
    /// The types of joined variables, whose array lengths must end up equal.
    types: Vec<(Type, Type)>,
    /// Default blocks, each after the one whose members it shares.
    pub(super) default_blocks: Vec<(StructId, StructId)>,
}

impl Aliases {
    pub fn join_variables(&mut self, tree: &Tree, kept: VariableId, dropped: VariableId) {
        if self.variables.join(kept, dropped) {
            self.types.push((tree[kept].ty, tree[dropped].ty));
            self.join_types(tree, tree[kept].ty, tree[dropped].ty);
        }
    }

    pub fn join_functions(&mut self, tree: &Tree, kept: FunctionId, dropped: FunctionId) {
        if self.functions.join(kept, dropped) {
            self.join_types(tree, tree[kept].result, tree[dropped].result);
            for (&ours, &theirs) in tree[kept].parameters.iter().zip(&tree[dropped].parameters) {
                self.join_types(tree, tree[ours].ty, tree[theirs].ty);
            }
        }
    }

    fn join_types(&mut self, tree: &Tree, kept: Type, dropped: Type) {
        let mut pending = vec![(kept, dropped)];
        while let Some((kept, dropped)) = pending.pop() {
            if let (Type::Struct(kept), Type::Struct(dropped)) | (Type::Reference(kept), Type::Reference(dropped)) =
                (tree.innermost(kept), tree.innermost(dropped))
                && tree[kept].members.len() == tree[dropped].members.len()
                && self.structs.join(kept, dropped)
            {
                let members = tree[kept].members.iter().zip(&tree[dropped].members);
                pending.extend(members.map(|(ours, theirs)| (ours.ty, theirs.ty)));
            }
        }
    }

    /// Makes every use name the copy that is kept.
    pub fn apply(&self, tree: &mut Tree, stages: &mut [Unit]) {
        if self.variables.0.is_empty() && self.functions.0.is_empty() {
            return;
        }
        for &(kept, dropped) in &self.types {
            if let (Type::Array(kept), Type::Array(dropped)) = (kept, dropped) {
                tree[dropped].length = tree[kept].length;
            }
        }
        let retype = |ty: &mut Type| {
            if let Type::Struct(id) | Type::Reference(id) = ty {
                *id = self.structs.resolve(*id);
            }
        };
        for id in tree.nodes.ids() {
            retype(&mut tree[id].ty);
            match &mut tree[id].kind {
                NodeKind::Variable(variable) => *variable = self.variables.resolve(*variable),
                NodeKind::Call(function, _) | NodeKind::Function(function) => {
                    *function = self.functions.resolve(*function)
                }
                _ => {}
            }
        }
        tree.variables.ids().for_each(|id| retype(&mut tree[id].ty));
        tree.functions.ids().for_each(|id| retype(&mut tree[id].result));
        tree.arrays.ids().for_each(|id| retype(&mut tree[id].element));
        tree.structs.ids().for_each(|id| tree[id].members.iter_mut().for_each(|member| retype(&mut member.ty)));
        for (_, callee) in stages.iter_mut().flat_map(|stage| &mut stage.shader.calls) {
            *callee = self.functions.resolve(*callee);
        }
    }
}
