//! Declarations of types.

use super::{Ids, Image, Word};
use crate::read::Instruction;
use crate::{FPEncoding, Op, StorageClass};

/// What an instruction declares, with its operands by name. Widths are in bits.
#[derive(Clone, Copy, Debug)]
pub enum Type<'a, W: Word> {
    Void,
    Bool,
    Int {
        width: u32,
        signed: bool,
    },
    Float {
        width: u32,
        encoding: Option<FPEncoding>,
    },
    Vector {
        component: W::Id,
        count: u32,
    },
    Matrix {
        column: W::Id,
        count: u32,
    },
    Array {
        element: W::Id,
        length: W::Id,
    },
    RuntimeArray {
        element: W::Id,
    },
    Struct {
        members: Ids<'a, W>,
    },
    /// An untyped pointer has no pointee.
    Pointer {
        class: StorageClass,
        pointee: Option<W::Id>,
    },
    Image(Image<W::Id>),
    Sampler,
    SampledImage {
        image: W::Id,
    },
    AccelerationStructure,
    Function {
        result: W::Id,
        parameters: Ids<'a, W>,
    },
    /// A type of kernels or of an extension, one that lacks operands, or no type at all.
    Other,
}

impl<'a, W: Word> Type<'a, W> {
    /// `operands` are those that follow the result. Inlined, a match on one kind of type costs only that kind.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn decode(op: Op, operands: &'a [W]) -> Self {
        let class = |word: &W| StorageClass(word.as_literal());
        match (op, operands) {
            (Op::TypeVoid, _) => Self::Void,
            (Op::TypeBool, _) => Self::Bool,
            (Op::TypeInt, [width, sign]) => Self::Int { width: width.as_literal(), signed: sign.as_literal() != 0 },
            (Op::TypeFloat, [width, rest @ ..]) => {
                let encoding = rest.first().map(|encoding| FPEncoding(encoding.as_literal()));
                Self::Float { width: width.as_literal(), encoding }
            }
            (Op::TypeVector, [part, count]) => Self::Vector { component: part.as_id(), count: count.as_literal() },
            (Op::TypeMatrix, [part, count]) => Self::Matrix { column: part.as_id(), count: count.as_literal() },
            (Op::TypeArray, [element, length]) => Self::Array { element: element.as_id(), length: length.as_id() },
            (Op::TypeRuntimeArray, [element]) => Self::RuntimeArray { element: element.as_id() },
            (Op::TypeStruct, members) => Self::Struct { members: Ids::new(members) },
            (Op::TypePointer, [storage, to]) => Self::Pointer { class: class(storage), pointee: Some(to.as_id()) },
            (Op::TypeUntypedPointerKHR, [storage]) => Self::Pointer { class: class(storage), pointee: None },
            (Op::TypeImage, _) => Image::decode(operands).map_or(Self::Other, Self::Image),
            (Op::TypeSampler, _) => Self::Sampler,
            (Op::TypeSampledImage, [image]) => Self::SampledImage { image: image.as_id() },
            (Op::TypeAccelerationStructureKHR, _) => Self::AccelerationStructure,
            (Op::TypeFunction, [result, parameters @ ..]) => {
                Self::Function { result: result.as_id(), parameters: Ids::new(parameters) }
            }
            _ => Self::Other,
        }
    }
}

impl<'a> Type<'a, u32> {
    /// The type that an instruction of a module declares.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn declared_by(instruction: Instruction<'a>) -> Self {
        Self::decode(instruction.op(), instruction.words_from(2))
    }
}
