//! What serves `#include`: the caller's callbacks, or else the working folder.

use std::ffi::{c_int, c_void};
use std::path::{Component, Path};
use std::sync::{Arc, Mutex, PoisonError};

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
    pub fn session(self) -> Session {
        Session { callbacks: self, loans: Loans::default(), files: Mutex::default() }
    }
}

pub struct Session {
    callbacks: Callbacks,
    loans: Loans,
    /// The name and the text of each file that has been found.
    files: Mutex<Vec<[Arc<str>; 2]>>,
}

// SAFETY: the callbacks run only on a thread that the caller compiles on, and the context is only handed back.
unsafe impl Send for Session {}
unsafe impl Sync for Session {}

impl Session {
    pub fn take_files(&self) -> Vec<[Arc<str>; 2]> {
        std::mem::take(&mut self.files.lock().unwrap_or_else(PoisonError::into_inner))
    }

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
        let Callbacks { local, system, .. } = self.callbacks;
        let found = if local.is_none() && system.is_none() {
            read_from_working_folder(request)
        } else {
            local.filter(|_| !request.is_system).into_iter().chain(system).find_map(|ask| self.ask(ask, request))
        }?;
        self.files.lock().unwrap_or_else(PoisonError::into_inner).push([found.path.clone(), found.text.clone()]);
        Some(found)
    }
}

/// Reads what the original reads when it is given no callbacks: `"file"`, by a path that starts from the working folder
/// or from an including file, even if it is spelt as an absolute one.
fn read_from_working_folder(request: &IncludeRequest<'_>) -> Option<Included> {
    let mut request = request.trusted();
    request.header = request.header.trim_start_matches(['/', '\\']);
    let names_drive = matches!(Path::new(request.header).components().next(), Some(Component::Prefix(_)));
    if names_drive { None } else { FileIncluder::default().include(&request) }
}
