//! What a declaration starts with: qualifiers and a type, which may define a struct, a union or an enum.

use spirant_numeric::Value;
use spirant_pp::{Token, TokenKind};
use spirant_source::Name;

use super::attribute::Attributes;
use crate::check::{Checker, Declared, Symbol};
use crate::problems::*;
use crate::types::*;

#[derive(Clone)]
pub struct Specifiers {
    pub ty: Qualified,
    pub is_typedef: bool,
    pub is_kernel: bool,
    pub is_extern: bool,
    pub is_static: bool,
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
    Hint,
    Attribute,
    Sign(bool),
    Record(bool),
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
        "inline" | "inline__" | "register" => Hint,
        "extension__" if word.starts_with("__") => Hint,
        "attribute__" | "attribute" if word.starts_with("__") => Attribute,
        "signed" => Sign(true),
        "unsigned" => Sign(false),
        "struct" => Record(false),
        "union" => Record(true),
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
        let (is_typedef, is_kernel, is_extern, is_static, attributes) = Default::default();
        let mut result = Specifiers { ty: Type::Void.into(), is_typedef, is_kernel, is_extern, is_static, attributes };
        let (mut base, mut sign, mut access, at) = (None::<Qualified>, None, None, self.peek().at);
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
                Some(it @ (Keyword::Record(_) | Keyword::Enum)) if base.is_none() => {
                    self.take();
                    base = Some(
                        self.nested(|this| {
                            if let Keyword::Record(is_union) = it { this.record(is_union) } else { this.enumeration() }
                        })?
                        .into(),
                    );
                    continue;
                }
                Some(Keyword::Access(given)) => access = Some(given),
                Some(Keyword::Typedef) => result.is_typedef = true,
                Some(Keyword::Kernel) => result.is_kernel = true,
                Some(Keyword::Extern) => result.is_extern = true,
                Some(Keyword::Static) => result.is_static = true,
                Some(Keyword::Sign(is_signed)) => sign = Some(is_signed),
                Some(Keyword::Hint) => {}
                // As in `short int` and `long long`.
                None if matches!(word, "int" | "long" | "short") && base.is_some_and(|it| it.ty.is_integer()) => {
                    base = if word == "int" { base } else { self.named_type(token) };
                }
                None if base.is_none()
                    && (sign.is_none() || Type::named(word).is_some())
                    && let Some(ty) = self.named_type(token) =>
                {
                    base = Some(ty)
                }
                _ => break,
            }
            self.take();
        }
        let Some(mut base) = base.or(sign.map(|_| Type::INT.into())) else { return self.no_type() };
        match (&mut base.ty, sign) {
            (Type::Number(scalar, 1), Some(sign)) if scalar.is_integer() => {
                *scalar = Scalar::integer(scalar.bits(), sign)
            }
            (_, Some(_)) => return fail(at, Expected { wanted: "an integer type" }),
            (Type::Number(_, 5..), _) if !self.session.options.has_long_vectors && !self.unit.is_library() => {
                return fail(at, NeedsOption { what: "a vector of 8 or 16 components", option: "-long-vector" });
            }
            (Type::Image(image), _) => image.access = access.unwrap_or(image.access),
            (Type::Number(Scalar::F64, _), _) if !self.session.options.has_double => {
                return fail(at, NeedsOption { what: "`double`", option: "-fp64" });
            }
            _ => {}
        }
        result.ty = Qualified { is_restrict: result.ty.is_restrict || base.is_restrict, ..result.ty.part(base) };
        Ok(result)
    }

    fn record(&mut self, is_union: bool) -> Result<Type> {
        let mut attributes = Attributes::default();
        self.attributes(&mut attributes)?;
        let at = self.peek().at;
        let name = self.sees(TokenKind::Identifier).then(|| self.take().name());
        let (has_body, scopes) = (self.accept(TokenKind::LeftBrace), &self.unit.scopes);
        let known = name.and_then(|name| if has_body { scopes.find_here(name, true) } else { scopes.find(name, true) });
        let id = match (known, name) {
            (Some(Symbol::Type(Qualified { ty: Type::Record(id), .. })), _)
                if !has_body || self.tree.types.records[id].align == 0 =>
            {
                id
            }
            (Some(_), Some(name)) => return self.fail(at, Redefined { name }),
            (_, None) if !has_body => return self.expected("a name or `{`"),
            _ => self.tree.types.records.push(Record { name, is_union, ..Record::default() }),
        };
        if let (None, Some(name)) = (known, name) {
            self.unit.scopes.declare(name, true, Symbol::Type(Type::Record(id).into()));
        }
        if has_body {
            // From here on it cannot be defined again, though it is not yet complete.
            self.tree.types.records[id].align = 1;
            let most_align = self.session.packing.at(self.unit.cursor.position - 1);
            let mut members = self.nested(Self::members)?;
            self.attributes(&mut attributes)?;
            members.iter_mut().for_each(|member| member.is_packed |= attributes.is_packed);
            let record = Record { name, is_union, align: attributes.align.max(1), ..Record::default() };
            self.tree.types.records[id] = self.lay_out(record, &members, most_align)?;
        }
        Ok(Type::Record(id))
    }

    fn members(&mut self) -> Result<Vec<Declared>> {
        let mut members = Vec::new();
        while !self.accept(TokenKind::RightBrace) {
            if self.accept(TokenKind::Semicolon) {
                continue;
            }
            let specifiers = self.specifiers()?;
            loop {
                let it = self.declarator(&specifiers)?;
                if self.sees(TokenKind::Colon) || it.parameters.is_some() {
                    return fail(it.at, Forbidden { what: "a bit-field or a function as a member" });
                }
                if it.name != Name::EMPTY
                    || matches!(it.ty.ty, Type::Record(id) if self.tree.types.records[id].name.is_none())
                {
                    let Attributes { align, is_packed, .. } = it.attributes;
                    members.push(Declared { name: it.name, at: it.at, ty: it.ty, align, is_packed });
                }
                if !self.accept(TokenKind::Comma) {
                    break;
                }
            }
            self.expect(TokenKind::Semicolon)?;
        }
        Ok(members)
    }

    fn enumeration(&mut self) -> Result<Type> {
        let mut attributes = Attributes::default();
        self.attributes(&mut attributes)?;
        let name = self.sees(TokenKind::Identifier).then(|| self.take().name());
        if !self.accept(TokenKind::LeftBrace) {
            let known = name.and_then(|name| self.unit.scopes.find(name, true));
            return if let Some(Symbol::Type(known)) = known { Ok(known.ty) } else { self.expected("`{`") };
        }
        let (mut next, mut is_unsigned, mut least, mut greatest) = (0i64, true, 0i128, 0i128);
        while !self.accept(TokenKind::RightBrace) {
            let (name, at) = self.name()?;
            self.attributes(&mut Attributes::default())?;
            if self.accept(TokenKind::Equal) {
                let value = self.assignment()?;
                let value = self.required_integer(value)?;
                (next, is_unsigned) = (value.as_i64(), value.scalar().is_unsigned() || value.as_i64() >= 0);
            }
            let value = match (i32::try_from(next), u32::try_from(next)) {
                (Ok(value), _) if value >= 0 || !is_unsigned => Value::int(value),
                (_, Ok(value)) => Value::uint(value),
                _ => Value::integer(if is_unsigned { Scalar::U64 } else { Scalar::I64 }, next as u64),
            };
            self.declare(name, Symbol::Constant(value), at)?;
            let exact = if is_unsigned { (next as u64).into() } else { i128::from(next) };
            (least, greatest, next) = (least.min(exact), greatest.max(exact), next.wrapping_add(1));
            is_unsigned |= next == 0;
            if !self.sees(TokenKind::RightBrace) {
                self.expect(TokenKind::Comma)?;
            }
        }
        self.attributes(&mut attributes)?;
        let is_signed = least < 0;
        let holds_all = |&bits: &u32| greatest.max(!least) >> (bits - u32::from(is_signed)) == 0;
        let bits = [8, 16, 32].into_iter().filter(|&bits| attributes.is_packed || bits == 32).find(holds_all);
        let ty = Type::Number(Scalar::integer(bits.unwrap_or(64), is_signed), 1);
        name.into_iter().for_each(|name| self.unit.scopes.declare(name, true, Symbol::Type(ty.into())));
        Ok(ty)
    }
}
