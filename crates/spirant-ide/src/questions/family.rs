//! All the places that mean the same as one name, in every shader and variant that has any of them.
//!
//! A place may mention several entities: one in each shader that includes its header, and one in each call of the macro
//! whose definition it is in. Their other places must then have the same name too, and so on from those.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use hashbrown::{HashMap, HashSet};
use spirant_source::recorder::{Entity, Identity, Question, Role};

use super::{Word, unread};
use crate::check::{Check, Occurrence};
use crate::project::Unit;
use crate::{Place, Sort, Workspace};

/// What one unit has of a name.
pub struct Reading {
    pub unit: Unit,
    pub shape: Shape,
    /// Each with whether it is of the family.
    pub occurrences: Vec<(Occurrence, bool)>,
}

/// What a renaming must leave as it is.
#[derive(PartialEq, Eq)]
pub struct Shape {
    errors: usize,
    /// For each mention in turn, the number of the first one of the same entity.
    bindings: Vec<u32>,
}

impl Shape {
    pub fn of(check: &Check) -> Self {
        let mut firsts = HashMap::new();
        let bindings = check.mentions().iter().zip(0..).map(|(it, number)| *firsts.entry(it.entity).or_insert(number));
        Self { errors: check.errors(), bindings: bindings.collect() }
    }
}

#[derive(Default)]
pub struct Family {
    pub readings: Vec<Reading>,
    /// Those that the compiler has resolved.
    pub places: BTreeSet<Place>,
    /// The text of each file that was read.
    pub texts: BTreeMap<Arc<str>, Arc<str>>,
}

impl Family {
    pub fn members(&self) -> impl Iterator<Item = &Occurrence> {
        self.occurrences().filter(|(_, is_member)| *is_member).map(|(occurrence, _)| occurrence)
    }

    pub fn occurrences(&self) -> impl Iterator<Item = &(Occurrence, bool)> {
        self.readings.iter().flat_map(|reading| &reading.occurrences)
    }

    fn add(&mut self, unit: Unit, check: &Check, name: &str) {
        self.texts.extend(check.files().map(|file| (file.path.clone(), file.text.clone())));
        let occurrences = check.occurrences(name).map(|occurrence| (occurrence, false)).collect();
        self.readings.push(Reading { unit, shape: Shape::of(check), occurrences });
    }

    /// Takes in the entities of its places, and the places of those. Tells whether there were any new ones.
    fn grow(&mut self) -> bool {
        let before = self.places.len();
        for Reading { occurrences, .. } in &mut self.readings {
            let is_known = |it: &&Occurrence| it.place.as_ref().is_some_and(|place| self.places.contains(place));
            let entities: HashSet<_> = occurrences.iter().map(|(it, _)| it).filter(is_known).map(kin).collect();
            for (occurrence, is_member) in occurrences {
                *is_member = entities.contains(&kin(occurrence));
                self.places.extend(occurrence.place.clone().filter(|_| *is_member));
            }
        }
        self.places.len() > before
    }
}

/// All macros of one name belong together, since `#ifdef` and `#undef` go by the name.
fn kin(occurrence: &Occurrence) -> Entity {
    let entity = occurrence.entity;
    if entity.sort == Sort::Macro { Entity { identity: Identity::BUILT_IN, ..entity } } else { entity }
}

impl Workspace {
    /// Where the name at an offset is used, and declared if that is wanted.
    pub fn references(&mut self, path: &Arc<str>, offset: usize, with_declarations: bool) -> Vec<Place> {
        let Some(word) = self.word(path, offset) else { return Vec::new() };
        let family = self.family(&word);
        let mut places: BTreeSet<_> = family.members().filter_map(|member| member.place.clone()).collect();
        places.extend(unread::places(&family, &word.text));
        if !with_declarations {
            let declarations = family.members().filter(|it| matches!(it.role, Role::Definition | Role::Declaration));
            declarations.filter_map(|it| it.place.as_ref()).for_each(|place| _ = places.remove(place));
        }
        places.into_iter().collect()
    }

    pub(super) fn family(&mut self, word: &Word) -> Family {
        let mut family = Family { places: BTreeSet::from([word.place.clone()]), ..Family::default() };
        let mut visited = HashSet::new();
        let mut tried = HashSet::new();
        loop {
            let paths = family.places.iter().map(|place| &place.path).filter(|&path| visited.insert(path.clone()));
            let paths: Vec<_> = paths.cloned().collect();
            if paths.is_empty() {
                return family;
            }
            for path in paths {
                for unit in self.all_units(&path) {
                    // The search for includers may miss a shader that has turned out to read the header.
                    let is_needless = unit.is_header && family.texts.contains_key(&path);
                    let is_new = !is_needless && tried.insert((unit.path.clone(), unit.job.name.clone()));
                    if let Some(check) = is_new.then(|| unit.check(&self.files, Question::Mentions)).flatten() {
                        family.add(unit, &check, &word.text);
                    }
                }
            }
            while family.grow() {}
        }
    }
}
