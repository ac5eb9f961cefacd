//! The records of `NonSemantic.ClspvReflection`.

use spirant_ir::{Draft, Id, Module, Section};
use spirant_spirv::ClspvReflection as Record;

use super::{ArgumentInfo, Interface, Kernel};
use crate::Options;
use crate::code::Code;
use crate::memory::{Memory, Slot};

const FIRST_ADDRESS_QUALIFIER: u32 = 0x119b;
const FIRST_ACCESS_QUALIFIER: u32 = 0x11a0;
const NO_ACCESS_QUALIFIER: u32 = 0x11a3;

struct Writer<'a> {
    module: &'a mut Module,
    memory: &'a Memory,
    options: &'a Options,
    import: Id,
}

pub fn write(interface: &Interface, code: &mut Code, memory: &Memory, options: &Options) {
    let import = code.module.declare(Draft::import("NonSemantic.ClspvReflection.5"));
    let mut writer = Writer { module: &mut code.module, memory, options, import };
    for (index, offset) in (0..6).filter_map(|index| Some((index, interface.field_offset(index)?))) {
        writer.record(Record(Record::PushConstantGlobalOffset.0 + u32::from(index)), &[], &[offset, 12], &[]);
    }
    for (binding, &(mask, _)) in (0..).zip(&memory.literal_samplers) {
        writer.record(Record::LiteralSampler, &[], &[0, binding, mask], &[]);
    }
    interface.kernels.iter().for_each(|kernel| writer.kernel(kernel));
    if interface.group_size.is_some() {
        writer.record(Record::SpecConstantWorkgroupSize, &[], &[0, 1, 2], &[]);
    }
    if let Some(constants) = interface.global_offset {
        writer.record(Record::SpecConstantGlobalOffset, &[], &constants.map(|constant| constant.0), &[]);
    }
    if let Some((spec_id, _)) = interface.work_dimensions {
        writer.record(Record::SpecConstantWorkDim, &[], &[spec_id], &[]);
    }
    for (number, (text, sizes)) in (0..).zip(&interface.formats) {
        let head = [writer.module.uint(number), writer.string(text)];
        writer.record(Record::PrintfInfo, &head, sizes, &[]);
    }
    for (variable, size) in memory.local_variables(writer.module) {
        writer.record(Record::WorkgroupVariableSize, &[variable], &[size], &[]);
    }
    writer.data(Record::ConstantDataStorageBuffer, Slot::Constants, &memory.constants);
    writer.data(Record::ProgramScopeVariablesStorageBuffer, Slot::Variables, &memory.variables);
    if let Some(offset) = interface.printf_offset() {
        writer.record(Record::PrintfBufferPointerPushConstant, &[], &[offset, 8, options.printf_buffer_size], &[]);
    } else if !interface.formats.is_empty() {
        let [set, binding] = memory.descriptor(Slot::Printf);
        writer.record(Record::PrintfBufferStorageBuffer, &[], &[set, binding, options.printf_buffer_size], &[]);
    }
}

impl Writer<'_> {
    /// As in C, it ends at its first zero.
    fn string(&mut self, text: &str) -> Id {
        let text = text.split_once('\0').map_or(text, |(start, _)| start);
        self.module.declare(Draft::string(text))
    }

    fn record(&mut self, record: Record, before: &[Id], numbers: &[u32], after: &[Id]) -> Id {
        let numbers = numbers.iter().map(|&number| self.module.uint(number));
        let arguments = before.iter().copied().chain(numbers).chain(after.iter().copied());
        let draft = Draft::extended(self.import, record.0, arguments);
        let void = self.module.void_type();
        self.module.add(Section::Trailer, void, draft)
    }

    /// A buffer that the host fills, unless it is empty.
    fn data(&mut self, record: Record, slot: Slot, bytes: &[u8]) {
        if !bytes.is_empty() {
            let digits = self.string(&bytes.iter().map(|byte| format!("{byte:02x}")).collect::<String>());
            self.record(record, &[], &self.memory.descriptor(slot), &[digits]);
        }
    }

    fn kernel(&mut self, kernel: &Kernel) {
        let (name, attributes) = (self.string(&kernel.name), self.string(&kernel.attributes));
        let numbers = [kernel.infos.len() as u32, kernel.printf_buffer.is_some().into()];
        let id = self.record(Record::Kernel, &[kernel.entry, name], &numbers, &[attributes]);
        if let Some(size) = kernel.group_size {
            self.record(Record::PropertyRequiredWorkgroupSize, &[id], &size, &[]);
        }
        for argument in &kernel.arguments {
            let descriptor = argument.slot.into_iter().flat_map(|slot| self.memory.descriptor(slot));
            let numbers: Vec<u32> = [argument.ordinal as u32]
                .into_iter()
                .chain(descriptor)
                .chain(argument.numbers.iter().copied())
                .collect();
            let is_description = matches!(
                argument.record,
                Record::ImageArgumentInfoChannelOrderPushConstant
                    | Record::ImageArgumentInfoChannelDataTypePushConstant
                    | Record::NormalizedSamplerMaskPushConstant
            );
            let info = (!is_description).then(|| self.info(&kernel.infos[argument.ordinal]));
            self.record(argument.record, &[id], &numbers, info.as_slice());
        }
    }

    fn info(&mut self, info: &ArgumentInfo) -> Id {
        let name = self.string(&info.name);
        if !self.options.has_argument_info {
            return self.record(Record::ArgumentInfo, &[name], &[], &[]);
        }
        let access = info.access.map_or(NO_ACCESS_QUALIFIER, |access| FIRST_ACCESS_QUALIFIER + access as u32);
        let (type_name, numbers) =
            (self.string(&info.type_name), [FIRST_ADDRESS_QUALIFIER + info.space as u32, access, info.qualifiers]);
        self.record(Record::ArgumentInfo, &[name, type_name], &numbers, &[])
    }
}
