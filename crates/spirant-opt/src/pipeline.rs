//! The passes by name, and the order in which they run.

use spirant_spirv::read::{self, ReadError};

use crate::passes::{self, Allowance, Preserved, SpecDefault};
use spirant_ir::Module;

/// What to favour where speed and size conflict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The time that the code takes.
    Speed,
    /// The number of its words.
    Size,
}

/// One kind of change to a module.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pass {
    /// Copies functions into their callers.
    Inline(Goal),
    /// Makes local variables of the private ones that only an entry point uses.
    Localize,
    /// Splits local structures and arrays into their members.
    Split,
    /// Turns local variables into values and phis.
    Promote,
    /// Folds constants, simplifies expressions, and drops repeated computations, loads and stores.
    Simplify,
    /// Drops branches that are never taken.
    Prune,
    /// Drops code, functions and declarations that nothing needs.
    RemoveDeadCode,
    /// Joins blocks that always follow one another.
    MergeBlocks,
    /// Turns small selections into `OpSelect`.
    Select,
    /// Unrolls the loops that are marked for it.
    Unroll,
    /// Makes specialization constants ordinary ones.
    FreezeSpecConstants,
    /// Works out the specialization constant expressions whose operands are ordinary constants.
    FoldSpecConstants,
    /// Drops names, lines and source text.
    StripDebug,
    /// Drops the instructions and decorations that do not affect what a module does.
    StripNonSemantic,
}

/// Something to do to a module.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Step {
    /// The whole pipeline.
    Optimize(Goal),
    /// One pass, once.
    Pass(Pass),
    /// Gives specialization constants new defaults.
    SetSpecDefaults(Vec<SpecDefault>),
}

/// One round uncovers work for the next: a constant decides a branch, which settles a phi, which fixes an index.
const ROUND: [Pass; 8] = {
    use Pass::*;
    [Split, Promote, Simplify, Prune, RemoveDeadCode, MergeBlocks, Select, Unroll]
};
const MOST_ROUNDS: usize = 8;

/// Reads a valid module, and makes it ready for the passes.
pub fn load(source: &read::Module<'_>) -> Result<Module, ReadError> {
    let mut module = Module::read(source)?;
    passes::normalize_all(&mut module);
    Ok(module)
}

impl Step {
    /// Takes the step, and shows the module to `observe` after each pass that changed it.
    ///
    /// The error is the specialization constant whose new default does not suit its type.
    #[doc(hidden)]
    pub fn run(
        &self,
        module: &mut Module,
        preserved: Preserved,
        observe: &mut dyn FnMut(Pass, &Module),
    ) -> Result<(), &SpecDefault> {
        let (copies, phis) = (Allowance::for_copies(module), Allowance::for_phis(module));
        let mut runner = Runner { module, preserved, splitting: copies, unrolling: copies, phis, observe };
        match self {
            Self::Optimize(goal) => runner.optimize(*goal),
            Self::Pass(pass) => _ = runner.pass(*pass),
            Self::SetSpecDefaults(defaults) => passes::set_spec_defaults(runner.module, defaults)?,
        }
        Ok(())
    }
}

struct Runner<'a> {
    module: &'a mut Module,
    preserved: Preserved,
    /// These last through all rounds.
    splitting: Allowance,
    unrolling: Allowance,
    phis: Allowance,
    observe: &'a mut dyn FnMut(Pass, &Module),
}

impl Runner<'_> {
    fn optimize(&mut self, goal: Goal) {
        self.pass(Pass::Inline(goal));
        self.pass(Pass::Localize);
        (self.splitting, self.phis) = (Allowance::for_copies(self.module), Allowance::for_phis(self.module));
        let round = ROUND.iter().filter(|&&pass| goal == Goal::Speed || pass != Pass::Unroll);
        let (length, mut idle) = (round.clone().count(), 0);
        // Most functions settle in two or three rounds, and need not wait for the last.
        self.module.functions.iter_mut().for_each(|function| function.idle_passes = 0);
        self.module.patience = length;
        let has_settled = round.cycle().take(MOST_ROUNDS * length).any(|&pass| {
            idle = if self.pass(pass) { 0 } else { idle + 1 };
            idle == length
        });
        self.module.patience = usize::MAX;
        if !has_settled {
            self.pass(Pass::RemoveDeadCode);
        }
    }

    /// Runs a pass, and says whether it changed any function.
    fn pass(&mut self, pass: Pass) -> bool {
        let module = &mut *self.module;
        let changed = match pass {
            Pass::Inline(goal) => passes::inline(module, goal),
            Pass::Localize => passes::localize(module, self.preserved),
            Pass::Split => passes::split(module, &mut self.splitting),
            Pass::Promote => passes::promote(module, &mut self.phis),
            Pass::Simplify => passes::simplify(module),
            Pass::Prune => passes::prune(module),
            Pass::RemoveDeadCode => passes::remove_dead_code(module, self.preserved),
            Pass::MergeBlocks => passes::merge_blocks(module),
            Pass::Select => passes::select(module),
            Pass::Unroll => passes::unroll(module, &mut self.unrolling),
            Pass::FreezeSpecConstants => passes::freeze_spec_constants(module),
            Pass::FoldSpecConstants => passes::fold_spec_constants(module),
            Pass::StripDebug => passes::strip_debug(module),
            Pass::StripNonSemantic => passes::strip_non_semantic(module),
        };
        // Removing declarations changes no code, but could still go wrong.
        if changed || pass == Pass::RemoveDeadCode {
            (self.observe)(pass, module);
        }
        changed
    }
}
