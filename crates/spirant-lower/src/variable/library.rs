//! An entry point starts by initializing the globals. A library has none, so its variables must do that themselves.

use spirant_source::IndexVec;
use spirant_spirv::build::Id;
use spirant_tree::{NodeId, NodeKind, Shader, Tree, VariableId};

use crate::lowerer::Lowerer;
use crate::problem::Problem;

impl Lowerer<'_> {
    pub(super) fn library_initializer(&mut self, variable: VariableId) -> Option<Id> {
        let initializers = self.variables.initializers.get_or_insert_with(|| initializers(self.tree, self.shader));
        let source = (*initializers.entry(variable))?;
        Some(match self.tree[source].qualifier.is_constant() {
            true => self.constant_expression(source),
            false => self.fail(Problem::Inexpressible { what: "an initializer in a library, unless it is constant" }),
        })
    }
}

fn initializers(tree: &Tree, shader: &Shader) -> IndexVec<VariableId, Option<NodeId>> {
    let mut initializers = IndexVec::default();
    let mut pending = shader.globals.clone();
    while let Some(node) = pending.pop() {
        match tree[node].kind {
            NodeKind::Block { statements, .. } => pending.extend(&tree[statements]),
            NodeKind::Assign(None, target, source) if let NodeKind::Variable(variable) = tree[target].kind => {
                *initializers.entry(variable) = Some(source);
            }
            _ => {}
        }
    }
    initializers
}
