//! Works out from a module's reflection what it must be given. Nothing here calls the driver.

mod contents;
mod format;
mod images;
mod varyings;
mod vertex;

use std::collections::{BTreeMap, BTreeSet};

use spirant_spirv::read::{Module, ReadError};
use spirant_spirv::reflect::{DescriptorKind, Element, EntryPoint, Extent, Reflection, Type, reflect};
use spirant_spirv::{Decoration, Dim, ExecutionModel, ImageFormat, Op};

pub use self::contents::{Seeder, generator};
pub use self::format::Format;
pub use self::images::Shape;
pub use self::varyings::{Targets, Varying};
pub use self::vertex::{corner_values, first_vertex, vertex_module};
use crate::job::{AddedBuffer, Failure, Result, Shader, unsupported};

/// How many descriptors an array has if the module leaves that to the host.
const OPEN_DESCRIPTOR_COUNT: u64 = 8;
const MAX_DESCRIPTOR_COUNT: u64 = 4096;

/// A shader's interface, as far as its entry point uses it.
pub struct Plan<'a> {
    pub shader: &'a Shader,
    pub reflection: Reflection,
    pub entry: EntryPoint,
    pub descriptors: Vec<Descriptor>,
    pub push_constants: Option<Type>,
}

pub struct Descriptor {
    pub set: u32,
    pub binding: u32,
    pub kind: DescriptorKind,
    pub count: u32,
    /// What one descriptor holds. Views of an image differ only in the type of its texels.
    pub views: Vec<Element>,
    /// Whether it takes part in depth comparisons.
    pub compares: bool,
    pub input_attachment_index: Option<u32>,
}

impl From<&AddedBuffer> for Descriptor {
    fn from(&AddedBuffer { set, binding, is_storage }: &AddedBuffer) -> Self {
        let kind = if is_storage { DescriptorKind::StorageBuffer } else { DescriptorKind::UniformBuffer };
        let views = vec![Element::Opaque];
        Self { set, binding, kind, count: 1, views, compares: false, input_attachment_index: None }
    }
}

impl From<ReadError> for Failure {
    fn from(error: ReadError) -> Self {
        Self::Unsupported(format!("a readable module: {error}"))
    }
}

impl<'a> Plan<'a> {
    pub fn new(shader: &'a Shader) -> Result<Self> {
        let module = Module::from_words(shader.interface.as_ref().unwrap_or(&shader.words))?;
        let reflection = reflect(&module)?;
        let is_wanted = |entry: &EntryPoint| shader.entry_point.as_ref().is_none_or(|name| *name == entry.name);
        let Some(number) = reflection.entry_points.iter().position(is_wanted) else {
            return unsupported("an entry point");
        };
        let entry = reflection.entry_points[number].clone();
        if !matches!(entry.stage, ExecutionModel::GLCompute | ExecutionModel::Fragment) {
            return unsupported(format!("the {} stage", entry.stage.name()));
        }
        let push_constants = reflection.push_constants.iter().find(|block| block.used_by.contains(&number));
        let push_constants = push_constants.map(|block| block.ty.clone());
        let mut plan = Self { shader, reflection, entry, descriptors: Vec::new(), push_constants };
        plan.descriptors = plan.used_descriptors(number, &comparing_bindings(&module))?;
        plan.descriptors.extend(shader.added.iter().map(Descriptor::from));
        plan.descriptors.sort_by_key(|descriptor| descriptor.set);
        Ok(plan)
    }

    pub fn is_compute(&self) -> bool {
        self.entry.stage == ExecutionModel::GLCompute
    }

    /// A length after specialization, if it is known.
    pub fn length(&self, extent: Extent) -> Option<u64> {
        extent.spec_id.and_then(|id| self.shader.spec_constants.get(&id).copied()).or(extent.value)
    }

    fn used_descriptors(&self, entry: usize, comparing: &BTreeSet<(u32, u32)>) -> Result<Vec<Descriptor>> {
        use DescriptorKind as K;
        let mut descriptors: Vec<Descriptor> = Vec::new();
        for variable in self.reflection.bindings.iter().filter(|variable| variable.used_by.contains(&entry)) {
            let (set, binding, kind, element) = (variable.set, variable.binding, variable.kind, variable.ty.element);
            if matches!(kind, K::AccelerationStructure | K::Tensor | K::Other) {
                return unsupported(format!("a descriptor for {}", variable.ty.name));
            }
            let lengths = variable.ty.dimensions.iter().map(|dimension| self.length(dimension.length));
            let count = lengths.map(|length| length.unwrap_or(OPEN_DESCRIPTOR_COUNT)).fold(1, u64::saturating_mul);
            if count > MAX_DESCRIPTOR_COUNT {
                return unsupported("more descriptors");
            }
            match descriptors.last_mut().filter(|last| (last.set, last.binding) == (set, binding)) {
                Some(last) => {
                    if last.kind != kind || image_shape(last.views[0]) != image_shape(element) {
                        return unsupported("different resources at one binding");
                    }
                    last.count = last.count.max(count as u32);
                    last.views.push(element);
                }
                None => descriptors.push(Descriptor {
                    set,
                    binding,
                    kind,
                    count: count as u32,
                    views: vec![element],
                    compares: matches!(element, Element::Image { shadow: true, .. })
                        || comparing.contains(&(set, binding)),
                    input_attachment_index: variable.input_attachment_index,
                }),
            }
        }
        Ok(descriptors)
    }
}

fn image_shape(element: Element) -> Option<(Dim, [bool; 3], ImageFormat)> {
    let Element::Image { dim, arrayed, multisampled, shadow, format, .. } = element else { return None };
    Some((dim, [arrayed, multisampled, shadow], format))
}

/// The textures and samplers that the code combines into a shadow sampler, which their own types do not show.
fn comparing_bindings(module: &Module<'_>) -> BTreeSet<(u32, u32)> {
    let (mut shadow_types, mut origins) = (module.id_map::<bool>(), module.id_map::<Option<u32>>());
    let (mut decorations, mut bindings) = (BTreeMap::new(), BTreeSet::new());
    for instruction in module.instructions() {
        let [first, second, third, fourth] = [1, 2, 3, 4].map(|index| instruction.word(index));
        match instruction.op() {
            Op::Decorate => _ = decorations.insert((first, second), third),
            Op::TypeImage => shadow_types[first] = fourth == 1,
            Op::TypeSampledImage => shadow_types[first] = shadow_types[second],
            Op::Load | Op::AccessChain | Op::CopyObject => origins[second] = origins[third].or(Some(third)),
            Op::SampledImage if shadow_types[first] => {
                for variable in [third, fourth].into_iter().filter_map(|operand| origins[operand]) {
                    let number = |decoration: Decoration| decorations.get(&(variable, decoration.0)).copied();
                    bindings.extend(number(Decoration::DescriptorSet).zip(number(Decoration::Binding)));
                }
            }
            _ => {}
        }
    }
    bindings
}
