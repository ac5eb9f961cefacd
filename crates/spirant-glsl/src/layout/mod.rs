//! The layout qualifiers (GLSL 4.60, 4.4), as tables: the name of each, where it exists, and what it sets.
//!
//! `words.rs` has those without a value, `settings.rs` those with one, and `formats.rs` the formats of images.
//! What a qualifier may be put on is a rule of the checker's.

mod formats;
mod settings;
mod words;

use spirant_tree::ModeFlags;

pub use self::formats::{format_named, format_names, sized_format};
pub use self::settings::{BINDING_END, LOCATION_END, SET_END, SETTINGS, Setting, Slot, Values};
pub use self::words::{WORDS, Word};
use crate::dialect::Need;
use crate::{Stage, Stages};

/// One layout qualifier.
#[derive(Clone, Copy)]
pub struct Row<Effect> {
    /// As its specification spells it. A shader may use any case.
    pub name: &'static str,
    pub effect: Effect,
    /// In other stages the name is unknown.
    pub stages: Stages,
    pub needs: &'static [Need],
    /// What messages about `needs` call it.
    pub feature: &'static str,
    /// What holds for the whole shader once it is used.
    pub implies: ModeFlags,
}

impl<Effect: Copy> Row<Effect> {
    const fn new(name: &'static str, effect: Effect) -> Self {
        Self { name, effect, stages: Stages::all(), needs: &[], feature: name, implies: ModeFlags::empty() }
    }

    const fn only(self, stages: Stages) -> Self {
        Self { stages, ..self }
    }

    const fn needs(self, needs: &'static [Need]) -> Self {
        Self { needs, ..self }
    }

    const fn called(self, feature: &'static str) -> Self {
        Self { feature, ..self }
    }

    const fn implies(self, implies: ModeFlags) -> Self {
        Self { implies, ..self }
    }
}

/// The row that a name means in a stage. The tables start with the commonest.
pub fn find<Effect>(table: &'static [Row<Effect>], name: &str, stage: Stage) -> Option<&'static Row<Effect>> {
    table.iter().find(|row| row.name.eq_ignore_ascii_case(name) && row.stages.has(stage))
}

/// The names that a stage has in a table.
pub fn names<Effect>(table: &'static [Row<Effect>], stage: Stage) -> impl Iterator<Item = &'static str> {
    table.iter().filter(move |row| row.stages.has(stage)).map(|row| row.name)
}

/// The name of the qualifier that has this effect, or `none` where the shader has chosen no such one.
pub fn keyword(word: impl Into<Option<Word>>) -> &'static str {
    let word = word.into();
    WORDS.iter().find(|row| Some(row.effect) == word).map_or("none", |row| row.name)
}

/// The stages before the rasterizer, in a pipeline that starts with vertices.
const VERTEX_PIPELINE: Stages = Stages::VERTEX.union(Stages::TESSELLATION).union(Stages::GEOMETRY);
