//! Atomics and barriers.

use spirant_spirv::build::Id;
use spirant_spirv::{Capability, MemorySemantics, Op, Scope, StorageClass, Version};
use spirant_tree::intrinsic::{Barrier, Opcodes, atomic_value_count};
use spirant_tree::{Flags, ModeFlags, Opaque, Scalar, Stage, Texture, Type};

use super::Call;
use crate::lowerer::Lowerer;
use crate::operands::Ids;
use crate::place::access_flags;
use crate::problem::Problem;

/// The semantics that only the Vulkan memory model has.
const OF_MEMORY_MODEL: MemorySemantics = MemorySemantics::MakeAvailable
    .union(MemorySemantics::MakeVisible)
    .union(MemorySemantics::OutputMemory)
    .union(MemorySemantics::Volatile);

impl Lowerer<'_> {
    pub(super) fn atomic(&mut self, call: Call, opcodes: Opcodes) -> Id {
        let target = &self.tree[call.arguments[0]];
        let mut place = self.place(call.arguments[0]);
        if place.lanes.len() > 1 && place.lane.is_none() {
            return self.fail(Problem::Inexpressible { what: "an atomic operation on a swizzle" });
        }
        let mut pointer = self.pointer(&mut place);
        let flags = place.flags | access_flags(target.qualifier);
        let mut rest = match target.ty {
            Type::Texture(_) => self.arguments(&call.arguments[1..]),
            _ => self.values(&call.arguments[1..]),
        };

        let value_type = match (call.node.ty, target.ty) {
            (Type::Void, Type::Texture(image)) => Type::Scalar(image.sampled),
            (Type::Void, ty) | (ty, _) => ty,
        };
        self.mark_non_uniform(pointer, flags);
        if let Type::Texture(image) = target.ty {
            pointer = self.texel_pointer((pointer, self.indexed_type(&place)), image, value_type, &mut rest);
            self.mark_non_uniform(pointer, target.qualifier.flags);
        }
        let op = Op(opcodes.of(value_type.scalar()));
        self.require_atomic(op, value_type, target.ty);

        let value_count = atomic_value_count(op);
        let scope = rest.get(value_count).copied().unwrap_or_else(|| self.uint(self.device_scope().0));
        self.require_scope(scope);
        let mut operands = Ids::from_slice(&[pointer, scope]);
        let is_volatile = flags.contains(Flags::VOLATILE) && self.has_mode(ModeFlags::VULKAN_MEMORY_MODEL);
        for pair in 0..value_count.max(1) {
            let mut semantics = match rest.get(value_count + 1 + 2 * pair..) {
                Some(&[storage, order, ..]) => self.joined_semantics(storage, order),
                _ => MemorySemantics::Relaxed,
            };
            if is_volatile {
                semantics |= MemorySemantics::Volatile;
            }
            operands.push(self.semantics(semantics));
        }
        // SPIR-V puts the value to write before the one to compare with.
        operands.extend(rest[..value_count].iter().rev().copied());
        if op == Op::AtomicStore {
            self.module.emit_void(op, &operands);
            return Id::NONE;
        }
        let ty = self.type_id(value_type);
        let mut result = self.module.emit(op, ty, &operands);
        // A counter's decrement gives the new value, and the instruction the old one.
        if op == Op::AtomicIDecrement {
            let one = self.int(1);
            result = self.module.emit(Op::ISub, ty, &[result, one]);
        }
        result
    }

    /// Takes the coordinates and the sample from the start of `operands`.
    fn texel_pointer(
        &mut self,
        (image, image_type): (Id, Id),
        texture: Texture,
        texel: Type,
        operands: &mut Ids,
    ) -> Id {
        let coordinates = operands.remove(0);
        let sample = if texture.is_multisampled() { operands.remove(0) } else { self.uint(0) };
        if self.module.type_op(image) == Op::TypeUntypedPointerKHR {
            let ty = self.module.intern(Op::TypeUntypedPointerKHR, Id::NONE, &[StorageClass::Image.0]);
            return self.module.emit(Op::UntypedImageTexelPointerEXT, ty, &[image_type, image, coordinates, sample]);
        }
        let texel = self.type_id(texel);
        let ty = self.module.pointer_type(StorageClass::Image, texel);
        self.module.emit(Op::ImageTexelPointer, ty, &[image, coordinates, sample])
    }

    fn require_atomic(&mut self, op: Op, ty: Type, target: Type) {
        use Capability as C;
        let for_floats = match op {
            Op::AtomicFAddEXT => Some([C::AtomicFloat16AddEXT, C::AtomicFloat32AddEXT, C::AtomicFloat64AddEXT]),
            Op::AtomicFMinEXT | Op::AtomicFMaxEXT => {
                Some([C::AtomicFloat16MinMaxEXT, C::AtomicFloat32MinMaxEXT, C::AtomicFloat64MinMaxEXT])
            }
            _ => None,
        };
        let is_basic = matches!(op, Op::AtomicLoad | Op::AtomicIIncrement | Op::AtomicIDecrement);
        self.require_capability(match (ty, for_floats) {
            (Type::Vector(..), _) => C::AtomicFloat16VectorNV,
            (Type::Scalar(Scalar::I64 | Scalar::U64), _) => C::Int64Atomics,
            (Type::Scalar(scalar), Some(by_width)) => by_width[scalar.bits() as usize / 32],
            _ if target == Type::Opaque(Opaque::AtomicCounter) && !is_basic => C::AtomicStorageOps,
            _ => return,
        });
        if op == Op::AtomicFAddEXT && ty.is_scalar() {
            self.module.extension("SPV_EXT_shader_atomic_float_add");
        }
    }

    pub(super) fn barrier(&mut self, call: Call, op: Op, Barrier { scope, semantics }: Barrier) -> Id {
        let has_model = self.has_mode(ModeFlags::VULKAN_MEMORY_MODEL);
        let has_workgroups =
            matches!(self.shader.stage, Stage::TessControl | Stage::Compute | Stage::Task | Stage::Mesh);
        if op == Op::ControlBarrier && !has_workgroups && !self.since(Version::V1_3) {
            return self.fail(Problem::Inexpressible { what: "a control barrier in this stage before version 1.3" });
        }
        let mut operands = Ids::new();
        let semantics = if let [scopes @ .., storage, order] = &self.values(call.arguments)[..] {
            for &scope in scopes {
                operands.push(self.module.constant_word(scope).map_or(scope, |word| self.uint(word)));
                self.require_scope(scope);
            }
            self.joined_semantics(*storage, *order)
        } else {
            // The invocations of a patch share only their outputs, which need no semantics outside Vulkan's model.
            let (memory, semantics) = match scope {
                Scope::Workgroup if op == Op::ControlBarrier && self.shader.stage == Stage::TessControl => {
                    match has_model {
                        true => (scope, MemorySemantics::OutputMemory | MemorySemantics::AcquireRelease),
                        false => (Scope::Invocation, MemorySemantics::Relaxed),
                    }
                }
                Scope::Device => (self.device_scope(), semantics),
                _ => (scope, semantics),
            };
            let execution = Some(scope).filter(|_| op != Op::MemoryBarrier);
            operands.extend(execution.into_iter().chain([memory]).map(|scope| self.uint(scope.0)));
            semantics
        };
        operands.push(self.semantics(semantics));
        self.finish_call(call, op, &operands)
    }

    /// The scope of what the source does not give one.
    fn device_scope(&self) -> Scope {
        if self.has_mode(ModeFlags::VULKAN_MEMORY_MODEL) { Scope::QueueFamily } else { Scope::Device }
    }

    fn require_scope(&mut self, scope: Id) {
        match self.module.constant_word(scope).map(Scope) {
            Some(Scope::QueueFamily) => self.require_capability(Capability::VulkanMemoryModel),
            Some(Scope::Device) if self.has_mode(ModeFlags::VULKAN_MEMORY_MODEL) => {
                self.require_capability(Capability::VulkanMemoryModelDeviceScope);
            }
            _ => {}
        }
    }

    fn joined_semantics(&self, storage: Id, order: Id) -> MemorySemantics {
        MemorySemantics(
            [storage, order]
                .map(|id| self.module.constant_word(id).unwrap_or(0))
                .into_iter()
                .fold(0, |all, bits| all | bits),
        )
    }

    fn semantics(&mut self, semantics: MemorySemantics) -> Id {
        if semantics.intersects(OF_MEMORY_MODEL) {
            self.require_capability(Capability::VulkanMemoryModel);
        }
        self.uint(semantics.0)
    }
}
