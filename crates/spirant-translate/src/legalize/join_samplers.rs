//! OpenGL has no images and samplers apart, so each pair that is used together becomes one variable.

use hashbrown::HashMap;
use smallvec::SmallVec;
use spirant_ir::view::{AccessChain, Load, SampledImage};
use spirant_ir::{Build, Id, ImageUsage, Module, Section, Table, Type, Use};
use spirant_spirv::{Dim, Op, StorageClass};
use spirant_transform::resources::with_sampler;

use super::{Code, rewrite_each, try_rewrite_each};
use crate::{Descriptor, Refusal, Result};

/// A new variable, which has the dimensions of its image, and neither a name nor a descriptor.
#[derive(Clone, Debug)]
pub struct Joined {
    pub variable: Id,
    pub image: Half,
    /// None if the image is only fetched from or measured here.
    pub sampler: Option<Half>,
}

/// What is left of a variable that held an image or a sampler.
#[derive(Clone, Debug)]
pub struct Half {
    pub name: String,
    pub descriptor: Descriptor,
}

type Indices = SmallVec<[Id; 2]>;

/// Lists the pairs in the order of their first uses. Texel buffers, which take no sampler, stay as they are.
///
/// Pointers must have been resolved, with no separate image or sampler left as an argument.
pub fn join_samplers(module: &mut Module) -> Result<Vec<Joined>> {
    let mut is_dropped = Table::<bool>::new(module);
    let separate = Vec::from_iter(module.globals_with(|op| op == Op::Variable).filter(|&id| is_separate(module, id)));
    if separate.is_empty() {
        return Ok(Vec::new());
    }
    separate.into_iter().for_each(|variable| is_dropped[variable] = true);
    let mut joiner = Joiner::default();
    let uses_separate =
        |module: &Module, id: Id| !is_separate(module, id) && module.args(id).any(|used| is_separate(module, used));
    try_rewrite_each(module, uses_separate, |code, id| joiner.rewrite(code, id))?;
    rewrite_each(module, is_separate, |_, _| Id::NONE);
    module.drop_from_interfaces(|id| is_dropped[id]);
    module.retain(Section::Globals, |_, id| !is_dropped[id]);
    Ok(joiner.joined)
}

/// Whether a value is a sampler, or an image that is meant for one, or points to some. What `OpImage` gives is not.
#[inline]
fn is_separate(module: &Module, value: Id) -> bool {
    module.leads_to_handles(value) && is_separate_handle(module, value)
}

fn is_separate_handle(module: &Module, value: Id) -> bool {
    let ty = module.held_type(value).unwrap_or(module[value].ty);
    match module.ty(module.innermost(ty)) {
        Type::Sampler => true,
        Type::Image(image) => {
            let is_copy = |id: &Id| module[*id].op == Op::CopyObject;
            let mut sources = std::iter::successors(Some(value), |id| module.args(*id).next().filter(|_| is_copy(id)));
            image.usage != ImageUsage::Storage
                && image.dim != Dim::Buffer
                && sources.all(|id| module[id].op != Op::Image)
        }
        _ => false,
    }
}

#[derive(Default)]
struct Joiner {
    joined: Vec<Joined>,
    /// By the variables of the image and the sampler, and the indices of the sampler.
    variables: HashMap<(Id, Id, Indices), Id>,
}

impl Joiner {
    fn rewrite(&mut self, code: &mut Code<'_>, id: Id) -> Result<Id> {
        if let Some(SampledImage { image, sampler }) = code.module.get(id) {
            return self.load(code, image, Some(sampler));
        }
        let uses: SmallVec<[Use; 1]> = code.module.uses(id).filter(|it| is_separate(code.module, it.value)).collect();
        for used in uses {
            let joined = self.load(code, used.value, None)?;
            let image = code.emit(Op::Image, code.type_of(used.value), &[joined]);
            code.module.redirect(used, image);
        }
        Ok(id)
    }

    fn load(&mut self, code: &mut Code<'_>, image: Id, sampler: Option<Id>) -> Result<Id> {
        let (image, indices) = source(code.module, image)?;
        let (sampler, element) = sampler.map(|sampler| source(code.module, sampler)).transpose()?.unwrap_or_default();
        if !element.iter().all(|&index| code.module.is_constant(index)) {
            return Err(Refusal::new(code.cursor.origin, "choice among separate samplers at run time"));
        }
        let variable = *self.variables.entry((image, sampler, element)).or_insert_with(|| {
            let held = code.module.held_type(image).unwrap_or_default();
            let ty = with_sampler(code.module, held);
            let variable = code.module.global_variable(StorageClass::UniformConstant, ty, None);
            code.module.share_precision(image, variable);
            let sampler = sampler.is_some().then(|| half(code.module, sampler));
            self.joined.push(Joined { variable, image: half(code.module, image), sampler });
            variable
        });
        let pointer = code.chain(variable, &indices);
        Ok(code.load(pointer))
    }
}

/// The variable that a handle is loaded from, and its indices there.
fn source(module: &Module, handle: Id) -> Result<(Id, Indices)> {
    let mut loaded = handle;
    while matches!(module[loaded].op, Op::CopyObject | Op::Image | Op::SampledImage) {
        loaded = module.args(loaded).next().unwrap_or_default();
    }
    let pointer = module.get::<Load<'_>>(loaded).map_or(Id::NONE, |load| load.pointer);
    let (variable, indices) = match module.get(pointer) {
        Some(AccessChain { base, indices, .. }) => (base, indices.iter().collect()),
        None => (pointer, Indices::new()),
    };
    if module[variable].op == Op::Variable && is_separate(module, variable) {
        Ok((variable, indices))
    } else {
        Err(Refusal::new(handle, "way to join an image or a sampler that comes from elsewhere than its variable"))
    }
}

fn half(module: &Module, variable: Id) -> Half {
    let name = module.name_of(variable).map(|name| name.to_string()).unwrap_or_default();
    Half { name, descriptor: Descriptor::of(module, variable).unwrap_or_default() }
}
