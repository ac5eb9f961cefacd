//! The blocks that relaxed Vulkan rules gather loose uniforms in. All units and stages end up with the same members.

use hashbrown::HashMap;
use spirant_source::Reach;
use spirant_tree::{LayoutFlags, Member, NodeKind, StructId, Tree, Type, VariableId};

use super::Pairing;
use crate::link::{Linker, problems::*};
use crate::spelling::{classic_type, stage_name};

fn default_blocks(tree: &Tree, interface: &[VariableId]) -> Vec<StructId> {
    let variables = interface.iter().map(|&id| &tree[id]);
    let defaults = variables.filter(|variable| tree[variable.qualifier.layout].has(LayoutFlags::DEFAULT_BLOCK));
    defaults.filter_map(|variable| tree.struct_of(variable.ty)).collect()
}

impl Linker<'_> {
    /// Gives the default blocks among `ours` and `theirs` the members of both, ours first.
    pub(in crate::link) fn merge_default_blocks(
        &mut self,
        pairing: Pairing,
        ours: &[VariableId],
        theirs: &[VariableId],
    ) {
        let ours = default_blocks(self.tree, ours);
        for second in default_blocks(self.tree, theirs) {
            if let Some(&first) = ours.iter().find(|&&first| self.tree[first].name == self.tree[second].name) {
                self.merge_members(pairing, first, second);
                self.aliases.default_blocks.push((first, second));
            }
        }
        for &(first, second) in &self.aliases.default_blocks {
            let added = self.tree[first].members[self.tree[second].members.len()..].to_vec();
            self.tree[second].members.extend(added);
        }
    }

    fn merge_members(&mut self, pairing: Pairing, first: StructId, second: StructId) {
        let mut indices: HashMap<_, _> = self.tree[first].members.iter().map(|member| member.name).zip(0..).collect();
        let mut moved = Vec::new();
        for member in std::mem::take(&mut self.tree[second].members) {
            let index = *indices.entry(member.name).or_insert_with(|| {
                self.tree[first].members.push(member);
                self.tree[first].members.len() as u32 - 1
            });
            let earlier = self.tree[first].members[index as usize];
            if !self.tree.same_type(earlier.ty, member.ty) {
                self.report_loose_mismatch(pairing, &earlier, &member);
            }
            moved.push(index);
        }
        self.tree[second].members = self.tree[first].members.clone();
        for node in self.tree.nodes.ids() {
            if let NodeKind::Member { base, index } = self.tree[node].kind
                && self.tree[base].ty == Type::Struct(second)
                && let Some(&index) = moved.get(index as usize)
            {
                self.tree[node].kind = NodeKind::Member { base, index };
            }
        }
    }

    fn report_loose_mismatch(&mut self, pairing: Pairing, earlier: &Member, later: &Member) {
        let stages = pairing.stages();
        let [first, second] = [(earlier, stages[0]), (later, stages[1])].map(|(member, stage)| {
            let ty = classic_type(self.tree, self.names, member.ty, member.qualifier);
            format!("\"{ty}\" in stage {}", stage_name(stage))
        });
        self.report(
            pairing.subject(),
            later.at,
            LooseUniformMismatch { name: later.name, first: &first, second: &second },
        )
        .label(earlier.at.reaching(Reach::Declaration), "the other declaration");
    }
}
