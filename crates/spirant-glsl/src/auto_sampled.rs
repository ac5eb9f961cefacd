//! `--auto-sampled-textures`: every texture becomes a combined sampler, and the separate samplers go.

use spirant_tree::*;

pub(crate) fn combine_textures(tree: &mut Tree, shader: &mut Shader) {
    for id in tree.arrays.ids() {
        combine(&mut tree[id].element);
    }
    for id in tree.variables.ids() {
        combine(&mut tree[id].ty);
    }
    // Operands come before the nodes that have them, so they are combined by then.
    for id in tree.nodes.ids() {
        combine(&mut tree[id].ty);
        match tree[id] {
            Node { kind: NodeKind::Construct(parts), ty: Type::Texture(_), .. } if let [texture, _] = tree[parts] => {
                tree[id] = tree[texture];
            }
            Node { kind: NodeKind::Call(function, arguments), .. } => {
                let kept: Vec<_> =
                    tree[arguments].iter().copied().filter(|&argument| !is_sampler(tree, tree[argument].ty)).collect();
                tree[id].kind = NodeKind::Call(function, tree.add_list(&kept));
            }
            _ => {}
        }
    }
    for id in tree.functions.ids() {
        let mut parameters = std::mem::take(&mut tree[id].parameters);
        parameters.retain(|parameter| !is_sampler(tree, tree[*parameter].ty));
        tree[id].parameters = parameters;
    }
    shader.interface.retain(|&variable| !is_sampler(tree, tree[variable].ty));
}

fn combine(ty: &mut Type) {
    if let Type::Texture(Texture { kind: kind @ TextureKind::Separate, .. }) = ty {
        *kind = TextureKind::Combined;
    }
}

fn is_sampler(tree: &Tree, ty: Type) -> bool {
    tree.texture_of(ty).is_some_and(|texture| texture.kind == TextureKind::Sampler)
}
