//! Descriptor sets and bindings.

use hashbrown::HashMap;
use spirant_tree::{GenericKind, LayoutFlags, Opaque, Stage, Storage, TextureKind, Tree, Type, Variable, VariableId};

use super::slots::Slots;
use super::{Numbering, ResourceKind, interface_name};
use crate::Api;
use crate::layout::{BINDING_END, SET_END};
use crate::link::live::live_variables;
use crate::link::stages::declared;
use crate::link::{Linker, Unit, problems::*};

/// One stage's declaration of a uniform or a buffer.
#[derive(Clone, Copy)]
pub(super) struct Uniform {
    pub stage: Stage,
    pub id: VariableId,
    pub is_live: bool,
}

pub fn kind_of(tree: &Tree, variable: &Variable) -> Option<ResourceKind> {
    Some(match tree.innermost(variable.ty) {
        Type::Texture(texture) => match texture.kind {
            TextureKind::Combined => ResourceKind::CombinedSampler,
            TextureKind::Sampler => ResourceKind::Sampler,
            TextureKind::Separate | TextureKind::Subpass => ResourceKind::Texture,
            TextureKind::Image | TextureKind::Attachment => ResourceKind::Image,
        },
        Type::Struct(_) if variable.qualifier.storage == Storage::Buffer => ResourceKind::StorageBuffer,
        Type::Struct(_) => ResourceKind::UniformBuffer,
        Type::Opaque(Opaque::AccelerationStructure) => ResourceKind::AccelerationStructure,
        Type::Generic(id) if tree[id].kind == GenericKind::Tensor => ResourceKind::Tensor,
        _ => return None,
    })
}

impl Linker<'_> {
    /// In each stage, those that state more of their place come first, so that it is kept for them.
    pub(super) fn uniforms_in_order(&self, stages: &[Unit]) -> Vec<Uniform> {
        let (tree, mut all) = (&*self.tree, Vec::new());
        let layout_of = |id: VariableId| &tree[tree[id].qualifier.layout];
        let unbound = LayoutFlags::PUSH_CONSTANT | LayoutFlags::SHADER_RECORD | LayoutFlags::DESCRIPTOR_HEAP;
        let unstated = |id| (layout_of(id).binding.is_none(), layout_of(id).set.is_none());
        let is_resolver = self.numbering() == Numbering::Resolver;
        for Unit { shader, .. } in stages {
            let mut ids = declared(tree, shader, Storage::is_uniform_or_buffer);
            ids.retain(|&id| !layout_of(id).has(unbound));
            ids.sort_by_key(|&id| (unstated(id), id));
            let wants_one = self.options.mapping.auto_bindings && ids.iter().any(|&id| layout_of(id).binding.is_none());
            let live = (wants_one || is_resolver).then(|| live_variables(tree, shader));
            let is_live = |id| live.as_ref().is_none_or(|live| live[id]);
            all.extend(ids.into_iter().map(|id| Uniform { stage: shader.stage, id, is_live: is_live(id) }));
        }
        if is_resolver {
            all.sort_by_key(|uniform| (!uniform.is_live, unstated(uniform.id)));
        }
        all
    }

    /// The declarations of one name in one set share a binding.
    pub(super) fn bind(&mut self, uniforms: &[Uniform]) {
        let (mapping, numbering) = (self.options.mapping, self.numbering());
        let is_opengl = self.options.api == Api::OpenGl;
        let counts_kinds_apart = mapping.bindings_per_kind || is_opengl && numbering == Numbering::Resolver;
        let mut uniforms = uniforms.to_vec();
        uniforms.sort_by_key(|uniform| {
            let is_stated = self.tree[self.tree[uniform.id].qualifier.layout].binding.is_some();
            (!is_stated, !is_stated && !uniform.is_live)
        });
        let mut taken = HashMap::<_, Slots>::new();
        let mut named = HashMap::new();
        for Uniform { stage, id, is_live } in uniforms {
            let variable = self.tree[id];
            let stated = self.tree[variable.qualifier.layout];
            let set = stated.set.or(mapping.default_set(stage)).unwrap_or(0);
            let binding = kind_of(self.tree, &variable).and_then(|kind| {
                let slots = taken.entry((set, counts_kinds_apart.then_some(kind))).or_default();
                let count = if is_opengl { self.tree.element_count(variable.ty).max(1) } else { 1 };
                let base = mapping.shift(stage, kind, set);
                let key = (set, kind, interface_name(self.tree, id));
                let is_wanted = mapping.auto_bindings && (is_live || numbering == Numbering::Program);
                let binding = match stated.binding {
                    Some(binding) => binding.saturating_add(base),
                    None => named.get(&key).copied().or_else(|| is_wanted.then(|| slots.find(base, count)))?,
                };
                slots.reserve(binding, count);
                named.entry(key).or_insert(binding);
                Some(binding)
            });
            let numbers = [("binding", binding, stated.binding, BINDING_END), ("set", Some(set), stated.set, SET_END)];
            for (what, ..) in numbers.into_iter().filter(|&(_, new, old, end)| new != old && new >= Some(end)) {
                let name = interface_name(self.tree, id);
                self.note(variable.at, MappedOutOfRange { what, name });
                self.note(variable.at, AssignedOutOfRange { what, name });
            }
            self.edit_layout(id, |layout| (layout.set, layout.binding) = (Some(set), binding.or(layout.binding)));
        }
    }
}
