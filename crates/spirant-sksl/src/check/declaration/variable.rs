//! Variables.

use spirant_source::recorder;
use spirant_tree::{InitialValue, NodeKind, Storage, Variable, VariableId};

use super::Declarator;
use crate::Kind;
use crate::check::expression::Nature;
use crate::check::scope::{Home, Role, Slot, SlotId, Symbol};
use crate::check::statement::Declared;
use crate::check::{Checker, Expr, Statement};
use crate::limits;
use crate::modifiers::{Keys, Words};
use crate::problems::*;
use crate::report::Span;
use crate::types::{Base, Opaque, Type};

impl Checker {
    /// `value` is `None` without an initializer.
    pub fn variable(&mut self, declarator: &Declarator, value: Option<Option<Expr>>) -> Statement {
        let &Declarator { name, name_span, span, .. } = declarator;
        let ty = declarator.ty.and_then(|ty| self.forbid(ty == Type::Void, span, VoidVariable).map(|()| ty));
        let Some(ty) = ty else {
            self.declare(name, Symbol::Failed, name_span);
            return Statement::default();
        };
        self.check_variable(declarator, ty, false);
        let is_constant = declarator.modifiers.has(Words::CONST);
        self.forbid(is_constant && value.is_none(), span, ConstWithoutValue);
        let checked = value.flatten().and_then(|value| self.initializer(declarator, ty, value));
        if value.is_some() && checked.is_none() && (is_constant || matches!(ty, Type::Array(_))) {
            self.declare(name, Symbol::Failed, name_span);
            return Statement::default();
        }

        let folded = checked.and_then(|value| self.tree[value.node].values());
        let home = match folded {
            Some(values) if is_constant => Home::Constant(values),
            _ if self.scopes.is_global() => self.global_home(declarator, ty),
            _ => Home::Own(self.local(declarator, ty, Storage::Temporary)),
        };
        let role = if is_constant { Role::Constant } else { Role::Plain };
        let slot = self.declare_variable(declarator, ty, home, role);
        let node = match (home, folded) {
            (Home::Own(variable), Some(values)) if self.scopes.is_global() => {
                self.tree[variable].value = Some(InitialValue::Folded(values));
                None
            }
            (Home::Own(_), _) => checked.map(|value| {
                let target = self.read(slot, name_span);
                self.add(NodeKind::Assign(None, target.node, value.node), ty, Nature::Effectful, span).node
            }),
            _ => None,
        };
        self.shader.globals.extend(node.filter(|_| self.scopes.is_global()));
        Statement {
            node,
            declared: Some(Declared { slot: Some(slot), value: checked, name, span }),
            ..Statement::default()
        }
    }

    pub(super) fn declare_variable(&mut self, declarator: &Declarator, ty: Type, home: Home, role: Role) -> SlotId {
        let slot = Slot::new(declarator.name, ty, declarator.modifiers.words, home);
        let format = declarator.modifiers.keys & Keys::FORMATS;
        let id = self.declare_slot(Slot { format, role, ..slot }, declarator.name_span);
        if self.is_recording() {
            self.record_name(declarator.name, declarator.name_span, recorder::Role::Definition);
        }
        id
    }

    /// Adds a variable or parameter to the function being read.
    pub(super) fn local(&mut self, declarator: &Declarator, ty: Type, storage: Storage) -> VariableId {
        let before = self.frame.scalars;
        self.frame.scalars = before.saturating_add(self.contents(ty).scalars);
        let overflows = before < limits::SIZE && self.frame.scalars >= limits::SIZE;
        self.forbid(overflows, declarator.span, HugeFrame { name: declarator.name, most: limits::SIZE });
        let (qualifier, at) = (self.qualifier(ty, storage), self.pos(declarator.name_span));
        self.tree.variables.push(Variable::new(declarator.name, self.lowered(ty), qualifier, at))
    }

    fn initializer(&mut self, declarator: &Declarator, ty: Type, value: Expr) -> Option<Expr> {
        let (words, span) = (declarator.modifiers.words, value.span);
        self.forbid(self.is_opaque(ty), span, OpaqueInitializer { ty })?;
        if let Some(word) = (words & (Words::IN | Words::UNIFORM | Words::WORKGROUP)).words().next() {
            return self.refuse(span, StorageInitializer { storage: word });
        }
        self.forbid(self.rules.is_es2 && self.contents(ty).has_array, span, Es3Initializer)?;
        let value = self.coerce(value, ty)?;
        if value.nature != Nature::Constant {
            self.forbid(words.contains(Words::CONST), span, VaryingInitializer { kind: "'const'" })?;
            self.forbid(self.scopes.is_global(), span, VaryingInitializer { kind: "global" })?;
        }
        Some(value)
    }

    /// The rules that a variable and the instance of a block share.
    pub(super) fn check_variable(&mut self, declarator: &Declarator, ty: Type, is_block: bool) {
        let (modifiers, span) = (&declarator.modifiers, declarator.span);
        self.forbid(self.is_unsized(ty), span, UnsizedArray);
        self.forbid(ty.is_handle() && !self.scopes.is_global(), span, TypeNeedsStorage { ty, storage: "global" });
        if self.scopes.is_global() {
            self.check_adjustment(declarator);
            self.check_storage(declarator, ty);
        }
        if ty.opaque().is_some_and(Opaque::is_child) {
            self.forbid(!modifiers.has(Words::UNIFORM), span, TypeNeedsStorage { ty, storage: "uniform" });
            self.forbid(self.kind == Kind::MeshVertex, span, ChildInMesh);
        }
        let holds_atomics = modifiers.has(Words::WORKGROUP)
            || is_block && modifiers.has(Words::BUFFER) && !modifiers.has(Words::READ_ONLY);
        self.forbid(self.contents(ty).has_atomic && !holds_atomics, span, MisplacedAtomic);
        if modifiers.keys.contains(Keys::COLOR) {
            let is_color =
                self.innermost(ty).numeric().is_some_and(|ty| ty.base.is_float() && ty.is_vector() && ty.rows > 2);
            self.forbid(!self.kind.is_effect(), span, ColorOutsideEffect);
            self.forbid(!modifiers.has(Words::UNIFORM), span, ColorNotUniform);
            self.forbid(!is_color, span, ColorType { ty });
        }
        let is_texture = ty.opaque().is_some_and(Opaque::is_storage_texture);
        self.forbid(is_texture && !modifiers.keys.intersects(Keys::FORMATS), span, NoFormat);
        self.permit(modifiers, self.permitted_words(ty, is_block), self.permitted_keys(modifiers.words, ty, is_block));
    }

    pub(super) fn check_adjustment(&mut self, declarator: &Declarator) {
        let is_wrong = &self.names[declarator.name] == "sk_RTAdjust" && declarator.ty != Some(Type::FLOAT4);
        self.forbid(is_wrong, declarator.span, AdjustType);
    }

    fn check_storage(&mut self, declarator: &Declarator, ty: Type) {
        let (modifiers, span) = (&declarator.modifiers, declarator.span);
        let (is_input, is_output) = (modifiers.has(Words::IN), modifiers.has(Words::OUT));
        let is_first_color = modifiers.number(Keys::LOCATION) == Some(0) && modifiers.number(Keys::INDEX) == Some(0);
        self.forbid(is_output && is_first_color && self.kind == Kind::Fragment, span, ReservedOutput);
        if is_input || is_output {
            let (word, plural) = if is_input { ("in", "inputs") } else { ("out", "outputs") };
            self.forbid(self.kind == Kind::Compute, span, VaryingInCompute { varyings: plural });
            self.forbid(
                is_input && ty.numeric().is_some_and(|ty| ty.is_matrix()),
                span,
                VaryingType { direction: word, kind: "matrix" },
            );
            self.forbid(self.is_unsized(ty), span, VaryingType { direction: word, kind: "unsized array" });
        }
        self.forbid(is_input && modifiers.has(Words::UNIFORM), span, RivalStorage { storage: "in uniform" });
        self.forbid(modifiers.words.contains(Words::ACCESS), span, NoAccess);
        self.forbid(
            modifiers.words.contains(Words::UNIFORM | Words::BUFFER),
            span,
            RivalStorage { storage: "uniform buffer" },
        );
        self.forbid(
            modifiers.words.contains(Words::UNIFORM | Words::WORKGROUP),
            span,
            RivalStorage { storage: "uniform workgroup" },
        );
        if modifiers.has(Words::UNIFORM) && !ty.is_handle() {
            let inner = self.innermost(ty);
            if self.kind.is_effect() {
                let fits =
                    inner.numeric().is_some_and(|ty| ty.is_in_es2() && (ty.base.is_float() || ty.base == Base::Int));
                self.forbid(!fits, span, NotUniform { ty: inner });
            } else if let Some(cause) = self.non_uniform(inner, span) {
                self.report(span, NotUniform { ty: inner });
                self.forbid(cause != span, cause, CausedBy);
            }
        }
    }

    /// What keeps a type that is written at `span` from being that of a uniform.
    pub(super) fn non_uniform(&self, ty: Type, span: Span) -> Option<Span> {
        match self.innermost(ty) {
            Type::Struct(id) => self.aggregates.structs[id].non_uniform,
            Type::Numeric(ty) if ty.base != Base::Bool => None,
            _ => Some(span),
        }
    }

    fn permitted_words(&self, ty: Type, is_block: bool) -> Words {
        let mut words = Words::CONST;
        if self.scopes.is_global() {
            words |= Words::UNIFORM;
            if !self.kind.is_effect() {
                words |= Words::FLAT | Words::NO_PERSPECTIVE;
                words.set(Words::IN_OUT, ty.opaque().is_none());
                words.set(Words::BUFFER | Words::ACCESS, is_block);
                words.set(Words::WORKGROUP, self.kind == Kind::Compute && !ty.is_handle() && !is_block);
                words
                    .set(Words::PIXEL_LOCAL, self.kind == Kind::Fragment && matches!(ty, Type::Struct(_)) && !is_block);
            }
        }
        words
    }

    fn permitted_keys(&self, words: Words, ty: Type, is_block: bool) -> Keys {
        if self.kind.is_effect() {
            return Keys::COLOR;
        }
        let mut keys = Keys::all() - Keys::BUILTIN - Keys::LOCAL_SIZE;
        let is = |test: fn(Opaque) -> bool| ty.opaque().is_some_and(test);
        keys.set(Keys::FORMATS, is(Opaque::is_storage_texture));
        keys.set(Keys::TEXTURE, ty.is_handle() && !is(|opaque| opaque == Opaque::Sampler));
        keys.set(Keys::SAMPLER, is(|opaque| opaque == Opaque::Sampler || opaque.is_combined_sampler()));
        keys.set(Keys::PUSH_CONSTANT, is_block && !words.intersects(Words::IN_OUT | Words::BUFFER));
        if words.contains(Words::UNIFORM) && !is_block && !ty.is_handle() {
            keys -= Keys::SET | Keys::BINDING | Keys::BACK_ENDS;
        }
        keys
    }
}
