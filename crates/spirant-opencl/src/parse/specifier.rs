//! What a declaration starts with: qualifiers and a type.
//!
//! See "Supported Data Types", "Address Space Qualifiers", "Access Qualifiers" and "Storage-Class Specifiers".

use spirant_pp::{Token, TokenKind};
use spirant_source::Pos;
use spirant_source::recorder::Role;

use super::attribute::Attributes;
use crate::check::{Checker, Symbol};
use crate::problems::*;
use crate::types::*;

#[derive(Clone)]
pub struct Specifiers {
    pub ty: Qualified,
    pub is_typedef: bool,
    pub is_kernel: bool,
    pub is_extern: bool,
    pub is_static: bool,
    pub is_inline: bool,
    pub attributes: Attributes,
}

#[derive(Clone, Copy)]
enum Keyword {
    Const,
    Volatile,
    Restrict,
    Space(Space),
    Access(ImageAccess),
    Typedef,
    Kernel,
    Extern,
    Static,
    Inline,
    Hint,
    Attribute,
    TypeOf,
    Sign { is_signed: bool },
    Record { is_union: bool },
    Enum,
}

fn keyword(word: &str) -> Option<Keyword> {
    use Keyword::*;
    Some(match word.strip_prefix("__").unwrap_or(word) {
        "const" | "const__" => Const,
        "volatile" | "volatile__" => Volatile,
        "restrict" | "restrict__" => Restrict,
        "global" => Space(self::Space::Global),
        "local" => Space(self::Space::Local),
        "constant" => Space(self::Space::Constant),
        "private" => Space(self::Space::Private),
        "generic" => Space(self::Space::Generic),
        "read_only" => Access(ImageAccess::Read),
        "write_only" => Access(ImageAccess::Write),
        "read_write" => Access(ImageAccess::ReadWrite),
        "typedef" => Typedef,
        "kernel" => Kernel,
        "extern" => Extern,
        "static" => Static,
        "inline" | "inline__" => Inline,
        "register" => Hint,
        "typeof__" | "typeof" if word.starts_with("__") => TypeOf,
        "extension__" if word.starts_with("__") => Hint,
        "attribute__" | "attribute" if word.starts_with("__") => Attribute,
        "signed" => Sign { is_signed: true },
        "unsigned" => Sign { is_signed: false },
        "struct" => Record { is_union: false },
        "union" => Record { is_union: true },
        "enum" => Enum,
        _ => return None,
    })
}

impl Checker<'_> {
    pub fn builtin_type(&self, name: &str) -> Option<Type> {
        let address = self.tree.types.address;
        Some(match name {
            "void" => Type::Void,
            "_Bool" => Type::BOOL,
            "size_t" | "uintptr_t" => Type::Number(address, 1),
            "ptrdiff_t" | "intptr_t" => Type::Number(Scalar::integer(address.bits(), true), 1),
            "sampler_t" => Type::Sampler,
            "event_t" | "cl_mem_fence_flags" => Type::UINT,
            _ if name.starts_with("image") => Type::Image(Image::named(name)?),
            _ => return Type::named(name),
        })
    }

    fn named_type(&self, token: Token) -> Option<Qualified> {
        match self.unit.scopes.find(token.name(), false) {
            Some(Symbol::Type(ty)) => Some(ty),
            Some(_) => None,
            None => self.builtin_type(self.word(token)).map(Qualified::from),
        }
    }

    #[cold]
    fn no_type<T>(&self) -> Result<T> {
        let token = self.peek();
        let is_unknown = self.sees(TokenKind::Identifier) && self.unit.scopes.find(token.name(), false).is_none();
        if is_unknown { self.unknown_type(token.name(), token.at) } else { self.expected("a type") }
    }

    pub(super) fn starts_type(&self, token: Token) -> bool {
        token.kind == TokenKind::Identifier && (self.named_type(token).is_some() || keyword(self.word(token)).is_some())
    }

    /// Takes one qualifier, if there is one.
    pub(super) fn qualifier(&mut self, ty: &mut Qualified) -> bool {
        match keyword(self.word(self.peek())) {
            Some(Keyword::Const) => ty.is_const = true,
            Some(Keyword::Volatile) => ty.is_volatile = true,
            Some(Keyword::Restrict) => ty.is_restrict = true,
            Some(Keyword::Space(space)) => ty.space = Some(space),
            _ => return false,
        }
        self.take();
        true
    }

    pub(super) fn specifiers(&mut self) -> Result<Specifiers> {
        let mut result = Specifiers {
            ty: Type::Void.into(),
            is_typedef: false,
            is_kernel: false,
            is_extern: false,
            is_static: false,
            is_inline: false,
            attributes: Attributes::default(),
        };
        let mut base = None::<Qualified>;
        let mut sign = None;
        let mut access = None;
        let at = self.peek().at;
        while self.sees(TokenKind::Identifier) {
            if self.qualifier(&mut result.ty) {
                continue;
            }
            let token = self.peek();
            let word = self.word(token);
            match keyword(word) {
                Some(Keyword::Attribute) => {
                    self.attributes(&mut result.attributes)?;
                    continue;
                }
                Some(Keyword::Record { is_union }) if base.is_none() => {
                    self.take();
                    base = Some(self.nested(|this| this.record(is_union))?.into());
                    continue;
                }
                Some(Keyword::Enum) if base.is_none() => {
                    self.take();
                    base = Some(self.nested(Self::enumeration)?.into());
                    continue;
                }
                Some(Keyword::TypeOf) if base.is_none() => {
                    self.take();
                    base = Some(self.nested(Self::type_of)?);
                    continue;
                }
                Some(Keyword::Inline) => result.is_inline = true,
                Some(Keyword::Access(given)) => access = Some(given),
                Some(Keyword::Typedef) => result.is_typedef = true,
                Some(Keyword::Kernel) => result.is_kernel = true,
                Some(Keyword::Extern) => result.is_extern = true,
                Some(Keyword::Static) => result.is_static = true,
                Some(Keyword::Sign { is_signed }) => sign = Some(is_signed),
                Some(Keyword::Hint) => {}
                // As in `short int` and `long long`.
                None if matches!(word, "int" | "long" | "short") && base.is_some_and(|it| it.ty.is_integer()) => {
                    base = if word == "int" { base } else { self.named_type(token) };
                }
                None if base.is_none()
                    && (sign.is_none() || Type::named(word).is_some())
                    && let Some(ty) = self.named_type(token) =>
                {
                    if self.is_recording() {
                        self.record_name(token.name(), token.at, Role::Use);
                    }
                    base = Some(ty);
                }
                _ => break,
            }
            self.take();
        }
        let Some(mut base) = base.or(sign.map(|_| Type::INT.into())) else { return self.no_type() };
        base.ty = self.modified_type(base.ty, sign, access, at)?;
        result.attributes.make_vector(&mut base.ty, at)?;
        result.ty = Qualified { is_restrict: result.ty.is_restrict || base.is_restrict, ..result.ty.part(base) };
        Ok(result)
    }

    /// What follows `__typeof__`. The type of an object keeps its qualifiers and its address space.
    fn type_of(&mut self) -> Result<Qualified> {
        if self.starts_type(self.ahead(1)) {
            return self.parenthesized_type();
        }
        self.unevaluated(Self::parenthesized).map(|operand| self.tree[operand].ty)
    }

    /// A type with its `signed` or `unsigned`, or an image with its access qualifier. The options must allow it.
    fn modified_type(&self, mut ty: Type, sign: Option<bool>, access: Option<ImageAccess>, at: Pos) -> Result<Type> {
        match (&mut ty, sign) {
            (Type::Number(scalar, 1), Some(sign)) if scalar.is_integer() => {
                *scalar = Scalar::integer(scalar.bits(), sign)
            }
            (_, Some(_)) => return fail(at, Expected { wanted: "an integer type" }),
            (Type::Number(_, 5..), _) if !self.session.options.has_long_vectors && !self.unit.is_library() => {
                return fail(at, NeedsOption { what: "a vector of 8 or 16 components", option: "-long-vector" });
            }
            (Type::Image(_), _) if !self.session.options.has_images => {
                return fail(at, NeedsOption { what: "an image", option: "-images" });
            }
            (Type::Image(image), _) => image.access = access.unwrap_or(image.access),
            (Type::Number(Scalar::F64, _), _) if !self.session.options.has_double => {
                return fail(at, NeedsOption { what: "`double`", option: "-fp64" });
            }
            _ => {}
        }
        Ok(ty)
    }
}
