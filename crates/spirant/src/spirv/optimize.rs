//! Optimization of modules from any producer.

use std::fmt;

use spirant_opt::StepError;
pub use spirant_opt::{Goal, Pass, Preserved, SpecDefault, Step, Transform};
use spirant_source::{Diagnostic, Message, Names, Pos};
use spirant_spirv::Limit;
use spirant_spirv::read::Module;

use super::validate::{ValidateOptions, ValidationError, read_checked, validate};
use crate::diagnostic::problems::NotOptimized;

/// What [`optimize`] does. A [`Goal`] converts into the usual steps for it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OptimizeOptions {
    /// What to do, in order.
    pub steps: Vec<Step>,
    /// What is kept even if the code does not use it.
    pub preserved: Preserved,
    /// The rules that the input must follow. By default they allow every optional feature of a device.
    /// A compiler does not hold its own module to them where it knows that to be valid.
    pub validation: ValidateOptions,
    /// Whether the module is validated again after each pass. That is the default only in debug builds.
    pub validates_each_pass: bool,
}

impl Default for OptimizeOptions {
    fn default() -> Self {
        Goal::Speed.into()
    }
}

impl From<Goal> for OptimizeOptions {
    fn from(goal: Goal) -> Self {
        let mut validation = super::device_features();
        validation.uniform_buffer_standard_layout = true;
        let steps = vec![Step::Optimize(goal)];
        Self { steps, preserved: Preserved::default(), validation, validates_each_pass: cfg!(debug_assertions) }
    }
}

/// Why [`optimize`] gave no module.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OptimizeError {
    /// The input breaks a rule.
    Invalid(ValidationError),
    /// This default is not a value of its constant's type.
    BadSpecDefault(SpecDefault),
    /// The module is invalid with the values at which its specialization constants were frozen.
    BadSpecialization(ValidationError),
    /// A transform has met something, described here, that it cannot handle.
    Unhandled(Transform, String),
    /// A transform does not suit the module, which it would leave invalid.
    Unsuited(Transform, ValidationError),
    /// The result would pass one of the limits on a module.
    OverLimit(Limit),
    /// A bug in Spirant. It is looked for only if [each pass is validated](OptimizeOptions::validates_each_pass).
    BrokenByPass(Pass, ValidationError),
}

impl fmt::Display for OptimizeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invalid(error) => error.fmt(f),
            Self::BadSpecDefault(SpecDefault { id, value }) => {
                write!(f, "`{value}` is not a value of the type of specialization constant {id}")
            }
            Self::BadSpecialization(error) => write!(f, "with its specialization constants frozen, {error}"),
            Self::Unhandled(transform, what) => write!(f, "{transform:?} cannot handle {what}"),
            Self::Unsuited(transform, error) => write!(f, "after {transform:?}, {error}"),
            Self::OverLimit(limit) => limit.fmt(f),
            Self::BrokenByPass(pass, error) => write!(f, "the pass {pass:?} made the module invalid: {error}"),
        }
    }
}

impl std::error::Error for OptimizeError {}

impl<E: Into<ValidationError>> From<E> for OptimizeError {
    fn from(error: E) -> Self {
        Self::Invalid(error.into())
    }
}

/// The words of a module that does what `module` does, in fewer instructions. An invalid one is refused.
///
/// ```
/// use spirant::spirv::{self, Goal, Module};
/// use spirant::{Compiler, Source, Stage};
///
/// let text = "#version 450
///     layout(location = 0) out float shade;
///     float twice(float x) { return x + x; }
///     void main() { shade = twice(0.25); }";
/// let compiled = Compiler::default().compile(&Source::new(Stage::Fragment, "half.frag", text))?;
///
/// let words = spirv::optimize(compiled.module().unwrap(), &Goal::Speed.into())?;
/// let assembly = spirv::disassemble(&Module::from_words(&words)?, Default::default())?;
/// assert!(assembly.contains("OpStore %shade %float_0_5"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn optimize(module: &Module<'_>, options: &OptimizeOptions) -> Result<Vec<u32>, OptimizeError> {
    take_steps(read_checked(module, &options.validation)?, options)
}

fn take_steps(mut module: spirant_ir::Module, options: &OptimizeOptions) -> Result<Vec<u32>, OptimizeError> {
    for step in &options.steps {
        let mut fault = None;
        let mut check = |pass, module: &spirant_ir::Module| {
            if options.validates_each_pass && fault.is_none() {
                fault = recheck(module, &options.validation).err().map(|error| (pass, error));
            }
        };
        let outcome = step.run(&mut module, options.preserved, &mut check);
        outcome.map_err(|error| match error {
            StepError::BadSpecDefault(default) => OptimizeError::BadSpecDefault(default.clone()),
            StepError::Unhandled(transform, what) => OptimizeError::Unhandled(transform.clone(), what),
        })?;
        if let Step::Transform(transform) = step {
            // It is read again, since what the IR keeps of a module's capabilities and decorations is now stale.
            let written = Module::from_vec(module.write().map_err(OptimizeError::OverLimit)?)?;
            module = read_checked(&written, &options.validation)
                .map_err(|error| OptimizeError::Unsuited(transform.clone(), error))?;
        }
        if matches!(step, Step::Pass(Pass::FreezeSpecConstants | Pass::FoldSpecConstants)) {
            recheck(&module, &options.validation).map_err(OptimizeError::BadSpecialization)?;
        }
        if let Some((pass, error)) = fault {
            return Err(OptimizeError::BrokenByPass(pass, error));
        }
    }
    module.write().map_err(OptimizeError::OverLimit)
}

/// Optimizes a module that a front end has just made. It is validated first, unless it `is_known_valid`.
pub(crate) fn optimize_compiled(
    module: &Module<'_>,
    is_known_valid: bool,
    options: &OptimizeOptions,
) -> Result<Module<'static>, Box<Diagnostic>> {
    let optimized = if is_known_valid && !options.validates_each_pass {
        spirant_ir::Module::read(module).map_err(Into::into).and_then(|module| take_steps(module, options))
    } else {
        optimize(module, options)
    };
    let optimized = optimized.and_then(|words| Ok(Module::from_vec(words)?));
    optimized.map_err(|error| Box::new(NotOptimized { reason: &error }.describe(Pos::NONE.into(), &Names::default())))
}

fn recheck(module: &spirant_ir::Module, options: &ValidateOptions) -> Result<(), ValidationError> {
    // What passes a limit now may yet be removed.
    module.write().map_or(Ok(()), |words| validate(&Module::from_words(&words)?, options))
}
