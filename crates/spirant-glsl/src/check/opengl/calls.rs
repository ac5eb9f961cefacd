//! The built-in functions that only OpenGL has, or that give something else there.

use spirant_spirv::{ExtSet, Op, Std450};
use spirant_tree::intrinsic::{Operation, Sampling};
use spirant_tree::*;

use crate::check::Checker;
use crate::opengl::Port;

impl Checker {
    /// What stands for a call that has just been checked.
    pub(in crate::check) fn port_call(&mut self, call: NodeId, port: Port) -> NodeId {
        let Node { kind, ty, at, .. } = self.tree[call];
        let NodeKind::Intrinsic { intrinsic, arguments, .. } = kind else { return call };
        match self.tree[intrinsic].operation {
            Operation::Unsupported if arguments.is_empty() => {
                let [matrix, vertex] = ["gl_ModelViewProjectionMatrix", "gl_Vertex"].map(|name| self.named(at, name));
                self.binary(at, "*", BinaryOp::Multiply, matrix, vertex)
            }
            // The noise functions give zero (GLSL 4.60, 8.15).
            Operation::Unsupported => {
                let argument = self.tree[arguments][0];
                let mut nodes = self.nodes(at);
                let zero = nodes.floats(&[0.0; 4][..ty.lanes().into()]);
                nodes.comma(argument, zero)
            }
            Operation::Sample(sampling) => self.port_lookup(call, sampling, arguments),
            Operation::Image(op, _) => self.port_image_query(call, op, arguments),
            Operation::Core(opcodes)
                if port.reverses_rows() && matches!(Op(opcodes.float), Op::DPdy | Op::DPdyFine | Op::DPdyCoarse) =>
            {
                self.nodes(at).negate(call)
            }
            Operation::Extended(ExtSet::Std450, opcodes)
                if port.reverses_rows() && Std450(opcodes.float.into()) == Std450::InterpolateAtOffset =>
            {
                let offset = self.tree[arguments][1];
                let mut nodes = self.nodes(at);
                let mirror = nodes.floats(&[1.0, -1.0]);
                self.tree[arguments][1] = nodes.binary(BinaryOp::Multiply, offset, mirror);
                call
            }
            _ => call,
        }
    }

    fn port_lookup(&mut self, call: NodeId, sampling: Sampling, arguments: List) -> NodeId {
        let Node { ty, at, .. } = self.tree[call];
        let Type::Texture(texture) = self.tree[self.tree[arguments][0]].ty else { return call };
        if texture.dim == Dim::Rect && texture.kind == TextureKind::Combined {
            self.look_up_in_rectangle(call, sampling, texture);
        }
        if !texture.is_shadow() || !ty.is_vector() || sampling.contains(Sampling::GATHER) {
            return call;
        }
        // `shadow2D` and its kin give the comparison as a luminance (OpenGL 2.1, 3.8.14).
        self.tree[call].ty = Type::FLOAT;
        let mut nodes = self.nodes(at);
        let parts = [nodes.construct(Type::Vector(Scalar::F32, 3), &[call]), nodes.floats(&[1.0])];
        nodes.construct(ty, &parts)
    }
}
