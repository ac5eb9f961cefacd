//! Positions in source text.

use crate::Index;

crate::index! {
    /// A token that came out of a macro.
    pub(crate) struct ExpandedToken
}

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
    pub(crate) fn of_expanded(token: ExpandedToken) -> Self {
        Self(Self::EXPANDED | token.index() as u32)
    }

    #[inline]
    pub(crate) fn expanded_token(self) -> Option<ExpandedToken> {
        self.is_expanded().then(|| ExpandedToken::new((self.0 - Self::EXPANDED) as usize))
    }
}
