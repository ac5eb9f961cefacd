//! The numbers by which a host binds things to a shader.

use hashbrown::HashMap;
use spirant_spirv::ExecutionModel;
use spirant_spirv::reflect::{Binding, EntryPoint, KernelArgument, PushConstants, Reflection, Type};
use spirant_translate::{Descriptor, Origin, Translation};

use crate::model::{Constant, Record, Value};
use crate::names::shortened;

#[derive(Default)]
struct Constants(Vec<Constant>);

pub fn of(reflection: &Reflection, records: &[Record], translations: &[Translation]) -> Vec<Constant> {
    // The names of entry points are needed only to tell them apart.
    let scope = |entry_point| if reflection.entry_points.len() > 1 { entry_point } else { "" };
    let mut constants = Constants::default();
    // The variables of a kernel have no names, but its arguments do.
    if reflection.kernel_arguments.is_empty() {
        reflection.bindings.iter().for_each(|binding| constants.binding(binding));
    }
    reflection.kernel_arguments.iter().for_each(|argument| constants.kernel_argument(argument));
    reflection.push_constants.iter().for_each(|block| constants.push_constants(block));
    for constant in reflection.spec_constants.iter().filter(|constant| !constant.name.is_empty()) {
        constants.number(&[&constant.name, "id"], Some(constant.id));
    }
    reflection.entry_points.iter().for_each(|entry| constants.entry_point(scope(&*entry.name), entry));
    records.iter().for_each(|record| constants.run_time_array(record));

    let places = reflection.bindings.iter().map(|one| (Descriptor { set: one.set, binding: one.binding }, one));
    let names: HashMap<_, _> = places.rev().map(|(place, one)| (place, name(&one.name, &one.ty))).collect();
    let pushed = reflection.push_constants.first().map(|block| name(&block.name, &block.ty));
    for translation in translations {
        constants.translation(scope(&*translation.module_entry_point), translation, &names, pushed);
    }
    constants.0
}

/// A block without a name of its own goes by that of its type.
fn name<'a>(variable: &'a str, ty: &'a Type) -> &'a str {
    if variable.is_empty() { &ty.name } else { variable }
}

impl Constants {
    fn add(&mut self, parts: &[&str], value: Value) {
        let parts: Vec<_> = parts.iter().map(|part| shortened(part)).filter(|part| !part.is_empty()).collect();
        self.0.push(Constant { name: parts.join("_"), value });
    }

    /// Adds nothing if the number is unknown.
    fn number(&mut self, parts: &[&str], number: Option<impl TryInto<u32>>) {
        if let Some(number) = number.and_then(|number| number.try_into().ok()) {
            self.add(parts, Value::Number(number));
        }
    }

    fn binding(&mut self, binding: &Binding) {
        let name = name(&binding.name, &binding.ty);
        self.number(&[name, "set"], Some(binding.set));
        self.number(&[name, "binding"], Some(binding.binding));
        self.number(&[name, "count"], binding.count.filter(|_| !binding.ty.dimensions.is_empty()));
        self.number(&[name, "attachment"], binding.input_attachment_index);
    }

    fn kernel_argument(&mut self, argument: &KernelArgument) {
        let KernelArgument { set, binding, offset, size, spec_id, .. } = *argument;
        for (what, number) in [("set", set), ("binding", binding), ("offset", offset), ("size", size), ("id", spec_id)]
        {
            self.number(&[&argument.kernel, &argument.name, what], number);
        }
    }

    /// The range as Vulkan wants it, in whole words.
    fn push_constants(&mut self, block: &PushConstants) {
        let name = name(&block.name, &block.ty);
        let start = block.offset / 4 * 4;
        let size = block.size.and_then(|size| size.checked_add((block.offset - start).into()));
        self.number(&[name, "offset"], Some(start));
        self.number(&[name, "size"], size.and_then(|size| size.checked_next_multiple_of(4)));
    }

    fn entry_point(&mut self, scope: &str, entry: &EntryPoint) {
        // The other inputs and outputs are a matter between stages.
        let variables = match entry.stage {
            ExecutionModel::Vertex => &entry.inputs[..],
            ExecutionModel::Fragment => &entry.outputs,
            _ => &[],
        };
        for variable in variables {
            self.number(&[scope, name(&variable.name, &variable.ty), "location"], variable.slot.location);
        }
        for (axis, extent) in ["x", "y", "z"].into_iter().zip(entry.workgroup_size.iter().flatten()) {
            self.number(&[scope, "workgroup_size", axis], extent.value);
            self.number(&[scope, "workgroup_size", axis, "id"], extent.spec_id);
        }
    }

    fn run_time_array(&mut self, record: &Record) {
        if let Some(tail) = &record.tail {
            self.add(&[&tail.alias, "offset"], Value::Bytes(tail.field.offset));
            self.add(&[&tail.alias, "stride"], Value::Bytes(tail.field.ty.size));
        }
    }

    fn translation(
        &mut self,
        scope: &str,
        translation: &Translation,
        names: &HashMap<Descriptor, &str>,
        pushed: Option<&str>,
    ) {
        let language = translation.language.name();
        for resource in &translation.resources {
            let Some(place) = resource.place else { continue };
            // The text may have had to rename it.
            let (name, part) = match resource.origin {
                Origin::Descriptor(descriptor) => (names.get(&descriptor).copied(), ""),
                Origin::SamplerOf(descriptor) => (names.get(&descriptor).copied(), "sampler"),
                Origin::PushConstants => (pushed, ""),
                _ => (None, ""),
            };
            let name = name.unwrap_or(&resource.name);
            self.number(&[scope, name, part, &language, "group"], Some(place.group));
            self.number(&[scope, name, part, &language, "binding"], Some(place.binding));
        }
    }
}
