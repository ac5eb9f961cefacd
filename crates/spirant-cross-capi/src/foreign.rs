//! What crosses the boundary: strings, lists and statuses do, and panics do not.

use std::borrow::Cow;
use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;

use spirant::spirv::{ReadError, TranslateError};

/// A string that ends in a zero, or null.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Text(*const c_char);

impl Text {
    pub const NULL: Self = Self(std::ptr::null());

    pub const fn new(text: &'static CStr) -> Self {
        Self(text.as_ptr())
    }

    pub fn read(&self) -> Result<Cow<'_, str>> {
        if self.0.is_null() {
            return Err(Error::argument("a string is null"));
        }
        Ok(unsafe { CStr::from_ptr(self.0) }.to_string_lossy())
    }
}

/// The elements at a pointer from C.
///
/// # Safety
///
/// It is null, or has `count` of them for the length of the call.
pub unsafe fn elements<'a, T>(first: *const T, count: usize) -> &'a [T] {
    if first.is_null() { &[] } else { unsafe { std::slice::from_raw_parts(first, count) } }
}

/// Where the caller wants a result, or null.
#[repr(transparent)]
pub struct Out<'a, T>(pub Option<&'a mut MaybeUninit<T>>);

impl<T> Out<'_, T> {
    pub fn set(self, value: T) {
        if let Some(place) = self.0 {
            place.write(value);
        }
    }
}

/// What a pointer from C points to.
pub fn given<T>(pointer: Option<&T>) -> Result<&T> {
    pointer.ok_or_else(|| Error::argument("a pointer is null"))
}

/// `spvc_bool`, in which any byte may arrive.
#[repr(transparent)]
#[derive(Clone, Copy, Default)]
pub struct Bool(pub u8);

impl From<bool> for Bool {
    fn from(value: bool) -> Self {
        Self(value.into())
    }
}

/// `spvc_result`.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Success = 0,
    InvalidModule = -1,
    Unsupported = -2,
    InvalidArgument = -4,
}

impl From<()> for Status {
    fn from((): ()) -> Self {
        Self::Success
    }
}

#[derive(Clone)]
pub struct Error {
    pub status: Status,
    pub message: String,
}

pub type Result<T = ()> = std::result::Result<T, Error>;

impl Error {
    pub fn argument(message: impl Into<String>) -> Self {
        Self { status: Status::InvalidArgument, message: message.into() }
    }

    /// `what` is the name of a function or an option.
    pub fn unsupported(what: &str) -> Self {
        Self { status: Status::Unsupported, message: format!("{what} is not supported by Spirant") }
    }
}

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        Self { status: Status::InvalidModule, message: error.to_string() }
    }
}

impl From<TranslateError> for Error {
    fn from(error: TranslateError) -> Self {
        let status =
            if matches!(error, TranslateError::Invalid(_)) { Status::InvalidModule } else { Status::Unsupported };
        Self { status, message: error.to_string() }
    }
}

/// What a function returns.
pub trait Reply {
    fn after_failure(status: Status) -> Self;
}

impl Reply for Status {
    fn after_failure(status: Status) -> Self {
        status
    }
}

impl Reply for Text {
    fn after_failure(_: Status) -> Self {
        Self::NULL
    }
}

impl<T: Default> Reply for T {
    fn after_failure(_: Status) -> Self {
        Self::default()
    }
}

/// Exports functions whose first parameter is a [`Handle`](crate::context::Handle). The head names its context and its
/// value for the bodies, which may fail with `?`. A body's value converts into what the function returns.
macro_rules! exports {
    (|$context:ident, $value:ident: $type:ty| $(
        fn $name:ident($($parameter:ident: $given:ty),* $(,)?) $(-> $reply:ty)? $body:block
    )*) => {$(
        #[unsafe(no_mangle)]
        #[allow(unused_variables, clippy::unit_arg, clippy::useless_conversion, reason = "bodies differ")]
        pub unsafe extern "C" fn $name(
            handle: Option<&'static $crate::context::Handle<$type>>,
            $($parameter: $given),*
        ) $(-> $reply)? {
            $crate::context::answer(handle, |$context, $value| Ok(Into::into($body)))
        }
    )*};
}
pub(crate) use exports;

/// Exports functions that fill in a struct with its defaults.
macro_rules! initializers {
    ($($name:ident: $type:ty = $value:expr;)*) => {$(
        #[unsafe(no_mangle)]
        pub extern "C" fn $name(place: $crate::foreign::Out<'_, $type>) {
            place.set($value);
        }
    )*};
}
pub(crate) use initializers;

/// The last enumerator of each of SPIR-V's enumerations, which stands for none.
pub const NONE: u32 = 0x7fff_ffff;
