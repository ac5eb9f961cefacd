//! The callbacks that serve `#include`.

use std::ffi::{c_int, c_void};

use spirant::shaderc::Resolver;
use spirant::{IncludeRequest, Included};

use crate::foreign::{Text, included, request_strings};

/// `shaderc_include_result`. Without a name, its text says why the file was not found.
#[repr(C)]
pub struct Answer {
    pub name: Text,
    pub name_length: usize,
    pub text: Text,
    pub text_length: usize,
    pub data: *mut c_void,
}

pub type Resolve = unsafe extern "C" fn(*mut c_void, Text, c_int, Text, usize) -> *mut Answer;
pub type Release = unsafe extern "C" fn(*mut c_void, *mut Answer);

pub struct Callbacks {
    pub resolve: Resolve,
    pub release: Option<Release>,
    pub data: *mut c_void,
}

// SAFETY: the callbacks run only on a thread that the caller compiles on, and the data is only handed back.
unsafe impl Send for Callbacks {}
unsafe impl Sync for Callbacks {}

impl Resolver for Callbacks {
    fn resolve(&self, request: &IncludeRequest<'_>) -> Result<Included, String> {
        let strings = request_strings(request);
        let [header, includer] = strings.each_ref().map(|string| Text(string.as_ptr()));
        // SAFETY: an answer is null or valid until it is released, and is copied before that.
        unsafe {
            let pointer =
                (self.resolve)(self.data, header, request.is_system.into(), includer, request.includers.len());
            let answer = pointer.as_ref().ok_or("Could not process include directive")?;
            let name = answer.name.counted(answer.name_length);
            let text = answer.text.counted(answer.text_length);
            let found =
                if name.is_empty() { Err(String::from_utf8_lossy(text).into()) } else { Ok(included(name, text)) };
            if let Some(release) = self.release {
                release(self.data, pointer);
            }
            found
        }
    }
}
