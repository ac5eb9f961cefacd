//! The rare declarations that depend on how the code uses a variable.

use spirant_source::IndexVec;
use spirant_tree::{NodeKind, Shader, Storage, Texture, TextureFlags, TextureKind, Tree, Type, Variable, VariableId};

use crate::lowerer::Lowerer;

#[derive(Clone, Copy, Default)]
pub(super) struct Use {
    seen: bool,
    /// The first use combines it with a sampler for depth comparison.
    compares_depth: bool,
    outside_entry_point: bool,
}

fn survey(tree: &Tree, shader: &Shader) -> IndexVec<VariableId, Use> {
    let mut uses = IndexVec::<_, Use>::filled(tree.variables.len());
    for &global in &shader.globals {
        let outside =
            matches!(tree[global].kind, NodeKind::Definition(function) if Some(function) != shader.entry_point);
        tree.walk(global, |node| {
            match (tree[node].kind, tree[node].ty) {
                (NodeKind::Variable(variable), _) => {
                    uses[variable].seen = true;
                    uses[variable].outside_entry_point |= outside;
                }
                (NodeKind::Construct(arguments), Type::Texture(_)) => {
                    if let [texture, sampler] = tree[arguments]
                        && let Some(texture) = tree[texture].variable()
                        && tree.texture_of(tree[sampler].ty).is_some_and(Texture::is_shadow)
                    {
                        uses[texture].compares_depth |= !uses[texture].seen;
                    }
                }
                _ => {}
            }
            true
        });
    }
    uses
}

impl Lowerer<'_> {
    fn use_of(&mut self, variable: VariableId) -> Use {
        self.variables.uses.get_or_insert_with(|| survey(self.tree, self.shader))[variable]
    }

    /// A variable as the module declares it.
    pub(super) fn as_declared(&mut self, id: VariableId) -> Variable {
        let mut variable = self.tree[id];
        if let Type::Texture(texture) = &mut variable.ty
            && texture.kind == TextureKind::Separate
            && self.use_of(id).compares_depth
        {
            texture.flags |= TextureFlags::SHADOW;
        }
        variable
    }

    /// Finds the globals that the tree gives no storage. Those that only the entry point uses are its locals.
    pub fn find_shared_temporaries(&mut self) {
        for &id in &self.shader.interface {
            let mut variable = self.tree[id];
            if variable.qualifier.storage == Storage::Temporary && self.use_of(id).outside_entry_point {
                variable.qualifier.storage = Storage::Global;
                let declared = self.declare_variable(id, &variable);
                self.variables.bind(id, declared);
            }
        }
    }
}
