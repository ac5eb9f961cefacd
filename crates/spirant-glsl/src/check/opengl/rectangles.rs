//! Rectangle and external textures become plain 2D ones.

use spirant_source::Name;
use spirant_spirv::Op;
use spirant_tree::intrinsic::{Operation, Role, Sampling};
use spirant_tree::*;

use crate::check::Checker;
use crate::opengl::Nodes;

const SIZE: Operation = Operation::Image(Op::ImageQuerySize, Sampling::empty());

fn replace(ty: &mut Type) {
    if let Type::Texture(texture) = ty {
        texture.flags -= TextureFlags::EXTERNAL;
        if texture.dim == Dim::Rect {
            texture.dim = Dim::D2;
        }
    }
}

impl Checker {
    pub(super) fn replace_texture_types(&mut self) {
        self.tree.arrays.ids().for_each(|id| replace(&mut self.tree[id].element));
        self.own_variables().for_each(|id| replace(&mut self.tree[id].ty));
        self.own_nodes().for_each(|id| replace(&mut self.tree[id].ty));
    }

    /// A 2D texture has levels, and its size is that of one.
    pub(super) fn port_image_query(&mut self, call: NodeId, op: Op, arguments: List) -> NodeId {
        if let [sampler] = self.tree[arguments]
            && let Type::Texture(Texture { dim: Dim::Rect, kind: TextureKind::Combined, .. }) = self.tree[sampler].ty
            && op == Op::ImageQuerySize
        {
            return size_of(&mut self.nodes(self.tree[call].at), sampler);
        }
        call
    }

    /// A rectangle is addressed in texels, and has one level (OpenGL 4.6, 8.14.2).
    pub(super) fn look_up_in_rectangle(&mut self, call: NodeId, sampling: Sampling, texture: Texture) {
        let Node { kind: NodeKind::Intrinsic { precision, intrinsic, arguments }, at, .. } = self.tree[call] else {
            return;
        };
        let mut arguments = self.tree[arguments].to_vec();
        let mut nodes = self.nodes(at);
        if sampling.contains(Sampling::FETCH) {
            arguments.insert(2, nodes.tree.add_scalar(Value::int(0), at));
        } else {
            let (sampler, preparation) = without_effects(&mut nodes, arguments[0]);
            arguments[0] = preparation.map_or(sampler, |first| {
                let sampler = nodes.copy(sampler);
                nodes.comma(first, sampler)
            });
            let roles = std::iter::once(None).chain(sampling.roles(texture, Some(Scalar::F32)).map(Some));
            for (role, argument) in roles.zip(&mut arguments[1..]) {
                if matches!(role, None | Some(Role::GradientX | Role::GradientY)) {
                    *argument = normalized(&mut nodes, *argument, sampler);
                }
            }
        }
        let arguments = self.tree.add_list(&arguments);
        self.tree[call].kind = NodeKind::Intrinsic { precision, intrinsic, arguments };
    }
}

/// A sampler that can be named again, and what must be evaluated once before that.
fn without_effects(nodes: &mut Nodes, sampler: NodeId) -> (NodeId, Option<NodeId>) {
    let NodeKind::Index { base, index } = nodes.tree[sampler].kind else { return (sampler, None) };
    if nodes.tree[index].is_folded() {
        return (sampler, None);
    }
    let kept = nodes.variable(Name::EMPTY, nodes.tree[index].ty, Storage::Temporary);
    let assignment = nodes.assign(kept, index);
    nodes.tree[sampler].kind = NodeKind::Index { base, index: nodes.copy(kept) };
    (sampler, Some(assignment))
}

fn size_of(nodes: &mut Nodes, sampler: NodeId) -> NodeId {
    let level = nodes.tree.add_scalar(Value::int(0), nodes.at);
    nodes.intrinsic(SIZE, &[sampler, level], Type::Vector(Scalar::I32, 2))
}

/// Divides the first two components by the size. A depth to compare with and a divisor stay.
fn normalized(nodes: &mut Nodes, texels: NodeId, sampler: NodeId) -> NodeId {
    let ty = nodes.tree[texels].ty;
    let sampler = nodes.copy(sampler);
    let size = size_of(nodes, sampler);
    let mut divisor = nodes.convert(size, Type::Vector(Scalar::F32, 2));
    if ty.lanes() > 2 {
        let ones = nodes.floats(&[1.0; 2][..usize::from(ty.lanes() - 2)]);
        divisor = nodes.construct(ty, &[divisor, ones]);
    }
    nodes.binary(BinaryOp::Divide, texels, divisor)
}
