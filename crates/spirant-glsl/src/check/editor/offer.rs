//! What can be written at a place, in this version and stage and with the extensions that are on.

use spirant_source::Name;
use spirant_source::recorder::{Description, Sort};
use spirant_tree::*;

use super::Subject;
use crate::builtin::function::Row;
use crate::builtin::variable;
use crate::check::{Checker, Symbol};
use crate::layout::{self, SETTINGS, WORDS};
use crate::parse::keywords_in;

impl Checker {
    pub(super) fn offer_names(&mut self) -> Vec<Description> {
        for name in variable::names(self.setting()) {
            let name = self.context.names.intern(name);
            self.look_up(name);
        }
        let visible: Vec<_> = self.scopes.visible().filter(|&(_, symbol)| !self.is_withheld(symbol)).collect();
        let mut offers = Vec::new();
        for (name, _) in visible {
            offers.extend(self.subject_named(name).into_iter().flat_map(|subject| self.describe_subject(subject)));
        }
        for rows in Row::all().chunk_by(|first, second| first.name() == second.name()) {
            offers.extend(self.describe_rows(rows, &[]).next());
        }
        offers.extend(keywords_in(&self.context).map(|(sort, word)| Description::declared(sort, &[], &word)));
        offers
    }

    pub(super) fn offer_members(&self, whole: Type) -> Vec<Description> {
        let mut offers = match whole {
            Type::Struct(id) | Type::Reference(id) => {
                let members = self.tree[id].members.iter().enumerate();
                let usable = members.filter(|&(_, member)| !self.is_member_withheld(id, member));
                usable.map(|(index, _)| self.describe_member(id, index)).collect()
            }
            Type::Vector(scalar, size) => Description::swizzles(&["xyzw", "rgba", "stpq"], size.into(), |lanes| {
                self.type_text(Type::vector(scalar, lanes as u8))
            }),
            _ => Vec::new(),
        };
        let has_length = self.tree.element(whole).is_some();
        offers.extend(has_length.then(|| Description::callable("int", "length", std::iter::empty())));
        offers
    }

    pub(super) fn offer_layout_keys(&self) -> Vec<Description> {
        let stage = self.stage();
        let names = layout::names(SETTINGS, stage).chain(layout::names(WORDS, stage)).chain(layout::format_names());
        names.map(|name| Description::declared(Sort::Keyword, &[], name)).collect()
    }

    pub(super) fn offer_signatures(&mut self, callee: &str) -> Vec<Description> {
        let name = self.context.names.intern(callee);
        if let Some(Subject::Struct(id)) = self.subject_named(name) {
            let members = self.tree[id].members.iter();
            let parameters = members.map(|member| self.typed_name(Storage::Temporary, member.ty, member.name));
            return vec![Description::callable("", callee, parameters)];
        }
        let mut offers: Vec<_> = self.overloads.named(name).iter().map(|&id| self.describe_function(id)).collect();
        offers.extend(self.built_in_signatures(name));
        offers
    }

    /// A lookup has a signature for each kind of texture, of which only those that the shader has are of interest.
    fn built_in_signatures(&self, name: Name) -> Vec<Description> {
        let rows = Row::named(&self.context.names[name]);
        let textures = self.tree.variables.iter().filter_map(|(_, variable)| self.tree.texture_of(variable.ty));
        let mut offers = Vec::new();
        for texture in textures {
            for offer in self.describe_rows(rows, &[Type::Texture(texture)]) {
                if !offers.contains(&offer) {
                    offers.push(offer);
                }
            }
        }
        if offers.is_empty() { self.describe_rows(rows, &[]).collect() } else { offers }
    }

    fn is_withheld(&self, symbol: Symbol) -> bool {
        match symbol {
            Symbol::Variable(variable) => self.lacks_extension_for_variable(variable),
            Symbol::Member { block, index } => {
                let id = self.tree.struct_of(self.tree[block].ty);
                id.is_some_and(|id| self.is_member_withheld(id, &self.anonymous_member(block, index)))
            }
            _ => false,
        }
    }

    fn is_member_withheld(&self, id: StructId, member: &Member) -> bool {
        member.hidden || self.lacks_extension_for_member(id, member.name)
    }
}
