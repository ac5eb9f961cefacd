//! Descriptor sets and bindings.

use std::collections::BTreeMap;

use hashbrown::HashMap;
use spirant_tree::{GenericKind, LayoutFlags, Opaque, Shader, Storage, TextureKind, Tree, Type, Variable, VariableId};

use super::{ResourceKind, interface_name};
use crate::Api;
use crate::layout::{BINDING_END, SET_END};
use crate::link::live::live_variables;
use crate::link::{Linker, problems::*};

/// The uniforms and buffers of a stage. Those that state more of their place come first, so that it is kept for them.
pub(super) fn in_binding_order(tree: &Tree, shader: &Shader) -> Vec<VariableId> {
    let unbound = LayoutFlags::PUSH_CONSTANT | LayoutFlags::SHADER_RECORD | LayoutFlags::DESCRIPTOR_HEAP;
    let mut uniforms = shader.interface.clone();
    uniforms.retain(|&id| {
        tree[id].qualifier.storage.is_uniform_or_buffer() && !tree[tree[id].qualifier.layout].has(unbound)
    });
    uniforms.sort_by_key(|&id| {
        let layout = &tree[tree[id].qualifier.layout];
        (layout.binding.is_none(), layout.set.is_none(), id)
    });
    uniforms
}

fn kind_of(tree: &Tree, variable: &Variable) -> Option<ResourceKind> {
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

/// The numbers that are taken, as disjoint runs: the end of each by its start.
#[derive(Default)]
pub(super) struct Slots(BTreeMap<u32, u32>);

impl Slots {
    pub fn reserve(&mut self, mut start: u32, count: u32) {
        let mut end = start.saturating_add(count);
        while let Some((&other_start, &other_end)) = self.0.range(..=end).next_back().filter(|run| *run.1 >= start) {
            self.0.remove(&other_start);
            (start, end) = (start.min(other_start), end.max(other_end));
        }
        self.0.insert(start, end);
    }

    /// The first run of `count` free numbers from `base` on.
    pub fn find(&self, base: u32, count: u32) -> u32 {
        let mut start = self.0.range(..=base).next_back().map_or(base, |(_, &end)| end.max(base));
        for (&taken, &end) in self.0.range(start..) {
            if taken >= start.saturating_add(count) {
                break;
            }
            start = end;
        }
        start
    }
}

impl Linker<'_> {
    pub(super) fn bind(&mut self, shader: &Shader, uniforms: &[VariableId]) {
        let mapping = self.options.mapping;
        let default_set = mapping.default_set(shader.stage).unwrap_or(0);
        let wants_one = |&id: &VariableId| self.tree[self.tree[id].qualifier.layout].binding.is_none();
        let live = (mapping.auto_bindings && uniforms.iter().any(wants_one)).then(|| live_variables(self.tree, shader));
        let mut taken = HashMap::<_, Slots>::new();
        for &id in uniforms {
            let variable = self.tree[id];
            let stated = self.tree[variable.qualifier.layout];
            let set = stated.set.unwrap_or(default_set);
            let binding = kind_of(self.tree, &variable).and_then(|kind| {
                let slots = taken.entry((set, mapping.bindings_per_kind.then_some(kind))).or_default();
                let is_opengl = self.options.api == Api::OpenGl;
                let count = if is_opengl { self.tree.element_count(variable.ty).max(1) } else { 1 };
                let base = mapping.shift(shader.stage, kind, set);
                let binding = match stated.binding {
                    Some(binding) => binding.saturating_add(base),
                    None => live.as_ref().filter(|live| live[id]).map(|_| slots.find(base, count))?,
                };
                slots.reserve(binding, count);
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
