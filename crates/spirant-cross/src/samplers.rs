//! Images joined with samplers, as OpenGL needs them.
//!
//! The translator for GLSL joins them. Here each pair gets an id beforehand, for the client to name and to bind.

use spirant::spirv::translation::{Descriptor, Language, Origin, Place, Translation};
use spirant::spirv::{TranslateError, TranslateOptions, joined_samplers};
use spirant_spirv::{Decoration, Op, StorageClass};

use crate::index::Key;
use crate::resources::Variable;
use crate::{Category, Shader, default_options};

/// The set that images and samplers are moved to before they are joined, with their ids as bindings. A translation
/// knows resources by their descriptors, which may be shared or missing, and a joined one has no use for its own.
const SET_BY_ID: u32 = u32::MAX;

/// An image and a sampler that are used together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CombinedSampler {
    /// The variable that stands for both.
    pub id: u32,
    pub image: u32,
    /// There is none if the image is only fetched from or measured.
    pub sampler: Option<u32>,
}

impl CombinedSampler {
    /// What [`Shader::translate_joined`] calls it.
    pub fn origin(self) -> Origin {
        let by_id = |binding| Descriptor { set: SET_BY_ID, binding };
        Origin::Joined { image: by_id(self.image), sampler: self.sampler.map(by_id) }
    }
}

impl Shader {
    /// Those that [`combine_samplers`](Self::combine_samplers) has found.
    pub fn combined_samplers(&self) -> &[CombinedSampler] {
        &self.combined_samplers
    }

    /// That which [`add_dummy_sampler`](Self::add_dummy_sampler) has made.
    pub fn dummy_sampler(&self) -> Option<u32> {
        self.dummy_sampler
    }

    /// Adds a sampler for the images that are used without one, if there are any.
    pub fn add_dummy_sampler(&mut self) -> Result<(), TranslateError> {
        if self.dummy_sampler.is_none() && self.pairs()?.iter().any(|(_, sampler)| sampler.is_none()) {
            let ty = self.add_type(Op::TypeSampler, &[]);
            let id = self.add_variable(ty);
            self.set_name(id, "SPIRV_Cross_DummySampler");
            self.dummy_sampler = Some(id);
        }
        Ok(())
    }

    /// Adds a variable for each pair, in the order of their first uses.
    pub fn combine_samplers(&mut self) -> Result<(), TranslateError> {
        for (image, sampler) in self.pairs()?.into_iter().skip(self.combined_samplers.len()) {
            let Some(variable) = self.variable(image) else { continue };
            let mut ty = self.add_type(Op::TypeSampledImage, &[variable.ty.element]);
            let arrays = std::iter::successors(self.inner_type(variable.pointer), |&array| self.inner_type(array));
            let arrays = arrays.take(variable.ty.lengths.len()).filter_map(|array| self.definition(array));
            let arrays: Vec<_> = arrays.map(|array| (array.op(), array.words_from(3).to_vec())).collect();
            for (op, length) in arrays.into_iter().rev() {
                ty = self.add_type(op, &[&[ty], &length[..]].concat());
            }
            let id = self.add_variable(ty);
            self.combined_samplers.push(CombinedSampler { id, image, sampler });
        }
        Ok(())
    }

    /// Translates to GLSL for OpenGL, with the names and bindings that the combined samplers have been given.
    pub fn translate_joined(&self, mut options: TranslateOptions) -> Result<Translation, TranslateError> {
        for combined in &self.combined_samplers {
            let name = Some(self.name(combined.id)).filter(|name| !name.is_empty());
            let name = name.map_or_else(|| format!("_{}", combined.id), Into::into);
            options.glsl.joined_names.push((combined.origin(), name));
            let binding = self.decoration(combined.id, Decoration::Binding);
            options.places.extend(binding.map(|binding| (combined.origin(), Place { group: 0, binding })));
        }
        self.with_ids_as_bindings().translate(options)
    }

    fn with_ids_as_bindings(&self) -> Self {
        let mut shader = self.clone();
        for id in self.separate_variables() {
            shader.decorate(id, Decoration::DescriptorSet, SET_BY_ID);
            shader.decorate(id, Decoration::Binding, id);
        }
        shader
    }

    /// A texel buffer has no sampler, and so keeps its binding.
    fn separate_variables(&self) -> impl Iterator<Item = u32> {
        let has_sampler = |ty: &crate::Type| ty.image.is_none_or(|image| image.dim != spirant_spirv::Dim::Buffer);
        let is_separate =
            |one: &Variable| matches!(self.category(one), Some(Category::SeparateImage | Category::SeparateSampler));
        self.variables().filter(move |one| has_sampler(&one.ty) && is_separate(one)).map(|variable| variable.id)
    }

    /// Only the translator can follow images through calls, so it is asked.
    fn pairs(&self) -> Result<Vec<(u32, Option<u32>)>, TranslateError> {
        if self.separate_variables().next().is_none() {
            return Ok(Vec::new());
        }
        let origins = self.with_ids_as_bindings().hand_to(joined_samplers, default_options(Language::Glsl(460)))?;
        let pair = |origin| match origin {
            Origin::Joined { image, sampler } if image.set == SET_BY_ID => {
                Some((image.binding, sampler.map(|sampler: Descriptor| sampler.binding)))
            }
            _ => None,
        };
        Ok(origins.into_iter().filter_map(pair).collect())
    }

    fn add_type(&mut self, op: Op, operands: &[u32]) -> u32 {
        let id = self.add_id();
        self.state(Key::Definition(id), op, [id].into_iter().chain(operands.iter().copied()));
        id
    }

    fn add_variable(&mut self, ty: u32) -> u32 {
        let class = StorageClass::UniformConstant.0;
        let pointer = self.add_type(Op::TypePointer, &[class, ty]);
        let id = self.add_id();
        self.state(Key::Definition(id), Op::Variable, [pointer, id, class]);
        id
    }
}
