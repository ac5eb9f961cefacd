//! Initializers of nested aggregates, with designators, overrides, strings and braces left out (C99 6.7.8).

use std::rc::Rc;

use spirant_numeric::Scalar;

use super::variables::{TYPES, Variables, put};
use super::{Check, Generator};
use crate::opencl::number::name;

const DEPTH: u32 = 3;
const UNION_BYTES: u32 = 8;

struct Type {
    name: String,
    shape: Shape,
}

enum Shape {
    Scalar(Scalar),
    Vector(Scalar, usize),
    Array(Rc<Type>, usize),
    Struct(Vec<Rc<Type>>),
    /// Each member fills it without padding, so that all its bytes are defined.
    Union(Vec<Rc<Type>>),
}

impl Type {
    fn part(&self, index: usize) -> Option<&Type> {
        match &self.shape {
            Shape::Array(element, length) => (index < *length).then_some(element),
            Shape::Struct(members) | Shape::Union(members) => members.get(index).map(|member| &**member),
            Shape::Scalar(_) | Shape::Vector(..) => None,
        }
    }

    fn parts(&self) -> impl Iterator<Item = &Type> {
        (0..).map_while(|index| self.part(index))
    }

    fn designator(&self, index: usize) -> String {
        if matches!(self.shape, Shape::Array(..)) { format!("[{index}]") } else { format!(".m{index}") }
    }

    fn starts_with_union(&self) -> bool {
        matches!(self.shape, Shape::Union(_)) || self.part(0).is_some_and(Self::starts_with_union)
    }

    /// The length of an array of characters.
    fn text_length(&self) -> Option<usize> {
        match &self.shape {
            Shape::Array(element, length) if matches!(element.shape, Shape::Scalar(Scalar::I8 | Scalar::U8)) => {
                Some(*length)
            }
            _ => None,
        }
    }

    /// The statements that give every number in an object.
    fn results(&self, object: &str) -> String {
        match self.shape {
            Shape::Scalar(scalar) => put(scalar, object),
            Shape::Vector(scalar, lanes) => (0..lanes).map(|lane| put(scalar, &format!("{object}.s{lane}"))).collect(),
            _ => {
                let count = if matches!(self.shape, Shape::Union(_)) { 1 } else { usize::MAX };
                let results =
                    |(index, part): (usize, &Type)| part.results(&format!("{object}{}", self.designator(index)));
                self.parts().take(count).enumerate().map(results).collect()
            }
        }
    }
}

/// The way from the object of a pair of braces to its current subobject: each aggregate, and the index within it.
#[derive(Default)]
struct Path<'a>(Vec<(&'a Type, usize)>);

impl<'a> Path<'a> {
    fn current(&self) -> Option<&'a Type> {
        self.0.last().and_then(|&(aggregate, index)| aggregate.part(index))
    }

    /// Goes to the subobject that takes the next initializer, if there is one.
    fn advance(&mut self) {
        while let Some((aggregate, index)) = self.0.pop() {
            if !matches!(aggregate.shape, Shape::Union(_)) && aggregate.part(index + 1).is_some() {
                return self.0.push((aggregate, index + 1));
            }
        }
    }
}

/// What is being initialized.
struct Object {
    is_static: bool,
    /// A string or a struct has been given as one value. GCC and Clang differ on what overriding a part of such a
    /// value does, so from then on only whole subobjects are overridden.
    has_whole_value: bool,
    /// Clang 15 mixes up the members of a union if it changes to the first one without a brace or a designator.
    has_designator: bool,
}

impl Generator {
    pub(super) fn initializer_check(&mut self) -> Check {
        let mut declarations = String::new();
        let ty = self.aggregate(DEPTH, &mut declarations);
        let object = self.fresh_name("object");
        let is_static = self.one_in(3);
        let initializer = self.braced(&ty, &mut Object { is_static, has_whole_value: false, has_designator: false });
        let mut body = String::new();
        if is_static {
            declarations += &format!("constant {} {object} = {initializer};\n", ty.name);
        } else {
            body = format!("{} {object} = {initializer};\n", ty.name);
        }
        Check { declarations, body: body + &ty.results(&object) + "\n" }
    }

    fn ty(&mut self, depth: u32, declarations: &mut String) -> Rc<Type> {
        let scalar = self.pick(&TYPES);
        let shape = match self.rng.u8(..8) {
            0..5 if depth > 0 => return self.aggregate(depth, declarations),
            5 => Shape::Vector(scalar, self.rng.usize(2..=4)),
            _ => Shape::Scalar(scalar),
        };
        self.define(shape, declarations)
    }

    fn aggregate(&mut self, depth: u32, declarations: &mut String) -> Rc<Type> {
        let count = self.rng.usize(1..=3);
        let shape = match self.rng.u8(..7) {
            0 => Shape::Array(self.define(Shape::Scalar(Scalar::I8), declarations), self.rng.usize(2..7)),
            1 => Shape::Union((0..=count).map(|_| self.filling(UNION_BYTES, declarations)).collect()),
            2 | 3 => Shape::Array(self.ty(depth - 1, declarations), count),
            _ => Shape::Struct((0..count).map(|_| self.ty(depth - 1, declarations)).collect()),
        };
        self.define(shape, declarations)
    }

    /// A type of integers that has so many bytes, and no padding.
    fn filling(&mut self, bytes: u32, declarations: &mut String) -> Rc<Type> {
        let shape = match self.rng.u8(..4) {
            0 if bytes > 1 => Shape::Array(self.filling(1, declarations), bytes as usize),
            1 if bytes > 1 => Shape::Struct((0..2).map(|_| self.filling(bytes / 2, declarations)).collect()),
            2 if bytes > 2 => Shape::Union((0..2).map(|_| self.filling(bytes, declarations)).collect()),
            _ => Shape::Scalar(Scalar::integer(8 * bytes, self.rng.bool())),
        };
        self.define(shape, declarations)
    }

    fn define(&mut self, shape: Shape, declarations: &mut String) -> Rc<Type> {
        let list = |members: &[Rc<Type>]| -> String {
            members.iter().enumerate().map(|(index, member)| format!("{} m{index}; ", member.name)).collect()
        };
        let alias = self.fresh_name("T");
        *declarations += &match &shape {
            Shape::Scalar(scalar) => return Rc::new(Type { name: name(*scalar).into(), shape }),
            Shape::Vector(scalar, lanes) => return Rc::new(Type { name: format!("{}{lanes}", name(*scalar)), shape }),
            Shape::Array(element, length) => format!("typedef {} {alias}[{length}];\n", element.name),
            Shape::Struct(members) => format!("typedef struct {{ {}}} {alias};\n", list(members)),
            Shape::Union(members) => format!("typedef union {{ {}}} {alias};\n", list(members)),
        };
        Rc::new(Type { name: alias, shape })
    }

    fn braced(&mut self, ty: &Type, object: &mut Object) -> String {
        let mut path = Path(vec![(ty, 0)]);
        let mut items = Vec::new();
        for _ in 0..self.rng.u8(1..=5) {
            let mut item = String::new();
            if path.current().is_none() || self.rng.bool() {
                path = self.designate(ty, object);
                item.extend(path.0.iter().map(|(aggregate, index)| aggregate.designator(*index)));
                item += " = ";
                object.has_designator = true;
            }
            let may_change_member = object.has_designator && path.current().is_some_and(Type::starts_with_union);
            if !object.has_whole_value && !may_change_member && self.one_in(4) {
                // Without braces, a value is for the first number in the subobject.
                while let Some(part) = path.current().filter(|part| part.part(0).is_some()) {
                    path.0.push((part, 0));
                }
                item.extend(path.current().map(|part| self.value(part, object)));
            } else {
                item.extend(path.current().map(|part| self.initializer(part, object)));
            }
            items.push(item);
            path.advance();
        }
        format!("{{ {}{} }}", items.join(", "), self.pick(&["", "", ","]))
    }

    fn designate<'a>(&mut self, mut ty: &'a Type, object: &Object) -> Path<'a> {
        let mut path = Path::default();
        loop {
            path.0.push((ty, self.rng.usize(..ty.parts().count())));
            match path.current() {
                Some(part) if part.part(0).is_some() && !object.has_whole_value && self.rng.bool() => ty = part,
                _ => return path,
            }
        }
    }

    fn initializer(&mut self, ty: &Type, object: &mut Object) -> String {
        match ty.shape {
            Shape::Vector(..) if self.rng.bool() => format!("{{ {} }}", self.lanes(ty, object)),
            Shape::Scalar(_) | Shape::Vector(..) => self.value(ty, object),
            _ if let Some(length) = ty.text_length().filter(|_| self.one_in(3)) => {
                object.has_whole_value = true;
                let text: String = (0..self.rng.usize(..=length)).map(|_| self.rng.alphanumeric()).collect();
                if self.one_in(4) { format!("{{ \"{text}\" }}") } else { format!("\"{text}\"") }
            }
            Shape::Struct(_) if !object.is_static && self.one_in(6) => {
                let literal = format!("({}){}", ty.name, self.braced(ty, object));
                object.has_whole_value = true;
                literal
            }
            _ => self.braced(ty, object),
        }
    }

    /// An expression for a scalar or a vector.
    fn value(&mut self, ty: &Type, object: &Object) -> String {
        let lanes = self.lanes(ty, object);
        if matches!(ty.shape, Shape::Vector(..)) { format!("({})({lanes})", ty.name) } else { lanes }
    }

    fn lanes(&mut self, ty: &Type, object: &Object) -> String {
        let (scalar, count) = match ty.shape {
            Shape::Scalar(scalar) => (scalar, 1),
            Shape::Vector(scalar, count) => (scalar, count),
            _ => return String::new(),
        };
        let lane = |_| match object.is_static || self.rng.bool() {
            true => self.rng.u8(1..100).to_string(),
            false => Variables::any(&mut self.rng, scalar).replace('$', "r"),
        };
        (0..count).map(lane).collect::<Vec<_>>().join(", ")
    }
}
