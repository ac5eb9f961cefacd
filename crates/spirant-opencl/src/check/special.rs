//! Built-in functions that no template can be: their names hold types, or their arguments decide their shape.

use spirant_numeric::Arithmetic;
use spirant_pp::TokenKind;
use spirant_source::{Name, Pos};
use spirant_spirv::Class;

use super::Checker;
use super::convert::promoted;
use super::rounding::Rounding;
use crate::problems::*;
use crate::tree::{ExprId, ExprKind, Primitive};
use crate::types::{Qualified, Scalar, Space, Type, bytes_of, lanes_named};

impl Checker<'_> {
    pub fn special(&mut self, name: &str, arguments: &[ExprId], at: Pos) -> Result<Option<ExprId>> {
        let call = match (name, arguments) {
            (_, &[x]) if let Some(ty) = name.strip_prefix("as_").and_then(|it| self.builtin_type(it)) => {
                self.reinterpret(x, ty, at)?
            }
            (_, &[x]) if let Some(rest) = name.strip_prefix("convert_") => self.conversion(rest, x, at)?,
            (_, &[index, pointer]) if let Some(rest) = name.strip_prefix("vload") => {
                self.transfer(rest, None, index, pointer, at)?
            }
            (_, &[x, index, pointer]) if let Some(rest) = name.strip_prefix("vstore") => {
                self.transfer(rest, Some(x), index, pointer, at)?
            }
            ("shuffle" | "shuffle2", [sources @ .., mask]) => self.shuffle(sources, *mask, at)?,
            ("select", &[a, b, mask]) if [a, mask].iter().all(|&it| self.tree.type_of(it).is_number()) => {
                self.select(a, b, mask, at)?
            }
            ("dot" | "dot_acc_sat", &[a, b, ref sum @ ..]) if self.tree.type_of(a).scalar().bits() == 8 => {
                self.integer_dot(a, b, sum.first().copied(), at)?
            }
            ("async_work_group_strided_copy", &[to, from, count, stride, event]) => {
                let one = self.integer(Scalar::I32, 1, at)?;
                let target = self.tree.types.inner(self.tree.type_of(to));
                // The stride is that of global memory.
                let gathers = target.is_some_and(|it| it.space == Some(Space::Local));
                let (to_stride, from_stride) = if gathers { (one, stride) } else { (stride, one) };
                self.library_call("strided_copy", &[to, from, count, to_stride, from_stride, event], None, at)?
            }
            ("to_global", &[pointer]) => self.narrow_space(pointer, Space::Global, at)?,
            ("to_local", &[pointer]) => self.narrow_space(pointer, Space::Local, at)?,
            ("to_private", &[pointer]) => self.narrow_space(pointer, Space::Private, at)?,
            ("printf", [format, rest @ ..]) => self.print(*format, rest, at)?,
            (_, [image, rest @ ..]) if let Type::Image(kind) = self.tree.type_of(*image) => {
                self.image_call(name, kind, *image, rest, at)?
            }
            ("sqrt", &[x]) if self.rounds_division(self.tree.type_of(x)) => {
                self.library_call("rounded_root", arguments, None, at)?
            }
            _ if let Some(name) = name.strip_prefix("__builtin_") => return self.gnu_call(name, arguments, at),
            _ if name.starts_with("atom") => return self.atomic(name, arguments, at),
            _ => return Ok(None),
        };
        call.map_or_else(|| self.no_overload(name, arguments, at), |call| Ok(Some(call)))
    }

    /// Whether the library must do a division or a square root of this type, as the device's are not exact enough.
    pub(super) fn rounds_division(&self, ty: Type) -> bool {
        self.session.options.rounds_division && ty.scalar() == Scalar::F32 && !self.unit.is_library()
    }

    /// A scalar mask chooses by being other than zero, and a vector by its top bits ("Relational Functions").
    fn select(&mut self, a: ExprId, b: ExprId, mask: ExprId, at: Pos) -> Result<Option<ExprId>> {
        let ty = self.tree.type_of(a);
        let lanes = self.tree.type_of(mask).lanes();
        let chosen = if lanes == 1 { self.truth(mask)? } else { self.top_bits(mask)? };
        let kind = ExprKind::Select(chosen, self.implicit(b, ty)?, self.coerce(a, ty)?);
        (lanes == ty.lanes()).then(|| self.node(kind, ty, at)).transpose()
    }

    /// `as_` and a type of the same size ("Reinterpreting Data as Another Type").
    fn reinterpret(&mut self, x: ExprId, to: Type, at: Pos) -> Result<Option<ExprId>> {
        let from = self.tree.type_of(x);
        let has_bits = |ty: Type| ty.is_number() && ty != Type::BOOL;
        let fits = has_bits(from) && has_bits(to) && self.tree.types.size(from) == self.tree.types.size(to);
        fits.then(|| self.node(ExprKind::Reinterpret(x), to, at)).transpose()
    }

    /// The pointer, if it points into `space`, and otherwise null ("Address Space Qualifier Functions").
    fn narrow_space(&mut self, pointer: ExprId, space: Space, at: Pos) -> Result<Option<ExprId>> {
        let Some(pointee) = self.tree.types.inner(self.tree.type_of(pointer)) else { return Ok(None) };
        let ty = self.tree.types.pointer_to(Qualified { space: Some(space), ..pointee });
        self.primitive(Primitive::Narrow(space), &[pointer], ty, at).map(Some)
    }

    /// Any form of `vload`, or with a `value` of `vstore` ("Vector Data Load and Store Functions").
    fn transfer(
        &mut self,
        name: &str,
        value: Option<ExprId>,
        index: ExprId,
        pointer: ExprId,
        at: Pos,
    ) -> Result<Option<ExprId>> {
        let (name, rounding) = Rounding::split(name);
        let (name, is_aligned) = name.strip_prefix('a').map_or((name, false), |name| (name, true));
        let (name, is_half) = name.strip_prefix("_half").map_or((name, false), |name| (name, true));
        let element = self.tree.types.inner(self.tree.type_of(pointer));
        let element =
            element.filter(|it| matches!(it.ty, Type::Number(scalar, 1) if !is_half || scalar == Scalar::F16));
        let (Some(lanes), Some(element)) = (lanes_named(name), element) else { return Ok(None) };
        let scalar = if is_half { Scalar::U16 } else { element.ty.scalar() };
        let stride = if is_aligned { lanes.next_power_of_two() } else { lanes };
        let count = self.scaled(index, stride.into(), at)?;
        let pointer = self.advance(pointer, count, false, at)?;
        let ty = Type::Number(scalar, lanes);
        let align = if is_aligned { 0 } else { bytes_of(scalar) };
        let place = self.node(ExprKind::Dereference(pointer), Qualified { ty, align, ..element }, at)?;
        Ok(Some(match value {
            None if is_half => self.required_call("from_half_bits", &[place], None, at)?,
            None => self.node(ExprKind::Convert(place), ty, at)?,
            Some(mut value) => {
                if is_half {
                    value = self.half_bits(value, rounding.unwrap_or(Rounding::Nearest), at)?;
                }
                let store = self.assign(TokenKind::Equal, place, Some(value), false, at)?;
                self.coerce(store, Type::Void)?
            }
        }))
    }

    /// The dot product of "Integer Functions", whose operands may differ in sign.
    fn integer_dot(&mut self, a: ExprId, b: ExprId, sum: Option<ExprId>, at: Pos) -> Result<Option<ExprId>> {
        let types = [a, b].map(|it| self.tree.type_of(it));
        if !types.iter().all(|ty| matches!(ty, Type::Number(Scalar::I8 | Scalar::U8, 4))) {
            return Ok(None);
        }
        let scalar = Scalar::integer(32, types.iter().any(|ty| ty.scalar().is_signed()));
        let a = self.coerce(a, Type::Number(scalar, 4))?;
        let b = self.coerce(b, Type::Number(scalar, 4))?;
        let products = self.binary(TokenKind::Star, a, b, at)?;
        let dot = self.primitive(Primitive::Reduce(Arithmetic::Add), &[products], Type::Number(scalar, 1), at)?;
        let Some(sum) = sum else { return Ok(Some(dot)) };
        let sum = self.implicit(sum, Type::Number(scalar, 1))?;
        self.library_call("add_sat", &[dot, sum], None, at)
    }

    /// "Miscellaneous Vector Functions". Only the low bits of each lane of the mask count.
    fn shuffle(&mut self, sources: &[ExprId], mask: ExprId, at: Pos) -> Result<Option<ExprId>> {
        let ([first] | [first, _]) = *sources else { return Ok(None) };
        let ty = self.tree.type_of(first);
        let picks = self.tree.type_of(mask);
        if !ty.is_number() || !picks.is_number() {
            return Ok(None);
        }
        let mask = self.coerce(mask, Type::Number(Scalar::U32, picks.lanes()))?;
        let bound = self.integer(Scalar::U32, sources.len() as u64 * u64::from(ty.lanes()) - 1, at)?;
        let mask = self.binary(TokenKind::Ampersand, mask, bound, at)?;
        let mut operands = sources.iter().map(|&source| self.implicit(source, ty)).collect::<Result<Vec<_>>>()?;
        operands.push(mask);
        self.primitive(Primitive::Shuffle, &operands, Type::Number(ty.scalar(), picks.lanes()), at).map(Some)
    }

    /// The spellings of the extensions and of C11 lead to one set of templates, with the strongest order and scope
    /// ("Atomic Functions").
    fn atomic(&mut self, name: &str, arguments: &[ExprId], at: Pos) -> Result<Option<ExprId>> {
        let name = name.replacen("atom_", "atomic_", 1);
        let Some(stem) = name.strip_suffix("_explicit") else { return self.library_call(&name, arguments, None, at) };
        let count = match stem {
            "atomic_load" | "atomic_flag_test_and_set" | "atomic_flag_clear" => 1,
            _ if stem.starts_with("atomic_compare_exchange") => 3,
            _ => 2,
        };
        let (operands, orders) = arguments.split_at(count.min(arguments.len()));
        let Some(call) = self.library_call(stem, operands, None, at)? else { return Ok(None) };
        const ALL_DEVICES: u64 = 3;
        let scope = orders.get(if count == 3 { 2 } else { 1 }).and_then(|&scope| self.known_integer(scope));
        if scope.is_some_and(|scope| scope.as_u64() == ALL_DEVICES) {
            return fail(at, Inexpressible { what: "an atomic operation across devices" });
        }
        self.sequence(orders, call).map(Some)
    }

    pub fn primitive(&mut self, primitive: Primitive, operands: &[ExprId], ty: Type, at: Pos) -> Result<ExprId> {
        self.unit.body.is_bound |= match primitive {
            Primitive::Instruction(op) => op.class() == Class::Barrier,
            Primitive::Extended(_) | Primitive::Image(_) | Primitive::Shuffle | Primitive::Reduce(_) => false,
            _ => true,
        };
        let list = self.list(operands);
        self.node(ExprKind::Primitive(primitive, list), ty, at)
    }

    /// The text of a string literal, for the host to print.
    fn printed_text(&mut self, id: ExprId) -> Result<Option<Name>> {
        let ExprKind::Address(array) = self.tree[id].kind else { return Ok(None) };
        let ExprKind::Literal(variable) = self.tree[array].kind else { return Ok(None) };
        let Some(contents) = &self.tree.variables[variable].contents else { return Ok(None) };
        let bytes = contents.bytes.split(|&byte| byte == 0).next().unwrap_or_default();
        match str::from_utf8(bytes) {
            Ok(text) => Ok(Some(self.session.names.intern(text))),
            Err(_) => fail(self.tree[id].at, Inexpressible { what: "a string for `printf` that is not UTF-8" }),
        }
    }

    /// "printf". Narrow scalars are promoted, and vectors are not.
    fn print(&mut self, format: ExprId, rest: &[ExprId], at: Pos) -> Result<Option<ExprId>> {
        if !self.session.options.has_printf {
            return fail(at, NeedsOption { what: "`printf`", option: "-enable-printf" });
        }
        let Some(format) = self.printed_text(format)? else { return Ok(None) };
        self.tree.needs.printing = true;
        let mut operands = Vec::new();
        for &argument in rest {
            operands.push(match self.tree.type_of(argument) {
                // A string is passed as the number of a format of its own.
                _ if let Some(text) = self.printed_text(argument)? => {
                    self.primitive(Primitive::Print(text), &[], Type::UINT, at)?
                }
                Type::Number(scalar, 1) if scalar != Scalar::F16 => {
                    self.coerce(argument, Type::Number(promoted(scalar), 1))?
                }
                Type::Number(_, 1) => self.coerce(argument, Type::Number(Scalar::F32, 1))?,
                Type::Number(..) => argument,
                Type::Pointer(_) => self.coerce(argument, Type::Number(self.tree.types.address, 1))?,
                _ => return Ok(None),
            });
        }
        self.primitive(Primitive::Print(format), &operands, Type::INT, at).map(Some)
    }
}
