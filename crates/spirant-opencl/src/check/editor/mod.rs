//! What an editor is told of the names in a program. See [`spirant_source::recorder`].

mod describe;
mod offer;

use spirant_source::recorder::{Description, Entity, Identity, Role, Sort, Topic};
use spirant_source::{Index, Name, Pos};

use super::{Checker, Symbol};
use crate::library;
use crate::tree::{ExprId, ExprKind};
use crate::types::{RecordId, Type};

impl Checker<'_> {
    /// The library is read with the same code, and is no business of an editor's.
    #[inline(always)]
    pub fn is_recording(&self) -> bool {
        self.session.sources.is_recording() && !self.unit.is_library()
    }

    /// A name that means what the scopes say.
    #[cold]
    pub fn record_name(&mut self, name: Name, at: Pos, role: Role) {
        match self.unit.scopes.find_declared(name, false) {
            Some((symbol, declared)) => self.record_symbol(name, at, symbol, declared, role),
            None => self.record_built_in(name, at, None),
        }
    }

    /// The same for the name after `struct`, `union` or `enum`.
    #[cold]
    pub fn record_tag(&mut self, name: Option<Name>, at: Pos, role: Role) {
        let Some(name) = name else { return };
        let Some((Symbol::Type(ty), declared)) = self.unit.scopes.find_declared(name, true) else { return };
        let role = if role == Role::Use && declared == at { Role::Declaration } else { role };
        if self.session.sources.mention(at, Sort::Type.named(name, Identity::Place(declared)), role) {
            let description = self.describe_tag(name, ty.ty);
            self.session.sources.answer([description]);
        }
    }

    /// `declared` is where the name got this meaning.
    #[cold]
    pub fn record_symbol(&mut self, name: Name, at: Pos, symbol: Symbol, declared: Pos, role: Role) {
        if self.session.sources.mention(at, entity(name, symbol, declared), role) {
            let description = self.describe_symbol(name, symbol);
            self.session.sources.answer([description]);
        }
    }

    /// The name in a call, with the node of that if it is sound.
    #[cold]
    pub fn record_call(&mut self, name: Name, at: Pos, call: Option<(ExprId, &[ExprId])>) {
        match call.map(|(call, _)| self.tree[call].kind) {
            Some(ExprKind::Call(id, _)) if !self.tree.functions[id].is_library => {
                self.record_symbol(name, at, Symbol::Function(id), Pos::NONE, Role::Use);
            }
            Some(_) => self.record_built_in(name, at, call),
            None => self.record_name(name, at, Role::Use),
        }
    }

    fn record_built_in(&mut self, name: Name, at: Pos, call: Option<(ExprId, &[ExprId])>) {
        let text = &self.session.names[name];
        if call.is_none() && library::find(text).is_empty() {
            return;
        }
        if !self.session.sources.mention(at, Sort::Function.named(name, Identity::BUILT_IN), Role::Use) {
            return;
        }
        let spell = |&id: &ExprId| self.type_text(self.tree.type_of(id).into());
        let descriptions = match call {
            Some((call, arguments)) => vec![Description::callable(&spell(&call), text, arguments.iter().map(spell))],
            None => offer::built_in_signatures(text),
        };
        self.session.sources.answer(descriptions);
    }

    /// A member of a value of the type `whole`, or its declaration.
    #[cold]
    pub fn record_member(&mut self, whole: Type, name: Name, at: Pos, role: Role) {
        if self.session.sources.topic_at(at) == Some(Topic::Members) {
            let members = self.offer_members(whole);
            return self.session.sources.answer(members);
        }
        let identity = match whole {
            Type::Record(id) if let Some(owner) = self.owner(id, name) => Identity::Index(owner.index()),
            Type::Number(..) => Identity::BUILT_IN,
            _ => return,
        };
        if self.session.sources.mention(at, Sort::Member.named(name, identity), role) {
            let description = self.describe_member(whole, name);
            self.session.sources.answer(description);
        }
    }

    /// The record that declares a member, which may be an anonymous one within `id`.
    fn owner(&self, mut id: RecordId, name: Name) -> Option<RecordId> {
        loop {
            let record = &self.tree.types.records[id];
            let member = record.members.get(&name)?;
            match record.fields[member.index as usize].ty.ty {
                Type::Record(inner) if member.is_within => id = inner,
                _ => return Some(id),
            }
        }
    }

    #[cold]
    pub fn record_label(&mut self, name: Name, at: Pos, role: Role) {
        let function = Identity::Index(self.unit.function.map_or(0, Name::index));
        self.session.sources.mention(at, Sort::Label.named(name, function), role);
    }

    /// A token of a faulty statement, which may stand for the cursor.
    #[cold]
    pub fn record_faulty_word(&mut self, at: Pos) {
        let answer = match self.session.sources.topic_at(at) {
            Some(Topic::Names) => self.offer_names(),
            Some(Topic::Signatures(callee)) => self.offer_signatures(&callee),
            Some(Topic::Meaning | Topic::Members | Topic::LayoutKeys) | None => return,
        };
        self.session.sources.answer(answer);
    }
}

fn entity(name: Name, symbol: Symbol, declared: Pos) -> Entity {
    match symbol {
        Symbol::Variable(id) => Sort::Variable.named(name, Identity::Index(id.index())),
        Symbol::Function(id) => Sort::Function.named(name, Identity::Index(id.index())),
        Symbol::Type(_) => Sort::Type.named(name, Identity::Place(declared)),
        Symbol::Constant(_) => Sort::Constant.named(name, Identity::Place(declared)),
    }
}
