//! Gives a built-in name its meaning when a program first uses it.

use std::mem::{replace, take};

use spirant_source::{Name, Pos};
use spirant_tree::{BuiltIn, FunctionId, Layout, Member, Qualifier, Size, Storage, Variable, VariableId};

use super::scope::{Home, Slot, Symbol};
use super::{Checker, Rules};
use crate::builtin::variables::{self, Form};
use crate::builtin::{Availability, intrinsics, library};
use crate::modifiers::Words;
use crate::types::Type;
use crate::{Kind, parse};

impl Checker {
    /// Whether the program knows the name of a function, even if its version cannot call it.
    pub(super) fn is_known(&self, availability: Availability) -> bool {
        self.rules.is_trusted
            || match availability {
                Availability::Everywhere | Availability::Es3 => true,
                Availability::Gpu => !self.kind.is_effect(),
                Availability::Compute => self.kind == Kind::Compute,
                Availability::Effects => self.kind.is_effect(),
            }
    }

    pub(super) fn builtin(&mut self, name: Name) -> Option<Symbol> {
        let text = &self.names[name];
        let known = self.builtins.get(name).copied().flatten();
        let is_own = self.rules.is_trusted;
        if text.starts_with('$') && !is_own {
            return None;
        }
        // The compiler makes a fragment shader of a runtime effect.
        let kind = if is_own && self.kind.is_effect() { Kind::Fragment } else { self.kind };
        let symbol = if let Some((ty, form)) = variables::named(text, kind) {
            match form {
                Form::Color(1) if !self.settings.dual_source_blending => return None,
                Form::Flipped(_, reader) if self.flips() && !is_own => {
                    return self.library_function(reader).map(Symbol::Computed);
                }
                _ => known.unwrap_or_else(|| self.builtin_variable(name, ty, form)),
            }
        } else if intrinsics::named(text).iter().any(|row| self.is_known(row.availability)) {
            Symbol::Function(None)
        } else {
            let (_, source) = library::named(text).filter(|&(availability, _)| self.is_known(availability))?;
            known.or_else(|| self.load(name, source))?
        };
        *self.builtins.entry(name) = Some(symbol);
        Some(symbol)
    }

    /// Whether the host says which way up the target is.
    pub(super) fn flips(&self) -> bool {
        self.kind == Kind::Fragment && !self.settings.no_flip
    }

    pub(super) fn library_function(&mut self, name: &str) -> Option<FunctionId> {
        let name = self.names.intern(name);
        match self.trusted(|this| this.builtin(name))? {
            Symbol::Function(function) => function,
            _ => None,
        }
    }

    /// Runs `work` under the rules for the compiler's own code.
    pub(super) fn trusted<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let rules = replace(&mut self.rules, Rules { is_trusted: true, is_es2: false, allows_narrowing: true });
        let result = work(self);
        self.rules = rules;
        result
    }

    /// Compiles the declarations of `name`, out of sight of the program's own.
    fn load(&mut self, name: Name, source: &str) -> Option<Symbol> {
        // Until they are done, the name is that of a function without forms.
        *self.builtins.entry(name) = Some(Symbol::Function(None));
        let outer = (take(&mut self.scopes), take(&mut self.frame));
        self.trusted(|this| parse::program(source, this));
        let symbol = self.scopes.find(name);
        (self.scopes, self.frame) = outer;
        symbol
    }

    fn builtin_variable(&mut self, name: Name, ty: Type, form: Form) -> Symbol {
        let (lowered, plain) = (self.lowered(ty), self.qualifier(ty, Storage::In));
        let add =
            |this: &mut Self, ty, qualifier| this.tree.variables.push(Variable::new(name, ty, qualifier, Pos::NONE));
        let (words, home) = match form {
            Form::Input(meaning) | Form::Flipped(meaning, _) => {
                (Words::IN, Home::Own(add(self, lowered, Qualifier { built_in: Some(meaning), ..plain })))
            }
            Form::Color(index) => {
                // wgpu takes any `Index` as a request for dual-source blending.
                let index = self.settings.dual_source_blending.then_some(index);
                let layout = self.tree.add_layout(&Layout { location: Some(0), index, ..Layout::NONE });
                (Words::OUT, Home::Own(add(self, lowered, Qualifier { storage: Storage::Out, layout, ..plain })))
            }
            Form::Mask { is_output } => {
                let (words, storage) = if is_output { (Words::OUT, Storage::Out) } else { (Words::IN, Storage::In) };
                let array = self.tree.add_array(lowered, Size::fixed(1));
                let qualifier = Qualifier { storage, built_in: Some(BuiltIn::SampleMask), ..plain };
                (words, Home::FirstElement(add(self, array, qualifier)))
            }
            Form::PerVertex(index) => (Words::OUT, Home::Member(self.per_vertex(), index)),
            Form::Flip => {
                let variable = add(self, lowered, plain);
                self.interface.flip = Some(variable);
                (Words::UNIFORM, Home::Own(variable))
            }
            Form::Inexpressible => (Words::IN, Home::Inexpressible(add(self, lowered, plain))),
        };
        Symbol::Variable(self.slots.push(Slot::new(name, ty, words, home)))
    }

    fn per_vertex(&mut self) -> VariableId {
        if let Some(block) = self.interface.per_vertex {
            return block;
        }
        let block = self.hidden_block("sk_PerVertex", Qualifier::of(Storage::Out));
        let members =
            [("sk_Position", Type::FLOAT4, BuiltIn::Position), ("sk_PointSize", Type::FLOAT, BuiltIn::PointSize)];
        for (name, ty, meaning) in members {
            let qualifier = Qualifier { built_in: Some(meaning), ..Qualifier::of(Storage::Out) };
            let name = self.names.intern(name);
            self.append_member(block, Member { name, ty: self.lowered(ty), qualifier, at: Pos::NONE, hidden: false });
        }
        *self.interface.per_vertex.insert(block)
    }
}
