//! Positions in source text.

/// Where a token stands. Files, lines and columns are worked out by [`Sources`](crate::Sources), and only on demand.
///
/// It is either an offset into all files laid end to end, or the number of a token that came out of a macro.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pos(pub(crate) u32);

impl Pos {
    /// The position of what the compiler made up.
    pub const NONE: Self = Self(0);

    const EXPANDED: u32 = 1 << 31;

    /// The position `bytes` further on in the same file.
    #[inline]
    pub fn advanced(self, bytes: usize) -> Self {
        Self(self.0 + bytes as u32)
    }

    /// Whether the token came out of a macro.
    #[inline]
    pub fn is_expanded(self) -> bool {
        self.0 >= Self::EXPANDED
    }

    #[inline]
    pub(crate) fn of_expanded(index: usize) -> Self {
        Self(Self::EXPANDED | index as u32)
    }

    pub(crate) fn expanded_index(self) -> Option<usize> {
        self.0.checked_sub(Self::EXPANDED).map(|index| index as usize)
    }
}
