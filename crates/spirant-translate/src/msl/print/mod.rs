//! Spells a legalized module.
//!
//! Types and constants are declared when they are first named, so the text has only those in use.

mod arithmetic;
mod built_ins;
mod calls;
mod constants;
mod entry;
mod expressions;
mod helpers;
mod images;
mod mesh;
mod places;
mod ray_queries;
mod reserved;
mod resources;
mod statements;
mod subgroups;
mod synchronization;
mod textures;
mod types;
mod varyings;

use spirant_ir::{Id, Module, Table};
use spirant_spirv::Op;

use self::entry::{Frame, Markers};
use self::helpers::Helpers;
use self::types::Structure;
use super::Options;
use super::passes::Plan;
use crate::legalize::Entry;
use crate::names::Namer;
use crate::print::Text;
use crate::regions::{Dialect, Form, Program};
use crate::{Resource, Result, Translation};

const DIALECT: Dialect = Dialect {
    has_switch: true,
    has_fall_through: true,
    continues_in_switch: true,
    has_do_while: true,
    most_steps: 4,
    short_circuits: true,
    has_conditional: |module, ty| !module.is_aggregate(ty),
    form,
};

fn form(module: &Module, id: Id) -> Form {
    match module[id].op {
        Op::AccessChain | Op::InBoundsAccessChain => Form::Nameless,
        Op::Bitcast if super::passes::is_address(module, id) => Form::Nameless,
        op if op.class() == spirant_spirv::Class::Image && images::repeats_operands(module, id) => Form::Repeating,
        _ => Form::Expression,
    }
}

struct Printer<'a> {
    module: &'a Module,
    program: &'a Program,
    entry: &'a Entry,
    plan: &'a Plan,
    options: &'a Options,
    markers: Markers,
    names: Namer,
    /// A member hides no function, so it may have more of the source's names.
    member_names: Namer,
    /// The functions.
    text: Text,
    /// What they need outside themselves.
    declarations: Text,
    helpers: Helpers,
    structures: Vec<Structure>,
    structure_of: Table<Option<usize>>,
    /// Structs that pointers have named, and that may still need their definitions.
    pointees: Vec<Id>,
    frame: Frame,
    resources: Vec<Resource>,
}

pub(super) fn print(module: &mut Module, entry: &Entry, plan: &Plan, options: &Options) -> Result<Translation> {
    let markers = Markers::new(module);
    Program::with(module, entry.function, &DIALECT, |program| print_program(program, markers, entry, plan, options))
}

fn print_program(
    program: &mut Program,
    markers: Markers,
    entry: &Entry,
    plan: &Plan,
    options: &Options,
) -> Result<Translation> {
    let mut functions = std::mem::take(&mut program.functions);
    for function in &mut functions {
        statements::leave_after_discards(&mut program.module, function);
    }
    let mut printer = Printer {
        module: &program.module,
        program,
        entry,
        plan,
        options,
        markers,
        names: Namer::for_c(&program.module, reserved::is_in_use),
        member_names: Namer::for_c(&program.module, reserved::is_keyword),
        text: Text::default(),
        declarations: Text::default(),
        helpers: Helpers::default(),
        structures: Vec::new(),
        structure_of: Table::default(),
        pointees: Vec::new(),
        frame: Frame::default(),
        resources: Vec::new(),
    };
    printer.all(functions)?;

    let mut text = printer.helpers.preamble(entry.stage, options);
    text.append(&printer.declarations);
    text.append(&printer.text);
    let entry_point = printer.names.get(entry.function).into();
    Ok(Translation { text: text.finish(), entry_point, resources: printer.resources, ..Translation::default() })
}

impl Printer<'_> {
    #[inline]
    fn push(&mut self, text: &str) {
        self.text.push(text);
    }

    #[inline]
    fn name(&mut self, id: Id) {
        self.text.push(self.names.get(id));
    }

    /// What `write` prints, for a place outside the current line.
    fn capture(&mut self, write: impl FnOnce(&mut Self) -> Result<()>) -> Result<String> {
        let outer = std::mem::take(&mut self.text);
        write(self)?;
        let mut captured = std::mem::replace(&mut self.text, outer).finish();
        captured.pop();
        Ok(captured)
    }

    #[inline]
    fn enclose(&mut self, open: &str, close: &str, write: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.push(open);
        write(self)?;
        self.push(close);
        Ok(())
    }

    /// Names a function, a type or a constant, all of which share a scope with Metal's library.
    fn name_at_top(&mut self, id: Id, fallback: &str) {
        let stated = self.module.stated_name(id);
        let stem = stated.split('(').next().filter(|stem| !stem.is_empty()).unwrap_or(fallback);
        let suffix = if reserved::is_in_library(stem) { "0" } else { "" };
        self.names.name_global_after(id, &[stem, suffix].concat());
    }

    /// Adds a struct to the declarations.
    fn declare_struct(&mut self, name: &str, members: &[String]) {
        let text = &mut self.declarations;
        text.blank_line();
        text.line();
        text.push("struct ");
        text.push(name);
        text.open();
        for member in members {
            text.line();
            text.push(member);
            text.push(";");
        }
        text.close();
        text.push(";");
        text.blank_line();
    }

    fn declare_line(&mut self, line: &str) {
        self.declarations.line();
        self.declarations.push(line);
    }
}
