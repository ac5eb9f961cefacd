//! What an editor is told of the names in a program. See [`spirant_source::recorder`].

mod describe;
mod offer;

use spirant_source::recorder::{Description, Entity, Identity, Role, Sort, Topic};
use spirant_source::{Index, Name, Pos};
use spirant_tree::{FunctionId, StructId};

use super::expression::Callee;
use super::scope::{self, Home, SlotId, Symbol};
use super::{Checker, Declarator, Term};
use crate::report::Span;
use crate::types::Type;

/// What a name stands for, more closely than a [`Symbol`] says.
#[derive(Clone, Copy)]
enum Subject {
    Variable(SlotId),
    Field(StructId, usize),
    Struct(StructId),
    Function(FunctionId),
    /// An intrinsic, or a variable that a function computes.
    BuiltIn(Name),
}

impl Checker {
    #[inline(always)]
    pub fn is_recording(&self) -> bool {
        self.sources.is_recording()
    }

    /// A name that means what the scopes say, or that means nothing and may stand for the cursor.
    #[cold]
    pub fn record_name(&mut self, name: Name, span: Span, role: Role) {
        match self.subject_named(name) {
            Some(subject) => self.record_subject(self.pos(span), subject, role),
            None => self.record_unknown_word(span),
        }
    }

    #[cold]
    pub fn record_unknown_word(&mut self, span: Span) {
        let answer: Vec<Description> = match self.sources.topic_at(self.pos(span)) {
            Some(Topic::Names) => self.offer_names(),
            Some(Topic::LayoutKeys) => offer::layout_keys(),
            Some(Topic::Signatures(callee)) => self.offer_signatures(&callee),
            Some(Topic::Meaning | Topic::Members) | None => return,
        };
        self.sources.answer(answer);
    }

    /// A function, with its parameters if it has no body in which they are variables.
    #[cold]
    pub fn record_function(&mut self, id: FunctionId, header: &Declarator, bodiless: Option<&[Declarator]>) {
        let role = if bodiless.is_some() { Role::Declaration } else { Role::Definition };
        self.record_subject(self.pos(header.name_span), Subject::Function(id), role);
        for parameter in bodiless.unwrap_or_default() {
            let at = self.pos(parameter.name_span);
            self.sources.mention(at, Sort::Parameter.named(parameter.name, Identity::Place(at)), Role::Definition);
        }
    }

    /// A struct or a block that has just been declared.
    #[cold]
    pub fn record_aggregate(&mut self, ty: Option<Type>) {
        let Some(Type::Struct(id)) = ty else { return };
        self.record_subject(self.tree[id].at, Subject::Struct(id), Role::Definition);
        for index in 0..self.tree[id].members.len() {
            self.record_subject(self.tree[id].members[index].at, Subject::Field(id, index), Role::Definition);
        }
    }

    /// `base.field`, where `span` is that of the field.
    #[cold]
    pub fn record_field(&mut self, base: Option<Term>, field: &str, span: Span) {
        let at = self.pos(span);
        let Some(Term::Value(base)) = base else { return };
        if self.sources.topic_at(at) == Some(Topic::Members) {
            let members = self.offer_members(base.ty);
            return self.sources.answer(members);
        }
        let name = self.names.intern(field);
        if let Type::Struct(id) = base.ty {
            if let Some(&index) = self.aggregates.structs[id].indices.get(&name) {
                self.record_subject(at, Subject::Field(id, index as usize), Role::Use);
            }
        } else if self.sources.mention(at, Sort::Member.named(name, Identity::BUILT_IN), Role::Use) {
            let description = self.describe_built_in_field(base.ty, field);
            self.sources.answer(description);
        }
    }

    /// Corrects the mention of the name that starts a call, once the overload is known.
    #[cold]
    pub(super) fn record_call(&mut self, name: Name, call: Span, callee: Option<&Callee>) {
        let at = self.pos(call);
        let Some((recorder, callee)) = self.sources.recorder.as_mut().zip(callee) else { return };
        let mut within = recorder.mentions.iter().rev().take_while(|mention| mention.at >= at);
        let Some(distance) = within.position(|mention| mention.at == at).filter(|_| at != Pos::NONE) else { return };
        recorder.mentions.remove(recorder.mentions.len() - 1 - distance);
        match callee {
            &Callee::Function(id) => self.record_subject(at, Subject::Function(id), Role::Use),
            Callee::Intrinsic(form) => {
                if self.sources.mention(at, self.entity(Subject::BuiltIn(name)), Role::Use) {
                    let parameters = form.parameters.iter().map(|&ty| self.type_name(ty));
                    let description =
                        Description::callable(&self.type_name(form.result), &self.names[name], parameters);
                    self.sources.answer([description]);
                }
            }
        }
    }

    fn subject_named(&mut self, name: Name) -> Option<Subject> {
        Some(match self.lookup(name)? {
            Symbol::Variable(id) => match self.home_in_block(id) {
                Some((block, index)) if self.tree[block].at != Pos::NONE => Subject::Field(block, index),
                _ => Subject::Variable(id),
            },
            Symbol::Type(Type::Struct(id)) => Subject::Struct(id),
            Symbol::Function(Some(id)) => Subject::Function(id),
            Symbol::Function(None) | Symbol::Computed(_) => Subject::BuiltIn(name),
            Symbol::Type(_) | Symbol::Block | Symbol::Failed => return None,
        })
    }

    /// The block that a variable is a member of: one without an instance name, or the one made for loose uniforms.
    fn home_in_block(&self, id: SlotId) -> Option<(StructId, usize)> {
        let Home::Member(block, index) = self.slots[id].home else { return None };
        let block = self.tree.struct_of(self.tree[block].ty)?;
        ((index as usize) < self.tree[block].members.len()).then_some((block, index as usize))
    }

    fn record_subject(&mut self, at: Pos, subject: Subject, role: Role) {
        if self.sources.mention(at, self.entity(subject), role) {
            let descriptions = self.describe_subject(subject);
            self.sources.answer(descriptions);
        }
    }

    fn entity(&self, subject: Subject) -> Entity {
        match subject {
            Subject::Variable(id) => {
                let sort = match self.slots[id].role {
                    scope::Role::Parameter => Sort::Parameter,
                    scope::Role::Constant => Sort::Constant,
                    scope::Role::Plain | scope::Role::LoopIndex => Sort::Variable,
                };
                sort.named(self.slots[id].name, Identity::Index(id.index()))
            }
            Subject::Field(id, index) => {
                Sort::Member.named(self.tree[id].members[index].name, Identity::Index(id.index()))
            }
            Subject::Struct(id) => Sort::Type.named(self.tree[id].name, Identity::Index(id.index())),
            Subject::Function(id) => Sort::Function.named(self.tree[id].name, Identity::Index(id.index())),
            Subject::BuiltIn(name) => Sort::Function.named(name, Identity::BUILT_IN),
        }
    }
}
