//! The reflection that `spirv-cross --reflect` prints.

mod object;
mod types;

use serde_json::Value;
use spirant::spirv::translation::Edit;
use spirant::spirv::{TranslateError, TranslateOptions};
use spirant_spirv::decode::ImageUsage;
use spirant_spirv::read::{Module, ReadError};
use spirant_spirv::{Decoration, ExecutionModel, ImageFormat};

use self::object::Object;
use self::types::Types;
use crate::{BaseType, Category, Resource, STAGES, Shader, Specialization, Type};

const LISTS: [(&str, Category); 12] = [
    ("subpass_inputs", Category::SubpassInput),
    ("inputs", Category::Input),
    ("outputs", Category::Output),
    ("textures", Category::SampledImage),
    ("separate_images", Category::SeparateImage),
    ("separate_samplers", Category::SeparateSampler),
    ("images", Category::StorageImage),
    ("ssbos", Category::StorageBuffer),
    ("ubos", Category::UniformBuffer),
    ("push_constants", Category::PushConstants),
    ("counters", Category::AtomicCounter),
    ("acceleration_structures", Category::AccelerationStructure),
];

const QUALIFIERS: [(&str, Decoration); 5] = [
    ("writeonly", Decoration::NonReadable),
    ("readonly", Decoration::NonWritable),
    ("restrict", Decoration::Restrict),
    ("coherent", Decoration::Coherent),
    ("volatile", Decoration::Volatile),
];

const PLACES: [(&str, Decoration); 6] = [
    ("location", Decoration::Location),
    ("set", Decoration::DescriptorSet),
    ("binding", Decoration::Binding),
    ("input_attachment_index", Decoration::InputAttachmentIndex),
    ("offset", Decoration::Offset),
    ("index", Decoration::Index),
];

/// The reflection of a module, with the entry point that the options choose and the names that they give.
pub fn reflect(module: &Module<'_>, options: &TranslateOptions) -> Result<String, TranslateError> {
    let mut shader = Shader::new(Module::from_vec(module.words().into())?)?;
    if !shader.choose_entry_point(|entry| options.allows(&entry.name, entry.stage)) {
        let known = shader.entry_points.into_iter().map(|entry| (entry.name, entry.stage));
        return Err(TranslateError::NoEntryPoint(known.collect()));
    }
    for edit in &options.edits {
        match edit {
            Edit::RenameEntryPoint { old, new, stage } => _ = shader.rename_entry_point(old, new, *stage),
            Edit::RenameInput(location, name) => shader.rename_at(Category::Input, *location, name),
            Edit::RenameOutput(location, name) => shader.rename_at(Category::Output, *location, name),
            _ => {}
        }
    }
    Ok(shader.reflection_json()?)
}

impl Shader {
    /// All entry points, structures and specialization constants, and the resources of the chosen entry point.
    pub fn reflection_json(&self) -> Result<String, ReadError> {
        let types = Types::new(self)?;
        let resources = self.resources(None);
        let mut report = Object::default().with_any("entryPoints", self.describe_entry_points());
        report = report.with_object("types", types.describe_all());
        for (key, category) in LISTS {
            let listed = resources.iter().filter(|resource| resource.category == category);
            report = report.with_any(key, listed.filter_map(|one| self.describe_resource(one, &types)).collect());
        }
        let constants = self.specializations().filter_map(|constant| self.describe_constant(constant, &types));
        report = report.with_any("specialization_constants", constants.collect());
        // Nothing in it can fail to be written.
        Ok(serde_json::to_string_pretty(&report).unwrap_or_default() + "\n")
    }

    fn rename_at(&mut self, category: Category, location: u32, name: &str) {
        for Resource { id, .. } in self.resources(None).into_iter().filter(|one| one.category == category) {
            if self.decoration(id, Decoration::Location) == Some(location) {
                self.set_name(id, name);
            }
        }
    }

    fn describe_entry_points(&self) -> Vec<Object> {
        let mut order: Vec<_> = self.entry_points.iter().enumerate().collect();
        order.sort_by_key(|(_, entry)| (entry.stage.0, &entry.name));
        let mut shader = self.clone();
        let size_constant = self.workgroup_size_constant();
        let describe = |(position, entry): (usize, &crate::EntryPoint)| {
            use ExecutionModel as Stage;
            shader.chosen = position;
            let mode = STAGES.iter().find(|row| row.1 == entry.stage).map_or("???", |row| row.0);
            let object = Object::default().with("name", &*entry.name).with("mode", mode);
            let has_size = matches!(entry.stage, Stage::GLCompute | Stage::TaskEXT | Stage::MeshEXT);
            if has_size { shader.with_workgroup_size(object, size_constant) } else { object }
        };
        order.into_iter().map(describe).collect()
    }

    fn with_workgroup_size(&self, object: Object, size_constant: Option<u32>) -> Object {
        let axes = self.workgroup_size(size_constant);
        let numbers = axes.map(|(size, constant)| constant.map_or(size, |one| one.number)).to_vec();
        let are_ids = axes.map(|(_, constant)| constant.is_some()).to_vec();
        object.with("workgroup_size", numbers).with("workgroup_size_is_spec_constant_id", are_ids)
    }

    fn describe_resource(&self, resource: &Resource, types: &Types<'_>) -> Option<Object> {
        let &Resource { id, category, element, .. } = resource;
        let ty = self.ty(resource.pointer)?;
        let name = if resource.name.is_empty() { format!("_{id}") } else { resource.name.clone() };
        let mut object = Object::default().with("type", types.reference(element)).with("name", name);
        let is_storage_image = ty.image.is_some_and(|image| image.usage == ImageUsage::Storage);
        let is_buffer = matches!(category, Category::UniformBuffer | Category::StorageBuffer);
        if is_buffer || is_storage_image {
            for (key, decoration) in QUALIFIERS {
                object = object.with_flag(key, self.block_has(id, &ty, decoration));
            }
        }
        object = types::with_lengths(object, &ty)
            .with_some("block_size", is_buffer.then(|| self.struct_size(element).unwrap_or(0)))
            .with_flag("push_constant", category == Category::PushConstants);
        for (key, decoration) in PLACES {
            object = object.with_some(key, self.decoration(id, decoration));
        }
        Some(object.with_some("format", format_name(&ty).filter(|_| is_storage_image)))
    }

    fn describe_constant(&self, Specialization { id, number }: Specialization, types: &Types<'_>) -> Option<Object> {
        let ty = self.constant_type(id)?;
        let bits = self.bits(id) as u32;
        let default: Option<Value> = match self.ty(ty)?.base {
            BaseType::Bool => Some((bits != 0).into()),
            BaseType::I32 => Some((bits as i32).into()),
            BaseType::U32 => Some(bits.into()),
            BaseType::F32 => Some(f32::from_bits(bits).into()),
            _ => None,
        };
        let object = Object::default().with("name", self.name(id)).with("id", number).with("type", types.reference(ty));
        Some(object.with("variable_id", id).with_some("default_value", default))
    }
}

/// As GLSL spells it, such as `r11f_g11f_b10f`.
fn format_name(ty: &Type) -> Option<String> {
    let format = ty.image?.format;
    let parted = |name: String, part| name.replace(part, &format!("_{part}"));
    let name = ["Snorm", "G11", "B10", "A2", "a2"].into_iter().fold(format.name().into(), parted);
    (format != ImageFormat::Unknown).then(|| name.to_ascii_lowercase())
}
