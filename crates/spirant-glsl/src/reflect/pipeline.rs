//! The inputs of a program's first stage and the outputs of its last.

use spirant_tree::{Qualifier, Storage, Type, VariableId};

use super::Reflector;
use super::gl_type::gl_type;
use super::list::Resource;
use super::uniforms::member_name;

impl Reflector<'_> {
    pub(super) fn pipeline_variable(&mut self, variable: VariableId) {
        let declared = &self.tree[variable];
        let (ty, qualifier) = (declared.ty, declared.qualifier);
        if !self.options.unwrap_io_blocks {
            return self.add_pipeline_entry(&self.names[declared.name], ty, qualifier);
        }
        // The instances of an array of blocks, one for each vertex, are listed once.
        let ty = if self.tree.is_block(ty) { self.tree.element(ty).unwrap_or(ty) } else { ty };
        self.unwrap(self.interface_name(variable), ty, qualifier);
    }

    fn unwrap(&mut self, name: &str, ty: Type, qualifier: Qualifier) {
        match ty {
            Type::Array(id) if !self.is_leaf(ty) => {
                for index in 0..self.tree[id].length.value.max(1) {
                    if !self.has_room() {
                        break;
                    }
                    self.unwrap(&format!("{name}[{index}]"), self.tree[id].element, qualifier);
                }
            }
            Type::Struct(id) => {
                for member in self.tree[id].members.iter().filter(|member| !member.hidden) {
                    if !self.has_room() {
                        break;
                    }
                    self.unwrap(&member_name(name, &self.names[member.name]), member.ty, qualifier);
                }
            }
            _ => self.add_pipeline_entry(&self.leaf_name(name, ty), ty, qualifier),
        }
    }

    fn add_pipeline_entry(&mut self, name: &str, ty: Type, qualifier: Qualifier) {
        let resource = Resource {
            offset: Some(0),
            gl_type: Some(gl_type(self.tree.innermost(ty))),
            size: self.length(ty),
            block: Some(0),
            ..Resource::default()
        };
        let stage = self.stage_bit();
        let list = if qualifier.storage == Storage::In { &mut self.found.inputs } else { &mut self.found.outputs };
        list.entry(name, |_| resource).stages |= stage;
    }
}
