//! Drops the capabilities and extensions that nothing in a module needs.

use hashbrown::HashSet;
use spirant_ir::{Function, Id, Module, Section, Table, Type};
use spirant_spirv::grammar::{Category, Entry, bits};
use spirant_spirv::read::{self, ReadError};
use spirant_spirv::{Capability, Decoration, ImageFormat, Op, OperandKind, StorageClass};

use crate::{Refusal, Result};

/// Those of which the grammar and [`Needs::of_types`] tell every use. Others allow what only the running code shows,
/// such as an index that varies, and so they always stay.
#[rustfmt::skip]
const TRIMMABLE: &[Capability] = {
    use Capability as C;
    &[
        C::Float16, C::Float64, C::Int8, C::Int16, C::Int64, C::Linkage,
        C::StorageBuffer16BitAccess, C::UniformAndStorageBuffer16BitAccess, C::StoragePushConstant16,
        C::StorageInputOutput16,
        C::StorageBuffer8BitAccess, C::UniformAndStorageBuffer8BitAccess, C::StoragePushConstant8,
        C::ImageMSArray, C::ImageQuery, C::InputAttachment, C::MinLod, C::SparseResidency,
        C::StorageImageExtendedFormats, C::StorageImageReadWithoutFormat, C::StorageImageWriteWithoutFormat,
        C::DerivativeControl, C::InterpolationFunction, C::SampleRateShading, C::DemoteToHelperInvocation,
        C::ComputeDerivativeGroupLinearKHR, C::ComputeDerivativeGroupQuadsKHR, C::QuadControlKHR,
        C::FragmentShaderPixelInterlockEXT, C::FragmentShaderSampleInterlockEXT,
        C::FragmentShaderShadingRateInterlockEXT,
        C::GroupNonUniform, C::GroupNonUniformVote, C::GroupNonUniformArithmetic, C::GroupNonUniformBallot,
        C::GroupNonUniformShuffle, C::GroupNonUniformShuffleRelative, C::GroupNonUniformClustered,
        C::GroupNonUniformQuad, C::GroupNonUniformPartitionedEXT,
        C::DeviceGroup, C::DrawParameters, C::MultiView, C::RayQueryKHR, C::ShaderClockKHR,
    ]
};

pub fn trim_capabilities(module: &mut Module) -> Result<()> {
    let declared = module.section(Section::Capabilities).iter().filter_map(|&id| module.get(id));
    let declared: Vec<Capability> = declared.map(|spirant_ir::view::Capability { capability }| capability).collect();
    let mut needs = Needs { available: with_implied(&declared), capabilities: Vec::new(), entries: HashSet::new() };
    let words = module.write().map_err(|limit| Refusal::new(Id::NONE, format!("so many {}", limit.what)))?;
    let mut used = needs.of_words(&words).map_err(|error| Refusal::new(Id::NONE, error.to_string()))?;
    needs.of_types(module);
    needs.of_images(module);

    // What a dropped capability implied may be needed on its own.
    let is_wanted = |it: &Capability| !TRIMMABLE.contains(it) || needs.capabilities.contains(it);
    let mut kept: Vec<Capability> = declared.into_iter().filter(is_wanted).collect();
    for capability in needs.available.iter().copied().filter(is_wanted) {
        if !with_implied(&kept).contains(&capability) {
            kept.push(capability);
        }
    }
    module.retain_capabilities(|capability| kept.contains(&capability));
    kept.iter().for_each(|&capability| module.require(capability));

    used.extend(kept.iter().filter_map(|capability| capability.entry()));
    used.retain(|entry| entry.first_version().is_none_or(|first| first > module.version));
    let lists = |entry: &Entry, name: &str| entry.extensions().any(|it| it == name);
    module.retain_extensions(|name| {
        let is_trimmable = TRIMMABLE.iter().filter_map(|it| it.entry()).any(|entry| lists(entry, name));
        !is_trimmable || used.iter().any(|entry| lists(entry, name))
    });
    Ok(())
}

/// Each capability once, before those that it implies.
fn with_implied(capabilities: &[Capability]) -> Vec<Capability> {
    let mut all = Vec::new();
    let mut pending: Vec<Capability> = capabilities.iter().rev().copied().collect();
    while let Some(capability) = pending.pop() {
        if !all.contains(&capability) {
            all.push(capability);
            pending.extend(capability.entry().into_iter().flat_map(Entry::capabilities));
        }
    }
    all
}

struct Needs {
    available: Vec<Capability>,
    capabilities: Vec<Capability>,
    /// The rows of the grammar that have been seen.
    entries: HashSet<*const Entry>,
}

impl Needs {
    /// Takes note that one of these is needed: the first that the module has.
    fn any_of(&mut self, alternatives: &[Capability]) {
        let chosen = alternatives.iter().find(|it| self.available.contains(it));
        self.capabilities.extend(chosen.filter(|it| !self.capabilities.contains(it)));
    }

    /// Notes what the grammar asks for each opcode, enumerant and extended instruction, and returns their rows.
    fn of_words(&mut self, words: &[u32]) -> std::result::Result<Vec<&'static Entry>, ReadError> {
        let module = read::Module::from_words(words)?;
        let mut used = Vec::new();
        let mut note = |entry: Option<&'static Entry>| used.extend(entry.filter(|&it| self.entries.insert(it)));
        let mut parser = module.parser();
        while let Some(parsed) = parser.next_instruction()? {
            note(Some(parsed.entry()));
            note(parsed.ext_set().and_then(|set| set.instruction(parsed.instruction.word(4))));
            for &operand in parsed.tail().iter().filter(|operand| operand.kind != OperandKind::Capability) {
                match operand.kind.category() {
                    Category::ValueEnum => note(operand.kind.entry(parsed.word(operand))),
                    Category::BitEnum => bits(parsed.word(operand)).for_each(|bit| note(operand.kind.entry(bit))),
                    _ => {}
                }
            }
        }
        used.iter().for_each(|entry| self.any_of(entry.capabilities()));
        Ok(used)
    }

    /// What the widths of numbers ask for, in arithmetic and in memory.
    fn of_types(&mut self, module: &Module) {
        use Capability as C;
        if module.section(Section::EntryPoints).is_empty() {
            self.any_of(&[C::Linkage]);
        }
        // The widths of the numbers within each type, as the bits 8 and 16.
        let mut widths = Table::<u32>::new(module);
        for &ty in module.section(Section::Globals) {
            widths[ty] = module.args(ty).fold(module.width(ty) & (8 | 16), |all, part| all | widths[part]);
            match module.ty(ty) {
                Type::Int { width: 8, .. } => {
                    self.of_narrow(C::Int8, &[C::StorageBuffer8BitAccess, C::StoragePushConstant8])
                }
                Type::Int { width: 16, .. } => self.of_narrow(C::Int16, &SHORT_STORAGE),
                Type::Float { width: 16, encoding: None } => self.of_narrow(C::Float16, &SHORT_STORAGE),
                Type::Int { width: 64, .. } => self.any_of(&[C::Int64]),
                Type::Float { width: 64, .. } => self.any_of(&[C::Float64]),
                Type::Pointer { class, pointee } => {
                    // A pointer to a part is of the same class as that to the block, which alone shows the kind of
                    // buffer.
                    let block = pointee.map(|pointee| module.innermost(pointee));
                    let is_block = |decoration| block.is_none_or(|block| module.has_decoration(block, decoration));
                    let class = match class {
                        StorageClass::Uniform if is_block(Decoration::Block) => class,
                        StorageClass::Uniform => StorageClass::StorageBuffer,
                        other => other,
                    };
                    let held = pointee.map_or(8 | 16, |pointee| widths[pointee]);
                    let rows = NARROW_STORAGE.iter().filter(|row| row.0 == class && held & row.1 != 0);
                    rows.for_each(|row| self.any_of(&[row.2]));
                    widths[ty] = 0;
                }
                _ => {}
            }
        }
    }

    /// Without the capability for its arithmetic, a narrow type is declared by leave of one for storage.
    fn of_narrow(&mut self, arithmetic: Capability, storage: &[Capability]) {
        self.any_of(&[&[arithmetic], storage].concat());
    }

    fn of_images(&mut self, module: &Module) {
        let images = module.section(Section::Globals).iter().filter_map(|&ty| module.image(ty));
        if images.into_iter().any(|image| image.is_arrayed && image.is_multisampled) {
            self.any_of(&[Capability::ImageMSArray]);
        }
        for id in module.functions.iter().flat_map(Function::body) {
            let capability = match module[id].op {
                Op::ImageRead | Op::ImageSparseRead => Capability::StorageImageReadWithoutFormat,
                Op::ImageWrite => Capability::StorageImageWriteWithoutFormat,
                _ => continue,
            };
            let image = module.args(id).next().and_then(|image| module.image(module[image].ty));
            if image.is_some_and(|it| it.format == ImageFormat::Unknown && it.dim != spirant_spirv::Dim::SubpassData) {
                self.any_of(&[capability]);
            }
        }
    }
}

const SHORT_STORAGE: [Capability; 3] =
    [Capability::StorageBuffer16BitAccess, Capability::StoragePushConstant16, Capability::StorageInputOutput16];

/// What lets numbers of some width be in a storage class (`SPV_KHR_8bit_storage`, `SPV_KHR_16bit_storage`).
const NARROW_STORAGE: [(StorageClass, u32, Capability); 10] = [
    (StorageClass::StorageBuffer, 8, Capability::StorageBuffer8BitAccess),
    (StorageClass::StorageBuffer, 16, Capability::StorageBuffer16BitAccess),
    (StorageClass::PhysicalStorageBuffer, 8, Capability::StorageBuffer8BitAccess),
    (StorageClass::PhysicalStorageBuffer, 16, Capability::StorageBuffer16BitAccess),
    (StorageClass::Uniform, 8, Capability::UniformAndStorageBuffer8BitAccess),
    (StorageClass::Uniform, 16, Capability::UniformAndStorageBuffer16BitAccess),
    (StorageClass::PushConstant, 8, Capability::StoragePushConstant8),
    (StorageClass::PushConstant, 16, Capability::StoragePushConstant16),
    (StorageClass::Input, 16, Capability::StorageInputOutput16),
    (StorageClass::Output, 16, Capability::StorageInputOutput16),
];
