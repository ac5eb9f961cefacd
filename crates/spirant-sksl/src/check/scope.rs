//! What names stand for.

use spirant_source::{IndexVec, Name, index};
use spirant_tree::{FunctionId, Values, VariableId};

use super::Checker;
use crate::modifiers::{Keys, Words};
use crate::problems::*;
use crate::report::Span;
use crate::types::Type;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    Variable(SlotId),
    Type(Type),
    /// The latest of the overloads that have a body or a prototype, if there are any besides intrinsics.
    Function(Option<FunctionId>),
    /// A built-in variable that is read by calling this function.
    Computed(FunctionId),
    /// The name of an interface block.
    Block,
    /// A variable whose declaration had an error.
    Failed,
}

index! {
    pub struct SlotId
}

/// A variable as the source sees it.
#[derive(Clone, Copy)]
pub struct Slot {
    pub name: Name,
    pub ty: Type,
    pub words: Words,
    /// The format of a storage texture.
    pub format: Keys,
    pub home: Home,
    pub role: Role,
    pub is_written: bool,
}

/// Where the value of a variable is in the tree.
#[derive(Clone, Copy)]
pub enum Home {
    Own(VariableId),
    Constant(Values),
    Member(VariableId, u32),
    FirstElement(VariableId),
    /// A combined sampler, as a texture and a sampler.
    Split([VariableId; 2]),
    /// A stand-in for a built-in variable that SPIR-V lacks.
    Inexpressible(VariableId),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Plain,
    Parameter,
    /// A constant, even if its value is left for the device to compute.
    Constant,
    /// The index of a loop under the ES2 rules.
    LoopIndex,
}

impl Slot {
    pub fn new(name: Name, ty: Type, words: Words, home: Home) -> Self {
        Self { name, ty, words, format: Keys::empty(), home, role: Role::Plain, is_written: false }
    }
}

/// The visible symbol of each name with the depth of its scope, and what each declaration hides.
#[derive(Default)]
pub struct Scopes {
    visible: IndexVec<Name, Option<(Symbol, u32)>>,
    hidden: Vec<(Name, Option<(Symbol, u32)>)>,
    depth: u32,
}

/// A scope that is yet to be closed.
pub struct Open(usize);

impl Scopes {
    pub fn open(&mut self) -> Open {
        self.depth += 1;
        Open(self.hidden.len())
    }

    pub fn close(&mut self, Open(start): Open) {
        self.depth -= 1;
        self.hidden.drain(start..).rev().for_each(|(name, earlier)| self.visible[name] = earlier);
    }

    pub(super) fn is_global(&self) -> bool {
        self.depth == 0
    }

    pub(super) fn find(&self, name: Name) -> Option<Symbol> {
        self.visible.get(name)?.map(|(symbol, _)| symbol)
    }

    pub(super) fn bind(&mut self, name: Name, symbol: Symbol) {
        let earlier = self.visible.entry(name).replace((symbol, self.depth));
        self.hidden.push((name, earlier));
    }

    /// Every name that the program has declared and can see.
    pub(super) fn visible(&self) -> impl Iterator<Item = (Name, Symbol)> {
        self.visible.iter().filter_map(|(name, meaning)| Some((name, (*meaning)?.0)))
    }

    fn has_here(&self, name: Name) -> bool {
        matches!(self.visible.get(name), Some(&Some((_, depth))) if depth == self.depth)
    }
}

impl Checker {
    pub(super) fn lookup(&mut self, name: Name) -> Option<Symbol> {
        self.scopes.find(name).or_else(|| self.builtin(name))
    }

    /// Declares a name. A global one cannot hide a built-in one.
    pub(super) fn declare(&mut self, name: Name, symbol: Symbol, span: Span) {
        if self.scopes.has_here(name) || self.scopes.is_global() && self.builtin(name).is_some() {
            self.report(span, Redefined { name });
        } else if name != Name::EMPTY {
            self.scopes.bind(name, symbol);
        }
    }

    pub(super) fn declare_slot(&mut self, slot: Slot, span: Span) -> SlotId {
        let id = self.slots.push(slot);
        self.declare(slot.name, Symbol::Variable(id), span);
        id
    }
}
