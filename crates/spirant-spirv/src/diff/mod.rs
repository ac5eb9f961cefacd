//! Compares modules up to numbering.
//!
//! Two modules are the same if they hold the same instructions, names and decorations. These may differ: id numbers;
//! the order of global declarations, functions, local variables and entry-point interfaces; unused types, constants
//! and local variables; the generator word, `OpModuleProcessed`, and line information outside functions.

mod canonical;
mod outline;

use std::fmt;

use hashbrown::{HashMap, HashSet};

use self::canonical::{Canonical, Line};
use crate::read::{Module, ReadError};
use crate::text::{FriendlyNames, parsed_text};

/// Where two modules differ.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// In the version of SPIR-V.
    Version,
    /// Outside functions. Declarations that differ only because their operands do are left out.
    Declarations,
    /// The first difference in the function of this name.
    Function(String),
}

/// An instruction, or a word of the header, that only one of the modules has.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Excerpt {
    /// In words from the start of its module.
    pub offset: usize,
    /// The instruction as the disassembler prints it.
    pub text: String,
}

/// One way in which two modules differ. Displaying it gives the lines that `spirant diff` prints.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// Where they differ.
    pub place: Place,
    /// What only the first module has there.
    pub first: Vec<Excerpt>,
    /// What only the second module has there.
    pub second: Vec<Excerpt>,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.place {
            Place::Version => writeln!(f, "in the header:")?,
            Place::Declarations => writeln!(f, "in the declarations:")?,
            Place::Function(name) => writeln!(f, "in function %{name}:")?,
        }
        for (sign, excerpts) in [('-', &self.first), ('+', &self.second)] {
            for Excerpt { offset, text } in excerpts {
                writeln!(f, "{sign} {:#010x}  {text}", 4 * offset)?;
            }
        }
        Ok(())
    }
}

/// A module made ready for comparison.
pub struct Comparand<'a> {
    module: &'a Module<'a>,
    canonical: Canonical<'a>,
    names: FriendlyNames,
}

impl<'a> Comparand<'a> {
    /// Fails if an instruction breaks the grammar.
    pub fn new(module: &'a Module<'a>) -> Result<Self, ReadError> {
        Ok(Self { module, canonical: Canonical::new(module)?, names: FriendlyNames::new(module) })
    }

    /// How this module differs from another. The list is empty if they are the same.
    pub fn differences(&mut self, other: &mut Comparand<'_>) -> Vec<Difference> {
        let mut differences = Vec::new();
        if self.module.version() != other.module.version() {
            let excerpt =
                |module: &Module<'_>| vec![Excerpt { offset: 1, text: format!("SPIR-V {}", module.version()) }];
            differences.push(Difference {
                place: Place::Version,
                first: excerpt(self.module),
                second: excerpt(other.module),
            });
        }
        differences.extend(self.declarations(other));
        self.functions(other, &mut differences);
        differences
    }

    fn declarations(&mut self, other: &mut Comparand<'_>) -> Option<Difference> {
        let (first, second) = (
            self.canonical.declarations_not_in(&other.canonical),
            other.canonical.declarations_not_in(&self.canonical),
        );
        if first.is_empty() && second.is_empty() {
            return None;
        }
        let (first, second) = (self.excerpts(first), other.excerpts(second));
        // A declaration comes with all its decorations, and most read alike on both sides.
        let only = |own: &[Excerpt], others: &[Excerpt]| -> Vec<Excerpt> {
            let others: HashSet<&str> = others.iter().map(|excerpt| excerpt.text.as_str()).collect();
            own.iter().filter(|excerpt| !others.contains(excerpt.text.as_str())).cloned().collect()
        };
        let (first, second) = match (only(&first, &second), only(&second, &first)) {
            (only_first, only_second) if only_first.is_empty() && only_second.is_empty() => (first, second),
            distinct => distinct,
        };
        Some(Difference { place: Place::Declarations, first, second })
    }

    /// Pairs functions by name, and those of one name in the order of their first call.
    fn functions(&mut self, other: &mut Comparand<'_>, differences: &mut Vec<Difference>) {
        let mut unpaired: HashMap<_, usize> =
            other.canonical.functions.iter().map(|function| function.identity).zip(0..).collect();
        let mut found = Vec::new();
        for function in &self.canonical.functions {
            let theirs =
                unpaired.remove(&function.identity).map_or(&[][..], |index| &other.canonical.functions[index].lines);
            let alike = function.lines.iter().zip(theirs).take_while(|(own, theirs)| own.key == theirs.key).count();
            if alike < function.lines.len().max(theirs.len()) {
                let item = |lines: &[Line]| lines.get(alike).map(|line| line.item);
                found.push((self.names.name(function.id).into_owned(), item(&function.lines), item(theirs)));
            }
        }
        for function in other.canonical.functions.iter().filter(|function| unpaired.contains_key(&function.identity)) {
            found.push((
                other.names.name(function.id).into_owned(),
                None,
                function.lines.first().map(|line| line.item),
            ));
        }
        for (name, first, second) in found {
            differences.push(Difference {
                place: Place::Function(name),
                first: self.excerpts(first),
                second: other.excerpts(second),
            });
        }
    }

    fn excerpts(&mut self, items: impl IntoIterator<Item = usize>) -> Vec<Excerpt> {
        let outline = &mut self.canonical.outline;
        let excerpt = |item: usize| {
            let instruction = outline.items[item].instruction;
            let parsed = outline.parser.revisit(instruction).ok()?;
            Some(Excerpt { offset: instruction.offset(), text: parsed_text(&self.names, &parsed) })
        };
        items.into_iter().filter_map(excerpt).collect()
    }
}
