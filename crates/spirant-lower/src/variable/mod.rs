//! Variables and named constants. Each is declared when it is first mentioned.

mod built_in;
mod decorate;
mod library;
mod table;
mod uses;

use spirant_spirv::build::{Id, NO_OPERANDS};
use spirant_spirv::{Capability, Decoration, Op, StorageClass, Version, words};
use spirant_tree::{
    BuiltIn, Flags, InitialValue, LayoutFlags, ModeFlags, Opaque, Precision, Qualifier, Scalar, Storage, TextureKind,
    Type, Value, Variable, VariableId,
};

pub(crate) use self::decorate::Target;
pub(crate) use self::table::Variables;
use crate::lowerer::Lowerer;
use crate::module::Narrow;

impl Lowerer<'_> {
    /// The pointer to a variable, or the value of a constant or of a parameter that is passed by value.
    #[inline]
    pub fn variable(&mut self, variable: VariableId) -> Id {
        if self.variables.id(variable).is_none() {
            let declared = self.as_declared(variable);
            let id = self.declare_variable(variable, &declared);
            self.variables.bind(variable, id);
            self.describe_variable(variable);
        }
        self.variables.id(variable)
    }

    fn declare_variable(&mut self, id: VariableId, variable: &Variable) -> Id {
        if let Some(twin) = self.declared_twin(variable) {
            return twin;
        }
        let declared = match variable.value {
            Some(value) if variable.qualifier.is_constant() => self.named_constant(variable, value),
            _ => self.allocate(id, variable),
        };
        self.decorate_variable(declared, variable);
        declared
    }

    fn allocate(&mut self, id: VariableId, variable: &Variable) -> Id {
        let &Variable { ty, qualifier, .. } = variable;
        let class = self.storage_class(ty, qualifier);
        let pointee = self.qualified_type(qualifier.built_in.and_then(built_in::stored_type).unwrap_or(ty), qualifier);
        self.require_storage(self.narrow_parts(pointee), class, qualifier.storage, self.tree.is_block(ty));
        let initializer = match variable.value {
            Some(InitialValue::Folded(values)) => Some(self.constant(ty, &self.tree[values])),
            _ if self.options.no_link
                && let Some(value) = self.library_initializer(id) =>
            {
                Some(value)
            }
            _ => qualifier
                .has(Flags::NULL_INITIALIZED)
                .then(|| self.module.intern(Op::ConstantNull, pointee, NO_OPERANDS)),
        };

        let pointer = if class == StorageClass::Function {
            self.variables.add_local(id);
            let pointer = self.module.local(pointee, initializer);
            if !qualifier.has(Flags::RESTRICT) {
                self.alias_references(pointer);
            }
            pointer
        } else {
            let ty = self.module.pointer_type(class, pointee);
            let operands = words![class.0, initializer.unwrap_or(Id::NONE)];
            let pointer = self.module.declare(Op::Variable, ty, &operands[..1 + usize::from(initializer.is_some())]);
            self.variables.add_global(id, pointer);
            pointer
        };
        self.name(pointer, if variable.anonymous { "" } else { &self.names[variable.name] });
        pointer
    }

    /// A local variable that the source does not have.
    pub fn temporary(&mut self, ty: Id, precision: Precision, name: Option<&str>) -> Id {
        let pointer = self.module.local(ty, None);
        if let Some(name) = name {
            self.name(pointer, name);
        }
        self.alias_references(pointer);
        self.relax(pointer, precision)
    }

    /// A local variable that holds references must say whether they may alias.
    fn alias_references(&mut self, local: Id) {
        if self.has_mode(ModeFlags::PHYSICAL_ADDRESSES) && self.holds_pointer(self.module.pointee(local)) {
            self.module.decorate(local, Decoration::AliasedPointer, &[]);
        }
    }

    fn holds_pointer(&self, ty: Id) -> bool {
        let ty = self.module.scalar_type(ty);
        match self.module.op_of(ty) {
            Op::TypeStruct => self.module.operand_ids(ty).any(|member| self.holds_pointer(member)),
            op => op == Op::TypePointer,
        }
    }

    fn named_constant(&mut self, variable: &Variable, value: InitialValue) -> Id {
        let id = match value {
            InitialValue::Folded(values) if !variable.qualifier.is_specialization() => {
                return self.folded(variable.ty, values);
            }
            _ if variable.qualifier.built_in == Some(BuiltIn::WorkGroupSize) => {
                let (ty, sizes) = (self.type_id(variable.ty), self.local_size());
                return self.composite_constant(ty, &sizes);
            }
            InitialValue::Folded(values) => match self.tree[values] {
                [value] if variable.ty.is_scalar() => self.specialization_scalar(value),
                _ => self.constant(variable.ty, &self.tree[values]),
            },
            InitialValue::Specialized(node) => self.constant_expression(node),
        };
        self.require_arithmetic(self.narrow_parts(self.module.type_of(id)) & Narrow::STANDARD);
        self.name(id, &self.names[variable.name]);
        id
    }

    /// The value of a constant that sets an execution mode. It has a name only if the code reads it.
    pub fn setting_constant(&mut self, id: VariableId) -> Id {
        let variable = &self.tree[id];
        match (variable.value, self.tree[variable.qualifier.layout].constant_id) {
            (Some(InitialValue::Folded(values)), Some(number)) if self.variables.id(id).is_none() => {
                self.numbered_constant(self.tree[values][0], number)
            }
            _ => self.variable(id),
        }
    }

    fn numbered_constant(&mut self, default: Value, number: u32) -> Id {
        let id = self.specialization_scalar(default);
        self.module.decorate(id, Decoration::SpecId, &[number]);
        id
    }

    /// Constants for the three sizes of a work group.
    pub fn local_size(&mut self) -> [Id; 3] {
        let modes = &self.shader.modes;
        [0, 1, 2].map(|axis| {
            let size = Value::integer(Scalar::U32, modes.local_size[axis].unwrap_or(1).into());
            match modes.local_size_ids[axis] {
                Some(number) => self.numbered_constant(size, number),
                None => self.scalar(size),
            }
        })
    }

    pub fn storage_class(&mut self, ty: Type, qualifier: Qualifier) -> StorageClass {
        let layout = &self.tree[qualifier.layout];
        match self.tree.innermost(ty) {
            Type::Opaque(Opaque::RayQuery | Opaque::HitObjectNv | Opaque::HitObjectExt) => {
                return StorageClass::Private;
            }
            Type::Opaque(Opaque::AtomicCounter) => return StorageClass::AtomicCounter,
            Type::Texture(texture) if texture.kind == TextureKind::Attachment => return StorageClass::TileImageEXT,
            _ => {}
        }
        match qualifier.storage {
            Storage::In => StorageClass::Input,
            Storage::Out => StorageClass::Output,
            Storage::Spirv => StorageClass(layout.storage_class.unwrap_or(0)),
            _ if layout.has(LayoutFlags::TILE_ATTACHMENT) => {
                self.require(Capability::TileShadingQCOM, "SPV_QCOM_tile_shading");
                StorageClass::TileAttachmentQCOM
            }
            _ if self.tree.contains_opaque(ty) && !self.tree.is_block(ty) => StorageClass::UniformConstant,
            _ if layout.has(LayoutFlags::SHADER_RECORD) => StorageClass::ShaderRecordBufferKHR,
            Storage::Buffer if self.has_buffer_class() => {
                self.module.extension_before(Version::V1_3, "SPV_KHR_storage_buffer_storage_class");
                StorageClass::StorageBuffer
            }
            _ if layout.has(LayoutFlags::PUSH_CONSTANT) => StorageClass::PushConstant,
            Storage::Uniform | Storage::Buffer if self.tree.is_block(ty) => StorageClass::Uniform,
            Storage::Uniform | Storage::Buffer | Storage::ResourceHeap | Storage::SamplerHeap => {
                StorageClass::UniformConstant
            }
            Storage::Shared => {
                if self.tree.is_block(ty) {
                    let extension = "SPV_KHR_workgroup_memory_explicit_layout";
                    self.require(Capability::WorkgroupMemoryExplicitLayoutKHR, extension);
                }
                StorageClass::Workgroup
            }
            Storage::Global => StorageClass::Private,
            Storage::Payload => StorageClass::RayPayloadKHR,
            Storage::PayloadIn => StorageClass::IncomingRayPayloadKHR,
            Storage::HitAttribute => StorageClass::HitAttributeKHR,
            Storage::CallableData => StorageClass::CallableDataKHR,
            Storage::CallableDataIn => StorageClass::IncomingCallableDataKHR,
            Storage::HitObjectAttributeNv => StorageClass::HitObjectAttributeNV,
            Storage::HitObjectAttributeExt => StorageClass::HitObjectAttributeEXT,
            Storage::TaskPayload => StorageClass::TaskPayloadWorkgroupEXT,
            Storage::TileImage => StorageClass::TileImageEXT,
            Storage::Temporary
            | Storage::Const
            | Storage::ReadOnly
            | Storage::ParameterIn
            | Storage::ParameterOut
            | Storage::ParameterInOut => StorageClass::Function,
        }
    }
}
