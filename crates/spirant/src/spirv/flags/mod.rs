//! The flags of `spirv-opt`, as options of the optimizer. A program that never reads a flag links none of the passes
//! that only a flag asks for.

mod effects;
mod table;

use std::fmt;
use std::panic::RefUnwindSafe;

use spirant_ir::Module;
use spirant_transform::Refusal;

use super::{Goal, OptimizeOptions, Pass, Preserved, Step, Transform};

/// Why [`OptimizeOptions::add_flag`] did not take a flag. It prints as `spirv-opt` does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FlagError {
    /// There is no such flag.
    Unknown(String),
    /// What follows the `=` is missing, or does not suit the flag.
    BadArgument {
        /// The flag, without its dashes.
        name: &'static str,
        /// What was given.
        argument: String,
    },
    /// `spirv-opt` has a flag of this name, for an effect that Spirant lacks.
    Refused(&'static str),
}

impl fmt::Display for FlagError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown(flag) => write!(f, "Unknown flag '{flag}'. Use --help for a list of valid flags"),
            Self::BadArgument { name, argument } if argument.is_empty() => write!(f, "--{name} requires an argument"),
            Self::BadArgument { name, argument } => write!(f, "Invalid argument for --{name}: {argument}"),
            Self::Refused(name) => write!(f, "--{name} is not supported"),
        }
    }
}

impl std::error::Error for FlagError {}

/// What a flag does.
enum Action {
    /// Runs passes of the optimizer, which may do more than the flag asks.
    Run(&'static [Pass]),
    /// The same, for a flag that may be given a number. The passes have bounds of their own.
    RunTuned(&'static [Pass]),
    /// Adds a step that is made from the argument, which has the form shown. `None` refuses the argument.
    Read(&'static str, fn(&str) -> Option<Step>),
    /// Has an effect that cannot fail.
    Change(fn(&mut Module)),
    /// Has an effect that some modules do not allow.
    Try(fn(&mut Module) -> Result<(), Refusal>),
    /// The same, as the argument says, which has the form shown. `None` refuses the argument.
    TryWith(&'static str, fn(&str) -> Option<effects::Change>),
    /// Has all the effects that make the module of an HLSL front end legal, and takes one that is not yet.
    LegalizeHlsl,
    /// Sets an option for all steps.
    Set(fn(&mut OptimizeOptions)),
    Refuse,
}

impl OptimizeOptions {
    /// Options without any step, to [add flags](Self::add_flag) to.
    pub fn empty() -> Self {
        Self { steps: Vec::new(), ..Self::default() }
    }

    /// Does what a flag of `spirv-opt` asks: `-O`, `-Os`, `--NAME` or `--NAME=ARGUMENT`. Passes run in the order of
    /// their flags. After an error the options are as they were.
    ///
    /// ```
    /// use spirant::spirv::OptimizeOptions;
    ///
    /// let mut options = OptimizeOptions::empty();
    /// for flag in ["--set-spec-const-default-value=0:16", "--freeze-spec-const", "-O", "--preserve-bindings"] {
    ///     options.add_flag(flag)?;
    /// }
    /// assert!(options.preserved.bindings);
    /// assert!(options.add_flag("--make-it-fast").is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add_flag(&mut self, flag: &str) -> Result<(), FlagError> {
        match flag {
            "-O" => self.steps.push(Step::Optimize(Goal::Speed)),
            "-Os" => self.steps.push(Step::Optimize(Goal::Size)),
            _ => {
                let (head, argument) = flag.split_once('=').unwrap_or((flag, ""));
                let row = head.strip_prefix("--").and_then(|name| table::FLAGS.iter().find(|row| row.0 == name));
                let (name, action) = row.ok_or_else(|| FlagError::Unknown(head.to_owned()))?;
                self.act(name, action, argument)?;
            }
        }
        Ok(())
    }

    fn act(&mut self, name: &'static str, action: &Action, argument: &str) -> Result<(), FlagError> {
        let bad_argument = || FlagError::BadArgument { name, argument: argument.to_owned() };
        match action {
            Action::RunTuned(_) if !argument.is_empty() && argument.parse::<f64>().is_err() => {
                return Err(bad_argument());
            }
            Action::Run(passes) | Action::RunTuned(passes) => self.steps.extend(passes.iter().copied().map(Step::Pass)),
            Action::Read(_, read) => self.steps.push(read(argument).ok_or_else(bad_argument)?),
            &Action::Change(change) => self.transform(name, move |module, _| {
                change(module);
                Ok(())
            }),
            &Action::Try(change) => self.transform(name, move |module, _| change(module)),
            Action::TryWith(_, read) => {
                let change = read(argument).ok_or_else(bad_argument)?;
                self.transform(name, move |module, _| change(module));
            }
            Action::LegalizeHlsl => {
                self.validation.before_hlsl_legalization = true;
                self.transform(name, spirant_transform::hlsl::legalize);
            }
            Action::Set(set) => set(self),
            Action::Refuse => return Err(FlagError::Refused(name)),
        }
        Ok(())
    }

    fn transform(
        &mut self,
        name: &'static str,
        change: impl Fn(&mut Module, Preserved) -> Result<(), Refusal> + Send + Sync + RefUnwindSafe + 'static,
    ) {
        let apply =
            move |module: &mut Module, preserved| change(module, preserved).map_err(|refusal| refusal.lacked.clone());
        self.steps.push(Step::Transform(Transform::new(name, apply)));
    }

    /// The long flags that [`add_flag`](Self::add_flag) takes, each as a line of a usage shows it.
    pub fn flags() -> impl Iterator<Item = String> {
        table::FLAGS.iter().filter_map(|(name, action)| match action {
            Action::RunTuned(_) => Some(format!("--{name}[=N]")),
            Action::Read(form, _) | Action::TryWith(form, _) => Some(format!("--{name}={form}")),
            Action::Refuse => None,
            _ => Some(format!("--{name}")),
        })
    }
}
