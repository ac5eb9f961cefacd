//! `--auto-sampled-textures`: samplers disappear, and each texture becomes a combined sampler.

use spirant_tree::{NodeKind, Shader, TextureKind, Tree, Type};

fn is_sampler(tree: &Tree, ty: Type) -> bool {
    tree.texture_of(ty).is_some_and(|texture| texture.kind == TextureKind::Sampler)
}

fn combine(ty: &mut Type) {
    if let Type::Texture(texture) = ty
        && texture.kind == TextureKind::Separate
    {
        texture.kind = TextureKind::Combined;
    }
}

pub fn combine_textures(tree: &mut Tree, shader: &mut Shader) {
    shader.interface.retain(|&id| !is_sampler(tree, tree[id].ty));
    tree.variables.ids().for_each(|id| combine(&mut tree[id].ty));
    tree.arrays.ids().for_each(|id| combine(&mut tree[id].element));
    for id in tree.functions.ids() {
        let mut parameters = std::mem::take(&mut tree[id].parameters);
        parameters.retain(|&parameter| !is_sampler(tree, tree[parameter].ty));
        tree[id].parameters = parameters;
    }
    // Operands come before the nodes that hold them.
    for id in tree.nodes.ids() {
        combine(&mut tree[id].ty);
        match (tree[id].kind, tree[id].ty) {
            (NodeKind::Construct(arguments), Type::Texture(_)) if arguments.len() == 2 => {
                tree[id] = tree[tree[arguments][0]]
            }
            (NodeKind::Call(function, arguments), _) => {
                let kept: Vec<_> =
                    tree[arguments].iter().copied().filter(|&argument| !is_sampler(tree, tree[argument].ty)).collect();
                tree[id].kind = NodeKind::Call(function, tree.add_list(&kept));
            }
            _ => {}
        }
    }
}
