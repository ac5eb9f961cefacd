//! Spells a legalized program.
//!
//! Functions are written first. A type or a constant gets its name when something mentions it, and only those that have
//! names are declared.

mod atomics;
mod bindings;
mod constants;
mod entry;
mod expressions;
mod functions;
mod globals;
mod helpers;
mod hull;
mod images;
mod intrinsics;
mod memory;
mod stages;
mod templates;
mod types;
mod waves;

use hashbrown::HashMap;
use spirant_ir::{Id, Module, Table};
use spirant_spirv::ExecutionModel;

pub use self::functions::dialect;
pub use self::stages::stage_users;
use super::bindings::Binding;
use super::interface::Interface;
use super::passes::Padding;
use super::{Options, words};
use crate::legalize::{Entry, ImageUses};
use crate::names::Namer;
use crate::print::Text;
use crate::regions::Program;
use crate::{Refusal, Result, Translation};

/// What has been decided about a module besides its code.
pub struct Plan {
    pub bindings: Vec<Binding>,
    pub padding: Padding,
    pub interface: Interface,
    pub image_uses: ImageUses,
    pub workgroup_size: [Id; 3],
    /// Which ids the code names.
    pub is_used: Table<bool>,
    /// See [`stage_users`].
    pub takes_stage_argument: Table<bool>,
}

struct Printer<'a> {
    program: &'a Program,
    module: &'a Module,
    entry: &'a Entry,
    own: &'a Options,
    plan: &'a Plan,
    names: Namer,
    text: Text,
    /// For each struct that has a name, where those of its members start.
    first_members: Table<usize>,
    member_names: Vec<String>,
    /// The functions that the translation adds, and their names by what they are for.
    helpers: Text,
    helper_names: HashMap<(&'static str, String), String>,
    stage: stages::StageNames,
    phases: hull::Phases,
    shares_id: Table<bool>,
    /// The one being written.
    function: Id,
}

pub fn print(program: &Program, entry: &Entry, plan: &Plan, own: &Options) -> Result<Translation> {
    let module = &program.module;
    let mut printer = Printer {
        program,
        module,
        entry,
        own,
        plan,
        names: Namer::for_c(module, words::is_reserved),
        text: Text::default(),
        first_members: Table::new(module),
        member_names: Vec::new(),
        helpers: Text::default(),
        helper_names: HashMap::new(),
        stage: stages::StageNames::default(),
        phases: hull::Phases::default(),
        shares_id: globals::sharing_ids(module),
        function: Id::NONE,
    };
    let entry_point = printer.names.fresh_global(if own.keep_entry_point_name { &entry.name } else { "main" });
    let resources = printer.name_bindings();
    printer.name_stage();
    printer.name_variables();
    if entry.stage == ExecutionModel::TessellationControl {
        printer.find_phases();
    }

    program.functions.iter().try_for_each(|function| printer.function(function))?;
    printer.entry_point(&entry_point)?;
    let variables = printer.aside(|printer| {
        printer.bindings(&resources)?;
        printer.stage_declarations()?;
        printer.variables()?;
        printer.phase_declarations()
    })?;
    let mut text = printer.types_and_constants()?;
    [&variables, &printer.helpers, &printer.text].into_iter().for_each(|part| text.append(part));
    Ok(Translation { text: text.finish(), entry_point, resources, ..Translation::default() })
}

impl Printer<'_> {
    #[inline]
    fn push(&mut self, text: &str) {
        self.text.push(text);
    }

    /// Starts a line with some pieces of text.
    fn line(&mut self, pieces: &[&str]) {
        self.text.line();
        pieces.iter().for_each(|piece| self.text.push(piece));
    }

    /// Starts a line after an empty one.
    fn paragraph(&mut self, pieces: &[&str]) {
        self.text.blank_line();
        self.line(pieces);
    }

    /// What `write` writes, as a text of its own.
    fn aside(&mut self, write: impl FnOnce(&mut Self) -> Result<()>) -> Result<Text> {
        let outer = std::mem::take(&mut self.text);
        let outcome = write(self);
        let inner = std::mem::replace(&mut self.text, outer);
        outcome.map(|()| inner)
    }

    /// The same, for a part of a line.
    fn spelled(&mut self, write: impl FnOnce(&mut Self) -> Result<()>) -> Result<String> {
        let mut text = self.aside(write)?.finish();
        text.pop();
        Ok(text)
    }

    /// Has something declared. What has no name yet is outside functions.
    #[inline]
    fn mention(&mut self, id: Id) {
        if !self.is_named(id) {
            self.names.name_global(self.module, id);
        }
    }

    #[inline]
    fn name(&mut self, id: Id) {
        self.mention(id);
        self.text.push(self.names.get(id));
    }

    #[inline]
    fn is_named(&self, id: Id) -> bool {
        !self.names.get(id).is_empty()
    }

    /// Refuses something that came with a later model.
    fn require(&self, model: u32, at: Id, what: impl std::fmt::Display) -> Result<()> {
        if self.own.shader_model >= model {
            return Ok(());
        }
        Err(Refusal::new(at, format!("{what}; that needs model {}.{}", model / 10, model % 10)))
    }
}
