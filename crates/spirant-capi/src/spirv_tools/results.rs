//! What the functions hand out: modules, texts, diagnostics and statuses.
//!
//! A struct starts with the fields that C knows. What they point to is owned by a last field, which C does not see.

use std::ffi::{CString, c_char};
use std::io::{self, Write};

use spirant::spirv::{AssembleError, Module, ReadError, ValidationError};

use crate::foreign::{BUG, Out, Text, c_string, guarded, put};

/// `spv_result_t`. A callback may return any value.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status(i32);

impl Status {
    pub const SUCCESS: Self = Self(0);
    pub const INTERNAL: Self = Self(-1);
    pub const INVALID_POINTER: Self = Self(-3);
    pub const INVALID_BINARY: Self = Self(-4);
    pub const INVALID_TEXT: Self = Self(-5);
    pub const INVALID_DIAGNOSTIC: Self = Self(-8);
}

#[repr(C)]
pub struct Binary {
    code: *mut u32,
    count: usize,
    pub words: Vec<u32>,
}

impl Binary {
    pub fn new(mut words: Vec<u32>) -> Box<Self> {
        Box::new(Self { code: words.as_mut_ptr(), count: words.len(), words })
    }
}

#[repr(C)]
pub struct Listing {
    start: *const u8,
    length: usize,
    pub bytes: Vec<u8>,
}

impl Listing {
    pub fn new(mut bytes: Vec<u8>) -> Box<Self> {
        let length = bytes.len();
        bytes.push(0);
        Box::new(Self { start: bytes.as_ptr(), length, bytes })
    }
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
    pub index: usize,
}

#[repr(C)]
pub struct Diagnostic {
    pub position: Position,
    error: *const c_char,
    is_in_text: bool,
    pub message: CString,
}

impl Diagnostic {
    fn new(position: Position, message: CString, is_in_text: bool) -> Box<Self> {
        Box::new(Self { position, error: message.as_ptr(), is_in_text, message })
    }
}

/// Why a function has failed.
pub struct Failure {
    pub status: Status,
    pub position: Position,
    pub message: String,
}

impl Failure {
    pub fn new(status: Status, message: impl ToString) -> Self {
        Self { status, position: Position::default(), message: message.to_string() }
    }

    pub fn null(what: &str) -> Self {
        Self::new(Status::INVALID_POINTER, format_args!("the {what} is null"))
    }

    /// A fault in an instruction of `module`.
    pub fn reading(module: &Module<'_>, error: ReadError) -> Self {
        let index = module.instructions().take_while(|instruction| instruction.offset() <= error.offset).count();
        Self { position: Position { index, ..Position::default() }, ..error.into() }
    }
}

impl From<ReadError> for Failure {
    fn from(error: ReadError) -> Self {
        Self::new(Status::INVALID_BINARY, error)
    }
}

impl From<ValidationError> for Failure {
    fn from(error: ValidationError) -> Self {
        let position = Position { index: error.position, ..Position::default() };
        Self { position, ..Self::new(Status::INVALID_BINARY, error) }
    }
}

impl From<AssembleError> for Failure {
    fn from(AssembleError { line, column, span, message, .. }: AssembleError) -> Self {
        let position = Position { line: line - 1, column: column - 1, index: span.start };
        Self { status: Status::INVALID_TEXT, position, message }
    }
}

/// Turns a panic into a failure.
pub fn attempt<T>(work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    guarded(work).unwrap_or_else(|| Err(Failure::new(Status::INTERNAL, BUG)))
}

/// Where a function leaves its diagnostic.
pub type Complaint<'a> = Out<'a, Option<Box<Diagnostic>>>;

/// Runs the body of a function that can give a diagnostic.
pub fn answer(complaint: Complaint<'_>, work: impl FnOnce() -> Result<Status, Failure>) -> Status {
    let (status, diagnostic) = match attempt(work) {
        Ok(status) => (status, None),
        Err(Failure { status, position, message }) => {
            (status, Some(Diagnostic::new(position, c_string(message), status == Status::INVALID_TEXT)))
        }
    };
    put(complaint, diagnostic);
    status
}

#[unsafe(no_mangle)]
extern "C" fn spvBinaryDestroy(_: Option<Box<Binary>>) {}

#[unsafe(no_mangle)]
extern "C" fn spvTextDestroy(_: Option<Box<Listing>>) {}

#[unsafe(no_mangle)]
extern "C" fn spvDiagnosticDestroy(_: Option<Box<Diagnostic>>) {}

#[unsafe(no_mangle)]
unsafe extern "C" fn spvDiagnosticCreate(position: Option<&Position>, message: Text) -> Box<Diagnostic> {
    let message = c_string(unsafe { message.bytes() }.unwrap_or_default());
    Diagnostic::new(position.copied().unwrap_or_default(), message, false)
}

/// The caller may have made the diagnostic itself, so only the fields that C knows are read.
#[unsafe(no_mangle)]
unsafe extern "C" fn spvDiagnosticPrint(diagnostic: *const Diagnostic) -> Status {
    if diagnostic.is_null() {
        return Status::INVALID_DIAGNOSTIC;
    }
    let Position { line, column, index } = unsafe { (*diagnostic).position };
    let place = match index {
        _ if unsafe { (*diagnostic).is_in_text } => format!("{}: {}: ", line.wrapping_add(1), column.wrapping_add(1)),
        0 => String::new(),
        _ => format!("{index}: "),
    };
    let message = Text(unsafe { (*diagnostic).error });
    _ = writeln!(io::stderr(), "error: {place}{}", unsafe { message.read() }.unwrap_or_default());
    Status::SUCCESS
}
