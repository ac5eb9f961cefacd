//! Finding the global declarations that two units or stages have in common.

use hashbrown::HashMap;
use spirant_source::{Name, Reach};
use spirant_tree::{Layout, LayoutFlags, Stage, Storage, Tree, VariableId};

use crate::Api;
use crate::link::map::{interface_name, is_per_vertex, stated_locations};
use crate::link::sizes::{learn_lengths, overruns};
use crate::link::{Linker, Subject, problems::*};
use crate::spelling::classic_type;

/// Where two lists of declarations come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pairing {
    Units(Stage),
    /// The uniforms of all earlier stages, of which the first is named, and those of one more.
    Uniforms(Stage, Stage),
    /// The outputs of a stage and the inputs of the next.
    Varyings(Stage, Stage),
}

impl Pairing {
    pub(super) fn stages(self) -> [Stage; 2] {
        match self {
            Self::Units(stage) => [stage; 2],
            Self::Uniforms(first, second) | Self::Varyings(first, second) => [first, second],
        }
    }

    /// The subject of a message on two declarations.
    pub(super) fn subject(self) -> Subject {
        let [first, second] = self.stages();
        if let Self::Uniforms(..) = self { Subject::Stage(second) } else { Subject::Stages(first, second) }
    }

    /// The subject of a message on the merged list.
    fn whole(self) -> Subject {
        if let Self::Uniforms(..) = self { Subject::Program } else { Subject::Stage(self.stages()[0]) }
    }
}

/// What two declarations of one name have to do with each other.
enum Kinship {
    /// They declare one thing, and must be alike.
    ByName,
    /// They state the same place. What must then agree is the subject of `matching`.
    ByPlace,
    /// They state different places.
    None,
}

/// A binding without a set is in set 0.
fn stated_set(layout: &Layout) -> Option<u32> {
    layout.set.or(layout.binding.map(|_| 0))
}

/// The declarations so far, by the names that they can be matched or clash by.
#[derive(Default)]
struct Declared {
    /// Blocks of different interfaces may share a name.
    blocks: HashMap<(Name, Storage), VariableId>,
    instances: HashMap<Name, VariableId>,
    anonymous_members: HashMap<Name, VariableId>,
    push_constants: Option<VariableId>,
}

impl Declared {
    fn of(tree: &Tree, pairing: Pairing, interface: &[VariableId]) -> Self {
        let mut declared = Self::default();
        for &id in interface.iter().rev() {
            let variable = &tree[id];
            if tree.is_block(variable.ty) {
                declared.blocks.insert(block_key(tree, pairing, id), id);
            }
            if !variable.anonymous {
                declared.instances.insert(variable.name, id);
            } else if let Some(block) = tree.struct_of(variable.ty) {
                declared.anonymous_members.extend(tree[block].members.iter().map(|member| (member.name, id)));
            }
            if tree[variable.qualifier.layout].has(LayoutFlags::PUSH_CONSTANT) {
                declared.push_constants = Some(id);
            }
        }
        declared
    }

    fn counterpart(&self, tree: &Tree, pairing: Pairing, id: VariableId) -> Option<VariableId> {
        let is_block = tree.is_block(tree[id].ty);
        let by_type = is_block.then(|| self.blocks.get(&block_key(tree, pairing, id))).flatten();
        let is_alike = |&&other: &&VariableId| {
            let are_apart =
                is_block && tree.is_block(tree[other].ty) && interface_name(tree, other) != interface_name(tree, id);
            !are_apart
                && (matches!(pairing, Pairing::Units(_))
                    || interface(tree, pairing, other) == interface(tree, pairing, id))
        };
        by_type.or_else(|| self.instances.get(&tree[id].name).filter(is_alike)).copied()
    }
}

fn interface(tree: &Tree, pairing: Pairing, id: VariableId) -> Storage {
    if let Pairing::Varyings(..) = pairing { Storage::In } else { tree[id].qualifier.storage }
}

fn block_key(tree: &Tree, pairing: Pairing, id: VariableId) -> (Name, Storage) {
    (interface_name(tree, id), interface(tree, pairing, id))
}

impl Linker<'_> {
    /// Checks each of `theirs` against its counterpart among `ours`, or else appends it. Returns the pairs.
    pub(in crate::link) fn merge_declarations(
        &mut self,
        pairing: Pairing,
        ours: &mut Vec<VariableId>,
        theirs: &[VariableId],
    ) -> Vec<(VariableId, VariableId)> {
        let declared = Declared::of(self.tree, pairing, ours);
        let mut pairs = Vec::new();
        for &second in theirs {
            let namesake = declared.counterpart(self.tree, pairing, second);
            match namesake.map(|first| (first, self.kinship(pairing, first, second))) {
                Some((first, Kinship::ByName)) => {
                    self.complete(pairing, first, second);
                    self.compare(pairing, first, second);
                    pairs.push((first, second));
                }
                Some((first, Kinship::ByPlace)) => {
                    self.complete(pairing, first, second);
                    pairs.push((first, second));
                }
                Some((_, Kinship::None)) => ours.push(second),
                None => {
                    self.check_clashes(pairing, &declared, second);
                    ours.push(second);
                }
            }
        }
        pairs
    }

    fn binds_by_place(&self) -> bool {
        self.matches_by_place() && self.options.api == Api::Vulkan
    }

    fn kinship(&self, pairing: Pairing, first: VariableId, second: VariableId) -> Kinship {
        let (tree, stages) = (&*self.tree, pairing.stages());
        let by_place = |is_same| if is_same { Kinship::ByPlace } else { Kinship::None };
        match pairing {
            Pairing::Varyings(..) if self.matches_by_place() => {
                let ours = stated_locations(tree, &tree[first], stages[0]);
                let theirs = stated_locations(tree, &tree[second], stages[1]);
                if ours.is_empty() || theirs.is_empty() { Kinship::ByName } else { by_place(ours == theirs) }
            }
            Pairing::Uniforms(..) if self.binds_by_place() => {
                let [ours, theirs] = [first, second].map(|id| &tree[tree[id].qualifier.layout]);
                let [we_push, they_push] = [ours, theirs].map(|layout| layout.has(LayoutFlags::PUSH_CONSTANT));
                let sets = stated_set(ours).zip(stated_set(theirs));
                match ours.binding.zip(theirs.binding) {
                    _ if we_push || they_push => by_place(we_push == they_push),
                    _ if sets.is_some_and(|(ours, theirs)| ours != theirs) => Kinship::None,
                    Some((ours, theirs)) => by_place(ours == theirs),
                    None => Kinship::ByName,
                }
            }
            _ => Kinship::ByName,
        }
    }

    /// Gives a declaration the parts of its place that only its namesake in another stage states.
    pub(in crate::link) fn share_place(&mut self, from: VariableId, to: VariableId) {
        let stated = self.tree[self.tree[from].qualifier.layout];
        self.edit_layout(to, |layout| {
            if layout.location.is_none() {
                layout.location = stated.location;
                layout.component = stated.component;
            }
            if stated_set(layout).is_none() {
                layout.set = stated.set;
            }
            layout.binding = layout.binding.or(stated.binding);
        });
    }

    /// Fills in what the first declaration leaves open and the second states.
    fn complete(&mut self, pairing: Pairing, first: VariableId, second: VariableId) {
        let (ours, theirs) = (self.tree[first], self.tree[second]);
        self.tree[first].value = ours.value.or(theirs.value);
        if self.matches_by_place() && !matches!(pairing, Pairing::Units(_)) {
            self.share_place(first, second);
            self.share_place(second, first);
        }
        let stated = self.tree[theirs.qualifier.layout];
        self.edit_layout(first, |layout| {
            layout.binding = layout.binding.or(stated.binding);
            layout.location = layout.location.or(stated.location);
        });
        let [our_stage, their_stage] = pairing.stages();
        if is_per_vertex(&ours, our_stage) != is_per_vertex(&theirs, their_stage) {
            return;
        }
        let name = interface_name(self.tree, second);
        let arrays = self.tree.array(ours.ty).zip(self.tree.array(theirs.ty));
        let is_geometry_input = pairing == Pairing::Units(Stage::Geometry) && ours.qualifier.storage == Storage::In;
        if is_geometry_input
            && let Some((ours, open)) = arrays.filter(|(ours, theirs)| !ours.is_unsized() && theirs.is_unsized())
            && open.implicit_length != ours.length.value
        {
            self.report(pairing.whole(), theirs.at, GeometryInputLength { name });
            return;
        }
        let is_overrun = arrays.is_some_and(|(ours, theirs)| overruns(ours, theirs));
        if learn_lengths(self.tree, ours.ty, theirs.ty) || is_overrun {
            self.report(pairing.subject(), theirs.at, IndexBeyondLength { name });
        }
    }

    fn check_clashes(&mut self, pairing: Pairing, declared: &Declared, id: VariableId) {
        let variable = self.tree[id];
        let is_push_constant = self.tree[variable.qualifier.layout].has(LayoutFlags::PUSH_CONSTANT);
        match pairing {
            Pairing::Units(_) if is_push_constant && declared.push_constants.is_some() => {
                self.report(pairing.whole(), variable.at, SeveralPushConstants);
            }
            Pairing::Varyings(..) => return,
            Pairing::Uniforms(..) if self.binds_by_place() => return,
            _ => {}
        }
        let Some(block) = self.tree.struct_of(variable.ty).filter(|_| variable.anonymous) else { return };
        for member in self.tree[block].members.clone() {
            let others = [&declared.instances, &declared.anonymous_members].map(|names| names.get(&member.name));
            for &other in others.into_iter().flatten() {
                if self.tree[other].qualifier.storage == variable.qualifier.storage || !self.tree[other].anonymous {
                    let ty = classic_type(self.tree, self.names, member.ty, member.qualifier);
                    let at = self.tree[other].at;
                    self.report(pairing.whole(), member.at, LinkedMemberNameTaken { name: member.name, ty: &ty })
                        .label(at.reaching(Reach::Declaration), "the other declaration");
                }
            }
        }
    }
}
