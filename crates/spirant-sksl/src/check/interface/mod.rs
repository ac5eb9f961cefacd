//! What a program is to Vulkan: its descriptors, inputs, outputs and entry point.

mod entry;
mod globals;
mod views;

use hashbrown::HashSet;
use spirant_source::{Diagnostic, Message, Name, Pos};
use spirant_tree::{Layout, MatrixOrder, Member, Packing, Qualifier, Storage, Struct, Variable, VariableId};

use super::Checker;

use crate::problems::*;
use crate::report::Span;

#[derive(Default)]
pub struct Interface {
    pub extensions: Vec<String>,
    /// What stands for `u_skRTFlip` until it is known which block holds that.
    pub flip: Option<VariableId>,
    pub per_vertex: Option<VariableId>,
    /// Whether combined samplers are split in two, once there is one.
    pub splits_samplers: Option<bool>,
    /// The block of the loose uniforms.
    uniforms: Option<VariableId>,
    uniforms_end: u32,
    /// The first uniform block that the source declares.
    first_block: Option<VariableId>,
    /// The sets and bindings of blocks.
    bindings: HashSet<(u32, u32)>,
    /// How many child shaders there are.
    children: u32,
    needs_validation: bool,
    views: views::Views,
    /// Why the program has no SPIR-V.
    obstacles: Vec<Diagnostic>,
}

impl Checker {
    /// Notes an error that matters only to SPIR-V, and in a function only if that is called.
    pub(super) fn defer(&mut self, span: Span, problem: impl Message<Self>) {
        let obstacle = self.describe(span, &problem);
        match self.frame.function {
            Some(function) => self.functions[function].obstacles.push(obstacle),
            None => self.interface.obstacles.push(obstacle),
        }
    }

    pub(super) fn lacks_spirv(&mut self, what: &str, span: Span) {
        self.defer(span, NoSpirv { construct: what });
    }

    /// Adds a block that the source does not declare, as yet without members.
    pub(super) fn hidden_block(&mut self, name: &str, qualifier: Qualifier) -> VariableId {
        let name = self.names.intern(name);
        let id = self.tree.structs.push(Struct { name, at: Pos::NONE, members: Vec::new(), is_block: true, qualifier });
        let variable = Variable::new(Name::EMPTY, spirant_tree::Type::Struct(id), qualifier, Pos::NONE);
        let block = self.tree.variables.push(Variable { anonymous: true, ..variable });
        self.shader.interface.push(block);
        block
    }

    /// The block at set 0, binding 0.
    fn uniform_block(&mut self, name: &str) -> VariableId {
        let layout = Layout { packing: Some(Packing::Std140), matrix: Some(MatrixOrder::ColumnMajor), ..Layout::NONE };
        let qualifier = Qualifier { layout: self.tree.add_layout(&layout), ..Qualifier::of(Storage::Uniform) };
        let block = self.interface.uniforms.unwrap_or_else(|| self.hidden_block(name, qualifier));
        *self.interface.uniforms.insert(block)
    }

    /// Adds a member to a block, and gives its index.
    pub(super) fn append_member(&mut self, block: VariableId, member: Member) -> u32 {
        let Some(of) = self.tree.struct_of(self.tree[block].ty) else { return 0 };
        self.tree[of].members.push(member);
        self.tree[of].members.len() as u32 - 1
    }
}
