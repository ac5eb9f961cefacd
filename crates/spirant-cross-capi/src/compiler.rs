//! A compiler: a module, all that its client has asked for, and the last translation.

use std::collections::BTreeMap;

use hashbrown::{HashMap, HashSet};
use spirant::spirv::TranslateOptions;
use spirant::spirv::translation::{Edit, Family, Language, Origin, Place, Resource, ResourceKind, Translation};
use spirant_cross::{Category, Shader, VariableSet, default_options};
use spirant_spirv::{BuiltIn, Decoration, StorageClass};

use crate::context::Handle;
use crate::foreign::{Bool, Error, Out, Result, Status, Text, exports, given};
use crate::languages::{self, hlsl, msl};
use crate::options;
use crate::reflection::TypeHandle;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Backend {
    /// It only reflects.
    None,
    Language(Language),
    Json,
}

pub struct Compiler {
    pub backend: Backend,
    pub shader: Shader,
    /// What functions have asked for.
    pub options: TranslateOptions,
    /// The options that were installed, by their numbers.
    pub settings: BTreeMap<u32, u32>,
    pub hlsl: hlsl::Requests,
    pub msl: msl::Requests,
    pub header_lines: Vec<String>,
    /// The uniform blocks that become arrays.
    pub flattened: Vec<u32>,
    /// A request that was refused. Few clients look at each status, so there is no translation after one.
    pub refusal: Option<Error>,
    pub last: Option<Translation>,
    pub active_built_ins: Option<HashSet<(BuiltIn, StorageClass)>>,
    pub types: HashMap<u32, &'static TypeHandle>,
}

impl Compiler {
    pub fn new(backend: u32, shader: Shader) -> Result<Self> {
        let backend = match backend {
            0 => Backend::None,
            1 => Backend::Language(Language::AnyGlsl),
            2 => Backend::Language(Language::AnyHlsl),
            3 => Backend::Language(Language::AnyMsl),
            4 => return Err(Error::unsupported("SPVC_BACKEND_CPP")),
            5 => Backend::Json,
            _ => return Err(Error::argument(format!("there is no backend {backend}"))),
        };
        let language = if let Backend::Language(language) = backend { language } else { Language::AnyGlsl };
        Ok(Self {
            backend,
            shader,
            options: default_options(language),
            settings: BTreeMap::new(),
            hlsl: hlsl::Requests::default(),
            msl: msl::Requests::default(),
            header_lines: Vec::new(),
            flattened: Vec::new(),
            refusal: None,
            last: None,
            active_built_ins: None,
            types: HashMap::new(),
        })
    }

    pub fn family(&self) -> Option<Family> {
        if let Backend::Language(language) = self.backend { Some(language.family()) } else { None }
    }

    /// Itself, if it writes that language.
    pub fn for_language(&mut self, family: Family) -> Result<&mut Self> {
        if self.family() == Some(family) {
            return Ok(self);
        }
        Err(Error::argument(format!("the function is for the backend {}", family.name().to_ascii_uppercase())))
    }

    pub fn refuse(&mut self, what: &str) -> Result {
        Err(self.refusal.insert(Error::unsupported(what)).clone())
    }

    /// What translations call a variable.
    pub fn origin(&self, id: u32) -> Origin {
        match self.shader.combined_samplers().iter().find(|combined| combined.id == id) {
            Some(combined) => combined.origin(),
            None if self.shader.category_of(id) == Some(Category::PushConstants) => Origin::PushConstants,
            None => Origin::Descriptor(self.shader.descriptor(id)),
        }
    }

    /// What the last translation made of a variable. Where several have one descriptor, their names tell them apart.
    pub fn translated(&self, id: u32) -> Option<&Resource> {
        let resources = self.last.as_ref()?.resources.iter();
        let origin = self.origin(id);
        let category = self.shader.category_of(id)?;
        let mut candidates =
            resources.filter(|resource| resource.origin == origin && may_become(category, resource.kind));
        let names = [self.shader.name(id).into_owned(), self.shader.block_name(id)?];
        // The name of one in an argument buffer starts with that of the buffer.
        let is_named = |resource: &Resource| names.iter().any(|name| resource.name.rsplit('.').next() == Some(name));
        let is_anothers = |resource: &Resource| {
            let mut others = self.shader.resources(None).into_iter().filter(|other| other.id != id);
            others.any(|other| other.name == resource.name || self.shader.name(other.id) == resource.name)
        };
        candidates.clone().find(|resource| is_named(resource)).or_else(|| candidates.find(|one| !is_anothers(one)))
    }

    fn compile(&mut self) -> Result<String> {
        self.refusal.clone().map_or(Ok(()), Err)?;
        match self.backend {
            Backend::None => Err(Error::argument("SPVC_BACKEND_NONE only reflects")),
            Backend::Json => Ok(self.shader.reflection_json()?),
            Backend::Language(_) => {
                let translation = self.translate()?;
                let text = languages::with_header_lines(&translation.text, &self.header_lines);
                self.last = Some(translation);
                Ok(text)
            }
        }
    }

    fn translate(&mut self) -> Result<Translation> {
        let mut options = self.options.clone();
        options::apply(&self.settings, &mut options)?;
        match options.language.family() {
            Family::Hlsl => self.hlsl.add_to(&mut options, &self.shader),
            Family::Msl => self.msl.add_to(&mut options, &self.shader),
            _ => options.glsl.flattened_blocks = self.flattened.iter().map(|&id| self.origin(id)).collect(),
        }
        if options.language.family() != Family::Msl {
            options.places.extend(self.place_of_push_constants().map(|place| (Origin::PushConstants, place)));
        }
        if options.language.family() == Family::Glsl && !self.shader.combined_samplers().is_empty() {
            return Ok(self.shader.translate_joined(options)?);
        }
        Ok(self.shader.translate(options)?)
    }

    /// Clients place them by giving their variable a binding.
    fn place_of_push_constants(&self) -> Option<Place> {
        let id = self.shader.push_constants().filter(|&id| self.shader.has(id, Decoration::Binding))?;
        let descriptor = self.shader.descriptor(id);
        Some(Place { group: descriptor.set, binding: descriptor.binding })
    }
}

fn may_become(category: Category, kind: ResourceKind) -> bool {
    use ResourceKind as Kind;
    let is_buffer = matches!(kind, Kind::UniformBuffer | Kind::StorageBuffer | Kind::Uniform | Kind::PushConstants);
    match category {
        Category::Input | Category::Output => false,
        Category::UniformBuffer | Category::StorageBuffer | Category::PushConstants | Category::PlainUniform => {
            is_buffer
        }
        Category::SeparateSampler => matches!(kind, Kind::Sampler | Kind::ComparisonSampler),
        _ => !is_buffer && !matches!(kind, Kind::Sampler | Kind::ComparisonSampler),
    }
}

exports! {
    |context, compiler: Compiler|

    fn spvc_compiler_compile(text: Out<'_, Text>) -> Status {
        text.set(context.text(compiler.compile()?))
    }

    fn spvc_compiler_get_current_id_bound() -> u32 {
        compiler.shader.bound()
    }

    // The only set that a client can come by is that of the active variables.
    fn spvc_compiler_set_enabled_interface_variables(set: Option<&Handle<VariableSet>>) -> Status {
        given(set)?;
        compiler.options.edits.push(Edit::RemoveUnusedVariables)
    }

    fn spvc_compiler_variable_is_depth_or_compare(id: u32) -> Bool {
        let kind = compiler.translated(id).map(|resource| resource.kind);
        let compares = matches!(kind, Some(ResourceKind::DepthTexture | ResourceKind::ComparisonSampler));
        compares || compiler.shader.is_depth_image(id)
    }

    fn spvc_compiler_mask_stage_output_by_location(location: u32, component: u32) -> Status {
        compiler.refuse("spvc_compiler_mask_stage_output_by_location")?
    }

    fn spvc_compiler_mask_stage_output_by_builtin(built_in: u32) -> Status {
        compiler.refuse("spvc_compiler_mask_stage_output_by_builtin")?
    }
}
