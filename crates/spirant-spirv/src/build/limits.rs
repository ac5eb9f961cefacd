//! SPIR-V's universal limits: what every consumer must accept, and so all that a valid module may ask.

use super::Builder;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit {
    /// What is counted, in the plural.
    pub what: &'static str,
    pub most: u32,
}

impl Limit {
    pub const IDS: Self = Self { what: "ids", most: (1 << 22) - 1 };
    pub const GLOBALS: Self = Self { what: "global variables", most: 65_535 };
    pub const LOCALS: Self = Self { what: "variables in one function", most: 524_287 };
    pub const NESTING: Self = Self { what: "levels of control flow", most: 1023 };
    pub const CASES: Self = Self { what: "cases in one switch", most: 16_383 };
    pub const MEMBERS: Self = Self { what: "members in one struct", most: 16_383 };
    pub const PARAMETERS: Self = Self { what: "parameters of one function", most: 255 };
}

impl Builder {
    #[inline]
    pub(super) fn count(&mut self, limit: Limit, count: usize) {
        if count > limit.most as usize {
            self.exceeded.get_or_insert(limit);
        }
    }

    /// The first limit that the module has passed so far.
    pub fn exceeded(&self) -> Option<Limit> {
        self.exceeded.or((self.bound() > Limit::IDS.most).then_some(Limit::IDS))
    }
}
