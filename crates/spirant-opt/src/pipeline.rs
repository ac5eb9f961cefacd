//! The steps that can be asked for, and the order in which the whole pipeline runs the passes.

#![deny(missing_docs, reason = "users see these items")]

use std::fmt;

use spirant_ir::Module;

use crate::Transform;
use crate::allowance::Allowance;
use crate::context::{Context, Preserved, Progress};
use crate::passes::{Pass, Schedule, SpecDefault, set_spec_defaults};

/// What to favour where speed and size conflict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// The time that the code takes.
    Speed,
    /// The number of its words.
    Size,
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
    /// A change that is wanted for its effect, as a flag of `spirv-opt` asks for one.
    Transform(Transform),
}

/// Why a step was not taken.
#[derive(Debug)]
#[doc(hidden)]
pub enum StepError<'a> {
    /// This default does not suit its constant's type.
    BadSpecDefault(&'a SpecDefault),
    /// What a transform cannot handle.
    Unhandled(&'a Transform, String),
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Optimize(goal) => write!(f, "Optimize({goal:?})"),
            Self::Pass(pass) => write!(f, "{pass:?}"),
            Self::SetSpecDefaults(_) => f.write_str("SetSpecDefaults"),
            Self::Transform(transform) => write!(f, "{transform:?}"),
        }
    }
}

/// One round uncovers work for the next: a constant decides a branch, which settles a phi, which fixes an index.
const MOST_ROUNDS: usize = 8;

impl Step {
    /// Takes the step, and shows the module to `observe` after each pass that changed it.
    #[doc(hidden)]
    pub fn run(
        &self,
        module: &mut Module,
        preserved: Preserved,
        observe: &mut dyn FnMut(Pass, &Module),
    ) -> Result<(), StepError<'_>> {
        let mut runner = Runner { context: Context::new(module, preserved), module, observe };
        match self {
            Self::Optimize(goal) => runner.optimize(*goal),
            Self::Pass(pass) => _ = runner.pass(*pass),
            Self::SetSpecDefaults(defaults) => {
                set_spec_defaults(runner.module, defaults).map_err(StepError::BadSpecDefault)?
            }
            Self::Transform(transform) => {
                transform.apply(runner.module, preserved).map_err(|what| StepError::Unhandled(transform, what))?;
            }
        }
        Ok(())
    }
}

struct Runner<'a> {
    module: &'a mut Module,
    context: Context,
    observe: &'a mut dyn FnMut(Pass, &Module),
}

impl Runner<'_> {
    fn optimize(&mut self, goal: Goal) {
        for pass in Pass::all(goal).filter(|pass| pass.schedule() == Schedule::First) {
            self.pass(pass);
        }
        let round = Pass::all(goal).filter(|pass| match pass.schedule() {
            Schedule::EachRound => true,
            Schedule::EachRoundForSpeed => goal == Goal::Speed,
            Schedule::First | Schedule::OnRequest => false,
        });
        let length = round.clone().count();
        // Inlining has changed the size of the code.
        self.context.splitting = Allowance::for_copies(self.module);
        self.context.phis = Allowance::for_phis(self.module);
        self.context.progress = Progress::new(self.module, length as u8);
        let mut idle = 0;
        for pass in round.cycle().take(MOST_ROUNDS * length) {
            idle = if self.pass(pass) { 0 } else { idle + 1 };
            if idle == length {
                return;
            }
        }
        self.pass(Pass::RemoveDeadCode);
    }

    /// Runs a pass, and says whether it changed any function.
    fn pass(&mut self, pass: Pass) -> bool {
        let changed = pass.run(self.module, &mut self.context);
        // Removing declarations changes no code, but could still go wrong.
        if changed || pass == Pass::RemoveDeadCode {
            (self.observe)(pass, self.module);
        }
        changed
    }
}
