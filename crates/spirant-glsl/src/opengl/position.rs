//! What the last stage before the rasterizer does with a vertex that it has finished.

use spirant_source::Names;
use spirant_spirv::{ExtSet, Op, Std450};
use spirant_tree::intrinsic::{Opcodes, Operation};
use spirant_tree::*;

use super::{Nodes, Port};

/// OpenGL clamps these before it interpolates them (OpenGL 2.1, 2.14.6).
const COLORS: [&str; 2] = ["gl_FrontColor", "gl_FrontSecondaryColor"];

/// A use of each output that is to be changed.
#[derive(Default)]
struct Outputs {
    position: Option<NodeId>,
    colors: [Option<NodeId>; 2],
}

/// Takes the position from OpenGL's clip space to that of the port, and clamps the colors.
pub(crate) fn convert_position(tree: &mut Tree, names: &Names, shader: &Shader, port: Port) {
    let Some(main) = shader.entry_point else { return };
    let outputs = Outputs::of(tree, names, shader);
    let mut nodes = Nodes { at: tree[main].end, tree };
    if shader.stage == Stage::Geometry {
        for emit in found_in(nodes.tree, &shader.globals, emits_vertex) {
            nodes.wrap(emit, |nodes, emit| {
                let steps = outputs.conversion(nodes, port);
                steps.into_iter().rfold(emit, |rest, step| nodes.comma(step, rest))
            });
        }
        return;
    }
    let Some(body) = nodes.tree[main].body else { return };
    let is_return = |tree: &Tree, node: NodeId| matches!(tree[node].kind, NodeKind::Jump(Jump::Return, _));
    for exit in found_in(nodes.tree, &[body], is_return) {
        nodes.wrap(exit, |nodes, exit| {
            let steps = [outputs.conversion(nodes, port), vec![exit]].concat();
            nodes.block(&steps)
        });
    }
    let steps = [vec![body], outputs.conversion(&mut nodes, port)].concat();
    nodes.tree[main].body = Some(nodes.block(&steps));
}

fn emits_vertex(tree: &Tree, node: NodeId) -> bool {
    matches!(tree[node].kind, NodeKind::Intrinsic { intrinsic, .. }
        if matches!(tree[intrinsic].operation, Operation::Core(opcodes)
            if matches!(Op(opcodes.float), Op::EmitVertex | Op::EmitStreamVertex)))
}

fn found_in(tree: &Tree, roots: &[NodeId], test: impl Fn(&Tree, NodeId) -> bool) -> Vec<NodeId> {
    let mut found = Vec::new();
    for &root in roots {
        tree.walk(root, |node| {
            found.extend(Some(node).filter(|&node| test(tree, node)));
            true
        });
    }
    found
}

impl Outputs {
    fn of(tree: &Tree, names: &Names, shader: &Shader) -> Self {
        let mut outputs = Self::default();
        for node in found_in(tree, &shader.globals, |tree, node| tree[node].qualifier.storage == Storage::Out) {
            match tree[node].kind {
                NodeKind::Variable(_) | NodeKind::Member { .. }
                    if tree[node].qualifier.built_in == Some(BuiltIn::Position) =>
                {
                    outputs.position = Some(node);
                }
                NodeKind::Variable(variable)
                    if let Some(index) = COLORS.iter().position(|&name| name == &names[tree[variable].name]) =>
                {
                    outputs.colors[index] = Some(node);
                }
                _ => {}
            }
        }
        outputs
    }

    fn conversion(&self, nodes: &mut Nodes, port: Port) -> Vec<NodeId> {
        let mut steps = Vec::new();
        if let Some(position) = self.position.filter(|_| port.negates_y()) {
            let [target, y] = [1, 1].map(|lane| nodes.lane(position, lane));
            let negated = nodes.negate(y);
            steps.push(nodes.assign(target, negated));
        }
        if let Some(position) = self.position.filter(|_| port.leaves_opengl()) {
            let [target, z, w] = [2, 2, 3].map(|lane| nodes.lane(position, lane));
            let sum = nodes.binary(BinaryOp::Add, z, w);
            let half = nodes.floats(&[0.5]);
            let depth = nodes.binary(BinaryOp::Multiply, sum, half);
            steps.push(nodes.assign(target, depth));
        }
        for color in self.colors.into_iter().flatten() {
            let clamp = Operation::Extended(ExtSet::Std450, Opcodes::same(Std450::FClamp.0 as u16));
            let arguments = [nodes.copy(color), nodes.floats(&[0.0; 4]), nodes.floats(&[1.0; 4])];
            let clamped = nodes.intrinsic(clamp, &arguments, nodes.tree[color].ty);
            let target = nodes.copy(color);
            steps.push(nodes.assign(target, clamped));
        }
        steps
    }
}
