//! What JavaScript does for the module. The module owns all its memory, so neither side frees the other's.

#![expect(unsafe_code, reason = "imports take pointers")]

mod imports {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        /// That of the next string for the module, or -1 if there is none.
        pub safe fn next_length() -> isize;
        /// Writes that string at `start`, and goes on to the next.
        pub fn take(start: *mut u8);
        /// Copies a part of the reply.
        pub fn give(start: *const u8, length: usize);
        /// Makes the contents of the file at a path the next string, if there is such a file.
        pub fn seek(start: *const u8, length: usize);
        /// Copies the reason for the trap that follows.
        pub fn explain(start: *const u8, length: usize);
    }
}

pub fn receive() -> Option<Vec<u8>> {
    let mut bytes = vec![0; usize::try_from(imports::next_length()).ok()?];
    // SAFETY: the host writes as many bytes as it has just said.
    unsafe { imports::take(bytes.as_mut_ptr()) };
    Some(bytes)
}

pub fn send(bytes: &[u8]) {
    // SAFETY: the host only reads the slice, and keeps no view of it. The same holds below.
    unsafe { imports::give(bytes.as_ptr(), bytes.len()) }
}

pub fn read_file(path: &str) -> Option<Vec<u8>> {
    unsafe { imports::seek(path.as_ptr(), path.len()) };
    receive()
}

pub fn report_fault(reason: &str) {
    unsafe { imports::explain(reason.as_ptr(), reason.len()) }
}
