//! Relaxed Vulkan rules (`GL_EXT_vulkan_glsl_relaxed`), which let shaders that were written for OpenGL through.
//!
//! Loose uniforms and atomic counters become members of blocks that are made up for them, and the samplers within
//! structs become variables of their own.

mod calls;
mod opaque_members;

use spirant_source::{Name, Pos};
use spirant_tree::*;

use super::scope::Scopes;
use super::{Checker, Initializer, Symbol};
use crate::Backing;
use crate::check::problems::*;

const UNIFORM_BLOCK: &str = "gl_DefaultUniformBlock";
const PORTED_UNIFORM_BLOCK: &str = "LooseUniforms";
const COUNTER_BLOCK: &str = "gl_AtomicCounterBlock";

/// The blocks that have been made up, each with what it gathers.
#[derive(Default)]
pub struct DefaultBlocks(Vec<(Gathered, VariableId, StructId)>);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Gathered {
    Uniforms,
    /// The atomic counters with this binding.
    Counters(Option<u32>),
}

impl Checker {
    /// Moves a uniform that Vulkan does not allow outside a block into one. False if it can stay.
    pub fn gather_uniform(&mut self, declared: Variable, initializer: Option<&Initializer>) -> bool {
        let Variable { name, ty, mut qualifier, at, .. } = declared;
        let is_counter = self.tree.innermost(ty) == Type::Opaque(Opaque::AtomicCounter);
        if !self.scopes.is_global() || self.tree.is_opaque(ty) && !is_counter {
            return false;
        }
        let layout = self.tree[qualifier.layout];
        if layout.location.is_some() {
            self.report(at, LocationIgnored { name });
            self.edit_layout(&mut qualifier, |layout| layout.location = None);
        }
        if let Some(initializer) = initializer {
            if let &Initializer::Value(value) = initializer {
                self.adopt_lengths(ty, self.tree[value].ty);
            }
            self.report(at, InitializerIgnored { name });
        }
        self.check_dimensions(at, ty, qualifier, false);
        self.check_typed_layout(at, ty, qualifier);
        let mut member = Member { name, ty, qualifier, at, hidden: false };
        if is_counter {
            member.ty = self.tree.with_innermost(ty, Type::UINT);
            member.qualifier.storage = Storage::Buffer;
            member.qualifier.flags |= Flags::COHERENT | Flags::VOLATILE;
            self.edit_layout(&mut member.qualifier, |layout| layout.binding = None);
        }
        if self.is_new_uniform(&member) {
            for opaque in self.opaque_members(Variable { ty: member.ty, ..declared }) {
                self.add_variable(opaque);
            }
            self.gather(if is_counter { Gathered::Counters(layout.binding) } else { Gathered::Uniforms }, member);
        }
        true
    }

    /// For the state of OpenGL, such as `gl_ModelViewMatrix`.
    pub fn gather_built_in(&mut self, name: Name, ty: Type, qualifier: Qualifier) {
        let qualifier = Qualifier { built_in: None, ..qualifier };
        self.gather(Gathered::Uniforms, Member { name, ty, qualifier, at: Pos::NONE, hidden: false });
    }

    /// Blocks of one name are one resource, so the made-up one gives way to the user's.
    pub fn name_loose_uniforms_apart(&mut self) {
        let Some(&(.., id)) = self.default_blocks.0.iter().find(|block| block.0 == Gathered::Uniforms) else { return };
        if self.scopes.find(self.tree[id].name).is_some() {
            self.tree[id].name = self.context.names.intern(UNIFORM_BLOCK);
        }
    }

    /// A uniform may be declared again with the same type.
    fn is_new_uniform(&mut self, &Member { name, ty, at, .. }: &Member) -> bool {
        let (earlier, qualifier) = match self.scopes.find_here(name) {
            None => return true,
            Some(Symbol::Variable(variable)) => (self.tree[variable].ty, self.tree[variable].qualifier),
            Some(Symbol::Member { block, index }) => {
                let member = self.anonymous_member(block, index);
                (member.ty, member.qualifier)
            }
            Some(_) => {
                self.report_redefinition(at, name, "");
                return false;
            }
        };
        if !self.tree.same_type(earlier, ty) {
            self.report(at, UniformOfOtherType { name, ty: Spelt::Qualified(earlier, qualifier) });
        }
        false
    }

    fn gather(&mut self, gathered: Gathered, member: Member) {
        let known = self.default_blocks.0.iter().find(|(other, ..)| *other == gathered);
        let (block, id) = match known {
            Some(&(_, block, id)) => (block, id),
            None => self.add_default_block(member.at, gathered),
        };
        let index = self.tree[id].members.len() as u32;
        self.tree[id].members.push(member);
        self.scopes.bind_at(Scopes::GLOBAL, member.name, Symbol::Member { block, index });
        if let matrix @ Some(_) = self.tree[member.qualifier.layout].matrix {
            self.tree[block].qualifier.layout =
                self.tree.edited_layout(self.tree[block].qualifier.layout, |layout| layout.matrix = matrix);
        }
        if index == 0 {
            self.check_variable_layout(member.at, block);
        }
    }

    fn add_default_block(&mut self, at: Pos, gathered: Gathered) -> (VariableId, StructId) {
        let options = &self.context.options;
        let mut layout =
            Layout { flags: LayoutFlags::DEFAULT_BLOCK, matrix: Some(MatrixOrder::ColumnMajor), ..Layout::NONE };
        let (name, storage) = match gathered {
            Gathered::Uniforms => {
                let chosen = options.relaxed_blocks.uniforms.as_ref();
                (layout.set, layout.binding) = chosen.map(|&(_, set, binding)| (set, binding)).unzip();
                layout.packing = Some(Packing::Std140);
                let default = if self.context.is_ported() { PORTED_UNIFORM_BLOCK } else { UNIFORM_BLOCK };
                (chosen.map_or(default, |(name, ..)| name).to_owned(), Storage::Uniform)
            }
            Gathered::Counters(binding) => {
                let chosen = options.relaxed_blocks.counters.as_ref();
                (layout.set, layout.binding) =
                    (chosen.map(|&(_, set)| set), binding.filter(|_| !self.context.sequel.assigns_bindings));
                layout.packing = Some(Packing::Std430);
                (
                    format!("{}_{}", chosen.map_or(COUNTER_BLOCK, |(name, _)| name), binding.unwrap_or(0)),
                    Storage::Buffer,
                )
            }
        };
        let name = self.context.names.intern(&name);
        let mut qualifier = Qualifier { layout: self.tree.add_layout(&layout), ..Qualifier::of(storage) };
        if gathered == Gathered::Uniforms {
            self.apply_backing(name, &mut qualifier);
        }
        let id = self.tree.structs.push(Struct { name, at, members: Vec::new(), is_block: true, qualifier });
        let block =
            Variable { anonymous: true, ..Variable::new(self.anonymous_name(), Type::Struct(id), qualifier, at) };
        let block = self.tree.variables.push(block);
        self.shader.interface.push(block);
        self.default_blocks.0.push((gathered, block, id));
        (block, id)
    }

    /// Stores a uniform or buffer block where the options say.
    pub fn apply_backing(&mut self, block: Name, qualifier: &mut Qualifier) {
        let backings = &self.context.options.relaxed_blocks.backings;
        let Some(&(_, backing)) = backings.iter().rfind(|(name, _)| *name == self.context.names[block]) else { return };
        if !self.context.is_relaxed_vulkan() || !qualifier.storage.is_uniform_or_buffer() {
            return;
        }
        qualifier.storage = if backing == Backing::Buffer { Storage::Buffer } else { Storage::Uniform };
        self.edit_layout(qualifier, |layout| {
            layout.flags.set(LayoutFlags::PUSH_CONSTANT, backing == Backing::PushConstant);
            match backing {
                Backing::Uniform if layout.packing == Some(Packing::Std430) => layout.packing = Some(Packing::Std140),
                Backing::PushConstant => (layout.set, layout.binding) = (None, None),
                _ => {}
            }
        });
    }
}
