//! What crosses the boundary: strings, bytes and version numbers do, and panics do not.

use std::borrow::Cow;
use std::ffi::{CStr, CString, c_char};
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use spirant::{IncludeRequest, Included, SpirvVersion, VulkanVersion};

pub const BUG: &str = "the compiler met an internal error";

/// A string from C that lives for the call.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Text(pub *const c_char);

impl Text {
    #[cfg(test)]
    pub const NULL: Self = Self(std::ptr::null());

    /// # Safety
    ///
    /// It is null, or ends in a zero.
    pub unsafe fn bytes(&self) -> Option<&[u8]> {
        (!self.0.is_null()).then(|| unsafe { CStr::from_ptr(self.0) }.to_bytes())
    }

    /// # Safety
    ///
    /// It is null, or ends in a zero.
    pub unsafe fn read(&self) -> Option<Cow<'_, str>> {
        unsafe { self.bytes() }.map(String::from_utf8_lossy)
    }

    /// # Safety
    ///
    /// It is null, or has `length` bytes.
    pub unsafe fn counted(&self, length: usize) -> &[u8] {
        unsafe { slice(self.0.cast(), length) }
    }
}

/// # Safety
///
/// `start` is null, or has `length` elements that outlive the result.
pub unsafe fn slice<'a, T>(start: *const T, length: usize) -> &'a [T] {
    if start.is_null() { &[] } else { unsafe { std::slice::from_raw_parts(start, length) } }
}

/// Where a function leaves a result. It may be null, and what it holds before is not read.
pub type Out<'a, T> = Option<&'a mut MaybeUninit<T>>;

pub fn put<T>(out: Out<'_, T>, value: T) {
    if let Some(out) = out {
        out.write(value);
    }
}

/// A string for C, without any zeros that would cut it short.
pub fn c_string(text: impl Into<Vec<u8>>) -> CString {
    let mut bytes = text.into();
    if memchr::memchr(0, &bytes).is_some() {
        bytes.retain(|&byte| byte != 0);
    }
    // SAFETY: there is no zero. `CString::new` would search again, and more slowly.
    unsafe { CString::from_vec_unchecked(bytes) }
}

/// `None` if `work` panics. What it had borrowed may then be incomplete, but is sound.
pub fn guarded<T>(work: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}

/// The header and the file that asks for it, as an include callback takes them.
pub fn request_strings(request: &IncludeRequest<'_>) -> [CString; 2] {
    [request.header, request.includers.last().map_or("", |path| path)].map(c_string)
}

/// What a callback has found. Its name is all that identifies it.
pub fn included(name: &[u8], text: &[u8]) -> Included {
    let path: Arc<str> = String::from_utf8_lossy(name).into();
    Included { identity: path.clone(), path, text: spirant::decode(text) }
}

/// Reads a number as `VK_MAKE_API_VERSION` makes it.
pub fn vulkan_version(number: u32) -> Option<VulkanVersion> {
    VulkanVersion::ALL.into_iter().find(|&version| number == 1 << 22 | (version as u32) << 12)
}

/// Reads the version word of a module.
pub fn spirv_version(word: u32) -> Option<SpirvVersion> {
    Some(SpirvVersion(word)).filter(|version| version.is_known())
}

/// The row of a table that an enumerator stands for.
pub fn row<T: Copy>(table: &[T], enumerator: u32) -> Option<T> {
    table.get(enumerator as usize).copied()
}

/// Exports functions that change what a handle stands for. A null handle, or a `?` on `None`, changes nothing,
/// and a panic goes no further.
macro_rules! setters {
    ($handle:ty; $($name:ident($to:ident $(, $parameter:ident: $type:ty)*) => $change:expr;)*) => {$(
        #[unsafe(no_mangle)]
        pub(super) unsafe extern "C" fn $name(handle: Option<&mut $handle> $(, $parameter: $type)*) {
            $crate::foreign::guarded(|| {
                let $to = handle?;
                let () = $change;
                None::<()>
            });
        }
    )*};
}
pub(crate) use setters;
