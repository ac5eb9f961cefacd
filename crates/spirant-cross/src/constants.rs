//! Constants, and the defaults of specialization constants.

use spirant_numeric::{Scalar, Value};
use spirant_spirv::decode::Type as Declared;
use spirant_spirv::read::Instruction;
use spirant_spirv::{BuiltIn, Class, Decoration, ExecutionMode, Op};

use crate::Shader;
use crate::index::Key;

/// A constant that the host may replace.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Specialization {
    /// Its id in the module.
    pub id: u32,
    /// Its `SpecId`.
    pub number: u32,
}

impl Shader {
    /// In the order of the module.
    pub fn specializations(&self) -> impl Iterator<Item = Specialization> {
        self.globals().filter_map(|(id, _)| self.specialization(id))
    }

    /// The constant that is decorated as the size of workgroups.
    pub fn workgroup_size_constant(&self) -> Option<u32> {
        let is_size = |&id: &u32| self.decoration(id, Decoration::BuiltIn) == Some(BuiltIn::WorkgroupSize.0);
        self.globals().map(|(id, _)| id).filter(|&id| self.constant_type(id).is_some()).find(is_size)
    }

    /// For x, y and z, the constant that the size of workgroups is, if the host may replace that.
    pub fn workgroup_size_specializations(&self) -> [Option<Specialization>; 3] {
        self.workgroup_size(self.workgroup_size_constant()).map(|(_, specialization)| specialization)
    }

    /// The size of workgroups without specialization.
    pub fn local_size(&self) -> [u32; 3] {
        self.workgroup_size(self.workgroup_size_constant()).map(|(size, _)| size)
    }

    /// Both of those for each axis. A constant that is `decorated` as the size overrides the execution modes.
    pub(crate) fn workgroup_size(&self, decorated: Option<u32>) -> [(u32, Option<Specialization>); 3] {
        let parts = decorated.map(|id| self.constituents(id));
        let constants = parts.or(self.mode_parameters(ExecutionMode::LocalSizeId)).unwrap_or_default();
        [0, 1, 2].map(|axis| {
            let constant = constants.get(axis).copied();
            let literal = || self.mode_parameters(ExecutionMode::LocalSize)?.get(axis).copied();
            let size = constant.and_then(|id| self.evaluate(id)).or_else(literal).unwrap_or(0);
            (size, constant.and_then(|id| self.specialization(id)))
        })
    }

    /// There is none if the id is no constant.
    pub fn constant_type(&self, id: u32) -> Option<u32> {
        self.constant(id)?.result_type()
    }

    /// The parts of a composite.
    pub fn constituents(&self, id: u32) -> &[u32] {
        let is_composite =
            |one: &Instruction<'_>| matches!(one.op(), Op::ConstantComposite | Op::SpecConstantComposite);
        self.constant(id).filter(is_composite).map(|composite| composite.words_from(3)).unwrap_or_default()
    }

    /// The scalar at a place in a matrix or a vector. For a scalar both numbers are 0.
    pub fn component(&self, mut id: u32, column: u32, row: u32) -> Option<u32> {
        let ty = self.ty(self.constant_type(id)?)?;
        for (count, position) in [(ty.columns, column), (ty.rows, row)] {
            id = if count > 1 {
                *self.constituents(id).get(position as usize)?
            } else {
                (position == 0).then_some(id)?
            };
        }
        Some(id)
    }

    /// The bits of a scalar, or 0.
    pub fn bits(&self, id: u32) -> u64 {
        match self.constant(id) {
            Some(one) if matches!(one.op(), Op::ConstantTrue | Op::SpecConstantTrue) => 1,
            Some(one) if matches!(one.op(), Op::Constant | Op::SpecConstant) => {
                u64::from(one.word(4)) << 32 | u64::from(one.word(3))
            }
            _ => 0,
        }
    }

    /// Gives a scalar another value, and says whether it is one.
    pub fn set_bits(&mut self, id: u32, bits: u64) -> bool {
        let Some((op, ty)) = self.constant(id).map(|constant| (constant.op(), constant.word(1))) else { return false };
        let choose = |if_true, if_false| if bits == 0 { if_false } else { if_true };
        let (op, literal) = match (op, self.declared(ty)) {
            (Op::ConstantTrue | Op::ConstantFalse, _) => (choose(Op::ConstantTrue, Op::ConstantFalse), Vec::new()),
            (Op::SpecConstantTrue | Op::SpecConstantFalse, _) => {
                (choose(Op::SpecConstantTrue, Op::SpecConstantFalse), Vec::new())
            }
            (Op::Constant | Op::SpecConstant, Declared::Int { width, signed }) => (op, literal(bits, width, signed)),
            (Op::Constant | Op::SpecConstant, Declared::Float { width, .. }) => (op, literal(bits, width, false)),
            _ => return false,
        };
        self.state(Key::Definition(id), op, [ty, id].into_iter().chain(literal));
        true
    }

    /// The value of an integer without specialization, if that takes only operations on scalars.
    pub(crate) fn evaluate(&self, wanted: u32) -> Option<u32> {
        if self.constant(wanted)?.op() != Op::SpecConstantOp {
            return Some(self.bits(wanted) as u32);
        }
        let mut values = self.index.module.id_map::<Option<Value>>();
        for (id, constant) in self.globals().filter(|(_, one)| one.op().class() == Class::ConstantCreation) {
            let scalar = match self.declared(constant.word(1)) {
                Declared::Bool => Scalar::Bool,
                Declared::Int { width: width @ (8 | 16 | 32 | 64), signed } => Scalar::integer(width, signed),
                _ => continue,
            };
            let bits = if constant.op() == Op::SpecConstantOp {
                let operands: Option<Vec<_>> = constant.words_from(4).iter().map(|&operand| values[operand]).collect();
                let op = Op(constant.word(3) as u16);
                operands.and_then(|operands| spirant_opt::fold_operation(op, scalar, &operands)).map(Value::encoding)
            } else {
                Some(self.bits(id))
            };
            values[id] = bits.map(|bits| Value::from_encoding(scalar, bits));
        }
        values[wanted].map(|value| value.as_u64() as u32)
    }

    fn specialization(&self, id: u32) -> Option<Specialization> {
        self.constant(id)?;
        Some(Specialization { id, number: self.decoration(id, Decoration::SpecId)? })
    }

    fn constant(&self, id: u32) -> Option<Instruction<'_>> {
        self.definition(id).filter(|definition| definition.op().class() == Class::ConstantCreation)
    }
}

/// SPIR-V 2.2.1: a narrow number fills its word with zeros, or with its sign if it is a signed integer.
fn literal(bits: u64, width: u32, is_signed: bool) -> Vec<u32> {
    let unused = 64 - width.clamp(1, 64);
    let high = bits << unused;
    let bits = if is_signed { (high as i64 >> unused) as u64 } else { high >> unused };
    if width > 32 { vec![bits as u32, (bits >> 32) as u32] } else { vec![bits as u32] }
}
