//! The variables outside functions, but for blocks and those between stages.

use spirant_ir::view::Variable;
use spirant_ir::{Attribute, Id, Image, ImageUsage, Section};
use spirant_spirv::{Decoration, Dim, ImageFormat, Op, StorageClass as Class};

use super::Printer;
use crate::glsl::resources::{BlockKind, Declared};
use crate::glsl::stage_variables::Numbers;
use crate::glsl::tables::{features, qualifiers};
use crate::print::{Precedence, Syntax};
use crate::{Resource, ResourceKind, Result};

impl Printer<'_> {
    pub fn globals(&mut self, resources: &[Declared]) -> Result<()> {
        for resource in resources {
            self.resource(resource)?;
        }
        self.out.blank_line();
        self.remaps()?;
        self.varyings()?;
        self.built_ins()?;
        self.out.blank_line();
        let module = self.module;
        let mut payloads = 0;
        for &id in module.section(Section::Globals) {
            if let Some(variable) = module.get::<Variable>(id) {
                self.at = id;
                self.own_variable(id, variable, &mut payloads)?;
            } else if module[id].op == Op::UntypedVariableKHR {
                self.at = id;
                return self.refuse("untyped variables");
            }
        }
        Ok(())
    }

    fn resource(&mut self, &Declared { variable, origin, kind, place, .. }: &Declared) -> Result<()> {
        self.at = variable;
        let mut words = self.place_words(place)?;
        if kind == ResourceKind::PushConstants && self.resources.iter().any(|earlier| earlier.kind == kind) {
            return self.refuse("second block of push constants");
        }
        if self.module.held_type(variable).is_some_and(|ty| self.module[ty].op == Op::TypeRuntimeArray) {
            self.require(&features::UNBOUNDED)?;
        }
        match BlockKind::of(self.module, variable, self.target, self.facts.options) {
            Some(block) => self.buffer(variable, block, words)?,
            None => {
                let numbers = Numbers::of(self.module.attributes(variable));
                let extra = [
                    ("input_attachment_index", numbers.attachment.filter(|_| self.target.is_vulkan)),
                    (
                        "location",
                        numbers
                            .location
                            .filter(|_| !self.target.is_vulkan && self.target.has(&features::UNIFORM_LOCATIONS)),
                    ),
                    ("offset", numbers.offset.filter(|_| kind == ResourceKind::AtomicCounter)),
                ];
                words.extend(extra.into_iter().filter_map(|(word, number)| Some(format!("{word} = {}", number?))));
                self.uniform(variable, kind, words)?;
            }
        }
        let name = self.members.get(variable, 0).unwrap_or(self.names.get(variable)).into();
        self.resources.push(Resource { name, origin, kind, place });
        Ok(())
    }

    fn uniform(&mut self, variable: Id, kind: ResourceKind, mut words: Vec<String>) -> Result<()> {
        let module = self.module;
        let ty = module.held_type(variable).unwrap_or_default();
        let storage = module
            .image(module.innermost(ty))
            .filter(|it| it.usage == ImageUsage::Storage && it.dim != Dim::SubpassData);
        let attributes = storage.map(|image| self.image_attributes(variable, image, &mut words)).transpose()?;
        if kind == ResourceKind::InputAttachment && !words.iter().any(|word| word.starts_with("input")) {
            return self.refuse("input attachments without an index");
        }
        if kind == ResourceKind::Uniform && self.target.is_vulkan {
            return self.refuse("uniforms outside blocks");
        }
        self.out.line();
        self.layout(&words);
        self.push("uniform ");
        self.memory_qualifiers(|attribute| attributes.iter().flatten().any(|&it| it == attribute));
        let stated = self.stated_name(variable);
        let chosen = self
            .facts
            .options
            .variable_types
            .iter()
            .rfind(|(name, _)| Some(name) == stated.as_ref() || name == self.names.get(variable));
        match chosen.map(|(_, ty)| ty.as_str()) {
            Some(name) => self.declare_as(variable, name)?,
            None if kind == ResourceKind::AtomicCounter => {
                self.require(&features::COUNTERS)?;
                self.declare_as(variable, "atomic_uint")?;
            }
            None => self.declarator(variable, ty)?,
        }
        if let Some(Variable { initializer: Some(value), .. }) = module.get(variable) {
            self.require(&features::UNIFORM_INITIALIZERS)?;
            self.push(" = ");
            self.expression(value, Precedence::Any)?;
        }
        self.put(";")
    }

    fn declare_as(&mut self, variable: Id, type_name: &str) -> Result<()> {
        let ty = self.module.held_type(variable).unwrap_or_default();
        self.precision(ty, self.module.has_decoration(variable, Decoration::RelaxedPrecision));
        self.check_word(type_name)?;
        self.push(type_name);
        self.push(" ");
        self.name(variable);
        self.dimensions(ty)
    }

    /// Adds the format of a storage image to `words`, and returns its decorations.
    fn image_attributes(&mut self, variable: Id, image: Image, words: &mut Vec<String>) -> Result<Vec<Attribute>> {
        let mut attributes = self.memory_attributes(variable);
        let used = self.facts.survey.images.of(self.module, variable);
        let [readonly, writeonly] = [Decoration::NonWritable, Decoration::NonReadable].map(Attribute::from);
        attributes.retain(|&it| !(it == readonly && used.writes || it == writeonly && used.reads));
        // Such images must say which of the two they are (ESSL 3.20, 4.10; GLSL 4.60, 4.4.7).
        let is_one_way = match image.format {
            ImageFormat::Unknown if self.target.is_es => return self.refuse("storage images of unknown format"),
            ImageFormat::Unknown => !used.reads,
            ImageFormat::R32f | ImageFormat::R32i | ImageFormat::R32ui => false,
            _ => self.target.is_es,
        };
        if is_one_way && used.reads && used.writes {
            return self.refuse("images of this format that are both read and written");
        }
        if is_one_way && (image.format == ImageFormat::Unknown || !attributes.contains(&readonly)) {
            attributes.push(if used.reads { readonly } else { writeonly });
        }
        if image.format != ImageFormat::Unknown {
            let (word, needs) = qualifiers::format(image.format);
            self.require(needs)?;
            words.push(word);
        }
        Ok(attributes)
    }

    /// Declares a variable, unless it is a resource, an input or an output.
    fn own_variable(&mut self, id: Id, Variable { class, initializer }: Variable, payloads: &mut u32) -> Result<()> {
        let suffix = if self.is_nv_rays() { "NV " } else { "EXT " };
        let (word, suffix, is_located) = match class {
            _ if let Some(kind @ (BlockKind::Shared | BlockKind::ShaderRecord)) =
                BlockKind::of(self.module, id, self.target, self.facts.options) =>
            {
                self.name_block(id, "Block");
                return self.buffer(id, kind, Vec::new());
            }
            Class::Input | Class::Output | Class::Uniform | Class::UniformConstant => return Ok(()),
            Class::StorageBuffer | Class::PushConstant | Class::AtomicCounter => return Ok(()),
            Class::Private | Class::Workgroup if self.facts.survey.uses[id] == 0 && !self.is_fetched(id) => {
                return Ok(());
            }
            Class::Private => ("", "", false),
            Class::Workgroup => ("shared", " ", false),
            Class::TaskPayloadWorkgroupEXT => ("taskPayloadShared", "EXT ", false),
            Class::HitAttributeKHR => ("hitAttribute", suffix, false),
            Class::RayPayloadKHR => ("rayPayload", suffix, true),
            Class::IncomingRayPayloadKHR => ("rayPayloadIn", suffix, true),
            Class::CallableDataKHR => ("callableData", suffix, true),
            Class::IncomingCallableDataKHR => ("callableDataIn", suffix, true),
            _ => return self.refuse(format!("variables in the storage class {class:?}")),
        };
        self.out.line();
        if is_located {
            // Only NVIDIA's instructions name a payload by its location.
            let stated = Numbers::of(self.module.attributes(id)).location.filter(|_| self.is_nv_rays());
            self.spellings[id].location = stated.unwrap_or(*payloads);
            *payloads += 1;
            self.layout(&[format!("location = {}", self.spellings[id].location)]);
        }
        let ty = self.module.held_type(id).unwrap_or_default();
        self.push(word);
        self.push(suffix);
        self.require_arithmetic(ty)?;
        self.names.name_global(self.module, id);
        self.declarator(id, ty)?;
        match initializer.filter(|&value| !self.module.is_undef(value)) {
            Some(_) if class == Class::Workgroup => {
                self.require(&features::NULL_INITIALIZERS)?;
                self.push(" = {}");
            }
            Some(value) => {
                self.push(" = ");
                self.expression(value, Precedence::Any)?;
            }
            None => {}
        }
        self.put(";")
    }

    fn is_fetched(&self, variable: Id) -> bool {
        self.facts.legal.fetches.iter().any(|fetch| fetch.copy == variable)
    }
}
