//! What happens between parsing and lowering: units become stages, stages are checked against each other, and
//! resources get their bindings and locations.

mod calls;
mod finish;
mod live;
mod map;
mod matching;
mod merge;
mod overlaps;
pub(crate) mod problems;
mod sizes;
mod stages;

use spirant_source::{Compatibility, Diagnostic, Message, Names, Policy, Pos, Reach, Sink, Sources};
use spirant_tree::{Shader, Stage, Tree};

pub use live::walk_live;
pub use map::{BindingShift, Mapping, ResourceKind};

use self::problems::*;
use crate::opengl::{Port, convert_position};
use crate::spelling::stage_name;
use crate::{Api, Context, Ext, Profile};
use merge::Aliases;

/// The stages whose position the rasterizer takes, if no other of them follows.
const POSITIONING: [Stage; 3] = [Stage::Vertex, Stage::TessEvaluation, Stage::Geometry];

/// A compilation unit, or the units of a stage once they are linked.
#[derive(Clone, Debug)]
pub struct Unit {
    pub shader: Shader,
    pub version: u16,
    pub profile: Profile,
    /// The extensions that the source enables or requires, in any order.
    pub extensions: Vec<Ext>,
    /// Whether parsing reported an error.
    pub has_errors: bool,
    /// Whether it may use features of which the validator knows rules that the checker does not.
    pub needs_validation: bool,
    /// What it has been adapted to, if it was written for OpenGL.
    pub port: Option<Port>,
    /// The start of its file.
    pub at: Pos,
}

impl Unit {
    /// The unit that `context` has been used to parse.
    pub fn new(shader: Shader, context: &Context) -> Self {
        let extensions = context.requested_extensions().to_vec();
        let needs_validation = context.needs_validation(&shader);
        let at = context.file.map_or(Pos::NONE, |file| context.sources[file].start);
        Self {
            shader,
            at,
            version: context.version,
            profile: context.profile,
            extensions,
            has_errors: context.sink.errors() > 0,
            needs_validation,
            port: context.port,
        }
    }

    fn is_es(&self) -> bool {
        self.profile == Profile::Es
    }
}

#[derive(Clone, Copy, Debug)]
pub struct LinkOptions<'a> {
    pub api: Api,
    /// Leave each unit as it is, to become a module that is linked later.
    pub is_library: bool,
    /// Keep functions that the entry point does not reach.
    pub keep_uncalled: bool,
    /// Report inputs that the stage before does not declare.
    pub validate_io: bool,
    /// Turn inputs that are not read, and the outputs that feed them, into plain globals.
    pub optimize: bool,
    pub compatibility: Compatibility,
    /// Fill [`Linked::dump`], and name each stage in the log.
    pub dump: bool,
    /// `gl_MaxTransformFeedbackInterleavedComponents`.
    pub max_xfb_components: u32,
    pub mapping: &'a Mapping,
}

#[derive(Clone, Debug, Default)]
pub struct Linked {
    /// In pipeline order. They can be lowered only if neither the log nor any unit has an error.
    pub stages: Vec<Unit>,
    pub log: Vec<Diagnostic>,
    pub dump: String,
}

/// Links the units of a program, in the order of the command line. Units with errors are linked too.
pub fn link(tree: &mut Tree, names: &Names, sources: &Sources, mut units: Vec<Unit>, options: LinkOptions) -> Linked {
    if options.is_library {
        sizes::adopt_implicit_lengths(tree);
        return Linked { stages: units, ..Linked::default() };
    }
    // The linker has one problem at most for each pair of declarations, and reports them all.
    let sink = Sink::new(Policy { most: u32::MAX, ..Policy::default() });
    let options = LinkOptions { mapping: &options.mapping.for_units(&units), ..options };
    let is_from_opengl = units.iter().any(|unit| unit.port.is_some());
    let aliases = Aliases::default();
    let mut linker = Linker { tree, names, options, sink, aliases, is_from_opengl, unit_at: Pos::NONE };
    let has_faulty_unit = units.iter().any(|unit| unit.has_errors);
    units.sort_by_key(|unit| unit.shader.stage);
    let mut stages = Vec::new();
    let mut units = units.into_iter().peekable();
    while let Some(first) = units.next() {
        let stage = first.shader.stage;
        let others = std::iter::from_fn(|| units.next_if(|unit| unit.shader.stage == stage)).collect();
        stages.extend(linker.link_stage(first, others));
    }
    if !linker.has_failed() {
        linker.link_stages(&mut stages);
        sizes::adopt_implicit_lengths(linker.tree);
    }
    let mut dump = String::new();
    for stage in stages.iter().filter(|_| options.dump) {
        crate::dump(linker.tree, names, sources, stage, &mut dump);
    }
    if !linker.has_failed() && !has_faulty_unit {
        linker.aliases.apply(linker.tree, &mut stages);
        if options.api != Api::None {
            if let Some(last) = stages.iter().rfind(|unit| POSITIONING.contains(&unit.shader.stage))
                && let Some(port) = last.port
            {
                convert_position(linker.tree, names, &last.shader, port);
            }
            linker.map_interfaces(&stages);
            if !options.compatibility.ignores_stated_locations() && options.api == Api::Vulkan {
                stages.iter().for_each(|stage| linker.check_locations_apart(&stage.shader));
            }
            if linker.matches_by_place() && stages.len() > 1 && !linker.has_failed() {
                linker.match_stages(&stages);
            }
            stages.iter().take(1).for_each(|first| linker.check_arrays_fit(first.shader.stage));
        }
    }
    Linked { stages, log: linker.sink.take(), dump }
}

struct Linker<'a> {
    tree: &'a mut Tree,
    names: &'a Names,
    options: LinkOptions<'a>,
    sink: Sink,
    aliases: Aliases,
    is_from_opengl: bool,
    /// The unit that a problem without a place of its own is shown at.
    unit_at: Pos,
}

/// What the classic wording says is being linked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Subject {
    Stage(Stage),
    Stages(Stage, Stage),
    /// The uniforms of all stages.
    Program,
}

impl Linker<'_> {
    fn link_stage(&mut self, mut unit: Unit, others: Vec<Unit>) -> Option<Unit> {
        let stage = unit.shader.stage;
        self.unit_at = unit.at;
        if !others.is_empty() && (unit.is_es() || others.iter().any(|other| other.is_es())) {
            let is_mixed = others.iter().any(|other| other.is_es() != unit.is_es());
            self.note(Pos::NONE, if is_mixed { MixedProfiles } else { SeveralEsUnits });
            return None;
        }
        if self.options.dump {
            self.note(Pos::NONE, StageHeading { stage: stage_name(stage) });
        }
        let extra_push_constants =
            std::iter::once(&unit).chain(&others).find_map(|unit| self.second_push_constants(unit));
        self.merge_units(&mut unit, others);
        self.unit_at = unit.at;
        self.finish_stage(&mut unit, extra_push_constants);
        Some(unit)
    }

    /// Whether stages meet at locations and bindings, as they do in SPIR-V, rather than by name.
    fn matches_by_place(&self) -> bool {
        self.options.api != Api::None && !self.options.compatibility.matches_stages_by_name()
    }

    fn has_failed(&self) -> bool {
        self.sink.errors() > 0
    }

    /// Logs a problem. The classic wording names no place, so only ours gets it.
    #[cold]
    fn note(&mut self, at: Pos, problem: impl Message) -> &mut Diagnostic {
        let entry = self.sink.add(problem.describe(Pos::NONE.into(), self.names));
        entry.point_at(if at == Pos::NONE {
            self.unit_at.reaching(Reach::Line)
        } else {
            at.reaching(entry.focus.reach)
        })
    }

    #[cold]
    fn report(&mut self, subject: Subject, at: Pos, problem: impl Message) -> &mut Diagnostic {
        let subject = match subject {
            Subject::Stage(stage) => format!("{} stage", stage_name(stage)),
            Subject::Stages(first, second) => format!("{} and {} stages", stage_name(first), stage_name(second)),
            Subject::Program => "unknown stage stage".into(),
        };
        let entry = self.note(at, problem);
        entry.classic = format!("Linking {subject}: {}", entry.classic);
        entry
    }
}
