//! The callback that serves `#include`.

use std::ffi::c_void;
use std::sync::Arc;

use spirant::Includer;
use spirant_bridge::CompileOptions;

use crate::foreign::{Text, c_string};

/// `spirant_file`: the contents, once they have been given.
pub struct File(Option<Vec<u8>>);

/// `spirant_reader`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Reader {
    pub read: Option<unsafe extern "C" fn(*mut c_void, Text, &mut File)>,
    pub context: *mut c_void,
}

// SAFETY: the callback runs only on the thread that the caller compiles on, and the context is only handed back.
unsafe impl Send for Reader {}
unsafe impl Sync for Reader {}

impl Reader {
    pub fn includer(self, options: &CompileOptions) -> Arc<dyn Includer> {
        options.includer(move |path| self.contents(path))
    }

    fn contents(&self, path: &str) -> Option<Vec<u8>> {
        let path = c_string(path);
        let mut file = File(None);
        // SAFETY: the path and the file outlive the call.
        unsafe { self.read?(self.context, Text(path.as_ptr()), &mut file) };
        file.0
    }
}

crate::foreign::setters! {
    File;
    spirant_file_set(to, bytes: Text, size: usize) => to.0 = Some(unsafe { bytes.counted(size) }.to_vec());
}
