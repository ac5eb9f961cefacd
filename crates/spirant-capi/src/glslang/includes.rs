//! What serves `#include`: the caller's callbacks, or else the working folder.

use std::ffi::{c_int, c_void};
use std::path::{Component, Path};
use std::sync::Arc;

use spirant::{FileIncluder, IncludeRequest, Included, Includer};

use crate::foreign::{Text, included, request_strings};
use crate::loans::Loans;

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

impl Callbacks {
    /// What serves one reading. The last answers are released when it is dropped.
    pub fn includer(self) -> Arc<dyn Includer> {
        match self.local.or(self.system) {
            Some(_) => Arc::new(Session { callbacks: self, loans: Loans::default() }),
            None => Arc::new(WorkingFolder),
        }
    }
}

struct Session {
    callbacks: Callbacks,
    loans: Loans,
}

// SAFETY: the callbacks run only on a thread that the caller compiles on, and the context is only handed back.
unsafe impl Send for Session {}
unsafe impl Sync for Session {}

impl Session {
    fn ask(&self, include: Include, request: &IncludeRequest<'_>) -> Option<Included> {
        let Callbacks { release, context, .. } = self.callbacks;
        let strings = request_strings(request);
        let [header, includer] = strings.each_ref().map(|string| Text(string.as_ptr()));
        self.loans.settle_before(request);
        // SAFETY: an answer is null or valid until it is released, and is copied before that.
        unsafe {
            let pointer = include(context, header, includer, request.includers.len());
            let answer = pointer.as_ref()?;
            self.loans.add(move || _ = release.map(|release| release(context, pointer)));
            let name = answer.name.bytes().filter(|name| !name.is_empty())?;
            Some(included(name, answer.text.counted(answer.length)))
        }
    }
}

impl Includer for Session {
    fn include(&self, request: &IncludeRequest<'_>) -> Option<Included> {
        let local = self.callbacks.local.filter(|_| !request.is_system);
        local.into_iter().chain(self.callbacks.system).find_map(|include| self.ask(include, request))
    }
}

/// Reads what the original reads when it is given no callbacks: `"file"`, by a path that starts from the working folder
/// or from an including file, even if it is spelt as an absolute one.
struct WorkingFolder;

impl Includer for WorkingFolder {
    fn include(&self, request: &IncludeRequest<'_>) -> Option<Included> {
        let mut request = request.trusted();
        request.header = request.header.trim_start_matches(['/', '\\']);
        let names_drive = matches!(Path::new(request.header).components().next(), Some(Component::Prefix(_)));
        if names_drive { None } else { FileIncluder::default().include(&request) }
    }
}
