//! The built-in functions that only OpenGL has, or that give something else there.

use spirant_source::{Name, Pos};
use spirant_spirv::{ExtSet, Op, Std450};
use spirant_tree::intrinsic::Operation;
use spirant_tree::*;

use crate::check::Checker;
use crate::opengl::{Port, shapeless_name};

impl Checker {
    /// Stands in for [`Checker::call`].
    pub fn ported_call(&mut self, [at, name_at]: [Pos; 2], name: Name, arguments: &mut [NodeId], port: Port) -> NodeId {
        let called = self.later_name(name).unwrap_or(name);
        let call = self.call(at, name_at, called, arguments);
        let is_built_in = matches!(self.tree[call].kind, NodeKind::Intrinsic { .. });
        let text = &self.context.names[name];
        if is_built_in && text.starts_with("shadow") && !text.ends_with("EXT") {
            self.port_call(call, port);
            return self.as_luminance(call);
        }
        self.port_call(call, port)
    }

    /// What stands for a call that has just been checked.
    fn port_call(&mut self, call: NodeId, port: Port) -> NodeId {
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
            Operation::Sample(sampling)
                if let Type::Texture(texture @ Texture { dim: Dim::Rect, .. }) =
                    self.tree[self.tree[arguments][0]].ty =>
            {
                self.look_up_in_rectangle(call, sampling, texture);
                call
            }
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

    /// The name under which we know a function of an extension.
    fn later_name(&mut self, name: Name) -> Option<Name> {
        let later = match &self.context.names[name] {
            _ if !self.overloads.named(name).is_empty() => return None,
            "textureQueryLOD" => "textureQueryLod".into(),
            text if self.context.has_gpu_shader4 => shapeless_name(text)?,
            _ => return None,
        };
        Some(self.context.names.intern(&later))
    }

    /// `shadow2D` and its kin give the comparison as a luminance (OpenGL 2.1, 3.8.14).
    fn as_luminance(&mut self, lookup: NodeId) -> NodeId {
        self.tree[lookup].ty = Type::FLOAT;
        let mut nodes = self.nodes(self.tree[lookup].at);
        let parts = [nodes.construct(Type::Vector(Scalar::F32, 3), &[lookup]), nodes.floats(&[1.0])];
        nodes.construct(Type::Vector(Scalar::F32, 4), &parts)
    }
}
