//! What an editor is told of the names in a shader. See [`spirant_source::recorder`].

mod describe;
mod offer;

use spirant_pp::Token;
use spirant_source::recorder::{Description, Entity, Identity, Role, Sort, Topic};
use spirant_source::{Index, Name, Pos};
use spirant_tree::*;

use super::call::Callee;
use super::{Checker, Declarator, Prototype, Symbol};
use crate::builtin::function::Site;

/// What a name stands for, more closely than a [`Symbol`] says.
#[derive(Clone, Copy)]
enum Subject {
    Variable(VariableId),
    Member(StructId, usize),
    Struct(StructId),
    Function(FunctionId),
    BuiltInFunction(Name),
}

fn sort_of(variable: &Variable) -> Sort {
    match variable.qualifier.storage {
        Storage::ParameterIn | Storage::ParameterOut | Storage::ParameterInOut => Sort::Parameter,
        Storage::Const => Sort::Constant,
        _ => Sort::Variable,
    }
}

impl Checker {
    #[inline(always)]
    pub fn is_recording(&self) -> bool {
        self.context.sources.is_recording()
    }

    /// A name that means what the scopes say.
    #[cold]
    pub fn record_name(&mut self, at: Pos, name: Name, role: Role) {
        if let Some(subject) = self.subject_named(name) {
            self.record(at, subject, role);
        }
    }

    /// A variable that has just been declared. A built-in one can only be declared again.
    #[cold]
    pub fn record_variable(&mut self, &Declarator { at, name, .. }: &Declarator) {
        self.record_name(at, name, if self.has_built_in_prefix(name) { Role::Use } else { Role::Definition });
    }

    /// A function and its parameters. Those of a prototype are not in the tree.
    #[cold]
    pub(super) fn record_function(&mut self, prototype: &Prototype, function: FunctionId, has_body: bool) {
        let role = if has_body { Role::Definition } else { Role::Declaration };
        self.record(prototype.name_at, Subject::Function(function), role);
        for parameter in &prototype.parameters {
            let entity = sort_of(parameter).named(parameter.name, Identity::Place(parameter.at));
            if self.context.sources.mention(parameter.at, entity, Role::Definition) {
                let description = self.describe_variable(parameter);
                self.context.sources.answer([description]);
            }
        }
    }

    /// The struct or block with this index in the tree, which has just been declared with the name at `at`.
    #[cold]
    pub fn record_aggregate(&mut self, at: Pos, index: usize) {
        let id = StructId::new(index);
        if self.tree.structs.get(id).is_none_or(|declared| self.has_built_in_prefix(declared.name)) {
            return;
        }
        self.record(at, Subject::Struct(id), Role::Definition);
        for index in 0..self.tree[id].members.len() {
            self.record(self.tree[id].members[index].at, Subject::Member(id, index), Role::Definition);
        }
    }

    /// `base.field`.
    #[cold]
    pub fn record_field(&mut self, base: NodeId, field: Token) {
        let whole = self.tree[base].ty;
        if self.context.sources.topic_at(field.at) == Some(Topic::Members) {
            let members = self.offer_members(whole);
            return self.context.sources.answer(members);
        }
        if let Type::Struct(id) | Type::Reference(id) = whole {
            if let Some(index) = self.aggregates.member_index(&self.tree, id, field.name()) {
                self.record(field.at, Subject::Member(id, index as usize), Role::Use);
            }
        } else if self.context.sources.mention(
            field.at,
            Sort::Member.named(field.name(), Identity::BUILT_IN),
            Role::Use,
        ) {
            let description = self.describe_built_in_field(whole, field.name());
            self.context.sources.answer(description);
        }
    }

    /// The name in a call, with the overload that was chosen, if one was.
    #[cold]
    pub(super) fn record_call(&mut self, at: Pos, name: Name, callee: Option<&Callee>) {
        match callee {
            None => self.record_name(at, name, Role::Use),
            Some(&Callee::User(function, _)) => self.record(at, Subject::Function(function), Role::Use),
            Some(Callee::BuiltIn(overload)) => {
                if self.context.sources.mention(at, self.entity(Subject::BuiltInFunction(name)), Role::Use) {
                    let (result, _) = overload.result(&mut self.tree, Site::of(&self.context));
                    let description = self.describe_overload(name, result, &overload.formals);
                    self.context.sources.answer([description]);
                }
            }
        }
    }

    /// A name that the shader has not had before, which may stand for the cursor.
    #[cold]
    pub fn record_new_word(&mut self, at: Pos) {
        let answer: Vec<Description> = match self.context.sources.topic_at(at) {
            Some(Topic::Names) => self.offer_names(),
            Some(Topic::LayoutKeys) => self.offer_layout_keys(),
            Some(Topic::Signatures(callee)) => self.offer_signatures(&callee),
            Some(Topic::Meaning | Topic::Members) | None => return,
        };
        self.context.sources.answer(answer);
    }

    fn subject_named(&mut self, name: Name) -> Option<Subject> {
        let Some(binding) = self.look_up(name) else {
            return self.is_builtin_function(name).then_some(Subject::BuiltInFunction(name));
        };
        Some(match binding.symbol {
            Symbol::Variable(variable) => Subject::Variable(variable),
            Symbol::Member { block, index } => {
                Subject::Member(self.tree.struct_of(self.tree[block].ty)?, index as usize)
            }
            Symbol::Type(Type::Struct(id) | Type::Reference(id)) => Subject::Struct(id),
            Symbol::Functions => Subject::Function(*self.overloads.named(name).first()?),
            Symbol::Type(_) | Symbol::BlockName(_) => return None,
        })
    }

    fn record(&mut self, at: Pos, subject: Subject, role: Role) {
        if self.context.sources.mention(at, self.entity(subject), role) {
            let descriptions = self.describe_subject(subject);
            self.context.sources.answer(descriptions);
        }
    }

    /// Places tell things apart where indices would not: a block has its own copy of each struct within it.
    fn entity(&self, subject: Subject) -> Entity {
        let tree = &self.tree;
        let (sort, name, at) = match subject {
            Subject::Variable(id) => (sort_of(&tree[id]), tree[id].name, tree[id].at),
            Subject::Member(id, index) => (Sort::Member, tree[id].members[index].name, tree[id].members[index].at),
            Subject::Struct(id) => (Sort::Type, tree[id].name, tree[id].at),
            Subject::Function(id) => (Sort::Function, tree[id].name, tree[id].name_at),
            Subject::BuiltInFunction(name) => (Sort::Function, name, Pos::NONE),
        };
        sort.named(name, Identity::Place(at))
    }
}
