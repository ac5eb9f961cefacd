//! A description of each type in the module. They are read back from the module, so lowering a type need not know.

use spirant_spirv::build::Id;
use spirant_spirv::{
    DebugBaseTypeAttributeEncoding as Encoding, DebugCompositeType, DebugInfoFlags, Dim, FPEncoding, Op,
    ShaderDebugInfo,
};
use spirant_tree::{Scalar, Struct, Type, Value};

use crate::lowerer::Lowerer;
use crate::operands::Ids;

impl<'a> Lowerer<'a> {
    /// Tells which declaration a struct type of the module stands for.
    #[inline]
    pub fn note_struct(&mut self, id: Id, of: &'a Struct) {
        if self.debug.has_symbols {
            self.debug.structs.insert(id, of);
        }
    }

    /// Describes the types that have been declared since the last call. Parts come before what holds them.
    pub fn describe_new_types(&mut self) {
        while self.debug.has_symbols && self.debug.next_type < self.module.bound() {
            let ty = self.debug.next_type;
            self.debug.next_type = ty.next();
            if let Some(described) = self.describe_type(ty) {
                self.debug.types.insert(ty, described);
            }
        }
    }

    pub(super) fn debug_type(&mut self, ty: Id) -> Id {
        self.describe_new_types();
        self.known_type(ty)
    }

    /// A type that debug information has no form for is a composite without members.
    fn known_type(&mut self, ty: Id) -> Id {
        if let Some(&described) = self.debug.types.get(&ty) {
            return described;
        }
        let described = self.opaque_composite(self.module.op_of(ty).name().trim_start_matches("OpType"));
        self.debug.types.insert(ty, described);
        described
    }

    fn describe_type(&mut self, ty: Id) -> Option<Id> {
        use ShaderDebugInfo as Info;
        let count = self.module.operands(ty).get(1).copied().unwrap_or(0);
        let mut parts = self.module.operand_ids(ty);
        let [first, second] = std::array::from_fn(move |_| parts.next().unwrap_or_default());
        let (instruction, operands): (_, &[Id]) = match self.module.op_of(ty) {
            Op::TypeVoid => return Some(ty),
            Op::TypeBool | Op::TypeInt | Op::TypeFloat => return Some(self.describe_scalar(ty)),
            Op::TypeVector if count <= 4 => (Info::DebugTypeVector, &[self.known_type(first), self.uint(count)]),
            Op::TypeVector => (Info::DebugTypeVectorIdEXT, &[self.known_type(first), self.uint(count)]),
            Op::TypeVectorIdEXT => (Info::DebugTypeVectorIdEXT, &[self.known_type(first), second]),
            Op::TypeMatrix => {
                (Info::DebugTypeMatrix, &[self.known_type(first), self.uint(count), self.scalar(Value::bool(true))])
            }
            Op::TypeCooperativeMatrixKHR => {
                let [scope, rows, columns, usage] = [1, 2, 3, 4].map(|index| self.module.operand_id(ty, index));
                (Info::DebugTypeCooperativeMatrixKHR, &[self.known_type(first), scope, rows, columns, usage])
            }
            Op::TypeArray => (Info::DebugTypeArray, &[self.known_type(first), second]),
            Op::TypeRuntimeArray => (Info::DebugTypeArray, &[self.known_type(first), self.uint(0)]),
            Op::TypePointer => return self.describe_pointer(ty, self.module.operand(ty, 0), second),
            Op::TypeFunction => return Some(self.describe_signature(ty)),
            Op::TypeStruct => return self.debug.structs.get(&ty).copied().map(|of| self.describe_struct(ty, of)),
            Op::TypeImage => return Some(self.opaque_composite(&self.image_name(ty, false))),
            Op::TypeSampledImage => return Some(self.opaque_composite(&self.image_name(first, true))),
            Op::TypeSampler => return Some(self.opaque_composite("sampler")),
            Op::TypeAccelerationStructureKHR => return Some(self.opaque_composite("accelerationStructure")),
            Op::TypeRayQueryKHR => return Some(self.opaque_composite("rayQuery")),
            Op::TypeHitObjectNV => return Some(self.opaque_composite("hitObjectNV")),
            Op::TypeHitObjectEXT => return Some(self.opaque_composite("hitObjectEXT")),
            _ => return None,
        };
        Some(self.intern_debug(instruction, operands))
    }

    fn describe_scalar(&mut self, ty: Id) -> Id {
        let (bits, detail) = (self.module.operand(ty, 0), self.module.operands(ty).get(1).copied());
        let sized = |stem: &str| if bits == 32 { stem.to_owned() } else { format!("{stem}{bits}_t") };
        let (name, bits, encoding) = match (self.module.op_of(ty), detail) {
            (Op::TypeBool, _) => ("bool".to_owned(), 32, Encoding::Boolean),
            (Op::TypeInt, Some(0)) => (sized("uint"), bits, Encoding::Unsigned),
            (Op::TypeInt, _) => (sized("int"), bits, Encoding::Signed),
            (_, None) if bits == 64 => ("double".to_owned(), bits, Encoding::Float),
            (_, None) => (sized("float"), bits, Encoding::Float),
            (_, Some(format)) => (encoded_float_name(FPEncoding(format)).to_owned(), bits, Encoding::Float),
        };
        let mut operands =
            Ids::from_slice(&[self.module.string(&name), self.uint(bits), self.uint(encoding.0), self.uint(0)]);
        operands.extend(detail.filter(|_| encoding == Encoding::Float).map(|format| self.uint(format)));
        self.declare_debug(ShaderDebugInfo::DebugTypeBasic, &operands)
    }

    fn describe_pointer(&mut self, ty: Id, class: u32, pointee: Id) -> Option<Id> {
        let (class, flags) = (self.uint(class), self.uint(0));
        if pointee < ty || self.debug.types.contains_key(&pointee) {
            let pointee = *self.debug.types.get(&pointee)?;
            return Some(self.intern_debug(ShaderDebugInfo::DebugTypePointer, &[pointee, class, flags]));
        }
        // A reference comes before its block, whose description will take this id.
        let block = self.module.reserve();
        self.debug.types.insert(pointee, block);
        self.module.extension("SPV_KHR_relaxed_extended_instruction");
        let operands = self.debug_operands(ShaderDebugInfo::DebugTypePointer, &[block, class, flags]);
        let void = self.module.void_type();
        Some(self.module.declare(Op::ExtInstWithForwardRefsKHR, void, &operands))
    }

    fn describe_signature(&mut self, ty: Id) -> Id {
        let mut operands = Ids::from_slice(&[self.uint(DebugInfoFlags::FlagIsPublic.0)]);
        for (index, part) in self.module.operand_ids(ty).collect::<Ids>().into_iter().enumerate() {
            let is_pointer = index > 0 && self.module.op_of(part) == Op::TypePointer;
            operands.push(self.known_type(if is_pointer { self.module.operand_id(part, 1) } else { part }));
        }
        self.intern_debug(ShaderDebugInfo::DebugTypeFunction, &operands)
    }

    fn describe_struct(&mut self, ty: Id, of: &'a Struct) -> Id {
        let (zero, flags, name) =
            (self.uint(0), self.uint(DebugInfoFlags::FlagIsPublic.0), self.debug_string(&self.names[of.name]));
        let mut operands = self.composite_head(name, name, zero);
        let members: Vec<_> = of.members.iter().filter(|member| self.is_present(member)).collect();
        for (member, stored) in members.into_iter().zip(self.module.operand_ids(ty).collect::<Ids>()) {
            let is_disguised = self.tree.component(member.ty) == Some(Scalar::Bool)
                && self.module.op_of(self.module.scalar_type(stored)) != Op::TypeBool;
            let ty = if is_disguised { self.describe_stored_booleans(member.ty) } else { self.known_type(stored) };
            let (name, location) = (self.debug_string(&self.names[member.name]), self.location_of(member.at));
            let [file, line, column] =
                [self.debug_file(location.file, ""), self.uint(location.line), self.uint(location.column)];
            operands.push(
                self.declare_debug(
                    ShaderDebugInfo::DebugTypeMember,
                    &[name, ty, file, line, column, zero, zero, flags],
                ),
            );
        }
        let id = self.debug.types.get(&ty).copied().unwrap_or_else(|| self.module.reserve());
        let (void, operands) =
            (self.module.void_type(), self.debug_operands(ShaderDebugInfo::DebugTypeComposite, &operands));
        self.module.declare_as(id, Op::ExtInst, void, &operands);
        id
    }

    /// Booleans in a block are stored as integers, but shown as they were declared.
    fn describe_stored_booleans(&mut self, ty: Type) -> Id {
        let (instruction, part, count) = match ty {
            Type::Array(id) => {
                (ShaderDebugInfo::DebugTypeArray, self.tree[id].element, self.size(self.tree[id].length, Scalar::I32))
            }
            Type::Vector(_, size) => (ShaderDebugInfo::DebugTypeVector, Type::BOOL, self.uint(size.into())),
            _ => {
                let boolean = self.scalar_type(Scalar::Bool);
                return self.debug.types.get(&boolean).copied().unwrap_or_else(|| self.describe_scalar(boolean));
            }
        };
        let part = self.describe_stored_booleans(part);
        self.intern_debug(instruction, &[part, count])
    }

    /// The operands of a composite before its members.
    fn composite_head(&mut self, name: Id, linkage_name: Id, size: Id) -> Ids {
        let (tag, flags) = (self.uint(DebugCompositeType::Structure.0), self.uint(DebugInfoFlags::FlagIsPublic.0));
        let [file, line, column] = self.debug_position();
        Ids::from_slice(&[name, tag, file, line, column, self.debug.unit, linkage_name, size, flags])
    }

    fn opaque_composite(&mut self, name: &str) -> Id {
        let [name, linkage_name] = [name, &format!("@{name}")].map(|text| self.module.string(text));
        let size = self.intern_debug(ShaderDebugInfo::DebugInfoNone, &[]);
        let operands = self.composite_head(name, linkage_name, size);
        self.declare_debug(ShaderDebugInfo::DebugTypeComposite, &operands)
    }

    /// What shading languages call an image type, such as `usampler2DArray`.
    fn image_name(&self, image: Id, has_sampler: bool) -> String {
        let texel = self.module.operand_id(image, 0);
        let [dim, depth, arrayed, multisampled, sampled] =
            [1, 2, 3, 4, 5].map(|index| self.module.operand(image, index));
        let when = |holds: bool, word| if holds { word } else { "" };
        let prefix = match (self.module.op_of(texel), self.module.operand(texel, 1)) {
            (Op::TypeInt, 0) => "u",
            (Op::TypeInt, _) => "i",
            _ => when(self.module.operand(texel, 0) != 32, "f"),
        };
        let bits = Some(self.module.operand(texel, 0))
            .filter(|&bits| bits != 32)
            .map_or(String::new(), |bits| bits.to_string());
        let kind = if has_sampler {
            "sampler"
        } else if sampled == 2 {
            "image"
        } else {
            "texture"
        };
        let (kind, dim) = match Dim(dim) {
            Dim::Dim1D => (kind, "1D"),
            Dim::Dim2D => (kind, "2D"),
            Dim::Dim3D => (kind, "3D"),
            Dim::Cube => (kind, "Cube"),
            Dim::Rect => (kind, "2DRect"),
            Dim::Buffer => (kind, "Buffer"),
            Dim::SubpassData => ("subpassInput", ""),
            _ => ("attachmentEXT", ""),
        };
        [
            prefix,
            &bits,
            kind,
            dim,
            when(multisampled == 1, "MS"),
            when(arrayed == 1, "Array"),
            when(depth == 1, "Shadow"),
        ]
        .concat()
    }
}

fn encoded_float_name(encoding: FPEncoding) -> &'static str {
    match encoding {
        FPEncoding::BFloat16KHR => "bfloat16_t",
        FPEncoding::Float8E5M2EXT => "floate5m2_t",
        FPEncoding::Float8E4M3EXT => "floate4m3_t",
        FPEncoding::Float6E3M2EXT => "floate3m2_t",
        FPEncoding::Float6E2M3EXT => "floate2m3_t",
        FPEncoding::Float4E2M1EXT => "floate2m1_t",
        FPEncoding::Float8UnsignedE8M0EXT => "floatue8m0_t",
        _ => "floatmxint8_t",
    }
}
