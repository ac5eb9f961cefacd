//! Types as glslang prints them in dumps and messages.

use std::fmt::Write;

use spirant_source::Names;
use spirant_tree::{
    Array, Generic, GenericKind, LayoutFlags, Opaque, Precision, Qualifier, Scalar, TextureKind, Tree, Type,
};

use super::qualifier::push_qualifier;
use super::source::generic_keyword;
use super::{classic_precision, push_integer, scalar_name, scalar_prefix, texture_name};
use crate::builtin::variable::dump_name;

/// A struct that holds the one before it twice has an exponentially long spelling, which is cut off here.
const LONGEST_SPELLING: usize = 1 << 20;

/// ` temp highp 3-component vector of float`.
pub fn classic_type(tree: &Tree, names: &Names, ty: Type, qualifier: Qualifier) -> String {
    TypeStyle::CLASSIC.spell(tree, names, ty, qualifier)
}

/// ` temp highp vec3`, as `--enhanced-msgs` has it.
pub fn enhanced_type(tree: &Tree, names: &Names, ty: Type, qualifier: Qualifier) -> String {
    TypeStyle::ENHANCED.spell(tree, names, ty, qualifier)
}

/// What is left of a type without its shape: `float`, `sampler2D`, `structure`, `block`.
pub fn classic_basic_type(tree: &Tree, ty: Type) -> String {
    match tree.texture_of(ty) {
        Some(texture) if texture.kind != TextureKind::Sampler => texture_name(texture),
        Some(_) => "sampler".into(),
        None => classic_type_class(tree, ty).into(),
    }
}

/// Like [`classic_basic_type`], but every sampler, texture and image is a `sampler/image`.
pub fn classic_type_class(tree: &Tree, ty: Type) -> &'static str {
    match tree.innermost(ty) {
        Type::Void => "void",
        Type::Scalar(scalar) | Type::Vector(scalar, _) | Type::Matrix(scalar, ..) => scalar_name(scalar),
        Type::Struct(id) if tree[id].is_block => "block",
        Type::Struct(_) => "structure",
        Type::Reference(_) => "reference",
        Type::Texture(_) => "sampler/image",
        Type::Opaque(Opaque::AtomicCounter) => "atomic_uint",
        Type::Opaque(Opaque::AccelerationStructure) => "accelerationStructureNV",
        Type::Opaque(Opaque::RayQuery) => "rayQueryEXT",
        Type::Generic(id) => tree[id].component.map_or(generic_keyword(&tree[id]), scalar_name),
        Type::Spirv(_) => "spirv_type",
        Type::String => "string",
        Type::Opaque(_) | Type::Function | Type::Array(_) => "unknown type",
    }
}

/// Which parts of a qualified type are printed, and in which notation.
#[derive(Clone, Copy, Debug)]
pub struct TypeStyle<'a> {
    /// Close to source, as in `vec2 uv[2]`, and not in words.
    pub as_source: bool,
    pub qualifier: bool,
    pub precision: bool,
    pub ty: bool,
    /// In source notation, what is declared and what its struct is called.
    pub name: &'a str,
    pub struct_name: &'a str,
}

impl TypeStyle<'_> {
    pub const CLASSIC: Self =
        Self { as_source: false, qualifier: true, precision: true, ty: true, name: "", struct_name: "" };
    pub const ENHANCED: Self = Self { as_source: true, ..Self::CLASSIC };
    /// ` vec3`.
    pub const BARE: Self = Self { qualifier: false, precision: false, ..Self::ENHANCED };

    pub fn spell(self, tree: &Tree, names: &Names, ty: Type, qualifier: Qualifier) -> String {
        let mut text = String::new();
        self.push(tree, names, ty, qualifier, &mut text);
        text
    }

    pub fn push(self, tree: &Tree, names: &Names, ty: Type, qualifier: Qualifier, text: &mut String) {
        Speller { tree, names, limit: text.len() + LONGEST_SPELLING, text }.qualified(self, ty, qualifier);
    }
}

struct Speller<'a> {
    tree: &'a Tree,
    names: &'a Names,
    text: &'a mut String,
    limit: usize,
}

impl Speller<'_> {
    fn word(&mut self, word: &str) {
        self.text.push(' ');
        self.text.push_str(word);
    }

    fn size(&mut self, before: char, size: u8) {
        self.text.push(before);
        push_integer(size, self.text);
    }

    fn basic_type(&mut self, ty: Type) {
        match ty {
            Type::Texture(_) => self.word(&classic_basic_type(self.tree, ty)),
            _ => self.word(classic_type_class(self.tree, ty)),
        }
    }

    fn qualified(&mut self, style: TypeStyle, ty: Type, qualifier: Qualifier) {
        if style.qualifier {
            push_qualifier(self.tree, self.names, qualifier, self.text);
        }
        let precision = if style.precision { qualifier.precision } else { Precision::None };
        match (style.ty, style.as_source) {
            (false, _) => {}
            (true, false) => self.in_words(style, ty, Qualifier { precision, ..qualifier }),
            (true, true) => self.as_source(style, ty, precision),
        }
    }

    fn precision(&mut self, precision: Precision) {
        if precision != Precision::None {
            self.word(classic_precision(precision));
        }
    }

    fn in_words(&mut self, style: TypeStyle, ty: Type, qualifier: Qualifier) {
        for (depth, array) in self.tree.dimensions(ty).enumerate() {
            self.dimension_in_words(array, depth == 0);
        }
        let ty = self.tree.innermost(ty);
        if let Some(generic) = self.tree.generic(ty) {
            self.generic(generic);
        }
        self.precision(qualifier.precision);
        match ty {
            Type::Vector(_, size) => {
                self.size(' ', size);
                self.text.push_str("-component vector of");
            }
            Type::Matrix(_, columns, rows) => {
                self.size(' ', columns);
                self.size('X', rows);
                self.text.push_str(" matrix of");
            }
            _ => {}
        }
        self.basic_type(ty);
        if let Some(meaning) = qualifier.built_in {
            self.word(dump_name(meaning));
        } else if style.name.is_empty() && self.is_in_heap(ty, qualifier) {
            self.word("unknown built-in variable");
        }
        self.members(style, ty);
    }

    fn is_in_heap(&self, ty: Type, qualifier: Qualifier) -> bool {
        let layout = &self.tree[qualifier.layout];
        let is_member = layout.has(LayoutFlags::BUFFER_TYPE) || layout.heap_offset.is_some();
        qualifier.storage.is_heap() && self.tree.is_block(ty) || layout.has(LayoutFlags::DESCRIPTOR_HEAP) && !is_member
    }

    fn dimension_in_words(&mut self, array: &Array, is_outermost: bool) {
        _ = match array.length.value {
            0 if !is_outermost => write!(self.text, " unsized-element array of"),
            0 if array.variably_indexed => write!(self.text, " runtime-sized array of"),
            0 => write!(self.text, " unsized {}-element array of", array.implicit_length.max(1) as i32),
            length => write!(self.text, " {}-element array of", length as i32),
        };
    }

    fn generic(&mut self, generic: &Generic) {
        if !matches!(generic.kind, GenericKind::CooperativeMatrixNv | GenericKind::Tensor) {
            self.word(generic_keyword(generic));
        }
        let arguments: Vec<_> = generic.arguments.iter().map(|size| (size.value as i32).to_string()).collect();
        _ = write!(self.text, "<{}>", arguments.join(", "));
    }

    fn as_source(&mut self, style: TypeStyle, ty: Type, precision: Precision) {
        self.precision(precision);
        let innermost = self.tree.innermost(ty);
        let prefix = |scalar| match scalar {
            Scalar::Bool | Scalar::I32 | Scalar::U32 | Scalar::F64 => scalar_prefix(scalar),
            _ => "",
        };
        match innermost {
            Type::Vector(scalar, size) => _ = write!(self.text, " {}vec{size}", prefix(scalar)),
            Type::Matrix(scalar, columns, rows) => _ = write!(self.text, " {}mat{columns}x{rows}", prefix(scalar)),
            Type::Struct(_) => self.word(style.struct_name),
            _ => self.basic_type(innermost),
        }
        self.members(style, innermost);
        if !style.name.is_empty() {
            self.word(style.name);
        }
        for (depth, array) in self.tree.dimensions(ty).enumerate() {
            _ = match array.length.value {
                0 if depth > 0 || array.variably_indexed => write!(self.text, "[]"),
                0 => write!(self.text, "[{}]", array.implicit_length.max(1)),
                length => write!(self.text, "[{length}]"),
            };
        }
    }

    fn members(&mut self, style: TypeStyle, ty: Type) {
        let Type::Struct(id) = ty else { return };
        self.text.push('{');
        for (index, member) in self.tree[id].members.iter().filter(|member| !member.hidden).enumerate() {
            if self.text.len() > self.limit {
                break;
            }
            if index > 0 {
                self.text.push_str(", ");
            }
            let name = &self.names[member.name];
            self.qualified(TypeStyle { name, struct_name: "", ..style }, member.ty, member.qualifier);
            if !style.as_source {
                self.word(name);
            }
        }
        self.text.push('}');
    }
}
