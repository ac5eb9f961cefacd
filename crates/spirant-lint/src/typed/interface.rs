//! Outputs that nothing writes, and bindings that no descriptor can serve.

use std::collections::BTreeMap;

use spirant_source::{IndexVec, Name, Pos, Reach};
use spirant_tree::*;

use super::Uses;
use crate::Linter;
use crate::problems::*;
use crate::text::Words;

impl Linter<'_> {
    /// Another variant of the shader may write the output under an `#if`. So its name must be nowhere in the text but
    /// where the tree has it.
    pub(super) fn check_outputs(&mut self, tree: &Tree, shader: &Shader, uses: &Uses) {
        let sources = self.sources;
        let mut words = None;
        for &id in shader.interface.iter().filter(|&&id| !uses.is_written[id]) {
            let Variable { name, ty, qualifier, at, anonymous, .. } = tree[id];
            if qualifier.storage != Storage::Out || qualifier.built_in.is_some() || at == Pos::NONE {
                continue;
            }
            let members = tree.struct_of(ty).map_or(&[][..], |block| &tree[block].members);
            if at.is_expanded() || members.iter().any(|member| member.qualifier.built_in.is_some()) {
                continue;
            }
            let words = words.get_or_insert_with(|| Words::of(sources.files().map(|(_, file)| &*file.text)));
            let later = |name: Name| words.count(&self.names[name]).saturating_sub(1);
            let written: u32 =
                if anonymous { members.iter().map(|member| later(member.name)).sum() } else { later(name) };
            if written <= uses.mentions[id] {
                self.report(at, UnwrittenOutput { name: shown_name(tree, id) });
            }
        }
    }

    /// Vulkan, "Shader Resource Interface": the variables that a stage uses on one binding must suit one descriptor.
    pub(super) fn check_bindings(&mut self, tree: &Tree, shader: &Shader) {
        let mut places = BTreeMap::<_, Vec<_>>::new();
        for &id in shader.interface.iter().filter(|&&id| tree[id].at != Pos::NONE) {
            let layout = &tree[tree[id].qualifier.layout];
            if let Some((binding, kind)) = layout.binding.zip(descriptor(tree, &tree[id])) {
                places.entry((layout.set.unwrap_or(0), binding)).or_default().push((id, kind));
            }
        }
        places.retain(|_, resources| resources.len() > 1);
        if places.is_empty() {
            return;
        }
        let is_used = used_variables(tree, shader);
        for ((set, binding), mut resources) in places {
            resources.retain(|&(id, _)| is_used[id]);
            let Some(&(first, other)) = resources.first() else { continue };
            // Arrays of several kinds are how descriptors of a mutable type are reached.
            let are_arrays = |id: VariableId| tree[id].ty.is_array() && tree[first].ty.is_array();
            for (id, kind) in resources.into_iter().filter(|&(id, kind)| kind != other && !are_arrays(id)) {
                let finding = SharedBinding { name: shown_name(tree, id), kind, set, binding };
                if let Some(diagnostic) = self.report(tree[id].at.reaching(Reach::Declaration), finding) {
                    diagnostic.label(tree[first].at.reaching(Reach::Declaration), other);
                }
            }
        }
    }
}

fn shown_name(tree: &Tree, id: VariableId) -> Name {
    tree.struct_of(tree[id].ty).filter(|_| tree[id].anonymous).map_or(tree[id].name, |block| tree[block].name)
}

/// A combined sampler also serves as a texture and as a sampler, so those are one kind.
fn descriptor(tree: &Tree, variable: &Variable) -> Option<&'static str> {
    Some(match (tree.innermost(variable.ty), variable.qualifier.storage) {
        (Type::Struct(_), Storage::Uniform) => "a uniform buffer",
        (Type::Struct(_), Storage::Buffer) => "a storage buffer",
        (Type::Opaque(Opaque::AccelerationStructure), _) => "an acceleration structure",
        (Type::Texture(texture), _) => match (texture.kind, texture.dim) {
            (TextureKind::Image, Dim::Buffer) => "a storage texel buffer",
            (TextureKind::Image, _) => "a storage image",
            (TextureKind::Subpass, _) => "an input attachment",
            (TextureKind::Attachment, _) => return None,
            (_, Dim::Buffer) => "a uniform texel buffer",
            _ => "a texture or a sampler",
        },
        _ => return None,
    })
}

/// Those that the entry point and its callees name.
fn used_variables(tree: &Tree, shader: &Shader) -> IndexVec<VariableId, bool> {
    let mut is_used = IndexVec::filled(tree.variables.len());
    let mut is_called = IndexVec::<FunctionId, bool>::filled(tree.functions.len());
    let mut bodies = Vec::from_iter(shader.entry_point.and_then(|entry| tree[entry].body));
    while let Some(body) = bodies.pop() {
        tree.walk(body, |node| {
            match tree[node].kind {
                NodeKind::Variable(variable) => is_used[variable] = true,
                NodeKind::Call(callee, _) if !std::mem::replace(&mut is_called[callee], true) => {
                    bodies.extend(tree[callee].body);
                }
                _ => {}
            }
            true
        });
    }
    is_used
}
