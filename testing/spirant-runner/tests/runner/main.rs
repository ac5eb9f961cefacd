//! Tests of the runner. Those that need a driver are ignored unless asked for: `cargo test -- --ignored`.

mod device;
#[cfg(unix)]
mod process;
