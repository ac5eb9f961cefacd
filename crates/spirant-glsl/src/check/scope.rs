//! What names mean (GLSL 4.60, 4.2). A name's current meaning sits in a vector, and leaving a scope puts back what it
//! hid.

use hashbrown::HashSet;
use spirant_source::{IndexVec, Name};
use spirant_tree::{Storage, Type, VariableId};

use super::Checker;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    Variable(VariableId),
    /// A member of a block that has no instance name.
    Member {
        block: VariableId,
        index: u32,
    },
    /// A struct, a buffer reference or a buffer type.
    Type(Type),
    /// The name of a block, which is reserved but cannot be used.
    BlockName(Storage),
    /// One or more functions of the user's; [`Checker::overloads`] lists them.
    Functions,
}

#[derive(Clone, Copy, Debug)]
pub struct Binding {
    pub symbol: Symbol,
    /// [`Scopes::BUILT_IN`], [`Scopes::GLOBAL`], or more for each scope within.
    pub level: u32,
}

#[derive(Default)]
pub struct Scopes {
    bindings: IndexVec<Name, Option<Binding>>,
    /// What each local declaration replaced.
    hidden: Vec<(Name, Option<Binding>)>,
    /// The length of `hidden` when each open scope began.
    starts: Vec<usize>,
    poisoned: HashSet<VariableId>,
}

impl Scopes {
    pub const BUILT_IN: u32 = 0;
    pub const GLOBAL: u32 = 1;

    #[inline]
    pub fn level(&self) -> u32 {
        Self::GLOBAL + self.starts.len() as u32
    }

    #[inline]
    pub fn is_global(&self) -> bool {
        self.starts.is_empty()
    }

    pub fn enter(&mut self) {
        self.starts.push(self.hidden.len());
    }

    pub fn leave(&mut self) {
        let Some(start) = self.starts.pop() else { return };
        for (name, binding) in self.hidden.drain(start..).rev() {
            self.bindings[name] = binding;
        }
    }

    /// What a name has been declared as. Built-ins that nothing has used yet are not here: see [`Checker::look_up`].
    #[inline(always)]
    pub fn find(&self, name: Name) -> Option<Binding> {
        self.binding(name).copied()
    }

    #[inline(always)]
    pub fn binding(&self, name: Name) -> Option<&Binding> {
        self.bindings.get(name)?.as_ref()
    }

    /// What a name means in the innermost scope itself.
    #[inline]
    pub fn find_here(&self, name: Name) -> Option<Symbol> {
        self.find(name).filter(|binding| binding.level == self.level()).map(|binding| binding.symbol)
    }

    /// Gives a name a meaning in the innermost scope, whether or not it had one.
    #[inline(always)]
    pub fn bind(&mut self, name: Name, symbol: Symbol) {
        let level = self.level();
        let before = self.bindings.entry(name).replace(Binding { symbol, level });
        if !self.is_global() {
            self.hidden.push((name, before));
        }
    }

    /// Gives a name a meaning for the rest of the unit, from within any scope.
    pub fn bind_at(&mut self, level: u32, name: Name, symbol: Symbol) {
        *self.bindings.entry(name) = Some(Binding { symbol, level });
    }

    /// Every name that has a meaning now.
    pub fn visible(&self) -> impl Iterator<Item = (Name, Symbol)> {
        self.bindings.iter().filter_map(|(name, binding)| Some((name, binding.as_ref()?.symbol)))
    }

    #[cold]
    pub fn poison(&mut self, variable: VariableId) {
        self.poisoned.insert(variable);
    }

    #[inline]
    pub fn is_poisoned(&self, variable: VariableId) -> bool {
        !self.poisoned.is_empty() && self.poisoned.contains(&variable)
    }
}

impl Checker {
    /// What a name means, declaring a built-in variable on its first use.
    #[inline(always)]
    pub fn look_up(&mut self, name: Name) -> Option<Binding> {
        match self.scopes.find(name) {
            None if self.has_built_in_prefix(name) => self.look_up_built_in(name),
            found => found,
        }
    }

    #[inline(never)]
    fn look_up_built_in(&mut self, name: Name) -> Option<Binding> {
        self.declare_built_in(name);
        self.scopes.find(name)
    }

    /// Declares a name that is not a function's in the innermost scope. It fails if the name is taken there.
    #[inline(always)]
    pub fn declare_name(&mut self, name: Name, symbol: Symbol) -> bool {
        let is_free = match self.scopes.find_here(name) {
            Some(Symbol::Functions) => self.has_separate_function_names(),
            Some(_) => false,
            None => !(self.scopes.is_global() && self.protects_built_in_functions() && self.is_builtin_function(name)),
        };
        if is_free {
            self.scopes.bind(name, symbol);
        }
        is_free
    }

    /// In GLSL 1.10 a variable and a function may share a name.
    pub fn has_separate_function_names(&self) -> bool {
        self.context.version == 110
    }

    /// From ESSL 3.00 on, nothing global may take the name of a built-in function.
    pub fn protects_built_in_functions(&self) -> bool {
        self.context.is_es() && self.context.version >= 300
    }
}
