//! The WebAssembly module inside the npm package. `../src/machine.ts` is the other side of it.
//!
//! Only strings of bytes cross. A request is the name of a job, its options as JSON, and the name and the contents of
//! each input. A reply is any modules, and then JSON with either a `value` or an `error`.

mod host;
mod jobs;
mod replies;

/// Serves the request that the host holds.
#[expect(unsafe_code, reason = "the host calls it by name")]
#[unsafe(no_mangle)]
pub extern "C" fn serve() {
    // A panic is a trap, which has no message of its own.
    std::panic::set_hook(Box::new(|panic| host::report_fault(&panic.to_string())));
    let request = Vec::from_iter(std::iter::from_fn(host::receive));
    let reply = match jobs::run(&request) {
        Ok(value) => format!(r#"{{"value":{value}}}"#),
        Err(error) => format!(r#"{{"error":{}}}"#, replies::json(&error)),
    };
    host::send(reply.as_bytes());
}
