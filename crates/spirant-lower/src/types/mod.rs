//! The SPIR-V type of each type in the tree.
//!
//! One type of the tree may become several: in a block, arrays have strides, members have offsets and booleans are
//! integers, and an image type includes the format of its variable.

mod heap;
mod opaque;
mod structs;

use hashbrown::HashMap;
use spirant_source::IndexVec;
use spirant_spirv::build::{Id, NO_OPERANDS, Section};
use spirant_spirv::{Capability, Decoration, FPEncoding, Op, StorageClass, words};
use spirant_tree::{ArrayId, Flags, MatrixOrder, NodeId, Packing, Qualifier, Scalar, Size, Storage, StructId, Type};

use self::structs::StructKey;
use crate::lowerer::Lowerer;

#[derive(Default)]
pub(crate) struct Types {
    /// By component type, columns and rows.
    numeric: [[[Id; 4]; 4]; Scalar::ALL.len()],
    structs: HashMap<StructKey, Id>,
    references: IndexVec<StructId, Id>,
    /// References whose pointer type has only been announced.
    pending: Vec<StructId>,
    /// The values of sizes that depend on specialization, so that one expression gives one type.
    sizes: HashMap<NodeId, Id>,
    spacing: HashMap<(Id, u32), u32>,
    has_narrow: bool,
}

impl Types {
    /// Whether any type has components of 8 or 16 bits.
    #[inline]
    pub fn has_narrow(&self) -> bool {
        self.has_narrow
    }

    /// The bits of the stride of an array, or of the offset and the matrix stride of a member.
    pub fn spacing(&self, ty: Id, member: u32) -> u32 {
        self.spacing.get(&(ty, member)).copied().unwrap_or(0)
    }
}

/// What a type takes over from the declaration that it is part of.
#[derive(Clone, Copy)]
pub(crate) struct Setting {
    pub qualifier: Qualifier,
    /// How it is laid out in memory, if the module says so.
    pub packing: Option<Packing>,
    pub matrix: Option<MatrixOrder>,
    /// Whether it is the last member of a buffer, where a run-time array is not an array of descriptors.
    pub ends_buffer: bool,
    /// The block in physical storage that it is in. Each of those has struct types of its own.
    pub referent: Option<StructId>,
}

impl Setting {
    const PLAIN: Self =
        Self { qualifier: Qualifier::TEMPORARY, packing: None, matrix: None, ends_buffer: false, referent: None };

    pub fn is_row_major(&self) -> bool {
        self.matrix == Some(MatrixOrder::RowMajor)
    }
}

impl Lowerer<'_> {
    /// The type of a temporary value.
    #[inline(always)]
    pub fn type_id(&mut self, ty: Type) -> Id {
        self.qualified_type(ty, Qualifier::TEMPORARY)
    }

    /// The type of an expression's value.
    #[inline]
    pub fn node_type(&mut self, node: NodeId) -> Id {
        self.qualified_type(self.tree[node].ty, self.tree[node].qualifier)
    }

    /// The type of something that is declared with this qualifier.
    #[inline(always)]
    pub fn qualified_type(&mut self, ty: Type, qualifier: Qualifier) -> Id {
        match ty {
            Type::Scalar(scalar) => self.numeric_type(scalar, 1, 1),
            Type::Vector(scalar, rows) => self.numeric_type(scalar, 1, rows),
            _ => self.whole_type(ty, qualifier),
        }
    }

    #[inline(never)]
    fn whole_type(&mut self, ty: Type, qualifier: Qualifier) -> Id {
        let id = self.type_in(ty, self.setting(ty, qualifier));
        self.complete_references();
        id
    }

    pub fn setting(&self, ty: Type, qualifier: Qualifier) -> Setting {
        let layout = &self.tree[qualifier.layout];
        let in_memory = matches!(qualifier.storage, Storage::Uniform | Storage::Buffer | Storage::Shared)
            || qualifier.has(Flags::PER_TASK);
        let packing = layout.packing.filter(|packing| packing.is_explicit() && in_memory && self.tree.is_block(ty));
        Setting { qualifier, packing, matrix: layout.matrix, ..Setting::PLAIN }
    }

    pub fn type_in(&mut self, ty: Type, setting: Setting) -> Id {
        let stored = |scalar| if scalar == Scalar::Bool && setting.packing.is_some() { Scalar::U32 } else { scalar };
        match ty {
            Type::Void | Type::String | Type::Function => self.module.void_type(),
            Type::Scalar(scalar) => self.numeric_type(stored(scalar), 1, 1),
            Type::Vector(scalar, rows) => self.numeric_type(stored(scalar), 1, rows),
            Type::Matrix(scalar, columns, rows) => self.numeric_type(scalar, columns, rows),
            Type::Array(array) => self.array_type(array, setting),
            Type::Struct(of) => self.struct_type(of, setting),
            Type::Reference(block) => self.reference_type(block),
            Type::Texture(texture) => self.texture_type(texture, self.tree[setting.qualifier.layout].format),
            Type::Opaque(opaque) => self.opaque_type(opaque),
            Type::Generic(generic) => self.generic_type(generic, self.tree[generic].component.map(stored)),
            Type::Spirv(spelt) => self.spelt_type(spelt),
        }
    }

    #[inline]
    pub fn scalar_type(&mut self, scalar: Scalar) -> Id {
        self.numeric_type(scalar, 1, 1)
    }

    #[inline(always)]
    fn numeric_type(&mut self, scalar: Scalar, columns: u8, rows: u8) -> Id {
        let (column, row) = (usize::from((columns - 1) % 4), usize::from((rows - 1) % 4));
        if self.types.numeric[scalar as usize][column][row].is_none() {
            self.types.numeric[scalar as usize][column][row] = self.declare_numeric_type(scalar, columns, rows);
        }
        self.types.numeric[scalar as usize][column][row]
    }

    #[cold]
    fn declare_numeric_type(&mut self, scalar: Scalar, columns: u8, rows: u8) -> Id {
        let (op, part, count) = match (columns, rows) {
            (1, 1) => return self.declare_scalar_type(scalar),
            (1, _) => (Op::TypeVector, self.scalar_type(scalar), rows),
            _ => (Op::TypeMatrix, self.numeric_type(scalar, 1, rows), columns),
        };
        self.module.intern(op, Id::NONE, &words![part, u32::from(count)])
    }

    fn declare_scalar_type(&mut self, scalar: Scalar) -> Id {
        self.types.has_narrow |= scalar.bits() < 32;
        if scalar.bits() == 64 {
            self.module.capability(if scalar.is_float() { Capability::Float64 } else { Capability::Int64 });
        }
        if let Some((encoding, capability, extension)) = float_encoding(scalar) {
            self.require(capability, extension);
            return self.module.intern(Op::TypeFloat, Id::NONE, &[scalar.bits(), encoding.0]);
        }
        match scalar {
            Scalar::Bool => self.module.intern(Op::TypeBool, Id::NONE, NO_OPERANDS),
            _ if scalar.is_float() => self.module.intern(Op::TypeFloat, Id::NONE, &[scalar.bits()]),
            _ => self.module.intern(Op::TypeInt, Id::NONE, &[scalar.bits(), scalar.is_signed().into()]),
        }
    }

    fn array_type(&mut self, id: ArrayId, setting: Setting) -> Id {
        let tree = self.tree;
        let array = &tree[id];
        let element = self.type_in(array.element, Setting { ends_buffer: false, ..setting });
        let packing = setting.packing.filter(|_| !tree.is_block(array.element));
        let ty = if array.is_unsized() {
            if !setting.ends_buffer {
                self.require_descriptor_indexing(Capability::RuntimeDescriptorArray);
            }
            self.module.declare(Op::TypeRuntimeArray, Id::NONE, &[element])
        } else {
            let operands = [element, self.size(array.length, Scalar::U32)];
            match packing {
                Some(_) => self.module.declare(Op::TypeArray, Id::NONE, &operands),
                None => self.module.intern(Op::TypeArray, Id::NONE, &operands),
            }
        };
        if let Some(packing) = packing {
            let stride = tree.extent(Type::Array(id), packing, setting.is_row_major()).stride;
            self.module.decorate(ty, Decoration::ArrayStride, &[stride]);
            self.types.spacing.insert((ty, 0), stride);
        }
        ty
    }

    /// The constant for a size. A fixed one gets the type `scalar`.
    pub fn size(&mut self, size: Size, scalar: Scalar) -> Id {
        let Some(node) = size.node else { return self.number(scalar, size.value as i32) };
        if let Some(&id) = self.types.sizes.get(&node) {
            return id;
        }
        let id = self.constant_expression(node);
        self.types.sizes.insert(node, id);
        id
    }

    /// Blocks may point to each other, so the pointer type is announced now and declared once the block is.
    fn reference_type(&mut self, block: StructId) -> Id {
        if self.types.references.entry(block).is_none() {
            let id = self.module.reserve();
            self.module.append(
                Section::Globals,
                Op::TypeForwardPointer,
                &words![id, StorageClass::PhysicalStorageBuffer.0],
            );
            self.types.references[block] = id;
            self.types.pending.push(block);
        }
        self.types.references[block]
    }

    pub fn complete_references(&mut self) {
        while let Some(block) = self.types.pending.pop() {
            let ty = Type::Struct(block);
            let pointee =
                self.type_in(ty, Setting { referent: Some(block), ..self.setting(ty, self.tree[block].qualifier) });
            let class = StorageClass::PhysicalStorageBuffer;
            self.module.declare_as(self.types.references[block], Op::TypePointer, Id::NONE, &words![class.0, pointee]);
            self.require_storage(self.narrow_parts(pointee), class, Storage::Buffer, true);
        }
    }
}

/// How a float other than IEEE's is named, and what it needs.
#[rustfmt::skip]
fn float_encoding(scalar: Scalar) -> Option<(FPEncoding, Capability, &'static str)> {
    Some(match scalar {
        Scalar::BFloat16 => (FPEncoding::BFloat16KHR, Capability::BFloat16TypeKHR, "SPV_KHR_bfloat16"),
        Scalar::E5M2 => (FPEncoding::Float8E5M2EXT, Capability::Float8EXT, "SPV_EXT_float8"),
        Scalar::E4M3 => (FPEncoding::Float8E4M3EXT, Capability::Float8EXT, "SPV_EXT_float8"),
        Scalar::E3M2 => (FPEncoding::Float6E3M2EXT, Capability::Float6EXT, "SPV_EXT_ocp_microscaling_types"),
        Scalar::E2M3 => (FPEncoding::Float6E2M3EXT, Capability::Float6EXT, "SPV_EXT_ocp_microscaling_types"),
        Scalar::E2M1 => (FPEncoding::Float4E2M1EXT, Capability::Float4EXT, "SPV_EXT_ocp_microscaling_types"),
        Scalar::UE8M0 => (FPEncoding::Float8UnsignedE8M0EXT, Capability::Float8UnsignedE8M0EXT, "SPV_EXT_ocp_microscaling_types"),
        Scalar::MxInt8 => (FPEncoding::MXInt8EXT, Capability::MXInt8EXT, "SPV_EXT_ocp_microscaling_types"),
        _ => return None,
    })
}
