//! What names mean.

use spirant_numeric::Value;
use spirant_source::{IndexVec, Name, Pos};

use crate::tree::{FunctionId, VariableId};
use crate::types::Qualified;

#[derive(Clone, Copy, Debug)]
pub enum Symbol {
    Variable(VariableId),
    Function(FunctionId),
    Type(Qualified),
    Constant(Value),
}

#[derive(Clone, Copy)]
struct Entry {
    name: Name,
    is_tag: bool,
    symbol: Symbol,
    at: Pos,
    /// One more than the index of the entry that this one hides.
    hidden: u32,
}

#[derive(Default)]
pub struct Scopes {
    entries: Vec<Entry>,
    /// For each name, one more than the index of its latest entry: as an ordinary name and as a tag.
    latest: IndexVec<Name, [u32; 2]>,
    starts: Vec<usize>,
}

impl Scopes {
    pub fn open(&mut self) {
        self.starts.push(self.entries.len());
    }

    pub fn close(&mut self) {
        for entry in self.entries.drain(self.starts.pop().unwrap_or(0)..).rev() {
            self.latest[entry.name][usize::from(entry.is_tag)] = entry.hidden;
        }
    }

    pub fn depth(&self) -> usize {
        self.starts.len()
    }

    pub fn is_outermost(&self) -> bool {
        self.starts.is_empty()
    }

    pub fn declare(&mut self, name: Name, is_tag: bool, symbol: Symbol, at: Pos) {
        let latest = &mut self.latest.entry(name)[usize::from(is_tag)];
        let hidden = std::mem::replace(latest, self.entries.len() as u32 + 1);
        self.entries.push(Entry { name, is_tag, symbol, at, hidden });
    }

    pub fn find(&self, name: Name, is_tag: bool) -> Option<Symbol> {
        Some(self.entries[self.index(name, is_tag)?].symbol)
    }

    /// Like [`find`](Self::find), with the place of the declaration.
    pub fn find_declared(&self, name: Name, is_tag: bool) -> Option<(Symbol, Pos)> {
        let Entry { symbol, at, .. } = self.entries[self.index(name, is_tag)?];
        Some((symbol, at))
    }

    /// Like [`find`](Self::find), in the innermost scope alone.
    pub fn find_here(&self, name: Name, is_tag: bool) -> Option<Symbol> {
        let index = self.index(name, is_tag).filter(|index| self.starts.last().is_none_or(|start| index >= start))?;
        Some(self.entries[index].symbol)
    }

    /// The ordinary names that have a meaning now, with any meanings that they hide.
    pub fn visible(&self) -> impl Iterator<Item = (Name, Symbol)> {
        self.entries.iter().filter(|entry| !entry.is_tag).map(|entry| (entry.name, entry.symbol))
    }

    fn index(&self, name: Name, is_tag: bool) -> Option<usize> {
        (self.latest.get(name)?[usize::from(is_tag)] as usize).checked_sub(1)
    }
}
