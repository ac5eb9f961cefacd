//! Spells a program. Each declaration, extension and helper is written when something first needs it.

mod access;
mod atomics;
mod blocks;
mod built_ins;
mod calls;
mod casts;
mod constants;
mod expressions;
mod functions;
mod globals;
mod handles;
mod header;
mod host_names;
mod images;
mod old_arrays;
mod qualifiers;
mod remaps;
mod sampling;
mod specialization;
mod statements;
mod subgroups;
mod types;
mod varyings;

use hashbrown::HashMap;
use spirant_ir::{Id, Module, Table};
use spirant_numeric::Scalar;

pub use self::atomics::needs_exchange_loop;
pub use self::images::is_sparse;
use super::layout::Packer;
use super::passes::Legal;
use super::resources::Declared;
use super::tables::features::{Feature, Offer};
use super::tables::reserved::is_reserved;
use super::{Options, Survey, Target};
use crate::legalize::Entry;
use crate::names::Namer;
use crate::print::{Syntax, Text};
use crate::regions::Program;
use crate::{Refusal, Resource, Result, Translation};

/// What the earlier stages have found.
#[derive(Clone, Copy)]
pub struct Facts<'a> {
    pub entry: &'a Entry,
    pub options: &'a Options,
    pub legal: &'a Legal,
    pub survey: &'a Survey,
    pub loop_indices: &'a Table<bool>,
}

/// How a global variable is written, where its name does not say all.
#[derive(Clone, Copy, Default)]
struct Spelling {
    /// A member that follows the first index, as in `gl_in[i].gl_Position`.
    member: Option<&'static str>,
    /// What it is made of in the text, if the module may say otherwise.
    scalar: Option<Scalar>,
    /// It is a block whose members are reached without a name.
    is_anonymous: bool,
    /// Its name is a sum.
    is_sum: bool,
    /// It is an attachment for which a value with this many components stands.
    components: Option<u32>,
    /// The location that a ray's payload is known by.
    location: u32,
}

/// The parts of the text that come before the functions, and grow while those are written.
#[derive(Default)]
struct Preamble {
    extensions: Vec<&'static str>,
    /// Structs and constants, each after those that it needs.
    definitions: Text,
    /// The types of physical pointers that are declared, and not yet defined.
    references: Vec<Id>,
    helpers: Text,
    /// Structs, by their wanted names and their bodies, and helpers, by what they are for.
    known: HashMap<String, String>,
    /// The first specialization constant with each id.
    specialized: HashMap<u32, Id>,
}

struct Printer<'a> {
    module: &'a Module,
    program: &'a Program,
    target: Target,
    facts: Facts<'a>,
    packer: Packer<'a>,
    names: Namer,
    members: host_names::Members,
    spellings: Table<Spelling>,
    /// What each scalar, vector and matrix type is made of.
    scalars: Table<Option<Scalar>>,
    out: Text,
    preamble: Preamble,
    resources: Vec<Resource>,
    /// What is being written, to blame in a refusal.
    at: Id,
    /// Indices for which the counters of loops stand, in one store.
    substitutes: Vec<(Id, String)>,
}

pub fn translation(program: &Program, target: Target, facts: Facts<'_>, resources: &[Declared]) -> Result<Translation> {
    let module = &program.module;
    let mut printer = Printer {
        module,
        program,
        target,
        facts,
        packer: Packer::new(module),
        names: Namer::new(module, is_reserved),
        members: host_names::Members::default(),
        spellings: Table::default(),
        scalars: types::scalars(module),
        out: Text::default(),
        preamble: Preamble::default(),
        resources: Vec::new(),
        at: facts.entry.function,
        substitutes: Vec::new(),
    };
    printer.name_interface(resources);
    let modes = printer.aside(Printer::modes)?;
    printer.specialization_constants()?;
    let globals = printer.aside(|printer| printer.globals(resources))?;
    let functions = printer.aside(Printer::functions)?;
    let references = printer.aside(Printer::reference_blocks)?;
    printer.header()?;

    let Printer { mut out, preamble, resources, .. } = printer;
    [&modes, &preamble.definitions, &references, &globals, &preamble.helpers, &functions]
        .into_iter()
        .for_each(|part| out.append(part));
    Ok(Translation { text: out.finish(), entry_point: "main".into(), resources, ..Translation::default() })
}

impl Printer<'_> {
    #[inline]
    fn push(&mut self, text: &str) {
        self.out.push(text);
    }

    /// The same, as the last thing that a method does.
    #[inline]
    fn put(&mut self, text: &str) -> Result<()> {
        self.out.push(text);
        Ok(())
    }

    /// Starts a line with some text.
    fn line(&mut self, text: &str) {
        self.out.line();
        self.out.push(text);
    }

    #[inline]
    fn name(&mut self, id: Id) {
        self.out.push(self.names.get(id));
    }

    #[cold]
    fn refuse<T>(&self, lacked: impl Into<String>) -> Result<T> {
        Err(Refusal::new(self.at, lacked))
    }

    /// Refuses unless the target has a feature, and enables its extension if it needs one.
    #[inline]
    fn require(&mut self, feature: &Feature) -> Result<()> {
        match self.target.offer(feature) {
            Offer::Extension(name) if !self.preamble.extensions.contains(&name) => self.preamble.extensions.push(name),
            Offer::Missing => return self.refuse(feature.name),
            _ => {}
        }
        Ok(())
    }

    /// What `write` writes, as a text of its own.
    fn aside(&mut self, write: impl FnOnce(&mut Self) -> Result<()>) -> Result<Text> {
        let outer = std::mem::take(&mut self.out);
        let outcome = write(self);
        let text = std::mem::replace(&mut self.out, outer);
        outcome.map(|()| text)
    }

    fn spelt(&mut self, write: impl FnOnce(&mut Self) -> Result<()>) -> Result<String> {
        let mut text = self.aside(write)?.finish();
        text.pop();
        Ok(text)
    }

    /// Adds what `write` writes to the structs and constants.
    fn define_first(&mut self, write: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let text = self.aside(write)?;
        self.preamble.definitions.append(&text);
        Ok(())
    }

    /// `(a, b, c)`
    fn arguments<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        write: impl FnMut(&mut Self, T) -> Result<()>,
    ) -> Result<()> {
        self.enclosed(|printer| printer.list(items, write))
    }
}
