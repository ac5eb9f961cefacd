//! Statements, as C and its kin spell them.

use spirant_ir::Id;

use super::{Precedence, Text};
use crate::Result;
use crate::regions::{Case, Loop, Statement};

/// What a printer supplies for [`block`] to write statements.
///
/// Each method writes on the current line, without the last semicolon. One that needs several statements writes
/// `;` and starts a line between them.
pub trait Syntax {
    fn text(&mut self) -> &mut Text;

    /// A name, a constant or an inline value, in brackets if it binds less tightly than `least`.
    fn expression(&mut self, value: Id, least: Precedence) -> Result<()>;

    /// [`Statement::Do`].
    fn perform(&mut self, instruction: Id) -> Result<()>;

    /// [`Statement::Let`] if `is_new`, and otherwise [`Statement::Assign`].
    fn define(&mut self, value: Id, is_new: bool) -> Result<()>;

    /// [`Statement::Declare`].
    fn declare(&mut self, name: Id, value: Option<Id>) -> Result<()>;

    /// All that comes before the opening brace of a case.
    fn case_labels(&mut self, selector: Id, case: &Case) -> Result<()>;

    /// What comes before the keyword of a loop, such as its hints.
    fn before_loop(&mut self, _repeated: &Loop) {}

    /// Writes something in round brackets.
    fn enclosed(&mut self, write: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.text().push("(");
        write(self)?;
        self.text().push(")");
        Ok(())
    }

    /// The same, only if it binds less tightly than its place asks for.
    fn bracketed(
        &mut self,
        own: Precedence,
        least: Precedence,
        write: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        if own >= least { write(self) } else { self.enclosed(write) }
    }

    /// Writes each item, with commas between them.
    fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T) -> Result<()>,
    ) -> Result<()> {
        items.into_iter().enumerate().try_for_each(|(number, item)| {
            if number > 0 {
                self.text().push(", ");
            }
            write(self, item)
        })
    }
}

pub fn block(printer: &mut impl Syntax, statements: &[Statement]) -> Result<()> {
    printer.text().open();
    for statement in statements {
        printer.text().line();
        match statement {
            Statement::If { .. } => conditional(printer, statement)?,
            Statement::Switch { selector, cases } => switch(printer, *selector, cases)?,
            Statement::Loop(repeated) => repeat(printer, repeated)?,
            _ => {
                simple(printer, statement)?;
                printer.text().push(";");
            }
        }
    }
    printer.text().close();
    Ok(())
}

fn simple(printer: &mut impl Syntax, statement: &Statement) -> Result<()> {
    match *statement {
        Statement::Do(instruction) => return printer.perform(instruction),
        Statement::Let(value) => return printer.define(value, true),
        Statement::Assign(value) => return printer.define(value, false),
        Statement::Declare { name, value } => return printer.declare(name, value),
        Statement::Return(Some(value)) => {
            printer.text().push("return ");
            return printer.expression(value, Precedence::Any);
        }
        Statement::Return(None) => printer.text().push("return"),
        Statement::Break => printer.text().push("break"),
        Statement::Continue => printer.text().push("continue"),
        Statement::If { .. } | Statement::Switch { .. } | Statement::Loop(_) => unreachable!("it has a block"),
    }
    Ok(())
}

/// `keyword (value)`
fn headed(printer: &mut impl Syntax, keyword: &str, value: Id) -> Result<()> {
    printer.text().push(keyword);
    printer.text().push(" (");
    printer.expression(value, Precedence::Any)?;
    printer.text().push(")");
    Ok(())
}

fn conditional(printer: &mut impl Syntax, mut statement: &Statement) -> Result<()> {
    while let Statement::If { condition, accept, reject } = statement {
        headed(printer, "if", *condition)?;
        block(printer, accept)?;
        match &reject[..] {
            [] => break,
            [next @ Statement::If { .. }] => {
                printer.text().push(" else ");
                statement = next;
            }
            _ => {
                printer.text().push(" else");
                return block(printer, reject);
            }
        }
    }
    Ok(())
}

fn switch(printer: &mut impl Syntax, selector: Id, cases: &[Case]) -> Result<()> {
    headed(printer, "switch", selector)?;
    printer.text().open();
    for case in cases {
        printer.text().line();
        printer.case_labels(selector, case)?;
        block(printer, &case.body)?;
    }
    printer.text().close();
    Ok(())
}

fn repeat(printer: &mut impl Syntax, repeated: &Loop) -> Result<()> {
    printer.before_loop(repeated);
    match *repeated {
        Loop { condition: Some(condition), tests_last: true, .. } => {
            printer.text().push("do");
            block(printer, &repeated.body)?;
            headed(printer, " while", condition)?;
            printer.text().push(";");
            return Ok(());
        }
        Loop { condition: Some(condition), start: None, ref step, .. } if step.is_empty() => {
            headed(printer, "while", condition)?;
        }
        _ => for_head(printer, repeated)?,
    }
    block(printer, &repeated.body)
}

fn for_head(printer: &mut impl Syntax, repeated: &Loop) -> Result<()> {
    printer.text().push("for (");
    repeated.start.iter().try_for_each(|start| simple(printer, start))?;
    printer.text().push(";");
    if let Some(condition) = repeated.condition {
        printer.text().push(" ");
        printer.expression(condition, Precedence::Any)?;
    }
    printer.text().push(";");
    for (number, step) in repeated.step.iter().enumerate() {
        printer.text().push(if number == 0 { " " } else { ", " });
        simple(printer, step)?;
    }
    printer.text().push(")");
    Ok(())
}
