//! The variables, types and functions that a program declares.

use spirant_pp::TokenKind;
use spirant_source::recorder::Role;
use spirant_source::{Name, Pos};

use super::declarator::Declarator;
use super::specifier::Specifiers;
use crate::check::{Checker, Entity, Linkage, Symbol};
use crate::problems::*;
use crate::tree::{Function, FunctionId, Statement, StatementKind, VariableId};
use crate::types::{Qualified, Space, Type};
use crate::{Standard, limits};

impl Checker<'_> {
    pub fn external_declaration(&mut self) -> Result<()> {
        if self.accept(TokenKind::Semicolon) { Ok(()) } else { self.declaration(&mut Vec::new()) }
    }

    pub(super) fn declaration(&mut self, statements: &mut Vec<Statement>) -> Result<()> {
        if self.accept_word("_Static_assert") {
            return self.static_assertion();
        }
        let specifiers = self.specifiers()?;
        while !self.accept(TokenKind::Semicolon) {
            let mut it = self.declarator(&specifiers)?;
            if it.name == Name::EMPTY {
                return self.expected("a name");
            }
            match it.parameters.take() {
                Some(_) if specifiers.is_typedef => return fail(it.at, Forbidden { what: "function types" }),
                Some(parameters) => {
                    let function = self.function(&specifiers, it, &parameters)?;
                    if self.sees(TokenKind::LeftBrace) && self.unit.scopes.is_outermost() {
                        return self.function_body(function, parameters);
                    }
                }
                None if specifiers.is_typedef => {
                    it.ty.align = it.ty.align.max(it.attributes.align);
                    self.declare(it.name, Symbol::Type(it.ty), it.at)?;
                    if self.is_recording() {
                        self.record_name(it.name, it.at, Role::Definition);
                    }
                }
                None => {
                    statements.extend(self.object(&specifiers, &it)?.map(|id| self.leaf(StatementKind::Declare(id))))
                }
            }
            if !self.sees(TokenKind::Semicolon) && !self.accept(TokenKind::Comma) {
                return self.expected("`;`");
            }
        }
        Ok(())
    }

    fn static_assertion(&mut self) -> Result<()> {
        let ([test] | [test, _]) = self.arguments()?[..] else { return self.expected("a condition and a message") };
        if !self.required_integer(test)?.as_bool() {
            return fail(self.tree[test].at, FalseAssertion);
        }
        self.expect(TokenKind::Semicolon)
    }

    pub(super) fn declare(&mut self, name: Name, symbol: Symbol, at: Pos) -> Result<()> {
        match (self.unit.scopes.find_here(name, false), symbol) {
            (Some(Symbol::Type(old)), Symbol::Type(new)) if old == new => {}
            (Some(_), _) if name != Name::EMPTY => return self.fail(at, Redefined { name }),
            _ => self.unit.scopes.declare(name, false, symbol, at),
        }
        Ok(())
    }

    /// Declares a function, or finds its earlier declaration. "Restrictions" says what it may return.
    fn function(&mut self, specifiers: &Specifiers, it: Declarator, parameters: &[VariableId]) -> Result<FunctionId> {
        let Declarator { name, at, ty, attributes, .. } = it;
        let essence = |id: &VariableId| self.tree.types.essence(self.tree.variables[*id].ty.ty);
        let is_same = |id: &FunctionId| {
            self.tree.functions[*id].parameters.iter().map(essence).eq(parameters.iter().map(essence))
        };
        let overloads = self.overloads.get(&name).filter(|_| !self.unit.is_library());
        let known = match (self.unit.scopes.find(name, false), overloads) {
            (_, Some(overloads)) => overloads.iter().copied().find(is_same),
            (Some(Symbol::Function(known)), _) if is_same(&known) && self.tree.functions[known].result == ty.ty => {
                Some(known)
            }
            (Some(_), _) => return self.fail(at, ConflictingType { name }),
            (None, _) => None,
        };
        if (specifiers.is_kernel && ty.ty != Type::Void) || matches!(ty.ty, Type::Array(..) | Type::Image(_)) {
            return fail(at, Forbidden { what: "a result of this type" });
        }
        let id = known.unwrap_or_else(|| {
            self.tree.functions.push(Function {
                name,
                at,
                result: ty.ty,
                parameters: parameters.to_vec(),
                body: None,
                callees: Vec::new(),
                is_kernel: false,
                is_library: self.unit.is_library(),
                is_relaxed: false,
                contracts: false,
                is_pure: false,
                is_bound: false,
                has_jumps: false,
                group_size: None,
                attributes: String::new(),
            })
        });
        if attributes.is_overloadable && known.is_none() {
            let overloads = self.overloads.entry(name).or_default();
            overloads.push(id);
            limits::OVERLOADS.check(overloads.len(), at)?;
        }
        // In the library a name always leads back to the templates, as other types have other definitions.
        if !self.unit.is_library() {
            self.unit.scopes.declare(name, false, Symbol::Function(id), at);
            let linkage = match specifiers.is_kernel {
                true => Linkage::External,
                false => Linkage::of(specifiers.is_static, specifiers.is_inline, attributes.is_weak),
            };
            self.linker.declare(Entity::Function(id), linkage, attributes.is_overloadable);
        }
        let function = &mut self.tree.functions[id];
        function.is_kernel |= specifiers.is_kernel;
        function.group_size = attributes.group_size.or(function.group_size);
        if !attributes.text.is_empty() {
            function.attributes = attributes.text;
        }
        if self.is_recording() {
            let role = if self.sees(TokenKind::LeftBrace) { Role::Definition } else { Role::Declaration };
            self.record_name(name, at, role);
        }
        Ok(id)
    }

    /// The type of a variable with its address space, and whether the variable is static ("Usage for Declaration Scopes
    /// and Variable Types" and "Inference").
    fn storage(&self, ty: Qualified, is_outside: bool, at: Pos) -> Result<(Qualified, bool)> {
        let has_globals = self.session.options.standard >= Standard::V2_0;
        match ty.space {
            _ if matches!(ty.ty, Type::Image(_)) => fail(at, Forbidden { what: "image variables" }),
            Some(Space::Constant) => Ok((ty, true)),
            _ if is_outside && ty.ty == Type::Sampler => Ok((Qualified { space: Some(Space::Constant), ..ty }, true)),
            None | Some(Space::Global) if is_outside && has_globals => {
                Ok((Qualified { space: Some(Space::Global), ..ty }, true))
            }
            None | Some(Space::Private | Space::Local) if !is_outside => Ok((ty, false)),
            _ => fail(at, Forbidden { what: "a variable in this address space here" }),
        }
    }

    /// A static variable that is declared again. Until it has an initializer, its array may get a length.
    fn redeclared(&mut self, id: VariableId, ty: Qualified, at: Pos) -> Result<VariableId> {
        let variable = &mut self.tree.variables[id];
        let name = variable.name;
        match (variable.ty.ty, ty.ty) {
            _ if variable.ty.space != ty.space => return self.fail(at, ConflictingType { name }),
            (Type::Array(old, 0), Type::Array(new, _)) if old == new => variable.ty = ty,
            (Type::Array(old, _), Type::Array(new, 0)) if old == new => {}
            (old, new) if old == new => {}
            _ => return self.fail(at, ConflictingType { name }),
        }
        if variable.initializer.is_some() && self.sees(TokenKind::Equal) {
            return self.fail(at, Redefined { name });
        }
        Ok(id)
    }

    /// Declares a variable, and returns it if there is something to do where it stands. "Initialization" says which may
    /// have an initializer, and which start as zero.
    fn object(&mut self, specifiers: &Specifiers, it: &Declarator) -> Result<Option<VariableId>> {
        let is_outside = self.unit.scopes.is_outermost() || specifiers.is_static || specifiers.is_extern;
        let (ty, is_static) = self.storage(it.ty, is_outside, it.at)?;
        let id = match self.unit.scopes.find(it.name, false) {
            Some(Symbol::Variable(id))
                if self.tree.variables[id].is_static && (self.unit.scopes.is_outermost() || specifiers.is_extern) =>
            {
                self.redeclared(id, ty, it.at)?
            }
            _ => {
                let id = self.variable(it.name, ty, it.at);
                self.declare(it.name, Symbol::Variable(id), it.at).map(|()| id)?
            }
        };
        self.tree.variables[id].is_static = is_static;
        if self.unit.scopes.is_outermost() || specifiers.is_extern {
            // A sampler is a value, which each unit may take from one header.
            let linkage = Linkage::of(specifiers.is_static, ty.ty == Type::Sampler, it.attributes.is_weak);
            self.linker.declare(Entity::Variable(id), linkage, false);
        }
        let mut initialized = Ok(());
        if self.accept(TokenKind::Equal) {
            if ty.space == Some(Space::Local) {
                return fail(it.at, Forbidden { what: "an initializer for a local variable" });
            }
            initialized = self.initialize(id);
        }
        if self.is_recording() {
            let role = if specifiers.is_extern { Role::Declaration } else { Role::Definition };
            self.record_symbol(it.name, it.at, Symbol::Variable(id), it.at, role);
        }
        initialized?;
        if !specifiers.is_extern {
            self.size_of(self.tree.variables[id].ty.ty, it.at)?;
            if ty.space == Some(Space::Global) && self.tree.variables[id].contents.is_none() {
                self.define_static(id, &[])?;
            }
        }
        self.unit.body.variables.extend((!is_outside).then_some(id));
        self.unit.body.is_bound |= ty.space == Some(Space::Local);
        self.keep_as_table(id)?;
        Ok((!self.tree.variables[id].is_static).then_some(id))
    }
}
