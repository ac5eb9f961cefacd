//! `glslang_spv_options_t`, and the options that it stands for.

use spirant::spirv::Goal;
use spirant::{DebugLevel, Options, Provenance};

/// The part of `glslang_spv_options_t` that is read.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Generation {
    pub debug: bool,
    strip: bool,
    disables_optimizer: bool,
    for_size: bool,
    for_speed: bool,
    disassemble: bool,
    pub validate: bool,
    symbols: bool,
    symbols_and_text: bool,
    pub compile_only: bool,
}

impl Generation {
    /// What is done if no options are given.
    pub fn plain() -> Self {
        Self { validate: true, ..Self::default() }
    }

    pub fn apply(self, options: &mut Options) {
        let levels = [
            (self.symbols && self.symbols_and_text, DebugLevel::SymbolsAndText),
            (self.symbols, DebugLevel::Symbols),
            (self.debug, DebugLevel::Lines),
        ];
        let goal = if self.for_size { Some(Goal::Size) } else { self.for_speed.then_some(Goal::Speed) };
        let debug = levels.into_iter().find(|row| row.0).map(|row| row.1);
        options.glsl.compile_only = self.compile_only;
        let module = &mut options.module;
        module.debug = debug;
        module.strip_names = self.strip;
        module.optimize = goal.filter(|_| !self.disables_optimizer).map(Into::into);
        module.provenance.steps = Provenance::target_steps(options.glsl.target).filter(|_| debug.is_some()).collect();
    }
}
