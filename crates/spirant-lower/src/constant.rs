//! Constants, and the constants that specialization computes.

use hashbrown::HashMap;
use spirant_spirv::build::{Id, NO_OPERANDS, Word};
use spirant_spirv::{Capability, Op};
use spirant_tree::{ModeFlags, NodeId, Scalar, Type, Value, Values};

use crate::lowerer::Lowerer;
use crate::module::Narrow;
use crate::operands::{Ids, Words};
use crate::problem::Problem;

#[derive(Default)]
pub(crate) struct Constants {
    /// The arrays and structs so far. Each use of a table would otherwise go through all its elements.
    tables: HashMap<(Values, Id), Id>,
    /// The first signed and unsigned integers; none until they are used.
    small_numbers: [[Id; 32]; 2],
}

impl Lowerer<'_> {
    pub fn uint(&mut self, value: u32) -> Id {
        self.scalar(Value::uint(value))
    }

    pub fn int(&mut self, value: i32) -> Id {
        self.scalar(Value::int(value))
    }

    /// A small whole number as a constant of any component type.
    pub fn number(&mut self, scalar: Scalar, value: i32) -> Id {
        self.scalar(Value::int(value).convert(scalar))
    }

    #[inline(never)]
    pub fn scalar(&mut self, value: Value) -> Id {
        let ty = self.scalar_type(value.scalar());
        self.typed_scalar(ty, value)
    }

    /// As [`scalar`](Self::scalar), for what is most often the number of a member or a component.
    #[inline(always)]
    pub fn index_number(&mut self, value: Value) -> Id {
        let row = match value.scalar() {
            Scalar::I32 => 0,
            Scalar::U32 => 1,
            _ => return self.scalar(value),
        };
        let number = value.as_u64() as usize;
        if self.constants.small_numbers[row].get(number) == Some(&Id::NONE) {
            self.constants.small_numbers[row][number] = self.scalar(value);
        }
        self.constants.small_numbers[row].get(number).copied().unwrap_or_else(|| self.scalar(value))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn typed_scalar(&mut self, ty: Id, value: Value) -> Id {
        match value.scalar() {
            // With the size spelt out, hashing and comparing take no loops.
            Scalar::I32 | Scalar::U32 | Scalar::F32 => {
                self.module.intern(Op::Constant, ty, &[literal_bits(value) as u32])
            }
            _ => self.rare_scalar(ty, value),
        }
    }

    #[inline(never)]
    fn rare_scalar(&mut self, ty: Id, value: Value) -> Id {
        let (op, words) = match value.scalar() {
            Scalar::Bool => (if value.as_bool() { Op::ConstantTrue } else { Op::ConstantFalse }, Words::default()),
            _ => (Op::Constant, literal_words(value)),
        };
        self.module.intern(op, ty, &words)
    }

    /// A vector constant with `value` in each lane, or the scalar itself if there is one lane.
    pub fn splat_constant(&mut self, value: Value, lanes: u8) -> Id {
        let scalar = self.scalar(value);
        if lanes == 1 {
            return scalar;
        }
        let ty = self.module.vector_type(self.module.type_of(scalar), lanes.into());
        self.composite_constant(ty, &Ids::from_elem(scalar, lanes.into()))
    }

    /// A scalar that specialization may replace.
    pub fn specialization_scalar(&mut self, value: Value) -> Id {
        let ty = self.scalar_type(value.scalar());
        match value.scalar() {
            Scalar::Bool if value.as_bool() => self.module.declare(Op::SpecConstantTrue, ty, NO_OPERANDS),
            Scalar::Bool => self.module.declare(Op::SpecConstantFalse, ty, NO_OPERANDS),
            _ => self.module.declare(Op::SpecConstant, ty, &literal_words(value)),
        }
    }

    /// The constant of type `ty` that has these scalars.
    pub fn constant(&mut self, ty: Type, mut values: &[Value]) -> Id {
        let id = self.type_id(ty);
        self.require_arithmetic(self.narrow_parts(id) & Narrow::STANDARD);
        self.take_constant(ty, id, &mut values)
    }

    /// The value of a node that is a folded constant.
    #[inline(never)]
    pub fn folded(&mut self, ty: Type, values: Values) -> Id {
        if values.len() > 16 { self.table(ty, values) } else { self.constant(ty, &self.tree[values]) }
    }

    /// A constant that is too large to build again for each use.
    fn table(&mut self, ty: Type, values: Values) -> Id {
        let key = (values, self.type_id(ty));
        if let Some(&id) = self.constants.tables.get(&key) {
            return id;
        }
        let id = self.constant(ty, &self.tree[values]);
        if self.module.is_global(id) {
            self.constants.tables.insert(key, id);
        }
        id
    }

    /// Makes a constant of the first of `values`. Any that are missing count as zero.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take_constant(&mut self, ty: Type, id: Id, values: &mut &[Value]) -> Id {
        match ty {
            Type::Scalar(scalar) => self.typed_scalar(id, take(values, scalar)),
            Type::Vector(scalar, size) => self.take_vector(scalar, size, id, values),
            _ => self.take_aggregate(ty, id, values),
        }
    }

    #[inline(never)]
    fn take_vector(&mut self, scalar: Scalar, size: u8, id: Id, values: &mut &[Value]) -> Id {
        let (mut parts, component) = ([Id::NONE; 4], self.module.part_type(id, 0));
        let parts = &mut parts[..size.into()];
        parts.iter_mut().for_each(|part| *part = self.typed_scalar(component, take(values, scalar)));
        self.fixed_composite(id, parts)
    }

    #[inline(never)]
    fn take_aggregate(&mut self, ty: Type, id: Id, values: &mut &[Value]) -> Id {
        let (tree, count) = (self.tree, if ty.is_struct() { 0 } else { self.element_count(ty) });
        let mut part = |ty, index| self.take_constant(ty, self.module.part_type(id, index), values);
        let parts: Ids = match (ty, tree.element(ty)) {
            (Type::Struct(of), _) => {
                tree[of].members.iter().zip(0..).map(|(member, index)| part(member.ty, index)).collect()
            }
            (_, Some(element)) => (0..count).map(|_| part(element, 0)).collect(),
            (Type::Reference(_), _) => {
                let address = self.scalar(take(values, Scalar::U64));
                return self.module.emit(Op::Bitcast, id, &[address]);
            }
            _ => return self.scalar(take(values, Scalar::U32)),
        };
        self.fixed_composite(id, &parts)
    }

    /// How many elements, columns or components are written to make a value of this type.
    pub fn element_count(&self, ty: Type) -> u32 {
        match ty {
            Type::Array(array) => self.tree[array].length.value,
            Type::Matrix(_, count, _) | Type::Vector(_, count) => count.into(),
            _ => self.tree.scalar_count(ty) as u32,
        }
    }

    /// A composite of constants. It is a specialization constant if any of them is.
    pub fn composite_constant(&mut self, ty: Id, parts: &[Id]) -> Id {
        if !parts.iter().any(|&part| self.module.is_specialization(part)) {
            return self.fixed_composite(ty, parts);
        }
        match self.replicates(ty, parts) {
            false => self.module.declare(Op::SpecConstantComposite, ty, parts),
            true => self.module.declare(Op::SpecConstantCompositeReplicateEXT, ty, &parts[..1]),
        }
    }

    fn fixed_composite(&mut self, ty: Id, parts: &[Id]) -> Id {
        match self.replicates(ty, parts) {
            false => self.module.intern(Op::ConstantComposite, ty, parts),
            true => self.module.intern(Op::ConstantCompositeReplicateEXT, ty, &parts[..1]),
        }
    }

    /// Whether a composite is written as one part, repeated. If so, this declares what that needs.
    #[inline(always)]
    pub fn replicates(&mut self, ty: Id, parts: &[Id]) -> bool {
        let allowed = self.has_mode(ModeFlags::REPLICATED_COMPOSITES) || self.module.op_of(ty) == Op::TypeVectorIdEXT;
        let replicates = allowed && !parts.is_empty() && parts.iter().all(|&part| part == parts[0]);
        if replicates {
            self.require(Capability::ReplicatedCompositesEXT, "SPV_EXT_replicated_composites");
        }
        replicates
    }

    /// The id of an expression that must be a constant of either kind.
    pub fn constant_expression(&mut self, node: NodeId) -> Id {
        let outer = std::mem::replace(&mut self.specializing, true);
        let id = self.value(node);
        self.specializing = outer;
        if self.module.is_global(id) {
            id
        } else {
            self.fail(Problem::Inexpressible { what: "this expression as a constant" })
        }
    }

    /// An operation on ids: code, or a specialization constant where the expression is one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn op(&mut self, op: Op, ty: Id, operands: &[Id]) -> Id {
        self.op_on(operands, op, ty, operands)
    }

    /// As [`op`](Self::op), for operands of which only `ids` are ids.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn op_on(&mut self, ids: &[Id], op: Op, ty: Id, operands: &[impl Word]) -> Id {
        if self.specializes(ids) {
            self.specialization_op(op, ty, operands)
        } else {
            self.module.emit(op, ty, operands)
        }
    }

    /// Whether an operation on these values is left to specialization.
    #[inline]
    pub fn specializes(&self, operands: &[Id]) -> bool {
        self.specializing && operands.iter().all(|&id| self.module.is_global(id))
    }

    #[cold]
    pub fn specialization_op(&mut self, op: Op, ty: Id, operands: &[impl Word]) -> Id {
        self.require_arithmetic(self.narrow_parts(ty) - Narrow::FLOAT8);
        let mut words = Words::of(&[u32::from(op)]);
        words.extend(operands.iter().copied());
        self.module.declare(Op::SpecConstantOp, ty, &words)
    }
}

#[inline(always)]
fn take(values: &mut &[Value], scalar: Scalar) -> Value {
    values.split_off_first().map_or(Value::zero(scalar), |value| value.convert(scalar))
}

/// A number as the one or two words of a literal.
pub(crate) fn literal_words(value: Value) -> Words {
    let bits = literal_bits(value);
    Words::of(&[bits as u32, (bits >> 32) as u32][..value.scalar().bits().div_ceil(32) as usize])
}

#[inline(always)]
fn literal_bits(value: Value) -> u64 {
    let scalar = value.scalar();
    match scalar {
        Scalar::F64 => value.as_f64().to_bits(),
        Scalar::F32 => (value.as_f64() as f32).to_bits().into(),
        _ if scalar.is_float() => narrow_float_bits(scalar, value.as_f64() as f32).into(),
        _ => value.as_u64(),
    }
}

/// The encoding of a float of fewer than 32 bits, rounded toward zero.
fn narrow_float_bits(scalar: Scalar, value: f32) -> u32 {
    // The widths of the exponent and the fraction, and the magnitudes that stand for overflow and for a NaN.
    let (exponent_bits, fraction_bits, overflow, nan) = match scalar {
        Scalar::BFloat16 => return value.to_bits() >> 16,
        Scalar::UE8M0 => return if value < 0.0 { 0 } else { value.to_bits() >> 23 & 0xff },
        Scalar::MxInt8 => return ((value * 64.0) as i8).max(-127) as u8 as u32,
        Scalar::E5M2 => (5, 2, 0x7c, 0x7e),
        Scalar::E4M3 => (4, 3, 0x7f, 0x7f),
        Scalar::E3M2 => (3, 2, 0x1f, 0x1f),
        Scalar::E2M3 => (2, 3, 0x1f, 0x1f),
        Scalar::E2M1 => (2, 1, 0x7, 0x7),
        _ => (5, 10, 0x7c00, 0x7e00),
    };
    let sign = (value.to_bits() >> 31) << (exponent_bits + fraction_bits);
    let bias = (1 << (exponent_bits - 1)) - 1;
    let exponent = (value.to_bits() >> 23 & 0xff) as i32 - 127 + bias;
    let fraction = value.to_bits() & 0x7f_ffff;
    let magnitude = match exponent {
        _ if value.is_nan() => nan,
        1.. => ((exponent as u32) << fraction_bits | fraction >> (23 - fraction_bits)).min(overflow),
        _ => (fraction | 1 << 23).checked_shr((24 - fraction_bits - exponent) as u32).unwrap_or(0),
    };
    sign | magnitude
}
