//! One run of a front end, and its findings as places.

use std::ops::Range;
use std::sync::Arc;

use spirant::Severity;
use spirant::inspect::Inspection;
use spirant_source::recorder::{Entity, Mention, Role};
use spirant_source::{File, Pos};

use crate::Place;
use crate::text::{line_at, word_at};

pub struct Check(pub Inspection);

/// A mention, with its place worked out.
#[derive(Clone)]
pub struct Occurrence {
    /// There is none in what the compiler supplies, such as the macros of the command line.
    pub place: Option<Place>,
    pub entity: Entity,
    pub role: Role,
}

impl Check {
    /// The files of the user's that were read, some more than once.
    pub fn files(&self) -> impl Iterator<Item = &File> {
        self.0.sources.files().map(|(_, file)| file).filter(|file| is_real(file))
    }

    pub fn reads(&self, path: &str) -> bool {
        self.files().any(|file| &*file.path == path)
    }

    pub fn errors(&self) -> usize {
        self.0.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error).count()
    }

    pub fn name(&self, entity: Entity) -> &str {
        &self.0.names[entity.name]
    }

    pub fn mentions(&self) -> &[Mention] {
        &self.0.recorder.mentions
    }

    pub fn occurrence(&self, &Mention { at, entity, role }: &Mention) -> Occurrence {
        let place = self.locate(at).map(|(file, start)| Place {
            path: Arc::clone(&file.path),
            bytes: start..word_at(&file.text, start).map_or(start, |word| word.end),
        });
        Occurrence { place, entity, role }
    }

    /// The mentions of all that has this name.
    pub fn occurrences(&self, name: &str) -> impl Iterator<Item = Occurrence> {
        let name = self.0.names.find(name);
        let named = self.mentions().iter().filter(move |mention| Some(mention.entity.name) == name);
        named.map(|mention| self.occurrence(mention))
    }

    /// The whole lines of a file that its first reading passed over. A later one is often cut short by a guard.
    pub fn inactive(&self, path: &str) -> Vec<Range<usize>> {
        let Some(first) = self.files().find(|file| &*file.path == path) else { return Vec::new() };
        let offset = |at| self.locate(at).filter(|(file, _)| file.start == first.start).map(|(_, offset)| offset);
        let text = &*first.text;
        let stretches = self.0.recorder.inactive.iter().filter_map(|stretch| {
            let start = text.len().min(line_at(text, offset(stretch.start)?).end + 1);
            let closing = offset(stretch.end).filter(|&end| text.as_bytes().get(end) == Some(&b'#'));
            Some(start..closing.map_or(text.len(), |hash| line_at(text, hash).start))
        });
        stretches.filter(|stretch| !stretch.is_empty()).collect()
    }

    fn locate(&self, at: Pos) -> Option<(&File, usize)> {
        let (file, offset) = self.0.sources.locate(at)?;
        Some((&self.0.sources[file], offset)).filter(|(file, _)| is_real(file))
    }
}

/// What the compiler supplies has a name like `<prelude>`.
fn is_real(file: &File) -> bool {
    !file.path.starts_with('<')
}
