//! OpenCL C, for hosts that are written for clspv. A [`Compiler`](crate::Compiler) takes it like any other [`Source`].
//!
//! ```
//! use spirant::{Compiler, Source, SourceKind};
//!
//! let text = "kernel void scale(global float *data, float factor) { data[get_global_id(0)] *= factor; }";
//! let compiled = Compiler::default().compile(&Source::new(SourceKind::OPENCL, "scale.cl", text))?;
//! assert_eq!(compiled.words()[0], 0x0723_0203);
//! # Ok::<(), spirant::Error>(())
//! ```

use spirant_opencl::Outcome;
pub use spirant_opencl::{NarrowStorage, Object, ObjectError, Options, PodPlacement, Standard};
use spirant_source::{Pos, Sources};

use crate::inspect::Inspected;
use crate::spirv::{self, OptimizeOptions, Pass, Step};
use crate::{
    Api, Compiled, CompiledStage, Diagnostic, Error, IncludeRequest, Included, Includer, Module, Source, Stage, decode,
};

/// Compiles a program by these options alone, as `clspv` does. `path` is what messages call it. Its requests to
/// the includer are not [trusted](IncludeRequest::is_trusted).
pub fn compile(
    path: &str,
    text: impl AsRef<[u8]>,
    options: &Options,
    includer: Option<&dyn Includer>,
) -> Result<Compiled, Error> {
    let outcome = spirant_opencl::compile(path, decode(text.as_ref()), options, includer);
    let diagnostics = Diagnostic::resolve_plainly(&outcome.diagnostics, &outcome.names, &outcome.sources);
    compiled(path, outcome, diagnostics)
}

/// The text of a program after preprocessing, with `#line` where that is needed, and the warnings.
pub fn preprocess(
    path: &str,
    text: impl AsRef<[u8]>,
    options: &Options,
    includer: Option<&dyn Includer>,
) -> Result<(String, Vec<Diagnostic>), Error> {
    with_warnings(spirant_opencl::preprocess(path, decode(text.as_ref()), options, includer))
}

/// Compiles one translation unit for [`link`], and gives the warnings too. It may use what other units define.
pub fn compile_object(
    path: &str,
    text: impl AsRef<[u8]>,
    options: &Options,
    includer: Option<&dyn Includer>,
) -> Result<(Object, Vec<Diagnostic>), Error> {
    with_warnings(spirant_opencl::compile_object(path, decode(text.as_ref()), options, includer))
}

/// Makes one module of objects, each after what messages call it.
///
/// An object keeps its version of the language and its options on arithmetic. These options describe the device and
/// the host.
///
/// ```
/// use spirant::opencl::{Options, compile_object, link};
///
/// let options = Options::default();
/// let (library, _) = compile_object("twice.cl", "int twice(int x) { return 2 * x; }", &options, None)?;
/// let text = "int twice(int); kernel void run(global int *p) { *p = twice(*p); }";
/// let (kernels, _) = compile_object("run.cl", text, &options, None)?;
/// let compiled = link(&[("twice.o", library), ("run.o", kernels)], &options)?;
/// assert_eq!(compiled.words()[0], 0x0723_0203);
/// # Ok::<(), spirant::Error>(())
/// ```
pub fn link(objects: &[(&str, Object)], options: &Options) -> Result<Compiled, Error> {
    let outcome = spirant_opencl::link(objects, options);
    let diagnostics = Diagnostic::resolve_plainly(&outcome.diagnostics, &outcome.names, &outcome.sources);
    compiled(objects.first().map_or("", |first| first.0), outcome, diagnostics)
}

fn with_warnings<T>(outcome: Outcome<T>) -> Result<(T, Vec<Diagnostic>), Error> {
    let diagnostics = Diagnostic::resolve_plainly(&outcome.diagnostics, &outcome.names, &outcome.sources);
    match outcome.product {
        Some(product) => Ok((product, diagnostics)),
        None => Err(diagnostics.into()),
    }
}

fn compiled(path: &str, outcome: Outcome, diagnostics: Vec<Diagnostic>) -> Result<Compiled, Error> {
    let included = outcome.sources.files().filter(|(_, file)| file.included_at != Pos::NONE);
    let module = outcome.product.map(Module::from_vec).transpose().map_err(|error| Error::in_file(path, error))?;
    Compiled::of(
        module.map(|module| vec![CompiledStage::new(Stage::Compute, module)]),
        diagnostics,
        included.map(|(_, file)| file.path.clone()),
    )
}

/// Compiles a program for the target, and with the includer, that all languages share.
pub(crate) fn translate(source: &Source, options: &crate::Options) -> Result<Compiled, Error> {
    let shared = &options.glsl;
    // For a translation, the name chooses among the kernels.
    if shared.entry_point.is_some() && options.translations.is_empty() {
        return Err(source.refusal("names each entry point after its kernel"));
    }
    let outcome = with_shared(source, options, |own, includer| {
        spirant_opencl::compile(&source.path, source.text.clone(), own, includer)
    });
    let diagnostics = Diagnostic::resolve_all(&outcome.diagnostics, &outcome.names, &outcome.sources);
    let mut compiled = compiled(&source.path, outcome, diagnostics)?;
    if shared.target.api == Api::None {
        compiled.modules.clear();
    }
    for CompiledStage { module, .. } in compiled.modules.iter_mut().filter(|_| options.module.strip_names) {
        *module = stripped(module).map_err(|error| Error::in_file(&*source.path, error))?;
    }
    Ok(compiled)
}

pub(crate) fn list(source: &Source, options: &crate::Options) -> Result<String, Error> {
    let outcome = with_shared(source, options, |own, includer| {
        spirant_opencl::preprocess(&source.path, source.text.clone(), own, includer)
    });
    with_warnings(outcome).map(|(text, _)| text)
}

pub(crate) fn inspect(source: &Source, options: &crate::Options, sources: Sources) -> Inspected {
    let outcome = with_shared(source, options, |own, includer| {
        spirant_opencl::inspect(&source.path, source.text.clone(), own, includer, sources)
    });
    (Diagnostic::resolve_all(&outcome.diagnostics, &outcome.names, &outcome.sources), outcome.names, outcome.sources)
}

/// Runs `work` with the target and the includer that all languages share.
fn with_shared<T>(
    source: &Source,
    options: &crate::Options,
    work: impl FnOnce(&Options, Option<&dyn Includer>) -> T,
) -> T {
    let mut own = options.opencl.clone();
    own.lints = own.lints.or(options.lints);
    own.spirv = own.spirv.or(Some(options.glsl.target.spirv));
    let includer = options.glsl.includer.as_deref();
    let trusting = includer.filter(|_| source.is_trusted).map(Trusting);
    work(&own, trusting.as_ref().map(|trusting| trusting as _).or(includer))
}

/// Passes on the requests of a [trusted](Source::is_trusted) source.
struct Trusting<'a>(&'a dyn Includer);

impl Includer for Trusting<'_> {
    fn include(&self, request: &IncludeRequest<'_>) -> Option<Included> {
        self.0.include(&request.trusted())
    }
}

/// The names that the host reads from the reflection are kept.
fn stripped(module: &Module<'_>) -> Result<Module<'static>, spirv::OptimizeError> {
    let options = OptimizeOptions { steps: vec![Step::Pass(Pass::StripDebug)], ..OptimizeOptions::default() };
    Ok(Module::from_vec(spirv::optimize(module, &options)?)?)
}
