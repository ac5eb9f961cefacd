//! From the memory model of GLSL to that of Vulkan, in which each access says what its variable said before.

mod sharing;
mod volatile;

use spirant_ir::view::{self, Atomic, AtomicCompareExchange, ControlBarrier, CopyMemory, Glsl, MemoryBarrier, View};
use spirant_ir::{Build, Draft, Id, Module, Section};
use spirant_spirv::{
    Capability, Decoration, ExecutionModel, ImageOperands, MemoryAccess, MemoryModel, MemorySemantics, Op, OperandKind,
    Scope, Std450, StorageClass, Version,
};

use self::sharing::{Sharing, Traits};
pub use self::volatile::spread_volatile;
use crate::interface::entry_points;
use crate::rewrite::{Code, rewrite_each};

/// A module with another model than `GLSL450` stays as it is. One that is upgraded gets SPIR-V 1.3, if it has less.
pub fn upgrade_memory_model(module: &mut Module) {
    let Some((declaration, view::MemoryModel { addressing, memory: MemoryModel::GLSL450 })) = stated_model(module)
    else {
        return;
    };
    module.rewrite(declaration, Draft::memory_model(addressing, MemoryModel::Vulkan));
    module.require(Capability::VulkanMemoryModel);
    module.version = module.version.max(Version::V1_3);
    if module.version < Version::V1_5 {
        module.require_extension("SPV_KHR_vulkan_memory_model");
    }
    let sharing = Sharing::new(module);
    let is_shared = |module: &Module, id| module.args(id).any(|used| !sharing.of(module, used).is_empty());
    rewrite_each(module, is_shared, spell_out_accesses);
    let orders_outputs = entry_points(module).any(|entry| entry.model == ExecutionModel::TessellationControl);
    rewrite_each(
        module,
        |_, _| true,
        |code, id| {
            mark_accesses(code.module, &sharing, id);
            restate_synchronization(code.module, &sharing, id, orders_outputs);
            id
        },
    );
    module.remove_decorations(&[Decoration::Coherent, Decoration::Volatile]);
}

fn stated_model(module: &Module) -> Option<(Id, view::MemoryModel)> {
    module.section(Section::MemoryModel).iter().find_map(|&id| Some((id, module.get(id)?)))
}

/// Makes loads and stores of the instructions that access memory besides other work, or twice.
fn spell_out_accesses(code: &mut Code<'_>, id: Id) -> Id {
    match code.module.view(id) {
        View::CopyMemory(CopyMemory { target, source, access }) if code.module.held_type(source).is_some() => {
            let sides = [access.source, access.target].map(|it| (it.mask & MemoryAccess::Volatile, it.alignment()));
            let load = code.load(source);
            let store = code.add(Id::NONE, Draft::store(target, load));
            for (id, (volatile, alignment)) in [load, store].into_iter().zip(sides) {
                let aligned = alignment.map(|bytes| (MemoryAccess::Aligned, Some(bytes.into())));
                for (bit, parameter) in aligned.into_iter().chain((!volatile.is_empty()).then_some((volatile, None))) {
                    code.module.set_mask_bit(id, OperandKind::MemoryAccess, bit.0, parameter);
                }
            }
            Id::NONE
        }
        View::Glsl(Glsl { function: function @ (Std450::Modf | Std450::Frexp), arguments }) => {
            let [value, pointer] = [0, 1].map(|index| arguments.get(index).unwrap_or_default());
            let types = [code.type_of(id), code.module.held_type(pointer).unwrap_or_default()];
            let ty = code.module.struct_type(&types);
            let function = if function == Std450::Modf { Std450::ModfStruct } else { Std450::FrexpStruct };
            let both = code.math_as(ty, function, &[value]);
            let second = code.part(both, 1);
            code.store(pointer, second);
            code.part(both, 0)
        }
        _ => id,
    }
}

/// The bits of a mask that make an access volatile, let it be ordered, and make it available or visible.
struct Bits {
    kind: OperandKind,
    volatile: u32,
    non_private: u32,
    shared: u32,
}

impl Bits {
    fn of(op: Op) -> Option<Self> {
        let memory = |shared: MemoryAccess| Self {
            kind: OperandKind::MemoryAccess,
            volatile: MemoryAccess::Volatile.0,
            non_private: MemoryAccess::NonPrivatePointer.0,
            shared: shared.0,
        };
        let texel = |shared: ImageOperands| Self {
            kind: OperandKind::ImageOperands,
            volatile: ImageOperands::VolatileTexel.0,
            non_private: ImageOperands::NonPrivateTexel.0,
            shared: shared.0,
        };
        Some(match op {
            Op::Load | Op::CooperativeMatrixLoadKHR | Op::CooperativeMatrixLoadNV => {
                memory(MemoryAccess::MakePointerVisible)
            }
            Op::Store | Op::CooperativeMatrixStoreKHR | Op::CooperativeMatrixStoreNV => {
                memory(MemoryAccess::MakePointerAvailable)
            }
            Op::ImageRead | Op::ImageSparseRead => texel(ImageOperands::MakeTexelVisible),
            Op::ImageWrite => texel(ImageOperands::MakeTexelAvailable),
            _ => return None,
        })
    }
}

fn mark_accesses(module: &mut Module, sharing: &Sharing, id: Id) {
    // A copy that is left has one mask for its target and its source.
    let accesses: &[Op] = match module[id].op {
        Op::CopyMemory | Op::CopyMemorySized => &[Op::Store, Op::Load],
        op => &[op],
    };
    for (position, bits) in accesses.iter().filter_map(|&op| Bits::of(op)).enumerate() {
        let accessed = module.args(id).nth(position).unwrap_or_default();
        mark_access(module, id, accessed, sharing.of(module, accessed), &bits);
    }
}

fn mark_access(module: &mut Module, id: Id, accessed: Id, traits: Traits, bits: &Bits) {
    use StorageClass as Class;
    let scope = match module.storage_class(accessed) {
        // What is said of an image is said of its texels, not of its handle.
        Some(Class::UniformConstant) => return,
        Some(Class::Workgroup) => Some(Scope::Workgroup),
        None | Some(Class::Uniform | Class::StorageBuffer | Class::PhysicalStorageBuffer) => Some(Scope::QueueFamily),
        Some(_) => None,
    };
    if traits.contains(Traits::VOLATILE) {
        module.set_mask_bit(id, bits.kind, bits.volatile, None);
    }
    // What is volatile is coherent too (GLSL 4.60, 4.10).
    if let Some(scope) = scope.filter(|_| !traits.is_empty()) {
        let scope = module.uint(scope.0);
        module.set_mask_bit(id, bits.kind, bits.shared, Some(scope.into()));
        module.set_mask_bit(id, bits.kind, bits.non_private, None);
    }
}

/// `orders_outputs` is for the barrier of a tessellation control shader, which did so without saying it.
fn restate_synchronization(module: &mut Module, sharing: &Sharing, id: Id, orders_outputs: bool) {
    use MemorySemantics as Order;
    let volatile = |pointer| match sharing.of(module, pointer).contains(Traits::VOLATILE) {
        true => Order::Volatile,
        false => Order::None,
    };
    let mut operands: Vec<Id> = module.args(id).collect();
    // Where the memory scope is, how many semantics follow it, and what they gain.
    let (at, count, added) = match module.view(id) {
        View::Atomic(Atomic { pointer, .. }) => (1, 1, volatile(pointer)),
        View::AtomicCompareExchange(AtomicCompareExchange { pointer, .. }) => (1, 2, volatile(pointer)),
        View::ControlBarrier(ControlBarrier { .. }) if orders_outputs => (1, 1, Order::OutputMemory),
        View::ControlBarrier(ControlBarrier { .. }) => (1, 1, Order::None),
        View::MemoryBarrier(MemoryBarrier { .. }) => (0, 1, Order::None),
        _ => return,
    };
    // `Device` needs a feature of its own in the new model, and meant no more than `QueueFamily` in the old one.
    match module.index(operands[at]).map(Scope) {
        Some(Scope::Device) => operands[at] = module.uint(Scope::QueueFamily.0),
        Some(Scope::Invocation) if added == Order::OutputMemory => operands[at] = module.uint(Scope::Workgroup.0),
        _ => {}
    }
    for (position, semantics) in operands[at + 1..=at + count].iter_mut().enumerate() {
        let Some(old) = module.index(*semantics).map(MemorySemantics) else { continue };
        let strongest = match module[id].op {
            Op::AtomicStore => Order::Release,
            op if op == Op::AtomicLoad || position == 1 => Order::Acquire,
            _ => Order::AcquireRelease,
        };
        let mut new = MemorySemantics(old.0 & !Order::SequentiallyConsistent.0) | added;
        let is_ordered = new.intersects(Order::Acquire | Order::Release | Order::AcquireRelease);
        if old.contains(Order::SequentiallyConsistent) || added == Order::OutputMemory && !is_ordered {
            new |= strongest;
        }
        if new != old {
            *semantics = module.uint(new.0);
        }
    }
    module.rewrite(id, Draft::new(module[id].op, operands));
}
