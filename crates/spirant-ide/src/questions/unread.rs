//! The places of a name in text that the compiler has not resolved: inactive branches, macros that are never called,
//! and statements with a syntax error.
//!
//! There a name goes by its spelling. It is taken for the definition whose brackets are closest around it, and is left
//! alone if that leaves any doubt.

use std::collections::BTreeMap;
use std::ops::Range;

use hashbrown::HashSet;
use spirant_source::recorder::Role;

use super::family::Family;
use crate::text::Tokens;
use crate::{Place, Sort};

/// The directives in which names are those of the program.
const CODE_DIRECTIVES: [&str; 6] = ["define", "undef", "if", "ifdef", "ifndef", "elif"];

/// Where a definition holds.
struct Scope {
    /// There are none for a global one.
    bounds: Option<Place>,
    is_member: bool,
}

pub fn places(family: &Family, name: &str) -> Vec<Place> {
    let Some(sort) = family.members().next().map(|member| member.entity.sort) else { return Vec::new() };
    let files = family.texts.iter().filter(|(_, text)| text.contains(name));
    let files: BTreeMap<_, _> = files.map(|(path, text)| (path, Tokens::new(text))).collect();
    let resolved: HashSet<_> = family.occurrences().filter_map(|(it, _)| it.place.as_ref()).collect();
    let scopes = scopes(family, &files);
    let has_rival_field = family.occurrences().any(|(it, is_member)| !is_member && it.entity.sort == Sort::Member);
    let mut places = Vec::new();
    for (&path, tokens) in &files {
        for index in (0..tokens.len()).filter(|&index| tokens.word(index) == name && may_be(sort, tokens, index)) {
            let place = Place { path: path.clone(), bytes: tokens.bytes(index) };
            let is_meant = match tokens.follows_dot(index) {
                _ if resolved.contains(&place) => false,
                true => sort == Sort::Macro || sort == Sort::Member && !has_rival_field,
                false => is_closest(&scopes, &place),
            };
            places.extend(is_meant.then_some(place));
        }
    }
    places
}

fn scopes(family: &Family, files: &BTreeMap<&std::sync::Arc<str>, Tokens<'_>>) -> Vec<Scope> {
    let mut seen = HashSet::new();
    let definitions = family.occurrences().filter(|(it, _)| matches!(it.role, Role::Definition | Role::Declaration));
    let scopes = definitions.filter_map(|(definition, is_member)| {
        let place = definition.place.as_ref().filter(|&place| seen.insert(place))?;
        let tokens = files.get(&place.path)?;
        let bytes =
            bounds(tokens, tokens.starting_at(place.bytes.start)?).filter(|_| definition.entity.sort != Sort::Macro);
        Some(Scope { bounds: bytes.map(|bytes| Place { path: place.path.clone(), bytes }), is_member: *is_member })
    });
    scopes.collect()
}

/// What is declared in parentheses holds in the block or the statement after them too.
fn bounds(tokens: &Tokens<'_>, name: usize) -> Option<Range<usize>> {
    let opener = tokens.declaring_bracket(name)?;
    let closer = tokens.partner(opener);
    let last = match (tokens.word(opener), tokens.word(closer + 1)) {
        ("(", _) if let Some(hash) = tokens.directive_of(opener) => tokens.partner(hash),
        ("(", "{") => tokens.partner(closer + 1),
        ("(", _) => (closer..tokens.len()).find(|&index| tokens.word(index) == ";").unwrap_or(closer),
        _ => closer,
    };
    Some(tokens.bytes(opener).start..tokens.bytes(last).end)
}

/// Whether all the innermost definitions around a place are the family's.
fn is_closest(scopes: &[Scope], place: &Place) -> bool {
    let size = |scope: &Scope| match &scope.bounds {
        None => Some(usize::MAX),
        Some(bounds) => {
            (bounds.path == place.path && bounds.bytes.contains(&place.bytes.start)).then(|| bounds.bytes.len())
        }
    };
    let least = scopes.iter().filter_map(size).min();
    least.is_some() && scopes.iter().filter(|scope| size(scope) == least).all(|scope| scope.is_member)
}

/// Whether a word stands where a name of this sort can.
fn may_be(sort: Sort, tokens: &Tokens<'_>, index: usize) -> bool {
    let is_in_code = tokens.directive_of(index).is_none_or(|hash| {
        let is_macro_name = index == hash + 2 && tokens.word(hash + 1) == "define";
        let takes_any_name = tokens.word(hash + 1) == "define" && !is_macro_name;
        index > hash + 1 && (takes_any_name || sort == Sort::Macro && CODE_DIRECTIVES.contains(&tokens.word(hash + 1)))
    });
    let is_attribute = tokens.parent(index).is_some_and(|parent| {
        let opening = [2, 1, 0].map(|distance| tokens.word_before(parent, distance));
        matches!(opening, [_, "[", "["] | ["__attribute__", "(", "("])
    });
    let is_pasted = tokens.word(index + 1) == "##" || tokens.word_before(index, 1) == "##";
    let is_called = tokens.word(index + 1) == "(";
    let fits = match sort {
        Sort::Macro | Sort::MacroParameter => return is_in_code && !is_pasted,
        Sort::Function => is_called,
        Sort::Type => true,
        _ => !is_called,
    };
    is_in_code && fits && !is_attribute && !is_pasted && !tokens.is_layout_key(index)
}
