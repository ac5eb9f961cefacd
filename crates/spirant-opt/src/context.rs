//! What lasts from one pass to the next.

use spirant_ir::{Function, Module, Table};

use crate::allowance::Allowance;

/// What stays in a module although no code uses it. Inputs and outputs always do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Preserved {
    /// Buffers, images, samplers and push constants.
    pub bindings: bool,
    /// All that entry points list as their interface.
    pub interface: bool,
    /// Those that have a `SpecId`.
    pub spec_constants: bool,
}

/// What each pass is given besides the module.
pub struct Context {
    pub preserved: Preserved,
    pub progress: Progress,
    pub splitting: Allowance,
    pub unrolling: Allowance,
    pub phis: Allowance,
}

impl Context {
    pub fn new(module: &Module, preserved: Preserved) -> Self {
        let copies = Allowance::for_copies(module);
        let phis = Allowance::for_phis(module);
        Self { preserved, progress: Progress::default(), splitting: copies, unrolling: copies, phis }
    }
}

/// Which functions are worth another look. Most settle in two or three rounds, and need not wait for the last.
#[derive(Default)]
pub struct Progress {
    /// A function has settled when so many passes in a row have left it as it was. Without this, none ever has.
    patience: Option<u8>,
    idle_passes: Table<u8>,
}

impl Progress {
    pub fn new(module: &Module, patience: u8) -> Self {
        Self { patience: Some(patience), idle_passes: Table::new(module) }
    }

    /// Runs `edit` on each function that has a body and has not settled, and says whether it changed any.
    pub fn edit_functions(
        &mut self,
        module: &mut Module,
        mut edit: impl FnMut(&mut Module, &mut Function) -> bool,
    ) -> bool {
        module.edit_functions(|module, function| {
            let has_settled = self.patience.is_some_and(|patience| self.idle_passes[function.id] >= patience);
            let changed = !has_settled && edit(module, function);
            self.note(function, changed)
        })
    }

    /// Takes note of whether a pass has changed a function, and hands that on.
    pub fn note(&mut self, function: &Function, changed: bool) -> bool {
        if self.patience.is_some() {
            let idle = &mut self.idle_passes[function.id];
            *idle = if changed { 0 } else { idle.saturating_add(1) };
        }
        changed
    }
}
