//! Entry points: where each argument of a kernel comes from.

use smallvec::smallvec;
use spirant_ir::{Build, Id};
use spirant_spirv::{ClspvReflection as Record, FunctionControl, Op};

use super::Lowerer;
use super::place::{Location, Place};
use crate::PodPlacement;
use crate::code::Lanes;
use crate::interface::{Argument, ArgumentInfo, Kernel};
use crate::memory::{DEVICE_MEMORY, Slot, Storage, Tag};
use crate::problems::*;
use crate::tree::{Function, FunctionId, Variable};
use crate::types::{ImageAccess, Qualified, Scalar, Space, Type};

const DEVICE_ADDRESS: Type = Type::Number(Scalar::U64, 1);

/// An argument that is passed by value, and its place in its block.
struct Pod {
    ordinal: usize,
    ty: Type,
    offset: u32,
    size: u32,
}

/// What has been handed out to a kernel's arguments so far.
struct Signature {
    values: Vec<Lanes>,
    records: Vec<Argument>,
    bindings: u32,
    /// Where the next word that describes an image or a sampler goes in the push constants.
    next_pushed: u32,
}

impl Lowerer<'_> {
    pub(super) fn entry_point(&mut self, id: FunctionId) -> Result<()> {
        let (tree, function, entry) = (self.tree, &self.tree.functions[id], self.code.module.reserve());
        let parameters: Vec<&Variable> = function.parameters.iter().map(|&id| &tree.variables[id]).collect();
        parameters.iter().try_for_each(|parameter| self.check_parameter(parameter))?;
        self.memory.synchronizes.push(false);
        self.interface.kernels.push(Kernel {
            entry,
            name: self.names[function.name].to_owned(),
            attributes: function.attributes.clone(),
            group_size: function.group_size,
            infos: parameters.iter().map(|parameter| self.info(parameter)).collect(),
            arguments: Vec::new(),
            printf_buffer: None,
        });
        let outer = self.code.begin_function(entry, self.code.void, &[], FunctionControl::None);
        self.code.module.name(entry, &self.names[function.name]);
        let Signature { values, records, .. } = self.signature(function, &parameters)?;
        self.interface.kernels[self.kernel as usize].arguments = records;
        self.body(function, values, Lanes::new())?;
        self.code.end_function(outer);
        Ok(())
    }

    fn check_parameter(&self, parameter: &Variable) -> Result<()> {
        let (types, ty) = (&self.tree.types, parameter.ty.ty);
        let pointee = types.inner(ty);
        let what = match pointee.and_then(|inner| inner.space) {
            Some(Space::Private | Space::Generic) => "a kernel parameter that points to private memory",
            _ if ty == Type::BOOL => "a kernel parameter that is a `bool`",
            _ if !self.options.has_physical_buffers && types.holds_pointer(pointee.map_or(ty, |inner| inner.ty)) => {
                return fail(parameter.at, PointerInBuffer);
            }
            _ => return Ok(()),
        };
        fail(parameter.at, Forbidden { what })
    }

    fn info(&self, parameter: &Variable) -> ArgumentInfo {
        let ty = parameter.ty.ty;
        let pointee = self.tree.types.inner(ty).unwrap_or(Type::Void.into());
        let is_const = pointee.is_const || pointee.space == Some(Space::Constant);
        let (space, access) = match ty {
            Type::Image(image) => (Space::Global, Some(image.access)),
            _ => (pointee.space.unwrap_or(Space::Private), None),
        };
        ArgumentInfo {
            name: self.names[parameter.name].to_owned(),
            type_name: self.tree.types.spell(ty, self.names),
            space,
            access,
            qualifiers: u32::from(is_const)
                | u32::from(parameter.ty.is_restrict) << 1
                | u32::from(pointee.is_volatile) << 2,
        }
    }

    /// The type in which an argument is passed by value, if it is.
    fn pod_type(&self, ty: Type) -> Option<Type> {
        match ty {
            Type::Number(..) | Type::Record(_) => Some(ty),
            Type::Pointer(inner) if self.options.has_physical_buffers => {
                (self.tree.types[inner].space != Some(Space::Local)).then_some(DEVICE_ADDRESS)
            }
            _ => None,
        }
    }

    /// Lays out the by-value arguments from `start`, and says where they end.
    fn pods(&self, parameters: &[&Variable], start: u32) -> (Vec<Pod>, u32) {
        let (types, mut end) = (&self.tree.types, start);
        let pod = |(ordinal, parameter): (usize, &&Variable)| {
            let ty = self.pod_type(parameter.ty.ty)?;
            let offset = if self.options.clusters_pods { end.next_multiple_of(types.align(ty.into())) } else { start };
            end = offset.saturating_add(types.size(ty)).min(i32::MAX as u32);
            let size = if ty.lanes() == 3 { 3 * ty.scalar().bytes() } else { types.size(ty) };
            Some(Pod { ordinal, ty, offset, size })
        };
        (parameters.iter().enumerate().filter_map(pod).collect(), end)
    }

    /// The first placement that clspv would find to work. All are read as words here, so any would.
    fn placement(&self, pods: &[Pod], end: u32) -> PodPlacement {
        let options = self.options;
        let has_width = |bits| pods.iter().any(|pod| pod.ty.scalar().bits() == bits);
        let suits_uniforms = (options.storage_8bit.uniform_buffers || !has_width(8))
            && (options.storage_16bit.uniform_buffers || !has_width(16))
            && (options.has_std430_uniforms || !pods.iter().any(|pod| self.tree.types.holds_array(pod.ty)));
        match options.pod_placement {
            Some(placement) => placement,
            None if options.clusters_pods && end <= options.max_push_constant_size => PodPlacement::PushConstants,
            None if suits_uniforms => PodPlacement::UniformBuffer,
            None => PodPlacement::StorageBuffer,
        }
    }

    fn signature(&mut self, function: &Function, parameters: &[&Variable]) -> Result<Signature> {
        let needs = self.tree.needs;
        let described = |parameter: &&Variable| match parameter.ty.ty {
            Type::Image(_) => 4 * (u32::from(needs.channel_order) + u32::from(needs.channel_data_type)),
            Type::Sampler => 4 * u32::from(needs.sampler_masks),
            _ => 0,
        };
        let (range_end, descriptions) = (self.interface.range_end(), parameters.iter().map(described).sum::<u32>());
        let (mut pods, mut end) = self.pods(parameters, range_end);
        let (placement, limit) = (self.placement(&pods, end + descriptions), self.options.max_push_constant_size);
        if placement != PodPlacement::PushConstants {
            (pods, end) = self.pods(parameters, 0);
        } else if end + descriptions > limit {
            return fail(function.at, ArgumentsDoNotFit { needed: (end + descriptions), most: limit });
        }
        let next_pushed = if placement == PodPlacement::PushConstants { end.next_multiple_of(4) } else { range_end };
        self.push_constants =
            self.memory.add(Storage::PushConstants, Space::Constant, next_pushed + descriptions, Some(self.kernel));
        let mut signature =
            Signature { values: vec![Lanes::new(); parameters.len()], records: Vec::new(), bindings: 0, next_pushed };
        for (ordinal, parameter) in parameters.iter().enumerate() {
            match pods.iter().position(|pod| pod.ordinal == ordinal) {
                None => signature.values[ordinal] = self.resource(&mut signature, ordinal, parameter.ty.ty),
                Some(_) if self.options.clusters_pods => {}
                Some(index) => self.read_pods(&mut signature, &pods[index..=index], placement, parameters)?,
            }
        }
        if self.options.clusters_pods && !pods.is_empty() {
            self.read_pods(&mut signature, &pods, placement, parameters)?;
        }
        Ok(signature)
    }

    fn next_slot(&mut self, signature: &mut Signature) -> Slot {
        self.memory.kernels_with_descriptors.extend((signature.bindings == 0).then_some(self.kernel));
        signature.bindings += 1;
        Slot::Argument { kernel: self.kernel, binding: signature.bindings - 1 }
    }

    fn read_pods(
        &mut self,
        signature: &mut Signature,
        pods: &[Pod],
        placement: PodPlacement,
        parameters: &[&Variable],
    ) -> Result<()> {
        let slot = (placement != PodPlacement::PushConstants).then(|| self.next_slot(signature));
        let (storage, for_data, for_pointers) = match (placement, slot) {
            (PodPlacement::UniformBuffer, Some(slot)) => {
                (Some(Storage::Uniform(slot)), Record::ArgumentPodUniform, Record::ArgumentPointerUniform)
            }
            (_, Some(slot)) => {
                (Some(Storage::Buffer(slot)), Record::ArgumentPodStorageBuffer, Record::ArgumentPodStorageBuffer)
            }
            (_, None) => (None, Record::ArgumentPodPushConstant, Record::ArgumentPointerPushConstant),
        };
        let size = pods.last().map_or(0, |pod| pod.offset + pod.size);
        let tag = storage
            .map_or(self.push_constants, |storage| self.memory.add(storage, Space::Constant, size, Some(self.kernel)));
        for pod in pods {
            let ty = Qualified { space: Some(Space::Constant), ..pod.ty.into() };
            let pointer = self.code.pointer(tag, pod.offset.into());
            let mut value = self.read(&Place::Memory(Location { pointer, ty }))?;
            let space = self.tree.types.inner(parameters[pod.ordinal].ty.ty).and_then(|inner| inner.space);
            if space.is_some() {
                value.insert(0, self.code.word(DEVICE_MEMORY));
            }
            signature.values[pod.ordinal] = value;
            let record = if space.is_some() { for_pointers } else { for_data };
            signature.records.push(Argument {
                record,
                ordinal: pod.ordinal,
                slot,
                numbers: vec![pod.offset, pod.size],
            });
        }
        Ok(())
    }

    /// A buffer, a local array, an image or a sampler.
    fn resource(&mut self, signature: &mut Signature, ordinal: usize, ty: Type) -> Lanes {
        let (pointee, needs) = (self.tree.types.inner(ty).unwrap_or(Type::Void.into()), self.tree.needs);
        let (space, kernel) = (pointee.space.unwrap_or(Space::Private), Some(self.kernel));
        if space == Space::Local {
            let (stride, (spec_id, count)) =
                (self.tree.types.size(pointee.ty).max(1), self.interface.spec_constant(&mut self.code, 1));
            signature.records.push(Argument {
                record: Record::ArgumentWorkgroup,
                ordinal,
                slot: None,
                numbers: vec![spec_id, stride],
            });
            let tag = self.memory.add(Storage::LocalArray(count), space, stride, kernel);
            return self.code.pointer(tag, 0).into_iter().collect();
        }
        let slot = self.next_slot(signature);
        let (record, storage) = match ty {
            Type::Image(image) => match (image.is_buffer, image.access) {
                (false, ImageAccess::Read) => (Record::ArgumentSampledImage, Storage::Image(slot, image)),
                (false, _) => (Record::ArgumentStorageImage, Storage::Image(slot, image)),
                (true, ImageAccess::Read) => (Record::ArgumentUniformTexelBuffer, Storage::Image(slot, image)),
                (true, _) => (Record::ArgumentStorageTexelBuffer, Storage::Image(slot, image)),
            },
            Type::Sampler => (Record::ArgumentSampler, Storage::Sampler(slot)),
            _ if space == Space::Constant && self.options.constants_in_uniform_buffers => {
                (Record::ArgumentUniform, Storage::Uniform(slot))
            }
            _ => (Record::ArgumentStorageBuffer, Storage::Buffer(slot)),
        };
        signature.records.push(Argument { record, ordinal, slot: Some(slot), numbers: Vec::new() });
        let tag = self.memory.add(storage, space, self.options.max_uniform_buffer_size & !15, kernel);
        let tag = self.code.word(tag);
        let mut describe = |is_needed, record| self.description(signature, ordinal, is_needed, record);
        match ty {
            Type::Image(_) => smallvec![
                tag,
                describe(needs.channel_order, Record::ImageArgumentInfoChannelOrderPushConstant),
                describe(needs.channel_data_type, Record::ImageArgumentInfoChannelDataTypePushConstant)
            ],
            Type::Sampler => {
                let mask = describe(needs.sampler_masks, Record::NormalizedSamplerMaskPushConstant);
                smallvec![tag, mask, tag, mask]
            }
            _ => smallvec![tag, self.code.number(self.code.address, 0)],
        }
    }

    /// A word that the host pushes about an image or a sampler.
    fn description(&mut self, signature: &mut Signature, ordinal: usize, is_needed: bool, record: Record) -> Id {
        if !is_needed {
            return self.code.word(0);
        }
        signature.records.push(Argument { record, ordinal, slot: None, numbers: vec![signature.next_pushed, 4] });
        signature.next_pushed += 4;
        self.pushed(signature.next_pushed - 4, Type::UINT)[0]
    }

    /// A new local array with an element for each work-item.
    pub(super) fn scratch(&mut self, stride: u32) -> Lanes {
        let count =
            self.interface.group_size(&mut self.code).into_iter().reduce(|a, b| self.code.specialized(Op::IMul, a, b));
        let tag =
            self.memory.add(Storage::LocalArray(count.unwrap_or_default()), Space::Local, stride, Some(self.kernel));
        self.code.pointer(tag, 0).into_iter().collect()
    }

    pub(super) fn printf_buffer(&mut self) -> Location {
        let ty = Qualified { space: Some(Space::Global), ..Type::UINT.into() };
        if let Some(offset) = self.interface.printf_offset() {
            self.interface.kernels[self.kernel as usize].printf_buffer = Some(DEVICE_MEMORY);
            return Location { pointer: [self.code.word(DEVICE_MEMORY), self.pushed(offset, DEVICE_ADDRESS)[0]], ty };
        }
        let add = || self.memory.add(Storage::Buffer(Slot::Printf), Space::Global, 0, Some(self.kernel));
        let tag: Tag = *self.interface.kernels[self.kernel as usize].printf_buffer.get_or_insert_with(add);
        self.start_of(tag, ty)
    }
}
