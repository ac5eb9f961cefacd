//! Which types may be kept in which storage (GLSL 4.60, 4.1.7 and 4.3).

use spirant_source::{Name, Pos};
use spirant_tree::*;

use crate::Ext;
use crate::check::problems::*;
use crate::check::{Checker, Rules};

impl Checker {
    /// Opaque types, references and narrow numbers each live only in some kinds of storage.
    pub(super) fn check_storage_of_type(&mut self, at: Pos, name: Name, ty: Type, qualifier: Qualifier) {
        let storage = qualifier.storage;
        self.rules().check_opaque_storage(at, name, ty, qualifier);
        if storage == Storage::Const && self.tree.contains(ty, Type::is_reference) {
            self.report(at, ConstReference);
        }
        if !storage.is_uniform_or_buffer() {
            self.rules().need_arithmetic(at, ty, |narrow| {
                format!("qualifier: {} types can only be in uniform block or buffer storage", narrow.name())
            });
        }
        self.rules().check_storage_floats(at, ty, storage);
        if storage == Storage::Shared && self.tree.contains(ty, |part| self.tree.is_cooperative_matrix(part)) {
            self.report(at, SharedCooperativeMatrix);
        }
        if let Some(id) = self.tree.struct_of(ty).filter(|_| self.context.is_es() && storage == Storage::In) {
            let is_arrayed = self.is_arrayed_io(qualifier);
            if self.tree.contains(if is_arrayed { Type::Struct(id) } else { ty }, Type::is_array) {
                self.report(
                    at,
                    EsInputStruct {
                        name: self.tree[id].name,
                        classic_kind: if is_arrayed { "per vertex " } else { "" },
                        held: "array",
                    },
                );
            }
            if self.tree.contains(ty, |part| part.is_struct() && part != Type::Struct(id)) {
                self.report(at, EsInputStruct { name: self.tree[id].name, classic_kind: "", held: "struct" });
            }
        }
        if !ty.is_array() {
            self.rules().check_heap_variable(at, name, ty, qualifier);
        }
    }
}

impl Rules<'_> {
    fn check_storage_floats(&mut self, at: Pos, ty: Type, storage: Storage) {
        type Family = (&'static str, fn(Scalar) -> bool);
        const FAMILIES: [Family; 3] = [
            ("bfloat16", |scalar| scalar == Scalar::BFloat16),
            ("fp8", |scalar| matches!(scalar, Scalar::E5M2 | Scalar::E4M3)),
            ("microscaling", |scalar| scalar >= Scalar::E2M1),
        ];
        if storage.is_varying() {
            for (family, is_member) in FAMILIES {
                if self.tree.contains_scalar(ty, is_member) {
                    self.report(at, StorageFloatVarying { family });
                }
            }
        } else if !matches!(storage, Storage::Temporary | Storage::Global | Storage::Const)
            && self.tree.contains_scalar(ty, |scalar| scalar.bits() < 8)
        {
            self.report(at, SubByteStorage);
        }
    }

    fn check_opaque_storage(&mut self, at: Pos, name: Name, ty: Type, qualifier: Qualifier) {
        let (storage, element) = (qualifier.storage, self.tree.innermost(ty));
        if let Type::Texture(texture) = element {
            self.check_external_sampler(at, texture);
        }
        let is_bindless = self.context.enabled(Ext::ARB_bindless_texture);
        let holds = |test: fn(Type) -> bool| element.is_struct() && self.tree.contains(element, test);
        let holds_texture = holds(|part| matches!(part, Type::Texture(_)));
        let holds_counter = holds(|part| part == Type::Opaque(Opaque::AtomicCounter));
        let holds_structure = holds(|part| part == Type::Opaque(Opaque::AccelerationStructure));
        let (holds_hit_nv, holds_hit) = (
            holds(|part| part == Type::Opaque(Opaque::HitObjectNv)),
            holds(|part| part == Type::Opaque(Opaque::HitObjectExt)),
        );
        let spelt = Spelt::Basic(ty);
        let problem = match element {
            Type::Opaque(Opaque::HitObjectNv | Opaque::HitObjectExt)
                if matches!(storage, Storage::Global | Storage::Temporary) =>
            {
                return;
            }
            Type::Opaque(Opaque::HitObjectNv) => HitObjectStorage { ty: "hitObjectNV", name },
            Type::Opaque(Opaque::HitObjectExt) => HitObjectStorage { ty: "hitObjectEXT", name },
            _ if holds_hit_nv || holds_hit => {
                let holder = self.tree.struct_of(ty).map_or(Name::EMPTY, |id| self.tree[id].name);
                self.report(
                    at,
                    StructHoldsHitObject { holder, name, held: if holds_hit { "hitObjectEXT" } else { "hitObjectNV" } },
                );
                return;
            }
            _ if storage == Storage::Uniform => return,
            Type::Texture(Texture { kind: TextureKind::Attachment, .. }) if storage != Storage::TileImage => {
                AttachmentStorage { ty: spelt, name }
            }
            Type::Texture(_) if is_bindless || storage == Storage::TileImage => return,
            Type::Texture(_) => OpaqueStorage { ty: spelt, name, classic_kind: "sampler/image types" },
            Type::Opaque(Opaque::AtomicCounter) => OpaqueStorage { ty: spelt, name, classic_kind: "atomic_uints" },
            Type::Opaque(Opaque::AccelerationStructure) => {
                OpaqueStorage { ty: spelt, name, classic_kind: "accelerationStructureNV" }
            }
            _ if self.tree.generic_kind(element) == Some(GenericKind::Tensor) => TensorStorage { ty: spelt, name },
            _ if holds_texture && !is_bindless => StructHoldsOpaque { ty: spelt, name, held: "a sampler or image" },
            _ if holds_counter => StructHoldsOpaque { ty: spelt, name, held: "an atomic_uint" },
            _ if holds_structure => StructHoldsOpaque { ty: spelt, name, held: "an accelerationStructureNV" },
            _ => return,
        };
        self.report(at, problem);
    }

    fn check_external_sampler(&mut self, at: Pos, texture: Texture) {
        if texture.flags.contains(TextureFlags::EXTERNAL) {
            let extension = if self.context.version < 300 {
                Ext::OES_EGL_image_external
            } else {
                Ext::OES_EGL_image_external_essl3
            };
            self.context.need_extension(at, extension, "samplerExternalOES");
        }
    }

    /// Vulkan has no uniforms outside blocks but opaque ones, and SPIR-V for OpenGL needs their locations.
    pub(super) fn check_loose_uniform(&mut self, at: Pos, name: Name, ty: Type, qualifier: Qualifier) {
        let is_data = |part: Type| {
            !part.is_array() && !part.is_struct() && !self.tree.is_opaque(part) && !matches!(part, Type::Spirv(_))
        };
        if !self.context.is_spirv() || !self.tree.contains(ty, is_data) {
            return;
        }
        if self.context.is_vulkan() && !self.context.is_relaxed_vulkan() {
            self.report(at, LooseUniform { name })
                .note("put it in one, as in `layout(binding = 0) uniform Settings { ... };`");
        }
        let is_placed = self.tree[qualifier.layout].location.is_some() || self.context.sequel.assigns_locations;
        if self.context.is_opengl_spirv() && !is_placed {
            self.report(at, UniformWithoutLocation { name });
        }
    }
}
