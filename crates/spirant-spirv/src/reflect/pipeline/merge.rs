//! Joins the reflections of several modules into one, in which each key means what it does for one module.
//!
//! A resource that a module declares exactly as an earlier one did is listed once, with the users of both.

use hashbrown::{HashMap, HashSet};

use crate::reflect::{Binding, Element, Member, Reflection, SpecConstant, Struct, Type};

#[derive(Default)]
pub(super) struct Merger {
    merged: Reflection,
    /// By what they are without their users and the indices of their structures, the latest of earlier modules.
    bindings: HashMap<Binding, usize>,
    push_constants: HashMap<(String, Type), usize>,
    spec_constants: HashSet<SpecConstant>,
}

impl Merger {
    pub fn entry_point_count(&self) -> usize {
        self.merged.entry_points.len()
    }

    pub fn add(&mut self, module: Reflection) {
        let Reflection { mut entry_points, bindings, push_constants, spec_constants, structs, kernel_arguments } =
            module;
        let merged = &mut self.merged;
        let first_entry_point = merged.entry_points.len();
        let rebased = |used_by: &[usize]| Vec::from_iter(used_by.iter().map(|index| index + first_entry_point));
        let mut twins = Twins { fates: vec![Fate::Open; structs.len()], new: &structs, old: &merged.structs };

        let mut new_bindings = Vec::new();
        for binding in bindings {
            let key = Binding { ty: without_index(&binding.ty), used_by: Vec::new(), ..binding.clone() };
            let used_by = rebased(&binding.used_by);
            match self.bindings.get(&key).map(|&index| &mut merged.bindings[index]) {
                Some(old) if twins.unite(&binding.ty, &old.ty) => old.used_by.extend(used_by),
                _ => new_bindings.push((key, binding, used_by)),
            }
        }
        let mut new_blocks = Vec::new();
        for block in push_constants {
            let key = (block.name.clone(), without_index(&block.ty));
            let used_by = rebased(&block.used_by);
            match self.push_constants.get(&key).map(|&index| &mut merged.push_constants[index]) {
                Some(old) if twins.unite(&block.ty, &old.ty) => old.used_by.extend(used_by),
                _ => new_blocks.push((key, block, used_by)),
            }
        }

        let indices = twins.into_indices();
        let renumber = |ty: &mut Type| index_of(&mut ty.element).into_iter().for_each(|it| *it = indices[*it]);
        for (key, mut binding, used_by) in new_bindings {
            renumber(&mut binding.ty);
            self.bindings.insert(key, merged.bindings.len());
            merged.bindings.push(Binding { used_by, ..binding });
        }
        for (key, mut block, used_by) in new_blocks {
            renumber(&mut block.ty);
            block.used_by = used_by;
            self.push_constants.insert(key, merged.push_constants.len());
            merged.push_constants.push(block);
        }
        let first_struct = merged.structs.len();
        for (mut structure, _) in structs.into_iter().zip(&indices).filter(|&(_, &index)| index >= first_struct) {
            structure.members.iter_mut().for_each(|member| renumber(&mut member.ty));
            merged.structs.push(structure);
        }
        let variables = entry_points.iter_mut().flat_map(|entry| entry.inputs.iter_mut().chain(&mut entry.outputs));
        variables.for_each(|variable| renumber(&mut variable.ty));
        merged.entry_points.extend(entry_points);
        merged.kernel_arguments.extend(kernel_arguments);
        merged.spec_constants.extend(spec_constants.iter().filter(|it| !self.spec_constants.contains(*it)).cloned());
        self.spec_constants.extend(spec_constants);
    }

    pub fn finish(mut self) -> Reflection {
        self.merged.bindings.sort_by_key(|binding| (binding.set, binding.binding));
        self.merged.spec_constants.sort_by_key(|constant| constant.id);
        self.merged
    }
}

/// What becomes of a structure of the module that is being added.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Open,
    /// It is the same as this one, which is there already.
    Twin(usize),
    /// It was in a comparison that failed. It is not looked at again, which keeps the time linear.
    Own,
}

/// Finds the structures that an earlier module has too.
struct Twins<'r> {
    fates: Vec<Fate>,
    new: &'r [Struct],
    old: &'r [Struct],
}

impl Twins<'_> {
    /// Whether two types that look alike lead to the same structures. Buffer references may lead round in a circle, so
    /// a pair is taken to be the same until a difference is found.
    fn unite(&mut self, new: &Type, old: &Type) -> bool {
        let mut pending = Vec::from_iter(index(new).zip(index(old)));
        let mut assumed = Vec::new();
        let mut is_same = true;
        while is_same && let Some((new, old)) = pending.pop() {
            if self.fates[new] != Fate::Open {
                is_same = self.fates[new] == Fate::Twin(old);
                continue;
            }
            self.fates[new] = Fate::Twin(old);
            assumed.push(new);
            let [new, old] = [&self.new[new], &self.old[old]];
            let outline = |member: &Member| Member { ty: without_index(&member.ty), ..member.clone() };
            is_same = new.members.iter().map(outline).eq(old.members.iter().map(outline));
            pending.extend(new.members.iter().zip(&old.members).filter_map(|(a, b)| index(&a.ty).zip(index(&b.ty))));
        }
        if !is_same {
            assumed.into_iter().for_each(|new| self.fates[new] = Fate::Own);
        }
        is_same
    }

    /// Where each new structure is in the merged list.
    fn into_indices(self) -> Vec<usize> {
        let mut count = self.old.len();
        let place = |fate| match fate {
            Fate::Twin(old) => old,
            Fate::Open | Fate::Own => {
                count += 1;
                count - 1
            }
        };
        self.fates.into_iter().map(place).collect()
    }
}

/// That of the structure that a type is, or points to.
fn index_of(element: &mut Element) -> Option<&mut usize> {
    match element {
        Element::Struct { index } | Element::Pointer { index: Some(index) } => Some(index),
        _ => None,
    }
}

fn index(ty: &Type) -> Option<usize> {
    index_of(&mut { ty.element }).copied()
}

fn without_index(ty: &Type) -> Type {
    let mut ty = ty.clone();
    index_of(&mut ty.element).into_iter().for_each(|index| *index = 0);
    ty
}
