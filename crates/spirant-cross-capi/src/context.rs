//! A context: the owner of all handles, strings and lists, and the place where errors go.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::ffi::{CStr, CString, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use hashbrown::HashMap;
use spirant::Module;
use spirant_cross::Shader;

use crate::compiler::Compiler;
use crate::foreign::{Error, Out, Reply, Result, Status, Text, elements};

/// That of the interface, which is what clients ask for.
const VERSION: [u32; 3] = [0, 68, 0];

type Callback = unsafe extern "C" fn(*mut c_void, Text);

#[derive(Default)]
pub struct Context {
    kept: RefCell<Vec<Rc<dyn Any>>>,
    /// So that asking for a name again takes no more memory.
    names: RefCell<HashMap<String, Text>>,
    last_error: RefCell<Rc<CString>>,
    callback: Cell<Option<(Callback, *mut c_void)>>,
}

/// What C holds a pointer to.
pub struct Handle<T> {
    context: &'static Context,
    pub value: RefCell<T>,
}

impl Context {
    /// The reference lives until the context is released, after which C must not use what was handed out.
    pub fn keep<T: 'static>(&self, value: T) -> &'static T {
        let value = Rc::new(value);
        let address = Rc::as_ptr(&value);
        self.kept.borrow_mut().push(value);
        unsafe { &*address }
    }

    pub fn handle<T>(&'static self, value: T) -> &'static Handle<T> {
        self.keep(Handle { context: self, value: RefCell::new(value) })
    }

    pub fn text(&self, text: String) -> Text {
        Text::new(self.keep(c_string(text)))
    }

    pub fn name(&self, name: &str) -> Text {
        *self.names.borrow_mut().entry_ref(name).or_insert_with(|| self.text(name.into()))
    }

    pub fn list<T: 'static>(&self, list: impl IntoIterator<Item = T>, first: Out<'_, *const T>, count: Out<'_, usize>) {
        let list = self.keep(Vec::from_iter(list));
        first.set(list.as_ptr());
        count.set(list.len());
    }

    /// Runs `work`, and reports any error once it has let go of all that it borrowed.
    fn attempt<R: Reply>(&self, work: impl FnOnce() -> Result<R>) -> R {
        let bug =
            |_| Err(Error { status: Status::Unsupported, message: "the translator met an internal error".into() });
        catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(bug).unwrap_or_else(|Error { status, message }| {
            let message = Rc::new(c_string(message));
            self.last_error.replace(message.clone());
            if let Some((callback, data)) = self.callback.get() {
                unsafe { callback(data, lent(&message)) };
            }
            R::after_failure(status)
        })
    }
}

fn c_string(mut text: String) -> CString {
    if text.contains('\0') {
        text = text.replace('\0', "");
    }
    CString::new(text).unwrap_or_default()
}

/// A string that C may use until the next error.
fn lent(text: &CStr) -> Text {
    Text::new(unsafe { &*std::ptr::from_ref(text) })
}

/// The body of each function in [`exports`](crate::foreign::exports).
pub fn answer<T, R: Reply>(handle: Option<&Handle<T>>, work: impl FnOnce(&'static Context, &mut T) -> Result<R>) -> R {
    let Some(Handle { context, value }) = handle else { return R::after_failure(Status::InvalidArgument) };
    context.attempt(|| work(context, &mut value.borrow_mut()))
}

fn with_context(context: Option<&'static Context>, work: impl FnOnce(&'static Context) -> Result) -> Status {
    context.map_or(Status::InvalidArgument, |context| context.attempt(|| work(context).map(Status::from)))
}

#[unsafe(no_mangle)]
pub extern "C" fn spvc_get_version(major: Out<'_, u32>, minor: Out<'_, u32>, patch: Out<'_, u32>) {
    [major, minor, patch].into_iter().zip(VERSION).for_each(|(place, number)| place.set(number));
}

#[unsafe(no_mangle)]
pub extern "C" fn spvc_get_commit_revision_and_timestamp() -> Text {
    const NAME: &str = concat!("Spirant ", env!("CARGO_PKG_VERSION"), "\0");
    CStr::from_bytes_with_nul(NAME.as_bytes()).map_or(Text::NULL, Text::new)
}

#[unsafe(no_mangle)]
pub extern "C" fn spvc_context_create(context: Out<'_, *mut Context>) -> Status {
    let Some(place) = context.0 else { return Status::InvalidArgument };
    place.write(Box::into_raw(Box::default()));
    Status::Success
}

#[unsafe(no_mangle)]
pub extern "C" fn spvc_context_destroy(context: Option<Box<Context>>) {
    drop(context);
}

#[unsafe(no_mangle)]
pub extern "C" fn spvc_context_release_allocations(context: Option<&Context>) {
    if let Some(context) = context {
        context.names.take();
        context.kept.take();
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn spvc_context_get_last_error_string(context: Option<&Context>) -> Text {
    context.map_or(Text::new(c""), |context| lent(&context.last_error.borrow()))
}

#[unsafe(no_mangle)]
pub extern "C" fn spvc_context_set_error_callback(
    context: Option<&Context>,
    callback: Option<Callback>,
    data: *mut c_void,
) {
    if let Some(context) = context {
        context.callback.set(callback.map(|callback| (callback, data)));
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn spvc_context_parse_spirv(
    context: Option<&'static Context>,
    words: *const u32,
    count: usize,
    module: Out<'_, &'static Handle<Shader>>,
) -> Status {
    with_context(context, |context| {
        let shader = Shader::new(Module::from_vec(unsafe { elements(words, count) }.to_vec())?)?;
        if shader.entry_point().is_none() {
            return Err(Error { status: Status::InvalidModule, message: "the module has no entry point".into() });
        }
        module.set(context.handle(shader));
        Ok(())
    })
}

/// A copy shares the words, so there is nothing to gain by taking the module.
#[unsafe(no_mangle)]
pub extern "C" fn spvc_context_create_compiler(
    context: Option<&'static Context>,
    backend: u32,
    module: Option<&Handle<Shader>>,
    _capture_mode: u32,
    compiler: Out<'_, &'static Handle<Compiler>>,
) -> Status {
    with_context(context, |context| {
        let shader = crate::foreign::given(module)?.value.borrow().clone();
        compiler.set(context.handle(Compiler::new(backend, shader)?));
        Ok(())
    })
}
