//! Which functions can take pointers and images without being inlined.
//!
//! A pointer may stay a parameter if it always points into one object that the optimizer has no use for. An image that
//! is only read becomes a pointer to its variable.

use hashbrown::{HashMap, HashSet};
use spirant_ir::view::{Call, FunctionHeader};
use spirant_ir::{Draft, Function, Id, Module};
use spirant_source::Pos;
use spirant_spirv::StorageClass;

use super::image::image_type;
use super::targets::Targets;
use super::{Action, Memory, Placeholder, Storage, Tag};
use crate::code::Code;
use crate::problems::*;
use crate::tree::ImageOperation;
use crate::types::{Image, Scalar};

/// The parameters of a function that are tags.
#[derive(Default)]
pub struct TagParameters {
    pub kernel: u32,
    /// Where the function is declared.
    pub at: Pos,
    pub pointers: Vec<Id>,
    pub images: Vec<(Id, Image)>,
    /// It takes or gives any other tags.
    pub has_others: bool,
}

/// A parameter that is to be a pointer to an image with these texels.
#[derive(Clone, Copy)]
pub struct ImageParameter {
    kind: Image,
    texel: Scalar,
    kernel: u32,
    at: Pos,
}

/// What each image is read as, unless that is more than one type.
type Texels = HashMap<Tag, Option<Scalar>>;

impl Memory {
    /// Those of the module's functions whose tags only inlining can resolve.
    pub fn functions_to_inline(&mut self, module: &Module) -> Vec<Id> {
        let signatures = std::mem::take(&mut self.tag_parameters);
        let functions: Vec<_> = module.functions.iter().filter_map(|it| Some((it, signatures.get(&it.id)?))).collect();
        if functions.is_empty() {
            return Vec::new();
        }
        let mut targets = Targets::new(module, self);
        let texels = self.texels(module, &mut targets);
        let mut pending = Vec::new();
        // For a function, those that hand it their images.
        let mut callers = HashMap::<Id, Vec<Id>>::new();
        for &(function, tags) in &functions {
            let images = self.image_parameters_of(module, tags, &texels, &mut targets);
            let is_settled = |&pointer: &Id| match targets.named_by(module, self, pointer, tags.kernel)[..] {
                [only] => !matches!(self.object(only).storage, Storage::Private),
                _ => false,
            };
            let can_stay = !tags.has_others && tags.pointers.iter().all(is_settled);
            match images.zip(callees_with_images(module, function, tags)).filter(|_| can_stay) {
                Some((images, callees)) => {
                    self.image_parameters.extend(images);
                    callees.into_iter().for_each(|callee| callers.entry(callee).or_default().push(function.id));
                }
                None => pending.push(function.id),
            }
        }
        let mut inlined = HashSet::new();
        while let Some(id) = pending.pop() {
            if inlined.insert(id) {
                signatures[&id].images.iter().for_each(|(parameter, _)| _ = self.image_parameters.remove(parameter));
                pending.extend(callers.remove(&id).unwrap_or_default());
            }
        }
        functions.iter().map(|(function, _)| function.id).filter(|id| inlined.contains(id)).collect()
    }

    fn texels(&self, module: &Module, targets: &mut Targets) -> Texels {
        let mut texels = Texels::new();
        for id in module.functions.iter().flat_map(Function::body) {
            let Some(access) = module.get(id).map(|it: Placeholder<'_>| self.accesses[it.access]) else { continue };
            if matches!(access.action, Action::Image(operation) if operation != ImageOperation::Size) {
                for tag in targets.of(module, self, id) {
                    let texel = texels.entry(tag).or_insert(Some(access.scalar));
                    *texel = texel.filter(|&earlier| earlier == access.scalar);
                }
            }
        }
        texels
    }

    /// There are none unless all the images that each one is given have one type.
    fn image_parameters_of(
        &self,
        module: &Module,
        tags: &TagParameters,
        texels: &Texels,
        targets: &mut Targets,
    ) -> Option<Vec<(Id, ImageParameter)>> {
        let &TagParameters { kernel, at, .. } = tags;
        let parameter = |&(id, kind): &(Id, Image)| {
            let images = targets.named_by(module, self, id, kernel);
            let mut types = images.iter().map(|tag| texels.get(tag).copied().unwrap_or(Some(Scalar::F32)));
            let texel = types.next()??;
            types.all(|other| other == Some(texel)).then_some((id, ImageParameter { kind, texel, kernel, at }))
        };
        tags.images.iter().map(parameter).collect()
    }

    /// Gives the image parameters of a function their types, and says which they are.
    pub(super) fn retype_parameters(&self, code: &mut Code, function: &Function) -> Vec<Option<ImageParameter>> {
        let images: Vec<_> = function.parameters.iter().map(|id| self.image_parameters.get(id).copied()).collect();
        for (&id, image) in function.parameters.iter().zip(&images) {
            let Some(ImageParameter { kind, texel, .. }) = *image else { continue };
            let image = image_type(code, kind, texel);
            code.module[id].ty = code.module.pointer_type(StorageClass::UniformConstant, image);
        }
        let module = &mut code.module;
        if let Some(FunctionHeader { control, .. }) = module.get(function.id) {
            let types: Vec<Id> = function.parameters.iter().map(|&id| module[id].ty).collect();
            let signature = module.function_type(module[function.id].ty, &types);
            module.rewrite(function.id, Draft::function(control, signature));
        }
        images
    }

    /// Has a call pass variables for the tags of the images that its function takes as such.
    pub(super) fn pass_images(
        &mut self,
        code: &mut Code,
        call: Id,
        signatures: &HashMap<Id, Vec<Option<ImageParameter>>>,
        targets: &mut Targets,
    ) -> Result<()> {
        let Some(Call { function, arguments }) = code.module.get(call) else { return Ok(()) };
        let Some(parameters) = signatures.get(&function) else { return Ok(()) };
        let mut arguments: Vec<Id> = arguments.iter().collect();
        for (argument, parameter) in arguments.iter_mut().zip(parameters) {
            let Some(ImageParameter { texel, kernel, at, .. }) = *parameter else { continue };
            if !self.image_parameters.contains_key(argument) {
                let [tag] = targets.named_by(&code.module, self, *argument, kernel)[..] else {
                    return fail(at, Inexpressible { what: "an image or a sampler that is chosen at run time" });
                };
                *argument = self.handle(code, tag, texel);
            }
        }
        code.module.rewrite(call, Draft::call(function, arguments));
        Ok(())
    }
}

/// The functions to which one hands its images, unless it does more with those than to pass and to access them.
fn callees_with_images(module: &Module, function: &Function, tags: &TagParameters) -> Option<Vec<Id>> {
    let images: HashSet<Id> = tags.images.iter().map(|image| image.0).collect();
    let mut callees = Vec::new();
    for id in function.insts().filter(|&id| module.args(id).any(|used| images.contains(&used))) {
        match module.get(id) {
            Some(Call { function, .. }) => callees.push(function),
            None => _ = module.get::<Placeholder>(id)?,
        }
    }
    Some(callees)
}
