//! A host for clspv's contract: it launches a kernel on Vulkan, going by the module's reflection alone.

use std::collections::BTreeMap;
use std::time::Duration;

use spirant_runner::{Addressing, ImageLayout, Inputs, Place, Reference, Runner, Sampler, Shader};
use spirant_spirv::ClspvReflection as R;

use super::call::{Argument, Call, Image, Kind, Range, Results, SamplerMask};
use super::printf;
use super::reflection::{Kernel, Record};
use crate::Result;
use crate::compare::bits;
use crate::tools::bytes;

/// Work-groups of one size. A range that its group size does not divide takes several.
#[derive(Clone, Copy)]
struct Region {
    first_group: [u32; 3],
    groups: [u32; 3],
    local: [u32; 3],
}

/// One dispatch, as far as the records have been read.
struct Dispatch<'a> {
    kernel: &'a Kernel,
    call: &'a Call,
    region: Region,
    shader: Shader,
    inputs: Inputs,
    /// Where the buffer or the image of each argument is.
    memory: BTreeMap<u32, Place>,
    printf_buffer: Option<Place>,
}

pub fn launch(words: &[u32], kernel: &Kernel, mut call: Call, runner: &mut Runner) -> Result<Results> {
    let mut results = Results::default();
    for region in regions(call.range) {
        call = call.after(&results);
        let dispatch = Dispatch::new(words, kernel, &call, region)?;
        let mut outputs = runner.run(&dispatch.shader, &[dispatch.inputs])?.remove(0);
        let mut take = |place| Some(outputs.remove(&place)?.bytes);
        results.memory.extend(dispatch.memory.into_iter().filter_map(|(ordinal, place)| Some((ordinal, take(place)?))));
        if let Some(buffer) = dispatch.printf_buffer.and_then(take) {
            results.printed += &printf::text(&buffer, kernel)?;
        }
    }
    Ok(results)
}

/// The least time that a launch takes in some `tries`. Only its first region counts.
pub fn time(words: &[u32], kernel: &Kernel, call: &Call, tries: usize, runner: &mut Runner) -> Result<Duration> {
    let dispatch = Dispatch::new(words, kernel, call, regions(call.range).next().ok_or("the range is empty")?)?;
    let runs = runner.run(&dispatch.shader, &vec![Inputs { is_timed: true, ..dispatch.inputs }; tries])?;
    let least = runs.iter().map(|outputs| bits(&outputs[&Place::Clock].bytes)).min();
    Ok(Duration::from_nanos(least.unwrap_or(0)))
}

fn regions(Range { global, local, .. }: Range) -> impl Iterator<Item = Region> {
    let region = move |corner: usize| {
        let parts = [0, 1, 2].map(|axis| match (corner >> axis & 1, global[axis] / local[axis]) {
            (0, whole) => [0, whole, local[axis]],
            (_, whole) => [whole, 1, global[axis] % local[axis]],
        });
        let [first_group, groups, local] = [0, 1, 2].map(|field| parts.map(|part| part[field]));
        Region { first_group, groups, local }
    };
    (0..8).map(region).filter(|region| !region.groups.contains(&0) && !region.local.contains(&0))
}

impl<'a> Dispatch<'a> {
    fn new(words: &[u32], kernel: &'a Kernel, call: &'a Call, region: Region) -> Result<Self> {
        let mut dispatch = Self {
            kernel,
            call,
            region,
            shader: Shader { entry_point: Some(kernel.name.clone()), ..Shader::new(words.to_vec()) },
            inputs: Inputs { groups: region.groups, ..Inputs::default() },
            memory: BTreeMap::new(),
            printf_buffer: None,
        };
        kernel.records.iter().try_for_each(|record| dispatch.obey(record))?;
        Ok(dispatch)
    }

    fn obey(&mut self, record: &Record) -> Result {
        let binding = |set, binding| Place::Binding { set, binding, element: 0 };
        let (range, region, pushed) = (self.call.range, self.region, Place::PushConstants);
        match (record.kind, &record.numbers[..]) {
            (R::ArgumentStorageBuffer | R::ArgumentUniform, &[ordinal, set, slot, ..]) => {
                self.bind(ordinal, binding(set, slot))?;
            }
            (
                R::ArgumentSampledImage
                | R::ArgumentStorageImage
                | R::ArgumentUniformTexelBuffer
                | R::ArgumentStorageTexelBuffer,
                &[ordinal, set, slot, ..],
            ) => self.bind_image(ordinal, binding(set, slot))?,
            (R::ArgumentSampler, &[ordinal, set, slot, ..]) => {
                // A module that is told the mask scales the coordinates itself.
                let scales =
                    self.kernel.records(R::NormalizedSamplerMaskPushConstant).any(|it| it.numbers[0] == ordinal);
                self.bind_sampler(SamplerMask(self.sampler(ordinal)?.0 | u32::from(scales)), binding(set, slot));
            }
            (R::LiteralSampler, &[set, slot, mask]) => self.bind_sampler(SamplerMask(mask), binding(set, slot)),
            (R::ArgumentPodPushConstant, &[ordinal, offset, size, ..]) => self.pass(ordinal, pushed, offset, size)?,
            (R::ArgumentPodUniform | R::ArgumentPodStorageBuffer, &[ordinal, set, slot, offset, size, ..]) => {
                self.pass(ordinal, binding(set, slot), offset, size)?;
            }
            (R::ArgumentPointerPushConstant, &[ordinal, offset, size, ..]) => {
                self.pass(ordinal, pushed, offset, size)?
            }
            (R::ArgumentPointerUniform, &[ordinal, set, slot, offset, size, ..]) => {
                self.pass(ordinal, binding(set, slot), offset, size)?;
            }
            (R::ArgumentWorkgroup, &[ordinal, id, element_size, ..]) => {
                self.specialize(&[id], &[self.argument(ordinal)?.bytes.len() as u32 / element_size]);
            }
            (R::ImageArgumentInfoChannelOrderPushConstant, &[ordinal, offset, _]) => {
                self.push(offset, &[self.image(ordinal)?.channel_order]);
            }
            (R::ImageArgumentInfoChannelDataTypePushConstant, &[ordinal, offset, _]) => {
                self.push(offset, &[self.image(ordinal)?.data_type]);
            }
            (R::NormalizedSamplerMaskPushConstant, &[ordinal, offset, _]) => {
                self.push(offset, &[self.sampler(ordinal)?.0]);
            }
            (R::SpecConstantWorkgroupSize, ids) => self.specialize(ids, &region.local),
            (R::SpecConstantGlobalOffset, ids) => self.specialize(ids, &range.offset),
            (R::SpecConstantWorkDim, ids) => self.specialize(ids, &[range.dimensions]),
            (R::PushConstantGlobalOffset, &[offset, _]) => self.push(offset, &range.offset),
            (R::PushConstantEnqueuedLocalSize, &[offset, _]) => self.push(offset, &range.local),
            (R::PushConstantGlobalSize, &[offset, _]) => self.push(offset, &range.global),
            (R::PushConstantNumWorkgroups, &[offset, _]) => {
                self.push(offset, &[0, 1, 2].map(|axis| range.global[axis].div_ceil(range.local[axis])));
            }
            (R::PushConstantRegionGroupOffset, &[offset, _]) => self.push(offset, &region.first_group),
            (R::PushConstantRegionOffset, &[offset, _]) => {
                self.push(
                    offset,
                    &[0, 1, 2].map(|axis| range.offset[axis] + region.first_group[axis] * range.local[axis]),
                );
            }
            (
                R::ConstantDataStorageBuffer | R::ConstantDataUniform | R::ProgramScopeVariablesStorageBuffer,
                &[set, slot],
            ) => {
                self.write(binding(set, slot), 0, &hexadecimal_data(record)?);
            }
            (R::ConstantDataPointerPushConstant | R::ProgramScopeVariablePointerPushConstant, &[offset, _]) => {
                self.point(pushed, offset, hexadecimal_data(record)?);
            }
            (R::PrintfBufferStorageBuffer, &[set, slot, size]) => {
                self.inputs.contents.insert(binding(set, slot), vec![0; size as usize]);
                self.printf_buffer = Some(binding(set, slot));
            }
            (R::PrintfBufferPointerPushConstant, &[offset, _, size]) => {
                self.printf_buffer = Some(self.point(pushed, offset, vec![0; size as usize]));
            }
            (R::PrintfInfo | R::PropertyRequiredWorkgroupSize | R::WorkgroupVariableSize, _) => {}
            (kind, numbers) => return Err(format!("the host cannot obey {} {numbers:?}", kind.name()).into()),
        }
        Ok(())
    }

    fn argument(&self, ordinal: u32) -> Result<&'a Argument> {
        Ok(self.call.arguments.get(&ordinal).ok_or(format!("argument {ordinal} is not given"))?)
    }

    fn image(&self, ordinal: u32) -> Result<Image> {
        let Kind::Image(image) = self.argument(ordinal)?.kind else {
            return Err(format!("argument {ordinal} is not an image").into());
        };
        Ok(image)
    }

    fn sampler(&self, ordinal: u32) -> Result<SamplerMask> {
        let Kind::Sampler(mask) = self.argument(ordinal)?.kind else {
            return Err(format!("argument {ordinal} is not a sampler").into());
        };
        Ok(mask)
    }

    fn bind(&mut self, ordinal: u32, place: Place) -> Result {
        self.memory.insert(ordinal, place);
        self.write(place, 0, &self.argument(ordinal)?.bytes);
        Ok(())
    }

    fn bind_image(&mut self, ordinal: u32, place: Place) -> Result {
        let image = self.image(ordinal)?;
        let format = image.format().ok_or("Vulkan has no such image format")?.0;
        self.memory.insert(ordinal, place);
        self.inputs.images.insert(place, ImageLayout { format, size: image.size });
        self.inputs.contents.insert(place, self.argument(ordinal)?.bytes.clone());
        Ok(())
    }

    fn bind_sampler(&mut self, mask: SamplerMask, place: Place) {
        let addressing = match mask.addressing_mode() {
            0 | 1 => Addressing::Edge,
            2 => Addressing::Zero,
            3 => Addressing::Repeat,
            _ => Addressing::Mirror,
        };
        let sampler = Sampler { is_linear: mask.is_linear(), is_unnormalized: !mask.is_normalized(), addressing };
        self.inputs.samplers.insert(place, sampler);
    }

    /// Puts a value, or the address of a buffer, among the arguments that are passed by value.
    fn pass(&mut self, ordinal: u32, holder: Place, offset: u32, size: u32) -> Result {
        let Argument { kind, bytes } = self.argument(ordinal)?;
        if let Kind::Buffer = kind {
            let place = self.point(holder, offset, bytes.clone());
            self.memory.insert(ordinal, place);
        } else {
            self.write(holder, offset, bytes.get(..size as usize).ok_or(format!("argument {ordinal} is too short"))?);
        }
        Ok(())
    }

    /// Makes a buffer that is reached by its address.
    fn point(&mut self, holder: Place, offset: u32, bytes: Vec<u8>) -> Place {
        let target = Place::Pointee(self.inputs.references.len() as u32);
        self.inputs.contents.insert(target, bytes);
        self.inputs.references.push(Reference { holder, offset: offset as usize, target });
        self.write(holder, offset, &[0; 8]);
        target
    }

    fn push(&mut self, offset: u32, words: &[u32]) {
        self.write(Place::PushConstants, offset, &bytes(words));
    }

    /// A module may read a buffer in units as large as a `uint4`, so the buffer is rounded up to that.
    fn write(&mut self, place: Place, offset: u32, bytes: &[u8]) {
        let (contents, end) = (self.inputs.contents.entry(place).or_default(), offset as usize + bytes.len());
        contents.resize(contents.len().max(end.next_multiple_of(16)), 0);
        contents[offset as usize..end].copy_from_slice(bytes);
    }

    fn specialize(&mut self, ids: &[u32], values: &[u32]) {
        self.shader.spec_constants.extend(ids.iter().zip(values).map(|(&id, &value)| (id, value.into())));
    }
}

fn hexadecimal_data(record: &Record) -> Result<Vec<u8>> {
    let digits = record.texts.first().ok_or("a record has no data")?.as_bytes();
    digits.chunks(2).map(|pair| Ok(u8::from_str_radix(str::from_utf8(pair)?, 16)?)).collect()
}
