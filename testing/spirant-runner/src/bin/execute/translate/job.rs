//! A translation with all that a host needs to run it. Resources are bound only by what the translation reports.

use serde::Serialize;
use spirant_runner::scene::{Memory, Sampling, Scene};
use spirant_runner::{Contents, Inputs, Outputs, Place};
use spirant_spirv::ExecutionModel;
use spirant_spirv::reflect::{Element, ScalarKind};

use super::Subject;
use super::report::{Descriptor, Origin, Resource, Slot, translate};
use super::uniforms::{Leaf, leaves};
use crate::tally::{Step, failure};
use crate::tools::Tools;

#[derive(Serialize)]
pub struct Job<'a> {
    #[serde(skip)]
    pub subject: &'a Subject,
    /// That of the first run.
    #[serde(skip)]
    pub scene: Scene,
    /// As `--to` has it.
    pub language: &'a str,
    pub text: String,
    pub entry_point: String,
    pub stage: Stage,
    pub workgroup_size: [u32; 3],
    /// The specialization constants that are set.
    pub constants: Vec<Constant>,
    pub bindings: Vec<Binding>,
    pub memories: Vec<Memory>,
    pub runs: Vec<Run>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Compute,
    Fragment,
}

#[derive(Serialize)]
pub struct Constant {
    pub id: u32,
    pub bits: u32,
    pub value: u64,
    /// The value as GLSL and HLSL spell it, which JavaScript reads too once it has no suffix.
    pub literal: String,
}

/// One element of a resource of the text.
#[derive(Serialize)]
pub struct Binding {
    pub name: String,
    /// As the report has it, such as `storage_buffer`.
    pub kind: String,
    /// That of the first element.
    pub place: Option<Slot>,
    pub element: u32,
    /// An index into the job's memories. A sampler has none, nor has what the translation added.
    pub memory: Option<usize>,
    pub sampler: Option<Sampling>,
    /// Where the module has the sampler.
    #[serde(skip)]
    pub sampler_place: Option<Place>,
    /// The parts of a block that has become a plain uniform.
    pub leaves: Vec<Leaf>,
}

#[derive(Serialize)]
pub struct Run {
    pub groups: [u32; 3],
    pub size: [u32; 2],
    pub first_vertex: u32,
    /// What each memory holds before the run.
    #[serde(serialize_with = "in_hexadecimal")]
    pub contents: Vec<Vec<u8>>,
}

fn in_hexadecimal<S: serde::Serializer>(contents: &[Vec<u8>], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(contents.iter().map(hex::encode))
}

impl<'a> Job<'a> {
    /// `words` is the subject's module, or an optimized form of it.
    pub fn new(tools: &Tools, subject: &'a Subject, words: &[u32], language: &'a str) -> Step<Self> {
        let scene_of = |inputs| Scene::new(&subject.shader, inputs).map_err(failure("has no inputs"));
        let mut runs = Vec::new();
        for inputs in &subject.inputs {
            let scene = scene_of(inputs)?;
            let contents = scene.memories.iter().map(|memory| memory.contents.bytes.clone()).collect();
            runs.push(Run {
                groups: inputs.groups,
                size: inputs.image_size,
                first_vertex: scene.first_vertex,
                contents,
            });
        }
        let seeded = Inputs::default();
        let scene = scene_of(subject.inputs.first().unwrap_or(&seeded))?;
        let translation = translate(tools, words, language, &["--entry-point", &scene.entry.name])?;
        let constants = subject.shader.spec_constants.iter().filter_map(|(&id, &value)| constant(&scene, id, value));
        Ok(Self {
            subject,
            language,
            text: translation.text,
            entry_point: translation.entry_point,
            stage: if scene.entry.stage == ExecutionModel::Fragment { Stage::Fragment } else { Stage::Compute },
            workgroup_size: scene.workgroup_size,
            constants: constants.collect(),
            bindings: translation.resources.iter().flat_map(|resource| bindings(&scene, resource)).collect(),
            memories: scene.memories.clone(),
            runs,
            scene,
        })
    }

    /// The outputs of a run, from what each memory holds after it.
    pub fn outputs(&self, contents: Vec<Vec<u8>>) -> Outputs {
        let written = self.memories.iter().zip(contents).filter(|(memory, _)| memory.is_writable);
        written.map(|(memory, bytes)| (memory.place, Contents { bytes, ..Contents::default() })).collect()
    }

    /// The text, with the macros that set its specialization constants.
    pub fn specialized_text(&self) -> String {
        // These have no `uint`.
        let suffix = if matches!(self.language, "essl100" | "glsl120") { "u" } else { "" };
        let define = |Constant { id, literal, .. }: &Constant| {
            format!("#define SPIRV_CROSS_CONSTANT_ID_{id} {}\n", literal.strip_suffix(suffix).unwrap_or(literal))
        };
        let version = self.text.find("#version").and_then(|start| Some(start + self.text[start..].find('\n')? + 1));
        let (head, rest) = self.text.split_at(version.unwrap_or(0));
        [head, &self.constants.iter().map(define).collect::<String>(), rest].concat()
    }
}

fn constant(scene: &Scene, id: u32, value: u64) -> Option<Constant> {
    let declared = scene.reflection.spec_constants.iter().find(|constant| constant.id == id)?;
    let Element::Numeric { scalar, bits, .. } = declared.ty.element else { return None };
    let literal = match scalar {
        ScalarKind::Bool => (value != 0).to_string(),
        ScalarKind::Int => (value as i32).to_string(),
        ScalarKind::Float => format!("{:?}", f32::from_bits(value as u32)),
        _ => format!("{}u", value as u32),
    };
    Some(Constant { id, bits, value, literal })
}

/// There are none for a resource that the module never uses.
fn bindings(scene: &Scene, resource: &Resource) -> Vec<Binding> {
    let binding = |element: u32| {
        let at = |Descriptor { set, binding }, element| Place::Binding { set, binding, element };
        let (memory, sampler) = match resource.origin {
            Origin::Descriptor(both) => (Some(at(both, element)), Some(at(both, element))),
            Origin::SamplerOf(combined) => (None, Some(at(combined, element))),
            Origin::Joined { image, sampler } => {
                // Either may be an array, and the other not.
                let has = |place| scene.samplers.contains_key(&place) || memory_at(scene, place).is_some();
                let clamped = |descriptor| at(descriptor, if has(at(descriptor, element)) { element } else { 0 });
                let is_within = has(at(image, element)) || sampler.is_some_and(|sampler| has(at(sampler, element)));
                is_within.then(|| (Some(clamped(image)), sampler.map(clamped)))?
            }
            Origin::Element { array, index } if element == 0 => (Some(at(array, index)), Some(at(array, index))),
            Origin::SamplerOfElement { array, index } if element == 0 => (None, Some(at(array, index))),
            Origin::PushConstants if element == 0 => (Some(Place::PushConstants), None),
            _ => (None, None),
        };
        let memory = memory.and_then(|place| memory_at(scene, place));
        let sampler_place = sampler.filter(|place| scene.samplers.contains_key(place));
        let is_added = element == 0 && matches!(resource.origin, Origin::Other);
        let block = memory.and_then(|index| scene.memories[index].block).filter(|_| resource.kind == "uniform");
        (memory.is_some() || sampler_place.is_some() || is_added).then(|| Binding {
            name: resource.name.clone(),
            kind: resource.kind.clone(),
            place: resource.place,
            element,
            memory,
            sampler: sampler_place.map(|place| scene.samplers[&place]),
            sampler_place,
            leaves: block.map(|block| leaves(&scene.reflection, block)).unwrap_or_default(),
        })
    };
    (0..).map_while(binding).collect()
}

fn memory_at(scene: &Scene, place: Place) -> Option<usize> {
    scene.memories.iter().position(|memory| memory.place == place)
}
