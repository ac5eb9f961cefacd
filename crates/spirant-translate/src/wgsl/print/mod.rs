//! Spells a program. The order of declarations is free in WGSL, so each is written once something has named it.

mod constants;
mod entry;
mod expressions;
mod functions;
mod globals;
mod statements;
mod structs;
mod types;

use spirant_ir::{Id, Module, Table};

use self::structs::Structs;
use super::Options;
use super::passes::Lowered;
use super::reserved::is_reserved;
use crate::legalize::Entry;
use crate::names::Namer;
use crate::print::{self, Syntax, Text};
use crate::regions::{Function, Program};
use crate::{Refusal, Result, Translation};

/// What the text has turned out to need.
#[derive(Default)]
struct Needs {
    extensions: Vec<&'static str>,
    derivatives: bool,
    subgroup_functions: bool,
    float_from_bits: bool,
    workgroup_uniform: bool,
    /// In the order in which they were first named.
    constants: Vec<Id>,
    variables: Vec<Id>,
}

struct Printer<'a> {
    program: &'a Program,
    module: &'a Module,
    entry: &'a Entry,
    lowered: &'a Lowered,
    options: &'a Options,
    text: Text,
    names: Namer,
    structs: Structs,
    output_type: String,
    is_needed: Table<bool>,
    needs: Needs,
    /// What a refusal points at.
    at: Id,
}

/// WGSL, "Limits".
const MOST_PARAMETERS: usize = 255;

const FLOAT_FROM_BITS: &str = "\
// A constant expression cannot be an infinity or a NaN.
fn float_from_bits(bits: u32) -> f32 {
    return bitcast<f32>(bits);
}";

const WORKGROUP_UNIFORM: &str = "\
var<workgroup> workgroup_value: atomic<u32>;

// Shows the uniformity analysis that all invocations have the same value.
fn workgroup_uniform(value: u32) -> u32 {
    atomicStore(&workgroup_value, value);
    return workgroupUniformLoad(&workgroup_value);
}";

pub fn print(
    program: &Program,
    entry: &Entry,
    lowered: &Lowered,
    shared: &crate::Options,
    options: &Options,
) -> Result<Translation> {
    let module = &program.module;
    let mut printer = Printer {
        program,
        module,
        entry,
        lowered,
        options,
        text: Text::default(),
        names: Namer::new(module, is_reserved),
        structs: Structs::new(module),
        output_type: String::new(),
        is_needed: Table::new(module),
        needs: Needs::default(),
        at: entry.function,
    };
    printer.name_globals();
    let outputs = printer.section(Printer::output_struct)?.0;
    let functions = printer.section(Printer::functions)?.0;
    let (variables, resources) = printer.section(|printer| printer.variables(shared))?;
    let constants = printer.section(Printer::constants)?.0;
    let structs = std::mem::take(&mut printer.structs.text);
    let helpers = printer.section(Printer::helpers)?.0;
    printer.directives();
    for section in [structs, outputs, constants, variables, helpers, functions] {
        printer.text.append(&section);
    }
    let entry_point = printer.names.get(entry.function).into();
    Ok(Translation { text: printer.text.finish(), entry_point, resources, ..Translation::default() })
}

impl Printer<'_> {
    fn section<T>(&mut self, write: impl FnOnce(&mut Self) -> Result<T>) -> Result<(Text, T)> {
        let outcome = write(self)?;
        Ok((std::mem::take(&mut self.text), outcome))
    }

    fn refusal(&self, lacked: impl Into<String>) -> Refusal {
        Refusal::new(self.at, lacked)
    }

    #[inline]
    fn push(&mut self, text: &str) {
        self.text.push(text);
    }

    #[inline]
    fn name(&mut self, id: Id) {
        self.text.push(self.names.get(id));
    }

    /// Whether this is the first time that a global is named.
    fn need(&mut self, id: Id) -> bool {
        !std::mem::replace(&mut self.is_needed[id], true)
    }

    fn enable(&mut self, extension: &'static str) {
        if !self.needs.extensions.contains(&extension) {
            self.needs.extensions.push(extension);
        }
    }

    fn paragraph(&mut self) {
        self.text.blank_line();
        self.text.line();
    }

    fn directives(&mut self) {
        self.needs.extensions.retain(|&extension| extension != "subgroups" || !self.options.implicit_subgroups);
        self.needs.extensions.sort_unstable();
        let enabled = self.needs.extensions.iter().map(|extension| format!("enable {extension};"));
        // Vulkan leaves these undefined only where invocations really diverge. WGSL would refuse more.
        let rules = [(self.needs.derivatives, "derivative"), (self.needs.subgroup_functions, "subgroup")];
        let rules = rules.into_iter().filter(|&(is_used, _)| is_used && self.lowered.has_branches);
        for directive in enabled.chain(rules.map(|(_, rule)| format!("diagnostic(off, {rule}_uniformity);"))) {
            self.text.line();
            self.text.push(&directive);
        }
    }

    fn helpers(&mut self) -> Result<()> {
        let helpers =
            [(self.needs.float_from_bits, FLOAT_FROM_BITS), (self.needs.workgroup_uniform, WORKGROUP_UNIFORM)];
        for (_, text) in helpers.into_iter().filter(|&(is_needed, _)| is_needed) {
            self.paragraph();
            self.push(text);
        }
        Ok(())
    }

    fn functions(&mut self) -> Result<()> {
        for function in &self.program.functions {
            self.paragraph();
            self.at = function.id;
            if function.id == self.entry.function {
                self.entry_point(function)?;
            } else {
                self.signature(function)?;
                print::block(self, &function.body)?;
            }
            self.names.leave_function();
        }
        Ok(())
    }

    fn check_parameters(&self, count: usize) -> Result<()> {
        if count > MOST_PARAMETERS {
            return Err(self.refusal(format!("functions of over {MOST_PARAMETERS} parameters")));
        }
        Ok(())
    }

    fn signature(&mut self, function: &Function) -> Result<()> {
        self.check_parameters(function.parameters.len())?;
        self.push("fn ");
        self.name(function.id);
        self.push("(");
        self.list(function.parameters.iter().copied(), |printer, parameter| {
            printer.text.push(printer.names.name_local(printer.module, parameter));
            printer.push(": ");
            printer.type_of(parameter)
        })?;
        self.push(")");
        let result = self.module[function.id].ty;
        if !self.module.is_void(result) {
            self.push(" -> ");
            self.ty(result)?;
        }
        Ok(())
    }
}
