//! What the checker does for a shader that is [ported](crate::opengl) from OpenGL.

mod calls;
mod interface;
mod rectangles;
mod window;
mod zeros;

use spirant_source::{Index as _, Pos};
use spirant_tree::*;

use super::Checker;
use crate::opengl::{Nodes, Port};

/// Where the nodes and the variables of a unit start, in a tree that may hold other units.
#[derive(Clone, Copy)]
pub struct UnitStart {
    nodes: usize,
    variables: usize,
}

impl UnitStart {
    pub fn of(tree: &Tree) -> Self {
        Self { nodes: tree.nodes.len(), variables: tree.variables.len() }
    }
}

impl Checker {
    /// Ends a unit that is free of errors.
    #[cold]
    pub(super) fn finish_port(&mut self, port: Port) {
        self.adapt_window_inputs(port);
        self.replace_built_ins(port);
        self.replace_texture_types();
        self.name_loose_uniforms_apart();
        if self.stage() == Stage::TessEvaluation && port.leaves_opengl() {
            // Elsewhere the domain has its origin at the top, which turns its triangles over.
            self.shader.modes.winding = Some(match self.shader.modes.winding {
                Some(Winding::Clockwise) => Winding::CounterClockwise,
                _ => Winding::Clockwise,
            });
        }
    }

    fn nodes(&mut self, at: Pos) -> Nodes<'_> {
        Nodes { tree: &mut self.tree, at }
    }

    fn own_nodes(&self) -> impl Iterator<Item = NodeId> + use<> {
        (self.start.nodes..self.tree.nodes.len()).map(NodeId::new)
    }

    fn own_variables(&self) -> impl Iterator<Item = VariableId> + use<> {
        (self.start.variables..self.tree.variables.len()).map(VariableId::new)
    }

    fn uses_of(&self, meaning: BuiltIn) -> Vec<NodeId> {
        let is_use = |node: &Node| node.variable().is_some() && node.qualifier.built_in == Some(meaning);
        self.own_nodes().filter(|&node| is_use(&self.tree[node])).collect()
    }

    /// A use of a variable or a uniform, by a name that the shader cannot have taken from it.
    fn named(&mut self, at: Pos, name: &str) -> NodeId {
        let name = self.context.names.intern(name);
        self.name(at, name)
    }
}
