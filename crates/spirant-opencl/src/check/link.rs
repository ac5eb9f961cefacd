//! Joins the translation units of a program (C99 6.2.2).
//!
//! All units are read into one tree, each with its own names and its own structs. Every use of what a unit only
//! declares is then turned to the definition, whose type must be compatible (C99 6.2.7).

use std::cmp::Reverse;
use std::collections::BTreeMap;

use hashbrown::{HashMap, HashSet};
use spirant_source::{Name, Pos};

use super::Checker;
use crate::limits;
use crate::problems::*;
use crate::tree::{ExprKind, FunctionId, Tree, VariableId};
use crate::types::{RecordId, Type};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Entity {
    Function(FunctionId),
    Variable(VariableId),
}

/// The least of its declarations holds for an entity.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Linkage {
    Internal,
    /// Each unit that defines it keeps its own, as for an `inline` function (C99 6.7.4). Other units may use any.
    Repeatable,
    /// Its definition gives way to an external one.
    Weak,
    External,
}

impl Linkage {
    pub fn of(is_static: bool, is_repeatable: bool, is_weak: bool) -> Self {
        let reasons = [(is_static, Self::Internal), (is_repeatable, Self::Repeatable), (is_weak, Self::Weak)];
        reasons.into_iter().find(|reason| reason.0).map_or(Self::External, |reason| reason.1)
    }
}

#[derive(Clone, Copy)]
struct Declaration {
    entity: Entity,
    linkage: Linkage,
    is_overloadable: bool,
}

#[derive(Default)]
pub struct Linker {
    declared: BTreeMap<Entity, Declaration>,
}

impl Linker {
    pub fn declare(&mut self, entity: Entity, linkage: Linkage, is_overloadable: bool) {
        let known = self.declared.entry(entity).or_insert(Declaration { entity, linkage, is_overloadable });
        known.linkage = known.linkage.min(linkage);
    }
}

/// Compares the types of different units.
struct Matcher<'a> {
    tree: &'a Tree,
    /// Structs that are compatible, or are taken to be while their members are compared.
    alike: HashSet<[RecordId; 2]>,
}

impl Matcher<'_> {
    fn are_compatible(&mut self, mut pending: Vec<(Type, Type)>) -> bool {
        let types = &self.tree.types;
        while let Some(pair) = pending.pop() {
            match pair {
                (a, b) if a == b => {}
                (Type::Pointer(a), Type::Pointer(b)) if types[a].space == types[b].space => {
                    pending.push((types[a].ty, types[b].ty));
                }
                (Type::Array(a, one), Type::Array(b, other)) if one == other || one == 0 || other == 0 => {
                    pending.push((types[a].ty, types[b].ty));
                }
                (Type::Record(a), Type::Record(b)) if !self.alike.insert([a, b]) => {}
                (Type::Record(a), Type::Record(b)) if self.have_one_shape(a, b) => {
                    let fields = types.records[a].fields.iter().zip(&types.records[b].fields);
                    pending.extend(fields.map(|(a, b)| (a.ty.ty, b.ty.ty)));
                }
                _ => {
                    self.alike.clear();
                    return false;
                }
            }
        }
        true
    }

    fn have_one_shape(&self, a: RecordId, b: RecordId) -> bool {
        let [a, b] = [a, b].map(|id| &self.tree.types.records[id]);
        let has_same_offsets = || a.fields.iter().map(|it| it.offset).eq(b.fields.iter().map(|it| it.offset));
        let is_opaque = !a.is_complete || !b.is_complete;
        (a.name, a.is_union) == (b.name, b.is_union) && (is_opaque || (a.size == b.size && has_same_offsets()))
    }

    fn have_one_signature(&mut self, a: FunctionId, b: FunctionId) -> bool {
        let tree = self.tree;
        let [a, b] = [a, b].map(|id| tree.functions[id].parameters.iter().map(|&it| tree.variables[it].ty.ty));
        a.len() == b.len() && self.are_compatible(a.zip(b).collect())
    }

    /// Whether two declarations of one name mean one thing.
    fn meet(&mut self, a: Declaration, b: Declaration) -> bool {
        match (a.entity, b.entity) {
            (Entity::Function(one), Entity::Function(other)) if a.is_overloadable || b.is_overloadable => {
                self.have_one_signature(one, other)
            }
            _ => true,
        }
    }

    fn agree(&mut self, a: Entity, b: Entity) -> bool {
        match (a, b) {
            (Entity::Function(a), Entity::Function(b)) => {
                let results = (self.tree.functions[a].result, self.tree.functions[b].result);
                self.have_one_signature(a, b) && self.are_compatible(vec![results])
            }
            (Entity::Variable(a), Entity::Variable(b)) => {
                let [a, b] = [a, b].map(|id| self.tree.variables[id].ty);
                a.space == b.space && self.are_compatible(vec![(a.ty, b.ty)])
            }
            _ => false,
        }
    }
}

impl Tree {
    fn name_of(&self, entity: Entity) -> (Name, Pos) {
        match entity {
            Entity::Function(id) => (self.functions[id].name, self.functions[id].at),
            Entity::Variable(id) => (self.variables[id].name, self.variables[id].at),
        }
    }

    fn defines(&self, entity: Entity) -> bool {
        match entity {
            Entity::Function(id) => self.functions[id].body.is_some(),
            Entity::Variable(id) => self.variables[id].contents.is_some(),
        }
    }

    /// Makes each use of an entity one of its definition.
    fn redirect(&mut self, definitions: &HashMap<Entity, Entity>) {
        let function = |id: &mut FunctionId| {
            if let Some(&Entity::Function(definition)) = definitions.get(&Entity::Function(*id)) {
                *id = definition;
            }
        };
        let variable = |id: &mut VariableId| {
            if let Some(&Entity::Variable(definition)) = definitions.get(&Entity::Variable(*id)) {
                *id = definition;
            }
        };
        for id in self.expressions.ids() {
            match &mut self.expressions[id].kind {
                ExprKind::Call(id, _) => function(id),
                ExprKind::Variable(id) => variable(id),
                _ => {}
            }
        }
        for id in self.functions.ids() {
            self.functions[id].callees.iter_mut().for_each(|(callee, _)| function(callee));
        }
        for id in self.variables.ids() {
            self.variables[id].contents.iter_mut().flat_map(|it| it.pointers.values_mut()).for_each(variable);
        }
    }
}

impl Checker<'_> {
    /// Finds the definitions of what the units declare. Only the use of something that has none is an error.
    pub fn link(&mut self) -> Result<()> {
        let mut declared: Vec<_> = self.linker.declared.values().copied().collect();
        declared.retain(|it| it.linkage != Linkage::Internal);
        declared.sort_by_key(|it| (!self.tree.defines(it.entity), Reverse(it.linkage)));
        let mut matcher = Matcher { tree: &self.tree, alike: HashSet::new() };
        let mut defined = HashMap::<Name, Vec<Declaration>>::new();
        let mut definitions = HashMap::new();
        for it in declared {
            let (name, at) = self.tree.name_of(it.entity);
            let is_definition = self.tree.defines(it.entity);
            let namesakes = defined.entry(name).or_default();
            match namesakes.iter().find(|&&other| matcher.meet(it, other)) {
                None => namesakes.extend(is_definition.then_some(it)),
                Some(_) if is_definition && it.linkage == Linkage::Repeatable => {}
                Some(_) if is_definition && it.linkage == Linkage::External => {
                    return self.fail(at, Redefined { name });
                }
                Some(other) if matcher.agree(it.entity, other.entity) => {
                    _ = definitions.insert(it.entity, other.entity)
                }
                Some(_) => return self.fail(at, ConflictingType { name }),
            }
            limits::OVERLOADS.check(namesakes.len(), at)?;
        }
        if !definitions.is_empty() {
            self.tree.redirect(&definitions);
        }
        self.tree.needs.pointer_bytes |= self.tree.is_given_pointers();
        self.check_calls()
    }
}
