//! The types of a reflection. A structure is described once, and referred to by its id.

use hashbrown::{HashMap, HashSet};
use spirant_spirv::decode::Type as Declared;
use spirant_spirv::read::ReadError;
use spirant_spirv::{Class, Decoration, Op, StorageClass, reflect};

use super::object::Object;
use crate::{Length, Shader, Target, Type};

pub struct Types<'s> {
    shader: &'s Shader,
    /// In the order of the module.
    ids: Vec<u32>,
    /// As GLSL spells them.
    names: HashMap<u32, String>,
}

impl<'s> Types<'s> {
    pub fn new(shader: &'s Shader) -> Result<Self, ReadError> {
        let types = shader.globals().filter(|(_, definition)| definition.op().class() == Class::TypeDeclaration);
        let ids: Vec<_> = types.map(|(id, _)| id).collect();
        let respell = |name: String| {
            name.strip_suffix("textureBuffer").map(|start| format!("{start}samplerBuffer")).unwrap_or(name)
        };
        let names = reflect::type_names(&shader.index.module, &ids)?.into_iter().map(respell);
        let names = ids.iter().copied().zip(names).collect();
        Ok(Self { shader, ids, names })
    }

    /// What stands for a type that is no array or pointer.
    pub fn reference(&self, id: u32) -> String {
        match self.shader.declared(id) {
            Declared::Struct { .. } => format!("_{id}"),
            Declared::AccelerationStructure => "accelerationStructureNV".into(),
            _ => self.names.get(&id).cloned().unwrap_or_default(),
        }
    }

    /// The structures, and then what buffer references and arrays of them lead to.
    pub fn describe_all(&self) -> Object {
        let is_struct = |&id: &u32| self.shader.definition(id).is_some_and(|one| one.op() == Op::TypeStruct);
        let reached = self.ids.iter().filter_map(|&id| self.behind_reference(id));
        let mut seen = HashSet::new();
        let described = self.ids.iter().copied().filter(is_struct).chain(reached).filter(|&id| seen.insert(id));
        let described = described.filter_map(|id| Some((id, self.describe(id)?)));
        described.fold(Object::default(), |all, (id, one)| all.with_object(format!("_{id}"), one))
    }

    fn behind_reference(&self, id: u32) -> Option<u32> {
        let inner = self.shader.inner_type(id)?;
        (self.shader.ty(id)?.class == Some(StorageClass::PhysicalStorageBuffer)).then_some(inner)
    }

    fn describe(&self, id: u32) -> Option<Object> {
        let ty = self.shader.ty(id)?;
        let name = match self.shader.name(ty.element) {
            name if name.is_empty() => self.reference(ty.element),
            name => name.into(),
        };
        let object = Object::default().with("name", name);
        let Some(inner) = self.shader.inner_type(id) else {
            let members = (0..).zip(&ty.members).filter_map(|(member, &ty)| self.member(Target(id, Some(member)), ty));
            return Some(object.with_list("members", members.collect()));
        };
        let object = if self.is_pointer(id) { object } else { with_lengths(object, &ty) };
        let object = object.with("type", format!("_{inner}"));
        let object = object.with_some("array_stride", self.shader.decoration(id, Decoration::ArrayStride));
        Some(object.with_flag("physical_pointer", self.is_pointer(id)))
    }

    fn member(&self, member: Target, id: u32) -> Option<Object> {
        let shader = self.shader;
        let ty = shader.ty(id)?;
        let name = match shader.name(member) {
            name if name.is_empty() => format!("_m{}", member.1?),
            name => name.into(),
        };
        let reference =
            self.behind_reference(id).map_or_else(|| self.reference(ty.element), |inner| format!("_{inner}"));
        let object = Object::default().with("name", name).with("type", reference);
        let object = if self.is_pointer(id) { object } else { with_lengths(object, &ty) };
        let object = object
            .with_some("location", shader.decoration(member, Decoration::Location))
            .with_some("offset", shader.decoration(member, Decoration::Offset))
            .with_some("array_stride", shader.decoration(id, Decoration::ArrayStride))
            .with_some("matrix_stride", shader.decoration(member, Decoration::MatrixStride))
            .with_flag("row_major", shader.has(member, Decoration::RowMajor));
        Some(object.with_flag("physical_pointer", self.is_pointer(id)))
    }

    fn is_pointer(&self, id: u32) -> bool {
        matches!(self.shader.declared(id), Declared::Pointer { .. })
    }
}

pub fn with_lengths(object: Object, ty: &Type) -> Object {
    if ty.lengths.is_empty() {
        return object;
    }
    let words: Vec<_> = ty.lengths.iter().map(|length| length.word()).collect();
    let are_literal: Vec<_> = ty.lengths.iter().map(|length| matches!(length, Length::Literal(_))).collect();
    object.with("array", words).with("array_size_is_literal", are_literal)
}
