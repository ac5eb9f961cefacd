//! Keeps the passes that add code from making it explode.

use spirant_spirv::Limit;

use spirant_ir::{Function, Module, Section};

/// How much more a pass may add or do. It leaves undone what it cannot afford.
#[derive(Clone, Copy, Debug)]
pub struct Allowance(pub usize);

impl Allowance {
    /// The instructions that one pass may add by copying code.
    pub fn for_copies(module: &Module) -> Self {
        const FLOOR: usize = 50_000;
        const CEILING: usize = 500_000;
        /// Inlining, splitting, promotion and unrolling share the ids that are left.
        const SHARES: usize = 4;
        let size = code_size(module);
        let free_ids = (Limit::IDS.most as usize).saturating_sub(size + module.section(Section::Globals).len());
        Self((FLOOR + 4 * size).min(CEILING).min(free_ids / SHARES))
    }

    /// The values that new phis may have between them.
    pub fn for_phis(module: &Module) -> Self {
        const FLOOR: usize = 500_000;
        Self(FLOOR + code_size(module))
    }

    /// Takes `amount`, if there is that much.
    #[inline]
    pub fn take(&mut self, amount: usize) -> bool {
        self.0.checked_sub(amount).map(|left| self.0 = left).is_some()
    }

    /// Takes `amount`, or else all that is left.
    pub fn drain(&mut self, amount: usize) {
        self.0 = self.0.saturating_sub(amount);
    }
}

fn code_size(module: &Module) -> usize {
    module.functions.iter().map(Function::size).sum()
}
