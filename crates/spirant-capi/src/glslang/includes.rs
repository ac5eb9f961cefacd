//! What serves `#include`: the caller's callbacks, or else the working folder.

use std::ffi::{c_int, c_void};
use std::path::{Component, Path};

use spirant::{FileIncluder, IncludeRequest, Included, Includer};

use crate::foreign::{Text, included, request_strings};

/// `glsl_include_result_t`.
#[repr(C)]
pub struct Answer {
    name: Text,
    text: Text,
    length: usize,
}

type Include = unsafe extern "C" fn(*mut c_void, Text, Text, usize) -> *mut Answer;

/// `glsl_include_callbacks_t`, and the context that follows it.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Callbacks {
    system: Option<Include>,
    local: Option<Include>,
    release: Option<unsafe extern "C" fn(*mut c_void, *mut Answer) -> c_int>,
    context: *mut c_void,
}

// SAFETY: the callbacks run only on a thread that the caller compiles on, and the context is only handed back.
unsafe impl Send for Callbacks {}
unsafe impl Sync for Callbacks {}

impl Callbacks {
    pub fn are_given(&self) -> bool {
        self.local.is_some() || self.system.is_some()
    }

    fn ask(&self, include: Include, request: &IncludeRequest<'_>) -> Option<Included> {
        let strings = request_strings(request);
        let [header, includer] = strings.each_ref().map(|string| Text(string.as_ptr()));
        // SAFETY: an answer is null or valid until it is released, and is copied before that.
        unsafe {
            let pointer = include(self.context, header, includer, request.includers.len());
            let answer = pointer.as_ref()?;
            let name = answer.name.bytes().filter(|name| !name.is_empty());
            let found = name.map(|name| included(name, answer.text.counted(answer.length)));
            if let Some(release) = self.release {
                release(self.context, pointer);
            }
            found
        }
    }
}

impl Includer for Callbacks {
    fn include(&self, request: &IncludeRequest<'_>) -> Option<Included> {
        let local = self.local.filter(|_| !request.is_system);
        local.into_iter().chain(self.system).find_map(|include| self.ask(include, request))
    }
}

/// Reads what the original reads when it is given no callbacks: `"file"`, by a path that starts from the working folder
/// or from an including file, even if it is spelt as an absolute one.
pub struct WorkingFolder;

impl Includer for WorkingFolder {
    fn include(&self, request: &IncludeRequest<'_>) -> Option<Included> {
        let mut request = request.trusted();
        request.header = request.header.trim_start_matches(['/', '\\']);
        let names_drive = matches!(Path::new(request.header).components().next(), Some(Component::Prefix(_)));
        if names_drive { None } else { FileIncluder::default().include(&request) }
    }
}
