//! The callbacks that serve `#include`.

use std::ffi::{c_int, c_void};

use spirant::shaderc::Resolver;
use spirant::{IncludeRequest, Included};

use crate::foreign::{Text, included, request_strings};
use crate::loans::Loans;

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

#[derive(Clone, Copy)]
pub struct Callbacks {
    pub resolve: Resolve,
    pub release: Option<Release>,
    pub data: *mut c_void,
}

/// The callbacks, for one compilation.
pub struct Session {
    callbacks: Callbacks,
    loans: Loans,
}

// SAFETY: the callbacks run only on a thread that the caller compiles on, and the data is only handed back.
unsafe impl Send for Session {}
unsafe impl Sync for Session {}

impl Session {
    pub fn new(callbacks: Callbacks) -> Self {
        Self { callbacks, loans: Loans::default() }
    }

    fn ask(&self, request: &IncludeRequest<'_>, is_system: bool) -> Result<Included, String> {
        let Callbacks { resolve, release, data } = self.callbacks;
        let strings = request_strings(request);
        let [header, includer] = strings.each_ref().map(|string| Text(string.as_ptr()));
        self.loans.settle_before(request);
        // SAFETY: an answer is null or valid until it is released, and is copied before that.
        unsafe {
            let pointer = resolve(data, header, is_system.into(), includer, request.includers.len());
            let answer = pointer.as_ref().ok_or("Could not process include directive")?;
            self.loans.add(move || release.into_iter().for_each(|release| release(data, pointer)));
            let name = answer.name.counted(answer.name_length);
            let text = answer.text.counted(answer.text_length);
            if name.is_empty() { Err(String::from_utf8_lossy(text).into()) } else { Ok(included(name, text)) }
        }
    }
}

impl Resolver for Session {
    /// A `"file"` that is not found is asked for again as `<file>`.
    fn resolve(&self, request: &IncludeRequest<'_>) -> Result<Included, String> {
        let beside = (!request.is_system).then(|| self.ask(request, false).ok()).flatten();
        beside.map_or_else(|| self.ask(request, true), Ok)
    }
}
