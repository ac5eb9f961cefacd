//! Makes statements pass the two analyses that WGSL does of them.

mod exits;
mod uniformity;

pub use exits::settle_exits;
pub use uniformity::prove_uniformity;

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
