//! Capabilities, extensions and versions: what a module declares, and whether that covers what it uses.

use hashbrown::HashSet;
use spirant_spirv::grammar::{Category, Entry, bits};
use spirant_spirv::read::{Instruction, Module};
use spirant_spirv::{BuiltIn, Capability, Decoration, GroupOperation, Op, OperandKind, StorageClass, Version};

use super::Index;
use crate::error::Check;

pub struct Features {
    /// A bit for each capability that is declared or implied.
    capabilities: [u64; 128],
    extensions: HashSet<String>,
}

impl Features {
    /// Reads the start of a module ahead of the rest, since a capability may need an extension that follows it.
    pub(super) fn declared_by(module: &Module<'_>) -> Self {
        let mut features = Self { capabilities: [0; 128], extensions: HashSet::new() };
        for inst in module.instructions() {
            match inst.op() {
                Op::Capability => features.declare(Capability(inst.word(1))),
                Op::Extension => _ = features.extensions.insert(inst.string(1).into_owned()),
                Op::ConditionalCapabilityINTEL => features.declare(Capability(inst.word(2))),
                Op::ConditionalExtensionINTEL => _ = features.extensions.insert(inst.string(2).into_owned()),
                _ => break,
            }
        }
        features
    }

    /// Recurses only as deep as the grammar's implications go.
    fn declare(&mut self, capability: Capability) {
        if let (Some(entry), Some(word)) = (capability.entry(), self.capabilities.get_mut(capability.0 as usize / 64)) {
            *word |= 1 << (capability.0 % 64);
            entry.capabilities().iter().for_each(|&implied| self.declare(implied));
        }
    }

    #[inline]
    pub fn has(&self, capability: Capability) -> bool {
        self.capabilities.get(capability.0 as usize / 64).is_some_and(|word| word >> (capability.0 % 64) & 1 != 0)
    }

    pub fn has_extension(&self, name: &str) -> bool {
        self.extensions.contains(name)
    }

    fn has_extension_for(&self, entry: &Entry) -> bool {
        entry.extensions().any(|name| self.has_extension(name))
    }
}

impl Index<'_> {
    /// Whether the module may keep 16-bit numbers in some interface.
    pub fn has_16_bit_storage(&self) -> bool {
        has!(self, StorageBuffer16BitAccess StoragePushConstant16 StorageInputOutput16
            WorkgroupMemoryExplicitLayout16BitAccessKHR)
    }

    /// Whether a storage class may hold 8-bit numbers, and 16-bit ones. Each has capabilities of its own for that.
    pub fn narrow_storage(&self, class: StorageClass) -> (bool, bool) {
        match class {
            StorageClass::StorageBuffer => (has!(self, StorageBuffer8BitAccess), has!(self, StorageBuffer16BitAccess)),
            StorageClass::Uniform => {
                (has!(self, UniformAndStorageBuffer8BitAccess), has!(self, UniformAndStorageBuffer16BitAccess))
            }
            StorageClass::PushConstant => (has!(self, StoragePushConstant8), has!(self, StoragePushConstant16)),
            any![StorageClass: Input Output] => (false, has!(self, StorageInputOutput16)),
            StorageClass::Workgroup => (
                has!(self, WorkgroupMemoryExplicitLayout8BitAccessKHR),
                has!(self, WorkgroupMemoryExplicitLayout16BitAccessKHR),
            ),
            _ => (false, false),
        }
    }

    /// The outcome is the same for all instructions with one opcode.
    pub(super) fn check_opcode(&self, inst: Instruction<'_>, entry: &Entry) -> Check {
        if entry.capabilities().is_empty() || inst.op() == Op::TerminateInvocation {
            self.check_version(inst, "Op", entry)?;
        }
        let is_amd_group = || {
            (Op::GroupIAddNonUniformAMD.0..=Op::GroupSMaxNonUniformAMD.0).contains(&inst.op().0)
                && self.features.has_extension("SPV_AMD_shader_ballot")
        };
        self.check_capabilities(inst, "Op", entry).or_else(|fault| if is_amd_group() { Ok(()) } else { Err(fault) })
    }

    /// Checks an operand that is neither an id nor a literal.
    pub(super) fn check_enumerant(&self, inst: Instruction<'_>, kind: OperandKind, value: u32) -> Check {
        if self.vulkan && (kind, value) == (OperandKind::Decoration, Decoration::FPRoundingMode.0) {
            ensure!(inst, self.has_16_bit_storage(), "in Vulkan, FPRoundingMode needs a capability for 16-bit storage");
        }
        if kind.category() == Category::BitEnum {
            return bits(value).try_for_each(|bit| self.check_entry(inst, kind, bit));
        }
        self.check_entry(inst, kind, value)
    }

    #[inline(always)]
    fn check_entry(&self, inst: Instruction<'_>, kind: OperandKind, value: u32) -> Check {
        let Some(entry) = kind.entry(value) else { return Ok(()) };
        if kind == OperandKind::Capability {
            self.check_environment_takes(inst, entry)?;
        } else if self.is_free(kind, value) {
            return Ok(());
        } else {
            self.check_capabilities(inst, "", entry)?;
        }
        self.check_version(inst, "", entry)
    }

    /// Whether an enumerant may be named without what the grammar asks for.
    fn is_free(&self, kind: OperandKind, value: u32) -> bool {
        match kind {
            // Every `gl_PerVertex` block has these, used or not.
            OperandKind::BuiltIn => is!(BuiltIn(value), BuiltIn: PointSize ClipDistance CullDistance),
            OperandKind::GroupOperation => {
                value <= GroupOperation::ExclusiveScan.0 && self.features.has_extension("SPV_AMD_shader_ballot")
            }
            _ => false,
        }
    }

    #[inline]
    pub fn check_capabilities(&self, inst: Instruction<'_>, prefix: &str, entry: &Entry) -> Check {
        let wanted = entry.capabilities();
        let is_met = wanted.is_empty() || wanted.iter().any(|&capability| self.features.has(capability));
        let names = || wanted.iter().map(|capability| capability.name()).collect::<Vec<_>>().join(" or ");
        ensure!(inst, is_met, "{prefix}{} needs the capability {}", entry.name(), names());
        Ok(())
    }

    #[inline(always)]
    fn check_version(&self, inst: Instruction<'_>, prefix: &str, entry: &Entry) -> Check {
        if let Some(last) = entry.last_version() {
            ensure!(inst, self.version <= last, "{prefix}{} was removed after SPIR-V {last}", entry.name());
        }
        let is_core = entry.first_version().is_some_and(|first| first <= self.version);
        if is_core { Ok(()) } else { self.check_extensions(inst, prefix, entry) }
    }

    fn check_extensions(&self, inst: Instruction<'_>, prefix: &str, entry: &Entry) -> Check {
        if self.features.has_extension_for(entry) {
            return Ok(());
        }
        let version = entry.first_version().map(|first| format!("SPIR-V {first}"));
        let ways: Vec<_> = version.as_deref().into_iter().chain(entry.extensions().map(|name| name as &str)).collect();
        ensure!(inst, ways.is_empty(), "{prefix}{} needs {}", entry.name(), ways.join(" or "));
        Ok(())
    }

    fn check_environment_takes(&self, inst: Instruction<'_>, entry: &Entry) -> Check {
        let capability = Capability(entry.value);
        // Modules for `VK_KHR_spirv_1_4` have never been held to a list, and some in use depend on that.
        let has_list = self.vulkan && self.options.target().version != Version::V1_4;
        let never = is!(capability, Capability: Addresses Linkage Kernel Vector16 Float16Buffer ImageBasic
            ImageReadWrite ImageMipmap Pipes Groups DeviceEnqueue LiteralSampler AtomicStorage ImageRect SampledRect
            GenericPointer SubgroupDispatch NamedBarrier PipeStorage UniformDecoration);
        let taken = !has_list || !never || self.features.has_extension_for(entry);
        ensure!(inst, taken, "Vulkan does not have the capability {capability:?}");
        Ok(())
    }

    pub(super) fn check_extension(&self, inst: Instruction<'_>) -> Check {
        let name = inst.string(1);
        let first = Version::first_for_extension(&name);
        ensure!(inst, self.version >= first, "{name} needs SPIR-V {first}");
        Ok(())
    }
}
