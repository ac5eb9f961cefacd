//! Components of vectors.

use super::{Precedence, Syntax, Text};
use crate::Result;
use crate::regions::Run;

/// `value.xzy`, or the value alone.
pub fn run(printer: &mut impl Syntax, run: &Run, least: Precedence) -> Result<()> {
    printer.expression(run.value, if run.components.is_empty() { least } else { Precedence::Primary })?;
    printer.text().swizzle(&run.components);
    Ok(())
}

impl Text {
    /// `.xzy`, or nothing if there are no components. Each is below 4.
    #[inline]
    pub fn swizzle(&mut self, components: &[u8]) {
        if !components.is_empty() {
            self.push(".");
        }
        components.iter().for_each(|&index| self.letter(b"xyzw"[usize::from(index) % 4]));
    }
}
