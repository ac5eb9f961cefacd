//! Positions in source text.

/// Where a token stands. Files, lines and columns are worked out only when something is reported.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pos(pub(crate) u32);

impl Pos {
    /// The position of what the compiler made up.
    pub const NONE: Self = Self(0);
}
