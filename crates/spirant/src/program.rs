//! A compilation of GLSL, one phase at a time.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt;
use std::mem::take;
use std::sync::Arc;

use spirant_glsl::link::{self, Unit};
use spirant_glsl::{Context, Profile, Sequel, reflect};
use spirant_lint::Linter;
use spirant_source::{Names, Sources};
use spirant_spirv::SourceLanguage;
use spirant_tree::Tree;

use crate::diagnostic::write_classic;
use crate::glsl::{self, ClassicStyle, Limit, ReflectionOptions};
use crate::inspect::Inspected;
use crate::module::Validity;
use crate::{Api, CompiledStage, DebugLevel, Diagnostic, Options, Source, Stage};

/// The shaders in GLSL that are linked together, for a caller who wants to see each phase: [`add`](Self::add) each
/// source, then [`link`](Self::link), then take the [`modules`](Self::modules).
///
/// What the phases have to say is kept until it is taken, in our words or in glslang's. A program that has [`Failed`]
/// can go on to the next phase, which may find more.
///
/// ```
/// use spirant::{Options, Program, Source, Stage};
///
/// let options = Options::default();
/// let mut program = Program::new(&options);
/// program.add(&Source::new(Stage::Vertex, "a.vert", "#version 450\nvoid f(); void main() { f(); }"))?;
/// assert!(program.link(None).is_err());
/// assert_eq!(program.take_diagnostics().len(), 1);
/// # Ok::<(), spirant::Failed>(())
/// ```
pub struct Program<'a> {
    options: Cow<'a, Options>,
    glsl: Arc<glsl::Options>,
    names: Names,
    sources: Sources,
    tree: Tree,
    /// The units that have been added, or the stages once those are linked.
    units: Vec<Unit>,
    is_linked: bool,
    has_failed: bool,
    included: BTreeSet<Arc<str>>,
    problems: Vec<spirant_source::Diagnostic>,
}

/// A phase of a [`Program`] has met errors. [`Program::take_diagnostics`] gives them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failed;

impl fmt::Display for Failed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("the program has errors")
    }
}

impl std::error::Error for Failed {}

impl<'a> Program<'a> {
    /// A program without shaders.
    pub fn new(options: &'a Options) -> Self {
        Self::with(Cow::Borrowed(options))
    }

    /// One that owns its options, and so can be kept.
    pub fn owning(options: Options) -> Self {
        Self::with(Cow::Owned(options))
    }

    /// Gives other options to the phases that are still to come. Those that have run have already looked ahead to
    /// whether bindings and locations are assigned, and to whether there are debug symbols.
    pub fn set_options(&mut self, options: Options) {
        self.glsl = Arc::new(options.glsl.clone());
        self.options = Cow::Owned(options);
    }

    fn with(options: Cow<'a, Options>) -> Self {
        Self {
            glsl: Arc::new(options.glsl.clone()),
            options,
            names: Names::default(),
            sources: Sources::default(),
            tree: Tree::default(),
            units: Vec::new(),
            is_linked: false,
            has_failed: false,
            included: BTreeSet::new(),
            problems: Vec::new(),
        }
    }

    /// Checks one source with the recorder of the `sources`. A header is not linked, as it lacks an entry point.
    pub(crate) fn inspect(options: &'a Options, source: &Source, sources: Sources, links: bool) -> Inspected {
        let mut program = Self { sources, ..Self::new(options) };
        let is_sound = program.add_unit(source, true).is_ok();
        let is_whole = !source.is_header || program.units.iter().any(|unit| unit.shader.entry_point.is_some());
        if links && is_sound {
            _ = if is_whole { program.link(None) } else { program.lint() };
        }
        (program.take_diagnostics(), program.names, program.sources)
    }

    /// The preprocessed text of a source, which does not become part of the program.
    pub fn preprocess(&mut self, source: &Source) -> Result<String, Failed> {
        let (mut context, source) = self.start_unit(source);
        let text = spirant_glsl::preprocess(&mut context, &source);
        self.end_unit(context).map(|()| text)
    }

    /// Parses and checks a source.
    pub fn add(&mut self, source: &Source) -> Result<(), Failed> {
        self.add_unit(source, false)
    }

    /// The same. A fragment shader that `is_whole` has no other unit, and so may be one of Shadertoy's.
    pub(crate) fn add_unit(&mut self, source: &Source, is_whole: bool) -> Result<(), Failed> {
        let (mut context, source) = self.start_unit(source);
        context.is_whole_stage = is_whole;
        let (shader, tree, context) = spirant_glsl::parse(context, take(&mut self.tree), &source);
        self.units.push(Unit::new(shader, &context));
        self.tree = tree;
        self.is_linked = false;
        self.has_failed |= context.sink.errors() > 0;
        self.end_unit(context)
    }

    fn start_unit(&mut self, source: &Source) -> (Context, spirant_glsl::Source) {
        let mut context = Context::new(self.glsl.clone(), source.stage, take(&mut self.names), take(&mut self.sources));
        context.is_trusted = source.is_trusted;
        context.sequel = Sequel {
            assigns_bindings: self.options.link.mapping.auto_bindings,
            assigns_locations: self.options.link.mapping.auto_locations,
            describes_locals: self.options.module.debug >= Some(DebugLevel::Symbols),
        };
        (context, spirant_glsl::Source { path: source.path.clone(), text: source.text.clone() })
    }

    /// Takes back what the unit borrowed, and tells whether it is free of errors.
    fn end_unit(&mut self, mut context: Context) -> Result<(), Failed> {
        self.problems.extend(context.take_diagnostics());
        (self.names, self.sources) = (context.names, context.sources);
        self.included.extend(context.included);
        if context.sink.errors() == 0 { Ok(()) } else { Err(Failed) }
    }

    /// The tree of the source that was added last, as `glslang -i` prints it.
    pub fn dump_last_unit(&self) -> String {
        let mut text = String::new();
        if let Some(unit) = self.units.last() {
            spirant_glsl::dump(&self.tree, &self.names, &self.sources, unit, &mut text);
        }
        text
    }

    /// Joins the units of each stage, checks the stages against each other, and assigns bindings and locations.
    /// `dump` receives the trees of the stages, as `glslang -i` prints them.
    pub fn link(&mut self, dump: Option<&mut String>) -> Result<(), Failed> {
        self.is_linked = true;
        let chosen = &self.options.link;
        let options = link::LinkOptions {
            api: self.glsl.target.api,
            is_library: self.glsl.compile_only,
            keep_uncalled: chosen.keep_uncalled,
            validate_io: chosen.validate_io,
            optimize: chosen.optimize_io,
            compatibility: self.glsl.compatibility,
            dump: dump.is_some(),
            max_xfb_components: self.glsl.resources[Limit::MaxTransformFeedbackInterleavedComponents] as u32,
            mapping: &chosen.mapping,
        };
        let linked = link::link(&mut self.tree, &self.names, &self.sources, take(&mut self.units), options);
        let has_errors = linked.log.iter().any(spirant_source::Diagnostic::is_error);
        self.has_failed |= has_errors;
        self.units = linked.stages;
        self.problems.extend(linked.log);
        if let Some(dump) = dump {
            *dump = linked.dump;
        }
        if has_errors { Err(Failed) } else { self.lint() }
    }

    /// Looks for likely bugs, if that is wanted and there has been no error.
    fn lint(&mut self) -> Result<(), Failed> {
        let linter = Linter::new(self.options.lints, &self.names, &self.sources);
        let Some(mut linter) = linter.filter(|_| !self.has_failed) else { return Ok(()) };
        let stages = self.units.iter().map(|unit| &unit.shader);
        linter.check_tree(&self.tree, stages, self.glsl.target.api == Api::Vulkan);
        let found = linter.finish();
        self.has_failed = found.iter().any(spirant_source::Diagnostic::is_error);
        self.problems.extend(found);
        if self.has_failed { Err(Failed) } else { Ok(()) }
    }

    /// What the linked program uses, as `glslang -q` prints it.
    pub fn reflection(&self, options: ReflectionOptions) -> String {
        let stages: Vec<_> = self.units.iter().map(|unit| &unit.shader).collect();
        reflect::reflect(&self.tree, &self.names, &stages, options).to_string()
    }

    /// The SPIR-V of each stage, if the program is free of errors. It is linked first if that has not been done.
    pub fn modules(&mut self) -> Result<Vec<CompiledStage>, Failed> {
        self.modules_of(|_| true)
    }

    /// The same for only the stages that are wanted.
    pub fn modules_of(&mut self, is_wanted: impl Fn(Stage) -> bool) -> Result<Vec<CompiledStage>, Failed> {
        if self.has_failed {
            return Err(Failed);
        } else if !self.is_linked {
            self.link(None)?;
        }
        let wanted = self.units.iter().filter(|unit| is_wanted(unit.shader.stage));
        let modules: Result<_, _> = wanted.map(|unit| self.lower(unit)).collect();
        modules.map_err(|problem| {
            self.problems.push(*problem);
            Failed
        })
    }

    fn lower(&self, unit: &Unit) -> Result<CompiledStage, Box<spirant_source::Diagnostic>> {
        let glsl = &*self.glsl;
        let mut extensions: Vec<_> = unit.extensions.iter().map(|extension| extension.name()).collect();
        extensions.sort_unstable();
        extensions.dedup();
        let options = spirant_lower::Options {
            version: glsl.target.spirv,
            client: if glsl.target.api == Api::OpenGl {
                spirant_lower::Client::OpenGl
            } else {
                spirant_lower::Client::Vulkan
            },
            source_language: if unit.profile == Profile::Es { SourceLanguage::ESSL } else { SourceLanguage::GLSL },
            source_version: unit.version.into(),
            source_extensions: &extensions,
            features: unit.extensions.iter().map(|extension| extension.features()).collect(),
            entry_point: glsl.entry_point.as_deref().unwrap_or("main"),
            no_link: glsl.compile_only,
            hlsl_offsets: glsl.hlsl_offsets,
            enforces_environment: glsl.enforces_environment,
            compatibility: glsl.compatibility,
            ..Default::default()
        };
        let validity = match (unit.needs_validation, glsl.enforces_environment) {
            (true, true) => Validity::ToCheck(glsl::validation_target(glsl)),
            (true, false) => Validity::Unknown,
            // Its built-ins have no meaning in SPIR-V, and only the environment's rules refuse them.
            (false, false) if unit.profile == Profile::Compatibility => Validity::Unknown,
            (false, _) => Validity::Checked,
        };
        self.options.module.make(&self.tree, &unit.shader, &self.names, &self.sources, options, validity)
    }

    pub(crate) fn is_from_opengl(&self) -> bool {
        self.units.iter().any(|unit| unit.port.is_some())
    }

    /// The files that `#include` has read, in the order of their paths.
    pub fn included_files(&self) -> impl Iterator<Item = &Arc<str>> {
        self.included.iter()
    }

    /// Takes the problems that have been found since they were last taken.
    pub fn take_diagnostics(&mut self) -> Vec<Diagnostic> {
        Diagnostic::resolve_all(&take(&mut self.problems), &self.names, &self.sources)
    }

    /// The problems that have not been taken, and the files that they are in.
    pub(crate) fn findings(&self) -> (&[spirant_source::Diagnostic], &Sources) {
        (&self.problems, &self.sources)
    }

    /// Takes the same problems as [`Program::take_diagnostics`] does, as the text that glslang prints.
    pub fn take_classic_log(&mut self, style: ClassicStyle) -> String {
        let mut log = String::new();
        write_classic(&mut log, &take(&mut self.problems), &self.sources, style);
        log
    }
}
