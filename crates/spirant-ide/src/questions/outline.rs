//! What a file declares, outside its functions.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use hashbrown::HashMap;
use spirant_source::recorder::{Question, Role, Sort};

use crate::Workspace;
use crate::text::Tokens;

/// One declaration.
#[derive(Clone, Debug)]
pub struct Item {
    /// What it declares.
    pub name: String,
    /// What that is.
    pub sort: Sort,
    /// The name in it.
    pub name_bytes: Range<usize>,
    /// All of it, with its body.
    pub bytes: Range<usize>,
    /// Those of a struct or a block.
    pub members: Vec<Item>,
}

impl Workspace {
    /// The declarations of a file, in order.
    pub fn outline(&mut self, path: &Arc<str>) -> Vec<Item> {
        let Some(text) = self.text(path) else { return Vec::new() };
        let tokens = Tokens::new(&text);
        let mut items = Vec::new();
        let mut members = HashMap::<_, Vec<_>>::new();
        for (index, (name, sort)) in self.declared_names(path, &tokens) {
            let (extent, body) = extent(&tokens, index, sort);
            let bytes = tokens.bytes(extent.start).start..tokens.bytes(extent.end).end;
            let item = Item { name, sort, name_bytes: tokens.bytes(index), bytes, members: Vec::new() };
            match sort {
                Sort::Member => members.entry(tokens.parent(index)).or_default().push(item),
                Sort::Macro | Sort::Function => items.push((item, None)),
                Sort::Variable | Sort::Constant | Sort::Type if tokens.declaring_bracket(index).is_none() => {
                    items.push((item, body));
                }
                _ => {}
            }
        }
        let with_members = |(item, body): (Item, Option<usize>)| Item {
            members: body.and_then(|_| members.remove(&body)).unwrap_or_default(),
            ..item
        };
        items.into_iter().map(with_members).collect()
    }

    /// By the index of the token.
    fn declared_names(&mut self, path: &Arc<str>, tokens: &Tokens<'_>) -> BTreeMap<usize, (String, Sort)> {
        let Some(check) = self.checks(path, self.files.clone(), Question::Mentions).next() else {
            return BTreeMap::new();
        };
        let declarations = check.mentions().iter().filter(|it| matches!(it.role, Role::Definition | Role::Declaration));
        let names = declarations.filter_map(|mention| {
            let place = check.occurrence(mention).place.filter(|place| place.path == *path)?;
            Some((tokens.starting_at(place.bytes.start)?, (check.name(mention.entity).into(), mention.entity.sort)))
        });
        names.collect()
    }
}

/// The first and the last token of the declaration of a name, and the brace that holds its members if it has any.
fn extent(tokens: &Tokens<'_>, name: usize, sort: Sort) -> (Range<usize>, Option<usize>) {
    if let Some(hash) = tokens.directive_of(name) {
        return (hash..tokens.partner(hash), None);
    }
    // In `typedef struct { ... } Name;` the members come first.
    let earlier_body = (sort == Sort::Type && tokens.word_before(name, 1) == "}").then(|| tokens.partner(name - 1));
    let earlier_body = earlier_body.filter(|&brace| brace < name);
    let mut first = earlier_body.unwrap_or(name);
    while !matches!(tokens.word_before(first, 1), "" | ";" | "{" | "}" | ",") {
        let is_group = tokens.word(first - 1) == ")";
        first = if is_group { tokens.partner(first - 1).min(first - 1) } else { first - 1 };
    }
    let mut last = name;
    loop {
        match tokens.word(last + 1) {
            "{" if matches!(sort, Sort::Function | Sort::Type) => {
                return (first..tokens.partner(last + 1), Some(last + 1));
            }
            "(" | "[" | "{" | "#" => last = tokens.partner(last + 1),
            "" | ";" | "," | ")" | "]" | "}" => return (first..last, earlier_body),
            _ => last += 1,
        }
    }
}
