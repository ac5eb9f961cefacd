//! A broken rule, as the checks record it and as the caller sees it.

#![deny(missing_docs, reason = "users see these items")]

use std::fmt;

use spirant_spirv::Limit;
use spirant_spirv::read::{Module, ReadError};
use spirant_spirv::text::{FriendlyNames, instruction_text};

use crate::Options;

/// Why a module is invalid.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    /// What is wrong, with ids under their friendly names.
    pub message: String,
    /// Vulkan's id for the rule, such as `VUID-StandaloneSpirv-None-04633`, in a Vulkan environment.
    pub rule: Option<String>,
    /// Where the fault is, in words from the start of the module.
    pub offset: usize,
    /// Which instruction is at fault, counting from 1. It is 0 for the header or the module as a whole.
    pub position: usize,
    /// That instruction as the disassembler prints it.
    pub instruction: Option<String>,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(rule) = &self.rule {
            write!(f, "[{rule}] ")?;
        }
        f.write_str(&self.message)?;
        self.instruction.iter().try_for_each(|instruction| write!(f, "\n  {instruction}"))
    }
}

impl std::error::Error for Error {}

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        Self { message: error.to_string(), rule: None, offset: error.offset, position: 0, instruction: None }
    }
}

/// The outcome of a check. The box keeps success down to one register.
pub(crate) type Check<T = ()> = Result<T, Box<Fault>>;

/// An error before names have been worked out, which costs a pass over the module.
pub(crate) struct Fault {
    offset: usize,
    /// A whole id, or the end of one that starts with `VUID-StandaloneSpirv-`, or empty.
    rule: Option<String>,
    message: String,
}

/// Stands for the instruction at fault where there is none.
pub(crate) struct WholeModule;

impl WholeModule {
    pub fn offset(&self) -> usize {
        0
    }
}

impl Fault {
    #[cold]
    #[inline(never)]
    pub fn new(offset: usize, rule: Option<String>, message: fmt::Arguments<'_>) -> Box<Self> {
        Box::new(Self { offset, rule, message: message.to_string() })
    }

    pub fn explain(&self, module: &Module<'_>, options: &Options) -> Error {
        let names = FriendlyNames::new(module);
        let position = module.instructions().position(|instruction| instruction.offset() == self.offset);
        let rule = self.rule.as_ref().filter(|rule| options.vulkan_minor().is_some() && !rule.is_empty());
        let prefix = |rule: &str| if rule.starts_with("VUID-") { "" } else { "VUID-StandaloneSpirv-" };
        Error {
            message: with_names(&self.message, &names),
            rule: rule.map(|rule| format!("{}{rule}", prefix(rule))),
            offset: self.offset,
            position: position.map_or(0, |index| index + 1),
            instruction: position.map(|_| instruction_text(module, &names, self.offset)),
        }
    }
}

impl From<ReadError> for Box<Fault> {
    fn from(error: ReadError) -> Self {
        Fault::new(error.offset, None, format_args!("{}", error.kind))
    }
}

impl From<Limit> for Box<Fault> {
    fn from(limit: Limit) -> Self {
        ReadError::from(limit).into()
    }
}

/// Replaces the number after each `%` with the name of that id.
fn with_names(message: &str, names: &FriendlyNames) -> String {
    let mut pieces = message.split('%');
    let mut named = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (number, rest) = piece.split_at(piece.bytes().take_while(u8::is_ascii_digit).count());
        named.push('%');
        named.push_str(&number.parse().map_or(number.into(), |id| names.name(id)));
        named.push_str(rest);
    }
    named
}
