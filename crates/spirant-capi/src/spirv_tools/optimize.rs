//! Optimizing, and its options.

use spirant::spirv::{self, Module, OptimizeError, OptimizeOptions, TargetEnv, ValidateOptions};

use super::environments::environment;
use super::results::{Binary, Failure, Position, Status, attempt};
use crate::foreign::{Out, Text, c_string, slice};

/// `SPV_MSG_ERROR`.
const ERROR: u32 = 2;

type Consumer = unsafe extern "C" fn(u32, Text, &Position, Text);

pub struct Optimizer {
    environment: TargetEnv,
    /// What the flags have asked for.
    options: OptimizeOptions,
    consumer: Option<Consumer>,
}

/// `spv_optimizer_options_t`.
#[derive(Default)]
pub struct RunOptions {
    skips_validation: bool,
    validation: ValidateOptions,
    preserves_bindings: bool,
    preserves_spec_constants: bool,
}

impl Optimizer {
    /// Tells the consumer of a failure.
    fn succeeds(&self, outcome: Result<(), Failure>) -> bool {
        let Err(Failure { position, message, .. }) = outcome else { return true };
        if let Some(consumer) = self.consumer {
            let message = c_string(message);
            // SAFETY: the strings outlive the call.
            unsafe { consumer(ERROR, Text(c"input".as_ptr()), &position, Text(message.as_ptr())) };
        }
        false
    }

    fn add(&mut self, flag: &str) -> bool {
        let outcome = attempt(|| self.options.add_flag(flag).map_err(|error| Failure::new(Status::INTERNAL, error)));
        self.succeeds(outcome)
    }

    fn run(&self, words: &[u32], given: &RunOptions) -> Result<Vec<u32>, Failure> {
        let mut options = self.options.clone();
        options.preserved.bindings |= given.preserves_bindings;
        options.preserved.spec_constants |= given.preserves_spec_constants;
        options.validation = given.validation.clone();
        options.validation.environment = Some(self.environment);
        options.settle_validation(given.skips_validation);
        spirv::optimize(&Module::from_words(words)?, &options).map_err(|error| match error {
            OptimizeError::Invalid(error) => error.into(),
            other => Failure::new(Status::INTERNAL, other),
        })
    }
}

#[unsafe(no_mangle)]
extern "C" fn spvOptimizerOptionsCreate() -> Box<RunOptions> {
    Box::default()
}

#[unsafe(no_mangle)]
extern "C" fn spvOptimizerOptionsDestroy(_: Option<Box<RunOptions>>) {}

crate::foreign::setters! {
    RunOptions;
    spvOptimizerOptionsSetRunValidator(to, on: bool) => to.skips_validation = !on;
    spvOptimizerOptionsSetValidatorOptions(to, options: Option<&ValidateOptions>) => to.validation = options?.clone();
    spvOptimizerOptionsSetPreserveBindings(to, on: bool) => to.preserves_bindings = on;
    spvOptimizerOptionsSetPreserveSpecConstants(to, on: bool) => to.preserves_spec_constants = on;
    // Spirant's optimizer needs no room for ids that it drops again.
    spvOptimizerOptionsSetMaxIdBound(_to, _bound: u32) => ();
}

#[unsafe(no_mangle)]
pub(super) extern "C" fn spvOptimizerCreate(enumerator: u32) -> Option<Box<Optimizer>> {
    Some(Box::new(Optimizer {
        environment: environment(enumerator)?,
        options: OptimizeOptions::empty(),
        consumer: None,
    }))
}

#[unsafe(no_mangle)]
extern "C" fn spvOptimizerDestroy(_: Option<Box<Optimizer>>) {}

crate::foreign::setters! {
    Optimizer;
    spvOptimizerSetMessageConsumer(to, consumer: Option<Consumer>) => to.consumer = consumer;
    spvOptimizerRegisterLegalizationPasses(to) => _ = to.add("--legalize-hlsl");
    spvOptimizerRegisterPerformancePasses(to) => _ = to.add("-O");
    spvOptimizerRegisterSizePasses(to) => _ = to.add("-Os");
}

#[unsafe(no_mangle)]
pub(super) unsafe extern "C" fn spvOptimizerRegisterPassFromFlag(
    optimizer: Option<&mut Optimizer>,
    flag: Text,
) -> bool {
    unsafe { spvOptimizerRegisterPassesFromFlags(optimizer, &flag, 1) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn spvOptimizerRegisterPassesFromFlags(
    optimizer: Option<&mut Optimizer>,
    flags: *const Text,
    count: usize,
) -> bool {
    let Some(optimizer) = optimizer else { return false };
    unsafe { slice(flags, count).iter().all(|flag| optimizer.add(&flag.read().unwrap_or_default())) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn spvOptimizerRegisterPassesFromFlagsWhilePreservingTheInterface(
    optimizer: Option<&mut Optimizer>,
    flags: *const Text,
    count: usize,
) -> bool {
    let Some(optimizer) = optimizer else { return false };
    optimizer.options.preserved.interface = true;
    unsafe { spvOptimizerRegisterPassesFromFlags(Some(optimizer), flags, count) }
}

#[unsafe(no_mangle)]
pub(super) unsafe extern "C" fn spvOptimizerRun(
    optimizer: Option<&Optimizer>,
    words: *const u32,
    count: usize,
    out: Out<'_, Box<Binary>>,
    options: Option<&RunOptions>,
) -> Status {
    let Some((optimizer, out)) = optimizer.zip(out) else { return Status::INVALID_POINTER };
    let outcome = attempt(|| optimizer.run(unsafe { slice(words, count) }, options.unwrap_or(&RunOptions::default())));
    let outcome = outcome.map(|words| _ = out.write(Binary::new(words)));
    if optimizer.succeeds(outcome) { Status::SUCCESS } else { Status::INTERNAL }
}
