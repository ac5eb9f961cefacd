//! A parser misses a `;` or a `}` only at a later token. These point back at where it belongs.

use spirant_source::{Diagnostic, Reach};

use super::outline::Outline;

/// A brace that is open shows at the end of the file, or at the next function.
pub fn open_brace(outline: &Outline, offset: usize, problem: &mut Diagnostic) -> Option<()> {
    let brace = outline.open_brace.filter(|&brace| brace <= offset)?;
    let [_, found] = outline.around(offset);
    let is_at_end = problem.message.ends_with("the end of the file");
    if !is_at_end && found.is_some_and(|found| !matches!(outline.text(found), "{" | "(")) {
        return None;
    }
    problem.label(outline.position(brace), "this brace is not closed");
    Some(())
}

pub fn semicolon(outline: &Outline, offset: usize, problem: &mut Diagnostic) -> Option<()> {
    let wanted = problem.message.split(", found").next()?;
    let [last, found] = outline.around(offset);
    let last = last.filter(|last| wanted.contains("`;`") && last.end <= offset)?;
    let is_on_later_line = outline.text(last.end..offset).contains('\n');
    if !is_on_later_line && found.is_some_and(|found| outline.text(found) != "}") {
        return None;
    }
    let end = outline.position(last.end).reaching(Reach::Bytes(0));
    problem.point_at(end).suggest_at(end, Some(";".into()));
    Some(())
}
