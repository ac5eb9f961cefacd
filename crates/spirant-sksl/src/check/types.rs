//! Named types, arrays, and what is known about any type.

use hashbrown::HashMap;
use spirant_source::{IndexVec, Name};
use spirant_tree::{ArrayId, Precision, Qualifier, Size, Storage, StructId};

use super::scope::Symbol;
use super::{Checker, Expr};
use crate::limits;
use crate::modifiers::{Modifiers, Words};
use crate::problems::*;
use crate::report::Span;
use crate::types::{Base, Opaque, Type};

#[derive(Default)]
pub struct Aggregates {
    arrays: HashMap<(Type, u32), ArrayId>,
    elements: IndexVec<ArrayId, Option<Type>>,
    pub structs: IndexVec<StructId, Record>,
}

/// What the tree does not say about a struct.
#[derive(Clone, Default)]
pub struct Record {
    /// The type of each field, and how many scalars come before it.
    pub fields: Vec<(Type, u32)>,
    /// The index of each field.
    pub indices: HashMap<Name, u32>,
    pub contents: Contents,
    /// The innermost field that keeps it from being a uniform.
    pub non_uniform: Option<Span>,
}

/// What a type holds at any depth.
#[derive(Clone, Copy, Default)]
pub struct Contents {
    pub scalars: u32,
    pub depth: u32,
    pub has_array: bool,
    pub has_unsized_array: bool,
    pub has_atomic: bool,
    pub has_bool: bool,
}

impl Checker {
    pub(super) fn contents(&self, ty: Type) -> Contents {
        let none = Contents::default();
        match ty {
            Type::Numeric(ty) => Contents { scalars: ty.slots().into(), has_bool: ty.base == Base::Bool, ..none },
            Type::Opaque(Opaque::Atomic) => Contents { scalars: 1, has_atomic: true, ..none },
            Type::Struct(id) => self.aggregates.structs[id].contents,
            Type::Array(id) => {
                let (inner, length) = (self.contents(self.innermost(ty)), self.tree[id].length.value);
                Contents {
                    scalars: inner.scalars.saturating_mul(length),
                    has_array: true,
                    has_unsized_array: length == 0,
                    ..inner
                }
            }
            _ => none,
        }
    }

    /// Counts a pass over each scalar of a struct or an array, and gives `None` once there have been too many.
    pub(super) fn visit(&mut self, ty: Type, span: Span) -> Option<()> {
        if !matches!(ty, Type::Struct(_) | Type::Array(_)) {
            return Some(());
        }
        // The error is reported once.
        (self.visited_scalars <= limits::VISITED_SCALARS).then_some(())?;
        self.visited_scalars += u64::from(self.contents(ty).scalars);
        let is_over = self.visited_scalars > limits::VISITED_SCALARS;
        self.forbid(is_over, span, TooManyScalars { most: limits::VISITED_SCALARS })
    }

    /// The element of an array, and any other type itself.
    pub(super) fn innermost(&self, ty: Type) -> Type {
        if let Type::Array(id) = ty { self.aggregates.elements[id].unwrap_or(ty) } else { ty }
    }

    pub(super) fn is_unsized(&self, ty: Type) -> bool {
        matches!(ty, Type::Array(id) if self.tree[id].is_unsized())
    }

    pub(super) fn is_opaque(&self, ty: Type) -> bool {
        ty.opaque().is_some() || self.contents(ty).has_atomic
    }

    pub(super) fn type_name(&self, ty: Type) -> String {
        match ty {
            Type::Void => "void".to_owned(),
            Type::Numeric(numeric) => numeric.to_string(),
            Type::Opaque(opaque) => opaque.name().to_owned(),
            Type::Struct(id) => self.names[self.tree[id].name].to_owned(),
            Type::Array(_) if self.is_unsized(ty) => self.type_name(self.innermost(ty)) + "[]",
            Type::Array(id) => format!("{}[{}]", self.type_name(self.innermost(ty)), self.tree[id].length.value),
            Type::Incomplete(_) => "<INVALID>".to_owned(),
        }
    }

    pub(super) fn lowered(&self, ty: Type) -> spirant_tree::Type {
        match ty {
            Type::Numeric(numeric) => numeric.lowered(),
            Type::Opaque(opaque) => opaque.lowered(),
            Type::Array(id) => spirant_tree::Type::Array(id),
            Type::Struct(id) => spirant_tree::Type::Struct(id),
            Type::Void | Type::Incomplete(_) => spirant_tree::Type::Void,
        }
    }

    /// The qualifier that says in the tree what the type says here.
    pub(super) fn qualifier(&self, ty: Type, storage: Storage) -> Qualifier {
        let is_relaxed = self.innermost(ty).numeric().is_some_and(|ty| ty.base.is_relaxed());
        let precision =
            if is_relaxed && !self.settings.force_high_precision { Precision::Medium } else { Precision::None };
        Qualifier::of(storage).with_precision(precision)
    }

    /// A built-in type, if this kind of program has it.
    pub fn available_type(&mut self, ty: Type, span: Span) -> Option<Type> {
        match ty {
            Type::Opaque(opaque) if self.kind.is_effect() && !opaque.is_child() => {
                return self.refuse(span, GpuType { ty });
            }
            Type::Numeric(numeric) if self.rules.is_es2 && !numeric.is_in_es2() => self.report(span, Es3Type { ty }),
            _ => {}
        }
        Some(ty)
    }

    pub fn is_type_name(&mut self, word: &str) -> bool {
        let name = self.names.intern(word);
        matches!(self.lookup(name), Some(Symbol::Type(_)))
    }

    pub fn named_type(&mut self, name: Name, span: Span) -> Option<Type> {
        match self.lookup(name) {
            Some(Symbol::Type(ty)) => Some(ty),
            _ if self.is_generic(name) => self.refuse(span, GenericType { name }),
            _ => self.unknown_type(name, span),
        }
    }

    /// Whether Skia has a family of types of this name.
    pub(super) fn is_generic(&self, name: Name) -> bool {
        let is_family = |rest: &str| {
            rest.starts_with("gen") || ["vec", "mat", "Mat", "Literal"].iter().any(|end| rest.ends_with(end))
        };
        self.names[name].strip_prefix('$').is_some_and(is_family)
    }

    /// Moves the modifiers that are part of a type into it.
    pub fn qualified_type(&mut self, mut ty: Type, modifiers: &mut Modifiers) -> Type {
        let (precision, access, span) =
            (modifiers.words & Words::PRECISION, modifiers.words & Words::ACCESS, modifiers.span);
        modifiers.words -= precision | access;
        if !precision.is_empty() {
            ty = self.with_precision(ty, precision, span).unwrap_or(ty);
        }
        match (ty, access) {
            _ if access.is_empty() => {}
            (Type::Opaque(Opaque::Texture), Words::READ_ONLY) => ty = Type::Opaque(Opaque::ReadOnlyTexture),
            (Type::Opaque(Opaque::Texture), Words::WRITE_ONLY) => ty = Type::Opaque(Opaque::WriteOnlyTexture),
            (Type::Opaque(Opaque::Texture), _) => self.report(span, NoAccess),
            _ => self.report(span, AccessOfType { ty, access: &access.text() }),
        }
        ty
    }

    fn with_precision(&mut self, ty: Type, precision: Words, span: Span) -> Option<Type> {
        self.forbid(!self.kind.is_effect(), span, PrecisionOutsideEffect)?;
        self.forbid(!precision.bits().is_power_of_two(), span, RivalQualifiers { kind: "precision" })?;
        let relaxed = ty.numeric().and_then(|numeric| match numeric.base {
            Base::Float => Some(numeric.with(Base::Half)),
            Base::Int => Some(numeric.with(Base::Short)),
            Base::UInt => Some(numeric.with(Base::UShort)),
            _ => None,
        });
        self.forbid(relaxed.is_none(), span, PrecisionOfType { ty })?;
        relaxed.filter(|_| precision != Words::HIGHP)
    }

    /// The type that brackets in a declaration make. Empty ones have no `size`.
    pub fn declared_array(&mut self, element: Option<Type>, size: Option<Option<Expr>>, span: Span) -> Option<Type> {
        let Some(size) = size else {
            self.forbid(self.kind.is_effect(), span, UnsizedArray)?;
            return self.array(element?, 0, span);
        };
        let length = self.array_length(size?)?;
        self.array(element?, length, span)
    }

    pub(super) fn array_length(&mut self, size: Expr) -> Option<u32> {
        let Some(length) = self.constant_integer(size) else { return self.refuse(size.span, SizeNotInteger) };
        self.forbid(length > i32::MAX.into(), size.span, SizeOutOfBounds)?;
        self.forbid(length <= 0, size.span, SizeNotPositive)?;
        Some(length as u32)
    }

    pub(super) fn array(&mut self, element: Type, length: u32, span: Span) -> Option<Type> {
        self.forbid(matches!(element, Type::Array(_)), span, NestedArray)?;
        self.forbid(element == Type::Void, span, VoidArray)?;
        self.forbid(element.is_handle(), span, OpaqueArray { ty: element })?;
        self.forbid(
            self.contents(element).scalars.saturating_mul(length) > limits::SIZE,
            span,
            HugeArray { most: limits::SIZE },
        );
        if let Some(&id) = self.aggregates.arrays.get(&(element, length)) {
            return Some(Type::Array(id));
        }
        let spirant_tree::Type::Array(id) = self.tree.add_array(self.lowered(element), Size::fixed(length)) else {
            return None;
        };
        self.aggregates.arrays.insert((element, length), id);
        *self.aggregates.elements.entry(id) = Some(element);
        Some(Type::Array(id))
    }
}
