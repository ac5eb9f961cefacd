//! Makes statements pass WGSL's limits, and its analyses of behavior and of uniformity.

mod continues;
mod exits;
mod graph;
mod nesting;
mod uniformity;

use super::passes::Lowered;
use crate::Result;
use crate::regions::Program;

pub fn legalize(program: &mut Program, lowered: &Lowered) -> Result<()> {
    if lowered.has_barriers {
        for number in 0..program.functions.len() {
            let mut body = std::mem::take(&mut program.functions[number].body);
            continues::remove_continues(program, &mut body);
            program.functions[number].body = body;
        }
    }
    nesting::limit_nesting(program)?;
    exits::settle_exits(program, &lowered.interface);
    if lowered.has_barriers { uniformity::prove_uniformity(program, lowered) } else { Ok(()) }
}

bitflags::bitflags! {
    /// The ways in which a statement can end (WGSL, "Statements Behavior Analysis").
    #[derive(Clone, Copy, PartialEq, Eq)]
    struct Behavior: u8 {
        const NEXT = 1;
        const BREAK = 1 << 1;
        const CONTINUE = 1 << 2;
        const RETURN = 1 << 3;
    }
}

impl Behavior {
    /// That of a switch whose cases have this one.
    fn of_switch(self) -> Self {
        if self.contains(Self::BREAK) { (self - Self::BREAK) | Self::NEXT } else { self }
    }

    /// That of a loop whose body has this one. Each loop has a condition or a `break`.
    fn of_loop(self) -> Self {
        (self & Self::RETURN) | Self::NEXT
    }
}
