//! Finds the qualifiers that put the members of a block where the module says (OpenGL 4.6, 7.6.2.2).

use hashbrown::HashMap;
use spirant_ir::view::SpecConstant;
use spirant_ir::{Id, MatrixLayout, Member, Module, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Packing {
    Std140,
    Std430,
    Scalar,
}

impl Packing {
    pub fn name(self) -> &'static str {
        match self {
            Self::Std140 => "std140",
            Self::Std430 => "std430",
            Self::Scalar => "scalar",
        }
    }

    /// The alignment of an array or a struct whose parts have `align`.
    fn around(self, align: u64) -> u64 {
        if self == Self::Std140 { align.max(16) } else { align }
    }
}

pub struct BlockLayout {
    pub packing: Packing,
    /// In the order of their offsets.
    pub members: Vec<Placed>,
}

pub struct Placed {
    pub index: u32,
    pub offset: u64,
    /// Where the member before it ends, if the packing would not put it at `offset` by itself.
    pub gap_start: Option<u64>,
    pub is_row_major: bool,
}

#[derive(Clone, Copy)]
struct Shape {
    /// None if specialization decides it.
    size: Option<u64>,
    align: u64,
    /// That of all its matrices. GLSL states it once for each member of a block.
    is_row_major: Option<bool>,
}

pub struct Packer<'m> {
    module: &'m Module,
    structs: HashMap<(Id, Packing), Option<Shape>>,
}

impl<'m> Packer<'m> {
    pub fn new(module: &'m Module) -> Self {
        Self { module, structs: HashMap::new() }
    }

    /// The first packing that leaves no gaps to state, or else the first that fits at all.
    pub fn block(&mut self, members: &[Member<'_>], packings: &[Packing]) -> Option<BlockLayout> {
        let layouts = packings.iter().filter_map(|&packing| self.place(members, packing).map(|(layout, _)| layout));
        let is_odd = |layout: &BlockLayout| layout.packing != packings[0] && layout.packing != Packing::Std140;
        layouts.min_by_key(|layout| (is_odd(layout), layout.members.iter().any(|it| it.gap_start.is_some())))
    }

    fn place(&mut self, members: &[Member<'_>], packing: Packing) -> Option<(BlockLayout, Vec<Shape>)> {
        let mut ordered: Vec<(u32, &Member<'_>)> = (0..).zip(members).collect();
        ordered.sort_by_key(|(_, member)| member.offset);
        let mut layout = BlockLayout { packing, members: Vec::new() };
        let mut shapes = Vec::new();
        let mut end = Some(0);
        for (index, member) in ordered {
            let shape = self.shape(member.ty, member.matrix, packing)?;
            let offset = u64::from(member.offset?);
            if !offset.is_multiple_of(shape.align) || end.is_some_and(|end| end > offset) {
                return None;
            }
            let gap_start = end.filter(|end: &u64| end.next_multiple_of(shape.align) != offset);
            layout.members.push(Placed { index, offset, gap_start, is_row_major: shape.is_row_major == Some(true) });
            end = shape.size.map(|size| offset.saturating_add(size));
            shapes.push(Shape { size: end, ..shape });
        }
        Some((layout, shapes))
    }

    /// None unless the packing gives a type the strides and offsets that it has.
    fn shape(&mut self, ty: Id, matrix: MatrixLayout, packing: Packing) -> Option<Shape> {
        let module = self.module;
        match module.ty(ty) {
            Type::Matrix { column, count } => {
                let rows = module.component_count(column);
                let [length, count] = if matrix.is_row_major { [count, rows] } else { [rows, count] };
                let line = vector(scalar_size(module, column)?, length, packing);
                let shape = repeated(line, Some(count), matrix.stride?, packing)?;
                Some(Shape { is_row_major: Some(matrix.is_row_major), ..shape })
            }
            Type::Array { element, .. } | Type::RuntimeArray { element } => repeated(
                self.shape(element, matrix, packing)?,
                default_length(module, ty),
                module.array_stride(ty)?,
                packing,
            ),
            Type::Struct { .. } => match self.structs.get(&(ty, packing)) {
                Some(&known) => known,
                None => {
                    let shape = self.structure(ty, packing);
                    self.structs.insert((ty, packing), shape);
                    shape
                }
            },
            _ => Some(vector(scalar_size(module, ty)?, module.component_count(ty), packing)),
        }
    }

    /// Within a struct nothing can be stated.
    fn structure(&mut self, ty: Id, packing: Packing) -> Option<Shape> {
        let (layout, shapes) = self.place(&self.module.members(ty)?, packing)?;
        let is_plain = (0..).zip(&layout.members).all(|(index, it)| it.index == index && it.gap_start.is_none());
        let mut orders = shapes.iter().filter_map(|shape| shape.is_row_major);
        let is_row_major = orders.next();
        let align = packing.around(shapes.iter().map(|shape| shape.align).max()?);
        let padded = |end: u64| if packing == Packing::Scalar { end } else { end.next_multiple_of(align) };
        let shape = Shape { size: shapes.last()?.size.map(padded), align, is_row_major };
        (is_plain && orders.all(|order| Some(order) == is_row_major)).then_some(shape)
    }
}

fn vector(scalar: u64, count: u32, packing: Packing) -> Shape {
    let align = if packing == Packing::Scalar { scalar } else { scalar * u64::from(count.next_power_of_two()) };
    Shape { size: Some(scalar * u64::from(count)), align, is_row_major: None }
}

fn repeated(element: Shape, count: Option<u32>, stride: u32, packing: Packing) -> Option<Shape> {
    let align = packing.around(element.align);
    let stride = u64::from(stride);
    let spare = if packing == Packing::Scalar { stride.saturating_sub(element.size.unwrap_or(stride)) } else { 0 };
    let size = count.map(|count| (stride * u64::from(count)).saturating_sub(spare));
    element.size.is_none_or(|size| size.next_multiple_of(align) == stride).then_some(Shape { size, align, ..element })
}

/// The bytes in each component of a scalar or a vector.
pub fn scalar_size(module: &Module, ty: Id) -> Option<u64> {
    match module.ty(module.component_type(ty)) {
        Type::Int { width, .. } | Type::Float { width, .. } => Some(u64::from(width.div_ceil(8))),
        Type::Pointer { .. } => Some(8),
        _ => None,
    }
}

/// The length of an array, before any specialization.
pub fn default_length(module: &Module, ty: Id) -> Option<u32> {
    let Type::Array { length, .. } = module.ty(ty) else { return None };
    module.index(length).or_else(|| module.get::<SpecConstant<'_>>(length)?.default.get(0))
}

/// How far into memory a type reaches, by its own offsets and strides. None if that is not fixed.
pub fn reach(module: &Module, ty: Id, matrix: MatrixLayout) -> Option<u64> {
    match module.ty(ty) {
        Type::Matrix { column, count } => {
            let lines = if matrix.is_row_major { module.component_count(column) } else { count };
            Some(u64::from(lines) * u64::from(matrix.stride?))
        }
        Type::Array { .. } => Some(u64::from(default_length(module, ty)?) * u64::from(module.array_stride(ty)?)),
        Type::Struct { .. } => match module.members(ty)?.into_iter().max_by_key(|member| member.offset) {
            Some(last) => reach(module, last.ty, last.matrix)?.checked_add(last.offset?.into()),
            None => Some(0),
        },
        _ => Some(scalar_size(module, ty)? * u64::from(module.component_count(ty))),
    }
}
